"""Keeps a session up with the table's other writers, by the system's notices of changed files."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from engine.refusal import Refusal
from saves.session import Session

_GATHER_SECONDS = 0.02
"""A notice is passed on after this wait, together with any that came meanwhile."""
_LOOK_ANYWAY_SECONDS = 2
"""A network folder gives no notice of what another machine writes."""
_POLL_SECONDS = 0.05


async def follow(
    session: Session, changed: Callable[[], object], failed: Callable[[Refusal], object]
) -> None:
    """Call `changed` after each change to the session's table, whoever made it, until this is cancelled.

    Changes that come close together make one call. If the table cannot be read, `failed` is told why, once
    for each cause, and `changed` is called when it can be again. Several may follow one session.
    """
    revision = session.revision
    fault = ""

    def look() -> None:
        nonlocal revision, fault
        try:
            session.catch_up()
        except Refusal as refusal:
            if str(refusal) != fault:
                fault = str(refusal)
                failed(refusal)
            return
        if fault or session.revision != revision:
            revision = session.revision
            fault = ""
            changed()

    # The system may have no watches to spare, or the folder may be gone for now.
    with suppress(OSError):
        await _look_at_each_notice(session.listing.folder / "history", look)
    while True:
        look()
        await asyncio.sleep(_POLL_SECONDS)


async def _look_at_each_notice(folder: Path, look: Callable[[], None]) -> None:
    # In a thread, so that no key waits for the whole import.
    await asyncio.to_thread(import_module, "saves.store.notices")
    from saves.store.notices import notices_of

    with notices_of(folder) as noticed:
        while True:
            noticed.clear()
            look()
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_ANYWAY_SECONDS):
                    await noticed.wait()
                await asyncio.sleep(_GATHER_SECONDS)
