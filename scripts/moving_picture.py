"""Remakes docs/pictures/duel.gif, by playing a duel in the real app with scripted dice.

Chromium draws each frame. The stage's clock is moved by hand, so a busy machine drops no frames.
"""

import asyncio
import io
import shutil
from typing import NamedTuple
from unittest.mock import patch

from PIL import Image
from playwright.async_api import async_playwright
from screenshots import CELL_WIDTH, FOLDER, SIZE, own_data_folder, screenshot

from saves.session import Session
from saves.store import tables
from tui.app import Runetable
from tui.astral.stage.widget import FRAME, Stage

PIXELS_PER_COLUMN = 8
STEP = 0.07
"""Seconds between the frames of a motion."""

SETUP = ["wizard Ilsabet", "wizard Corvin", "challenge Ilsabet Corvin power=25 technique=60"]
SETUP += ["accept armor=30 power=35 technique=45 quickness=40", "commit armor=25 quickness=40"]


class Move(NamedTuple):
    """The keys that point at an action, and the dice of the mover and of the rival."""

    keys: list[str]
    dice: tuple[int, int]


MOVES = [
    Move(["right"], (78, 31)),
    Move(["right"], (83, 40)),
    Move(["right"] * 4, (71, 38)),
    Move(["right"], (22, 67)),
    Move(["right"], (74, 45)),
]


class Frame(NamedTuple):
    svg: str
    seconds: float


async def play():
    """Play the duel, and return its frames."""
    dice = iter([face for move in MOVES for face in move.dice])
    session = Session(tables.create("Ilsabet v Corvin", "astral"), "a script", lambda sides: next(dice))
    for command in SETUP:
        session.run(command)
    frames = []

    with patch("tui.astral.stage.widget.monotonic", return_value=0.0) as clock:
        async with Runetable(session).run_test(size=SIZE) as pilot:

            async def press(key):
                await pilot.press(key)
                await pilot.app.typed.join()

            async def hold(seconds):
                await pilot.pause(FRAME * 3)
                frames.append(Frame(screenshot(pilot.app), seconds))

            await hold(1.2)
            for move in MOVES:
                for key in move.keys[:-1]:
                    await press(key)
                    await hold(0.2)
                await press(move.keys[-1])
                await hold(1.1)
                await press("enter")
                while pilot.app.screen.query_one(Stage).seconds_left:
                    await hold(STEP)
                    clock.return_value += STEP
                await hold(1.5)
            # The chart of the winner's chances is worked out in the background.
            while any(worker.group == "review" for worker in pilot.app.workers):
                await pilot.pause(FRAME)
            await hold(3)
    return frames


async def draw(frames):
    """Return each frame as an image, without the window that Rich draws around it."""
    scale = PIXELS_PER_COLUMN / CELL_WIDTH
    columns, rows = SIZE
    # The cells have a margin of 9 units at each side of the SVG, and 42.5 above.
    style = f"position: absolute; left: {-9 * scale}px; top: {-42.5 * scale}px; "
    style += f"width: {(columns * CELL_WIDTH + 18) * scale}px; font-variant-ligatures: none"
    viewport = {"width": columns * PIXELS_PER_COLUMN, "height": rows * 2 * PIXELS_PER_COLUMN}
    images = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
        )
        page = await browser.new_page(viewport=viewport)
        for frame in frames:
            await page.set_content(f"<style>body {{ overflow: hidden }} svg {{ {style} }}</style>{frame.svg}")
            images.append(Image.open(io.BytesIO(await page.screenshot())).convert("RGB"))
        await browser.close()
    return images


def write_gif(frames, images):
    """Give all frames one palette, so that the file need hold only the pixels that change."""
    width, height = images[0].size
    held = [image for frame, image in zip(frames, images, strict=True) if frame.seconds > 1]
    strip = Image.new("RGB", (width, height * len(held)))
    for index, image in enumerate(held):
        strip.paste(image, (0, height * index))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [round(frame.seconds * 1_000) for frame in frames]
    first.save(FOLDER / "duel.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    with own_data_folder(motion=True):
        frames = asyncio.run(play())
    write_gif(frames, asyncio.run(draw(frames)))
