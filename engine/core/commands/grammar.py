"""Splits `verb word... key=value...` into tokens, and spells values back."""

import re
from typing import NamedTuple

_TOKEN = re.compile(r'(?:([A-Za-z][\w-]*)=)?((?:"[^"]*"?|\s*,\s*(?![A-Za-z][\w-]*=)|[^\s"])*)')
_ITEM = re.compile(r'(?:"[^"]*"?|[^,"])+')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"?')


class Token(NamedTuple):
    """`raw` is the value as typed, quotes and all."""

    key: str
    raw: str
    start: int
    end: int


def tokens(line: str) -> list[Token]:
    found = (match for match in _TOKEN.finditer(line) if match.group())
    return [Token((match[1] or "").lower(), match[2], *match.span()) for match in found]


def unquoted(raw: str) -> str:
    return _QUOTED.sub(lambda match: match[1].replace('""', '"'), raw)


def items(raw: str) -> list[str]:
    """The parts of a list, still quoted."""
    return [item.strip() for item in _ITEM.findall(raw) if item.strip()]


def is_quoted(raw: str) -> bool:
    return raw.count('"') % 2 == 0 and _QUOTED.fullmatch(raw) is not None


def quoted(text: str) -> str:
    if text and not re.search(r'[\s",=]', text):
        return text
    return '"' + text.replace('"', '""') + '"'


def spell(verb: str, *words: object, **options: object) -> str:
    """A command line. A list becomes a comma list, and an option of None is left out."""

    def value(given: object) -> str:
        if isinstance(given, bool):
            return "yes" if given else "no"
        return ",".join(map(value, given)) if isinstance(given, list | tuple) else quoted(str(given))

    pairs = (f"{key}={value(given)}" for key, given in options.items() if given is not None)
    return " ".join([verb, *map(value, words), *pairs])
