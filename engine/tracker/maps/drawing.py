"""Sorts the characters of a drawn map into walls, doors, words and open space."""

import re
import unicodedata

from engine.tracker.maps.plan import Cell, Label

_BOX = "".join(map(chr, range(0x2500, 0x2580)))
ROCK = frozenset("#█▓▒░■")
LEVEL = frozenset("-_=─━═╌┄–—")
UPRIGHT = frozenset("|│┃║╎┆¦")
SLANTED = frozenset("/\\╱╲")
WALLS = ROCK | LEVEL | UPRIGHT | SLANTED | frozenset(_BOX + "+")
FLOOR = frozenset(".·:")
WATER = frozenset("~≈")

_WORDS = re.compile(r"[^\W_]+(?:(?:['’]|[.:),]? |(?<=[^\W\d])-(?=[^\W\d])|(?<=\d)\.(?=\d))[^\W_]+)*")
_DOOR = re.compile(r"(?<![^\W_])(?:DD?|SS?|s)(?![^\W_])|\[ ?\]|[+/]")
_SECOND_HALF = "\u1160"
"""Fills the second column of a wide character. It counts as a letter, so that a word stays whole."""
WIDEST_GAP = 4
TALLEST_GAP = 1


def _in_columns(line: str) -> str:
    """Give a line one character for each column that it takes in an editor."""
    line = unicodedata.normalize("NFC", line).expandtabs(4)
    columns = []
    for char in line:
        if char.isspace():
            columns.append(" ")
        elif char.isprintable() and not unicodedata.combining(char):
            columns.append(char + _SECOND_HALF if unicodedata.east_asian_width(char) in "WF" else char)
    return "".join(columns).rstrip()


def spelling(label: Label) -> str:
    return label.text.replace(_SECOND_HALF, "")


class Drawing:
    """The characters of a map by cell. Its `space` is all that is no wall or door, with a margin round it."""

    def __init__(self, text: str) -> None:
        self.rows = [_in_columns(line) for line in text.split("\n")]
        self.width = max(map(len, self.rows))
        self.chars = {
            (x, y): char for y, row in enumerate(self.rows) for x, char in enumerate(row) if char != " "
        }
        self.doors: set[Cell] = set()
        self.secret_doors: set[Cell] = set()
        self._find_doors()
        self.labels = self._find_labels()
        self.written = {cell for label in self.labels for cell in label.cells()}
        self.walls = self.cells_of(WALLS) - self.doors - self.secret_doors - self.written
        sheet = {(x, y) for x in range(-1, self.width + 1) for y in range(-1, len(self.rows) + 1)}
        if not self.walls:
            # Floor alone has been drawn, so the blank paper is the rock.
            self.walls = sheet - self.chars.keys() - self.written
        self.space = sheet - self.walls - self.doors - self.secret_doors

    def at(self, x: int, y: int) -> str:
        return self.chars.get((x, y), " ")

    def cells_of(self, kind: frozenset[str]) -> set[Cell]:
        return {cell for cell, char in self.chars.items() if char in kind}

    def _find_doors(self) -> None:
        for y, row in enumerate(self.rows):
            for found in _DOOR.finditer(row):
                if self._is_door(found[0], found.start(), y):
                    doors = self.secret_doors if found[0][0] in "Ss" else self.doors
                    doors.update((x, y) for x in range(*found.span()))

    def _is_door(self, sign: str, x: int, y: int) -> bool:
        left, right = self.at(x - 1, y), self.at(x + len(sign), y)
        above, below = self.at(x, y - 1), self.at(x, y + 1)
        if left in "[(" and right in "])":
            return False
        if sign == "+":
            # Among lines it is a corner.
            return {left, right} <= ROCK or {above, below} <= ROCK
        if sign == "/":
            return {left, right} <= ROCK | LEVEL or {above, below} <= ROCK | UPRIGHT
        if {left, right} <= WALLS or {above, below} <= WALLS - LEVEL:
            return True
        return bool({left, right} & LEVEL or {above, below} & UPRIGHT)

    def _find_labels(self) -> list[Label]:
        rows = [list(row) for row in self.rows]
        for x, y in self.doors | self.secret_doors:
            rows[y][x] = "|"
        return [
            Label(found[0], (found.start(), y))
            for y, row in enumerate(rows)
            for found in _WORDS.finditer("".join(row))
        ]

    def gaps(self) -> set[Cell]:
        """Find the narrow openings in walls, where one room or corridor ends and the next begins."""
        level = self._gaps_along((1, 0), WIDEST_GAP, self.space)
        # An opening in the wall above does not make a low room any wider.
        return level | self._gaps_along((0, 1), TALLEST_GAP, self.space - level)

    def _gaps_along(self, wall: Cell, most: int, space: set[Cell]) -> set[Cell]:
        across, down = wall
        found: set[Cell] = set()
        solid = self.walls | self.doors | self.secret_doors
        for x, y in solid:
            if (x + across, y + down) not in space:
                continue
            run = [(x + across * step, y + down * step) for step in range(1, most + 2)]
            length = next((index for index, cell in enumerate(run) if cell in solid), 0)
            if length and self._opens_out(run[:length], ((x, y), run[length]), (down, across), space):
                found.update(run[:length])
        return found

    def _opens_out(self, run: list[Cell], ends: tuple[Cell, Cell], through: Cell, space: set[Cell]) -> bool:
        """Say whether a run between two walls can be walked through, into something wider."""
        if not self.written.isdisjoint(run):
            return False
        is_wider = False
        for across, down in (through, (-through[0], -through[1])):
            if not any((x + across, y + down) in space for x, y in run):
                return False
            is_wider = is_wider or any((x + across, y + down) in space for x, y in ends)
        return is_wider
