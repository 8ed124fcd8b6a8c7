"""What users may write, and when two spellings are the same."""

import unicodedata
from functools import lru_cache

from engine.refusal import Malformed

MAX_LINE = 4_000
MAX_NAME = 200

# These reorder what is printed after them.
_DIRECTION_MARKS = {chr(code) for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}
_APOSTROPHES = str.maketrans("’‘", "''")


def checked(text: str) -> str:
    """Refuses what a terminal would obey rather than show."""
    if len(text) > MAX_LINE:
        raise Malformed(f"A command may have at most {MAX_LINE:,} characters.")
    text = text.replace("\t", " ")
    for char in text:
        category = unicodedata.category(char)
        if category == "Cs":
            raise Malformed("That text is not UTF-8.")
        if category in ("Cc", "Zl", "Zp") or char in _DIRECTION_MARKS:
            raise Malformed(f"That text holds a control character (U+{ord(char):04X}).")
    return text


def name_from(text: str) -> str:
    name = " ".join(checked(text).split())
    if len(name) > MAX_NAME:
        raise Malformed(f"A name may have at most {MAX_NAME} characters.")
    if all(unicodedata.category(char)[0] in "CZM" for char in name):
        raise Malformed("A name needs at least one letter or sign.")
    return name


@lru_cache(maxsize=8_192)
def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_APOSTROPHES).split())


def hyphenated(name: str) -> str:
    """The id that content of this name has."""
    return folded(name).replace(" ", "-")
