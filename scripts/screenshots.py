"""Remakes the pictures in docs/pictures/, by playing the sample tables in the real app."""

import asyncio
import os
import re
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from saves.library import samples, settings
from saves.session import Session
from tui.app import Runetable

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"


class Picture(NamedTuple):
    """A sample table, and what is run and then pressed before the picture is taken."""

    sample: str
    commands: list[str]
    keys: list[str]
    size: tuple[int, int] = (140, 45)


PICTURES = {
    "arena": Picture("Duel in progress", commands=[], keys=[]),
    "gm": Picture("The Sunken Vault", commands=["hurt g2 3"], keys=["w", "escape"]),
    "adventure": Picture(
        "The Dry Mile",
        commands=["enter 1", "enter 2", "enter 3", "read", "hook 1", "fight"],
        keys=["w", "escape"],
    ),
    "empress": Picture("The Weeping Pass", commands=["start ambush"], keys=["a"]),
}


async def take(picture):
    random = Random(1)
    sample = next(
        sample for sample in (*samples.adventures(), *samples.samples()) if sample.name == picture.sample
    )
    session = Session(samples.create_sample_table(sample), "a script", lambda sides: random.randint(1, sides))
    for command in picture.commands:
        session.run(command)
    async with Runetable(session).run_test(size=picture.size) as pilot:
        await pilot.press(*picture.keys)
        await pilot.app.typed.join()
        # The odds on a card are worked out in the background.
        await pilot.pause(1)
        # Without its web font, the picture needs nothing from elsewhere.
        return re.sub(r"\s*@font-face \{.*?\}", "", pilot.app.export_screenshot(), flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        os.environ["COLORTERM"] = "truecolor"
        settings.store(settings.Settings(motion=False))
        for file, picture in PICTURES.items():
            svg = asyncio.run(take(picture))
            (FOLDER / f"{file}.svg").write_text(svg, encoding="utf-8")
