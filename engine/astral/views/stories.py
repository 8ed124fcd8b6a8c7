"""A duel's moves and tale, read from history once and shared by every seat's view."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from engine.astral.apart.entries import belongs_to
from engine.astral.content import AstralContent, Rules
from engine.astral.events import Moved, RolledOff
from engine.astral.ladder.past_duels import entries_of
from engine.astral.state import AstralContext, Duel, Ladder, Wizard
from engine.astral.tale import Teller
from engine.core.check import Throw
from engine.core.history import Past
from engine.core.seat_view import Action, Turn

STORIES_KEPT = 256


@dataclass
class Story:
    """What has happened in a duel up to the entry `last`, and what its telling depends on."""

    moves: list[Moved]
    turns: tuple[Turn, ...]
    tale: tuple[str, ...]
    last: int
    teller: Teller
    wizards: list[Wizard | None]
    content: AstralContent
    odds: tuple[Duel, Rules, list[Action]] | None = None
    """The rolled actions as they were last worked out, and for which duel under which rules."""


# Every act has every seat's view made again, and each view shows every duel.
_stories: WeakKeyDictionary[Past, dict[int, Story]] = WeakKeyDictionary()


def story_of(duel: Duel, table: Ladder, ctx: AstralContext, last: int | None = None) -> Story:
    """Read a duel up to the entry `last`, or to the present."""
    past = ctx.past
    last = last or next(past.standing()).number
    wizards = [table.characters.get(duelist.id) for duelist in duel.duelists]
    kept = _stories.setdefault(past, {})
    story = kept.pop(duel.entry, None)
    if story and (story.content is not ctx.content or story.wizards != wizards):
        story = None
    if story is None or not _is_whole(story, duel, past, last):
        entries = entries_of(duel, past, last)
        moves = [move for entry in entries for move in entry.of_kind(Moved)]
        teller = story.teller if story else Teller(duel, table, ctx.content, past)
        turns = tuple(_turn(move) for move in moves)
        tale = tuple(" ".join([beat.line, *map(str, beat.speeches)]) for beat in teller.tell(entries, table))
        story = Story(moves, turns, tale, last, teller, wizards, ctx.content)
    story.last = last
    if len(kept) >= STORIES_KEPT:
        del kept[next(iter(kept))]
    kept[duel.entry] = story
    return story


def _turn(move: Moved) -> Turn:
    if not isinstance(move, RolledOff):
        return Turn(move.turn, move.name, "Transform", move.words())
    result = move.result
    assert isinstance(result.against, Throw)
    throws = (result.throw, result.against)
    totals = tuple(throw.total for throw in throws)
    sums = tuple(str(throw) for throw in throws)
    return Turn(move.turn, move.name, move.action.title(), move.effect(), result.success, totals, sums)


def _is_whole(story: Story, duel: Duel, past: Past, last: int) -> bool:
    """Say whether all of a story still stands, and the duel has had no entry since."""
    for entry in past.standing(last):
        if entry.number <= story.last:
            return entry.number == story.last
        if belongs_to(entry, duel):
            return False
    return False
