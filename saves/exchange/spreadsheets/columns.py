"""Decides what each column of a spreadsheet means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from content.checking import printable, suggestion
from engine.core.commands.verb import Verb
from engine.core.game import Game
from engine.core.text import folded
from engine.generic.state import GenericMonster
from engine.refusal import Malformed
from engine.tracker.game import Tracker
from engine.words import cited, listed
from saves.exchange.creatures.values import ABILITIES
from saves.exchange.spreadsheets import cells
from saves.exchange.spreadsheets.reading import NO_HEADING, Sheet, key_for

TEXT = "text"
SKIP = "skip"
ARMOR_CLASS = "armor-class"
DESCENDING = "descending-ac"
THAC0 = "thac0"
HIT_DICE = "hd"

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
"""Other spellings of our own columns."""
_NAMES = (
    *("monster-name", "creature-name", "npc-name", "character-name", "enemy-name", "monstername"),
    *("creaturename", "monster", "creature", "npc", "enemy", "foe", "character", "names", "monsters"),
    *("creatures", "beast", "adversary", "unit", "wizard", "nom", "nombre", "nome"),
)
_NAMES_OF_TOTALS = ("total", "totals", "sum", "grand total")
_USUAL = {
    "hp": r"(avg|average|max|total)?(hp|hitpoints?|hits|health|life)(avg|average|max)?",
    ARMOR_CLASS: r"a?ac|(ascending)?armou?rclass(ascending)?|ascendingac|acasc(ending)?",
    DESCENDING: r"dac|descending(ac|armou?rclass)|(ac|armou?rclass)desc(ending)?",
    HIT_DICE: r"hd|hitdi(c)?e|hpdice|hitpointsroll",
    THAC0: r"thac[0o]",
    "attack": r"(attack|atk|att)1?(bonus|mod|modifier)|tohit(bonus)?|hitbonus|b?ab|atk|attack1",
    "attacks": r"(no|num|number)(of)?(attacks|att|atks?)|att|atks|ofattacks",
    "damage": r"(attack1?)?(damage|dmg|dam)1?(dice|roll|attack|perattack)?",
    "init-bonus": r"init(iative)?(bonus|mod|modifier)",
    "save": r"savebonus",
    "count": r"qty|quantity|howmany",
    "resists": r"(damage)?resistances?",
    "immune": r"(damage)?immunit(y|ies)",
    "vulnerable": r"(damage)?vulnerabilit(y|ies)",
    "named-saves": r"saves|savingthrows",
    "actions": r"actions",
    **{short: f"{short}|{long}" for short, long in ABILITIES.items()},
}
_OF_ANY_GM = {
    ARMOR_CLASS: "Armor class, higher is better",
    DESCENDING: "Armor class, lower is better",
    THAC0: "THAC0, as an attack bonus",
    HIT_DICE: "Hit dice, as hit points",
    TEXT: "Text on the card",
}
_OF_A_STAT_BLOCK = {
    "actions": "Actions, as a book prints them",
    "named-saves": "Saves, such as Dex +5",
    **{short: f"{long.capitalize()} score" for short, long in ABILITIES.items()},
}
_GIVES = {ARMOR_CLASS: "defense", DESCENDING: "defense", "hc": "defense", THAC0: "attack"}
_OTHER_WORDS = (
    "image",
    "saves",
    "skill",
    "spell",
    "page",
    "level",
    "levels",
    "type",
    "size",
    "armor",
    "note",
)
"""Headings that are near one of ours, and are meant as they stand."""
_ALIKE = 0.8
_UNARMORED = 10
_LEAST_SAVE_TO_REACH = 10


class Column(NamedTuple):
    """`role` is what it is read as: one of our own columns, or another of `roles_of` the game."""

    key: str
    heading: str
    role: str
    example: str


@dataclass
class Layout:
    """The columns that hold something. A sheet `is_own` if all are ours, and is then read strictly."""

    columns: list[Column]
    is_own: bool
    has_characters: bool
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def name_key(self) -> str:
        return next((column.key for column in self.columns if column.role == "name"), "")

    def has(self, *roles: str) -> bool:
        return any(column.role in roles for column in self.columns)


def is_somebody(name: str) -> bool:
    """Say whether a row with this name is a creature's, and not nameless or a row of totals."""
    return bool(name) and folded(name).rstrip(":") not in _NAMES_OF_TOTALS


def columns_of(game: Game, verb: Verb) -> set[str]:
    # Ability scores are read as a stat block's, and do not make a sheet one of our own.
    columns = {"name", "force", *verb.options} - set(ABILITIES)
    if len(verb.words) > 1:
        columns.add("count")
    if isinstance(game, Tracker):
        columns.add("notes")
    return columns


def _verbs(game: Game) -> list[Verb]:
    return [game.verbs[name] for name in game.import_verbs]


def roles_of(game: Game) -> dict[str, str]:
    """List all that a column can be read as, each with a few words on it."""
    roles = {"name": "Name"}
    for verb in _verbs(game):
        roles |= {key: argument.label for key, argument in verb.options.items() if key not in roles}
    if isinstance(game, Tracker):
        roles |= {"count": "How many", "notes": "A note"} | _OF_ANY_GM
    if game.monster_type is GenericMonster:
        roles = _OF_A_STAT_BLOCK | roles
    first = ("name", TEXT, "hp", HIT_DICE, ARMOR_CLASS, DESCENDING)
    return {role: roles[role] for role in first if role in roles} | roles | {SKIP: "Left out"}


def name_keys(assigned: Mapping[str, str]) -> list[str]:
    """List the keys, other than `name`, by which a header is known."""
    return [key_for(heading) for heading, role in assigned.items() if key_for(role) == "name"] or list(_NAMES)


def lay_out(game: Game, sheet: Sheet, file: str, assigned: Mapping[str, str]) -> Layout:
    """Give each column a role. Those that are `assigned` have theirs by heading, and the rest are guessed."""
    return _Guesser(game, sheet, file).layout(assigned)


class _Guesser:
    def __init__(self, game: Game, sheet: Sheet, file: str) -> None:
        self._game = game
        self._sheet = sheet
        self._file = file
        self._roles = roles_of(game)
        verbs = _verbs(game)
        self._own = {column: column for verb in verbs for column in columns_of(game, verb)}
        self._aliases = _ALIASES | {key: column for verb in verbs for key, column in verb.synonyms.items()}
        self._own |= {alias: column for alias, column in self._aliases.items() if column in self._own}
        self._of_characters = columns_of(game, verbs[-1]) - columns_of(game, verbs[0])
        self._of_monsters = columns_of(game, verbs[0]) - columns_of(game, verbs[-1])
        self._signs_of_characters = list(verbs[-1].options)[:2] if self._of_characters else []
        self._filled: dict[str, list[str]] = {key: [] for key in sheet.headings}
        for row in sheet.rows:
            for key, cell in row.cells.items():
                self._filled.setdefault(key, []).append(cell)
        names = next(([key] for key in ("name", *_NAMES) if key in sheet.headings), [])
        self._keys = [key for key in sheet.headings if self._filled[key] or key in names]
        self._remarks: list[str] = []
        self._somebodies = sheet.rows

    def _heading(self, key: str) -> str:
        return printable(self._sheet.headings[key]) or f"Column {key.strip('#')}"

    def layout(self, assigned: Mapping[str, str]) -> Layout:
        chosen = dict(self._checked(heading, role) for heading, role in assigned.items())
        headed = [key for key in self._keys if self._sheet.headings[key] and key not in chosen]
        unknown = [key for key in headed if key.partition("#")[0] not in self._own]
        slips = {key: meant for key in unknown if (meant := self._meant(key))}
        is_own = len(slips) == len(unknown) and all(
            role in self._own or role == SKIP or (role == TEXT and key not in self._own)
            for key, role in chosen.items()
        )
        is_own = is_own and not self._borrows_words()
        faults = []
        if is_own:
            roles = {
                key: self._own.get(key, self._spare() if key in headed else NO_HEADING) for key in self._keys
            }
            roles |= chosen
            for key in self._sheet.headings:
                if (first := key.partition("#")[0]) in self._own and first != key and key not in chosen:
                    faults.append(f"{self._file} has two columns called {cited(first)}.")
        else:
            roles = self._guessed(chosen)
        for key, meant in slips.items():
            if is_own:
                faults.append(
                    f"{self._file} has a column {cited(key)} that nothing takes. Did you mean {meant}? "
                    f"Mend the heading, or assign the column to {meant} or to {self._spare()}."
                )
            elif roles[key] == self._spare() and meant not in roles.values():
                self._remarks.append(
                    f"The column {cited(self._heading(key))} is not read. Did you mean {meant}?"
                )
        if "name" not in roles.values() and "name" not in slips.values():
            faults.append(f"{self._file} has no header row with a column called name. Assign one to name.")
        elif "name" not in roles.values() and not is_own:
            faults += self._remarks
        columns = [
            Column(key, self._heading(key), roles[key], printable(next(iter(self._filled[key]), "")[:200]))
            for key in self._keys
        ]
        has_characters = any(role in self._of_characters for role in roles.values())
        return Layout(columns, is_own, has_characters, faults, self._remarks)

    def _borrows_words(self) -> bool:
        """Say whether monsters have a column, such as alignment, that here only a character has."""
        if not self._of_characters or self._signs_of_characters[0] in self._keys:
            return False
        rows = ({self._own.get(key) for key in row.cells} for row in self._sheet.rows)
        return any(roles & self._of_characters and roles & self._of_monsters for roles in rows)

    def _spare(self) -> str:
        return TEXT if TEXT in self._roles else SKIP

    def _checked(self, heading: str, role: str) -> tuple[str, str]:
        key = key_for(heading)
        if key not in self._sheet.headings:
            advice = suggestion(heading, map(self._heading, self._keys))
            raise Malformed(f"{self._file} has no column {cited(printable(heading))}. {advice}")
        role = key_for(role)
        role = role if role in self._roles else self._own.get(role, role)
        if role not in self._roles:
            raise Malformed(
                f"A column cannot be read as {cited(printable(role))}. {suggestion(role, self._roles)}"
            )
        return key, role

    def _usual(self, key: str) -> str:
        letters = re.sub(r"[\W_]", "", key)
        return next((role for role, pattern in _USUAL.items() if re.fullmatch(pattern, letters)), "")

    def _meant(self, key: str) -> str:
        """Name the column of ours of which this heading is a likely misspelling, if any."""
        if key in _OTHER_WORDS or key in _NAMES or self._usual(key) or re.search("[0-9#]", key):
            return ""
        for own in sorted(self._own, key=lambda own: -SequenceMatcher(None, key[:40], own).ratio()):
            is_swapped = len(key) > 3 and key[0] == own[0] and sorted(key) == sorted(own)
            if is_swapped or SequenceMatcher(None, key[:40], own).ratio() >= _ALIKE:
                return self._own[own]
        return ""

    def _guessed(self, chosen: dict[str, str]) -> dict[str, str]:
        """Read a sheet that was made for something else. Of two columns for one thing, the first is used."""
        roles = dict(chosen)
        name = next((key for key in ("name", *_NAMES) if key in self._keys and key not in roles), None)
        if name and "name" not in roles.values():
            roles[name] = "name"
        # Totals and remarks will be left out, so their numbers must not sway how a column is read.
        name_key = next((key for key, role in roles.items() if role == "name"), "")
        self._somebodies = [row for row in self._sheet.rows if is_somebody(row.cells.get(name_key, ""))]
        # Our own headings come first, so that `defense` outranks an Armor Class beside it.
        for key in sorted(self._keys, key=lambda key: key not in self._own or key == "ac"):
            if key in roles:
                continue
            role = self._likely_role(key)
            taken = {_GIVES.get(other, other) for other in roles.values()} - {"notes"}
            is_free = role in self._roles or role == "force"
            roles[key] = role if is_free and _GIVES.get(role, role) not in taken else self._spare()
        if left_out := [self._heading(key) for key in self._keys if roles[key] == SKIP and key not in chosen]:
            self._remarks.append(f"Nothing here takes {listed(left_out, 'or')}, which is left out.")
        return roles

    def _cells_under(self, key: str) -> list[str]:
        return [row.cells[key] for row in self._somebodies if key in row.cells]

    def _numbers(self, key: str) -> list[int]:
        return [number for number in map(cells.number, self._cells_under(key)) if number is not None]

    def _likely_role(self, key: str) -> str:
        role = self._own.get(key, "")
        usual = self._usual(key)
        is_old_school = any(self._usual(other) in (HIT_DICE, THAC0) for other in self._keys)
        numbers = self._numbers(key)
        is_signed = any(
            cell.startswith(("+", "-", "−")) and not cells.is_blank(cell) for cell in self._cells_under(key)
        )
        if role in self._of_characters:
            return role if all(sign in self._keys for sign in self._signs_of_characters) else TEXT
        if usual == ARMOR_CLASS and isinstance(self._game, Tracker):
            highest = self._game.roster.highest_own_ac
            is_ours = highest is not None and max(numbers, default=0) <= highest and not is_old_school
            if role and ("hc" in self._keys or is_ours):
                return role
            is_low = numbers and max(numbers) <= _UNARMORED and min(numbers) < _UNARMORED
            return DESCENDING if is_low and not key.startswith(("aac", "asc")) else ARMOR_CLASS
        if role == "init" and is_signed:
            return "init-bonus"
        if (
            role == "save"
            and is_old_school
            and not is_signed
            and max(numbers, default=0) >= _LEAST_SAVE_TO_REACH
        ):
            # It is a number to reach, and no bonus.
            return TEXT
        if key == "number" and len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1)):
            return TEXT
        if usual == HIT_DICE or usual in ("actions", "named-saves"):
            return usual
        return role or usual or TEXT
