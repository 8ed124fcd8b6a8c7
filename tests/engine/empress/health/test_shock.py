import pytest


@pytest.fixture
def ada(gm):
    gm.pc()
    return gm


def spirit(gm):
    tallies = gm.fields("Ada", "abilities")["spirit"]
    return tallies["damage"], tallies["loss"]


@pytest.mark.parametrize(("dc", "die", "damage"), [(8, 8, 1), (8, 17, 1), (8, 18, 0), (30, 20, 0)])
def test_e6_a_passed_shock_costs_a_point_unless_critical(ada, dc, die, damage):
    ada.do(f"shock Ada dc={dc} dice={die}")
    assert (spirit(ada), ada.effects("Ada")) == ((damage, 0), [])


@pytest.mark.parametrize(
    ("face", "way"), list(enumerate(["fearful"] * 3 + ["frozen"] * 2 + ["aggressive"], 1))
)
def test_e87_e88_a_failure_takes_control_for_as_many_rounds_as_points(ada, face, way):
    ada.do(f"shock Ada dc=20 dice=2,3,{face}", "wait 2r")
    assert (spirit(ada), ada.effects("Ada"), ada.fields("Ada", "disorders")) == ((3, 0), [way], [])
    ada.do("wait 1r")
    assert ada.effects("Ada") == []


def test_e3_e88_a_natural_one_lasts_turns_and_costs_a_point_for_good(ada):
    ada.do("shock Ada dc=1 dice=1,2,1,1", "wait 19min")
    assert (spirit(ada), ada.effects("Ada")) == ((2, 1), ["fearful"])
    ada.do("wait 1min")
    assert ada.effects("Ada") == []


@pytest.mark.parametrize(
    ("score", "low", "high"),
    [
        (18, "Phobia", "Subdued"),
        (15, "Doubtful", "Reckless"),
        (14, "Addiction", "Depression"),
        (10, "Unstable", "Nightmares"),
        (7, "Destructive", "Psychosomatic"),
        (5, "Paranoid", "Unstable personality"),
    ],
)
@pytest.mark.parametrize("face", [1, 2, 3, 4])
def test_e89_madness_is_read_after_the_harm(gm, score, low, high, face):
    gm.pc(spirit=score)
    gm.do(f"shock Ada dc=10 dice=1,1,1,{face},*")
    (disorder,) = gm.fields("Ada", "disorders")
    assert disorder.startswith(low if face < 3 else high)


@pytest.mark.parametrize(("score", "face", "after"), [(18, 3, (15, 10)), (15, 1, (13, 9))])
def test_e89_subdued_and_doubtful_cost_a_further_point(gm, score, face, after):
    gm.pc(spirit=score)
    gm.do(f"shock Ada dc=10 dice=1,1,1,{face}")
    assert gm.fields("Ada", "spirit", "mind") == after


@pytest.mark.parametrize("name", ["reckless", "destructive-impulses"])
def test_e90_urges_take_a_save_at_dc_ten(ada, name):
    ada.do(f"disorder Ada {name}")
    assert [ada.passes(f"trial Ada {name} dice={die}") for die in (9, 10)] == [False, True]


def test_e90_addiction_takes_a_save_each_day_denied(ada):
    ada.do("disorder Ada addiction")
    assert ["vice" in ada.do(f"wait 1d dice={die}").text for die in (10, 9)] == [False, True]
    assert "save" not in ada.do("effect Ada indulged", "wait 1d").text


def test_e90_depression_rolls_its_d4_once(ada):
    ada.do("disorder Ada depression dice=3", "wait 3d")
    assert "3" in ada.fields("Ada", "disorders")[0]


def test_e90_nightmares_lower_two_abilities_for_a_day(ada):
    ada.do("time 22:00", "disorder Ada nightmares", "sleep dice=9,3", "wait 16h")
    assert ada.fields("Ada", "mind", "dexterity") == (7, 7)
    ada.do("sleep dice=10")
    assert ada.fields("Ada", "mind", "dexterity") == (10, 10)


def test_e90_a_second_bad_night_does_not_add_to_the_first(ada):
    ada.do("time 22:00", "disorder Ada nightmares", "sleep dice=9,3", "wait 16h", "sleep dice=9,1", "wait 1h")
    assert ada.fields("Ada", "mind", "dexterity") == (9, 9)


def test_psychosomatic_symptoms_are_saved_against_each_morning(ada):
    ada.do("time 22:00", "disorder Ada psychosomatic")
    for die, effects in [(9, ["symptoms"]), (9, ["symptoms"]), (10, [])]:
        ada.do(f"sleep dice={die}", "wait 16h")
        assert ada.effects("Ada") == effects


def test_e91_unstable_makes_every_failure_critical_but_for_the_madness(ada):
    ada.do("disorder Ada unstable", "shock Ada dc=15 dice=5,2,1", "wait 19min")
    assert (spirit(ada), ada.effects("Ada"), ada.fields("Ada", "disorders")) == (
        (2, 1),
        ["fearful"],
        ["Unstable"],
    )


def test_e91_trauma_adds_one_disorder(ada):
    ada.do("disorder Ada unstable-personality", "shock Ada dc=15 dice=1,1,1,1")
    assert ada.fields("Ada", "disorders") == ["Unstable personality", "Unstable"]


@pytest.mark.parametrize(("again", "count"), [(3, 2), (2, 1)])
def test_e91_a_repeat_is_rerolled_once(gm, again, count):
    gm.pc(spirit=7)
    gm.do("disorder Ada dice=1", f"disorder Ada dice=1,{again}")
    assert len(gm.fields("Ada", "disorders")) == count


def test_e88_a_second_shock_does_not_cut_the_first_short(ada):
    ada.do("shock Ada dc=15 dice=1,3,1,3", "shock Ada dc=15 dice=5,1,1", "wait 2r")
    assert ada.effects("Ada") == ["fearful"]
