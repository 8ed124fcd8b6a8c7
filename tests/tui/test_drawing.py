"""Our quicker ways of drawing give what Textual's own would."""

import pytest
from textual.content import Content, Span
from textual.screen import Screen
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from tests.tui.driver import running
from tests.tui.tracker.mill import mill
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Canvas
from tui.widgets.strips import DrawnLine, Ink, strip_of

LARGE = (140, 45)


def cells(strips):
    return [
        [(letter, str(segment.style)) for segment in strip for letter in segment.text] for strip in strips
    ]


@pytest.mark.parametrize("width", [0, 3, 4, 9, 20])
@pytest.mark.parametrize(
    "spans",
    [
        [],
        [Span(0, 4, "bold red"), Span(2, 7, "blue on green"), Span(3, 3, "italic")],
        [Span(1, 5, "on white 20%"), Span(0, 99, Style(underline=True)), Span(1, 5, "not bold yellow")],
    ],
)
def test_a_line_is_styled_cut_and_padded_as_content_would_be(spans, width):
    base = Style.parse("white on black")
    content = Content("ab李雷 cde", spans)
    theirs = Strip(content.render_segments(base)).adjust_cell_length(width, base.rich_style)
    ours = strip_of(DrawnLine(content.plain, tuple(spans)), width, Ink(base, Style.parse, "any"))
    assert cells([ours]) == cells([theirs])


@pytest.mark.parametrize("keys", [(), ("T",), ("down", "T", "f", "space"), ("b", "down"), ("r", "'3d6")])
async def test_a_canvas_pads_and_colours_its_lines_as_any_widget_would(tmp_path, keys):
    with mill(tmp_path) as gm:
        async with running(gm.session, LARGE) as app:
            await app.press(*keys)
            shown = [canvas for canvas in app.app.screen.query(Canvas) if canvas.size]
            assert len(shown) > 1
            for canvas in shown:
                whole = canvas.outer_size.region
                assert cells(canvas.render_lines(whole)) == cells(Widget.render_lines(canvas, whole))


@pytest.mark.parametrize("key", ["r", ":"])
async def test_the_page_behind_a_dialog_is_dimmed_as_textual_would(tmp_path, monkeypatch, key):
    async def behind(app):
        dialog = app.app.screen
        dialog.refresh()
        await app.settle()
        return cells(dialog.render_lines(dialog.outer_size.region))

    with mill(tmp_path) as gm:
        async with running(gm.session, LARGE) as app:
            await app.press(key)
            ours = await behind(app)
            monkeypatch.setattr(Dialog, "render", Screen.render)
            assert ours == await behind(app)
            assert any("Water drips" in "".join(letter for letter, _ in line) for line in ours)
