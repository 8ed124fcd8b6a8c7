"""What stands between an attacker and a target under lasting effects: sight, sanctuary and doubles."""

from fractions import Fraction

from engine.core.check import Term
from engine.core.text import folded, hyphenated
from engine.dice.expression import Pool
from engine.empress.arguments import NO_ADJUSTMENTS
from engine.empress.character import creatures
from engine.empress.character.gear import Arm
from engine.empress.checks import rolls
from engine.empress.lasting import reading
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.lasting import Saving
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect

# House rules, since the text has no numbers for these.
AGAINST_UNSEEN = -4
WHILE_UNSEEN = 2
AGAINST_HELPLESS = 4

GREAT_HIT_DICE = 4
"""A monster with this many counts as a "great monster", whose teeth and claws pass some wards."""


def is_weapon(scene: EmpressScene, arm: Arm) -> bool:
    """Say whether an attack is made with a weapon, and not with fists, teeth or claws."""
    if arm.item or arm.gear.metal:
        return True
    return hyphenated(arm.gear.name) in scene.ctx.content.weapons


def situations_of_source(who: Adventurer) -> set[str]:
    """Return the situations that someone brings to their attacks and spells, by what they are."""
    situations: set[str] = set(who.block.kinds if who.block else ())
    if who.spells:
        situations.add("caster")
    if who.block and creatures.hit_dice(who) >= GREAT_HIT_DICE:
        situations.add("great monster")
    return situations


def situations_of_attack(scene: EmpressScene, who: Adventurer, arm: Arm) -> set[str]:
    """Return the situations that the table knows of in someone's attack."""
    situations = {"attack", *situations_of_source(who), *map(folded, arm.gear.groups)}
    situations.add("missile" if arm.gear.ranged else "melee")
    situations.add("weapon" if is_weapon(scene, arm) else "natural")
    return situations


def situations_of_target(who: Adventurer, target: Adventurer) -> set[str]:
    """Return the situations that an attack has by whom it is made on."""
    casters = {effect.spell.caster for effect, _ in who.lasting if effect.spell}
    return {"against its caster"} if target.id in casters else set()


def exposure(who: Adventurer, target: Adventurer, situations: set[str]) -> list[Term]:
    """List what the target's effects add to an attack on them, and what not being seen adds."""
    if who.id == target.id:
        return []
    terms = reading.flat_terms(target, ["attacks against"], situations)
    if helpless := reading.helpless_under(target):
        terms.append(Term(helpless.name, AGAINST_HELPLESS))
    if cloak := _unseen_under(target, who):
        terms.append(Term(cloak.name, AGAINST_UNSEEN))
    if cloak := _unseen_under(who, target):
        terms.append(Term(cloak.name, WHILE_UNSEEN))
    return terms


def _unseen_under(who: Adventurer, watcher: Adventurer) -> Effect | None:
    """Return the effect that hides someone from a watcher. To the blind it makes no difference."""
    for effect, does in who.lasting:
        if does.unseen:
            sees_them = any(sight.sees_unseen for _, sight in watcher.lasting)
            return None if sees_them or reading.is_blind(watcher) else effect
    return None


def saves_against(scene: EmpressScene, who: Adventurer, effect: Effect, ability: Saving) -> bool:
    """Roll a save against an effect. The roll names it, and so is as secret as it is."""
    check = rolls.save_check(scene, who, ability, effect.dc, NO_ADJUSTMENTS.during(effect.name))
    task = f"{ability.title()} save ({effect.name})"
    return rolls.roll_check(scene, who, "save", check, task, effect.secret).success


def _untested_sanctuaries(who: Adventurer, target: Adventurer) -> list[tuple[Effect, Saving]]:
    return [
        (effect, does.sanctuary)
        for effect, does in target.lasting
        if does.sanctuary and who.id != target.id and _save_mark(who) not in effect.marks
    ]


def _save_mark(who: Adventurer) -> str:
    """Name the mark that holds 1 once this attacker has passed a sanctuary's save, or 0 if they failed."""
    return f"save of {who.id}"


def turned_away_by(who: Adventurer, target: Adventurer) -> Effect | None:
    """Return a sanctuary of the target's against which this attacker has failed."""
    for effect, _ in target.lasting:
        if effect.marks and effect.marks.get(_save_mark(who)) == 0:
            return effect
    return None


def chance_past_sanctuary(scene: EmpressScene, who: Adventurer, target: Adventurer) -> Fraction:
    """Return the chance that an attacker passes the saves that they have yet to make."""
    chance = Fraction(1)
    for effect, ability in _untested_sanctuaries(who, target):
        chance *= rolls.save_check(scene, who, ability, effect.dc, NO_ADJUSTMENTS.during(effect.name)).chance
    return chance


def gets_past_sanctuary(scene: EmpressScene, who: Adventurer, target: Adventurer) -> bool:
    """Make the saves that the attacker has yet to make, and say whether all of them passed."""
    if not scene[target].lasting:
        return True
    for effect, ability in _untested_sanctuaries(who, scene[target]):
        start = len(scene.events)
        with scene.ctx.dice.aside():
            passed = saves_against(scene, who, effect, ability)
        scene.conceal_rolls(start, target)
        marks = effect.marks | {_save_mark(who): int(passed)}
        effects.update_effect(scene, target, effect.but(marks=marks))
        if not passed:
            scene.ctx.dice.allow_unused_faces()
            scene.say("upon", who, target, deed="cannot bring themselves to attack")
            return False
    return True


def doubles_of(who: Adventurer) -> int:
    doubles = 0
    for _, does in who.lasting:
        doubles += int(does.doubles)
    return doubles


def chance_past_doubles(target: Adventurer) -> Fraction:
    """Return the chance that a hit finds the target, and none of their doubles."""
    return Fraction(1, 1 + doubles_of(target))


def finds_double(scene: EmpressScene, who: Adventurer, target: Adventurer) -> bool:
    """Roll for which of them a hit has found. A 1 is the real one."""
    doubles = doubles_of(scene[target])
    if not doubles:
        return False
    with scene.ctx.dice.aside():
        found = scene.throw(who, f"1 is {target.name}, the rest are doubles", Pool(1, 1 + doubles)).total
    if found != 1:
        scene.ctx.dice.allow_unused_faces()
    return found != 1


def lose_double(scene: EmpressScene, who: Adventurer) -> None:
    """Take away one double. An effect ends with its last."""
    effect, does = next((effect, does) for effect, does in scene[who].lasting if does.doubles)
    left = int(does.doubles) - 1
    if left:
        effects.update_effect(scene, who, effect.but(does=does.but(doubles=left)))
        scene.say("does", who, secret=effect.secret, deed=f"loses a double, and has {left} left")
    else:
        effects.take_off(scene, who, effect)
