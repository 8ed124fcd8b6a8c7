"""Holds data that people wrote against the struct that it should be, and finds every fault at once."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

import msgspec
import tomli
from msgspec import inspect

from engine.core.commands.kinds import MAX_NUMBER, YesNo
from engine.core.text import MAX_LINE, checked, folded, hyphenated, name_from
from engine.dice.expression import parse
from engine.refusal import Malformed
from engine.tracker.time.durations import read_duration
from engine.words import cited, counted, listed

_FORMS: dict[str, Callable[[str], object]] = {"dice": parse, "time": read_duration}
_SHOWN = 50


class Fault(NamedTuple):
    file: str
    place: tuple[str, ...]
    why: str

    def __str__(self) -> str:
        entry, field = self.place[:1], ".".join(self.place[1:])
        where = ", ".join(filter(None, (self.file, *(f"[{one}]" for one in entry), field)))
        return "".join(char if char.isprintable() else "?" for char in f"{where}: {self.why}")


def refuse_if_any(faults: list[Fault]) -> None:
    if faults:
        more = [
            f"There {'is' if len(faults) == _SHOWN + 1 else 'are'} "
            f"{counted(len(faults) - _SHOWN, 'more fault')}."
        ]
        raise Malformed("\n".join([*map(str, faults[:_SHOWN]), *more * (len(faults) > _SHOWN)]))


def near(word: str, known: Iterable[str]) -> str:
    names = {folded(one): one for one in known if one}
    if close := get_close_matches(folded(word), names, 2):
        return f"Did you mean {listed((names[one] for one in close), 'or')}?"
    return f"There {'is' if len(names) == 1 else 'are'} {listed(names.values(), most=45)}."


def parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"{file} is not TOML: {error}.") from None


@cache
def _type(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


class Mention(NamedTuple):
    """A field that names another entry."""

    place: tuple[str, ...]
    name: str
    files: tuple[str, ...]
    by_id: bool


class Checker:
    """`largest` bounds the numbers that have no bound of their own."""

    def __init__(self, file: str, largest: int = MAX_NUMBER) -> None:
        self.file, self._largest = file, largest
        self.faults: list[Fault] = []
        self.mentions: list[Mention] = []

    def fault(self, place: tuple[str, ...], why: str) -> None:
        self.faults.append(Fault(self.file, place, why))

    def convert(self, data: Any, kind: Any, *place: str) -> Any:
        """None if it has faults."""
        found = len(self.faults)
        data = self._tidy(data, _type(kind), place)
        if len(self.faults) == found:
            try:
                return msgspec.convert(data, kind, strict=False)
            except msgspec.ValidationError as error:
                why, _, field = str(error).partition(" - at `$")
                self.fault(
                    (*place, *filter(None, [field.strip(".`")])), why.replace("`", "").rstrip(".") + "."
                )
        return None

    def _tidy(self, data: Any, kind: inspect.Type, place: tuple[str, ...]) -> Any:
        """As it should have been written. People write Defense, init-bonus, "+3" and yes."""
        try:
            match kind:
                case inspect.Metadata():
                    return self._formed(self._tidy(data, kind.type, place), kind.extra or {}, place)
                case inspect.UnionType():
                    kinds = [one for one in kind.types if not isinstance(one, inspect.NoneType)]
                    whole = [
                        one for one in kinds if isinstance(one, inspect.IntType) and not isinstance(data, str)
                    ]
                    return self._tidy(data, (whole or kinds)[0], place)
                case inspect.StructType():
                    return self._struct(_table(data), kind, place)
                case inspect.DictType():
                    pairs = (
                        (self._tidy(key, kind.key_type, (*place, key)), value)
                        for key, value in _table(data).items()
                    )
                    return {
                        key: self._tidy(value, kind.value_type, (*place, str(key))) for key, value in pairs
                    }
                case inspect.VarTupleType() | inspect.TupleType():
                    return list(self._items(data if isinstance(data, list) else [data], kind, place))
                case _:
                    return self._plain(data, kind, place)
        except Malformed as fault:
            self.fault(place, str(fault))
            return data

    def _struct(
        self, data: dict[str, Any], kind: inspect.StructType, place: tuple[str, ...]
    ) -> dict[str, Any]:
        fields, tidy = {one.name: one for one in kind.fields}, {}
        for key, value in data.items():
            name = field_name(key)
            if name not in fields:
                self.fault((*place, key), f"There is no such key. {near(name, fields)}")
            elif name in tidy:
                self.fault((*place, key), "It is given twice.")
            else:
                tidy[name] = self._tidy(value, fields[name].type, (*place, name))
        for name in (name for name, one in fields.items() if one.required and name not in tidy):
            self.fault((*place, name), "It is missing.")
        return tidy

    def _items(
        self, data: list[Any], kind: inspect.VarTupleType | inspect.TupleType, place: tuple[str, ...]
    ) -> Iterator[Any]:
        kinds = kind.item_types if isinstance(kind, inspect.TupleType) else (kind.item_type,) * len(data)
        if len(kinds) != len(data):
            raise Malformed(f"It takes a list of {len(kinds)}, such as [{', '.join(map(_example, kinds))}].")
        for nth, (item, one) in enumerate(zip(data, kinds, strict=True), 1):
            yield self._tidy(item, one, (*place, str(nth)))

    def _plain(self, data: Any, kind: inspect.Type, place: tuple[str, ...]) -> Any:
        typed = str(data).strip()
        if isinstance(data, dict | list):
            raise Malformed("It takes one value, not a list or a table.")
        match kind:
            case inspect.BoolType():
                if typed.lower() not in YesNo.MEANINGS:
                    raise Malformed(f"{cited(typed)} is neither true nor false.")
                return YesNo.MEANINGS[typed.lower()]
            case inspect.IntType():
                if not re.fullmatch(r"[+-]?[0-9]{1,20}(\.0)?", typed):
                    raise Malformed(f"{cited(typed)} is not a whole number.")
                number = int(typed.removesuffix(".0"))
                least, most = (
                    -self._largest if kind.ge is None else kind.ge,
                    self._largest if kind.le is None else kind.le,
                )
                if not least <= number <= most:
                    raise Malformed(f"{number} is outside {least:,} to {most:,}.")
                return number
            case inspect.LiteralType():
                known = {field_name(str(one)): one for one in kind.values}
                if field_name(typed) not in known:
                    raise Malformed(
                        f"{cited(typed)} is not allowed. {near(typed, filter(None, map(str, kind.values)))}"
                    )
                return known[field_name(typed)]
            case inspect.StrType():
                if len(typed) > MAX_LINE:
                    raise Malformed(f"A text may have at most {MAX_LINE:,} characters.")
                return (
                    name_from(typed)
                    if place[-1:] == ("name",)
                    else checked(re.sub(r"\s*\n\s*", " ", str(data)))
                )
        return data

    def _formed(self, data: Any, extra: dict[str, Any], place: tuple[str, ...]) -> Any:
        if data != "" and isinstance(data, str) and not any(fault.place == place for fault in self.faults):
            if "form" in extra:
                _FORMS[extra["form"]](data)
            if "files" in extra:
                data = hyphenated(data) if extra["by_id"] else data
                self.mentions.append(Mention(place, data, extra["files"], extra["by_id"]))
        return data

    def check_mentions(self, entries: dict[str, dict[str, str]]) -> None:
        """Against the names of entries, by file and id."""
        for place, name, files, by_id in self.mentions:
            known = {key: title for file in files for key, title in entries[file].items()}
            if hyphenated(name) not in (known if by_id else {*known, *map(hyphenated, known.values())}):
                self.fault(
                    place, f"Nothing in {listed(files, 'or')} is called {cited(name)}. {near(name, known)}"
                )


def _example(kind: inspect.Type) -> str:
    return '"name"' if isinstance(kind, inspect.StrType | inspect.LiteralType) else "1"


def field_name(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def _table(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Malformed("It must be a table of keys and values.")
    return data
