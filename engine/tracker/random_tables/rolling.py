"""Rolls on a random table, and on whatever its row holds."""

import re

from engine.core.check import Term, Throw, nonzero_terms
from engine.core.commands.grammar import quoted, tokens
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.random_tables.catalogue import Catalogue, Entry
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.random_tables.result import Piece, formula_of, is_quiet, pieces_of, told, written
from engine.tracker.random_tables.stored import RowHook
from engine.tracker.random_tables.table import RandomTable, Row
from engine.tracker.scene import Scene

MAX_ROLLS = 100
"""The most rolls on tables that one roll may lead to."""
MAX_DEPTH = 20
MAX_WAITING = 100
"""The most hooks that wait to be run. The oldest make way."""


class Unrollable(Illegal):
    """The fault is in a table, and not in the command or its dice."""


def roll_on(scene: Scene, catalogue: Catalogue, entry: Entry, mod: int = 0, secret: bool = True) -> None:
    """Roll on a table, log the result, and add its hooks to those that wait."""
    rolls = _Rolls(scene, catalogue)
    throw, pieces = rolls.on(entry, mod, depth=0)
    hooks = [RowHook(piece.text, scene.table.clock) for piece in pieces if piece.kind == "hook"]
    if len(hooks) > MAX_WAITING:
        raise Unrollable(f"One roll may lead to at most {MAX_WAITING} hooks.")
    words = told(pieces)
    event = TableRolled(
        entry.table.name,
        throw,
        written(pieces),
        words,
        tuple(rolls.workings),
        eventful=not is_quiet(pieces),
        when=scene.when,
        # With no GM there is nobody to tell the players what came up.
        secret=secret and not scene.table.solo,
    )
    scene.events.append(event)
    if hooks:
        scene.alter(row_hooks=(*scene.table.row_hooks, *hooks)[-MAX_WAITING:])


def where(table: RandomTable, line: int) -> str:
    return f"{table.source or 'The adventure'}, line {line:,}"


def require_readable(table: RandomTable) -> None:
    if table.unread:
        fault = table.unread[0]
        raise Unrollable(f"{where(table, fault.line)}: {fault.text}")
    if not table.rows:
        raise Unrollable(f"{where(table, table.line)}: {table.name} has no rows.")


def loop_in_words(row: Row, loop: list[str]) -> str:
    return f"The row {row.label} of {loop[0]} rolls in a loop: {' → '.join(loop)}."


class _Rolls:
    """All the rolls that one roll on a table leads to. They fall in the order in which the row is read."""

    def __init__(self, scene: Scene, catalogue: Catalogue) -> None:
        self.scene = scene
        self.catalogue = catalogue
        self.workings: list[str] = []
        self.count = 0

    def on(self, entry: Entry, mod: int, depth: int) -> tuple[Throw, list[Piece]]:
        table = entry.table
        require_readable(table)
        self.count += 1
        if self.count > MAX_ROLLS or depth > MAX_DEPTH:
            raise Unrollable(
                f"One roll may lead to at most {MAX_ROLLS} others, and go {MAX_DEPTH} tables deep."
            )
        throw = self.scene.throw(None, table.name, parse(table.formula), nonzero_terms(Term("mod", mod)))
        if depth:
            self.workings.append(f"{table.name}, {throw}")
        row = table.row_for(throw.total, modified=mod != 0)
        if row is None:
            raise Unrollable(
                f"{where(table, table.line)}: {table.name} has a gap, and no row covers {throw.total}."
            )
        if loop := self.catalogue.loop_from(entry, row):
            raise Unrollable(f"{where(table, row.line)}: {loop_in_words(row, loop)}")
        return throw, self._filled_in(entry, row, depth)

    def _filled_in(self, entry: Entry, row: Row, depth: int) -> list[Piece]:
        pieces: list[Piece] = []
        totals: dict[str, int] = {}
        for piece in pieces_of(row.text, self.catalogue.verbs):
            if piece.kind == "dice":
                throw = self.scene.throw(None, f"in {entry.table.name}", parse(piece.target))
                self.workings.append(str(throw))
                totals[piece.target] = throw.total
                pieces.append(Piece("words", str(throw.total)))
            elif other := self.catalogue.linked(piece, entry):
                pieces += self.on(other, 0, depth + 1)[1]
            elif other := self.catalogue.hooked(piece, entry):
                pieces.append(piece._replace(text=_aimed_at(other, piece.text)))
            elif piece.kind == "hook":
                pieces.append(piece._replace(text=with_totals(piece.text, totals)))
            else:
                pieces.append(piece)
        return pieces


def _aimed_at(entry: Entry, hook: str) -> str:
    """Spell a `roll-on` hook with its table's full name, which means the same wherever the party is."""
    options = [hook[token.start : token.end] for token in tokens(hook) if token.key]
    name = entry.table.name
    return " ".join(["roll-on", quoted(name) if re.search('["=]', name) else name, *options])


def with_totals(hook: str, totals: dict[str, int]) -> str:
    """Give a hook the number that the words before it rolled, so that "2d4 rats" adds as many as it says."""
    takes_amount = hook.lower().startswith(("hurt ", "heal "))
    lead = r" x| count=| " if takes_amount else r" x| count="

    def fill_in(found: re.Match[str]) -> str:
        formula = formula_of(found[2])
        return f"{found[1]}{totals[formula]}" if formula in totals else found[0]

    return re.sub(rf"({lead})([0-9]*d[0-9]\S*)(?= \w+=|$)", fill_in, hook, flags=re.IGNORECASE)
