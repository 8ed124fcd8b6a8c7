"""Finished duels, read from history."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Annotated, NamedTuple

from engine.astral.apart.entries import belongs_to
from engine.astral.apart.naming import DuelVerbs
from engine.astral.content import Rules
from engine.astral.events import DuelBegan, DuelEnded, Moved
from engine.astral.ladder.notes import without_secrets
from engine.astral.state import AstralContext, Duel, Ladder
from engine.core.commands.kinds import Whole
from engine.core.commands.power import Power
from engine.core.commands.verb import Answer, Verbs
from engine.core.events import Unreadable
from engine.core.history import Entry, Past
from engine.refusal import Illegal, Unknown
from engine.words import counted

verb = Verbs()
duel_verb = DuelVerbs()


class FinishedDuel(NamedTuple):
    """A duel's result, and the number of the entry that holds it."""

    last_entry: int
    ended: DuelEnded

    def entries(self, past: Past) -> list[Entry]:
        return entries_of(self.ended.duel, past, self.last_entry)


class Frame(NamedTuple):
    """A duel at one moment, and how many of its entries lead there."""

    duel: Duel
    entry_count: int


def finished_duels(past: Past) -> Iterator[FinishedDuel]:
    """Yield the finished duels, newest first."""
    for entry in past.landmarks():
        for ended in entry.of_kind(DuelEnded):
            yield FinishedDuel(entry.number, ended)


def find_duel(table: Ladder, past: Past, number: int | None) -> FinishedDuel:
    """Find the finished duel of that number, or the latest."""
    if not table.duels_fought:
        raise Illegal("No duel has been finished here yet.")
    for finished in finished_duels(past):
        if number is None or number == finished.ended.number:
            return finished
    fought = counted(table.duels_fought, "duel")
    raise Unknown(f"There is no duel {number}: this table has finished {fought}.")


def rules_at(entry: int, table: Ladder, past: Past) -> Rules:
    """Return the rules under which an entry was played. The table's options may have changed since."""
    return past.table_before(entry, table).rules


def entries_of(duel: Duel, past: Past, last: int | None = None) -> list[Entry]:
    """List a duel's entries, oldest first, from its challenge to entry `last` or the present."""
    entries = []
    for entry in takewhile(lambda entry: entry.number >= duel.entry, past.standing(last)):
        # Damage may have taken a part of any duel.
        is_own = belongs_to(entry, duel) or entry.of_kind(Unreadable)
        if is_own and entry.number not in duel.taken_back:
            entries.append(entry)
    return entries[::-1]


def frames_of(entries: list[Entry]) -> list[Frame]:
    """List a duel as it stood at its start and after each move."""
    frames: list[Frame] = []
    for count, entry in enumerate(entries, 1):
        if entry.of_kind(Unreadable):
            raise Illegal("Part of that duel's history is damaged or missing, so it cannot be gone through.")
        if ended := entry.of_kind(DuelEnded):
            frames.append(Frame(ended[0].duel, count))
        elif began := entry.of_kind(DuelBegan):
            frames.append(Frame(began[0].duel, count))
        elif moved := entry.of_kind(Moved):
            frames.append(Frame(after_move(frames[-1].duel, moved[0]), count))
    return frames


def after_move(duel: Duel, move: Moved) -> Duel:
    """Return the duel as a move left it."""
    return duel.but(
        challenger=duel.challenger.but(stance=move.challenger),
        rival=duel.rival.but(stance=move.rival),
        turn=move.turn + 1,
    )


def title_of(duel: Duel) -> str:
    sides = " against ".join(f"{duelist.name} (Rank {duelist.rank})" for duelist in duel.duelists)
    kind = "ranked" if duel.ranked else "unranked"
    return f"Astral Warriors: {sides}, {kind}, {duel.day}"


def chosen_duel(table: Ladder, past: Past, number: int | None) -> tuple[Duel, list[Entry]]:
    """Return the duel of that number with its entries. With no number it is the live one, else the latest."""
    if number is None and table.duel:
        return table.duel, entries_of(table.duel, past)
    finished = find_duel(table, past, number)
    return finished.ended.duel, finished.entries(past)


def _transcript_of(duel: Duel, entries: list[Entry]) -> str:
    lines = [title_of(duel)]
    for entry in entries:
        for event in entry.events:
            turn = f"{event.turn}. " if isinstance(event, Moved) else ""
            lines.append(turn + event.words())
    return "\n".join(line for line in lines if line)


@verb("List past duels", seats=Power())
def duels(
    table: Ladder, ctx: AstralContext, count: Annotated[int, Whole(1, 10_000), "How many"] = 50
) -> Answer:
    """The latest finished duels, newest first, with their numbers."""
    lines = []
    for _, ended in islice(finished_duels(ctx.past), count):
        mark = "" if ended.duel.ranked else " (unranked)"
        lines.append(f"{ended.number}. {ended.duel.day}: {ended.headline()}{mark}")
    return Answer("\n".join(lines) or "No duel has been finished here yet.")


@duel_verb("A duel as plain text", seats=Power(options=("duel",)))
def transcript(
    table: Ladder, ctx: AstralContext, number: Annotated[int | None, Whole(1), "Duel number"] = None
) -> Answer:
    """A duel as text to paste into a chat: the live one, else the latest, unless you give a number."""
    duel, entries = chosen_duel(table, ctx.past, number)
    return Answer(_transcript_of(duel, without_secrets(entries, ctx.past)))
