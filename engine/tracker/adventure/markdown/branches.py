"""Reads the list items that let a place be played with no GM: its choices, and what follows from what."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import replace

from engine.core.text import folded
from engine.tracker.adventure.conditions import NEVER, Condition, read_condition
from engine.tracker.adventure.markdown.inline import InlineReader
from engine.tracker.adventure.markdown.links import number_and_title, without_remarks
from engine.tracker.adventure.parsed import Branch, BranchKind, Exit, Flaw, Passage, Span, Spans, Step
from engine.words import cited

_HEAD = re.compile(r"(on arrival|on return|success|failure|won|lost|otherwise) ?:", re.IGNORECASE)
_CONDITION = re.compile(r"(if|needs) ([^:]*):\s*", re.IGNORECASE)
_KINDS: dict[str, BranchKind] = {
    "on arrival": "arrival",
    "on return": "return",
    "success": "success",
    "failure": "failure",
    "won": "won",
    "lost": "lost",
    "otherwise": "otherwise",
}
_OUTERMOST = ("choice", "arrival", "return")


@dataclass
class _Item:
    """A list item that is being read. One with no `branch` is only a note for the GM."""

    line: int
    branch: Branch | None = None
    steps: list[Step] = field(default_factory=list)


class BranchReader:
    """Is told of a place's list items, paragraphs and passages in order, and gathers its `script`."""

    def __init__(self, words: InlineReader) -> None:
        self.words = words
        self.script: list[Passage | Branch] = []
        self._open: list[_Item] = []
        self._count = 0

    @property
    def is_in_branch(self) -> bool:
        return any(item.branch for item in self._open)

    def open_item(self, line: int) -> None:
        self._open.append(_Item(line))

    def close_item(self) -> None:
        item = self._open.pop()
        if item.branch is None:
            if item.steps and self._open and self._open[-1].branch:
                self._flaw(
                    item.line, "This never happens. Start it with Success:, Failure:, Won:, Lost: or If."
                )
            return
        branch = replace(item.branch, steps=tuple(item.steps))
        if branch.kind in _OUTERMOST:
            self.script.append(branch)
        else:
            self._open[-1].steps.append(branch)

    def begin_item(self, spans: Spans, is_task: bool) -> int:
        """Take the first paragraph of an item. Return the number of the choice that it is, or 0."""
        item = self._open[-1]
        words = "".join(map(_for_players, takewhile(lambda span: not span.code, spans))).strip()
        kind = self._kind(words, is_task, item.line)
        if kind is None:
            return 0
        self._count += 1
        item.branch = Branch(self._count, kind, item.line)
        if kind in ("choice", "if"):
            item.branch = self._with_conditions(item.branch, words)
        if kind != "choice":
            return 0
        item.branch = replace(item.branch, is_way=any(span.place for span in spans))
        return self._count

    def paragraph(self, spans: Spans, line: int, is_aloud: bool) -> None:
        if not self._open:
            return
        for span in spans:
            if span.hook:
                self._open[-1].steps.append(self.words.hooks[span.hook - 1])
            elif span.place and not is_aloud:
                self._open[-1].steps.append(Exit(span.place, span.text, line))

    def passage(self, passage: Passage) -> None:
        if self.is_in_branch:
            self._open[-1].steps.append(passage)
        else:
            self.script.append(passage)

    def _kind(self, words: str, is_task: bool, line: int) -> BranchKind | None:
        has_parent = len(self._open) > 1 and self._open[-2].branch is not None
        head = _HEAD.match(words)
        kind = "choice" if is_task else _KINDS[head[1].lower()] if head else None
        if kind is None:
            return "if" if has_parent and words.lower().startswith("if ") and ":" in words else None
        if kind in _OUTERMOST and self.is_in_branch:
            self._flaw(line, "This cannot stand under another item. Move it out, and give it a condition.")
        elif kind not in _OUTERMOST and not has_parent:
            self._flaw(line, "This follows nothing. Indent it under a choice, or under On arrival:.")
        else:
            return kind
        return None

    def _with_conditions(self, branch: Branch, words: str) -> Branch:
        """Take the conditions off the front of an item's words. What is left of a choice's is its label."""
        seen = set()
        while (found := _CONDITION.match(words)) and found[1].lower() not in seen:
            seen.add(found[1].lower())
            condition = self._condition(found[2], branch.line)
            if found[1].lower() == "if" or condition is NEVER:
                branch = replace(branch, condition=condition)
            else:
                branch = replace(branch, needs=condition)
            words = words[found.end() :]
            if branch.kind == "if":
                return branch
        label = " ".join(words.split()).rstrip(" :,;(—–-")
        if not label or _CONDITION.match(label):
            self._flaw(
                branch.line, "A choice needs words for the players, after at most one If and one Needs."
            )
            label = "Go on"
        return replace(branch, label=label[0].upper() + label[1:])

    def _condition(self, words: str, line: int) -> Condition:
        condition = read_condition(words)
        if condition is None:
            self._flaw(line, f"{cited(words)} is no condition. Join one-word names with not, and, or.")
        return NEVER if condition is None else condition

    def _flaw(self, line: int, message: str) -> None:
        self.words.flaws.append(Flaw(line, message))


def _for_players(span: Span) -> str:
    """Word a link to a heading as players get that heading: with no number, and no remarks."""
    if span.place and folded(span.text) in (folded(span.place), folded(number_and_title(span.place)[0])):
        return without_remarks(number_and_title(span.place)[1])
    return without_remarks(span.text) if span.place else span.text
