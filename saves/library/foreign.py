"""Tells the homebrew that came with an unpacked table from the user's own of the same name."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from engine.core.table import Pack
from engine.refusal import Refusal
from saves.library.homebrew import Packs
from saves.store.chunks import chunk_starts, read_chunk
from saves.store.faults import Damaged
from saves.store.patch import patched


def digest(name: str, pack: Pack) -> str:
    """Return a short text that stands for one version of a pack."""
    from hashlib import sha256

    return sha256(json.dumps([name, pack], sort_keys=True).encode()).hexdigest()[:16]


def foreign_packs(folder: Path, own: Packs) -> tuple[str, ...]:
    """Return a digest of every version of a pack that a table has held, since undo may bring any back.

    A pack is left out if the user's files match its newest version, as when they restore their own backup.
    """
    versions: dict[str, list[str]] = {}
    for packs in _packs_held(folder):
        for name, pack in packs.items():
            versions.setdefault(name, []).append(digest(name, pack))
    for name in own.names():
        with suppress(Refusal):
            if name in versions and digest(name, own.read(name)) == versions[name][-1]:
                del versions[name]
    return tuple(sorted({version for digests in versions.values() for version in digests}))


def _packs_held(folder: Path) -> Iterator[dict[str, Pack]]:
    """Yield a table's packs at the start of each chunk and after each change to them."""
    for first in chunk_starts(folder):
        chunk = read_chunk(folder, first)
        if b"packs" not in chunk.data:
            continue
        with suppress(Damaged):
            packs = chunk.checkpoint.state.get("packs", {})
            yield packs
            for record in chunk.all_records():
                if "packs" in record.before or "packs" in record.after:
                    packs = patched(packs, record.before.get("packs", {}), record.after.get("packs", {}))
                    yield packs
