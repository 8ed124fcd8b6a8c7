from contextlib import suppress

import pytest

from engine.refusal import Refusal

BANE = "afflict Ada bane dc=12 abilities=mind"


@pytest.fixture
def ada(gm):
    """She passes DC 12 on an 11. Bo has Medicine 3."""
    gm.pc()
    gm.pc("Bo")
    gm.do("rate Bo medicine 3")
    return gm


def harms(gm):
    return {harm: n for harm, n in gm.fields("Ada", "abilities")["mind"].items() if n and harm != "score"}


@pytest.mark.parametrize(
    ("kind", "die", "harm"),
    [
        *[("poison", 11, {"damage": 3}), ("poison", 10, {"damage": 5}), ("poison", 1, {"loss": 5})],
        *[("drug", 11, {"fatigue": 3}), ("drug", 10, {"fatigue": 5}), ("drug", 1, {"damage": 5})],
    ],
)
def test_e92_a_save_halves_and_a_natural_one_worsens(ada, kind, die, harm):
    ada.do(f"{BANE} kind={kind} amount=5 dice={die}")
    assert harms(ada) == harm


@pytest.mark.parametrize("unit", ["r", "min", "h"])
@pytest.mark.parametrize(("kind", "amount", "steps"), [("poison", 8, [3, 3, 2, 0]), ("drug", 4, [2, 1, 1])])
def test_e92_onset_spreads_evenly_remainder_first(ada, unit, kind, amount, steps):
    ada.do(f"{BANE} kind={kind} amount={amount} onset=3{unit} dice=5")
    assert [ada.loss("Ada", f"wait 1{unit}", of="mind") for _ in steps] == steps


@pytest.mark.parametrize(("die", "effects"), [(10, ["babbling"]), (11, [])])
def test_a_save_spares_a_drugs_side_effect(ada, die, effects):
    ada.do(f"{BANE} kind=drug amount=2 side-effect=babbling lasts=1h dice={die}")
    assert ada.effects("Ada") == effects
    ada.do("wait 1h")
    assert ada.effects("Ada") == []


@pytest.mark.parametrize(
    ("how", "effects"), [("dice=11", []), ("dice=10", ["bane"]), ("unavoidable=yes", ["bane"])]
)
def test_a_save_avoids_infection(ada, how, effects):
    ada.do(f"{BANE} kind=disease amount=2 {how}")
    assert (ada.effects("Ada"), harms(ada)) == (effects, {})


def test_e92_recovery_saves_need_not_be_consecutive(ada):
    ada.do(f"{BANE} kind=disease amount=3 every=1h saves=2 dice=5", "wait 2h dice=11,10")
    assert (ada.effects("Ada"), harms(ada)) == (["bane"], {"damage": 5})
    ada.do("wait 5h dice=11")
    assert (ada.effects("Ada"), harms(ada)) == ([], {"damage": 7})


def test_e92_an_incurable_disease_strikes_daily(ada):
    ada.do(f"{BANE} kind=disease amount=1 saves=0 dice=5", "wait 5d dice=19,19,19,19,19")
    assert ada.effects("Ada") == ["bane"]


@pytest.mark.parametrize(("dice", "damage"), [("4", 6), ("3,10", 6), ("3,11", 3)])
def test_e44_each_failed_save_is_treated_once_by_anyone(ada, dice, damage):
    ada.pc("Cy")
    ada.do(f"{BANE} kind=poison amount=6 onset=3r dice=5", "wait 1r", f"treat Bo Ada dice={dice}")
    ada.refused("treat Cy Ada")
    ada.do("wait 5r")
    assert harms(ada) == {"damage": damage}


def test_e44_a_passed_save_leaves_nothing_to_treat(ada):
    ada.do(f"{BANE} kind=poison amount=6 dice=11")
    assert "no failed save" in ada.refused("treat Bo Ada")


def test_e44_a_passed_reroll_undoes_a_natural_one(ada):
    ada.do(f"{BANE} kind=poison amount=6 dice=1", "treat Bo Ada dice=1,11")
    assert harms(ada) == {"damage": 3}


def test_e44_treatment_can_prevent_infection(ada):
    ada.do(f"{BANE} kind=disease amount=2 dice=5", "treat Bo Ada dice=1,11")
    assert ada.effects("Ada") == []


def test_e44_each_failed_disease_save_earns_its_own_try(ada):
    ada.do(f"{BANE} kind=disease amount=4 every=1h saves=1 dice=5", "treat Bo Ada dice=6")
    ada.do("wait 1h dice=5", "treat Bo Ada dice=1,11")
    assert (ada.effects("Ada"), harms(ada)) == ([], {"damage": 2})


def test_e44_treating_a_healed_poisoning_mends_no_later_wound(ada):
    ada.do(f"{BANE} kind=poison amount=8 dice=5", "wait 3w", "damage Ada mind 4")
    with suppress(Refusal):
        ada.do("treat Bo Ada dice=1,20")
    assert harms(ada) == {"damage": 4}


def test_e44_two_failed_doses_earn_two_tries(ada):
    ada.do(*[f"{BANE} kind=poison amount=4 dice=5"] * 2, "treat Bo Ada dice=6", "treat Bo Ada dice=1,11")
    assert harms(ada) == {"damage": 6}


def test_e92_a_few_points_are_spread_over_the_whole_onset(ada):
    ada.do(f"{BANE} kind=poison amount=6 onset=1h dice=5", "wait 30min")
    assert harms(ada) == {"damage": 3}
