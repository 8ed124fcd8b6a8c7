"""Remakes the pictures in docs/, by playing the sample tables in the real app."""

import asyncio
import os
import re
import tempfile
from pathlib import Path
from random import Random

from saves.library import samples, settings
from saves.session import Session
from tui.app import Runetable

DOCS = Path(__file__).resolve().parent.parent / "docs"
PICTURES = {
    "arena": ("Duel in progress", [], []),
    "gm": ("The Sunken Vault", ["hurt g2 3"], ["w", "escape"]),
    "empress": ("The Weeping Pass", ["start ambush"], ["a"]),
}


async def picture(name, commands, keys):
    random, sample = Random(1), next(one for one in samples.samples() if one.name == name)
    session = Session(samples.lay_out(sample), "a script", lambda sides: random.randint(1, sides))
    for command in commands:
        session.run(command)
    async with Runetable(session).run_test(size=(96, 26)) as pilot:
        await pilot.press(*keys)
        await pilot.app.typed.join()
        await pilot.pause()
        # Without its web font, the picture needs nothing from elsewhere.
        return re.sub(r"\s*@font-face \{.*?\}", "", pilot.app.export_screenshot(), flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        settings.store(settings.Settings(motion=False))
        for file, scene in PICTURES.items():
            (DOCS / f"{file}.svg").write_text(asyncio.run(picture(*scene)), encoding="utf-8")
