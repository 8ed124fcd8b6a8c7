"""What someone's lasting effects come to just now. Nothing here changes the table."""

from collections.abc import Collection, Iterable
from typing import Literal

from engine.core.check import Term, nonzero_terms
from engine.core.text import folded
from engine.empress.state import Adventurer
from engine.tracker.lasting import DECLARED, Act, Lasting, Modifier, Stat, Trigger, percent_change
from engine.tracker.time.stored import Effect


def standing_situations(who: Adventurer) -> set[str]:
    """Return the situations that hold for someone whatever they are doing."""
    situations = {folded(effect.name) for effect in who.effects.values()}
    if who.in_use("armor"):
        situations.add("armor")
    return situations


def named_situations(who: Adventurer) -> set[str]:
    """Return every situation on which one of their lasting effects depends."""
    named: set[str] = set()
    for _, does in who.lasting:
        for limits in (*does.modifiers, *does.ignores):
            named.update(limits.when, limits.unless)
    return named


def modifiers_on(
    who: Adventurer, stats: Collection[Stat], situations: Iterable[str] = ()
) -> list[tuple[Effect, Modifier]]:
    """List the modifiers to any of these that apply in these situations, each with its effect."""
    found = [
        (effect, modifier)
        for effect, does in who.lasting
        for modifier in does.modifiers
        if modifier.on in stats
    ]
    if not found:
        return []
    active = standing_situations(who).union(situations)
    return [(effect, modifier) for effect, modifier in found if modifier.applies(active)]


def flat_terms(who: Adventurer, stats: Collection[Stat], situations: Iterable[str] = ()) -> list[Term]:
    """List what each effect adds to these."""
    if not who.has_modifiers:
        return []
    return _by_effect(pair for pair in modifiers_on(who, stats, situations) if not pair[1].percent)


def percent_terms(who: Adventurer, stat: Stat, situations: Iterable[str] = ()) -> list[Term]:
    """List the percentage by which each effect changes something."""
    if not who.has_modifiers:
        return []
    return _by_effect(pair for pair in modifiers_on(who, (stat,), situations) if pair[1].percent)


def _by_effect(modifiers: Iterable[tuple[Effect, Modifier]]) -> list[Term]:
    sums: dict[str, int] = {}
    for effect, modifier in modifiers:
        sums[effect.name] = sums.get(effect.name, 0) + int(modifier.by)
    return nonzero_terms(*(Term(name, value) for name, value in sums.items()))


def scaling_terms(number: int, percents: Iterable[Term]) -> list[Term]:
    """Apply percentages to a number one after another, and list the change that each makes."""
    terms = []
    for percent in percents:
        change = percent_change(number, percent.value)
        terms.append(Term(percent.name, change))
        number += change
    return nonzero_terms(*terms)


def declared_terms(who: Adventurer) -> list[Term]:
    """List the points that they have set aside from a pool for their next roll."""
    return [Term(effect.name, effect.marks[DECLARED]) for effect in who.effects_marked(DECLARED)]


def hit_class_terms(who: Adventurer, own: int, situations: Collection[str]) -> list[Term]:
    """List what lifts their `own` Hit Class to the best fixed one, and then what is added to that."""
    terms = []
    for effect, does in who.lasting:
        fixed = does.hit_class.get("missile" if "missile" in situations else "melee", own)
        if fixed > own:
            terms.append(Term(effect.name, fixed - own))
    best = sorted(terms, key=lambda term: term.value)[-1:]
    return best + flat_terms(who, ["hit class"], situations)


def without_fixed_hit_class(who: Adventurer) -> Adventurer:
    """Return someone as they would be if no effect gave them a fixed Hit Class in place of their own."""
    plain = {
        key: effect.but(does=effect.does.but(hit_class={}))
        for key, effect in who.effects.items()
        if effect.does
    }
    return who.but(effects=who.effects | plain)


def movement_terms(who: Adventurer, feet: int) -> list[Term]:
    """List what changes a movement of so many feet."""
    if not who.lasting:
        return []
    if held := stopped_by(who) or forbidden_by(who, "move"):
        return nonzero_terms(Term(held.name, -feet))
    terms = flat_terms(who, ["move"])
    percents = percent_terms(who, "move")
    if hasted := paced_by(who, "double"):
        percents.append(Term(hasted.name, 100))
    if slowed := paced_by(who, "half"):
        percents.append(Term(slowed.name, -50))
    return terms + scaling_terms(feet + sum(term.value for term in terms), percents)


def stopped_by(who: Adventurer) -> Effect | None:
    """Return an effect under which they lose their turns."""
    return who.stopped_by


def helpless_under(who: Adventurer) -> Effect | None:
    for effect, does in who.lasting:
        if does.helpless:
            return effect
    return None


def absent_under(who: Adventurer) -> Effect | None:
    for effect, does in who.lasting:
        if does.absent:
            return effect
    return None


def forbidden_by(who: Adventurer, act: Act) -> Effect | None:
    """Return an effect under which they cannot do this."""
    for effect, does in who.lasting:
        if act in does.cannot:
            return effect
    return None


def paced_by(who: Adventurer, pace: Literal["double", "half"]) -> Effect | None:
    """Return an effect that gives them this pace. Like paces do not stack, and opposite ones cancel."""
    if not who.lasting:
        return None
    paced = {does.pace: effect for effect, does in who.lasting if does.pace}
    return paced[pace] if list(paced) == [pace] else None


def would_change(who: Adventurer, trigger: Trigger) -> bool:
    """Say whether this would end an effect of theirs that does anything but wait to be ended."""
    return any(
        trigger in does.ends_on and (effect.mods or does != Lasting(ends_on=does.ends_on))
        for effect, does in who.lasting
    )


def fails_save(who: Adventurer, ability: str) -> bool:
    """Say whether they fail a save whatever they roll. The helpless dodge nothing."""
    return any(does.fails_saves or (does.helpless and ability == "dexterity") for _, does in who.lasting)


def is_blind(who: Adventurer) -> bool:
    """Say whether they cannot see, by the condition or by any other effect."""
    return bool(who.effects) and ("blinded" in who.effects or bool(forbidden_by(who, "see")))
