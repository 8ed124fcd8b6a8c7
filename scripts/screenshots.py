"""Remakes the still pictures of the terminal in docs/pictures/, by playing in the real app."""

import asyncio
import html
import os
import re
import tempfile
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

from rich.cells import cell_len

from saves.exchange.adventures import import_adventure
from saves.library import samples, settings
from saves.session import Session
from saves.store import tables
from tui.app import Runetable

DOCS = Path(__file__).resolve().parent.parent / "docs"
FOLDER = DOCS / "pictures"
SIZE = (140, 45)

# The measures of a cell in Rich's SVG, and how far its top is above the baseline of its text.
CELL_WIDTH, CELL_HEIGHT, ASCENT = 12.2, 24.4, 18.5
BLOCKS = {"▀": (0, 0.5)} | {glyph: (1 - n / 8, n / 8) for n, glyph in enumerate("▁▂▃▄▅▆▇█", start=1)}
"""Where each block character starts and how tall it is, in cells."""
TEXT_RUN = re.compile(r'(<text class="([^"]+)" x="([\d.]+)" y="([\d.]+)"[^>]*>)([^<]*[▀-█][^<]*)</text>')


class Picture(NamedTuple):
    """A table, and what is run and then pressed before the picture is taken."""

    table: str
    """The name of a sample table, or else of a new one for Warrior, Rogue & Mage."""
    commands: list[str]
    keys: list[str]
    adventure_page: str | None = None
    """A page of the manual, whose example adventure is imported first."""


TO_THE_FIRST_FIGHT = ["enter 1", "enter 2", "enter 3", "read", "hook 1", "fight"]
PICTURES = {
    "arena": Picture("Duel in progress", commands=[], keys=[]),
    "gm": Picture("The Sunken Vault", commands=["hurt g2 3"], keys=["w", "escape"]),
    "adventure": Picture("The Dry Mile", commands=TO_THE_FIRST_FIGHT, keys=["w", "escape"]),
    "empress": Picture("The Weeping Pass", commands=["start ambush"], keys=["a"]),
    "new-hero": Picture("Friday", commands=[], keys=["N", "2"]),
    "old-mill": Picture(
        "Monday",
        commands=["surprise", "surprise", "enter 1", "read", "hook 1 who=party", "enter 2", "hook 1"],
        keys=["w", "escape"],
        adventure_page="writing-an-adventure.md",
    ),
}


@contextmanager
def own_data_folder(*, motion=False):
    """Keep the pictures' tables and settings apart from the user's."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        os.environ["COLORTERM"] = "truecolor"
        settings.store(settings.Settings(motion=motion))
        yield


def open_table(picture):
    """Make the picture's table, with seeded dice, and run its commands."""
    known = {sample.name: sample for sample in (*samples.adventures(), *samples.samples())}
    if picture.table in known:
        listing = samples.create_sample_table(known[picture.table])
    else:
        listing = tables.create(picture.table, "wrm")
    random = Random(1)
    session = Session(listing, "a script", lambda sides: random.randint(1, sides))
    if picture.adventure_page:
        page = (DOCS / picture.adventure_page).read_text(encoding="utf-8")
        file = Path(os.environ["RUNETABLE_HOME"]) / "mill.md"
        file.write_text(re.search(r"(?s)```markdown\n(.*?)```", page)[1], encoding="utf-8")
        import_adventure(session, file)
    for command in picture.commands:
        session.run(command)
    return session


def _draw_blocks(run):
    opening, style, x, y, text = run.groups()
    x, top = float(x), float(y) - ASCENT
    text = html.unescape(text)
    shapes = []
    for glyph, repeats in groupby(text):
        width = cell_len("".join(repeats)) * CELL_WIDTH
        if glyph in BLOCKS:
            start, height = (share * CELL_HEIGHT for share in BLOCKS[glyph])
            shapes.append(
                f'<rect class="{style}" x="{x:.1f}" y="{top + start:.1f}" width="{width:.1f}" '
                f'height="{height + 0.25:.2f}" shape-rendering="crispEdges"/>'
            )
        x += width
    words = re.sub("[▀-█]", "\N{NO-BREAK SPACE}", text)
    return "".join(shapes) + (f"{opening}{html.escape(words)}</text>" if words.strip() else "")


def screenshot(app):
    """Return the screen as an SVG that needs no web font.

    Block characters become rectangles, since most fonts leave seams between them in the pixel art.
    """
    svg = re.sub(r"\s*@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)
    return TEXT_RUN.sub(_draw_blocks, svg)


async def take(picture):
    async with Runetable(open_table(picture)).run_test(size=SIZE) as pilot:
        await pilot.press(*picture.keys)
        await pilot.app.typed.join()
        # The odds on a card are worked out in the background.
        await pilot.pause(1)
        return screenshot(pilot.app)


if __name__ == "__main__":
    with own_data_folder():
        for name, picture in PICTURES.items():
            (FOLDER / f"{name}.svg").write_text(asyncio.run(take(picture)), encoding="utf-8")
