"""The `runetable` program. The two everyday ways to open the app skip the parser of the command line."""

import os
import sys

from engine.refusal import Refusal
from tui.start import prepare_process, start_app


def main() -> None:
    match sys.argv[1:]:
        # A shell that wants completions also gives no arguments.
        case [] if "_RUNETABLE_COMPLETE" not in os.environ:
            _open(None)
        case ["open", table] if not table.startswith("-"):
            _open(table)
        case _:
            from tui import cli

            cli.main(prog_name="runetable")


def _open(table: str | None) -> None:
    """Start the app, and fail as any command does."""
    prepare_process()
    try:
        start_app(table)
    except (Refusal, OSError) as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit("\nAborted!")


if __name__ == "__main__":
    main()
