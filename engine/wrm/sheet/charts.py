"""The tables of the rule book."""

from collections.abc import Mapping

from engine.core.chart import Cells, Chart, with_sign
from engine.tracker.time.durations import spell_out_duration
from engine.wrm.content import Rules


def charts(rules: Rules) -> list[Chart]:
    about = "A d6, an attribute and any bonus must reach the difficulty level."
    return [
        Chart("Difficulties", about, ("Task", "DL"), _named_rows(rules.difficulties)),
        _modifiers(rules),
        _circles(rules),
        _rituals(rules),
        Chart("Riding", about, ("Manoeuvre", "DL"), _named_rows(rules.manoeuvres)),
    ]


def _named_rows(numbers: Mapping[str, int]) -> tuple[Cells, ...]:
    return tuple((name.capitalize(), str(number)) for name, number in numbers.items())


def _modifiers(rules: Rules) -> Chart:
    modifiers = {
        "A fitting skill": rules.skill_bonus,
        "A point of Fate": rules.fate_bonus,
        "The off hand (house rule)": rules.off_hand,
        "Sustaining a spell": rules.sustaining,
        "Serious wounds (optional)": rules.wounded,
    }
    rows = tuple((name, with_sign(modifier)) for name, modifier in modifiers.items())
    about = f"These are added to the roll. Long range adds {rules.long_range} to the difficulty instead."
    return Chart("Modifiers", about, ("For", "Roll"), rows)


def _circles(rules: Rules) -> Chart:
    rows = tuple(
        (str(number), str(circle.mana), str(circle.dl), str(circle.price))
        for number, circle in enumerate(rules.circles, 1)
    )
    about = "Armor's penalty adds to the mana. The price, in silver, is that of buying the spell."
    return Chart("Spell cost by circle", about, ("Circle", "Mana", "DL", "Price"), rows)


def _rituals(rules: Rules) -> Chart:
    rows = tuple(
        (str(number), spell_out_duration(circle.ritual), str(circle.participants))
        for number, circle in enumerate(rules.circles, 1)
    )
    about = "The least time makes a spell 1 easier, and each doubling of it 1 more."
    return Chart("Ritual casting time", about, ("Circle", "Least time", "Most people"), rows)
