"""The party and the foes on the players' screen."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.content import Content

from engine.tracker.views.shapes import CharacterView, health_word
from tui.art.letters import Font, big_letters, fitting_font, thin_numerals
from tui.art.look import Look, Role
from tui.art.parts import IDLE, SUM, bar, beside, chip, heading
from tui.art.portraits import PORTRAIT_ROWS
from tui.tracker.likeness import likeness_in_view
from tui.widgets.paint import MUTED, Part, cell, short, text, wrapped


class CardSize(NamedTuple):
    least_width: int
    most_width: int
    portrait_scale: int
    """How many cells wide a pixel of the portrait is. With 0 there is no portrait."""
    points: Font = Font.SMALL
    name: Font | None = None


HUGE_CARD = CardSize(44, 64, portrait_scale=2, points=Font.HUGE, name=Font.LARGE)
LARGE_CARD = CardSize(30, 48, portrait_scale=1, points=Font.LARGE, name=Font.SMALL)
PORTRAIT_CARD = CardSize(30, 48, portrait_scale=1)
SMALL_CARD = CardSize(18, 48, portrait_scale=0)

_PORTRAIT_WIDTH = 14
_WIDEST_FOE = 70
_LEAST_FOE_WIDTH = 24
_GAP = 2

HEALTH: dict[str, tuple[str, Role]] = {
    "unhurt": ("●●●●", "success"),
    "hurt": ("●●●○", "success"),
    "bloodied": ("●●○○", "warning"),
    "near death": ("●○○○", "error"),
    "down": ("†", "error"),
    "dead": ("†", "error"),
}
_TURN_SIGNS = {"acting": "▶", "acted": "✓", "delaying": "…", "waiting": "-"}


def _role(who: CharacterView) -> Role:
    return HEALTH[who["health"]][1]


def _name(who: CharacterView, width: int) -> Content:
    """Return a name after the sign of its turn. A long name keeps a copy's number or letter."""
    name = who["name"]
    stem, _, last_word = name.rpartition(" ")
    if stem and len(last_word) < 4:
        name = f"{short(stem, max(1, width - len(last_word) - 3))} {last_word}"
    sign = _TURN_SIGNS.get(who["standing"], " ") if who["standing"] else ""
    if who["standing"] == "acting":
        return text((short(f"{sign} {name}", width), "bold $accent"))
    style = SUM if who["health"] == "down" else "bold"
    return text((f"{sign} " if sign else "", MUTED), (short(name, width - 2), style))


def _conditions(who: CharacterView) -> list[str]:
    conditions = list(who.get("flags", ()))
    if who.get("sitting_out"):
        conditions.append("sits out")
    return conditions + [effect["name"] for effect in who["effects"]]


def _supplies(who: CharacterView) -> list[str]:
    counters = [f"{name} {count}" for name, count in who["counters"].items()]
    items = [f"{item['name']} x{item['count']}" for item in who["items"] if item["count"] > 1]
    return [*counters, *items, *who["notes"]]


def _temporary(who: CharacterView) -> str:
    return f"+{who['temp_hp']}" if who["temp_hp"] else ""


def _points(who: CharacterView) -> Content:
    return text((f"{who['hp']}{_temporary(who)}/{who['max_hp']}", f"bold ${_role(who)}"))


def _health_bar(who: CharacterView, width: int) -> Content:
    return bar(who["hp"], who["max_hp"], width, f"${_role(who)}")


def _flow(pieces: Sequence[Content], width: int, gap: str) -> list[Content]:
    """Set pieces in lines. Only a piece that is longer than a line is broken."""
    lines: list[Content] = []
    for piece in pieces:
        if lines and lines[-1].cell_length + len(gap) + piece.cell_length <= width:
            lines[-1] = text(lines[-1], gap, piece)
        else:
            lines += wrapped(piece, width)
    return lines


def _chips(who: CharacterView, width: int) -> list[Content]:
    health = health_word(who)
    is_grave = health in ("near death", "down", "dead")
    chips = [chip(health.upper(), f"${_role(who)}", solid=is_grave)]
    chips += [chip(words, "$secondary", solid=True) for words in _conditions(who) if words != health]
    return _flow(chips, width, " ")


def _supply_lines(who: CharacterView, width: int) -> list[Content]:
    return _flow([text((words, MUTED)) for words in _supplies(who)], width, " · ")


def _large_points(who: CharacterView, width: int, largest: Font, look: Look) -> list[Content]:
    """Return hit points as large as fits, above their bar."""
    number = str(who["hp"])
    digits: list[Content] = []
    if not look.pixels:
        digits = thin_numerals(number, f"bold ${_role(who)}")
    elif font := fitting_font(number, width, largest):
        digits = big_letters(number, font, (look.color(_role(who)),))
    if not digits or digits[0].cell_length > width:
        return [_points(who), _health_bar(who, width)]
    rest = text((f" {_temporary(who)}/{who['max_hp']}", "bold"))
    if digits[0].cell_length + rest.cell_length <= width:
        return [*digits[:-1], text(digits[-1], rest), _health_bar(who, width)]
    return [*digits, text(_health_bar(who, max(1, width - rest.cell_length)), rest)]


def at_foot(lines: list[Content], rows: int) -> list[Content]:
    """Put blank lines above these, to make `rows` in all."""
    return [text()] * (rows - len(lines)) + lines


def _large_name(who: CharacterView, width: int, largest: Font, look: Look) -> list[Content]:
    role: Role = "accent" if who["standing"] == "acting" else "foreground"
    return at_foot(look.large_words(who["name"], width, role, largest), largest.rows)


def _turn_in_words(who: CharacterView) -> Content:
    standing = who["standing"]
    if standing is None or standing not in _TURN_SIGNS:
        return text()
    style = "bold $accent" if standing == "acting" else MUTED
    return text((f"{_TURN_SIGNS[standing]} {standing}", style))


def _portrait_and_points(who: CharacterView, width: int, size: CardSize, look: Look) -> list[Content]:
    picture = look.portrait(likeness_in_view(who), size.portrait_scale)
    picture_width = _PORTRAIT_WIDTH * size.portrait_scale
    room = width - picture_width - 1
    points = _large_points(who, room, size.points, look)
    label = _turn_in_words(who) if size.name else _name(who, room)
    facts = [label, *at_foot(points, len(picture) - 1)]
    return beside((picture, picture_width), (facts, room), gap=1)


def _card(who: CharacterView, width: int, size: CardSize, look: Look) -> list[Content]:
    if not size.portrait_scale:
        points = _points(who)
        health = text(points, " ", _health_bar(who, max(1, width - points.cell_length - 1)))
        head = [_name(who, width), health]
    elif size.name:
        name = _large_name(who, width, size.name, look)
        head = [text(), *name, *_portrait_and_points(who, width, size, look), text()]
    else:
        head = _portrait_and_points(who, width, size, look)
    return [*head, *_chips(who, width), *_supply_lines(who, width)]


def _card_widths(count: int, width: int, size: CardSize) -> list[int]:
    """Share the width among the cards of one row, with the rows as even as they can be."""
    most_across = max(1, (width + _GAP) // (size.least_width + _GAP))
    across = ceil(count / ceil(count / most_across))
    each, left_over = divmod(width - _GAP * (across - 1), across)
    if each >= size.most_width:
        return [size.most_width] * across
    return [each + 1] * left_over + [each] * (across - left_over)


def _points_font(party: Sequence[CharacterView], card_width: int, size: CardSize) -> Font:
    """Choose one font for the party's hit points, so that a larger figure never stands for fewer."""
    room = card_width - 2 - _PORTRAIT_WIDTH * size.portrait_scale - 1
    font = size.points
    for who in party:
        font = fitting_font(str(who["max_hp"]), room, font) or Font.SMALL
    return font


def party_cards(party: Sequence[CharacterView], width: int, size: CardSize, look: Look) -> list[Content]:
    """Return the party as rows of cards."""
    widths = _card_widths(len(party), width, size)
    size = size._replace(points=_points_font(party, min(widths), size))
    margin = " " * ((width + _GAP - sum(widths) - _GAP * len(widths)) // 2)
    lines: list[Content] = []
    for start in range(0, len(party), len(widths)):
        row = list(zip(party[start:], widths, strict=False))
        cards = [_card(who, card_width - 2, size, look) for who, card_width in row]
        height = max(map(len, cards))
        columns = [
            (_on_card(who, card + [text()] * (height - len(card)), card_width), card_width)
            for (who, card_width), card in zip(row, cards, strict=True)
        ]
        if lines:
            lines.append(text())
        lines += [text(margin, line) for line in beside(*columns, gap=_GAP)]
    return lines


def least_card_rows(count: int, width: int, size: CardSize) -> int:
    """Return a height that this many cards cannot be under, without drawing them."""
    portrait = PORTRAIT_ROWS * size.portrait_scale
    each = portrait + (size.name.rows + 2 if size.name else 0) + 1
    return each * ceil(count / len(_card_widths(count, width, size))) if count else 0


def _on_card(who: CharacterView, lines: list[Content], width: int) -> list[Content]:
    ground = "on $primary 18%" if who["standing"] == "acting" else "on $surface"
    return [cell(text(" ", line), width).stylize_before(ground) for line in lines]


def party_rows(party: Sequence[CharacterView], width: int, *, supplies: bool) -> list[Content]:
    """Return a line for each of the party. Conditions that do not fit go below, and so may supplies."""
    name_width = min(max(text(who["name"]).cell_length for who in party) + 2, width // 3 + 2)
    points_width = max(_points(who).cell_length for who in party)
    bar_width = 10 if width >= 60 else 5
    lines = []
    for who in party:
        name = cell(_name(who, name_width), name_width)
        start = text(
            name, " ", cell(_points(who), points_width, right=True), " ", _health_bar(who, bar_width)
        )
        pieces = [start, *(chip(words, "$secondary") for words in _conditions(who))]
        if supplies and _supplies(who):
            pieces += _supply_lines(who, width - 2)
        first, *rest = _flow(pieces, width - 2, " ")
        lines += [first, *(text("  ", line) for line in rest)]
    return lines


def supply_list(party: Sequence[CharacterView], width: int) -> list[Content]:
    """List the party's supplies under a heading of their own, if they have any."""
    lines: list[Content] = []
    for who in party:
        if supplies := _supplies(who):
            pieces = [text((who["name"], "bold")), *(text((words, MUTED)) for words in supplies)]
            lines += _flow(pieces, width, " · ")
    return [heading("SUPPLIES", width), *lines] if lines else []


def neutral_list(neutrals: Sequence[CharacterView], width: int) -> list[Content]:
    """List bystanders under a heading. Their health is told only once they are hurt."""
    entries = []
    for who in neutrals:
        details = _conditions(who)
        if who["health"] != "unhurt":
            details.insert(0, health_word(who))
        name = (who["name"], SUM if who["health"] == "down" else "bold $success")
        state = (f" ({', '.join(details)})", "$secondary") if details else ""
        notes = (f"  {' '.join(who['notes'])}", f"italic {MUTED}") if who["notes"] else ""
        entries.append(text(name, state, notes))
    return [heading("ALSO HERE", width), *wrapped(text(("  ·  ", IDLE)).join(entries), width)]


def _foe(who: CharacterView, width: int) -> list[Content]:
    shape, role = HEALTH[who["health"]]
    style = SUM if who["health"] == "down" else f"bold ${role}"
    health = text((f"{health_word(who)} {shape:>4}", style))
    name = _name(who, width - health.cell_length - 1)
    details = [
        *(text((words, "$secondary")) for words in _conditions(who)),
        *(text((words, f"italic {MUTED}")) for words in who["notes"]),
    ]
    inline = text(name, " ", Content(", ").join(details))
    if details and inline.cell_length + health.cell_length < width:
        name = inline
        details = []
    dots = "·" * max(0, width - name.cell_length - health.cell_length - 2)
    line = text(cell(text(name, (f" {dots}", IDLE) if dots else ""), width - health.cell_length), health)
    return [line, *(text("    ", row) for row in _flow(details, width - 4, ", "))]


def _foe_columns(width: int) -> tuple[int, int]:
    """Return the fewest and the most columns that foes may be listed in."""
    # A line that is too long is hard to follow from a name to its health.
    fewest = ceil(width / _WIDEST_FOE)
    return fewest, max(fewest, (width + _GAP) // (_LEAST_FOE_WIDTH + _GAP))


def least_foe_rows(count: int, width: int) -> int:
    """Return a height that a list of this many foes cannot be under, without drawing it."""
    _, most = _foe_columns(width)
    return 1 + ceil(count / most) if count else 0


def foe_list(foes: Sequence[CharacterView], width: int, most_rows: int) -> list[Content]:
    """List foes under a heading, in as few columns as keep them within `most_rows`, if any number does."""
    standing = [who for who in foes if who["health"] != "down"]
    title = heading("FOES", width, f"{len(standing)} of {len(foes)} standing")
    fewest, most = _foe_columns(width)
    lines: list[Content] = []
    for across in range(fewest, most + 1):
        column_width = (width + _GAP) // across - _GAP
        down = ceil(len(foes) / across)
        if down >= most_rows and across < most:
            # Not even a line for each would fit under the heading.
            continue
        columns: list[tuple[Sequence[Part], int]] = []
        for start in range(0, len(foes), down):
            column = [line for who in foes[start : start + down] for line in _foe(who, column_width)]
            columns.append((column, column_width))
        lines = [title, *beside(*columns, gap=_GAP)]
        if len(lines) <= most_rows:
            break
    return lines
