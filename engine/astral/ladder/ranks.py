"""What a result does to Rank, peak and Magic Points."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.astral.content import RankTable, Rules
from engine.astral.events import Ending, RankChange
from engine.astral.state import Duel, Duelist, Ladder, Wizard
from engine.core.check import Term, total

RANKS_GRAPHED = 50


def month_of(duel: Duel) -> str:
    return f"{duel.day.year:04}-{duel.day.month:02}"


def change_rank(wizard: Wizard, reasons: Sequence[Term], rules: Rules) -> RankChange:
    """Work out the Rank, peak and Magic Points that these gains and losses lead to.

    They are summed before the peak moves, so no peak is set that was never held.
    """
    floor = rules.ranks.floor
    rank = wizard.rank + total(reasons)
    if rank < floor:
        reasons = [*reasons, Term(f"as Rank stops at {floor} (house rule)", floor - rank)]
        rank = floor
    peak = max(wizard.peak, rank)
    magic = max(wizard.magic, peak * rules.magic_per_rank)
    return RankChange(wizard.id, wizard.name, wizard.rank, rank, peak, wizard.magic, magic, tuple(reasons))


def apply_change(wizard: Wizard, change: RankChange) -> Wizard:
    earlier = (*wizard.earlier_ranks, wizard.rank)[-RANKS_GRAPHED:]
    return wizard.but(rank=change.after, peak=change.peak, magic=change.magic, earlier_ranks=earlier)


class _Stake(NamedTuple):
    """The Ranks that change hands, and where each duelist stands as the other sees it."""

    ranks: int
    loser_is: str
    winner_is: str


def _stake(winner: Duelist, loser: Duelist, ranks: RankTable) -> _Stake:
    above = f"{ranks.gap} or more Ranks above"
    below = f"{ranks.gap} or more Ranks below"
    near = f"within {ranks.gap - 1} Ranks"
    if loser.rank - winner.rank >= ranks.gap:
        return _Stake(ranks.upset, loser_is=above, winner_is=below)
    if winner.rank - loser.rank >= ranks.gap:
        return _Stake(ranks.expected, loser_is=below, winner_is=above)
    return _Stake(ranks.even, loser_is=near, winner_is=near)


def rank_changes(
    table: Ladder, winner: Duelist, loser: Duelist, ending: Ending
) -> tuple[RankChange, RankChange]:
    """Return the winner's change and the loser's, were the live duel ranked and to end in this way."""
    ranks = table.rules.ranks
    stake = _stake(winner, loser, ranks)
    gains = [Term(f"for beating a rival {stake.loser_is}", stake.ranks)]
    if loser.peak < ranks.protected_below:
        reason = f"for losing before first reaching Rank {ranks.protected_below}"
        if ranks.novice_loss > 0:
            reason = f"for losing, which earns Rank until you first reach {ranks.protected_below}"
        losses = [Term(reason, ranks.novice_loss)]
    else:
        losses = [Term(f"for losing to a rival {stake.winner_is}", -stake.ranks)]
        if ending == "wiped out":
            losses.append(Term("for the humiliation of being wiped out", -ranks.humiliation))
    return _with_monthly_bonus(table, winner, gains), _with_monthly_bonus(table, loser, losses)


def _with_monthly_bonus(table: Ladder, duelist: Duelist, reasons: list[Term]) -> RankChange:
    wizard = table.characters[duelist.id]
    if month_of(table.live_duel()) not in wizard.months_paid:
        reasons = [*reasons, Term("for the month's first duel", table.rules.ranks.monthly)]
    return change_rank(wizard, reasons, table.rules)
