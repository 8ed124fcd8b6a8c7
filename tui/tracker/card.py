"""The widget that shows a card at once, and fills in its odds from a worker."""

import asyncio
from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size

from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable
from engine.tracker.views.card import Move, Odds
from tui.art.look import look_of
from tui.tracker.card_face import CardFace
from tui.widgets.canvas import Canvas


def _odds_against(moves: Sequence[Move[Combatant]], target: Combatant) -> list[Odds | None]:
    return [move.odds(target) if move.odds and not move.barred else None for move in moves]


class CardView(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._scene: Scene | None = None
        self._who: Combatant | None = None
        self._foes: Sequence[Combatant] = ()
        self._face: CardFace | None = None
        self._odds: dict[str, dict[str, list[Odds | None]]] = {}
        """The odds worked out for the table as it stands, by the ids of the attacker and the target."""
        self._face_in_work: CardFace | None = None

    def show(self, scene: Scene, who: Combatant | None, foes: Sequence[Combatant]) -> None:
        """Take what to show. The caller repaints, once it has found the card its place."""
        if self._scene is None or self._scene.table is not scene.table:
            self._odds = {}
        self._scene = scene
        self._who = who
        self._foes = foes
        self._face = None

    def face_at(self, width: int, tall: bool) -> CardFace | None:
        """Lay the card out for a width, which must be done before it is drawn."""
        if self._scene is None or self._who is None:
            return None
        if self._face is None or (self._face.width, self._face.tall) != (width, tall):
            self._face = CardFace(self._scene, self._who, self._foes, width, tall)
        return self._face

    def draw(self, size: Size) -> list[Content]:
        face = self._face
        if face is None or self._scene is None:
            return []
        odds = self._odds.setdefault(face.who.id, {})
        is_lacking = any(target.id not in odds for target in face.targets)
        if is_lacking and face is not self._face_in_work:
            self._face_in_work = face
            self.call_after_refresh(self._start_work, face, self._scene.table, odds)
        return face.lines(size.height, look_of(self), odds)

    def _start_work(self, face: CardFace, table: GmTable, odds: dict[str, list[Odds | None]]) -> None:
        async def fill_in() -> None:
            for target in face.targets:
                if target.id not in odds:
                    foe = table.characters[target.id]
                    odds[target.id] = await asyncio.to_thread(_odds_against, face.moves, foe)
            self.repaint()

        if face is self._face:
            self.run_worker(fill_in(), group="odds", exclusive=True)
