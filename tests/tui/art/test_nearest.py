import re

import pytest

from tests.tui.driver import running
from tests.tui.terminal import Terminal
from tui.art.nearest import nearest_number


@pytest.mark.parametrize(
    ("color", "number"),
    [((255, 0, 0), 196), ((95, 135, 175), 67), ((0, 0, 0), 16), ((21, 19, 31), 234), ((60, 40, 40), 236)],
)
def test_a_colour_becomes_the_nearest_of_the_cube_or_the_greys(color, number):
    assert nearest_number(color) == number


async def test_in_256_colours_the_gaps_of_a_page_match_the_rest(astral, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORTERM", raising=False)
    written = []
    monkeypatch.setattr(Terminal, "write", lambda self, data: written.append(data))
    astral.do("wizard Ada", "wizard Bo")
    async with running(astral.session, (140, 45)) as app:
        await app.press("enter")
    backgrounds = set(re.findall(r"48;5;(\d+)", "".join(written)))
    # Left to Rich, the page would be black, which is 16.
    assert "234" in backgrounds and "16" not in backgrounds


async def test_in_16_colours_the_bars_are_not_grey_on_grey(astral, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM", raising=False)
    written = []
    monkeypatch.setattr(Terminal, "write", lambda self, data: written.append(data))
    async with running(astral.session):
        pass
    for words in ("saved", " help"):
        codes = re.findall(rf"\x1b\[([\d;]+)m[^\x1b]*{words}", "".join(written))
        assert codes[-1].split(";")[-1] == "40"
