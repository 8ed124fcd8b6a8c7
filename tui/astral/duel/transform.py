"""Choose a Transform, seeing what it would do."""

from enum import IntEnum

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.astral.content import STATS, AstralContent, Stat
from engine.astral.duel import actions
from engine.astral.duel.actions import ROLLED, TRANSFORM_TARGETS
from engine.astral.events import RolledAction
from engine.astral.offers import transform_offer
from engine.astral.state import Duel, Ladder, Stance, Stats
from engine.core.commands.offer import Offer
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, LABEL, bar, beside, heading, whole_percent
from tui.astral.likeness import LARGE_WIDTH, SMALL_WIDTH, likeness, stat_color, stat_name
from tui.astral.stage.figures import figure_of
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.number import NUMBER_KEYS, with_digit
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, lines, short, text

_SPARE: tuple[Stat, ...] = ("quickness", "armor")
"""The Stats that a wizard most often gives up, in order."""
_SUMS_WIDTH = 48


class _Row(IntEnum):
    FROM = 0
    TO = 1
    POINTS = 2


class TransformDialog(Dialog[Offer]):
    BINDINGS = [
        key("enter", "transform", "transform"),
        key("down,tab", "row(1)", "row", shown="↑↓"),
        Binding("up,shift+tab", "row(-1)", show=False),
        *NUMBER_KEYS,
        *(Binding(stat[0], f"stat('{stat}')", show=False) for stat in STATS),
    ]

    def __init__(self, table: Ladder, content: AstralContent) -> None:
        self._duel = table.live_duel()
        super().__init__(f"{short(self._duel.mover.name, 40)} transforms")
        self._figure = figure_of(self._duel.mover, table, content)
        self._rules = table.rules
        self._stats = self._duel.mover.stats
        self._source: Stat = next((stat for stat in _SPARE if self._stats[stat]), "technique")
        self._target: Stat = "power"
        self._points = self._most
        self._row = _Row.FROM
        self._typing = False

    @property
    def _most(self) -> int:
        return actions.most_movable(self._stats, self._source)

    def body(self) -> ComposeResult:
        yield Painted(self._choices)
        yield Painted(self._preview, classes="gap")

    def _choices(self, width: int) -> Content:
        points = text(
            clickable((" − ", KEY), "screen.points(-1)"),
            (str(self._points), "bold"),
            clickable((" + ", KEY), "screen.points(1)"),
            (f" of at most {self._most}; 0 passes the turn", MUTED),
        )
        return lines(
            [
                text(self._label(_Row.FROM), _stat_options(STATS, self._source, "source")),
                text(self._label(_Row.TO), _stat_options(TRANSFORM_TARGETS, self._target, "target")),
                text(self._label(_Row.POINTS), points),
            ]
        )

    def _label(self, row: _Row) -> Content:
        name = row.name.title()
        return cell((f"› {name}", f"bold {ACT_HERE}") if row is self._row else f"  {name}", 10)

    def _preview(self, width: int) -> Content:
        after = actions.transformed(self._stats, self._source, self._target, min(self._points, self._most))
        rows: list[Part] = [*self._figure_and_sums(after, width)]
        feint = self._duel.mover.stance.feint
        if feint:
            rows.append((f"  Your Feint +{feint} will lapse unused.", "$warning"))
        return lines(rows)

    def _figure_and_sums(self, after: Stats, width: int) -> list[Content]:
        """Set the wizard, as they would be, beside what would change."""
        is_large = self.tall and width >= LARGE_WIDTH + _SUMS_WIDTH
        figure_width = LARGE_WIDTH if is_large else SMALL_WIDTH
        room = width - figure_width - 2
        gap = [""] if self.tall else []
        sums: list[Part] = [
            heading("STATS", room),
            *gap,
            *self._bars(after, room),
            *gap,
            *self._chances(after, room),
        ]
        figure = likeness(self._figure, after, 17 if is_large else 11, look_of(self))
        return beside((figure, figure_width), (sums, room))

    def _bars(self, after: Stats, width: int) -> list[Content]:
        full_bar = max(*self._stats.values(), *after.values())
        rows = []
        for stat in STATS:
            old = self._stats[stat]
            new = after[stat]
            points = bar(new, full_bar, width - 25, stat_color(stat), lost=max(0, old - new))
            change = (str(new), MUTED) if new == old else (f"{old} → {new}", "bold")
            rows.append(text(cell(stat_name(stat), 12), points, " ", change))
        return rows

    def _chances(self, after: Stats, width: int) -> list[Content]:
        # Waiting bonuses lapse with this turn, so the chances compared leave them out.
        mover = self._duel.mover
        foe = self._duel.foe
        now = self._duel.put(mover.but(stance=Stance(mover.stats))).put(foe.but(stance=Stance(foe.stats)))
        then = now.put(mover.but(stance=Stance(after)))
        rows = [heading("CHANCES", width), text((f"{'':<12}{'yours':<17}theirs", LABEL))]
        for action in ROLLED:
            yours = self._change_in_chance(action, now, then)
            theirs = self._change_in_chance(action, _next_turn(now), _next_turn(then))
            rows.append(text(cell(action.title(), 12), yours, theirs))
        return rows

    def _change_in_chance(self, action: RolledAction, now: Duel, then: Duel) -> Content:
        old = self._chance(action, now)
        new = self._chance(action, then)
        return cell((old, MUTED) if old == new else (f"{old} → {new}", "bold"), 17)

    def _chance(self, action: RolledAction, duel: Duel) -> str:
        if actions.why_barred(action, duel.mover.stats, self._rules):
            return "barred"
        acting, defending = actions.sides(duel, action, self._rules)
        return whole_percent(actions.roll_off(acting, defending).chance)

    def _set_source(self, stat: Stat) -> None:
        self._source = stat
        if self._target == stat:
            self._target = "armor" if stat == "power" else "power"
        self._reset_points()

    def _set_target(self, stat: Stat) -> None:
        if self._source == stat:
            self._source = self._target
        self._target = stat
        self._reset_points()

    def _reset_points(self) -> None:
        self._points = self._most
        self._typing = False

    def _go_to(self, row: _Row) -> None:
        self._row = row
        self._typing = False
        self.refuse("")

    def action_row(self, by: int) -> None:
        self._go_to(_Row((self._row + by) % len(_Row)))

    def action_stat(self, stat: Stat) -> None:
        """Take a Stat's initial: the first picks the source, and the next the target."""
        if self._row is _Row.TO:
            self.action_target(stat)
        else:
            self.action_source(stat)

    def action_source(self, stat: Stat) -> None:
        self._set_source(stat)
        self._go_to(_Row.TO)

    def action_target(self, stat: Stat) -> None:
        if stat not in TRANSFORM_TARGETS:
            self.refuse(actions.NOT_INTO_TECHNIQUE)
            return
        self._set_target(stat)
        self._go_to(_Row.POINTS)

    def action_nudge(self, by: int) -> None:
        if self._row is _Row.POINTS or abs(by) > 1:
            self.action_points(by)
            return
        if self._row is _Row.FROM:
            self._set_source(_neighbour(STATS, self._source, by))
        else:
            targets = tuple(stat for stat in TRANSFORM_TARGETS if stat != self._source)
            self._set_target(_neighbour(targets, self._target, by))
        self.refuse("")

    def action_points(self, by: int) -> None:
        self._points = max(0, min(self._points + by, self._most))
        self._go_to(_Row.POINTS)

    def action_digit(self, digit: int) -> None:
        self._points = with_digit(self._points, digit, self._typing)
        self._row = _Row.POINTS
        self._typing = True
        if self._points <= self._most:
            self.refuse("")
            return
        limit = self._source.title() if self._most == self._stats[self._source] else "Technique"
        self.refuse(f"With {limit} {self._most} you can move at most {self._most}.")

    def action_transform(self) -> None:
        if self._points <= self._most:
            self.close(transform_offer(self._source, self._target, self._points))
        self._typing = False


def _stat_options(stats: tuple[Stat, ...], chosen: Stat, click: str) -> Content:
    words = []
    for stat in stats:
        initial = stat[0].upper()
        if stat == chosen:
            word = text(("[", "bold"), (initial, KEY), (f"{stat[1:]}]", "bold"))
        else:
            word = text(" ", (initial, "$accent"), (f"{stat[1:]} ", MUTED))
        words.append(clickable(word, f"screen.{click}('{stat}')"))
    return text(*words)


def _neighbour(ring: tuple[Stat, ...], stat: Stat, by: int) -> Stat:
    return ring[(ring.index(stat) + by) % len(ring)]


def _next_turn(duel: Duel) -> Duel:
    return duel.but(turn=duel.turn + 1)
