"""A challenge or a duel as a seat is shown it. It holds only what has been announced."""

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from engine.astral.apart.naming import held_in
from engine.astral.content import STATS
from engine.astral.events import DuelEnded, RolledOff, Transformed, time_in_words
from engine.astral.ladder.past_duels import FinishedDuel
from engine.astral.state import AstralContext, Duel, Duelist, Ladder
from engine.astral.traditions import tradition_of
from engine.astral.views.stories import Story, story_of
from engine.core.seat import Seat
from engine.core.seat_view import Bout, Face, Fighter, Gauge

LATEST_TURNS = 4
"""How much is sent of a duel that is not the first to be shown."""


class Staging(Struct, frozen=True):
    """What the arena's stage is painted from. The numbers of history's entries are left out."""

    duel: Duel
    move: RolledOff | Transformed | None = None
    ended: DuelEnded | None = None


def live_bout(duel: Duel, table: Ladder, ctx: AstralContext, seat: Seat) -> Bout:
    step = f"{duel.mover.name} to {duel.awaits}"
    bout = _bout(duel, None, story_of(duel, table, ctx), table, ctx, seat)
    return replace(
        bout,
        status=f"Turn {duel.turn}: {step}" if duel.has_begun else step,
        clock=time_in_words(duel.clock),
        due=duel.due,
        coach=ctx.coach(table.facing(duel)) if duel.coach and bout.mine else "",
    )


def finished_bout(finished: FinishedDuel, table: Ladder, ctx: AstralContext, seat: Seat) -> Bout:
    ended = finished.ended
    story = story_of(ended.duel, table, ctx, finished.last_entry)
    bout = _bout(ended.duel, ended, story, table, ctx, seat)
    headline, *result = ended.words().splitlines()
    return replace(bout, phase="over", status=headline, result=tuple(result))


def in_brief(bout: Bout) -> Bout:
    return replace(bout, history=bout.history[-LATEST_TURNS:], tale=bout.tale[-LATEST_TURNS:])


def _bout(
    duel: Duel, ended: DuelEnded | None, story: Story, table: Ladder, ctx: AstralContext, seat: Seat
) -> Bout:
    fighters = []
    for duelist in duel.duelists:
        wizard = table.characters.get(duelist.id)
        is_built = len(duelist.build) == len(STATS)
        fighter = Fighter(
            duelist.name,
            duelist.rank,
            magic=duel.fielded(wizard).magic if wizard and not is_built else sum(duelist.build.values()),
            face=Face(duelist.name),
            tradition=tradition_of(duelist, table, ctx.content),
            stats=_gauges(duelist),
            bonuses=() if ended else tuple(duelist.stance.bonuses),
            mine=seat.holds(duelist.id),
            to_act=ended is None and duelist.id == duel.mover.id,
            won=ended is not None and duelist.id == ended.winner,
        )
        fighters.append(fighter)
    return Bout(
        duel.title,
        duel.awaits,
        status="",
        fighters=tuple(fighters),
        ranked=duel.ranked,
        mine=bool(held_in(duel, seat)),
        turn=duel.turn,
        history=story.turns,
        tale=story.tale,
        stage=to_builtins(_staging(duel, ended, story)),
    )


def _gauges(duelist: Duelist) -> tuple[Gauge, ...]:
    gauges = []
    for stat in STATS:
        if stat in duelist.stats:
            points = duelist.stats[stat]
            # A Transform can lift a Stat above what it began as.
            most = max(points, duelist.build[stat])
            gauges.append(Gauge(stat.title(), "score", points, most, str(points)))
    return tuple(gauges)


def _staging(duel: Duel, ended: DuelEnded | None, story: Story) -> Staging:
    shown = Duel(duel.challenger, duel.rival, duel.day, 0, duel.ranked, duel.turn, coached=duel.coached)
    last = story.moves[-1] if story.moves else None
    move = last if isinstance(last, RolledOff | Transformed) else None
    return Staging(shown, move, replace(ended, duel=shown) if ended else None)
