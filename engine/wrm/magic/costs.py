"""What a spell costs, and which pool pays."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.check import Term, flat, total
from engine.core.text import hyphenated
from engine.tracker.roster import belongings, health
from engine.wrm.character.derived import armor_penalty, implements
from engine.wrm.magic.spells import Casting
from engine.wrm.state import Belonging, Hero, WrmScene, WrmTable


@dataclass(frozen=True)
class Cost:
    """An `implement` pays for the spell and the armor in full. Burn is always the caster's own."""

    spell: int
    armor: int
    burn: int
    implement: Belonging | None = None

    @property
    def personal(self) -> int:
        return self.burn + (0 if self.implement else self.spell + self.armor)

    def terms(self) -> list[Term]:
        return [
            term
            for term in (Term("spell", self.spell), Term("armor", self.armor), Term("burn", self.burn))
            if term.value
        ]

    def __str__(self) -> str:
        return (
            f"{self.personal} + {self.spell + self.armor} implement" if self.implement else str(self.personal)
        )


def cost_of(table: WrmTable, who: Hero, casting: Casting, pool: str | None = None) -> Cost:
    """An implement that stores the spell and can pay for it does, unless `pool` is "self"."""
    base = table.rules.circles[casting.spell.circle - 1].mana * max(1, who.perk("mana_factor"))
    armor, key = total(armor_penalty(who)), hyphenated(casting.spell.name)
    able = [
        item
        for item, _ in implements(who)
        if key in item.stored and item.mana >= base + armor and pool != "self"
    ]
    return Cost(base, armor, -(-base // 2) * len(casting.burns), next(iter(able), None))


def set_mana(scene: WrmScene, who: Hero, mana: int, why: str) -> None:
    who = scene[who]
    mana = max(0, min(mana, max(who.max_mana, who.mana)))
    if mana != who.mana:
        scene.change(who, mana=mana)
        scene.say("mana", who, why=why, before=who.mana, after=mana)


def pay(scene: WrmScene, circle: Sequence[Hero], cost: Cost, blood: int) -> None:
    """The first of `circle` is the caster. Each pays what they can of what the ones before have left."""
    caster, mana = circle[0], cost.personal - blood
    if item := cost.implement:
        left = item.mana - cost.spell - cost.armor
        belongings.store(scene, caster, item.but(mana=left))
        scene.say("pays", caster, cost=f"{item.mana - left} mana from the {item.name}, leaving {left}")
    why = " + ".join(f"{term.name} {term.value}" for term in cost.terms() if term.name == "burn" or not item)
    for one in circle:
        share = min(mana, scene[one].mana)
        set_mana(scene, one, scene[one].mana - share, why)
        mana -= share
    for place, one in enumerate(circle, 1):
        # Nobody is bled to 0 while another can still give.
        spare = sum(scene[other].hp - 1 for other in circle[place:])
        if share := min(blood, scene[one].hp - (scene[one].hp > 0 and blood <= scene[one].hp - 1 + spare)):
            health.lose(scene, one, flat(share), share, " as blood magic")
            blood -= share
