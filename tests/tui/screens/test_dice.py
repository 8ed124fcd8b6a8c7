"""The wider dice in the tray, the command bar and the dialog for a real die."""

from tests.player import Player
from tests.tui.driver import running


async def test_the_tray_says_how_pasted_dice_are_read_and_the_log_keeps_their_label():
    with Player("generic") as gm:
        async with running(gm.session) as app:
            await app.press("r", "'/r 4d6d1 [bold] # for Ada")
            assert "Read as 4 dice of 6 sides, keeping the highest 3." in app.text
            await app.press("enter")
            assert "bold; for Ada" in app.words and "keeping the highest 3" in app.words


async def test_the_tray_gives_both_meanings_and_the_hint_for_d66():
    async with running() as app:
        await app.press("r", "'1d10x10")
        assert "1d10*10 to multiply" in app.words and "1d10e10" in app.words
        await app.press("ctrl+u", "'d66")
        assert "d6*10+d6" in app.words


async def test_real_fate_dice_for_a_roll_pasted_into_the_command_bar():
    with Player("generic") as gm:
        async with running(gm.session) as app:
            await app.press("R", "colon", "'/r 3dF+5", "enter")
            assert "The Fate die" in app.text
            await app.press("'2", "enter")
            assert "-1 to 1" in app.words
            await app.press("'-", "enter", "'0", "enter", "'-1", "enter")
            assert gm.session.past.entry(1).events[0].total == 3
