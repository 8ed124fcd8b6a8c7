"""A wizard's Stats as bars, and the jolt of a hit."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer

from engine.astral.content import STATS, Stat
from engine.astral.events import DuelEnded, Moved
from engine.astral.state import Duel, Duelist, Stance
from engine.core.history import Entry
from tui.widgets.canvas import Painted
from tui.widgets.paint import MUTED, Part, apart, cell, filled, lines, short, text

COLOURS: dict[Stat, str] = {
    "armor": "$secondary",
    "power": "$warning",
    "technique": "$primary",
    "quickness": "$success",
}

_FRAMES = 8


def stat_bar(stat: Stat, points: int, most: int, width: int, was: int = 0, draining: float = 0) -> Content:
    """Solid for the points there are, then those draining away, then a trace of those there were."""
    solid = filled(points, most, width)
    going = filled(points + draining, most, width) - solid
    trace = max(0, filled(was, most, width) - solid - going)
    bar = text(("▇" * solid, COLOURS[stat]), ("▇" * going, "$error"), ("·" * trace, MUTED))
    return cell(bar, width)


def turn_mark(entry: Entry) -> str:
    return next((str(move.turn)[-3:] for move in entry.of_kind(Moved)), "·")


def ending_roles(ended: DuelEnded) -> dict[str, str]:
    return {one.id: "★ wins" if one.id == ended.winner else ended.ending for one in ended.duel.duelists}


class DuelistPanel(Painted):
    def __init__(self) -> None:
        super().__init__(self._bars, classes="box")
        self._duelist: Duelist | None = None
        self._changes: dict[Stat, int] = {}
        self._most, self._frames_left = 1, 0
        self._timer: Timer | None = None

    def show(self, duelist: Duelist, before: Duelist | None, most: int, role: str, motion: bool) -> None:
        self._duelist, self._most = duelist, most
        if role and not role.startswith("▶"):
            # The duel is over, and nothing is waiting.
            self._duelist = duelist.but(stance=Stance(duelist.stats))
        self._changes = {stat: duelist.stats[stat] - before.stats[stat] for stat in STATS} if before else {}
        self.border_title = text(short(duelist.name, 22), (f" · Rank {duelist.rank}", "not bold"))
        self.border_subtitle = Content(role) if role else None
        self.set_class(role.startswith(("▶", "★")), "-active")
        if self._timer:
            self._timer.stop()
        self._frames_left = _FRAMES if motion and sum(self._changes.values()) < 0 else 0
        if self._frames_left:
            self._timer = self.set_interval(1 / 25, self._next_frame, repeat=_FRAMES)
        self.set_class(bool(self._frames_left), "-hit")
        self.repaint()

    def _next_frame(self) -> None:
        self._frames_left = max(0, self._frames_left - 1)
        self.set_class(self._frames_left > _FRAMES // 2, "-hit")
        self.repaint()

    def _bars(self, width: int) -> Content:
        if self._duelist is None:
            return Content()
        duelist, rows = self._duelist, list[Part]()
        digits = len(str(self._most))
        shake = " " if self._frames_left in (_FRAMES, _FRAMES - 2) else ""
        for stat in STATS:
            points, change = duelist.stats[stat], self._changes.get(stat, 0)
            draining = max(0, -change) * self._frames_left / _FRAMES
            bar = stat_bar(stat, points, self._most, width - 14 - 2 * digits, duelist.build[stat], draining)
            delta = (f"{change:+}" if change else "", "bold $error" if change < 0 else "bold $success")
            number = cell((str(points), "bold" if points else MUTED), digits + 1, right=True)
            rows.append(text(shake, cell(stat.title(), 10), bar, number, " ", cell(delta, digits + 1)))
            if self.screen.has_class("-tall"):
                rows.append("")
        stance = duelist.stance
        waiting = (
            f"Feint +{stance.feint} waiting"
            if stance.feint
            else f"Dodge +{stance.dodge} waiting"
            if stance.dodge
            else ""
        )
        if stance.feint and stance.dodge:
            waiting = f"Feint +{stance.feint}, Dodge +{stance.dodge}"
        return lines([*rows, apart((waiting, "bold $accent"), (f"{stance.points} in all", MUTED), width)])


class DuelPanels(Horizontal):
    def __init__(self) -> None:
        super().__init__(classes="pair")
        self._panels = DuelistPanel(), DuelistPanel()

    def compose(self) -> ComposeResult:
        yield from self._panels

    def show(self, duel: Duel, before: Duel | None, roles: Mapping[str, str], motion: bool = False) -> None:
        """Both on one scale. `before` gives the changes to mark, and `roles` a word under each, by id."""
        most = max(points for one in duel.duelists for points in (*one.stats.values(), *one.build.values()))
        for panel, one in zip(self._panels, duel.duelists, strict=True):
            panel.show(one, before.duelist(one.id) if before else None, most, roles.get(one.id, ""), motion)
