"""A finished duel's winning chance, move by move, with luck told from skill."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.content import STATS
from engine.astral.events import DuelEnded
from engine.astral.ladder.past_duels import entries_of
from engine.astral.state import Duelist
from engine.astral.tale import Teller
from engine.core.commands.grammar import spell
from tui.art.letters import thin_numerals
from tui.art.look import Look, look_of
from tui.art.parts import LABEL, STORY, beside, heading, signed, tile, whole_percent
from tui.astral.graph import chance_graph
from tui.astral.likeness import stat_color
from tui.astral.page import MakePage, Pages
from tui.astral.stage.figures import Figure, FigureSize, figure_lines, figure_of
from tui.astral.thinking import ThinkingPage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, cell, lines, short, text
from tui.widgets.rows import Rows

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst
    from engine.astral.computer.review import Swing, Verdict

_FAINT = 0.005
"""A smaller change of the winning chance than this is not coloured."""
_WIDE = 100


class _Review(NamedTuple):
    swings: "list[Swing]"
    verdicts: "dict[str, Verdict]"
    """Each duelist's verdict, by id."""


class ReviewPage(ThinkingPage):
    DEFAULT_CSS = "ReviewPage Rows { margin: 0 2 0 0; }"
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

    def __init__(self, pages: Pages, last_entry: int, back_to: MakePage) -> None:
        super().__init__(pages)
        past = self.session.past
        (self._ended,) = past.entry(last_entry).of_kind(DuelEnded)
        self._entries = entries_of(self._ended.duel, past, last_entry)
        self._back_to = back_to
        first, second = self._ended.duel.duelists
        # The graph is the first duelist's, so a person who played the computer comes first.
        if self.table.is_computer(first.id) and not self.table.is_computer(second.id):
            first, second = second, first
        self._duelists = (first, second)
        self._swings: list[Swing] = []
        self._verdicts: dict[str, Verdict] = {}
        teller = Teller(self._ended.duel, self.table, self.session.content, past)
        self._tale = {beat.turn: beat.line for beat in teller.tell(self._entries, self.table)}
        self.add_class("wide")
        self.rows = Rows(self._row, _header, "  Thinking…")

    @property
    def computer(self) -> None:
        """A live duel waits while an old one is reviewed."""

    @property
    def _selected(self) -> "Swing":
        return self._swings[self.rows.cursor]

    def place(self) -> str:
        return f"review of duel {self._ended.number}"

    def body(self) -> ComposeResult:
        yield Painted(self._verdict_tiles, classes="margins")
        yield Painted(self._graph, classes="margins")
        yield self.rows
        yield Painted(self._summary, classes="margins")

    def on_mount(self) -> None:
        self.think("review", self._judge, self._show_review)

    def _judge(self, analyst: "Analyst") -> _Review:
        from engine.astral.computer import review

        swings = review.swings(analyst, self._entries)
        return _Review(swings, {duelist.id: review.verdict(swings, duelist.id) for duelist in self._duelists})

    def _show_review(self, review: _Review) -> None:
        self._swings = review.swings
        self._verdicts = review.verdicts
        self.rows.empty = "  No move was made."
        costliest = self._verdicts[self._duelists[0].id].costliest
        self.rows.show(len(self._swings), self._swings.index(costliest) if costliest else 0)
        self.show()

    def on_rows_moved(self) -> None:
        self.show()

    def _graph(self, width: int) -> Content:
        if not self._swings:
            return text()
        wizard_id = self._duelists[0].id
        chances = [swing.seen_by(wizard_id, swing.before) for swing in self._swings]
        last = self._swings[-1]
        chances.append(last.seen_by(wizard_id, last.after))
        look = look_of(self)
        first = self._duelists[0]
        duel = self._selected.duel
        height = self.app.size.height // 4 if self.tall else 5
        turns = range(self._swings[0].duel.turn, last.duel.turn + 1)
        color = self._figure(first).color(look)
        gap = [""] if self.tall else []
        return lines(
            [
                heading(f"{short(first.name).upper()}'S CHANCE TO WIN", width, "before each turn"),
                *chance_graph(chances, turns, self.rows.cursor, width, height, color, look),
                *gap,
                _stance_line(duel.mover, width),
                _stance_line(duel.foe, width),
                *gap,
                heading("MOVES", width, "the mover's chance of winning, and what choice and dice did to it"),
            ]
        )

    def _figure(self, duelist: Duelist) -> Figure:
        return figure_of(duelist, self.table, self.session.content)

    def _verdict_tiles(self, width: int) -> Content:
        if not (self.roomy and self._swings):
            return text()
        half = width // 2 - 1
        tiles = []
        for duelist in self._duelists:
            fate = "won" if duelist.id == self._ended.winner else self._ended.ending
            verdict = self._verdicts[duelist.id]
            body = _verdict_card(self._figure(duelist), verdict, half - 4, look_of(self))
            tiles.append((tile(body, half, title=(duelist.name, "bold"), aside=(fate, LABEL)), half))
        return lines(["", *beside(*tiles), ""])

    def _row(self, index: int, width: int) -> Content:
        swing = self._swings[index]
        name_room, move_room = _rooms(width)
        return text(
            (f"{swing.duel.turn:>3} ", MUTED),
            cell((swing.duel.mover.name, self._figure(swing.duel.mover).style(look_of(self))), name_room),
            " ",
            cell(str(swing.move), move_room),
            whole_percent(swing.before).rjust(7),
            _outcome(swing, width),
        )

    def _summary(self, width: int) -> Content:
        if not self._swings:
            return text()
        rows = [
            cell((self._tale.get(self._selected.duel.turn, ""), STORY), width),
            cell((_comment(self._selected), "bold $accent"), width),
        ]
        if not self.roomy:
            for duelist in self._duelists:
                rows.append(cell(_verdict_line(duelist, self._verdicts[duelist.id]), width))
        return lines(rows)

    def _costliest_rows(self) -> list[int]:
        slips = [verdict.costliest for verdict in self._verdicts.values() if verdict.costliest]
        return sorted(self._swings.index(slip) for slip in slips)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "send":
            return False
        if action == "play_on":
            return bool(self._swings)
        if action == "costliest":
            return any(verdict.costliest for verdict in self._verdicts.values())
        return super().check_action(action, parameters)

    def action_replay(self) -> None:
        last_entry = self._entries[-1].number
        self.open_replay(last_entry, partial(self.pages.review, last_entry, self._back_to))

    def action_share(self) -> None:
        self.show_transcript(self._ended.number)

    def action_costliest(self) -> None:
        rows = self._costliest_rows()
        following = next((row for row in rows if row > self.rows.cursor), rows[0])
        self.rows.action_move(following - self.rows.cursor)

    def action_play_on(self) -> None:
        self.send(spell("play-on", self._ended.number, self._selected.duel.turn))

    def action_back(self) -> None:
        self.switch_to(self._back_to())


def _points(change: float, width: int) -> Part:
    """Show a change of the winning chance in points, with a sign unless it rounds to nothing."""
    words = f"{100 * change:+.1f}"
    if words in ("+0.0", "-0.0"):
        words = "0.0"
    if abs(change) < _FAINT:
        return words.rjust(width), MUTED
    return words.rjust(width), "$success" if change > 0 else "$error"


def _name(duelist: Duelist) -> Part:
    return cell(duelist.name, 14).plain, "bold"


def _stance_line(duelist: Duelist, width: int) -> Content:
    parts = [text(f"{stat.title()} ", (str(duelist.stats[stat]), stat_color(stat))) for stat in STATS]
    parts += [text((bonus, "$accent")) for bonus in duelist.stance.bonuses]
    details = Content(", ").join(parts)
    return cell(text(_name(duelist), " ", details), width)


def _outcome(swing: "Swing", width: int) -> Part:
    if swing.move.action == "flee":
        return "  conceded", MUTED
    better = f"  better: {swing.best}" if swing.is_slip and width > _WIDE else ""
    return text(
        _points(swing.choice, 7), _points(swing.dice, 7), whole_percent(swing.after).rjust(7), (better, MUTED)
    )


def _comment(swing: "Swing") -> str:
    turn = f"Turn {swing.duel.turn}"
    if swing.move.action == "flee":
        return f"{turn}: fleeing gave up a chance of {swing.before:.0%}. It is not scored."
    if swing.is_slip:
        return f"{turn}: {swing.best} was better, at {swing.before:.0%} against {swing.chosen:.0%}."
    if swing.move == swing.best:
        return f"{turn}: {swing.move} was the best move."
    return f"{turn}: {swing.move} was as good as any."


def _slip(verdict: "Verdict") -> str:
    if verdict.costliest:
        return f"costliest: turn {verdict.costliest.duel.turn}, {100 * verdict.costliest.choice:.1f}"
    return "no slip worth naming"


def _verdict_line(duelist: Duelist, verdict: "Verdict") -> Content:
    choices = _points(verdict.choices, 5)
    dice = _points(verdict.dice, 5)
    return text(_name(duelist), " choices ", choices, "  dice ", dice, f"  {_slip(verdict)}")


def _verdict_card(figure: Figure, verdict: "Verdict", width: int, look: Look) -> list[Content]:
    columns: list[tuple[list[Part], int]] = []
    for label, change in (("CHOICES", verdict.choices), ("DICE", verdict.dice)):
        points = round(100 * change)
        style = "$success" if points > 0 else "$error"
        numerals = thin_numerals(signed(points), style) if points else thin_numerals("0", LABEL)
        columns.append(([(label, LABEL), *numerals], 16))
    sums: list[Part] = [*beside(*columns), ("points of winning chance", MUTED), _slip(verdict)]
    return beside((figure_lines(figure, FigureSize.SMALL, look), 14), (sums, width - 17), gap=3)


def _rooms(width: int) -> tuple[int, int]:
    """Return the widths of the columns for a name and for a move."""
    return (20, 36) if width > _WIDE else (14, width - 48)


def _header(width: int) -> Content:
    name_room, move_room = _rooms(width)
    return text(
        "  # ", "Mover".ljust(name_room), " ", "Move".ljust(move_room), " Before Choice   Dice  After"
    )
