"""Keeps the career in step with a table's finished duels, as they end, are undone and are redone."""

from hashlib import sha256
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from content.loader import load_content
from content.ratings import anchors
from engine.astral.events import DuelEnded, RolledOff
from engine.astral.game import GAME
from engine.astral.ladder.past_duels import entries_of
from engine.astral.ladder.rated import UNAIDED, appraise, person_in
from engine.astral.state import Ladder
from engine.core.history import Entry
from saves.library import profile
from saves.library.profile import DuelRecord, Profile, Result
from saves.open_table import OpenTable
from saves.store import tables

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst


def duel_id(session: OpenTable[Ladder], entries: list[Entry]) -> str:
    """Name a duel by when it began and how, up to its first roll, so that every copy of it has one name."""
    first = entries[0].number
    with session.listing.reading():
        marks = [session.past.journal.record(first).at, str(first)]
    for entry in entries:
        marks += [entry.command, *(str(face.value) for face in entry.faces)]
        if entry.of_kind(RolledOff):
            break
    return sha256("\n".join(marks).encode()).hexdigest()[:16]


def _finished(session: OpenTable[Ladder], last: Entry) -> tuple[DuelEnded, list[Entry]]:
    (ended,) = last.of_kind(DuelEnded)
    return ended, entries_of(ended.duel, session.past, last.number)


def _is_from_another_table(record: DuelRecord, name: str) -> bool:
    """Say whether a duel stands at another table, of which the one with this name is a copy."""
    return record.table != name and any(listing.name == record.table for listing in tables.headers())


def _put(career: Profile, record: DuelRecord) -> Profile:
    if all(old.id != record.id for old in career.duels):
        return replace(career, duels=(*career.duels, record))
    return replace(career, duels=tuple(record if old.id == record.id else old for old in career.duels))


def _record(session: OpenTable[Ladder], last: Entry) -> None:
    ended, entries = _finished(session, last)
    if person_in(ended.duel, session.table) is None:
        return
    appraisal = appraise(ended, entries, session.table, session.past, load_content(GAME), anchors())
    if appraisal is None:
        return
    results: dict[str | None, Result] = {appraisal.person.id: "won", None: "drawn"}
    record = DuelRecord(
        id=duel_id(session, entries),
        day=ended.duel.day,
        table=session.listing.name,
        wizard=appraisal.person.name,
        rival=appraisal.rival,
        result=results.get(ended.winner, "lost"),
        strength=appraisal.strength,
        unrated=appraisal.unrated or "",
    )

    def add(career: Profile) -> Profile:
        old = career.duel(record.id)
        if old is None:
            return _put(career, record)
        if not old.undone:
            return career
        is_redone = replace(old, undone=False, accuracy=None, table=record.table) == record
        return _put(career, replace(record, accuracy=old.accuracy) if is_redone else record)

    profile.update(add)


def _take_out(session: OpenTable[Ladder], last: Entry) -> None:
    if not profile.path().exists():
        return
    ended, entries = _finished(session, last)
    if not any(session.table.is_computer(duelist.id) for duelist in ended.duel.duelists):
        return
    undone_id = duel_id(session, entries)

    def mark(career: Profile) -> Profile:
        record = career.duel(undone_id)
        if record is None or _is_from_another_table(record, session.listing.name):
            return career
        return _put(career, replace(record, undone=True))

    profile.update(mark)


def _ended_since(session: OpenTable[Ladder], landmark: int) -> list[Entry]:
    since = takewhile(lambda entry: entry.number > landmark, session.past.landmarks())
    return [entry for entry in since if entry.of_kind(DuelEnded)][::-1]


def follow(session: OpenTable[Ladder], landmark: int) -> None:
    """Bring the career up to date after a commit, before which the newest landmark had that number."""
    if session.past.links.landmark < landmark and session.past.entry(landmark).of_kind(DuelEnded):
        _take_out(session, session.past.entry(landmark))
    for last in _ended_since(session, landmark):
        _record(session, last)


def judge(analyst: "Analyst", record_id: str, entries: list[Entry]) -> Profile:
    """Give a recorded duel its accuracy, if it is to have one, and return the career. This is slow."""
    career = profile.load()
    record = career.duel(record_id)
    if record is None or record.accuracy is not None or record.unrated not in ("", *UNAIDED):
        return career
    from engine.astral.computer import review

    (ended,) = entries[-1].of_kind(DuelEnded)
    person = next((duelist for duelist in ended.duel.duelists if duelist.name == record.wizard), None)
    accuracy = review.verdict(review.swings(analyst, entries), person.id).accuracy if person else None
    if accuracy is None:
        return career

    def add(career: Profile) -> Profile:
        record = career.duel(record_id)
        return _put(career, replace(record, accuracy=round(accuracy, 4))) if record else career

    return profile.update(add)


def judge_since(session: OpenTable[Ladder], landmark: int) -> None:
    """Give their accuracy to the duels that have ended since that landmark."""
    for last in _ended_since(session, landmark):
        ended, entries = _finished(session, last)
        if person_in(ended.duel, session.table):
            from content.network import analyst

            judge(analyst(session.table.rules), duel_id(session, entries), entries)
