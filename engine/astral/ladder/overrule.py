"""What `set` may change on a wizard."""

from engine.astral.content import STATS
from engine.astral.events import RankChanged
from engine.astral.ladder.ranks import applied, shifted
from engine.astral.ladder.wizards import MAGIC, RANK, check_magic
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
    *(Argument(bonus, Whole(0), f"{bonus.title()} bonus, in a duel") for bonus in ("feint", "dodge")),
)


def overrule(table: Ladder, who: Wizard, field: str, value: int) -> Outcome[Ladder]:
    if field not in ("rank", "peak", "magic"):
        return _overrule_stance(table, who, field, value)
    events: list[Event] = [Overruled(who.name, field, str(getattr(who, field)), str(value))]
    if field == "rank":
        change = shifted(who, [Term("by overruling", value - who.rank)], table.rules)
        change = change if value > who.peak else change.but(magic=who.magic)
        return table.put(applied(who, change)), [RankChanged(change)]
    if field == "magic":
        check_magic(table, value)
        return table.put(who.but(magic=value)), events
    if value < who.rank:
        raise Illegal(f"The peak is the highest Rank ever held, so it cannot be {value} at Rank {who.rank}.")
    # Magic Points follow the peak, unless ArchMage put them above it.
    per_rank = table.rules.magic_per_rank
    magic = max(value * per_rank, who.magic if who.magic > who.peak * per_rank else table.rules.least_magic)
    if magic != who.magic:
        events.append(Overruled(who.name, "magic", str(who.magic), str(magic)))
    return table.put(who.but(peak=value, magic=magic)), events


def _overrule_stance(table: Ladder, who: Wizard, field: str, value: int) -> Outcome[Ladder]:
    duel = table.live_duel()
    duelist = duel.duelist(who.id)
    if duelist is None:
        raise Illegal(f"{who.name} is not in this duel.")
    if field in STATS:
        before, stance = duelist.stats[field], duelist.stance.but(stats=duelist.stats | {field: value})
    else:
        before, stance = getattr(duelist.stance, field), duelist.stance.but(**{field: value})
    if not stance.points:
        raise Illegal(f"That would leave {who.name} no points. A duel ends by an Attack, flee or draw.")
    changed = table.but(duel=duel.put(duelist.but(stance=stance)))
    return changed, [Overruled(who.name, field, str(before), str(value))]
