"""Paints the small parts of a view: chances, gauges, faces and rows of the log."""

from collections.abc import Sequence

from textual.content import Content

from engine.core.seat_view import Action, Chance, Face, Gauge, LogRow, Target, Tone
from engine.tracker.roster.stored import Portrait
from tui.art.parts import ACT_HERE, LABEL, STORY, SUM, bar, health_color, meter, whole_percent
from tui.art.portraits import Likeness, likeness_of, likeness_of_kind
from tui.tracker.likeness import with_choices
from tui.widgets.paint import cell, hanging, text

_MARKS_AND_STYLES: dict[Tone, tuple[str, str]] = {
    "plain": ("·", "$foreground"),
    "turn": ("▸", SUM),
    "good": ("●", "$success"),
    "bad": ("▼", "$error"),
    "note": ("·", LABEL),
    "story": ("❝", STORY),
    "talk": ("»", "$secondary"),
    "whisper": ("»", "italic $primary"),
}


def likeness_for(face: Face) -> Likeness:
    dealt = likeness_of_kind(face.seed) if face.creature else likeness_of(face.seed)
    return with_choices(dealt, Portrait(head=face.head, robe=face.robe, hair=face.hair, skin=face.skin))


def percent_of(chance: Chance) -> str:
    """Give a chance as a whole percentage, as every screen does."""
    if chance.text in ("0%", "100%"):
        return chance.text
    # A view rounds the value, which must not make a near thing certain.
    return whole_percent(min(max(chance.value, 0.001), 0.999))


def chance_meter(chance: Chance, width: int) -> Content:
    return text(cell((percent_of(chance), "bold"), 4, right=True), " ", meter(chance.value, width, ACT_HERE))


def in_words(thing: Action | Target) -> str:
    """Give an action's or a target's chances and its note, for a menu."""
    words = [f"{percent_of(chance)} {chance.of}".strip() for chance in thing.chances]
    return " · ".join([*words, thing.note] if thing.note else words)


def gauge_bar(gauge: Gauge, width: int) -> Content:
    color = health_color(gauge.value, gauge.most) if gauge.kind == "health" else "$primary"
    return bar(gauge.value, gauge.most, width, color)


def gauge_rows(gauges: Sequence[Gauge], width: int) -> list[Content]:
    """Return a row for each gauge, with their bars in line."""
    labels = min(max((len(gauge.label) for gauge in gauges), default=0), 12)
    values = max((len(gauge.text) for gauge in gauges), default=0)
    length = max(3, min(width - labels - values - 2, 20))
    return [
        text(cell((gauge.label, LABEL), labels), " ", gauge_bar(gauge, length), " ", (gauge.text, "bold"))
        for gauge in gauges
    ]


def log_lines(rows: Sequence[LogRow], width: int) -> list[Content]:
    painted = []
    last_by = ""
    for row in rows:
        mark, style = _MARKS_AND_STYLES[row.tone]
        words = text((row.text, "$foreground" if row.tone in ("good", "bad") else style))
        # Whose doing it was is said once, and only if the words leave it out.
        is_told = row.by == last_by or row.by in row.text
        last_by = row.by
        if not is_told and row.tone not in ("talk", "whisper", "turn"):
            words = text(words, (f"  {row.by}", SUM))
        painted += hanging((f"{mark} ", style), words, width)
    return painted
