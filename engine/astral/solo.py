"""Playing alone: seats for the computer, its rivals, the coach, and playing on from a past duel."""

from typing import Annotated

from engine.astral.content import AstralContent, Rival, Temper
from engine.astral.events import CoachSwitched, DuelResumed, SeatChanged
from engine.astral.ladder.chronicle import entries_of, finished, positions
from engine.astral.ladder.wizards import Who, wizard
from engine.astral.state import AstralContext, AstralScope, Ladder
from engine.core.commands.kinds import Kind, Listed, Several, Whole, YesNo
from engine.core.commands.verb import Outcome, Verbs
from engine.core.events import Event
from engine.core.lookup import find
from engine.refusal import Illegal

verb = Verbs()

PERSON = "person"


class Seat(Kind):
    """A level of the computer, or a person."""

    shape = "LEVEL"

    def choices(self, scope: AstralScope) -> list[str]:
        return [PERSON, *scope.content.levels]

    def value(self, text: str, scope: AstralScope) -> Temper | None:
        seats: list[tuple[str, str, Temper | None]] = [
            (one, "", scope.content.levels.get(one)) for one in self.choices(scope)
        ]
        return find(text, seats, "level")


@verb("Who plays a wizard")
def seat(
    table: Ladder, ctx: AstralContext, who: Who, level: Annotated[Temper | None, Seat(), "Played by"]
) -> Outcome[Ladder]:
    """Hand a wizard to the computer at some level, or back to a person. It moves in the app, not in
    scripts.
    """
    if who.computer == level:
        raise Illegal(f"{who.name} is played so already.")
    duel = table.duel
    if duel and duel.turn and duel.duelist(who.id):
        # The computer's moves for someone are help, as the coach's are.
        table = table.but(duel=duel.but(coached=True))
    return table.put(who.but(computer=level)), [SeatChanged(who.name, level.name if level else "")]


def temper_of(rival: Rival, content: AstralContent) -> Temper:
    level = find(rival.level, [(one.name, key, one) for key, one in content.levels.items()], "level")
    return level.but(
        about=rival.about, likes=level.likes | rival.likes, shares=rival.shares, habit=rival.habit
    )


@verb("Bring in rivals")
def rivals(
    table: Ladder,
    ctx: AstralContext,
    names: Annotated[
        list[tuple[str, Rival]] | None,
        Several(Listed(lambda scope: scope.content.rivals, "rival")),
        "Which, if not all",
    ] = None,
) -> Outcome[Ladder]:
    """Put the computer's named rivals on the ladder, from Rank 30 up, each with a style of their own."""
    here, events = {one.name.casefold() for one in table.roster()}, list[Event]()
    for _, rival in names or [
        pair for pair in ctx.content.rivals.items() if pair[1].name.casefold() not in here
    ]:
        table, joined = wizard(table, ctx, rival.name, rank=rival.rank)
        table, events = (
            table.put(table.roster()[-1].but(computer=temper_of(rival, ctx.content))),
            [*events, *joined],
        )
    if not events:
        raise Illegal("Every rival is on the ladder already.")
    return table, events


@verb("Coach")
def coach(table: Ladder, ctx: AstralContext, on: Annotated[bool, YesNo(), "On"] = True) -> Outcome[Ladder]:
    """Show the winning chance and each move's worth in this duel. A ranked result will say that it was
    used.
    """
    duel = table.live_duel()
    if duel.coach == on:
        raise Illegal(f"The coach is {'on' if on else 'off'} already.")
    return table.but(duel=duel.but(coach=on, coached=True)), [CoachSwitched(on)]


@verb("Play on from a past duel")
def play_on(
    table: Ladder,
    ctx: AstralContext,
    number: Annotated[int, Whole(1), "Duel number"],
    turn: Annotated[int, Whole(1), "From turn"],
) -> Outcome[Ladder]:
    """Start an unranked duel from where a finished one stood before that turn."""
    if table.duel:
        raise Illegal("A table has one duel at a time. Finish this one first.")
    last, ended = finished(table, ctx.past, number)
    turns = {duel.turn: duel for duel, _ in positions(entries_of(ended.duel, ctx.past, last))[:-1]}
    if turn not in turns:
        raise Illegal(f"Duel {number} ran from turn {min(turns)} to turn {max(turns)}.")
    duel = turns[turn].but(
        entry=ctx.past.next_number, day=ctx.today, ranked=False, coach=False, coached=False
    )
    for one in duel.duelists:
        if one.id not in table.characters:
            raise Illegal(f"{one.name} has left the ladder.")
        now = table.characters[one.id]
        duel = duel.put(one.but(name=now.name, rank=now.rank, peak=now.peak))
    return table.but(duel=duel), [DuelResumed(duel, number)]
