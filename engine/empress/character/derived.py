"""A character's numbers, each as the terms that make it."""

from fractions import Fraction

from engine.core.check import Term, counting, total
from engine.core.text import hyphenated
from engine.empress.content import Ability, Gear, Piercing, Rules
from engine.empress.state import Adventurer, EmpressTable
from engine.tracker.time.durations import HOUR

TOP_SKILL = 6


def titled(key: str) -> str:
    return key.replace("-", " ").capitalize()


def modifier_of(rules: Rules, score: int) -> int:
    for up_to, by in rules.modifiers:
        if score <= up_to:
            return by
    return rules.modifiers[-1][1]


def modifier(rules: Rules, who: Adventurer, ability: Ability) -> Term:
    return Term(ability.title(), modifier_of(rules, who.current(ability)))


def _fighting(rules: Rules, who: Adventurer) -> Term:
    fights = sum(rules.classes[one.calling].fights for one in who.levels) if who.levels else 0
    return Term("warrior levels", fights)


def attack_modifier(rules: Rules, who: Adventurer, ability: Ability) -> list[Term]:
    """Power with Toughness, and Aim with Dexterity."""
    own = Term("their own", who.block.attack) if who.block else Term("having a level", min(1, who.level))
    return counting(own, _fighting(rules, who), modifier(rules, who, ability))


def initiative(rules: Rules, who: Adventurer) -> list[Term]:
    own = Term("their own", who.block.init_bonus if who.block else 0)
    return counting(own, _fighting(rules, who), *who.modifiers("initiative"))


def save_bonus(rules: Rules, who: Adventurer, ability: Ability) -> list[Term]:
    levels = sum(ability in rules.classes[one.calling].saves for one in who.levels) + who.saves.get(
        ability, 0
    )
    return counting(
        modifier(rules, who, ability),
        Term("levels", levels),
        Term("their own", who.block.save if who.block else 0),
    )


def movement(rules: Rules, who: Adventurer) -> list[Term]:
    base = Term("feet a round", who.block.move if who.block else rules.move)
    return [base, *counting(*(Term(one.quirk.name, one.quirk.move) for one in who.quirks))]


def skill_terms(rules: Rules, who: Adventurer, skill: str) -> list[Term]:
    found = [Term("training", who.skills.get(skill, 1))]
    for one in who.quirks:
        if one.quirk.asks == "skill" and hyphenated(one.detail) == skill:
            every = one.quirk.perks.get("skill_every")
            found += counting(
                Term(one.quirk.name, one.quirk.perks.get("skill", 0) + (who.level // every if every else 0))
            )
    if skill == "arcana":
        magician = sum(bool(rules.classes[one.calling].magic) for one in who.levels)
        found += counting(Term("magician levels", magician // 2))
    return found


def skill_level(rules: Rules, who: Adventurer, skill: str) -> int:
    return min(TOP_SKILL, total(skill_terms(rules, who, skill)))


def notable_skills(rules: Rules, who: Adventurer) -> list[str]:
    """Those not at level 1."""
    gifts = (hyphenated(one.detail) for one in who.quirks if one.quirk.asks == "skill")
    return [key for key in sorted({*who.skills, *gifts, "arcana"}) if skill_level(rules, who, key) != 1]


def proficient(who: Adventurer, gear: Gear) -> bool:
    known = {"unarmed", *who.proficiencies}
    return not who.pc or bool(known & {gear.name.lower(), *gear.groups})


def pairing(first: Gear, second: Gear) -> str:
    """The proficiency in wielding these two together."""
    return "+".join(sorted((first.name.lower(), second.name.lower())))


def armor_class(who: Adventurer, buckler: bool = False) -> list[Term]:
    """A buckler counts only against the one attack that it is raised for."""
    found = counting(
        Term("own armor", who.block.ac if who.block else 0),
        *(Term(one.quirk.name, one.quirk.ac) for one in who.quirks),
        *(Term(item.name, gear.ac) for item, gear in who.in_use("armor")),
    )
    worn = total(found)
    for item, shield in who.in_use("shield"):
        if buckler or shield.size != "buckler":
            bonus = shield.ac - (not proficient(who, shield))
            found += counting(Term(item.name, max(worn, min(worn + bonus, shield.ceiling)) - worn))
    return found


def hit_class(
    rules: Rules, who: Adventurer, piercing: Piercing = "plain", buckler: bool = False
) -> list[Term]:
    worn = armor_class(who, buckler)
    ac = total(worn)
    left = {"plain": ac, "penetrating": ac // 2, "breaching": 0, "glancing": (3 * ac + 1) // 2}[piercing]
    size = Term("size", (who.block.hc - who.block.ac if who.block else rules.hit_class) + who.extra_hc)
    dual = Term("two weapons", 1 if who.effects and who.marked("dual hc") and who.pair else 0)
    return [size, *worn, *counting(Term(piercing.title(), left - ac), dual), *who.modifiers("defense")]


def trait_level(who: Adventurer) -> int:
    return sum(one.quirk.level for one in who.quirks if one.sort == "trait")


def xp_needed(table: EmpressTable, who: Adventurer, level: int) -> int:
    rules, needed, plain = table.rules, 0, 0
    printed = rules.mended_xp if "mended-xp" in table.options else rules.xp
    for step in range(1, level + 1):
        plain = printed[step - 1] if step <= len(printed) else plain + rules.xp_step * step
        needed = plain if step == 1 else max(needed + 1, plain + rules.trait_xp * trait_level(who) * step)
    return needed


def xp(who: Adventurer) -> int | float:
    hours = Fraction(who.played, HOUR)
    # Down, so that it never shows a threshold that is not reached.
    return int(hours) if hours.denominator == 1 else int(hours * 100) / 100


def level_due(table: EmpressTable, who: Adventurer) -> bool:
    return who.pc and xp(who) >= xp_needed(table, who, who.level + 1)


def classes_of(who: Adventurer) -> str:
    callings = dict.fromkeys(one.calling for one in who.levels)
    return ", ".join(f"{one} {who.levels_in(one)}" for one in callings) or "level 0"


def casting_modifier(rules: Rules, who: Adventurer, calling: str) -> list[Term]:
    levels = Term(f"{calling} levels", who.levels_in(calling))
    return counting(levels, modifier(rules, who, rules.classes[calling].leans_on))


def situations_of(who: Adventurer) -> list[str]:
    """Those that change a roll of theirs."""
    edges = (edge.when for one in who.quirks for edge in one.quirk.edges)
    return sorted({*edges, *(effect.source for effect in who.marked("hex"))} - {""})
