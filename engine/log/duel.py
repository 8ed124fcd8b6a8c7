"""The rows of what happens in Astral Warriors."""

from engine.astral.events import DuelEnded, RankChange, RankChanged, RolledOff, Transformed
from engine.core.events import Event
from engine.log.rows import Row, amount_dice, joined, plain_rows, short_check


def duel_rows(event: Event) -> list[Row]:
    """Make an event's rows. Any event that is not a move or a result is told in its own words."""
    match event:
        case RolledOff():
            return [_rolled(event)]
        case Transformed():
            return [_transformed(event)]
        case DuelEnded():
            return _ended(event)
        case RankChanged():
            return _rank_rows(event.change)
    return plain_rows(event)


def _rolled(move: RolledOff) -> Row:
    result = move.result
    row = Row(
        "miss",
        move.name,
        cause=joined(move.name, move.action.title()),
        check=short_check(result, digits=3),
        dice=amount_dice("foe", result.against),
    )
    if not result.success:
        verdict = "ties" if result.margin == 0 else "fails"
        if move.action == "attack":
            return row.but(lead=move.foe, gist="is missed", left="a tie" if result.margin == 0 else "")
        return row.but(lead=f"{move.name}'s {move.action.title()}", gist=verdict)
    if move.riposte:
        when = "to defend and next turn" if move.action == "dodge" else "next turn"
        taken = [f"{move.foe} −{points} {stat.title()}" for stat, points in move.lost.items()]
        return row.but(
            kind="spell", gist=f"+{move.riposte}", cause=joined(f"{move.action.title()}, {when}", *taken)
        )
    if move.action in ("dodge", "feint"):
        when = "to defend" if move.action == "dodge" else "next turn"
        return row.but(kind="spell", gist=f"+{move.bonus}", cause=f"{move.action.title()}, {when}")
    if not move.lost:
        return row.but(lead=f"{move.foe}'s Technique", gist="goes no lower")
    losses = [f"−{points} {stat.title()}" for stat, points in move.lost.items()]
    row = row.but(kind="hit" if move.action == "attack" else "condition", lead=move.foe, gist=losses[0])
    if len(losses) == 1:
        return row
    # A blow that breaks through one Stat into the next is the great blow of a duel.
    return row.but(kind="critical", gist=f"−{sum(move.lost.values())}", cause=joined(move.name, *losses))


def _transformed(move: Transformed) -> Row:
    lapses = joined(*(f"{bonus} lapses" for bonus in move.lapsed))
    if not move.points:
        return Row("miss", move.name, "passes", cause=lapses)
    cause = joined(f"Transform from {move.source.title()}", lapses)
    return Row("spell", move.name, f"+{move.points} {move.target.title()}", cause=cause)


def _ended(ended: DuelEnded) -> list[Row]:
    rows = [Row("victory", f"{ended.headline()} on turn {ended.duel.turn}.")]
    for change in ended.changes:
        rows += _rank_rows(change)
    if not ended.changes:
        rows.append(Row("plain", "No Rank changes."))
    if ended.takebacks:
        rows.append(Row("plain", ended.takebacks_line()))
    return rows


def _rank_rows(change: RankChange) -> list[Row]:
    reasons = "; ".join(f"{term.value:+} {term.name}" for term in change.reasons).replace("-", "−")
    rank = Row("healing", f"{change.name}: Rank", f"{change.before} → {change.after}", cause=reasons)
    rows = [rank.but(kind="condition") if change.after < change.before else rank]
    if change.magic != change.magic_before:
        rows.append(Row("spell", f"{change.name}: Magic Points", f"{change.magic_before} → {change.magic}"))
    return rows
