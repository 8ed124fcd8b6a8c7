"""The first step of creation: picking a candidate's ability scores, or coming by others."""

from dataclasses import replace
from functools import partial

from engine.empress.content import ABILITIES, SAVES
from engine.empress.creating import scores as score_rules
from engine.empress.creating.scores import Scores
from engine.words import in_letters
from tui.dialogs.form import Field, Form, Values
from tui.empress.choosing.builder import Builder
from tui.empress.choosing.creation_cards import candidate_card
from tui.tracker.choosing.options import Option, button, radio


class ScoresStep:
    """Keeps the candidates. The scores of the one that is picked are in the builder's draft."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._page = builder.page
        self._candidates: list[Scores] = []
        self._roll(drop_lowest=False)

    @property
    def picked(self) -> Scores:
        return {ability: self._builder.draft.values[ability] for ability in ABILITIES}

    def _pick(self, scores: Scores) -> None:
        self._builder.draft.values.update(scores)

    def add_candidate(self, scores: Scores) -> None:
        """List these scores last, and pick them."""
        self._candidates = score_rules.add_candidate(self._page.table.rules, self._candidates, scores)
        self._pick(scores)
        self._page.rows.cursor = len(self._candidates) - 1
        self._page.show()

    def options(self) -> list[Option]:
        how_many = in_letters(self._page.table.rules.funnel)
        return [
            *(self._candidate_option(scores) for scores in self._candidates),
            button(
                f"Roll {how_many} more",
                "3d6 in order, and 2d6 for Luck. It is for the GM to allow.",
                partial(self._roll, drop_lowest=False),
            ),
            button(
                "Roll 4d6, drop the lowest",
                "A kinder method, if the GM allows it.",
                partial(self._roll, drop_lowest=True),
            ),
            button(
                "Assign: swap two scores…",
                "Put the chosen candidate's rolls where you want them.",
                self._ask_for_swap,
            ),
            button(
                "Type scores…", "From real dice, or points that you have shared out.", self._ask_for_scores
            ),
        ]

    def _candidate_option(self, scores: Scores) -> Option:
        modifiers = score_rules.modifiers(self._page.table.rules, scores)
        label = " ".join(f"{ability[0].upper()}{scores[ability]:<2}" for ability in ABILITIES)
        about = ", ".join(
            f"{ability.title()} {scores[ability]} ({modifiers[ability]:+})" for ability in SAVES
        )
        about += f", Luck {scores['luck']}. The number at the right is the sum of the modifiers."
        pick = partial(self._pick, scores)
        option = radio(label, about, pick, scores == self.picked, f"{sum(modifiers.values()):+}")
        return replace(option, card=partial(candidate_card, scores, modifiers))

    def _roll(self, drop_lowest: bool) -> None:
        roller = self._page.session.roller
        self._candidates = score_rules.roll_candidates(self._page.table.rules, roller, drop_lowest)
        self._pick(self._candidates[0])

    def _ask_for_swap(self) -> None:
        fields = [
            Field("first", "Swap", SAVES[0], choices=SAVES, required=True),
            Field("second", "With", SAVES[1], choices=SAVES, required=True),
        ]

        def swapped(values: Values) -> Scores:
            return score_rules.swap_scores(self.picked, values["first"], values["second"])

        self._page.ask(Form("Assign scores", fields, swapped), self.add_candidate)

    def _ask_for_scores(self) -> None:
        fields = [Field(name, name.title(), str(score), required=True) for name, score in self.picked.items()]
        self._page.ask(Form("Scores", fields, self._read_scores), self.add_candidate)

    def _read_scores(self, values: Values) -> Scores:
        """Read each score as the `pc` command would, with the same refusals."""
        session = self._page.session
        scope = session.context().scope(session.table)
        options = session.game.verbs["pc"].options
        return {name: options[name].kind.value(typed.strip(), scope) for name, typed in values.items()}
