"""A whole table in one file: a zip of its folder, with the history and the homebrew that it uses."""

import io
import re
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from engine.refusal import Malformed
from saves.session import Session
from saves.store import records
from saves.store import tables as shelf
from saves.store.disk import reporting
from saves.store.faults import Damaged
from saves.store.journal import chunk_path, chunk_starts
from saves.store.listing import Listing, read_listing

SUFFIX = ".runetable"
MOST_BYTES = 1_000_000_000
MOST_CHUNK = 200_000_000
_MEMBER = re.compile(r"table\.toml|history/[0-9]{8}\.toml")


def packed(listing: Listing) -> bytes:
    if listing.fault:
        raise listing.fault
    data = io.BytesIO()
    with listing.reading(), ZipFile(data, "w", ZIP_DEFLATED, strict_timestamps=False) as bundle:
        for path in (
            listing.folder / records.HEADER,
            *(chunk_path(listing.folder, first) for first in chunk_starts(listing.folder)),
        ):
            bundle.write(path, path.relative_to(listing.folder).as_posix())
    return data.getvalue()


def _spread_out(path: Path, folder: Path) -> None:
    try:
        with ZipFile(path) as bundle:
            members = [one for one in bundle.infolist() if _MEMBER.fullmatch(one.filename)]
            sizes = [one.file_size for one in members]
            if sum(sizes) > MOST_BYTES or max(sizes, default=0) > MOST_CHUNK:
                raise Malformed(
                    f"{path.name} holds too much: the most is {MOST_BYTES:,} bytes, "
                    f"and {MOST_CHUNK:,} in one part."
                )
            bundle.extractall(folder, members)
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Malformed(f"{path.name} is no packed table, or is damaged: {error}.") from None


def unpack(path: Path, name: str | None = None) -> Listing:
    """As a new table, under its old name if that is free."""
    with (
        reporting(f"Could not unpack {path.name}"),
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        _spread_out(path, Path(scratch))
        if not (Path(scratch) / records.HEADER).exists():
            raise Malformed(f"{path.name} is no packed table.")
        listing = read_listing(Path(scratch))
        count = Session(listing, "runetable unpack").past.journal.count
        with listing.reading():
            chunks = [
                records.split(chunk_path(listing.folder, first).read_bytes()).bodies
                for first in chunk_starts(listing.folder)
            ]
            if any(None in bodies for bodies in chunks) or sum(len(bodies) - 1 for bodies in chunks) != count:
                raise Damaged("part of its history is missing or altered")
        return shelf.duplicate(listing, name or shelf.free_name(listing.name))
