"""The tables of the rule book."""

from engine.astral.content import RankTable, Rules
from engine.astral.duel.actions import ROLLED
from engine.core.chart import Chart, with_sign


def charts(rules: Rules) -> list[Chart]:
    return [_actions(rules), _ranks(rules.ranks, rules.magic_per_rank)]


def _actions(rules: Rules) -> Chart:
    rows = tuple((action.title(), stats.mover.title(), stats.foe.title()) for action, stats in ROLLED.items())
    about = f"Each wizard adds a Stat to a d{rules.die}. Nothing happens unless the mover's total is higher."
    return Chart("Rolled actions", about, ("Action", "Mover adds", "Foe adds"), rows)


def _ranks(ranks: RankTable, magic_per_rank: int) -> Chart:
    stakes = {
        f"Loser {ranks.gap} or more above": ranks.upset,
        f"Loser within {ranks.gap - 1}": ranks.even,
        f"Loser {ranks.gap} or more below": ranks.expected,
    }
    rows = (
        *((case, with_sign(stake), with_sign(-stake)) for case, stake in stakes.items()),
        ("Wiped out, besides", "", with_sign(-ranks.humiliation)),
        (f"Peak under {ranks.protected_below}, instead", "", with_sign(ranks.novice_loss)),
        ("Month's first duel", with_sign(ranks.monthly), with_sign(ranks.monthly)),
    )
    about = f"The gap is in Rank as the duel began. Each Rank of the peak is {magic_per_rank} Magic Points."
    return Chart("Ranks won and lost", about, ("Case", "Winner", "Loser"), rows)
