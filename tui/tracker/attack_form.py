"""What every game's attack dialog shares: who attacks, the choice of target, and a row of odds for each."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic

from engine.refusal import Illegal
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import ContentT, TableT
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.tracker.odds_form import ODDS_ROWS, OddsForm, choice_row, one_of, rows_around
from tui.widgets.paint import Part, short


class AttackForm(OddsForm[TableT, ContentT], Generic[TableT, GameCombatant, ContentT]):
    """The first attacker's gear decides which fields there are. With no targets, making one is refused."""

    VERB = "attack"

    def __init__(
        self,
        session: Session[TableT, ContentT],
        attackers: Sequence[GameCombatant],
        targets: Sequence[GameCombatant],
        weapon: str = "",
    ) -> None:
        if not targets:
            raise Illegal("There is nobody to attack. Add a foe first.")
        super().__init__(session)
        self.attacker = attackers[0]
        self.attacker_names = [who.name for who in attackers]
        self.targets = targets
        self.target_names = [who.name for who in targets]
        self.first_weapon = weapon

    @abstractmethod
    def chances_against(self, target: GameCombatant, values: Values) -> str:
        """Give the columns of figures with which a target's row begins."""

    def heading(self) -> str:
        names = ", ".join(self.attacker_names)
        return f"Attack by {short(names, 50)}"

    def target_field(self) -> Field:
        return one_of("target", "Target", self.target_names)

    def weapon_field(self, weapons: Sequence[str]) -> Field:
        return one_of("with_", "With", weapons, self.first_weapon)

    def chosen_target(self, values: Values) -> GameCombatant:
        return self.targets[self.target_names.index(values["target"])]

    def target_rows(self, values: Values, most: int = ODDS_ROWS) -> Iterator[Part]:
        chosen_place = self.target_names.index(values["target"])
        for place in rows_around(chosen_place, len(self.targets))[:most]:
            target = self.targets[place]
            chances = self.chances_against(target, values)
            words = f"{chances}  {short(target.name)}, {target.hp}/{target.max_hp} hp"
            yield choice_row("target", place, words, is_chosen=place == chosen_place)
