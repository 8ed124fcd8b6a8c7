"""A whole table in one file: a zip of its folder, with the history and the homebrew that it uses."""

import io
import re
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from engine.refusal import Malformed
from saves.session import Session
from saves.store import records, tables
from saves.store.disk import reporting
from saves.store.faults import Damaged
from saves.store.journal import chunk_path, chunk_starts, read_chunk
from saves.store.listing import Listing, read_listing

SUFFIX = ".runetable"
MOST_BYTES = 1_000_000_000
MOST_BYTES_A_PART = 200_000_000
_MEMBER = re.compile(r"table\.toml|history/[0-9]{8}\.toml")


def pack_table(listing: Listing) -> bytes:
    """Return the bytes of a table's bundle."""
    if listing.fault:
        raise listing.fault
    folder = listing.folder
    data = io.BytesIO()
    with listing.reading(), ZipFile(data, "w", ZIP_DEFLATED, strict_timestamps=False) as bundle:
        chunks = [chunk_path(folder, first) for first in chunk_starts(folder)]
        for path in [folder / records.HEADER, *chunks]:
            bundle.write(path, path.relative_to(folder).as_posix())
    return data.getvalue()


def unpack(path: Path, name: str | None = None) -> Listing:
    """Make a new table of a bundle. Unless given a name, it has its old one if that is free."""
    with (
        reporting(f"Could not unpack {path.name}"),
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        folder = Path(scratch)
        _extract(path, folder)
        if not (folder / records.HEADER).exists():
            raise Malformed(f"{path.name} is no packed table.")
        listing = read_listing(folder)
        _refuse_if_damaged(listing)
        return tables.duplicate(listing, name or tables.free_name(listing.name))


def _extract(path: Path, folder: Path) -> None:
    """Extract only the files that a table has, so that a bundle can write nowhere else."""
    try:
        with ZipFile(path) as bundle:
            members = [member for member in bundle.infolist() if _MEMBER.fullmatch(member.filename)]
            sizes = [member.file_size for member in members]
            if sum(sizes) > MOST_BYTES or max(sizes, default=0) > MOST_BYTES_A_PART:
                raise Malformed(
                    f"{path.name} holds too much: the most is {MOST_BYTES:,} bytes, "
                    f"and {MOST_BYTES_A_PART:,} in one part."
                )
            bundle.extractall(folder, members)
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Malformed(f"{path.name} is no packed table, or is damaged: {error}.") from None


def _refuse_if_damaged(listing: Listing) -> None:
    """Check the whole history, of which opening a table reads only the last chunk."""
    expected = Session(listing, "runetable unpack").past.journal.count
    with listing.reading():
        chunks = [read_chunk(listing.folder, first) for first in chunk_starts(listing.folder)]
        # The first body of each chunk is its checkpoint.
        found = sum(len(bodies) - 1 for bodies in chunks)
        if found != expected or any(None in bodies for bodies in chunks):
            raise Damaged("part of its history is missing or altered")
