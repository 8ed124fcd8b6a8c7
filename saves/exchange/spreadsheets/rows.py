"""Imports a spreadsheet's rows, each by running the command that it spells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from content.checking import abridged
from engine.core.commands.grammar import spell
from engine.core.commands.parser import Call, parse_command
from engine.core.commands.verb import Outcome, Verb
from engine.core.context import Context
from engine.core.events import Event, Forced
from engine.core.game import Game
from engine.core.table import Table
from engine.core.text import checked_text, folded
from engine.refusal import Illegal, Malformed, Refusal
from engine.tracker.game import Tracker
from engine.tracker.roster.bestiary import bestiary_change, find_or_improvise, known_monsters
from engine.tracker.roster.notes import note
from engine.tracker.scene import Scene
from engine.tracker.state import MAX_NOTES, Note
from engine.words import cited, listed
from saves.exchange.report import Report
from saves.exchange.spreadsheets.columns import Layout, columns_of, is_somebody
from saves.exchange.spreadsheets.reading import NO_HEADING, Cells, Row
from saves.exchange.spreadsheets.row_values import RowReader, Values, option_value

_NOT_OPTIONS = ("name", "count", "notes")
"""The columns that do not become a `key=value` of the command."""
_NOT_STATISTICS = ("name", "xn", "init", "side", "hidden")
"""The arguments of `add` that choose and place a monster, and are no part of its entry."""
_MOST_FAULTS_SHOWN = 20
_WORDS_OF_A_SENTENCE = 4
_PUNCTUATED = re.compile(r"^(#|\*|//|\(.*\)$)|^(notes?|source|nb|todo):| .* .*[.!?:]$", re.IGNORECASE)
"""A comment's mark, a label such as Note:, or three words that end as a sentence does."""


class RowImporter:
    """Brings the rows of one file to a table, or with `to_bestiary` into the user's bestiary."""

    def __init__(self, game: Game, file: str, layout: Layout, to_bestiary: bool, report: Report) -> None:
        self._game = game
        self._file = file
        self._layout = layout
        self._to_bestiary = to_bestiary
        self._report = report
        self._verbs = [game.verbs[name] for name in game.import_verbs]

    def run(self, rows: Sequence[Row], table: Table, ctx: Context) -> Outcome[Table]:
        """Import every row, or refuse them all with a list of their faults."""
        if self._layout.faults:
            raise Malformed("\n".join(self._layout.faults[:_MOST_FAULTS_SHOWN]))
        for remark in self._layout.remarks:
            self._report.say(remark)
        known = self._known_names(table, ctx)
        reader = RowReader(self._game, self._layout, table, ctx, self._report)
        shelved: set[str] = set()
        events: list[Event] = []
        faults = []
        remarks = []
        for row in rows:
            name = row.cells.get(self._layout.name_key, "")
            where = f"{self._file}, line {row.line} ({cited(name)})"
            row_ctx = replace(ctx, remarks=[])
            try:
                if self._is_left_out(row, name, known, row_ctx):
                    continue
                values = reader.read(row, row_ctx, is_known=folded(name) in known)
                if self._to_bestiary and not self._layout.is_own:
                    values.cells["name"] = self._report.unique_name(name, shelved)
                table, row_events = self._run_row(values, table, row_ctx)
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

    def _known_names(self, table: Table, ctx: Context) -> set[str]:
        if not isinstance(self._game, Tracker):
            return set()
        return {folded(monster.name) for monster in known_monsters(self._scene(table, ctx).scope).values()}

    def _is_left_out(self, row: Row, name: str, known: set[str], ctx: Context) -> bool:
        """Pass over a row that is nobody, in a sheet that was made for something else. In ours, refuse it."""
        if NO_HEADING in row.cells or self._layout.is_own:
            _refuse_strays(row, self._layout)
        try:
            _refuse_if_nobody(name)
            self._check_lone_name(row, name, known, ctx)
        except Malformed:
            if self._layout.is_own:
                raise
            self._report.say(
                "It has no name, or is a remark or a total, and was left out.", f"Line {row.line}"
            )
            return True
        return False

    def _check_lone_name(self, row: Row, name: str, known: set[str], ctx: Context) -> None:
        """Refuse a row that holds only what seems a remark, and point out one that may be."""
        if len(row.cells) > 1 or folded(name) in known:
            return
        is_long = len(name.split()) >= _WORDS_OF_A_SENTENCE
        if _PUNCTUATED.search(name) or (row.trailing and (row.set_apart or is_long)):
            raise Malformed("It looks like a remark. Take it out, or if it is a name, fill in another cell.")
        if row.trailing:
            ctx.remark("It has only a name, and was not taken for a remark.")

    def _verb_for(self, cells: Cells) -> Verb:
        """Choose the first verb that takes every cell of the row."""
        for verb in self._verbs:
            if cells.keys() <= columns_of(self._game, verb):
                return verb
        # A monster's verb is the first, and a character's the last.
        for_characters = listed(sorted(cells.keys() - columns_of(self._game, self._verbs[0])))
        for_monsters = listed(sorted(cells.keys() - columns_of(self._game, self._verbs[-1])))
        raise Malformed(f"It mixes a character's {for_characters} with a monster's {for_monsters}.")

    def _run_row(self, values: Values, table: Table, ctx: Context) -> Outcome[Table]:
        cells = values.cells
        verb = self._verb_for(cells)
        call = parse_command(_spell_row(verb, cells), table, ctx)
        ctx = replace(ctx, force=call.force, forced=[], typed=call.typed)
        for remark in call.remarks:
            ctx.remark(remark)
        if self._to_bestiary:
            return table, [_add_to_bestiary(self._scene(table, ctx), call, values)]
        after, events = verb.run(table, ctx, **call.arguments)
        if "notes" in cells:
            text = checked_text(cells["notes"])
            scene = self._scene(after, ctx)
            for who in scene.table.roster():
                # One who is in the bestiary may have brought the same note along.
                if who.id not in table.characters and all(old.text != text for old in who.notes):
                    note(scene, text, about=who, secret=who.side != "party")
            after = scene.table
            events = [*events, *scene.events]
        if values.texts or values.block:
            after = self._with_the_rest(values, table, after, ctx)
        forced = [Forced(rule) for rule in ctx.forced]
        return after, [*forced, *events]

    def _with_the_rest(self, values: Values, before: Table, after: Table, ctx: Context) -> Table:
        """Give a row's newcomers what `add` has no option for. The log is spared a line for each."""
        scene = self._scene(after, ctx)
        for key in after.characters.keys() - before.characters.keys():
            who = scene.table.characters[key]
            notes = [Note(text, secret=who.side != "party") for text in values.texts]
            kept = [old for old in who.notes if not old.text.startswith(_labels(values))]
            scene.change(who, notes=(*kept, *notes)[:MAX_NOTES], **values.block)
        return scene.table

    def _scene(self, table: Table, ctx: Context) -> Scene:
        assert isinstance(self._game, Tracker), "only a GM's table has notes or a bestiary"
        return self._game.scene(table, ctx)


def _refuse_strays(row: Row, layout: Layout) -> None:
    headless = [column.key for column in layout.columns if layout.is_own and column.role == NO_HEADING]
    for key in (NO_HEADING, *headless):
        if key in row.cells:
            stray = cited(row.cells[key])
            raise Malformed(f"{stray} is under no heading. A cell that holds a separator needs quotes.")


def _refuse_if_nobody(name: str) -> None:
    if not name:
        raise Malformed("It has no name.")
    if not is_somebody(name):
        raise Malformed("It looks like a row of totals. Take it out, or give it another name.")


def _spell_row(verb: Verb, cells: Cells) -> str:
    words = [cells["name"]]
    count = cells.get("count", "1")
    if count not in ("1", "1.0"):
        words.append(re.sub(r"[.,]0{1,2}$", "", count))
    options = {}
    for column, cell in cells.items():
        if column not in _NOT_OPTIONS:
            options[column] = option_value(verb, column, cell)
    return spell(verb.name, *words, **options)


def _labels(values: Values) -> tuple[str, ...]:
    """List how a row's texts start. A sheet that is imported again replaces the notes that start so."""
    return tuple(f"{text.partition(':')[0]}:" for text in values.texts)


def _add_to_bestiary(scene: Scene, call: Call, values: Values) -> Event:
    if call.verb.name != "add":
        raise Illegal("It is a character, and a bestiary holds monsters.")
    scene.ctx.unused("init", "side", "hidden", because="a bestiary keeps only a monster's own numbers")
    if "xn" in call.arguments:
        scene.ctx.remark("The count had no effect: a bestiary holds one of each.")
    statistics = {key: value for key, value in call.arguments.items() if key not in _NOT_STATISTICS}
    monster = find_or_improvise(scene, str(call.arguments["name"]), statistics)
    about = checked_text(values.cells.get("notes", monster.about))
    labels = _labels(values)
    notes = (*(text for text in monster.notes if not text.startswith(labels)), *values.texts)
    return bestiary_change(scene, monster.but(about=about, notes=notes[:MAX_NOTES], **values.block))
