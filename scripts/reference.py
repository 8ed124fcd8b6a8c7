"""Writes the parts of docs/ that come from declarations and content. A test holds them equal to this."""

import re
import textwrap
from pathlib import Path

from content.loader import load_content
from engine.core import homebrew
from engine.core.commands import common
from engine.games import TITLES, load_game
from engine.tracker.verb_list import VERBS

DOCS = Path(__file__).resolve().parent.parent / "docs"
COMMON = [*common.verb.declared, *homebrew.verb.declared]
SEATS = common.seat_verbs()
WIDTH = 110
MARK = "<!-- From here on, this page is made by scripts/reference.py. -->\n"


def table_row(cells):
    escaped = " | ".join(cell.replace("|", "\\|") for cell in cells)
    return f"| {escaped} |"


def section(title, headings, rows):
    """Write a table under a title, or nothing if it has no rows."""
    if not rows:
        return ""
    rule = "|---" * len(headings) + "|"
    lines = ["", f"## {title}", "", table_row(headings), rule, *map(table_row, rows), ""]
    return "\n".join(lines)


def verbs_section(title, verbs):
    rows = [(f"`{verb.usage}`", verb.help) for verb in verbs]
    return section(title, ("Command", "Meaning"), rows)


def powers_section():
    """List each verb by which a player can change a table, with the options that are theirs."""
    games_by_row = {}
    for name in TITLES:
        for verb in load_game(name).verbs.values():
            if verb.power and not verb.only_looks:
                options = " ".join(f"`{key}=`" for key in verb.power.options)
                approval = "Yes" if verb.power.needs_approval else ""
                only_solo = "Yes" if verb.power.only_solo else ""
                row = (f"`{verb.name}`", options, approval, only_solo)
                games_by_row.setdefault(row, []).append(f"`{name}`")
    rows = [(verb, ", ".join(games), *rest) for (verb, *rest), games in sorted(games_by_row.items())]
    headings = ("Command", "Games", "A player's own options", "Needs a GM's approval", "Only with no GM")
    return section("What a player may send", headings, rows)


def commands_page():
    sections = [
        verbs_section("Every game", COMMON),
        verbs_section("Seats, in every game", SEATS),
        verbs_section("The GM's table", VERBS),
    ]
    shared = {(verb.run, verb.usage) for verb in (*COMMON, *SEATS, *VERBS)}
    for name, title in TITLES.items():
        verbs = load_game(name).verbs.values()
        own = [verb for verb in verbs if (verb.run, verb.usage) not in shared]
        sections.append(verbs_section(f"`{name}`: {title}", own))
    return "".join([*sections, powers_section()])


def rules_page(game):
    paragraphs = []
    for topic in load_content(game).reference.values():
        if not topic.rulings:
            # The app shows these words as plain text, so the keys are marked as code only here.
            about = re.sub(r"(?<=[Pp]ress )\S+", r"`\g<0>`", topic.about)
            paragraphs.append(textwrap.fill(f"**{topic.name}.** {about}", WIDTH, break_on_hyphens=False))
    return "\n## The rules in brief\n\n" + "\n\n".join(paragraphs) + "\n"


def rulings_page(game):
    rows = []
    for topic in load_content(game).reference.values():
        if topic.rulings:
            name = f"{topic.name} (**house**)" if topic.house else topic.name
            rows.append((topic.rulings, name, topic.about))
    return section("Rulings", ("Ruling", "Subject", "Decision"), rows)


def pages():
    """Return the whole text that each page should have, by path. What is above its mark is kept."""
    generated = {DOCS / "commands.md": commands_page()}
    for name in ("wrm", "empress"):
        generated[DOCS / f"{name}.md"] = rules_page(load_game(name))
    for name in ("astral", "wrm", "empress"):
        generated[DOCS / f"{name}-rulings.md"] = rulings_page(load_game(name))
    texts = {}
    for path, text in generated.items():
        introduction, _, _ = path.read_text("utf-8").partition(MARK)
        texts[path] = introduction + MARK + text
    return texts


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
