"""What a spell costs, and who pays it."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.core.check import Term, flat_throw, nonzero_terms, total
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.roster import belongings, health
from engine.words import listed
from engine.wrm.character.derived import armor_penalty, implements
from engine.wrm.content import Spell
from engine.wrm.magic.spells import Casting
from engine.wrm.state import Belonging, Hero, WrmContext, WrmScene, WrmTable

Payer: TypeAlias = Literal["self", "implement"]


class Cost(Struct, frozen=True):
    """The mana for one casting. An `implement` pays for the spell and the armor, but never for burn."""

    spell: int
    armor: int
    burn: int
    implement: Belonging | None = None

    @property
    def before_burn(self) -> int:
        return self.spell + self.armor

    @property
    def personal(self) -> int:
        """The part that the caster pays."""
        if self.implement:
            return self.burn
        return self.before_burn + self.burn

    def terms(self) -> list[Term]:
        return nonzero_terms(Term("spell", self.spell), Term("armor", self.armor), Term("burn", self.burn))

    def personal_terms(self) -> list[Term]:
        if self.implement:
            return nonzero_terms(Term("burn", self.burn))
        return self.terms()

    def __str__(self) -> str:
        if self.implement:
            return f"{self.personal} + {self.before_burn} implement"
        return str(self.personal)


def cost_of(table: WrmTable, who: Hero, casting: Casting, pool: str | None = None) -> Cost:
    """Price a casting. An implement pays if it can, unless `pool` is "self"."""
    usual = table.rules.circle_of(casting.spell).mana
    factor = max(1, who.perk("mana_factor"))
    mana = usual * factor
    armor = total(armor_penalty(who))
    half_rounded_up = (usual + 1) // 2
    burn = half_rounded_up * factor * len(casting.burns)
    implement = None if pool == "self" else _implement_to_pay(who, casting.spell, mana + armor)
    return Cost(mana, armor, burn, implement)


def implements_storing(who: Hero, spell: Spell) -> list[Belonging]:
    return [item for item, _ in implements(who) if hyphenated(spell.name) in item.stored]


def _implement_to_pay(who: Hero, spell: Spell, mana: int) -> Belonging | None:
    for item in implements_storing(who, spell):
        if item.mana >= mana:
            return item
    return None


def set_mana(scene: WrmScene, who: Hero, mana: int, why: str) -> None:
    """Change someone's mana and log it. It never rises past their maximum, though it may be there already."""
    who = scene[who]
    ceiling = max(who.max_mana, who.mana)
    mana = max(0, min(mana, ceiling))
    if mana != who.mana:
        scene.change(who, mana=mana)
        scene.say("mana", who, why=why, before=who.mana, after=mana)


def require_affordable(
    ctx: WrmContext, casters: Sequence[Hero], cost: Cost, blood: int, payer: Payer | None
) -> None:
    """Refuse a cost that the caster, who is first in `casters`, and their helpers cannot meet."""
    who = casters[0]
    if payer == "implement" and not cost.implement:
        raise Illegal(
            f"{who.name} has no implement that stores this spell and holds {cost.before_burn} mana."
        )
    most_blood = min(cost.personal, sum(caster.hp for caster in casters))
    if blood > most_blood:
        raise Illegal(f"blood= can be at most {most_blood} here.")
    if blood:
        ctx.require(who.perk("blood_magic"), f"{who.name} is no Blood Mage.")

    needed = cost.personal - blood
    available = sum(caster.mana for caster in casters)
    names = listed(caster.name for caster in casters)
    have = "have" if len(casters) > 1 else "has"
    ctx.require(needed <= available, f"That takes {needed} mana, and {names} {have} {available}.")


def pay(scene: WrmScene, casters: Sequence[Hero], cost: Cost, blood: int) -> None:
    """Pay a cost, `blood` of it in hit points. Each caster pays what they can of what is still owed."""
    if cost.implement:
        _pay_from_implement(scene, casters[0], cost.implement, cost.before_burn)
    why = "for the spell"
    if cost.armor or cost.burn:
        why = " + ".join(f"{term.name} {term.value}" for term in cost.personal_terms())
    _pay_mana(scene, casters, cost.personal - blood, why)
    _pay_blood(scene, casters, blood)


def _pay_from_implement(scene: WrmScene, who: Hero, implement: Belonging, mana: int) -> None:
    left = implement.mana - mana
    belongings.store(scene, who, implement.but(mana=left))
    scene.say("pays", who, cost=f"{mana} mana from the {implement.name}, leaving {left}")


def _pay_mana(scene: WrmScene, casters: Sequence[Hero], owed: int, why: str) -> None:
    for caster in casters:
        mana = scene[caster].mana
        share = min(owed, mana)
        set_mana(scene, caster, mana - share, why)
        owed -= share


def _pay_blood(scene: WrmScene, casters: Sequence[Hero], owed: int) -> None:
    for place, caster in enumerate(casters):
        most = scene[caster].hp
        # Nobody is bled to 0 if those still to pay can cover the cost and stay standing.
        to_spare = sum(scene[payer].hp - 1 for payer in casters[place:])
        if most > 0 and owed <= to_spare:
            most -= 1
        share = min(owed, most)
        if share:
            health.lose(scene, caster, flat_throw(share), share, " as blood magic")
            owed -= share
