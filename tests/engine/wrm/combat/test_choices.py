"""What the forms ask the engine, before any command is sent."""

import pytest

from engine.refusal import Malformed
from engine.wrm.combat.attacks import Strike, blows, full_attack, has_weapon_for_off_hand, unused_surges
from engine.wrm.magic.casting import assign_burn, can_channel, split_burn


def first(gm):
    return gm.table.roster()[0]


def test_a_surge_goes_into_the_first_blow_alone(wrm):
    wrm.do("add Bear")
    wielded = full_attack(wrm.table, first(wrm))
    strikes = blows(wielded, Strike(wielded[0].weapon, surge=True))
    assert [strike.surge for strike in strikes] == [True, False, False]


def test_a_surge_is_offered_until_it_has_hit(yard):
    yard.pc(talent="massive-attack", more="buy=sword")
    yard.do("fight")
    assert unused_surges(yard.table.characters["2"]) == ["Massive Attack"]
    yard.do("attack Ada Post surge=yes dice=5,1")
    assert unused_surges(yard.table.characters["2"]) == []


def test_the_off_hand_needs_a_second_weapon(wrm):
    wrm.pc(more="buy=dagger")
    assert not has_weapon_for_off_hand(first(wrm))
    wrm.do("give Ada dagger")
    assert has_weapon_for_off_hand(first(wrm))


def test_only_a_channeller_channels_and_only_into_damage(wrm):
    wrm.pc(talent="channeller")
    wrm.pc("Bo")
    ada, bo = wrm.table.roster()
    spells = wrm.session.content.spells
    assert can_channel(ada, spells["firebolt"])
    assert not can_channel(ada, spells["healing-hand"])
    assert not can_channel(bo, spells["firebolt"])


def test_burn_is_split_between_two_effects_and_never_capped(wrm):
    firebolt = wrm.session.content.spells["firebolt"]
    assert assign_burn(firebolt, 3, split_burn(firebolt, 3, 2)) == ("damage", "radius", "radius")
    with pytest.raises(Malformed, match="Radius cannot have 4 of 3 levels"):
        split_burn(firebolt, 3, 4)
