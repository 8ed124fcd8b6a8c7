"""The verbs that attack: on one's own turn, and at someone who pulls away or rushes past."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypedDict, Unpack, get_args

from msgspec.structs import replace

from engine.core.commands.kinds import OneOf, Whole, YesNo
from engine.core.commands.power import Power
from engine.empress.arguments import (
    NO_ADJUSTMENTS,
    ROLL_OPTIONS,
    SAVE,
    RollAdjustments,
    RollOptions,
    Who,
    Whom,
)
from engine.empress.character.gear import Arm, arm_called, arms, has_dropped
from engine.empress.checks import occasions
from engine.empress.combat import compulsions, feats
from engine.empress.combat.attack_roll import CONTACT, Strike
from engine.empress.combat.content import Conduct, Feat
from engine.empress.combat.initiative import has_acted, require_fit_for, take_action
from engine.empress.combat.resolution import resolve_attack
from engine.empress.combat.wielding import fetch_if_thrown
from engine.empress.content import Ability, Piercing, Rules
from engine.empress.lasting import guards, pace, reading
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Malformed
from engine.tracker.arguments import Crowd, Suggested
from engine.tracker.builds import by_build
from engine.tracker.fight import turns
from engine.tracker.fight.actions import has_spent_action, spend_action
from engine.tracker.fight.sides import provoke
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()

FEATS = ("trivial", "minor", "major", CONTACT)
Foes = Annotated[list[Adventurer], Crowd(), "Foes within reach"]


class StrikeOptions(TypedDict, total=False):
    """The fields of a `Strike` other than its weapons."""

    range: int | None
    backstab: bool
    feat: str | None
    trick: str
    known_feat: Feat | None
    resist: Ability
    harmless: bool
    buckler: bool
    piercing: Piercing | None
    asked: RollAdjustments


def _weapon_names(scope: EmpressScope) -> Iterable[str]:
    return (arm.name for who in scope.table.roster() for arm in arms(scope.table.rules, who))


def _trick_names(scope: EmpressScope) -> Iterable[str]:
    specializations = [name for who in scope.table.roster() for name in who.specializations]
    return dict.fromkeys([*specializations, *(feat.name for feat in scope.content.feats.values())])


def declare_strike(
    table: EmpressTable, who: Adventurer, weapon: str | None = None, **options: Unpack[StrikeOptions]
) -> Strike:
    """Declare a strike with the weapon named, or else with whatever they have in hand."""
    known_feat = options.get("known_feat")
    if known_feat and known_feat.made_with:
        gear = table.rules.unarmed.but(name=known_feat.made_with, power_only=False)
        return replace(Strike(Arm(gear.name, gear), **options), harmless=True)
    if weapon:
        return Strike(arm_called(table.rules, who, weapon), **options)
    return Strike(*_arms_in_hand(table.rules, who), **options)


@by_build
def _arms_in_hand(rules: Rules, who: Adventurer) -> tuple[Arm, Arm | None]:
    second = None
    pair = who.weapon_pair
    if pair and "disarmed" not in who.effects:
        item, gear = pair[1]
        second = Arm(item.name, gear, item)
    return arms(rules, who)[0], second


@verb(
    "Attack",
    rule="E41, E52, E55, E57, E63, E72",
    more=ROLL_OPTIONS,
    seats=Power(actor="who", options=("with", "range", "trick", "harmless", "second-rank")),
)
def attack(
    scene: EmpressScene,
    who: Whom,
    target: Annotated[list[Adventurer], Crowd(), "Target, or several for shot"],
    *,
    with_: Annotated[str | None, Suggested(_weapon_names), "Weapon, if not in hand"] = None,
    range_: Annotated[int | None, Whole(0), "Distance in feet"] = None,
    feat: Annotated[str | None, OneOf("feat", FEATS), "Feat"] = None,
    trick: Annotated[str | None, Suggested(_trick_names), "What the feat is"] = None,
    resist: Annotated[Ability, SAVE, "The save against it"] = "dexterity",
    harmless: Annotated[bool, YesNo(), "Forgo the damage"] = False,
    backstab: Annotated[bool, YesNo(), "From surprise"] = False,
    second_rank: Annotated[bool, YesNo(), "From the second rank"] = False,
    buckler: Annotated[bool, YesNo(), "Their buckler wards it"] = False,
    piercing: Annotated[Piercing | None, OneOf("kind", get_args(Piercing)), "Against armor"] = None,
    **more: Unpack[RollOptions],
) -> None:
    """A d20, or a d16 if untrained, to exceed Hit Class. A critical does top damage; a natural 1 fumbles."""
    known_feat = feats.feat_called(scene.ctx.content, trick) if trick else None
    if known_feat:
        feat = feat or known_feat.size
    if trick and not feat:
        raise Malformed("trick= names a feat. Give its size too, as feat=trivial, minor or major.")
    if not feat:
        scene.ctx.unused("resist", because="it goes with feat=")
    options = StrikeOptions(
        range=range_,
        backstab=backstab,
        feat=feat,
        trick=trick or "",
        known_feat=known_feat,
        resist=resist,
        harmless=harmless,
        buckler=buckler,
        piercing=piercing,
        asked=RollAdjustments(**more) if more else NO_ADJUSTMENTS,
    )
    for attacker in who:
        fetch_if_thrown(scene, attacker, with_)
        if second_rank:
            gear = declare_strike(scene.table, scene[attacker], with_).arm.gear
            reaches = gear.reach or gear.ranged
            scene.ctx.require(reaches, f"The {gear.name} does not reach from the second rank.")
        if known_feat:
            lacks = f"{attacker.name} cannot {known_feat.name} without {known_feat.needs}."
            scene.ctx.require(feats.can_try(attacker, known_feat), lacks)
        _require_not_held_back(scene, attacker)
        first = scene[target[0]]
        if away := reading.absent_under(first):
            scene.ctx.require(False, f"{target[0].name} is out of reach ({away.name}).")
        sanctuary = guards.turned_away_by(attacker, first)
        if sanctuary:
            scene.ctx.require(False, f"{attacker.name} cannot attack {target[0].name} ({sanctuary.name}).")
        spent = scene[attacker].spent
        take_action(scene, attacker, "attack")
        compulsions.warn(scene, attacker, "attack", target)
        if len(target) > 1 and _sweeps(scene, attacker, with_):
            _attack_each(scene, attacker, target, with_, options)
        else:
            _make_attacks(scene, scene[attacker], target, with_, options)
        if not sanctuary and guards.turned_away_by(attacker, scene[target[0]]):
            # One who is turned away may still do something else.
            scene.change(attacker, spent=spent)
        provoke(scene, attacker, target)
        if len(who) == 1 or _status_changed(scene, target[0]):
            break
        options = _without_buckler(options)


def _require_not_held_back(scene: EmpressScene, who: Adventurer) -> None:
    """Refuse another try in the same round to one who has failed their mark's save to attack."""
    if (
        who.quirks
        and scene.table.fight
        and not who.braced
        and occasions.trials_on(scene, who, "first attack")
    ):
        scene.ctx.require(
            not has_spent_action(scene.table, who), f"{who.name}'s mark holds them back until the next round."
        )


def _status_changed(scene: EmpressScene, before: Adventurer) -> bool:
    return scene[before].status != before.status


def _without_buckler(options: StrikeOptions) -> StrikeOptions:
    """A buckler wards only the first attack of a command."""
    return {**options, "buckler": False}


def _sweeps(scene: EmpressScene, who: Adventurer, weapon: str | None) -> bool:
    """Say whether an effect lets them attack every foe around them with this weapon."""
    if not any(does.sweeps for _, does in scene[who].lasting):
        return False
    return not declare_strike(scene.table, scene[who], weapon).arm.gear.ranged


def _require_in_hand(scene: EmpressScene, who: Adventurer, strike: Strike) -> None:
    if has_dropped(scene[who], strike.arm):
        scene.ctx.require(False, f"{who.name} is disarmed, and must pick up the {strike.arm.name}.")


def _attack_each(
    scene: EmpressScene,
    who: Adventurer,
    targets: Sequence[Adventurer],
    weapon: str | None,
    options: StrikeOptions,
) -> None:
    """Make one attack on each target, for as long as the attacker is able and keeps their weapon."""
    for place, target in enumerate(targets):
        strike = declare_strike(scene.table, scene[who], weapon, **options)
        if place and (has_dropped(scene[who], strike.arm) or not scene[who].able):
            break
        _require_in_hand(scene, who, strike)
        if not guards.turned_away_by(who, scene[target]):
            resolve_attack(scene, scene[who], [scene[target]], strike)
        options = _without_buckler(options)


def _make_attacks(
    scene: EmpressScene,
    who: Adventurer,
    targets: Sequence[Adventurer],
    weapon: str | None,
    options: StrikeOptions,
) -> None:
    """Make all the attacks of one action, or as many as it takes to bring the target down."""
    number = attacks_an_action(scene.table, who, weapon)
    if number <= 0:
        scene.ctx.require(False, f"{who.name} has no attack.")
    for left in reversed(range(max(1, number))):
        strike = declare_strike(scene.table, scene[who], weapon, **options)
        _require_in_hand(scene, who, strike)
        resolve_attack(scene, scene[who], targets, strike)
        if not left or _status_changed(scene, targets[0]) or guards.turned_away_by(who, scene[targets[0]]):
            break
        options = _without_buckler(options)


def attacks_an_action(table: EmpressTable, who: Adventurer, weapon: str | None) -> int:
    """A stat block's number of attacks holds for its own weapon. With a piece of gear, anyone has one."""
    if who.block is None or who.block.attacks == 1:
        return 1
    arm = declare_strike(table, who, weapon).arm
    if arm.item or ("disarmed" in who.effects and arm.name != who.block.weapon):
        return 1
    return who.block.attacks


@verb("Pull out of melee", rule="E54")
def withdraw(scene: EmpressScene, who: Who, foes: Foes) -> None:
    """Back out of melee. Each of those foes who has yet to act attacks now, using up their action."""
    _break_away(scene, who, "pulls away", "retreat")
    for foe in foes:
        if has_acted(scene.table, foe) or not _can_strike_in_passing(scene, foe, who):
            continue
        _strike_in_passing(scene, foe, who)
        if fight := scene.table.fight:
            spend_action(scene, foe)
            if fight.turn != foe.id and foe.takes_turns:
                turns.use_up_turn(scene, foe)


@verb("Move past foes", rule="E54")
def rush(scene: EmpressScene, who: Who, foes: Foes) -> None:
    """Rush past those foes, each of whom makes one free attack."""
    _break_away(scene, who, "rushes past", "run")
    for foe in foes:
        if _can_strike_in_passing(scene, foe, who):
            _strike_in_passing(scene, foe, who)


def _break_away(scene: EmpressScene, who: Adventurer, words: str, deed: Conduct) -> None:
    """Move out of melee or through it. That is the turn's movement, which leaves the action free."""
    pace.require_free(scene, who, "move")
    require_fit_for(scene, who, deed)
    fight = scene.table.fight
    if fight and fight.turn == who.id:
        scene.change(who, moved=fight.round)
    scene.say("does", who, deed=words)


def _can_strike_in_passing(scene: EmpressScene, foe: Adventurer, mover: Adventurer) -> bool:
    if foe.id == mover.id or not foe.able or not scene[mover].able:
        return False
    if (
        reading.stopped_by(foe)
        or reading.forbidden_by(foe, "attack")
        or guards.turned_away_by(foe, scene[mover])
    ):
        return False
    return foe.block is None or foe.block.attacks > 0


def _strike_in_passing(scene: EmpressScene, foe: Adventurer, mover: Adventurer) -> None:
    """Attack with what is in hand, or with their first melee weapon if that is a missile weapon."""
    weapons = arms(scene.table.rules, foe)
    melee = next(arm for arm in weapons if not arm.gear.ranged)
    named = None if melee == weapons[0] else melee.name
    resolve_attack(scene, foe, [scene[mover]], declare_strike(scene.table, foe, named))
    provoke(scene, foe, [mover])
