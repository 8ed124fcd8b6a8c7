"""What befalls one target of a spell: damage, healing, death, and the rest of an `Outcome`."""

from engine.core.check import Throw, flat_throw
from engine.dice.expression import Expression, Pool, Quotient, Sum
from engine.empress.character import creatures
from engine.empress.checks import rolls
from engine.empress.checks.modifiers import roll_modifiers
from engine.empress.content import Spell
from engine.empress.events import LuckOpening
from engine.empress.health import abilities, damage
from engine.empress.lasting import guards, harm
from engine.empress.magic.amounts import amount_at, grows
from engine.empress.magic.release import durations
from engine.empress.magic.release.moment import Release
from engine.empress.magic.vocabulary import Outcome
from engine.empress.state import Adventurer


def damage_dice(spell: Spell, outcome: Outcome, level: int) -> Expression:
    """Return the damage of one of a spell's outcomes, or of the spell itself, at a caster's level."""
    dice = amount_at(outcome.damage, level)
    if outcome is spell and spell.per_level and not grows(spell.damage) and level > 1:
        return Sum((dice,) * level)
    return dice


def share_of(dice: Expression, place: int, shares: int) -> Expression:
    """Return one target's share of damage that is split. Dice left over go to those named first."""
    if not isinstance(dice, Pool) or dice.keep:
        return Quotient(dice, shares)
    count, left_over = divmod(dice.count, shares)
    if place < left_over:
        count += 1
    return Pool(count, dice.sides, explodes=dice.explodes, modifiers=dice.modifiers) if count else 0


def dice_against(release: Release, outcome: Outcome, target: Adventurer) -> Expression:
    """Return the damage dice that are rolled for one target."""
    dice = damage_dice(release.spell, outcome, release.level)
    if not _is_split(release):
        return dice
    targets = release.casting.targets
    return share_of(dice, targets.index(target.id), len(targets))


def _is_split(release: Release) -> bool:
    return release.spell.splits and len(release.casting.targets) > 1


def roll_damage(release: Release, outcome: Outcome, target: Adventurer) -> Throw:
    """Return an outcome's damage, which is rolled once for all unless the spell splits it."""
    scene = release.scene
    caster = release.caster
    if _is_split(release) or id(outcome) not in release.damages:
        dice = dice_against(release, outcome, target)
        roll = scene.throw(caster, "damage", dice, roll_modifiers(scene, caster, "damage"))
        rolls.record_roll(scene, caster, roll, LuckOpening(caster.id, "damage"))
        release.damages[id(outcome)] = roll
    return release.damages[id(outcome)]


def damage_situations(release: Release) -> set[str]:
    """Return the situations of a spell's damage, on which a target's wards may depend."""
    spell = release.spell
    own = {"spell", spell.name, *spell.tags, *release.asked.situation}
    return own | guards.situations_of_source(release.caster)


def hurt(release: Release, outcome: Outcome, target: Adventurer, saved: bool) -> None:
    """Deal an outcome's damage to someone, or what their save leaves of it."""
    scene = release.scene
    if not outcome.damage or (saved and not outcome.half) or target not in scene:
        return
    roll = roll_damage(release, outcome, target)
    situations = damage_situations(release)
    dice = dice_against(release, outcome, target)
    if creatures.is_any_of(scene.table.rules, target, outcome.double_against):
        roll = harm.by_the_die(scene[target], roll, situations, dice)
        dice = 0
        roll = flat_throw(2 * roll.total, working=f"twice {roll.total}")
    before = scene[target]
    roll = damage.deal_damage(scene, target, roll, situations, half=saved, dice=dice)
    if outcome.drains and before.lost != "dead" and scene[release.caster].lost != "dead":
        damage.heal(scene, release.caster, flat_throw(roll.total))


def apply_side_effects(release: Release, outcome: Outcome, target: Adventurer) -> None:
    """Do to someone all of an outcome but its damage and the effect that it leaves."""
    scene = release.scene
    if target not in scene:
        return
    is_tended = outcome is release.spell and release.spell.tends
    if outcome.heals and not is_tended and scene[target].lost != "dead":
        roll = scene.throw(release.caster, "healing", amount_at(outcome.heals, release.level))
        damage.heal(scene, target, roll)
    for ability, points in outcome.loses.items():
        abilities.harm_abilities(scene, target, [ability], flat_throw(points), "loss", release.spell.name)
    if outcome.kills:
        before = scene[target]
        abilities.die_or_go_mad(scene, before, "toughness")
        abilities.settle_status(scene, before)
        durations.break_concentration(scene, target)
    if (outcome.cures or outcome.dispels) and target in scene:
        durations.end_effects(release, outcome, target)


def roll_for_the_gm(release: Release, outcome: Outcome) -> None:
    """Work out the amounts that an outcome leaves to the GM to use, and log them."""
    for counts, amount in outcome.rolls.items():
        throw = release.scene.throw(release.roller, counts, amount_at(amount, release.level))
        release.note(counts, str(throw))


def give_hit_points(release: Release, target: Adventurer) -> None:
    """Move the caster's own hit points to someone: as many as were named, or as help and leave one."""
    scene = release.scene
    caster = scene[release.caster]
    wanted = release.casting.points or min(target.max_hp - scene[target].hp, caster.hp - 1)
    points = min(wanted, caster.hp)
    if points <= 0 or target.id == caster.id or scene[target].lost == "dead":
        release.passes_over(target, "no hit points can pass to them")
        return
    # What is given is their own, so no ward and no temporary hit point stands in the way.
    scene.change(caster, hp=caster.hp - points, hurt_at=scene.table.clock)
    scene.say("privately", caster, deed=f"gives up hit points: {caster.hp} → {caster.hp - points}")
    abilities.settle_status(scene, caster)
    damage.heal(scene, target, flat_throw(points))
