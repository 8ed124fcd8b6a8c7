"""The dialog that shows what a roll on a random table gave, and offers its hooks."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.core.events import Event
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.random_tables.hints import hook_offers
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.art.parts import STORY, SUM
from tui.dialogs.list_dialog import ListDialog
from tui.tracker.adventure.outlook import offer_chances, scene_of
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS, Rows

_DONE = Offer("Done", "")


class Outcome(ListDialog[Offer]):
    """Its result is what to do next. The verb `random-tables` stands for going back to the list."""

    AUTO_FOCUS = ""
    BINDINGS = [
        *LIST_KEYS,
        key("enter", "choose", "choose"),
        Binding("shift+down,f8", "scroll(1)", show=False),
        Binding("shift+up,f7", "scroll(-1)", show=False),
        key("escape", "cancel", "close"),
    ]

    def __init__(self, session: Session[GmTable, TrackerContent], events: Sequence[Event]) -> None:
        self._rolls = [event for event in events if isinstance(event, TableRolled)]
        rolled = self._rolls[0]
        super().__init__(rolled.table)
        again = {
            "table": rolled.table,
            "mod": total(rolled.roll.terms) or None,
            "secret": None if rolled.secret else False,
        }
        hooks = hook_offers(scene_of(session))
        self._odds = [offer_chances(session, hook) for hook in hooks]
        self._offers = [*hooks, _DONE, Offer("Roll again", "roll-on", again)]
        if rolled.secret and rolled.told:
            self._offers.append(Offer("Show the players", "note", {"text": rolled.told, "secret": False}))
        self._offers.append(Offer("Another table", "random-tables"))
        self._text = Passage(self._paint_rolls, id="result")
        self.rows = Rows(self._paint_offer, one_click=True)
        self.rows.can_focus = False
        self.rows.styles.height = min(len(self._offers), 8)

    def body(self) -> ComposeResult:
        yield self._text
        yield self.rows
        if any(self._odds):
            odds = Painted(self._paint_odds)
            odds.styles.height = 2
            yield odds

    def _paint_rolls(self, width: int) -> Content:
        painted = []
        for rolled in self._rolls:
            audience = "For you alone" if rolled.secret else "The players see this"
            painted.append(text((rolled.told or rolled.result or "Nothing", STORY)))
            painted.append(text((" · ".join([audience, str(rolled.roll), *rolled.inner]), SUM)))
        return lines(painted)

    def _paint_offer(self, index: int, width: int) -> Content:
        offer = self._offers[index]
        if offer.verb == "row-hook":
            return text(("Run ", MUTED), (offer.title, "bold $primary"))
        return text(offer.title)

    def _paint_odds(self, width: int) -> Content:
        return self._odds[self.rows.cursor] if self.rows.cursor < len(self._odds) else text()

    def on_rows_moved(self) -> None:
        self.repaint()

    def on_mount(self) -> None:
        self.rows.show(len(self._offers), 0)

    def action_scroll(self, by: int) -> None:
        self._text.move(pages=by)

    def action_choose(self) -> None:
        offer = self._offers[self.rows.cursor]
        self.close(None if offer is _DONE else offer)
