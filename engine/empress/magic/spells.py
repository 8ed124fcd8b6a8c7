"""What a released spell does."""

from fractions import Fraction

from engine.core.check import Throw, flat
from engine.dice.expression import Sum, parse
from engine.empress.arguments import PLAIN, Asked
from engine.empress.checks import occasions as trials
from engine.empress.checks import rolls
from engine.empress.checks.kinds import Joint
from engine.empress.content import SAVES, Spell
from engine.empress.events import Chanced
from engine.empress.health import abilities, ailments
from engine.empress.health import damage as blows
from engine.empress.magic.spellbook import casting_check, casting_terms
from engine.empress.state import Adventurer, Casting, EmpressScene
from engine.tracker.state import Effect
from engine.tracker.time import effects
from engine.tracker.time.durations import MOST, Duration, read_duration, spelled

BACKLASH_DC = 12


def caster_level(who: Adventurer, casting: Casting) -> int:
    return max(1, who.levels_in(casting.known.calling))


def restorable(who: Adventurer, patient: Adventurer, casting: Casting) -> int:
    return min(caster_level(who, casting), sum(patient.abilities[one].loss for one in SAVES))


def _resisting(spell: Spell, asked: Asked) -> Asked:
    return Asked(situation=asked.situation).during("magic", spell.name)


def foresee(scene: EmpressScene, who: Adventurer, casting: Casting, asked: Asked) -> None:
    """The chance that it works on its first target, where a roll decides that."""
    spell, ctx = casting.known.spell, scene.ctx
    target = scene.table.characters[casting.targets[0]] if ctx.odds_only and casting.targets else None
    if target is None:
        return
    check = None
    if spell.mends:
        check = casting_check(scene, who, casting.known.calling, casting.dc, asked)
    elif dc := restorable(who, target, casting) if spell.restores else spell.patient_dc:
        check = rolls.save_check(scene, target, "toughness", dc, asked)
    elif spell.save:
        side = scene.side(who, "spell DC", rolls.D20, casting_terms(scene, who, casting.known.calling, asked))
        failures = (
            1
            - rolls.save_check(scene, target, spell.save, face + side.bonus, _resisting(spell, asked)).chance
            for face in range(1, 21)
        )
        words = f"{target.name} must fail a {spell.save.title()} save against {side}"
        check = Joint(side, 0, ruling=asked.result, odds=sum(failures, Fraction(0)) / 20, words=words)
    if check:
        rolls.foresee(ctx, check)


def take_effect(scene: EmpressScene, who: Adventurer, casting: Casting, asked: Asked = PLAIN) -> None:
    spell = casting.known.spell
    targets = [scene.table.characters[key] for key in casting.targets if key in scene.table.characters]
    targets = [one for one in targets if not _rejects(scene, who, one)]
    resisted = _saves(scene, who, casting, targets, asked) if spell.save and not spell.tends else set()
    times = caster_level(who, casting) if spell.per_level else 1
    if spell.damage and (spell.half or len(resisted) < len(targets) or not casting.targets):
        roll = scene.throw(
            who, "damage", Sum((parse(spell.damage),) * times), rolls.bearing(scene, who, "damage")
        )
        rolls.rolled(scene, who, "damage", roll)
        for one in (one for one in targets if spell.half or one.id not in resisted):
            blows.wound(scene, one, rolls.halved(roll) if one.id in resisted else roll)
        if not casting.targets:
            scene.say("noted", name=f"{spell.name}'s damage", facts=str(roll))
    for one in targets if casting.targets else [who]:
        if scene[one].lost == "dead" and spell.tends:
            scene.say("does", one, deed="is dead, and past its help")
        elif spell.tends:
            _tend(scene, who, scene[one], casting, asked)
        if spell.lasts and one.id not in resisted and scene[one].lost != "dead":
            lasts = read_duration(spell.lasts)
            effect = Effect(name=spell.name, marks={"recovery": spell.recovery} if spell.recovery else {})
            lasts = Duration(min(MOST, lasts.seconds * times), lasts.in_rounds and not scene.time_passing)
            effects.put_on(scene, one, effects.timed(scene.table, effect, lasts))


def _rejects(scene: EmpressScene, who: Adventurer, target: Adventurer) -> bool:
    return (
        target.id != who.id
        and target.side == who.side
        and any(trials.occasion(scene, target, "friendly spell"))
    )


def _saves(
    scene: EmpressScene, who: Adventurer, casting: Casting, targets: list[Adventurer], asked: Asked
) -> set[str]:
    """The ids of those who resist. One DC is rolled for all."""
    spell, resisted = casting.known.spell, set()
    assert spell.save
    dc: Throw = scene.throw(
        who, "spell DC", rolls.D20, casting_terms(scene, who, casting.known.calling, asked)
    )
    scene.say("spell dc", who, roll=dc, spell=spell.name)
    rolls.rolled(scene, who, "check", dc)
    for one in targets:
        ruled = _resisting(spell, asked)._replace(result=None if asked.result is None else not asked.result)
        check = rolls.save_check(scene, one, spell.save, dc.total, ruled)
        saved = check.resolve(scene.ctx.dice)
        # To a program, success is the spell's.
        words = "Resisted" if saved.success else "It takes hold"
        scene.say(
            "spell save", one, result=saved.but(success=not saved.success), spell=spell.name, outcome=words
        )
        rolls.rolled(
            scene,
            one,
            "save",
            saved.throw,
            Chanced(one.id, "save", rolls.shortfall(check, saved), "resist", saved.ruled),
        )
        resisted |= {one.id} if saved.success else set()
    return resisted


def _tend(scene: EmpressScene, who: Adventurer, patient: Adventurer, casting: Casting, asked: Asked) -> None:
    spell, said = casting.known.spell, len(scene.events)
    if spell.regains:
        lost = patient.max_hp - patient.hp
        blows.heal(scene, patient, flat(-(-lost // spell.regains), working=f"1/{spell.regains} of {lost}"))
    if spell.heals:
        blows.heal(scene, patient, scene.throw(who, "healing", parse(spell.heals)))
    if spell.stabilises:
        abilities.stabilise(scene, patient)
    if spell.banishes and _takes(scene, patient, casting.known.key, spell, asked):
        ailments.banish(scene, patient, spell.banishes)
    if spell.mends:
        _mend(scene, who, patient, casting, asked)
    if spell.restores:
        _restore(scene, who, patient, casting, asked)
    if said == len(scene.events) and not spell.lasts:
        scene.say("privately", patient, deed="has nothing for it to cure")


def _takes(scene: EmpressScene, patient: Adventurer, key: str, spell: Spell, asked: Asked) -> bool:
    if (left := patient.bans.get(key, 0) - scene.table.clock) > 0:
        scene.say("privately", patient, deed=f"is past {spell.name}'s help for {spelled(left, 1)} more")
        return False
    if (
        not spell.patient_dc
        or rolls.save(scene, patient, "toughness", spell.patient_dc, spell.name, asked).success
    ):
        return True
    if spell.ban:
        scene.change(patient, bans=patient.bans | {key: scene.table.clock + read_duration(spell.ban).seconds})
        scene.say("privately", patient, deed=f"is past {spell.name}'s help for {spell.ban}")
    return False


def _mend(scene: EmpressScene, who: Adventurer, patient: Adventurer, casting: Casting, asked: Asked) -> None:
    spell, check = casting.known.spell, casting_check(scene, who, casting.known.calling, casting.dc, asked)
    if not rolls.make(scene, who, "check", check, f"casting check ({spell.name})").success:
        if spell.backlash and not rolls.save(scene, patient, "toughness", BACKLASH_DC, spell.name).success:
            abilities.reduce(
                scene,
                patient,
                ["toughness"],
                scene.throw(patient, spell.name, parse(spell.backlash)),
                "loss",
                spell.name,
            )
    elif casting.deformity:
        scene.say("does", patient, deed="is rid of the deformity")
    else:
        roll = scene.throw(who, "healing", parse(spell.mends))
        scene.say("privately", patient, deed=f"is mended by up to {roll}")
        healed = abilities.restore(scene, patient, "toughness", roll.total, "damage", "damage healed")
        lost = min(roll.total - healed, scene[patient].abilities["toughness"].loss)
        abilities.restore(scene, patient, "toughness", lost, "loss", "loss restored")


def _restore(
    scene: EmpressScene, who: Adventurer, patient: Adventurer, casting: Casting, asked: Asked
) -> None:
    if not (points := restorable(who, patient, casting)):
        return
    if not rolls.save(scene, patient, "toughness", points, casting.known.spell.name, asked).success:
        before = scene[patient]
        abilities.lose(scene, patient, "toughness")
        abilities.settle(scene, before)
        return
    # Naming an ability takes one point; those left go to the abilities named, and then to the rest.
    for ability, most in [
        *((one, 1) for one in casting.first),
        *((one, points) for one in (*casting.first, *SAVES)),
    ]:
        if ability != "luck":
            points -= abilities.restore(scene, patient, ability, min(most, points), "loss", "loss restored")
