"""What the shell offers on Tab."""

import os
import re
from contextlib import suppress

from engine.refusal import Refusal

_CLOSED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")
_SPECIAL = {"": r"[^\w.,+-]", '"': r'["$`\\]'}


def _as_typed(name: str) -> str:
    """zsh and fish quote what they put on the line. bash would take a name's spaces and signs as its own."""
    if not os.environ.get("_RUNETABLE_COMPLETE", "").startswith("bash"):
        return name
    unclosed = re.findall("['\"]", _CLOSED.sub("", os.environ["COMP_WORDS"]))
    quote = "".join(unclosed[:1])
    escaped = name.replace("'", r"'\''") if quote == "'" else re.sub(_SPECIAL[quote], r"\\\g<0>", name)
    # click's script reads the answer with one round of backslashes taken off.
    return escaped.replace("\\", "\\\\")


def tables(_context: object, _parameter: object, typed: str) -> list[str]:
    from saves.store import tables as shelf

    with suppress(Refusal):
        return [
            _as_typed(one.name) for one in shelf.headers() if one.name.casefold().startswith(typed.casefold())
        ]
    return []


def games(_context: object, _parameter: object, typed: str) -> list[str]:
    from engine.games import TITLES

    return [game for game in TITLES if game.startswith(typed)]
