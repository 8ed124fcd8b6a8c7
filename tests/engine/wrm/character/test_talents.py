"""Ada is 4/3/3, with Swords, Daggers and Bows. Post has Defense 8."""

import pytest

from tests.engine.tracker.reading import effects, now


def test_w2_champion_adds_2_to_hit_and_damage_against_the_cause_s_foes(yard):
    yard.pc(talent="champion", more="buy=sword")
    assert yard.total("attack Ada Post dice=1") == 7
    assert yard.total("attack Ada Post champion=yes dice=1,3") == 9
    assert yard.fields("Post", "hp") == 94


def test_w2_an_attack_cannot_call_on_a_talent_that_is_missing(yard):
    yard.pc(more="buy=sword")
    for line in ("attack Ada Post champion=yes", "attack Ada Post surge=yes", "rage Ada", "forage Ada"):
        yard.refused(line)


def test_w2_dual_wielding_lifts_the_penalty_and_adds_no_attack(yard):
    yard.pc(talent="dual-wielding", more="buy=sword,dagger")
    assert yard.total("attack Ada Post with=dagger off-hand=yes dice=1") == 6
    assert yard.loss("Post", "attack Ada Post with=all dice=5,3") == 3


@pytest.mark.parametrize(
    ("weapons", "dice", "loss"),
    [
        ("sword,dagger", "2,3,3,4", 5),
        ("sword,sword", "2,3,2,4", 7),
        ("two-handed-sword,dagger", "2,3,4", 7),
        ("sword,dragon-pistol", "2,3", 3),
        ("dragon-pistol,dragon-pistol", "5,1,5,2", 11),
    ],
)
def test_w2_double_attack_needs_two_one_handed_weapons_of_a_kind(yard, weapons, dice, loss):
    yard.pc(talent="dual-wielding", more=f"buy={weapons}")
    yard.do("option double-attack=yes", "advance Ada talent double-attack", "ambush party")
    assert yard.loss("Post", f"attack Ada Post with=all dice={dice}") == loss


@pytest.mark.parametrize(
    ("talent", "weapon", "other", "bonus"),
    [("massive-attack", "sword", "bow", 4), ("precise-shot", "bow", "sword", 3)],
)
def test_w2_an_attribute_is_added_to_damage_once_in_each_fight(yard, talent, weapon, other, bonus):
    yard.pc(talent=talent, more=f"buy={weapon},{other}")
    for _ in range(2):
        yard.do("ambush party", "attack Ada Post surge=yes dice=1")
        yard.refused(f"attack Ada Post with={other} surge=yes")
        assert yard.loss("Post", "attack Ada Post surge=yes dice=5,2") == 2 + bonus
        yard.refused("attack Ada Post surge=yes")
        yard.do("end")


def test_w2_tough_as_nails_takes_2_off_each_attack_but_not_off_a_fall(yard):
    yard.pc(talent="tough-as-nails")
    assert [yard.loss("Ada", f"attack Post Ada dice=1,{face}") for face in (5, 1)] == [3, 0]
    assert yard.loss("Ada", "hazard Ada fall yards=3 dice=3") == 3


@pytest.mark.parametrize(("face", "first"), [(3, "Post"), (4, "Ada")])
def test_w2_sixth_sense_goes_before_an_ambush_on_4_or_more(yard, face, first):
    yard.pc(talent="sixth-sense")
    yard.do(f"ambush foes dice={face}")
    assert now(yard) == (1, first)


def test_w2_a_hunter_feeds_four(wrm):
    wrm.pc(talent="hunter")
    wrm.do("forage Ada")
    assert [item["count"] for item in wrm.fields("Ada", "items")] == [4]


@pytest.mark.parametrize(
    ("race", "best", "other"),
    [("dwarf", "warrior", "rogue"), ("halfling", "rogue", "mage"), ("elf", "mage", "rogue")],
)
def test_an_exceptional_attribute_keeps_the_better_of_two_dice(wrm, race, best, other):
    wrm.pc(more=f"race={race}")
    level = wrm.fields("Ada", best)
    assert [wrm.total(f"check Ada {best} dl=7 dice={dice}") - level for dice in ("2,5", "6,1")] == [5, 6]
    assert wrm.total(f"check Ada {other} dl=7 dice=2") == 5


def test_w18_only_the_kept_die_of_an_exceptional_attack_explodes(yard):
    yard.pc(more="race=dwarf buy=sword")
    assert yard.total("attack Ada Post dice=6,6,2,3") == 14
    assert yard.fields("Post", "hp") == 95


def test_natural_armor_stands_with_a_shield_and_is_lost_under_armor(wrm):
    wrm.pc(more="race=lizardman")
    for thing, defense in {"rope": 9, "small-shield": 10, "padded-cloth": 9}.items():
        wrm.do(f"give Ada {thing}")
        assert wrm.fields("Ada", "defense") == defense


@pytest.mark.parametrize(("race", "kind", "total"), [("lizardman", "social", 4), ("goblin", "devices", 9)])
def test_outcast_and_tinkerer_touch_only_their_own_kind_of_check(wrm, race, kind, total):
    wrm.pc(more=f"race={race}")
    wrm.pc("Bo")
    assert wrm.total(f"check Ada rogue dl=7 {kind}=yes dice=4") == total
    assert (
        wrm.total("check Ada rogue dl=7 dice=4") == wrm.total(f"check Bo rogue dl=7 {kind}=yes dice=4") == 7
    )


def test_a_tinkerer_has_2_more_with_a_firearm(yard):
    yard.pc(more="race=goblin buy=dragon-pistol")
    assert yard.total("attack Ada Post dice=1") == 6


@pytest.fixture
def raging(yard):
    yard.pc(more="race=orc buy=sword,bow")
    yard.do("rage Ada")
    return yard


def test_a_berserker_gains_2_warrior_and_2_damage_and_loses_mage_and_missiles(raging):
    assert raging.total("attack Ada Post dice=1,1,3") == 9
    assert raging.fields("Post", "hp") == 94
    assert raging.total("check Ada mage dl=5 dice=4") == 4
    raging.refused("attack Ada Post with=bow")


def test_a_berserker_s_wounds_wait_for_a_mage_check_at_5_with_no_foes_left(raging):
    assert raging.loss("Ada", "attack Post Ada dice=1,4", "hurt Ada 3") == 0
    raging.refused("calm Ada")
    assert raging.loss("Ada", "hurt Post 99", "calm Ada dice=1") == 0
    assert raging.loss("Ada", "calm Ada dice=2,6,1") == 7
    raging.do("wait 6min")
    raging.refused("check Ada rogue dl=5")
    raging.do("wait 1min", "check Ada rogue dl=5")


def test_a_berserker_is_poisoned_by_a_bite_whose_damage_is_held(raging):
    raging.do("add giant-spider", "attack giant Ada dice=5,3,*")
    assert "Mild poison" in effects(raging, "Ada")
