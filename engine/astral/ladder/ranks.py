"""What a result does to Rank, peak and Magic Points."""

from collections.abc import Sequence

from engine.astral.content import Rules
from engine.astral.events import Ending, RankChange
from engine.astral.state import Duel, Duelist, Ladder, Wizard
from engine.core.check import Term, total

RANKS_GRAPHED = 50


def month_of(duel: Duel) -> str:
    return f"{duel.day.year:04}-{duel.day.month:02}"


def shifted(wizard: Wizard, reasons: Sequence[Term], rules: Rules) -> RankChange:
    """The changes are summed before the peak moves, so no peak is set that was never held."""
    rank = wizard.rank + total(reasons)
    if rank < rules.ranks.floor:
        reasons = [
            *reasons,
            Term(f"as Rank stops at {rules.ranks.floor} (house rule)", rules.ranks.floor - rank),
        ]
        rank = rules.ranks.floor
    peak = max(wizard.peak, rank)
    magic = max(wizard.magic, peak * rules.magic_per_rank)
    return RankChange(wizard.id, wizard.name, wizard.rank, rank, peak, wizard.magic, magic, tuple(reasons))


def applied(wizard: Wizard, change: RankChange) -> Wizard:
    earlier = (*wizard.earlier_ranks, wizard.rank)[-RANKS_GRAPHED:]
    return wizard.but(rank=change.after, peak=change.peak, magic=change.magic, earlier_ranks=earlier)


def rank_changes(
    table: Ladder, winner: Duelist, loser: Duelist, ending: Ending
) -> tuple[RankChange, RankChange]:
    """The winner's and the loser's, were the live duel ranked and to end so."""
    ranks, month = table.rules.ranks, month_of(table.live_duel())
    if loser.rank - winner.rank >= ranks.gap:
        stake, beaten, victor = (
            ranks.upset,
            f"{ranks.gap} or more Ranks above",
            f"{ranks.gap} or more Ranks below",
        )
    elif winner.rank - loser.rank >= ranks.gap:
        stake, beaten, victor = (
            ranks.expected,
            f"{ranks.gap} or more Ranks below",
            f"{ranks.gap} or more Ranks above",
        )
    else:
        stake = ranks.even
        beaten = victor = f"within {ranks.gap - 1} Ranks"
    if loser.peak < ranks.protected_below:
        losses = [Term(f"for losing, never having made Rank {ranks.protected_below}", ranks.novice_loss)]
    else:
        losses = [Term(f"for losing to a rival {victor}", -stake)]
        if ending == "wiped out":
            losses.append(Term("for the humiliation of being wiped out", -ranks.humiliation))

    def change(duelist: Duelist, reasons: list[Term]) -> RankChange:
        wizard = table.characters[duelist.id]
        monthly = [] if month in wizard.months_paid else [Term("for the month's first duel", ranks.monthly)]
        return shifted(wizard, reasons + monthly, table.rules)

    return change(winner, [Term(f"for beating a rival {beaten}", stake)]), change(loser, losses)
