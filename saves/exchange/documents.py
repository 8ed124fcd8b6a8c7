"""Sheets and recaps as Markdown and HTML. Whatever users wrote stays text in both."""

import html
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from string import Template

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


def inert(text: str) -> str:
    """For Markdown: no emphasis, link, table, tag or list can come of it."""
    text = html.escape(
        re.sub(
            r"[\\`*_\[\]|~#$@]|(?<=www)\.|:(?=//|[a-z]\w*:)", r"\\\g<0>", " ".join(text.split()), flags=re.I
        ),
        quote=False,
    )
    return re.sub(
        r"^([-+=])(?=\s|$|[-=])|^([0-9]+)([.)])(?=\s|$)",
        lambda found: f"{found[2] or ''}\\{found[1] or found[3]}",
        text,
    )


def _sections(session: Session, who: Character) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
    printed = session.game.printed(session.table, session.context(), who)
    for section, lines in groupby(printed, key=lambda line: line[0]):
        yield section, [(label, value.strip(), about) for _, label, value, about in lines]


def sheet_markdown(session: Session, who: Character) -> str:
    parts = [f"# {inert(who.name)}\n\n{inert(session.game.title)}, at {inert(session.listing.name)}"]
    for section, lines in _sections(session, who):
        rows = (f"| {' | '.join(map(inert, line))} |" for line in lines)
        parts.append("\n".join([f"## {section}\n", "| | Value | Details |", "|---|--:|---|", *rows]))
    return "\n\n".join(parts)


def sheet_html(session: Session, who: Character) -> str:
    name, body = html.escape(who.name), []
    for section, lines in _sections(session, who):
        rows = (
            f"<tr><th>{label}{f'<small>{about}</small>' * bool(about)}</th><td>{value}</td></tr>"
            for label, value, about in (map(html.escape, line) for line in lines)
        )
        body += [f"<h2>{section}</h2>", "<table>", *rows, "</table>"]
    table = html.escape(f"{session.game.title}, at {session.listing.name}")
    return _PAGE.substitute(name=name, table=table, body="\n".join(body))


def recap(session: Session, for_players: bool) -> str:
    """All that stands, under the day on which it was played."""
    parts, day = [f"# {inert(session.listing.name)}"], ""
    for entry in reversed(list(session.past.standing())):
        lines = (
            session.game.for_players(session.table, entry)
            if for_players
            else [one.words() for one in entry.events]
        )
        if not (told := " ".join(filter(None, lines))):
            continue
        with session.listing.reading():
            played = session.past.journal.record(entry.number).at[:10]
        parts += [f"\n## {played}\n"] * (played != day) + [f"- {inert(told)}"]
        day = played
    return "\n".join(parts)


SHEETS: dict[str, Callable[[Session, Character], str]] = {
    "toml": lambda session, who: characters.text_of(session.table, session.context(), who).rstrip(),
    "md": sheet_markdown,
    "html": sheet_html,
}
