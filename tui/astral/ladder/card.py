"""Paints a wizard of the ladder: their row, their card, and their record."""

from textual.content import Content

from engine.astral.content import STATS, AstralContent, PlayingStyle
from engine.astral.state import Ladder, Wizard
from tui.art.letters import Font, thin_numerals
from tui.art.look import Look
from tui.art.parts import LABEL, STORY, SUM, bar, beside, heading, meter
from tui.astral.graph import rank_graph
from tui.astral.likeness import LARGE_FROM_ROWS, LARGE_WIDTH, SMALL_WIDTH, likeness, stat_color, stat_name
from tui.astral.stage.figures import figure_of
from tui.widgets.paint import MUTED, Part, cell, clickable, left_and_right, short, text, wrapped

_COLUMNS = {"Rank": 6, "Peak": 6, "Magic": 7, "Won": 6, "Drawn": 7, "Lost": 6}
_NAME_ROOM = 34
_SMALL_ROWS = 9
_HUGE_FROM_ROWS = 22
_NO_GRAPH = ("The graph starts with the first ranked duel.", MUTED)
_NOBODY_MET = ("Nobody yet.", MUTED)


class Card:
    def __init__(self, wizard: Wizard, table: Ladder, content: AstralContent, look: Look) -> None:
        self.wizard = wizard
        self.table = table
        self.look = look
        self.figure = figure_of(wizard, table, content)
        self.tradition = content.traditions.known[self.figure.tradition]

    def small(self, width: int) -> list[Content]:
        """Set the figure, the graph and the head to head side by side."""
        rivals_width = 20
        room = width - SMALL_WIDTH - rivals_width - 4
        name = short(self.wizard.name, room - len(self.tradition.name) - 3)
        middle: list[Part] = [
            text((name, "bold"), (" · ", LABEL), self._tradition_name()),
            *([cell(self._style(), room)] if self.wizard.computer else []),
            (self._protection(), MUTED),
            heading("RANK OVER TIME", room),
        ]
        middle += self._graph(room, _SMALL_ROWS - len(middle))
        figure = likeness(self.figure, self.wizard.last_build, _SMALL_ROWS, self.look)
        rivals = self._head_to_head(rivals_width, _SMALL_ROWS)
        rows = beside((figure, SMALL_WIDTH), (middle, room), (rivals, rivals_width))
        return _padded(rows, _SMALL_ROWS)

    def large(self, width: int, rows: int) -> list[Content]:
        """Set the figure beside the name, the numbers and the last build."""
        rows = max(rows, LARGE_FROM_ROWS + 1)
        room = width - LARGE_WIDTH - 3
        font = Font.HUGE if rows >= _HUGE_FROM_ROWS else Font.LARGE
        name = self.look.large_words(self.wizard.name, room, "accent", font)
        about = text(self._tradition_name(), "  ", (self.tradition.about, STORY))
        style = text(self._style(), "  ", (self.wizard.computer.about, STORY)) if self.wizard.computer else ""
        facts = [*name, about, cell(style, room), *self._numbers(room), "", *self._last_build(room)]
        figure = likeness(self.figure, self.wizard.last_build, rows, self.look)
        return _padded(beside((figure, LARGE_WIDTH), (facts, room), gap=3), rows)

    def record(self, width: int, rows: int) -> list[Part]:
        """Put the graph above the head to head."""
        graph = self._graph(width, max(3, rows // 2 - 1))
        rivals = self._head_to_head(width, max(3, rows - len(graph) - 2))
        return [heading("RANK OVER TIME", width), *graph, "", *rivals]

    def _tradition_name(self) -> Content:
        return clickable((self.tradition.name, f"bold {self.figure.style(self.look)}"), "screen.tradition")

    def _style(self) -> Part:
        style = self.wizard.computer
        return (describe_style(style) if style else "", "$accent")

    def _protection(self) -> str:
        limit = self.table.rules.ranks.protected_below
        return f"loses no Rank until {limit}" if self.wizard.peak < limit else ""

    def _numbers(self, width: int) -> list[Content]:
        columns: list[tuple[list[Part], int]] = []
        styles = ("bold $accent", "", "$primary", "$success", LABEL, "$error")
        for label, number, style in zip(_COLUMNS, _numbers_of(self.wizard), styles, strict=True):
            numerals = thin_numerals(str(number), style if number else SUM)
            room = max(numerals[0].cell_length, min(width // len(_COLUMNS) - 2, 14))
            columns.append(([(label.upper(), LABEL), *numerals], room))
        return [*beside(*columns), text((self._protection(), SUM))]

    def _last_build(self, width: int) -> list[Part]:
        build = self.wizard.last_build
        rows: list[Part] = [heading("LAST BUILD", width)]
        if not build:
            return [*rows, ("None yet. Each duel starts by sharing out the Magic Points.", MUTED)]
        for stat in STATS:
            number = cell((str(build[stat]), f"bold {stat_color(stat)}"), 5, right=True)
            points = bar(build[stat], max(build.values()), min(width - 18, 60), stat_color(stat))
            rows.append(text(cell(stat_name(stat), 12), number, " ", points))
        return rows

    def _graph(self, width: int, height: int) -> list[Content]:
        wizard = self.wizard
        if not wizard.earlier_ranks:
            return wrapped(text(_NO_GRAPH), width)
        color = self.figure.color(self.look)
        return rank_graph([*wizard.earlier_ranks, wizard.rank], width, height, color, self.look)

    def _head_to_head(self, width: int, height: int) -> list[Part]:
        wizard = self.wizard
        scores = []
        for rival in self.table.by_rank():
            won = wizard.beaten.get(rival.id, 0)
            lost = rival.beaten.get(wizard.id, 0)
            if won or lost:
                scores.append((rival.name, won, lost))
        scores.sort(key=lambda score: score[1] + score[2], reverse=True)
        rows: list[Part] = [heading("HEAD TO HEAD", width), cell(("won – lost", SUM), width, right=True)]
        if not scores:
            return [rows[0], _NOBODY_MET]
        for name, won, lost in scores:
            score = text(
                (str(won), "$success" if won else SUM), " – ", (str(lost), "$error" if lost else SUM)
            )
            rows.append(left_and_right(name, score, width))
        if len(rows) > height:
            rows[height - 1 :] = [(f"and {len(rows) - height + 1} more", MUTED)]
        return rows


def describe_style(style: PlayingStyle) -> str:
    """Say how the computer plays a wizard. It is read off the numbers, so it holds for homebrew too."""
    traits = []
    favorite = max(style.likes, key=style.likes.__getitem__, default="")
    if favorite and style.likes[favorite] > 0:
        traits.append(f"Likes to {favorite.title()}")
    if style.reads_foes:
        traits.append("Learns your habits")
    if style.shares and style.habit:
        traits.append(f"High {max(style.shares, key=style.shares.__getitem__).title()}")
    return " · ".join(traits) or "No favorite move"


def _padded(rows: list[Content], height: int) -> list[Content]:
    """Keep a card's height the same for every wizard, so that the list below it stays still."""
    return [*rows[:height], *[text()] * (height - len(rows))]


def _numbers_of(wizard: Wizard) -> tuple[int, ...]:
    return wizard.rank, wizard.peak, wizard.magic, wizard.wins, wizard.draws, wizard.losses


def _rooms(width: int) -> tuple[int, int]:
    """Return the widths of the columns for a name and for the line that shows Rank."""
    room = width - 5 - sum(_COLUMNS.values())
    name_room = min(_NAME_ROOM, room)
    return name_room, room - name_room


def ladder_header(width: int) -> Content:
    columns = [name.rjust(room) for name, room in _COLUMNS.items()]
    return text("#".ljust(4), "Wizard".ljust(sum(_rooms(width))), *columns)


def ladder_row(card: Card, place: int, best_rank: int, width: int) -> Content:
    wizard = card.wizard
    color = card.figure.style(card.look)
    name_room, meter_room = _rooms(width)
    level = f" ({wizard.computer.name})" if wizard.computer else ""
    cells = [
        cell((str(place), MUTED), 4),
        cell(text(("● ", color), (wizard.name, "bold"), (level, MUTED)), name_room),
        meter(wizard.rank / best_rank, meter_room, color) if meter_room > 5 else text(" " * meter_room),
    ]
    for number, room in zip(_numbers_of(wizard), _COLUMNS.values(), strict=True):
        cells.append(cell((str(number), "" if number else SUM), room, right=True))
    return text(*cells)
