"""Playing alone: seats for the computer, its rivals, the coach, and playing on from a past duel."""

from collections.abc import Mapping
from typing import Annotated

from engine.astral.apart.agreements import propose
from engine.astral.apart.naming import DuelVerbs, in_own_duel
from engine.astral.content import AstralContent, PlayingStyle, Rival
from engine.astral.events import CoachSwitched, DuelResumed, SeatChanged
from engine.astral.ladder.past_duels import find_duel, frames_of
from engine.astral.ladder.wizards import Who, wizard
from engine.astral.state import AstralContext, AstralScope, Duel, Ladder
from engine.core.commands.kinds import Kind, Listed, Several, Whole, YesNo
from engine.core.commands.verb import Outcome, Verbs
from engine.core.events import Event
from engine.core.lookup import find
from engine.refusal import Illegal

verb = Verbs()
duel_verb = DuelVerbs()

PERSON = "person"


class PlayedBy(Kind[PlayingStyle | None, Ladder, AstralContent]):
    """Reads a level of the computer, or "person", which gives None."""

    shape = "LEVEL"

    def choices(self, scope: AstralScope) -> list[str]:
        return [PERSON, *scope.content.levels]

    def value(self, text: str, scope: AstralScope) -> PlayingStyle | None:
        seats: list[tuple[str, str, PlayingStyle | None]] = [
            (name, "", scope.content.levels.get(name)) for name in self.choices(scope)
        ]
        return find(text, seats, "level")


@verb("Who plays a wizard")
def seat(
    table: Ladder,
    ctx: AstralContext,
    who: Who,
    level: Annotated[PlayingStyle | None, PlayedBy(), "Played by"],
) -> Outcome[Ladder]:
    """Hand a wizard to the computer at some level, or back to a person. In a script, auto has it
    move.
    """
    if who.computer == level:
        raise Illegal(f"{who.name} is played so already.")
    duel = table.duel_of(who.id)
    if duel and duel.has_begun:
        # The computer's moves for someone are help, as the coach's are.
        table = table.with_duel(duel.but(coached=True))
    level_name = level.name if level else ""
    return table.put(who.but(computer=level)), [SeatChanged(who.name, level_name)]


def style_of(rival: Rival, content: AstralContent) -> PlayingStyle:
    """Lay a rival's own style over their level."""
    levels = [(level.name, key, level) for key, level in content.levels.items()]
    level = find(rival.level, levels, "level")
    likes = level.likes | rival.likes
    return level.but(about=rival.about, likes=likes, shares=rival.shares, habit=rival.habit)


def _all_rivals(scope: AstralScope) -> Mapping[str, Rival]:
    return scope.content.rivals


def _absent_rivals(table: Ladder, content: AstralContent) -> list[Rival]:
    present = {who.name.casefold() for who in table.roster()}
    return [rival for rival in content.rivals.values() if rival.name.casefold() not in present]


@verb("Bring in rivals")
def rivals(
    table: Ladder,
    ctx: AstralContext,
    names: Annotated[
        list[tuple[str, Rival]] | None,
        Several(Listed(_all_rivals, "rival")),
        "Which, if not all",
    ] = None,
) -> Outcome[Ladder]:
    """Put the computer's named rivals on the ladder, from Rank 30 up, each with a style of their own."""
    joining = [rival for _, rival in names] if names else _absent_rivals(table, ctx.content)
    if not joining:
        raise Illegal("Every rival is on the ladder already.")
    events: list[Event] = []
    for rival in joining:
        table, joined = wizard(table, ctx, rival.name, rank=rival.rank)
        newcomer = table.roster()[-1]
        table = table.put(newcomer.but(computer=style_of(rival, ctx.content)))
        events += joined
    return table, events


@duel_verb("Coach", seats=in_own_duel())
def coach(table: Ladder, ctx: AstralContext, on: Annotated[bool, YesNo(), "On"] = True) -> Outcome[Ladder]:
    """Show the winning chance and each move's worth in this duel. A ranked result will say that it was
    used. From a seat, it proposes the coach.
    """
    duel = table.live_duel()
    if duel.coach == on:
        raise Illegal(f"The coach is {'on' if on else 'off'} already.")
    if on and ctx.seat:
        return propose(table, ctx, "coach")
    if on:
        has_seats = any(table.is_seated(duelist.id) for duelist in duel.duelists)
        ctx.require(not has_seats, "Both wizards must agree to the coach. Ask with propose coach.")
    return table.but(duel=duel.but(coach=on, coached=True)), [CoachSwitched(on)]


@verb("Play on from a past duel")
def play_on(
    table: Ladder,
    ctx: AstralContext,
    number: Annotated[int, Whole(1), "Duel number"],
    turn: Annotated[int, Whole(1), "From turn"],
) -> Outcome[Ladder]:
    """Replay a finished duel from just before that turn, as a new unranked duel."""
    if table.duel:
        raise Illegal("A table has one duel at a time. Finish this one first.")
    finished = find_duel(table, ctx.past, number)
    # The last frame is the duel's end, which is before no turn.
    frames = frames_of(finished.entries(ctx.past))[:-1]
    by_turn = {frame.duel.turn: frame.duel for frame in frames}
    if turn not in by_turn:
        raise Illegal(f"Duel {number} ran from turn {min(by_turn)} to turn {max(by_turn)}.")
    duel = _with_wizards_as_now(by_turn[turn], table)
    duel = Duel(duel.challenger, duel.rival, ctx.today, ctx.past.next_number, ranked=False, turn=turn)
    return table.but(duel=duel), [DuelResumed(duel, number)]


def _with_wizards_as_now(duel: Duel, table: Ladder) -> Duel:
    """Give the duelists of an old duel their present names and Ranks."""
    for duelist in duel.duelists:
        who = table.characters.get(duelist.id)
        if who is None:
            raise Illegal(f"{duelist.name} has left the ladder.")
        if table.duel_of(who.id):
            raise Illegal(f"{who.name} is in another duel.")
        duel = duel.put(duelist.but(name=who.name, rank=who.rank, peak=who.peak))
    return duel
