"""Every verb can be reached by keys alone, and every screen fits or says that it cannot."""

from functools import partial

import pytest
from textual.events import Key, Paste

from engine.games import TITLES
from tests.player import sample_of
from tests.tui.driver import running
from tui.dialogs.form import Form
from tui.widgets.keybar import keys_of


@pytest.mark.parametrize("game", TITLES)
async def test_the_palette_has_a_form_with_every_argument_of_every_verb(game):
    sent = []
    with sample_of(game) as player:
        player.do("wizard Ada" if game == "astral" else "add Rat")
        async with running(player.session) as app:
            app.app.screen.send = sent.append
            verbs = list(player.session.game.verbs.values())
            keys = {key.action: key.about for key in keys_of(app.app.screen)}

            def search_for(verb):
                listed_as = None if verb.arguments else keys.get(f"send('{verb.name}')")
                return listed_as or f":{verb.name}"

            def check_and_close(verb):
                if verb.arguments:
                    assert isinstance(app.app.screen, Form), verb.name
                    assert list(app.app.screen.values) == [argument.name for argument in verb.arguments]
                    app.app.pop_screen()
                else:
                    assert sent[-1:] == [verb.name]

            # Enter takes what the palette finds first, so one palette can be asked about every verb.
            await app.press("ctrl+p")
            found_first = [app.app.screen.found(search_for(verb))[0].value for verb in verbs]
            await app.press("escape")
            for verb, act in zip(verbs, found_first, strict=True):
                with app.app.batch_update():
                    act()
                    await app.settle()
                await app.settle()
                check_and_close(verb)
            await app.settle()
            for verb in verbs[::20]:
                for event in (Key("ctrl+p", None), Paste(search_for(verb))):
                    app.app.post_message(event)
                await app.press("enter")
                check_and_close(verb)


async def test_a_small_window_is_told_so_and_keeps_what_was_typed():
    with sample_of("generic") as player:
        async with running(player.session) as app:
            await app.press("j", "'half a no")
            await app.pilot.resize_terminal(79, 24)
            await app.press("'xx", "enter", "escape")
            assert "It is 79x24, and Runetable needs 80x24" in app.text and "half" not in app.text
            await app.pilot.resize_terminal(80, 24)
            await app.press("'te")
            assert "half a note" in app.text and "needs 80x24" not in app.text and "Goblin 1" in app.text


@pytest.mark.parametrize("keys", [[], ["r"], ["n"]], ids=["page", "dice", "form"])
async def test_every_key_in_the_bar_can_be_clicked(keys):
    async with running() as app:
        await app.press(*keys)
        on_a_card = () if keys else app.app.screen.spare_keys
        in_the_bar = [key for key in keys_of(app.app.screen) if key.label and key.action not in on_a_card]
        labelled = [f"{key.shown} {key.label}" for key in in_the_bar]
    for words in labelled:
        if words == "^p menu":
            continue
        async with running() as app:
            left = []
            app.app.exit = partial(left.append, True)
            await app.press(*keys)
            before = app.text, app.app.focused
            await app.click(words)
            assert left or (app.text, app.app.focused) != before, words


async def test_a_page_follows_a_resize_made_under_a_dialog():
    with sample_of("generic") as player:
        async with running(player.session) as app:
            await app.press("?")
            await app.pilot.resize_terminal(140, 45)
            await app.settle()
            await app.click("esc close")
            assert "DUE ─" in app.text and app.text == await app.redrawn()
