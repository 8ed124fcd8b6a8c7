"""The frame of every full screen, and the keys that work on all of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip

from engine.dice import rolling, wording
from engine.dice.expression import parse
from engine.refusal import Refusal
from saves.moment import Moment
from saves.session import fair_roll
from tui.dialogs.books.topics import by_topic, topic_of
from tui.host import Host, Preferences
from tui.screen import FittedScreen
from tui.themes import DARK, LIGHT
from tui.widgets.boxes import Down, blank_lines
from tui.widgets.canvas import Painted
from tui.widgets.keybar import Key, KeyBar, key, keys_of
from tui.widgets.paint import cell, left_and_right, lines, text

if TYPE_CHECKING:
    from tui.dialogs.dialog import Dialog
    from tui.dialogs.menu import Item, Menu

AnswerT = TypeVar("AnswerT")

Action = Callable[[], object]
"""What a menu item does when it is chosen."""


class Page(FittedScreen[None]):
    """A heading and status at the top, then the `body`, a notice, and the key bar."""

    HELP = ""
    """The paragraph that follows the list of keys in this page's help."""
    WANTED_SOON: tuple[str, ...] = ("tui.dialogs.menu",)
    """The modules of its everyday dialogs. The app imports them after the first frame, so no key waits."""
    MAIN_KEYS: tuple[str, ...] = ("enter",)
    """The keys that lead the key bar whenever they are in it, spelled as it shows them."""
    BLANK = True
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        key("r", "dice", about="Dice and odds: roll anything"),
        key("b,f3", "book", about="Book: search the rules, rulings and bestiary"),
        key("R,shift+r", "real_dice", about="Real dice on or off"),
        key("T,shift+t", "theme", about="Theme: light or dark"),
        key("M,shift+m", "motion", about="Motion on or off"),
        key("f4", "pictures", about="Pictures: pixel art or plain figures"),
        key("ctrl+p", "palette", "menu", shown="^p"),
        key("question_mark,f1", "help", "help", "Help for this screen", shown="?"),
        key("f2", "about", about="About Runetable and its games"),
        key("q", "app.quit", about="Quit; everything is saved already"),
    ]

    last_dice = ""
    """What was last rolled from the dice tray, on any page."""

    def __init__(self) -> None:
        super().__init__()
        self._notice = Content()
        self._notice_line = Painted(self._paint_notice, id="notice")
        self._unreadable_notice = ""
        self.after_dialogs: Callable[[Any], object] | None = None
        """What to do with this page, once, when the last dialog over it has closed.

        It takes the page's own type, which an attribute of the base class cannot name.
        """

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop)

    @property
    def runetable(self) -> Host:
        assert isinstance(self.app, Host)
        return self.app

    # What a page fills in.

    def body(self) -> ComposeResult:
        yield from ()

    def heading(self) -> Content:
        return text(("Runetable", "bold"))

    def status(self) -> Content:
        return text(("real dice", "bold $accent") if self.runetable.settings.real_dice else "")

    @property
    def spare_keys(self) -> tuple[str, ...]:
        """The actions to leave out of the key bar just now. Their keys still work."""
        return ()

    def show(self) -> None:
        """Brings every widget up to date, in place."""
        for painted in self.walk_children(Painted):
            painted.repaint()

    def greet(self) -> None:
        """Called on the page at which a table opens, after its first frame, unless a key came sooner."""

    def menu_items(self) -> "list[Item[Action]]":
        """What ctrl+p lists."""
        from tui.dialogs.menu import Item

        return [
            Item(
                entry.about,
                partial(self.call_later, self.run_action, entry.action),
                entry.shown,
                topic_of(entry.action),
            )
            for entry in self.described_keys()
        ]

    # The frame.

    def compose(self) -> ComposeResult:
        yield Painted(self._paint_top, id="top")
        with Down(id="body"), Down(id="column"):
            yield from self.body()
            yield self._notice_line
        yield KeyBar(left_out=lambda: self.spare_keys, main_keys=self.MAIN_KEYS)

    def _paint_top(self, width: int) -> Content:
        return left_and_right(text(("◆ ", "$primary"), self.heading()), self.status(), width)

    def on_mount(self) -> None:
        with self.showing_refusals():
            self.show()

    # Other writers.

    def keep_up(self, before: Moment) -> bool:
        """Shows what others have done to the table since `before`. Says no if that has to wait."""
        return True

    @on(events.ScreenResume)
    def _show_what_waited(self) -> None:
        # A change may have come before the page was ready, or have been waiting for a dialog to close.
        self.call_later(self.runetable.show_others)

    def show_unreadable(self, refusal: Refusal) -> None:
        self._unreadable_notice = f"✗ {refusal}"
        self.show_notice(self._unreadable_notice, "$error")

    def forget_unreadable(self) -> None:
        if self.notice and self.notice == self._unreadable_notice:
            self.show_notice("")

    # The notice.

    @property
    def notice(self) -> str:
        return self._notice.plain

    def show_notice(self, notice: str, style: str = "$secondary") -> Self:
        """Shows a notice above the key bar, or clears it. Returns the page, which need not be mounted yet."""
        self._notice = text((notice, style))
        if self._notice_line.is_attached:
            self._notice_line.repaint()
        return self

    def show_fault(self, fault: str | Refusal) -> Self:
        """Shows why something was not done, as the notice. Returns the page."""
        return self.show_notice(f"✗ {fault}", "$error")

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Shows a Refusal that is raised inside as the notice."""
        try:
            yield
        except Refusal as refusal:
            self.show_fault(refusal)

    def _paint_notice(self, width: int) -> Content:
        if not self.notice:
            return text()
        most = self._most_notice_rows()
        rows = self._notice.wrap(max(width, 8))
        if len(rows) > most:
            last = cell(text(rows[most - 1].rstrip(), " …"), width)
            rows = [*rows[: most - 1], last]
        return lines(rows)

    def _most_notice_rows(self) -> int:
        if self.tall:
            return 6
        # A refusal is worth more of a small screen than a report, which the log has in full.
        return 4 if self.notice.startswith("✗") else 2

    # Dialogs and other pages.

    def ask(self, dialog: "Dialog[AnswerT]", then: Callable[[AnswerT], object] | None = None) -> None:
        """Opens a dialog. `then` gets its answer, unless it is cancelled, and may raise a Refusal."""

        def answered(answer: AnswerT | None) -> None:
            if answer is not None and then:
                with self.showing_refusals():
                    then(answer)

        if self.is_active:
            self.show_notice("")
            self.app.push_screen(dialog, answered)

    def on_screen_resume(self) -> None:
        if self.after_dialogs:
            # A dialog's answer may yet open another.
            self.call_later(self._follow_dialogs)

    def _follow_dialogs(self) -> None:
        if self.after_dialogs and self.is_active:
            action, self.after_dialogs = self.after_dialogs, None
            with self.showing_refusals():
                action(self)

    def offer_actions(self, menu: "Menu[Action]") -> None:
        """Opens a menu, and does what is chosen."""
        self.ask(menu, lambda action: action())

    def switch_to(self, page: "Page") -> None:
        """Replaces this page with another."""
        if self.is_active:
            self.app.switch_screen(page)

    # The keys of every page. Dialogs are imported as they are opened, for a quick start.

    def action_palette(self) -> None:
        from tui.dialogs.menu import Menu

        topics = by_topic(self.menu_items(), lambda item: item.kind or topic_of(""))
        items = [item._replace(kind=topic) for topic, found in topics.items() for item in found]
        self.offer_actions(Menu("Everything you can do here", items))

    def action_help(self) -> None:
        from tui.dialogs.books.help import Help

        self.ask(Help(self.HELP, self.described_keys()))

    def described_keys(self) -> list[Key]:
        """List the keys that help and the palette describe."""
        return [entry for entry in keys_of(self) if entry.about]

    def action_book(self) -> None:
        self.runetable.action_book()

    def action_about(self) -> None:
        from importlib.metadata import distribution

        from tui.dialogs.books.manual import manual

        package = distribution("runetable")
        notice = package.read_text("licenses/NOTICE.md") or ""
        self.ask(manual(f"Runetable {package.version}", notice))

    def action_dice(self) -> None:
        from tui.dialogs.dice_tray import DiceTray

        def remember_and_roll(dice: str) -> None:
            Page.last_dice = dice
            self.roll(dice)

        self.ask(DiceTray(Page.last_dice), remember_and_roll)

    def roll(self, dice: str) -> None:
        self.show_notice(f"Roll: {wording.told(dice, rolling.roll(parse(dice), fair_roll))}")

    def action_real_dice(self) -> None:
        if self.runetable.settings.real_dice:
            self._change_settings("Runetable rolls the dice.", real_dice=False)
        else:
            self._change_settings("Real dice: you will be asked for each die.", real_dice=True)

    def action_theme(self) -> None:
        other = LIGHT if self.app.theme == DARK.name else DARK
        self._change_settings("", theme=other.name)

    def action_motion(self) -> None:
        if self.runetable.settings.motion:
            self._change_settings("Motion is off.", motion=False)
        else:
            self._change_settings("Motion is on.", motion=True)

    def action_pictures(self) -> None:
        if self.runetable.settings.pictures:
            self._change_settings("Plain figures stand in for the pictures.", pictures=False)
        else:
            self._change_settings("Pictures are on, where the terminal has the colours.", pictures=True)

    def _change_settings(self, notice: str, **changes: Unpack[Preferences]) -> None:
        self.show_notice(notice)
        with self.showing_refusals():
            self.runetable.prefer(**changes)
        self.show()


WayBack = Callable[[str], Page]
"""Makes the page to go back to, given the id of the character to select there, or "" for no preference."""
