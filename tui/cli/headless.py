"""`runetable do`: commands in, answers out, with no screen."""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

import click

from engine.core.commands.grammar import quoted
from engine.core.text import MAX_LINE
from engine.refusal import Refusal
from saves.session import Reply, Session
from saves.store import tables as shelf
from saves.store.faults import Damaged


def opened(table: str, program: str) -> Session:
    try:
        return Session(shelf.find(table), program)
    except Damaged as damage:
        raise Damaged(f"{damage} runetable recover TABLE copies its last good state.") from None


def follow_homebrew(session: Session) -> None:
    """Standard output is for the answers alone."""
    if session.table.packs:
        with suppress(Refusal):
            session.claim()
        for reply in session.follow_homebrew():
            click.echo(reply.text, err=True)


def run_commands(table: str, words: Sequence[str], as_json: bool) -> int:
    with opened(table, "runetable do") as session:
        if not words:
            # If another program holds the table, this one can still look; a change is refused then.
            with suppress(Refusal):
                session.claim()
        if session.warning:
            click.echo(session.warning, err=True)
        status = 0
        for line in [_joined(words)] if words else input_lines():
            try:
                if line.lower().split()[:1] not in (["undo"], ["redo"], ["homebrew"]):
                    follow_homebrew(session)
                reply = Reply("") if line.strip()[:1] in ("", "#") and not words else session.run(line)
            except Refusal as refusal:
                if not as_json:
                    raise
                status = 1
                click.echo(json.dumps({"ok": False, "text": str(refusal)}))
            else:
                if as_json:
                    click.echo(json.dumps({"ok": True, "text": reply.text, **reply.fields}))
                elif reply.text:
                    click.echo(reply.text)
        return status


def _joined(words: Sequence[str]) -> str:
    """One argument is a whole command. Among several, the shell has taken the quotes off a spaced name."""

    def requoted(word: str) -> str:
        if " " not in word or '"' in word:
            return word
        key = re.match(r"[A-Za-z][\w-]*=", word)
        return key[0] + quoted(word[key.end() :]) if key else quoted(word)

    return " ".join([words[0], *map(requoted, words[1:])])


def input_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    while sys.stdin and (line := sys.stdin.readline(MAX_LINE + 1)):
        yield line.removesuffix("\n")
        # An overlong line has been refused by now. Skip the rest without holding it.
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)
