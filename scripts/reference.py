"""Writes the parts of docs/ that come from declarations and content. A test holds them equal to this."""

from pathlib import Path

from content.loader import content_of
from engine.core import homebrew
from engine.core.commands import common
from engine.games import TITLES, game_called
from engine.tracker.game import VERBS

DOCS = Path(__file__).resolve().parent.parent / "docs"
COMMON = [*common.verb.declared, *homebrew.verb.declared]
MARK = "<!-- From here on, this page is made by scripts/reference.py. -->\n"


def section(title, heads, rows):
    cells = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([f"\n## {title}\n", f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *cells, ""])


def verbs(title, declared):
    return section(title, ("Command", "Meaning"), [(f"`{verb.usage}`", verb.help) for verb in declared])


def commands():
    sections = [verbs("Every game", COMMON), verbs("The GM's table", VERBS)]
    for game in map(game_called, TITLES):
        own = [verb for verb in game.verbs.values() if verb not in COMMON and verb not in VERBS]
        sections.append(verbs(f"`{game.id}`: {TITLES[game.id]}", own))
    return "".join(sections)


def rules(name):
    game = game_called(name)
    topics = content_of(game).reference.values()
    played = [(one.name, one.about) for one in topics if not one.rulings]
    options = [(f"`{one.key}`", one.label) for one in game.options]
    rulings = [
        (one.rulings, one.name + " (**house**)" * one.house, one.about) for one in topics if one.rulings
    ]
    return "".join(
        section(*parts)
        for parts in (
            ("The rules, section by section", ("Section", "How it is played here"), played),
            ("Options", ("Option", "Meaning"), options),
            ("Rulings", ("Ruling", "On", "Decision"), rulings),
        )
        if parts[2]
    )


def pages():
    made = {"commands.md": commands()} | {f"{name}.md": rules(name) for name in TITLES if name != "generic"}
    return {
        DOCS / name: (DOCS / name).read_text("utf-8").split(MARK)[0] + MARK + text
        for name, text in made.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
