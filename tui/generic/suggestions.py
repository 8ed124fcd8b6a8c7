"""What a few typed words become at the quick prompts of the table for any game."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.core.commands.grammar import quoted
from engine.core.commands.offer import Offer
from engine.core.text import folded
from engine.generic.block import ability_key
from engine.generic.combat.damage import points_taken
from engine.generic.combat.damage_types import TypedDice, split_by_type
from engine.generic.state import Creature, GenericContent
from engine.patterns import lazy_pattern
from tui.tracker import suggestions
from tui.tracker.suggestions import Typed
from tui.widgets.search import Fit, fit_of, fitting

_USUAL_DIFFICULTIES = ("10", "15", "20")
_DICE = "[0-9]*d[0-9]+(?:[+-][0-9]+)?"
_ROLL_MODIFIER = f"[+-][0-9]+|[+-]{_DICE}"
_EDGES = {"adv": "advantage", "dis": "disadvantage"}
_AMOUNT_AND_TYPE = lazy_pattern(r"(.*[0-9%)!]) +\[?([^\W\d_][^\d=\[\]]*)\]?")
_MODIFIED = {
    "rolls": "on attacks, saves and checks",
    "attack": "on attacks",
    "save": "on saves",
    "damage": "on damage",
    "defense": "on defense: their attackers get the opposite",
}


def _take_edge(typed: Typed) -> str:
    return _EDGES.get(typed.take("adv|advantage|dis|disadv|disadvantage")[:3].lower(), "")


def attacks(attackers: Sequence[str], targets: Sequence[Creature], text: str) -> list[Offer]:
    typed = Typed(text)
    # A target whose name starts like an edge is still a target.
    is_a_name = len(typed.words) == 1 and fitting(typed.words[0], [target.name for target in targets])
    edge = "" if is_a_name else _take_edge(typed)
    # Dice need no sign once a target is named. Alone, d2 is the label of Dragon 2.
    orders = {"mod": typed.take(_ROLL_MODIFIER) or typed.take_spare(_DICE), "edge": edge}
    wanted = " ".join(typed.words).lower()

    def fit(target: Creature) -> Fit:
        return Fit.WHOLE if not wanted or wanted == target.label else fit_of(wanted, target.name)

    offers = []
    for target in sorted(targets, key=fit):
        if fit(target) != Fit.NONE:
            given = {"who": attackers, "target": target.name, **orders}
            offers.append(Offer(target.name, "attack", given, typed=typed.after(), kind=target.side.title()))
    return offers


def attacks_on_named(attackers: Sequence[str], allies: Sequence[Creature], typed: str) -> list[Offer]:
    """Offer nothing until a name is typed, so that a hasty Enter harms no ally."""
    words = Typed(typed)
    words.take(_ROLL_MODIFIER)
    _take_edge(words)
    return attacks(attackers, allies, typed) if words.words else []


def saves(rollers: Sequence[Creature], text: str) -> list[Offer]:
    """Offer the plain save, and once a difficulty or a name is typed, each named save and check."""
    typed = Typed(text)
    given = {
        "who": [who.name for who in rollers],
        "mod": typed.take(_ROLL_MODIFIER),
        "edge": _take_edge(typed),
    }
    difficulty = typed.take("[0-9]+")
    wanted = ability_key(typed.name)
    named = dict.fromkeys(ability_key(name) for who in rollers for name in (*who.abilities, *who.saves))
    checks = dict.fromkeys(ability_key(name) for who in rollers for name in (*who.skills, *who.abilities))
    rolls = [] if wanted else [("save", "")]
    if wanted or difficulty:
        rolls += [("save", name) for name in fitting(wanted, named)]
        rolls += [("check", name) for name in fitting(wanted, checks)]
    if not rolls and not wanted.replace(" ", "").isalpha():
        # It is no save's name, and the command will say what is wrong with it.
        return [
            Offer(text, "save", given | {"dc": difficulty or typed.name}, typed=typed.after(*typed.words))
        ]
    offers = []
    for verb, name in rolls or [("save", wanted)]:
        for dc in [difficulty] if difficulty else _USUAL_DIFFICULTIES:
            title = f"{name.capitalize()} {verb}, {dc}" if name else f"Against {dc}"
            offers.append(Offer(title, verb, given | {"dc": dc, "ability": name}, typed=typed.after()))
    return offers


def damage(targets: Sequence[Creature], text: str) -> list[Offer]:
    """Read `12 fire`. A bare amount is also offered as each type that makes a difference to them."""
    if not text:
        return []
    names = [who.name for who in targets]
    parts = split_by_type(text)
    if len(parts) > 1 or (parts[0].type and not _AMOUNT_AND_TYPE.fullmatch(text)):
        return [Offer(text, "hurt", {"who": names}, note=_resistances(targets, parts), typed=text)]
    found = _AMOUNT_AND_TYPE.fullmatch(text)
    amount, wanted = (found[1], folded(found[2].strip())) if found else (text, "")
    known = dict.fromkeys(
        folded(name) for who in targets for name in (*who.immune, *who.resists, *who.vulnerable)
    )
    types = [name for name in known if name.startswith(wanted)]
    types = [wanted, *types] if not wanted or wanted in known else [*types, wanted]
    return [
        Offer(
            f"{amount} {name}".strip(),
            "hurt",
            {"who": names},
            note=_what_they_take(targets, amount, name),
            typed=f"{amount} type={quoted(name)}" if name else amount,
        )
        for name in dict.fromkeys(types)
    ]


def _resistances(targets: Sequence[Creature], parts: Sequence[TypedDice]) -> str:
    notes = {part.type: _what_they_take(targets, part.dice, part.type) for part in parts}
    return "; ".join(f"{damage_type}: {note}" for damage_type, note in notes.items() if note)


def _what_they_take(targets: Sequence[Creature], amount: str, damage_type: str) -> str:
    phrases = []
    for who in targets:
        if share := {0: "none", 2: "half", 8: "double"}.get(points_taken(who, 4, damage_type)):
            is_number = re.fullmatch("[0-9]{1,7}", amount)
            points = (
                f", {points_taken(who, int(amount), damage_type)}" if is_number and share != "none" else ""
            )
            phrases.append(f"{who.name} takes {share}{points}")
    return "; ".join(phrases)


def effects(content: GenericContent, names: Sequence[str], text: str) -> list[Offer]:
    """Read dice and edges as well, as in `blessed d4 1min`, and offer each kind of roll for them."""
    typed = Typed(text)
    dice = typed.take_spare(f"[+-]?{_DICE}")
    edge = _take_edge(typed) if len(typed.words) > 1 else ""
    if not dice and not edge:
        return suggestions.effects(content, names, text)
    options = [f"{key}={value}" for key, value in (("mod", dice), ("edge", edge)) if value]
    offers = suggestions.effects(content, names, typed.after(*typed.words, *options))
    if not offers or any(option.lower().startswith("on=") for option in typed.options):
        return offers
    first, *others = offers
    refused = ("defense" if dice else "", "damage" if edge else "")
    kinds = [
        replace(first, note=about, typed=first.typed if on == "rolls" else f"{first.typed} on={on}")
        for on, about in _MODIFIED.items()
        if on not in refused
    ]
    return [*kinds, *others]
