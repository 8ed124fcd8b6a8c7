"""A ladder as one seat is shown it."""

from itertools import islice

from msgspec.structs import replace

from engine.astral import show
from engine.astral.apart.naming import held_in
from engine.astral.ladder.club import next_pairs, standings
from engine.astral.ladder.past_duels import FinishedDuel, finished_duels
from engine.astral.state import AstralContext, Duel, Ladder, Wizard
from engine.astral.traditions import tradition_of
from engine.astral.views.acts import NEW_WIZARD, actions_of, asks_of
from engine.astral.views.bouts import finished_bout, in_brief, live_bout
from engine.astral.views.telling import told
from engine.core.knowledge.offers import plain_view
from engine.core.seat import Seat
from engine.core.seat_view import Bout, Duelling, Face, Line, Rung, SeatView, Section, Sheet

MOST_BOUTS = 16
MOST_RESULTS = 20


def seat_view(table: Ladder, ctx: AstralContext, seat: Seat) -> SeatView:
    wizards = table.held_by(seat)
    running = sorted(table.duels, key=lambda duel: _place_of(duel, seat))
    own = running[0] if running and held_in(running[0], seat) else None
    heading = show.duel_summary(own) if own else show.summary(table)
    view = plain_view(ctx.game.title, heading, seat, told(ctx.past, seat))

    actions = [action for who in wizards for action in actions_of(who, table, ctx)]
    if not wizards and not seat.only_watches:
        actions.append(NEW_WIZARD)
    asks = [ask for who in wizards for ask in asks_of(who, table)]
    finished = list(islice(finished_duels(ctx.past), MOST_RESULTS))
    duelling = Duelling(
        ladder=_ladder(table, ctx, seat),
        bouts=_bouts(running, finished, table, ctx, seat),
        results=tuple(f"{ended.number}. {ended.headline()}" for _, ended in finished),
    )
    view = replace(
        view,
        sheets=tuple(_sheet(who, table, ctx) for who in wizards),
        actions=(*actions, *view.actions),
        asks=(*asks, *view.asks),
        duel=_with_club(duelling, table, seat),
    )
    # Someone who is not duelling is told whose turn it is only while there is one duel to mean.
    followed = own or (running[0] if len(running) == 1 else None)
    if followed is None:
        return view
    mover = followed.mover
    return replace(view, turn=mover.name, next=followed.foe.name, my_turn=seat.holds(mover.id))


def _place_of(duel: Duel, seat: Seat) -> tuple[bool, bool, bool]:
    """Put first a duel that waits on the seat, then its others, then those that have begun."""
    return not seat.holds(duel.mover.id), not held_in(duel, seat), not duel.has_begun


def _bouts(
    running: list[Duel], finished: list[FinishedDuel], table: Ladder, ctx: AstralContext, seat: Seat
) -> tuple[Bout, ...]:
    bouts = [live_bout(duel, table, ctx, seat) for duel in running[:MOST_BOUTS]]
    if not any(bout.mine for bout in bouts):
        own = [past_duel for past_duel in finished if held_in(past_duel.ended.duel, seat)]
        if own:
            bouts.insert(0, finished_bout(own[0], table, ctx, seat))
        elif finished and all(bout.title != finished[0].ended.duel.title for bout in bouts):
            bouts.append(finished_bout(finished[0], table, ctx, seat))
    return (*bouts[:1], *map(in_brief, bouts[1:]))


def _record(wins: int, draws: int, losses: int) -> str:
    return f"{wins} won, {draws} drawn, {losses} lost"


def _rung(place: int, who: Wizard, table: Ladder, seat: Seat) -> Rung:
    doing = "the computer" if who.computer else ""
    if duel := table.duel_of(who.id):
        other = duel.opponent_of(who.id).name
        doing = f"challenging {other}" if who.id == duel.challenger.id else f"challenged by {other}"
        if duel.has_begun:
            doing = f"duelling {other}"
    record = _record(who.wins, who.draws, who.losses)
    return Rung(
        place, who.name, Face(who.name), who.rank, who.peak, who.magic, record, doing, seat.holds(who.id)
    )


def _ladder(table: Ladder, ctx: AstralContext, seat: Seat) -> tuple[Rung, ...]:
    joined = {who.id: index for index, who in enumerate(table.roster())}
    return tuple(
        replace(
            _rung(place, who, table, seat),
            tradition=tradition_of(who, table, ctx.content),
            joined=joined[who.id],
        )
        for place, who in enumerate(table.by_rank(), 1)
    )


def _with_club(duelling: Duelling, table: Ladder, seat: Seat) -> Duelling:
    if table.club is None:
        return duelling
    rungs = [
        replace(_rung(place, row.wizard, table, seat), record=_record(row.wins, row.draws, row.losses))
        for place, row in standings(table)
    ]
    pairings = [f"{challenger.name} challenges {rival.name}" for challenger, rival in next_pairs(table)]
    return replace(duelling, club=tuple(rungs), pairings=tuple(pairings))


def _sheet(who: Wizard, table: Ladder, ctx: AstralContext) -> Sheet:
    by_section: dict[str, list[Line]] = {}
    for printed in show.printed_sheet(who):
        by_section.setdefault(printed.section, []).append(Line(printed.label, printed.value))
    standing, *sections = (Section(title, tuple(lines)) for title, lines in by_section.items())
    tradition = ctx.content.traditions.known[tradition_of(who, table, ctx.content)]
    return Sheet(who.name, tradition.name, Face(who.name), tiles=standing.lines, sections=tuple(sections))
