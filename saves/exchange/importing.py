"""Brings a file's characters or monsters to a table, or into the bestiary, as one step."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from content.checking import Checker, abridged, parse_toml, printable, refuse_if_any
from content.packs import MOST_ENTRIES, entry_names
from engine.core.commands.grammar import spell
from engine.core.commands.verb import Outcome
from engine.core.context import Context
from engine.core.events import Event, Imported, Shelved
from engine.core.game import Game
from engine.core.table import Table
from engine.core.text import folded, name_from
from engine.refusal import Illegal, Malformed
from engine.tracker.game import Tracker
from engine.tracker.random_tables.files import is_table_spreadsheet
from engine.tracker.roster.bestiary import bestiary_change
from engine.tracker.roster.keeping import entry_for
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.state import Combatant, Group, Monster
from engine.words import cited
from saves.exchange import adventures, characters
from saves.exchange.characters import CharacterFile
from saves.exchange.rows import RowImporter
from saves.exchange.spreadsheet import read_rows
from saves.library import random_tables
from saves.session import Reply, Session
from saves.store.disk import read_text
from saves.store.patch import Tree

Change = Callable[[Table, Context], Outcome[Table]]

# Past any comments, there is a [heading] or the first key of a character file.
_STARTS_LIKE_TOML = re.compile(r"(\s*#.*\n)*\s*(\[.*\]\s*\n|format\s*=)")


class NameTaken(Illegal):
    """Someone at the table has the character's name, so the app may ask for another."""


def import_file(session: Session, path: Path, bestiary: bool = False, name: str | None = None) -> Reply:
    """Import a character file, a TOML file of monsters, a spreadsheet, or an adventure.

    With `bestiary`, they go into the user's own and not to the table. `name` renames a character.
    """
    if adventures.is_adventure(path):
        if bestiary or name:
            raise Malformed("A Markdown file is an adventure, which takes neither --bestiary nor --as.")
        return adventures.import_adventure(session, path)
    game = session.game
    text = read_text(path)
    file = printable(path.name)
    if bestiary and not game.monster_type:
        raise Illegal(f"{game.title} has no bestiary.")
    is_toml = path.suffix.lower() == ".toml" or _STARTS_LIKE_TOML.match(text)
    tree = parse_toml(text, file) if is_toml else {}
    change: Change
    if characters.is_character_file(tree):
        change = partial(_import_character, characters.read_for_import(tree, file, game), bestiary, name)
    elif name:
        raise Malformed("Only a character file can be imported under another name.")
    elif is_toml:
        change = partial(_import_monsters, game, tree, file, bestiary)
    elif is_table_spreadsheet(text):
        raise Malformed(f"{file} is a random table. To roll on it, put it in {random_tables.folder()}.")
    else:
        change = partial(RowImporter(game, file, bestiary).run, read_rows(text, file))
    return session.run_change(spell("import", file), partial(_run_and_log, change, file))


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
    monsters = _read_monsters(game, tree, file, ctx)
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
        monsters.append(checker.convert(given, game.monster_type, key))
    checker.check_mentions(entry_names(game, ctx.content))
    refuse_if_any(checker.faults)
    ctx.remarks += abridged(checker.remarks)
    return monsters
