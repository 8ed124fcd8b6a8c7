"""The live odds of a command that is still being made."""

from contextlib import suppress

from engine.core.check import Check
from engine.core.commands.parser import verb_of
from engine.core.play import check_for
from engine.refusal import Refusal
from engine.words import percent
from saves.session import Session


def check_of(session: Session, line: str) -> Check | None:
    """The check that a command would make. None if it makes none, or it or its odds would be refused."""
    with suppress(Refusal):
        if verb_of(line, session.table, session.context()).only_looks:
            return None
        check = check_for(line, session.table, session.context())
        # Reading `chance` works the odds out, which is refused if it would cost too much.
        if check and check.chance >= 0:
            return check
    return None


def odds_of(session: Session, line: str) -> str:
    """A command's chance and check in words, or an empty string."""
    check = check_of(session, line)
    return f"{percent(check.chance)}: {check}" if check else ""
