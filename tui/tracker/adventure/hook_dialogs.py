"""Choosing a hook with its odds in view, and then whoever it leaves unnamed."""

from typing import Literal, NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.grammar import spell
from engine.tracker.adventure.parsed import Hook, Place
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.art.parts import LABEL, SUM, heading
from tui.dialogs.dialog import Dialog
from tui.odds import chance_meter
from tui.tracker.adventure.outlook import chances, check_by, hook_title, scene_of, who_failed
from tui.tracker.adventure.panel import Outlooks
from tui.tracker.adventure.prose import hook_cap
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, cell, lines, short, text
from tui.widgets.rows import Rows

_METER_WIDTH = 12
_NAME_WIDTH = 18
_DIGITS = [Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)]
_ASK_KEY = key("percent_sign", "ask", "ask the players to roll", shown="%")


class Unfilled(NamedTuple):
    """A hook that has been chosen, and for which people must be chosen next."""

    hook: Hook
    asking: bool = False
    """Whether their players are to be asked for the roll."""


def _has_players(table: GmTable) -> bool:
    return any(table.held_by(seat) for seat in table.seats.values())


class HookMenu(Dialog[str | Unfilled]):
    """The hooks of the present place. Its result is a command, or a hook that needs people."""

    DEFAULT_CSS = """
    HookMenu Rows { max-height: 8; }
    HookMenu.-tall Rows { max-height: 16; }
    HookMenu #outlook { height: 8; margin-top: 1; }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [key("enter", "run", "run"), key("w", "choose_people", "choose who"), _ASK_KEY, *_DIGITS]

    def __init__(self, session: Session[GmTable, TrackerContent], place: Place, number: int = 0) -> None:
        """The cursor starts on the hook of that `number`, or else on the first that is not spent."""
        super().__init__(f"Hooks of {short(place.name, 50)}" if place.name else "Hooks")
        self._session = session
        self._hooks = place.gm_hooks()
        if number > len(self._hooks):
            self._hooks = place.hooks
        self._spent = session.table.progress.at(place.name).spent
        self._outlooks = Outlooks(session)
        self._start = number or next(
            (hook.number for hook in self._hooks if hook.number not in self._spent), 1
        )
        self._typed_number = 0
        self._meant = number
        """The hook that was asked for by its number or warned about, and so may be run though it is spent."""
        self.rows = Rows(self._paint_row)
        self.rows.styles.height = len(self._hooks)

    def body(self) -> ComposeResult:
        yield self.rows
        yield Painted(self._paint_outlook, id="outlook")

    def on_mount(self) -> None:
        self.rows.show(len(self._hooks), self._start - 1)

    @property
    def _hook(self) -> Hook:
        return self._hooks[self.rows.cursor]

    def _paint_row(self, index: int, width: int) -> Content:
        hook = self._hooks[index]
        is_spent = hook.number in self._spent
        column = min(max(cell_len(hook_title(other)) for other in self._hooks), width // 2 - 4)
        title = cell((hook_title(hook), SUM if is_spent else "bold"), column)
        after = text(("spent", SUM)) if is_spent else chances(self._outlooks.of(hook))
        if not after and hook.cue:
            after = text((hook.command, SUM))
        return text(hook_cap(hook.number, is_spent), " ", title, "  ", after)

    def _paint_outlook(self, width: int) -> Content:
        hook = self._hook
        ahead = self._outlooks.of(hook)
        rows: list[Part] = [heading("IT RUNS", width), (hook.command, "$primary")]
        if hook.number in self._spent:
            rows.append(("It has been run before, and can be run again.", LABEL))
        column = min(_NAME_WIDTH, max(map(cell_len, ahead.checks), default=0))
        for name, check in ahead.checks.items():
            who = text(cell(name, column), "  ") if name else text()
            rows.append(
                cell(text(who, chance_meter(check.chance, _METER_WIDTH), (f"   {check}", SUM)), width)
            )
        if not ahead.checks:
            rows.append(chances(ahead))
        return lines(rows)

    def on_rows_moved(self) -> None:
        self.refuse("")

    def on_rows_chosen(self) -> None:
        self.action_run()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "choose_people":
            return self._outlooks.of(self._hook).may_choose
        if action == "ask":
            return _has_players(self._session.table) and bool(self._outlooks.of(self._hook).checks)
        return super().check_action(action, parameters)

    def action_digit(self, digit: int) -> None:
        number = self._typed_number * 10 + digit
        self._typed_number = number if number <= len(self._hooks) else digit
        if 0 < self._typed_number <= len(self._hooks):
            self._meant = self._typed_number
            self.rows.action_move(self._typed_number - 1 - self.rows.cursor)

    def action_choose_people(self) -> None:
        self.close(Unfilled(self._hook))

    def action_ask(self) -> None:
        self.action_run(asking=True)

    def action_run(self, asking: bool = False) -> None:
        if self._hook.number in self._spent and self._hook.number != self._meant:
            self._meant = self._hook.number
            self.refuse(f"That hook is spent. Press {'%' if asking else 'enter'} again to run it once more.")
            return
        if self._outlooks.of(self._hook).needs_someone:
            self.close(Unfilled(self._hook, asking))
            return
        line = spell("hook", self._hook.number, ask=asking or None)
        self.close_if_valid(line, lambda: self._session.validate(line))


class PeoplePicker(Dialog[str]):
    """Everyone here, the party first, with each one's chance at a hook. Its result is a command."""

    DEFAULT_CSS = """
    PeoplePicker Rows { max-height: 14; margin-top: 1; }
    PeoplePicker.-tall Rows { max-height: 24; }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        key("enter", "run", "run"),
        key("space,m", "tick", "tick several"),
        key("a,asterisk", "tick_party", "the whole party"),
        key("percent_sign", "ask", "ask them", shown="%"),
        *_DIGITS[1:],
    ]

    def __init__(
        self,
        session: Session[GmTable, TrackerContent],
        hook: Hook,
        selected: str,
        marked: list[str],
        verb: Literal["hook", "row-hook"] = "hook",
        asking: bool = False,
    ) -> None:
        """The cursor starts on whoever is `selected` at the table, and the `marked` start ticked.

        With `asking`, Enter asks their players for the roll.
        """
        super().__init__(f"{'Ask whom' if asking else 'Who'}? {short(hook_title(hook), 60)}")
        self._asking = asking
        self._session = session
        self._scene = scene_of(session)
        self._hook = hook
        self._verb = verb
        table = session.table
        self._people = [*table.present("party"), *table.present("neutral"), *table.present("foes")]
        self._party = {who.name for who in table.present("party")}
        self._failed = set() if marked else who_failed(session, hook)
        self._ticked = {who.name for who in self._people if who.name in marked} | self._failed
        self._selected = selected if selected in self._party else ""
        self.rows = Rows(self._paint_row, empty="Nobody is here yet.")
        self.rows.boxes = 8
        self.rows.styles.height = max(1, len(self._people))

    def body(self) -> ComposeResult:
        yield Painted(lambda width: text((self._hook.command, "$primary")))
        if self._failed:
            yield Painted(lambda width: text(("Those who failed the last roll start ticked.", LABEL)))
        yield self.rows

    def on_mount(self) -> None:
        names = [who.name for who in self._people]
        self.rows.show(len(names), names.index(self._selected) if self._selected else 0)

    def _paint_row(self, index: int, width: int) -> Content:
        who = self._people[index]
        number = cell((str(index + 1) if index < len(_DIGITS) - 1 else "", SUM), 2)
        box = ("[✓] ", "bold $success") if who.name in self._ticked else ("[ ] ", MUTED)
        column = min(_NAME_WIDTH, max(cell_len(other.name) for other in self._people))
        name = cell((who.name, "bold" if who.name in self._party else LABEL), column)
        if check := check_by(self._session, self._scene, self._hook, who):
            return text(
                number, box, name, "  ", chance_meter(check.chance, _METER_WIDTH), (f"   {check}", SUM)
            )
        return text(number, box, name, (f"  {who.hp}/{who.max_hp} hp", LABEL))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "ask":
            if self._asking or self._verb != "hook" or not _has_players(self._session.table):
                return False
            return any(check_by(self._session, self._scene, self._hook, who) for who in self._people[:1])
        return super().check_action(action, parameters)

    def on_rows_chosen(self) -> None:
        self.action_tick()

    def action_digit(self, digit: int) -> None:
        if digit <= len(self._people):
            self.rows.action_move(digit - 1 - self.rows.cursor)

    def action_tick(self) -> None:
        if self._people:
            self._ticked ^= {self._people[self.rows.cursor].name}
            self.rows.repaint()

    def action_tick_party(self) -> None:
        self._ticked = set() if self._party <= self._ticked else set(self._party)
        self.rows.repaint()

    def action_ask(self) -> None:
        self.action_run(asking=True)

    def action_run(self, asking: bool = False) -> None:
        if not self._people:
            self.refuse("Add someone to the table first.")
            return
        ticked = [who.name for who in self._people if who.name in self._ticked]
        chosen = ticked or [self._people[self.rows.cursor].name]
        line = spell(self._verb, self._hook.number, who=chosen, ask=asking or self._asking or None)
        self.close_if_valid(line, lambda: self._session.validate(line))
