from tests.engine.empress.conftest import Gm
from tests.tui.driver import running


async def test_a_thrown_javelin_is_gone_until_the_sheet_retrieves_it():
    with Gm("empress") as gm:
        gm.pc()
        gm.do("give Ada javelin", "add Post hp=99", "init Ada 9", "init Post 1", "fight")
        async with running(gm.session) as app:
            await app.press("a", "enter")
            assert "Ada's last javelin" in app.words
            await app.press("a", "enter")
            assert "Ada's second action" in app.words
            assert "fetched" not in app.words
            await app.press("home", "enter", "f", "'Thrown", "enter", "enter", "enter")
        assert gm.table.roster()[0].items["javelin"].count == 1
