"""Where files live, and writes that survive a crash."""

import io
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from engine.refusal import Malformed
from saves.store.faults import DiskFault

MOST_BYTES = 5_000_000
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def home() -> Path:
    chosen = os.environ.get("RUNETABLE_HOME")
    if not chosen:
        return user_data_path("runetable", appauthor=False)
    return typed_path(chosen)


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user


def slug(name: str) -> str:
    """A file name that is safe on every system, whatever the user wrote."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    stem = "-".join(words)[:40].rstrip("-") or "table"
    return f"{stem}-0" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def unused(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
    return next(path for path in paths if not path.exists())


@contextmanager
def reporting(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise DiskFault(f"{failure}: {error.strerror or error}{where}.") from None


def read_text(path: Path) -> str:
    """Of a file that the user brings."""
    with reporting("Could not read that"), path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Malformed(f"{path.name} is too large: the most is {MOST_BYTES:,} bytes.")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise Malformed(
            f"{path.name} is not UTF-8 text. Save it as UTF-8; from a spreadsheet, as CSV UTF-8."
        ) from None


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and journals renames by itself.
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(path: Path, data: bytes, vital: bool = False) -> None:
    """The file has its old content or its new, whenever the program stops.

    Once the new is in place, a failure to make that last is raised only if it is `vital`.
    """
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    with suppress(*[OSError] * (not vital)):
        sync_folder(path.parent)


def write_at(path: Path, offset: int, data: bytes) -> None:
    """Makes `data` the end of the file. On failure it takes back what it wrote."""
    with path.open("r+b", buffering=0) as file:
        try:
            file.truncate(offset)
            file.seek(offset)
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(offset)
            raise


def export(name: str, suffix: str, content: str | bytes) -> Path:
    folder = home() / "exports"
    with reporting("Could not export"):
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(folder, slug(name), suffix)
        replace_file(path, content if isinstance(content, bytes) else f"{content}\n".encode())
    return path
