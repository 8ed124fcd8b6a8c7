"""The stored form of a table: its header, and the checksummed blocks of a history chunk."""

import re
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
import tomli
import tomli_w
from msgspec import Struct

from engine.core.text import name_from
from engine.dice.source import Face
from engine.refusal import Malformed
from saves.store.disk import replace_file
from saves.store.faults import Damaged, TooNew
from saves.store.patch import Tree

FORMAT = 1
HEADER = "table.toml"

_SEAL = re.compile(rb"^#(.*?)\r?\n", re.MULTILINE)
_ENTRY = re.compile(rb"^\[entry\.[0-9]+\]", re.MULTILINE)

Stored = TypeVar("Stored")


class Header(Struct, frozen=True):
    format: int
    name: str
    game: str


class Links(Struct, frozen=True, omit_defaults=True):
    """Record numbers that make every walk through history a short one. 0 is none."""

    head: int = 0
    """The newest entry that stands."""
    redo: int = 0
    """The undo that a redo would reverse."""
    landmark: int = 0
    """The newest standing entry with a landmark event."""
    detour: int = 0
    """The newest undo or redo."""


class Checkpoint(Struct, frozen=True):
    format: int
    game: str
    summary: str
    links: Links
    state: Tree


class Record(Struct, frozen=True, omit_defaults=True):
    """`links` and `summary` are as this record leaves them. An undo or redo names its entry in `of`."""

    at: str
    command: str
    summary: str
    links: Links
    step: Literal["undo", "redo"] | None = None
    of: int = 0
    faces: tuple[Face, ...] = ()
    events: tuple[Tree, ...] = ()
    before: Tree = {}
    after: Tree = {}


class Blocks(NamedTuple):
    """A damaged block is None. `end` is where the last sealed block ends; past it is a torn tail."""

    bodies: list[bytes | None]
    end: int


def sealed(stored: object) -> bytes:
    body = b"\n" + tomli_w.dumps(msgspec.to_builtins(stored)).encode()
    return body + b"# crc32 %08x\n" % zlib.crc32(body)


def sealed_record(number: int, record: Record) -> bytes:
    return sealed({"entry": {str(number): record}})


def split(data: bytes) -> Blocks:
    bodies: list[bytes | None] = []
    end = 0
    for seal in _SEAL.finditer(data):
        # Some tools that copy folders change the line ends.
        body, end = data[end : seal.start()].replace(b"\r\n", b"\n"), seal.end()
        bodies.append(body if seal[1] == b" crc32 %08x" % zlib.crc32(body) else None)
    # A crash tears one entry at most, and never the checkpoint.
    if not bodies or len(_ENTRY.findall(data, end)) > 1:
        bodies.append(None)
    return Blocks(bodies, end)


def converted(tree: Any, kind: type[Stored], what: str) -> Stored:
    try:
        return msgspec.convert(tree, kind)
    except msgspec.ValidationError as error:
        raise Damaged(f"{what} is not as it was written ({error})") from None


def _tree(body: bytes | None, what: str) -> Tree:
    if body is None:
        raise Damaged(f"{what} is cut short or altered")
    try:
        tree = tomli.loads(body.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise Damaged(f"{what} is not TOML ({error})") from None
    if isinstance(tree.get("format"), int) and tree["format"] > FORMAT:
        raise TooNew(f"its format is {tree['format']}, and this one reads up to {FORMAT}")
    return tree


@lru_cache(maxsize=256)
def record_from(body: bytes | None, number: int) -> Record:
    what = f"entry {number}"
    entries = converted(_tree(body, what).get("entry"), dict[str, Record], what)
    if str(number) not in entries:
        raise Damaged(f"{what} is missing")
    return entries[str(number)]


def checkpoint_from(body: bytes | None, chunk: Path) -> Checkpoint:
    what = f"the start of {chunk.name}"
    return converted(_tree(body, what), Checkpoint, what)


def read_header(folder: Path) -> Header:
    if not (folder / HEADER).exists():
        raise Damaged(f"{HEADER} is missing")
    header = converted(_tree((folder / HEADER).read_bytes(), HEADER), Header, HEADER)
    try:
        return Header(header.format, name_from(header.name), header.game)
    except Malformed:
        raise Damaged(f"the name in {HEADER} is not a name") from None


def write_header(folder: Path, name: str, game: str) -> None:
    replace_file(folder / HEADER, tomli_w.dumps(msgspec.to_builtins(Header(FORMAT, name, game))).encode())
