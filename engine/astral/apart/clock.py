"""The optional move clock. It is judged from the time in the context, and only when a win is claimed."""

import re
from collections.abc import Sequence
from typing import Annotated

from engine.astral.apart.naming import DuelVerbs, duel_meant, in_own_duel, marks_of
from engine.astral.duel.aftermath import finish
from engine.astral.events import UNIT_SECONDS, ClockSet, time_in_words
from engine.astral.state import AstralContext, Ladder, Wizard
from engine.core.commands.kinds import Kind, Someone
from engine.core.commands.verb import Outcome, Verbs
from engine.core.scope import Scope
from engine.refusal import Illegal, Malformed
from engine.words import cited

verb = DuelVerbs()
ladder_verb = Verbs()

OFF = "off"
MOST_DAYS = 60
USUAL_CLOCKS = (OFF, "30s", "2m", "10m", "1d", "3d")


class Allowance(Kind[int]):
    """The real time allowed for a move, read as seconds. "off" is 0."""

    shape = "TIME"
    open = True

    def value(self, text: str, scope: Scope) -> int:
        typed = text.strip().lower()
        if typed in (OFF, "no", "none", "0"):
            return 0
        found = re.fullmatch(r"([0-9]{1,9}) *([a-z]+)", typed)
        for unit, seconds in UNIT_SECONDS.items():
            if found and unit.startswith(found[2].removesuffix("s") or "s"):
                allowed = int(found[1]) * seconds
                if allowed > MOST_DAYS * UNIT_SECONDS["day"]:
                    raise Malformed(f"A move clock allows at most {MOST_DAYS} days.")
                return allowed
        raise Malformed(
            f"{cited(text)} is not a time for a move. Give one such as 30s, 2m, 12h or 3d, or off."
        )

    def choices(self, scope: Scope) -> Sequence[str]:
        return USUAL_CLOCKS


@ladder_verb("Move clock")
def move_clock(
    table: Ladder,
    ctx: AstralContext,
    time: Annotated[int, Allowance(), "Time for a move, or off"],
    *,
    duel: Annotated[Wizard | None, Someone(), "A wizard, to set only their duel's"] = None,
) -> Outcome[Ladder]:
    """Set the real time allowed for each move in duels to come. With duel=, set that duel's, and start it
    afresh.
    """
    if duel is None:
        return table.but(clock=time), [ClockSet(time)]
    meant = duel_meant(table, None, duel)
    assert meant
    due = ctx.now + time if time and meant.has_begun else 0
    return table.with_duel(meant.but(clock=time, due=due)), [ClockSet(time, meant.title), *marks_of(meant)]


@verb("Claim the win on time", rule="A26", seats=in_own_duel())
def claim(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Win a duel in which the other wizard's time for a move is up. They lose as if they had fled. Until
    it is claimed, a late move counts.
    """
    duel = table.live_duel()
    if not duel.clock:
        raise Illegal("This duel has no move clock.")
    if ctx.seat and not ctx.seat.holds(duel.foe.id):
        raise Illegal(f"It is {duel.mover.name}'s move, so only {duel.foe.name} could claim the win.")
    if ctx.now < duel.due:
        raise Illegal(f"{duel.mover.name} still has {time_in_words(duel.due - ctx.now)} to move.")
    table, ended = finish(table, ctx, "fled", duel.foe, timed_out=True)
    return table, [ended]
