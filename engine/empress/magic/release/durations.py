"""The effects that a spell leaves: putting them on, concentration, and ending or prolonging them."""

from collections.abc import Iterable

from engine.core.text import MAX_NAME, folded, hyphenated
from engine.dice.expression import has_dice
from engine.empress.character.timetable import MORNING, next_hour
from engine.empress.magic.amounts import Span, grows, span_at
from engine.empress.magic.release.moment import Release
from engine.empress.magic.vocabulary import Outcome, Row
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.fight import turns
from engine.tracker.lasting import Lasting
from engine.tracker.state import Combatant
from engine.tracker.time import effects
from engine.tracker.time.durations import MAX_SECONDS, ROUND, Duration
from engine.tracker.time.stored import Effect, Origin

CONCENTRATING = Lasting(ends_on=("hurt", "attacks", "casts"))


def span_of(release: Release, outcome: Outcome) -> Span:
    """Return how long an outcome lasts. One with an effect and no time of its own has the spell's."""
    lasts = outcome.lasts
    if not lasts and outcome is not release.spell and (outcome.does or outcome.condition):
        lasts = release.spell.lasts or "permanent"
    return span_at(lasts or "instant", release.level)


def _roll_seconds(release: Release, outcome: Outcome, span: Span) -> int:
    """Return the length of a timed outcome, which is rolled once for all whom it befalls."""
    spell = release.spell
    timed_by = outcome if outcome.lasts else spell
    if id(timed_by) not in release.seconds:
        throw = release.scene.throw(release.roller, "duration", span.length)
        if not release.scene.ctx.unlogged and has_dice(span.length):
            release.note(f"lasts {span}", str(throw))
        seconds = throw.total * span.unit
        if timed_by is spell and spell.per_level and not grows(spell.lasts):
            seconds *= release.level
        if spell.splits and len(release.casting.targets) > 1:
            seconds //= len(release.casting.targets)
        release.seconds[id(timed_by)] = max(ROUND if span.in_rounds else 1, min(seconds, MAX_SECONDS))
    return release.seconds[id(timed_by)]


def _ends_with_spell(outcome: Outcome) -> bool:
    return isinstance(outcome, Row) and outcome.ends_with_spell


def _with_end(release: Release, effect: Effect, outcome: Outcome, span: Span) -> Effect:
    scene = release.scene
    table = scene.table
    if span.kind == "timed":
        in_rounds = span.in_rounds and not scene.time_passing
        seconds = _roll_seconds(release, outcome, span)
        if _ends_with_spell(outcome) and (whole := span_of(release, release.spell)).kind == "timed":
            seconds = min(seconds, _roll_seconds(release, release.spell, whole))
        return effects.with_duration(table, effect, Duration(seconds, in_rounds))
    if span.kind == "dawn":
        return effect.but(ends=next_hour(table, MORNING))
    return effect


def origin_of(release: Release, span: Span) -> Origin:
    spell = release.spell
    return Origin(
        spell.name,
        release.caster.id,
        spell.tags,
        concentration=span.concentration,
        outlasts_dispelling=spell.outlasts_dispelling,
    )


def effect_of(release: Release, outcome: Outcome, span: Span, bare: bool = False) -> Effect:
    """Make the effect that an outcome leaves, with its end. A `bare` one only runs on the clock."""
    spell = release.spell
    effect = Effect(name=release.name_of(outcome), secret=spell.secret)
    if outcome is spell and spell.recovery:
        effect = effect.but(marks={"recovery": spell.recovery})
    if spell.format_needed() > 1:
        origin = origin_of(release, span).but(ends_with_spell=_ends_with_spell(outcome))
        effect = effect.but(about=outcome.about or spell.about, spell=origin)
    condition = release.scene.ctx.content.conditions.get(outcome.condition)
    if condition and not bare:
        name = condition.name if outcome is spell else outcome.name or condition.name
        effect = effect.but(name=name, about=condition.about, mods=condition.mods, does=condition.does)
    if outcome.does and not bare:
        effect = effect.but(does=outcome.does)
    if effect.does:
        dc = release.roll_dc() if calls_for_saves(effect.does) else release.dc
        effect = effect.but(level=release.level, dc=effect.dc if dc is None else dc)
    elif spell.save_later and spell.save:
        effect = effect.but(dc=release.roll_dc())
    return _with_end(release, effect, outcome, span)


def calls_for_saves(does: Lasting) -> bool:
    """Say whether anyone will save against an effect later, so that it needs a DC."""
    then = does.then
    later = then and (then.save or (then.does and (then.does.save_ends or then.does.sanctuary)))
    return bool(does.save_ends or does.sanctuary or later)


def leave_effect(release: Release, outcome: Outcome, target: Adventurer, bare: bool = False) -> None:
    """Put on someone the effect of an outcome, if it lasts."""
    scene = release.scene
    span = span_of(release, outcome)
    if span.kind == "instant" or target not in scene or scene[target].lost == "dead":
        return
    effect = effect_of(release, outcome, span, bare)
    if bare and span.concentration:
        concentrate(release, effect)
        return
    if bare and release.spell.aim == "foe" and not (release.casting.targets or release.is_gms_own):
        # Under its plain name, it would read as if the caster had been struck by it.
        effect = effect.but(name=_with_note(effect.name, "cast"))
    effects.put_on(scene, target, effect)
    if effect.does and (effect.does.loses_turns or effect.does.helpless or effect.does.absent):
        break_concentration(scene, target)
    if span.concentration:
        concentrate(release, effect)


def _with_note(name: str, note: str) -> str:
    suffix = f" ({note})"
    return name[: MAX_NAME - len(suffix)].rstrip() + suffix


def concentrate(release: Release, kept_up: Effect) -> None:
    """Have the caster concentrate on the spell, for as long as an effect of it can last."""
    scene = release.scene
    if release.caster not in scene or kept_up.spell is None:
        return
    name = _with_note(release.spell.name, "concentrating")
    anchor = Effect(
        name=name,
        about="The spell ends if they are hurt, attack or cast another.",
        does=CONCENTRATING,
        ends=kept_up.ends,
        cue=kept_up.cue,
        spell=kept_up.spell.but(summoned=False, keeps_up=True),
    )
    held = scene[release.caster].effects.get(hyphenated(name))
    if held is None or (held.ends, held.cue) != (anchor.ends, anchor.cue):
        effects.put_on(scene, release.caster, anchor)


def break_concentration(scene: EmpressScene, who: Adventurer) -> None:
    """End every spell that someone is concentrating on."""
    for effect in scene[who].all_effects() if who in scene else ():
        if effect.spell and effect.spell.keeps_up:
            effects.take_off(scene, who, effect)


def spell_ended(scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
    """Draw what follows when a spell's effect ends: a summoned creature leaves, and concentration stops."""
    origin = effect.spell
    if origin is None:
        return
    if origin.summoned and who in scene:
        turns.depart(scene, [who], for_good=True)
    if who.id == origin.caster and effect.name == origin.name:
        for bearer, other in effects.in_play(scene.table):
            if other.spell and other.spell.ends_with_spell and other.spell.is_of_same_spell(origin):
                effects.take_off(scene, bearer, other)
    if not origin.concentration:
        return
    others = [
        (bearer, other)
        for bearer, other in effects.in_play(scene.table)
        if other.spell and other.spell.concentration and other.spell.is_of_same_spell(origin)
    ]
    if origin.keeps_up or all(other.spell and other.spell.keeps_up for _, other in others):
        for bearer, other in others:
            effects.take_off(scene, bearer, other)


def _is_spell(scene: EmpressScene, effect: Effect) -> bool:
    """Say whether a spell left an effect. One from an older table, or put on by hand, has only the name."""
    key = hyphenated(effect.name)
    return bool(effect.spell) or key in scene.ctx.content.spells or key in scene.table.spells


def _can_be_dispelled(scene: EmpressScene, effect: Effect) -> bool:
    if effect.spell and effect.spell.outlasts_dispelling:
        return False
    return _is_spell(scene, effect)


def _answers_to(effect: Effect, words: Iterable[str]) -> bool:
    names = [effect.name, effect.spell.name, *effect.spell.tags] if effect.spell else [effect.name]
    return not set(map(folded, names)).isdisjoint(map(folded, words))


def end_effects(release: Release, outcome: Outcome, target: Adventurer) -> None:
    """End the effects on someone that an outcome cures or dispels."""
    scene = release.scene
    ending = [
        effect
        for effect in scene[target].all_effects()
        if _answers_to(effect, outcome.cures) or (outcome.dispels and _can_be_dispelled(scene, effect))
    ]
    for effect in ending:
        effects.lift(scene, target, effect)
    if not ending and not outcome.but(cures=(), dispels=False).acts:
        release.passes_over(target, "there is nothing for it to end")


def running_spells(release: Release) -> list[tuple[Combatant, Effect]]:
    """List the effects of the spell that a casting would prolong, with their bearers.

    That is the one named, or else the latest: on its targets, or with no targets the caster's own.
    """
    casting = release.casting
    running = []
    for bearer, effect in effects.in_play(release.scene.table):
        is_own = effect.spell.caster == release.caster.id if effect.spell else bearer.id == release.caster.id
        in_reach = bearer.id in casting.targets if casting.targets else is_own
        has_end = effect.ends is not None or effect.cue is not None
        is_wanted = not casting.which or _answers_to(effect, [casting.which])
        if in_reach and has_end and is_wanted and _is_spell(release.scene, effect):
            running.append((bearer, effect))
    if not running:
        return []
    latest = max((effect for _, effect in running), key=lambda effect: effect.serial)
    name = latest.spell.name if latest.spell else latest.name
    return [(bearer, effect) for bearer, effect in running if _answers_to(effect, [name])]


def prolong(release: Release) -> None:
    """Make a running spell last longer, or for ever."""
    scene = release.scene
    running = running_spells(release)
    if not running:
        release.passes_over(release.caster, "no running spell is there to prolong")
    for bearer, effect in running:
        longer = _prolonged(release, effect)
        effects.update_effect(scene, bearer, longer)
        lasting = effects.describe_duration(scene.table, longer)
        scene.say("effect", bearer, secret=effect.secret, name=effect.name, mods="", lasting=lasting)


def _prolonged(release: Release, effect: Effect) -> Effect:
    table = release.scene.table
    percent = release.spell.extends
    if release.spell.makes_permanent:
        return effect.but(ends=None, cue=None)
    if effect.cue and table.fight:
        rounds_left = effect.cue.round - table.fight.round
        return effect.but(cue=effect.cue.but(round=effect.cue.round + rounds_left * percent // 100))
    seconds_left = (effect.ends or table.clock) - table.clock
    return effect.but(ends=table.clock + min(MAX_SECONDS, seconds_left + seconds_left * percent // 100))
