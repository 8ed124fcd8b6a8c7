import pytest

from engine.core.play import play

SAVES = ("toughness", "dexterity", "mind", "spirit")


def saves(gm):
    return tuple(gm.total(f"save Ada {ability} dc=10 dice=10") - 10 for ability in SAVES)


def test_e21_each_level_waits_for_its_printed_xp(gm):
    gm.pc()
    for level, xp in enumerate([25, 55, 80, 145, 205, 275, 355, 445, 545, 655, 775, 905], 2):
        gm.do(f"set Ada xp={xp - 1}")
        assert str(xp) in gm.refused("level Ada warrior")
        gm.do("xp Ada 1", "level Ada warrior")
        assert gm.fields("Ada", "level", "xp") == (level, xp)


def test_e21_the_option_mends_level_4_alone(gm):
    gm.do("option mended-xp=yes")
    gm.pc(more="level=4")
    assert gm.fields("Ada", "xp", "next_xp") == (95, 145)


def test_e22_part_hours_are_carried_for_each_player(gm):
    gm.pc()
    gm.pc("Bo")
    gm.do("xp Ada,Bo 2.5", "xp Ada 0:45", "xp Ada 0.75")
    assert (gm.fields("Ada", "xp"), gm.fields("Bo", "xp")) == (9, 7.5)


def test_e18_a_new_level_adds_its_roll_to_a_wounded_character(gm):
    gm.pc(toughness=13)
    gm.do("hurt Ada 4", "xp Ada 20", "level Ada explorer dice=6")
    assert gm.fields("Ada", "hp", "max_hp") == (13, 17)


def test_e35_a_third_level_warrior(gm):
    gm.pc(more="level=3", toughness=16, dexterity=9)
    assert gm.fields("Ada", "power", "aim", "initiative") == (6, 4, 3)
    assert saves(gm) == (5, 3, 0, 0)


@pytest.mark.parametrize(
    ("class_name", "expected"),
    [("sorcerer", (0, 0, 1, 1)), ("mystic", (0, 0, 1, 1)), ("explorer", (0, 0, 0, 0))],
)
def test_e35_other_classes_raise_their_own_saves_and_no_fighting(gm, class_name, expected):
    gm.pc("Ada", class_name)
    assert saves(gm) == expected
    assert gm.fields("Ada", "power", "aim", "initiative") == (1, 1, 0)


def test_e17_e24_classes_mix_freely_and_magician_levels_pool_for_arcana(gm):
    gm.pc()
    gm.do("xp Ada 200", "level Ada sorcerer")
    assert gm.chance("skill Ada arcana") == "1/6"
    gm.do("level Ada mystic mark=white-hair", "level Ada explorer saves=toughness,mind")
    assert gm.fields("Ada", "classes") == {"warrior": 1, "sorcerer": 1, "mystic": 1, "explorer": 1}
    assert gm.fields("Ada", "power", "initiative") == (2, 1)
    assert saves(gm) == (2, 1, 3, 2)
    assert gm.chance("skill Ada arcana") == "1/3"


@pytest.mark.parametrize(
    ("level", "chance"), [(1, "1/6"), (3, "1/3"), (4, "1/2"), (10, "35/36"), (14, "35/36")]
)
def test_e24_arcana_rises_every_second_magician_level_up_to_6(gm, level, chance):
    gm.pc("Ada", "sorcerer", f"level={level}")
    assert gm.chance("skill Ada arcana") == chance


def test_e24_the_arcana_of_a_magician_shows_among_their_skills(gm):
    gm.pc("Ada", "sorcerer", "level=4")
    assert gm.fields("Ada", "skills") == {"arcana": 3}


def test_e17_known_spell_levels_are_counted_for_each_class(gm):
    gm.pc("Ada", "sorcerer", "level=2")
    gm.do("xp Ada 30", "level Ada mystic mark=white-hair")
    first = [key for key, spell in gm.session.context().content.spells.items() if spell.level == 1]
    gm.do(*(f"learn Ada {key} way=free as=mystic" for key in first[:4]))
    line = f"learn Ada {first[4]} way=free"
    assert gm.refused(f"{line} as=mystic")
    assert play(f"{line} as=sorcerer", gm.table, gm.session.context()).table != gm.table


@pytest.mark.parametrize(
    "choice",
    [
        "raises=craft,tinker,stealth",
        "raises=craft,craft,tinker,tinker",
        "raises=craft,craft,craft",
        "raises=craft,craft,tinker,stealth",
        "saves=mind,mind",
        "saves=mind",
        "saves=mind,spirit,toughness",
        "feat=trip",
    ],
)
def test_e23_an_explorer_has_only_the_printed_options(gm, choice):
    gm.pc("Ada", "explorer")
    assert gm.refused(f"choose Ada {choice}")


def test_e23_raises_add_up_and_stop_at_6(gm):
    gm.pc("Ada", "explorer", "level=4 raises=craft,tinker,stealth,ambush")
    gm.do("choose Ada raises=craft,craft,tinker", "choose Ada raises=craft,craft,tinker")
    assert gm.fields("Ada", "skills") == {"craft": 6, "tinker": 4, "stealth": 2, "ambush": 2}
    assert "6" in gm.refused("choose Ada raises=craft,tinker,stealth,ambush")


def test_e34_a_warrior_has_one_combat_skill_a_level_and_each_feat_once(gm):
    gm.pc(more="level=2 feat=trip")
    assert "already" in gm.refused("choose Ada feat=Trip")
    assert gm.refused("choose Ada weapons=swords,axes,shield,sling,longbow,javelin")
    gm.do("choose Ada weapons=sling,longbow,javelin")
    assert {"sling", "longbow", "javelin"} <= set(gm.fields("Ada", "proficiencies"))
    assert "no combat skill" in gm.refused("choose Ada feat=disarm")


def test_e31_a_first_level_in_a_second_class_brings_its_weapons(gm):
    gm.pc("Ada", "sorcerer", "proficiencies=dagger")
    gm.do("xp Ada 20", "level Ada warrior proficiencies=swords")
    assert {"spear", "polearm", "swords"} <= set(gm.fields("Ada", "proficiencies"))
