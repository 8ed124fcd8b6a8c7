"""The parts of the sheet that hold the five scores, and the numbers that follow from them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.core.check import Check, Term, nonzero_terms, total
from engine.core.commands.offer import Offer
from engine.empress.character import derived
from engine.empress.character.gear import arms
from engine.empress.checks import rolls
from engine.empress.combat.attack_roll import Strike, attack_check
from engine.empress.combat.manoeuvres import stance_in_words
from engine.empress.content import ABILITIES, HARMS, SAVES, Ability, Harm, Rules
from engine.empress.health.abilities import STATUS_WORDS
from engine.empress.health.rest import daily_healing
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, Score
from engine.tracker.time.durations import format_duration
from engine.tracker.views.sheet import hit_points_line, initiative_line, overrule_offer
from engine.tracker.views.sheet_line import Gauge, Odds, SheetLine, Working
from engine.tracker.views.sheet_odds import chance_against, odds_by_foe
from engine.words import percent


def score_lines(scene: EmpressScene, who: Adventurer) -> Iterator[SheetLine]:
    for ability in ABILITIES:
        yield _ability_line(scene, who, ability)


def _odds_by_difficulty(rules: Rules, title: str, check: Check) -> list[Odds]:
    return [
        Odds(title, [(f"{name} {dc}", chance_against(check, dc)) for name, dc in rules.difficulties.items()])
    ]


def _harm_on(score: Score) -> dict[Harm, int]:
    return {"fatigue": score.fatigue, "damage": score.damage, "loss": score.loss}


def _ability_line(scene: EmpressScene, who: Adventurer, ability: Ability) -> SheetLine:
    table = scene.table
    score = who.abilities[ability]
    current = who.current(ability)
    harms = nonzero_terms(*(Term(harm, -points) for harm, points in _harm_on(score).items()))
    changes = who.shifts(ability) + harms
    line = SheetLine(
        "Scores",
        ability.title(),
        str(current),
        "\n".join(_recovery(table, who, ability)),
        tuple(_ability_offers(who, ability)),
        workings=[Working([Term("score", score.score), *changes])],
        place="tile",
        figure=str(current),
        caption=f"of {score.score}",
        remarks=_state_in_words(table, score, changes),
        gauge=Gauge("score", current, score.score, score.fatigue, score.damage),
    )
    if ability == "luck":
        return line._replace(odds=lambda: _luck_odds(scene, who))
    modifier = f"{derived.modifier(table.rules, who, ability).value:+}"
    check = rolls.ability_check(scene, who, ability, 0)
    return line._replace(
        value=f"{current} {modifier}",
        about=f"Its modifier is {modifier}.\n{line.about}".strip(),
        odds=lambda: _odds_by_difficulty(table.rules, "A check passes at", check),
        badge=modifier,
    )


def _state_in_words(table: EmpressTable, score: Score, changes: list[Term]) -> list[str]:
    """List what has changed a score, the worst harm first. With one change, say when it next mends."""
    words = [f"{term.value:+} {term.name}" for term in reversed(changes)]
    mends = score.heals or score.rests
    if len(words) == 1 and mends:
        words.append(f"mends in {format_duration(mends - table.clock, 1)}")
    return words or ["whole"]


def _recovery(table: EmpressTable, who: Adventurer, ability: Ability) -> Iterator[str]:
    score = who.abilities[ability]
    if score.rests:
        yield f"1 fatigue goes in {format_duration(score.rests - table.clock, 2)}."
    if score.heals:
        wait = format_duration(score.heals - table.clock, 2)
        yield f"{daily_healing(who, ability)} damage heals in {wait}."


def _luck_odds(scene: EmpressScene, who: Adventurer) -> list[Odds]:
    return [Odds("A d20 under their Luck", [("Luck test", rolls.luck_check(scene, who).known_chance)])]


def _luck_test_line(scene: EmpressScene, who: Adventurer) -> SheetLine:
    check = rolls.luck_check(scene, who)
    return SheetLine(
        "Numbers",
        "Luck test",
        percent(check.chance),
        offers=(Offer("Luck test", "luck-test", {"who": [who.name]}),),
        printed=False,
        workings=[Working(check.target_terms, "The highest roll that passes")],
        odds=lambda: _luck_odds(scene, who),
        place="tile foot",
        caption="Test",
        chance=check.chance,
    )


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
    hit_points = hit_points_line(scene, who)
    yield hit_points._replace(origin=_hit_point_rolls(table.rules, who) or hit_points.origin)
    yield _status_line(table.rules, who)._replace(place="minor")
    yield initiative_line(who)._replace(place="minor")
    if who.pc:
        yield _xp_line(table, who)
    yield _hit_class_line(scene, who)
    yield _initiative_line(table, who)
    yield _movement_line(table.rules, who)
    for ability in SAVES:
        yield _save_line(scene, who, ability)
    yield _luck_test_line(scene, who)


def power_and_aim_lines(rules: Rules, who: Adventurer) -> list[SheetLine]:
    lines = _power_line(rules, who), _aim_line(rules, who)
    return [line._replace(section="Attacks", place="minor") for line in lines]


def _hit_point_rolls(rules: Rules, who: Adventurer) -> str:
    # When hit points are typed for several levels at once, the later levels give 0.
    rows = []
    for number, level in enumerate(who.levels, 1):
        if level.working == "0":
            continue
        covered = list(takewhile(lambda later: later.working == "0", who.levels[number:]))
        levels = f"Levels {number} to {number + len(covered)}" if covered else f"Level {number}"
        row = f"{levels}, {level.calling}: {level.working}"
        if level.working.isdecimal():
            row += f", typed in place of d{rules.classes[level.calling].hit_die} + Toughness a level"
        rows.append(row)
    if who.pc and not rows:
        return f"They have at most {who.max_hp} at level 0. A class's hit die replaces that at level 1."
    return "\n".join(rows)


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
    about = f"Level {who.level}: {derived.classes_of(who)}. An hour of play is 1 XP."
    offers = (
        Offer("Award XP", "xp", {"who": [who.name]}, ("n",)),
        Offer("Level up", "level", {"who": who.name}, ("class_",)),
        overrule_offer(who, "xp", "player"),
    )
    return SheetLine(
        "Numbers",
        f"XP, at level {who.level}",
        f"{derived.xp(who)}/{needed}",
        about,
        offers,
        workings=[Working(terms, "The next level takes")],
        place="progress",
        figure=str(derived.xp(who)),
        caption="XP",
        gauge=Gauge("score", int(derived.xp(who)), needed),
    )


def _sum_line(
    label: str, terms: Sequence[Term], note: str, offers: Sequence[Offer], *, signed: bool = True
) -> SheetLine:
    """Make the line for a number that its terms explain."""
    value = f"{total(terms):+}" if signed else str(total(terms))
    return SheetLine("Numbers", label, value, note, tuple(offers), workings=[Working(terms)], figure=value)


def _stat_block_offers(who: Adventurer, *fields: str) -> list[Offer]:
    """Offer to overrule numbers that only someone from a bestiary has as their own."""
    return [overrule_offer(who, *fields)] if who.block else []


def _hit_class_line(scene: EmpressScene, who: Adventurer) -> SheetLine:
    rules = scene.table.rules
    combat = scene.ctx.content.combat

    def attack_by(foe: Adventurer) -> Check:
        return attack_check(scene, foe, who, Strike(arms(rules, foe)[0]))

    against = [
        f"{total(derived.hit_class(rules, who, piercing))} {piercing.title()}"
        for piercing in ("penetrating", "breaching", "glancing")
    ]
    note = f"An attack must exceed it. It is {', '.join(against)}."
    against_missiles = total(derived.hit_class(rules, who, situations=("attack", "missile")))
    if against_missiles != total(derived.hit_class(rules, who)):
        note += f" It is {against_missiles} against missiles."
    offers = []
    for stance in combat.stances:
        title = f"Stance: {stance_in_words(combat, stance, hit_class='HC')}"
        offers.append(Offer(title, "stance", {"who": [who.name], "way": stance}))
    offers.append(overrule_offer(who, "hc"))
    armor = total(derived.armor_class(who))
    return _sum_line("Hit Class", derived.hit_class(rules, who), note, offers, signed=False)._replace(
        odds=lambda: odds_by_foe(scene, who, "They are hit by", attack_by),
        place="headline",
        caption=f"armor {armor}" if armor else "no armor",
    )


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
    line = _sum_line("Init score", terms, f"Initiative here is {table.order}.", offers)
    return line._replace(place="headline", caption="initiative")


def _movement_line(rules: Rules, who: Adventurer) -> SheetLine:
    terms = derived.movement(rules, who)
    offers = [
        Offer("Run", "run", {"who": [who.name]}),
        Offer("Pull out of melee", "withdraw", {"who": who.name}, ("foes",)),
        Offer("Move past foes", "rush", {"who": who.name}, ("foes",)),
        *_stat_block_offers(who, "move"),
    ]
    line = _sum_line("Movement", terms, "Twice as far for the action too.", offers, signed=False)
    return line._replace(place="headline", caption="feet")


def _save_line(scene: EmpressScene, who: Adventurer, ability: Ability) -> SheetLine:
    check = rolls.save_check(scene, who, ability, 0)
    offers = [
        Offer("Save", "save", {"who": [who.name], "ability": ability}, ("dc",)),
        *_stat_block_offers(who, "save"),
    ]
    return _sum_line(f"{ability.title()} save", check.side.terms, "", offers)._replace(
        odds=lambda: _odds_by_difficulty(scene.table.rules, "With a d20 it passes at", check),
        place="tile foot",
        caption="Save",
    )
