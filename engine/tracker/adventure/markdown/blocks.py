"""Reads the tokens under one heading into a place."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from markdown_it.token import Token
from msgspec.structs import replace

from engine.refusal import Malformed
from engine.tracker.adventure.limits import MAX_HOOKS, MAX_PARAGRAPH
from engine.tracker.adventure.markdown.branches import BranchReader
from engine.tracker.adventure.markdown.inline import InlineReader
from engine.tracker.adventure.markdown.links import number_and_title
from engine.tracker.adventure.parsed import Block, BlockKind, Passage, Place, Span, Spans, plain
from engine.tracker.random_tables.reading import make_table
from engine.tracker.random_tables.table import RandomTable

_CALLOUT = re.compile(r"\[!([^\]\n]{1,60})\][+-]?([^\n]*)\n?")
_ALOUD = re.compile(
    r"read(\W?(aloud|out))?|aloud|quote|cite|box(ed)?(\W?text)?|description|narration|players?|handout",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(r"\s*<(script|style|!--(?!.*-->))", re.IGNORECASE | re.DOTALL)
_ALOUD_TITLE = re.compile(r"\W*(read\W?aloud|read out|boxed text)\b", re.IGNORECASE)
_TASK = re.compile(r"\[([ xX])\] +")
_BLOCK_ID = re.compile(r"(?<!\S)\^[\w-]+$")


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


class PlaceReader:
    """Turns the tokens of one place into blocks and passages."""

    def __init__(self, words: InlineReader, heading: str, is_solo: bool) -> None:
        self.words = words
        self.is_solo = is_solo
        self.branches = BranchReader(words)
        self.heading = heading
        """The nearest heading above, which names a random table."""
        self.blocks: list[Block] = []
        self.passages: list[Passage] = []
        self.tables: list[RandomTable] = []
        self._headings_used: Counter[str] = Counter()
        self._depth = 0
        self._marker = ""
        self._quotes: list[bool] = []
        """For each block quote that is open, whether it is read aloud."""
        self._paragraphs: list[str] = []
        self._passage_line = 0

    def read(self, tokens: Sequence[Token], line: int) -> Place:
        stream = iter(tokens)
        for token in stream:
            self._take(token, stream)
        name = self.words.place
        if len(self.words.hooks) > MAX_HOOKS:
            raise Malformed(f"Line {line:,}: a place may have at most {MAX_HOOKS} hooks.")
        number, title = number_and_title(name)
        return Place(
            name,
            number,
            title,
            line,
            blocks=tuple(self.blocks),
            passages=tuple(self.passages),
            hooks=tuple(self.words.hooks),
            exits=tuple(self.words.exits.values()),
            tables=tuple(self.tables),
            row_hooks=tuple(self.words.row_hooks),
            other_code=tuple(self.words.other_code),
            script=tuple(self.branches.script),
        )

    def _take(self, token: Token, stream: Iterator[Token]) -> None:
        line = line_of(token)
        match token.type:
            case "heading_open":
                spans = self.words.spans(next(stream).content, line)
                self.heading = plain(spans).strip() or self.heading
                self._add("heading", line, spans)
            case "paragraph_open":
                self._paragraph(next(stream).content, line)
            case "html_block" if len(token.content) <= MAX_PARAGRAPH and not _NOT_PROSE.match(token.content):
                self._paragraph(token.content, line)
            case "fence" | "code_block":
                code = Span(token.content.rstrip("\n").expandtabs(4), code=True)
                self._add("code", line, (code,), name=token.info.strip().lower().partition(" ")[0])
            case "hr":
                self._add("rule", line, ())
            case "table_open":
                self._table(stream, line)
            case "list_item_open":
                self._depth += 1
                self._marker = f"{token.info}." if token.info else "•"
                if not self._quotes:
                    self.branches.open_item(line)
            case "list_item_close":
                self._depth -= 1
                self._marker = ""
                if not self._quotes:
                    self.branches.close_item()
            case "blockquote_open":
                self._quotes.append(all(self._quotes))
            case "blockquote_close":
                self._quotes.pop()
                if not self._quotes:
                    self._end_passage()

    def _paragraph(self, source: str, line: int) -> None:
        callout = _CALLOUT.match(source) if self._quotes else None
        if callout:
            kind, title = callout[1], callout[2].strip()
            # A warning or a tip is the author speaking to the GM, and reading it out would spoil the game.
            if not _ALOUD.fullmatch(kind.partition("|")[0].strip()) and not _ALOUD_TITLE.match(title):
                self._quotes[-1] = False
            source = source[callout.end() :]
            if not all(self._quotes) or (source and title):
                spans = self.words.spans(title or kind.capitalize(), line)
                self.blocks.append(Block("heading", line, spans, self._depth, aside=True))
                line += 1
            elif source:
                line += 1
            else:
                source = "" if _ALOUD_TITLE.match(title) else title
        if self._marker and (task := _TASK.match(source)):
            self._marker = "☐" if task[1] == " " else "☑"
            source = source[task.end() :]
        spans = self.words.spans(_BLOCK_ID.sub("", source).rstrip(), line)
        choice = 0
        if self.is_solo and self._marker and not self._quotes:
            choice = self.branches.begin_item(spans, is_task=self._marker in ("☐", "☑"))
        if self.is_solo and all(self._quotes):
            self.branches.paragraph(spans, line, is_aloud=bool(self._quotes))
        if plain(spans).strip():
            self._add("text", line, spans)
            if choice:
                self.blocks[-1] = replace(self.blocks[-1], choice=choice)

    def _table(self, stream: Iterator[Token], line: int) -> None:
        sources: list[list[str]] = []
        lines: list[int] = []
        for token in stream:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                sources.append([])
                lines.append(line_of(token))
            elif token.type == "inline":
                sources[-1].append(token.content)
        random = make_table(self.heading, sources[0], list(zip(lines[1:], sources[1:], strict=True)), line)
        rows = tuple(
            tuple(self.words.spans(cell, row_line, live=random is None) for cell in row)
            for row, row_line in zip(sources, lines, strict=True)
        )
        if random is None:
            self._add("table", line, (), rows)
            return
        # A second table under one heading needs a name of its own.
        namesakes = self._headings_used[self.heading]
        self._headings_used[self.heading] += 1
        if namesakes:
            random = replace(random, name=f"{self.heading} ({namesakes + 1})")
        self.tables.append(random)
        self._add("table", line, (), rows, name=random.name)

    def _add(
        self,
        kind: BlockKind,
        line: int,
        spans: Spans,
        rows: tuple[tuple[Spans, ...], ...] = (),
        name: str = "",
    ) -> None:
        passage = 0
        # Nothing with a name is read aloud: a random table, a map or a stat block.
        if self._quotes and all(self._quotes) and not name and (words := self._aloud(spans, rows)):
            passage = len(self.passages) + 1
            if not self._paragraphs:
                self._passage_line = line
            self._paragraphs.append(words)
        aside = bool(self._quotes) and not passage
        block = Block(kind, line, spans, self._depth, self._marker, passage, aside, rows, name)
        self.blocks.append(replace(block, in_branch=True) if self.branches.is_in_branch else block)
        self._marker = ""

    def _aloud(self, spans: Spans, rows: tuple[tuple[Spans, ...], ...]) -> str:
        """Word a block for the players, who never get a hook."""
        if rows:
            return "\n".join(" | ".join(_without_hooks(cell) for cell in row) for row in rows)
        words = _without_hooks(spans)
        return f"{self._marker} {words}" if self._marker and words else words

    def _end_passage(self) -> None:
        if not self._paragraphs:
            return
        number = len(self.passages) + 1
        line = self._passage_line
        text = "\n\n".join(self._paragraphs)
        if len(text) > MAX_PARAGRAPH:
            raise Malformed(f"Line {line:,}: a passage may have at most {MAX_PARAGRAPH:,} characters.")
        self.passages.append(Passage(number, text, line))
        self.branches.passage(self.passages[-1])
        self._paragraphs = []


def _without_hooks(spans: Spans) -> str:
    text = ""
    for span in spans:
        text = text.rstrip(" :") if span.hook else text + span.text
    return text.replace(" ()", "").strip()
