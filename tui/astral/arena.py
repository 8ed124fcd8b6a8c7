"""The live duel."""

from itertools import islice, takewhile
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.duel.actions import ROLLED, losses
from engine.astral.duel.prospects import Prospect, cost_of_losing, prospect
from engine.astral.events import Moved, RolledAction
from engine.astral.state import Duel, Ladder
from engine.core.commands.grammar import spell
from engine.words import percent
from saves.session import Reply, Session
from tui.astral.panels import DuelPanels, turn_mark
from tui.astral.thinking import ThinkingPage
from tui.dialogs.dialog import Confirm
from tui.screens.table import TablePage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.log import MOST, Log
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, lines, short, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst, Worth

_MOVES = {"transform", "flee", "best"}


class ArenaPage(ThinkingPage):
    HELP = (
        "The wizard marked ▶ chooses one of six actions. Each line gives the exact chance, "
        "the two sums that are rolled, and what a success does on average. "
        "Dots in a bar are points lost since the duel began."
    )
    BINDINGS = [
        key("a", "send('attack')", about="Attack: Power against Armor"),
        key("c", "send('confuse')", about="Confuse: wear down their Technique"),
        key("d", "send('dodge')", about="Dodge: a bonus on their next turn"),
        key("f", "send('feint')", about="Feint: a double bonus on your next turn"),
        key("t", "transform", about="Transform: move points between your Stats"),
        key("x", "flee", about="Flee: concede the duel"),
        key("o", "coach", "coach", "Coach on or off: the winning chance, and each move's worth"),
        key("enter", "best", "coach's move", "Make the move that the coach advises"),
        key("space", "pause('hold')", "pause", "Hold the computer's move"),
        key("space", "pause('go')", "go on", "Let the computer move"),
        key("equals_sign", "draw", "draw", "Offer a draw", shown="="),
        key("R,shift+r", "real_dice", "real dice", "Real dice on or off"),
        key("s", "share", about="Share: this duel as text, to copy or save"),
        key("escape", "back", "ladder", "Go to the ladder; the duel waits"),
    ]

    def __init__(self, session: Session[Ladder]) -> None:
        super().__init__(session)
        self._panels, self._log = DuelPanels(), Log(turn_mark)
        self._actions = Painted(self._paint_actions, id="actions", classes="box")
        self._before: Duel | None = None
        self._shown = self.table
        self._prospects: dict[RolledAction, Prospect] = {}
        self._worths: list[Worth] = []

    @property
    def duel(self) -> Duel:
        """As last shown: the page may be painted once more after the duel is over."""
        return self._shown.live_duel()

    def place(self) -> str:
        return f"{'ranked' if self.duel.ranked else 'unranked'} duel · turn {self.duel.turn}"

    def body(self) -> ComposeResult:
        yield from (self._panels, self._actions, self._log)

    def show(self) -> None:
        moved, self._shown = self._shown.duel != self.table.duel, self.table
        duel = self.duel
        self._prospects = {action: prospect(self.table, action) for action in ROLLED}
        self._panels.show(
            duel, self._before, {duel.mover.id: "▶ to move"}, moved and self.runetable.settings.motion
        )
        doing = " · waiting for space" if self.paused else " · thinking…"
        self._actions.entitle(f"{short(duel.mover.name, 40)}'s turn{doing * bool(self.computer)}")
        if moved or not self._worths:
            self._worths = []
            self._ask_coach(duel)
        entries = takewhile(
            lambda entry: entry.number >= duel.entry, islice(self.session.past.standing(), MOST)
        )
        self._log.show(list(entries)[::-1])
        super().show()

    def _ask_coach(self, duel: Duel) -> None:
        def judge(analyst: "Analyst") -> "list[Worth]":
            from engine.astral.computer.opponent import position_of

            return analyst.worths(position_of(duel))

        def judged(worths: "list[Worth]") -> None:
            self._worths = worths
            TablePage.show(self)

        if duel.coach:
            self.think("coach", judge, judged)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pause":
            return bool(self.computer) and self.paused == (parameters == ("go",))
        if self.computer and (action in _MOVES or (action == "send" and parameters[0] in ROLLED)):
            return False
        return bool(self._worths) if action == "best" else super().check_action(action, parameters)

    def action_coach(self) -> None:
        if self.duel.ranked and not self.duel.coached:
            self.ask(
                Confirm("Coach", "This duel is ranked, and its result will be marked as coached. Go on?"),
                lambda _: self.send("coach"),
            )
        else:
            self.send(spell("coach", not self.duel.coach))

    def action_best(self) -> None:
        self.send(self._worths[0].move.command)

    def _worth(self, action: str) -> Content:
        """The coach's column."""
        if not self.duel.coach:
            return text()
        worth = next((one for one in self._worths if one.move.action == action), None)
        style = "bold $success" if worth and worth is self._worths[0] else "$secondary"
        return text(cell((f"duel {worth.chance:>6.1%}" if worth else "", style), 11), "  ")

    def _advice(self) -> Part:
        if not self._worths:
            return "Coach: thinking…", MUTED
        best = self._worths[0]
        return (
            f"Coach: {short(self.duel.mover.name)} wins the duel {best.chance:.1%} of the time. Best: "
            f"{best.move}",
            "bold $success",
        )

    def played(self, reply: Reply, before: Ladder) -> None:
        self._before = before.duel if any(isinstance(event, Moved) for event in reply.events) else None
        super().played(reply, before)
        if not reply.step:
            # The log has it.
            self.saying("")

    def _paint_actions(self, width: int) -> Content:
        roomy = width > 110
        sums = {action: _sums(one, roomy) for action, one in self._prospects.items()}
        room = max(map(len, sums.values()), default=0) + 2
        rows = [
            _row(action[0], action, "barred", (one.barred, "$warning"), f"send('{action}')")
            if one.barred
            else _row(
                action[0],
                action,
                percent(one.check.chance, aligned=True),
                text(
                    self._worth(action),
                    cell((sums[action], MUTED), room) if roomy or not self.duel.coach else "",
                    self._effect(action, one),
                ),
                f"send('{action}')",
            )
            for action, one in self._prospects.items()
        ]
        technique = self.duel.mover.stats["technique"]
        moving = (
            f"shift up to {technique} points between two Stats"
            if technique
            else "no Technique: can only pass"
        )
        shift = next((one.move for one in self._worths if one.move.action == "transform"), None)
        rows.append(
            _row(
                "t",
                "transform",
                "sure",
                text(self._worth("transform"), f"at best: {shift}" if shift else moving),
                "transform",
            )
        )
        rows.append(_row("x", "flee", "sure", self._fleeing(), "flee"))
        shown: list[Part] = [(row.plain, MUTED) for row in rows] if self.computer else [*rows]
        return lines(cell(row, width) for row in (*shown, *[self._advice()] * self.duel.coach))

    def _effect(self, action: RolledAction, one: Prospect) -> str:
        if not one.check.chance:
            return "cannot succeed"
        gain = round(one.gain)
        if action == "attack":
            return f"about {gain} damage" + (f", {percent(one.wipes_out)} to end it" if one.wipes_out else "")
        if action == "confuse":
            technique = self.duel.foe.stats["technique"]
            lost = losses(action, 1, self.duel.foe.stats, self._shown.rules).get("technique")
            return (
                f"their Technique {technique} → {technique - lost}"
                if lost
                else "useless: their Technique is too low"
            )
        return f"about +{gain} on {'their' if action == 'dodge' else 'your next'} turn"

    def _fleeing(self) -> str:
        fled, wiped_out = cost_of_losing(self._shown, "fled"), cost_of_losing(self._shown, "wiped out")
        if not (fled and wiped_out):
            return "concede; unranked, so no Rank changes"
        worse = (
            f"{wiped_out.after} if wiped out"
            if wiped_out.after < fled.after
            else f"losses pay below Rank {self._shown.rules.ranks.protected_below}"
            if fled.after > fled.before
            else "the same if wiped out"
        )
        return f"concede: Rank {fled.before} → {fled.after} ({worse})"

    def action_flee(self) -> None:
        # Only the opponent could take a slip of the finger back.
        if change := cost_of_losing(self.table, "fled"):
            heading = f"{short(self.duel.mover.name)}, flee and lose the duel?"
            self.ask(Confirm(heading, str(change)), lambda _: self.send("flee"))
        else:
            self.send("flee")

    def action_transform(self) -> None:
        from tui.astral.transform import TransformDialog

        self.ask(TransformDialog(self.table), self.send)

    def action_draw(self) -> None:
        duel, seats = self.duel, [one for one in self.duel.duelists if self.table.characters[one.id].computer]

        def consider(analyst: "Analyst") -> list[str]:
            from engine.astral.computer.opponent import takes_draw

            return [one.name for one in seats if not takes_draw(analyst, duel, one.id)]

        def answered(ahead: list[str]) -> None:
            if ahead:
                self.saying(f"{ahead[0]} is ahead, and plays on.")
            else:
                self.send("draw")

        if seats:
            self.think("draw", consider, answered)
        else:
            question = f"{short(duel.foe.name)}, do you agree to a draw? No Rank changes (a house rule)."
            self.ask(Confirm("Draw", question), lambda _: self.send("draw"))

    def action_share(self) -> None:
        self.show_transcript(None)

    def action_back(self) -> None:
        from tui.astral.ladder import LadderPage

        self.go(LadderPage(self.session))


def _sums(one: Prospect, in_full: bool) -> str:
    side, against = one.check.side, one.check.against
    assert not isinstance(against, int)
    return str(one.check) if in_full else f"{side.dice}{side.bonus:+} v {against.dice}{against.bonus:+}"


def _row(letter: str, name: str, chance: str, detail: Part, action: str) -> Content:
    row = text((letter, KEY), " ", cell((name.title(), "bold"), 9), cell(chance, 7, right=True), "  ", detail)
    return clickable(row, f"screen.{action}")
