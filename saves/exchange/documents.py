"""Sheets and recaps as Markdown and HTML. Whatever users wrote stays text in both."""

import html
import re
from collections.abc import Callable
from itertools import groupby
from string import Template

from engine.core.events import Unreadable
from engine.core.game import PrintedLine
from engine.core.history import Entry
from engine.core.table import Character
from saves.exchange import characters
from saves.session import Session

_PAGE = Template("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>$name</title>
<style>
body { font: 10pt/1.3 Georgia, serif; color: #111; background: #fff; max-width: 60em; margin: 2em auto }
h1 { margin: 0; overflow-wrap: anywhere }
header p { margin: 0 0 1em; color: #555 }
main { columns: 2 20em; column-gap: 2em }
h2 { font-size: 1em; text-transform: uppercase; border-bottom: 2px solid; margin: 0; break-after: avoid }
table { width: 100%; border-collapse: collapse; margin-bottom: 1em }
tr { break-inside: avoid }
th, td { padding: .15em 0; border-bottom: 1px solid #ccc; vertical-align: top }
th { text-align: left; overflow-wrap: anywhere }
td { text-align: right; white-space: nowrap; padding-left: .8em; font-weight: bold }
small { display: block; font-weight: normal; color: #444 }
@page { margin: 14mm }
@media print { body { margin: 0; max-width: none } }
</style>
</head>
<body>
<header><h1>$name</h1><p>$table</p></header>
<main>
$body
</main>
</body>
</html>""")


# The signs of emphasis, links, tables, maths and mentions, and what would make an address a link.
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|(?<=www)\.|:(?=//|[a-z]\w*:)", re.IGNORECASE)
_BULLET_OR_RULE = re.compile(r"^[-+=](?=\s|$|[-=])")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])(?=\s|$)")


def escape_markdown(text: str) -> str:
    """Make text safe to put in Markdown, so that no emphasis, link, table, tag or list can come of it."""
    text = " ".join(text.split())
    text = _INLINE_MARKUP.sub(r"\\\g<0>", text)
    text = html.escape(text, quote=False)
    text = _BULLET_OR_RULE.sub(r"\\\g<0>", text)
    return _LIST_NUMBER.sub(r"\1\\\2", text)


def _sections(session: Session, who: Character) -> list[tuple[str, list[PrintedLine]]]:
    """Group the lines of a sheet under their sections' titles."""
    printed = session.game.printed(session.table, session.context(), who)
    return [(title, list(lines)) for title, lines in groupby(printed, key=lambda line: line.section)]


def sheet_toml(session: Session, who: Character) -> str:
    return characters.to_toml(session.game, session.table, who).rstrip()


def sheet_markdown(session: Session, who: Character) -> str:
    paragraphs = [
        f"# {escape_markdown(who.name)}",
        f"{escape_markdown(session.game.title)}, at {escape_markdown(session.listing.name)}",
    ]
    for title, lines in _sections(session, who):
        rows = ["| | Value | Details |", "|---|--:|---|"]
        rows += [_markdown_row(line) for line in lines]
        paragraphs += [f"## {title}", "\n".join(rows)]
    return "\n\n".join(paragraphs)


def _markdown_row(line: PrintedLine) -> str:
    cells = " | ".join(escape_markdown(cell) for cell in (line.label, line.value, line.details))
    return f"| {cells} |"


def sheet_html(session: Session, who: Character) -> str:
    body = []
    for title, lines in _sections(session, who):
        rows = [_html_row(line) for line in lines]
        body += [f"<h2>{title}</h2>", "<table>", *rows, "</table>"]
    return _PAGE.substitute(
        name=html.escape(who.name),
        table=html.escape(f"{session.game.title}, at {session.listing.name}"),
        body="\n".join(body),
    )


def _html_row(line: PrintedLine) -> str:
    heading = html.escape(line.label)
    if line.details:
        heading += f"<small>{html.escape(line.details)}</small>"
    return f"<tr><th>{heading}</th><td>{html.escape(line.value.strip())}</td></tr>"


SHEETS: dict[str, Callable[[Session, Character], str]] = {
    "toml": sheet_toml,
    "md": sheet_markdown,
    "html": sheet_html,
}
"""The forms in which a character can be exported, by file suffix."""


def recap(session: Session, for_players: bool) -> str:
    """Write every entry that stands as Markdown, under the day on which it was played."""
    lines = [f"# {escape_markdown(session.listing.name)}"]
    last_day = ""
    for entry, entry_lines in reversed(_told(session, for_players)):
        text = " ".join(line for line in entry_lines if line)
        if not text:
            continue
        day = last_day
        if not entry.of_kind(Unreadable):
            with session.listing.reading():
                day = session.past.journal.record(entry.number).at[:10]
        if day != last_day:
            lines.append(f"\n## {day}\n")
            last_day = day
        lines.append(f"- {escape_markdown(text)}")
    return "\n".join(lines)


def _told(session: Session, for_players: bool) -> list[tuple[Entry, list[str]]]:
    """List the entries that stand, newest first, each with its lines."""
    if for_players:
        return list(session.game.for_players(session.table, session.past))
    return [
        (entry, [words for event in entry.events if (words := event.words())])
        for entry in session.past.standing()
    ]
