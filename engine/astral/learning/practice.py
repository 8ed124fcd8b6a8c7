"""The duels of lessons and puzzles, and putting one on an empty table."""

from datetime import date
from math import ceil

from engine.astral.content import PlayingStyle, Rules
from engine.astral.events import DuelResumed
from engine.astral.learning.lesson import Lesson
from engine.astral.learning.puzzle import Puzzle
from engine.astral.state import AstralContext, Duel, Duelist, Ladder, Stance, Wizard
from engine.core.commands.verb import Outcome

PUPIL = "Ember"
TUTOR = "Tutor"
_FOES = ("Frost", "Corvin", "Ilsabet", "Thorn", "Maud", "Sable", "Quill", "Juniper", "Osric", "Wynn")
"""A wizard's figure comes from their name, so these vary the puzzles' look."""


def _duelist(name: str, stance: Stance, rules: Rules) -> Duelist:
    rank = max(rules.starting_rank, ceil(stance.points / rules.magic_per_rank))
    return Duelist("1" if name == PUPIL else "2", name, rank, rank, stance.stats, stance)


def _unranked(challenger: Duelist, rival: Duelist) -> Duel:
    return Duel(challenger, rival, date.min, entry=0, ranked=False, turn=1)


def lesson_duel(lesson: Lesson, rules: Rules) -> Duel:
    """Make a lesson's duel, at its first turn. A pupil who is to make their own build has no Stats yet."""
    return _unranked(
        _duelist(PUPIL, Stance(lesson.pupil), rules), _duelist(TUTOR, Stance(lesson.tutor), rules)
    )


def puzzle_duel(puzzle: Puzzle, rules: Rules) -> Duel:
    """Make a puzzle's duel, with the pupil on the left and to move."""
    foe_name = _FOES[puzzle.foe.points % len(_FOES)]
    duel = _unranked(_duelist(PUPIL, puzzle.mover, rules), _duelist(foe_name, puzzle.foe, rules))
    # Whose turn it is follows from its number. By the third, either wizard may have a bonus waiting.
    return duel.but(turn=3 if duel.mover.name == PUPIL else 4)


def with_wizards(table: Ladder, duel: Duel, computer: PlayingStyle | None = None) -> Ladder:
    """Seat a duel's two wizards. With a `computer`, it plays the one who is not the pupil."""
    for duelist in duel.duelists:
        wizard = Wizard(
            id=duelist.id,
            name=duelist.name,
            rank=duelist.rank,
            peak=duelist.peak,
            magic=duelist.peak * table.rules.magic_per_rank,
            computer=None if duelist.name == PUPIL else computer,
        )
        table = table.put(wizard)
    return table


def begin(duel: Duel, table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Start a duel from a set position, between wizards who are at the table."""
    duel = duel.but(day=ctx.today, entry=ctx.past.next_number)
    return table.but(duel=duel), [DuelResumed(duel, number=0)]
