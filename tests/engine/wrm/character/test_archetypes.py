from fractions import Fraction

import pytest

from content.archetypes import read_archetypes
from engine.core.play import check_for
from engine.wrm.character import creation
from engine.wrm.character.archetypes import WrmArchetype, archetype_draft
from engine.wrm.character.prospects import cast_chance, check_chance, hit_chance
from engine.wrm.state import WrmScene
from tests.player import Player

ARCHETYPES = read_archetypes("wrm", WrmArchetype)
EACH = pytest.mark.parametrize("archetype", ARCHETYPES, ids=lambda archetype: archetype.title)
PC = "pc Mira warrior=4 rogue=3 mage=3 skills=swords,thievery,lore"


@pytest.fixture
def gm():
    with Player("wrm") as player:
        yield player


@EACH
def test_an_archetype_is_legal_and_gets_all_that_it_lists(gm, archetype):
    draft = archetype_draft(gm.table, gm.session.content, archetype)
    assert (draft.skills, draft.purchases) == (list(archetype.skills), list(archetype.buys))
    gm.do(draft.line())
    assert gm.table.roster()[0].in_use("weapon")


@EACH
@pytest.mark.parametrize("option", ["no-magic", "scholar"])
def test_an_archetype_is_legal_where_magic_is_scarce(gm, archetype, option):
    table = gm.table.but(options=(option,))
    assert not creation.faults(
        table, gm.session.content, archetype_draft(table, gm.session.content, archetype)
    )


def test_a_talent_of_the_race_is_not_taken_again_unless_it_repeats(gm):
    assert "Elf gives Sixth Sense already." in gm.do(f"{PC} race=elf talent=sixth-sense").remarks
    assert [talent.name for talent in gm.table.roster()[0].talents].count("Sixth Sense") == 1
    gm.do("undo")
    gm.do(f"{PC} race=dwarf talent=craftsman")
    assert [talent.name for talent in gm.table.roster()[0].talents].count("Craftsman") == 2


def test_the_chances_shown_in_creation_are_those_of_play(gm):
    gm.do(f"{PC} talent=hunter buy=sword,firebolt", "add giant-spider")
    who = gm.table.roster()[0]
    ctx = gm.session.context()
    scene = WrmScene(gm.table, ctx)
    # Warrior 4 needs a 5 for DL 9, or a 3 with a skill. Mage 3 needs a 6 for circle 3.
    assert check_chance(scene, who, "warrior", 9, skilled=False) == Fraction(2, 6)
    assert check_chance(scene, who, "warrior", 9, skilled=True) == Fraction(4, 6)
    assert cast_chance(scene, who, ctx.content.spells["firebolt"]) == Fraction(1, 6)
    shown = hit_chance(scene, who, ctx.content.weapons["sword"], ctx.content.bestiary["giant-spider"])
    assert shown == check_for("attack Mira giant", gm.table, ctx).chance == Fraction(1, 6)
