"""Holds data that people wrote against the struct that it should be, and finds every fault at once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias

import msgspec
import tomli
from msgspec import inspect

from engine.core.commands.kinds import MAX_NUMBER, YesNo
from engine.core.text import MAX_LINE, checked_text, folded, hyphenated, name_from
from engine.dice.expression import parse
from engine.dice.printed import Reading, read_damage, read_hit_points
from engine.empress.magic.amounts import check_amount, range_at, span_at
from engine.refusal import Malformed
from engine.tracker.time.durations import read_duration
from engine.words import cited, counted, listed, plain_minus

Place: TypeAlias = tuple[str, ...]
"""The keys that lead to a value in a file: its entry's, and then each field's."""

EntryNames: TypeAlias = dict[str, dict[str, str]]
"""The names of a game's entries, by file and then by id."""

_FORM_READERS: dict[str, Callable[[str], object]] = {
    "dice": parse,
    "time": read_duration,
    "lasts": span_at,
    "range": range_at,
}
_PRINTED_READERS = {"damage": read_damage, "hit points": read_hit_points, "amount": check_amount}
_PASTED_IN = {
    "\N{NO-BREAK SPACE}": "That is a no-break space. Type a plain space in its place.",
    "`": "Take out the lines of backticks.",
    **dict.fromkeys("“”‘’", 'That is a curly quote. Type a straight " in its place.'),
}
"""What to say of characters that come with text from a web page or a chat, and look harmless."""
_MOST_FAULTS_SHOWN = 50


class Fault(NamedTuple):
    file: str
    place: Place
    why: str

    def __str__(self) -> str:
        parts = [self.file]
        if self.place:
            entry, *fields = self.place
            parts += [f"[{entry}]", ".".join(fields)]
        where = ", ".join(part for part in parts if part)
        return printable(f"{where}: {self.why}")


class Mention(NamedTuple):
    """A field that names an entry in one of `files`, by its id or else also by its name."""

    place: Place
    name: str
    files: tuple[str, ...]
    by_id: bool


def printable(text: str) -> str:
    """Replace each character that could upset a terminal with a question mark."""
    return "".join(char if char.isprintable() else "?" for char in text)


def refuse_if_any(faults: list[Fault]) -> None:
    if not faults:
        return
    lines = [str(fault) for fault in faults[:_MOST_FAULTS_SHOWN]]
    left_out = len(faults) - len(lines)
    if left_out:
        lines.append(f"{_there_are(left_out)} {counted(left_out, 'more fault')}.")
    raise Malformed("\n".join(lines))


def abridged(remarks: Sequence[object]) -> list[str]:
    """Word the first of a file's remarks, and count the rest."""
    lines = [str(remark) for remark in remarks[:_MOST_FAULTS_SHOWN]]
    left_out = len(remarks) - len(lines)
    if left_out:
        lines.append(f"{_there_are(left_out)} {counted(left_out, 'more remark')}.")
    return lines


def suggestion(word: str, known: Iterable[str]) -> str:
    """Name the known words that are like this one, or else list them all."""
    names = {folded(name): name for name in known if name}
    close = [names[match] for match in get_close_matches(folded(word), names, 2)]
    if close:
        return f"Did you mean {listed(close, 'or')}?"
    return f"{_there_are(len(names))} {listed(names.values(), most=45)}."


def _there_are(count: int) -> str:
    return "There is" if count == 1 else "There are"


def parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        advice = _PASTED_IN.get(error.doc[error.pos : error.pos + 1], "")
        raise Malformed(f"{file} is not TOML: {error}. {advice}".rstrip()) from None
    except (ValueError, RecursionError) as error:
        raise Malformed(f"{file} is not TOML: {error}.") from None


@lru_cache(maxsize=1_024)
def field_name(key: str) -> str:
    """Spell a key as a struct's field would be: "Init bonus" and "init-bonus" are `init_bonus`."""
    return re.sub(r"[\s-]+", "_", key.strip().lower())


@cache
def _type_info(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


class Checker:
    """Converts the values of one file, and collects their faults.

    `largest` bounds the numbers that have no bound of their own, unless they are under a field that
    `larger` has a bound for. With `lenient`, damage or hit points that are sound as arithmetic are never a
    fault, so that one doubtful monster does not shut a whole bestiary.
    """

    def __init__(
        self,
        file: str,
        largest: int = MAX_NUMBER,
        larger: Mapping[str, int] | None = None,
        lenient: bool = False,
    ) -> None:
        self.file = file
        self.faults: list[Fault] = []
        self.remarks: list[Fault] = []
        """How values that could have meant something else were read. These stop nothing."""
        self.mentions: list[Mention] = []
        self._largest = largest
        self._larger = larger or {}
        self._lenient = lenient

    def add_fault(self, place: Place, why: str) -> None:
        self.faults.append(Fault(self.file, place, why))

    def convert(self, data: object, kind: Any, key: str) -> Any:
        """Return the data found under `key` as a `kind`, or None if it has faults."""
        faults_before = len(self.faults)
        tidy = self._tidy(data, _type_info(kind), (key,))
        if len(self.faults) > faults_before:
            return None
        try:
            return msgspec.convert(tidy, kind, strict=False)
        except msgspec.ValidationError as error:
            # msgspec says "Expected `int` - at `$.hp`".
            why, _, path = str(error).partition(" - at `$")
            field = path.strip(".`")
            place = (key, field) if field else (key,)
            self.add_fault(place, why.replace("`", "").rstrip(".") + ".")
            return None

    def check_mentions(self, names: EntryNames) -> None:
        """Add a fault for each field converted so far that names an entry which is not among these."""
        for mention in self.mentions:
            known: dict[str, str] = {}
            for file in mention.files:
                known |= names[file]
            allowed = set(known)
            if not mention.by_id:
                allowed.update(hyphenated(name) for name in known.values())
            if hyphenated(mention.name) not in allowed:
                why = f"Nothing in {listed(mention.files, 'or')} is called {cited(mention.name)}."
                self.add_fault(mention.place, f"{why} {suggestion(mention.name, known)}")

    def _tidy(self, data: object, kind: inspect.Type, place: Place) -> object:
        """Return data as it should have been written. People write Defense, init-bonus, "+3" and yes."""
        try:
            match kind:
                case inspect.Metadata():
                    return self._tidy_annotated(data, kind, place)
                case inspect.UnionType():
                    return self._tidy(data, _likeliest_member(data, kind), place)
                case inspect.StructType():
                    return self._tidy_struct(_as_table(data), kind, place)
                case inspect.DictType():
                    return self._tidy_dict(_as_table(data), kind, place)
                case inspect.VarTupleType() | inspect.TupleType():
                    return self._tidy_list(data, kind, place)
                case _:
                    return self._tidy_value(data, kind, place)
        except Malformed as fault:
            self.add_fault(place, str(fault))
            return data

    def _tidy_annotated(self, data: object, kind: inspect.Metadata, place: Place) -> object:
        """Tidy a value whose type may say that it is dice, a length of time, or the name of an entry."""
        value = self._tidy(data, kind.type, place)
        if value == "" or any(fault.place == place for fault in self.faults):
            return value
        extra = kind.extra or {}
        if extra.get("form") in _PRINTED_READERS:
            dice = self._read_as_printed(str(value), extra["form"], place)
            return dice if isinstance(value, str) else value
        if not isinstance(value, str):
            return value
        if "form" in extra:
            read = _FORM_READERS[extra["form"]]
            read(value)
        if "files" in extra:
            if extra["by_id"]:
                value = hyphenated(value)
            self.mentions.append(Mention(place, value, extra["files"], extra["by_id"]))
        return value

    def _read_as_printed(self, text: str, form: str, place: Place) -> str:
        try:
            reading = _PRINTED_READERS[form](text)
        except Malformed as fault:
            if not self._lenient:
                raise
            parse(text)
            reading = Reading(text, str(fault))
        if reading.remark:
            self.remarks.append(Fault(self.file, place, reading.remark))
        return reading.dice

    def _tidy_struct(
        self, data: Mapping[str, object], kind: inspect.StructType, place: Place
    ) -> dict[str, object]:
        fields = {field.name: field for field in kind.fields}
        tidy: dict[str, object] = {}
        for key, value in data.items():
            name = field_name(key)
            if name not in fields:
                self.add_fault((*place, key), f"There is no such key. {suggestion(name, fields)}")
            elif name in tidy:
                self.add_fault((*place, key), "It is given twice.")
            else:
                tidy[name] = self._tidy(value, fields[name].type, (*place, name))
        for name, field in fields.items():
            if field.required and name not in tidy:
                self.add_fault((*place, name), "It is missing.")
        return tidy

    def _tidy_dict(
        self, data: Mapping[str, object], kind: inspect.DictType, place: Place
    ) -> dict[object, object]:
        tidy = {}
        for key, value in data.items():
            tidy_key = self._tidy(key, kind.key_type, (*place, key))
            tidy[tidy_key] = self._tidy(value, kind.value_type, (*place, str(tidy_key)))
        return tidy

    def _tidy_list(
        self, data: object, kind: inspect.VarTupleType | inspect.TupleType, place: Place
    ) -> list[object]:
        items = data if isinstance(data, list) else [data]
        if isinstance(kind, inspect.TupleType):
            item_types = kind.item_types
        else:
            item_types = (kind.item_type,) * len(items)
        if len(item_types) != len(items):
            example = ", ".join(_example(item_type) for item_type in item_types)
            raise Malformed(f"It takes a list of {len(item_types)}, such as [{example}].")
        tidy = []
        for position, (item, item_type) in enumerate(zip(items, item_types, strict=True), 1):
            tidy.append(self._tidy(item, item_type, (*place, str(position))))
        return tidy

    def _tidy_value(self, data: object, kind: inspect.Type, place: Place) -> object:
        if isinstance(data, dict | list):
            raise Malformed("It takes one value, not a list or a table.")
        text = str(data).strip()
        match kind:
            case inspect.BoolType():
                return _read_bool(text)
            case inspect.IntType():
                bounds = [self._larger.get(field, self._largest) for field in place]
                return _read_int(plain_minus(text), kind, max(bounds))
            case inspect.FloatType():
                if isinstance(data, float) and not abs(data) <= self._largest:
                    raise Malformed(f"{cited(text)} is outside {-self._largest:,} to {self._largest:,}.")
            case inspect.LiteralType():
                return _read_choice(text, kind)
            case inspect.StrType():
                return _read_text(str(data), is_name=place[-1] == "name")
        return data


def _likeliest_member(data: object, union: inspect.UnionType) -> inspect.Type:
    """Choose the type to read a value as: a whole number if it may be one and is not text, else the first."""
    members = [member for member in union.types if not isinstance(member, inspect.NoneType)]
    if isinstance(data, float) and not data.is_integer():
        for member in members:
            if isinstance(member, inspect.FloatType):
                return member
    if not isinstance(data, str):
        for member in members:
            if isinstance(member, inspect.IntType):
                return member
    return members[0]


def _as_table(data: object) -> Mapping[str, object]:
    if not isinstance(data, dict):
        raise Malformed("It must be a table of keys and values.")
    return data


def _example(kind: inspect.Type) -> str:
    return '"name"' if isinstance(kind, inspect.StrType | inspect.LiteralType) else "1"


def _read_bool(text: str) -> bool:
    if text.lower() not in YesNo.MEANINGS:
        raise Malformed(f"{cited(text)} is neither true nor false.")
    return YesNo.MEANINGS[text.lower()]


def _read_int(text: str, kind: inspect.IntType, largest: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,20}(\.0)?", text):
        raise Malformed(f"{cited(text)} is not a whole number.")
    number = int(text.removesuffix(".0"))
    least = -largest if kind.ge is None else kind.ge
    most = largest if kind.le is None else kind.le
    if not least <= number <= most:
        raise Malformed(f"{number} is outside {least:,} to {most:,}.")
    return number


def _read_choice(text: str, kind: inspect.LiteralType) -> object:
    choices = {field_name(str(choice)): choice for choice in kind.values}
    if field_name(text) not in choices:
        spellings = [str(choice) for choice in kind.values]
        raise Malformed(f"{cited(text)} is not allowed. {suggestion(text, spellings)}")
    return choices[field_name(text)]


def _read_text(text: str, is_name: bool) -> str:
    if len(text.strip()) > MAX_LINE:
        raise Malformed(f"A text may have at most {MAX_LINE:,} characters.")
    if is_name:
        return name_from(text.strip())
    if "\n" in text:
        text = re.sub(r"\s*\n\s*", " ", text)
    return checked_text(text)
