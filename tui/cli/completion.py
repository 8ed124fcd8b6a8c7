"""What the shell offers on Tab."""

import os
import re

from engine.refusal import Refusal

_ESCAPED_OR_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")


def _open_quote(line: str) -> str | None:
    """Find the quotation mark that a line has opened and not yet closed, if any."""
    found = re.search("['\"]", _ESCAPED_OR_QUOTED.sub("", line))
    return found[0] if found else None


def _escape_for_shell(name: str) -> str:
    """Escape a name for bash, which would take its spaces and signs as its own. zsh and fish need no help."""
    if not os.environ.get("_RUNETABLE_COMPLETE", "").startswith("bash"):
        return name
    quote = _open_quote(os.environ["COMP_WORDS"])
    if quote == "'":
        escaped = name.replace("'", r"'\''")
    elif quote == '"':
        escaped = re.sub(r'["$`\\]', r"\\\g<0>", name)
    else:
        escaped = re.sub(r"[^\w.,+-]", r"\\\g<0>", name)
    # click's script reads the answer with one round of backslashes taken off.
    return escaped.replace("\\", "\\\\")


def tables(_context: object, _parameter: object, typed: str) -> list[str]:
    from saves.store.tables import headers

    try:
        names = [listing.name for listing in headers()]
    except Refusal:
        return []
    return [_escape_for_shell(name) for name in names if name.casefold().startswith(typed.casefold())]


def games(_context: object, _parameter: object, typed: str) -> list[str]:
    from engine.games import TITLES

    return [game for game in TITLES if game.startswith(typed)]
