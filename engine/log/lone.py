"""The row that each event at a GM's table makes when it stands alone. `table.py` joins them up.

Rows are made from stored facts, which never change, so the oldest history reads as well as the newest.
"""

from collections.abc import Callable

from engine.core.check import Result
from engine.log.rows import Kind, Row, amount_dice, joined, short_check, short_sum, with_minus
from engine.patterns import lazy_pattern
from engine.tracker.events import TrackerEvent

_ON_BUBBLE = lazy_pattern(r"(.*), all on the bubble \((\d+) left\)")
_TEMPORARY = lazy_pattern(r", (\d+) of it temporary hp$")
_PAST_HIT_POINTS = lazy_pattern(r", \d+ of it past their hit points")
_RESISTANCE = lazy_pattern(r"saved|(resists|immune to|vulnerable to) .+")
_ONE_SCORE = lazy_pattern(r"(\w+) \S+ → (\S+)")

_KINDS_OF_PLAIN: dict[str, Kind] = {
    "note": "note",
    "quirk": "note",
    "trial": "note",
    "timer": "note",
    "noted": "note",
    "turn": "turn",
    "fight": "due",
    "timer due": "due",
    "timer rolls": "due",
    "timer repeats": "due",
    "no timer": "due",
    "fate": "amendment",
    "luck": "amendment",
    "level": "victory",
    "advances": "victory",
    "spell": "spell",
}
_STATUSES: dict[str, tuple[Kind, str]] = {
    "dead": ("death", "dies"),
    "lost to madness": ("death", "goes mad"),
    "incapacitated": ("fall", "falls"),
    "in critical condition": ("fall", "is dying"),
}


def lone_row(event: TrackerEvent) -> Row:
    """Make an event's row. A rare one is told in its own words."""
    make = _MAKERS.get(event.what, _in_own_words)
    hidden = any(who.hidden for who in (event.who, event.whom) if who)
    subject = event.whom if event.what == "attack" else event.who
    return make(event).but(secret=event.secret or hidden, foe=bool(subject and subject.foe))


def _in_own_words(event: TrackerEvent) -> Row:
    return Row(_KINDS_OF_PLAIN.get(event.what, "plain"), event.screen_words())


def _fact(event: TrackerEvent, name: str) -> str:
    return str(event.facts.get(name, ""))


def _when(event: TrackerEvent) -> str:
    """Return the hour at which it fell due, if time was passing."""
    return _fact(event, "when").removesuffix(": ")


def _round(event: TrackerEvent) -> Row:
    return Row("round", f"Round {_fact(event, 'round')}")


def _joins(event: TrackerEvent) -> Row:
    assert event.roll
    gist = "joins" if event.what == "joins" else "joins, hidden"
    return Row("plain", str(event.who), gist, f"{event.roll.total} hp", dice=amount_dice("hp", event.roll))


def _initiative(event: TrackerEvent) -> Row:
    assert event.roll
    name = str(event.who) if event.who else f"The {_fact(event, 'side')}"
    check = short_sum(event.roll) if event.roll.faces else ""
    return Row("plain", f"{name}: initiative", with_minus(event.roll.total), check=check)


def _attack(event: TrackerEvent) -> Row:
    assert event.result
    result = event.result
    outcome = _fact(event, "outcome")
    needs = int(event.facts["needs"]) if "needs" in event.facts else None
    weapon = _fact(event, "weapon")
    cause = joined(str(event.who), weapon, _fact(event, "why"))
    row = Row("hit", str(event.whom), "is hit", cause=cause, check=short_check(result, needs=needs))
    if outcome.startswith("Critical"):
        return row.but(kind="critical")
    if outcome.startswith("Only a double"):
        return row.but(kind="miss", lead=f"{event.whom}'s double")
    if outcome.startswith("Fumble"):
        return row.but(
            kind="failure", lead=str(event.who), gist="fumbles", cause=joined(weapon, f"at {event.whom}")
        )
    return row if result.success else row.but(kind="miss", gist="is missed")


def _hurt(event: TrackerEvent) -> Row:
    assert event.roll
    before = int(event.facts["before"])
    after = int(event.facts["after"])
    soaked = _fact(event, "soaked")
    row = Row("hit", str(event.who), left=f"{after} left", dice=amount_dice("dmg", event.roll))
    if bubble := _ON_BUBBLE.fullmatch(soaked):
        changes, left = bubble.groups()
        # What a talent left of the roll was not kept.
        gist = "is hit" if changes else f"−{event.roll.total}"
        return row.but(
            lead=f"{event.who}'s bubble", gist=gist, left=f"{left} left", cause=changes.strip(", ")
        )

    temporary = _TEMPORARY.search(soaked)
    points = before - after + (int(temporary[1]) if temporary else 0)
    changes = _PAST_HIT_POINTS.sub("", soaked)
    if after == 0 and not _TEMPORARY.sub("", changes):
        # The whole blow is told, though there were fewer points to take.
        points = max(points, event.roll.total)
    resisted = [term.name for term in event.roll.terms if _RESISTANCE.fullmatch(term.name)]
    cause = joined(changes.strip(", "), *resisted)
    return row.but(gist=f"−{points}" if points else "is unharmed", cause=cause)


def _healed(event: TrackerEvent) -> Row:
    after = int(event.facts["after"])
    gained = after - int(event.facts["before"])
    gist = f"+{gained}" if gained else "gains no hp"
    return Row("healing", str(event.who), gist, f"{after} hp", dice=amount_dice("heal", event.roll))


def _reduced(event: TrackerEvent) -> Row:
    assert event.roll
    changes = _fact(event, "changes")
    harm = _fact(event, "harm")
    why = joined(_fact(event, "why").strip()[1:-1], _when(event))
    row = Row("condition", str(event.who), dice=amount_dice("dmg", event.roll))
    if score := _ONE_SCORE.fullmatch(changes):
        ability, left = score.groups()
        gist = f"−{event.roll.total} {ability}"
        return row.but(gist=gist, left=with_minus(f"{left} left"), cause=joined(harm, why))
    return row.but(gist=f"−{event.roll.total} {harm}", cause=joined(with_minus(changes), why))


def _restored(event: TrackerEvent) -> Row:
    after = int(event.facts["after"])
    gist = with_minus(f"{after - int(event.facts['before']):+} {_fact(event, 'ability')}")
    return Row("healing", str(event.who), gist, with_minus(f"now {after}"), _fact(event, "why"))


def _mana(event: TrackerEvent) -> Row:
    after = int(event.facts["after"])
    gist = with_minus(f"{after - int(event.facts['before']):+} mana")
    return Row("spell", str(event.who), gist, f"{after} left", _fact(event, "why"))


def _check(event: TrackerEvent) -> Row:
    assert event.result
    result = event.result
    gist = "succeeds" if result.success else "fails"
    kind: Kind = "success" if result.success else "failure"
    if _fact(event, "outcome").startswith("Critical"):
        gist += " critically"
        kind = "critical" if result.success else "failure"
    task = _fact(event, "task") or "save"
    rival = f"against {event.whom}" if event.whom else ""
    return Row(
        kind,
        str(event.who),
        gist,
        cause=joined(task, rival, _fact(event, "why"), _when(event)),
        check=_short_roll_under(result) if event.what == "under" else short_check(result),
        dice=amount_dice("foe", result.against),
    )


def _short_roll_under(result: Result) -> str:
    """Write a roll beside the most that would pass, with the sign that is true of the two."""
    return short_check(result, "≤" if result.margin <= 0 else ">")


def _reaction(event: TrackerEvent) -> Row:
    assert event.result
    feeling, _, rest = _fact(event, "outcome").partition(", ")
    cause = joined(f"reaction to {event.who}", rest)
    return Row("plain", f"{event.whom} is", feeling.lower(), cause=cause, check=short_sum(event.result.throw))


def _cast(event: TrackerEvent) -> Row:
    spell = _fact(event, "spell")
    row = Row("spell", f"{event.who} casts", spell, cause=joined(_fact(event, "at").strip(), _when(event)))
    result = event.result
    if result is None:
        return row
    row = row.but(check=short_check(result))
    if result.success:
        return row
    outcome = _fact(event, "outcome")
    was_cast = "misses" in outcome
    hopeless = outcome.partition("; ")[2]
    cause = joined(str(event.who), "" if was_cast else "at no cost", hopeless)
    return row.but(kind="miss", lead=spell, gist="misses" if was_cast else "fails", cause=cause)


def _spell_save(event: TrackerEvent) -> Row:
    assert event.result
    check = short_check(event.result)
    # Success is the spell's, and not the save's.
    if event.result.success:
        return Row("spell", str(event.who), "succumbs", check=check)
    return Row("miss", str(event.who), "resists", check=check)


def _effect(event: TrackerEvent) -> Row:
    lasting = _fact(event, "lasting").replace("until it ends", "")
    cause = joined(with_minus(_fact(event, "mods").strip()[1:-1]), lasting)
    return Row("condition", f"{event.who}:", _fact(event, "name"), cause=cause)


def _effect_ends(event: TrackerEvent) -> Row:
    return Row("relief", f"{event.who}:", f"{_fact(event, 'name')} ends", cause=_when(event))


def _affliction(event: TrackerEvent) -> Row:
    return Row("condition", f"{event.who}:", _fact(event, "name"), cause=_when(event))


def _status(event: TrackerEvent) -> Row:
    status = _fact(event, "status")
    kind, gist = _STATUSES.get(status, ("relief", f"is {status}"))
    return Row(kind, str(event.who), gist, cause=_when(event), dice=amount_dice("coin", event.roll))


_MAKERS: dict[str, Callable[[TrackerEvent], Row]] = {
    "round": _round,
    "joins": _joins,
    "joins hidden": _joins,
    "initiative": _initiative,
    "side initiative": _initiative,
    "attack": _attack,
    "hurt": _hurt,
    "healed": _healed,
    "reduced": _reduced,
    "restored": _restored,
    "mana": _mana,
    "check": _check,
    "opposed": _check,
    "save": _check,
    "over": _check,
    "under": _check,
    "reaction": _reaction,
    "cast": _cast,
    "spell save": _spell_save,
    "effect": _effect,
    "effect ends": _effect_ends,
    "pulse": _affliction,
    "hazard": _affliction,
    "status": _status,
    "quick": _status,
    "defeated": lambda event: Row("fall", str(event.who), "falls"),
    "dies": lambda event: Row("death", str(event.who), "dies"),
    "lives": lambda event: Row("healing", str(event.who), "lives again"),
    "ignored": lambda event: Row("miss", str(event.who), "escapes the blow"),
    "unaffected": lambda event: Row("miss", str(event.who), "is unaffected", cause=_fact(event, "why")),
    "untouched": lambda event: Row("miss", str(event.who), "is untouched", cause=_fact(event, "why")),
}
