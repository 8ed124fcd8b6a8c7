"""Bringing a file's characters or monsters to a table, or into the bestiary, as one step."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from content.checking import Checker, near, refuse, tree_of
from content.packs import MOST_ENTRIES
from engine.core.command import ANY_COMMAND, read
from engine.core.context import Context
from engine.core.events import Event, Forced, Imported, Shelved
from engine.core.grammar import spell
from engine.core.homebrew import entry_types
from engine.core.kinds import DiceText, Several, Whole
from engine.core.table import Table
from engine.core.text import checked, folded, name_from
from engine.core.verb import Outcome, Verb
from engine.refusal import Illegal, Malformed, Refusal
from engine.tracker.bestiary import monster_called, shelved
from engine.tracker.game import Tracker
from engine.tracker.notes import note
from engine.tracker.roster import bring_in, join_fight
from engine.tracker.scene import Scene, game_of
from engine.tracker.state import GmTable, Group
from engine.words import cited, listed
from saves import characters
from saves.disk import read_text
from saves.session import Reply, Session
from saves.spreadsheet import Row, rows_of

Change = Callable[[Any, Context], Outcome[Any]]

_ALIASES = {"hit-points": "hp", "initiative": "init", "defence": "defense", "hit-class": "hc", "xn": "count"}
_ALIASES |= {"number": "count", "note": "notes", "about": "notes", "description": "notes"}
_ALIASES |= dict.fromkeys(("remarks", "comment", "comments"), "notes")
_PLACING = ("xn", "init", "side", "hidden")
_SHOWN = 20


class NameTaken(Illegal):
    pass


def import_file(session: Session[Any], path: Path, bestiary: bool = False, name: str | None = None) -> Reply:
    """`name` is another for the one character of a TOML file."""
    text, file = read_text(path), "".join(char if char.isprintable() else "?" for char in path.name)
    if bestiary and not session.game.monster_type:
        raise Illegal(f"{session.game.title} has no bestiary.")
    is_toml = path.suffix.lower() == ".toml" or re.match(r"(\s*#.*\n)*\s*(\[.*\]\s*\n|format\s*=)", text)
    tree = tree_of(text, file) if is_toml else {}
    if characters.is_one(tree):
        change: Change = partial(_character, characters.arriving(tree, file, session.game), bestiary, name)
    elif name:
        raise Malformed("Only a character file can be imported under another name.")
    elif is_toml:
        change = partial(_monsters, tree, file, bestiary)
    else:
        change = partial(_rows, rows_of(text, file), file, bestiary)
    return session.enter(spell("import", file), partial(_told, change, file))


def _told(change: Change, file: str, table: Table[Any], ctx: Context) -> Outcome[Any]:
    # Each monster looks into the user's bestiary, which is read only once.
    table, events = change(table, replace(ctx, own_bestiary=cache(ctx.own_bestiary)))
    if not events:
        raise Malformed(f"There is nobody in {file} to import.")
    return table, [Imported(file), *events]


def _character(
    traveller: characters.Traveller, bestiary: bool, name: str | None, table: Any, ctx: Context
) -> Outcome[Any]:
    who = traveller.who.but(name=name_from(name)) if name else traveller.who
    if bestiary:
        return table, [shelved(ctx, game_of(ctx).as_monster(table, who).but(name=who.name))]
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
    refuse(checker.faults)
    if bestiary:
        return table, _distinct([shelved(ctx, one) for one in monsters])
    scene = Scene(table, ctx)
    join_fight(scene, [who for one in monsters for who in bring_in(scene, Group(one))])
    return scene.done


def _distinct(events: Sequence[Event]) -> Sequence[Event]:
    shelvings = [one for one in events if isinstance(one, Shelved)]
    times = Counter(one.key for one in shelvings)
    if twice := [one.name for one in shelvings if times[one.key] > 1]:
        raise Malformed(f"{cited(twice[0])} is there twice, and a bestiary holds one of each name.")
    return events


def _verbs(ctx: Context) -> list[Verb]:
    return [ctx.game.verbs[name] for name in ctx.game.import_verbs]


def _columns(verb: Verb, ctx: Context) -> set[str]:
    return {
        "name",
        "force",
        *verb.options,
        *["count"] * (len(verb.words) > 1),
        *["notes"] * isinstance(ctx.game, Tracker),
    }


def _line(verb: Verb, cells: dict[str, str]) -> str:
    def value(column: str, cell: str) -> object:
        kind = (verb.options | ANY_COMMAND)[column].kind
        if isinstance(kind, Several):
            return [part.strip() for part in re.split("[,;]", cell) if part.strip()]
        # A spreadsheet writes 12.0 for a whole number, and may have its own minus sign.
        return (
            re.sub(r"^([+-]?[0-9]+)[.,]0{1,2}$", r"\1", cell.replace("−", "-"))
            if isinstance(kind, Whole | DiceText)
            else cell
        )

    options = {
        column: value(column, cell)
        for column, cell in cells.items()
        if column not in ("name", "count", "notes")
    }
    count = (
        [re.sub(r"[.,]0{1,2}$", "", cells["count"])] if cells.get("count", "1") not in ("1", "1.0") else []
    )
    return spell(verb.name, cells["name"], *count, **options)


def _row(cells: dict[str, str], bestiary: bool, table: Any, ctx: Context) -> Outcome[Any]:
    if "" in cells:
        raise Malformed(
            f"{cited(cells[''])} is under no heading. A cell that holds a separator needs quotes."
        )
    if "name" not in cells:
        raise Malformed("It has no name.")
    if folded(cells["name"]).rstrip(":") in ("total", "totals", "sum", "grand total"):
        raise Malformed("It looks like a row of totals. Take it out, or give it another name.")
    verb = next((one for one in _verbs(ctx) if cells.keys() <= _columns(one, ctx)), None)
    if verb is None:
        own = [cells.keys() - _columns(one, ctx) for one in _verbs(ctx)]
        raise Malformed(
            f"It mixes a character's {listed(sorted(own[0]))} with a monster's {listed(sorted(own[-1]))}."
        )
    call, before = read(_line(verb, cells), table, ctx), table
    ctx = replace(ctx, force=call.force, forced=[])
    if bestiary and verb.name != "add":
        raise Illegal("It is a character, and a bestiary holds monsters.")
    if bestiary:
        values = {key: value for key, value in call.arguments.items() if key not in ("name", *_PLACING)}
        monster = monster_called(ctx, call.arguments["name"], values)
        return table, [shelved(ctx, monster.but(about=checked(cells.get("notes", monster.about))))]
    table, events = verb.run(table, ctx, **call.arguments)
    for who in [one for one in table.roster() if one.id not in before.characters] if "notes" in cells else ():
        table, more = note(table, ctx, checked(cells["notes"]), about=who, secret=who.side == "foes")
        events = [*events, *more]
    return table, [*map(Forced, ctx.forced), *events]


def _rows(rows: Iterable[Row], file: str, bestiary: bool, table: Any, ctx: Context) -> Outcome[Any]:
    rows = [
        row._replace(cells={_ALIASES.get(column, column): cell for column, cell in row.cells.items()})
        for row in rows
    ]
    known, events, faults = (
        {column for verb in _verbs(ctx) for column in _columns(verb, ctx)},
        list[Event](),
        [],
    )
    if unknown := sorted({column for row in rows for column in row.cells} - known - {""}):
        raise Malformed(
            "\n".join(
                f"{file} has a column {cited(one)} that nothing takes. {near(one, sorted(known))}"
                for one in unknown[:_SHOWN]
            )
        )
    for row in rows:
        try:
            table, more = _row(row.cells, bestiary, table, ctx)
            events += more
        except Refusal as refusal:
            faults.append(f"{file}, line {row.line} ({cited(row.cells.get('name', ''))}): {refusal}")
        if len(faults) == _SHOWN:
            break
    if faults:
        raise Malformed("\n".join([*faults, "Nothing was imported."]))
    return table, _distinct(events)
