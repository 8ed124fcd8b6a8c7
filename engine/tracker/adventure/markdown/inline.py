"""Reads the words of a paragraph, a heading or a cell into spans, and gathers its hooks and links."""

import re
from collections.abc import Iterator, Set
from typing import Any

from markdown_it.token import Token

from engine.refusal import Malformed
from engine.tracker.adventure.limits import MAX_PARAGRAPH
from engine.tracker.adventure.markdown.links import Headings
from engine.tracker.adventure.markdown.source import printable
from engine.tracker.adventure.markdown.syntax import markdown
from engine.tracker.adventure.parsed import Exit, Flaw, Hook, Span, Spans, plain

_MARKUP = re.compile(r"[\n\\`*_~\[<&]|%%|==")
_HIGHLIGHT = re.compile(r"==([^=]+)==")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?] |\n")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_JOINING = re.compile(r"(?:and|or|then|plus)(?: \w+)?")
"""Words that only join a hook to the one before, and so make a worse title than its own command."""
_MAX_CUE = 80


class InlineReader:
    """Reads the text of one place, bit by bit. `references` is the parser's record of link definitions."""

    def __init__(self, place: str, verbs: Set[str], headings: Headings, references: dict[str, Any]) -> None:
        self.place = place
        self.verbs = verbs
        self.headings = headings
        self.references = references
        self.hooks: list[Hook] = []
        self.row_hooks: list[Hook] = []
        self.other_code: list[tuple[int, str]] = []
        self.exits: dict[str, Exit] = {}
        self.flaws: list[Flaw] = []

    def is_hook(self, code: str) -> bool:
        words = code.split(maxsplit=1)
        return bool(words) and words[0].lower() in self.verbs

    def spans(self, source: str, line: int, live: bool = True) -> Spans:
        """Read some Markdown that starts on this line. A random table's cells are not `live`."""
        if len(source) > MAX_PARAGRAPH:
            raise Malformed(f"Line {line:,}: a paragraph may have at most {MAX_PARAGRAPH:,} characters.")
        if not _MARKUP.search(source):
            return (Span(source.replace("\t", " ")),) if source else ()
        parser = markdown()
        tokens = parser.inline.parse(source, parser, self.references, [])
        spans: list[Span] = []
        bold = italic = 0
        leads_to = ""
        link_start = 0
        for token, token_line in _with_lines(tokens, source, line):
            match token.type:
                case "strong_open" | "strong_close":
                    bold += token.nesting
                case "em_open" | "em_close":
                    italic += token.nesting
                case "link_open":
                    leads_to = self._follow_address(str(token.attrs["href"]), token_line)
                    link_start = len(spans)
                case "link_close":
                    self._add_exit(leads_to, plain(tuple(spans[link_start:])), token_line, live)
                    leads_to = ""
                case "wiki_link":
                    target, label = _target_and_label(token.content)
                    place = self._follow(target, f"[[{target}]]", token_line)
                    self._add_exit(place, label, token_line, live)
                    spans.append(Span(label, bold > 0, italic > 0, place=place))
                case "code_inline":
                    spans.append(self._code(token.content, tuple(spans[-6:]), token_line, live))
                case _:
                    if text := _words_of(token):
                        spans.append(Span(text, bold > 0, italic > 0, place=leads_to))
        return tuple(spans)

    def _code(self, code: str, before: Spans, line: int, live: bool) -> Span:
        code = code.replace("\t", " ").strip()
        if not self.is_hook(code):
            if code:
                self.other_code.append((line, code))
            return Span(code, code=True)
        if not live:
            self.row_hooks.append(Hook(0, code, line))
            return Span(code, code=True)
        number = len(self.hooks) + 1
        self.hooks.append(Hook(number, code, line, _cue(before)))
        return Span(code, code=True, hook=number)

    def _follow_address(self, address: str, line: int) -> str:
        """Follow a Markdown link. One to the web, or to a whole file, is no business of the table's."""
        if _ELSEWHERE.match(address):
            return ""
        if "#" not in address:
            return self.headings.place_of(address) or ""
        return self._follow(address, address, line)

    def _follow(self, target: str, as_written: str, line: int) -> str:
        place = self.headings.place_of(target)
        if place is None:
            near = self.headings.nearest(target)
            hint = f" Did you mean [[{near}]]?" if near else ""
            self.flaws.append(Flaw(line, f"The link {as_written} leads to no heading.{hint}"))
        return place or ""

    def _add_exit(self, place: str, label: str, line: int, live: bool) -> None:
        if live and place and place != self.place:
            self.exits.setdefault(place, Exit(place, label or place, line))


def _with_lines(tokens: list[Token], source: str, line: int) -> Iterator[tuple[Token, int]]:
    """Give each token the line on which it starts, which the parser records only for whole blocks."""
    position = 0
    for token in tokens:
        yield token, line
        if token.type in ("softbreak", "hardbreak"):
            line += 1
        elif token.type in ("comment", "html_inline", "wiki_link", "embed", "image"):
            line += token.content.count("\n")
        elif token.type == "code_inline":
            # The parser has made spaces of the line ends in code, so those are counted in the source.
            start = source.find(token.markup, position)
            end = source.find(token.markup, start + len(token.markup))
            line += source.count("\n", start, max(start, end))
            position = end + len(token.markup)


def _words_of(token: Token) -> str:
    match token.type:
        case "text" | "text_special":
            # An entity such as &#8238; may stand for a character that the file itself could not hold.
            return printable(re.sub(r"[\t\n\r]", " ", _HIGHLIGHT.sub(r"\1", token.content)))
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
        case "html_inline" if _LINE_BREAK.fullmatch(token.content):
            return "\n"
    return ""


def _target_and_label(link: str) -> tuple[str, str]:
    target, _, alias = " ".join(link.split()).partition("|")
    target = target.removesuffix("\\").strip()
    return target, alias.strip() or target.rpartition("#")[2] or target


def _cue(before: Spans) -> str:
    """Return the last sentence, or part of one, between a hook and any hook before it."""
    words = ""
    for span in before:
        words = "" if span.hook else words + span.text
    sentence = _SENTENCE_END.split(words.rstrip(" :.,;(—–-"))[-1].lstrip(" .,;)").rstrip(" .,;")
    if "(" not in sentence:
        sentence = sentence.rstrip(" .,;)")
    if _JOINING.fullmatch(sentence):
        return ""
    if len(sentence) <= _MAX_CUE:
        return sentence
    return "…" + sentence[-_MAX_CUE:].partition(" ")[2]
