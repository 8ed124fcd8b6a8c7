from fractions import Fraction

import pytest


@pytest.fixture
def ada(yard):
    """She attacks at +2 with a club."""
    yard.pc(more="gear=club")
    return yard


def test_e55_warrior_three(gm):
    gm.pc(more="level=3", toughness=16, dexterity=9)
    assert gm.fields("Ada", "power", "aim", "initiative") == (6, 4, 3)
    assert gm.total("save Ada toughness dc=10 dice=10") == 15


@pytest.mark.parametrize(("class_name", "bonus"), [("warrior", 5), ("explorer", 1), ("sorcerer", 1)])
def test_e55_others_have_only_the_point_for_a_level(gm, class_name, bonus):
    gm.pc("Ada", class_name, more="level=4")
    assert gm.fields("Ada", "power", "aim") == (bonus, bonus)


@pytest.mark.parametrize(
    ("toughness", "dexterity", "weapon", "bonus"),
    [(18, 3, "club", 5), (3, 18, "club", 5), (3, 18, "unarmed", -1), (18, 3, "sling", -1)],
)
def test_e55_melee_takes_the_better_fists_power_and_missiles_aim(yard, toughness, dexterity, weapon, bonus):
    yard.pc(more="gear=sling,club", toughness=toughness, dexterity=dexterity)
    assert yard.total(f"attack Ada Post with={weapon} dice=5") == 5 + bonus


@pytest.mark.parametrize(("dice", "loss"), [("10", 0), ("11,1", 1)])
def test_e5_an_attack_must_exceed_hit_class(ada, dice, loss):
    assert ada.loss("Post", f"attack Ada Post dice={dice}") == loss


@pytest.mark.parametrize(
    ("how", "loss"), [("mod=1 dice=19,1", 1), ("mod=2 dice=19", 4), ("mod=-30 dice=20", 4)]
)
def test_e57_a_critical_is_23_or_a_natural_20(ada, how, loss):
    assert ada.loss("Post", f"attack Ada Post {how}") == loss


@pytest.mark.parametrize(("save", "words"), [(13, None), (12, "mishap"), (1, "ally")])
def test_e59_a_natural_one_misses_and_calls_for_a_dexterity_save(yard, save, words):
    yard.pc(more="gear=club", dexterity=13)
    reply = yard.do(f"attack Ada Post mod=30 dice=1,{save}")
    assert (reply.fields["success"], yard.fields("Post", "hp")) == (False, 99)
    mentioned = [word for word in ("mishap", "ally") if word in reply.text]
    assert mentioned == ([words] if words else [])


def test_e6_a_wide_miss_is_no_fumble(ada):
    assert "Fumble" not in ada.do("attack Ada Post mod=-20 dice=2").text


def test_e58_the_untrained_roll_a_d16_and_crit_only_by_margin(ada):
    ada.do("give Ada longsword")
    assert ada.chance("attack Ada Post") == "3/8"
    assert not ada.passes("attack Ada Post mod=-10 dice=16")
    assert ada.loss("Post", "attack Ada Post dice=16,1") == 1
    assert ada.loss("Post", "attack Ada Post mod=5 dice=16") == 10


def test_e58_several_causes_still_make_a_d16(ada):
    ada.do("give Ada gladius", "give Ada large-shield")
    assert Fraction(ada.chance("attack Ada Post")) == Fraction(5, 16)


@pytest.mark.parametrize(
    ("weapon", "sides"),
    [
        *[("unarmed", 2), ("club", 4), ("dagger", 4), ("staff", 4), ("hand-ax", 6), ("gladius", 6)],
        *[("short-sword", 6), ("mace", 6), ("arming-sword", 8), ("spear", 8), ("battle-ax", 8)],
        *[("longsword", 10), ("halberd", 10)],
    ],
)
def test_melee_weapon_table(yard, weapon, sides):
    gear = "" if weapon == "unarmed" else f"gear={weapon}"
    yard.pc(more=f"proficiencies=swords,axes {gear}")
    assert yard.loss("Post", "attack Ada Post dice=20") == sides
    assert yard.loss("Post", "attack Ada Post dice=12,1") == 1


@pytest.mark.parametrize(("weapon", "reaches"), [("spear", True), ("halberd", True), ("mace", False)])
def test_only_spears_and_polearms_reach_from_the_second_rank(yard, weapon, reaches):
    yard.pc(more=f"gear={weapon}")
    line = "attack Ada Post second-rank=yes dice=12,1"
    assert yard.passes(line) if reaches else "second rank" in yard.refused(line)


@pytest.mark.parametrize(
    ("toughness", "weapon", "dice", "loss"),
    [
        *[(16, "club", "12,3", 5), (16, "club", "20", 6), (5, "club", "12,3", 1), (3, "club", "12,1", 1)],
        *[(16, "javelin", "12,3", 5), (16, "sling", "12,3", 3), (3, "short-bow", "12,3", 3)],
    ],
)
def test_e71_toughness_changes_melee_and_thrown_damage(yard, toughness, weapon, dice, loss):
    yard.pc(more=f"gear={weapon}", toughness=toughness)
    assert yard.loss("Post", f"attack Ada Post dice={dice}") == loss


@pytest.mark.parametrize(
    ("toughness", "weapon", "top"), [(16, "club", 6), (18, "halberd", 16), (13, "spear", 10), (3, "club", 2)]
)
def test_e4_e70_the_option_steps_the_die(yard, toughness, weapon, top):
    yard.pc(more=f"gear={weapon}", toughness=toughness)
    assert yard.loss("Post", "option damage-steps=yes", "attack Ada Post dice=20") == top


@pytest.mark.parametrize(("weapon", "sides"), [("dagger", 7), ("club", 4), ("sling", 4)])
@pytest.mark.parametrize("ambush", [0, 1, 4])
def test_e41_backstab(yard, weapon, sides, ambush):
    yard.pc(more=f"gear={weapon} proficiencies=sling")
    yard.do(f"rate Ada ambush {ambush}")
    assert yard.total("attack Ada Post backstab=yes dice=2") == 2 + 2 + 2 + ambush
    assert yard.loss("Post", "attack Ada Post backstab=yes dice=20") == sides + ambush


@pytest.mark.parametrize(
    ("way", "bonus", "hc"),
    [("guard", -2, 13), ("press", 1, 10), ("guard extreme=yes", -4, 14), ("press extreme=yes", 2, 8)],
)
def test_e69_a_stance_lasts_until_the_next_turn(ada, way, bonus, hc):
    ada.do("fight dice=4,3", "stance Ada press", f"stance Ada {way}")
    assert ada.total("attack Ada Post dice=5") == 7 + bonus
    ada.do("next", "next dice=6,1")
    assert ada.fields("Ada", "hc") == hc
    ada.do("next")
    assert ada.fields("Ada", "hc") == 12


def test_e68_an_untrained_pair_rolls_a_d16_and_gains_nothing(yard):
    yard.pc()
    yard.do("give Ada dagger", "give Ada mace", "dual Ada dagger")
    assert (yard.chance("attack Ada Post"), yard.fields("Ada", "hc")) == ("3/8", 12)
    assert yard.loss("Post", "attack Ada Post dice=12,2") == 2


@pytest.mark.parametrize(("choice", "total", "hc"), [("attack", 8, 12), ("hc", 7, 13)])
def test_e68_a_trained_pair_gains_a_point_and_the_higher_damage(yard, choice, total, hc):
    yard.pc(more="weapons=dagger+mace")
    yard.do("give Ada dagger", "give Ada mace", "fight dice=4,3", f"dual Ada dagger for={choice}")
    assert (yard.total("attack Ada Post dice=5"), yard.fields("Ada", "hc")) == (total, hc)
    assert [yard.loss("Post", f"attack Ada Post dice={dice}") for dice in ("12,2,4", "12,5,1", "20")] == [
        4,
        5,
        6,
    ]
    yard.do("next", "next dice=4,3")
    assert (yard.total("attack Ada Post dice=5"), yard.fields("Ada", "hc")) == (7, 12)


def test_e68_two_of_the_same_weapon_make_a_pair(yard):
    yard.pc(more="weapons=dagger+dagger")
    yard.do("give Ada dagger count=2", "dual Ada dagger")
    assert yard.loss("Post", "attack Ada Post dice=12,1,3") == 3


def test_e68_the_point_goes_with_the_second_weapon(yard):
    yard.pc(more="weapons=dagger+mace")
    yard.do("give Ada dagger", "give Ada mace", "fight dice=4,3", "dual Ada dagger for=hc", "drop Ada dagger")
    assert yard.fields("Ada", "hc") == 12


@pytest.mark.parametrize(("like", "top"), [("", 3), ("like=mace", 6)])
def test_e33_improvised_damage(yard, like, top):
    yard.pc("Ada", "explorer")
    assert yard.loss("Post", f"improvise Ada mug {like}", "attack Ada Post dice=20,1") == top


def test_e33_luck_wears_an_improvised_weapon_down_or_breaks_it(yard):
    yard.pc("Ada", "explorer")
    yard.do("improvise Ada stool like=mace", "order fixed", "fight")
    for wear in (0, 1, 2):
        assert yard.total("attack Ada Post dice=5") == 6 - wear
        assert yard.loss("Post", "attack Ada Post dice=20") == 6 - wear
        yard.do("next", f"next dice={7 if wear == 2 else 6}")
    assert yard.fields("Ada", "items") == []


def test_e33_an_unused_improvised_weapon_is_not_tested(yard):
    yard.pc("Ada", "explorer")
    yard.do("improvise Ada mug", "order fixed", "fight", "next")
    assert "Luck" not in yard.do("next").text


def test_e33_the_last_round_of_a_fight_counts_as_use(yard):
    yard.pc("Ada", "explorer")
    yard.do("improvise Ada mug", "order fixed", "fight", "attack Ada Post dice=5", "end dice=7")
    assert yard.fields("Ada", "items") == []


def test_e68_the_point_to_hit_needs_both_weapons_in_hand(yard):
    yard.pc(more="weapons=dagger+mace proficiencies=shield")
    yard.do("give Ada dagger", "give Ada mace", "fight dice=4,3", "dual Ada dagger", "give Ada medium-shield")
    assert yard.total("attack Ada Post dice=5") == 7


def test_the_sheet_has_each_attack_with_its_die_and_damage(gm):
    """A level 1 warrior has +2, Toughness 16 gives +2, and an untrained weapon rolls a d16."""
    gm.pc(more="gear=club,longbow", toughness=16)
    (ada,) = gm.table.roster()
    lines = gm.sheet(ada)
    attacks = {line.label: line.value for line in lines if line.section == "Attacks"}
    assert attacks["club"] == "d20+4, d4+2"
    assert attacks["longbow (stowed)"] == "d16+2, d7"
