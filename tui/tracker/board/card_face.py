"""How a character's card looks: a portrait and numbers, the grid of moves, and what else they have."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from textual.content import Content

from engine.tracker.fight.order import turn_status
from engine.tracker.roster import belongings
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.time.effects import describe_mods
from engine.tracker.views.card import Figure, regard_in_words
from engine.words import counted
from tui.art.look import Look
from tui.art.parts import ACT_HERE, IDLE, LABEL, STORY, SUM, bar, beside, health_color, pips, signed, tile
from tui.art.portraits import PORTRAIT_ROWS, Likeness
from tui.tracker.board import move_grid
from tui.tracker.board.move_grid import Grid, OddsByTarget
from tui.tracker.board.order import chip_with_time, effect_chip, state_chips
from tui.tracker.likeness import likeness_for
from tui.widgets.paint import Part, cell, first_lines, short, text, wrapped

_FRAME = 4
_PORTRAIT_WIDTH = 14
_SCORES_WIDTH = 26
_MOST_DETAILS = 5
_LEAST_WITH_PORTRAIT = PORTRAIT_ROWS + 4
_PIPS = 6


class _Head(NamedTuple):
    """All that the top of a tall card shows, as a key for the cache."""

    likeness: Likeness
    scores: tuple[Figure, ...]
    health: Figure
    temp_hp: int
    pools: tuple[Figure, ...]


class CardFace:
    """The card of one character, for one state of the table and one width."""

    def __init__(
        self, scene: Scene, who: Combatant, foes: Sequence[Combatant], width: int, tall: bool
    ) -> None:
        """`foes` are those whom they might strike, the likeliest first."""
        self._scene = scene
        self.who = who
        self.width = width
        self.tall = tall
        self._card = scene.game.views.card(scene, who)
        self.moves = [] if scene.game.health.is_down(who) else self._card.moves
        self._columns = move_grid.columns_for(self.moves, width, len(foes))
        is_armed = any(move.odds and not move.barred for move in self.moves)
        self._foes = foes if is_armed else []
        room = width - _FRAME - self._columns.width
        self.targets = move_grid.choose_targets(scene, self._foes, room, with_words=tall)

    @property
    def rows_needed(self) -> int:
        """The rows for the frame, the numbers, the moves and the first line of any note or stat block."""
        head = PORTRAIT_ROWS if self.tall else len(self._numbers_below_title())
        grid = 1 + len(self.moves) if self.moves else 0
        return 2 + head + grid + self._rows_kept_for_notes

    @property
    def extra_rows(self) -> int:
        return min(len(self._details), _MOST_DETAILS) - self._rows_kept_for_notes

    @property
    def _rows_kept_for_notes(self) -> int:
        return sum(1 for kept in (self.who.notes, self._card.glance) if kept)

    def lines(self, rows: int, look: Look, odds: OddsByTarget) -> list[Content]:
        with_portrait = self.tall and rows >= min(self.rows_needed, _LEAST_WITH_PORTRAIT)
        grid = Grid(self.moves, self._columns, self.targets, odds, with_words=with_portrait)
        aside = text((short(self._card.about, self.width // 2), LABEL))
        if with_portrait:
            body = self._head_with_portrait(look, grid)
            labels = grid.labels(grid.words())
        else:
            body = self._numbers_below_title()
            labels = grid.labels(grid.names())
            if not body:
                aside = self._numbers
        if self.moves:
            body.append(labels)

        room = max(0, rows - 2 - len(body))
        # A note is worth more than the last of many moves.
        body += grid.rows(room - min(1, self._rows_kept_for_notes) if room > 2 else room)
        details_room = rows - 2 - len(body)
        body += first_lines(self._details, details_room, self.width - _FRAME)
        is_cut = (
            bool(self._card.block)
            or len(self.moves) > room
            or len(self._details) > details_room
            or any(text(line).cell_length > self.width - _FRAME for line in body)
        )
        body += [text()] * (rows - 2 - len(body))
        return tile(
            body[: max(0, rows - 2)],
            self.width,
            title=self._title,
            aside=aside,
            foot=self._foot(explains=not with_portrait, is_cut=is_cut),
            border=ACT_HERE if self._is_acting else IDLE,
        )

    @property
    def _is_acting(self) -> bool:
        return turn_status(self._scene.table, self.who) == "acting"

    @property
    def _title(self) -> Content:
        name = short(self.who.name, 24)
        if self._is_acting:
            return text((f"▶ {name}", f"bold {ACT_HERE}"), (" acts", LABEL))
        side: str = "foe" if self.who.side == "foes" else self.who.side
        table = self._scene.table
        if table.actor and table.actor.opposes(self.who) and not table.is_computer(table.actor):
            # The key for an attack is aimed at them, though the card lists their own attacks.
            side = f"{short(table.actor.name, 12)}'s target"
        return text((name, "bold"), (f" · {side}", LABEL))

    def _foot(self, explains: bool, is_cut: bool) -> Part:
        parts = []
        if self.targets and explains:
            parts.append(f"chance it lands, and {self.targets[0].felling_word}")
        if alike := next((target.alike for target in self.targets if target.alike), 0):
            parts.append(f"+{alike} just alike")
        left_out = len(self._foes) - sum(1 + target.alike for target in self.targets)
        if left_out:
            parts.append(f"a shows {counted(left_out, 'more foe')}")
        if self.targets and any("×" in move.name for move in self.moves):
            parts.append("× counts all attacks")
        if is_cut:
            parts.append("V reads it all")
        while len(parts) > 1 and len(" · ".join(parts)) > self.width - _FRAME - 2:
            parts.pop()
        return (" · ".join(parts), SUM) if parts else ""

    def _defense(self) -> Figure:
        views = self._scene.game.views
        return Figure(*views.defense_titles, views.defense(self._scene, self.who))

    @cached_property
    def _numbers(self) -> Content:
        """Give in a line the numbers that their row in the order lacks."""
        in_row = self._scene.game.views.resource(self.who)
        parts = []
        for figure in [*self._card.scores, *self._card.pools]:
            if figure != in_row:
                value = _value(figure, with_most=figure.value != figure.most)
                parts.append(text((f"{figure.short} ", LABEL), value))
        return Content("  ").join(parts)

    def _numbers_below_title(self) -> list[Content]:
        """The numbers take a line of their own only if they do not fit beside the title."""
        fits = self._title.cell_length + self._numbers.cell_length + 2 * _FRAME <= self.width
        return [] if fits else [self._numbers]

    def _head_with_portrait(self, look: Look, grid: Grid) -> list[Content]:
        who = self.who
        head = _Head(
            likeness=likeness_for(who),
            scores=(*self._card.scores, self._defense()),
            health=Figure("Hit points", "HP", who.hp, who.max_hp, "pool"),
            temp_hp=who.temp_hp,
            pools=tuple(self._card.pools),
        )
        foot_of_portrait = look.portrait(head.likeness)[-1]
        names = text(cell(foot_of_portrait, self._columns.width), grid.names())
        return [*_paint_head(head, look, self.width - _FRAME), names]

    @cached_property
    def _details(self) -> list[Content]:
        """List their notes, and then their conditions, stat block, remarks and all that they carry."""
        who = self.who
        width = max(8, self.width - _FRAME)
        lines = []
        for note in who.notes[: _MOST_DETAILS + 1]:
            lines += wrapped(text((f"Secret: {note.text}" if note.secret else note.text, STORY)), width)
        if regard := regard_in_words(self._scene.game.views.regard(self._scene, who)):
            lines += wrapped(text((regard, "$secondary")), width)
        things = ", ".join(belongings.describe_thing(thing) for thing in belongings.things_of(who))
        remarks = text((" · ".join(filter(None, [*self._card.remarks, things])), SUM))
        glance = [text((f"{label} ", SUM), (words, LABEL)) for label, words in self._card.glance]
        rest = _packed([*self._conditions(), *glance, remarks], width)
        # In a fight, resistances are wanted sooner than a bestiary's notes.
        return [*rest[:1], *lines, *rest[1:]] if glance else [*lines, *rest]

    def _conditions(self) -> list[Content]:
        """Say why they cannot act, if so, and what each effect does, for which their row has no room."""
        conditions = []
        if self._scene.game.health.is_down(self.who):
            conditions += [chip_with_time(chip) for chip in state_chips(self._scene, self.who)]
        for effect in self.who.all_effects():
            chip = chip_with_time(effect_chip(self._scene, effect))
            does = describe_mods(effect)
            conditions.append(text(chip, (f" {does}", LABEL)) if does else chip)
        return conditions


@lru_cache(maxsize=64)
def _paint_head(head: _Head, look: Look, width: int) -> list[Content]:
    """Set the numbers beside the portrait, all but its last row, which it shares with the foes' names."""
    pools_width = width - _PORTRAIT_WIDTH - _SCORES_WIDTH - 4
    bar_width = max(4, min(16, pools_width - 22))
    scores = [_figure_line(figure, "$foreground", _PIPS) for figure in head.scores]
    health = _figure_line(head.health, health_color(head.health.value, head.health.most or 0), bar_width)
    pools = [text(health, (f" +{head.temp_hp}", "$secondary") if head.temp_hp else "")]
    pools += [_figure_line(figure, "$primary", bar_width) for figure in head.pools]
    if max(len(scores), len(pools)) < PORTRAIT_ROWS - 1:
        scores.insert(0, text())
        pools.insert(0, text())
    portrait = look.portrait(head.likeness)
    lines = beside((portrait, _PORTRAIT_WIDTH), (scores, _SCORES_WIDTH), (pools, pools_width))
    return lines[: PORTRAIT_ROWS - 1]


def _packed(pieces: Sequence[Content], width: int) -> list[Content]:
    """Set pieces side by side, and break one only if it is longer than a whole line."""
    lines: list[Content] = []
    for piece in pieces:
        if not piece.plain:
            continue
        if lines and lines[-1].cell_length + 2 + piece.cell_length <= width:
            lines[-1] = text(lines[-1], "  ", piece)
        else:
            lines += wrapped(piece, width)
    return lines


def _value(figure: Figure, with_most: bool = True) -> Content:
    value = signed(figure.value) if figure.kind == "bonus" else str(figure.value)
    return text((value, "bold"), (f"/{figure.most}", SUM) if with_most and figure.most is not None else "")


@lru_cache(maxsize=256)
def _figure_line(figure: Figure, color: str, bar_width: int) -> Content:
    drawn = text()
    if figure.kind == "tokens":
        drawn = text(("◆" * min(figure.value, bar_width), color))
    elif figure.kind == "level":
        drawn = pips(figure.value, _PIPS, color)
    elif figure.most is not None:
        drawn = bar(figure.value, figure.most, bar_width, color)
    value = _value(figure)
    value_width = max(value.cell_length, 2 if figure.kind == "level" else 5)
    return text(cell((figure.label, LABEL), 12), cell(value, value_width), " ", drawn)
