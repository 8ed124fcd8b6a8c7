"""Ada is 4/3/3, with Swords, Daggers and Bows. Post has Defense 8."""

import pytest

from tests.engine.tracker.reading import effects, items


@pytest.fixture(autouse=True)
def ada(yard):
    yard.pc()
    yard.do("give Ada sword")


def test_w14_an_attack_must_reach_defense(yard):
    assert yard.loss("Post", "attack Ada Post dice=1") == 0
    assert yard.loss("Post", "attack Ada Post dice=2,4") == 4
    assert yard.loss("Post", "attack Ada Post dl-mod=1 dice=2") == 0


def test_w27_a_dagger_uses_rogue_and_earns_only_its_skill(yard):
    yard.do("give Ada dagger")
    assert yard.total("attack Ada Post dice=3,5") == 8
    assert yard.fields("Post", "hp") == 96


def test_w17_each_damage_die_explodes_even_for_the_unskilled(yard):
    yard.do("give Ada two-handed-axe")
    assert yard.loss("Post", "attack Ada Post dice=6,6,1,6,6,2") == 21


def test_w18_each_explosion_of_the_attack_adds_1_damage_unless_opted_out(yard):
    assert yard.loss("Post", "attack Ada Post dice=6,6,2,3") == 5
    assert yard.loss("Post", "attack Ada Post mod=20 dice=5,3") == 3
    assert yard.loss("Post", "option no-extra-damage=yes", "attack Ada Post dice=6,6,2,3") == 3


def test_w28_damage_stops_at_0_after_all_bonuses(yard):
    yard.do("give Ada dagger", "hurt Post 5")
    assert yard.loss("Post", "attack Ada Post dice=5,1") == 0
    assert yard.loss("Post", "attack Ada Post dice=6,1,1") == 0
    assert yard.loss("Post", "attack Ada Post dice=6,6,1,1") == 1


def test_w3_fists_do_half_a_d6_and_at_least_1(yard):
    losses = [yard.loss("Post", f"attack Ada Post with=unarmed dice=4,{dice}") for dice in ("1", "5", "6,3")]
    assert losses == [1, 2, 4]


def test_w30_serious_wounds_hinder_the_attack_but_not_damage_or_defense(yard):
    yard.do("option serious-wounds=yes", "hurt Ada 6")
    assert yard.total("attack Ada Post dice=5,4") == 8
    assert (yard.fields("Post", "hp"), yard.fields("Ada", "defense")) == (95, 7)


@pytest.mark.parametrize(
    ("weapon", "most"), [("bow", 80), ("longbow", 120), ("dragon-pistol", 20), ("dragon-rifle", 40)]
)
def test_w3_from_half_range_a_shot_is_4_harder(yard, weapon, most):
    yard.do(f"give Ada {weapon}", "advance Ada skill firearms")
    assert yard.passes(f"attack Ada Post range={most // 2 - 1} dice=3,*")
    assert not yard.passes(f"attack Ada Post range={most // 2} mod=3 dice=3")
    assert yard.passes(f"attack Ada Post range={most} mod=4 dice=3,*")
    yard.refused(f"attack Ada Post range={most + 1}")


@pytest.mark.parametrize("weapon", ["dagger", "spear", "throwing-star"])
def test_w3_a_throw_uses_rogue_and_thrown_up_to_20_yards(yard, weapon):
    yard.do(f"give Ada {weapon} count=3")
    yard.refused("attack Ada Post range=21")
    assert yard.total("attack Ada Post range=20 dice=1") == 4
    yard.do("advance Ada skill thrown")
    assert yard.passes("attack Ada Post range=20 dice=3,1")


def test_a_sword_is_neither_thrown_nor_used_from_afar(yard):
    yard.refused("attack Ada Post thrown=yes")
    yard.refused("attack Ada Post range=10")


@pytest.mark.parametrize("weapon", ["crossbow", "dragon-pistol", "dragon-rifle"])
def test_w3_crossbows_and_firearms_are_reloaded_between_shots(yard, weapon):
    yard.do(f"give Ada {weapon}", "ambush party", "attack Ada Post dice=1")
    assert "reload" in yard.refused("attack Ada Post")
    yard.do("next", "next", "reload Ada", "next", "next", "attack Ada Post dice=1")


def test_each_shot_spends_ammunition_hit_or_miss(yard):
    yard.do("give Ada bow", "buy Ada arrows", "ambush party", *["attack Ada Post dice=1"] * 9)
    yard.do("attack Ada Post dice=5,1")
    assert "arrows" in yard.refused("attack Ada Post").lower()


def test_w2_the_off_hand_is_at_minus_2_and_holds_no_two_hander(yard):
    yard.do("give Ada dagger stow=yes", "give Ada two-handed-sword stow=yes")
    assert yard.total("attack Ada Post with=dagger off-hand=yes dice=3") == 6
    assert items(yard, "Ada")["Sword"] == (1, False)
    yard.refused("attack Ada Post with=two-handed-sword off-hand=yes")


def test_w26_a_second_weapon_gives_no_second_attack(yard):
    yard.do("give Ada dagger stow=yes")
    assert yard.loss("Post", "attack Ada Post with=all dice=5,3") == 3


def test_w6_a_creature_has_no_skill_so_only_its_damage_explodes(yard):
    yard.do("add Wolf")
    assert yard.total("attack Wolf Post dice=6,6,2") == 10
    assert yard.fields("Post", "hp") == 91


def test_w6_a_starred_attack_does_not_explode_its_damage(yard):
    assert yard.loss("Post", "add Dog", "attack Dog Post dice=6,6") == 6


def test_w6_a_creature_makes_all_its_attacks_until_the_target_is_down(yard):
    assert yard.loss("Post", "add Bear", "attack Bear Post with=all dice=1,1,1,2,1,3,4") == 5 + 6 + 7
    assert yard.loss("Ada", "attack Bear Ada with=all dice=1,1,1,1") == 10


def test_a_group_attacks_in_one_command(yard):
    assert yard.loss("Post", "add Wolf x2", 'attack "Wolf 1","Wolf 2" Post dice=4,2,5,3') == 5


def test_a_venomous_bite_poisons_on_a_hit(yard):
    yard.do("add giant-spider", "attack giant Ada mod=-1 dice=1")
    assert effects(yard, "Ada") == []
    assert yard.loss("Ada", "attack giant Ada dice=1,1,2") == 3 + 2
    assert effects(yard, "Ada") == ["Mild poison"]


@pytest.mark.parametrize(("weapon", "loss"), [("sword", 2), ("bow", 2), ("mace", 5), ("axe", 5)])
def test_a_skeleton_takes_half_from_all_but_blunt_weapons_and_axes(yard, weapon, loss):
    yard.do("add Skeleton", f"give Ada {weapon}")
    assert yard.loss("Skeleton", "attack Ada Skeleton dice=5,5") == loss


def test_those_a_zombie_kills_rise_in_d6_minutes(yard):
    yard.do("add Zombie", "set Post hp=1", "attack Zombie Post dice=5,1,3")
    assert "rises" not in yard.do("wait 2min").text
    assert "rises" in yard.do("wait 1min").text
