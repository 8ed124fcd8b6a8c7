"""The frame of every full screen, and the keys that work on all of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar, cast

from textual.app import ComposeResult
from textual.content import Content

from engine.dice import rolling
from engine.dice.expression import parse
from engine.refusal import Refusal
from saves.session import fair_roll
from tui.dialogs.dialog import Dialog
from tui.dialogs.menu import Item, Menu
from tui.screen import FittedScreen
from tui.themes import DARK, LIGHT
from tui.widgets.boxes import Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key, keys_of
from tui.widgets.paint import KEY, MUTED, apart, cell, hanging, lines, text

if TYPE_CHECKING:
    from tui.app import Runetable

R = TypeVar("R")
Action = Callable[[], object]


class Page(FittedScreen[None]):
    HELP = ""
    BLANK = True
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        key("r", "dice", about="Dice and odds: roll anything"),
        key("b,f3", "book", about="Book: search the rules, rulings and bestiary"),
        key("R,shift+r", "real_dice", about="Real dice on or off"),
        key("T,shift+t", "theme", about="Theme: light or dark"),
        key("M,shift+m", "motion", about="Motion on or off"),
        key("ctrl+p", "palette", "menu", shown="^p"),
        key("question_mark,f1", "help", "help", "Help for this screen", shown="?"),
        key("f2", "about", about="About Runetable and its games"),
        key("q", "app.quit", about="Quit; everything is saved already"),
    ]

    last_dice = ""

    def __init__(self) -> None:
        super().__init__()
        self._notice = Content()

    @property
    def runetable(self) -> "Runetable":
        return cast("Runetable", self.app)

    def compose(self) -> ComposeResult:
        yield Painted(lambda width: apart(self.heading(), self.status(), width), id="top")
        with Down(id="body"), Down(id="column"):
            yield from self.body()
            yield Painted(self._paint_notice, id="notice")
        yield KeyBar()

    def _paint_notice(self, width: int) -> Content:
        """A refusal is worth more of a small screen than a report, which the log has in full."""
        most = 6 if self.tall else 4 if self._notice.plain.startswith("✗") else 2
        rows = self._notice.wrap(max(width, 8))
        if len(rows) > most:
            rows[most - 1 :] = [cell(text(rows[most - 1].rstrip(), " …"), width)]
        return lines(rows) if self._notice.plain else text()

    def body(self) -> ComposeResult:
        yield from ()

    def heading(self) -> Content:
        return text(("Runetable", "bold"))

    def status(self) -> Content:
        return text(("real dice", "bold $accent") if self.runetable.settings.real_dice else "")

    def show(self) -> None:
        """Brings every widget up to date, in place."""
        for painted in self.query(Painted):
            painted.repaint()

    def on_mount(self) -> None:
        with self.refusals():
            self.show()

    @property
    def notice(self) -> str:
        return self._notice.plain

    def saying(self, notice: str, style: str = "$secondary") -> Self:
        self._notice = text((notice, style))
        for painted in self.query("#notice").results(Painted):
            painted.repaint()
        return self

    @contextmanager
    def refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.saying(f"✗ {refusal}", "$error")

    def ask(self, dialog: Dialog[R], then: Callable[[R], object] | None = None) -> None:
        """`then` gets the answer, unless the dialog is cancelled."""

        def answered(answer: R | None) -> None:
            if answer is not None and then:
                with self.refusals():
                    then(answer)

        if self.is_active:
            self.saying("")
            self.app.push_screen(dialog, answered)

    def go(self, page: "Page") -> None:
        if self.is_active:
            self.app.switch_screen(page)

    def menu_items(self) -> list[Item[Action]]:
        keys = [one for one in keys_of(self) if one.about]
        return [
            Item(one.about, partial(self.call_later, self.run_action, one.action), one.shown) for one in keys
        ]

    def action_palette(self) -> None:
        self.ask(Menu("Everything you can do here", self.menu_items()), lambda action: action())

    def action_help(self) -> None:
        from tui.dialogs.reader import Reader

        keys = [one for one in keys_of(self) if one.about]

        def paint(width: int) -> Content:
            table = [row for one in keys for row in hanging((f"{one.shown:>6}  ", KEY), one.about, width)]
            return lines(
                [self.HELP, "", *table, "", ("ctrl+p lists these and more. The mouse works too.", MUTED)]
            )

        self.ask(Reader("Help", paint))

    def action_book(self) -> None:
        self.runetable.action_book()

    def action_about(self) -> None:
        from importlib.metadata import distribution

        from tui.dialogs.manual import manual

        package = distribution("runetable")
        self.ask(manual(f"Runetable {package.version}", package.read_text("licenses/NOTICE.md") or ""))

    def action_dice(self) -> None:
        from tui.dialogs.dice_tray import DiceTray

        def roll(dice: str) -> None:
            Page.last_dice = dice
            self.roll(dice)

        self.ask(DiceTray(Page.last_dice), roll)

    def roll(self, dice: str) -> None:
        self.saying(f"Roll: {rolling.roll(parse(dice), fair_roll)}")

    def _prefer(self, notice: str, **changes: object) -> None:
        self.saying(notice)
        with self.refusals():
            self.runetable.prefer(**changes)
        self.show()

    def action_real_dice(self) -> None:
        on = not self.runetable.settings.real_dice
        self._prefer(
            "Real dice: you will be asked for each die." if on else "Runetable rolls the dice.", real_dice=on
        )

    def action_theme(self) -> None:
        self._prefer("", theme=LIGHT.name if self.app.theme == DARK.name else DARK.name)

    def action_motion(self) -> None:
        on = not self.runetable.settings.motion
        self._prefer(f"Motion is {'on' if on else 'off'}.", motion=on)
