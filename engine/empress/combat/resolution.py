"""Resolving one attack: whether it is allowed, the roll, and all that follows from it."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from engine.core.check import Result, Throw, total
from engine.empress.checks import occasions, rolls
from engine.empress.checks.kinds import Natural, is_botch
from engine.empress.combat import feats, loading, wielding
from engine.empress.combat.attack_roll import (
    CONTACT,
    Strike,
    attack_check,
    damage_of,
    feat_margin,
    roll_damage,
)
from engine.empress.combat.ranges import melee_reach
from engine.empress.events import LuckOpening
from engine.empress.health import ailments
from engine.empress.health.damage import deal_damage
from engine.empress.lasting import endings, guards, harm, pace, reading
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.time import effects
from engine.words import counted


class RollAgainst(Struct, frozen=True):
    """An attack roll as it is judged against one of its targets."""

    target: Adventurer
    check: Natural
    result: Result
    on_double: bool = False
    """It would have hit, but found one of the target's doubles."""

    @property
    def critical(self) -> bool:
        return not self.on_double and self.check.critical(self.result)


def resolve_attack(
    scene: EmpressScene, who: Adventurer, targets: Sequence[Adventurer], strike: Strike
) -> None:
    """Make one attack. Several targets, as of a weapon that scatters, share its one roll."""
    _require_in_reach(scene, targets, strike)
    if scene[who].lasting:
        pace.require_free(scene, who, "attack")
        if guards.is_weapon(scene, strike.arm):
            pace.require_free(scene, who, "use weapons")
    if strike.arm.item:
        if no_shot := wielding.why_no_shot(scene.ctx.content.combat, scene[who], strike.arm):
            scene.ctx.require(False, f"{who.name} has {no_shot}.")
        strike = replace(strike, arm=wielding.take_in_hand(scene, who, strike.arm))
    if strike.buckler:
        _raise_buckler(scene, scene[targets[0]], strike)
    check = attack_check(scene, who, targets[0], strike)
    start = len(scene.events)
    if loading.bursts_on_firing(scene, who, strike.arm, check):
        return
    if scene.ctx.odds_only:
        _answer_guarded_odds(scene, who, scene[targets[0]], check)
    if not _dares_to_attack(scene, who, check):
        return
    if check.ruling is None and not guards.gets_past_sanctuary(scene, who, targets[0]):
        return
    if who.lasting:
        # A save just made may have spent points that were set aside.
        check = attack_check(scene, who, targets[0], strike)

    result = scene.resolve(check)
    attack_rolls = [RollAgainst(targets[0], check, result)]
    for target in targets[1:]:
        shared = _with_shared_roll(scene, who, target, strike, targets[0], check)
        attack_rolls.append(RollAgainst(target, shared, shared.judge(result.throw)))
    for place, roll in enumerate(attack_rolls):
        if roll.result.success and not roll.result.ruled and guards.finds_double(scene, who, roll.target):
            attack_rolls[place] = replace(roll, result=roll.result.but(success=False), on_double=True)
    _log_attack(scene, who, strike, attack_rolls, start)
    rolls.record_roll(scene, who, result.throw, _open_to_luck(scene, who, strike, check, result))
    for aim in scene[who].effects_marked("aim"):
        effects.take_off(scene, who, aim)

    _strike_targets(scene, who, strike, attack_rolls)
    if is_botch(result):
        _fumble(scene, who)
    loading.after_use(scene, who, strike.arm)
    wielding.spend_missile(scene, who, strike.arm)
    endings.trigger(scene, who, "attacks", "hostile")


def _with_shared_roll(
    scene: EmpressScene,
    who: Adventurer,
    target: Adventurer,
    strike: Strike,
    first: Adventurer,
    check: Natural,
) -> Natural:
    """Build the check against a further target. What their own effects add moves the number to beat."""
    own = attack_check(scene, who, target, strike)
    situations = strike.situations(scene, who)
    own_exposure = total(
        term for term in guards.exposure(who, scene[target], situations) if term in own.side.terms
    )
    shared_exposure = total(
        term for term in guards.exposure(who, scene[first], situations) if term in check.side.terms
    )
    return replace(own, side=check.side, against=own.target + shared_exposure - own_exposure)


def chance_to_dare(scene: EmpressScene, who: Adventurer) -> Fraction:
    """Return the chance of passing any save that a mark calls for before a fight's first attack."""
    chance = Fraction(1)
    if not scene[who].braced:
        for _, trial in occasions.trials_on(scene, who, "first attack"):
            if trial.save:
                chance *= rolls.save_check(scene, who, trial.save, trial.dc).chance
    return chance


def _answer_guarded_odds(scene: EmpressScene, who: Adventurer, target: Adventurer, check: Natural) -> None:
    """Give the odds of an attack that a sanctuary or a double may foil."""
    past_sanctuary = guards.chance_past_sanctuary(scene, who, target)
    past_doubles = guards.chance_past_doubles(target)
    if past_sanctuary == 1 and past_doubles == 1:
        return
    words = str(check)
    if past_sanctuary < 1:
        words = f"a save to attack at all, then {words}"
    if past_doubles < 1:
        words += f", then 1 in {past_doubles.denominator} to find the real one"
    odds = chance_to_dare(scene, who) * past_sanctuary * check.chance * past_doubles
    rolls.answer_joint_odds(scene.ctx, check, odds, words, check.ruling)


def _require_in_reach(scene: EmpressScene, targets: Sequence[Adventurer], strike: Strike) -> None:
    require = scene.ctx.require
    gear = strike.arm.gear
    if gear.ranges and not strike.band(scene).in_range:
        require(False, f"The {gear.name} reaches {max(gear.ranges)} feet.")
    if strike.range and not gear.ranged:
        require(strike.range <= melee_reach(scene, gear), f"The {gear.name} cannot reach that far.")
    if gear.scatters:
        most = strike.band(scene).scatter_targets
        require(len(targets) <= most, f"The {gear.name} can hit {counted(most, 'target')} at that range.")
    elif len(targets) > 1:
        require(False, f"The {gear.name} can hit 1 target.")
    for target in targets:
        if target.lost == "dead":
            require(False, f"{target.name} is dead.")


def holds_buckler(who: Adventurer) -> bool:
    return any(shield.size == "buckler" for _, shield in who.in_use("shield"))


def _raise_buckler(scene: EmpressScene, target: Adventurer, strike: Strike) -> None:
    if not holds_buckler(target):
        raise Illegal(f"{target.name} has no buckler in hand.")
    fight = scene.table.fight
    if fight:
        scene.ctx.require(target.warded != fight.round, f"{target.name} has used the buckler in this round.")
    unaware = reading.helpless_under(target) or reading.is_blind(target)
    sees_it_coming = target.able and not strike.backstab and not unaware
    scene.ctx.require(sees_it_coming, "A buckler wards only an attack that is seen coming.")
    scene.change(target, warded=fight.round if fight else 0)


def _dares_to_attack(scene: EmpressScene, who: Adventurer, check: Natural) -> bool:
    """Make any save that a mark calls for before the first attack of a fight, and say whether it passed."""
    if not who.quirks or scene[who].braced:
        return True
    trials = occasions.trials_on(scene, who, "first attack")
    if not trials:
        return True
    odds = chance_to_dare(scene, who)
    words = f"their mark's save, then {check}"
    rolls.answer_joint_odds(scene.ctx, check, odds * check.chance, words, check.ruling)

    dares = check.ruling is not None or all(occasions.run_trials(scene, who, "first attack"))
    scene.change(who, braced=dares)
    return dares


def _log_attack(
    scene: EmpressScene, who: Adventurer, strike: Strike, attack_rolls: list[RollAgainst], start: int
) -> None:
    """Log the roll ahead of any mark's save since event `start`, as programs read the first result."""
    if scene.ctx.unlogged:
        return
    saves = scene.events[start:]
    del scene.events[start:]
    for roll in attack_rolls:
        scene.say(
            "attack",
            who,
            roll.target,
            result=roll.result,
            weapon=strike.name,
            needs=roll.check.target + 1,
            outcome=rolls.noting_ruling(_outcome_in_words(roll), roll.result),
        )
    scene.events += saves


def _outcome_in_words(roll: RollAgainst) -> str:
    if roll.on_double:
        return "Only a double is hit"
    if roll.critical:
        return "Critical hit"
    if roll.result.success:
        return "Hit"
    if is_botch(roll.result):
        return "Fumble"
    return "Miss"


def _open_to_luck(
    scene: EmpressScene, who: Adventurer, strike: Strike, check: Natural, result: Result
) -> LuckOpening:
    """Say what Luck could still make of an attack: a hit of a miss, or the declared feat of a hit."""
    if result.success and strike.feat and not result.ruled and result.throw.natural != 20:
        short = feat_margin(scene.table.rules, who, strike) + check.needs - result.margin
        return LuckOpening(who.id, "attack", max(0, short), "reach the feat")
    return LuckOpening(who.id, "attack", rolls.shortfall(check, result), "hit", result.ruled)


def _strike_targets(
    scene: EmpressScene, who: Adventurer, strike: Strike, attack_rolls: list[RollAgainst]
) -> None:
    # Damage is rolled once for all who are hit, and once more for all who are hit critically.
    damage_by_critical: dict[bool, Throw] = {}
    for roll in attack_rolls:
        if roll.on_double:
            guards.lose_double(scene, roll.target)
            continue
        if not (roll.result.success or strike.feat):
            continue
        before = scene[roll.target]
        damaging = roll.result.success and not strike.harmless
        past_hit_points = False
        if damaging:
            critical = roll.critical
            if critical not in damage_by_critical:
                damage_by_critical[critical] = roll_damage(scene, who, roll.target, strike, critical)
            situations = strike.situations(scene, who) if before.lasting else set()
            # Only lasting modifiers go by the dice.
            dice = (
                damage_of(scene, who, roll.target, strike, strike.arm)[0]
                if scene[before].has_modifiers
                else 0
            )
            damage = deal_damage(scene, roll.target, damage_by_critical[critical], situations, dice=dice)
            if harm.ignored_under(before, situations):
                continue
            damaging = damage.total > 0
            past_hit_points = damage.total > before.hp + before.temp_hp

        if (strike.feat or who.venom) and scene[roll.target].lost != "dead":
            start = len(scene.events)
            if strike.feat:
                _attempt_feat(scene, who, strike, roll, past_hit_points)
            if roll.result.success and not strike.arm.item:
                _envenom(scene, who, roll, past_hit_points)
            scene.conceal_rolls(start, who)
        if damaging and before.quirks and strike.arm.gear.metal and scene[roll.target].lost != "dead":
            occasions.run_trials(scene, roll.target, "cut by metal")
        if damaging and who.quirks and who.side != before.side:
            occasions.draw_blood(scene, who, scene[roll.target])


def _attempt_feat(
    scene: EmpressScene, who: Adventurer, strike: Strike, roll: RollAgainst, past_hit_points: bool
) -> None:
    target = scene[roll.target]
    result = roll.result
    name = _feat_name(strike)
    margin = feat_margin(scene.table.rules, who, strike)
    high_enough = result.success if result.ruled else roll.check.reaches(result.throw.natural, margin)
    if not high_enough:
        if result.success:
            scene.say("upon", who, target, deed=f"falls short of {name} against")
        return
    no_save = (
        not target.able or reading.helpless_under(target) or (past_hit_points and strike.feat == CONTACT)
    )
    if no_save or not rolls.save(scene, target, strike.resist, result.throw.total, name).success:
        scene.say("upon", who, target, deed=f"brings off {name} against")
        if strike.known_feat:
            feats.bring_off(scene, who, target, strike.known_feat)
    else:
        scene.say("upon", target, who, deed=f"withstands {name} by")


def _feat_name(strike: Strike) -> str:
    if strike.trick:
        return strike.trick
    return CONTACT if strike.feat == CONTACT else f"the {strike.feat} feat"


def _envenom(scene: EmpressScene, who: Adventurer, roll: RollAgainst, past_hit_points: bool) -> None:
    """Expose the target to the attacker's venom, unless hit points and a Dexterity save keep it off."""
    if who.venom is None:
        return
    dc = roll.result.throw.total
    target = scene[roll.target]
    if past_hit_points or not rolls.save(scene, target, "dexterity", dc, CONTACT).success:
        ailments.expose(scene, target, who.venom)


def _fumble(scene: EmpressScene, who: Adventurer) -> None:
    save = rolls.save(scene, who, "dexterity", scene.table.rules.fumble_dc, "fumble")
    if not save.success:
        deed = "hits an ally or themselves" if is_botch(save) else "has a mishap"
        scene.say("does", who, deed=f"{deed}, as the GM decides")
