import pytest

from engine.core.text import MAX_NAME


def offers(gm):
    return [offer.title for offer in gm.hints()]


def test_e114_the_dagger_in_hand_burns_each_round_until_it_is_put_away(yard):
    yard.pc(more="gear=dagger")
    assert "burned each round by the dagger" in yard.do("mark Ada burned-by-metal").text
    yard.do("order fixed", "fight")
    assert yard.loss("Ada", *["next"] * 4) == 2
    assert yard.loss("Ada", "stow Ada dagger", "next", "next") == 0


@pytest.mark.parametrize(
    ("gear", "lost"), [("dagger", 3), ("plate", 3), ("club", 0), ("longbow", 0), ("padded", 0)]
)
def test_e114_only_metal_that_is_touched_burns(gm, gear, lost):
    gm.pc()
    gm.do("mark Ada burned-by-metal", f"give Ada {gear}")
    assert gm.loss("Ada", "wait 3r") == lost
    assert gm.loss("Ada", "effect Ada gloved", "wait 3r") == 0


@pytest.mark.parametrize(("hp", "time", "left"), [(10, "1h", 9), (3, "9r", 1)])
def test_nobody_waits_to_death_with_metal_in_hand(gm, hp, time, left):
    gm.pc(hp=hp, more="gear=dagger")
    gm.do("mark Ada burned-by-metal", f"wait {time}")
    assert gm.fields("Ada", "hp", "toughness") == (left, 10)


def test_iron_hinders_the_allergic_in_the_hand_and_in_a_wound(gm):
    gm.pc()
    gm.pc("Bo", more="gear=dagger")
    gm.do("trait Ada iron-allergy")
    roll = "check Ada mind dc=10 dice=10"
    totals = []
    for line in [
        "give Ada club",
        "give Ada dagger",
        "stow Ada dagger",
        "attack Bo Ada dice=15,1",
        "wait 10min",
    ]:
        gm.do(line)
        totals.append(gm.total(roll))
    assert totals == [10, 8, 10, 8, 10]


def test_animal_handling_fails_inside_any_roll(yard):
    yard.pc()
    yard.do("mark Ada unnerves-animals")
    assert not yard.passes("check Ada spirit dc=5 skill=animal-handling dice=19")
    assert not yard.passes("react Ada Post skill=animal-handling dice=19")
    assert yard.passes("check Post spirit versus=Ada their-skill=animal-handling dice=2,19")
    assert yard.passes("check Ada spirit dc=5 skill=animal-handling result=success dice=2")
    assert yard.passes("check Ada spirit dc=5 dice=19")


@pytest.mark.parametrize(
    ("text", "where", "counts"),
    [
        ("Random encounter", "wilderness", True),
        ("Wilderness encounter", "cover", True),
        ("Random encounter", "cover", False),
        ("Weather", "wilderness", False),
    ],
)
def test_musk_adds_to_encounter_checks_in_the_wild(gm, text, where, counts):
    gm.pc()
    gm.do("mark Ada musk", f"effect Ada {where}", f'timer 1h "{text}" roll=d6')
    [roll] = [event.roll for event in gm.do("wait 1h dice=3").events if event.roll]
    assert roll.total == (4 if counts else 3)


def test_a_rude_shadow_is_noticed_by_perception_once_a_turn(yard):
    yard.pc()
    yard.do("mark Ada rude-shadow")
    assert yard.chance("trial Ada rude") == "5/6"
    assert "Perception" not in yard.do("wait 1h").text
    yard.do("effect Ada watched")
    assert "rude sign" not in yard.do("wait 20min dice=2,6").text
    assert "rude sign" in yard.do("wait 1w dice=1").text


def test_a_phobia_that_is_met_brings_fear(gm):
    gm.pc()
    gm.do("disorder Ada phobia", "trial Ada phobia")
    assert gm.effects("Ada") == ["fearful"]


@pytest.mark.parametrize(
    ("mark", "hours", "deed"),
    [
        ("daily-meditation", 22, "meditate"),
        ("moon-prayer", 13, "pray"),
        ("daily-drunk", 10, "get drunk"),
        ("shaggy", 22, "shave"),
        ("monthly-bath", 30 * 24, "bathe"),
    ],
)
def test_a_duty_falls_due_and_is_offered_until_it_is_done(gm, mark, hours, deed):
    gm.pc()
    assert deed not in gm.do(f"mark Ada {mark}", f"wait {hours - 1}h").text
    assert f"time to {deed}" in gm.do("wait 1h").text
    assert any(deed in title for title in offers(gm))
    gm.do(f"duty Ada {mark}")
    assert not any(deed in title for title in offers(gm))


def test_prayer_takes_its_hour_and_one_said_early_counts_for_the_day(gm):
    gm.pc()
    gm.do("time 19:00", "mark Ada moon-prayer")
    assert "20:00" in gm.do("duty Ada moon").text
    assert "pray" not in gm.do("wait 24h").text
    assert "time to pray" in gm.do("wait 1h").text


def test_a_neglected_duty_waits_for_the_gm_to_call_it_a_breach(gm):
    gm.pc()
    gm.do("mark Ada moon-prayer")
    assert gm.do("wait 10y").text.count("failed to pray") == 1
    assert "Ada has broken the code of Moon prayer" in offers(gm)
    gm.do("breach Ada moon dice=19")
    assert not any("Moon" in title for title in offers(gm))
    assert "time to pray" in gm.do("wait 1d").text


def test_a_drink_that_cannot_be_paid_for_is_still_owed(gm):
    gm.pc()
    gm.do("mark Ada daily-drunk", "count Ada silver 0", "wait 10h", "duty Ada daily-drunk")
    assert "Ada must get drunk" in offers(gm)


def test_hiding_the_holy_symbol_is_warned_of(gm):
    gm.pc()
    gm.do("mark Ada open-symbol", "give Ada holy-symbol")
    assert "in sight" in gm.do("stow Ada holy-symbol").text


@pytest.mark.parametrize(
    "lines",
    [
        ["time 15:00", "disorder Ada nightmares", "wait 14h"],
        ["disorder Ada nightmares", "time 23:00", "wait 6h"],
        ["disorder Ada nightmares", "sleep dice=19", "wait 13h"],
        ["time 20:00", "disorder Ada nightmares", "sleep dice=19", "wait 25h"],
    ],
)
def test_a_mornings_save_comes_at_six_to_one_who_is_awake(gm, lines):
    gm.pc()
    assert "save" not in gm.do(*lines).text
    assert "06:00: Ada, Spirit save" in gm.do("wait 1h dice=19").text


def test_e44_an_instant_poison_is_past_treating_after_the_next_round(gm):
    gm.pc()
    gm.pc("Bo")
    gm.do("afflict Ada bane kind=poison amount=6 dice=2", "wait 2r")
    assert "too late" in gm.refused("treat Bo Ada")
    gm.do("treat Bo Ada force=yes dice=1,19")
    assert gm.fields("Ada", "toughness") == 7


def test_a_numbered_hex_keeps_within_the_longest_name(gm):
    gm.pc(luck=12)
    gm.do(*[f"cantrip Ada Ada 1 way=banked trigger={'x' * MAX_NAME} dice=1"] * 2)
    assert [len(name) for name in gm.effects("Ada")] == [MAX_NAME] * 2


@pytest.mark.parametrize("days", [1, 4])
def test_carried_food_rots_in_d6_days(gm, days):
    gm.pc()
    gm.do("mark Ada spoils-food", "give Ada rations count=3", "wait 23h")
    assert ("rot" in gm.do(f"wait 1h dice={days}").text) == (days == 1)
    if days > 1:
        assert "rot" not in gm.do(f"wait {24 * (days - 1) - 1}h").text
        assert "rations x3 to rot" in gm.do("wait 1h").text
    assert "rations" not in gm.table.characters["1"].items


def test_a_man_eater_who_is_held_back_goes_berserk(yard):
    yard.pc(more="gear=club")
    yard.do("mark Ada man-eater", "add Rat hp=1", "order fixed", "fight", "attack Ada Rat dice=17,2,1,2")
    yard.do("effect Ada held", "next", "next")
    assert sorted(yard.effects("Ada")) == ["aggressive", "held"]


@pytest.mark.parametrize(("mark", "needed"), [("white-hair", 1), ("moon-prayer", 2), ("rude-shadow", 2)])
def test_a_mark_with_newer_fields_needs_the_newer_format(gm, mark, needed):
    gm.pc()
    gm.do(f"mark Ada {mark}")
    assert gm.table.format_needed() == needed


def test_a_pack_of_feats_needs_the_newer_format(gm):
    assert gm.table.but(packs={"own": {"feats": {"kick": {"name": "kick"}}}}).format_needed() == 2
