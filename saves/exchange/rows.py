"""A spreadsheet's rows, each run as the command that it spells."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from content.checking import near
from engine.core.commands.grammar import spell
from engine.core.commands.kinds import DiceText, Several, Whole
from engine.core.commands.parser import ANY_COMMAND, parse_command
from engine.core.commands.verb import Outcome, Verb
from engine.core.context import Context
from engine.core.events import Event, Forced
from engine.core.text import checked, folded
from engine.refusal import Illegal, Malformed, Refusal
from engine.tracker.game import Tracker
from engine.tracker.roster.bestiary import monster_called, shelved
from engine.tracker.roster.notes import note
from engine.tracker.scene import Scene
from engine.words import cited, listed
from saves.exchange.spreadsheet import Row

_ALIASES = {"hit-points": "hp", "initiative": "init", "defence": "defense", "hit-class": "hc", "xn": "count"}
_ALIASES |= {"number": "count", "note": "notes", "about": "notes", "description": "notes"}
_ALIASES |= dict.fromkeys(("remarks", "comment", "comments"), "notes")
_PLACING = ("xn", "init", "side", "hidden")
_SHOWN = 20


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
    call, before = parse_command(_line(verb, cells), table, ctx), table
    ctx = replace(ctx, force=call.force, forced=[])
    if bestiary and verb.name != "add":
        raise Illegal("It is a character, and a bestiary holds monsters.")
    if bestiary:
        values = {key: value for key, value in call.arguments.items() if key not in ("name", *_PLACING)}
        scene = Scene(table, ctx)
        monster = monster_called(scene, call.arguments["name"], values)
        return table, [shelved(scene, monster.but(about=checked(cells.get("notes", monster.about))))]
    table, events = verb.run(table, ctx, **call.arguments)
    for who in [one for one in table.roster() if one.id not in before.characters] if "notes" in cells else ():
        scene = Scene(table, ctx)
        note(scene, checked(cells["notes"]), about=who, secret=who.side == "foes")
        table, events = scene.table, [*events, *scene.events]
    return table, [*map(Forced, ctx.forced), *events]


def _renamed(row: Row, aliases: dict[str, str], file: str) -> Row:
    headings: dict[str, str] = {}
    cells: dict[str, str] = {}
    for column, cell in row.cells.items():
        name = aliases.get(column, column)
        if (first := headings.setdefault(name, column)) != column and name != "notes":
            raise Malformed(
                f"{file}, line {row.line}: {cited(first)} and {cited(column)} are the same thing. Keep one."
            )
        cells[name] = f"{cells[name]} {cell}" if name in cells else cell
    return row._replace(cells=cells)


def run_rows(rows: Iterable[Row], file: str, bestiary: bool, table: Any, ctx: Context) -> Outcome[Any]:
    aliases = _ALIASES | {also: key for verb in _verbs(ctx) for also, key in verb.synonyms.items()}
    rows = [_renamed(row, aliases, file) for row in rows]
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
    return table, events
