"""A forecast's figures, painted: the verdict, each one's risk, and how long the fight lasts."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size

from engine.tracker.forecast.tally import Tally, Verdict
from engine.tracker.state import Combatant
from tui.art.look import Look, Role
from tui.art.parts import LABEL, SUM, beside, chip, meter, whole_percent
from tui.art.portraits import PORTRAIT_ROWS
from tui.tracker.likeness import likeness_for
from tui.widgets.paint import Part, cell, filled_cells, left_and_right, text

_HEADLINE_COLORS = ("$success", "$warning", "$error", LABEL)
_VERDICT_ROLES: dict[Verdict, Role] = {
    "Easy": "success",
    "Risky": "warning",
    "Hard": "warning",
    "Deadly": "error",
    "Unclear": "foreground",
}
_PORTRAIT_WIDTH = 14
_RISK_WIDTH = len(">99% ±10")
_LEAST_CARD_WIDTH = 40


def verdict_chip(tally: Tally) -> Content:
    return chip(tally.verdict().upper(), f"${_VERDICT_ROLES[tally.verdict()]}", solid=True)


def large_verdict(tally: Tally, look: Look, width: int) -> list[Content]:
    return look.large_words(tally.verdict(), width, _VERDICT_ROLES[tally.verdict()])


def headlines(tally: Tally, width: int) -> list[Part]:
    rows: list[Part] = []
    for (label, count), color in zip(tally.headlines(), _HEADLINE_COLORS, strict=False):
        share = count / tally.fights
        chance = cell((whole_percent(share), f"bold {color}"), 5, right=True)
        exactly = cell((tally.chance(count), SUM), 14)
        rows.append(
            text(cell(label, 20), chance, "  ", meter(share, max(4, width - 42), color), " ", exactly)
        )
    return rows


def risks(tally: Tally, party: Sequence[Combatant], look: Look, room: Size) -> list[Part]:
    """Give each one's chances to go down and to die: beside a portrait if all fit, or else in a row."""
    rows: list[Part] = []
    if look.pixels and room.width >= _LEAST_CARD_WIDTH and len(party) * PORTRAIT_ROWS <= room.height:
        has_gaps = len(party) * (PORTRAIT_ROWS + 1) <= room.height
        for who in party:
            if has_gaps:
                rows.append("")
            rows += _risk_card(tally, who, look, room.width)
        return rows
    titles = "down".rjust(_RISK_WIDTH) + "dead".rjust(_RISK_WIDTH + 1)
    rows.append(left_and_right("", (titles, LABEL), room.width))
    for who in party:
        chances = text(_risk(tally, tally.downed[who.id]), " ", _risk(tally, tally.dead[who.id]))
        rows.append(left_and_right(who.name, chances, room.width))
    return rows


def _risk_card(tally: Tally, who: Combatant, look: Look, width: int) -> list[Content]:
    room = width - _PORTRAIT_WIDTH - 2

    def line(label: str, count: int, color: str) -> Content:
        drawn = meter(count / tally.fights, room - _RISK_WIDTH - 6, color)
        return text((f"{label} ", LABEL), drawn, " ", _risk(tally, count))

    words = [
        text(),
        left_and_right((who.name, "bold"), (f"{who.hp}/{who.max_hp} hp", LABEL), room),
        text(),
        line("down", tally.downed[who.id], "$warning"),
        line("dead", tally.dead[who.id], "$error"),
    ]
    return beside((look.portrait(likeness_for(who)), _PORTRAIT_WIDTH), (words, room))


def _risk(tally: Tally, count: int) -> Content:
    chance = (whole_percent(count / tally.fights), "bold")
    return cell(text(chance, (f" ±{100 * tally.margin(count):.0f}", SUM)), _RISK_WIDTH, right=True)


def rounds(tally: Tally, room: Size) -> list[Part]:
    histogram = tally.histogram(max(1, min(room.height, 20)))
    tallest = max(count for _, count in histogram)
    rows: list[Part] = []
    for label, count in histogram:
        bar = "■" * filled_cells(count, tallest, room.width - 11)
        share = whole_percent(count / tally.fights)
        rows.append(text((f"{label:>5} ", LABEL), cell((bar, "$primary"), room.width - 10), f"{share:>4}"))
    return rows
