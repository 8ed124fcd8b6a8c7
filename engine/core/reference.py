"""The rules reference: a game's topics, rulings and content as articles to search."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from engine.core.chart import Chart
from engine.core.context import Playable
from engine.core.text import folded


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    """A section of the rules, or with `rulings` the ruling of those ids. `house` marks our own invention."""

    name: str
    about: str
    rulings: str = ""
    house: bool = False

    @property
    def kind(self) -> str:
        if not self.rulings:
            return "rule"
        return f"house ruling {self.rulings}" if self.house else f"ruling {self.rulings}"


class Article(NamedTuple):
    """One page of the rule book. `file` and `key` say which content entry it was made from."""

    title: str
    kind: str
    text: str
    file: str = ""
    key: str = ""
    facts: str = ""
    """The entry's numbers in a line, with which `text` ends."""
    chart: Chart | None = None
    """The table that it shows, if it is one. `text` then holds the same in plain columns."""


def articles(game: Playable, content: object) -> list[Article]:
    """Make an article of every entry in a game's content, the tables and the rules first."""
    assert isinstance(content, Struct)
    files = {file: entries for file, entries in asdict(content).items() if isinstance(entries, Mapping)}
    found = [
        Article(chart.title, "tables", f"{chart.about}\n{chart}", chart=chart)
        for chart in game.charts(content)
    ]
    for file in sorted(files, key=lambda file: file != "reference"):
        for key, entry in files[file].items():
            kind = entry.kind if isinstance(entry, Topic) else file.replace("_", " ")
            facts = game.facts(entry, content)
            found.append(Article(entry.name, kind, f"{entry.about}\n{facts}".strip(), file, key, facts))
    return found


def search(among: Sequence[Article], query: str) -> list[Article]:
    """Find the articles that have every word of the query. Those with it in their title come first."""
    wanted = folded(query)

    def has_every_word(article: Article) -> bool:
        text = folded(f"{article.title} {article.kind} {article.text}")
        return all(word in text for word in wanted.split())

    def rank(article: Article) -> int:
        title = folded(article.title)
        if title == wanted:
            return 0
        if title.startswith(wanted):
            return 1
        return 2 if wanted in title else 3

    return sorted(filter(has_every_word, among), key=rank)
