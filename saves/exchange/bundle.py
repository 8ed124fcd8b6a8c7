"""A whole table in one file: a zip of its folder, with the history and the homebrew that it uses."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from msgspec.structs import replace

from engine.games import load_game
from engine.refusal import Malformed
from saves.library.foreign import foreign_packs
from saves.library.homebrew import Packs
from saves.session import Session
from saves.store import flaws, records, recovery, tables
from saves.store.chunks import chunk_path, chunk_starts
from saves.store.disk import reporting, slug
from saves.store.faults import Damaged, DiskFault, Held
from saves.store.journal import TALLY
from saves.store.listing import Listing, read_listing

SUFFIX = ".runetable"
MOST_BYTES = 1_000_000_000
MOST_BYTES_A_PART = 200_000_000
_MEMBER = re.compile(r"table\.toml|entries\.txt|history/[0-9]{8}\.toml")
_HEADER_IN_A_FOLDER = re.compile(r"([^./][^/]*/)table\.toml")


def pack_table(listing: Listing) -> bytes:
    """Return the bytes of a table's bundle, or refuse if they would not restore all of it."""
    if listing.fault:
        raise listing.fault
    folder = listing.folder
    data = io.BytesIO()
    with (
        _between_commands(listing),
        listing.reading(),
        ZipFile(data, "w", ZIP_DEFLATED, strict_timestamps=False) as bundle,
    ):
        if left_out := flaws.second_histories(folder):
            raise Damaged("; ".join(left_out))
        # The tally comes first, so that a writer cannot put it ahead of the chunks.
        if (folder / TALLY).exists():
            bundle.write(folder / TALLY, TALLY)
        chunks = [chunk_path(folder, first) for first in chunk_starts(folder)]
        for path in [folder / records.HEADER, *chunks]:
            bundle.write(path, path.relative_to(folder).as_posix())
    with reporting(f"Could not check the pack of {listing.name}"), _extracted(data, listing.name) as copy:
        _refuse_if_damaged(copy)
    return data.getvalue()


@contextmanager
def _between_commands(listing: Listing) -> Iterator[None]:
    """Keep writers out, so that a pack holds no command that is half done."""
    with ExitStack() as stack:
        # A backup must be possible in a read-only folder, and while the first release has the table open.
        with suppress(Held, DiskFault):
            stack.enter_context(listing.locked())
        yield


def unpack(path: Path, name: str | None = None) -> Listing:
    """Make a new table of a bundle. Unless given a name, it has its old one if that is free."""
    with reporting(f"Could not unpack {path.name}"), _extracted(path, path.name) as listing:
        _refuse_if_damaged(listing)
        _mark_foreign_packs(listing)
        return tables.copy_files(listing, name or tables.free_name(listing.name))


def recover(path: Path) -> list[tuple[Listing, recovery.Salvage]]:
    """Make a new table of each history that is left in a damaged bundle."""
    with reporting(f"Could not unpack {path.name}"), _extracted(path, path.name) as listing:
        found = recovery.salvage(listing)
        if not listing.fault:
            _mark_foreign_packs(listing)
        return [(recovery.recover(listing, good), good) for good in found]


def _refuse_if_damaged(listing: Listing) -> None:
    listing.refuse_if_flawed()
    Session(listing, "runetable unpack")


def _mark_foreign_packs(listing: Listing) -> None:
    digests = foreign_packs(listing.folder, Packs(load_game(listing.game)))
    records.write_header(listing.folder, replace(records.read_header(listing.folder), foreign_packs=digests))


@contextmanager
def _extracted(source: Path | io.BytesIO, name: str) -> Iterator[Listing]:
    """Lend the table in a bundle, in a folder that is then removed. Messages call the bundle `name`."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch) / slug(Path(name).stem)
        _extract(source, name, folder)
        if not (folder / records.HEADER).exists():
            raise Malformed(f"{name} is no packed table.")
        yield read_listing(folder)


def _extract(source: Path | io.BytesIO, name: str, folder: Path) -> None:
    """Extract only the files that a table has, so that a bundle can write nowhere else."""
    try:
        with ZipFile(source) as bundle:
            members = _files_of_table(bundle)
            sizes = [member.file_size for member in members]
            if sum(sizes) > MOST_BYTES or max(sizes, default=0) > MOST_BYTES_A_PART:
                raise Malformed(
                    f"{name} holds too much: the most is {MOST_BYTES:,} bytes, "
                    f"and {MOST_BYTES_A_PART:,} in one part."
                )
            bundle.extractall(folder, members)
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Malformed(f"{name} is no packed table, or is damaged: {error}.") from None


def _files_of_table(bundle: ZipFile) -> list[ZipInfo]:
    """List a table's files under their names within it, also where someone has zipped its folder by hand."""
    members = bundle.infolist()
    # Some of Windows' own tools write backslashes.
    names = [member.filename.replace("\\", "/") for member in members]
    folders = [header[1] for header in map(_HEADER_IN_A_FOLDER.fullmatch, names) if header]
    folder = folders[0] if len(folders) == 1 and records.HEADER not in names else ""
    found = []
    for member, name in zip(members, names, strict=True):
        if name.startswith(folder) and _MEMBER.fullmatch(name.removeprefix(folder)):
            member.filename = name.removeprefix(folder)
            found.append(member)
    return found
