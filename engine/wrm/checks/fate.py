"""Fate, and the Lucky Devil's reroll. Both are spent after the roll, by amending the command that made it."""

from collections.abc import Collection
from functools import partial
from typing import Annotated, Literal, TypeAlias, get_args

from engine.core.amending import RecentEntry, recent
from engine.core.check import Throw
from engine.core.commands.kinds import OneOf, Prose, Whole
from engine.core.commands.power import Power
from engine.core.events import Amendment
from engine.dice.source import Face
from engine.refusal import Illegal, Malformed
from engine.tracker.after_roll import LatestRoll, amend_roll, latest_roll
from engine.tracker.events import TrackerEvent, closes_round
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import GmTable
from engine.wrm.arguments import Who, Whom
from engine.wrm.checks.amendments import (
    Spending,
    are_on_same_roll,
    blows_on,
    is_amendable,
    rolls_by,
    was_felled,
)
from engine.wrm.checks.lone_dice import LoneDie, anyone_has_acted, lone_dice, may_have_lone_die
from engine.wrm.combat.actions import require_unused_perk
from engine.wrm.state import Hero, WrmContext, WrmScene

verb = SceneVerbs()

Way: TypeAlias = Literal["plus", "reroll", "ignore", "detail"]
RollKind: TypeAlias = Literal["check", "damage", "healing", "mana", "initiative", "duration"]
WrmRoll: TypeAlias = LatestRoll[TrackerEvent]
On = Annotated[RollKind, OneOf("roll", get_args(RollKind)), "Which die to reroll"]

_ONE_POINT = "Only one point can go on one roll (a house rule)."


@verb("Spend Fate", rule="W22, W23", seats=Power(actor="who", options=("on",)))
def fate(
    scene: WrmScene,
    who: Who,
    way: Annotated[Way, OneOf("way", ("plus", "reroll", "ignore", "detail")), "How"],
    text: Annotated[str, Prose(), "The detail, if that"] = "",
    *,
    on: On = "check",
) -> None:
    """Spend Fate to raise or reroll this round's last roll, ignore a felling attack, or change a detail."""
    scene.ctx.require(who.fate, f"{who.name} has no Fate left.")
    if text and way != "detail":
        raise Malformed("Only fate WHO detail takes text.")
    if way in ("ignore", "detail"):
        scene.ctx.unused("on", because="it goes with reroll")
    match way:
        case "plus":
            _add_bonus(scene, who, on)
        case "reroll":
            _reroll(scene, who, on, lucky=False)
        case "ignore":
            _ignore_blow(scene, who)
        case "detail":
            scene.put(_less_one_fate(who))
            scene.say("fate", who, point="a Fate point", way=text or "a detail of the world changes")


@verb("Lucky Devil's reroll", seats=Power(actor="who", options=("on",)))
def lucky(scene: WrmScene, who: Who, *, on: On = "check") -> None:
    """A Lucky Devil rerolls their latest roll of this round, once in a scene or fight."""
    require_unused_perk(scene.ctx, who, "reroll", "a lucky reroll")
    _reroll(scene, who, on, lucky=True)


@verb("Award Fate", rule="W10")
def award(scene: WrmScene, who: Whom, points: Annotated[int, Whole(1, 1_000), "Points"] = 1) -> None:
    """Give Fate points, of which there is no maximum."""
    for character in who:
        after = scene.change(character, fate=character.fate + points)
        scene.say("awarded", character, before=character.fate, after=after.fate)


def amendable_entries(ctx: WrmContext) -> list[RecentEntry]:
    """List the entries of this round, oldest first."""
    entries = recent(ctx, closes_round, is_amendable)
    # Sixth Sense is rolled just before the fight that it belongs to begins.
    with_lone_dice = recent(ctx, closes_round, may_have_lone_die, closing_too=True)
    return max(entries, with_lone_dice, key=len)


def _latest_roll(ctx: WrmContext, who: Hero) -> WrmRoll:
    refusal = f"{who.name} has made no roll in this round."
    return latest_roll(amendable_entries(ctx), partial(rolls_by, who=who), refusal)


def _latest_blow(ctx: WrmContext, who: Hero) -> WrmRoll:
    refusal = f"{who.name} has taken no blow in this round. Fate turns an attack, and no hazard."
    return latest_roll(amendable_entries(ctx), partial(blows_on, who=who), refusal)


def _add_bonus(scene: WrmScene, who: Hero, on: RollKind) -> None:
    roll = _latest_roll(scene.ctx, who)
    spending = Spending("plus")
    _require_first_point(scene.ctx, who, roll, spending)
    if on != "check":
        raise Illegal(f"The bonus goes on a check, never on {on}.")
    _refuse_if_ruled(roll.event)
    _spend(scene, who, roll, spending, f"+{scene.table.rules.fate_bonus}")


def _reroll(scene: WrmScene, who: Hero, on: RollKind, *, lucky: bool) -> None:
    """Run the command again without the faces to be rerolled, so that it rolls them afresh."""
    if lone := _lone_die_meant(scene.ctx, who, on):
        _reroll_lone_die(scene, who, lone, lucky=lucky)
        return
    roll = _latest_roll(scene.ctx, who)
    spending = Spending("reroll" if on == "check" else on, lucky)
    _require_first_point(scene.ctx, who, roll, spending)
    if on == "check":
        _refuse_if_ruled(roll.event)
        kept = _without_check(roll.entry.faces, roll.event, who)
    elif on == "duration":
        kept = _without_duration_die(roll.entry.faces, who.name)
    else:
        kept = _without_lowest_die(roll.entry.faces, str(roll.event.who), on)
    _spend(scene, who, roll.keeping(kept), spending, "a reroll")


def _lone_die_meant(ctx: WrmContext, who: Hero, on: RollKind) -> LoneDie | None:
    """Find the lone die that a reroll is for: one of the kind named, or one later than any check."""
    entries = amendable_entries(ctx)
    dice = [die for die in lone_dice(entries, who) if on in ("check", die.kind)]
    if on in ("initiative", "mana"):
        if not dice:
            raise Illegal(f"{who.name} has rolled no {on} die in this round.")
        return dice[-1]
    last_check = max((entry.number for entry in entries if rolls_by(entry.events, who)), default=0)
    if dice and dice[-1].entry.number > last_check:
        return dice[-1]
    return None


def _reroll_lone_die(scene: WrmScene, who: Hero, die: LoneDie, *, lucky: bool) -> None:
    faces = die.entry.faces
    spending = Spending(die.kind, lucky)
    friends = {friend.id for friend in scene.table.roster() if friend.side == who.side}
    # A side shares its initiative die, and so its one point.
    sharers = {who.id} if die.purpose == "Sixth Sense" else friends
    is_second = any(spent.who in sharers and Spending.of(spent) == spending for spent in die.entry.amendments)
    scene.ctx.require(not is_second, _ONE_POINT)
    if die.kind == "initiative":
        if who.hidden:
            raise Illegal(f"A new start to the fight would give {who.name} away. Reveal them first.")
        scene.ctx.require(not anyone_has_acted(scene.table), "Initiative stands once someone has acted.")
        # Any earlier faces were ties.
        kept = _without(faces, _places_by_die(faces, die.roller, die.purpose)[-1])
    else:
        kept = _without_lowest_die(faces, die.roller, die.purpose)
    events = [event for event in die.entry.events if isinstance(event, TrackerEvent)]
    roll = LatestRoll(amendable_entries(scene.ctx), die.entry, events[:1])
    _spend(scene, who, roll.keeping(kept), spending, "a reroll")


def _ignore_blow(scene: WrmScene, who: Hero) -> None:
    blow = _latest_blow(scene.ctx, who)
    spending = Spending("ignore")
    _require_first_point(scene.ctx, who, blow, spending)
    scene.ctx.require(
        was_felled(blow.entry.events, who), f"Fate turns only a blow that would fell {who.name}."
    )
    _spend(scene, who, blow, spending, "the blow misses")


def _require_first_point(ctx: WrmContext, who: Hero, latest: WrmRoll, spending: Spending) -> None:
    amendment = spending.amendment(who, len(latest.rolls))
    is_second = any(are_on_same_roll(amendment, earlier) for earlier in latest.entry.amendments)
    ctx.require(not is_second, _ONE_POINT)


def _refuse_if_ruled(roll: TrackerEvent) -> None:
    if roll.result and roll.result.ruled:
        raise Illegal("The GM ruled that result, so no point can change it.")


def _spend(scene: WrmScene, who: Hero, latest: WrmRoll, spending: Spending, gain: str) -> None:
    point = "Lucky Devil" if spending.lucky else "a Fate point"
    scene.say("fate", who, point=point, way=gain)
    amend_roll(scene, latest, spending.amendment(who, len(latest.rolls)), _charge)


def _charge(table: GmTable, who: Hero, amendment: Amendment) -> Hero:
    if Spending.of(amendment).lucky:
        return who.but(used=(*who.used, "reroll"))
    return _less_one_fate(who)


def _less_one_fate(who: Hero) -> Hero:
    return who.but(fate=max(0, who.fate - 1))


def _without_check(faces: tuple[Face, ...], roll: TrackerEvent, who: Hero) -> tuple[Face, ...]:
    """Drop the faces that someone threw for a check, whether they made it or opposed it."""
    assert roll.result and roll.who
    if roll.who.id == who.id:
        name = roll.who.name
        throw = roll.result.throw
        purposes = {"attack", "casting", "check", roll.facts.get("task")}
    else:
        assert roll.whom and isinstance(roll.result.against, Throw)
        name = roll.whom.name
        throw = roll.result.against
        purposes = {"opposing"}
    places = [place for place, face in enumerate(faces) if face.who == name and face.purpose in purposes]
    # A total that was called out has no faces of its own, but is stored as one.
    count = max(1, len(throw.faces))
    return _without(faces, places[-count:])


def _without_lowest_die(faces: tuple[Face, ...], name: str, purpose: str) -> tuple[Face, ...]:
    """Drop the lowest die of someone's damage or healing, along with its explosions."""
    dice = _places_by_die(faces, name, purpose)
    if not dice:
        raise Illegal(f"{name}'s latest roll had no {purpose} die.")
    lowest = min(dice, key=lambda places: sum(faces[place].value for place in places))
    return _without(faces, lowest)


def _without_duration_die(faces: tuple[Face, ...], name: str) -> tuple[Face, ...]:
    """Drop the worst die of a duration: the lowest of a flash's blindness, or the highest of a faint."""
    if _places_by_die(faces, name, "rounds of blindness"):
        return _without_lowest_die(faces, name, "rounds of blindness")
    faint = _places_by_die(faces, name, "minutes unconscious")
    if not faint:
        raise Illegal(f"{name}'s latest roll had no duration die.")
    return _without(faces, max(faint, key=lambda places: faces[places[0]].value))


def _places_by_die(faces: tuple[Face, ...], name: str, purpose: str) -> list[list[int]]:
    """List where in `faces` each die of a roll is. A die that exploded has several places."""
    dice: list[list[int]] = []
    follows_six = False
    for place, face in enumerate(faces):
        if face.who != name or face.purpose != purpose:
            continue
        if purpose == "damage" and follows_six and face.sides == 6:
            dice[-1].append(place)
        else:
            dice.append([place])
        follows_six = face.value == 6
    return dice


def _without(faces: tuple[Face, ...], places: Collection[int]) -> tuple[Face, ...]:
    return tuple(face for place, face in enumerate(faces) if place not in places)
