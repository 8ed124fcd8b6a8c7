"""Checks the faces of a seat's real dice, by rehearsing its command on the table that it knows.

This is the only place where they are refused. The true table may call for other dice, and whether it does
is a secret, so there the command counts whatever its faces are.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, product
from typing import NamedTuple

from engine.core.commands.parser import Call, match_arguments, verb_of
from engine.core.context import Context
from engine.core.history import Entry
from engine.core.knowledge.sealed import SealedPast, as_known
from engine.core.seat import Seat
from engine.core.seating.powers import REAL_DICE_OPTIONS, characters_in, permitted_call
from engine.core.table import Table
from engine.dice.source import Dice, Given, Misfit, Roller
from engine.refusal import Refusal

_OUTCOMES = [(), *product((True, False), repeat=3)]
"""A command as its dice fall, and then with each way in which its first three checks could turn out."""


class _Trial(NamedTuple):
    """How many of the faces a rehearsal used, and what it had against the next."""

    used: int
    misfit: Misfit | None


class _ToldPast(SealedPast):
    """The history without the entries of which the seat has been told nothing, such as a secret roll."""

    def __init__(self, table: Table, ctx: Context, seat: Seat) -> None:
        super().__init__(ctx.past)
        self._told = partial(ctx.game.told, table, ctx.past, seat)

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        entries = (told.entry for told in self._told() if told.rows)
        return (entry for entry in entries if last is None or entry.number <= last)


def require_faces_fit(line: str, table: Table, ctx: Context, seat: Seat) -> None:
    """Refuse the faces in or beside a seat's line, if they are wrong by what that seat knows."""
    try:
        keys = {argument.key for argument, _ in match_arguments(verb_of(line, table, ctx), line)}
        if not ctx.dice.has_given_faces and keys.isdisjoint(REAL_DICE_OPTIONS):
            return
        known, known_ctx = as_known(table, ctx)
        strangers = ctx.game.sturdy_strangers(known, seat)
        known = known.put(*strangers)
        known_ctx = replace(known_ctx, past=_ToldPast(table, ctx, seat))
        call = permitted_call(line, known, known_ctx)
    except Refusal:
        # The line has some other fault, and is refused for that when it is played.
        return
    listed = call.faces or ctx.dice.listed
    named = {who.id for value in call.arguments.values() for who in characters_in(value)}
    # Even a foe whose numbers are disclosed has secrets that decide how many dice fall, such as initiative.
    if any(who.id in named for who in strangers) or None in listed.faces:
        misfit = _misfit_in_any_outcome(call, known, known_ctx, Given(listed.faces))
    else:
        given = listed if listed.then == "refuse" else Given(listed.faces)
        misfit = _rehearse(call, known, known_ctx, given, (), counted=True).misfit
    if misfit:
        raise misfit


def _misfit_in_any_outcome(call: Call, known: Table, ctx: Context, given: Given) -> Misfit | None:
    """Find a face that some outcome calls for, and that none can use."""
    trials = []
    for outcome in _OUTCOMES:
        trial = _rehearse(call, known, ctx, given, outcome, counted=False)
        if trial.used >= len(given.faces):
            return None
        trials.append(trial)
    return max(trials, key=lambda trial: (trial.used, trial.misfit is not None)).misfit


def _rehearse(
    call: Call, known: Table, ctx: Context, given: Given, outcome: Sequence[bool], *, counted: bool
) -> _Trial:
    """Run a command and throw its result away. If the faces are `counted`, none may be left over."""
    dice = Dice(_steady_roller(), given)
    ctx = replace(
        ctx, dice=dice, supposed=iter(outcome), force=call.force, typed=call.typed, forced=[], remarks=[]
    )
    try:
        result = call.verb.run(known, ctx, **call.arguments)
        if isinstance(result, tuple):
            ctx.game.settle(known, result[0], ctx)
        if counted:
            dice.finish()
    except Misfit as misfit:
        # A die that the program rolled aside may have decided how many more fell.
        is_by_chance = counted and len(dice.faces) > dice.used
        return _Trial(dice.used, None if is_by_chance else misfit)
    except Refusal:
        pass
    return _Trial(dice.used, None)


def _steady_roller() -> Roller:
    """Make dice that fall the same way in every rehearsal, and that vary so that a tie is broken."""
    rolls = count()
    return lambda sides: (sides // 2 + next(rolls)) % sides + 1
