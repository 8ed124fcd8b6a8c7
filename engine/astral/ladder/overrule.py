"""What `set` may change on a wizard."""

from engine.astral.content import STATS
from engine.astral.events import RankChanged
from engine.astral.ladder.ranks import apply_change, change_rank
from engine.astral.ladder.wizards import MAGIC, RANK, check_magic, check_peak
from engine.astral.state import Ladder, Wizard
from engine.core.check import Term
from engine.core.commands.kinds import Whole
from engine.core.commands.verb import Argument, Outcome
from engine.core.events import Event, Overruled
from engine.refusal import Illegal

SETTABLE = (
    Argument("rank", RANK, "Rank"),
    Argument("peak", RANK, "Peak Rank"),
    Argument("magic", MAGIC, "Magic Points"),
    *(Argument(stat, Whole(0), f"{stat.title()}, in a duel") for stat in STATS),
    Argument("feint", Whole(0), "Feint bonus, in a duel"),
    Argument("dodge", Whole(0), "Dodge bonus, in a duel"),
)


def overrule(table: Ladder, who: Wizard, field: str, value: int) -> Outcome[Ladder]:
    """Set one of the `SETTABLE` fields."""
    if field == "rank":
        return _overrule_rank(table, who, value)
    if field == "peak":
        return _overrule_peak(table, who, value)
    if field == "magic":
        check_magic(table, value)
        return table.put(who.but(magic=value)), [Overruled(who.name, "magic", str(who.magic), str(value))]
    return _overrule_stance(table, who, field, value)


def _overrule_rank(table: Ladder, who: Wizard, rank: int) -> Outcome[Ladder]:
    change = change_rank(who, [Term("by overruling", rank - who.rank)], table.rules)
    if rank <= who.peak:
        # With no new peak, Magic Points that were overruled earlier stay as they were set.
        change = change.but(magic=who.magic)
    return table.put(apply_change(who, change)), [RankChanged(change)]


def _overrule_peak(table: Ladder, who: Wizard, peak: int) -> Outcome[Ladder]:
    check_peak(peak, who.rank)
    # Magic Points follow the peak, unless ArchMage put them above it.
    per_rank = table.rules.magic_per_rank
    least = who.magic if who.magic > who.peak * per_rank else table.rules.least_magic
    magic = max(peak * per_rank, least)
    events: list[Event] = [Overruled(who.name, "peak", str(who.peak), str(peak))]
    if magic != who.magic:
        events.append(Overruled(who.name, "magic", str(who.magic), str(magic)))
    return table.put(who.but(peak=peak, magic=magic)), events


def _overrule_stance(table: Ladder, who: Wizard, field: str, value: int) -> Outcome[Ladder]:
    duel = table.facing(table.duel_of(who.id) or table.duel).live_duel()
    duelist = duel.duelist(who.id)
    if duelist is None:
        raise Illegal(f"{who.name} is not in this duel.")
    if field in STATS:
        before = duelist.stats[field]
        stance = duelist.stance.but(stats=duelist.stats | {field: value})
    elif field == "feint":
        before = duelist.stance.feint
        stance = duelist.stance.but(feint=value)
    else:
        before = duelist.stance.dodge
        stance = duelist.stance.but(dodge=value)
    if not stance.points:
        raise Illegal(f"That would leave {who.name} no points. A duel ends by an Attack, flee or draw.")
    changed = table.with_duel(duel.put(duelist.but(stance=stance)))
    return changed, [Overruled(who.name, field, str(before), str(value))]
