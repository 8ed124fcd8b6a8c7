"""Where files live, and writes that survive a crash."""

import errno
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from engine.refusal import Malformed
from saves.store.faults import DiskFault

MOST_BYTES = 5_000_000
MOST_JSON_BYTES = 20_000_000
"""Other programs write up to 10 KB of JSON for one monster, and a file may have 2,000."""
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.ENOLCK)
"""How shared folders say that they lack a kind of sync or lock."""
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def home() -> Path:
    """Return the folder that holds all of the user's tables, homebrew and settings."""
    chosen = os.environ.get("RUNETABLE_HOME")
    if not chosen:
        return user_data_path("runetable", appauthor=False)
    return expand_path(chosen)


def expand_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user


def slug(name: str) -> str:
    """Make a file name that is safe on every system, whatever the user wrote."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    stem = "-".join(words)[:40].rstrip("-") or "table"
    if _WINDOWS_DEVICES.fullmatch(stem):
        return f"{stem}-0"
    return stem


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    """Find a name that is free in the folder, by adding a number to the stem if need be."""
    path = folder / f"{stem}{suffix}"
    number = 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


@contextmanager
def reporting(failure: str) -> Iterator[None]:
    """Turn an `OSError` into a `DiskFault` whose message begins with `failure`."""
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise DiskFault(f"{failure}: {error.strerror or error}{where}.") from None


def read_text(path: Path) -> str:
    """Read a file that the user brings, or refuse it if it is too large or is not text."""
    most = MOST_JSON_BYTES if path.suffix.lower() == ".json" else MOST_BYTES
    with reporting("Could not read that"), path.open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise Malformed(f"{path.name} is too large: the most is {most:,} bytes.")
    return decoded(data, path.name)


def decoded(data: bytes, file_name: str) -> str:
    """Return the text of a file's bytes, or refuse them if they are not text."""
    # Imported late, since most runs read no such file.
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    # Not `best()`, which can take a short UTF-8 file with a single £ in it for cp1252.
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise Malformed(f"{file_name} is not text. Save it as UTF-8; from a spreadsheet, as CSV UTF-8.")
    return io.StringIO(str(match), newline=None).read()


@contextmanager
def _if_supported() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in UNSUPPORTED:
            raise


def _sync_file(descriptor: int) -> None:
    os.fsync(descriptor)
    # On macOS, fsync leaves the data in the drive's own cache.
    if sys.platform == "darwin":
        import fcntl

        with _if_supported():
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and journals renames by itself.
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with _if_supported():
                _sync_file(descriptor)
        finally:
            os.close(descriptor)


def replace_file(path: Path, data: bytes, vital: bool = False) -> None:
    """Write a file so that it has all its old content or all its new, whenever the program stops.

    Once the new content is in place, a failure to sync the folder is raised only if the file is `vital`.
    """
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            _sync_file(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    try:
        sync_folder(path.parent)
    except OSError:
        if vital:
            raise


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Make `data` the end of the file, from `offset` on. On failure, take back what was written."""
    with path.open("r+b", buffering=0) as file:
        try:
            file.truncate(offset)
            file.seek(offset)
            while data:
                written = file.write(data)
                data = data[written:]
            _sync_file(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(offset)
            raise


def save_export(name: str, suffix: str, content: str | bytes) -> Path:
    """Save a new file among the user's exports, and return its path."""
    folder = home() / "exports"
    with reporting("Could not export"):
        folder.mkdir(parents=True, exist_ok=True)
        path = unused_path(folder, slug(name), suffix)
        data = content if isinstance(content, bytes) else f"{content}\n".encode()
        replace_file(path, data)
    return path
