"""What every game's attack dialog shares: who attacks, the choice of target, and a row of odds for each."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, cast

from textual.content import Content

from engine.refusal import Illegal
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import ContentT, TableT
from saves.session import Session
from tui.art.look import look_of
from tui.art.parts import bar, health_color
from tui.dialogs.form import Field, Form, Values
from tui.tracker.forms.face_off import face_off
from tui.tracker.forms.odds_form import OddsForm, choice_row, nobody_yet, one_of, rows_around, why_no_target
from tui.widgets.paint import Part, cell, lines, short, text

NAME_WIDTH = 18
_BAR_WIDTH = 6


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
        self._first_target: GameCombatant | None = targets[0]

    @abstractmethod
    def chances_against(self, target: GameCombatant, values: Values) -> Part:
        """Give the columns of figures that follow a target's name."""

    def dialog_for(self, pointed_at: GameCombatant | None) -> Form[str]:
        """Open on the target that the GM has pointed at, or else on the likeliest."""
        self._first_target = pointed_at if pointed_at in self.targets else self._likeliest_foe()
        return self.dialog()

    def _likeliest_foe(self) -> GameCombatant | None:
        """Find the first standing foe that can be hit, or failing that any foe. An ally is never assumed."""
        foes = [target for target in self.targets if target.opposes(self.attacker)]
        values = {field.name: field.value for field in self.fields()}
        for target in foes:
            if target.hp > 0 and not target.hidden:
                aimed = values | {"target": target.name}
                check = self.check(aimed)
                if check and check.chance and not self.is_refused(aimed):
                    return target
        return foes[0] if foes else None

    def why_incomplete(self, values: Values) -> str:
        return "" if values["target"] else why_no_target(self.attacker)

    def banner(self, values: Values, width: int) -> Content:
        if not values["target"]:
            return text()
        target = self.chosen_target(values)
        return lines(face_off(look_of(self._form), self.attacker, target, self.check(values), width))

    def heading(self) -> str:
        names = ", ".join(self.attacker_names)
        return f"Attack by {short(names, 50)}"

    def target_field(self) -> Field:
        if self._first_target is None:
            return nobody_yet("target", "Target", self.target_names)
        return one_of("target", "Target", self.target_names, self._first_target.name)

    def weapon_field(self, weapons: Sequence[str]) -> Field:
        return one_of("with_", "With", weapons, self.first_weapon)

    def chosen_target(self, values: Values) -> GameCombatant:
        return self._as_now(self.targets[self.target_names.index(values["target"])])

    def _as_now(self, who: GameCombatant) -> GameCombatant:
        """Read someone afresh, since others may act while the form is open."""
        return cast("GameCombatant", self.session.table.characters.get(who.id, who))

    def target_head(self) -> str:
        """Head the column of names, and count them if some are out of sight."""
        head = f"Target, of {len(self.targets)}" if len(self.targets) > self.room else "Target"
        return f"  {head:<{NAME_WIDTH}}"

    def target_rows(self, values: Values) -> Iterator[Part]:
        chosen_place = self.target_names.index(values["target"])
        for place in rows_around(chosen_place, len(self.targets), self.room):
            target = self._as_now(self.targets[place])
            chances = self.chances_against(target, values)
            health = bar(target.hp, target.max_hp, _BAR_WIDTH, health_color(target.hp, target.max_hp))
            words = text(
                cell(target.name, NAME_WIDTH), " ", chances, "  ", health, f" {target.hp}/{target.max_hp} hp"
            )
            if target.side == "neutral":
                words = text(words, ("  neutral", "$success"))
            elif target.side == self.attacker.side:
                words = text(words, ("  ally", "$secondary"))
            yield choice_row("target", place, words, is_chosen=place == chosen_place)
