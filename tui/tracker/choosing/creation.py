"""Guided creation, in any game. Nothing reaches the table until the last step, which is one command."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.tracker.game import GameTable
from engine.tracker.scene import ContentT
from saves.session import Reply, Session
from tui.art.look import look_of
from tui.dialogs.dialog import Confirm
from tui.dialogs.form import Field, Form, Values
from tui.screens.page import WayBack
from tui.tracker.choosing.false_start import ConfirmOrSearch, starts_a_word
from tui.tracker.choosing.gallery import ReadyMade, paint_gallery
from tui.tracker.choosing.options import Option
from tui.tracker.choosing.plan import Plan
from tui.tracker.choosing.steps import StepsPage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import lines


class Creator(Plan):
    """A game's rules for making a character."""

    @abstractmethod
    def surprise(self) -> None:
        """Make every choice at random."""

    @abstractmethod
    def bookmark(self) -> Callable[[], None]:
        """Return a function that brings back the choices as they are now."""

    @abstractmethod
    def ready_made(self) -> Sequence[ReadyMade]:
        """List the archetypes that may be started from."""

    @abstractmethod
    def name_fields(self) -> Sequence[Field]:
        """Give the fields of the last form, which asks for a name."""

    def about_finishing(self) -> str:
        """Give any words to put above the last form."""
        return ""

    @abstractmethod
    def named_line(self, values: Values) -> str:
        """Spell the command that makes the character, from the values of the last form."""


class _BeforeSurprise(NamedTuple):
    """What `s` replaced unasked, kept for one key in case it was the first letter of a search."""

    restore_choices: Callable[[], None]
    step_index: int
    visited: set[str]
    started_from: str
    options: Sequence[Option]


class CreationPage(StepsPage[GameTable, ContentT]):
    BINDINGS = [
        key("s,exclamation_mark", "surprise", "surprise me", "Surprise me: a whole character at random"),
        key("1", "ready_made(0)", "ready-made", "Start from a ready-made character", shown="1-5"),
        *(Binding(str(place + 1), f"ready_made({place})", show=False) for place in range(1, 5)),
    ]

    plan: Creator

    def __init__(
        self,
        session: Session[GameTable, ContentT],
        way_back: WayBack,
        make_creator: Callable[[StepsPage[GameTable, ContentT]], Creator],
    ) -> None:
        super().__init__(session, way_back)
        self.plan = make_creator(self)
        self._has_own_choices = False
        """Whether the user has chosen anything since every step was last filled for them."""
        self._started_from = ""
        """The title of the archetype that last filled the steps."""
        self._before_surprise: _BeforeSurprise | None = None

    def place(self) -> str:
        return "new hero"

    def action_change(self, by: int) -> None:
        self._has_own_choices = True
        self._before_surprise = None
        super().action_change(by)

    def below_choices(self) -> ComposeResult:
        yield Painted(self._paint_gallery)

    def _paint_gallery(self, width: int) -> Content:
        if not self.on_first_step:
            return lines([])
        height = self.app.size.height
        return lines(paint_gallery(self.plan.ready_made(), self._started_from, width, height, look_of(self)))

    @property
    def spare_keys(self) -> tuple[str, ...]:
        if self.on_first_step:
            return super().spare_keys
        return (*super().spare_keys, "ready_made(0)")

    def _replace_choices(self, title: str, instead: str, fill: Callable[[], None]) -> None:
        """Have every step filled, after asking if that would lose choices of the user's own."""
        if self._has_own_choices and self.has_unsaved_work():
            self.ask(Confirm(title, f"Throw these choices away, and {instead}?"), lambda _: fill())
        else:
            with self.showing_refusals():
                fill()

    def action_surprise(self) -> None:
        if not self._can_search:
            self._replace_choices("Surprise me", "make a character at random", self._surprise)
        elif self._has_own_choices and self.has_unsaved_work():
            question = "Throw these choices away, and make a character at random?"
            self.ask(
                ConfirmOrSearch("Surprise me", question, "s", self._search_for), lambda _: self._surprise()
            )
        else:
            self._before_surprise = _BeforeSurprise(
                self.plan.bookmark(), self._step_index, set(self._visited), self._started_from, self._options
            )
            with self.showing_refusals():
                self._surprise()

    def on_key(self, event: events.Key) -> None:
        """Take back a surprise, if this letter shows that its `s` began a word of the list."""
        before = self._before_surprise
        self._before_surprise = None
        letter = event.character or ""
        if before and letter.isalpha() and starts_a_word(f"s{letter}", before.options):
            event.stop()
            event.prevent_default()
            before.restore_choices()
            self._visited = before.visited
            self._started_from = before.started_from
            self._go_to_step(before.step_index)
            self._search_for(f"s{letter}")

    def _surprise(self) -> None:
        self.plan.surprise()
        self._has_own_choices = False
        self._started_from = ""
        self.skip_to_step(len(self.plan.steps()) - 1)
        self.show_notice("Enter keeps this character, and s makes another. You can change anything.")

    def action_ready_made(self, place: int) -> None:
        offered = self.plan.ready_made()
        if place >= len(offered):
            return
        title = offered[place].archetype.title

        def fill() -> None:
            offered[place].take()
            self._has_own_choices = False
            self._started_from = title
            self.skip_to_step(0)
            # A small screen says so in the gallery's heading, since a notice would crowd out the cards.
            notice = f"The {title} fills every step. f finishes, or change anything first."
            self.show_notice(notice if self.tall else "")

        self._replace_choices("Ready-made", f"start from the {title}", fill)

    def finish(self) -> None:
        form = Form(
            "Name your hero", self.plan.name_fields(), self._valid_values, self.plan.about_finishing()
        )
        self.ask(form, self._create)

    def _valid_values(self, values: Values) -> Values:
        self.session.validate(self.plan.named_line(values))
        return values

    def _create(self, values: Values) -> None:
        # Someone who types `firearms` presses `f`, and then gives "irearms" as the name.
        word = f"f{values['name']}"
        if self._can_search and starts_a_word(word, self._options):
            self._search_for(word)
        else:
            self.send(self.plan.named_line(values))

    def played(self, reply: Reply, before: GameTable) -> None:
        if self.table.arrivals > before.arrivals:
            newcomer_id = str(self.table.arrivals)
            self.switch_to(self.way_back(newcomer_id))
        else:
            super().played(reply, before)
