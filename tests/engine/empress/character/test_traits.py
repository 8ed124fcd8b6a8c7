import pytest

TRAITS = {
    -2: "outcast deeply-marked iron-allergy slow mundane",
    -1: "lowborn honor-bound weakness:dark marked hunted",
    1: "aristocrat gifted:craft innate-spell:sleep wealthy well-connected",
    2: "noble prodigy:craft resistant:poison infravision gills",
}


@pytest.mark.parametrize(
    ("level", "trait"), [(level, name) for level, names in TRAITS.items() for name in names.split()]
)
def test_e26_e28_each_trait_moves_the_next_threshold_by_its_level(gm, level, trait):
    gm.pc(more=f"traits={trait}")
    assert gm.fields("Ada", "xp", "next_xp") == (5, 25 + 3 * level * 2)


def test_e26_trait_level_3_needs_190_for_level_5(gm):
    gm.pc(more="level=4 traits=noble,wealthy")
    assert gm.fields("Ada", "xp", "next_xp") == (80 + 36, 190)


@pytest.mark.parametrize(("level", "xp"), [(1, 5), (2, 6), (3, 7), (4, 8), (5, 55)])
def test_e27_thresholds_keep_their_order_at_trait_level_minus_6(gm, level, xp):
    gm.pc(more=f"level={level} traits=outcast,slow,mundane")
    assert gm.fields("Ada", "xp") == xp


def test_e27_a_fourth_trait_takes_the_gm(gm):
    gm.pc(more="traits=noble,gills,slow")
    assert "3" in gm.refused("trait Ada hunted")
    gm.do("trait Ada hunted force=yes")
    assert gm.fields("Ada", "next_xp") == 31


def test_e28_slow_costs_10_feet_until_shed(gm):
    gm.pc(more="traits=slow")
    assert gm.fields("Ada", "move") == 20
    gm.do("shed Ada slow")
    assert gm.fields("Ada", "move", "next_xp") == (30, 25)


@pytest.mark.parametrize("class_name", ["sorcerer", "mystic"])
def test_mundane_bars_both_magicians(gm, class_name):
    gm.pc(more="traits=mundane")
    gm.do("xp Ada 20")
    assert "magic" in gm.refused(f"level Ada {class_name}")
    gm.pc("Bo", class_name)
    assert "magician" in gm.refused("trait Bo mundane")


@pytest.mark.parametrize(("trait", "level"), [("marked", 2), ("deeply-marked", 4)])
def test_e29_a_marked_trait_rolls_one_mark_of_its_level(gm, trait, level):
    gm.pc(more=f"traits={trait}")
    (ada,) = gm.table.roster()
    assert [held.quirk.level for held in ada.quirks if held.sort == "mark"] == [level]


@pytest.mark.parametrize(
    ("trait", "level", "chance"),
    [
        ("gifted", 1, "1/3"),
        ("prodigy", 2, "1/6"),
        ("prodigy", 3, "1/3"),
        ("prodigy", 6, "1/2"),
        ("prodigy", 21, "35/36"),
    ],
)
def test_e29_skill_traits(gm, trait, level, chance):
    gm.pc(more=f"level={level} traits={trait}:sleight-of-hand")
    assert (gm.chance("skill Ada sleight-of-hand"), gm.chance("skill Ada craft")) == (chance, "1/6")


def test_e29_a_gifted_skill_shows_among_their_skills(gm):
    gm.pc(more="traits=gifted:craft")
    assert gm.fields("Ada", "skills") == {"craft": 2}


def test_e29_an_innate_spell_is_of_level_1_and_cast_at_caster_level_0(yard):
    yard.pc(more="level=5 traits=innate-spell:sleep")
    yard.do("spell sleep save=spirit")
    yard.pc("Bo", "mystic", "spells=sleep", spirit=8)
    assert yard.chance("cast Ada sleep Post") == yard.chance("cast Bo sleep Post")
    assert yard.loss("Ada", "cast Ada sleep Post", of="toughness") == 1
    assert "level" in yard.refused("trait Ada innate-spell:mend-flesh")


@pytest.mark.parametrize(("more", "silver"), [("", 100), ("traits=wealthy", 500)])
def test_wealthy_starts_with_five_times_the_funds(gm, more, silver):
    gm.pc(more=more)
    gm.do(f"pc Bo level=0 toughness=9 dexterity=9 mind=9 spirit=9 luck=7 {more}", "promote Bo warrior")
    ada, bo = gm.table.roster()
    for who in (ada, bo):
        assert [counter.count for counter in who.counters.values()] == [silver]


def test_resistant_helps_only_saves_in_its_situation(gm):
    gm.pc(more="traits=resistant:poison")
    lines = ("save Ada mind situation=poison", "save Ada mind", "check Ada mind situation=poison")
    assert [gm.total(f"{line} dc=10 dice=10") for line in lines] == [13, 10, 10]


def test_resistant_to_poison_helps_against_a_poison(gm):
    gm.pc(more="traits=resistant:poison")
    assert gm.chance("afflict Ada venom kind=poison dc=15 abilities=toughness amount=2") == "1/2"


@pytest.mark.parametrize(
    ("line", "total"), [("save Ada mind dc=10", 9), ("check Ada mind dc=10", 9), ("attack Ada Post", 11)]
)
def test_weakness_costs_1_only_in_its_situation(yard, line, total):
    yard.pc(more="traits=weakness:dark")
    assert yard.total(f"{line} situation=dark dice=10") == total
    assert yard.total(f"{line} dice=10") == total + 1
