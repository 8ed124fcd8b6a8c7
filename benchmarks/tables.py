"""Tables for the benchmarks: a sample's party in a fight of some size, after a history of some length."""

import tomllib
from itertools import cycle
from random import Random
from typing import NamedTuple

import tomli_w
from bestiary import stat_block

from content.loader import read_game_file
from engine.core.commands.grammar import quoted
from saves.exchange.importing import import_file
from saves.library import samples
from saves.session import Session
from saves.store import tables

FOES = {"generic": "Goblin", "wrm": "Bandit", "empress": "Bandit"}
FIRST_PLACES = {"generic": "1. Ferry Steps", "wrm": "1. Ferry Steps", "empress": "1. The Fever Barn"}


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
        while session.past.next_number < entries - 10:
            foe = next(foes)
            for line in (f"hurt {foe} d4", f"effect {foe} slowed for=2r", f"heal {foe} 4", "next", "next"):
                session.run(line)
    return tables.rename(session.listing, name).name


def adventure_text(game, times):
    """Return a shipped adventure, with its places that many times over. The generic game borrows one."""
    file = samples.adventure_for("wrm" if game == "generic" else game).adventure
    opening, mark, places = samples.manuscript_of(file).text.partition("\n## ")
    return opening + (mark + places) * times


def bestiary_text(game, monsters):
    """Return TOML for that many monsters: full stat blocks, or the game's own under new names."""
    if game == "generic":
        return tomli_w.dumps({f"m{number}": stat_block(number) for number in range(monsters)})
    shipped = cycle(tomllib.loads(read_game_file(game, "bestiary")).values())
    return tomli_w.dumps({f"m{n}": next(shipped) | {"name": f"Beast {n}"} for n in range(monsters)})


class Setup(NamedTuple):
    """A GM's table with a bestiary of `monsters`, in a text as long as so many shipped `adventures`."""

    game: str
    combatants: int = 30
    entries: int = 2_000
    monsters: int = 200
    adventures: int = 1

    def make(self, files):
        """Make it in the data folder, and return its name. What it imports is written to `files`."""
        name = long_played_table(self.game, self.combatants, self.entries)
        adventure = files / "adventure.md"
        adventure.write_text(adventure_text(self.game, self.adventures))
        monsters = files / "monsters.toml"
        monsters.write_text(bestiary_text(self.game, self.monsters))
        with Session(tables.find(name), "a benchmark") as session:
            import_file(session, monsters, bestiary=True)
            import_file(session, adventure)
            session.run(f"enter {quoted(FIRST_PLACES[self.game])}")
        return name
