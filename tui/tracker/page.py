"""The one screen for play."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from engine.core.grammar import spell
from engine.core.history import Entry
from engine.core.kinds import Several, Someone
from engine.tracker.events import Happened
from engine.tracker.order import in_order, standing
from engine.tracker.state import AnyTable
from engine.tracker.timing import agenda
from engine.words import counted, listed
from saves.session import Reply, Session
from tui.dialogs.form import Values
from tui.dialogs.menu import Ticks
from tui.dialogs.prompt import Prompt, Suggestion
from tui.pages.table import TablePage
from tui.tracker import board, prompts
from tui.tracker.sheet import SheetPage
from tui.widgets.keybar import key
from tui.widgets.log import MOST, Log
from tui.widgets.paint import MUTED, Painted, cell, hanging, lines, short, text
from tui.widgets.rows import Rows

_DIGIT_PAUSE = 1.0
_LEAVING = "Press esc again for the lobby. The fight will wait."


def _only_a_turn(entry: Entry) -> bool:
    return all(isinstance(event, Happened) and event.what == "turn" for event in entry.events)


class PlayPage(TablePage[AnyTable]):
    HAS_GM = True
    SHEET = SheetPage
    HELP = (
        "Keys act on the selected row (›), or on all the marked ones (●). Type a row's number to select it. "
        "▶ is acting, ✓ has acted, … is delaying, and - waits for the next round. "
        "For the players' view, run runetable watch with this table's name in a second terminal."
    )
    BINDINGS = [
        key("space", "send('next')", "next", "Next turn"),
        key("f", "send('fight')", "fight", "Start a fight"),
        key("minus", "amount('hurt')", "hurt", "Deal damage", shown="-"),
        key("plus,equals_sign", "amount('heal')", "heal", "Heal", shown="+"),
        key("e", "effect", "effect", "Put on an effect or condition"),
        key("n", "newcomer('foes')", "new foe", "Add monsters, known or improvised"),
        key("N,shift+n", "newcomer('party')", "new hero", "Add someone to the party"),
        key("m", "mark", "mark", "Mark or unmark, to act on several at once"),
        key("w", "wait", "wait", "Wait or sleep: let time pass"),
        key("enter", "sheet", "sheet", "Sheet: numbers, gear, rename, sit out, real dice"),
        key("F,shift+f", "send('end')", "end fight", "End the fight"),
        key("asterisk", "mark_side", about="Mark the selected one's whole side", shown="*"),
        key("E,shift+e", "cure", about="End an effect"),
        key("t", "amount('temp')", about="Temporary hit points"),
        key("i", "initiative", about="Initiative: type or roll it"),
        key("d", "turn", about="Delay the one acting, or have the selected one act now"),
        key("left_square_bracket,shift+up", "shift('up')", about="Move up in the order", shown="["),
        key("right_square_bracket,shift+down", "shift('down')", about="Move down in the order", shown="]"),
        key("v", "visibility", about="Hide from the players, or reveal"),
        key("x,delete", "remove", about="Remove from the table"),
        key("X,shift+x", "send('clear')", about="Clear away the defeated foes"),
        key("k", "count", about="Counters: use one up, or set one"),
        key("g", "give", about="Give an item"),
        key("L,shift+l", "form('loot')", about="Loot: take all that they carry"),
        key("S,shift+s", "form('split')", about="Split loot among the party"),
        key("o", "options", about="Options of this table"),
        key("j", "note", about="Jot a note, secret or public"),
        key("J,shift+j", "send('notes')", about="Read the notes"),
        key("W,shift+w", "timer", about="Set or cancel a timer"),
        key("p", "encounters", "encounters", "Prepared encounters"),
        key("escape", "back", about="Clear the marks, or go to the lobby"),
        *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)),
    ]
    NEED_SOMEONE = {"amount", "effect", "mark", "sheet", "mark_side", "cure", "initiative", "visibility"}
    NEED_SOMEONE |= {"remove", "count", "give", "turn", "shift"}

    def __init__(self, session: Session[AnyTable], selected: str = "") -> None:
        super().__init__(session)
        self.add_class("wide")
        empty = "Nobody is here yet. N adds a hero to the party, n adds foes, and p prepares an encounter."
        self.rows, self._log = Rows(self._row, board.header, empty, "Order"), Log()
        self._card = Painted(self._paint_card, id="card", classes="box")
        self.shown: list[Any] = []
        self.marked: set[str] = set()
        self._wanted = selected or (self.table.actor.id if self.table.actor else "")
        self._agenda: list[str] = []
        self._digits = (0, 0.0)

    def place(self) -> str:
        fight = self.table.fight
        return self.table.time + (f" · round {fight.round}" if fight else "")

    def body(self) -> ComposeResult:
        with Horizontal(id="board"):
            yield from (self.rows, self._card)
        with Horizontal(id="record"):
            yield self._log
            yield Painted(self._paint_agenda, id="agenda", classes="box tall-only", title="Due")
        yield Painted(self._paint_next_due, classes="line short-only")

    @property
    def spare_keys(self) -> tuple[str, ...]:
        """Left out of the key bar, which a fight needs for other things."""
        return ("newcomer('party')", "encounters", "wait") if self.table.fight else ()

    @property
    def selected(self) -> Any:
        return self.shown[self.rows.cursor] if self.shown else None

    @property
    def targets(self) -> list[Any]:
        return [one for one in self.shown if one.id in self.marked] or self.shown[self.rows.cursor :][:1]

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.targets]

    def show(self) -> None:
        table = self.table
        wanted, self._wanted = self._wanted or (self.selected and self.selected.id), ""
        self.shown = in_order(table) + [one for one in table.roster() if one.sitting_out]
        self.marked &= table.characters.keys()
        self.rows.show(
            len(self.shown), next((n for n, one in enumerate(self.shown) if one.id == wanted), None)
        )
        self._agenda = agenda(table, self.session.context())
        self._log.show(
            [one for one in islice(self.session.past.standing(), MOST) if not _only_a_turn(one)][::-1]
        )
        self._show_selection()
        super().show()

    def _show_selection(self) -> None:
        title = "Order" if self.table.fight else "At the table"
        self.rows.border_title = f"{title} · {len(self.marked)} marked" if self.marked else title
        who = self.selected
        self._card.border_title = text(short(who.name, 16), (f" · {who.side}", "not bold")) if who else None
        self._card.refresh()

    def on_rows_moved(self) -> None:
        self._show_selection()

    def played(self, reply: Reply, before: AnyTable) -> None:
        self._digits = (0, 0.0)
        actor, arrived = self.table.actor, self.table.characters.keys() - before.characters.keys()
        if actor and (before.actor is None or actor.id != before.actor.id):
            self._wanted = actor.id
        elif arrived:
            self._wanted = min(arrived, key=int)
        if not reply.step and before.characters != self.table.characters:
            self.marked.clear()
        self.saying(reply.text.replace("\n", " ") if reply.step else "")
        self.show()
        if not reply.step and not self.tall and len(reply.text) > 240 and before.clock + 6 < self.table.clock:
            self.read(reply.text)

    def read(self, report: str) -> None:
        from tui.dialogs.reader import PlainText

        self.ask(PlainText("While time passed", report))

    def _row(self, index: int, width: int) -> Content:
        who = self.shown[index]
        return board.row(self.table, who, index + 1, who.id in self.marked, width)

    def _paint_card(self, width: int) -> Content:
        return (
            board.card(self.table, self.session.context(), self.selected, width) if self.selected else text()
        )

    def _paint_agenda(self, width: int) -> Content:
        rows = [row for due in self._agenda[:12] for row in hanging(("· ", MUTED), due, width)]
        return lines(rows or [("Nothing. W sets a timer.", MUTED)])

    def _paint_next_due(self, width: int) -> Content:
        due = " · ".join(self._agenda[:4]) or ("nothing; W sets a timer", MUTED)
        return cell(text(("Due: ", "bold $accent"), due), width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        fighting = self.table.fight is not None
        if action in self.NEED_SOMEONE:
            return bool(self.shown) and (fighting or action not in ("turn", "shift"))
        now: dict[object, bool] = {("next",): fighting, ("end",): fighting, ("fight",): not fighting}
        return now.get(parameters, super().check_action(action, parameters))

    def filled_in(self, name: str) -> Values:
        first = next(iter(self.session.game.verbs[name].words), None)
        if first and self.shown and isinstance(first.kind, Several):
            return {first.name: self.names}
        return (
            {first.name: self.selected.name}
            if first and self.shown and isinstance(first.kind, Someone)
            else {}
        )

    def attack_pairing(self) -> tuple[list[str], list[Any]]:
        """The attackers' names, and their targets with the likeliest first.

        The marked attack, else the selected one does, unless that is a foe of the one acting.
        """
        attackers, actor, selected = self.targets, self.table.actor, self.selected
        if actor and not self.marked and selected.side != actor.side:
            attackers = [actor]
        others = [one for one in self.shown if one not in attackers and not one.sitting_out]
        others.sort(
            key=lambda one: (one is not selected, one.side == attackers[0].side, not one.hp, one.hidden)
        )
        return [one.name for one in attackers], others

    def prompt(
        self, heading: str, hint: str, suggest: Callable[[str], list[Suggestion]], rows: int = 5
    ) -> None:
        """`{}` in the heading stands for the targets."""
        targets = listed(map(short, self.names), most=3)
        self.ask(Prompt(self.session, heading.replace("{}", targets), hint, suggest, rows), self.send)

    def action_digit(self, digit: int) -> None:
        number, at = self._digits
        longer = number * 10 + digit
        number = longer if monotonic() - at < _DIGIT_PAUSE and longer <= len(self.shown) else digit
        self._digits = number, monotonic()
        if 0 < number <= len(self.shown):
            self.rows.action_move(number - 1 - self.rows.cursor)

    def _mark(self, ids: set[str]) -> None:
        self.marked = self.marked - ids if ids <= self.marked else self.marked | ids
        self._digits = (0, 0.0)
        self.rows.refresh()
        self._show_selection()

    def action_mark(self) -> None:
        self._mark({self.selected.id})

    def action_mark_side(self) -> None:
        self._mark(
            {one.id for one in self.table.present(self.selected.side) if one.hp or one.side == "party"}
        )

    def action_amount(self, verb: str) -> None:
        heading = {"hurt": "Damage to {}", "heal": "Healing for {}", "temp": "Temporary hit points for {}"}[
            verb
        ]
        start = spell(verb, self.names)
        hint = "a number" if verb == "temp" else "a number, or dice such as 2d6"
        self.prompt(heading, hint, lambda typed: [Suggestion(typed, f"{start} {typed}")] if typed else [], 1)

    def action_effect(self) -> None:
        hint = "a name, then any of: 3 (rounds), 1h, until br, +1, secret"
        self.prompt("Effect on {}", hint, partial(prompts.effects, self.session.context(), self.names))

    def action_cure(self) -> None:
        if any(one.effects for one in self.targets):
            self.prompt("End an effect on {}", "its name", partial(prompts.cures, self.targets))
        else:
            self.saying(f"There is no effect on {listed(self.names)}.")

    def action_newcomer(self, side: str) -> None:
        heading = "Add foes" if side == "foes" else "Add to the party"
        hint = (
            "a name, then any count and values: gob 4 hp=2d4 hidden"
            if side == "foes"
            else "a name, and any values: Brona hp=22"
        )

        def suggest(typed: str) -> list[Suggestion]:
            found = prompts.monsters(self.session.context(), "add", "side=party" * (side == "party"), typed)
            # A hero's name is seldom a monster's.
            return (
                found
                if side == "foes"
                else sorted(found, key=lambda one: "improvised" not in one.note)[: 9 * bool(typed)]
            )

        self.prompt(heading, hint, suggest)

    def action_initiative(self) -> None:
        start, count = spell("init", self.names), len(self.names)

        def suggest(typed: str) -> list[Suggestion]:
            each = Suggestion(typed or "Roll", f"{start} {typed}".strip())
            return [
                each,
                *[Suggestion(f"One roll for {counted(count, 'character')}", f"{each.line} together=yes")]
                * (count > 1),
            ]

        self.prompt("Initiative for {}", "a number, or nothing to roll", suggest, 2)

    def action_turn(self) -> None:
        self.send(
            "delay" if standing(self.table, self.selected) == "acting" else spell("act", self.selected.name)
        )

    def action_shift(self, way: str) -> None:
        self.send(spell("move", self.selected.name, way))

    def action_visibility(self) -> None:
        self.send(spell("reveal" if any(one.hidden for one in self.targets) else "hide", self.names))

    def action_remove(self) -> None:
        self.send(spell("remove", self.names))

    def action_count(self) -> None:
        self.prompt(
            "Counters of {}",
            "a name and a number: arrows 20, or arrows -2",
            partial(prompts.counters, self.targets),
        )

    def action_give(self) -> None:
        self.prompt(
            "Give to {}",
            "a thing, and any count: gold 50",
            partial(prompts.gifts, self.session.context(), self.names),
        )

    def waits(self, typed: str) -> list[Suggestion]:
        return prompts.waits(typed)

    def action_wait(self) -> None:
        self.prompt(
            "Let time pass" + ", in the middle of the fight" * bool(self.table.fight),
            "a time: 10min, 2h, 3d",
            self.waits,
            6,
        )

    def action_timer(self) -> None:
        self.prompt("Timer", "a time and a reminder: 1h torch out", partial(prompts.timers, self.table), 4)

    def action_note(self) -> None:
        self.prompt(
            "Note",
            "the note; it is secret unless you choose otherwise",
            partial(prompts.notes, self.selected),
            4,
        )

    def action_form(self, verb: str) -> None:
        self.fill_in(verb)

    def action_options(self) -> None:
        options = {f"{one.label} ({one.key})": one.key for one in self.session.game.options}

        def switch(ticked: list[str]) -> None:
            on = {options[label] for label in ticked}
            if changed := on ^ self.table.options.keys():
                self.send(spell("option", **{key: key in on for key in sorted(changed)}))

        ticked = [label for label, name in options.items() if name in self.table.options]
        self.ask(Ticks("Options of this table", list(options), ticked), switch)

    def return_here(self) -> Callable[[str], "PlayPage"]:
        return partial(type(self), self.session)

    def action_sheet(self) -> None:
        if self.selected:
            self.go(self.SHEET(self.session, self.selected.id, self.return_here()))

    on_rows_chosen = action_sheet

    def action_encounters(self) -> None:
        from tui.tracker.encounters import EncountersPage

        self.go(EncountersPage(self.session, self.return_here()))

    def action_back(self) -> None:
        if self.marked:
            self._mark(self.marked)
        elif self.table.fight and self._notice.plain != _LEAVING:
            # One Escape too many must not take the fight off the screen.
            self.saying(_LEAVING)
        else:
            self.runetable.leave_table()


def left_off(session: Session[AnyTable]) -> str:
    if not session.past.links.head:
        return ""
    played = session.past.journal.record(session.past.journal.count).at[:16].replace("T", " at ")
    return f"You left off on {played}. {session.game.summary(session.table)}."
