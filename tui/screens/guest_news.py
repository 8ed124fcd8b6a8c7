"""What a page says of the players at their seats: how many are here, who comes and goes, and their talk."""

from itertools import takewhile

from textual.content import Content

from engine.core.events import Event
from engine.core.seating.events import Requested, Said, Whispered
from saves.moment import Moment
from saves.session import Session
from tui.screens.page import Page
from tui.widgets.keybar import key, keys_of
from tui.widgets.paint import Part, clickable, text

_MOST_HEARD = 3

_INVITING = "Invite players: share the table with phones and terminals"
INVITE_KEY = key("ampersand,f5", "share_table", "invite", _INVITING, shown="&")
"""For the pages on which an evening begins."""
QUIET_INVITE_KEY = key("ampersand,f5", "share_table", about=_INVITING, shown="&")
"""For a table's other pages, where the key works but is not in the key bar."""


class GuestNews:
    def __init__(self, page: Page, session: Session) -> None:
        self._page = page
        self._session = session
        self._last_news = ""
        self._heard: list[str] = []
        """What the players last said, newest first."""

    def status(self) -> Content:
        """Says that the table is shared, if it is, and how many have joined."""
        hosting = self._page.runetable.hosting
        if not (hosting and hosting.is_on):
            return text()
        parts: list[Part] = [("● shared", "bold $success"), f" · {hosting.players_here} here"]
        if hosting.watching:
            parts.append(f" · {hosting.watching} watching")
        if hosting.players_lost:
            parts.append((f" · {hosting.players_lost} lost", "bold $warning"))
        return text(clickable(text(*parts), "screen.share_table"), "  ")

    def show_news(self, news: str) -> None:
        """Shows a change among the guests. Their comings and goings never hide another notice."""
        if news.startswith("✗"):
            self._page.show_notice(news, "$error")
        elif news and self._page.notice in ("", self._last_news):
            self._page.show_notice(news)
        self._last_news = news or self._last_news

    def show_talk(self, before: Moment) -> None:
        """Make a notice of what players have said since `before`, and of acts that no hint line offers."""
        if not self._session.table.seats:
            return
        entries = takewhile(lambda entry: entry.number >= before.next_number, self._session.past.standing())
        kinds: tuple[type[Event], ...] = (Said, Whispered)
        if not any(entry.action == "hint" for entry in keys_of(self._page)):
            kinds += (Requested,)
        heard = [
            event for entry in entries if entry.seat for event in entry.events if isinstance(event, kinds)
        ]
        if not heard:
            return
        # What has not been answered yet stays, behind what is new.
        if self._page.notice != self._talk_notice():
            self._heard = []
        self._heard = [*(event.words() for event in heard), *self._heard][:_MOST_HEARD]
        self._page.show_notice(self._talk_notice(), "bold $accent")

    def _talk_notice(self) -> str:
        return f'{"  ·  ".join(self._heard)}  (" answers)'
