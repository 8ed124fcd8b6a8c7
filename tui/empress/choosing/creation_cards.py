"""The cards that explain a candidate's scores, a class or a save."""

from collections.abc import Mapping, Sequence

from engine.empress.content import ABILITIES, Ability, CharacterClass, Gear
from engine.empress.creating.scores import Scores
from engine.empress.sheet.card import SHORT_NAMES
from engine.empress.sheet.facts import facts
from tui.art.letters import Font
from tui.art.look import Role
from tui.art.parts import LABEL, SUM, bar, beside, signed
from tui.tracker.choosing.guide import PROSE
from tui.tracker.choosing.odds import column_titles, meter_row, odds_in_words, odds_row
from tui.tracker.choosing.options import Odds, Room
from tui.widgets.paint import Part, left_and_right, text, wrapped

COLORS: dict[Ability, Role] = {
    "toughness": "error",
    "dexterity": "success",
    "mind": "secondary",
    "spirit": "primary",
    "luck": "warning",
}
TOP_ROLL = 18

_WIDE = 70
_DIE_WIDTH = 19


def candidate_card(scores: Scores, modifiers: Mapping[str, int], room: Room) -> list[Part]:
    """Set the five scores side by side, each over a bar, and as a large numeral where there is room."""
    column = (room.width - 4) // len(ABILITIES)
    blocks = []
    for ability in ABILITIES:
        score = scores[ability]
        name = ability.title() if room.width >= _WIDE else SHORT_NAMES.get(ability, "Luck")
        modifier = f" {signed(modifiers[ability])}" if modifiers.get(ability) else ""
        block: list[Part] = [text((f"{name} ", LABEL), (str(score), "bold"), modifier)]
        if room.rows >= 5 and room.look.pixels:
            block += room.look.large_words(str(score), column, COLORS[ability], Font.SMALL)
        block.append(bar(score, TOP_ROLL, min(column - 2, TOP_ROLL), f"${COLORS[ability]}"))
        blocks.append((block, column))
    return [*beside(*blocks, gap=1)]


def class_card(character_class: CharacterClass, room: Room) -> list[Part]:
    """Show a class's hit die large, beside what each of its levels gives."""
    is_wide = room.width >= _WIDE and room.rows >= 4
    width = min(PROSE, room.width - _DIE_WIDTH - 2) if is_wide else room.width
    words: list[Part] = [*wrapped(text(character_class.about), width)]
    if not is_wide:
        return words
    known = ", ".join(character_class.proficiencies) or "none"
    picks = sum(pick.count for pick in character_class.picks)
    words.append(text(("Leans on ", LABEL), (character_class.leans_on.title(), "bold")))
    words += wrapped(text((f"Weapons: {known}; and {picks} to choose", SUM)), width)
    die = room.look.large_words(f"d{character_class.hit_die}", _DIE_WIDTH, COLORS[character_class.leans_on])
    return [*beside((die, _DIE_WIDTH), (words, width))]


def save_card(
    difficulties: Mapping[str, int], row: Sequence[Odds], ability: Ability, room: Room
) -> list[Part]:
    column = min(26, room.width // len(row))
    titles = column_titles(list(difficulties.items()), column)
    return [titles, odds_row(row, column), meter_row(row, column, f"${COLORS[ability]}")]


def weapon_line(gear: Gear, odds: Odds | None, width: int) -> Part:
    words = text((gear.name.capitalize(), "bold"), (f"  {facts(gear)}", LABEL))
    return left_and_right(words, odds_in_words(odds) if odds else "", width)
