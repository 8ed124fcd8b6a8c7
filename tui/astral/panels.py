"""A wizard's Stats as bars, and the jolt of a hit."""

from typing import Literal, TypeAlias

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from engine.astral.content import STATS, Stat
from engine.astral.events import DuelEnded, Moved
from engine.astral.state import Duel, Duelist, Stance
from engine.core.history import Entry
from tui.widgets.canvas import Painted
from tui.widgets.paint import MUTED, Part, cell, filled_cells, left_and_right, lines, short, text

COLOURS: dict[Stat, str] = {
    "armor": "$secondary",
    "power": "$warning",
    "technique": "$primary",
    "quickness": "$success",
}

_FRAMES = 8
"""A hit plays out over this many frames."""

Role: TypeAlias = Literal["waiting", "to move", "wins", "wiped out", "fled", "draw"]
_MARKED_ROLES: dict[Role, str] = {"to move": "▶ to move", "wins": "★ wins"}


def stat_bar(stat: Stat, points: int, most: int, width: int, was: int = 0, draining: float = 0) -> Content:
    """Draw a bar: the points there are, then those draining away, then a trace of those there were."""
    solid = filled_cells(points, most, width)
    going = filled_cells(points + draining, most, width) - solid
    trace = max(0, filled_cells(was, most, width) - solid - going)
    bar = text(("▇" * solid, COLOURS[stat]), ("▇" * going, "$error"), ("·" * trace, MUTED))
    return cell(bar, width)


def turn_mark(entry: Entry) -> str:
    """Return what stands beside an entry in a duel's log: the last digits of its turn, or a dot."""
    moves = entry.of_kind(Moved)
    return str(moves[0].turn)[-3:] if moves else "·"


class DuelistPanel(Painted):
    def __init__(self) -> None:
        super().__init__(self._bars, classes="box")
        self._duelist: Duelist | None = None
        self._changes: dict[Stat, int] = {}
        self._full_bar = 1
        self._frames_left = 0
        self._timer: Timer | None = None

    def show(self, duelist: Duelist, before: Duelist | None, full_bar: int, role: Role, motion: bool) -> None:
        if role not in ("waiting", "to move"):
            # The duel is over, so no bonus is waiting.
            duelist = duelist.but(stance=Stance(duelist.stats))
        self._duelist = duelist
        self._full_bar = full_bar
        self._changes = {stat: duelist.stats[stat] - before.stats[stat] for stat in STATS} if before else {}

        self.border_title = text(short(duelist.name, 22), (f" · Rank {duelist.rank}", "not bold"))
        self.border_subtitle = None if role == "waiting" else Content(_MARKED_ROLES.get(role, role))
        self.set_class(role in _MARKED_ROLES, "-active")
        self._jolt(is_hit=motion and sum(self._changes.values()) < 0)
        self.repaint()

    def _jolt(self, is_hit: bool) -> None:
        if self._timer:
            self._timer.stop()
        self._frames_left = _FRAMES if is_hit else 0
        if is_hit:
            self._timer = self.set_interval(1 / 25, self._next_frame, repeat=_FRAMES)
        self.set_class(is_hit, "-hit")

    def _next_frame(self) -> None:
        self._frames_left = max(0, self._frames_left - 1)
        self.set_class(self._frames_left > _FRAMES // 2, "-hit")
        self.repaint()

    def _bars(self, width: int) -> Content:
        duelist = self._duelist
        if duelist is None:
            return Content()
        rows: list[Part] = []
        for stat in STATS:
            rows.append(self._stat_row(duelist, stat, width))
            if self.screen.has_class("-tall"):
                rows.append("")
        bonuses = duelist.stance.bonuses
        waiting = f"{bonuses[0]} waiting" if len(bonuses) == 1 else ", ".join(bonuses)
        rows.append(
            left_and_right((waiting, "bold $accent"), (f"{duelist.stance.points} in all", MUTED), width)
        )
        return lines(rows)

    def _stat_row(self, duelist: Duelist, stat: Stat, width: int) -> Content:
        points = duelist.stats[stat]
        change = self._changes.get(stat, 0)
        digits = len(str(self._full_bar))
        shake = " " if self._frames_left in (_FRAMES, _FRAMES - 2) else ""
        draining = max(0, -change) * self._frames_left / _FRAMES
        bar = stat_bar(stat, points, self._full_bar, width - 14 - 2 * digits, duelist.build[stat], draining)
        number = cell((str(points), "bold" if points else MUTED), digits + 1, right=True)
        change_words = f"{change:+}" if change else ""
        change_style = "bold $error" if change < 0 else "bold $success"
        return text(
            shake, cell(stat.title(), 10), bar, number, " ", cell((change_words, change_style), digits + 1)
        )


class DuelPanels(Horizontal):
    """Both duelists side by side, on one scale."""

    def __init__(self) -> None:
        super().__init__(classes="pair")
        self._panels = DuelistPanel(), DuelistPanel()

    def compose(self) -> ComposeResult:
        yield from self._panels

    def show(
        self, duel: Duel, before: Duel | None, ended: DuelEnded | None = None, motion: bool = False
    ) -> None:
        """Show a duel, marking what has changed since `before`, and its result if it has `ended`."""
        full_bar = max(max(*duelist.stats.values(), *duelist.build.values()) for duelist in duel.duelists)
        for panel, duelist in zip(self._panels, duel.duelists, strict=True):
            earlier = before.duelist(duelist.id) if before else None
            panel.show(duelist, earlier, full_bar, _role_of(duelist, duel, ended), motion)


def _role_of(duelist: Duelist, duel: Duel, ended: DuelEnded | None) -> Role:
    if ended:
        return "wins" if duelist.id == ended.winner else ended.ending
    return "to move" if duelist.id == duel.mover.id else "waiting"
