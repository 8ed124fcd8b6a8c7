"""The pane of a table with no GM: the story and its choices, or the fight."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from engine.core.seat_view import Action, SeatView
from engine.core.story_view import CHOICES, Story
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, IDLE, LABEL, key_cap, tile
from tui.guest.acting import is_same
from tui.guest.panes.pane import Drawing, Pane
from tui.guest.tale import layout, prose
from tui.guest.tale.options import Option, best_first, deadline, offered, options_tile, second_chances
from tui.widgets.paint import Part, clickable, short, text

_NO_STORY = Story("")


def key_line(key: str, words: str, action: str, chosen: bool = False) -> Content:
    return clickable(text(key_cap(key, chosen=chosen), " ", words), f"screen.{action}")


class TalePane(Pane):
    """Its page binds `numbered(place)`, `page(by)` and `go_on`, which clicks run too."""

    TITLE = "Play"
    SHOWS_OUTCOMES = True

    def __init__(self, view: SeatView, after_the_end: Sequence[Part] = ()) -> None:
        """`after_the_end` says what can be done once the story is over."""
        super().__init__(view)
        self._after_the_end = after_the_end or [("The story is over. The host can begin it again.", LABEL)]
        self._shown = view
        self._opened: Action | None = None
        """The action whose targets are listed."""
        self._cursor = 0
        self._scrolled = 0
        self._window: prose.Window | None = None
        self.is_reading = False
        """Whether the passage that brought on a fight is still showing, in place of the fight."""
        self.while_waiting = ""
        """What to add to the name of someone else who is acting."""

    def compose(self) -> ComposeResult:
        yield Drawing(self._paint, "tale")

    @property
    def _story(self) -> Story:
        return self.view.story or _NO_STORY

    def repaint(self) -> None:
        before, self._shown = self._shown, self.view
        if before != self.view:
            self._follow(before)
        super().repaint()

    def _follow(self, before: SeatView) -> None:
        view = self.view
        if view.story != before.story:
            self._scrolled = 0
        if not view.round:
            self.is_reading = False
        elif not before.round:
            self.is_reading = True
        if offered(view) != offered(before):
            self._cursor = 0
            opened = self._opened
            self._opened = next(
                (action for action in offered(view) if opened and is_same(action, opened)), None
            )

    def options(self) -> list[Option]:
        if self.is_reading:
            return []
        if self._opened:
            return [Option(self._opened, target) for target in best_first(self._opened)]
        return [Option(action) for action in offered(self.view)]

    def take(self, place: int | None = None) -> Option | None:
        """Take the option at a place, or else at the cursor. Return it, unless it needs a target first."""
        options = self.options()
        place = self._cursor if place is None else place
        if self.is_reading:
            self.is_reading = False
            self.repaint()
        if place >= len(options):
            return None
        action, target = options[place]
        if target is None and action.group == CHOICES and len(action.targets) == 1:
            # A lone hero need not be asked for.
            target = action.targets[0]
        needs_target = target is None and bool(action.targets) and not action.barred
        self._opened = action if needs_target else None
        self._cursor = 0
        self.repaint()
        return None if needs_target else Option(action, target)

    def go_back(self) -> bool:
        """Close the list of targets, and say whether one was open."""
        opened, self._opened = self._opened, None
        if opened:
            self._cursor = offered(self.view).index(opened)
            self.repaint()
        return opened is not None

    def go_on(self) -> bool:
        """Read on, or go from a passage to its fight. Say whether there was either to do."""
        if self._window and self._window.has_more:
            self.turn_page(1)
        elif self.is_reading:
            self.is_reading = False
            self.repaint()
        else:
            return False
        return True

    def chosen(self) -> Action | None:
        options = self.options()
        return options[self._cursor].action if options else None

    def move(self, by: int) -> None:
        if options := self.options():
            self._cursor = (self._cursor + by) % len(options)
        else:
            self._scrolled += by
        self.repaint()

    def turn_page(self, by: int) -> None:
        if self._window:
            self._scrolled += by * max(1, len(self._window.lines) - 2)
            self.repaint()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scrolled += 2
        self.repaint()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scrolled -= 2
        self.repaint()

    def _question(self) -> str:
        if self._opened:
            names = {person.name for person in self.view.people}
            question = "On whom?" if self._opened.targets[-1].title in names else "Which?"
            if self._opened.group == CHOICES:
                question = "Who?"
            return f"{short(self._opened.title, 50)} · {question}"
        if self.chosen() in second_chances(self.view):
            return "A second chance"
        return f"▶ What does {short(self.view.turn)} do?" if self.view.round else "▶ What do you do?"

    def _prompt(self, width: int, most: int) -> list[Content]:
        view = self.view
        options = self.options()
        if self.is_reading:
            body = [key_line("space", "To arms!", "go_on", chosen=True)]
            return tile(body, width, title=("▶ A fight", f"bold {ACT_HERE}"), border=ACT_HERE)
        if self._story.ending and not self._opened:
            lines = options_tile(self._question(), options, self._cursor, width, most // 2) if options else []
            title = ("THE END", f"bold {ACT_HERE}")
            return lines + tile(self._after_the_end, width, title=title, border=ACT_HERE)
        if options:
            # A wide page lists what is coming beside the story.
            warning = "" if view.round or self.size.width >= layout.SIDE_BY_SIDE else deadline(view)
            return options_tile(self._question(), options, self._cursor, width, most, warning)
        waiting = f"{short(view.turn)} is acting…" if view.turn else "There is nothing to choose just now."
        return tile([(f"{waiting} {self.while_waiting}", LABEL)], width, border=IDLE)

    def _paint(self, size: Size) -> list[Content]:
        look = look_of(self)
        if self.view.round and not self.is_reading:
            drawn = layout.fight_page(self.view, self._prompt, size, look)
        else:
            drawn = layout.story_page(self.view, self._story, self._prompt, self._scrolled, size, look)
        self._window = drawn.window
        self._scrolled = drawn.window.scrolled if drawn.window else 0
        return drawn.lines
