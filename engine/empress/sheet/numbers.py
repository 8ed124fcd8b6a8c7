"""The parts of the sheet that hold the five scores, and the numbers that follow from them."""

from collections.abc import Iterator, Sequence

from engine.core.check import Term, nonzero_terms, total
from engine.core.commands.offer import Offer
from engine.empress.character import derived
from engine.empress.checks import rolls
from engine.empress.combat.content import Combat
from engine.empress.combat.manoeuvres import stance_in_words
from engine.empress.content import ABILITIES, HARMS, SAVES, Ability, Harm, Rules
from engine.empress.health.abilities import STATUS_WORDS
from engine.empress.health.rest import daily_healing
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, Score
from engine.tracker.time.durations import format_duration
from engine.tracker.views.sheet import health_lines, overrule_offer, terms_column
from engine.tracker.views.sheet_line import SheetLine


def score_lines(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    for ability in ABILITIES:
        yield from _ability_lines(table, who, ability)


def _harm_on(score: Score) -> dict[Harm, int]:
    return {"fatigue": score.fatigue, "damage": score.damage, "loss": score.loss}


def _ability_lines(table: EmpressTable, who: Adventurer, ability: Ability) -> Iterator[SheetLine]:
    """Yield an ability's line, and under it a line for each of its terms if it has several."""
    score = who.abilities[ability]
    harms = nonzero_terms(*(Term(harm, -points) for harm, points in _harm_on(score).items()))
    changes = who.shifts(ability) + harms

    value = f"{who.current(ability):>2}"
    about = [terms_column([Term("score", score.score), *changes])]
    if ability != "luck":
        modifier = derived.modifier(table.rules, who, ability).value
        value += f" {modifier:+}"
        about.append(f"Its modifier is {modifier:+}.")
    if score.rests:
        about.append(f"1 fatigue goes in {format_duration(score.rests - table.clock, 2)}.")
    if score.heals:
        about.append(
            f"{daily_healing(who, ability)} damage heals in {format_duration(score.heals - table.clock, 2)}."
        )

    offers = tuple(_ability_offers(who, ability))
    line = SheetLine("Scores", ability.title(), value.ljust(5), "\n".join(about), offers)
    yield line
    if changes:
        yield line._replace(label="  score", value=f"{score.score}   ", printed=False)
    for term in changes:
        yield line._replace(label=f"  {term.name}", value=f"{term.value:+}   ", printed=False)


def _ability_offers(who: Adventurer, ability: Ability) -> Iterator[Offer]:
    if ability == "luck":
        yield Offer("Luck test", "luck-test", {"who": [who.name]})
        yield Offer("Spend it on the last roll", "luck", {"who": who.name}, ("n", "on"))
    else:
        yield Offer("Check", "check", {"who": [who.name], "ability": ability}, ("dc",))
    given: dict[str, object] = {"who": [who.name], "abilities": [ability]}
    for harm in HARMS:
        yield Offer(f"Deal {harm}", harm, given, ("amount",))
    for harm, points in _harm_on(who.abilities[ability]).items():
        if points:
            yield Offer(f"Heal {harm}", "mend", given | {"of": harm}, ("amount",))
    yield overrule_offer(who, ability)


def number_lines(scene: EmpressScene, who: Adventurer) -> Iterator[SheetLine]:
    table = scene.table
    yield from health_lines(table, who, _hit_point_rolls(who))
    yield _status_line(table.rules, who)
    if who.pc:
        yield _xp_line(table, who)
    yield _hit_class_line(table.rules, scene.ctx.content.combat, who)
    yield _power_line(table.rules, who)
    yield _aim_line(table.rules, who)
    yield _initiative_line(table, who)
    yield _movement_line(table.rules, who)
    for ability in SAVES:
        yield _save_line(scene, who, ability)


def _hit_point_rolls(who: Adventurer) -> str:
    # When hit points are typed for several levels at once, the later levels give 0.
    return "\n".join(
        f"Level {number}, {level.calling}: {level.working}"
        for number, level in enumerate(who.levels, 1)
        if level.working != "0"
    )


def _status_line(rules: Rules, who: Adventurer) -> SheetLine:
    about = "Able to act." if who.able else f"{STATUS_WORDS[who.status].capitalize()}."
    for crisis in who.crises.values():
        if not crisis.stable:
            about += f" {crisis.failures} of {rules.failures} Luck tests failed."
    if not who.full_rules:
        about += " At 0 hit points a coin decides between dead and incapacitated."

    offers = []
    if who.status == "critical":
        offers.append(Offer("Stabilise with Medicine", "stabilise", {"patient": who.name}, ("who",)))
    if any(who.abilities[ability].damage for ability in SAVES):
        offers.append(Offer("Tend with Medicine", "tend", {"patient": who.name}, ("who", "ability")))
    offers += [
        Offer("Shock", "shock", {"who": [who.name]}, ("dc",)),
        Offer("Fall", "fall", {"who": [who.name]}, ("feet",)),
        overrule_offer(who, "status", "full_rules"),
    ]
    return SheetLine("Numbers", "Status", who.status, about, tuple(offers))


def _xp_line(table: EmpressTable, who: Adventurer) -> SheetLine:
    next_level = who.level + 1
    needed = derived.xp_needed(table, who, next_level)
    without_traits = derived.xp_needed(table, who.but(quirks=()), next_level)
    terms = [Term(f"for level {next_level}", without_traits)]
    terms += nonzero_terms(Term(f"trait level {derived.trait_level(who):+}", needed - without_traits))
    about = (
        f"Level {who.level}: {derived.classes_of(who)}. An hour of play is 1 XP. "
        f"The next level takes:\n{terms_column(terms)}"
    )
    offers = (
        Offer("Award XP", "xp", {"who": [who.name]}, ("n",)),
        Offer("Level up", "level", {"who": who.name}, ("class_",)),
        overrule_offer(who, "xp", "player"),
    )
    return SheetLine("Numbers", f"XP, at level {who.level}", f"{derived.xp(who)}/{needed}", about, offers)


def _sum_line(
    label: str, terms: Sequence[Term], note: str, offers: Sequence[Offer], *, signed: bool = True
) -> SheetLine:
    """Make the line for a number that its terms explain."""
    value = f"{total(terms):+}" if signed else str(total(terms))
    about = f"{terms_column(terms)}\n{note}".strip()
    return SheetLine("Numbers", label, value, about, tuple(offers))


def _stat_block_offers(who: Adventurer, *fields: str) -> list[Offer]:
    """Offer to overrule numbers that only someone from a bestiary has as their own."""
    return [overrule_offer(who, *fields)] if who.block else []


def _hit_class_line(rules: Rules, combat: Combat, who: Adventurer) -> SheetLine:
    against = [
        f"{total(derived.hit_class(rules, who, piercing))} {piercing.title()}"
        for piercing in ("penetrating", "breaching", "glancing")
    ]
    note = f"An attack must exceed it. It is {', '.join(against)}."
    offers = []
    for stance in combat.stances:
        title = f"Stance: {stance_in_words(combat, stance, hit_class='HC')}"
        offers.append(Offer(title, "stance", {"who": [who.name], "way": stance}))
    offers.append(overrule_offer(who, "hc"))
    return _sum_line("Hit Class", derived.hit_class(rules, who), note, offers, signed=False)


def _power_line(rules: Rules, who: Adventurer) -> SheetLine:
    terms = derived.attack_modifier(rules, who, "toughness")
    offers = _stat_block_offers(who, "attack", "damage", "attacks")
    return _sum_line("Power", terms, "For melee, if it is no lower than Aim.", offers)


def _aim_line(rules: Rules, who: Adventurer) -> SheetLine:
    terms = derived.attack_modifier(rules, who, "dexterity")
    offers = [Offer("Take aim", "aim", {"who": [who.name]})]
    return _sum_line("Aim", terms, "For missiles, and for melee if it is higher.", offers)


def _initiative_line(table: EmpressTable, who: Adventurer) -> SheetLine:
    terms = derived.initiative(table.rules, who)
    offers = [
        Offer("Change how it works", "order", asks=("way", "disarray")),
        *_stat_block_offers(who, "init_bonus"),
    ]
    return _sum_line("Initiative score", terms, f"Initiative here is {table.order}.", offers)


def _movement_line(rules: Rules, who: Adventurer) -> SheetLine:
    terms = derived.movement(rules, who)
    offers = [
        Offer("Run", "run", {"who": [who.name]}),
        Offer("Pull out of melee", "withdraw", {"who": who.name}, ("foes",)),
        Offer("Move past foes", "rush", {"who": who.name}, ("foes",)),
        *_stat_block_offers(who, "move"),
    ]
    return _sum_line("Movement", terms, "Twice as far for the action too.", offers, signed=False)


def _save_line(scene: EmpressScene, who: Adventurer, ability: Ability) -> SheetLine:
    terms = rolls.save_check(scene, who, ability, 0).side.terms
    offers = [
        Offer("Save", "save", {"who": [who.name], "ability": ability}, ("dc",)),
        *_stat_block_offers(who, "save"),
    ]
    return _sum_line(f"{ability.title()} save", terms, "", offers)
