"""`runetable do`: commands in, answers out, with no screen."""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence

import click

from engine.core.commands.grammar import quoted
from engine.core.text import MAX_LINE
from engine.refusal import Refusal
from saves.session import Reply, Session
from tui.start import open_session

_VERBS_BEFORE_HOMEBREW = ("undo", "redo", "homebrew")
"""An edited pack is not taken up just before these, which would then act on that entry or repeat it."""


def open_table(table: str, program: str) -> Session:
    """Open a table for a command with no screen, and give any warning on standard error."""
    session = open_session(table, program)
    if warning := session.warning:
        click.echo(warning, err=True)
    return session


def follow_homebrew(session: Session) -> None:
    """Take up edited packs, and say so on standard error, since standard output is for answers alone."""
    if session.table.packs:
        session.claim()
        for reply in session.follow_homebrew():
            click.echo(reply.text, err=True)


def follow_adventure(session: Session) -> None:
    """Take up any edit to the adventure's file, and say so on standard error."""
    from saves.exchange import adventures

    session.claim()
    if reply := adventures.follow(session):
        click.echo(reply.text, err=True)


def run_commands(table: str, words: Sequence[str], as_json: bool, seat: str | None = None) -> int:
    """Run the command in `words`, or with none each line of standard input, and return the exit status.

    A refusal ends the run, unless the answers are JSON: then it is one more answer.
    The commands have the powers of the `seat` of that name, or with None the GM's.
    """
    from_input = not words
    with open_table(table, "runetable do") as session:
        if from_input:
            session.claim()
        status = 0
        lines = input_lines() if from_input else [_join_words(words)]
        for line in lines:
            try:
                reply = _run_line(session, line, from_input, seat)
            except Refusal as refusal:
                if not as_json:
                    raise
                status = 1
                click.echo(json.dumps({"ok": False, "text": str(refusal)}))
            else:
                _print_reply(reply, as_json)
        return status


def _run_line(session: Session, line: str, from_input: bool, seat: str | None) -> Reply:
    words = line.lower().split()
    first_word = words[0] if words else ""
    is_blank_or_comment = not words or first_word.startswith("#")
    if from_input and is_blank_or_comment:
        return Reply("")
    if seat is not None:
        # Edited files are the GM's to take up, and what is said of them is for the GM to read.
        return session.run(line, seat=seat)
    if session.table.packs and first_word not in _VERBS_BEFORE_HOMEBREW and not session.only_looks(line):
        follow_homebrew(session)
    if first_word not in ("undo", "redo") and not session.only_looks(line):
        follow_adventure(session)
    return session.run(line)


def _print_reply(reply: Reply, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"ok": True, "text": reply.text, **reply.fields}))
    elif reply.text:
        click.echo(reply.text)


def _join_words(words: Sequence[str]) -> str:
    """Make a line of the shell's arguments. The first may be a whole command, and is left as it is."""
    first, *rest = words
    return " ".join([first, *(_requote(word) for word in rest)])


def _requote(word: str) -> str:
    """Put back the quotes that the shell has taken off a name with a space in it."""
    if " " not in word or '"' in word:
        return word
    key = re.match(r"[A-Za-z][\w-]*=", word)
    if key:
        return key[0] + quoted(word[key.end() :])
    return quoted(word)


def input_lines() -> Iterator[str]:
    """Yield the lines of standard input. An overlong one is cut just past the limit, to be refused."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    while sys.stdin and (line := sys.stdin.readline(MAX_LINE + 1)):
        yield line.removesuffix("\n")
        # An overlong line has been refused by now. Skip the rest without holding it.
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)
