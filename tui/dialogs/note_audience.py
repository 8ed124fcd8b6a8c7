"""Who will see a note that is being typed in the command bar."""

from engine.core.commands.grammar import tokens
from engine.core.commands.parser import parse_command
from engine.refusal import Refusal
from saves.session import Session
from tui.dialogs.menu import Item, Menu
from tui.widgets.paint import Part


def _note_arguments(session: Session, line: str) -> dict[str, object]:
    """Read a whole `note` command. Any other line gives no arguments."""
    try:
        call = parse_command(line, session.table, session.context())
    except Refusal:
        return {}
    return call.arguments if call.verb.name == "note" else {}


def audience(session: Session, line: str) -> Part:
    if _note_arguments(session, line).get("secret"):
        return ("Secret: players will not see this note.", "bold $success")
    return ("Public: players will see this note. Add secret=yes to keep it from them.", "bold $warning")


def question(session: Session, line: str) -> Menu[str] | None:
    """If a note ends in the bare word "secret", make a menu of the two commands that it could mean."""
    arguments = _note_arguments(session, line)
    if not arguments or "secret" in arguments:
        return None
    words = [token for token in tokens(line) if not token.key]
    if str(arguments["text"]).lower().split()[-1:] != ["secret"]:
        return None
    secret_line = line
    # The word stays if it is inside quotes, or is all that the note says.
    if words[-1].raw.lower() == "secret" and len(words) > 2:
        secret_line = line[: words[-1].start].rstrip() + line[words[-1].end :]
    choices = [
        Item("Keep it secret", f"{secret_line} secret=yes", "players never see it"),
        Item("Show it to the players", line, "just as it is typed"),
    ]
    return Menu("This note ends in “secret”. Who is it for?", choices)
