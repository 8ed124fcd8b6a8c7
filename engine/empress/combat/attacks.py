"""Attacking, and all that follows from the roll."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Any, get_args

from msgspec.structs import replace

from engine.core.check import Result, Throw
from engine.core.commands.kinds import OneOf, Whole, YesNo
from engine.empress.arguments import ASKED, SAVE, Asked, Who, Whom
from engine.empress.character.gear import Arm, arm_called, arms
from engine.empress.checks import occasions as trials
from engine.empress.checks import rolls
from engine.empress.checks.kinds import Natural, botched
from engine.empress.combat import loading
from engine.empress.combat.attack_roll import CONTACT, Strike, attack_check, band, feat_margin, roll_damage
from engine.empress.combat.initiative import has_acted, take_action
from engine.empress.content import Ability, Piercing
from engine.empress.events import Chanced
from engine.empress.health import ailments
from engine.empress.health.abilities import require_able
from engine.empress.health.damage import wound
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd, Suggested
from engine.tracker.fight import turns
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.words import counted

verb = SceneVerbs()

FEATS = ("trivial", "minor", "major", CONTACT)
Foes = Annotated[list[Adventurer], Crowd(), "Foes within reach"]


def weapon_names(scope: EmpressScope) -> Iterable[str]:
    return (arm.name for who in scope.table.roster() for arm in arms(scope.table.rules, who))


def _tricks(scope: EmpressScope) -> Iterable[str]:
    return (name for who in scope.table.roster() for name in who.specializations)


def declared(table: EmpressTable, who: Adventurer, weapon: str | None = None, **how: Any) -> Strike:
    """With no weapon named, whatever they have in hand."""
    if weapon:
        return Strike(arm_called(table.rules, who, weapon), **how)
    return Strike(
        arms(table.rules, who)[0],
        Arm(pair[1][0].name, pair[1][1], pair[1][0]) if (pair := who.pair) else None,
        **how,
    )


def _allow(scene: EmpressScene, targets: Sequence[Adventurer], strike: Strike) -> None:
    ctx, gear, at = scene.ctx, strike.arm.gear, band(scene.table.rules, strike)
    ctx.require(at < 3, f"The {gear.name} reaches {max(gear.ranges or [0])} feet.")
    ctx.require(
        gear.ranged or (strike.range or 0) <= scene.table.rules.melee_range * (1 + gear.reach),
        f"The {gear.name} cannot reach that far.",
    )
    most = min(at, 2) + 2 if gear.scatters else 1
    ctx.require(
        len(targets) <= most,
        f"The {gear.name} can hit {counted(most, 'target')}{' at that range' * gear.scatters}.",
    )
    for target in targets:
        ctx.require(target.lost != "dead", f"{target.name} is dead.")
    if strike.buckler:
        target, fight = scene[targets[0]], scene.table.fight
        if not any(shield.size == "buckler" for _, shield in target.in_use("shield")):
            raise Illegal(f"{target.name} has no buckler in hand.")
        ctx.require(
            not fight or target.warded != fight.round, f"{target.name} has used the buckler in this round."
        )
        ctx.require(
            not strike.backstab and target.able, "A buckler wards only an attack that is seen coming."
        )
        scene.change(target, warded=fight.round if fight else 0)


def _dares(scene: EmpressScene, who: Adventurer, check: Natural) -> bool:
    """A mark may call for a save before the first attack of a fight."""
    pending = [] if scene[who].braced else [trial for _, trial in trials.on(scene, who, "first attack")]
    if not pending:
        return True
    saves = (rolls.save_check(scene, who, one.save, one.dc).chance for one in pending if one.save)
    rolls.foresee(
        scene.ctx,
        check,
        prod(saves, start=Fraction(1)) * check.chance,
        f"their mark's save, then {check}",
        check.ruling,
    )
    return scene.change(
        who, braced=check.ruling is not None or all(trials.occasion(scene, who, "first attack"))
    ).braced


def strike_at(scene: EmpressScene, who: Adventurer, targets: Sequence[Adventurer], strike: Strike) -> None:
    _allow(scene, targets, strike)
    check, start = attack_check(scene, who, targets[0], strike), len(scene.events)
    if loading.bursts(scene, who, strike.arm, check) or not _dares(scene, who, check):
        return
    result, first = scene.resolve(check), len(scene.events)
    checks = [
        check,
        *(replace(attack_check(scene, who, target, strike), side=check.side) for target in targets[1:]),
    ]
    results = [one.judged(result.throw) for one in checks]
    for target, one, rolled in zip(targets, checks, results, strict=True):
        _tell(scene, who, target, strike, one, rolled)
    # Before any mark's save, since programs read a command's first result.
    scene.events[start:] = [*scene.events[first:], *scene.events[start:first]]
    rolls.rolled(scene, who, "attack", result.throw, _chanced(scene, who, strike, checks[0], result))
    for aim in scene[who].marked("aim"):
        effects.take_off(scene, who, aim)
    blows: dict[bool, Throw] = {}
    for target, one, rolled in zip(targets, checks, results, strict=True):
        before, critical = scene[target], one.critical(rolled)
        if rolled.success and not strike.harmless:
            blows[critical] = blows.get(critical) or roll_damage(scene, who, target, strike, critical)
            wound(scene, target, blows[critical])
        _follow_through(scene, who, before, strike, one, rolled, blows.get(critical))
    if botched(result):
        _fumble(scene, who)
    loading.used(scene, who, strike.arm)


def _tell(
    scene: EmpressScene, who: Adventurer, target: Adventurer, strike: Strike, check: Natural, result: Result
) -> None:
    if scene.ctx.unlogged:
        return
    assert isinstance(check.against, int)
    words = (
        "Critical hit"
        if check.critical(result)
        else "Hit"
        if result.success
        else "Fumble"
        if botched(result)
        else "Miss"
    )
    words += ", as ruled" * result.ruled
    scene.say(
        "attack", who, target, result=result, weapon=strike.name, needs=check.against + 1, outcome=words
    )


def _chanced(scene: EmpressScene, who: Adventurer, strike: Strike, check: Natural, result: Result) -> Chanced:
    if result.success and strike.feat and not result.ruled and result.throw.natural != 20:
        short = feat_margin(scene.table.rules, who, strike) + check.needs - result.margin
        return Chanced(who.id, "attack", max(0, short), "reach the feat")
    return Chanced(who.id, "attack", rolls.shortfall(check, result), "hit", result.ruled)


def _follow_through(
    scene: EmpressScene,
    who: Adventurer,
    before: Adventurer,
    strike: Strike,
    check: Natural,
    result: Result,
    blow: Throw | None,
) -> None:
    target, dc = scene[before], result.throw.total
    wounded = bool(result.success and blow and blow.total > before.hp + before.temp_hp)
    if strike.feat and target.lost != "dead":
        name = strike.trick or (CONTACT if strike.feat == CONTACT else f"the {strike.feat} feat")
        margin = feat_margin(scene.table.rules, who, strike)
        reached = result.success if result.ruled else check.reaches(result.throw.natural, margin)
        sure = not target.able or (wounded and strike.feat == CONTACT)
        if reached and (sure or not rolls.save(scene, target, strike.resist, dc, name).success):
            scene.say("upon", who, target, deed=f"brings off {name} against")
        elif reached:
            scene.say("upon", target, who, deed=f"withstands {name} by")
        elif result.success:
            scene.say("upon", who, target, deed=f"falls short of {name} against")
    venomous = who.venom and result.success and not strike.arm.item and target.lost != "dead"
    if (
        who.venom
        and venomous
        and (wounded or not rolls.save(scene, target, "dexterity", dc, CONTACT).success)
    ):
        ailments.expose(scene, target, who.venom)
    if who.quirks and result.success and blow and who.side != target.side:
        trials.occasion(scene, who, "kill" if scene[target].lost == "dead" else "wound")


def _fumble(scene: EmpressScene, who: Adventurer) -> None:
    saved = rolls.save(scene, who, "dexterity", scene.table.rules.fumble_dc, "fumble")
    if not saved.success:
        deed = "hits an ally or themselves" if botched(saved) else "has a mishap"
        scene.say("does", who, deed=f"{deed}, as the GM decides")


def _all_attacks(
    scene: EmpressScene, who: Adventurer, targets: Sequence[Adventurer], weapon: str | None, **how: Any
) -> None:
    """They stop when the target goes down."""
    times = who.block.attacks if who.block else 1
    if times != 1 and declared(scene.table, who, weapon).arm.item:
        times = 1
    scene.ctx.require(times, f"{who.name} has no attack.")
    for nth in range(times or 1):
        if not nth or scene[targets[0]].status == targets[0].status:
            strike = declared(scene.table, scene[who], weapon, **how | ({"buckler": False} if nth else {}))
            strike_at(scene, scene[who], targets, strike)


@verb("Attack", rule="E41, E52, E55, E57, E63, E72", more=ASKED)
def attack(
    scene: EmpressScene,
    who: Whom,
    target: Annotated[list[Adventurer], Crowd(), "Target, or several for shot"],
    *,
    with_: Annotated[str | None, Suggested(weapon_names), "Weapon, if not in hand"] = None,
    range_: Annotated[int | None, Whole(0), "Distance in feet"] = None,
    feat: Annotated[str | None, OneOf("feat", FEATS), "Feat"] = None,
    trick: Annotated[str | None, Suggested(_tricks), "What the feat is"] = None,
    resist: Annotated[Ability, SAVE, "The save against it"] = "dexterity",
    harmless: Annotated[bool, YesNo(), "Forgo the damage"] = False,
    backstab: Annotated[bool, YesNo(), "From surprise"] = False,
    second_rank: Annotated[bool, YesNo(), "From the second rank"] = False,
    buckler: Annotated[bool, YesNo(), "Their buckler wards it"] = False,
    piercing: Annotated[Piercing | None, OneOf("kind", get_args(Piercing)), "Against armor"] = None,
    **more: Any,
) -> None:
    """A d20, or a d16 if untrained, to exceed Hit Class. A critical does top damage; a natural 1 fumbles."""
    table = scene.table
    if trick and not feat:
        raise Malformed("trick= names a feat. Give its size too, as feat=trivial, minor or major.")
    how: dict[str, Any] = {
        "range": range_,
        "feat": feat,
        "trick": trick or "",
        "resist": resist,
        "harmless": harmless,
    }
    how |= {"backstab": backstab, "piercing": piercing, "asked": Asked(**more)}
    for nth, one in enumerate(who):
        if nth and scene[target[0]].status != target[0].status:
            break
        if second_rank and (gear := declared(table, one, with_).arm.gear):
            scene.ctx.require(
                gear.reach or gear.ranged, f"The {gear.name} does not reach from the second rank."
            )
        if table.fight and not one.braced and trials.on(scene, one, "first attack"):
            scene.ctx.require(
                one.spent != table.fight.round, f"{one.name}'s mark holds them back until the next round."
            )
        take_action(scene, one)
        _all_attacks(scene, one, target, with_, buckler=buckler and not nth, **how)


def _seize_on(scene: EmpressScene, who: Adventurer, foes: list[Adventurer], deed: str, free: bool) -> None:
    require_able(scene, who)
    scene.say("does", who, deed=deed)
    if scene.table.fight and scene.table.fight.turn == who.id:
        scene.change(who, spent=scene.table.fight.round)
    for foe in foes:
        ready = foe.id != who.id and foe.able and (free or not has_acted(scene.table, foe))
        if not (ready and scene[who].able and (not foe.block or foe.block.attacks)):
            continue
        melee = next(arm for arm in arms(scene.table.rules, foe) if not arm.gear.ranged)
        strike = declared(scene.table, foe, None if melee == arms(scene.table.rules, foe)[0] else melee.name)
        strike_at(scene, foe, [scene[who]], strike)
        if not free and (fight := scene.table.fight):
            scene.change(foe, spent=fight.round)
            if fight.turn != foe.id and not foe.sitting_out:
                turns.use_up(scene, foe)


@verb("Pull out of melee", rule="E54")
def withdraw(scene: EmpressScene, who: Who, foes: Foes) -> None:
    """Each of those foes who has yet to act attacks at once, and that is their action for the round."""
    _seize_on(scene, who, foes, "pulls away", free=False)


@verb("Move past foes", rule="E54")
def rush(scene: EmpressScene, who: Who, foes: Foes) -> None:
    """Each of those foes makes one free attack."""
    _seize_on(scene, who, foes, "rushes past", free=True)
