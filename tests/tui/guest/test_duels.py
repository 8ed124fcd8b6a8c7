"""A guest on a ladder, by keys."""

import json

from engine.core.seat import SPECTATOR
from tests.tui.guest.seated import seated

ACCEPT = "accept armor=40 power=40 technique=30 quickness=40"


def last_sent(guest):
    return json.loads(guest.sent[-1])


async def test_a_challenge_sends_two_stats_and_keeps_the_rest_for_its_commit(ladder):
    async with seated(ladder, "Pat") as pat:
        assert "1 Ada 30 150" in pat.words
        await pat.press("enter", "enter", "'50", "a", "down", "'20", "down", "'60", "enter")
        assert "Share out exactly 150" in pat.text
        await pat.press("down", "space", "enter", "enter")
        args = {"who": "Ada", "rival": "Bo", "armor": "50", "technique": "60", "ranked": "yes"}
        assert last_sent(pat)["args"] == args
        assert "Waiting for Bo to accept" in pat.text
        await pat.others(ACCEPT, seat="Sam")
        await pat.press("enter", "enter")
        stats = pat.table.duels[0].challenger.stats
        assert stats == {"armor": 50, "power": 20, "technique": 60, "quickness": 20}
        assert "your move" in pat.text


async def test_a_challenge_takes_the_screen_and_is_accepted(ladder):
    async with seated(ladder, "Sam") as sam:
        await sam.others("challenge Ada Bo technique=20 armor=30", seat="Pat")
        assert "Ada challenges you" in sam.text
        await sam.press("enter", "p", "enter")
        assert sum(sam.table.duels[0].rival.build.values()) == 150


async def test_moves_show_their_odds_and_are_played_by_letter_or_arrow(ladder):
    ladder.duel(ada=(40, 40, 40, 30), bo=(40, 40, 30, 40))
    async with seated(ladder, "Pat") as pat:
        # Power 40 against Armor 40 wins 4,950 of 10,000 pairs of rolls.
        assert "Attack 50% to succeed" in pat.words
        await pat.press("d")
        assert "your move" not in pat.text
        await pat.press("a")
        assert len(pat.sent) == 1
        await pat.others("attack dice=1,90")
        await pat.press("right", "enter")
        assert last_sent(pat)["verb"] == "confuse"
        assert pat.text == await pat.redrawn()


async def test_a_transform_asks_which_stats_and_how_many_points(ladder):
    ladder.duel()
    async with seated(ladder, "Pat") as pat:
        await pat.press("t", "'Armor to Power", "enter", "'10", "enter")
        stats = pat.table.duels[0].challenger.stats
        assert (stats["armor"], stats["power"]) == (30, 50)


async def test_fleeing_asks_first_and_the_result_stays_on_the_stage(ladder):
    ladder.duel()
    async with seated(ladder, "Pat") as pat:
        await pat.press("x", "n")
        assert not pat.sent
        await pat.press("x", "y")
        assert "Ada flees" in pat.text
        assert "Bo: Rank 30 →" in pat.text


async def test_a_draw_is_refused_or_agreed_with_one_key(ladder):
    ladder.duel()
    async with seated(ladder, "Pat") as pat:
        await pat.others("propose draw by=Bo", seat="Sam")
        assert "Bo asks for a draw" in pat.text
        await pat.press("n")
        assert pat.table.duels
        await pat.others("propose draw by=Bo", seat="Sam")
        await pat.press("y")
        assert not pat.table.duels


async def test_a_move_clock_is_shown(ladder, monkeypatch):
    ladder.duel(options="clock=1d")
    due = ladder.session.view("Pat").duel.bouts[0].due
    monkeypatch.setattr("tui.guest.panes.duel.time", lambda: due - 65)
    async with seated(ladder, "Pat") as pat:
        assert "1:05 · turn 1" in pat.text


async def test_a_spectator_turns_from_duel_to_duel(ladder):
    ladder.duel()
    ladder.do("wizard Cy", "wizard Di", "challenge Cy Di technique=20 armor=30 apart=yes")
    async with seated(ladder, SPECTATOR.name) as watcher:
        assert "Ada Rank 30" in watcher.words
        await watcher.press("v", "a", "enter")
        assert "Di to accept" in watcher.text
        assert not watcher.sent


async def test_a_newcomer_makes_their_wizard(astral):
    astral.do("invite Lee")
    async with seated(astral, "Lee") as lee:
        await lee.press("enter", "'Zed", "enter")
        assert "1 Zed 30 150" in lee.words


async def test_a_challenge_that_is_declined_returns_to_the_ladder(ladder):
    ladder.do("challenge Ada Bo technique=20 armor=30")
    async with seated(ladder, "Sam") as sam:
        await sam.press("m", "'Decline", "enter")
        assert "LADDER" in sam.text


async def test_a_seat_challenges_at_equal_points(ladder):
    ladder.do("set Bo magic=250")
    async with seated(ladder, "Pat") as pat:
        await pat.press("enter", "enter", "enter", "down", "right")
        assert "Equal points ‹ yes ›" in pat.words
        await pat.press("enter")
        assert pat.table.duels[0].points == 150


async def test_a_challenge_tells_its_terms(ladder):
    ladder.do("set Bo magic=250", "option riposte=yes")
    async with seated(ladder, "Pat") as pat:
        await pat.others("challenge Bo Ada technique=20 armor=30 equal=yes", seat="Sam")
        assert "a ranked duel with 150 points each" in pat.words
        assert "Riposte, so they begin with Feint +30" in pat.words
