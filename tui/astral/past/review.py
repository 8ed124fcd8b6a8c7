"""A finished duel's winning chance, from the builds on, with luck told from skill."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from engine.astral.content import Rules
from engine.astral.events import DuelEnded
from engine.astral.ladder.past_duels import entries_of, rules_at
from engine.astral.state import Duelist, Ladder
from engine.astral.tale import Teller, called
from engine.core.commands.grammar import spell
from tui.art.look import look_of
from tui.art.parts import LABEL, STORY, beside, heading, tile, whole_percent
from tui.astral.graph import chance_graph
from tui.astral.page import MakePage, Pages
from tui.astral.past import review_words as words
from tui.astral.stage.figures import Figure, figure_of
from tui.astral.thinking import ThinkingPage
from tui.typeahead import lull
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, lines, short, text, wrapped
from tui.widgets.rows import CURSOR_KEYS, Rows

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst
    from engine.astral.computer.build_review import BuildStep
    from engine.astral.computer.review import Swing, Verdict

_REASON_ROWS = 2
_KEYS_FOR_ROWS = {"enter", "c", *(binding.key for binding in CURSOR_KEYS)}
_KEYS_TO_LEAVE = {"escape", "q"}


class _Review(NamedTuple):
    builds: "list[BuildStep]"
    swings: "list[Swing]"
    verdicts: "dict[str, Verdict]"
    """Each duelist's verdict, by id."""


class ReviewPage(ThinkingPage):
    DEFAULT_CSS = "ReviewPage Rows { margin: 0 2 0 0; }"
    HELP = (
        "The first three rows are the Stats as the wizards chose them, and each row after is one move. "
        "A row has its mover's chance of winning before and after. Choice is what it gave away against the "
        "engine's best, and Dice what the roll then added, both in points of that chance. For accuracy, a "
        "move scores 100%, halved for every 5 points that it gave away."
    )
    BINDINGS = [
        key("enter", "play_on", "play on from here", "Play on from before this move, unranked"),
        key("c", "costliest", "costliest move", "Go to the next of the costliest moves"),
        key("p", "replay", "replay", "Replay this duel move by move"),
        key("s", "share", "as text", "Show this duel as text, to copy or save"),
    ]

    def __init__(self, pages: Pages, last_entry: int, back_to: MakePage) -> None:
        super().__init__(pages)
        past = self.session.past
        (self._ended,) = past.entry(last_entry).of_kind(DuelEnded)
        self._entries = entries_of(self._ended.duel, past, last_entry)
        self._rules = rules_at(last_entry, self.table, past)
        self._back_to = back_to
        first, second = self._ended.duel.duelists
        # The graph is the first duelist's, so a person who played the computer comes first.
        if self.table.is_computer(first.id) and not self.table.is_computer(second.id):
            first, second = second, first
        self._duelists = (first, second)
        self._builds: list[BuildStep] = []
        self._swings: list[Swing] = []
        self._verdicts: dict[str, Verdict] = {}
        self._asked_at: Ladder | None = None
        self._is_judged = False
        self._typed_ahead: list[events.Key] = []
        """The keys that wait for the rows, and all that were typed behind them."""
        teller = Teller(self._ended.duel, self.table, self.session.content, past)
        self._tale = {beat.turn: beat.line for beat in teller.tell(self._entries, self.table)}
        self.add_class("wide")
        self.rows = Rows(self._row, words.header, "  Thinking…")

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def computer(self) -> None:
        """A live duel waits while an old one is reviewed."""

    @property
    def _selected_build(self) -> "BuildStep | None":
        return self._builds[self.rows.cursor] if self.rows.cursor < len(self._builds) else None

    @property
    def _swing_index(self) -> int:
        """The place of the selected move, or of the first while a build is selected."""
        return max(0, self.rows.cursor - len(self._builds))

    @property
    def _selected(self) -> "Swing":
        return self._swings[self._swing_index]

    def _named(self, duelist: Duelist, room: int = words.NAME_ROOM) -> Duelist:
        """Give a rival the name that the tale uses, if their whole name would be cut short."""
        if len(duelist.name) <= room:
            return duelist
        return duelist.but(name=called(duelist, self.table, self.session.content))

    def _build_cost(self, duelist: Duelist) -> float | None:
        if not self._builds:
            return None
        return sum(step.choice for step in self._builds if step.who.id == duelist.id)

    def place(self) -> str:
        return f"review of duel {self._ended.number}"

    def body(self) -> ComposeResult:
        yield Painted(self._verdict_tiles, classes="margins")
        yield Painted(self._graph, classes="margins")
        yield self.rows
        yield Painted(self._summary, classes="margins")

    def show(self) -> None:
        # A thought is dropped if the table changes before it is done, so it must then start again.
        if not self._is_judged and self._asked_at is not self.table:
            self._asked_at = self.table
            self.think("review", self._judge, self._show_review)
        super().show()

    def on_key(self, event: events.Key) -> None:
        if event.key in _KEYS_TO_LEAVE:
            return
        if self._typed_ahead or (not self._is_judged and event.key in _KEYS_FOR_ROWS):
            self._typed_ahead.append(event)
            event.stop()
            event.prevent_default()

    async def _press_typed_ahead(self) -> None:
        # Keys that are still on their way here must join the end of the line first.
        await lull(self.app)
        waiting, self._typed_ahead = self._typed_ahead, []
        if self.is_active:
            for event in waiting:
                self.app.post_message(events.Key(event.key, event.character))

    def _judge(self, analyst: "Analyst") -> _Review:
        from engine.astral.computer import build_review, review

        swings = review.swings(analyst, self._entries)
        verdicts = {duelist.id: review.verdict(swings, duelist.id) for duelist in self._duelists}
        return _Review(build_review.build_steps(analyst, self._entries), swings, verdicts)

    def _show_review(self, review: _Review) -> None:
        self._builds = review.builds
        self._swings = review.swings
        self._verdicts = review.verdicts
        self.rows.empty = "  No move was made."
        self.rows.show(len(self._builds) + len(self._swings), 0)
        self._is_judged = True
        self.show()
        if self._typed_ahead:
            press: Callable[[], object] = self._press_typed_ahead
            self.run_worker(press, group="typed ahead")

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
        height = self.app.size.height // 5 if self.tall else 4
        turns = range(self._swings[0].duel.turn, last.duel.turn + 1)
        color = self._figure(first).color(look)
        gap = [""] if self.tall else []
        return lines(
            [
                heading(f"{short(first.name).upper()}'S CHANCE TO WIN", width, "before each turn"),
                *chance_graph(chances, turns, self._swing_index, width, height, color, look),
                *gap,
                words.stance_line(self._named(duel.mover), width),
                words.stance_line(self._named(duel.foe), width),
                *gap,
                heading("BUILDS AND MOVES", width, "the mover's chance, and what choice and dice did to it"),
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
            body = words.verdict_card(
                self._figure(duelist), self._build_cost(duelist), verdict, half - 4, look_of(self)
            )
            tiles.append((tile(body, half, title=(duelist.name, "bold"), aside=(fate, LABEL)), half))
        return lines(["", *beside(*tiles), ""])

    def _row(self, index: int, width: int) -> Content:
        name_room, move_room = words.rooms(width)
        if index < len(self._builds):
            step = self._builds[index]
            turn, who, before = "", step.who, step.before
            title, outcome = words.build_title(step, move_room), words.build_outcome(step, width)
        else:
            swing = self._swings[index - len(self._builds)]
            turn, who, before = str(swing.duel.turn), swing.duel.mover, swing.before
            title, outcome = words.move_title(swing.move, move_room), words.outcome(swing, width)
        return text(
            (f"{turn:>3} ", MUTED),
            cell((self._named(who, name_room).name, self._figure(who).style(look_of(self))), name_room),
            " ",
            cell(title, move_room),
            whole_percent(before).rjust(7),
            outcome,
        )

    def _move_reason(self, swing: "Swing") -> str:
        from engine.astral.computer.positions import position_of
        from engine.astral.computer.reasons import Owners, why

        moves = [swing.move, swing.best] if swing.is_slip and swing.move.action != "flee" else [swing.move]
        now = position_of(swing.duel)
        return "\n".join(why(now, move, self._rules, Owners("the", "the foe's")) for move in moves)

    def _summary(self, width: int) -> Content:
        if step := self._selected_build:
            comment, reason, tale = words.build_comment(step), words.build_reason(step), ""
        elif self._swings:
            swing = self._selected
            comment, reason = words.comment(swing), self._move_reason(swing)
            tale = self._tale.get(swing.duel.turn, "")
        else:
            return text()
        reasons = wrapped(text((reason, LABEL)), width)
        if self.tall:
            reasons += [text()] * (_REASON_ROWS - len(reasons))
        if self.tall or len(reasons) < _REASON_ROWS:
            reasons.append(cell((tale, STORY), width))
        rows = [cell((comment, "bold $accent"), width), *reasons]
        if not self.roomy:
            rows.append(words.verdict_header())
            for who in self._duelists:
                line = words.verdict_line(self._named(who), self._build_cost(who), self._verdicts[who.id])
                rows.append(cell(line, width))
        return lines(rows)

    def _costliest_rows(self) -> list[int]:
        slips = [verdict.costliest for verdict in self._verdicts.values() if verdict.costliest]
        return sorted(len(self._builds) + self._swings.index(slip) for slip in slips)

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
