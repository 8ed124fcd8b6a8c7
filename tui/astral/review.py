"""A finished duel's winning chance, move by move, with luck told from skill."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.events import DuelEnded, spelled
from engine.astral.ladder.chronicle import entries_of
from engine.astral.state import Duelist, Ladder
from engine.core.commands.grammar import spell
from saves.session import Session
from tui.astral.graph import chance_graph
from tui.astral.page import AstralPage
from tui.astral.replay import ReplayPage
from tui.astral.thinking import ThinkingPage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, cell, lines, short, text
from tui.widgets.rows import Rows

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst
    from engine.astral.computer.review import Swing

SLIP = 0.005


def _points(change: float, width: int = 0) -> Part:
    style = MUTED if abs(change) < SLIP else "$success" if change > 0 else "$error"
    return f"{f'{100 * change:+.1f}'.replace('-0.0', '0.0').replace('+0.0', '0.0'):>{width}}", style


class ReviewPage(ThinkingPage):
    HELP = (
        "Each row is one move, with its mover's chance of winning before and after. Choice is what the move "
        "gave away against the engine's best, and Dice what the roll then added, "
        "both in points of that chance."
    )
    BINDINGS = [
        key("enter", "play_on", "play on from here", "Play on from before this move, unranked"),
        key("c", "costliest", "costliest move", "Go to the next of the costliest moves"),
        key("p", "replay", "replay", "Replay this duel move by move"),
        key("s", "share", "share", "Share: this duel as text, to copy or save"),
    ]

    def __init__(self, session: Session[Ladder], last: int, came_from: Callable[[], AstralPage]) -> None:
        super().__init__(session)
        (self._ended,) = session.past.entry(last).of_kind(DuelEnded)
        self._entries, self._came_from = entries_of(self._ended.duel, session.past, last), came_from
        # The graph is the person's, where one played the computer.
        seats = {key for key, one in self.table.characters.items() if one.computer}
        self._duelists = sorted(self._ended.duel.duelists, key=lambda one: one.id in seats)
        self._swings: list[Swing] = []
        self._costliest: dict[str, Swing] = {}
        self.rows = Rows(
            self._row,
            _header,
            "Thinking…",
            "The mover's chance of winning, and what choice and dice did to it",
        )

    @property
    def computer(self) -> None:
        """A live duel waits while an old one is reviewed."""

    def place(self) -> str:
        return f"review of duel {self._ended.number}"

    def body(self) -> ComposeResult:
        yield Painted(
            self._graph, classes="box", title=f"{short(self._duelists[0].name)}'s chance of winning"
        )
        yield self.rows
        yield Painted(self._verdicts, classes="line")

    def on_mount(self) -> None:
        def judge(analyst: "Analyst") -> "tuple[list[Swing], dict[str, Swing]]":
            from engine.astral.computer.review import costliest, swings

            found = swings(analyst, self._entries)
            return found, {one.id: worst for one in self._duelists if (worst := costliest(found, one.id))}

        def judged(answer: "tuple[list[Swing], dict[str, Swing]]") -> None:
            self._swings, self._costliest = answer
            self.rows.empty = "No move was made."
            worst = self._costliest.get(self._duelists[0].id)
            self.rows.show(len(self._swings), self._swings.index(worst) if worst else 0)
            self.show()

        self.think("review", judge, judged)

    def on_rows_moved(self) -> None:
        self.show()

    def _graph(self, width: int) -> Content:
        if not self._swings:
            return text()
        wizard, swing = self._duelists[0].id, self._swings[self.rows.cursor]
        chances = [one.for_(wizard, one.before) for one in self._swings] + [
            self._swings[-1].for_(wizard, self._swings[-1].after)
        ]
        stances = (
            cell(
                text(
                    (cell(one.name, 14).plain, "bold"),
                    " ",
                    spelled(one.stats),
                    f", Feint +{one.stance.feint}" * bool(one.stance.feint),
                    f", Dodge +{one.stance.dodge}" * bool(one.stance.dodge),
                ),
                width,
            )
            for one in (swing.duel.mover, swing.duel.foe)
        )
        return lines([chance_graph(chances, self.rows.cursor, width, 13 if self.tall else 5), *stances])

    def _row(self, index: int, width: int) -> Content:
        one, (name, move) = self._swings[index], _rooms(width)
        better = f"  better: {one.best}" if one.choice < -SLIP and width > 100 else ""
        change = text(_points(one.choice, 7), _points(one.dice, 7), f"{one.after:>7.0%}", (better, MUTED))
        return text(
            (f"{one.duel.turn:>3} ", MUTED), cell(one.duel.mover.name, name), " ", cell(str(one.move), move),
            f"{one.before:>7.0%}", ("  conceded", MUTED) if one.move.action == "flee" else change,
        )  # fmt: skip

    def _verdict(self, who: Duelist) -> Content:
        choices = sum(
            one.choice for one in self._swings if one.duel.mover.id == who.id and one.move.action != "flee"
        )
        dice = sum(one.dice if one.duel.mover.id == who.id else -one.dice for one in self._swings)
        worst = self._costliest.get(who.id)
        slip = (
            f"costliest: turn {worst.duel.turn}, {100 * worst.choice:.1f}"
            if worst
            else "no slip worth naming"
        )
        return text(
            (cell(who.name, 14).plain, "bold"),
            " choices ",
            _points(choices, 5),
            "  dice ",
            _points(dice, 5),
            f"  {slip}",
        )

    def _verdicts(self, width: int) -> Content:
        if not self._swings:
            return text()
        one = self._swings[self.rows.cursor]
        if one.move.action == "flee":
            advice = f"Turn {one.duel.turn}: fleeing gave up a chance of {one.before:.0%}. It is not scored."
        elif one.choice < -SLIP:
            advice = (
                f"Turn {one.duel.turn}: {one.best} was better, at {one.before:.0%} against {one.chosen:.0%}."
            )
        else:
            advice = (
                f"Turn {one.duel.turn}: "
                f"{one.move} was {'the best move' if one.move == one.best else 'as good as any'}."
            )
        return lines(
            [
                cell((advice, "bold $accent"), width),
                *(cell(self._verdict(who), width) for who in self._duelists),
            ]
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        possible = {"send": False, "play_on": bool(self._swings), "costliest": bool(self._costliest)}
        return possible.get(action, super().check_action(action, parameters))

    def action_replay(self) -> None:
        with self.refusals():
            last = self._entries[-1].number
            self.go(ReplayPage(self.session, last, lambda: ReviewPage(self.session, last, self._came_from)))

    def action_share(self) -> None:
        self.show_transcript(self._ended.number)

    def action_costliest(self) -> None:
        places = sorted(self._swings.index(one) for one in self._costliest.values())
        self.rows.action_move(
            next((one for one in places if one > self.rows.cursor), places[0]) - self.rows.cursor
        )

    def action_play_on(self) -> None:
        self.send(spell("play-on", self._ended.number, self._swings[self.rows.cursor].duel.turn))

    def action_back(self) -> None:
        self.go(self._came_from())


def _rooms(width: int) -> tuple[int, int]:
    """For a name and for a move."""
    return (20, 36) if width > 100 else (14, width - 48)


def _header(width: int) -> Content:
    name, move = _rooms(width)
    return text(f"{'#':>3} {'Mover':<{name}} {'Move':<{move}} Before Choice   Dice  After")
