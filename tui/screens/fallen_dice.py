"""The dice of a command that was left unfinished, so that Escape never buys a fresh roll."""

from engine.core.table import Table
from engine.dice.source import DieWanted, Face, Faces


class FallenDice:
    """Keeps the faces of each unfinished command for as long as the table does not change.

    When that command is sent again, the program's dice fall as they did. A typed die is asked for with its
    face filled in, since Escape is also the way to mend a slip.
    """

    def __init__(self) -> None:
        self._table: Table | None = None
        self._faces_by_line: dict[str, tuple[Face, ...]] = {}
        self._line = ""

    def resumed(self, table: Table, line: str, given: Faces) -> Faces:
        """Return the faces with which to send a line: those `given`, and any that the program rolled next."""
        if table is not self._table:
            self._table = table
            self._faces_by_line.clear()
        self._line = line
        kept = self._faces_by_line.get(line, ())
        faces = list(given)
        for face, earlier in zip(given, kept, strict=False):
            value = face.value if isinstance(face, Face) else face
            if value != earlier.value:
                # What follows a changed die may be other dice altogether.
                del self._faces_by_line[line]
                return faces
        for earlier in kept[len(given) :]:
            if earlier.real:
                break
            faces.append(earlier)
        return faces

    def keep(self, wanted: DieWanted) -> Face | None:
        """Keep what has fallen for the line last resumed. Return what was typed for this die before."""
        kept = self._faces_by_line.get(self._line, ())
        if len(wanted.so_far) < len(kept):
            return kept[len(wanted.so_far)]
        self._faces_by_line[self._line] = wanted.so_far
        return None
