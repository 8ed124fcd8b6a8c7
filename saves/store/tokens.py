"""The secrets that admit guests to seats. They are kept apart from the table, so no copy or pack has them.

Whoever changes a table's tokens must hold that table's lock.
"""

import os
from base64 import b32encode
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated

import msgspec

from saves.store.disk import home, replace_file, reporting

_BYTES = 10
"""Eighty bits, which make sixteen characters and a QR code that fits a small terminal."""
_Stored = dict[str, Annotated[str, msgspec.Meta(pattern=r"^[a-z2-7]{16}\Z")]]


def _file(table: Path) -> Path:
    return home() / "tokens" / f"{table.name}.json"


def load(table: Path) -> dict[str, str]:
    """Read the tokens of the table in that folder, by seat. A spoilt file admits nobody."""
    with reporting("Could not read the seats' tokens"):
        try:
            return msgspec.json.decode(_file(table).read_bytes(), type=_Stored)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
            return {}


def issue(table: Path, seats: Iterable[str]) -> dict[str, str]:
    """Keep a token for each of these seats and for no other, and return them. Those that exist stay."""
    kept = load(table)
    tokens = {seat: kept.get(seat) or b32encode(os.urandom(_BYTES)).decode().lower() for seat in seats}
    if tokens != kept:
        _store(table, tokens)
    return tokens


def revoke(table: Path, seats: Collection[str]) -> None:
    """Forget these seats' tokens for good."""
    kept = load(table)
    if any(seat in kept for seat in seats):
        _store(table, {seat: token for seat, token in kept.items() if seat not in seats})


def revoke_all(table: Path) -> None:
    _file(table).unlink(missing_ok=True)


def _store(table: Path, tokens: dict[str, str]) -> None:
    file = _file(table)
    with reporting("Could not save the seats' tokens"):
        file.parent.mkdir(mode=0o700, exist_ok=True)
        replace_file(file, msgspec.json.encode(tokens))
        file.chmod(0o600)
