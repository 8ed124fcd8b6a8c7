"""Ada is 4/3/3, with Defense 7 and 200 silver."""

import pytest

from tests.engine.tracker.reading import items


@pytest.fixture(autouse=True)
def ada(yard):
    yard.pc()


def test_w3_buying_pays_and_giving_does_not(yard):
    yard.do("buy Ada dagger count=3", "give Ada sword", "buy Ada rope price=10")
    assert (yard.fields("Ada", "silver"), items(yard, "Ada")["Dagger"][0]) == (184, 3)


def test_w3_the_last_coin_can_be_spent_and_no_more(yard):
    yard.do("set Ada silver=5")
    yard.refused("buy Ada halberd")
    yard.do("buy Ada sword")
    assert yard.fields("Ada", "silver") == 0


def test_what_has_no_price_is_traded_only_at_the_gm_s(yard):
    yard.refused("buy Ada runeblade")
    yard.do("buy Ada runeblade price=150")
    yard.refused("sell Ada runeblade")
    yard.do("sell Ada runeblade price=20")
    assert yard.fields("Ada", "silver") == 70


def test_an_item_sells_for_half_rounded_down_and_is_gone(yard):
    yard.do("give Ada leather")
    yard.refused("sell Ada leather count=2")
    yard.do("sell Ada leather")
    assert yard.fields("Ada", "silver", "defense", "items") == (207, 7, [])


def test_ammunition_can_be_sold_like_anything_bought(yard):
    yard.do("buy Ada shot", "sell Ada shot count=10")
    assert yard.fields("Ada", "silver") == 198


def test_w5_a_scroll_is_copied_for_free(yard):
    yard.do("give Ada frostburn stow=yes")
    assert yard.fields("Ada", "spells") == []
    yard.do("use Ada scroll")
    assert (yard.fields("Ada", "spells", "silver"), yard.state["clock"]) == ((["Frostburn"], 200), 0)
    yard.refused("buy Ada frostburn")


def test_w5_a_spell_learned_once_is_not_paid_for_twice(yard):
    yard.refused("buy Ada frostburn count=2")


def test_w13_one_armor_and_one_shield_add_defense_and_penalty(yard):
    yard.do("give Ada leather", "give Ada small-shield")
    assert yard.fields("Ada", "defense", "armor_penalty") == (10, 3)
    yard.do("give Ada scale", "give Ada large-shield", "give Ada chain-mail stow=yes")
    assert yard.fields("Ada", "defense", "armor_penalty") == (12, 6)
    yard.do("equip Ada leather", "stow Ada large-shield")
    assert yard.fields("Ada", "defense", "armor_penalty") == (9, 1)


def test_w13_a_cast_pays_both_penalties_once(yard):
    yard.do(
        "give Ada leather", "give Ada small-shield", "give Ada frostburn", "cast Ada frostburn Post dice=5,3"
    )
    assert yard.fields("Ada", "mana") == 2


def test_another_s_plate_is_at_minus_2_until_fitted(yard):
    yard.do("add Knight", "pass Knight light-plate Ada", "equip Ada light-plate")
    assert yard.total("check Ada rogue dl=7 dice=4") == 5
    yard.do("fit Ada light-plate")
    assert yard.total("check Ada rogue dl=7 dice=4") == 7


def test_golem_armor_adds_a_d6_to_weapons_and_bars_casting(yard):
    yard.do("give Ada golem-armor", "give Ada sword", "give Ada frostburn")
    assert yard.loss("Post", "attack Ada Post dice=5,2,3") == 5
    assert yard.fields("Ada", "defense") == 15
    yard.refused("cast Ada frostburn Post")


def test_w17_a_potion_restores_a_plain_d6_and_is_used_up(yard):
    yard.do("set Ada hp=1 mana=4", "give Ada healing-potion", "give Ada mana-potion")
    yard.do("use Ada healing-potion dice=6", "use Ada mana-potion dice=6")
    assert yard.fields("Ada", "hp", "mana", "items") == (7, 6, [])


def test_w29_a_potion_brings_round_a_fallen_friend(yard):
    yard.pc("Bo")
    yard.do("hurt Bo 10", "give Ada healing-potion", "use Ada healing-potion on=Bo dice=3")
    assert yard.fields("Bo", "hp") == 3


def test_the_gauntlets_make_fists_do_2d6(yard):
    assert yard.loss("Post", "give Ada gauntlets", "attack Ada Post dice=4,3,4") == 7


def test_the_feathered_cloak_stops_falls_while_worn(yard):
    assert yard.loss("Ada", "give Ada feathered-cloak", "hazard Ada fall yards=30") == 0
    assert yard.loss("Ada", "stow Ada feathered-cloak", "hazard Ada fall yards=3 dice=2") == 2


def test_warmage_armor_is_plate_with_no_penalty(yard):
    yard.do("give Ada warmage-armor")
    assert yard.fields("Ada", "defense", "armor_penalty") in ((13, 0), (14, 0))


def test_a_runeblade_meets_unarmored_defense(yard):
    yard.do("add Knight", "give Ada runeblade")
    assert not yard.passes("attack Ada Knight dice=3")
    assert yard.loss("Knight", "attack Ada Knight dice=4,5") == 5


def test_a_misspelt_gift_is_refused_unless_it_is_meant(wrm):
    wrm.do("add Post")
    assert "Did you mean Sword" in wrm.refused("give Post swrod")
    wrm.do("give Post locket force=yes")
    assert [item["name"] for item in wrm.fields("Post", "items")] == ["locket"]


def test_invented_loot_needs_no_overruling(wrm):
    wrm.do("add Post")
    assert wrm.do('give Post "Silver key"').text == "Post gets Silver key."
    assert [item["name"] for item in wrm.fields("Post", "items")] == ["Silver key"]


def test_a_near_miss_that_is_forced_is_logged_without_the_names_that_it_missed(wrm):
    wrm.do("add Post")
    told = wrm.do("give Post swrod force=yes").text
    assert told.count("swrod is loot of your own.") == 1 and "Did you mean" not in told
