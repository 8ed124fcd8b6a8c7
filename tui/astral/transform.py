"""Choose a Transform, seeing what it would do."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.astral.content import STATS, Stat
from engine.astral.duel.actions import ROLLED, confuse_barred, most_movable, roll_off, transformed
from engine.astral.events import RolledAction
from engine.astral.state import Duel, Ladder
from engine.words import percent
from tui.astral.number import NUMBER_KEYS, with_digit
from tui.astral.panels import stat_bar
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, lines, short, text

_TARGETS = tuple(stat for stat in STATS if stat != "technique")
_SPARE: tuple[Stat, ...] = ("quickness", "armor")


class TransformDialog(Dialog[str]):
    BINDINGS = [
        key("enter", "transform", "transform"),
        key("down,tab", "row(1)", "row", shown="↑↓"),
        Binding("up,shift+tab", "row(-1)", show=False),
        *NUMBER_KEYS,
        *(Binding(stat[0], f"stat('{stat}')", show=False) for stat in STATS),
    ]

    def __init__(self, table: Ladder) -> None:
        self._duel, self._rules = table.live_duel(), table.rules
        super().__init__(f"{short(self._duel.mover.name, 40)} transforms")
        self._stats = self._duel.mover.stats
        self._source: Stat = next((one for one in _SPARE if self._stats[one]), "technique")
        self._target: Stat = "power"
        self._points, self._row, self._typing = self._most, 0, False

    @property
    def _most(self) -> int:
        return most_movable(self._stats, self._source)

    def body(self) -> ComposeResult:
        yield Painted(self._choices)
        yield Painted(self._preview, classes="gap")

    def _choices(self, width: int) -> Content:
        def options(row: int, stats: tuple[Stat, ...], chosen: Stat) -> Content:
            words = (
                text(("[", "bold"), (one[0].upper(), KEY), (f"{one[1:]}]", "bold"))
                if one == chosen
                else text(" ", (one[0].upper(), "$accent"), (f"{one[1:]} ", MUTED))
                for one in stats
            )
            return text(
                *(
                    clickable(word, f"screen.stat('{one}', {row})")
                    for word, one in zip(words, stats, strict=True)
                )
            )

        points = text(
            clickable((" − ", KEY), "screen.points(-1)"),
            (str(self._points), "bold"),
            clickable((" + ", KEY), "screen.points(1)"),
            (f" of at most {self._most}; 0 passes the turn", MUTED),
        )
        rows = [
            ("From", options(0, STATS, self._source)),
            ("To", options(1, _TARGETS, self._target)),
            ("Points", points),
        ]
        return lines(
            text(cell((f"› {name}", "bold $primary") if n == self._row else f"  {name}", 10), row)
            for n, (name, row) in enumerate(rows)
        )

    def _preview(self, width: int) -> Content:
        after = transformed(self._stats, self._source, self._target, min(self._points, self._most))
        most, rows = max(*self._stats.values(), *after.values()), list[Part]()
        for stat in STATS:
            change = (
                f"{self._stats[stat]} → {after[stat]}"
                if after[stat] != self._stats[stat]
                else str(after[stat])
            )
            rows.append(
                text(
                    "  ",
                    cell(stat.title(), 10),
                    stat_bar(stat, after[stat], most, width - 30, self._stats[stat]),
                    " ",
                    change,
                )
            )
        # Waiting bonuses lapse with this turn, so the chances compared leave them out.
        mover, foe = (
            one.but(stance=one.stance.but(feint=0, dodge=0)) for one in (self._duel.mover, self._duel.foe)
        )
        now = self._duel.put(mover).put(foe)
        then = now.put(mover.but(stance=mover.stance.but(stats=after)))
        rows += ["", text("  ", (f"{'Chances':<10}{'yours':<21}theirs", MUTED))]
        for action in ROLLED:
            pairs = [[self._chance(duel, action, ahead) for duel in (now, then)] for ahead in (0, 1)]
            cells = [cell((old, MUTED) if old == new else f"{old} → {new}", 21) for old, new in pairs]
            rows.append(text("  ", cell(action.title(), 10), *cells))
        if feint := self._duel.mover.stance.feint:
            rows.append((f"  Your Feint +{feint} will lapse unused.", "$warning"))
        return lines(rows)

    def _chance(self, duel: Duel, action: RolledAction, turns_ahead: int) -> str:
        duel = duel.but(turn=duel.turn + turns_ahead)
        if action == "confuse" and confuse_barred(duel.mover.stats, self._rules):
            return "barred"
        return percent(roll_off(duel, action, self._rules).chance)

    def action_row(self, by: int) -> None:
        self._row, self._typing = (self._row + by) % 3, False
        self.refuse("")

    def action_stat(self, stat: Stat, row: int | None = None) -> None:
        """A Stat's initial picks the source, and the next the target."""
        row = self._row % 2 if row is None else row
        if row == 1 and stat not in _TARGETS:
            self.refuse("Technique can give points but never receive them.")
            return
        self._choose(row, stat)
        self._row = row + 1
        self.refuse("")

    def _choose(self, row: int, stat: Stat) -> None:
        if row == 0:
            self._source = stat
            self._target = next(one for one in (self._target, "power", "armor") if one != stat)
        else:
            self._source = next(one for one in (self._source, self._target) if one != stat)
            self._target = stat
        self._points, self._typing = self._most, False

    def action_nudge(self, by: int) -> None:
        if self._row == 2 or abs(by) > 1:
            self.action_points(by)
            return
        ring = STATS if self._row == 0 else tuple(one for one in _TARGETS if one != self._source)
        self._choose(self._row, ring[(ring.index((self._source, self._target)[self._row]) + by) % len(ring)])
        self.refuse("")

    def action_points(self, by: int) -> None:
        self._points, self._row, self._typing = max(0, min(self._points + by, self._most)), 2, False
        self.refuse("")

    def action_digit(self, digit: int) -> None:
        self._points, self._row, self._typing = with_digit(self._points, digit, self._typing), 2, True
        limit = (
            f"{self._source.title()} {self._most}"
            if self._most == self._stats[self._source]
            else f"Technique {self._most}"
        )
        self.refuse(f"With {limit} you can move at most {self._most}." if self._points > self._most else "")

    def action_transform(self) -> None:
        if self._points <= self._most:
            self.close(f"transform {self._source} {self._target} {self._points}")
        self._typing = False
