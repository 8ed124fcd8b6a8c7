from collections import Counter

import pytest

from tests.engine.tracker.reading import items
from tests.engine.wrm.conftest import pc_line
from tests.engine.wrm.test_content import RACES, SKILLS, WEAPONS

CASTING_TALENTS = {"Armored Caster", "Blood Mage", "Channeller", "Spellcaster"}


@pytest.mark.parametrize(
    ("levels", "skills", "derived"),
    [
        ((4, 3, 3), "swords,bows,lore", (10, 3, 6, 7)),
        ((6, 0, 4), "swords,axes,lore", (12, 1, 8, 7)),
        ((0, 4, 6), "daggers,bows,lore", (6, 4, 12, 6)),
        ((5, 5, 0), "swords,bows,axes", (11, 5, 0, 9)),
    ],
)
def test_w10_w12_hit_points_fate_mana_and_defense_follow_the_attributes(wrm, levels, skills, derived):
    wrm.pc(levels=levels, skills=skills)
    assert wrm.fields("Ada", "hp", "fate", "mana", "defense") == derived
    assert wrm.fields("Ada", "max_hp", "max_mana") == (derived[0], derived[2])


def test_w7_exactly_ten_levels_each_from_0_to_6(wrm):
    for levels in ((3, 3, 3), (4, 4, 3), (7, 2, 1), (6, 5, -1)):
        wrm.refused(pc_line(levels=levels))
    wrm.pc(levels=(7, 2, 1), more="force=yes")
    assert wrm.fields("Ada", "hp") == 13


def test_w8_three_different_skills(wrm):
    for skills in ("swords,bows", "swords,bows,bows", "swords,bows,lore,axes", "swords,bows,juggling"):
        wrm.refused(pc_line(skills=skills))


def test_w1_a_skill_needs_a_level_in_its_own_attribute(wrm):
    for attribute, levels in {"warrior": (0, 5, 5), "rogue": (5, 0, 5), "mage": (5, 5, 0)}.items():
        others = [names[0] for other, names in SKILLS.items() if other != attribute]
        for skill in SKILLS[attribute]:
            assert skill in wrm.refused(pc_line(levels=levels, skills=",".join([*others, skill])))


def test_w2_one_talent_which_is_neither_racial_nor_optional(wrm):
    for talent in ("sailor,hunter", "berserker", "natural-armor", "double-attack", "spellcaster"):
        wrm.refused(pc_line(talent=talent))
    wrm.pc()
    assert wrm.fields("Ada", "talents") == ["Sailor"]


@pytest.mark.parametrize("race", RACES)
def test_a_race_brings_its_talents_free(wrm, race):
    wrm.pc(more=f"race={race}")
    assert set(wrm.fields("Ada", "talents")) == {"Sailor", *RACES[race]}
    assert wrm.fields("Ada", "max_hp") == (7 if "Weak" in RACES[race] else 10)


def test_w3_200_silver_or_250_by_option(wrm):
    wrm.pc()
    wrm.do("option more-silver=yes")
    wrm.pc("Bo")
    assert (wrm.fields("Ada", "silver"), wrm.fields("Bo", "silver")) == (200, 250)


def test_w5_starting_spells_and_gear_come_out_of_the_purse(wrm):
    wrm.refused(pc_line(more="buy=heavy-plate,light-plate"))
    wrm.pc("Bo")
    wrm.pc(more="buy=frostburn,sword,leather")
    assert wrm.fields("Ada", "spells", "silver", "defense") == (["Frostburn"], 155, 9)
    assert wrm.fields("Bo", "spells") == []


def test_w10_fate_has_no_cap(wrm):
    wrm.pc()
    wrm.do("award Ada 20")
    assert wrm.fields("Ada", "fate") == 23


def test_the_scholar_option_puts_magic_behind_spellcaster(wrm):
    wrm.do("option scholar=yes")
    wrm.refused(pc_line(talent="blood-mage"))
    wrm.refused(pc_line(talent="advanced-spellcaster"))
    wrm.refused(pc_line(more="buy=frostburn"))
    wrm.do("pc Ada warrior=4 rogue=3 scholar=3 skills=swords,bows,lore talent=spellcaster buy=frostburn")
    assert wrm.fields("Ada", "mage", "mana") == (3, 6)


def test_the_no_magic_option_bars_spells_and_casting_talents(wrm):
    wrm.do("option no-magic=yes scholar=yes")
    for choices in ({"talent": "spellcaster"}, {"talent": "channeller"}, {"more": "buy=frostburn"}):
        wrm.refused(pc_line(**choices))


@pytest.mark.parametrize(
    "options",
    [
        "mounts=no",
        "scholar=yes",
        "no-magic=yes",
        "scholar=yes no-magic=yes",
        "more-silver=yes double-attack=yes",
    ],
)
def test_a_surprise_is_legal_equipped_and_named(wrm, options):
    wrm.do(f"option {options}")
    for seed in range(25):
        wrm.random.seed(f"{options} {seed}")
        wrm.do("surprise")
        (who,) = wrm.state["characters"]
        levels = [who[attribute] for attribute in SKILLS]
        racial = RACES[who["race"]]
        assert sum(levels) == 10 and max(levels) <= 6
        assert len(set(who["skills"])) == 3
        assert set(who["skills"]) <= {skill for key, names in SKILLS.items() if who[key] for skill in names}
        (talent,) = (Counter(who["talents"]) - Counter(racial)).elements()
        assert talent not in ("Double Attack", "Advanced Spellcaster", "Berserker", "Weak")
        assert who["hp"] == (3 if "Weak" in racial else 6) + who["warrior"]
        assert 0 <= who["silver"] < (250 if "more-silver" in options else 200)
        (weapon,) = set(items(wrm, who["name"])) & set(WEAPONS)
        assert WEAPONS[weapon][0] in who["skills"]
        if "no-magic" in options:
            assert not who["spells"] and talent not in CASTING_TALENTS
        elif "scholar" in options and (who["spells"] or talent in CASTING_TALENTS):
            assert talent == "Spellcaster"
        assert who["mage"] or not who["spells"]
        wrm.do("undo")
