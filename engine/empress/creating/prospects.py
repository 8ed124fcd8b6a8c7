"""The exact chances that a character in the making would have in play."""

from fractions import Fraction

from msgspec.structs import replace

from engine.empress.character.gear import Arm
from engine.empress.checks import rolls
from engine.empress.combat.attack_roll import Strike, attack_check
from engine.empress.content import Ability, Gear
from engine.empress.state import Adventurer, EmpressContext, EmpressScene, EmpressTable


class Prospects:
    """Someone's chances outside any fight. They need not be at the table yet."""

    def __init__(self, table: EmpressTable, ctx: EmpressContext, who: Adventurer) -> None:
        self._scene = EmpressScene(table.but(fight=None, characters={who.id: who}), ctx)
        self._who = who

    def to_hit(self, weapon: Gear) -> Fraction:
        """Return the chance of hitting a person who has no armor."""
        check = attack_check(self._scene, self._who, self._who, Strike(Arm(weapon.name, weapon)))
        return replace(check, against=self._scene.table.rules.hit_class).chance

    def to_save(self, ability: Ability, dc: int) -> Fraction:
        return rolls.save_check(self._scene, self._who, ability, dc).chance

    def with_skill(self, skill: str, level: int | None = None) -> Fraction:
        """Return the chance of passing a skill check, at their own level unless another is given."""
        return rolls.skill_check(self._scene, self._who, skill, level=level).chance
