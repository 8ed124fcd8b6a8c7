"""Turns a row's cells, as people fill them, into options of a command and text for the card."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import DiceText, Several, Whole
from engine.core.commands.parser import ANY_COMMAND, parse_command
from engine.core.commands.verb import Verb
from engine.core.context import Context
from engine.core.game import Game
from engine.core.table import Table
from engine.generic.block import MAX_ENTRIES, Trait
from engine.generic.combat.damage_types import split_by_type
from engine.generic.combat.provisos import TRAIT_FOR
from engine.generic.state import GenericMonster
from engine.refusal import Malformed, Refusal
from engine.tracker.game import Tracker
from engine.words import cited, plain_minus
from saves.exchange.creatures.draft import ALWAYS_APPLIES, Draft, damage_types
from saves.exchange.creatures.values import ABILITIES, bonuses, one_line
from saves.exchange.report import Report
from saves.exchange.spreadsheets import cells
from saves.exchange.spreadsheets.columns import (
    ARMOR_CLASS,
    DESCENDING,
    HIT_DICE,
    SKIP,
    TEXT,
    THAC0,
    Column,
    Layout,
)
from saves.exchange.spreadsheets.reading import Cells, Row

_NEEDED = {"hp": "hit points", "defense": "defense", "attack": "attack bonus", "damage": "damage"}
_READERS: dict[str, Callable[[str], int | str | None]] = {
    "hp": cells.hit_points,
    "damage": cells.damage,
    "defense": cells.armor_class,
    "hc": cells.armor_class,
    "count": cells.number,
    "init": cells.initiative,
    ARMOR_CLASS: cells.armor_class,
    DESCENDING: cells.descending_armor_class,
    THAC0: cells.thac0,
}
_OPTION_FOR = {ARMOR_CLASS: "defense", DESCENDING: "defense", THAC0: "attack"}
_READINGS = {
    DESCENDING: f"is read as descending armor class, and taken from {cells.ARMOR_TOP}: 9 is 10, and 2 is 17.",
    THAC0: f"is taken from {cells.ARMOR_TOP} to give the attack bonus.",
    HIT_DICE: "gives hit points where nothing else does, in d8s: 3+1 is 3d8+1, and 1/2 is d4.",
}
_FOR_A_D20 = ("defense", "attack", "save", "init-bonus")
_PLAIN_NUMBER = re.compile(r"[+−-]?[0-9][0-9,]*(\.0+)?")
_ACTION_START = re.compile(
    r"(?:^|(?<=\. ))([A-Z][\w'-]*(?: [\w'-]+){0,3}(?: \([^()]{1,40}\))?)[.:] (?=[A-Z+])"
)
_NO_TITLE = re.compile(r"(Hit|Failure|Success|Miss)$|(The|It|If|On|A|An|Melee|Ranged) |.* (Roll|Throw)$")


@dataclass
class Values:
    """What a row gives: `cells` under our own columns, `texts` for the card, and fields of a stat `block`."""

    cells: Cells = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)
    block: dict[str, Any] = field(default_factory=dict)

    def add_traits(self, traits: Iterable[Trait]) -> None:
        self.block["traits"] = (*self.block.get("traits", ()), *traits)[:MAX_ENTRIES]


def option_value(verb: Verb, column: str, cell: str) -> str | list[str]:
    kind = (verb.options | ANY_COMMAND)[column].kind
    if isinstance(kind, Several):
        parts = [part.strip() for part in re.split("[,;]", cell)]
        return [part for part in parts if part]
    if isinstance(kind, Whole | DiceText):
        # A spreadsheet writes 12.0 for a whole number.
        return re.sub(r"^([+-]?[0-9]+)[.,]0{1,2}$", r"\1", plain_minus(cell))
    return cell


class RowReader:
    def __init__(self, game: Game, layout: Layout, table: Table, ctx: Context, report: Report) -> None:
        self._game = game
        self._layout = layout
        self._table = table
        self._ctx = ctx
        self._report = report
        self._verb = game.verbs[game.import_verbs[0]]
        self._verdicts: dict[tuple[str, str], bool] = {}
        self._is_for_a_d20 = layout.has(ARMOR_CLASS, DESCENDING, THAC0)
        for column in layout.columns:
            if column.role in _READINGS:
                report.say(f"The column {cited(column.heading)} {_READINGS[column.role]}")
        if self._is_for_a_d20 and isinstance(game, Tracker) and game.roster.d20_reading:
            report.say(game.roster.d20_reading)

    def read(self, row: Row, ctx: Context, is_known: bool) -> Values:
        """Read a row. If its name `is_known`, a bestiary's entry gives what it lacks."""
        values = Values()
        filled = [
            (column, row.cells[column.key])
            for column in self._layout.columns
            if column.key in row.cells and column.role != SKIP
        ]
        self._refuse_two_for_one(filled)
        for column, cell in filled:
            if column.role == "notes":
                text = cell if self._layout.is_own else one_line(cell)
                values.cells["notes"] = f"{values.cells.get('notes', '')} {text}".strip()
            elif column.role == "name":
                values.cells["name"] = cell
            elif self._layout.is_own and column.role != TEXT:
                self._read_own(column, cell, values, ctx)
            elif not cells.is_blank(cell):
                self._read_other(column, cell, values, ctx)
        if not self._layout.is_own:
            self._fill_in(filled, values)
        if isinstance(self._game, Tracker) and not self._layout.has_characters:
            self._report_defaults(values, is_known)
        if self._is_for_a_d20:
            self._scale(values.cells)
        if not isinstance(self._game, Tracker):
            values.texts.clear()
        return values

    def _refuse_two_for_one(self, filled: list[tuple[Column, str]]) -> None:
        keys: dict[str, str] = {}
        for column, _ in filled:
            role = _OPTION_FOR.get(column.role, column.role)
            if role in keys and role not in ("notes", TEXT):
                raise Malformed(f"{cited(keys[role])} and {cited(column.key)} are the same thing. Keep one.")
            keys[role] = column.key

    def _is_accepted(self, option: str, cell: str) -> bool:
        """Say whether the command would take this value. A character's options are left for it to judge."""
        if option == "count":
            words, options = ["Anyone", re.sub(r"[.,]0{1,2}$", "", cell)], {}
        elif option in self._verb.options:
            words, options = ["Anyone"], {option: option_value(self._verb, option, cell)}
        else:
            return True
        if (option, cell) not in self._verdicts:
            try:
                parse_command(spell(self._verb.name, *words, **options), self._table, self._ctx)
                self._verdicts[option, cell] = True
            except Refusal:
                self._verdicts[option, cell] = False
        return self._verdicts[option, cell]

    def _reader_for(self, role: str) -> Callable[[str], int | str | None] | None:
        argument = self._verb.options.get(role)
        return _READERS.get(role, cells.number if argument and isinstance(argument.kind, Whole) else None)

    def _read_own(self, column: Column, cell: str, values: Values, ctx: Context) -> None:
        """Take a cell as it stands, unless it is plainly a number with something added, or a blank."""
        values.cells[column.role] = cell
        read = self._reader_for(column.role)
        if read is None or self._is_accepted(column.role, cell):
            return
        if cells.is_blank(cell):
            del values.cells[column.role]
            ctx.remark(f"A default stood in for {column.heading}, which is {cited(cell)}.")
        elif (value := read(cell)) is not None and self._is_accepted(column.role, str(value)):
            self._take(column, cell, str(value), values, ctx)

    def _take(self, column: Column, cell: str, value: str, values: Values, ctx: Context) -> None:
        values.cells[_OPTION_FOR.get(column.role, column.role)] = value
        is_same = value.replace(" ", "") == plain_minus(cell).replace(" ", "").removeprefix("+")
        if column.role in _READINGS or not (is_same or _PLAIN_NUMBER.fullmatch(cell)):
            values.texts.append(_labelled(column, cell))
        if column.role not in _READINGS and not is_same and not re.fullmatch(r"[+-]?[0-9]+\.0+", cell):
            unit = ""
            if column.role == "attacks":
                unit = " attack" if value == "1" else " attacks"
            ctx.remark(f"{cited(one_line(cell))} is read as {value}{unit}.")

    def _read_other(self, column: Column, cell: str, values: Values, ctx: Context) -> None:
        role = column.role
        if role in ABILITIES and (score := cells.number(cell)) is not None:
            values.block.setdefault("abilities", {})[role] = score
        elif role == "named-saves" and (saves := bonuses(cell)):
            values.block["saves"] = saves
        elif role == "actions" and self._read_actions(cell, values):
            return
        elif role in (TEXT, HIT_DICE, "actions", "named-saves", *ABILITIES):
            values.texts.append(_labelled(column, cell))
        elif (value := self._value_in(role, cell)) is not None:
            if role in TRAIT_FOR and not damage_types(cell)[1]:
                values.cells[role] = value
                values.add_traits([Trait(TRAIT_FOR[role], one_line(cell))])
                ctx.remark(ALWAYS_APPLIES)
            else:
                self._take(column, cell, value, values, ctx)
        else:
            values.texts.append(_labelled(column, cell))
            if role not in ("attack", "attacks", "damage") or not cells.dice_within(cell):
                ctx.remark(f"{cited(one_line(cell))} cannot be read as {role}, and is kept as text.")

    def _value_in(self, role: str, cell: str) -> str | None:
        value: int | str | None = cell
        if role == "attack" and not _PLAIN_NUMBER.fullmatch(cell):
            value = cells.bonus_within(cell)
        elif role == "count" and re.fullmatch(r"[0-9]*d[0-9+-]+", cell):
            value = f"x{cell}"
        elif role == "attacks":
            value = cells.attack_count(cell)
        elif role == "damage" and not self._is_typed_damage(cell):
            value = cells.damage(cell) or cells.dice_within(cell)
        elif role in ("resists", "immune", "vulnerable"):
            types, is_plain = damage_types(cell)
            value = cell if is_plain and " and " not in cell else ", ".join(types) or None
        elif role != "damage" and (read := self._reader_for(role)):
            value = read(cell)
        if value is None or (role == "init-bonus" and not self._takes_initiative_bonus()):
            return None
        return str(value) if self._is_accepted(_OPTION_FOR.get(role, role), str(value)) else None

    def _is_typed_damage(self, cell: str) -> bool:
        """Say whether a cell names types of damage that this game plays, as 1d8+2 piercing does."""
        if self._game.monster_type is not GenericMonster or not split_by_type(cell)[0].type:
            return False
        return self._is_accepted("damage", cell)

    def _takes_initiative_bonus(self) -> bool:
        return isinstance(self._game, Tracker) and bool(self._game.roster.from_d20({"init_bonus": 0}))

    def _read_actions(self, cell: str, values: Values) -> bool:
        """Read a cell of actions, each after its name and a full stop. Say whether it has any."""
        starts = [found for found in _ACTION_START.finditer(cell) if not _NO_TITLE.match(found[1])]
        draft = Draft("Anyone", Report(), lists_actions=True)
        for found, following in zip(starts, [*starts[1:], None], strict=False):
            draft.add_action(found[1], cell[found.end() : following.start() if following else None])
        if not draft.attacks() or starts[0].start():
            return False
        monster = draft.monster()
        values.block |= {"actions": monster.actions, "multiattack": monster.multiattack}
        values.add_traits(monster.traits)
        return True

    def _fill_in(self, filled: list[tuple[Column, str]], values: Values) -> None:
        """Take what no column gave from one that implies it, as hit dice do hit points."""
        implied: dict[str, object] = {}
        for column, cell in filled:
            if column.role == HIT_DICE:
                implied["hp"] = cells.hit_dice(cell)
                if "hit-dice" in self._verb.options and re.match(r"[0-9]{1,3}($|[+*d -])", cell):
                    implied["hit-dice"] = re.split(r"\D", cell)[0]
            elif column.role in ("attack", "attacks"):
                implied["damage"] = implied.get("damage") or cells.dice_within(cell)
                implied["attack"] = implied.get("attack") or cells.bonus_within(cell)
        if "dex" in values.block.get("abilities", {}) and self._game.monster_type is GenericMonster:
            implied["init-bonus"] = (values.block["abilities"]["dex"] - 10) // 2
        for option, value in implied.items():
            if value is not None and option not in values.cells and self._is_accepted(option, str(value)):
                values.cells[option] = str(value)

    def _report_defaults(self, values: Values, is_known: bool) -> None:
        given = {"defense" if option == "hc" else option for option in values.cells}
        if "actions" in values.block:
            given |= {"attack", "damage"}
        name = values.cells["name"]
        for option, what in _NEEDED.items():
            if option not in given and not is_known:
                self._report.default(what, name)
            elif option not in given and not self._layout.is_own:
                self._report.say("What the row lacks is taken from the bestiary's entry of that name.", name)

    def _scale(self, options: Cells) -> None:
        assert isinstance(self._game, Tracker)
        numbers = {key.replace("-", "_"): int(options.pop(key)) for key in _FOR_A_D20 if key in options}
        for key, number in self._game.roster.from_d20(numbers).items():
            options[key.replace("_", "-")] = str(number)


def _labelled(column: Column, cell: str) -> str:
    return one_line(f"{column.heading}: {cell}")
