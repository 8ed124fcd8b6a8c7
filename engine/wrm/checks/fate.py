"""Fate, and the Lucky Devil's reroll. Both are spent after the roll."""

from dataclasses import replace
from typing import Annotated, Literal

from engine.core.amending import RecentEntry, amend, recent
from engine.core.check import Check, Side, Throw
from engine.core.commands.kinds import OneOf, Prose, Whole
from engine.core.commands.offer import Offer
from engine.core.events import Amendment, Event
from engine.dice.expression import parse
from engine.dice.source import Face
from engine.refusal import Illegal, Malformed
from engine.tracker.events import TrackerEvent, closes_round
from engine.tracker.scene import SceneVerbs
from engine.words import percent
from engine.wrm.arguments import Who, Whom
from engine.wrm.checks.attributes import rolls_by
from engine.wrm.combat.attacks import require_once
from engine.wrm.health.damage import blows_on, felled
from engine.wrm.state import Hero, WrmContext, WrmScene, WrmTable

verb = SceneVerbs()

Way = Literal["plus", "reroll", "ignore", "detail"]
On = Annotated[
    Literal["check", "damage", "healing"],
    OneOf("roll", ("check", "damage", "healing")),
    "Which die to reroll",
]
_LUCKY = "lucky "


def _pay(table: WrmTable, amendment: Amendment) -> WrmTable:
    who = table.characters.get(amendment.who)
    if who is None:
        return table
    return table.put(
        who.but(used=(*who.used, "reroll"))
        if amendment.way.startswith(_LUCKY)
        else who.but(fate=max(0, who.fate - 1))
    )


def _without_lowest(faces: tuple[Face, ...], name: str, purpose: str) -> tuple[Face, ...]:
    """Less the lowest die of that roll, with its explosions."""
    dice: list[list[int]] = []
    for place, face in enumerate(faces):
        if (face.who, face.purpose) == (name, purpose):
            exploded = dice and purpose == "damage" and faces[dice[-1][-1]].value == 6 == face.sides
            if not exploded:
                dice.append([])
            dice[-1].append(place)
    if not dice:
        raise Illegal(f"{name}'s latest roll had no {purpose} die.")
    lowest = min(dice, key=lambda die: sum(faces[place].value for place in die))
    return tuple(face for place, face in enumerate(faces) if place not in lowest)


def _without_check(step: RecentEntry, roll: TrackerEvent, who: Hero) -> tuple[Face, ...]:
    assert roll.result and roll.who
    name, throw = roll.who.name, roll.result.throw
    purposes = {"attack", "casting", "check", roll.facts.get("task")}
    if roll.who.id != who.id:
        assert roll.whom and isinstance(roll.result.against, Throw)
        name, throw, purposes = roll.whom.name, roll.result.against, {"opposing"}
    own = [place for place, face in enumerate(step.faces) if face.who == name and face.purpose in purposes]
    dropped = own[-max(1, len(throw.faces)) :]
    return tuple(face for place, face in enumerate(step.faces) if place not in dropped)


def _spend(scene: WrmScene, who: Hero, way: str, on: str, lucky: bool) -> None:
    table, ctx = scene.table, scene.ctx
    steps, found = recent(ctx, closes_round, _is_roll), blows_on if way == "ignore" else rolls_by
    step = next((step for step in reversed(steps) if found(step.events, who)), None)
    if step is None:
        raise Illegal(
            f"{who.name} has {'taken no blow' if way == 'ignore' else 'made no roll'} in this round."
        )
    events = found(step.events, who)
    amendment = Amendment(
        who.id, _LUCKY * lucky + (way if way != "reroll" or on == "check" else on), len(events)
    )

    def kind(one: Amendment) -> object:
        return (
            one.who,
            one.nth,
            one.way.startswith(_LUCKY),
            one.way in ("damage", "healing", "ignore") and one.way,
        )

    ctx.require(
        kind(amendment) not in map(kind, step.amendments), "Only one point can go on one roll (a house rule)."
    )
    if way == "ignore":
        ctx.require(felled(step.events, who), f"Fate turns only a blow that would fell {who.name}.")
    elif on != "check":
        if way != "reroll":
            raise Illegal(f"The bonus goes on a check, never on {on}.")
        step = replace(step, faces=_without_lowest(step.faces, str(events[-1].who), on))
    elif events[-1].result and events[-1].result.ruled:
        raise Illegal("The GM ruled that result, so no point can change it.")
    elif way == "reroll":
        step = replace(step, faces=_without_check(step, events[-1], who))
    said = {"plus": f"+{table.rules.fate_bonus}", "reroll": "a reroll", "ignore": "the blow misses"}[way]
    scene.say("fate", who, point="Lucky Devil" if lucky else "a Fate point", way=said)
    scene.table, again = amend(table, ctx, steps, step, amendment, _pay)
    scene.events += again


@verb("Spend Fate", rule="W22, W23")
def fate(
    scene: WrmScene,
    who: Who,
    way: Annotated[Way, OneOf("way", ("plus", "reroll", "ignore", "detail")), "How"],
    text: Annotated[str, Prose(), "The detail, if that"] = "",
    *,
    on: On = "check",
) -> None:
    """Add to or reroll their latest roll of this round, ignore a blow that felled them, or change a
    detail.
    """
    scene.ctx.require(who.fate, f"{who.name} has no Fate left.")
    if way != "detail":
        if text:
            raise Malformed("Only fate WHO detail takes text.")
        _spend(scene, who, way, on, lucky=False)
        return
    scene.change(who, fate=max(0, who.fate - 1))
    scene.say("fate", who, point="a Fate point", way=text or "a detail of the world changes")


@verb("Lucky Devil's reroll")
def lucky(scene: WrmScene, who: Who, *, on: On = "check") -> None:
    """A Lucky Devil rerolls their latest roll of this round, once in a scene or fight."""
    require_once(scene.ctx, who, "reroll", "a lucky reroll")
    _spend(scene, who, "reroll", on, lucky=True)


@verb("Award Fate", rule="W10")
def award(scene: WrmScene, who: Whom, points: Annotated[int, Whole(1, 1_000), "Points"] = 1) -> None:
    """Give Fate points, of which there is no maximum."""
    for one in who:
        scene.say("awarded", one, before=one.fate, after=scene.change(one, fate=one.fate + points).fate)


def hints(table: WrmTable, ctx: WrmContext) -> list[Offer]:
    """What a point could change in the last thing rolled, the gravest first."""
    step = next(
        (step for step in reversed(recent(ctx, closes_round, _is_roll)) if any(map(_is_roll, step.events))),
        None,
    )
    found: list[Offer] = []
    for who in table.roster() if step else ():
        assert step
        rolls = rolls_by(step.events, who)
        if who.fate and not who.hp and felled(step.events, who):
            found.insert(
                0,
                Offer(
                    f"1 Fate would let {who.name} escape that blow",
                    "fate",
                    {"who": who.name, "way": "ignore"},
                ),
            )
        paid = [one for one in step.amendments if one.who == who.id and not one.way.startswith(_LUCKY)]
        if rolls and not any(one.nth == len(rolls) for one in paid):
            found += _after_a_miss(table, who, rolls[-1])
    return found


def _is_roll(event: Event) -> bool:
    return isinstance(event, TrackerEvent) and (event.result is not None or event.what in ("hurt", "ignored"))


def _after_a_miss(table: WrmTable, who: Hero, roll: TrackerEvent) -> list[Offer]:
    result = roll.result
    if result is None or result.success or result.ruled or (roll.who and roll.who.id != who.id):
        return []
    if who.fate and -result.margin <= table.rules.fate_bonus:
        return [
            Offer(
                f"1 Fate would turn {who.name}'s miss by {-result.margin}",
                "fate",
                {"who": who.name, "way": "plus"},
            )
        ]
    chance = ""
    if result.throw.faces:
        dice = parse(result.throw.working.split()[0])
        odds = Check(Side(who.name, "reroll", dice, ()), result.throw.natural - result.margin).known_chance
        if odds == 0:
            return []
        chance = f" ({percent(odds)})" if odds else ""
    if who.perk("reroll") and "reroll" not in who.used:
        return [Offer(f"Lucky Devil would let {who.name} reroll{chance}", "lucky", {"who": who.name})]
    return [
        Offer(f"1 Fate would let {who.name} reroll{chance}", "fate", {"who": who.name, "way": "reroll"})
    ] * bool(who.fate)
