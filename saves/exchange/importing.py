"""Brings a file's characters or monsters to a table, or into the bestiary, as one step."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import cast

from content.checking import Checker, Fault, abridged, parse_toml, printable, refuse_if_any
from content.packs import MOST_ENTRIES, entry_names
from engine.core.commands.grammar import spell
from engine.core.commands.verb import Outcome
from engine.core.context import Context
from engine.core.events import Event, Imported, Shelved
from engine.core.game import Game
from engine.core.table import Table
from engine.core.text import folded, name_from
from engine.refusal import Illegal, Malformed
from engine.tracker.adventure.current import parsed
from engine.tracker.adventure.markdown.source import split_front_matter
from engine.tracker.game import Tracker
from engine.tracker.random_tables.files import is_table_spreadsheet
from engine.tracker.roster.bestiary import bestiary_change
from engine.tracker.roster.keeping import entry_for
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.state import Combatant, GmTable, Group, Monster
from engine.words import cited
from saves.exchange import adventure_bestiary, adventures, characters, formats
from saves.exchange.characters import CharacterFile
from saves.exchange.creatures import reading
from saves.exchange.report import Report
from saves.exchange.spreadsheets.columns import Layout, lay_out, name_keys
from saves.exchange.spreadsheets.reading import NoHeader, read_sheet
from saves.exchange.spreadsheets.rows import RowImporter
from saves.library import random_tables, sources
from saves.session import Reply, Session
from saves.store.disk import read_text
from saves.store.patch import Tree

Change = Callable[[Table, Context], Outcome[Table]]

CHARACTER_FILE = "a character file"
MOST_FOR_A_TABLE = 30
"""A file with more monsters than this is offered to the bestiary first."""

# Past any comments, there is a [heading] or the first key of a character file.
_STARTS_LIKE_TOML = re.compile(r"(\s*#.*\n)*\s*(\[.*\]\s*\n|format\s*=)")


class NameTaken(Illegal):
    """Someone at the table has the character's name, so the app may ask for another."""


@dataclass(frozen=True)
class Source:
    """A file that has been read, and can be tried or imported any number of times.

    `change` makes what brings it in, given whether that is to the bestiary and a report to fill.
    """

    file: str
    kind: str
    change: Callable[[bool, Report], Change]
    size: int = 1
    layout: Layout | None = None
    """How the columns are read, if it is a spreadsheet."""

    def outcome(self, to_bestiary: bool, report: Report, table: Table, ctx: Context) -> Outcome[Table]:
        game = cast(Game, ctx.game)
        if to_bestiary and not game.monster_type:
            raise Illegal(f"{game.title} has no bestiary.")
        return _run_and_log(self.change(to_bestiary, report), self.file, table, ctx)

    def suits_bestiary(self, game: Game) -> bool:
        """Say whether it holds more monsters than a fight would."""
        has_characters = self.layout is not None and self.layout.has_characters
        return self.size > MOST_FOR_A_TABLE and bool(game.monster_type) and not has_characters


def import_file(
    session: Session,
    path: Path,
    bestiary: bool = False,
    name: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Reply:
    """Import a character, a file of monsters, a spreadsheet, or an adventure.

    With `bestiary`, they go into the user's own and not to the table. `name` renames a character.
    `columns` says what a spreadsheet's columns are read as, by their headings.
    """
    if not (bestiary or name or columns) and is_adventure(session, path):
        return adventures.import_adventure(session, path)
    return import_source(session, read_source(session.game, path, name, columns), bestiary)


def import_source(session: Session, source: Source, to_bestiary: bool) -> Reply:
    def change(table: Table, ctx: Context) -> Outcome[Table]:
        report = Report()
        outcome = source.outcome(to_bestiary, report, table, ctx)
        # In a sheet of our own columns, an empty cell is the way to ask for a default.
        defaults = [] if source.layout and source.layout.is_own else report.defaults()
        ctx.remarks[:0] = [*defaults, *abridged(report.readings())]
        return outcome

    return session.run_change(spell("import", source.file), change)


def is_adventure(session: Session, path: Path) -> bool:
    """Say whether a file is Markdown that does more than give stat blocks."""
    if not adventures.is_adventure(path):
        return False
    formats.refuse_if_binary(path)
    manuscript = sources.read_manuscript(path)
    if not isinstance(session.table, GmTable) or not adventure_bestiary.has_blocks(session.game, manuscript):
        return True
    if session.table.adventure and session.table.adventure.name == manuscript.name:
        return True
    places = parsed(manuscript, session.game).sections()
    if any(place.hooks or place.row_hooks for place in places):
        return True
    is_creatures_note = "statblock" in split_front_matter(manuscript.text)[0]
    return not is_creatures_note and any(place.passages or place.exits for place in places)


def read_source(
    game: Game, path: Path, name: str | None = None, columns: Mapping[str, str] | None = None
) -> Source:
    """Tell what a file is and read it, or refuse it. Markdown is read for its stat blocks."""
    source = _read_source(game, path, name, columns or {})
    if name and source.kind != CHARACTER_FILE:
        raise Malformed("Only a character file can be imported under another name.")
    if columns and source.layout is None:
        raise Malformed(f"{source.file} is {source.kind}, and only a spreadsheet has columns to assign.")
    return source


def _read_source(game: Game, path: Path, name: str | None, columns: Mapping[str, str]) -> Source:
    file = printable(path.name)
    formats.refuse_if_binary(path)
    if adventures.is_adventure(path):
        return _from_markdown(game, path, file)
    text = read_text(path)
    if formats.is_json(text):
        return _from_found(_for_gm(game, file), reading.in_json(text, file, game), file)
    formats.refuse_if_markup(text, file)
    if path.suffix.lower() == ".toml" or _STARTS_LIKE_TOML.match(text):
        tree = parse_toml(text, file)
        if characters.is_character_file(tree):
            who = characters.read_for_import(tree, file, game)
            return Source(
                file, CHARACTER_FILE, lambda shelve, _: partial(_import_character, who, shelve, name)
            )
        entries = partial(_import_monsters, game, tree, file)
        return Source(file, "a bestiary in TOML", lambda shelve, _: partial(entries, shelve), len(tree))
    if is_table_spreadsheet(text):
        raise Malformed(f"{file} is a random table. To roll on it, put it in {random_tables.folder()}.")
    return _from_spreadsheet(game, text, file, columns)


def _from_spreadsheet(game: Game, text: str, file: str, columns: Mapping[str, str]) -> Source:
    try:
        sheet = read_sheet(text, file, name_keys(columns))
    except NoHeader:
        formats.refuse_if_named(text, file)
        raise
    layout = lay_out(game, sheet, file, columns)
    if not layout.name_key:
        formats.refuse_if_named(text, file)

    def change(to_bestiary: bool, report: Report) -> Change:
        return partial(RowImporter(game, file, layout, to_bestiary, report).run, sheet.rows)

    return Source(file, "a spreadsheet", change, len(sheet.rows), layout)


def _from_markdown(game: Game, path: Path, file: str) -> Source:
    manuscript = sources.read_manuscript(path)
    if not adventure_bestiary.has_blocks(game, manuscript):
        raise Malformed(
            f"{file} has no statblock block, so it is an adventure, which takes neither --bestiary nor --as."
        )
    found = adventure_bestiary.read(_for_gm(game, file), manuscript)
    refuse_if_any([Fault(f"{file}, line {flaw.line}", (), flaw.message) for flaw in found.flaws])
    places = parsed(manuscript, game).places
    if len(places) > len(found.monsters) and "statblock" not in split_front_matter(manuscript.text)[0]:
        found.report.say("Only the stat blocks are read. To have the text too, import it as an adventure.")
    return _from_found(game, found, file)


def _for_gm(game: Game, file: str) -> Game:
    if not game.monster_type:
        raise Illegal(f"{file} is no spreadsheet or character file, and {game.title} has no monsters.")
    return game


def _from_found(game: Game, found: reading.Found, file: str) -> Source:
    if not found.monsters:
        raise Malformed(
            "\n".join([f"There is nobody in {file} to import.", *abridged(found.report.readings())])
        )

    def change(to_bestiary: bool, report: Report) -> Change:
        report.take_in(found.report)
        monsters = found.monsters
        if to_bestiary:
            taken: set[str] = set()
            monsters = [monster.but(name=report.unique_name(monster.name, taken)) for monster in monsters]
        return partial(_bring_monsters, game, monsters, to_bestiary)

    return Source(file, found.kind, change, len(found.monsters))


def _run_and_log(change: Change, file: str, table: Table, ctx: Context) -> Outcome[Table]:
    # Each monster looks into the user's bestiary, which is read only once.
    ctx = replace(ctx, own_bestiary=cache(ctx.own_bestiary), own_remarks=cache(ctx.own_remarks))
    table, events = change(table, ctx)
    if not events:
        raise Malformed(f"There is nobody in {file} to import.")
    _refuse_namesakes(events)
    return table, [Imported(file), *events]


def _refuse_namesakes(events: Sequence[Event]) -> None:
    additions = [event for event in events if isinstance(event, Shelved)]
    times = Counter(addition.key for addition in additions)
    for addition in additions:
        if times[addition.key] > 1:
            raise Malformed(f"{cited(addition.name)} is there twice, and a bestiary holds one of each name.")


def _import_character(
    character: CharacterFile, to_bestiary: bool, name: str | None, table: Table, ctx: Context
) -> Outcome[Table]:
    game = character.game
    who = character.who
    ctx.remarks += abridged(character.remarks)
    if name:
        who = who.but(name=name_from(name))
    if to_bestiary:
        assert isinstance(game, Tracker) and isinstance(who, Combatant)
        scene = game.scene(table, ctx)
        monster = entry_for(scene, who).but(name=who.name)
        return table, [bestiary_change(scene, monster)]
    if any(folded(other.name) == folded(who.name) for other in table.roster()):
        raise NameTaken(f"{who.name} is already at this table. Import them under another name.")
    return game.adopt(table, ctx, who, character.clock)


def _import_monsters(
    game: Game, tree: Tree, file: str, to_bestiary: bool, table: Table, ctx: Context
) -> Outcome[Table]:
    if not isinstance(game, Tracker):
        raise Malformed(f"{file} is no character file: it has no game and no [character].")
    return _bring_monsters(game, _read_monsters(game, tree, file, ctx), to_bestiary, table, ctx)


def _bring_monsters(
    game: Game, monsters: Sequence[Monster], to_bestiary: bool, table: Table, ctx: Context
) -> Outcome[Table]:
    assert isinstance(game, Tracker)
    scene = game.scene(table, ctx)
    if to_bestiary:
        return table, [bestiary_change(scene, monster) for monster in monsters]
    arrivals = []
    for monster in monsters:
        arrivals += bring_in(scene, Group(monster))
    join_fight(scene, arrivals)
    return scene.outcome


def _read_monsters(game: Game, tree: Tree, file: str, ctx: Context) -> list[Monster]:
    if len(tree) > MOST_ENTRIES:
        raise Malformed(f"{file} has {len(tree):,} entries, and the most is {MOST_ENTRIES:,}.")
    checker = Checker(file)
    monsters = []
    for key, given in tree.items():
        if isinstance(given, dict) and not any(field.lower() == "name" for field in given):
            given = {"name": key} | given
        monster = checker.convert(given, game.monster_type, key)
        if monster is not None:
            for field, why in game.entry_faults(monster).items():
                checker.add_fault((key, field), why)
        monsters.append(monster)
    checker.check_mentions(entry_names(game, ctx.content))
    refuse_if_any(checker.faults)
    ctx.remarks += abridged(checker.remarks)
    return monsters
