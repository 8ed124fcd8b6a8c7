"""The tables of the rule book."""

from engine.core.chart import Chart, span, spans_up_to, with_sign
from engine.empress.content import EmpressContent, Rules
from engine.tracker.time.durations import spell_out_duration
from engine.words import listed


def charts(content: EmpressContent) -> list[Chart]:
    rules = content.rules
    return [
        _modifiers(rules),
        _experience(rules),
        _classes(rules),
        _difficulties(rules),
        _reactions(rules),
        _ranges(content),
        _behaviours(rules),
        _casting_times(rules),
        _mystic_costs(rules),
    ]


def _modifiers(rules: Rules) -> Chart:
    scores = spans_up_to([top for top, _ in rules.modifiers])
    modifiers = [with_sign(modifier) for _, modifier in rules.modifiers]
    about = "Rolls go by the current score. Luck has no modifier."
    return Chart(
        "Ability modifiers", about, ("Score", "Modifier"), tuple(zip(scores, modifiers, strict=True))
    )


def _experience(rules: Rules) -> Chart:
    thresholds = enumerate(zip(rules.xp, rules.mended_xp, strict=False), 1)
    rows = tuple(
        (str(level), str(xp), "" if mended == xp else str(mended)) for level, (xp, mended) in thresholds
    )
    about = (
        f"Each later level takes {rules.xp_step} times its number more. From level 2, each point of traits "
        f"adds {rules.trait_xp} times the level."
    )
    return Chart("XP for each level", about, ("Level", "XP", "With mended-xp"), rows)


def _classes(rules: Rules) -> Chart:
    rows = tuple(
        (name.title(), f"d{class_.hit_die}", class_.magic or "") for name, class_ in rules.classes.items()
    )
    about = f"Each level rolls its hit die with the Toughness modifier. Level 0 rolls a d{rules.level_0_die}."
    return Chart("Hit dice", about, ("Class", "Hit die", "Magic"), rows)


def _difficulties(rules: Rules) -> Chart:
    rows = tuple((name.title(), str(dc)) for name, dc in rules.difficulties.items())
    return Chart("Difficulties", "A d20 and its bonus must reach the DC.", ("Task", "DC"), rows)


def _reactions(rules: Rules) -> Chart:
    rolls = spans_up_to([reaction.up_to for reaction in rules.reactions])
    rows = tuple(
        (roll, reaction.name.capitalize(), with_sign(reaction.future))
        for roll, reaction in zip(rolls, rules.reactions, strict=True)
    )
    about = "Roll a d20 with the Spirit modifier. A natural 1 or 20 takes no bonus."
    return Chart("Reactions", about, ("Roll", "Reaction", "Next time"), rows)


def _ranges(content: EmpressContent) -> Chart:
    rows = []
    for name, band in content.combat.range_bands.items():
        if band.in_range:
            penalty = content.rules.range_penalties[band.penalty_column]
            scatter = f"{with_sign(band.scatter_steps)} on {band.scatter_targets}"
            rows.append((name.capitalize(), with_sign(penalty), scatter))
    about = "A weapon that scatters has its damage die stepped, and hits up to that many targets."
    return Chart("Range modifiers", about, ("Range", "To hit", "Scatter"), tuple(rows))


def _behaviours(rules: Rules) -> Chart:
    rows = tuple((str(face), name.title()) for face, name in enumerate(rules.behaviours, 1))
    about = "It lasts a round for each point of Spirit lost, or after a critical failure a turn."
    return Chart("After a failed shock", about, (f"d{len(rows)}", "Behaviour"), rows)


def _casting_times(rules: Rules) -> Chart:
    rows = tuple(
        (str(level), spell_out_duration(time), str(rules.blood * level))
        for level, time in enumerate(rules.casting_times, 1)
    )
    about = (
        "A sorcerer takes this long to store a spell or cast it slowly, or pays in Toughness to cast at once."
    )
    return Chart("Sorcerer's casting time", about, ("Level", "Time", "Blood cost"), rows)


def _mystic_costs(rules: Rules) -> Chart:
    rows = []
    most = None
    abilities_by_harm = {}
    for cost in rules.costs:
        least = None if cost is rules.costs[-1] else cost.least
        harm: str = cost.harm
        if cost.die:
            harm += f" +d{cost.die}"
        if cost.mark:
            harm += ", a mark"
        rows.append((span(least, most), *map(str, cost.points), harm))
        most = cost.least - 1
        abilities_by_harm[cost.harm] = listed(ability.title() for ability in cost.abilities)
    falls_on = [f"{harm.title()} falls on {abilities}." for harm, abilities in abilities_by_harm.items()]
    about = (
        "The score is the Casting Modifier, plus any investment, less twice the spell's level. "
        f"Each column is a spell level. {' '.join(falls_on)}"
    )
    levels = [str(level) for level in range(1, len(rules.casting_times) + 1)]
    return Chart("Mystic's casting cost", about, ("Score", *levels, "Harm"), tuple(rows))
