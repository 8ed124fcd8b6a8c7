import pytest

from tests.engine.empress.magic.magicians import DAY, MINUTE, harm, seconds

SAVE = "save Bo mind dc=10 dice=10"


@pytest.fixture
def coven(gm):
    """Ada has Cantrips 4 and Luck 12. Bo has Luck 7."""
    gm.pc(luck=12)
    gm.pc("Bo")
    gm.do("rate Ada cantrips 4")
    return gm


@pytest.mark.parametrize(
    ("way", "luck", "chance", "time"),
    [
        ("quick", 1, "4/9", 0),
        ("banked", 1, "2/3", 10 * MINUTE),
        ("permanent", 2, "4/9", 3 * DAY),
        ("permanent", 3, "8/27", 3 * DAY),
    ],
)
def test_e117_each_way_has_its_odds_and_time_and_doubles_the_luck(coven, way, luck, chance, time):
    line = f"cantrip Ada Bo {luck} way={way}"
    assert coven.chance(line) == chance
    assert seconds(coven, f"{line} result=success") == time
    assert (coven.fields("Ada", "luck"), coven.total(SAVE)) == (12 - luck, 10 + 2 * luck)
    bonus_left = 2 * luck if way == "permanent" else 0
    assert coven.total(SAVE) == 10 + bonus_left


@pytest.mark.parametrize("how", ["dice=1,5", "way=banked dice=5"])
def test_e117_failure_wastes_the_luck(coven, how):
    coven.do(f"cantrip Ada Bo 2 {how}")
    assert (harm(coven, "luck"), coven.effects("Bo")) == ((0, 2, 0), [])
    assert "only 10" in coven.refused("cantrip Ada Bo 11")


def test_e118_a_quick_cantrip_is_an_action_and_lapses_at_the_casters_turn(coven):
    coven.do("add Post", "fight dice=6,3,1", "cantrip Ada Bo 1 on=save dice=1,1")
    assert "attacks" not in coven.do("withdraw Post Ada").text
    coven.do("next", "next")
    assert len(coven.effects("Bo")) == 1
    coven.do("next dice=6,3,1")
    assert coven.total(SAVE) == 10


def test_e118_a_quick_cantrip_does_not_keep_outside_a_fight(coven):
    coven.do("cantrip Ada Bo 1 dice=1,1", "wait 1min")
    assert coven.total(SAVE) == 10


def test_e118_a_cantrip_waits_for_its_roll_and_its_trigger(coven):
    coven.do("cantrip Ada Bo 2 way=banked on=save trigger=drowning dice=1")
    assert coven.total("check Bo mind dc=10 situation=drowning dice=10") == coven.total(SAVE) == 10
    assert coven.total(f"{SAVE} situation=drowning") == 14


def test_a_cantrip_helps_damage_and_skill_dice(coven):
    coven.do("add Post hp=99", "cantrip Ada Bo 1 way=banked on=damage dice=1")
    assert coven.loss("Post", "attack Bo Post dice=15,2") == 4
    coven.do("cantrip Ada Bo 1 way=banked on=skill dice=1")
    assert coven.chance("skill Bo stealth") == "1/2"


@pytest.mark.parametrize(
    ("luck", "curse", "by"), [(3, "no", 6), (4, "no", 0), (7, "yes", -14), (8, "yes", 0)]
)
def test_e119_the_caps_go_by_the_recipients_maximum_luck(coven, luck, curse, by):
    coven.do("damage Bo luck 4", f"cantrip Ada Bo {luck} way=banked curse={curse} dice=1")
    assert (coven.total(SAVE), coven.fields("Ada", "luck")) == (10 + by, 12 - luck)


def test_e120_a_curse_makes_no_room_for_blessings(coven):
    for more in ("2", "3 curse=yes trigger=eclipse", "2", "1"):
        coven.do(f"cantrip Ada Bo {more} way=banked dice=1")
    assert coven.total(SAVE) == 16


def test_e120_twin_cantrips_add_up_and_are_both_spent(coven):
    coven.do(*["cantrip Ada Bo 1 way=banked dice=1"] * 2)
    assert (coven.total(SAVE), coven.total(SAVE)) == (14, 10)


def test_e120_a_banked_cantrip_fades_in_365_days_and_its_luck_regrows(coven):
    coven.do("cantrip Ada Bo 3 way=banked dice=1", "wait 364d")
    assert (len(coven.effects("Bo")), coven.fields("Ada", "luck")) == (1, 12)
    coven.do("wait 1d")
    assert coven.effects("Bo") == []


@pytest.mark.parametrize(("theirs", "lucks"), [("no", (10, 7)), ("yes", (12, 5))])
def test_e121_a_permanent_hex_and_its_price_last(coven, theirs, lucks):
    coven.do(f"cantrip Ada Bo 2 way=permanent theirs={theirs} dice=4,4", "wait 400d")
    assert (coven.fields("Ada", "luck"), coven.fields("Bo", "luck")) == lucks
    coven.do("cantrip Ada Bo 2 way=banked dice=1")
    assert coven.total(SAVE) == 14


def test_e121_a_permanent_hex_needs_skill_4_and_success(coven):
    coven.do("cantrip Ada Bo 2 way=permanent dice=4,5", "rate Ada cantrips 3")
    assert (harm(coven, "luck"), coven.effects("Bo")) == ((0, 2, 0), [])
    assert "Cantrips 4" in coven.refused("cantrip Ada Bo 1 way=permanent")
