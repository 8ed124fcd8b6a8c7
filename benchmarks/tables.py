"""Tables for the benchmarks: a sample's party in a fight of some size, after a history of some length."""

from itertools import cycle
from random import Random

from saves.library import samples
from saves.session import Session
from saves.store import tables

FOES = {"generic": "Goblin", "wrm": "Bandit", "empress": "Bandit"}


def long_played_table(game, combatants, entries):
    """Make such a table unless it is there already, and return its name."""
    name = f"{game} {combatants} {entries}"
    if any(listing.name == name for listing in tables.tables()):
        return name
    sample = next(sample for sample in samples.samples() if sample.game == game)
    random = Random(1)
    with Session(
        samples.create_sample_table(sample), "a benchmark", lambda sides: random.randint(1, sides)
    ) as session:
        if session.table.fight:
            session.run("end")
        session.run(f"add {FOES[game]} x{combatants - len(session.table.characters)} hp=40")
        session.run("fight")
        foes = cycle(foe.label for foe in session.table.present("foes"))
        # It stops late in a chunk of history, when opening has the most to read.
        while session.past.next_number < entries - 5:
            foe = next(foes)
            for line in (f"hurt {foe} d4", f"effect {foe} slowed for=2r", f"heal {foe} 4", "next", "next"):
                session.run(line)
    return tables.rename(session.listing, name).name
