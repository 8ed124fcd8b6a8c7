"""Imports a spreadsheet's rows, each by running the command that it spells."""

import re
from collections.abc import Iterable
from dataclasses import replace

from content.checking import abridged, suggestion
from engine.core.commands.grammar import spell
from engine.core.commands.kinds import DiceText, Several, Whole
from engine.core.commands.parser import ANY_COMMAND, Call, parse_command
from engine.core.commands.verb import Outcome, Verb
from engine.core.context import Context
from engine.core.events import Event, Forced
from engine.core.game import Game
from engine.core.table import Table
from engine.core.text import checked_text, folded
from engine.refusal import Illegal, Malformed, Refusal
from engine.tracker.game import Tracker
from engine.tracker.roster.bestiary import bestiary_change, find_or_improvise, monsters
from engine.tracker.roster.notes import note
from engine.tracker.scene import Scene
from engine.words import cited, listed, plain_minus
from saves.exchange.spreadsheet import NO_HEADING, Cells, Row

_ALIASES = {
    "hit-points": "hp",
    "initiative": "init",
    "defence": "defense",
    "hit-class": "hc",
    "xn": "count",
    "number": "count",
    "note": "notes",
    "about": "notes",
    "description": "notes",
    "remarks": "notes",
    "comment": "notes",
    "comments": "notes",
}
_NOT_OPTIONS = ("name", "count", "notes")
"""The columns that do not become a `key=value` of the command."""
_NOT_STATISTICS = ("name", "xn", "init", "side", "hidden")
"""The arguments of `add` that choose and place a monster, and are no part of its entry."""
_NAMES_OF_TOTALS = ("total", "totals", "sum", "grand total")
_MOST_FAULTS_SHOWN = 20
_WORDS_OF_A_SENTENCE = 4
_PUNCTUATED = re.compile(r"^(#|\*|//|\(.*\)$)|^(notes?|source|nb|todo):| .* .*[.!?:]$", re.IGNORECASE)
"""A comment's mark, a label such as Note:, or three words that end as a sentence does."""


class RowImporter:
    """Brings the rows of one file to a table, or with `to_bestiary` into the user's bestiary."""

    def __init__(self, game: Game, file: str, to_bestiary: bool) -> None:
        self._game = game
        self._file = file
        self._to_bestiary = to_bestiary
        self._verbs = [game.verbs[name] for name in game.import_verbs]
        self._aliases = dict(_ALIASES)
        for verb in self._verbs:
            self._aliases.update(verb.synonyms)

    def run(self, rows: Iterable[Row], table: Table, ctx: Context) -> Outcome[Table]:
        """Import every row, or refuse them all with a list of their faults."""
        rows = [self._without_aliases(row) for row in rows]
        self._refuse_unknown_columns(rows)
        events: list[Event] = []
        faults = []
        remarks = []
        for row in rows:
            where = f"{self._file}, line {row.line} ({cited(row.cells.get('name', ''))})"
            row_ctx = replace(ctx, remarks=[])
            try:
                self._check_lone_name(row, table, row_ctx)
                table, row_events = self._run_row(row.cells, table, row_ctx)
                events += row_events
                remarks += [f"{where}: {remark}" for remark in row_ctx.remarks]
            except Refusal as refusal:
                faults.append(f"{where}: {refusal}")
            if len(faults) == _MOST_FAULTS_SHOWN:
                break
        if faults:
            raise Malformed("\n".join([*faults, "Nothing was imported."]))
        ctx.remarks += abridged(remarks)
        return table, events

    def _check_lone_name(self, row: Row, table: Table, ctx: Context) -> None:
        """Refuse a row that holds only what seems a remark, and point out one that may be."""
        if row.cells.keys() != {"name"}:
            return
        name = row.cells["name"]
        if isinstance(self._game, Tracker):
            bestiary = monsters(self._scene(table, ctx).scope)
            if any(folded(monster.name) == folded(name) for monster in bestiary.values()):
                return
        is_long = len(name.split()) >= _WORDS_OF_A_SENTENCE
        if _PUNCTUATED.search(name) or (row.trailing and (row.set_apart or is_long)):
            raise Malformed("It looks like a remark. Take it out, or if it is a name, fill in another cell.")
        if row.trailing:
            ctx.remark("It has only a name, and was not taken for a remark.")

    def _without_aliases(self, row: Row) -> Row:
        """Give each column its usual name. Several columns of notes are joined."""
        headings: dict[str, str] = {}
        cells: Cells = {}
        for heading, cell in row.cells.items():
            column = self._aliases.get(heading, heading)
            if column not in cells:
                headings[column] = heading
                cells[column] = cell
            elif column == "notes":
                cells[column] += f" {cell}"
            else:
                both = f"{cited(headings[column])} and {cited(heading)}"
                raise Malformed(f"{self._file}, line {row.line}: {both} are the same thing. Keep one.")
        return row._replace(cells=cells)

    def _columns_of(self, verb: Verb) -> set[str]:
        columns = {"name", "force", *verb.options}
        if len(verb.words) > 1:
            columns.add("count")
        if isinstance(self._game, Tracker):
            columns.add("notes")
        return columns

    def _refuse_unknown_columns(self, rows: list[Row]) -> None:
        known = {column for verb in self._verbs for column in self._columns_of(verb)}
        used = {column for row in rows for column in row.cells}
        lines = []
        for column in sorted(used - known - {NO_HEADING})[:_MOST_FAULTS_SHOWN]:
            advice = suggestion(column, sorted(known))
            lines.append(f"{self._file} has a column {cited(column)} that nothing takes. {advice}")
        if lines:
            raise Malformed("\n".join(lines))

    def _verb_for(self, cells: Cells) -> Verb:
        """Choose the first verb that takes every cell of the row."""
        for verb in self._verbs:
            if cells.keys() <= self._columns_of(verb):
                return verb
        # A monster's verb is the first, and a character's the last.
        for_characters = listed(sorted(cells.keys() - self._columns_of(self._verbs[0])))
        for_monsters = listed(sorted(cells.keys() - self._columns_of(self._verbs[-1])))
        raise Malformed(f"It mixes a character's {for_characters} with a monster's {for_monsters}.")

    def _run_row(self, cells: Cells, table: Table, ctx: Context) -> Outcome[Table]:
        _refuse_if_nobody(cells)
        verb = self._verb_for(cells)
        call = parse_command(_spell_row(verb, cells), table, ctx)
        ctx = replace(ctx, force=call.force, forced=[], typed=call.typed)
        for remark in call.remarks:
            ctx.remark(remark)
        if self._to_bestiary:
            return table, [_add_to_bestiary(self._scene(table, ctx), call, cells)]
        after, events = verb.run(table, ctx, **call.arguments)
        if "notes" in cells:
            scene = self._scene(after, ctx)
            for who in scene.table.roster():
                if who.id not in table.characters:
                    note(scene, checked_text(cells["notes"]), about=who, secret=who.side != "party")
            after = scene.table
            events = [*events, *scene.events]
        forced = [Forced(rule) for rule in ctx.forced]
        return after, [*forced, *events]

    def _scene(self, table: Table, ctx: Context) -> Scene:
        assert isinstance(self._game, Tracker), "only a GM's table has notes or a bestiary"
        return self._game.scene(table, ctx)


def _refuse_if_nobody(cells: Cells) -> None:
    if NO_HEADING in cells:
        stray = cited(cells[NO_HEADING])
        raise Malformed(f"{stray} is under no heading. A cell that holds a separator needs quotes.")
    if "name" not in cells:
        raise Malformed("It has no name.")
    if folded(cells["name"]).rstrip(":") in _NAMES_OF_TOTALS:
        raise Malformed("It looks like a row of totals. Take it out, or give it another name.")


def _spell_row(verb: Verb, cells: Cells) -> str:
    words = [cells["name"]]
    count = cells.get("count", "1")
    if count not in ("1", "1.0"):
        words.append(re.sub(r"[.,]0{1,2}$", "", count))
    options = {}
    for column, cell in cells.items():
        if column not in _NOT_OPTIONS:
            options[column] = _option_value(verb, column, cell)
    return spell(verb.name, *words, **options)


def _option_value(verb: Verb, column: str, cell: str) -> str | list[str]:
    kind = (verb.options | ANY_COMMAND)[column].kind
    if isinstance(kind, Several):
        parts = [part.strip() for part in re.split("[,;]", cell)]
        return [part for part in parts if part]
    if isinstance(kind, Whole | DiceText):
        # A spreadsheet writes 12.0 for a whole number.
        return re.sub(r"^([+-]?[0-9]+)[.,]0{1,2}$", r"\1", plain_minus(cell))
    return cell


def _add_to_bestiary(scene: Scene, call: Call, cells: Cells) -> Event:
    if call.verb.name != "add":
        raise Illegal("It is a character, and a bestiary holds monsters.")
    scene.ctx.unused("init", "side", "hidden", because="a bestiary keeps only a monster's own numbers")
    if "xn" in call.arguments:
        scene.ctx.remark("The count had no effect: a bestiary holds one of each.")
    statistics = {key: value for key, value in call.arguments.items() if key not in _NOT_STATISTICS}
    monster = find_or_improvise(scene, str(call.arguments["name"]), statistics)
    about = checked_text(cells.get("notes", monster.about))
    return bestiary_change(scene, monster.but(about=about))
