"""The Markdown parser, taught Obsidian's links and comments."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]]{1,500})\]\]")
_COMMENT_MARK = "%%"


def _wiki_link(state: StateInline, silent: bool) -> bool:
    """Read [[Target]], [[Target|alias]] or an embedded ![[file]]."""
    found = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("embed" if found[1] else "wiki_link", "", 0)
        token.content = found[2]
    state.pos = found.end()
    return True


def _inline_comment(state: StateInline, silent: bool) -> bool:
    """Read %% a comment %%. One that is not closed runs to the end of its paragraph."""
    if not state.src.startswith(_COMMENT_MARK, state.pos, state.posMax):
        return False
    # Percentile dice end in the same sign.
    if state.src[max(0, state.pos - 1) : state.pos] in ("d", "D"):
        return False
    closing = state.src.find(_COMMENT_MARK, state.pos + 2, state.posMax)
    end = state.posMax if closing < 0 else closing + 2
    if not silent:
        state.push("comment", "", 0).content = state.src[state.pos : end]
    state.pos = end
    return True


def _block_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pass over a comment that opens at the start of a line and closes on a later one."""
    opening = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]]
    if not opening.startswith(_COMMENT_MARK) or opening.count(_COMMENT_MARK) > 1:
        return False
    for line in range(start + 1, end):
        if state.src.find(_COMMENT_MARK, state.bMarks[line], state.eMarks[line]) >= 0:
            if not silent:
                state.line = line + 1
            return True
    return False


@cache
def markdown() -> MarkdownIt:
    """Make the parser. It leaves each `inline` token unread, so that its size can be checked first."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("link", "comment", _inline_comment)
    parser.block.ruler.before("table", "comment", _block_comment, {"alt": ["paragraph"]})
    return parser.disable(["inline", "text_join"])
