import os

from saves.library import settings
from tests.tui.driver import running


async def test_from_first_launch_to_the_aftermath_and_back_next_time():
    async with running() as app:
        assert "Quick duel" in app.text and "START HERE" in app.text
        await app.press("enter", "'Ada", "enter", "'Bo", "enter", "'61", "up", "'86", "enter")
        assert "Power 86, Technique 61" in app.text and "Ada would move first" in app.text
        await app.press("'1")
        assert "24 left" in app.text
        await app.press("enter")
        assert "step 2 of 3" in app.text
        await app.press("down", "space", "enter", "'2", "down", "space", "enter")
        assert "Ada's turn" in app.text and "99%" in app.text and "86 v 1" in app.text
        await app.press("R", "a")
        assert "Ada's d100" in app.text
        await app.press("'101", "enter")
        assert "not a face" in app.text
        await app.press("'00", "enter")
        assert "Bo's d100" in app.text
        await app.press("'5", "enter")
        for words in (
            "Ada wins: Bo is wiped out",
            "Rank 30 → 33",
            "Rank 30 → 32",
            "+1 for the month's first duel",
        ):
            assert words in app.text
        await app.press("m")
        assert "Bo, announce Technique" in app.text and "[Last build]" in app.text
    async with running() as app:
        await app.press("enter")
        assert "33    33    165     1" in app.text and "real dice" in app.text
        await app.press("p", "enter", "right")
        assert "150 damage: all that Bo had left" in app.text
        await app.press("escape", "escape", "escape", "d", "'bo", "enter", "'ada", "enter")
        assert "Welcome back" in app.text and "Rank 33" in app.text


async def test_a_ranked_takeback_asks_the_opponent_and_keeps_the_dice(astral):
    astral.duel()
    async with running(astral.session) as app:
        await app.press("f")
        played = astral.table
        await app.press("u")
        assert "Bo, may Ada take this back?" in app.text
        await app.press("n", ":", "'UNDO", "enter", "escape")
        assert astral.table == played
        await app.press("u", "y")
        assert "Undid “Ada feints" in app.text
        await app.press("f")
        assert astral.table == played
        await app.press("x", "y")
        assert "Takebacks: Ada 1." in app.text
        await app.press("u")
        assert "Ada, may Bo take this back?" in app.text


async def test_an_unranked_duel_undoes_at_once_and_can_be_drawn(astral):
    astral.do("wizard Ada", "wizard Bo")
    async with running(astral.session) as app:
        await app.press("enter", "k", "s", "enter", "enter", "enter", "d", "u")
        assert "unranked duel · turn 1" in app.text and astral.table.duel.challenger.name == "Bo"
        await app.press("=", "y")
        assert "agree to a draw" in app.text


async def test_real_dice_escape_commits_nothing_and_enter_rolls(astral):
    astral.duel()
    before = astral.table
    async with running(astral.session) as app:
        await app.press("R", "d", "'50", "enter", "escape")
        assert astral.table == before
        await app.press("d", "enter", "'7", "enter")
        assert [(face.who, face.real) for face in next(astral.session.past.standing()).faces] == [
            ("Ada", False),
            ("Bo", True),
        ]


async def test_a_barred_action_says_why_and_fleeing_shows_its_cost(astral):
    astral.do("wizard Ada rank=50", "wizard Bo rank=50")
    astral.duel()
    astral.do("set Ada technique=19")
    async with running(astral.session) as app:
        assert "barred" in app.text and "Confuse needs Technique 20, not 19." in app.text
        assert "Rank −1" in app.text and "KO: 48" in app.text
        await app.press("right", "left")
        assert "Rank 50 → 49 (48 if wiped out)" in app.text


async def test_transform_previews_and_holds_to_its_limit(astral):
    astral.duel()
    async with running(astral.session) as app:
        await app.press("t", "t", "a", "'41", "enter")
        assert "at most 40" in app.text
        await app.press("'25")
        assert "40 → 65" in app.text and "barred" in app.text
        await app.press("enter")
        assert astral.stats("Ada") == (65, 40, 15, 30)


async def test_a_club_night_by_keys(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "wizard Di")
    async with running(astral.session) as app:
        await app.press("c", "end", "space", "enter")
        assert "Ada challenges Bo" in app.text
        await app.press("enter", *["enter", "enter", "enter", "x", "y", "enter"] * 3)
        assert "Everyone has met" in app.text and "3 duels fought" in app.text
        await app.press("x")
        assert "the night is over" in app.text and "Won" in app.text and astral.table.club is None
        await app.press("u")
        assert "3 duels fought" in app.text
        await app.press("x", "enter")
        assert "· ladder" in app.text


async def test_wizards_come_from_archmage_by_forms(astral):
    async with running(astral.session) as app:
        await app.press("n", "'Old Maud", "down", "'44", "down", "'40", "enter")
        assert "cannot be 40" in app.text
        await app.press("backspace", "backspace", "'52", "enter", "a", "'41", "enter")
        assert astral.fields("Old Maud", "rank", "peak", "magic") == (41, 52, 260)


async def test_a_duel_is_copied_and_saved_as_text(astral, home):
    astral.duel()
    astral.do("flee")
    async with running(astral.session) as app:
        await app.press("p", "s", "c", "s")
        assert app.app.clipboard.startswith("Astral Warriors: Ada")
        assert (home / "exports" / "test-duel-1.txt").read_text("utf-8") == app.app.clipboard + "\n"


async def test_a_failed_save_is_shown_and_does_not_count(astral, monkeypatch):
    astral.duel()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    async with running(astral.session) as app:
        monkeypatch.setattr(os, "fsync", full)
        await app.press("a")
        assert "No space left" in app.text and "not saved" in app.text and "turn 1" in app.text


async def test_the_mouse_plays_a_duel(astral):
    astral.do("wizard Ada", "wizard Bo")
    async with running(astral.session) as app:
        for words in (
            "enter challenge",
            "Striker",
            "enter announce",
            "enter announce",
            "enter announce",
            "Flee",
            "y yes",
        ):
            await app.click(words)
        assert "flees" in app.text and astral.table.roster()[0].last_announced == "quickness"


async def test_the_command_bar_completes_hints_and_remembers(astral):
    astral.duel()
    async with running(astral.session) as app:
        await app.press(":", "'att", "tab", "'mod=50")
        assert "[mod=N]" in app.text and "87%: " in app.text
        await app.press("'x", "enter")
        assert "not a whole number" in app.text
        await app.press("escape", ":", "'set b", "tab", "'pow", "tab", "'9", "enter", "u", ":", "up", "enter")
        assert astral.fields("Bo", "power") == 9
    assert settings.load().commands == ("set Bo power=9",)


async def test_the_palette_reaches_keys_and_verbs(astral):
    async with running(astral.session) as app:
        await app.press("ctrl+p", "'note", "enter", '\'say "hi" x=1', "enter")
        assert 'Note: say "hi" x=1' in app.text
        await app.press("ctrl+p", "'theme", "enter")
    async with running() as app:
        assert app.app.theme == "runetable-light"


async def test_each_move_reaches_the_terminal(astral):
    astral.duel()
    async with running(astral.session) as app:
        for turn, name in [(2, "Bo"), (3, "Ada"), (4, "Bo")]:
            await app.press("d")
            assert f"turn {turn}" in app.text and f"{name}'s turn" in app.text
