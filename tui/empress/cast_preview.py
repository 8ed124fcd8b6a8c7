"""What the cast dialog shows under its fields: the spell's effect, and each target's chance."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from engine.empress.content import Spell
from engine.empress.magic.release.chances import Chance
from engine.empress.sheet.spell_words import details, left_to_the_gm
from tui.art.parts import LABEL, SUM, whole_percent
from tui.odds import chance_meter
from tui.tracker.forms.odds_form import METER_WIDTH
from tui.widgets.paint import cell, hanging, short, text

_NAME_WIDTH = 20
_GAP = "   "


def effect_rows(spell: Spell, level: int, width: int, with_about: bool) -> list[Content]:
    """Word a spell, the weightiest first. Short facts share a row."""
    words = details(spell, level)
    if "Affects" in words:
        words.pop("Area", None)
    if spell.lasts == "instant":
        words.pop("Lasts", None)
    facts = [
        text((f"{heading} ", SUM), (fact, "bold" if heading == "Does" else ""))
        for heading, fact in words.items()
    ]
    if judged := left_to_the_gm(spell):
        facts.insert(1 if "Does" in words else 0, text((f"◆ {judged}", "$primary")))

    packed: list[Content] = []
    for fact in facts:
        if packed and packed[-1].cell_length + len(_GAP) + fact.cell_length <= width - 2:
            packed[-1] = text(packed[-1], _GAP, fact)
        else:
            packed.append(fact)
    if with_about and spell.about:
        # Where the table does nothing, the description is the effect.
        packed.insert(len(packed) if "Does" in words else 1, text((spell.about, LABEL)))
    return [row for paragraph in packed for row in hanging("  ", paragraph, width)]


def chance_rows(chances: Sequence[Chance], width: int, most: int) -> list[Content]:
    """Give each target a row with a meter. If that would take over `most` rows, give only the figures."""
    if len(chances) > most:
        figures = [
            text(f"{short(chance.target.name, _NAME_WIDTH)} ", (whole_percent(chance.chance), "bold"))
            for chance in chances
        ]
        return _clipped(list(hanging("  ", Content(", ").join(figures), width)), most, width)
    name_width = min(_NAME_WIDTH, max((cell_len(chance.target.name) for chance in chances), default=0))
    rows = []
    for target, chance, why in chances:
        meter = chance_meter(chance, METER_WIDTH)
        reason = (f"  {why}", SUM if chance else "$warning")
        rows.append(
            cell(text("  ", meter, " to take hold of ", cell(target.name, name_width), reason), width)
        )
    return rows


def fitted(effect: list[Content], below: list[list[Content]], room: int, width: int) -> list[Content]:
    """Stack the sections in `room` rows. The blank rows between them go first, and then the effect's end."""
    below = [section for section in below if section]
    spare = room - sum(map(len, below))
    rows = _clipped(effect, max(1, spare), width)
    blanks = spare - len(rows)
    for place, section in enumerate(below):
        if rows and place < blanks:
            rows.append(text())
        rows += section
    return rows


def _clipped(rows: list[Content], most: int, width: int) -> list[Content]:
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], cell(text(rows[most - 1].rstrip(), " …"), width)]
