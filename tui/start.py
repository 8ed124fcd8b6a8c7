"""Starts the app. Nothing here needs the command line's parser, which is slow to import."""

import atexit
import gc
import io
import os
import sys
from typing import TYPE_CHECKING

from engine.refusal import Refusal

if TYPE_CHECKING:
    from saves.session import Session


def prepare_process() -> None:
    """Write UTF-8 whatever the locale, and exit with no last search for garbage, which is slow."""
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors)
    atexit.register(gc.freeze)


def open_session(table: str, program: str) -> "Session":
    from saves.session import Session
    from saves.store import tables
    from saves.store.faults import Damaged

    try:
        return Session(tables.find(table), program)
    except Damaged as damage:
        raise Damaged(f"{damage} runetable recover TABLE copies its last good state.") from None


def start_app(table: str | None, watching: bool = False) -> None:
    """Run the app at a table, or with None at the lobby, and exit when it does."""
    # Starting makes many objects and no garbage. The app turns this on again after its first frame.
    gc.disable()
    session = None
    if table is not None:
        session = open_session(table, "the Runetable app")
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal("The app needs a terminal. Scripts can use runetable do.")
    # Milliseconds to wait to tell Escape from the start of a key sequence, which a network may split.
    os.environ.setdefault("ESCDELAY", "100" if "SSH_CONNECTION" in os.environ else "10")
    from tui.app import Runetable

    app = Runetable(session, watching)
    app.run()
    sys.exit(app.return_code)
