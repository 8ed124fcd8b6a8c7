"""Charging implements, and storing spells in them."""

from typing import Annotated

from engine.core.commands.kinds import Name, Several, Whole
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.roster import belongings
from engine.tracker.scene import SceneVerbs
from engine.words import listed
from engine.wrm.arguments import SPELL, Who
from engine.wrm.character.derived import Implement, implements, require_able
from engine.wrm.content import Spell
from engine.wrm.magic.costs import set_mana
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()

Which = Annotated[str | None, Name(), "Which, if not the best"]


def _named_or_best(who: Hero, name: str | None) -> Implement:
    own = implements(who)
    if not own:
        raise Illegal(f"{who.name} has no implement of their own in use. One answers only to its owner.")
    if not name:
        return own[0]
    candidates = [(implement.item.name, hyphenated(implement.item.name), implement) for implement in own]
    return find(name, candidates, "implement")


@verb("Charge an implement", rule="W42")
def charge(
    scene: WrmScene,
    who: Who,
    mana: Annotated[int | None, Whole(1), "Mana to store, if not all"] = None,
    *,
    in_: Which = None,
) -> None:
    """Store mana in an implement, at two of your own for each."""
    rules = scene.table.rules
    item, level = _named_or_best(who, in_)
    require_able(scene.ctx, who)
    capacity = level * rules.implement_mana
    room = capacity - item.mana
    if mana is None:
        affordable = who.mana // rules.charge_cost
        # At least 1, so that a full implement or an empty caster is refused with the reason.
        mana = max(1, min(room, affordable))
    if mana > room:
        raise Illegal(f"The {item.name} holds {capacity} mana, and has room for {room}.")
    cost = mana * rules.charge_cost
    scene.ctx.require(not scene.table.fight, "An implement cannot be charged in a fight (a house rule).")
    scene.ctx.require(cost <= who.mana, f"Storing {mana} takes {cost} mana, and {who.name} has {who.mana}.")

    set_mana(scene, who, who.mana - cost, "charging")
    charged = item.but(mana=item.mana + mana)
    belongings.store(scene, who, charged)
    scene.say("charged", who, thing=item.name, mana=charged.mana, most=capacity)


@verb("Store spells in an implement", rule="W43")
def store(
    scene: WrmScene,
    who: Who,
    spells: Annotated[list[tuple[str, Spell]], Several(SPELL), "Spells"],
    *,
    in_: Which = None,
) -> None:
    """Choose all the spells that an implement stores. Their circles may sum to its level."""
    item, level = _named_or_best(who, in_)
    require_able(scene.ctx, who)
    for key, spell in spells:
        scene.ctx.require(key in who.spells, f"{spell.name} is not in {who.name}'s spell book.")
    circles = sum(spell.circle for _, spell in spells)
    scene.ctx.require(
        circles <= level, f"The {item.name} stores {level} circles, and those come to {circles}."
    )
    belongings.store(scene, who, item.but(stored=tuple(key for key, _ in spells)))
    scene.say("stored", who, thing=item.name, spells=listed(spell.name for _, spell in spells))
