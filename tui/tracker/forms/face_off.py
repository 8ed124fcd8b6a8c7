"""The faces over a form: an attacker and a target with the chance of a hit between them, or a caster."""

from textual.content import Content

from engine.core.check import Check
from engine.tracker.state import Combatant
from tui.art.look import Look
from tui.art.parts import LABEL, bar, beside, centered, health_color, whole_percent
from tui.odds import chance_role
from tui.tracker.likeness import likeness_for
from tui.widgets.paint import Part, cell, short, text, wrapped

_PORTRAIT_WIDTH = 14
_FACTS_WIDTH = 14
_CHANCE_WIDTH = 26
_SPELL_ROWS = 3


def face_off(
    look: Look, attacker: Combatant, target: Combatant, check: Check | None, width: int
) -> list[Content]:
    """Draw six rows and a blank one. Where the portraits do not fit, they are left out."""
    columns = [
        (_facts(attacker, at_right=False), _FACTS_WIDTH),
        (_chance(look, check), _CHANCE_WIDTH),
        (_facts(target, at_right=True), _FACTS_WIDTH),
    ]
    if width >= 2 * (_PORTRAIT_WIDTH + _FACTS_WIDTH + 2) + _CHANCE_WIDTH:
        columns.insert(0, (look.portrait(likeness_for(attacker)), _PORTRAIT_WIDTH))
        columns.append((look.portrait(likeness_for(target)), _PORTRAIT_WIDTH))
    return [*(centered(row, width) for row in beside(*columns, gap=1)), text()]


def caster_and_spell(look: Look, caster: Combatant, reserves: Part, about: str, width: int) -> list[Content]:
    """Draw a caster beside what they can pay with and what the spell does, in six rows and a blank one."""
    room = width - _PORTRAIT_WIDTH - 2
    prose = wrapped(text((about, LABEL)), room)
    if len(prose) > _SPELL_ROWS:
        rest = Content(" ").join(prose[_SPELL_ROWS - 1 :])
        prose = [*prose[: _SPELL_ROWS - 1], cell(rest, room)]
    words = [text((short(caster.name, room), "bold")), text(reserves), text(), *prose]
    return [*beside((look.portrait(likeness_for(caster)), _PORTRAIT_WIDTH), (words, room), gap=2), text()]


def _facts(who: Combatant, at_right: bool) -> list[Content]:
    rows: list[Part] = [
        "",
        (short(who.name, _FACTS_WIDTH), "bold"),
        bar(who.hp, who.max_hp, 10, health_color(who.hp, who.max_hp), from_right=at_right),
        (f"{who.hp}/{who.max_hp} hp", LABEL),
    ]
    return [cell(row, _FACTS_WIDTH, right=at_right) for row in rows]


def _chance(look: Look, check: Check | None) -> list[Content]:
    if check is None:
        return []
    figures = look.large_words(whole_percent(check.chance), _CHANCE_WIDTH, chance_role(check.chance))
    rows: list[Part] = [
        "",
        *(row.rstrip() if len(figures) == 1 else row for row in figures),
        ("to hit", LABEL),
    ]
    return [centered(row, _CHANCE_WIDTH) for row in rows]
