"""The files that a table's adventures came from, so that edits to them can be followed.

They are listed in a file of the table's folder, apart from its history. A pack leaves that file out, and
the list holds good only in the folder where it was written. So a table from elsewhere names no file here,
and a table that is sent away tells nothing of the sender's folders.
"""

import os
import stat
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from content.checking import printable
from engine.tracker.adventure.markdown.source import cleaned
from engine.tracker.adventure.stored import Manuscript
from saves.store.disk import read_text, replace_file

LIST = "sources.json"

Stamp = tuple[int, int]
"""When a file was last changed, and its size."""


class Source(Struct, frozen=True):
    """A file, with its stamp and a digest of its text as they were when it was last read."""

    path: bytes
    stamp: Stamp
    digest: str

    @property
    def file(self) -> Path:
        return Path(os.fsdecode(self.path))


class _List(Struct, frozen=True):
    folder: bytes
    sources: dict[str, Source]


def stamp_of(path: Path) -> Stamp | None:
    """Stamp an ordinary file. There is none for one that is gone, or for a pipe, which could block."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if stat.S_ISREG(status.st_mode) else None


def digest_of(manuscript: Manuscript) -> str:
    return sha256(manuscript.text.encode()).hexdigest()


def read_manuscript(path: Path) -> Manuscript:
    return Manuscript(cleaned(read_text(path)), printable(path.stem))


def _read_list(folder: Path) -> dict[str, Source]:
    try:
        listed = msgspec.json.decode((folder / LIST).read_bytes(), type=_List)
    except (OSError, msgspec.DecodeError):
        return {}
    return listed.sources if listed.folder == os.fsencode(folder.resolve()) else {}


def source_of(folder: Path, manuscript: Manuscript) -> Source | None:
    """Find the file from which the table in this folder had an adventure, if it had it from one."""
    return _read_list(folder).get(manuscript.name)


def remember(folder: Path, path: Path, stamp: Stamp | None, manuscript: Manuscript) -> None:
    """Record that a file held this text. Following is a convenience, so a failure to write is let pass."""
    sources = _read_list(folder)
    sources.pop(manuscript.name, None)
    if stamp:
        sources[manuscript.name] = Source(os.fsencode(path.absolute()), stamp, digest_of(manuscript))
    with suppress(OSError):
        replace_file(folder / LIST, msgspec.json.encode(_List(os.fsencode(folder.resolve()), sources)))
