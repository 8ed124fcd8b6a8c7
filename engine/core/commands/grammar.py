"""Splits `verb word... key=value...` into tokens, and spells values back."""

import re
from typing import NamedTuple

from engine.patterns import lazy_pattern

# An optional `key=`, and then quoted stretches, commas with the spaces around them, and other characters.
_TOKEN = lazy_pattern(r'(?:([A-Za-z][\w-]*)=)?((?:"[^"]*"?|\s*,\s*(?![A-Za-z][\w-]*=)|[^\s"])*)')
_ITEM = lazy_pattern(r'(?:"[^"]*"?|[^,"])+')
_QUOTED = lazy_pattern(r'"((?:[^"]|"")*)"?')


class Token(NamedTuple):
    """A word, or with a `key` an option. `raw` is the value as typed, quotes and all."""

    key: str
    raw: str
    start: int
    end: int


def tokens(line: str) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(line):
        if match.group():
            key = match[1] or ""
            found.append(Token(key.lower(), match[2], match.start(), match.end()))
    return found


def unquoted(raw: str) -> str:
    """Take off double quotes. Two together inside them stand for one."""
    return _QUOTED.sub(lambda match: match[1].replace('""', '"'), raw)


def items(raw: str) -> list[str]:
    """Split a comma list into its parts, which keep their quotes."""
    return [item.strip() for item in _ITEM.findall(raw) if item.strip()]


def is_quoted(raw: str) -> bool:
    return raw.count('"') % 2 == 0 and _QUOTED.fullmatch(raw) is not None


def quoted(text: str) -> str:
    """Put text in double quotes, if it would not otherwise be read as one word."""
    if text and not re.search(r'[\s",=]', text):
        return text
    return '"' + text.replace('"', '""') + '"'


def spell_value(value: object) -> str:
    """Spell one argument. A bool becomes yes or no, and a list becomes a comma list."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ",".join(spell_value(item) for item in value)
    return quoted(str(value))


def spell(verb: str, *words: object, **options: object) -> str:
    """Spell a command line. An option whose value is None is left out."""
    parts = [verb]
    parts += [spell_value(word) for word in words]
    parts += [f"{key}={spell_value(value)}" for key, value in options.items() if value is not None]
    return " ".join(parts)
