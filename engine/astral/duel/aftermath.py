"""Ends the live duel."""

from collections import Counter

from engine.astral.apart.entries import withdrawn
from engine.astral.events import CoachSwitched, DuelEnded, Ending, Moved, RankChange
from engine.astral.ladder.ranks import apply_change, month_of, rank_changes
from engine.astral.state import AstralContext, Duel, Duelist, Ladder, Meeting, Wizard
from engine.core.history import Entry


def finish(
    table: Ladder, ctx: AstralContext, ending: Ending, winner: Duelist | None, timed_out: bool = False
) -> tuple[Ladder, DuelEnded]:
    """Take the duel off the table, and record its result on the ladder and at the club night."""
    duel = table.live_duel()
    undone = withdrawn(duel, ctx.past)
    # Undoing the call for the coach does not unsee its advice.
    if any(entry.of_kind(CoachSwitched) for entry in undone):
        duel = duel.but(coached=True)

    changes: tuple[RankChange, ...] = ()
    if duel.ranked and winner:
        win, loss = rank_changes(table, winner, duel.opponent_of(winner.id), ending)
        changes = (win, loss)
        table = _record_win(table, month_of(duel), win, loss)
    elif duel.ranked:
        table = _record_draw(table, duel)

    winner_id = winner.id if winner else None
    table = _record_meeting(table, Meeting(duel.challenger.id, duel.rival.id, winner_id))
    table = table.but(duel=None, duels_fought=table.duels_fought + 1)
    takebacks = _count_takebacks(table, duel, undone)
    return table, DuelEnded(table.duels_fought, duel, ending, winner_id, changes, takebacks, timed_out)


def _record_win(table: Ladder, month: str, win: RankChange, loss: RankChange) -> Ladder:
    winner = apply_change(table.characters[win.id], win)
    loser = apply_change(table.characters[loss.id], loss)
    beaten = winner.beaten | {loser.id: winner.beaten.get(loser.id, 0) + 1}
    winner = winner.but(wins=winner.wins + 1, beaten=beaten)
    loser = loser.but(losses=loser.losses + 1)
    return table.put(_mark_paid(winner, month), _mark_paid(loser, month))


def _mark_paid(wizard: Wizard, month: str) -> Wizard:
    return wizard.but(months_paid=tuple(sorted({*wizard.months_paid, month})))


def _record_draw(table: Ladder, duel: Duel) -> Ladder:
    for duelist in duel.duelists:
        wizard = table.characters[duelist.id]
        table = table.put(wizard.but(draws=wizard.draws + 1))
    return table


def _record_meeting(table: Ladder, meeting: Meeting) -> Ladder:
    """Count a duel for the club night, if both wizards are at one."""
    night = table.club
    if night and meeting.challenger in night.present and meeting.rival in night.present:
        return table.but(club=night.but(meetings=(*night.meetings, meeting)))
    return table


def _count_takebacks(table: Ladder, duel: Duel, undone: list[Entry]) -> dict[str, int]:
    """Count the undone moves by their mover's id. The computer's are not counted."""
    counts: Counter[str] = Counter()
    for entry in undone:
        turn = _turn_taken(entry)
        if turn is None:
            continue
        mover = duel.but(turn=turn).mover
        if not table.is_computer(mover.id):
            counts[mover.id] += 1
    return dict(counts)


def _turn_taken(entry: Entry) -> int | None:
    """Return the turn on which an entry's move was made. Fleeing is a move, and a draw is not."""
    for moved in entry.of_kind(Moved):
        return moved.turn
    for ended in entry.of_kind(DuelEnded):
        if ended.ending == "fled" and not ended.timed_out:
            return ended.duel.turn
    return None
