"""Ada is 4/3/3 with Defense 7, and Post has Defense 8."""

from engine.tracker.computer.choosing import next_command
from tests.player import Player


def in_use(gm, name="Ada"):
    (who,) = [who for who in gm.table.roster() if who.name == name]
    return sorted(item.name for item in who.items.values() if not item.stowed)


def carried(gm):
    return {item["name"]: item["count"] for item in gm.fields("Ada", "items")}


def test_a_shield_and_a_two_handed_weapon_displace_each_other(yard):
    yard.pc(more="buy=large-shield")
    assert yard.fields("Ada", "defense") == 9
    assert "stows the Large shield" in yard.do("give Ada two-handed-axe").remarks[0]
    assert yard.fields("Ada", "defense") == 7
    yard.do("equip Ada large")
    assert in_use(yard) == ["Large shield"]


def test_a_shield_that_is_given_costs_nobody_their_weapon_and_the_gm_may_force_both(yard):
    yard.pc(more="buy=bow,small-shield")
    assert in_use(yard) == ["Bow"]
    yard.do("equip Ada small force=yes")
    assert in_use(yard) == ["Bow", "Small shield"]
    assert "too few hands" in yard.do("attack Ada Post dice=1").remarks[0]


def test_a_soldier_puts_the_shield_away_to_draw_the_rifle(yard):
    yard.do("add Soldier")
    assert yard.fields("Soldier", "defense") == 10 + 3 + 2
    assert "readies Dragon rifle" in yard.do("attack Soldier Post with=dragon-rifle dice=1").text
    assert yard.fields("Soldier", "defense") == 10 + 3


def test_a_second_action_is_warned_of_and_goes_on(yard):
    yard.pc(more="buy=sword")
    yard.do("fight dice=6,1")
    assert not yard.do("attack Ada Post dice=1").remarks
    assert "second action" in yard.do("attack Ada Post dice=5,3").remarks[0]
    assert yard.fields("Post", "hp") == 96
    yard.do("next", "next")
    assert not yard.do("attack Ada Post dice=1").remarks


def test_a_creatures_several_attacks_are_one_action(yard):
    yard.do("add Bear side=party", "fight dice=6,1")
    assert not yard.do("attack Bear Post with=all").remarks
    assert yard.do("attack Bear Post with=all").remarks
    yard.do("next", "next", "attack Bear Post with=paw")
    assert not yard.do("attack Bear Post with=bite").remarks


def test_thrown_weapons_are_gone_until_retrieved(yard):
    yard.pc()
    yard.do("give Ada throwing-star count=2", "fight dice=6,1", "attack Ada Post dice=1")
    assert carried(yard) == {"Throwing star": 1}
    assert yard.table.format_needed() == 2
    yard.do("attack Ada Post dice=1")
    yard.reopen()
    assert carried(yard) == {}
    assert "retrieved" in yard.do("end").remarks[0]
    yard.do("retrieve Ada")
    assert (carried(yard), in_use(yard)) == ({"Throwing star": 2}, ["Throwing star"])
    assert "no thrown weapon" in yard.refused("retrieve Ada")


def test_a_dagger_is_used_up_only_when_thrown_and_a_script_may_throw_it_again(yard):
    yard.pc(more="buy=dagger")
    yard.do("attack Ada Post dice=1")
    assert carried(yard) == {"Dagger": 1}
    yard.do("attack Ada Post range=10 dice=1")
    assert carried(yard) == {}
    for line in ("attack Ada Post range=10 dice=1", "attack Ada Post with=dagger range=10 dice=1"):
        assert "fetched" in yard.do(line).remarks[0]


def test_the_computer_never_fetches_a_thrown_weapon():
    with Player("wrm") as gm:
        gm.do("add Commoner side=party", "add Wolf", "attack Commoner Wolf range=10 dice=1")
        gm.do("init Commoner 9", "init Wolf 1", "fight")
        assert next_command(gm.scene) == "attack Commoner Wolf with=Unarmed"


def test_only_a_sailor_fights_as_well_aboard(yard):
    yard.pc(talent="sailor", more="buy=sword")
    yard.pc("Bo", talent="hunter", more="buy=sword")
    yard.do("effect party aboard")
    assert yard.total("attack Ada Post dice=1") == 1 + 4 + 2
    assert yard.total("attack Bo Post dice=1") == 1 + 4 + 2 - 2
