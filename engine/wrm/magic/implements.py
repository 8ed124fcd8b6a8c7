"""Charging implements, and storing spells in them."""

from typing import Annotated

from engine.core.commands.kinds import Listed, Name, Several, Whole
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.roster import belongings
from engine.tracker.scene import SceneVerbs
from engine.words import listed
from engine.wrm.arguments import Who
from engine.wrm.character.derived import implements
from engine.wrm.content import Spell
from engine.wrm.magic.costs import set_mana
from engine.wrm.state import Belonging, Hero, WrmScene

verb = SceneVerbs()

Which = Annotated[str | None, Name(), "Which, if not the best"]


def _implement(who: Hero, name: str | None) -> tuple[Belonging, int]:
    if not (own := implements(who)):
        raise Illegal(f"{who.name} has no implement of their own in use. One answers only to its owner.")
    return (
        find(name, [(one[0].name, hyphenated(one[0].name), one) for one in own], "implement")
        if name
        else own[0]
    )


@verb("Charge an implement", rule="W42")
def charge(
    scene: WrmScene,
    who: Who,
    mana: Annotated[int | None, Whole(1), "Mana to store, if not all"] = None,
    *,
    in_: Which = None,
) -> None:
    """Store mana in an implement, at two of your own for each."""
    table = scene.table
    (item, level), rules = _implement(who, in_), table.rules
    most = level * rules.implement_mana
    mana = mana or max(1, min(most - item.mana, who.mana // rules.charge_cost))
    if item.mana + mana > most:
        raise Illegal(f"The {item.name} holds {most} mana, and has room for {most - item.mana}.")
    scene.ctx.require(not table.fight, "An implement cannot be charged in a fight (a house rule).")
    scene.ctx.require(
        mana * rules.charge_cost <= who.mana,
        f"Storing {mana} takes {mana * rules.charge_cost} mana, and {who.name} has {who.mana}.",
    )
    set_mana(scene, who, who.mana - mana * rules.charge_cost, "charging")
    belongings.store(scene, who, item.but(mana=item.mana + mana))
    scene.say("charged", who, thing=item.name, mana=item.mana + mana, most=most)


@verb("Store spells in an implement", rule="W43")
def store(
    scene: WrmScene,
    who: Who,
    spells: Annotated[
        list[tuple[str, Spell]], Several(Listed(lambda scope: scope.content.spells, "spell")), "Spells"
    ],
    *,
    in_: Which = None,
) -> None:
    """Choose all the spells that an implement stores. Their circles may sum to its level."""
    item, level = _implement(who, in_)
    for key, spell in spells:
        scene.ctx.require(key in who.spells, f"{spell.name} is not in {who.name}'s spell book.")
    circles = sum(spell.circle for _, spell in spells)
    scene.ctx.require(
        circles <= level, f"The {item.name} stores {level} circles, and those come to {circles}."
    )
    belongings.store(scene, who, item.but(stored=tuple(key for key, _ in spells)))
    scene.say("stored", who, thing=item.name, spells=listed(spell.name for _, spell in spells))
