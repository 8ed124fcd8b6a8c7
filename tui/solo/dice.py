"""Real dice at a table with no GM, where the player rolls for the heroes and the program for the story."""

from collections.abc import Callable

from engine.core.seat import HOST
from engine.dice.source import Die, DieWanted, Face, Faces, Given
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Reply, Session
from tui.dialogs.real_die import RealDie
from tui.screens.fallen_dice import FallenDice

_OPEN_ROLLS = ("roll", "oracle")
"""The verbs whose dice are nobody's, and give nothing away."""


class HeroesDice:
    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        self._session = session
        self._fallen = FallenDice()

    def _is_a_heros(self, die: Die | Face) -> bool:
        return any(who.name == die.who for who in self._session.table.present("party"))

    def run(self, line: str, faces: Faces, are_real: bool) -> Reply:
        """Run a line as the host's seat. Raise `DieWanted` only for a die that is the player's to roll."""
        faces = self._fallen.resumed(self._session.table, line, faces)
        while True:
            try:
                return self._session.run(line, Given(faces, "ask" if are_real else "ask-real"), seat=HOST)
            except DieWanted as wanted:
                if self._is_a_heros(wanted.die) or line.partition(" ")[0] in _OPEN_ROLLS:
                    raise
                # To ask for it would say what the adventure is rolling for.
                faces = [*wanted.so_far, None]

    def question(
        self, wanted: DieWanted, then: Callable[[Faces], object]
    ) -> tuple[RealDie, Callable[[Faces], object]]:
        """Make the dialog for a die, and what takes its answer. It shows none of the story's own dice."""
        shown = tuple(face for face in wanted.so_far if face.real or self._is_a_heros(face))
        dialog = RealDie(DieWanted(wanted.die, shown), totals=True, earlier=self._fallen.keep(wanted))
        return dialog, lambda faces: then([*wanted.so_far, faces[-1]])
