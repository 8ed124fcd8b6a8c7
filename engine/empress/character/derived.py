"""A character's numbers. Most come as the terms that make them, so that a sheet can explain them."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from engine.core.check import Term, nonzero_terms, total
from engine.core.text import hyphenated
from engine.empress.content import Ability, Gear, Piercing, Quirk, Rules
from engine.empress.lasting import reading
from engine.empress.state import Adventurer, Belonging, EmpressTable
from engine.tracker.builds import by_build
from engine.tracker.time.durations import HOUR

TOP_SKILL = 6


def skill_title(key: str) -> str:
    """Turn a skill's id into its name, as in "Sleight of hand"."""
    return key.replace("-", " ").capitalize()


def modifier_of(rules: Rules, score: int) -> int:
    """Look up the modifier of a score. One above the table gets that of the last row."""
    for up_to, value in rules.modifiers:
        if score <= up_to:
            return value
    _, highest = rules.modifiers[-1]
    return highest


def starting_skill_points(rules: Rules, mind: int) -> int:
    """Return the skill points of a new character. Below 0, it is how many skills they must zero."""
    return modifier_of(rules, mind) + 1


def modifier(rules: Rules, who: Adventurer, ability: Ability) -> Term:
    return Term(ability.title(), modifier_of(rules, who.current(ability)))


def lasting_modifier(rules: Rules, who: Adventurer, ability: Ability) -> Term:
    """Return the modifier for whatever is gained for good, which passing harm does not lower."""
    return Term(ability.title(), modifier_of(rules, who.unharmed_score(ability)))


def _warrior_levels(rules: Rules, who: Adventurer) -> Term:
    bonus = 0
    for level in who.levels:
        bonus += rules.classes[level.calling].fights
    return Term("warrior levels", bonus)


def attack_modifier(rules: Rules, who: Adventurer, ability: Ability) -> list[Term]:
    """Return Power if the ability is Toughness, and Aim if it is Dexterity."""
    base = Term("their own", who.block.attack) if who.block else Term("having a level", min(1, who.level))
    return nonzero_terms(base, _warrior_levels(rules, who), modifier(rules, who, ability))


def initiative(rules: Rules, who: Adventurer) -> list[Term]:
    own = Term("their own", who.block.init_bonus if who.block else 0)
    if not who.effects:
        return nonzero_terms(own, _warrior_levels(rules, who))
    from_effects = who.modifiers("initiative") + reading.flat_terms(who, ["initiative"])
    return nonzero_terms(own, _warrior_levels(rules, who), *from_effects)


@by_build
def save_bonus(rules: Rules, who: Adventurer, ability: Ability) -> Sequence[Term]:
    from_levels = who.saves.get(ability, 0)
    for level in who.levels:
        if ability in rules.classes[level.calling].saves:
            from_levels += 1
    own = Term("their own", who.block.save if who.block else 0)
    return nonzero_terms(modifier(rules, who, ability), Term("levels", from_levels), own)


def movement(rules: Rules, who: Adventurer) -> list[Term]:
    base = Term("feet a round", who.block.move if who.block else rules.move)
    from_quirks = [Term(held.quirk.name, held.quirk.move) for held in who.quirks]
    own = [base, *nonzero_terms(*from_quirks)]
    return own + reading.movement_terms(who, total(own))


def skill_terms(rules: Rules, who: Adventurer, skill: str) -> list[Term]:
    """List what makes up a skill's level. Their training is always first."""
    bonuses = []
    for held in who.quirks:
        if held.quirk.asks == "skill" and hyphenated(held.detail) == skill:
            bonuses.append(Term(held.quirk.name, _skill_bonus(held.quirk, who.level)))
    if skill == "arcana":
        magician_levels = [level for level in who.levels if rules.classes[level.calling].magic]
        bonuses.append(Term("magician levels", len(magician_levels) // 2))
    return [Term("training", who.skills.get(skill, 1)), *nonzero_terms(*bonuses)]


def _skill_bonus(quirk: Quirk, level: int) -> int:
    bonus = quirk.perks.get("skill", 0)
    every = quirk.perks.get("skill_every")
    if every:
        bonus += level // every
    return bonus


def skill_level(rules: Rules, who: Adventurer, skill: str) -> int:
    return min(TOP_SKILL, total(skill_terms(rules, who, skill)))


def notable_skills(rules: Rules, who: Adventurer) -> list[str]:
    """List the ids of the skills that are not at level 1."""
    gifted = [hyphenated(held.detail) for held in who.quirks if held.quirk.asks == "skill"]
    candidates = {*who.skills, *gifted, "arcana"}
    return [skill for skill in sorted(candidates) if skill_level(rules, who, skill) != 1]


def proficiencies_for(gear: Gear) -> set[str]:
    """Return the proficiencies that cover a weapon or shield: its own name, and its groups."""
    return {gear.name.lower(), *gear.groups}


def proficient(who: Adventurer, gear: Gear) -> bool:
    """Say whether someone is trained with a weapon or shield. Anyone from a bestiary is."""
    if not who.pc:
        return True
    return not proficiencies_for(gear).isdisjoint(("unarmed", *who.proficiencies))


def pairing(first: Gear, second: Gear) -> str:
    """Name the proficiency in wielding these two weapons together."""
    return "+".join(sorted((first.name.lower(), second.name.lower())))


def armor_class(who: Adventurer, buckler: bool = False) -> list[Term]:
    """List their armor. A buckler counts only against the one attack that it is raised for."""
    terms = nonzero_terms(
        Term("own armor", who.block.ac if who.block else 0),
        *(Term(held.quirk.name, held.quirk.ac) for held in who.quirks),
        *(Term(item.name, armor.ac) for item, armor in who.in_use("armor")),
    )
    worn = total(terms)
    for item, shield in who.in_use("shield"):
        if shield.size == "buckler" and not buckler:
            continue
        bonus = shield.ac if proficient(who, shield) else shield.ac - 1
        bonus = min(bonus, shield.ceiling - worn)
        if bonus > 0:
            terms.append(Term(item.name, bonus))
    return terms


def _armor_against(piercing: Piercing, ac: int) -> int:
    """Return how much of an Armor Class counts against an attack."""
    match piercing:
        case "plain":
            return ac
        case "penetrating":
            return ac // 2
        case "breaching":
            return 0
        case "glancing":
            # Half as much again, rounded up.
            return (3 * ac + 1) // 2


def hit_class(
    rules: Rules,
    who: Adventurer,
    piercing: Piercing = "plain",
    buckler: bool = False,
    situations: Collection[str] = ("attack", "melee"),
) -> list[Term]:
    """List what an attack on them must exceed."""
    return list(_hit_class(rules, who, piercing, buckler, frozenset(situations)))


@by_build
def _hit_class(
    rules: Rules, who: Adventurer, piercing: Piercing, buckler: bool, situations: frozenset[str]
) -> Sequence[Term]:
    unarmored = who.block.hc - who.block.ac if who.block else rules.hit_class
    armor = armor_class(who, buckler)
    ac = total(armor)
    terms = [Term("size", unarmored + who.extra_hc), *armor]
    terms += nonzero_terms(Term(piercing.title(), _armor_against(piercing, ac) - ac))
    if who.effects_marked("dual hc") and who.weapon_pair:
        terms.append(Term("two weapons", 1))
    if who.lasting:
        terms += reading.hit_class_terms(who, total(terms), situations)
    return terms + who.modifiers("defense")


def metal_touched(who: Adventurer) -> list[Belonging]:
    """List the metal that they wield or wear, unless they are gloved. A bow's is only in its arrows."""
    if "gloved" in who.effects:
        return []
    used = [*who.in_use("armor"), *who.in_use("shield")]
    if "disarmed" not in who.effects:
        used += [weapon for weapon in who.in_use("weapon") if weapon.gear.thrown or not weapon.gear.ranged]
    return [item for item, gear in used if gear.metal]


def trait_level(who: Adventurer) -> int:
    return sum(held.quirk.level for held in who.quirks if held.sort == "trait")


def xp_needed(table: EmpressTable, who: Adventurer, level: int) -> int:
    """Return the XP that a level takes. Traits move each threshold but the first, never out of order."""
    rules = table.rules
    printed = rules.mended_xp if "mended-xp" in table.options else rules.xp
    trait_xp = rules.trait_xp * trait_level(who)
    without_traits = 0
    needed = 0
    for step in range(1, level + 1):
        if step <= len(printed):
            without_traits = printed[step - 1]
        else:
            without_traits += rules.xp_step * step
        needed = without_traits if step == 1 else max(needed + 1, without_traits + trait_xp * step)
    return needed


def xp(who: Adventurer) -> int | float:
    """Return their XP, rounded down to hundredths so that it never shows a threshold not yet reached."""
    if who.played % HOUR == 0:
        return who.played // HOUR
    return int(Fraction(who.played, HOUR) * 100) / 100


def level_due(table: EmpressTable, who: Adventurer) -> bool:
    return who.pc and xp(who) >= xp_needed(table, who, who.level + 1)


def class_levels(who: Adventurer) -> dict[str, int]:
    """Count their levels in each class, in the order that the classes were first taken."""
    return {level.calling: who.levels_in(level.calling) for level in who.levels}


def classes_of(who: Adventurer) -> str:
    """Describe their levels, as in "warrior 2, mystic 1"."""
    if not who.levels:
        return "level 0"
    return ", ".join(f"{class_name} {count}" for class_name, count in class_levels(who).items())


@by_build
def casting_modifier(rules: Rules, who: Adventurer, class_name: str) -> Sequence[Term]:
    levels = Term(f"{class_name} levels", who.levels_in(class_name))
    return nonzero_terms(levels, modifier(rules, who, rules.classes[class_name].leans_on))


def situations_of(who: Adventurer) -> list[str]:
    """List the situations that change a roll of theirs."""
    situations = {effect.source for effect in who.effects_marked("hex")}
    for held in who.quirks:
        situations.update(edge.when for edge in held.quirk.edges if edge.on != "encounters")
    situations.update(reading.named_situations(who))
    situations.discard("")
    return sorted(situations)
