"""A table of format 1 plays by its own copies until its GM takes the update."""

import shutil

import pytest

from engine.empress.character.refresh import out_of_date, refresh_table
from engine.empress.content import Spell
from engine.refusal import Illegal
from saves.session import Session
from saves.store import tables
from tests.player import Player
from tests.saves.test_format_1 import FROZEN
from tests.tui.driver import running


@pytest.fixture
def old(home):
    shutil.copytree(FROZEN / "the-weeping-pass", home / "tables" / "the-weeping-pass")
    with Session(*tables.tables(), "a test") as session:
        yield session


def known_spells(session):
    return [known for who in session.table.roster() for known in who.spells]


def test_the_update_replaces_old_spells_once_and_can_be_undone(old):
    before = old.table
    assert "spells" in out_of_date(before, old.content)
    old.run("update-rules")
    assert all(known.spell == old.content.spells[known.key] for known in known_spells(old))
    assert out_of_date(old.table, old.content) == []
    with pytest.raises(Illegal, match="already"):
        old.run("update-rules")
    old.run("undo")
    assert old.table == before


async def test_an_old_table_is_offered_the_update_on_opening(old):
    async with running(old) as app:
        assert ":update-rules" in app.text
    old.run("update-rules")
    async with running(old) as app:
        assert "Newer" not in app.text


def updated(**filled_in):
    """Return Sleep as it is after the update, at a table whose GM had filled these in."""
    with Player("empress") as gm:
        own = Spell(name="Sleep", level=1, judged=True, **filled_in)
        return refresh_table(gm.session.table.but(spells={"sleep": own}), gm.session.content).spells["sleep"]


def test_what_the_gm_filled_in_stays_and_the_blanks_are_filled():
    sleep = updated(save="mind", about="Smells of poppies")
    assert (sleep.save, sleep.lasts, sleep.does.helpless) == ("mind", "1d4 turns", True)
    assert sleep.about.startswith("Smells of poppies. ")


def test_per_level_stays_with_what_the_gm_meant_it_for():
    sleep = updated(damage="d6", per_level=True)
    assert (sleep.damage, sleep.lasts, sleep.per_level) == ("(d6) per level", "1d4 turns", False)
