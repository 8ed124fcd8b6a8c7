"""Bringing a file's characters or monsters to a table, or into the bestiary, as one step."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from content.checking import Checker, parse_toml, refuse_if_any
from content.packs import MOST_ENTRIES
from engine.core.commands.grammar import spell
from engine.core.commands.verb import Outcome
from engine.core.context import Context
from engine.core.events import Event, Imported, Shelved
from engine.core.homebrew import entry_types
from engine.core.table import Table
from engine.core.text import folded, name_from
from engine.refusal import Illegal, Malformed
from engine.tracker.roster.bestiary import shelved
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, Group
from engine.words import cited
from saves.exchange import characters
from saves.exchange.rows import run_rows
from saves.exchange.spreadsheet import rows_of
from saves.session import Reply, Session
from saves.store.disk import read_text

Change = Callable[[Any, Context], Outcome[Any]]


class NameTaken(Illegal):
    pass


def import_file(session: Session, path: Path, bestiary: bool = False, name: str | None = None) -> Reply:
    """`name` is another for the one character of a TOML file."""
    text, file = read_text(path), "".join(char if char.isprintable() else "?" for char in path.name)
    if bestiary and not session.game.monster_type:
        raise Illegal(f"{session.game.title} has no bestiary.")
    is_toml = path.suffix.lower() == ".toml" or re.match(r"(\s*#.*\n)*\s*(\[.*\]\s*\n|format\s*=)", text)
    tree = parse_toml(text, file) if is_toml else {}
    if characters.is_one(tree):
        change: Change = partial(_character, characters.arriving(tree, file, session.game), bestiary, name)
    elif name:
        raise Malformed("Only a character file can be imported under another name.")
    elif is_toml:
        change = partial(_monsters, tree, file, bestiary)
    else:
        change = partial(run_rows, rows_of(text, file), file, bestiary)
    return session.run_change(spell("import", file), partial(_told, change, file))


def _told(change: Change, file: str, table: Table, ctx: Context) -> Outcome[Any]:
    # Each monster looks into the user's bestiary, which is read only once.
    table, events = change(table, replace(ctx, own_bestiary=cache(ctx.own_bestiary)))
    if not events:
        raise Malformed(f"There is nobody in {file} to import.")
    return table, [Imported(file), *_distinct(events)]


def _character(
    traveller: characters.Traveller, bestiary: bool, name: str | None, table: Any, ctx: Context
) -> Outcome[Any]:
    who = traveller.who.but(name=name_from(name)) if name else traveller.who
    if bestiary:
        scene = Scene(table, ctx)
        return table, [shelved(scene, scene.game.roster.to_monster(scene, who).but(name=who.name))]
    if any(folded(one.name) == folded(who.name) for one in table.roster()):
        raise NameTaken(f"{who.name} is already at this table. Import them under another name.")
    return ctx.game.adopt(table, ctx, who, traveller.clock)


def _monsters(tree: dict[str, Any], file: str, bestiary: bool, table: Any, ctx: Context) -> Outcome[Any]:
    if not isinstance(table, GmTable):
        raise Malformed(f"{file} is no character file: it has no game and no [character].")
    if len(tree) > MOST_ENTRIES:
        raise Malformed(f"{file} has {len(tree):,} entries, and the most is {MOST_ENTRIES:,}.")
    checker = Checker(file)
    named = (
        {"name": key} | given if isinstance(given, dict) and "name" not in map(str.lower, given) else given
        for key, given in tree.items()
    )
    monsters = [
        checker.convert(given, ctx.game.monster_type, key) for key, given in zip(tree, named, strict=True)
    ]
    checker.check_mentions(
        {
            file: {key: one.name for key, one in getattr(ctx.content, file).items()}
            for file in entry_types(ctx.game.content_type)
        }
    )
    refuse_if_any(checker.faults)
    if bestiary:
        return table, [shelved(Scene(table, ctx), one) for one in monsters]
    scene = Scene(table, ctx)
    join_fight(scene, [who for one in monsters for who in bring_in(scene, Group(one))])
    return scene.outcome


def _distinct(events: Sequence[Event]) -> Sequence[Event]:
    shelvings = [one for one in events if isinstance(one, Shelved)]
    times = Counter(one.key for one in shelvings)
    if twice := [one.name for one in shelvings if times[one.key] > 1]:
        raise Malformed(f"{cited(twice[0])} is there twice, and a bestiary holds one of each name.")
    return events
