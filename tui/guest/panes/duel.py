"""A duel in the arena: the stage, both wizards' Stats, and the seat's moves as tiles."""

from time import time

import msgspec
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from engine.astral.state import Duelist
from engine.astral.views.acts import MOVE
from engine.astral.views.bouts import Staging
from engine.core.seat_view import Action, Bout, Fighter, Rung, SeatView, Turn
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, IDLE, LABEL, STORY, SUM, beside, centered, key_cap, meter, tile
from tui.astral.panels import duel_panels
from tui.astral.stage.figures import figure_among
from tui.astral.stage.scene import Actor, Scene, cast_scene
from tui.astral.stage.widget import Stage
from tui.guest.panes.pane import Drawing, Pane
from tui.guest.parts import gauge_rows, in_words, percent_of
from tui.widgets.canvas import Painted
from tui.widgets.paint import (
    KEY,
    cell,
    clickable,
    first_lines,
    hanging,
    left_and_right,
    lines,
    short,
    text,
    wrapped,
)

MOVE_KEYS = {"attack": "a", "confuse": "c", "dodge": "d", "feint": "f", "transform": "t", "flee": "x"}
"""The same keys as in the host's arena."""

_TALE_ROWS = 2
_SUMS_FROM_WIDTH = 100


def _scene_of(bout: Bout, ladder: tuple[Rung, ...]) -> Scene:
    staging = msgspec.convert(bout.stage, Staging)
    duel = staging.duel
    traditions = {fighter.name: fighter.tradition for fighter in bout.fighters}
    founders = tuple((rung.name, rung.tradition) for rung in sorted(ladder, key=lambda rung: rung.joined))

    def cast(duelist: Duelist) -> Actor:
        figure = figure_among(duelist.name, traditions[duelist.name], founders)
        return Actor(duelist, figure, short(duelist.name, 12))

    if bout.phase in ("accept", "commit"):
        return Scene((cast(duel.challenger), cast(duel.rival)), caption=bout.status)
    return cast_scene(duel, staging.move, staging.ended, cast)


def _is_one_step_on(before: Bout | None, now: Bout) -> bool:
    if before is None or before.title != now.title or before.phase == "over":
        return False
    return now.phase == "over" or now.turn > before.turn


def _time_left(due: int) -> str:
    seconds = due - int(time())
    if seconds <= 0:
        return "time is up"
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes}:{seconds:02}"


def _announced(fighter: Fighter, width: int) -> list[Content]:
    name = text((fighter.name, f"bold {ACT_HERE}" if fighter.to_act else "bold"))
    head = left_and_right(name, (f"Rank {fighter.rank} · {fighter.magic} Magic Points", SUM), width)
    gauges = [msgspec.structs.replace(gauge, most=fighter.magic) for gauge in fighter.stats]
    return [head, *(gauge_rows(gauges, width) or [text(("Nothing announced yet", SUM))])]


def _move_tile(action: Action, width: int, is_chosen: bool) -> list[Content]:
    room = width - 4
    style = SUM if action.barred else "bold"
    if is_chosen:
        style = f"bold {ACT_HERE}"
    without_odds = "you lose" if action.verb == "flee" else "no roll"
    odds = text(("barred" if action.barred else without_odds, SUM))
    if action.chances:
        chance = action.chances[0]
        percent = percent_of(chance)
        length = room - len(percent) - 1
        odds = text((percent, "bold"), " ", meter(chance.value, length, ACT_HERE if is_chosen else LABEL))
    letter = MOVE_KEYS.get(action.verb, "")
    title = text((f"▶ {letter}", f"bold {ACT_HERE}") if is_chosen else (letter, KEY))
    rows = tile([(action.title, style), odds], width, title=title, border=ACT_HERE if is_chosen else IDLE)
    return [clickable(row, f"screen.verb('{action.verb}')") for row in rows]


def _move_in_words(action: Action) -> Content:
    words = action.barred or in_words(action)
    return text((f" {action.title}  ", f"bold {ACT_HERE}"), (words, LABEL))


def _turn_line(turn: Turn, width: int) -> Content:
    mark = ("● ", "$success") if turn.success else ("○ ", SUM)
    told = text(
        cell((str(turn.number), SUM), 3, right=True), " ", mark, (f"{turn.who}, {turn.action}  ", LABEL)
    )
    sums = turn.sums if width >= _SUMS_FROM_WIDTH else map(str, turn.totals)
    return left_and_right(text(told, turn.effect), (" v ".join(sums), SUM), width)


class DuelPane(Pane):
    TITLE = "Duel"
    SHOWS_OUTCOMES = True

    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        self._stage = Stage(super().repaint)
        self._staged: Bout | None = None
        self._watched = ""
        """The title of the duel that the guest has turned to, if they have."""
        self._tile = 0

    def compose(self) -> ComposeResult:
        yield self._stage
        yield Painted(self._paint_tale, classes="line")
        yield Painted(self._paint_stats, id="stats", classes="line")
        yield Drawing(self._paint_rest, "rest")

    def on_mount(self) -> None:
        self._clock = self.set_interval(1, lambda: self.post_message(self.HeadingChanged()), pause=True)
        self._run_clock()

    def _run_clock(self) -> None:
        if self._bouts and self._bout.due:
            self._clock.resume()
        else:
            self._clock.pause()

    @property
    def _bouts(self) -> tuple[Bout, ...]:
        return self.view.duel.bouts if self.view.duel else ()

    @property
    def _bout(self) -> Bout:
        return next((bout for bout in self._bouts if bout.title == self._watched), self._bouts[0])

    def _moves(self) -> list[Action]:
        if not self._bouts or self._bout is not self._bouts[0]:
            return []
        moves = [action for action in self.view.actions if action.group == MOVE]
        # A seat may hold two wizards who are both to move, and the first is the one on the stage.
        return [action for action in moves if action.who == moves[0].who]

    def is_offered(self) -> bool:
        return bool(self._bouts)

    def has_news(self, before: SeatView) -> bool:
        return self.view.my_turn and not before.my_turn

    def claims_the_screen(self, before: SeatView | None) -> bool:
        """A duel takes the screen at each step of its challenge, if it is the seat's or they only watch."""
        if not self._bouts:
            return False
        bout = self._bouts[0]
        if bout.phase == "over" or (self.view.seat and not bout.mine):
            return False
        earlier = before.duel.bouts if before and before.duel else ()
        is_new = all((old.title, old.phase) != (bout.title, bout.phase) for old in earlier)
        if is_new and bout.mine:
            self._watched = ""
        return is_new

    def heading(self) -> str:
        bout = self._bout
        facts = [_time_left(bout.due)] if bout.due else []
        if bout.phase == "move":
            facts.append(f"turn {bout.turn}")
        return " · ".join([*facts, "ranked" if bout.ranked else "unranked"])

    def repaint(self) -> None:
        bout = self._bout
        if bout != self._staged:
            assert self.view.duel
            scene = _scene_of(bout, self.view.duel.ladder)
            self._stage.show(scene, is_news=_is_one_step_on(self._staged, bout))
            self._staged = bout
            self._tile = 0
        self._run_clock()
        super().repaint()

    def finish_motion(self) -> None:
        self._stage.skip()

    def chosen(self) -> Action | None:
        if moves := self._moves():
            return moves[self._tile % len(moves)]
        return next((action for action in self.view.actions if action.urgent), None)

    def move_sideways(self, by: int) -> None:
        self._tile += by

    def has_another(self) -> bool:
        return len(self._bouts) > 1

    def show_another(self) -> None:
        self._watched = self._bouts[(self._bouts.index(self._bout) + 1) % len(self._bouts)].title

    def _paint_tale(self, width: int) -> Content:
        bout = self._staged
        rows: list[Content] = []
        if bout and self._stage.moment.has_landed:
            advice = wrapped(text((f"Coach: {bout.coach}", "$secondary")), width) if bout.coach else []
            advice = first_lines(advice, _TALE_ROWS + 1, width)
            tale = wrapped(text((bout.tale[-1], STORY)), width) if bout.tale else []
            rows = [*first_lines(tale, _TALE_ROWS - len(advice), width), *advice]
        rows += [text()] * (_TALE_ROWS - len(rows))
        return lines(centered(row.rstrip(), width) for row in rows)

    def _paint_stats(self, width: int) -> Content:
        bout = self._staged
        scene = self._stage.scene
        if bout is None or scene is None:
            return text()
        if bout.phase in ("accept", "commit"):
            half = (width - 4) // 2
            return lines(beside(*((_announced(fighter, half), half) for fighter in bout.fighters), gap=4))
        doing = "your move" if self._moves() else "to move"
        return lines(duel_panels(scene, self._stage.moment, width, look_of(self), doing=doing))

    def _paint_rest(self, size: Size) -> list[Content]:
        bout = self._staged
        if bout is None:
            return []
        width = size.width
        has_landed = self._stage.moment.has_landed
        rows = []
        chosen = self.chosen()
        if (moves := self._moves()) and chosen:
            each = width // len(moves)
            rows = beside(*((_move_tile(move, each, move is chosen), each) for move in moves), gap=0)
            rows.append(cell(_move_in_words(chosen), width))
        elif chosen:
            button = text(key_cap("enter", chosen=True), (f" {chosen.title}  ", "bold"), (chosen.note, LABEL))
            rows = [text(), clickable(button, "screen.choose")]
        if has_landed:
            rows += [row for line in bout.result for row in hanging(("◆ ", ACT_HERE), line, width)]
        turns = bout.history if has_landed else bout.history[:-1]
        room = size.height - len(rows)
        return rows + [_turn_line(turn, width) for turn in turns[-room:]] if room > 0 else rows
