"""Writes docs/commands.md from the verbs' declarations. A test holds the page equal to this."""

from pathlib import Path

from engine.games import TITLES, game_called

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
    fitted = {"set", "option"}
    own = {game.id: {verb.name for verb in game.own_verbs} | fitted for game in games}
    common = [verb for verb in games[0].verbs.values() if verb.name not in own[games[0].id]]
    sections = [
        section(
            f"{game.title} (`{game.id}`)", [verb for verb in game.verbs.values() if verb.name in own[game.id]]
        )
        for game in games
    ]
    return HEAD + section("Every game", common) + "".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
