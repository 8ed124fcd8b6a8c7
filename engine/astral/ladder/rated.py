"""Whether a duel against the computer counts for a person's rating, and how strong the computer was in it."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from engine.astral.apart.entries import withdrawn
from engine.astral.content import AstralContent, PlayingStyle
from engine.astral.duel.consent import actor_of
from engine.astral.events import DuelEnded, DuelResumed, Moved, RolledOff, SeatChanged
from engine.astral.state import Duel, Duelist, Ladder
from engine.core.events import Forced, Overruled, Renamed, Unreadable
from engine.core.history import Entry, Past

Unrated: TypeAlias = Literal[
    "played on",
    "coached",
    "taken back",
    "forced",
    "typed dice",
    "by hand",
    "damaged",
    "unranked",
    "drawn",
    "house rules",
    "unmeasured",
    "outmatched",
    "overmatched",
]

WHY_UNRATED: dict[Unrated, str] = {
    "played on": "it was played on from a past duel",
    "coached": "the coach or a suggestion helped",
    "taken back": "a move was taken back",
    "forced": "a rule or a roll was overruled",
    "typed dice": "dice were typed in",
    "by hand": "a move was made for the computer",
    "damaged": "part of its history is damaged",
    "unranked": "it was unranked, for practice",
    "drawn": "it ended in an agreed draw",
    "house rules": "it was played under house rules",
    "unmeasured": "this rival has no measured rating",
    "outmatched": "you had far fewer points",
    "overmatched": "you had far more points",
}
UNAIDED: tuple[Unrated, ...] = ("unranked", "drawn", "house rules", "unmeasured", "outmatched", "overmatched")
"""The reasons that leave the moves a person's own, so that their accuracy still counts."""


class Anchors(Struct, frozen=True, forbid_unknown_fields=True):
    """The computer's measured ratings. `content/astral/ratings.toml` explains each number."""

    start: float
    doubt: float
    answering: float
    point: float
    widest_gap: int
    levels: dict[str, float]
    rivals: dict[str, float]


class Appraisal(NamedTuple):
    """A finished duel, as it bears on the career of the `person` in it."""

    person: Duelist
    rival: str
    """The id of the named rival, or else the name of the computer's wizard."""
    strength: float
    unrated: Unrated | None


def person_in(duel: Duel, table: Ladder) -> Duelist | None:
    """Find the duelist whom a person plays against the computer, if it is such a duel."""
    people = [duelist for duelist in duel.duelists if not table.is_computer(duelist.id)]
    return people[0] if len(people) == 1 else None


def _named_rival(name: str, style: PlayingStyle, stock: AstralContent) -> str:
    """Return the id of the rival that a wizard is, or nothing. One who is renamed is known by their words."""
    for rival_id, rival in stock.rivals.items():
        has_their_style = style.name == rival.level and bool(style.shares) == bool(rival.shares)
        if has_their_style and (name == rival.name or style.about == rival.about):
            return rival_id
    return ""


def _anchor(rival_id: str, style: PlayingStyle, stock: AstralContent, anchors: Anchors) -> float | None:
    """Return the computer's rating, unless homebrew has made it another player than was measured."""
    level = stock.levels.get(style.name)
    if level is None or (style.depth, style.blur) != (level.depth, level.blur):
        return None
    if rival_id:
        return anchors.rivals[rival_id]
    return anchors.levels[style.name] if not style.shares and style.likes == level.likes else None


def _is_overruled(entry: Entry, duel: Duel) -> bool:
    names = [duelist.name for duelist in duel.duelists]
    if entry.of_kind(Forced) or any(event.who in names for event in entry.of_kind(Overruled)):
        return True
    return any(
        roll.result.ruled or any(term.name == "modifier" for term in roll.result.throw.terms)
        for roll in entry.of_kind(RolledOff)
    )


def _has_move_by_hand(entries: list[Entry], computer: Duelist) -> bool:
    """Say whether a person took one of the computer's steps."""
    name = computer.name
    for entry in reversed(entries):
        if actor_of(entry) == name and not entry.by_computer:
            return True
        for renamed in entry.of_kind(Renamed):
            if renamed.after == name:
                name = renamed.before
    return False


def _aid(ended: DuelEnded, entries: list[Entry], computer: Duelist, past: Past) -> Unrated | None:
    """Find the first way in which the result is not a person's own play against fair dice."""
    duel = ended.duel

    def any_has(among: list[Entry], *kinds: type) -> bool:
        return any(isinstance(event, kinds) for entry in among for event in entry.events)

    names = [duelist.name for duelist in duel.duelists]
    changed_hands = any(event.name in names for entry in entries for event in entry.of_kind(SeatChanged))
    found: dict[Unrated, bool] = {
        "damaged": any_has(entries, Unreadable),
        "played on": any_has(entries, DuelResumed),
        "by hand": changed_hands,
        "coached": duel.coached,
        "taken back": any_has(withdrawn(duel, past), Moved, DuelEnded),
        "forced": any(_is_overruled(entry, duel) for entry in entries),
        "typed dice": any(face.real for entry in entries if entry.of_kind(Moved) for face in entry.faces),
    }
    found["by hand"] |= not any(found.values()) and _has_move_by_hand(entries, computer)
    return next((reason for reason, applies in found.items() if applies), None)


def appraise(
    ended: DuelEnded, entries: list[Entry], table: Ladder, past: Past, stock: AstralContent, anchors: Anchors
) -> Appraisal | None:
    """Appraise a duel that has just ended, if a person played it at this screen against the computer.

    `stock` is the game's content without homebrew, which is what the anchors were measured with.
    """
    duel = ended.duel
    person = person_in(duel, table)
    if person is None or any(entry.seat and actor_of(entry) for entry in entries):
        return None
    computer = duel.opponent_of(person.id)
    style = table.characters[computer.id].computer
    assert style
    rival_id = _named_rival(computer.name, style, stock)
    anchor = _anchor(rival_id, style, stock, anchors)
    gap = sum(computer.build.values()) - sum(person.build.values())
    terms: dict[Unrated, bool] = {
        "unranked": not duel.ranked,
        # The computer takes any draw that is near even, which would be an easy gain on a stronger one.
        "drawn": ended.winner is None,
        "house rules": table.rules.but(ranks=stock.rules.ranks) != stock.rules,
        "unmeasured": anchor is None,
        "outmatched": gap > anchors.widest_gap,
        "overmatched": -gap > anchors.widest_gap,
    }
    unrated = _aid(ended, entries, computer, past) or next((term for term in terms if terms[term]), None)
    seat = anchors.answering if computer.id == duel.rival.id else -anchors.answering
    strength = 0 if unrated or anchor is None else anchor + seat + gap * anchors.point
    return Appraisal(person, rival_id or computer.name, strength, unrated)
