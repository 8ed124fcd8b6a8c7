"""What the shell offers on Tab."""

import os
import re

import click

from engine.refusal import Refusal

_ESCAPED_OR_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")

_START_ZSH_COMPLETION = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }"


def script(program: click.Command, shell: str) -> str:
    """Give click's script for a shell, with its faults mended."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    source = completer(program, {}, "runetable", "_RUNETABLE_COMPLETE").source()
    if shell == "zsh":
        # A new zsh has no `compdef`. The first line stays first, for those who keep the script in `fpath`.
        first_line, _, rest = source.partition("\n")
        return f"{first_line}\n{_START_ZSH_COMPLETION}\n{rest}"
    if shell == "fish":
        # Only the first comma ends an answer's type. Any other is part of the name.
        return source.replace('string split ","', 'string split --max 1 ","')
    return source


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
