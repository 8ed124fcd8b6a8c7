"""Reading recaps, and ending the evening."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.tracker.memory.recaps import Recap
from tui.art.parts import LABEL, STORY, SUM, heading
from tui.dialogs.dialog import Dialog
from tui.dialogs.reader import Reader
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, hanging, lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import Rows

_PROSE_WIDTH = 72


def paint_recap(recap: Recap, width: int) -> Content:
    width = min(width, _PROSE_WIDTH)
    rows: list[Part] = [heading("READ ALOUD", width)]
    for paragraph in recap.story:
        rows += [*hanging("", (paragraph, STORY), width), ""]
    if recap.threads:
        rows.append(("Still open:", STORY))
        for thread in recap.threads:
            rows += hanging(("◆ ", "$accent"), (thread, STORY), width)
        rows.append("")
    rows.append(heading("FOR YOU ALONE", width))
    for aside in recap.asides:
        rows += hanging(("· ", SUM), (aside, LABEL), width)
    return lines(rows)


class RecapReader(Reader):
    """Shows the newest of some recaps, and turns to the others. They are read only as they are wanted."""

    BINDINGS = [
        key("left", "turn(1)", "earlier", shown="←"),
        key("right", "turn(-1)", "later", shown="→"),
        key("c", "copy", "copy the story"),
    ]

    def __init__(self, newest: Recap, earlier: Iterator[Recap]) -> None:
        super().__init__(newest.heading, lambda width: paint_recap(self._read[self._page], width))
        self._read = [newest]
        self._earlier = earlier
        self._page = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "turn":
            return self._read[self._page].number > 1 if parameters == (1,) else self._page > 0
        return super().check_action(action, parameters)

    def action_turn(self, by: int) -> None:
        if self._page + by == len(self._read):
            earlier = next(self._earlier, None)
            if earlier is None:
                self.refuse("The earlier recaps are in a damaged part of the log.")
                return
            self._read.append(earlier)
        self._page += by
        self._set_title(self._read[self._page].heading)
        self.passage.renew()
        self.passage.refresh(layout=True)
        self.refresh_bindings()

    def _set_title(self, title: str) -> None:
        self.query_one("#dialog").border_title = Content(title)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._read[self._page].as_text(for_players=True))
        self._set_title("✓ Sent to the clipboard, without your own part")


class EveningDialog(Dialog[Offer]):
    """Offers the awards and the ways to end the evening, above its recap so far."""

    DEFAULT_CSS = """
    EveningDialog Rows { max-height: 7; }
    EveningDialog Passage { height: auto; max-height: 12; margin-top: 1; }
    EveningDialog.-tall Rows { max-height: 10; }
    EveningDialog.-tall Passage { max-height: 50vh; }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        key("enter", "choose", "choose"),
        key("e", "end", "end the evening"),
        key("space", "scroll(1)", "read on"),
        Binding("backspace", "scroll(-1)", show=False),
    ]

    def __init__(self, recap: Recap, awards: Sequence[Offer], given: Sequence[str]) -> None:
        """`given` has the titles of the awards that have just been given."""
        super().__init__(f"End evening {recap.number}")
        self._ending = Offer("End the evening", "end-evening", note="and keep this recap for next time")
        self._offers = [*awards, self._ending, Offer("End it, with a title…", "end-evening", asks=("title",))]
        self._given = given
        self.rows = Rows(self._paint_row)
        self.rows.styles.height = len(self._offers)
        self._recap = Passage(lambda width: paint_recap(recap, width))

    def body(self) -> ComposeResult:
        yield self.rows
        yield self._recap

    def on_mount(self) -> None:
        first_open = next(row for row, offer in enumerate(self._offers) if offer.title not in self._given)
        self.rows.show(len(self._offers), first_open)

    def _paint_row(self, index: int, width: int) -> Content:
        offer = self._offers[index]
        if offer.title in self._given:
            return text(offer.title, ("  ✓ given", "$success"))
        return text((offer.title, "bold" if offer is self._ending else ""), "  ", (offer.note, MUTED))

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self.close(self._offers[self.rows.cursor])

    def action_end(self) -> None:
        self.close(self._ending)

    def action_scroll(self, by: int) -> None:
        self._recap.move(pages=by)
