"""The user's career: one file for all of their tables, with their duels, puzzles and lessons.

Every call raises a `Refusal` if the file is damaged or cannot be written, and then leaves it as it is.
"""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from saves.store.disk import home, replace_file, reporting
from saves.store.faults import Damaged, TooNew
from saves.store.lock import Lock

FORMAT = 1

Count = Annotated[int, Meta(ge=0)]
Result: TypeAlias = Literal["won", "lost", "drawn"]


class DuelRecord(Struct, frozen=True, kw_only=True):
    """A person's duel against the computer. `id` is the same in every copy of its table."""

    id: str
    day: date
    table: str
    wizard: str
    rival: str
    """The rival's id if they are one of the named rivals, and otherwise the wizard's name."""
    result: Result
    strength: Annotated[float, Meta(ge=-10_000, le=10_000)] = 0
    """The rating that the computer counted as, with the seats and the points allowed for."""
    unrated: str = ""
    """Why the duel does not count for the rating, if it does not."""
    accuracy: Annotated[float, Meta(ge=0, le=1)] | None = None
    undone: bool = False
    """Its result has been undone. It is kept so that a redo puts it back in its place."""


class PuzzleRecord(Struct, frozen=True):
    """How a puzzle has gone. `solved` is the day on which it was first solved."""

    solved: date | None = None
    failures: Count = 0
    """The wrong answers that were given before it was solved."""


class Profile(Struct, frozen=True):
    format: int = FORMAT
    duels: tuple[DuelRecord, ...] = ()
    """Oldest first."""
    puzzles: dict[str, PuzzleRecord] = {}
    lessons: dict[str, date] = {}
    """By id, the day on which each was first finished."""

    def duel(self, duel_id: str) -> DuelRecord | None:
        return next((record for record in self.duels if record.id == duel_id), None)

    @property
    def solved(self) -> set[str]:
        """The ids of the puzzles that have been solved."""
        return {puzzle_id for puzzle_id, record in self.puzzles.items() if record.solved}


class _Versioned(Struct):
    format: Annotated[int, Meta(ge=1)]


def path() -> Path:
    return home() / "career.json"


def load() -> Profile:
    """Read the career, which is empty until something is recorded."""
    with reporting("Could not read your career"):
        try:
            data = path().read_bytes()
        except FileNotFoundError:
            return Profile()
    try:
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise TooNew(f"Your career needs a newer Runetable, so nothing is added to it: {path()}")
        return msgspec.json.decode(data, type=Profile)
    except (msgspec.DecodeError, ValueError, RecursionError) as fault:
        raise Damaged(
            f"Your career is damaged, so nothing is added to it. Mend {path()}, "
            f"or move it away to start afresh. The fault: {fault}."
        ) from None


def update(change: Callable[[Profile], Profile]) -> Profile:
    """Change the career with other programs kept out, and return it. `change` must be quick."""
    with reporting("Could not save your career"):
        home().mkdir(parents=True, exist_ok=True)
    with Lock(path(), "Your career").holding():
        before = load()
        after = change(before)
        if after != before:
            with reporting("Could not save your career"):
                replace_file(path(), msgspec.json.format(msgspec.json.encode(after), indent=1) + b"\n")
    return after


def record_puzzle(puzzle_id: str, solved: bool, day: date | None = None) -> Profile:
    """Record an answer to a puzzle. Once a puzzle is solved, later answers change nothing."""

    def answer(profile: Profile) -> Profile:
        record = profile.puzzles.get(puzzle_id, PuzzleRecord())
        if record.solved:
            return profile
        if solved:
            record = replace(record, solved=day or date.today())
        else:
            record = replace(record, failures=record.failures + 1)
        return replace(profile, puzzles=profile.puzzles | {puzzle_id: record})

    return update(answer)


def record_lesson(lesson_id: str, day: date | None = None) -> Profile:
    """Record that a lesson has been finished."""
    finished = {lesson_id: day or date.today()}
    return update(lambda profile: replace(profile, lessons=finished | profile.lessons))
