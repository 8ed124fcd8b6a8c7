"""A creature at a glance, and the odds of its actions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from engine.core.check import total
from engine.generic.block import MULTIATTACK, NamedAction, ability_key, ability_modifier
from engine.generic.block_words import action_in_words
from engine.generic.combat import uses
from engine.generic.combat.provisos import with_provisos
from engine.generic.combat.repertoire import ActionChoice, action_choices, readiness, routine_in_words
from engine.generic.sheet.chances import routine_odds
from engine.generic.state import Creature, GenericScene, has_block
from engine.tracker.views.card import Card, Figure, Move, Paragraph, dice_and_bonus, temper_remarks

SECTIONS = {
    "action": "Actions",
    "bonus": "Actions",
    "free": "Actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
}
"""The heading for each kind of action."""
_SHORT_TRAIT = 28
"""A trait with no more text than this, such as a speed, has it on the card."""


def card_of(scene: GenericScene, who: Creature) -> Card[Creature]:
    save = who.save + total(who.modifiers("rolls", "save"))
    initiative = who.init_bonus + total(who.modifiers("initiative"))
    choices = action_choices(who)
    # What has no numbers and never runs out is only text.
    rows = [choice for choice in choices if choice.needs_target or uses.is_counted(choice.routine[0])]
    scores = [Figure("Initiative", "Init", initiative, kind="bonus")]
    if who.save or not (who.saves or who.abilities):
        scores.insert(0, Figure("Save", "Save", save, kind="bonus"))
    return Card(
        about="",
        scores=scores,
        pools=_pools(who),
        moves=[_move(scene, who, choice) for choice in rows],
        remarks=temper_remarks(who),
        glance=_glance(who, [choice.name for choice in choices if choice not in rows]),
        block=list(_paragraphs(who, choices)) if has_block(who) else (),
    )


def _pools(who: Creature) -> list[Figure]:
    if not any(action.kind == "legendary" for action in who.actions):
        return []
    most = who.legendary or uses.USUAL_LEGENDARY
    return [Figure("Legendary", "Legendary", uses.legendary_left(who), most, "tokens")]


def _move(scene: GenericScene, who: Creature, choice: ActionChoice) -> Move[Creature]:
    first = choice.routine[0]
    ready = choice.ready(who)
    move: Move[Creature] = Move(
        "attack" if choice.is_attack else "action",
        choice.name,
        bonus=None,
        effect=routine_in_words(choice.routine),
        command=choice.offer(who),
        barred="" if ready else _why_spent(who, first),
        odds=partial(routine_odds, scene, who, ready) if choice.needs_target else None,
        harms=any(action.damage for action in choice.routine),
    )
    if len(set(choice.routine)) > 1:
        return move._replace(short_effect=f"{len(choice.routine)} in all")
    if choice.name == MULTIATTACK and len(choice.routine) > 1:
        # The row gives the numbers of one blow, so its name must say how many there are.
        move = move._replace(name=f"{MULTIATTACK} ×{len(choice.routine)}")
    move = move._replace(cost=_cost(who, first), note=" ".join(first.text.split()))
    amounts = [str(damage.dice) for damage in first.damage]
    if amounts:
        amounts[0] = dice_and_bonus(amounts[0], total(who.modifiers("damage")))
    typed = [f"{amount} {damage.type}".strip() for amount, damage in zip(amounts, first.damage, strict=True)]
    effect = " + ".join(typed)
    short_effect = "+".join(amounts) if who.actions else ""
    if first.attack is not None:
        bonus = first.attack + total(who.modifiers("rolls", "attack"))
        if first.dc is not None:
            effect += f", DC {first.dc} {first.save}".rstrip()
        return move._replace(bonus=bonus, effect=effect.removeprefix(", "), short_effect=short_effect)
    if first.dc is not None:
        save = f"{first.save or 'save'}{' ½' if first.half else ''}"
        effect = f"{effect} {save}".strip()
        short_effect = f"{short_effect} {save}".strip()
    return move._replace(dc=first.dc, effect=effect, short_effect=short_effect)


def _cost(who: Creature, action: NamedAction) -> str:
    if action.limit:
        return readiness(who, action)
    if action.kind == "legendary":
        return f"leg. {action.cost}"
    return {"action": "", "reaction": "react"}.get(action.kind, action.kind)


def _why_spent(who: Creature, action: NamedAction) -> str:
    if uses.uses_left(who, action) == 0 and action.recharge:
        return f"recharges on {action.recharge_faces}"
    if uses.uses_left(who, action) == 0 and action.refill == "sleep":
        return "spent until they sleep"
    return "spent until their turn"


def _bonuses(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{ability_key(name)} {bonus:+}" for name, bonus in numbers.items())


def _defenses(who: Creature) -> list[tuple[str, str]]:
    lists = {"immune": who.immune, "resists": who.resists, "vulnerable": who.vulnerable}
    words = {field: with_provisos(who, field) for field in lists}
    # The rules apply the plain lists unasked, so one with a proviso for the GM comes first.
    fields = sorted(lists, key=lambda field: words[field] == ", ".join(lists[field]))
    return [*((field.capitalize(), words[field]) for field in fields), ("Saves", _bonuses(who.saves))]


def _glance(who: Creature, other_actions: Sequence[str]) -> list[tuple[str, str]]:
    """List what is needed in the middle of a fight first, since a small card keeps only the first row."""
    modifiers = {name: ability_modifier(score) for name, score in who.abilities.items()}
    brief = [trait for trait in who.traits if 0 < len(trait.text) <= _SHORT_TRAIT and "\n" not in trait.text]
    pairs = [
        *_defenses(who),
        (
            "Traits",
            ", ".join(trait.name for trait in who.traits if trait not in brief and trait.name != MULTIATTACK),
        ),
        ("Can also", ", ".join(other_actions)),
        ("Abilities", _bonuses(modifiers)),
        *((trait.name, trait.text) for trait in brief),
        ("Skills", _bonuses(who.skills)),
    ]
    return [(label, words) for label, words in pairs if words]


def facts_of(action: NamedAction) -> str:
    """Give an action's numbers without its name."""
    return action_in_words(action).removeprefix(action.name).removeprefix(": ")


def _paragraphs(who: Creature, choices: Sequence[ActionChoice]) -> Iterator[Paragraph]:
    for section in dict.fromkeys(SECTIONS.values()):
        for choice in choices:
            first = choice.routine[0]
            if SECTIONS[first.kind] != section:
                continue
            if (len(choice.routine) > 1 and first in who.actions) or len(set(choice.routine)) > 1:
                yield Paragraph(section, choice.name, routine_in_words(choice.routine))
            else:
                facts = " · ".join(filter(None, [facts_of(first), readiness(who, first)]))
                yield Paragraph(section, choice.name, f"{facts}\n{first.text}".strip())
    scores = [f"{ability_key(name)} {n} ({ability_modifier(n):+})" for name, n in who.abilities.items()]
    numbers = [("Abilities", ", ".join(scores)), *_defenses(who), ("Skills", _bonuses(who.skills))]
    yield from (Paragraph("Numbers", label, words) for label, words in numbers if words)
    yield from (Paragraph("Traits", trait.name, trait.text) for trait in who.traits)
