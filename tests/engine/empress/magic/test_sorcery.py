import pytest

from tests.engine.empress.magic.magicians import DAY, HOUR, MINUTE, OF_LEVEL, harm, magician, seconds

TIMES = [(1, 30 * MINUTE), (2, HOUR), (3, 3 * HOUR), (4, 12 * HOUR), (5, 3 * DAY), (6, 21 * DAY)]


def with_a_wand(gm, spells):
    magician(gm, "sorcerer", spells, level=3)
    gm.do("break Ada", "focus Ada wand")


@pytest.mark.parametrize(("level", "time"), TIMES)
def test_e97_storing_and_slow_casting_take_the_tables_time(gm, level, time):
    with_a_wand(gm, OF_LEVEL[level])
    assert seconds(gm, f"store Ada {OF_LEVEL[level]}") == time
    assert seconds(gm, f"cast Ada {OF_LEVEL[level]} slow=yes") == time
    assert gm.fields("Ada", "focus_free", "toughness") == (12 - level, 10)


def test_e95_a_release_is_instant_and_free_even_in_plate(gm):
    magician(gm, "sorcerer", "clairvoyance")
    gm.do("give Ada plate")
    assert "no focus" in gm.refused("cast Ada clairvoyance")
    gm.do("store Ada clairvoyance")
    assert "Too many dice" in gm.refused("cast Ada clairvoyance dice=10")
    assert seconds(gm, "cast Ada clairvoyance") == 0
    assert gm.fields("Ada", "focus_free", "stored", "toughness") == (4, [], 10)


def test_copies_fill_a_focus_and_leave_it_one_at_a_time(gm):
    magician(gm, "sorcerer", "augury bless")
    assert seconds(gm, "store Ada augury,augury") == 2 * HOUR
    assert "0 free" in gm.refused("store Ada bless")
    assert "casts" not in gm.do("discharge Ada augury").text
    assert gm.fields("Ada", "focus_free", "stored") == (2, ["Augury"])
    assert "no focus" in gm.refused("discharge Ada bless")


@pytest.mark.parametrize("line", ["cast Ada bless", "discharge Ada bless", "cast Ada bless blood=yes"])
def test_e102_each_way_to_let_a_spell_go_is_one_action(yard, line):
    magician(yard, "sorcerer", "bless")
    yard.do("store Ada bless,bless", "fight dice=6,1", line)
    assert "attacks" not in yard.do("withdraw Post Ada").text


def test_e98_several_casters_share_the_hours(gm):
    magician(gm, "sorcerer", "bless augury")
    magician(gm, "sorcerer", "bless augury", name="Bo")
    assert seconds(gm, "store Ada,Bo bless,augury") == 90 * MINUTE
    assert gm.fields("Ada", "stored") == gm.fields("Bo", "stored") == ["Bless", "Augury"]


def test_e98_work_runs_with_the_clock_through_sleep_and_a_restart(gm):
    magician(gm, "sorcerer", "dig")
    assert seconds(gm, "store Ada dig wait=no") == 0
    assert "0 free" in gm.refused("store Ada dig wait=no")
    gm.reopen()
    gm.do("sleep", "wait 239min")
    assert gm.fields("Ada", "stored") == []
    gm.do("wait 1min")
    assert gm.fields("Ada", "stored") == ["Dig"]


def test_e98_abandoned_work_starts_over(gm):
    magician(gm, "sorcerer", "dig")
    gm.do("store Ada dig wait=no", "wait 11h", "abandon Ada", "wait 2h")
    assert gm.fields("Ada", "stored") == []
    assert seconds(gm, "store Ada dig wait=no", "finish") == 12 * HOUR


@pytest.mark.parametrize("class_name", ["sorcerer", "mystic"])
@pytest.mark.parametrize("level", [1, 2, 11])
def test_e99_known_levels_total_four_a_caster_level(gm, class_name, level):
    magician(gm, class_name, level=level)
    for n in range(level):
        gm.do(f"spell Trick{n}x level=4", f"learn Ada Trick{n}x way=free")
    assert "0 spell levels" in gm.refused("learn Ada bless way=free")


def test_e99_banked_levels_buy_a_higher_spell_later(gm):
    magician(gm, "sorcerer", "augury")
    assert "2 spell levels" in gm.refused("learn Ada maze way=free")
    gm.do("xp Ada 100", "level Ada warrior hp=1")
    assert "2 spell levels" in gm.refused("learn Ada maze way=free")
    gm.do("level Ada sorcerer hp=1", "learn Ada maze way=free")
    assert gm.fields("Ada", "spells") == ["Augury", "Maze"]


def test_e100_a_discounted_spell_frees_only_what_it_took(gm):
    magician(gm, "sorcerer", "fly")
    gm.do("invest Ada fly", "store Ada fly,fly")
    assert gm.fields("Ada", "focus_free") == 0
    gm.do("cast Ada fly", "cast Ada fly")
    assert gm.fields("Ada", "focus_free") == 4


@pytest.mark.parametrize(("level", "fewest"), list(enumerate([1, 1, 2, 2, 3, 3], 1)))
def test_e101_the_fewest_slots(gm, level, fewest):
    spell = OF_LEVEL[level]
    with_a_wand(gm, spell)
    for _ in range(level - fewest):
        gm.do(f"invest Ada {spell}")
    assert "at least" in gm.refused(f"invest Ada {spell}")
    assert gm.loss("Ada", f"store Ada {spell}", of="focus_free") == fewest


def test_e101_a_discount_spends_banked_levels(gm):
    magician(gm, "sorcerer", "augury bless")
    gm.do("invest Ada augury")
    assert "0 spell levels" in gm.refused("learn Ada sleep way=free")


@pytest.mark.parametrize("level", OF_LEVEL)
def test_e102_blood_costs_twice_the_level_and_needs_no_focus(gm, level):
    magician(gm, "sorcerer", OF_LEVEL[level], level=2, toughness=14)
    assert seconds(gm, "break Ada", f"cast Ada {OF_LEVEL[level]} blood=yes") == 0
    assert (harm(gm), harm(gm, "dexterity")) == ((0, 2 * level, 0), (0, 0, 0))
    assert gm.refused("cast Ada sleep blood=yes")


def test_e102_blood_ignores_a_discount_and_spares_the_stored_copy(gm):
    magician(gm, "sorcerer", "fly")
    gm.do("invest Ada fly", "store Ada fly", "cast Ada fly blood=yes")
    assert gm.fields("Ada", "toughness", "stored") == (4, ["Fly"])


@pytest.mark.parametrize(("toughness", "status"), [(8, "incapacitated"), (3, "critical")])
def test_e102_the_spell_resolves_though_the_caster_drops(yard, toughness, status):
    magician(yard, "sorcerer", "dig", toughness=toughness)
    assert yard.loss("Post", "spell dig damage=d6", "cast Ada dig Post blood=yes dice=5") == 5
    assert yard.fields("Ada", "status") == status


@pytest.mark.parametrize("class_name", ["sorcerer", "mystic"])
@pytest.mark.parametrize(("way", "dc", "days"), [("taught", 11, 21), ("similar", 11, 90), ("new", 16, 90)])
def test_e103_learning_a_level_3_spell_and_failure_costs_only_time(gm, class_name, way, dc, days):
    magician(gm, class_name, **{"mind" if class_name == "sorcerer" else "spirit": 16})
    assert seconds(gm, f"learn Ada fly way={way} dice={dc - 4}") == days * DAY
    assert gm.fields("Ada", "spells") == []
    gm.do(f"learn Ada fly way={way} dice={dc - 3}")
    assert gm.fields("Ada", "spells") == ["Fly"]


def test_e103_the_first_four_levels_are_free(gm):
    gm.pc("Ada", "sorcerer", "spells=fly,bless")
    assert (gm.state["clock"], gm.fields("Ada", "spells")) == (0, ["Bless", "Fly"])
    scores = "toughness=10 dexterity=10 mind=10 spirit=10 luck=7"
    assert "spell level" in gm.refused(f"pc Bo class=sorcerer {scores} spells=fly,augury")


def test_e103_study_in_hand_holds_its_levels_and_rolls_at_its_end(gm):
    magician(gm, "sorcerer")
    gm.do("learn Ada fly wait=no")
    assert "1 spell level" in gm.refused("learn Ada augury way=free")
    gm.do("wait 3w dice=10")
    assert gm.fields("Ada", "spells") == ["Fly"]


def test_e105_foci_share_the_capacity_and_take_a_day_a_slot(gm):
    magician(gm, "sorcerer", "geas bless", level=2)
    assert gm.fields("Ada", "focus_free") == 4
    assert "4 slots" in gm.refused("focus Ada ring 5")
    assert seconds(gm, "focus Ada ring 3", "focus Ada wand 1") == 4 * DAY
    assert gm.fields("Ada", "focus_free") == 8
    assert "0 slots" in gm.refused("focus Ada cup 1")
    assert "one focus" in gm.refused("store Ada geas")


def test_e105_breaking_loses_only_that_focus_and_frees_its_capacity(gm):
    magician(gm, "sorcerer", "fly bless", level=2)
    gm.do("focus Ada ring", "store Ada fly in=ring", "store Ada bless in=staff", "break Ada ring")
    assert gm.fields("Ada", "stored", "focus_free") == (["Bless"], 3)
    assert gm.loss("Ada", "focus Ada wand 4", of="focus_free") == -4


def test_e105_a_mislaid_focus_still_counts_but_does_nothing(gm):
    magician(gm, "sorcerer", "bless")
    gm.do("store Ada bless", "mislay Ada")
    for line in ("cast Ada bless", "store Ada bless", "discharge Ada bless", "focus Ada ring 1"):
        assert gm.refused(line)
    assert gm.loss("Ada", "mislay Ada found=yes", "cast Ada bless", of="focus_free") == -1
