"""Takes the Markdown of a row's result apart, into words, dice, hooks and links."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import unquote

from engine.dice.expression import has_dice, parse
from engine.refusal import Malformed
from engine.tracker.adventure.markdown.source import printable

# Among words, a ! or a bare comparison is no part of the dice. Such forms go in backticks.
_MODIFIER = r"(?:[kd][hl]?|r[or]?[<>=]{0,2}|min?|max?|e|cs[<>=]{1,2})[0-9]+"
_POOL = rf"(?:[0-9]*[dD](?:[1-9][0-9]*|%)|[0-9]+[dD]F)(?:{_MODIFIER})*"
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
# With spaces round it, a dash is more likely punctuation than a minus.
_DICE = re.compile(rf"(?<![\w/])({_POOL}(?:(?: ?[+×x*] ?|[-−])(?:{_POOL}|{_NUMBER}))*)(?!\w)")
_QUIET = re.compile(
    r"\W*$|\W*(nothing|none|only|(all )?quiet|no (encounter|event|effect|result)s?)\b", re.IGNORECASE
)
_FORMATTING = re.compile(r"</?(b|i|u|em|strong|span|small|sup|sub|p|br)\b.*|<!--.*", re.IGNORECASE)


class Piece(NamedTuple):
    """Part of a result. The `target` of dice is their formula, and that of a link is its heading."""

    kind: Literal["words", "dice", "code", "hook", "link"]
    text: str
    target: str = ""


def pieces_of(source: str, verbs: Collection[str]) -> list[Piece]:
    """Read a result. Inline code that starts with one of these verbs is a hook."""
    pieces = []
    for piece in _read(source):
        is_hook = piece.kind == "code" and piece.text.partition(" ")[0].lower() in verbs
        pieces.append(piece._replace(kind="hook") if is_hook else piece)
    return pieces


def written(pieces: Iterable[Piece]) -> str:
    """Word a result for the GM, with its hooks in backticks."""
    parts = [f"`{piece.text}`" if piece.kind == "hook" else piece.text for piece in pieces]
    return " ".join("".join(parts).split())


def told(pieces: Iterable[Piece]) -> str:
    """Word a result without its hooks, or any code that may be a misspelt hook."""
    words = ""
    for piece in pieces:
        if piece.kind in ("hook", "code"):
            words = words.rstrip(" :")
        else:
            words += piece.text
    return " ".join(words.replace(" ()", "").split())


def is_quiet(pieces: Collection[Piece]) -> bool:
    """Say whether nothing happens in a result: it has no hook, and is blank or begins as "Nothing" does."""
    if any(piece.kind == "hook" for piece in pieces):
        return False
    return _QUIET.match(told(pieces)) is not None


@lru_cache(maxsize=4_096)
def _read(source: str) -> tuple[Piece, ...]:
    # The Markdown parser is slow to import, and most tables never need it.
    from engine.tracker.adventure.markdown.syntax import markdown

    parser = markdown()
    # These stars are for multiplying, and a pair of them would be taken for emphasis.
    source = re.sub(r"(?<=[0-9])\*(?=[0-9])(?=[^`]*(?:`[^`]*`[^`]*)*$)", "×", source)
    pieces: list[Piece] = []
    words = ""
    address = ""
    for token in parser.inline.parse(source, parser, {}, []):
        if token.type in ("code_inline", "wiki_link", "link_open"):
            pieces += _words_and_dice(words)
            words = ""
        content = printable(re.sub(r"\s", " ", token.content))
        match token.type:
            case "text" | "text_special":
                words += content
            case "html_inline":
                words += _in_place_of_tag(content)
            case "code_inline":
                pieces.append(_code(content.strip()))
            case "wiki_link":
                target, _, label = content.partition("|")
                heading = target.removesuffix("\\").rpartition("#")[2].strip()
                pieces.append(Piece("link", label.strip() or heading, heading))
            case "link_open":
                address = unquote(str(token.attrs["href"]))
            case "link_close":
                pieces.append(Piece("link", words, address.rpartition("#")[2]))
                words = ""
    return (*pieces, *_words_and_dice(words))


def _in_place_of_tag(tag: str) -> str:
    """Drop a tag that formats text. Any other is words, as in "a letter from <the villain>"."""
    if tag.lower().startswith("<br"):
        return " "
    return "" if _FORMATTING.fullmatch(tag) else tag


def _code(code: str) -> Piece:
    dice = code.removeprefix("dice:").strip()
    formula = formula_of(dice)
    return Piece("dice", dice, formula) if formula else Piece("code", code)


def _words_and_dice(words: str) -> Iterator[Piece]:
    for place, part in enumerate(_DICE.split(words)):
        formula = formula_of(part) if place % 2 else ""
        if formula:
            yield Piece("dice", part, formula)
        elif part:
            yield Piece("words", part)


def formula_of(dice: str) -> str:
    """Put dice as books print them into the dice language, or return "" if they are not dice."""
    # In a book, an x before a number multiplies, even in 1d10x10.
    dice = re.sub(r"(?<!ma)x(?= *[0-9dD(])", "*", dice)
    try:
        expression = parse(dice if "{" in dice else dice.replace(",", ""))
    except Malformed:
        return ""
    return str(expression) if has_dice(expression) else ""
