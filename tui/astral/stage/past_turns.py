"""A duel's past turns: a strip where there are few rows, and else one move a line."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from engine.astral.duel.moves import mover_of
from engine.astral.events import CoachSwitched, Moved, RolledOff, Transformed
from engine.astral.state import Duel
from engine.core.history import Entry
from tui.art.look import Look, look_of
from tui.art.parts import LABEL, RULE, SUM
from tui.astral.panels import WIDE
from tui.astral.stage.captions import did_something, doing, in_brief, working
from tui.astral.stage.scene import Scene
from tui.widgets.paint import cell, hanging, short, text
from tui.widgets.scroller import Scroller

ENTRIES_KEPT = 40
"""How many of a duel's latest entries are worth reading. The log book has them all."""

_STRIP_ROWS = range(2, 5)
_STRIP_STEP = 21
_LEAST_WIDTH = 20
"""Words are wrapped to this before the widget has a size."""


class _Turn(NamedTuple):
    move: Moved
    side: int


class PastTurns(Scroller):
    DEFAULT_CSS = "PastTurns { height: 1fr; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._items: list[_Turn | str] = []
        """Moves, and the words of whatever else has happened, oldest first."""
        self._scene: Scene | None = None
        self._hides_newest = False

    def show(self, entries: Sequence[Entry], duel: Duel, scene: Scene) -> None:
        """Show the last of a duel's entries, which come oldest first."""
        self._scene = scene
        self._items = []
        for entry in entries[-ENTRIES_KEPT:]:
            for event in entry.events:
                if isinstance(event, Moved):
                    self._items.append(_Turn(event, duel.duelists.index(mover_of(event, duel))))
                elif not isinstance(event, CoachSwitched):
                    self._items += event.words().splitlines()
        self.resized()
        self.repaint()

    def hide_newest(self, hide: bool) -> None:
        """Keep back the move that is on the stage, until it has landed there."""
        if hide != self._hides_newest:
            self._hides_newest = hide
            self.resized()
            self.repaint()

    def _told(self) -> list[_Turn | str]:
        if self._hides_newest and self._scene:
            for index, item in enumerate(self._items):
                if isinstance(item, _Turn) and item.move == self._scene.move:
                    return self._items[:index]
        return self._items

    def _rows(self) -> list[tuple[_Turn | Content, bool]]:
        """List each move, and each line of the words, with whether it is of the newest item."""
        items = self._told()
        width = max(self.size.width - 1, _LEAST_WIDTH)
        rows: list[tuple[_Turn | Content, bool]] = []
        for index, item in enumerate(items):
            is_newest = index == len(items) - 1
            if isinstance(item, str):
                rows += [(line, is_newest) for line in hanging("    · ", item, width)]
            else:
                rows.append((item, is_newest))
        return rows

    def resized(self) -> None:
        self.count = len(self._rows())
        self.scroll_lines(self.count)

    def draw(self, size: Size) -> list[Content]:
        if self._scene is None:
            return []
        look = look_of(self)
        items = self._told()
        turns = [item for item in items if isinstance(item, _Turn)]
        if turns and size.width >= WIDE and size.height in _STRIP_ROWS:
            rows = _strip(turns, self._scene, size.width, look)
            if isinstance(items[-1], str):
                rows.append(cell((f"· {items[-1]}", LABEL), size.width))
            return [text(), *rows] if size.height > len(rows) else rows
        rows = [
            _line(item, self._scene, size.width - 1, look, is_newest)
            for item, is_newest in self._rows()[self.first : self.first + size.height]
        ]
        return self.with_bar(rows, size)


def _outcome(turn: _Turn, scene: Scene, look: Look, is_newest: bool) -> Content:
    worked = did_something(turn.move)
    mark = ("●" if worked else "○", scene.actors[turn.side].figure.style(look))
    style = LABEL if worked else SUM
    return text(mark, " ", (in_brief(turn.move), "bold" if is_newest else style))


def _deed(turn: _Turn, scene: Scene, width: int) -> str:
    verb = doing(turn.move)
    return f"{short(scene.actors[turn.side].short_name, width - len(verb) - 1)} {verb}"


def _strip(turns: list[_Turn], scene: Scene, width: int, look: Look) -> list[Content]:
    count = width // _STRIP_STEP
    step = width // count
    outcomes = []
    deeds = []
    for turn in turns[-count:]:
        is_newest = turn is turns[-1]
        outcome = _outcome(turn, scene, look, is_newest)
        rule = "" if is_newest else "─" * (step - outcome.cell_length - 1)
        outcomes.append(cell(text(outcome, " ", (rule, RULE)), step))
        number = f"{turn.move.turn} "
        deed = number + _deed(turn, scene, step - len(number) - 1)
        deeds.append(cell((deed, LABEL if is_newest else SUM), step))
    return [text(*outcomes), text(*deeds)]


def _line(item: _Turn | Content, scene: Scene, width: int, look: Look, is_newest: bool) -> Content:
    if isinstance(item, Content):
        return cell(item.stylize(LABEL if is_newest else SUM), width)
    move = item.move
    if isinstance(move, RolledOff):
        detail = working(move, named=width >= WIDE)
    else:
        assert isinstance(move, Transformed)
        source = [f"from {move.source.title()}"] if move.points else []
        detail = "; ".join([*source, *(f"{bonus} lapses" for bonus in move.lapsed)])
    deed_width = 30 if width >= WIDE else 19
    line = text(
        (f"{move.turn:>3} ", SUM),
        cell(_outcome(item, scene, look, is_newest), 17),
        " ",
        cell((_deed(item, scene, deed_width), LABEL), deed_width + 1),
        (detail, SUM),
    )
    return cell(line, width)
