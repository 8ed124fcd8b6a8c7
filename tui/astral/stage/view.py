"""The stage together with what follows its motion. The arena, a replay and the spectators all show this."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size

from engine.astral.content import AstralContent
from engine.astral.duel.moves import last_move
from engine.astral.events import DuelEnded
from engine.astral.state import Duel, Ladder
from engine.astral.tale import Beat, Teller
from engine.core.history import Entry
from saves.session import Session
from tui.art.look import look_of
from tui.astral.panels import Outlook, duel_panels, tale_lines
from tui.astral.stage.past_turns import PastTurns
from tui.astral.stage.scene import duel_scene
from tui.astral.stage.widget import Stage
from tui.widgets.canvas import Canvas, Painted
from tui.widgets.paint import lines


class Remainder(Canvas):
    """Takes the rows that the stage leaves, and shows what its function paints for them."""

    DEFAULT_CSS = "Remainder { height: 1fr; padding: 0 1; }"

    def __init__(self, paint: Callable[[Size], Sequence[Content]]) -> None:
        super().__init__()
        self._paint = paint

    def draw(self, size: Size) -> Sequence[Content]:
        return self._paint(size)


class DuelView:
    """Holds four widgets, of which a page lays out those that it wants."""

    def __init__(self, session: Session[Ladder, AstralContent]) -> None:
        self._session = session
        self._tellers: dict[int, Teller] = {}
        """The teller of the duel that is shown, by its first entry."""
        self.stage = Stage(self._follow_motion)
        self.tale = Painted(self._paint_tale, classes="line")
        self.panels = Painted(self._paint_panels, classes="line")
        self.turns = PastTurns()
        self.outlook: Outlook | None = None
        """The coach's view, while the coach is on."""
        self.doing = "to move"
        """What the mover's chip says."""
        self.followers: list[Canvas] = [self.tale, self.panels]
        """What must be painted again as the motion goes on. A page may add its own."""

    def show(
        self, duel: Duel, entries: list[Entry], ended: DuelEnded | None = None, *, is_news: bool = False
    ) -> None:
        """Show a duel as `entries` leave it. If their last move `is_news`, it is played out."""
        content = self._session.content
        table = self._session.table
        beats = self._beats(duel, entries, content)
        scene = duel_scene(duel, last_move(entries), ended, table, content, beats[-1] if beats else None)
        if scene.move and len(beats) > 1 and table.is_computer(duel.duelists[scene.mover].id):
            scene = scene._replace(tale_before=beats[-2])
        self.stage.show(scene, is_news=is_news)
        self.turns.show(entries, duel, scene)
        self._follow_motion()

    def _beats(self, duel: Duel, entries: list[Entry], content: AstralContent) -> list[Beat]:
        table = self._session.table
        if duel.entry not in self._tellers:
            self._tellers = {duel.entry: Teller(duel, table, content, self._session.past)}
        return self._tellers[duel.entry].tell(entries, table)

    def _follow_motion(self) -> None:
        self.turns.hide_newest(not self.stage.moment.has_landed)
        for painted in self.followers:
            painted.repaint()

    def _paint_tale(self, width: int) -> Content:
        scene = self.stage.scene
        return lines(tale_lines(scene, self.stage.moment, width)) if scene else Content()

    def _paint_panels(self, width: int) -> Content:
        scene = self.stage.scene
        if scene is None or not scene.actors[0].duelist.build:
            return Content()
        look = look_of(self.stage)
        return lines(duel_panels(scene, self.stage.moment, width, look, self.outlook, self.doing))
