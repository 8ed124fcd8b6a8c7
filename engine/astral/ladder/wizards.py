"""Wizards join, leave, and bring changes from ArchMage."""

from collections.abc import Mapping
from typing import Annotated

from engine.astral.events import RankChanged, WizardJoined, WizardLeft
from engine.astral.ladder.ranks import apply_change, change_rank
from engine.astral.state import AstralContext, Ladder, Wizard
from engine.core.check import Term
from engine.core.commands.kinds import MAX_NUMBER, Name, Someone, Whole
from engine.core.commands.power import Power
from engine.core.commands.verb import Outcome, Verbs
from engine.refusal import Illegal

verb = Verbs()

RANK = Whole(1, 100_000)
MAGIC = Whole(0, MAX_NUMBER)
Who = Annotated[Wizard, Someone(), "Wizard"]


def _require_no_wizard(table: Ladder, ctx: AstralContext, arguments: Mapping[str, object]) -> None:
    assert ctx.seat
    if held := table.held_by(ctx.seat):
        raise Illegal(f"{ctx.seat.name} has a wizard already: {held[0].name}.")


@verb("New wizard", rule="A34", seats=Power(guard=_require_no_wizard))
def wizard(
    table: Ladder,
    ctx: AstralContext,
    name: Annotated[str, Name(), "Name"],
    *,
    rank: Annotated[int | None, RANK, "Rank in ArchMage"] = None,
    peak: Annotated[int | None, RANK, "Highest Rank there"] = None,
    magic: Annotated[int | None, MAGIC, "Magic Points there"] = None,
) -> Outcome[Ladder]:
    """Add a wizard. Only a name is needed. One from the game ArchMage keeps their Rank and Magic Points."""
    table.check_name_free(name)
    rank = rank or table.rules.starting_rank
    peak = peak or rank
    check_peak(peak, rank)
    least_magic = peak * table.rules.magic_per_rank
    if magic is not None and magic < least_magic:
        ctx.remark(f"{name} has {least_magic} Magic Points, not {magic}: a peak of {peak} gives that many.")
    magic = max(magic or 0, least_magic)
    check_magic(table, magic)
    joined = Wizard(id=table.next_id(), name=name, rank=rank, peak=peak, magic=magic)
    if ctx.seat:
        table = table.with_seat(table.seats[ctx.seat.name].but(characters=(joined.id,)))
    return table.put(joined), [WizardJoined(name, rank, peak, magic)]


def check_peak(peak: int, rank: int) -> None:
    if peak < rank:
        raise Illegal(f"The peak is the highest Rank ever held, so it cannot be {peak} at Rank {rank}.")


def check_magic(table: Ladder, magic: int) -> None:
    if magic < table.rules.least_magic:
        raise Illegal(
            f"{magic} Magic Points are too few: the smallest legal build takes {table.rules.least_magic}."
        )


@verb("Rank change from ArchMage", rule="A34")
def archmage(
    table: Ladder,
    ctx: AstralContext,
    who: Who,
    *,
    rank: Annotated[int, RANK, "Rank now"],
    peak: Annotated[int | None, RANK, "Highest Rank, if new"] = None,
    magic: Annotated[int | None, MAGIC, "Magic Points, if more"] = None,
) -> Outcome[Ladder]:
    """Bring over Ranks won or lost in ArchMage. They count in full; the peak and Magic Points never fall."""
    raised = who.but(peak=max(who.peak, peak or 0), magic=max(who.magic, magic or 0))
    change = change_rank(raised, [Term("in ArchMage", rank - who.rank)], table.rules)
    change = change.but(magic_before=who.magic)
    if (change.after, change.peak, change.magic) == (who.rank, who.peak, who.magic):
        raise Illegal(f"That changes nothing: {who.name} is at Rank {rank} already.")
    if peak is not None and peak < change.peak:
        ctx.unused("peak", because=f"{who.name} has reached {change.peak}, and a peak never falls")
    if magic is not None and magic < change.magic:
        ctx.unused("magic", because=f"{who.name} has {change.magic} Magic Points, which never fall")
    return table.put(apply_change(who, change)), [RankChanged(change)]


@verb("Remove a wizard")
def remove(table: Ladder, ctx: AstralContext, who: Who) -> Outcome[Ladder]:
    """Take a wizard off the ladder. Their past duels stay."""
    if table.duel_of(who.id):
        raise Illegal(f"{who.name} is in a duel. Finish it or call it off first.")
    if table.club:
        present = tuple(wizard_id for wizard_id in table.club.present if wizard_id != who.id)
        night = table.club.but(present=present) if present else None
        table = table.but(club=night)
    return table.without(who), [WizardLeft(who.name)]
