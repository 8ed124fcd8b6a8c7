"""The d20 rolls of a stat block, each as the `Check` that gives its result, its odds and its explanation."""

from msgspec.structs import replace

from engine.core.check import Check, Term, nonzero_terms, total
from engine.dice.expression import Expression
from engine.generic.block import NamedAction, ability_key, ability_modifier, number_called
from engine.generic.combat.edges import D20, GivenEdge, d20_side
from engine.generic.options.criticals import with_criticals
from engine.generic.state import Creature, GenericScene
from engine.tracker.time.stored import Target

__all__ = [
    "D20",
    "ability_check",
    "ability_term",
    "action_check",
    "attack_check",
    "defense",
    "save_check",
    "save_term",
    "terms",
]


def terms(who: Creature, base: Term, *targets: Target) -> list[Term]:
    """List what is added to a roll: a number of their own, and their effects on `targets`."""
    return nonzero_terms(base, *who.modifiers(*targets))


def defense(who: Creature) -> int:
    return who.defense + total(who.modifiers("defense"))


def attack_check(
    scene: GenericScene,
    who: Creature,
    target: Creature,
    mod: Expression = 0,
    ruling: bool | None = None,
    *,
    action: NamedAction | None = None,
    edge: GivenEdge | None = None,
) -> Check:
    """Describe one roll to hit, with an action's bonus or else their plain one."""
    base = Term("attack", who.attack if action is None or action.attack is None else action.attack)
    side = d20_side(scene, who, "attack", base, ("rolls", "attack"), mod=mod, edge=edge, against=target)
    defense_terms = (Term("defense", target.defense), *target.modifiers("defense"))
    return with_criticals(scene, Check(side, defense(target), ruling=ruling, target_terms=defense_terms))


def save_term(who: Creature, ability: str = "") -> Term:
    """Return their bonus for a named save, else that ability's modifier, else their plain save."""
    if ability:
        name = ability_key(ability)
        if (bonus := number_called(who.saves, name)) is not None:
            return Term(f"{name} save", bonus)
        if (score := number_called(who.abilities, name)) is not None:
            return Term(name, ability_modifier(score))
    return Term("save", who.save)


def save_check(
    scene: GenericScene,
    who: Creature,
    dc: int,
    ability: str = "",
    *,
    mod: Expression = 0,
    ruling: bool | None = None,
    edge: GivenEdge | None = None,
) -> Check:
    side = d20_side(scene, who, "save", save_term(who, ability), ("rolls", "save"), mod=mod, edge=edge)
    return Check(side, dc, ruling=ruling)


def ability_term(who: Creature, ability: str) -> Term | None:
    """Return their bonus for a skill, else that ability's modifier, or None if they have neither."""
    name = ability_key(ability)
    if (bonus := number_called(who.skills, name)) is not None:
        return Term(name, bonus)
    score = number_called(who.abilities, name)
    return None if score is None else Term(name, ability_modifier(score))


def ability_check(
    scene: GenericScene,
    who: Creature,
    dc: int,
    ability: str,
    *,
    mod: Expression = 0,
    ruling: bool | None = None,
    edge: GivenEdge | None = None,
) -> Check:
    base = ability_term(who, ability) or Term(ability, 0)
    return Check(d20_side(scene, who, "check", base, ("rolls",), mod=mod, edge=edge), dc, ruling=ruling)


def action_check(
    scene: GenericScene,
    who: Creature,
    action: NamedAction,
    target: Creature,
    *,
    mod: Expression = 0,
    ruling: bool | None = None,
    edge: GivenEdge | None = None,
) -> Check | None:
    """Describe the roll that decides an action: theirs to hit, or the target's to save. Some need none."""
    if action.attack is not None:
        return attack_check(scene, who, target, mod, ruling, action=action, edge=edge)
    if action.dc is None:
        return None
    check = save_check(scene, target, action.dc, action.save, mod=mod, ruling=ruling, edge=edge)
    why = "; ".join(filter(None, [f"{target.name}'s save", check.side.why]))
    return replace(check, side=replace(check.side, why=why))
