"""Writes docs/commands.md from the verbs' declarations. A test holds the page equal to this."""

from pathlib import Path

from engine.core.common import verb as common_verb
from engine.games import TITLES, game_called
from engine.tracker.game import VERBS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
HEAD = """\
# Commands

Made from the verbs' declarations by `scripts/reference.py`. [Scripting](scripting.md) has the grammar.
"""


def section(title, verbs):
    rows = ["| `{}` | {} |".format(verb.usage.replace("|", "\\|"), verb.help) for verb in verbs]
    return "\n".join([f"\n## {title}\n", "| Command | Meaning |", "|---|---|", *rows, ""])


def page():
    games = [game_called(name) for name in TITLES]
    everywhere = common_verb.declared
    sections = [section("Every game", everywhere), section("The GM's table", VERBS)]
    for game in games:
        own = [verb for verb in game.verbs.values() if verb not in everywhere and verb not in VERBS]
        sections.append(section(f"`{game.id}`: {TITLES[game.id]}", own))
    return HEAD + "".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
