"""Names the kinds of file that cannot be imported, so that none is taken for a spreadsheet."""

import re
from pathlib import Path

from content.checking import printable
from engine.refusal import Malformed
from saves.store.disk import reporting

READABLE = (
    "Runetable imports CSV, TOML, 5e-bits JSON, Improved Initiative's JSON, "
    "and Markdown with statblock blocks."
)
_SAVE_AS_CSV = "Save the sheet as CSV UTF-8, and import that."
_WORKBOOKS = {
    ".xlsx": "an Excel workbook",
    ".xlsm": "an Excel workbook",
    ".xls": "an Excel workbook",
    ".ods": "an OpenDocument spreadsheet",
    ".numbers": "a Numbers spreadsheet",
}
_ARCHIVES = {
    ".docx": "a Word document",
    ".doc": "a Word document",
    ".odt": "an OpenDocument text",
    ".epub": "an e-book",
}
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = {
    _ZIP: "a zip archive",
    _OLD_OFFICE: "an Office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF document",
    b"SQLite format 3\x00": "an SQLite database",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF87a": "a picture",
    b"GIF89a": "a picture",
    b"\x1f\x8b": "a gzip archive",
}
_HEAD = 2_000
_HTML = re.compile(r"<(!doctype html|html|table|body)\b", re.IGNORECASE)
_TAG = re.compile(r"<[?!a-zA-Z]")
_JSON = re.compile(r'\s*(\[\s*)*(\{\s*["}]|\[\s*("[^"\n]*"\s*,|\]\s*\Z))')
_YAML = re.compile(r"(---\n|#.*\n|\n)*(- )?[\w-]+:( .*)?\n *(- )?[\w-]+:\s")


def refuse_if_binary(path: Path) -> None:
    """Refuse a workbook, a PDF or the like, by its first bytes."""
    if not path.is_file():
        return
    with reporting("Could not read that"), path.open("rb") as file:
        head = file.read(_HEAD)
    name = printable(path.name)
    suffix = path.suffix.lower()
    for signature, kind in _SIGNATURES.items():
        if not head.startswith(signature):
            continue
        if signature not in (_ZIP, _OLD_OFFICE):
            raise refusal(name, kind)
        if suffix == ".runetable":
            raise Malformed(f"{name} is a packed table. Restore it with runetable unpack, or I in the lobby.")
        if suffix in _WORKBOOKS or b"xl/" in head:
            raise Malformed(f"{name} is {_WORKBOOKS.get(suffix, _WORKBOOKS['.xlsx'])}. {_SAVE_AS_CSV}")
        raise refusal(name, _ARCHIVES.get(suffix, kind))


def is_json(text: str) -> bool:
    return bool(_JSON.match(text[:_HEAD]))


def refuse_if_markup(text: str, file: str) -> None:
    text = text.strip()
    if _TAG.match(text) and text.endswith(">"):
        raise refusal(file, "a web page" if _HTML.search(text[:_HEAD]) else "XML")


def refuse_if_named(text: str, file: str) -> None:
    """Refuse a text that has no header, if it looks like something else or its name says that it is."""
    suffix = Path(file).suffix.lower()
    if suffix == ".json":
        raise Malformed(f"{file} is not plain JSON, which starts with [ or {{ and has no comments.")
    if suffix in (".yaml", ".yml") or _YAML.match(text[:_HEAD]):
        raise Malformed(f"{file} is YAML. A stat block is read from a statblock block in a Markdown file.")
    if suffix not in ("", ".csv", ".tsv", ".tab", ".txt"):
        raise refusal(file, f"a {suffix} file with no column of names")


def refusal(file: str, kind: str) -> Malformed:
    return Malformed(f"{file} is {kind}, which cannot be imported. {READABLE}")
