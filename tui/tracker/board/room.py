"""Where the panels of the GM's table go. Each takes the rows that it needs, and the log takes the rest."""

from typing import NamedTuple

from textual.geometry import NULL_REGION, Region, Size

SIDE_PANEL_FROM = 110
LOG_COLUMN_FROM = 170
"""From these widths on there is a side panel, and then a column for the log."""

_LEAST_LOG = 4
_LEAST_LOG_IF_TALL = 8
_LEAST_LOG_UNDER_A_PLACE = 7
"""Between fights a hook may have the whole party roll, which matters more than the card."""
_LEAST_SIDE_PANEL = 7
_LEAST_CARD = 11
_WIDEST_PLACE_PANEL = 77
_MOST_SPARE_CARD_ROWS = 4


class Needs(NamedTuple):
    """The rows that each panel would take if it could. The card's `extras` come after the order's needs."""

    order: int
    card: int
    extras: int
    target_card: int
    due_line: int
    has_adventure: bool = False


class Places(NamedTuple):
    """A region for each panel, which is empty if the panel is left out."""

    order: Region
    card: Region
    log: Region
    target_card: Region = NULL_REGION
    due_line: Region = NULL_REGION
    side: Region = NULL_REGION


def main_width(width: int, has_adventure: bool = False) -> int:
    """Return the columns that the order and the cards share. An adventure's text has a wider panel."""
    if has_adventure and width >= SIDE_PANEL_FROM:
        return max(78, width * 62 // 100, width - _WIDEST_PLACE_PANEL)
    if width >= LOG_COLUMN_FROM:
        return width * 53 // 100
    if width >= SIDE_PANEL_FROM:
        return max(78, width * 70 // 100)
    return width


def steadied(needs: Needs, before: Needs) -> Needs:
    """Let a card keep a few rows that it does not need, so that the panels do not jump at every turn."""
    card = max(needs.card, before.card)
    whole = max(needs.card + needs.extras, before.card + before.extras, card)
    if whole - needs.card - needs.extras > _MOST_SPARE_CARD_ROWS:
        return needs
    return needs._replace(card=card, extras=whole - card)


def arrange(size: Size, needs: Needs, tall: bool) -> Places:
    if size.width >= LOG_COLUMN_FROM and not needs.has_adventure:
        return _with_log_column(size, needs, tall)
    width = main_width(size.width, needs.has_adventure)
    gap = 1 if tall else 0
    has_side_panel = width < size.width
    due_rows = 0 if has_side_panel else needs.due_line
    least_log = _LEAST_LOG_IF_TALL if tall else _LEAST_LOG
    if due_rows > 1:
        least_log = max(least_log, _LEAST_LOG_UNDER_A_PLACE)
    order_rows, card_rows = _share(size.height - least_log - due_rows - 3 * gap, needs)

    order = Region(0, gap, width, order_rows)
    card = Region(0, order.bottom + gap, width, card_rows)
    log_top = card.bottom + gap if card_rows else card.y
    log = Region(1, log_top, width - 2, max(0, size.height - log_top - due_rows))
    if has_side_panel:
        return Places(order, card, log, side=Region(width + 1, 0, size.width - width - 1, size.height))
    return Places(order, card, log, due_line=Region(0, log.bottom, width, due_rows))


def _with_log_column(size: Size, needs: Needs, tall: bool) -> Places:
    width = main_width(size.width)
    gap = 1 if tall else 0
    rows = size.height - _LEAST_SIDE_PANEL - 3 * gap
    order_rows, card_rows = _share(rows, needs)
    order = Region(0, gap, width, order_rows)
    card = Region(0, order.bottom + gap, width, card_rows)

    spare = rows - order_rows - card_rows - gap
    target_card = NULL_REGION
    side_top = card.bottom + gap
    if needs.target_card and spare >= min(needs.target_card, _LEAST_CARD):
        target_card = Region(0, side_top, width, min(needs.target_card, spare))
        side_top = target_card.bottom + gap
    side = Region(0, side_top, width, max(0, size.height - side_top))
    log = Region(width + 2, gap, size.width - width - 4, size.height - gap)
    return Places(order, card, log, target_card, side=side)


def _share(rows: int, needs: Needs) -> tuple[int, int]:
    """Share rows between the order and the card. If both want more than half, they get half each."""
    rows = max(rows, 2)
    half = (rows + 1) // 2
    card_rows = min(needs.card, rows - min(needs.order, half))
    order_rows = min(needs.order, rows - card_rows)
    return order_rows, min(card_rows + needs.extras, rows - order_rows)
