import pytest

from engine.refusal import Refusal


@pytest.fixture
def ada(yard):
    """Ada attacks at +2 for a d4, and has 7 Luck."""
    yard.pc(more="gear=dagger")
    return yard


@pytest.mark.parametrize(
    "line", ["save Ada mind dc=12 dice=10", "check Ada mind dc=12 dice=10", "skill Ada craft dice=3"]
)
def test_e13_luck_helps_point_for_point_and_twice_on_one_roll(ada, line):
    ada.do(line)
    assert [ada.passes("luck Ada 1"), ada.passes("luck Ada 1")] == [False, True]
    assert ada.fields("Ada", "luck") == 5


def test_e13_luck_turns_a_miss_and_then_adds_to_its_damage(ada):
    ada.do("attack Ada Post dice=9", "luck Ada 2 dice=3")
    assert ada.fields("Post", "hp") == 96
    ada.do("luck Ada 4 on=damage")
    assert (ada.fields("Post", "hp"), ada.fields("Ada", "luck")) == (92, 1)


def test_e6_luck_can_buy_a_critical_by_margin(ada):
    ada.do("attack Ada Post dice=19,1", "luck Ada 2 on=attack")
    assert ada.fields("Post", "hp") == 95


@pytest.mark.parametrize("line", ["save Ada mind dc=3 dice=1", "attack Ada Post mod=9 dice=1,19"])
def test_e13_luck_never_alters_a_natural_1(ada, line):
    ada.do(line)
    assert not ada.passes(f"luck Ada 5 on={line.split()[0]}")


@pytest.mark.parametrize("line", ["save Ada mind dc=3 dice=1", "attack Ada Post mod=9 dice=1,19"])
def test_the_app_and_a_seat_waste_no_luck_on_a_natural_1(ada, line):
    ada.do("invite Pat Ada", line)
    luck = f"luck Ada 5 on={line.split()[0]}"
    assert "natural 1" in ada.refused(luck, seat="Pat")
    with pytest.raises(Refusal, match="natural 1"):
        ada.session.run(luck, attended=True)
    assert not ada.session.run(f"{luck} force=yes", attended=True).fields["success"]


def test_e13_a_total_of_20_is_no_natural(ada):
    ada.do("save Ada mind dc=25 dice=19")
    assert not ada.passes("luck Ada 1")


@pytest.mark.parametrize("line", ["luck-test Ada dice=8", "level Ada warrior force=yes dice=1"])
def test_e13_no_luck_on_luck_tests_hit_points_or_tables(ada, line):
    ada.do(line)
    assert ("on a Luck test" if "luck" in line else "no roll") in ada.refused("luck Ada 1")


@pytest.mark.parametrize(("half", "hp"), [("no", 10), ("yes", 7)])
def test_e13_a_turned_save_takes_back_its_damage_for_the_spender_alone(ada, half, hp):
    ada.pc("Bo")
    ada.do(f"save Bo,Ada mind dc=12 damage=d6 half={half} dice=11,11,5", "luck Ada 1")
    assert (ada.fields("Ada", "hp"), ada.fields("Bo", "hp")) == (hp, 5)
    ada.do("luck Bo 1")
    assert [ada.fields(name, "hp", "luck") for name in ("Ada", "Bo")] == [(hp, 6)] * 2


def test_e13_luck_turns_the_save_against_a_grave_blow(ada):
    ada.do("hurt Ada 14 dice=12")
    assert ada.fields("Ada", "toughness", "status") == (-4, "critical")
    ada.do("luck Ada 2")
    assert ada.fields("Ada", "toughness", "status", "luck") == (6, "ok", 5)


def test_e37_either_side_of_an_opposed_check_can_spend(ada):
    ada.pc("Bo")
    ada.do("check Ada mind versus=Bo dice=10,11")
    assert "Ada wins" in ada.do("luck Ada 2").text
    assert "Bo wins" in ada.do("luck Bo 2").text


def test_e40_luck_on_the_trick_changes_who_is_noticed(ada):
    ada.do("sneak Ada Post dice=2,1")
    assert "unnoticed" in ada.do("luck Ada 1").text


def test_e42_luck_on_a_failed_tier_earns_the_next_roll(ada):
    ada.do("skill Ada culture tiers=3 dice=1,2")
    assert "2 of 3" in ada.do("luck Ada 1 dice=6").text


def test_later_commands_are_carried_along(ada):
    ada.do("attack Ada Post dice=10", "hurt Post 5", "save Ada mind dc=12 dice=11", "luck Ada 1")
    ada.do("add Rat", "luck Ada 1 on=attack dice=4")
    assert (ada.fields("Post", "hp"), ada.fields("Ada", "luck"), ada.fields("Rat", "status")) == (90, 5, "ok")


def test_undo_and_redo_move_the_luck_with_the_result_across_a_restart(ada):
    ada.do("attack Ada Post dice=10", "luck Ada 1 dice=4")
    ada.reopen()
    for line, expected in [
        ("undo", (99, 7)),
        ("redo", (95, 6)),
        ("undo", (99, 7)),
        ("luck Ada 2 dice=1", (98, 5)),
    ]:
        ada.do(line)
        assert (ada.fields("Post", "hp"), ada.fields("Ada", "luck")) == expected


def test_a_roll_of_an_earlier_round_is_closed(ada):
    ada.do("fight", "save Ada mind dc=12 dice=11", "next", "next")
    assert "round" in ada.refused("luck Ada 1 on=save")


def test_a_roll_is_closed_once_time_has_passed(ada):
    ada.do("save Ada mind dc=12 dice=11", "wait 1h")
    assert "round" in ada.refused("luck Ada 1")


def test_npcs_do_not_spend_luck(ada):
    ada.do("save Post mind dc=12 dice=11")
    assert "Post" in ada.refused("luck Post 1")


def test_e14_e15_luck_stops_at_0_harmlessly_and_regrows_by_its_own_daily_point(ada):
    ada.do("damage Ada mind 2", "save Ada spirit dc=12 dice=5")
    assert "7" in ada.refused("luck Ada 8")
    ada.do("luck Ada 7")
    assert ada.fields("Ada", "luck", "status") == (0, "ok")
    ada.do("wait 1d")
    assert ada.fields("Ada", "luck", "mind") == (1, 9)
    ada.do("wait 2w")
    assert ada.fields("Ada", "luck") == 7


def test_e15_medicine_does_not_help_luck(ada):
    ada.pc("Bo")
    ada.do("damage Ada luck 3")
    assert "luck" in ada.refused("tend Bo Ada luck dice=1").lower()


def test_an_offer_of_luck_outlives_anothers_attack_and_turn_but_not_the_round(ada):
    ada.do("fight dice=1,6", "attack Ada Post dice=9", "next", "attack Post Ada dice=5")
    assert ada.hinted_lines() == ["luck Ada 1 on=attack"]
    ada.do("next")
    assert ada.hinted_lines() == []


def test_e13_luck_lifts_a_reaction_to_the_next_row(ada):
    assert "Neutral" in ada.do("react Ada Post dice=13").text
    assert ada.hinted_lines() == ["luck Ada 2 on=check"]
    assert "Positive, and +1 next time" in ada.do("luck Ada 2").text


def test_e13_luck_raises_initiative_until_someone_has_acted(ada):
    # Her warrior level makes the 2 a 3.
    ada.do("fight dice=5,2")
    assert ada.state["turn"] == "Post"
    ada.do("luck Ada 3")
    assert (ada.state["turn"], ada.state["order"], ada.fields("Ada", "luck")) == ("Ada", ["Ada", "Post"], 4)
    ada.do("attack Ada Post dice=5")
    assert "Ada has acted" in ada.refused("luck Ada 1 on=initiative")


def test_luck_on_initiative_is_carried_along_when_an_earlier_roll_is_amended(ada):
    ada.pc("Bo")
    ada.do("fight dice=5,2,1", "save Bo mind dc=12 dice=11", "luck Ada 3", "save Ada mind dc=12 dice=11")
    ada.do("luck Bo 1")
    assert (ada.state["turn"], ada.fields("Ada", "luck"), ada.fields("Bo", "luck")) == ("Ada", 4, 6)


def test_fixed_initiative_has_no_roll_for_luck(ada):
    ada.do("order fixed", "fight")
    assert "no roll" in ada.refused("luck Ada 1 on=initiative")
