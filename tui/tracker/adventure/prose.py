"""Draws a place's Markdown as lines. The author's words are only ever text, never markup."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from engine.tracker.adventure.parsed import Block, Place, Span, Spans, plain
from engine.tracker.adventure.stored import Visit
from engine.words import counted
from tui.art.parts import LABEL, RULE, STORY, SUM, beside, heading
from tui.widgets.paint import KEY, cell, hanging, left_and_right, text, wrapped

MOST_PROSE = 72
_COLUMN_GAP = 2
_LEAST_COLUMN = 8
_MOST_DEPTH = 5
_GLUE = "\u2800"
"""A blank that holds a hook's mark together while lines are broken, as a no-break space would not."""


class Prose(NamedTuple):
    """The lines of a place, and the range of them that each of its blocks takes."""

    lines: list[Content]
    extents: list[range]


def place_title(place: Place, when_unnamed: str) -> str:
    if place.number and place.title != place.name:
        return f"{place.number} · {place.title}"
    return place.name or when_unnamed


def hook_cap(number: int, is_spent: bool) -> Content:
    """Return the mark by which a hook is known, in the text and in lists."""
    if is_spent:
        return text((f" ✓{number} ", f"{SUM} on $panel 50%"))
    return text((f" h{number} ", f"{KEY} on $panel"))


def next_passage(place: Place, visit: Visit) -> int:
    """Return the number of the first passage that has not been read, or 0."""
    return next((passage.number for passage in place.gm_passages() if passage.number not in visit.read), 0)


@lru_cache(maxsize=8)
def prose(blocks: tuple[Block, ...], visit: Visit, width: int, *, brief: bool, to_read: int = 0) -> Prose:
    """Draw the blocks, with the passage `to_read` marked as the next.

    In `brief` form a hook is only its mark, a random table is only its name, and a map is left out.
    """
    lines: list[Content] = []
    extents = []
    before: Block | None = None
    for block in blocks:
        if brief and block.kind == "code" and block.name == "map":
            extents.append(range(len(lines), len(lines)))
            continue
        if before and _stands_apart(before, block):
            lines.append(_margin(block, visit) if _share_a_quote(before, block) else text())
        start = len(lines)
        if (
            block.passage
            and not brief
            and not block.in_branch
            and not (before and _share_a_quote(before, block))
        ):
            lines.append(_passage_label(block, visit, to_read, width))
        margin = _margin(block, visit)
        if block.passage and block.in_branch:
            margin = text("  " * min(block.depth, _MOST_DEPTH), margin)
            body = _body(block, visit, max(width - margin.cell_length, _LEAST_COLUMN), brief)
        else:
            body = _indented(block, visit, width - margin.cell_length, brief)
        lines += [text(margin, line) for line in body]
        extents.append(range(start, len(lines)))
        before = block
    return Prose(lines, extents)


def _share_a_quote(first: Block, second: Block) -> bool:
    return bool(first.passage and first.passage == second.passage) or (first.aside and second.aside)


def _stands_apart(before: Block, block: Block) -> bool:
    if before.passage != block.passage:
        # A branch's passage stays with its item, so that the outline of a choice can be seen.
        return not (before.in_branch and block.in_branch) or bool(block.choice)
    return before.kind != "heading" and not (before.depth and block.depth)


def _margin(block: Block, visit: Visit) -> Content:
    if block.passage:
        return text(("│ ", SUM if block.passage in visit.read else "$text-story"))
    return text(("┊ ", "$primary")) if block.aside else text()


def _passage_label(block: Block, visit: Visit, to_read: int, width: int) -> Content:
    if block.passage in visit.read:
        state = text(("✓ read", SUM))
    elif block.passage == to_read:
        state = text((">", KEY), (" shows the players", LABEL))
    else:
        state = text()
    return left_and_right(text(_margin(block, visit), ("READ ALOUD", SUM)), state, width)


def _indented(block: Block, visit: Visit, width: int, brief: bool) -> list[Content]:
    if not block.depth:
        return _body(block, visit, width, brief)
    indent = "  " * (min(block.depth, _MOST_DEPTH) - 1)
    marker = "✓" if block.choice in visit.taken else block.marker
    lead = f"{indent}{marker or ' '} "
    body = _body(block, visit, max(width - len(lead), _LEAST_COLUMN), brief) or [text()]
    return [text((lead, SUM), body[0]), *(text(" " * len(lead), line) for line in body[1:])]


def _body(block: Block, visit: Visit, width: int, brief: bool) -> list[Content]:
    match block.kind:
        case "heading":
            words = _styled(block.spans, visit, "bold", brief)
            return [heading(words, width)] if words.cell_length < width else _wrap(words, width)
        case "rule":
            return [text(("─" * width, RULE))]
        case "code":
            return [cell((line, LABEL), width) for line in block.text.expandtabs(4).rstrip().split("\n")]
        case "table" if brief and block.name:
            summary = f" rolls {plain(block.rows[0][0])} on its {counted(len(block.rows) - 1, 'row')}"
            return _wrap(text(("D", KEY), (summary, SUM)), width)
        case "table":
            return _table(block.rows, visit, width, brief)
    style = LABEL if brief or block.aside else ""
    if block.passage:
        style = STORY
    return _wrap(_styled(block.spans, visit, style, brief), width)


def _wrap(words: Content, width: int) -> list[Content]:
    rows = [row.rstrip() for row in wrapped(words, width)]
    return [Content(row.plain.replace(_GLUE, " "), list(row.spans)) for row in rows]


def _styled(spans: Spans, visit: Visit, style: str, brief: bool) -> Content:
    words = text(*(_span(span, visit, brief) for span in spans))
    return words.stylize_before(style) if style else words


def _span(span: Span, visit: Visit, brief: bool) -> Content:
    if span.hook:
        is_spent = span.hook in visit.spent
        cap = hook_cap(span.hook, is_spent)
        cap = Content(cap.plain.replace(" ", _GLUE), list(cap.spans))
        return cap if brief else text(cap, (_GLUE + span.text, SUM if is_spent else "$primary"))
    styles = []
    if span.bold:
        styles.append("bold")
    if span.italic:
        styles.append("italic")
    if span.place:
        styles.append("underline $secondary")
    elif span.code:
        styles.append("$primary")
    return text((span.text, " ".join(styles))) if styles else text(span.text)


def _table(rows: Sequence[Sequence[Spans]], visit: Visit, width: int, brief: bool) -> list[Content]:
    header = [_styled(spans, visit, f"bold {LABEL}", brief) for spans in rows[0]]
    body = [[_styled(spans, visit, "", brief) for spans in row] for row in rows[1:]]
    widths = _column_widths([header, *body], width)
    if widths is None:
        return _table_as_list(header, body, width)

    def drawn(row: Sequence[Content]) -> list[Content]:
        columns = [(_wrap(words, most), most) for words, most in zip(row, widths, strict=False)]
        return beside(*columns, gap=_COLUMN_GAP)

    rule = text(((" " * _COLUMN_GAP).join("─" * most for most in widths), RULE))
    return [*drawn(header), rule, *(line for row in body for line in drawn(row))]


def _column_widths(rows: Sequence[Sequence[Content]], width: int) -> list[int] | None:
    """Narrow the widest columns until all fit. Return None if they would be too narrow to read."""
    wanted = [1] * len(rows[0])
    for row in rows:
        for index, words in enumerate(row[: len(wanted)]):
            wanted[index] = max(wanted[index], words.cell_length)
    room = width - _COLUMN_GAP * (len(wanted) - 1)
    for widest in range(width, _LEAST_COLUMN - 1, -1):
        widths = [min(column, widest) for column in wanted]
        if sum(widths) <= room:
            return widths
    return None


def _table_as_list(header: Sequence[Content], body: Sequence[Sequence[Content]], width: int) -> list[Content]:
    """Give each row a paragraph, with every cell after the name of its column."""
    lines = []
    for row in body:
        cells = [text(name, " ", words) for name, words in zip(header, row, strict=False) if words]
        joined = text((" · ", SUM)).join(cells)
        lines += hanging(("• ", SUM), Content("\n").join(_wrap(joined, width - 2)), width)
    return lines
