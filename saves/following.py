"""Keeps a session up with the table's other writers, by the system's notices of changed files."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from importlib import import_module
from pathlib import Path

from engine.refusal import Refusal
from saves.session import Session

_GATHER_MS = 20
"""A notice is passed on after one or two waits of this length, together with any that came meanwhile."""
_LOOK_ANYWAY_MS = 1000
"""A network folder gives no notice of what another machine writes."""
_POLL_SECONDS = 0.05


async def follow(
    session: Session,
    changed: Callable[[], object],
    failed: Callable[[Refusal], object],
    gather_ms: int = _GATHER_MS,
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
        await _look_at_each_notice(session.listing.folder / "history", look, gather_ms)
    while True:
        look()
        await asyncio.sleep(_POLL_SECONDS)


async def _look_at_each_notice(folder: Path, look: Callable[[], None], gather_ms: int) -> None:
    # In a thread, so that no key waits for the whole import.
    await asyncio.to_thread(import_module, "watchfiles")
    from watchfiles import awatch

    notices = awatch(
        folder,
        watch_filter=None,
        debounce=1,
        step=gather_ms,
        rust_timeout=_LOOK_ANYWAY_MS,
        yield_on_timeout=True,
        force_polling=False,
        recursive=False,
    )
    # This runs once the watch has begun, and finds whatever was written before then.
    first_look = asyncio.get_running_loop().call_soon(look)
    try:
        async with aclosing(notices):
            async for _ in notices:
                look()
    finally:
        first_look.cancel()
