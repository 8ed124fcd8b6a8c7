import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.loader import load_content
from engine.astral.duel.builds import build_fault, fitted
from engine.astral.game import GAME


@pytest.fixture
def pair(astral):
    astral.do("wizard Ada", "wizard Bo")
    return astral


def test_a1_each_stat_starts_at_1_and_technique_at_20(pair):
    assert "Technique must be at least 20" in pair.refused("challenge Ada Bo technique=19 power=60")
    assert "Power must be at least 1" in pair.refused("challenge Ada Bo technique=20 power=0")
    pair.do("challenge Ada Bo technique=20 power=1", "accept armor=1 power=128 technique=20 quickness=1")
    assert "Armor must be at least 1" in pair.refused("commit armor=0 quickness=129")


def test_a2_a_build_is_whole_numbers_that_use_every_point(pair):
    pair.do("challenge Ada Bo technique=40 power=60")
    assert "1 left" in pair.refused("accept armor=30 power=55 technique=40 quickness=24")
    assert "1 point more" in pair.refused("accept armor=30 power=55 technique=40 quickness=26")
    assert "whole number" in pair.refused("accept armor=30.5 power=54.5 technique=40 quickness=25")


def test_a3_magic_points_come_back_for_each_duel(pair):
    pair.duel(options="ranked=no")
    pair.do("attack dice=90,10", "flee")
    pair.do("challenge Ada Bo technique=40 power=60", "accept armor=30 power=55 technique=40 quickness=25")
    assert pair.stats("Bo") == (30, 55, 40, 25)


def test_a4_the_opening_binds_and_leaves_two_points(pair):
    assert "Keep at least 2" in pair.refused("challenge Ada Bo technique=40 power=109")
    assert "exactly one" in pair.refused("challenge Ada Bo technique=40 power=9 armor=9")
    pair.do("challenge Ada Bo technique=40 power=108", "accept armor=30 power=55 technique=40 quickness=25")
    assert "binding" in pair.refused("commit power=1 armor=1")
    pair.do("commit armor=1 quickness=1")


def test_a5_declining_is_free_until_all_eight_stats_are_set(pair):
    start = pair.state
    pair.do("challenge Ada Bo technique=40 power=60", "accept armor=30 power=55 technique=40 quickness=25")
    assert "Ada has yet to commit" in pair.refused("flee")
    pair.do("decline")
    assert pair.state == start
    pair.duel()
    assert "has begun" in pair.refused("decline")


def test_a6_one_duel_at_a_time(pair):
    pair.do("wizard Cy", "wizard Di", "challenge Ada Bo technique=40 power=60")
    assert "one duel at a time" in pair.refused("challenge Cy Di technique=40 power=60")
    assert "in a duel" in pair.refused("remove Bo")


@pytest.mark.parametrize(("technique", "first"), [(39, "Ada"), (40, "Bo"), (41, "Bo")])
def test_a7_a35_the_rival_moves_first_by_matching(pair, technique, first):
    pair.duel(bo=(40, 40, technique, 70 - technique))
    assert pair.state["turn"] == first


def test_a7_turns_alternate_whatever_technique_becomes(pair):
    pair.duel()
    turns = []
    for move in ["transform technique power 40", *["dodge dice=1,99"] * 3]:
        pair.do(move)
        turns.append(pair.state["turn"])
    assert turns == ["Bo", "Ada", "Bo", "Ada"]


def test_only_what_is_announced_can_be_seen(pair):
    pair.do("challenge Ada Bo technique=40 power=60")
    ada, bo = pair.do("show players").fields["state"]["characters"]
    assert (ada["technique"], ada["power"]) == (40, 60)
    assert not {"armor", "quickness"} & ada.keys()
    assert "technique" not in bo


@pytest.mark.parametrize(
    ("options", "wizard"),
    [
        ("", (30, 30, 150)),
        ("rank=45", (45, 45, 225)),
        ("rank=45 peak=50 magic=100", (45, 50, 250)),
        ("rank=45 magic=300", (45, 45, 300)),
        ("rank=4 magic=23", (4, 4, 23)),
    ],
)
def test_a34_a_wizard_from_archmage(astral, options, wizard):
    astral.do(f"wizard Ada {options}")
    assert astral.fields("Ada", "rank", "peak", "magic") == wizard


def test_a34_too_few_points_or_a_peak_under_the_rank_is_refused(astral):
    assert "23" in astral.refused("wizard Ada rank=4 magic=22")
    assert "peak" in astral.refused("wizard Ada rank=45 peak=44")


def test_ranks_from_archmage_count_in_full(pair):
    pair.do("archmage Ada rank=36", "archmage Ada rank=28")
    assert pair.fields("Ada", "rank", "peak", "magic") == (28, 36, 180)


@given(st.integers(23, 700), st.sampled_from(list(load_content(GAME).presets.values())), st.data())
def test_a_preset_always_fits(magic, preset, data):
    rules = load_content(GAME).rules
    assert not build_fault(fitted(preset.shares, magic, {}, rules), magic, rules)
    fixed = {"technique": data.draw(st.integers(20, magic - 3)), "power": 1}
    build = fitted(preset.shares, magic, fixed, rules)
    assert not build_fault(build, magic, rules)
    assert fixed.items() <= build.items()
