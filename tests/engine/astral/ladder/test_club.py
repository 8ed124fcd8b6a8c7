from itertools import combinations

from engine.astral.ladder.club import crosstable
from engine.astral.ladder.past_duels import finished_duels, frames_of


def fight(player, challenger, rival, ending="flee"):
    player.do(
        f"challenge {challenger} {rival} technique=40 power=60 ranked=no",
        "accept armor=30 power=55 technique=40 quickness=25",
        "commit armor=30 quickness=20",
        ending,
    )


def test_everyone_meets_once_and_nobody_plays_twice_running_at_the_start(astral):
    astral.do(*(f"wizard {name}" for name in "ABCDEF"), "club A,B,C,D,E")
    pairs = []
    while pair := astral.do("tonight").fields["next"]:
        pairs.append(pair)
        fight(astral, *pair)
    assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations("ABCDE", 2))
    assert not {*pairs[0]} & {*pairs[1]}
    assert {challenger for challenger, _ in pairs} == set("ABCDE")


def test_standings_keep_results_when_people_come_and_go(astral):
    astral.do("wizard A", "wizard B", "wizard C", "club A,B")
    fight(astral, "A", "B")
    astral.do("club B,C")
    fight(astral, "B", "C", "draw")
    assert astral.do("end-club").text.splitlines()[1:] == [
        "1. A: 1 won, 0 drawn, 0 lost",
        "2. C: 0 won, 1 drawn, 0 lost",
        "2. B: 0 won, 1 drawn, 1 lost",
    ]
    assert "No club night" in astral.refused("tonight")


def test_the_crosstable_has_each_meeting_from_both_sides(astral):
    astral.do("wizard A", "wizard B", "wizard C", "club A,B,C")
    fight(astral, "A", "B")
    fight(astral, "B", "A", "draw")
    a, b, _ = astral.table.club.present
    assert crosstable(astral.table.club) == {(a, b): ["won", "drawn"], (b, a): ["lost", "drawn"]}


def test_a_past_duel_replays_without_what_was_undone_or_secret(astral):
    astral.duel()
    astral.do(
        "attack dice=99,1", "undo", "attack dice=60,50", "note hush secret=yes", "dodge dice=1,99", "flee"
    )
    astral.duel()
    astral.do("draw", "undo")
    astral.reopen()
    (finished,) = finished_duels(astral.session.past)
    frames = frames_of(finished.entries(astral.session.past))
    assert [duel.rival.stats["armor"] for duel, _ in frames] == [40, 30, 30, 30]
    lines = astral.do("transcript 1").text.splitlines()
    assert lines[0] == "Astral Warriors: Ada (Rank 30) against Bo (Rank 30), ranked, 2026-03-05"
    assert (
        lines[4]
        == "1. Ada attacks: d100 [60] + Power 40 = 100 against d100 [50] + Armor 40 = 90. Bo loses 10 Armor."
    )
    assert lines[5].startswith("2. Bo dodges")
