"""Ends the live duel."""

from collections import Counter

from engine.astral.events import CoachSwitched, DuelEnded, Ending, Moved, RankChange
from engine.astral.ladder.ranks import applied, month_of, rank_changes
from engine.astral.state import AstralContext, Duel, Duelist, Ladder, Meeting


def finish(
    table: Ladder, ctx: AstralContext, ending: Ending, winner: Duelist | None
) -> tuple[Ladder, DuelEnded]:
    duel = table.live_duel()
    # Undoing the call for the coach does not unsee its advice.
    if any(entry.of_kind(CoachSwitched) for entry in ctx.past.taken_back(duel.entry)):
        duel = duel.but(coached=True)
    changes: tuple[RankChange, ...] = ()
    if duel.ranked and winner is not None:
        loser = duel.rival if winner.id == duel.challenger.id else duel.challenger
        changes = rank_changes(table, winner, loser, ending)
        table = _recorded(table, month_of(duel), *changes)
    elif duel.ranked:
        wizards = (table.characters[one.id] for one in duel.duelists)
        table = table.put(*(wizard.but(draws=wizard.draws + 1) for wizard in wizards))
    winner_id = winner.id if winner else None
    if table.club and all(one.id in table.club.present for one in duel.duelists):
        meeting = Meeting(duel.challenger.id, duel.rival.id, winner_id)
        table = table.but(club=table.club.but(meetings=(*table.club.meetings, meeting)))
    table = table.but(duel=None, duels_fought=table.duels_fought + 1)
    return table, DuelEnded(
        table.duels_fought, duel, ending, winner_id, changes, _takebacks(table, duel, ctx)
    )


def _recorded(table: Ladder, month: str, win: RankChange, loss: RankChange) -> Ladder:
    winner, loser = (applied(table.characters[change.id], change) for change in (win, loss))
    winner = winner.but(
        wins=winner.wins + 1, beaten=winner.beaten | {loser.id: winner.beaten.get(loser.id, 0) + 1}
    )
    loser = loser.but(losses=loser.losses + 1)
    return table.put(
        *(one.but(months_paid=tuple(sorted({*one.months_paid, month}))) for one in (winner, loser))
    )


def _takebacks(table: Ladder, duel: Duel, ctx: AstralContext) -> dict[str, int]:
    movers: Counter[str] = Counter()
    for entry in ctx.past.taken_back(duel.entry):
        turns = [move.turn for move in entry.of_kind(Moved)]
        turns += [end.duel.turn for end in entry.of_kind(DuelEnded) if end.ending == "fled"]
        if turns:
            movers[duel.but(turn=turns[0]).mover.id] += 1
    return {who: count for who, count in movers.items() if not table.characters[who].computer}
