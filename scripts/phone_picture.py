"""Remakes docs/pictures/phone.png: a player's real page, in Chromium at the size of a phone."""

import asyncio
import shutil

from playwright.async_api import async_playwright
from screenshots import FOLDER, PICTURES, open_table, own_data_folder

from tui.serve.server import serving
from tui.serve.status import Options

PHONE = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 2, "is_mobile": True}
COMMANDS = ["invite Pat Dorrit", "next", "next", "attack Dorrit g1"]


async def take():
    with open_table(PICTURES["adventure"]) as session:
        for command in COMMANDS:
            session.run(command)
        options = Options(bind="127.0.0.1", port=0, ssh_port=0)
        async with serving(session, options) as server, async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
            )
            page = await browser.new_page(**PHONE, color_scheme="dark", reduced_motion="reduce")
            await page.goto(f"http://127.0.0.1:{server.port}/#{server.hub.tokens['Pat']}")
            await page.get_by_role("button", name="Sword").first.wait_for()
            await page.screenshot(path=FOLDER / "phone.png")
            await browser.close()


if __name__ == "__main__":
    with own_data_folder():
        asyncio.run(take())
