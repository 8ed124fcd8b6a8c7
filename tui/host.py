"""What a page may ask of the app. It lies below the pages, which the app itself has to import."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, Unpack

from msgspec.structs import replace
from textual.screen import Screen

from engine.refusal import Refusal
from saves.library import settings
from saves.session import Session
from saves.store.listing import Listing
from tui.drawing import DrawingApp
from tui.others import Others

if TYPE_CHECKING:
    from tui.hosting import Hosting

LearningStart: TypeAlias = Literal["list", "puzzle", "today"]


class Preferences(TypedDict, total=False):
    """The settings that a page can change."""

    theme: str
    motion: bool
    pictures: bool
    real_dice: bool
    public_address: str
    share_bind: str
    commands: tuple[str, ...]


class Host(DrawingApp):
    """Holds the user's settings and the table that is open, if any."""

    def __init__(self, session: Session | None) -> None:
        super().__init__()
        self.session = session
        self.settings = settings.load()
        self.others = Others(session, self._show_others_soon) if session else None
        self._is_following = False
        self.hosting: Hosting | None = None
        """It is None until the host first asks to share the open table."""
        self.recent_folder: Path | None = None
        """Where the last file was chosen, since the next is likely to lie beside it."""

    @property
    def wants_pictures(self) -> bool:
        return self.settings.pictures

    @property
    def wants_motion(self) -> bool:
        return self.settings.motion

    def first_page(self) -> Screen[None]:
        """The page at which the open table starts, or the lobby if none is open."""
        raise NotImplementedError

    def action_book(self) -> None:
        """Opens the rule book over whatever is showing."""
        raise NotImplementedError

    def learn(self, start: LearningStart) -> None:
        """Leaves the open table, if any, for the lessons and puzzles. They lead back to it."""
        raise NotImplementedError

    def on_mount(self) -> None:
        # Textual shows nothing while it mounts the app, so a page that is pushed now would be drawn twice.
        self.call_later(self._push_first_page)

    def _push_first_page(self) -> None:
        self.push_screen(self.first_page())

    async def on_unmount(self) -> None:
        if self.hosting:
            await self.hosting.stop()
        if self.session:
            self.session.close()

    def follow_table(self) -> None:
        """Starts to follow the open table's other writers, unless that has begun."""
        if self.session and self.session.listing.IS_STORED and not self._is_following:
            from saves.following import follow

            self._is_following = True
            # Hand over the function, since a coroutine warns if it is cancelled before it begins.
            start: Callable[[], object] = partial(
                follow, self.session, self.table_read, self.table_unreadable
            )
            self.run_worker(start, group="following")

    def table_read(self) -> None:
        """Called when the open table has changed, or can be read again."""
        raise NotImplementedError

    def table_unreadable(self, refusal: Refusal) -> None:
        raise NotImplementedError

    def show_others(self) -> None:
        """Brings the page up to date with what others have done, if they have done anything."""
        raise NotImplementedError

    def _show_others_soon(self) -> None:
        self.call_later(self.show_others)

    def host_table(self) -> "Hosting":
        """Returns what shares the open table. Nothing listens until `start_sharing`."""
        from tui.hosting import Hosting

        assert self.session
        if self.hosting is None:
            self.hosting = Hosting(self.session.listing, self._show_sharing_soon)
        return self.hosting

    def start_sharing(self, then: Callable[[], object]) -> None:
        """Shares the open table, afresh if it is shared already. `then` is called once it is listening."""
        hosting = self.host_table()
        hosting.is_starting = True

        async def start() -> None:
            await hosting.start(self.settings)
            if hosting.status and hosting is self.hosting:
                self.call_later(then)

        work: Callable[[], object] = start
        self.run_worker(work, group="starting to share", exclusive=True)

    def stop_sharing(self) -> None:
        if self.hosting:
            self.workers.cancel_group(self, "starting to share")
            self.hosting.is_starting = False
            work: Callable[[], object] = self.hosting.stop
            self.run_worker(work)

    def show_sharing(self, news: str) -> None:
        """Called when sharing starts or stops, or a guest comes or goes. `news` may be empty."""
        raise NotImplementedError

    def _show_sharing_soon(self, news: str) -> None:
        self.call_later(self.show_sharing, news)

    def sit_at(self, listing: Listing) -> Session:
        """Makes this the open table, and marks it as open. The page stays as it is."""
        self._close_table()
        session: Session = Session(listing, "the Runetable app")
        session.claim()
        self.session = session
        self.others = Others(session, self._show_others_soon)
        return session

    def open_table(self, listing: Listing) -> None:
        self.sit_at(listing)
        self.switch_screen(self.first_page())

    def leave_table(self) -> None:
        self._close_table()
        self.switch_screen(self.first_page())

    def _close_table(self) -> None:
        self.stop_sharing()
        self.hosting = None
        if self.session:
            self.session.close()
        if self.others:
            self.others.stop()
        self.workers.cancel_group(self, "following")
        self._is_following = False
        self.session = None
        self.others = None

    def prefer(self, **changes: Unpack[Preferences]) -> None:
        """Changes settings at once. Raises a Refusal if they cannot also be stored."""
        self.settings = replace(self.settings, **changes)
        if "theme" in changes:
            self.theme = self.settings.theme
        settings.store(self.settings)
