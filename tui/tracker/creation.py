"""Guided creation, in any game. Nothing reaches the table until the last step, which is one command."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from engine.tracker.game import GameTable
from engine.tracker.scene import ContentT
from saves.session import Reply, Session
from tui.dialogs.dialog import Confirm
from tui.dialogs.form import Field, Form, Values
from tui.tracker.sheet import WayBack
from tui.tracker.steps import Plan, StepsPage
from tui.widgets.keybar import key


class Creator(Plan):
    """A game's rules for making a character."""

    @abstractmethod
    def surprise(self) -> None:
        """Make every choice at random."""

    @abstractmethod
    def name_fields(self) -> Sequence[Field]:
        """Give the fields of the last form, which asks for a name."""

    def about_finishing(self) -> str:
        """Give any words to put above the last form."""
        return ""

    @abstractmethod
    def named_line(self, values: Values) -> str:
        """Spell the command that makes the character, from the values of the last form."""


class CreationPage(StepsPage[GameTable, ContentT]):
    BINDINGS = [
        key("s,exclamation_mark", "surprise", "surprise me", "Surprise me: a whole character at random")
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
        """Whether the user has chosen anything since the last random character."""

    def place(self) -> str:
        return "new hero"

    def action_change(self, by: int) -> None:
        self._has_own_choices = True
        super().action_change(by)

    def action_surprise(self) -> None:
        if self._has_own_choices and self.has_unsaved_work():
            question = "Throw these choices away, and make a character at random?"
            self.ask(Confirm("Surprise me", question), lambda _: self._surprise())
        else:
            self._surprise()

    def _surprise(self) -> None:
        with self.showing_refusals():
            self.plan.surprise()
            self._has_own_choices = False
            self.skip_to_last_step()
            self.show_notice("Enter keeps this character, and s makes another. You can change anything.")

    def finish(self) -> None:
        form = Form("Last: a name", self.plan.name_fields(), self._valid_line, self.plan.about_finishing())
        self.ask(form, self.send)

    def _valid_line(self, values: Values) -> str:
        line = self.plan.named_line(values)
        self.session.validate(line)
        return line

    def played(self, reply: Reply, before: GameTable) -> None:
        if self.table.arrivals > before.arrivals:
            newcomer_id = str(self.table.arrivals)
            self.switch_to(self.way_back(newcomer_id))
        else:
            super().played(reply, before)
