"""The stored form of a table: its header, and the checksummed blocks of a history chunk."""

import codecs
import re
import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

import msgspec
import tomli
import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from engine.core.commands.verb import UndoOrRedo
from engine.core.text import name_from
from engine.dice.source import Face
from engine.refusal import Malformed
from saves.store.disk import replace_file
from saves.store.faults import Damaged, TooNew
from saves.store.patch import Tree, patched

FIRST_FORMAT = 1
"""Whatever needs no later format is written in this one, so that every release opens it."""
FORMAT_WITH_GAPS = 2
NEWEST_FORMAT = 2
HEADER = "table.toml"

# A # that starts a line. Looking back from the # is far quicker than trying ^ at every byte.
_SEAL = re.compile(rb"#(?<![^\n]#)(.*?)\r?\n")
_FOLLOWS = re.compile(rb'\nfollows = "([0-9a-f]{8})"\n')
_ENTRY = re.compile(rb"^\[entry\.([0-9]{1,12})\]", re.MULTILINE)

Stored = TypeVar("Stored")

Body: TypeAlias = bytes | None
"""The TOML of one block, or None if it does not match the checksum that seals it."""


class Header(Struct, frozen=True, omit_defaults=True):
    """What `table.toml` holds."""

    format: int
    name: str
    game: str
    known_damage: tuple[int, ...] = ()
    """Where the gaps start that the table was recovered with."""
    foreign_packs: tuple[str, ...] = ()
    """Digests of the homebrew that the table was unpacked with, which the user's files do not replace."""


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


class Checkpoint(Struct, frozen=True, omit_defaults=True):
    """The whole table, as it was before a chunk's first record."""

    format: int
    game: str
    summary: str
    links: Links
    state: Tree
    follows: str = ""
    """The fingerprint of the chunk before, which shows when two histories have been spliced."""


class Record(Struct, frozen=True, omit_defaults=True):
    """One command as it is stored: a new entry, an undo or a redo."""

    at: str
    """The local time, in ISO form."""
    command: str
    summary: str
    """Where play stands after this record."""
    links: Links
    """The links as this record leaves them."""
    step: UndoOrRedo | None = None
    of: int = 0
    """The entry that an undo or a redo acts on."""
    faces: tuple[Face, ...] = ()
    events: tuple[Tree, ...] = ()
    before: Tree = {}
    after: Tree = {}
    seat: str = ""
    """The name of the seat that sent the command. The GM's is empty."""
    by_computer: bool = False
    unfinished: bool = False
    """It is one of several that count together, and counts only once the last of them is whole."""

    def apply(self, state: Tree) -> Tree:
        return patched(state, self.before, self.after)

    def revert(self, state: Tree) -> Tree:
        return patched(state, self.after, self.before)


class Blocks(NamedTuple):
    """A chunk's file, split at its seals."""

    bodies: list[Body]
    end: int
    """Where the last block that counts ends. Anything past it is a torn tail."""


def seal(stored: object) -> bytes:
    """Write a block: some TOML, and then its checksum as a comment."""
    return sealed(b"\n" + tomli_w.dumps(msgspec.to_builtins(stored)).encode())


def sealed(body: bytes) -> bytes:
    return body + b"#%s\n" % _checksum(body)


def seal_record(number: int, record: Record) -> bytes:
    return seal({"entry": {str(number): record}})


def _checksum(body: bytes) -> bytes:
    return b" crc32 %08x" % zlib.crc32(body)


def split(data: bytes) -> Blocks:
    bodies: list[Body] = []
    ends = [0]
    end = 0
    for seal_line in _SEAL.finditer(data):
        # Some tools that copy folders change the line ends.
        body = data[end : seal_line.start()].replace(b"\r\n", b"\n").removeprefix(codecs.BOM_UTF8)
        bodies.append(body if seal_line[1] == _checksum(body) else None)
        end = seal_line.end()
        ends.append(end)
    # Editors and sync tools may drop a file's last newline.
    body, mark, checksum = data[end:].replace(b"\r\n", b"\n").rpartition(b"#")
    if mark and checksum.removesuffix(b"\r") == _checksum(body):
        bodies.append(body)
        end = len(data)
        ends.append(end)
    # A crash tears one entry at most, and never the checkpoint.
    if not bodies or len(_ENTRY.findall(data, end)) > 1:
        return Blocks([*bodies, None], end)
    bodies = _finished(bodies)
    return Blocks(bodies, ends[len(bodies)])


def without_last_write(bodies: list[Body]) -> list[Body]:
    """Leave out the last block, and any that were written together with it."""
    return _finished(bodies[:-1])


def _finished(bodies: list[Body]) -> list[Body]:
    count = len(bodies)
    while count > 1 and _is_unfinished(bodies[count - 1]):
        count -= 1
    return bodies[:count]


def _is_unfinished(body: Body) -> bool:
    """Say whether a block's record waits for a later one, without decoding it."""
    plain_fields, _, _ = (body or b"").partition(b"\n\n[")
    return b"\nunfinished = true\n" in plain_fields + b"\n"


def number_of(body: bytes) -> int | None:
    """Return the number of the record in a block, without decoding it."""
    heading = _ENTRY.match(body, 1)
    return int(heading[1]) if heading else None


def follows_of(body: Body) -> str:
    """Return the `follows` of the checkpoint in a block, without decoding the whole table."""
    plain_fields, _, _ = (body or b"").partition(b"\n\n[")
    line = _FOLLOWS.search(plain_fields + b"\n")
    return line[1].decode() if line else ""


def after_first_block(data: bytes) -> bytes:
    """Return a chunk's records without its checkpoint, even if the checkpoint's seal is gone."""
    heading = _ENTRY.search(data)
    return b"\n" + data[heading.start() :] if heading else b""


def decode(tree: object, kind: type[Stored], what: str) -> Stored:
    """Turn stored data into a `kind`, or raise `Damaged` with `what` as the name of the data."""
    try:
        return msgspec.convert(tree, kind)
    except msgspec.ValidationError as error:
        raise Damaged(f"{what} is not as it was written ({error})") from None


def _parse(body: Body, what: str) -> Tree:
    if body is None:
        raise Damaged(f"{what} is cut short or altered")
    try:
        tree = tomli.loads(body.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise Damaged(f"{what} is not TOML ({error})") from None
    version = tree.get("format")
    if isinstance(version, int) and version > NEWEST_FORMAT:
        raise TooNew(f"its format is {version}, and this one reads up to {NEWEST_FORMAT}")
    return tree


@lru_cache(maxsize=256)
def decode_record(body: Body, number: int) -> Record:
    what = f"entry {number}"
    entries = decode(_parse(body, what).get("entry"), dict[str, Record], what)
    if str(number) not in entries:
        raise Damaged(f"{what} is missing")
    return entries[str(number)]


@lru_cache(maxsize=4)
def decode_checkpoint(body: Body, file_name: str) -> Checkpoint:
    what = f"the start of {file_name}"
    return decode(_parse(body, what), Checkpoint, what)


def read_header(folder: Path) -> Header:
    path = folder / HEADER
    if not path.exists():
        raise Damaged(f"{HEADER} is missing")
    header = decode(_parse(path.read_bytes(), HEADER), Header, HEADER)
    try:
        return replace(header, name=name_from(header.name))
    except Malformed:
        raise Damaged(f"the name in {HEADER} is not a name") from None


def write_header(folder: Path, header: Header, vital: bool = False) -> None:
    text = tomli_w.dumps(msgspec.to_builtins(header))
    replace_file(folder / HEADER, text.encode(), vital)


def rename_in_header(folder: Path, name: str) -> None:
    write_header(folder, replace(read_header(folder), name=name))


def raise_header_format(folder: Path, version: int) -> None:
    header = read_header(folder)
    if header.format < version:
        write_header(folder, replace(header, format=version), vital=True)
