from fractions import Fraction

import pytest

from content.archetypes import read_archetypes
from engine.empress.character import limits
from engine.empress.character.levels import brings_free_spells, may_level_up
from engine.empress.content import SAVES
from engine.empress.creating.archetypes import EmpressArchetype, archetype_draft
from engine.empress.creating.creation import starting_focus
from engine.empress.creating.prospects import Prospects
from tests.player import Player

ARCHETYPES = read_archetypes("empress", EmpressArchetype)


@pytest.fixture
def gm():
    with Player("empress") as player:
        yield player


def make(gm, more, mind=10):
    gm.do(f"pc Wren toughness=13 dexterity=10 mind={mind} spirit=10 luck=7 {more}")
    return gm.table.roster()[-1]


@pytest.mark.parametrize("archetype", ARCHETYPES, ids=lambda archetype: archetype.title)
@pytest.mark.parametrize("score", [3, 5, 8, 10, 15, 17, 18])
def test_an_archetype_is_legal_and_whole_whatever_was_rolled(gm, archetype, score):
    rolled = dict.fromkeys(SAVES, score) | {"luck": 7}
    draft = archetype_draft(gm.table.rules, gm.session.content, archetype, rolled)
    assert (draft["gear"], draft["spells"]) == (list(archetype.gear), list(archetype.spells))
    gm.do(draft.line())
    assert gm.fields(archetype.name, "choices") == []


def test_an_archetype_rearranges_the_rolls_but_not_luck(gm):
    (thief,) = [archetype for archetype in ARCHETYPES if archetype.title == "Thief"]
    rolled = {"toughness": 16, "dexterity": 7, "mind": 9, "spirit": 12, "luck": 11}
    draft = archetype_draft(gm.table.rules, gm.session.content, thief, rolled)
    assert [draft.values[ability] for ability in rolled] == [9, 16, 12, 7, 11]


def test_a_level_takes_xp_except_for_a_survivor_and_never_comes_to_a_monster(gm):
    survivor = make(gm, "level=0")
    assert may_level_up(gm.table, survivor)
    gm.do("promote Wren warrior", "xp Wren 19")
    assert not may_level_up(gm.table, gm.table.roster()[0])
    gm.do("xp Wren 1", "add goblin")
    assert [may_level_up(gm.table, who) for who in gm.table.roster()] == [True, False]


def test_only_a_magicians_first_level_brings_free_spells(gm):
    rules = gm.table.rules
    assert [name for name in rules.classes if brings_free_spells(rules, name, 0)] == ["sorcerer", "mystic"]
    make(gm, "class=sorcerer")
    gm.do("xp Wren 20")
    assert "are free" in gm.refused("level Wren sorcerer spells=sleep")
    assert "are free" in gm.refused("level Wren warrior spells=sleep")


def test_only_a_sorcerer_starts_with_a_focus(gm):
    rules = gm.table.rules
    assert starting_focus(rules, "sorcerer") == "staff of runes"
    assert starting_focus(rules, "sorcerer", "wand") == "wand"
    assert starting_focus(rules, "mystic", "wand") is None


def test_the_limits_on_an_explorers_choices(gm):
    who = make(gm, "class=explorer", mind=18)
    rules = gm.table.rules
    points = ["stealth"] * 4
    assert not limits.why_no_skill_point(rules, who, "stealth", points[:3])
    assert "all of them" in limits.why_no_skill_point(rules, who, "tinker", points)
    assert not limits.why_no_raise(rules, who, "stealth", points, [])
    assert "no further" in limits.why_no_raise(rules, who, "stealth", points, ["stealth"])
    assert "all of them" in limits.why_no_raise(rules, who, "craft", [], ["tinker", "tinker", "ambush"])
    assert not limits.why_no_save(who, ["mind"])
    assert limits.why_no_save(who, ["mind", "spirit"])
    bows, missiles = who.open.picks
    assert limits.why_no_pick(bows, ["short bow"])
    assert not limits.why_no_pick(missiles, ["short bow"])
    assert not {"dagger", "light crossbow"} & limits.weapons_to_learn(gm.session.content, who, ["crossbows"])


def test_a_dull_mind_lowers_a_skill_only_to_zero(gm):
    who = make(gm, "class=warrior", mind=3)
    assert limits.level_after(gm.table.rules, who, "craft", ["craft"]) == 0
    assert "no further" in limits.why_no_skill_point(gm.table.rules, who, "craft", ["craft"])


def test_the_chances_of_a_new_warrior(gm):
    who = make(gm, "class=warrior")
    prospects = Prospects(gm.table, gm.session.context(), who)
    weapons = gm.session.content.weapons
    # Power +3 exceeds 12 on a 10, of a d20 or, untrained, of a d16. A save at +2 makes 15 on a 13.
    assert prospects.to_hit(weapons["mace"]) == Fraction(11, 20)
    assert prospects.to_hit(weapons["longsword"]) == Fraction(7, 16)
    assert prospects.to_save("toughness", 15) == Fraction(8, 20)
    assert prospects.with_skill("craft", 0) == Fraction(1, 36)
