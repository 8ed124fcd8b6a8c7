"""The live duel."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.duel.actions import ROLLED
from engine.astral.duel.consent import must_agree_to_draw
from engine.astral.duel.prospects import cost_of_losing
from engine.astral.events import FAVORS, CoachSwitched, Moved
from engine.astral.ladder.past_duels import entries_of
from engine.astral.ladder.rated import person_in
from engine.astral.offers import DRAW, FLEE
from engine.astral.state import Duel, Duelist, Favor, Ladder
from engine.core.commands.grammar import spell
from saves.session import Reply
from tui.art.parts import LABEL
from tui.astral.duel.action_list import Choice, choices
from tui.astral.duel.action_tiles import action_tiles, has_full_tiles, small_print
from tui.astral.page import DUELS_KEY, MOVE_KEYS, PRACTICE_KEY, Pages
from tui.astral.panels import Outlook
from tui.astral.stage.view import DuelView
from tui.astral.thinking import ThinkingPage
from tui.dialogs.dialog import Confirm
from tui.widgets.canvas import Painted
from tui.widgets.keybar import Key, key
from tui.widgets.paint import KEY, Part, cell, lines, short, text, wrapped

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst, Worth

_ENTER = ("enter", KEY)
_UNDER_RIPOSTE = {
    "send('confuse')": "Confuse: wear down their Technique, and gain a double bonus on your next turn",
    "send('dodge')": "Dodge: a bonus on their next turn, and on yours",
}


class ArenaPage(ThinkingPage):
    FOLLOWS_DUEL = True
    WANTED_SOON = (*ThinkingPage.WANTED_SOON, "tui.astral.duel.transform")
    HELP = (
        "The wizard marked ▶ chooses one of six actions. Each card gives its chance, what a success does "
        "on average, and what each side adds to its die. On the stage, Armor is the shield, Power the orb, "
        "Technique the diamonds and Quickness the streaks. In a bar, □ is what the last move took, "
        "and dots are points lost before that. Any key cuts a move's motion short."
    )
    BINDINGS = [
        *MOVE_KEYS,
        key("x", "flee", about="Flee: concede the duel"),
        key("o", "coach", "coach", "Coach on or off: the winning chance, and each move's worth"),
        key("enter", "best", about="Make the move that the coach advises"),
        key("enter", "play", about="Make the move that is marked ▶"),
        key("right", "point(1)", "choose", "Point at the next action, and read its exact odds", shown="→"),
        key("left", "point(-1)", about="Point at the action before", shown="←"),
        key("space", "hold_computer", "pause", "Hold the computer's move"),
        key("space", "release_computer", "go on", "Let the computer move"),
        key("equals_sign", "draw", "draw", "Offer a draw", shown="="),
        key("y", "send('agree')", "agree", "Agree to what the other wizard proposes"),
        key("n", "send('refuse')", "no", "Refuse what is proposed, or withdraw it"),
        key("w", "send('claim')", "win on time", "Claim the win, once the mover's time is up"),
        DUELS_KEY,
        key("R,shift+r", "real_dice", "real dice", "Real dice on or off"),
        key("s", "share", about="This duel as text, to copy or save"),
        PRACTICE_KEY,
        key("escape", "back", "ladder", "Go to the ladder; the duel waits"),
    ]

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.duel = self.table.live_duel()
        """The duel as last shown, since the page may be painted once more after it is over."""
        self.add_class("wide")
        self._view = DuelView(self.session)
        self._actions = Painted(self._paint_actions, classes="line")
        self._choices: list[Choice] = []
        self._worths: Sequence[Worth] = ()
        """The coach's ranking of the moves, once it has come."""
        self._reason = ""
        """Why the first of them is best."""
        self._pointed_at: int | None = None
        """The tile that the arrow keys have reached this turn."""
        self._chances: dict[int, float] = {}
        """The challenger's chance to win at each turn on which the coach has judged it."""
        self._has_news = False

    def place(self) -> str:
        kind = "ranked" if self.duel.ranked else "unranked"
        if self.table.rules.riposte:
            kind += " Riposte"
        return f"{kind} duel · turn {self.duel.turn} · {short(self.duel.mover.name)}'s turn"

    def described_keys(self) -> list[Key]:
        changed = _UNDER_RIPOSTE if self.table.rules.riposte else {}
        keys = super().described_keys()
        return [entry._replace(about=changed.get(entry.action, entry.about)) for entry in keys]

    def body(self) -> ComposeResult:
        yield self._view.stage
        yield self._view.tale
        yield self._view.panels
        yield self._actions
        yield self._view.turns

    def show(self) -> None:
        duel = self.table.live_duel()
        if duel != self.duel:
            self._worths = ()
            self._pointed_at = None
        self.duel = duel
        self._choices = choices(self.table, self._worths)
        if duel.coach and not self._worths:
            self._ask_coach(duel)

        self._view.outlook = self._outlook()
        self._view.doing = self._doing()
        self._view.show(duel, entries_of(duel, self.session.past), is_news=self._has_news)
        self._has_news = False
        super().show()

    def _doing(self) -> str:
        if not self.computer:
            return "to move" if self.is_played_here(self.duel, self.duel.mover) else "at their seat"
        return "waiting for space" if self.paused else "thinking…"

    def _outlook(self) -> Outlook | None:
        if not self.duel.coach:
            return None
        now = self._chances[self.duel.turn] if self._worths else None
        return Outlook(now, self._chances.get(self.duel.turn - 1))

    @property
    def _chosen(self) -> int | None:
        """The tile that Enter plays: the one pointed at, or else the coach's."""
        if self.computer:
            return None
        if self._pointed_at is None and self._worths:
            return [choice.name for choice in self._choices].index(self._worths[0].move.action)
        return self._pointed_at

    def _paint_actions(self, width: int) -> Content:
        if not self._choices:
            return text()
        full = has_full_tiles(self.app.size)
        # The computer's moves are nobody else's to click.
        tiles = action_tiles(
            self._choices, width, full=full, live=not self.computer, chosen=self._chosen, worths=self._worths
        )
        rows: list[Part] = ["", *tiles] if self.tall else [*tiles]
        if self._pointed_at is not None:
            rows += wrapped(text(_ENTER, " ", (self._choices[self._pointed_at].in_full, LABEL)), width)
        elif self.duel.coach:
            rows.append(cell(self._advice(width), width))
            # The row is kept while the coach thinks, so that the screen does not jump.
            rows += wrapped(text((self._reason if self._worths else " ", LABEL)), width)
        if waiting := self._waiting():
            rows.append(cell((waiting, "bold $accent"), width))
        if not full and (notes := small_print(self._choices)):
            rows.append(cell((notes, "$warning"), width))
        return lines(rows)

    def _waiting(self) -> str:
        """Word any proposal that stands, and the move clock's deadline."""
        duel = self.duel
        parts = []
        if duel.proposal:
            asked = duel.opponent_of(duel.proposal.by)
            asker = duel.opponent_of(asked.id)
            parts.append(
                f"{short(asker.name, 14)} asks {short(asked.name, 14)} for {FAVORS[duel.proposal.what]}."
            )
        if duel.clock:
            parts.append(
                f"{short(duel.mover.name, 14)} has until {datetime.fromtimestamp(duel.due):%d %b, %X}."
            )
        return " ".join(parts)

    def _advice(self, width: int) -> Part:
        if not self._worths:
            return "Coach: thinking…", LABEL
        best = self._worths[0]
        mover = short(self.duel.mover.name, 16)
        start = f"Coach: {mover} wins {best.chance:.1%} of the time. Best: "
        key_hint = text() if self.computer else text("  ", _ENTER, (" plays it", LABEL))
        in_full = text((f"{start}{best.move}", "bold $success"), key_hint)
        if in_full.cell_length <= width:
            return in_full
        # The reason on the next line gives a Transform's points and Stats.
        return text((f"{start}{best.move.action.title()}", "bold $success"), key_hint)

    def _ask_coach(self, duel: Duel) -> None:
        owners = ("their", "your") if self.computer else ("your", "their")

        def judge(analyst: "Analyst") -> "tuple[list[Worth], str]":
            from engine.astral.computer import reasons
            from engine.astral.computer.positions import position_of

            now = position_of(duel)
            worths = analyst.worths(now)
            return worths, reasons.why(now, worths[0].move, analyst.rules, reasons.Owners(*owners))

        def show_advice(advice: "tuple[list[Worth], str]") -> None:
            worths, self._reason = advice
            chance = worths[0].chance
            self._chances[duel.turn] = chance if duel.mover.id == duel.challenger.id else 1 - chance
            self._worths = worths
            self._choices = choices(self.table, worths)
            self._view.outlook = self._outlook()
            self.repaint_all()

        self.think("coach", judge, show_advice)

    def played(self, reply: Reply, before: Ladder) -> None:
        was_move = not reply.step and any(isinstance(event, Moved) for event in reply.events)
        self._has_news = was_move
        super().played(reply, before)
        if was_move or any(isinstance(event, CoachSwitched) for event in reply.events):
            # The screen shows the rest of the reply already.
            self.show_notice(" ".join(reply.remarks))

    def followed(self, before: Ladder) -> None:
        self._has_news = self.table.live_duel().turn == self.duel.turn + 1
        super().followed(before)

    def seconds_before_reply(self) -> float:
        return self._view.stage.seconds_left + super().seconds_before_reply()

    def on_key(self) -> None:
        if self._view.stage.skip() and not self.paused:
            # The computer need not wait out a motion that is over.
            self.let_computer_act()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "hold_computer":
            # While the table is shared, its hub would make the move.
            hosting = self.runetable.hosting
            return self.computer is not None and not self.paused and not (hosting and hosting.is_on)
        if action == "release_computer":
            return self.computer is not None and self.paused
        is_roll = action == "send" and parameters[0] in ROLLED
        if self.computer and (is_roll or action in ("transform", "flee", "best", "point", "play")):
            return False
        proposal = self.duel.proposal
        if parameters == ("agree",):
            return proposal is not None and self.is_played_here(self.duel, self.duel.opponent_of(proposal.by))
        if parameters == ("refuse",):
            return proposal is not None and any(
                self.is_played_here(self.duel, who) for who in self.duel.duelists
            )
        if parameters == ("claim",):
            return bool(self.duel.clock)
        if action == "best":
            return bool(self._worths) and self._pointed_at is None
        if action == "play":
            return self._pointed_at is not None
        return super().check_action(action, parameters)

    def _proposes(self, what: Favor) -> bool:
        """Ask the other wizard at their seat, if they are at one, and say whether they are."""
        own = self.hosts_side(self.duel)
        if own:
            self.send(spell("propose", what, by=own.name))
        return own is not None

    def action_coach(self) -> None:
        if not self.duel.coach and self._proposes("coach"):
            return
        if self.duel.ranked and not self.duel.coached and not self.table.is_seated(self.duel.mover.id):
            warning = "This duel is ranked, and its result will be marked as coached."
            if person_in(self.duel, self.table):
                warning += " It will not count towards your career's rating."
            self.ask(Confirm("Turn the coach on?", warning), lambda _: self.send("coach"))
        else:
            self.send(spell("coach", not self.duel.coach))

    def action_best(self) -> None:
        self.accept_offer(self._worths[0].move.offer)

    def action_point(self, by: int) -> None:
        if self._chosen is None:
            self._pointed_at = 0
        else:
            self._pointed_at = (self._chosen + by) % len(self._choices)
        self.repaint_all()

    async def action_play(self) -> None:
        assert self._pointed_at is not None
        await self.run_action(self._choices[self._pointed_at].action)

    def action_flee(self) -> None:
        change = cost_of_losing(self.table, "fled")
        if change is None:
            self.accept_offer(FLEE)
            return
        # In a ranked duel, only the opponent could take a slip of the finger back.
        heading = f"{short(self.duel.mover.name)}, flee and lose the duel?"
        self.ask(Confirm(heading, str(change)), lambda _: self.accept_offer(FLEE))

    def action_transform(self) -> None:
        from tui.astral.duel.transform import TransformDialog

        self.ask(TransformDialog(self.table, self.session.content), self.accept_offer)

    def action_draw(self) -> None:
        if self._proposes("draw"):
            return
        asked = must_agree_to_draw(self.table)[0]
        if self.table.is_computer(asked.id):
            self._offer_draw_to_computer()
        else:
            question = f"{short(asked.name)}, do you agree to a draw? No Rank changes (a house rule)."
            self.ask(Confirm("Draw", question), lambda _: self.accept_offer(DRAW))

    def _offer_draw_to_computer(self) -> None:
        table = self.table

        def consider(analyst: "Analyst") -> Duelist | None:
            from engine.astral.computer import opponent

            return opponent.who_refuses_draw(analyst, table)

        def answered(refuser: Duelist | None) -> None:
            if refuser:
                self.show_notice(f"{refuser.name} is ahead, and plays on.")
            else:
                self.accept_offer(DRAW)

        self.think("draw", consider, answered)

    def action_share(self) -> None:
        self.show_transcript(None)

    def action_back(self) -> None:
        self.switch_to(self.pages.ladder())
