"""Random keys, clicks and resizes. An exception fails the test, and so does a stale screen."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from saves.library import samples, settings
from saves.session import Session
from saves.store import tables
from tests.careers import store_long_career
from tests.saves.exchange.other_files import ELKS, OLD_SCHOOL
from tests.tui.driver import running
from tests.tui.generic.lair import lair
from tests.tui.monkey import SEEDS, let_loose
from tests.tui.screens.pretend import pretend_to_share
from tests.tui.solo.gate import Gate
from tests.tui.tracker.barrow import barrow

SAMPLES = {sample.name: sample for sample in samples.samples() + samples.adventures()}
TABLES = {"Lair": lair, "Gate": Gate, "Mapped": lambda: barrow(Path.cwd(), True)}

# Where each run starts: its table, or None for the lobby, and the ways to screens that chance seldom finds.
# The seeds take those ways in turn.
STARTS = {
    "ladder": ("Friday Ladder", [["escape", "p", "v"], [], ["escape", "p", "enter"], ["escape", "c"]]),
    "duel": ("Duel in progress", [["o", "y"], [], ["t"], ["x", "y"]]),
    "generic": ("The Sunken Vault", [["b", "'ogre", "ctrl+e"], [], ["escape", "escape"], ["J"], ["."]]),
    "wrm": ("The Cold Barrow", [["N"], [], ["N", "s"], ["3", "c"], ["@"], ["D"]]),
    "empress": ("The Weeping Pass", [[":", "'xp party 60", "enter", "3", "A"], [], ["N"], ["N", "s"]]),
    "wrm-adventure": ("The Dry Mile", [["h"], [], ["#"], ["G"]]),
    "empress-adventure": ("Telling the Bees", [["#"], [], ["h"], ["#", "/"]]),
    "map": ("Mapped", [["#", "m"], []]),
    "stat-blocks": ("Lair", [["a"], [], ["c"], ["V"], ["2", "*", "C"]]),
    "import": ("Lair", [["I", "enter", "enter"], ["I", "enter", "down", "enter"]]),
    "sharing": ("The Cold Barrow", [["&", "e"], ["&", "e", "a"], ["&", "e", "escape", "%"]]),
    "solo": ("Gate", [[], ["2", "space"], ["s"]]),
    "solo-party": (None, [["a", "2"], ["A", "enter"], ["a", "enter"], ["A", "2"]]),
    "lessons": (None, [["L", str(number)] for number in range(1, 7)]),
    "puzzles": (None, [["L", "z"]]),
    "career": (None, [["C"]]),
    "computer": (None, [["o", "enter", "enter"], ["o"]]),
}  # fmt: skip
AT_A_TABLE = [start for start, (table, _) in STARTS.items() if table]


@pytest.fixture(autouse=True)
def fenced_in(monkeypatch, tmp_path):
    """Nothing listens, and the files that the app offers are in a folder of the test's own."""
    settings.store(settings.Settings(motion=False))
    pretend_to_share(monkeypatch)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "foes.csv").write_text(OLD_SCHOOL)
    (tmp_path / "elk.md").write_text(ELKS["note.md"])


def opened(table, seed, random):
    """Make the table, give two of its characters hostile names, and open it with seeded dice."""
    if table in SAMPLES:
        listing = samples.create_sample_table(SAMPLES[table])
    else:
        with TABLES[table]() as player:
            listing = player.listing
    session = Session(listing, "a test", lambda sides: random.randint(1, sides))
    first, second, *_ = session.table.roster()
    session.run(spell("rename", first.name, "[Fire] [/]"))
    session.run(spell("rename", second.name, "李雷" * 100))
    if listing.game != "astral" and session.table.encounters and not session.table.fight and seed % 3 == 1:
        session.run(spell("start", next(iter(session.table.encounters))))
    return session


def play_as_another(other, random):
    """Play a command as another program, often one that pulls something from under the screen."""
    other.catch_up()
    offers = [offer for offer in other.game.offers(other.table, other.context()) if not offer.asks]
    lines = ["undo", "undo", "redo", "next", "end", "fight", "flee", "add Imp hp=3", "enter 1", "enter 2"]
    lines += [offer.line(other.game.verbs) for offer in random.sample(offers, min(4, len(offers)))]
    for who in random.sample(other.table.roster(), min(1, len(other.table.characters))):
        lines += [spell("remove", who.name), spell("hurt", who.name, 9), spell("rename", who.name, "Renamed")]
    with suppress(Refusal):
        other.run(random.choice(lines))


async def run_from(start, seed, session, random, other=None):
    _, ways = STARTS[start]

    async def interfere():
        play_as_another(other, random)
        # Left to itself, the app would hear of this at a time that no seed repeats.
        # It has a new session each time that it leaves the table and comes back.
        if app.app.session:
            app.app.session.catch_up()

    async with running(session, watching=session is not None and seed % 13 == 12) as app:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(app.app, "exit", lambda: None)
            await app.press(*ways[seed % len(ways)])
            visits = await let_loose(app, random, interfere if other else None)
    print(start, visits)
    for listing in tables.tables():
        Session(listing, "a test").close()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", STARTS)
async def test_the_app_survives_alone_and_every_table_still_opens(start, seed):
    random = Random(f"{start} {seed}")
    table, _ = STARTS[start]
    if start == "career":
        store_long_career()
    await run_from(start, seed, table and opened(table, seed, random), random)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", AT_A_TABLE)
async def test_the_app_survives_a_shared_table_that_another_writer_changes(start, seed):
    random = Random(f"{start} {seed} shared")
    table, _ = STARTS[start]
    session = opened(table, seed, random)
    with Session(session.listing, "another", lambda sides: random.randint(1, sides)) as other:
        await run_from(start, seed, session, random, other)
