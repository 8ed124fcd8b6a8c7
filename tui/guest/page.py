"""The guest's page: tabs above, one pane, and beneath it what is asked of the seat."""

from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.seat_view import Action, Ask, SeatView
from tui.art.parts import ACT_HERE, LABEL, key_cap
from tui.dialogs.dialog import Dialog
from tui.guest.acting import Acting, all_actions
from tui.guest.action_menu import ActionMenu
from tui.guest.link import Link
from tui.guest.panes.duel import MOVE_KEYS, DuelPane
from tui.guest.panes.ladder import LadderPane
from tui.guest.panes.pane import Pane
from tui.guest.panes.reading import LogPane, MapPane, StoryPane
from tui.guest.panes.sheet import SheetPane
from tui.guest.panes.table import TablePane
from tui.guest.tale.options import passing
from tui.guest.tale.pane import TalePane
from tui.screen import FittedScreen
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key, keys_of
from tui.widgets.paint import KEY, cell, clickable, first_lines, hanging, lines, short, text, wrapped

DOUBLE_PRESS_SECONDS = 0.4
"""An action this soon after the last is a key that bounced, and may have landed on a new view."""
_MOST_ASKS = 2
_MOST_NOTICE_LINES = 3
_NO_UNDO = (
    "You can undo only your own act, straight away, and not one that rolled dice or ended a turn. "
    "Ask the host."
)


class _Help(Dialog[None]):
    BINDINGS = [key("escape,question_mark,enter,q", "cancel", "close")]

    def __init__(self, page: "SeatPage") -> None:
        super().__init__("Help")
        self._keys = [entry for entry in keys_of(page) if entry.about]

    def body(self) -> ComposeResult:
        rows = [text(cell((entry.shown, KEY), 8), entry.about) for entry in self._keys]
        yield Painted(lambda width: lines(rows))


class SeatPage(FittedScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [
        key("enter", "choose", "do it", "Do the selected action"),
        Binding("space", "go_on", show=False),
        key("space", "verb('next')", "end turn", "End your turn"),
        Binding("escape", "go_back", show=False),
        key("slash,m,ctrl+p", "menu", "more", "Search all that you can do", shown="/"),
        key("s", "verb('say')", "say", "Say something to the table"),
        key("w", "verb('whisper')", "whisper", "Whisper to the GM"),
        key("r", "verb('roll')", about="Roll any dice"),
        key("u", "verb('undo')", about="Undo your last act, unless it rolled dice or ended a turn"),
        key("y", "answer('y')", about="Answer what you are asked"),
        key("n", "answer('n')", about="Refuse, or withdraw what you asked"),
        key("v", "another", "another", "Show another character or duel"),
        key("tab", "tab(1)", about="Go to the next tab, or press its number"),
        Binding("shift+tab", "tab(-1)", show=False),
        *(Binding(str(place + 1), f"digit({place})", show=False) for place in range(9)),
        key("down", "move(1)", about="Select, or scroll", shown="↑↓"),
        Binding("up", "move(-1)", show=False),
        Binding("right", "sideways(1)", show=False),
        Binding("left", "sideways(-1)", show=False),
        key("pagedown", "page(1)", about="Scroll by a page", shown="pgdn"),
        Binding("pageup", "page(-1)", show=False),
        *(Binding(letter, f"verb('{verb}')", show=False) for verb, letter in MOVE_KEYS.items()),
        key("T", "app.switch_theme", about="Switch between dark and light"),
        key("M", "app.switch_motion", about="Turn motion off or on"),
        key("q", "app.quit", "leave", "Leave. Your seat is kept"),
        key("question_mark", "help", "help", shown="?"),
    ]

    def __init__(self, view: SeatView, link: Link) -> None:
        super().__init__()
        self._view = view
        self._acting = Acting(self.app, link, lambda: self._view, self._show_reply, self._show_refusal)
        self._began_at = 0.0
        self._notice = text()
        self._panes: list[Pane] = [
            TalePane(view) if view.story else TablePane(view),
            SheetPane(view),
            LogPane(view),
            StoryPane(view),
            MapPane(view),
        ]
        if view.duel:
            self._panes = [LadderPane(view), DuelPane(view), SheetPane(view), LogPane(view)]
        self._pane = next((pane for pane in self._panes if pane.claims_the_screen(None)), self._panes[0])
        self._unseen: set[Pane] = set()
        """The panes that have news which the guest has not looked at."""
        for pane in self._panes:
            pane.display = pane is self._pane
        self._top = Painted(self._paint_top, id="top")
        self._bars = [
            Painted(self._paint_asks, id="asks"),
            Painted(self._paint_notice, id="notice"),
            KeyBar(),
        ]

    def compose(self) -> ComposeResult:
        yield self._top
        yield from self._panes
        yield from self._bars

    def on_mount(self) -> None:
        self._repaint()

    def show(self, view: SeatView) -> None:
        before = self._view
        self._view = view
        if bool(view.story) != bool(before.story) and self.is_mounted:
            self._replace_first_pane(TalePane(view) if view.story else TablePane(view))
        for pane in self._panes:
            pane.view = view
            if pane.claims_the_screen(before):
                self._pane = pane
            if pane.has_news(before):
                self._unseen.add(pane)
        if not self._pane.is_offered():
            self._pane = self._panes[0]
        if view.my_turn and not before.my_turn:
            self._notice = text()
            self.app.bell()
        if self.is_mounted:
            self._repaint()
        for screen in self.app.screen_stack:
            if isinstance(screen, ActionMenu):
                screen.table_changed()

    def _replace_first_pane(self, pane: Pane) -> None:
        self._panes[0].remove()
        self._panes[0] = self._pane = pane
        self.mount(pane, after=self._top)

    def _repaint(self) -> None:
        self._unseen.discard(self._pane)
        for pane in self._panes:
            if pane.display != (pane is self._pane):
                pane.display = pane is self._pane
        self._pane.repaint()
        self._repaint_bars()

    def _repaint_bars(self) -> None:
        for painted in (self._top, *self._bars):
            painted.repaint()

    def on_pane_heading_changed(self) -> None:
        self._top.repaint()

    def _tabs(self) -> list[Pane]:
        return [pane for pane in self._panes if pane.is_offered()]

    def _paint_top(self, width: int) -> Content:
        row = text(("◆ ", "$primary"), (short(self._view.seat or "Watching", 12), "bold"), " ")
        for place, pane in enumerate(self._tabs()):
            # In a story, the numbers are those of the choices.
            number = " " if self._view.story else f" {place + 1} "
            tab = text((number, KEY), (pane.TITLE, LABEL), ("•" if pane in self._unseen else " ", ACT_HERE))
            if pane is self._pane:
                tab = text((f"{number}{pane.TITLE} ", "bold $foreground on $primary 30%"))
            row = text(row, clickable(tab, f"screen.go_to({place})"))
        return text(row, " ", cell((self._pane.heading(), LABEL), width - row.cell_length - 1, right=True))

    def _asks(self) -> list[Ask]:
        """List what is asked, with what waits on this seat first."""
        return sorted(self._view.asks, key=lambda ask: (not ask.answers, ask.kind == "waiting"))

    def _answers(self) -> dict[str, Action]:
        """Give the answers to the first ask by their keys. The rest are in the menu."""
        asks = self._asks()
        if not asks:
            return {}
        keys = "n" if asks[0].kind == "waiting" else "yn"
        return dict(zip(keys, asks[0].answers, strict=False))

    def _paint_asks(self, width: int) -> Content:
        rows = []
        for index, ask in enumerate(self._asks()[:_MOST_ASKS]):
            is_waiting = ask.kind == "waiting"
            words = text((ask.text, "$foreground" if is_waiting else "bold"))
            for letter, answer in self._answers().items() if index == 0 else ():
                button = text(key_cap(letter, chosen=not is_waiting), f" {answer.title}")
                words = text(words, "  ", clickable(button, f"screen.answer('{letter}')"))
            rows += hanging(("… " if is_waiting else "? ", f"bold {ACT_HERE}"), words, width)
        return lines(rows)

    def _paint_notice(self, width: int) -> Content:
        return lines(first_lines(wrapped(self._notice, width), _MOST_NOTICE_LINES, width))

    def tell(self, words: str, style: str = "$foreground") -> None:
        """Shows a few words at the foot of the page, until the next key."""
        self._notice = text((words, style)) if words else text()
        self._repaint_bars()

    def _show_refusal(self, reason: str) -> None:
        self.tell(f"✗ {reason}", "$error")

    def _show_reply(self, reply: str) -> None:
        # The first tabs show the outcome by themselves, unless it is something that the log does not keep.
        logged = {row.text for row in self._view.log}
        is_told = reply == "Done." or any(line in logged for line in reply.splitlines())
        is_shown = self._pane.SHOWS_OUTCOMES and is_told
        self.tell("" if is_shown else reply)

    def on_key(self, event: events.Key) -> None:
        self._pane.finish_motion()
        if self._notice:
            self.tell("")

    def _with_verb(self, verb: object) -> Action | None:
        return next((action for action in self._view.actions if action.verb == verb), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "verb":
                is_a_move = parameters[0] in MOVE_KEYS
                if is_a_move and not isinstance(self._pane, DuelPane):
                    return False
                return parameters[0] == "undo" or self._with_verb(parameters[0]) is not None
            case "answer":
                return parameters[0] in self._answers()
            case "choose":
                return self._pane.chosen() is not None
            case "go_on" | "go_back":
                return isinstance(self._pane, TalePane)
            case "menu":
                return bool(all_actions(self._view))
            case "another":
                return self._pane.has_another()
        return True

    def _begin(self, action: Action | None) -> None:
        has_bounced = monotonic() - self._began_at < DOUBLE_PRESS_SECONDS
        if action is None or (has_bounced and not (action.targets or action.fields or action.confirm)):
            return
        self._began_at = monotonic()
        self._acting.begin(action)

    def action_choose(self) -> None:
        if isinstance(self._pane, TalePane):
            self.action_numbered(None)
        else:
            self._begin(self._pane.chosen())

    def action_digit(self, place: int) -> None:
        if isinstance(self._pane, TalePane):
            self.action_numbered(place)
        else:
            self.action_go_to(place)

    def action_numbered(self, place: int | None) -> None:
        if isinstance(self._pane, TalePane) and (option := self._pane.take(place)):
            if option.target:
                self._acting.begin(*option)
            else:
                self._begin(option.action)

    def action_go_on(self) -> None:
        if isinstance(self._pane, TalePane) and not self._pane.go_on():
            self._begin(passing(self._view))

    def action_go_back(self) -> None:
        if isinstance(self._pane, TalePane):
            self._pane.go_back()

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def action_verb(self, verb: str) -> None:
        action = self._with_verb(verb)
        if action is None and verb == "undo":
            self._show_refusal(_NO_UNDO)
        self._begin(action)

    def action_answer(self, letter: str) -> None:
        self._begin(self._answers().get(letter))

    def action_menu(self) -> None:
        self.app.push_screen(ActionMenu(lambda: self._view), self._begin_from_menu)

    def _begin_from_menu(self, action: Action | None) -> None:
        if action:
            self._acting.begin(action)

    def action_go_to(self, place: int) -> None:
        if place < len(self._tabs()):
            self._pane = self._tabs()[place]
            self._repaint()

    def action_tab(self, by: int) -> None:
        self.action_go_to((self._tabs().index(self._pane) + by) % len(self._tabs()))

    def action_move(self, by: int) -> None:
        self._pane.move(by)

    def action_sideways(self, by: int) -> None:
        self._pane.move_sideways(by)
        self._repaint()

    def action_page(self, by: int) -> None:
        self._pane.turn_page(by)

    def action_another(self) -> None:
        self._pane.show_another()
        self._repaint()

    def action_help(self) -> None:
        self.app.push_screen(_Help(self))
