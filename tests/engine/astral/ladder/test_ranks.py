import pytest

from engine.astral.duel.prospects import cost_of_losing

WIPE_OUT = ["attack mod=999"]
BO_FLEES = ["transform power armor 0", "flee"]


def ranks_after(player, ada, bo, moves):
    """Ada beats Bo, and each has had the month's bonus."""
    player.do("wizard Ada", "wizard Bo")
    player.duel()
    player.do("flee")
    for name, (rank, peak) in (("Ada", ada), ("Bo", bo)):
        player.do(f"set {name} rank={rank} peak={peak}")
    player.duel()
    player.do(*moves)
    return [player.fields(name, "rank", "magic") for name in ("Ada", "Bo")]


@pytest.mark.parametrize(
    ("ada", "bo", "moves", "after"),
    [
        pytest.param((45, 45), (55, 55), BO_FLEES, [(48, 240), (52, 275)], id="A24 an upset"),
        pytest.param((45, 45), (55, 55), WIPE_OUT, [(48, 240), (51, 275)], id="A26 humiliation adds"),
        pytest.param((45, 45), (54, 54), BO_FLEES, [(47, 235), (52, 270)], id="within 9"),
        pytest.param((54, 54), (45, 45), BO_FLEES, [(56, 280), (43, 225)], id="within 9, from above"),
        pytest.param((55, 55), (45, 45), BO_FLEES, [(56, 280), (44, 225)], id="A24 as expected"),
        pytest.param((30, 30), (30, 30), BO_FLEES, [(32, 160), (31, 155)], id="A25 protected"),
        pytest.param((30, 30), (30, 30), WIPE_OUT, [(32, 160), (31, 155)], id="A27 protected and wiped out"),
        pytest.param(
            (39, 39), (39, 39), WIPE_OUT, [(41, 205), (40, 200)], id="A28 protection is tested before"
        ),
        pytest.param((40, 40), (40, 40), WIPE_OUT, [(42, 210), (37, 200)], id="at 40"),
        pytest.param((35, 35), (35, 40), BO_FLEES, [(37, 185), (33, 200)], id="A28 protection never returns"),
        pytest.param((5, 40), (2, 40), WIPE_OUT, [(7, 200), (1, 200)], id="A31 the floor"),
        pytest.param(
            (30, 60), (40, 40), BO_FLEES, [(33, 300), (37, 200)], id="A23 A33 the gap ignores the peak"
        ),
    ],
)
def test_rank_table(astral, ada, bo, moves, after):
    assert ranks_after(astral, ada, bo, moves) == after


def test_a23_the_gap_is_measured_when_the_duel_begins(astral):
    assert ranks_after(astral, (45, 45), (55, 55), ["archmage Ada rank=50", *BO_FLEES])[0] == (53, 265)


def test_a22_a_draw_changes_nothing_and_leaves_the_monthly_bonus_to_come(astral):
    astral.duel()
    astral.do("draw")
    assert astral.fields("Ada", "rank", "draws") == (30, 1)
    astral.duel()
    astral.do("flee")
    assert astral.fields("Ada", "rank") == 32


def test_a29_the_bonus_is_paid_once_in_each_calendar_month(astral):
    ranks = []
    for day in ["2026-01-31", "2026-02-01", "2026-02-28", "2026-01-02", "2027-01-31"]:
        astral.duel(options=f"date={day}")
        astral.do("flee")
        ranks.append(astral.fields("Ada", "rank"))
    assert ranks == [32, 34, 35, 36, 38]


def test_a30_the_monthly_bonus_sets_no_peak_on_a_loss(astral):
    astral.do("wizard Ada rank=50", "wizard Bo rank=50")
    astral.duel()
    assert [cost_of_losing(astral.table, ending).after for ending in ("fled", "wiped out")] == [49, 48]
    astral.do("flee")
    assert astral.fields("Ada", "rank", "peak", "magic") == (49, 50, 250)


def test_a32_nine_instant_flees_reach_40(astral):
    for _ in range(9):
        astral.duel()
        astral.do("flee")
    assert astral.fields("Ada", "rank", "losses") == (40, 9)


def test_a32_an_unranked_duel_changes_no_rank_or_record(astral):
    astral.duel(options="ranked=no")
    astral.do(*WIPE_OUT)
    assert astral.fields("Ada", "rank", "wins") == (30, 0)
    assert "(unranked)" in astral.do("duels").text


def test_a34_imported_magic_points_stay_until_the_peak_passes_them(astral):
    astral.do("wizard Ada magic=162", "wizard Bo magic=162")
    astral.duel()
    astral.do("flee")
    assert [astral.fields(name, "magic") for name in ("Ada", "Bo")] == [162, 165]
