import pytest


def test_a_win_on_time_counts_as_the_others_flight(members):
    members.do("set Ada rank=45", "set Bo rank=45", "set Ada magic=150", "set Bo magic=150", "move-clock 2m")
    members.begin("Ada", "Bo")
    members.now += 119
    assert members.barred("Bo", "claim") == "Ada still has 1 second to move."
    members.now += 1
    members.reopen()
    assert "only Bo could claim" in members.barred("Ada", "claim")
    assert "Bo wins: Ada runs out of time" in members.act("Bo", "claim").text
    # Two Ranks change hands, each has the month's one, and there is no humiliation.
    assert (members.fields("Ada", "rank"), members.fields("Bo", "rank")) == (44, 48)


def test_a_late_move_counts_and_starts_the_others_time(members):
    members.begin("Ada", "Bo", "clock=1h")
    members.now += 5_000
    members.act("Ada", "dodge")
    members.now += 600
    members.act("Bo", "draw")
    assert members.barred("Ada", "claim") == "Bo still has 50 minutes to move."


def test_a_takeback_and_the_gm_each_start_the_time_afresh(members):
    members.begin("Ada", "Bo", "clock=1h")
    members.act("Ada", "dodge", "takeback")
    members.now += 5_000
    members.act("Bo", "agree")
    assert "still has 1 hour" in members.barred("Bo", "claim")
    members.do("move-clock 3d duel=Bo")
    assert "still has 3 days" in members.barred("Bo", "claim")


def test_there_is_no_clock_unless_it_is_asked_for(two_duels):
    two_duels.now += 10**8
    assert two_duels.barred("Bo", "claim") == "This duel has no move clock."


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("45s", 45), ("2M", 120), ("5mins", 300), ('"12 hours"', 43_200), ("3d", 259_200), ("off", 0)],
)
def test_times_as_people_type_them(members, typed, seconds):
    members.do(f"move-clock {typed}")
    assert members.table.clock == seconds


@pytest.mark.parametrize("typed", ["5", "soon", "-2m", "2months", "61d"])
def test_a_time_that_is_unclear_or_too_long_is_refused(members, typed):
    assert "move" in members.refused(f"move-clock {typed}")
