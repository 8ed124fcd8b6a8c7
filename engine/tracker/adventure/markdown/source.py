"""Makes a file's text ready for the Markdown parser. Every line keeps its number."""

import re

from engine.refusal import Malformed
from engine.tracker.adventure.limits import MAX_CELLS, MAX_CHARACTERS, MAX_LINES, MAX_MARKS

# A terminal would obey these, or reorder what follows them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_FRONT_MATTER = re.compile(r"\A\s*?^(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_MARKS = "[*_~<&\\"
_FIELD = re.compile(r"^(\w[\w -]{0,80}+)[:=](.*)$", re.MULTILINE)


def cleaned(text: str) -> str:
    """Return text with plain line ends and no control characters. Refuse it if it is too long."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > MAX_CHARACTERS:
        raise Malformed(f"An adventure may have at most {MAX_CHARACTERS:,} characters.")
    if text.count("\n") > MAX_LINES:
        raise Malformed(f"An adventure may have at most {MAX_LINES:,} lines.")
    if sum(text.count(mark) for mark in _MARKS) > MAX_MARKS:
        raise Malformed(f"An adventure may have at most {MAX_MARKS:,} of the signs {' '.join(_MARKS)}.")
    text = printable(text)
    if _cell_count(text) > MAX_CELLS:
        raise Malformed(f"An adventure's tables may have at most {MAX_CELLS:,} cells in all.")
    return text


def _cell_count(text: str) -> int:
    """Count the cells of all tables. The parser fills out short rows, so each counts as a whole one."""
    cells = columns = 0
    for line in text.split("\n"):
        if not line.strip(" \t>"):
            columns = 0
        elif "|" in line and not line.strip(" \t>|:-"):
            columns = max(columns, line.strip(" \t>|").count("|") + 1)
        cells += columns
    return cells


def printable(text: str) -> str:
    """Return text without the characters that a terminal would obey, and with its odd spaces made plain."""
    for space in "\u00a0\u2028\u2029\x0b\x0c":
        text = text.replace(space, " ")
    return _UNPRINTABLE.sub("", _COLOUR_CODE.sub("", text))


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """Return the plain fields of the front matter, and the text with blank lines in its place."""
    found = _FRONT_MATTER.match(text)
    # Two rules with prose between them are not front matter.
    if not found or not _is_data(found[2]):
        return {}, text
    fields = {key.strip().lower(): _value(value) for key, value in _FIELD.findall(found[2])}
    return fields, "\n" * found[0].count("\n") + text[found.end() :]


def front_matter_text(text: str) -> str:
    """Return what lies between the marks of the front matter, if there is any."""
    found = _FRONT_MATTER.match(text)
    return found[2] if found else ""


def _is_data(text: str) -> bool:
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("# ")]
    if any(line.startswith((">", "## ")) for line in lines):
        return False
    return not lines or bool(_FIELD.match(lines[0]))


def _value(text: str) -> str:
    text = text.strip()
    if text.startswith(("'", '"')):
        return text[1:].rpartition(text[0])[0]
    return text.partition(" #")[0].strip()
