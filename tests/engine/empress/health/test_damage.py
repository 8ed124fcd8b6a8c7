import pytest

FOUR = ("toughness", "dexterity", "mind", "spirit")


@pytest.fixture
def ada(gm):
    """Bo has Medicine 3."""
    gm.pc()
    gm.pc("Bo")
    gm.do("rate Bo medicine 3")
    return gm


@pytest.mark.parametrize(("pair", "scores"), [("physical", (7, 7, 10, 10)), ("mental", (10, 10, 7, 7))])
def test_e80_fatigue_falls_in_full_on_both(ada, pair, scores):
    ada.do(f"fatigue Ada {pair} 3")
    assert ada.fields("Ada", *FOUR) == scores


def test_e80_a_save_halves_fatigue_rounding_up(ada):
    ada.do("save Ada toughness dc=10 damage=5 half=yes to=physical as=fatigue dice=15")
    assert ada.fields("Ada", "toughness", "dexterity") == (7, 7)


def test_e81_each_harm_of_each_ability_recovers_at_its_own_rate(ada):
    ada.do("fatigue Ada physical 2", "damage Ada physical 2", "loss Ada physical 2")
    for time, score in [("59min", 4), ("1min", 5), ("22h", 6), ("1h", 7), ("1d", 8), ("9w", 8)]:
        ada.do(f"wait {time}")
        assert ada.fields("Ada", "toughness", "dexterity") == (score, score)


@pytest.mark.parametrize("harm", ["fatigue", "damage", "loss"])
@pytest.mark.parametrize(("ability", "end"), [("toughness", "dead"), ("spirit", "mad")])
def test_e82_every_harm_crosses_the_same_thresholds(ada, harm, ability, end):
    down = "incapacitated"
    for points, status in [(9, "ok"), (1, down), (2, down), (1, "critical"), (2, "critical"), (1, end)]:
        ada.do(f"{harm} Ada {ability} {points}")
        assert ada.fields("Ada", "status") == status


@pytest.mark.parametrize("ability", ["dexterity", "mind"])
def test_e85_the_other_abilities_never_kill(ada, ability):
    ada.do(f"fatigue Ada {ability} 20", "wait 10h")
    assert "incapacitated" in ada.refused("attack Ada Bo")
    ada.do("wait 1h")
    assert ada.fields("Ada", ability, "status") == (1, "ok")


def test_e77_a_night_restores_all_hit_points(ada):
    ada.do("hurt Ada 9", "wait 3h")
    assert ada.fields("Ada", "hp") == 1
    ada.do("sleep")
    assert ada.fields("Ada", "hp") == 10


@pytest.mark.parametrize(
    ("blow", "toughness", "status"),
    [
        ("3", 10, "ok"),
        ("7 dice=14", 6, "ok"),
        ("7 dice=13", -4, "critical"),
        ("13 dice=14", 0, "incapacitated"),
    ],
)
def test_e78_only_the_excess_forces_the_save(gm, blow, toughness, status):
    gm.pc(hp=3)
    gm.do(f"hurt Ada {blow}")
    assert gm.fields("Ada", "hp", "toughness", "status") == (0, toughness, status)


@pytest.mark.parametrize(
    ("damage", "status"), [(2, "incapacitated"), (3, "critical"), (5, "critical"), (6, "dead")]
)
def test_e78_a_failed_save_at_no_hit_points(ada, damage, status):
    ada.do("hurt Ada 10", f"hurt Ada {damage} dice=2")
    assert ada.fields("Ada", "toughness", "status") == (-damage, status)


def test_e79_a_failed_save_never_heals(ada):
    ada.do("hurt Ada 12 dice=2", "hurt Ada 1 dice=2")
    assert ada.fields("Ada", "abilities")["toughness"] == {"score": 10, "fatigue": 0, "damage": 13, "loss": 0}


@pytest.mark.parametrize(("ability", "end"), [("toughness", "dead"), ("spirit", "mad")])
def test_e83_three_failures_in_total_are_the_end(ada, ability, end):
    ada.do(f"damage Ada {ability} 13", "wait 5r dice=7,6,20,1,6")
    assert ada.fields("Ada", "status") == "critical"
    ada.do("wait 1r dice=7")
    assert ada.fields("Ada", "status") == end


def test_e83_the_test_comes_at_the_rounds_end_after_aid(ada):
    ada.do("order fixed", "fight", "damage Ada toughness 13", "next", "next dice=7", "next dice=7")
    ada.do("stabilise Bo Ada dice=3", "next")
    assert (ada.state["round"], ada.fields("Ada", "status")) == (4, "stable")


@pytest.mark.parametrize("ability", ["toughness", "spirit"])
def test_e84_medicine_stabilises_with_one_try_a_round(ada, ability):
    ada.do(f"damage Ada {ability} 13", "stabilise Bo Ada dice=4")
    ada.refused("stabilise Bo Ada dice=1")
    ada.do("wait 1r dice=1", "stabilise Bo Ada dice=3", "wait 1h")
    assert ada.fields("Ada", "status", ability) == ("stable", -3)


def test_e84_new_harm_ends_stability_with_failures_reset(ada):
    ada.do("damage Ada toughness 13", "wait 2r dice=7,7", "stabilise Bo Ada dice=1")
    ada.do("damage Ada toughness 1", "wait 2r dice=7,7")
    assert ada.fields("Ada", "status") == "critical"


@pytest.mark.parametrize(
    ("vital", "scar"),
    [("toughness", "toughness"), ("toughness", "dexterity"), ("spirit", "spirit"), ("spirit", "mind")],
)
def test_e84_rising_above_minus_three_costs_one_chosen_point(ada, vital, scar):
    ada.do(f"damage Ada {vital} 14", "stabilise Bo Ada dice=1", "wait 1d")
    assert not any(score["loss"] for score in ada.fields("Ada", "abilities").values())
    ada.do("wait 3w", f"choose Ada scar={scar}")
    assert ada.fields("Ada", *FOUR) == tuple(9 if ability == scar else 10 for ability in FOUR)


@pytest.mark.parametrize(("coin", "status"), [(1, "dead"), (2, "incapacitated")])
def test_e86_an_npc_at_no_hit_points_tosses_a_coin(gm, coin, status):
    gm.do("add Orc hp=4", f"hurt Orc 4 dice={coin}")
    assert gm.fields("Orc", "status") == status


def test_e86_a_flag_gives_an_npc_the_full_rules(gm):
    gm.do("add Orc hp=4 full-rules=yes", "hurt Orc 6 dice=15")
    assert gm.fields("Orc", "toughness", "status") == (8, "ok")


@pytest.mark.parametrize(("die", "scores"), [(3, (6, 7)), (4, (6, 6))])
def test_e45_tending_adds_a_point_to_one_ability_for_one_day(ada, die, scores):
    ada.do("damage Ada physical 5", f"tend Bo Ada dexterity dice={die}")
    ada.refused("tend Bo Ada toughness")
    ada.do("wait 1d")
    assert ada.fields("Ada", "toughness", "dexterity") == scores
    assert ada.loss("Ada", "wait 1d", of="dexterity") == -1


def test_e45_a_healer_tends_only_others(ada):
    ada.do("damage Bo mind 2")
    assert "others" in ada.refused("tend Bo Bo")


@pytest.mark.parametrize(
    ("fall", "after"),
    [
        *[("9", (30, 10, 10)), ("19 dice=5", (25, 10, 10)), ("30 dice=6,2,6,1,2", (16, 9, 9))],
        *[("20 dice=6,6,2,2", (18, 10, 8)), ("250 dice=" + ",".join("1" * 25), (5, 10, 10))],
    ],
)
def test_e93_falling(gm, fall, after):
    gm.pc(hp=30)
    gm.do(f"fall Ada {fall}")
    assert gm.fields("Ada", "hp", "toughness", "dexterity") == after


def test_the_players_read_once_that_a_foe_has_fallen(gm):
    gm.do("add Bandit hp=3", "hurt Bandit 9 dice=1")
    assert gm.do("show players").fields["state"]["log"][-2:] == ["Bandit appears.", "Bandit is dead."]
