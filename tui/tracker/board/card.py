"""The widget that shows a card, and has its odds worked out in a thread so that no key waits for them."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

from textual import work
from textual.content import Content
from textual.geometry import Size

from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.views.card import Move, Odds
from tui.art.look import look_of
from tui.tracker.board.card_face import CardFace
from tui.tracker.board.move_grid import OddsByTarget
from tui.widgets.canvas import Canvas

_PATIENCE = 0.01
"""Odds that come within this many seconds are drawn with the card, which spares a flicker and a frame."""

_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")


def _work_out(moves: Sequence[Move[Combatant]], foes: Sequence[Combatant]) -> OddsByTarget:
    def odds_of(move: Move[Combatant], foe: Combatant) -> Odds | None:
        return move.odds(foe) if move.odds and not move.barred else None

    return {foe.id: [odds_of(move, foe) for move in moves] for foe in foes}


class CardView(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._scene: Scene | None = None
        self._who: Combatant | None = None
        self._foes: Sequence[Combatant] = ()
        self._face: CardFace | None = None
        self._odds: Future[OddsByTarget] | None = None
        """The odds for `_face`, once they have been asked for."""

    def show(self, scene: Scene, who: Combatant | None, foes: Sequence[Combatant]) -> None:
        """Take what to show. The caller repaints, once it has found the card its place."""
        if self._scene and self._scene.table is scene.table and self._who is who:
            return
        self._scene = scene
        self._who = who
        self._foes = foes
        self._set_face(None)

    def face_at(self, width: int, tall: bool) -> CardFace | None:
        """Lay the card out for a width, which must be done before it is drawn."""
        if self._scene is None or self._who is None:
            return None
        if self._face is None or (self._face.width, self._face.tall) != (width, tall):
            self._set_face(CardFace(self._scene, self._who, self._foes, width, tall))
        return self._face

    def _set_face(self, face: CardFace | None) -> None:
        self._face = face
        if self._odds:
            self._odds.cancel()
            self._odds = None

    def draw(self, size: Size) -> list[Content]:
        if self._face is None:
            return []
        return self._face.lines(size.height, look_of(self), self._odds_so_far(self._face))

    def _odds_so_far(self, face: CardFace) -> OddsByTarget:
        if not face.targets:
            return {}
        if self._odds is None:
            self._odds = _THREAD.submit(_work_out, face.moves, [target.foe for target in face.targets])
            if wait([self._odds], _PATIENCE).not_done:
                self._repaint_when_done(self._odds)
        return self._odds.result() if self._odds.done() else {}

    @work(group="odds", exclusive=True)
    async def _repaint_when_done(self, odds: Future[OddsByTarget]) -> None:
        await asyncio.wait([asyncio.wrap_future(odds)])
        self.repaint()
