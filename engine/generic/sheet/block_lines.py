"""The lines of a sheet that show a stat block, each with the offers that change it."""

from collections.abc import Iterator
from functools import partial

from engine.core.check import Check, Term
from engine.core.commands.offer import Offer
from engine.generic.block import MULTIATTACK, NamedAction, ability_key, ability_modifier, number_called
from engine.generic.combat import rolls, uses
from engine.generic.combat.repertoire import ActionChoice, readiness, routine_in_words
from engine.generic.combat.routines import multiattack_of
from engine.generic.sheet.card import SECTIONS, facts_of
from engine.generic.sheet.chances import routine_odds
from engine.generic.state import Creature, GenericScene
from engine.tracker.views import sheet
from engine.tracker.views.sheet_line import Odds, SheetLine, Working
from engine.tracker.views.sheet_odds import MOST_FOES, odds_by_target

TARGETS = (10, 15, 20)
USUAL_TARGET = 15
"""The numbers against which the sheet shows chances. They are examples, and no rule."""

_TILES = range(3, 7)
_ACTION_FIELDS = ("attack", "damage", "dc", "save", "half", "recharge", "uses_", "refill", "kind", "cost")
_RESISTANCES = {
    "immune": ("immune", "They take none of this damage."),
    "resists": ("half", "They take half of this damage, rounded down."),
    "vulnerable": ("double", "They take double of this damage."),
}


def has_ability_tiles(who: Creature) -> bool:
    """Say whether their abilities are about enough to fill the row of tiles."""
    return len(who.abilities) in _TILES


def block_lines(scene: GenericScene, who: Creature) -> Iterator[SheetLine]:
    yield from _ability_lines(scene, who)
    if routine := multiattack_of(who):
        yield _multiattack_line(scene, who, routine)
    for section in dict.fromkeys(SECTIONS.values()):
        for action in who.actions:
            if SECTIONS[action.kind] == section:
                yield _action_line(scene, who, action)
    for way, (value, about) in _RESISTANCES.items():
        for name in getattr(who, way):
            change = Offer("Change it", "resist", {"who": who.name, "types": name, "how": way}, ("how",))
            yield SheetLine("Damage taken", name.capitalize(), value, about, (change, _erase(who, name)))
    for trait in who.traits:
        given = {"who": who.name, "name": trait.name, "text": " ".join(trait.text.split())}
        offers = (Offer("Change its text", "trait", given, ("text",)), _erase(who, trait.name))
        yield SheetLine("Traits", trait.name, "", trait.text, offers, remarks=[trait.text])


def adding_line(who: Creature) -> SheetLine:
    """Make the line from which a stat block is written."""
    them = {"who": who.name}
    offers = [
        Offer("Add an action", "action", them, ("name", *_ACTION_FIELDS, "text")),
        Offer("Add a multiattack", "multiattack", them, ("actions",)),
        Offer("Add an ability, save or skill", "ability", them, ("name", "score", "save", "skill")),
        Offer("Add a resistance", "resist", them, ("types", "how")),
        Offer("Add a trait", "trait", them, ("name", "text")),
    ]
    if who.used:
        offers.append(Offer("Refill every action", "refill", them))
    about = "Named actions, saves, resistances and traits go on their card."
    return SheetLine(sheet.AT_THE_TABLE, "Stat block", "add to it", about, tuple(offers), printed=False)


def _erase(who: Creature, name: str) -> Offer:
    return Offer("Take it off", "erase", {"who": who.name, "name": name})


def _odds_by_foe(scene: GenericScene, who: Creature, choice: ActionChoice) -> list[Odds]:
    foes: dict[str, Creature] = {}
    for foe in scene.table.fighters():
        if foe.side != who.side and foe.hp > 0:
            foes.setdefault(foe.kind or foe.name, foe)
    if not foes or not choice.needs_target:
        return []
    odds = {foe.name: routine_odds(scene, who, choice.routine, foe) for foe in [*foes.values()][:MOST_FOES]}
    lists = [Odds("It lands on", [(name, each.lands) for name, each in odds.items()])]
    if any(action.damage for action in choice.routine):
        lists.append(Odds("It fells", [(name, each.fells) for name, each in odds.items()]))
    return lists


def _multiattack_line(scene: GenericScene, who: Creature, routine: list[NamedAction]) -> SheetLine:
    choice = ActionChoice(MULTIATTACK, routine, usual=True)
    change = Offer("Change it", "multiattack", {"who": who.name}, ("actions",))
    return SheetLine(
        SECTIONS["action"],
        MULTIATTACK,
        routine_in_words(routine),
        "One attack makes them all, and they may be split among targets.",
        (choice.offer(who), change, _erase(who, MULTIATTACK)),
        odds=partial(_odds_by_foe, scene, who, choice),
    )


def _as_typed(action: NamedAction) -> dict[str, str]:
    """Give an action's numbers as its form shows them. What the verb would refuse as unused is left out."""
    values = {
        "attack": "" if action.attack is None else str(action.attack),
        "damage": ", ".join(map(str, action.damage)),
        "recharge": str(action.recharge or ""),
        "uses_": str(action.uses or ""),
        "refill": action.refill,
        "kind": action.kind,
        "cost": str(action.cost) if action.cost > 1 and action.kind == "legendary" else "",
    }
    if action.dc is not None:
        values |= {"dc": str(action.dc), "save": action.save, "half": "yes" if action.half else "no"}
    return values


def _action_line(scene: GenericScene, who: Creature, action: NamedAction) -> SheetLine:
    choice = ActionChoice(action.name, [action])
    named = {"who": who.name, "name": action.name}
    offers = [
        choice.offer(who),
        Offer("Change its numbers", "action", named | _as_typed(action), _ACTION_FIELDS),
        Offer("Change its text", "action", named | {"text": " ".join(action.text.split())}, ("text",)),
    ]
    if action.key in who.used or not uses.is_ready(who, action):
        offers.append(Offer("Refill it", "refill", {"who": who.name, "action": action.name}))
    if action.kind == "legendary":
        offers.append(Offer("Set how many a round", "set", {"who": who.name}, ("legendary",)))
    roll = "" if action.dc is None else f"DC {action.dc}"
    workings = []
    if action.attack is not None:
        roll = f"{action.attack:+}"
        terms = rolls.terms(who, Term("attack", action.attack), "rolls", "attack")
        workings.append(Working(terms, "To hit", "d20"))
    damage = " + ".join(map(str, action.damage))
    facts = facts_of(action)
    return SheetLine(
        SECTIONS[action.kind],
        action.name,
        "  ".join(filter(None, [roll, damage, readiness(who, action)])),
        f"{facts[:1].upper()}{facts[1:]}.\n{action.text}".strip() if facts else action.text,
        (*offers, _erase(who, action.name)),
        workings=workings,
        odds=partial(_odds_by_foe, scene, who, choice),
        brief="  ".join(filter(None, [roll, readiness(who, action)])),
        caption=damage,
        remarks=[action.text] if action.text else (),
    )


def _ability_lines(scene: GenericScene, who: Creature) -> Iterator[SheetLine]:
    as_tiles = has_ability_tiles(who)
    for name, score in who.abilities.items():
        line = _check_line(scene, who, "Abilities", name, "score", score)
        badge = f"{ability_modifier(score):+}"
        line = line._replace(value=f"{score} ({badge})", figure=str(score), badge=badge)
        yield line._replace(place="tile", chance=None) if as_tiles else line
    under_tiles = list(who.abilities) if as_tiles else []
    for name in under_tiles:
        yield _save_line(scene, who, name)._replace(place="tile foot", caption="Save", chance=None)
    for name in who.saves:
        if ability_key(name) not in map(ability_key, under_tiles):
            yield _save_line(scene, who, name)
    for name, bonus in who.skills.items():
        yield _check_line(scene, who, "Skills", name, "skill", bonus)


def _rolled_line(section: str, label: str, check: Check, offers: list[Offer]) -> SheetLine:
    value = f"{check.side.bonus:+}"
    return SheetLine(
        section,
        label.capitalize(),
        value,
        "It is added to a d20, which must reach the difficulty.",
        tuple(offers),
        origin=check.side.why,
        workings=[Working(check.side.terms, dice=str(check.side.dice))],
        odds=lambda: [odds_by_target("They succeed against", check, "DC", TARGETS)],
        figure=value,
        chance=check.known_chance,
        legend=f"at DC {USUAL_TARGET}",
    )


def _check_line(
    scene: GenericScene, who: Creature, section: str, name: str, field: str, number: int
) -> SheetLine:
    key = ability_key(name)
    offers = [
        Offer("Roll a check", "check", {"who": who.name, "ability": key}, ("dc", "mod", "edge")),
        Offer("Change it", "ability", {"who": who.name, "name": key, field: str(number)}, (field,)),
        _erase(who, key if field == "score" else f"{key} skill"),
    ]
    return _rolled_line(section, key, rolls.ability_check(scene, who, USUAL_TARGET, key), offers)


def _save_line(scene: GenericScene, who: Creature, name: str) -> SheetLine:
    key = ability_key(name)
    bonus = str(rolls.save_term(who, key).value)
    offers = [
        Offer("Roll it", "save", {"who": who.name, "ability": key}, ("dc", "mod", "edge")),
        Offer("Change it", "ability", {"who": who.name, "name": key, "save": bonus}, ("save",)),
    ]
    if number_called(who.saves, key) is not None:
        offers.append(_erase(who, f"{key} save"))
    return _rolled_line("Saves", f"{key} save", rolls.save_check(scene, who, USUAL_TARGET, key), offers)
