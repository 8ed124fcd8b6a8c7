"""Real Chromium at a table that is shared on loopback."""

import asyncio
import json
import shutil
from contextlib import AsyncExitStack, asynccontextmanager

from playwright.async_api import async_playwright, expect

from saves.session import Session
from tui.serve.server import serving
from tui.serve.status import Options

CHROMIUM = shutil.which("chromium")
SITE = "table.test"
"""A browser grants 127.0.0.1 what it grants https, which a phone on the Wi-Fi does not get."""
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
PATIENCE = 30
"""Seconds after which a test that waits for something gives up."""
UNWANTED_FEATURES = [
    # Each device is a new window, whose unseen address bar would start a renderer of its own.
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    # Chromium heeds only the last such list, so this repeats what matters of Playwright's own.
    "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "PaintHolding", "OptimizationHints",
    "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch",
]  # fmt: skip


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


@asynccontextmanager
async def chromium():
    expect.set_options(timeout=PATIENCE * 1_000)
    # No other name resolves, so the browser can reach nothing but the table.
    rules = f"--host-resolver-rules=MAP {SITE} 127.0.0.1, MAP * ~NOTFOUND"
    features = f"--disable-features={','.join(UNWANTED_FEATURES)}"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=[rules, features, "--no-proxy-server"]
        )
        yield browser
        await browser.close()


class Wire:
    """Stands between a page and the hub, to lose or hold back what a test asks it to."""

    def __init__(self):
        self.acts = []
        """Each act that the page has sent, as often as it has sent it."""
        self.loses = lambda message: False
        """Says whether a message of the hub's is lost."""
        self.socket = None

    def join(self, socket):
        self.socket = socket
        hub = socket.connect_to_server()

        def from_page(text):
            message = json.loads(text)
            if "verb" in message:
                self.acts.append(message)
            hub.send(text)

        def from_hub(text):
            if not self.loses(json.loads(text)):
                socket.send(text)

        socket.on_message(from_page)
        hub.on_message(from_hub)


class Room:
    """The host of one table, and the devices around it."""

    def __init__(self, browser):
        self.faults = []
        """Whatever a page threw, was refused by its policy, or asked of another site."""
        self.server = None
        self._browser = browser
        self._port = 0
        self._hosting = AsyncExitStack()
        self._devices = AsyncExitStack()

    async def share(self, gm, roll=None):
        """Share the table, on the same port as before if it has been shared before."""
        session = Session(gm.listing, "a test's hub", roll or (lambda sides: sides - 1))
        self._hosting.enter_context(session)
        options = Options(bind="127.0.0.1", port=self._port, ssh_port=0, public_address=SITE)
        self.server = await self._hosting.enter_async_context(serving(session, options))
        self._port = self.server.port

    async def stop_sharing(self):
        await self._hosting.aclose()

    async def close(self):
        await self._devices.aclose()
        await self.stop_sharing()

    def link(self, token):
        return f"http://{SITE}:{self._port}/#{token}"

    async def device(self, kind=PHONE, **options):
        context = await self._browser.new_context(**kind, **options)
        self._devices.push_async_callback(context.close)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._check_console)
        page.on("response", self._check_response)
        page.on("request", self._check_request)
        return page

    async def sit(self, seat, kind=PHONE, *, wire=None, own_clock=False, **options):
        """Open a seat's link. A page with its `own_clock` can be moved on in time."""
        page = await self.device(kind, **options)
        if own_clock:
            await page.clock.install()
        if wire:
            await page.route_web_socket("**/ws", wire.join)
        await page.goto(self.link(self.server.hub.tokens[seat]))
        await expect(page.get_by_role("banner")).to_be_visible()
        return page

    def _check_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _check_response(self, response):
        if not response.ok:
            self.faults.append(f"{response.status} {response.url}")

    def _check_request(self, request):
        if not request.url.startswith(f"http://{SITE}:"):
            self.faults.append(request.url)


def button(within, name):
    return within.get_by_role("button", name=name).first


async def open_tab(page, title):
    await button(page.get_by_role("navigation"), title).click()


def current(gm):
    """Return the GM, who has caught up with what the guests did."""
    gm.session.catch_up()
    return gm


async def spills_sideways(page):
    return await page.evaluate(
        "[...document.querySelectorAll('html, .banner, .panel, dialog')]"
        ".some((box) => box.scrollWidth > box.clientWidth)"
    )
