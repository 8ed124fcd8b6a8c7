"""Death saves with no GM: play must always have a way on."""

import pytest

from engine.tracker.adventure.stored import Manuscript
from engine.tracker.solo.events import SoloSet
from saves.library import solo_tables
from tests.player import Player
from tests.tui.driver import running
from tests.tui.solo.gate import Gate

PIT = """\
---
game: generic
solo: yes
---
# The Pit

## 1. The Edge
> Something stirs.

- [ ] Draw steel: `add Wolf hp=9 defense=7 attack=-20 damage=1`
  - Won:
    > The way is clear.
- [ ] Go down to [[2. The Floor|the floor]]

## 2. The Floor
> It is dry here.

- [ ] Climb out: `ending won Home`
"""


class Pit(Gate):
    """Ada is dying at the edge, and Bo is unhurt."""

    def __init__(self):
        self.face = 12
        self.first_faces = []
        Player.__init__(self, "generic", "Pit")
        self.do(
            "add Ada hp=10 side=party damage=1", "add Bo hp=10 side=party damage=1", "option death-saves=yes"
        )
        self.session.run_change("solo", lambda table, ctx: (table.but(solo=True), [SoloSet(True)]))
        solo_tables.begin(self.session, solo_tables.Tale(Manuscript(PIT, "pit")), staying=())


@pytest.fixture
def pit():
    with Pit() as player:
        player.do("hurt Ada 10")
        yield player


async def test_a_dying_heros_turn_is_their_save_and_then_ends(pit):
    async with running(pit.session) as app:
        await app.press("1", "space")
        assert "Ada: Death save" in app.text and "End my turn" not in app.text
        await app.press("space")
        assert "What does Ada do?" in app.text
        await app.press("1")
        assert "Ada has 1 success" in app.text and "What does Bo do?" in app.text


@pytest.mark.parametrize(("face", "rounds", "fate"), [(12, 3, "stable"), (1, 2, "dead")])
async def test_the_order_passes_over_a_hero_whose_fate_is_settled(pit, face, rounds, fate):
    pit.face = face
    async with running(pit.session) as app:
        await app.press("1", "space")
        for _ in range(rounds):
            await app.press("1")
            await app.press("space")
        assert "What does Bo do?" in app.text
    assert pit.fields("Ada", "death_saves")["fate"] == fate


async def test_the_computer_makes_the_saves_of_heroes_it_is_lent(pit):
    async with running(pit.session) as app:
        await app.press("1", "space")
        await app.press("a")
        assert "The way is clear." in app.text
    assert pit.fields("Ada", "death_saves")["fate"] == "stable"


async def test_between_fights_a_natural_20_brings_a_hero_round(pit):
    pit.face = 20
    async with running(pit.session) as app:
        await app.press("3")
        assert "Death save" not in app.text
    assert pit.fields("Ada", "hp") == 1


async def test_a_party_that_is_all_dying_has_lost(pit):
    pit.do("hurt Bo 10")
    async with running(pit.session) as app:
        assert "Play again" in app.text and "Death save" not in app.text
