"""`runetable check` for an adventure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NoReturn

from content.checking import Fault, printable
from content.loader import load_content
from content.oracle import read_oracle
from engine.core.context import Context
from engine.core.game import Game
from engine.core.history import Entry
from engine.core.text import folded
from engine.dice.source import Dice, Given
from engine.games import TITLES, load_game
from engine.refusal import Illegal, Malformed
from engine.tracker.adventure.checking import flaws_of, near_hooks, near_monsters
from engine.tracker.adventure.current import parsed
from engine.tracker.adventure.markdown.source import split_front_matter
from engine.tracker.adventure.parsed import Adventure, Flaw
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.game import Tracker
from engine.tracker.maps.drawn import has_drawn_map
from engine.tracker.maps.ways import secret_doors
from engine.tracker.scene import Scene
from engine.tracker.solo.checking import story_flaws
from engine.tracker.state import GmTable
from engine.words import cited, counted, listed
from saves.exchange import adventure_bestiary
from saves.exchange.creatures.reading import Found
from saves.library import bestiary, random_tables, sources
from saves.library.homebrew import Packs


@dataclass(frozen=True)
class _Reading:
    game: Game
    adventure: Adventure
    flaws: list[Flaw]
    doubts: list[Flaw]
    stat_blocks: Found

    def hook_count(self) -> int:
        return sum(len(place.hooks) + len(place.row_hooks) for place in self.adventure.sections())

    def summary(self) -> str:
        sections = self.adventure.sections()
        parts = [
            counted(len(self.adventure.places), "place"),
            counted(sum(len(place.passages) for place in sections), "passage"),
            counted(self.hook_count(), "hook"),
            counted(sum(len(place.tables) for place in sections), "random table"),
        ]
        if self.stat_blocks.monsters:
            parts.append(counted(len(self.stat_blocks.monsters), "stat block"))
        if self.adventure.is_solo:
            parts.insert(2, counted(sum(len(place.choices()) for place in sections), "choice"))
        faults = counted(len(self.flaws), "fault")
        return f"Read as an adventure for {self.game.title}, with {listed(parts)}: {faults}."


class _NoPast:
    """The history of a table that has none."""

    next_number = 1

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        return iter(())

    def landmarks(self) -> Iterator[Entry]:
        return iter(())

    def table_before(self, number: int, now: object) -> NoReturn:
        raise Illegal("Nothing has happened yet.")

    def taken_back(self, since: int) -> list[Entry]:
        return []


def check_adventure(path: Path, game: str | None) -> tuple[list[Fault], str]:
    """Return an adventure's faults, and a text that says how it was read.

    If neither `game` nor the front matter names a game, it is taken for the one that most of its hooks suit.
    """
    manuscript = sources.read_manuscript(path)
    if not manuscript.text.strip():
        raise Malformed("That file is empty.")
    readings = [_read(manuscript, tried) for tried in _games_to_try(manuscript, game)]
    best = max(readings, key=lambda reading: reading.hook_count() - len(reading.flaws))
    flaws, story_doubts = story_flaws(best.adventure, best.game.verbs)
    best = replace(best, flaws=sorted([*best.flaws, *flaws]))
    file = printable(path.name)
    faults = [Fault(f"{file}, line {flaw.line}", (), flaw.message) for flaw in best.flaws]
    doors = [] if has_drawn_map(best.adventure) else secret_doors(best.adventure)
    doubts = sorted([*best.doubts, *story_doubts, *doors])
    lines = [str(Fault(f"{file}, line {doubt.line}", (), doubt.message)) for doubt in doubts]
    lines += [*best.stat_blocks.report.defaults(), *best.stat_blocks.report.readings()]
    if len(readings) > 1 and best.hook_count():
        lines.append("No game is named, so this is a guess. Give game: in the front matter, or --game.")
    return faults, "\n".join([*lines, best.summary()])


def _games_to_try(manuscript: Manuscript, name: str | None) -> list[Game]:
    games: list[Game] = [game for game in map(load_game, TITLES) if isinstance(game, Tracker)]
    named = name or split_front_matter(manuscript.text)[0].get("game")
    if not named:
        # The game with no rules wins a tie.
        return sorted(games, key=lambda game: len(game.verbs))
    for game in games:
        if folded(named).replace(" and ", " & ") in (game.id, folded(game.title)):
            return [game]
    known = listed((game.id for game in games), "or")
    raise Malformed(f"An adventure cannot be checked for the game {cited(named)}. Give --game {known}.")


def _read(manuscript: Manuscript, game: Game) -> _Reading:
    content = load_content(game)
    random = Random(0)
    ctx = Context(
        game=game,
        content=content,
        # High rolls bring in the copies that other hooks may name. The seed gives the same report each time.
        dice=Dice(lambda sides: max(random.randint(1, sides) for _ in range(3)), Given()),
        today=date.today(),
        past=_NoPast(),
        packs=Packs(game),
        oracle=read_oracle,
        own_bestiary=cache(partial(bestiary.load, game)),
        adventure_bestiary=partial(adventure_bestiary.load, game),
        table_files=cache(partial(random_tables.load, game.id)),
    )
    adventure = parsed(manuscript, game)
    table = game.new_table(content)
    assert isinstance(table, GmTable)
    stat_blocks = adventure_bestiary.read(game, manuscript)
    scene: Scene = Scene(table, ctx)
    flaws = [*flaws_of(scene, manuscript), *stat_blocks.flaws]
    doubts = [*adventure.doubts, *near_hooks(adventure, game.verbs), *near_monsters(scene, adventure)]
    return _Reading(game, adventure, flaws, doubts, stat_blocks)
