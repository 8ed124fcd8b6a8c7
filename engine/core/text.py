"""What users may write, and when two spellings are the same."""

import unicodedata
from functools import lru_cache

from engine.refusal import Malformed

MAX_LINE = 4_000
MAX_NAME = 200

# These reorder what is printed after them.
_DIRECTION_MARKS = {chr(code) for code in (*range(0x202A, 0x202F), *range(0x2066, 0x206A))}
# Unicode's general categories.
_SURROGATE = "Cs"
_CONTROLS_AND_LINE_BREAKS = ("Cc", "Zl", "Zp")
_INVISIBLE_CLASSES = ("Cc", "Cf", "Co", "Cs", "Z", "M")
"""Controls, separators and combining marks. An unassigned character may be a sign to a newer Python."""

_APOSTROPHES = str.maketrans("’‘", "''")


def checked_text(text: str) -> str:
    """Return text with its tabs as spaces. Refuse it if a terminal would obey it rather than show it."""
    if len(text) > MAX_LINE:
        raise Malformed(f"A command may have at most {MAX_LINE:,} characters.")
    text = text.replace("\t", " ")
    if text.isprintable():
        return text
    for char in text:
        category = unicodedata.category(char)
        if category == _SURROGATE:
            raise Malformed("That text is not UTF-8.")
        if category in _CONTROLS_AND_LINE_BREAKS or char in _DIRECTION_MARKS:
            raise Malformed(f"That text holds a control character (U+{ord(char):04X}).")
    return text


def name_from(text: str) -> str:
    """Return text as a name, with single spaces, or refuse it."""
    name = " ".join(checked_text(text).split())
    if len(name) > MAX_NAME:
        raise Malformed(f"A name may have at most {MAX_NAME} characters.")
    if all(unicodedata.category(char).startswith(_INVISIBLE_CLASSES) for char in name):
        raise Malformed("A name needs at least one letter or sign.")
    return name


@lru_cache(maxsize=8_192)
def folded(text: str) -> str:
    """Return text in the form for comparing, where case, spacing and kinds of apostrophe do not count."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_APOSTROPHES)
    return " ".join(plain.split())


@lru_cache(maxsize=8_192)
def hyphenated(name: str) -> str:
    """Return the id for a name, such as magic-missile for Magic Missile."""
    return folded(name).replace(" ", "-")
