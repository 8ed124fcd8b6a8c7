"""Making and logging a roll, with all that bears on it: quirks, hexes and Luck."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from engine.core.check import Check, Result, Term, Throw, counting, flat, total
from engine.core.context import CheckReached
from engine.core.text import folded
from engine.dice.expression import Pool
from engine.empress.arguments import GRADES, PLAIN, Asked
from engine.empress.character.derived import TOP_SKILL, modifier, modifier_of, save_bonus, skill_level, titled
from engine.empress.checks.kinds import Joint, Natural, Under, botched
from engine.empress.content import Ability, RollKind
from engine.empress.events import Chanced
from engine.empress.state import Adventurer, EmpressContext, EmpressScene
from engine.tracker.state import Effect, Target
from engine.tracker.time import effects

D20 = Pool(1, 20)
_TARGETS: dict[RollKind, tuple[Target, ...]] = {
    "attack": ("rolls", "attack"),
    "save": ("rolls", "save"),
    "check": ("rolls",),
    "damage": ("damage",),
    "skill": (),
}


def foresee(
    ctx: EmpressContext,
    first: Check,
    odds: Fraction | None = None,
    words: str = "",
    ruling: bool | None = None,
) -> None:
    """Answers `odds` here, for a verb whose first roll does not decide it alone, or comes late."""
    if ctx.odds_only:
        raise CheckReached(
            first if odds is None else Joint(first.side, first.against, ruling=ruling, odds=odds, words=words)
        )


def situations(scene: EmpressScene, who: Adventurer, asked: Asked = PLAIN) -> set[str]:
    """Those named for this roll, and those that an effect of the same name keeps up."""
    active = {*map(folded, asked.situation), *(folded(one.name) for one in who.effects.values())}
    return active | {"charisma"} if active & set(scene.table.rules.social) else active


def hexes(scene: EmpressScene, who: Adventurer, kind: RollKind, asked: Asked) -> list[Effect]:
    return [
        one
        for one in who.marked("hex")
        if (kind in one.marks or ("any" in one.marks and kind != "damage"))
        and (not one.source or folded(one.source) in situations(scene, who, asked))
    ]


def _edges(
    scene: EmpressScene, who: Adventurer, kind: RollKind, ability: Ability | None, asked: Asked
) -> Iterable[Term]:
    active, rules = situations(scene, who, asked), scene.table.rules
    edges = [(one, edge) for one in who.quirks for edge in one.quirk.edges if folded(edge.when) in active]
    for one, edge in edges:
        if edge.on == "dexterity" == ability:
            score = who.current("dexterity")
            yield Term(one.quirk.name, modifier_of(rules, score + edge.by) - modifier_of(rules, score))
        elif edge.on in _TARGETS[kind] or (edge.on == ability == "spirit" and kind == "check"):
            yield Term(one.quirk.name, edge.by)


def _luck(scene: EmpressScene, who: Adventurer, kind: RollKind) -> Term:
    if not scene.ctx.amendments:
        return Term("Luck", 0)
    nth = 1 + sum(isinstance(one, Chanced) and (one.who, one.kind) == (who.id, kind) for one in scene.events)
    spent = (one.way.split() for one in scene.ctx.amendments if (one.who, one.nth) == (who.id, nth))
    return Term("Luck", sum(int(points) for way, points in spent if way == kind))


def bearing(
    scene: EmpressScene, who: Adventurer, kind: RollKind, ability: Ability | None = None, asked: Asked = PLAIN
) -> list[Term]:
    """All that helps or hinders a roll beyond its own bonus."""
    who = scene[who]
    if not (who.effects or who.quirks or asked.mod or scene.ctx.amendments):
        return []
    return counting(
        *who.modifiers(*_TARGETS[kind]),
        *(_edges(scene, who, kind, ability, asked) if who.quirks else ()),
        *(Term(one.name, one.marks["hex"]) for one in hexes(scene, who, kind, asked)),
        Term("modifier", asked.mod),
        _luck(scene, who, kind),
    )


def rolled(
    scene: EmpressScene, who: Adventurer, kind: RollKind, throw: Throw, chanced: Chanced | None = None
) -> None:
    """Leaves the roll open to Luck, and uses up the hexes that bore on it."""
    scene.events.append(chanced or Chanced(who.id, kind))
    use_hexes(scene, who, throw)


def use_hexes(scene: EmpressScene, who: Adventurer, throw: Throw) -> None:
    for one in scene[who].marked("hex"):
        if "permanent" not in one.marks and any(term.name == one.name for term in throw.terms):
            effects.take_off(scene, who, one)


def shortfall(check: Check, result: Result) -> int:
    """The Luck that would turn a failure, or 0 if none would."""
    if result.success or result.ruled or (isinstance(check, Natural) and botched(result)):
        return 0
    return result.margin if isinstance(check, Under) else check.needs - result.margin


def outcome(check: Check, result: Result) -> str:
    if isinstance(check, Natural) and (check.critical(result) or botched(result)):
        return "Critical success" if result.success else "Critical failure"
    return "Success" if result.success else "Failure"


def make(
    scene: EmpressScene, who: Adventurer, kind: RollKind | None, check: Check, task: str, secret: bool = False
) -> Result:
    """Rolls and logs it. With no `kind` it is a Luck test, which neither Luck nor a hex can touch."""
    result, under = scene.resolve(check), isinstance(check, Under)
    words = outcome(check, result) + ", as ruled" * (under and result.ruled)
    scene.say(
        "under" if under else "over",
        who,
        result=result,
        secret=secret,
        task=task,
        outcome=words,
        when=scene.when,
    )
    if kind is None:
        scene.events.append(Chanced(who.id, "luck test"))
    else:
        chanced = Chanced(who.id, kind, shortfall(check, result), f"pass the {task}", result.ruled)
        rolled(scene, who, kind, result.throw, chanced)
    return result


def save_check(
    scene: EmpressScene, who: Adventurer, ability: Ability, dc: int, asked: Asked = PLAIN
) -> Natural:
    terms = [
        *save_bonus(scene.table.rules, scene[who], ability),
        *bearing(scene, who, "save", ability, asked),
    ]
    return Natural(scene.side(who, f"{ability.title()} save", D20, terms), dc, ruling=asked.result)


def save(
    scene: EmpressScene, who: Adventurer, ability: Ability, dc: int, against: str = "", asked: Asked = PLAIN
) -> Result:
    """What it is `against` counts as a situation."""
    task = f"{ability.title()} save{f' ({against})' * bool(against)}"
    asked = asked.during(against) if against else asked
    return make(scene, who, "save", save_check(scene, who, ability, dc, asked), task)


def skill_bonus(scene: EmpressScene, who: Adventurer, skill: str | None) -> Term:
    level = skill_level(scene.table.rules, who, skill) if skill else 0
    return Term(titled(skill or ""), level if level > 1 else 0)


def ability_check(
    scene: EmpressScene,
    who: Adventurer,
    ability: Ability,
    dc: int,
    skill: str | None = None,
    asked: Asked = PLAIN,
) -> Check:
    own = counting(modifier(scene.table.rules, scene[who], ability), skill_bonus(scene, who, skill))
    terms = [*own, *bearing(scene, who, "check", ability, asked)]
    return Check(scene.side(who, f"{ability.title()} check", D20, terms), dc, ruling=asked.result)


def skill_check(
    scene: EmpressScene,
    who: Adventurer,
    skill: str,
    grade: str = "normal",
    asked: Asked = PLAIN,
    level: int | None = None,
) -> Under:
    """Level 6 fails only on two sixes, and level 0 passes only on two ones."""
    level = skill_level(scene.table.rules, scene[who], skill) if level is None else level
    dice = {0: Pool(2, 6, keep=1), TOP_SKILL: Pool(2, 6, keep=-1)}.get(level, Pool(1, 6))
    terms = [Term(term.name, -term.value) for term in bearing(scene, who, "skill", None, asked)]
    doomed = asked.result is None and any(one.quirk.fails == skill for one in who.quirks)
    side = scene.side(who, titled(skill), dice, terms)
    return Under(
        side,
        max(1, min(level, TOP_SKILL - 1)),
        ruling=False if doomed else asked.result,
        trials=GRADES[grade],
    )


def use_skill(
    scene: EmpressScene, who: Adventurer, skill: str, grade: str = "normal", asked: Asked = PLAIN
) -> Result:
    return make(scene, who, "skill", skill_check(scene, who, skill, grade, asked), f"{titled(skill)} check")


def luck_terms(scene: EmpressScene, who: Adventurer, asked: Asked = PLAIN) -> list[Term]:
    active = situations(scene, who, asked)
    auras = {
        one.quirk.name: edge.by
        for bearer in scene.table.characters.values()
        for one in bearer.quirks
        for edge in one.quirk.edges
        if edge.on == "luck" and (bearer.id == who.id or (edge.aura and folded(edge.when) in active))
    }
    omens = (Term(name, by) for name, by in sorted(auras.items()))
    return [Term("Luck", scene[who].current("luck")), *counting(*omens, Term("modifier", asked.mod))]


def luck_test(scene: EmpressScene, who: Adventurer, asked: Asked = PLAIN) -> Result:
    terms = luck_terms(scene, who, asked)
    check = Under(scene.side(who, "Luck test", D20), total(terms) - 1, ruling=asked.result)
    return make(
        scene, who, None, replace(check, target_terms=(*terms, Term("to be under it", -1))), "Luck test"
    )


def halved(roll: Throw) -> Throw:
    return flat((roll.total + 1) // 2, working=f"half of {roll.total}")
