"""Keys may come faster than the screen follows, and nothing is ever drawn half done."""

import pytest

from saves.library import settings
from tests.player import sample_of
from tests.tui.driver import running
from tests.tui.terminal import MOVE_AND_TEXT, STYLE_CODE, Terminal


@pytest.fixture
def gm():
    settings.store(settings.Settings(motion=False))
    with sample_of("generic") as player:
        yield player


async def test_a_burst_that_opens_dialogs_and_types_into_them_loses_nothing(gm):
    async with running(gm.session) as app:
        await app.press(
            ":", "'add Quux hp=9", "enter", ":", "'hurt Quux 4", "enter", "?", "escape", "j", "'quite"
        )
        assert "quite" in app.text
    assert gm.table.roster()[-1].name == "Quux"
    assert gm.table.roster()[-1].hp == 5


@pytest.mark.parametrize("size", [(80, 24), (140, 45)], ids=str)
@pytest.mark.parametrize("key", ["?", "ctrl+p", ":", "j", "e", "b", "I", "enter"])
async def test_a_dialog_or_page_opens_and_closes_in_one_step(gm, key, size):
    async with running(gm.session, size) as app:
        for pressed in (key, "escape"):
            before = app.text
            frames_before = len(app.app.frames)
            await app.press(pressed)
            assert app.text != before
            assert set(app.app.frames[frames_before:]) == {app.text}


async def test_a_key_sends_the_terminal_only_the_rows_that_it_changes(gm, monkeypatch):
    rows = set()
    write = Terminal.write

    def note_rows(terminal, data):
        rows.update(int(row) for row, _, _ in MOVE_AND_TEXT.findall(STYLE_CODE.sub("", data)))
        write(terminal, data)

    async with running(gm.session, (140, 45)) as app:
        await app.press("down", "m", "m")
        monkeypatch.setattr(Terminal, "write", note_rows)
        await app.press("m")
        assert len(rows) == 2  # The marked row, and the heading that counts the marks.
