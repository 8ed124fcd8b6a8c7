"""The one screen for play: its keys, and the commands that they become."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.core.commands.grammar import spell
from engine.tracker.fight.order import standing
from engine.tracker.roster.belongings import things_of
from engine.tracker.state import GmTable
from engine.words import counted, listed
from saves.session import Session
from tui.dialogs.menu import Ticks
from tui.dialogs.prompt import Prompt, Suggestion
from tui.tracker import prompts
from tui.tracker.board_page import BoardPage
from tui.tracker.sheet import SheetPage
from tui.widgets.keybar import key
from tui.widgets.paint import short

_LEAVING = "Press esc again for the lobby. The fight will wait."


class PlayPage(BoardPage):
    HAS_GM = True
    SHEET = SheetPage
    HELP = (
        "Keys act on the selected row (›), or on all the marked ones (●). Type a row's number to select it. "
        "With a foe of the one acting selected, an attack or spell is aimed at that foe. "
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
        key("w", "wait", "rest", "Wait, rest or sleep: let time pass"),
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
        key("L,shift+l", "loot", about="Loot: take all that the fallen, or the marked, carry"),
        key("S,shift+s", "form('split')", about="Split loot among the party"),
        key("o", "options", about="Options of this table"),
        key("j", "note", about="Jot a note, secret or public"),
        key("J,shift+j", "send('notes')", about="Read the notes"),
        key("W,shift+w", "timer", about="Set or cancel a timer"),
        key("p", "encounters", "encounters", "Prepared encounters"),
        key("O,shift+o", "forecast", about="Odds of this fight: play it out a thousand times"),
        key("escape", "back", about="Clear the marks, or go to the lobby"),
    ]
    NEED_SOMEONE = {"amount", "effect", "mark", "sheet", "mark_side", "cure", "initiative", "visibility"}
    NEED_SOMEONE |= {"remove", "count", "give", "turn", "shift", "loot"}

    @property
    def spare_keys(self) -> tuple[str, ...]:
        """Left out of the key bar, which a fight needs for other things."""
        return ("newcomer('party')", "encounters", "wait") if self.table.fight else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        fighting = self.table.fight is not None
        if action in self.NEED_SOMEONE:
            return bool(self.shown) and (fighting or action not in ("turn", "shift"))
        ready = not fighting and bool(self.shown or self.table.encounters)
        now: dict[object, bool] = {("next",): fighting, ("end",): fighting, ("fight",): ready}
        return now.get(parameters, super().check_action(action, parameters))

    def action_send(self, line: str) -> None:
        if line == "fight" and self.table.encounters and not self.table.present("foes"):
            self.action_encounters()
        else:
            super().action_send(line)

    def in_hand(self) -> tuple[str, list[str]]:
        return self.selected.name if self.shown else "", self.names

    def attack_pairing(self) -> tuple[list[str], list[Any]]:
        """The attackers' names, and their targets with the likeliest first.

        The marked attack, else the selected one does, unless that is a foe of the one acting.
        """
        attackers, actor, selected = self.targets, self.table.actor, self.selected
        if actor and not self.marked and selected.side != actor.side:
            attackers = [actor]
        others = [one for one in self.shown if one not in attackers and not one.sitting_out]
        others.sort(
            key=lambda one: (
                one is not selected,
                one.side == attackers[0].side,
                self._game.health.is_down(one),
                one.hidden,
            )
        )
        return [one.name for one in attackers], others

    def caster(self) -> Any:
        """The selected one if they can cast and are on the acting side, else the one acting if they can."""
        actor, selected = self.table.actor, self.selected
        pointing = actor and (self.marked or not selected.spells or selected.side != actor.side)
        return actor if actor and actor.spells and pointing else selected

    def prompt(
        self, heading: str, hint: str, suggest: Callable[[str], list[Suggestion]], rows: int = 5
    ) -> None:
        """`{}` in the heading stands for the targets."""
        targets = listed(map(short, self.names), most=3)
        self.ask(Prompt(self.session, heading.replace("{}", targets), hint, suggest, rows), self.send)

    def action_amount(self, verb: str) -> None:
        heading = {"hurt": "Damage to {}", "heal": "Healing for {}", "temp": "Temporary hit points for {}"}[
            verb
        ]
        self.ask_amount(heading, verb)

    def ask_amount(self, heading: str, verb: str) -> None:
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
            else "a name, and any values: Brona hp=22 init=12"
        )

        def suggest(typed: str) -> list[Suggestion]:
            found = prompts.monsters(
                self.table, self.session.context(), "add", "side=party" * (side == "party"), typed
            )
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

    def action_loot(self) -> None:
        fallen = [one for one in self.table.present("foes") if self._game.health.is_down(one)]
        looted = self.targets if self.marked or not fallen else fallen
        takers = [
            one.name
            for one in self.table.present("party")
            if not self._game.health.is_down(one) and one not in looted
        ]
        if laden := [one.name for one in looted if any(thing.count for thing in things_of(one))]:
            self.fill_in("loot", {"who": laden, "to": next(iter(takers), "")})
        else:
            self.saying(f"There is nothing to take from {listed((one.name for one in looted), most=3)}.")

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

    def action_forecast(self) -> None:
        from tui.tracker.forecast import ForecastPage

        if self.table.encounters and all(map(self._game.health.is_down, self.table.present("foes"))):
            self.action_encounters()
        else:
            self.go(ForecastPage(self.session, None, partial(self.return_here(), "")))

    def action_back(self) -> None:
        if self.marked:
            self._mark(self.marked)
        elif self.table.fight and self._notice.plain != _LEAVING:
            # One Escape too many must not take the fight off the screen.
            self.saying(_LEAVING)
        else:
            self.runetable.leave_table()


def left_off(session: Session[GmTable]) -> str:
    if not session.past.links.head:
        return ""
    played = session.past.journal.record(session.past.journal.count).at[:16].replace("T", " at ")
    return f"You left off on {played}. {session.game.summary(session.table)}."
