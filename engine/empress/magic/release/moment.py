"""One casting at the moment that it takes effect."""

from msgspec import Struct, field

from engine.core.check import Term, Throw
from engine.core.state import kept
from engine.empress.arguments import NO_ADJUSTMENTS, RollAdjustments
from engine.empress.checks import rolls
from engine.empress.events import LuckOpening
from engine.empress.magic.amounts import amount_at
from engine.empress.magic.spellbook import caster_level, casting_terms
from engine.empress.magic.stored import Casting
from engine.empress.magic.vocabulary import Outcome
from engine.empress.state import Adventurer, EmpressScene


class Release(Struct, dict=True):
    """A spell on its way to its targets, and the rolls that are made once for all of them.

    Making one rolls nothing, so the odds are worked out from the same value.
    """

    scene: EmpressScene
    caster: Adventurer
    casting: Casting
    asked: RollAdjustments = NO_ADJUSTMENTS
    dc: int | None = None
    damages: dict[int, Throw] = field(default_factory=dict)
    seconds: dict[int, int] = field(default_factory=dict)
    """Each duration as it was rolled. These and `damages` go by the `id` of their outcome."""

    def __post_init__(self) -> None:
        self.spell = self.casting.known.spell

    @kept
    def level(self) -> int:
        return caster_level(self.caster, self.casting)

    @property
    def targets(self) -> list[Adventurer]:
        """The targets that were named, without any who have left the table since."""
        characters = self.scene.table.characters
        return [characters[key] for key in self.casting.targets if key in characters]

    @property
    def is_gms_own(self) -> bool:
        """Whether the GM has filled the spell in at this table, or it uses only the fields that they can."""
        return self.casting.known.key in self.scene.table.spells or self.spell.format_needed() == 1

    @property
    def roller(self) -> Adventurer | None:
        """Whose dice its tables and its duration are. Those of a secret spell are the GM's."""
        return None if self.spell.secret else self.caster

    @property
    def dc_terms(self) -> list[Term]:
        return casting_terms(self.scene, self.caster, self.casting.known.calling, self.asked)

    def roll_dc(self) -> int:
        """Return the DC of every save against this casting, and roll it the first time."""
        if self.dc is None:
            throw = self.scene.throw(self.caster, "spell DC", rolls.D20, self.dc_terms)
            self.scene.say("spell dc", self.caster, roll=throw, spell=self.spell.name)
            rolls.record_roll(self.scene, self.caster, throw, LuckOpening(self.caster.id, "check"))
            self.dc = throw.total
        return self.dc

    def roll(self, purpose: str, amount: str) -> int:
        """Work out an amount at the caster's level. If it has dice, tell the GM how they fell."""
        dice = amount_at(amount, self.level)
        if isinstance(dice, int):
            return dice
        throw = self.scene.throw(self.caster, purpose, dice)
        if not self.scene.ctx.unlogged:
            self.note(purpose, str(throw))
        return throw.total

    def note(self, subject: str, facts: str) -> None:
        """Log something about the spell that only the GM reads."""
        self.scene.say("noted", name=f"{self.spell.name}, {subject}", facts=facts.rstrip("."))

    def name_of(self, outcome: Outcome) -> str:
        return outcome.name or self.spell.name

    def passes_over(self, target: Adventurer, why: str) -> None:
        """Log that the spell does nothing to someone."""
        self.scene.say("unaffected", target, secret=self.caster.hidden, spell=self.spell.name, why=why)
