"""Finished duels, read from history."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Annotated

from engine.astral.events import Accepted, Challenged, DuelBegan, DuelEnded, Moved
from engine.astral.state import AstralContext, Duel, Ladder
from engine.core.commands.kinds import Whole
from engine.core.commands.verb import Answer, Verbs
from engine.core.history import Entry, Past
from engine.refusal import Illegal, Unknown
from engine.words import counted

verb = Verbs()


def past_duels(past: Past) -> Iterator[tuple[int, DuelEnded]]:
    """Newest first, each with the number of its last entry."""
    return ((entry.number, ended) for entry in past.landmarks() for ended in entry.of_kind(DuelEnded))


def finished(table: Ladder, past: Past, number: int | None) -> tuple[int, DuelEnded]:
    """The duel of that number, or the latest."""
    if not table.duels_fought:
        raise Illegal("No duel has been finished here yet.")
    for last, ended in past_duels(past):
        if number in (None, ended.number):
            return last, ended
    raise Unknown(
        f"There is no duel {number}: this table has finished {counted(table.duels_fought, 'duel')}."
    )


def entries_of(duel: Duel, past: Past, last: int | None = None) -> list[Entry]:
    """From the challenge on, oldest first."""
    return list(takewhile(lambda entry: entry.number >= duel.entry, past.standing(last)))[::-1]


def positions(entries: list[Entry]) -> list[tuple[Duel, int]]:
    """The duel at its start and after each move, with the number of entries that lead there."""
    frames: list[tuple[Duel, int]] = []
    for count, entry in enumerate(entries, 1):
        if ended := entry.of_kind(DuelEnded):
            frames.append((ended[0].duel, count))
        elif began := entry.of_kind(DuelBegan):
            frames.append((began[0].duel, count))
        elif moved := entry.of_kind(Moved):
            move, duel = moved[0], frames[-1][0]
            duel = duel.put(duel.challenger.but(stance=move.challenger)).put(
                duel.rival.but(stance=move.rival)
            )
            frames.append((duel.but(turn=move.turn + 1), count))
    return frames


def actor_of(entry: Entry) -> str:
    """The name of whoever took that step of a challenge or a duel, if it is one."""
    for event in entry.events:
        if isinstance(event, Moved | Challenged | Accepted):
            return event.name
        if isinstance(event, DuelEnded) and event.ending == "fled":
            return event.duel.mover.name
        if type(event) is DuelBegan:
            return event.duel.challenger.name
    return ""


def transcript_of(duel: Duel, entries: list[Entry]) -> str:
    sides = " against ".join(f"{one.name} (Rank {one.rank})" for one in duel.duelists)
    lines = [f"Astral Warriors: {sides}, {'ranked' if duel.ranked else 'unranked'}, {duel.day}"]
    for event in (event for entry in entries for event in entry.events if not event.secret):
        lines.append(f"{event.turn}. {event.words()}" if isinstance(event, Moved) else event.words())
    return "\n".join(lines)


@verb("List past duels")
def duels(
    table: Ladder, ctx: AstralContext, count: Annotated[int, Whole(1, 10_000), "How many"] = 50
) -> Answer:
    """The latest finished duels, newest first, with their numbers."""
    lines = [
        f"{ended.number}. {ended.duel.day}: {ended.headline()}{'' if ended.duel.ranked else ' (unranked)'}"
        for _, ended in islice(past_duels(ctx.past), count)
    ]
    return Answer("\n".join(lines) or "No duel has been finished here yet.")


@verb("A duel as plain text")
def transcript(
    table: Ladder, ctx: AstralContext, number: Annotated[int | None, Whole(1), "Duel number"] = None
) -> Answer:
    """A duel as text to paste into a chat: the live one, else the latest, unless you give a number."""
    if number is None and table.duel:
        return Answer(transcript_of(table.duel, entries_of(table.duel, ctx.past)))
    last, ended = finished(table, ctx.past, number)
    return Answer(transcript_of(ended.duel, entries_of(ended.duel, ctx.past, last)))
