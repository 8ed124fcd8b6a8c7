"""The rules reference: a game's topics, rulings and content as articles to search."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from engine.core.text import folded

if TYPE_CHECKING:
    from engine.core.game import Game


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    """A section of the rules, or with `rulings` the ruling of those ids. `house` marks an invention of
    ours.
    """

    name: str
    about: str
    rulings: str = ""
    house: bool = False


class Article(NamedTuple):
    title: str
    kind: str
    text: str
    file: str = ""
    key: str = ""


def articles(game: "Game[Any]", content: Any) -> list[Article]:
    found = []
    for file, entries in sorted(asdict(content).items(), key=lambda pair: pair[0] != "reference"):
        for key, entry in entries.items() if isinstance(entries, dict) else ():
            kind = file.replace("_", " ")
            if isinstance(entry, Topic):
                kind = f"{'house ' * entry.house}ruling {entry.rulings}" if entry.rulings else "rule"
            found.append(
                Article(entry.name, kind, f"{entry.about}\n{game.facts(entry, content)}".strip(), file, key)
            )
    return found


def search(among: Sequence[Article], query: str) -> list[Article]:
    """Those with every word, the ones named so first."""
    wanted = folded(query)
    found = [one for one in among if all(word in folded(" ".join(one[:3])) for word in wanted.split())]
    return sorted(
        found, key=lambda one: (not folded(one.title).startswith(wanted), wanted not in folded(one.title))
    )
