"""The computer at the GM's page: handing foes over, playing their turns, and suggesting a move."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from string import capwords
from typing import Generic, Literal, TypeAlias

from textual.content import Content
from textual.timer import Timer

from engine.core.commands.grammar import spell, spell_value
from engine.core.play import check_for
from engine.refusal import Refusal
from engine.tracker.computer.turn import rank_and_file
from engine.tracker.game import GameTable
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, TrackerContent
from engine.words import listed, whole_percent
from saves.autopilot import Autopilot, Plan
from tui.others import LastMove
from tui.screens.table import TablePage
from tui.tracker.board.hints import HintLine
from tui.widgets.paint import KEY, MUTED, clickable, short, text

Request: TypeAlias = Literal["ranks", "selected", "pause", "go_on", "suggested"]

_NO_RANKS = "No standing foe came as a copy. The ; key hands over the selected one."


class ComputerAid(Generic[GameTable]):
    """Paces the computer, and reports under the hints. The page calls `show` for each new table."""

    def __init__(self, page: TablePage[GameTable, TrackerContent], hints: HintLine[GameTable]) -> None:
        self._page = page
        self._hints = hints
        self._session = page.session
        self._pilot = Autopilot(page.session)
        self._timer: Timer | None = None
        self.last_move = LastMove()
        self._suggestion = ""
        self._suggested_at = -1
        self._suggestion_words = text()
        self.has_turn = False
        self.offered: Request | None = None
        """What can be asked of it on this turn, besides handing someone over."""

    def do(self, request: Request, targets: Sequence[Combatant]) -> None:
        match request:
            case "ranks":
                self._hand_over_ranks()
            case "selected":
                self._hand_over(targets)
            case "pause":
                self._page.send("pause")
            case "go_on":
                self._go_on()
            case "suggested":
                self._suggest()
                self._page.send(self._suggestion)

    def show(self) -> None:
        actor = self._page.table.actor
        turn = self._pilot.turn()
        waiting = self._pilot.why_waiting(turn)
        self.has_turn = not turn.idle
        if self.has_turn:
            self.offered = "go_on" if waiting else "pause"
        else:
            self.offered = "suggested" if self._is_foe_with_enemies(actor) else None
        self._stop()
        if waiting:
            self._hints.computer_line = _offer(
                "space", "go_on", ("go on", "bold $warning"), (waiting, "bold")
            )
        elif self.has_turn:
            name = short(actor.name, 30) if actor else "on"
            self._hints.computer_line = _offer(
                "space", "pause", ("pause", ""), (f"The computer plays {name}…", MUTED)
            )
            self._start()
        elif self.offered:
            self._suggest()
            self._hints.computer_line = self._suggestion_words
        else:
            self._hints.computer_line = text()

    def _scene(self) -> Scene:
        return Scene(self._page.table, self._session.context())

    def _is_foe_with_enemies(self, actor: Combatant | None) -> bool:
        is_down = self._scene().game.health.is_down
        if actor is None or actor.side != "foes" or is_down(actor):
            return False
        return not all(map(is_down, self._page.table.present("party")))

    # The computer's own turns

    def _start(self, at_once: bool = False) -> None:
        work: Callable[[], object] = partial(self._choose, at_once)
        self._page.run_worker(work, group="computer", exclusive=True)

    def _stop(self) -> None:
        self._page.workers.cancel_group(self._page, "computer")
        if self._timer:
            self._timer.stop()
            self._timer = None

    async def _choose(self, at_once: bool) -> None:
        with self._page.showing_refusals():
            plan = await self._pilot.choose()
            if plan and plan.seconds and not at_once:
                self._timer = self._page.set_timer(plan.seconds, partial(self._move, plan))
            elif plan:
                self._move(plan)

    def _move(self, plan: Plan) -> None:
        # Under a dialog the GM is busy, and the page looks again when it closes.
        if self._page.is_active:
            self.last_move.note()
            self._page.send_move(self._pilot, plan)

    def _go_on(self) -> None:
        if self._page.table.paused:
            self._page.send("pause no")
        else:
            self._start(at_once=True)

    # Handing over

    def _hand_over(self, characters: Sequence[Combatant]) -> None:
        """Give them to the computer, or take them back if it has them all."""
        player = "person" if all(map(self._page.table.is_computer, characters)) else "computer"
        # A label is short, so that a horde fits on one line.
        is_few = len(characters) <= 3
        self._page.send(spell("control", [who.name if is_few else who.label for who in characters], player))

    def _ranks(self) -> list[Combatant]:
        """List those of the rank and file who are standing."""
        is_down = self._scene().game.health.is_down
        return [who for who in rank_and_file(self._page.table) if not is_down(who)]

    def _hand_over_ranks(self) -> None:
        if ranks := self._ranks():
            self._hand_over(ranks)
            table = self._page.table
            is_down = self._scene().game.health.is_down
            kept = [who for who in table.present("foes") if not (table.is_computer(who) or is_down(who))]
            if kept and table.is_computer(self._scene()[ranks[0]]):
                names = listed([short(who.name) for who in kept], most=3)
                self._page.show_notice(f"You still play {names}. The ; key hands over the selected one.")
        else:
            self._page.show_notice(_NO_RANKS)

    # Suggestions

    def _suggest(self) -> None:
        from engine.tracker.computer.choosing import next_command

        is_known = self._suggested_at == self._session.revision
        if self.offered != "suggested" or is_known:
            return
        if self._scene().table.actor is None:
            # Another writer has ended the fight, and the page has yet to show that.
            return
        line = next_command(self._scene())
        self._suggestion = line
        self._suggested_at = self._session.revision
        actor = self._page.table.actor
        assert actor
        words = _in_words(line, actor)
        aside = self._odds(line)
        if line.startswith("flee "):
            aside = "its nerve has gone"
        self._suggestion_words = _offer(",", "suggested", (f"Suggested: {words}", ""), (aside, "bold"))
        if any(who.id == actor.id for who in self._ranks()):
            handing_over = _offer("K", "ranks", ("hand over foes", MUTED))
            self._suggestion_words = text(self._suggestion_words, "   ", handing_over)

    def _odds(self, line: str) -> str:
        try:
            check = check_for(line, self._page.table, self._session.context())
        except Refusal:
            return ""
        chance = check.known_chance if check else None
        if check is None or chance is None:
            return ""
        roller = f"{short(check.side.who, 20)} saves " if check.side.purpose == "save" else ""
        return roller + whole_percent(chance)


def _in_words(line: str, actor: Combatant) -> str:
    """Word a command of the one acting, as in "cast Hold Person on Ada, Bo"."""
    if line == "next":
        return "end the turn"
    deed = line.replace(f" {spell_value(actor.name)}", "", 1)
    if cast := re.fullmatch(r"cast ([a-z0-9-]+)( .*)?", deed):
        rest = cast[2] or ""
        has_targets = rest and not re.match(r" [a-z-]+=", rest)
        deed = f"cast {capwords(cast[1].replace('-', ' '))}{' on' if has_targets else ''}{rest}"
    return re.sub(r",(?! )", ", ", deed.replace('"', "")).replace(" with=", " with ")


def _offer(key: str, request: Request, words: tuple[str, str], aside: tuple[str, str] = ("", "")) -> Content:
    offer = text((f"{key} ", KEY), words, "  ", aside).rstrip()
    return clickable(offer, f"screen.computer('{request}')")
