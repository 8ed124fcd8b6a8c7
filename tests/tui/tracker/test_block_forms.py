from tests.player import Player
from tests.tui.driver import running


async def test_a_form_gives_an_action_and_the_hint_line_offers_it():
    with Player("generic") as gm:
        gm.do("add Drake hp=9 init=9", "add Ada hp=20 side=party init=1", "fight")
        async with running(gm.session) as app:
            await app.press("ctrl+p", "'Give an action", "enter", "'Breath", "tab", "tab", "'4 fire")
            await app.press("tab", "'99", "tab", "tab", "tab", "'5", "enter")
            assert "Drake's Breath is ready" in app.text
            await app.press("y", "enter")
        assert (gm.fields("Ada", "hp"), gm.fields("Drake", "used")) == (16, {"breath": 1})
