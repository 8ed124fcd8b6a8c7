"""Paints a club night's standings as a crosstable, and its duels as a list."""

from rich.cells import cell_len
from textual.content import Content

from engine.astral.ladder.club import Result, crosstable, standings, yet_to_meet
from engine.astral.state import Ladder, Wizard
from tui.art.parts import ACT_HERE, IDLE, LABEL, SUM, centered, heading
from tui.widgets.paint import MUTED, Part, cell, short, text

_MARKS: dict[Result, Part] = {
    "won": ("W", "bold $success"),
    "drawn": ("D", "bold $warning"),
    "lost": ("L", "$error"),
}
_TOTALS = " Score  Won  Drawn  Lost  "
_PLACE_ROOM = 4
_NARROWEST_COLUMN = 3
_WIDEST_COLUMN = 12
_MOST_PAIRS = 60
"""More pairs than any side panel has rows for."""


class Standings:
    """A table's club night. If the crosstable is too wide, rows list whom they have yet to meet."""

    def __init__(self, table: Ladder) -> None:
        assert table.club
        self._table = table
        self.night = table.club
        self.placings = standings(table)
        self.unmet = yet_to_meet(self.night)
        self._results = crosstable(self.night)
        self._wizards = [standing.wizard for _, standing in self.placings]
        names = ["Wizard", *(wizard.name + self._absence(wizard) for wizard in self._wizards)]
        self._longest_name = max(map(cell_len, names))

    def _absence(self, wizard: Wizard) -> str:
        return "" if wizard.id in self.night.present else " (gone home)"

    def _rooms(self, width: int) -> tuple[int, int]:
        """Return the widths of the column of names and of each rival's, which is 0 if they do not fit."""
        name_room = min(width // 4, 30, self._longest_name + 2)
        column = (width - _PLACE_ROOM - name_room - len(_TOTALS)) // len(self._wizards)
        return name_room, min(column, _WIDEST_COLUMN) if column >= _NARROWEST_COLUMN else 0

    def header(self, width: int) -> Content:
        name_room, column = self._rooms(width)
        start = text("#".ljust(_PLACE_ROOM), "Wizard".ljust(name_room), _TOTALS)
        if not column:
            return text(start, "Yet to meet")
        names = (text(wizard.name).truncate(column - 1) for wizard in self._wizards)
        return text(start, *(centered(name, column) for name in names))

    def row(self, index: int, width: int) -> Content:
        place, standing = self.placings[index]
        wizard = standing.wizard
        name_room, column = self._rooms(width)
        leads = place == 1 and standing.score > 0
        gone = self._absence(wizard)
        name = short(wizard.name, name_room - len(gone))
        start = text(
            cell((f"{place} ★", ACT_HERE) if leads else (str(place), MUTED), _PLACE_ROOM),
            cell(text((name, "bold"), (gone, MUTED)), name_room),
            (f"{standing.score:>6g}", "bold"),
            (f"{standing.wins:>5}{standing.draws:>7}{standing.losses:>6}  ", LABEL),
        )
        if not column:
            return text(start, (self._rivals_left(wizard), MUTED))
        return text(start, *(centered(self._square(wizard, rival), column) for rival in self._wizards))

    def _square(self, wizard: Wizard, rival: Wizard) -> Part:
        if wizard is rival:
            return "╲", IDLE
        if results := self._results.get((wizard.id, rival.id)):
            return text(*(_MARKS[result] for result in results))
        both_here = wizard.id in self.night.present and rival.id in self.night.present
        return "·" if both_here else "", LABEL

    def _rivals_left(self, wizard: Wizard) -> str:
        rival_ids = []
        for first, second in self.unmet:
            if first == wizard.id:
                rival_ids.append(second)
            elif second == wizard.id:
                rival_ids.append(first)
        return ", ".join(self._table.characters[rival_id].name for rival_id in rival_ids)

    def duels(self, width: int) -> list[Part]:
        """List the night's duels, newest first, and the pairs who have not met."""
        rows: list[Part] = [heading("TONIGHT'S DUELS", width)]
        for number, meeting in reversed(list(enumerate(self.night.meetings, 1))):
            first, second = meeting.challenger, meeting.rival
            if meeting.winner == second:
                first, second = second, first
            outcome = " beat " if meeting.winner else " drew with "
            winner = (self._name(first, width), "bold" if meeting.winner else "")
            row = text((f"{number:>2}  ", SUM), winner, (outcome, LABEL), self._name(second, width))
            rows.append(cell(row, width))
        if not self.night.meetings:
            rows.append(("None yet.", MUTED))
        if self.unmet:
            rows += ["", heading("NOT MET", width)]
        for first, second in self.unmet[:_MOST_PAIRS]:
            pair = text("    ", self._name(first, width), (" v ", SUM), self._name(second, width))
            rows.append(cell(pair, width))
        return rows

    def _name(self, wizard_id: str, width: int) -> str:
        wizard = self._table.characters.get(wizard_id)
        return short(wizard.name, width // 2 - 5) if wizard else "someone who has left"
