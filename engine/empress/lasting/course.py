"""The course of a lasting effect: as it is put on, in each turn and round, and as it ends."""

from msgspec.structs import asdict

from engine.core.text import MAX_NAME, hyphenated
from engine.dice.expression import has_dice
from engine.dice.printed import parse_points
from engine.empress.character.timetable import MORNING, next_hour
from engine.empress.checks import rolls
from engine.empress.health.damage import deal_damage
from engine.empress.lasting import guards, pace
from engine.empress.magic.amounts import amount_at, number_at, span_at
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.fight.order import is_due
from engine.tracker.lasting import Aftermath, ByLevel, Lasting
from engine.tracker.time import effects
from engine.tracker.time.durations import MAX_SECONDS, ROUND
from engine.tracker.time.stored import Cue, Edge, Effect, Pulse

MOST_DOUBLES = 99
_NO_DAMAGE = "0"
_BEHAVED_AT = "behaved at"


def readied(scene: EmpressScene, who: Adventurer, effect: Effect) -> Effect:
    """Return an effect as it is to be put on, with its amounts made numbers. Grant its hit points."""
    does = effect.does
    if does is None:
        return effect

    if does.loses_turns or does.helpless or does.absent:
        effect = _counted_on_own_turns(scene, who, effect)

    def number(amount: ByLevel, purpose: str) -> int:
        if isinstance(amount, int):
            return amount
        dice = amount_at(amount, effect.level)
        if not has_dice(dice):
            return number_at(amount, effect.level)
        return scene.throw(who, f"{effect.name}, {purpose}", dice).total

    modifiers = [modifier.but(by=number(modifier.by, modifier.on)) for modifier in does.modifiers]
    does = does.but(
        modifiers=tuple(modifiers),
        temp_hp=_grant_hit_points(scene, who, effect, number(does.temp_hp, "temporary hit points")),
        pool=max(0, number(does.pool, "points")),
        doubles=max(0, min(number(does.doubles, "doubles"), MOST_DOUBLES)),
    )
    if effect.pulse:
        # The GM's own recurring damage or healing takes the place of the effect's.
        return effect.but(does=does.but(hurts=()))
    if does.hurts or does.save_ends:
        effect = effect.but(pulse=Pulse(_next_damage(does), ROUND, scene.table.clock + ROUND))
    return effect.but(does=does)


def _counted_on_own_turns(scene: EmpressScene, who: Adventurer, effect: Effect) -> Effect:
    """Make an effect cost its bearer one turn for each of its rounds, however the order is rerolled."""
    cue = effect.cue
    fight = scene.table.fight
    if cue is None or fight is None or not scene.game.fight.rolls_each_round(scene):
        return effect
    if cue.follows or cue.who == who.id or not who.takes_turns:
        return effect
    edge: Edge = "start" if is_due(fight, who.id) else "end"
    return effect.but(cue=Cue(who.id, who.name, cue.round, edge))


def _grant_hit_points(scene: EmpressScene, who: Adventurer, effect: Effect, points: int) -> int:
    """Give temporary hit points in place of fewer, and return how many the effect has given."""
    earlier = scene[who].effects.get(hyphenated(effect.name))
    if earlier and earlier.does:
        _withdraw_hit_points(scene, who, earlier.does)
    if points <= scene[who].temp_hp:
        return 0
    scene.change(who, temp_hp=points)
    return points


def _withdraw_hit_points(scene: EmpressScene, who: Adventurer, does: Lasting) -> None:
    if does.temp_hp:
        scene.change(who, temp_hp=max(0, scene[who].temp_hp - int(does.temp_hp)))


def _next_damage(does: Lasting) -> str:
    return does.hurts[0] if does.hurts else _NO_DAMAGE


def round_passes(scene: EmpressScene, who: Adventurer, effect: Effect, does: Lasting) -> None:
    """Deal this round's damage, if there is any, and then make the save that ends the effect."""
    assert effect.pulse
    amount = effect.pulse.amount
    heals = effect.pulse.heals
    if does.hurts:
        _move_to_next_round(scene, who, does, scene[who].effects[hyphenated(effect.name)])
    if amount != _NO_DAMAGE:
        dice = parse_points(amount)
        roll = scene.throw(who, effect.name, dice)
        if heals:
            scene.game.health.heal(scene, scene[who], roll)
        else:
            deal_damage(scene, who, roll, _damage_situations(does), dice=dice)
    if not does.save_ends or who not in scene or hyphenated(effect.name) not in scene[who].effects:
        return
    if scene[who].lost != "dead" and guards.saves_against(scene, who, effect, does.save_ends):
        effects.take_off(scene, who, effect)


def _move_to_next_round(scene: EmpressScene, who: Adventurer, does: Lasting, effect: Effect) -> None:
    assert effect.pulse
    to_come = does.hurts[1:] or does.hurts
    does = does.but(hurts=() if to_come == (_NO_DAMAGE,) else to_come)
    pulse = effect.pulse.but(amount=_next_damage(does)) if does.hurts or does.save_ends else None
    effects.update_effect(scene, who, effect.but(does=does, pulse=pulse))


def _damage_situations(does: Lasting) -> list[str]:
    return [does.damage_type] if does.damage_type else []


def turn_begins(scene: EmpressScene, who: Adventurer) -> None:
    """Say what their effects make of this turn. A turn that is resumed is not rolled for again."""
    if slowed := pace.rests_under(scene, who):
        scene.say("trial", who, secret=slowed.secret, name=slowed.name, text="no action in this round")
    for effect, does in who.lasting:
        if does.behaves and effect.marks.get(_BEHAVED_AT) != scene.table.clock:
            deed = does.behaves[0]
            if len(does.behaves) > 1:
                deed = rolls.roll_on_table(scene, who, effect.name, does.behaves)
            marks = effect.marks | {_BEHAVED_AT: scene.table.clock}
            effects.update_effect(scene, who, effect.but(marks=marks))
            scene.say("trial", who, secret=effect.secret, name=effect.name, text=deed.rstrip("."))


def ended(scene: EmpressScene, who: Adventurer, effect: Effect, does: Lasting) -> None:
    """Take back what an effect lent, and bring on what follows it."""
    _withdraw_hit_points(scene, who, does)
    then = does.then
    if then is None or who.lost == "dead":
        return
    if then.save and guards.saves_against(scene, who, effect, then.save):
        return
    if then.hurts:
        dice = parse_points(then.hurts)
        roll = scene.throw(who, effect.name, dice)
        deal_damage(scene, who, roll, _damage_situations(does), dice=dice)
    if who in scene and (then.name or then.does):
        effects.put_on(scene, who, _aftereffect(scene, who, effect, then))


def _aftereffect(scene: EmpressScene, who: Adventurer, effect: Effect, then: Aftermath) -> Effect:
    """Make the effect that follows another. It is timed by the clock, since the fight may be ending."""
    name = then.name or f"after {effect.name}"[:MAX_NAME]
    does = Lasting(**asdict(then.does)) if then.does else None
    made = Effect(name=name, does=does, level=effect.level, dc=effect.dc, secret=effect.secret)
    if not then.lasts:
        return made
    table = scene.table
    span = span_at(then.lasts, effect.level)
    if span.kind == "dawn":
        return made.but(ends=next_hour(table, MORNING))
    if span.kind != "timed":
        return made
    length = scene.throw(who, f"how long {name} lasts", span.length).total
    return made.but(ends=table.clock + max(1, min(length * span.unit, MAX_SECONDS)))
