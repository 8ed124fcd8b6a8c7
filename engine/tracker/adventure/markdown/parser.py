"""Reads an adventure from Markdown."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from markdown_it.token import Token

from engine.core.text import MAX_NAME, folded
from engine.refusal import Malformed
from engine.tracker.adventure.limits import MAX_PLACES
from engine.tracker.adventure.markdown.blocks import PlaceReader, line_of
from engine.tracker.adventure.markdown.inline import InlineReader
from engine.tracker.adventure.markdown.links import Headings
from engine.tracker.adventure.markdown.source import cleaned, split_front_matter
from engine.tracker.adventure.markdown.syntax import markdown
from engine.tracker.adventure.parsed import SOLO_VERBS, Adventure, Flaw, plain, says_solo
from engine.tracker.random_tables.reading import dice_of

UNTITLED = "Adventure"
_OWN_ANCHOR = re.compile(r"\{#([\w-]+)\}$")
_HEADING_TOKENS = 3
_TOKENS_TO_FIRST_CELL = 5


@dataclass
class _Heading:
    index: int
    """Where it starts among the tokens."""
    level: int
    text: str
    anchor: str
    line: int
    names_table: bool = False
    """A random table comes straight under it."""


@dataclass
class _Section:
    """The part of the text that becomes a place."""

    name: str
    heading: _Heading
    tokens: Sequence[Token]
    subheadings: list[_Heading] = field(default_factory=list)


def parse(text: str, verbs: Set[str], name: str = "") -> Adventure:
    """Read an adventure, whose hooks start with these verbs. `name` is its title if it gives none.

    Any text is an adventure. Only one that is past a limit is refused.
    """
    front, body = split_front_matter(cleaned(text))
    is_solo = says_solo(front)
    if not is_solo:
        verbs = verbs - SOLO_VERBS
    references: dict[str, Any] = {}
    tokens = markdown().parse(body, references)
    headings = _headings(tokens, references)
    title_heading = _title_heading(headings)
    title = front.get("title") or (title_heading.text if title_heading else name) or UNTITLED
    title = _shortened(title)
    sections = _sections(tokens, [heading for heading in headings if heading is not title_heading], title)
    index = _index(sections, title_heading)
    if title_heading:
        start = title_heading.index
        first = sections[0] if sections[0].tokens else sections[1]
        first.tokens = [*first.tokens[:start], *first.tokens[start + _HEADING_TOKENS :]]
    places = {}
    flaws: list[Flaw] = []
    for section in sections:
        words = InlineReader(section.name, verbs, index, references)
        reader = PlaceReader(words, section.name or title, is_solo)
        places[section.name] = reader.read(section.tokens, section.heading.line)
        flaws += words.flaws
    opening = places.pop("")
    return Adventure(title, opening, places, front, tuple(sorted(set(flaws))), _run_on_quotes(tokens, body))


def _run_on_quotes(tokens: Sequence[Token], text: str) -> tuple[Flaw, ...]:
    """Find the lines that are in a block quote though they have no >, which could read out a secret."""
    lines = text.split("\n")
    doubts = []
    for token in tokens:
        if token.type == "blockquote_open" and token.level == 0 and token.map:
            bare = [number for number in range(*token.map) if lines[number].strip()[:1] not in (">", "")]
            if bare:
                advice = (
                    "This line is part of the quote above it. If it is for the GM, put a blank line first."
                )
                doubts.append(Flaw(bare[0] + 1, advice))
    return tuple(doubts)


def _headings(tokens: Sequence[Token], references: dict[str, Any]) -> list[_Heading]:
    """List the headings that have words, leaving out any inside a quote or a list."""
    words = InlineReader("", frozenset(), Headings(), references)
    headings = []
    for index, token in enumerate(tokens):
        if token.type != "heading_open" or token.level > 0:
            continue
        source = tokens[index + 1].content
        own_anchor = _OWN_ANCHOR.search(source)
        text = _shortened(plain(words.spans(_OWN_ANCHOR.sub("", source), line_of(token))))
        if text:
            anchor = own_anchor[1] if own_anchor else ""
            under = index + _HEADING_TOKENS
            is_table = _starts_random_table(tokens[under : under + _TOKENS_TO_FIRST_CELL])
            headings.append(_Heading(index, int(token.tag[1]), text, anchor, line_of(token), is_table))
    return headings


def _starts_random_table(tokens: Sequence[Token]) -> bool:
    first_cell = next((token.content for token in tokens if token.type == "inline"), "")
    return bool(tokens) and tokens[0].type == "table_open" and dice_of(first_cell) is not None


def _shortened(heading: str) -> str:
    heading = " ".join(heading.split())
    # This leaves room for the number that tells two of a name apart.
    most = MAX_NAME - 10
    return heading if len(heading) <= most else heading[:most].rstrip() + "…"


def _title_heading(headings: Sequence[_Heading]) -> _Heading | None:
    """Find the `#` heading that names the adventure. With no `##`, several `#` headings are all places."""
    if not headings or headings[0].level != 1:
        return None
    levels = [heading.level for heading in headings]
    return headings[0] if 2 in levels or levels.count(1) == 1 else None


def _sections(tokens: Sequence[Token], headings: Sequence[_Heading], title: str) -> list[_Section]:
    """Cut the text into the opening and the places. A text with no headings is all one place."""
    levels = {heading.level for heading in headings}
    top = _Heading(0, 0, title, "", 1)
    if not levels:
        return [_Section("", top, []), _Section(title, top, tokens)]
    place_level = 2 if 2 in levels else min(levels)
    starts = [heading.index for heading in headings if heading.level <= place_level]
    if len(starts) > MAX_PLACES:
        raise Malformed(f"An adventure may have at most {MAX_PLACES:,} places, and this has {len(starts):,}.")
    ends = dict(zip(starts, [*starts[1:], len(tokens)], strict=True))
    sections = [_Section("", top, tokens[: starts[0]])]
    names = _Names()
    for heading in headings:
        under = tokens[heading.index + _HEADING_TOKENS : ends.get(heading.index, 0)]
        # A chapter's heading with nothing of its own under it only groups the places that follow.
        if heading.level == place_level or (heading.level < place_level and under):
            sections.append(_Section(names.free(heading.text), heading, under))
        else:
            sections[-1].subheadings.append(heading)
    return sections


class _Names:
    """Gives each place a name of its own."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def free(self, heading: str) -> str:
        name = heading
        while folded(name) in self._uses:
            self._uses[folded(heading)] += 1
            name = f"{heading} ({self._uses[folded(heading)]})"
        self._uses[folded(name)] = 1
        return name


def _index(sections: Sequence[_Section], title: _Heading | None) -> Headings:
    index = Headings()
    for section in sections[1:]:
        index.add(section.heading.text, section.name, section.heading.anchor)
        if section.name != section.heading.text:
            index.add(section.name, section.name)
    for section in sections:
        for heading in section.subheadings:
            is_way_there = heading.level > 1 and not heading.names_table
            index.add(heading.text, section.name if is_way_there else "", heading.anchor)
    if title:
        index.add(title.text, "", title.anchor)
    return index
