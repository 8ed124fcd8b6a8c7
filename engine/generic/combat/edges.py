"""Advantage, disadvantage and dice that are added to a d20, and the conditions that give them."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from engine.core.check import Side, Term, Throw, nonzero_terms
from engine.core.text import hyphenated
from engine.dice.expression import Expression, Sum, parse
from engine.generic.state import CONDITION_EDGES, Creature, GenericScene, GenericTable
from engine.tracker.time.stored import OPPOSITE_EDGE, Condition, Effect, RollEdge, Target

GivenEdge: TypeAlias = Literal["advantage", "disadvantage", "none"]
"""What the GM says of one roll. "none" overrules every effect."""

D20 = parse("d20")
_D20S: dict[RollEdge, Expression] = {"advantage": parse("2d20kh1"), "disadvantage": parse("2d20kl1")}


def d20_side(
    scene: GenericScene,
    who: Creature,
    purpose: str,
    base: Term,
    targets: Sequence[Target],
    *,
    mod: Expression = 0,
    edge: GivenEdge | None = None,
    against: Creature | None = None,
) -> Side:
    """Describe a d20 roll, with what their effects on `targets` and the GM add to it.

    `against` is whom it attacks, whose own effects may give it an edge.
    """
    flat = mod if isinstance(mod, int) else 0
    rolled: list[Expression] = [] if isinstance(mod, int) else [mod]
    terms = nonzero_terms(base, *who.modifiers(*targets), Term("modifier", flat))
    if not (edge or rolled or who.effects or (against and against.effects)):
        return scene.side(who, purpose, D20, terms)

    sources = [] if edge == "none" else _edge_sources(who, targets, edge, against)
    edges = {given for given, _ in sources}
    d20 = _D20S[next(iter(edges))] if len(edges) == 1 else D20
    added = added_dice(who, *targets)
    rolled = [*(dice for _, dice in added), *rolled]
    reasons = [*_edges_in_words(sources), *(f"{dice} from {name}" for name, dice in added)]
    side = scene.side(who, purpose, summed([d20, *rolled]), terms)
    return replace(side, why="; ".join(reasons))


def summed(parts: Sequence[Expression]) -> Expression:
    if len(parts) == 1:
        return parts[0]
    return Sum(tuple(term for part in parts for term in (part.terms if isinstance(part, Sum) else [part])))


def added_dice(who: Creature, *targets: Target) -> list[tuple[str, Expression]]:
    """List the dice that someone's effects add to these targets, each with its effect's name."""
    return [
        (effect.name, parse(effect.dice[target]))
        for effect in who.all_effects()
        for target in targets
        if target in effect.dice
    ]


def bare_d20(side: Side) -> Expression:
    """Return the d20 of a side that `d20_side` made, with its edge and without any added dice."""
    return side.dice.terms[0] if isinstance(side.dice, Sum) else side.dice


def kept_face(side: Side, throw: Throw) -> int | None:
    """Return the face of the d20 that counted. A called total has none."""
    if not throw.faces:
        return None
    if bare_d20(side) == _D20S["advantage"]:
        return max(throw.faces[:2])
    if bare_d20(side) == _D20S["disadvantage"]:
        return min(throw.faces[:2])
    return throw.faces[0]


def _edge_sources(
    who: Creature, targets: Sequence[Target], given: RollEdge | None, against: Creature | None
) -> list[tuple[RollEdge, str]]:
    sources = [(given, "the GM")] if given else []
    for effect in who.all_effects():
        sources += [(effect.edges[target], effect.name) for target in targets if target in effect.edges]
    if against:
        for effect in against.all_effects():
            if "defense" in effect.edges:
                sources.append((OPPOSITE_EDGE[effect.edges["defense"]], f"{against.name}'s {effect.name}"))
    return sources


def _edges_in_words(sources: Sequence[tuple[RollEdge, str]]) -> list[str]:
    phrases = []
    for edge in _D20S:
        if names := [name for given, name in sources if given == edge]:
            phrases.append(f"{edge} from {', '.join(names)}")
    return [" cancels ".join(phrases)] if phrases else []


def as_played(table: GenericTable, effect: Effect, conditions: Mapping[str, Condition]) -> Effect:
    """Give a known condition either its edges or its numbers, as this table plays it.

    A second d20 is there for all to see, so a secret condition keeps its numbers.
    """
    condition = conditions.get(hyphenated(effect.name))
    if condition is None or not effect.listed or not (condition.edges or effect.edges):
        return effect
    gives_edges = CONDITION_EDGES in table.options or not condition.mods
    if condition.edges and gives_edges and not effect.secret:
        return effect.but(mods={}, edges=condition.edges)
    return effect.but(mods=condition.mods, edges={})


def with_conditions_as_played(table: GenericTable, conditions: Mapping[str, Condition]) -> GenericTable:
    """Return the table with `as_played` applied to every effect on it."""
    for who in table.roster():
        effects = {key: as_played(table, effect, conditions) for key, effect in who.effects.items()}
        table = table.put(who.but(effects=effects))
    return table
