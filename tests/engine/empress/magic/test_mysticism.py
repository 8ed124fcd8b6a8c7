import pytest

from tests.engine.empress.magic.magicians import HOUR, OF_LEVEL, harm, magician, seconds

SPIRIT = {-3: 3, -2: 4, -1: 6, 0: 10, 1: 13, 2: 16, 3: 18}


@pytest.mark.parametrize(
    ("cl", "modifier", "level", "fatigue", "damage"),
    [
        *[(1, 0, 1, 1, 0), (1, 0, 2, 0, 2), (1, 0, 3, 0, 3)],
        *[(5, 3, level, points, 0) for level, points in enumerate([0, 1, 3, 4, 5], 1)],
        *[(5, 3, 6, 0, 6), (1, 1, 2, 2, 0), (4, 3, 1, 1, 0), (4, 3, 2, 1, 0), (3, 3, 2, 2, 0)],
        *[(6, 3, 3, 2, 0), (8, 3, 3, 2, 0), (9, 3, 3, 1, 0), (7, 3, 2, 1, 0), (10, 3, 4, 2, 0)],
        *[(11, 3, 4, 1, 0), (12, 3, 5, 3, 0), (13, 3, 5, 2, 0), (14, 3, 6, 3, 0), (15, 3, 6, 2, 0)],
        (1, -3, 1, 0, 1),
    ],
)
def test_e94_the_cost_table(gm, cl, modifier, level, fatigue, damage):
    magician(gm, "mystic", OF_LEVEL[level], level=cl, spirit=SPIRIT[modifier])
    assert seconds(gm, f"cast Ada {OF_LEVEL[level]}") == 0
    assert (harm(gm), harm(gm, "dexterity")) == ((fatigue, damage, 0), (fatigue, 0, 0))
    assert len(gm.fields("Ada", "marks")) == cl


def test_e94_the_modifier_follows_current_spirit_and_only_mystic_levels(gm):
    magician(gm, "mystic", "augury", spirit=13)
    gm.do("xp Ada 100", "level Ada sorcerer hp=1", "fatigue Ada spirit 1", "cast Ada augury")
    assert harm(gm) == (0, 2, 0)


def test_e106_investing_moves_the_row_for_that_spell_alone(gm):
    magician(gm, "mystic", "augury heroism", level=2, spirit=8)
    gm.do("invest Ada augury", "cast Ada augury")
    assert harm(gm) == (2, 0, 0)
    gm.do("cast Ada heroism")
    assert harm(gm) == (2, 2, 0)
    assert "3 spell levels" in gm.refused("invest Ada augury 4")


def test_e106_investing_leaves_the_dc_alone(yard):
    magician(yard, "mystic", "sleep")
    yard.do("invest Ada sleep 3", "spell sleep save=spirit")
    assert not yard.passes("cast Ada sleep Post dice=10,11")


@pytest.mark.parametrize("spirit", [10, 13])
def test_e107_overcasting_is_damage_and_a_rolled_mark(gm, spirit):
    magician(gm, "mystic", "dig", spirit=spirit)
    gm.do("cast Ada dig dice=3,5,4")
    assert (harm(gm), gm.fields("Ada", "marks")) == ((0, 7, 0), ["White hair", "Stub tail"])


def test_e107_the_spell_resolves_though_it_kills_the_caster(yard):
    magician(yard, "mystic", "dig", toughness=3)
    assert yard.loss("Post", "spell dig damage=d6", "cast Ada dig Post dice=6,5") == 5
    assert yard.fields("Ada", "status") == "dead"


def test_e107_the_spell_resolves_before_its_cost_lowers_a_save(gm):
    magician(gm, "mystic", "purify-flesh")
    assert gm.passes("cast Ada purify-flesh Ada dice=3,10,1,2")


def test_e107_an_overcast_mending_does_not_heal_its_own_cost(gm):
    magician(gm, "mystic", "mend-flesh")
    gm.do("cast Ada mend-flesh Ada dice=3,1,15,6,6,1,2")
    assert harm(gm) == (0, 7, 0)


def test_e108_second_wind_is_free_at_modifier_8(gm):
    magician(gm, "mystic", "second-wind", level=5, spirit=18)
    gm.pc("Bo")
    gm.do("hurt Bo 9", *["cast Ada second-wind Bo"] * 4)
    assert (gm.fields("Bo", "hp"), harm(gm)) == (10, (0, 0, 0))


@pytest.mark.parametrize(("face", "level"), list(enumerate([1, 1, 1, 1, 2, 2, 2, 3, 3, 4], 1)))
def test_e109_the_first_level_rolls_a_mark(gm, face, level):
    gm.pc("Ada", "mystic", f"alignment=lawful dice={face},1")
    assert gm.fields("Ada", "marks") == [
        ["Holy tattoo", "No meat", "Flower eater", "Sworn to peace"][level - 1]
    ]


def test_e109_only_mystic_levels_bring_marks_and_repeats_are_rerolled(gm):
    gm.pc("Ada", "mystic", "alignment=chaotic dice=1,1")
    gm.do("xp Ada 100", "level Ada warrior hp=1", "level Ada mystic hp=1 dice=1,1,1,6")
    assert gm.fields("Ada", "marks") == ["Hairless", "Third nipple"]


def test_e109_a_spent_row_allows_a_repeat(gm):
    gm.pc()
    for face in (1, 2, 3, 4, 5, 6, 1):
        gm.do(f"mark Ada level=1 alignment=chaotic dice={face}")
    assert gm.fields("Ada", "marks").count("Hairless") == 2


def test_e109_the_gm_rerolls_picks_or_writes_a_mark(gm):
    gm.pc("Ada", "mystic", "mark=detached")
    gm.do("mark Ada instead=detached dice=4,5")
    assert gm.fields("Ada", "marks", "mind", "spirit") == (["Empathic"], 9, 11)
    gm.do("mark Ada oathbound instead=empathic", "mark Ada own=Barefoot code=yes instead=oathbound")
    assert gm.fields("Ada", "marks", "mind") == (["Barefoot"], 10)
    assert seconds(gm, "breach Ada barefoot dice=20", "cleanse Ada") == 3 * HOUR


@pytest.mark.parametrize(
    ("mark", "level"), [("holy-tattoo", 1), ("no-meat", 2), ("oathbound", 3), ("sworn-to-truth", 4)]
)
def test_e115_a_breach_goes_by_the_marks_level(gm, mark, level):
    gm.pc("Ada", "mystic", f"mark={mark} spells=bless")
    assert gm.chance(f"breach Ada {mark}") == gm.chance(f"save Ada spirit dc={8 + level}")
    gm.do(f"breach Ada {mark} dice={7 + level}", "wait 1w")
    assert "cleansing" in gm.refused("cast Ada bless")
    assert seconds(gm, "cleanse Ada") == level * HOUR
    assert gm.loss("Ada", "cast Ada bless", of="toughness") == 1


def test_e115_a_breach_spares_sorcery_and_needs_a_code(gm):
    gm.pc("Ada", "mystic")
    assert "no code" in gm.refused("breach Ada white-hair")
    gm.do("xp Ada 100", "level Ada sorcerer hp=1", "learn Ada fly way=free as=sorcerer", "mark Ada no-meat")
    assert gm.loss("Ada", "breach Ada no-meat dice=20", "cast Ada fly blood=yes", of="toughness") == 6


def test_e115_a_graver_breach_during_a_ceremony_needs_its_own_hours(gm):
    gm.pc("Ada", "mystic", "mark=holy-tattoo spells=bless")
    gm.do("mark Ada sworn-to-truth", "breach Ada holy-tattoo dice=20", "cleanse Ada wait=no", "wait 50min")
    gm.do("breach Ada sworn-to-truth dice=20", "wait 10min")
    assert "cleansing" in gm.refused("cast Ada bless")


def test_e116_each_passed_save_raises_that_marks_dc_until_it_splits(gm):
    gm.pc("Ada", "mystic", "mark=no-meat")
    gm.do("mark Ada night-fast")
    assert gm.passes("breach Ada no-meat dice=9")
    gm.do("cleanse Ada")
    assert gm.passes("breach Ada no-meat dice=10")
    assert gm.passes("breach Ada night-fast dice=9")
    assert not gm.passes("breach Ada no-meat dice=10,5,5,6")
    assert gm.fields("Ada", "marks") == ["Night fast", "Bloody tears", "False smile"]
    gm.do("mark Ada no-meat")
    assert gm.passes("breach Ada no-meat dice=9")


def test_the_sheet_counts_a_single_breach_in_the_singular(gm):
    gm.pc("Ada", "mystic", "mark=no-meat")
    gm.do("breach Ada no-meat dice=20")
    lines = gm.sheet(gm.table.roster()[0])
    assert any(line.about.endswith("Broken 1 time.") for line in lines)
