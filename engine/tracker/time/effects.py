"""Effects: putting them on, how long they last, and ending them."""

from collections.abc import Iterable, Mapping
from itertools import chain
from math import ceil
from operator import attrgetter
from typing import Annotated

from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import DamageText, OneOf, Someone, Whole
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed, Unknown
from engine.tracker.arguments import Suggested, TrackerScope, Whom
from engine.tracker.fight.order import has_begun, is_due
from engine.tracker.fight.stored import Fight
from engine.tracker.lasting import DECLARED
from engine.tracker.lasting_words import describe_lasting
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time.durations import ROUND, Duration, Time, format_duration
from engine.tracker.time.stored import (
    OPPOSITE_EDGE,
    TARGETS,
    Condition,
    Cue,
    Edge,
    Effect,
    Pulse,
    RollEdge,
    Target,
)
from engine.words import cited, counted, listed

verb = SceneVerbs()

MAX_EFFECTS = 100
_AWAITED_TURNS = attrgetter("awaited_turns")


def in_play(table: GmTable) -> list[tuple[Combatant, Effect]]:
    """List every effect with its bearer, in the order that the bearers joined the table."""
    return [(who, effect) for who in table.roster() if who.effects for effect in who.all_effects()]


def cue_in_words(table: GmTable, cue: Cue) -> str:
    """Word a cue as in "Mira's turn ends", by the name that its character now has, or last had."""
    anchor = table.characters.get(cue.who)
    name = anchor.name if anchor else cue.name
    return f"{name}'s turn {cue.edge}s"


def describe_duration(table: GmTable, effect: Effect, brief: bool = False) -> str:
    """Say how long an effect has left, as in "for 3 rounds", or "3r" if `brief`."""
    cue = effect.cue
    if cue and table.fight:
        if brief:
            return f"{max(cue.round - table.fight.round, 1)}r"
        return f"until {cue_in_words(table, cue)} in round {max(cue.round, table.fight.round)}"
    if effect.ends is None:
        return "" if brief else "until it ends"
    seconds = effect.ends - table.clock
    if seconds < 10 * ROUND:
        rounds = ceil(seconds / ROUND)
        return f"{rounds}r" if brief else f"for {counted(rounds, 'round')}"
    return format_duration(seconds, units=1) if brief else f"for {format_duration(seconds)}"


def describe_mods(effect: Effect | Condition) -> str:
    """Say what an effect does, as in "-2 attack, hurts d4 every 6s"."""
    parts = [f"{effect.mods[target]:+} {target}" for target in TARGETS if target in effect.mods]
    if isinstance(effect, Effect):
        parts += [f"+{dice} {target}".replace("+-", "-") for target, dice in effect.dice.items()]
    if not effect.mods or isinstance(effect, Effect):
        parts += describe_edges(effect.edges)
    if effect.does:
        parts += describe_lasting(effect.does)
    if isinstance(effect, Effect) and DECLARED in effect.marks:
        parts.append(f"{effect.marks[DECLARED]} on the next roll")
    if isinstance(effect, Effect) and effect.pulse and not _pulse_is_lasting(effect):
        does = "heals" if effect.pulse.heals else "hurts"
        parts.append(f"{does} {effect.pulse.amount} every {format_duration(effect.pulse.every)}")
    return ", ".join(parts)


def describe_edges(edges: Mapping[Target, RollEdge]) -> list[str]:
    """Word edges as in "disadvantage on attack". One on defense is told as what attackers get."""
    return [
        f"{OPPOSITE_EDGE[edge]} to attackers" if target == "defense" else f"{edge} on {target}"
        for target, edge in edges.items()
    ]


def _pulse_is_lasting(effect: Effect) -> bool:
    """Say whether an effect's pulse only keeps time for what it `does` in each round."""
    if effect.does is None or effect.pulse is None:
        return False
    return bool(effect.does.hurts) or effect.pulse.amount == "0"


def with_duration(table: GmTable, effect: Effect, duration: Duration) -> Effect:
    """Return an effect set to last so long from now. In a fight, rounds are counted on the current turn."""
    actor = table.actor
    if duration.in_rounds and table.fight and actor:
        last_round = table.fight.round + duration.seconds // ROUND
        return effect.but(cue=Cue(actor.id, actor.name, last_round))
    return effect.but(ends=table.clock + duration.seconds)


def tied_to_turn(table: GmTable, effect: Effect, anchor: Combatant, edge: Edge) -> Effect:
    """Return an effect set to last until the start or end of the next turn of `anchor`."""
    if not anchor.is_here:
        raise Illegal(f"{anchor.why_no_turns()}, and has no turn to come.")
    if anchor.side == "neutral":
        # They take no turns, so a round stands in for the wait until their next.
        return effect.but(ends=table.clock + ROUND)
    if table.fight is None:
        # It holds for the first round of a fight, or lapses if a round passes without one.
        return effect.but(cue=Cue(anchor.id, anchor.name, 1, edge), ends=table.clock + ROUND)
    last_round = _round_of_next_turn(table.fight, anchor)
    return effect.but(cue=Cue(anchor.id, anchor.name, last_round, edge, follows=True))


def _round_of_next_turn(fight: Fight, who: Combatant) -> int:
    if is_due(fight, who.id) and not has_begun(fight, who.id):
        return fight.round
    return fight.round + 1


def follow_anchor(scene: Scene, anchor: Combatant) -> None:
    """Keep effects tied to the next turn of someone who has moved in the order."""
    if has_begun(scene.fight, anchor.id):
        return
    for who, effect in in_play(scene.table):
        cue = effect.cue
        if cue and cue.follows and cue.who == anchor.id:
            update_effect(scene, who, effect.but(cue=cue.but(round=_round_of_next_turn(scene.fight, anchor))))


def put_on(scene: Scene, who: Combatant, effect: Effect) -> None:
    """Put an effect on someone, in place of any of the same name, and log it."""
    before = scene[who]
    effect = scene.game.time.readied(scene, before, effect)
    effects = scene[who].effects | {hyphenated(effect.name): effect.but(serial=scene.next_serial())}
    if len(effects) > MAX_EFFECTS:
        raise Illegal(f"A character has at most {MAX_EFFECTS} effects.")
    scene.change(who, effects=effects)
    if not scene.ctx.unlogged:
        _log_effect(scene, who, effect)
    scene.game.time.effect_began(scene, before, effect)


def _log_effect(scene: Scene, who: Combatant, effect: Effect) -> None:
    mods = describe_mods(effect)
    scene.say(
        "effect",
        who,
        secret=effect.secret,
        name=effect.name,
        mods=f" ({mods})" if mods else "",
        lasting=describe_duration(scene.table, effect),
    )


def update_effect(scene: Scene, who: Combatant, effect: Effect) -> None:
    """Store a changed copy of someone's effect, without logging it."""
    scene.change(who, effects=scene[who].effects | {hyphenated(effect.name): effect})


def take_off(scene: Scene, who: Combatant, effect: Effect) -> None:
    """End an effect and log it, unless it or its bearer has gone already."""
    key = hyphenated(effect.name)
    if who not in scene or key not in scene[who].effects:
        return
    remaining = dict(scene[who].effects)
    del remaining[key]
    scene.change(who, effects=remaining)
    scene.say("effect ends", who, secret=effect.secret, name=effect.name, when=scene.when)
    scene.game.time.effect_ended(scene, scene[who], effect)


def lift(scene: Scene, who: Combatant, effect: Effect) -> None:
    """Cure or dispel an effect, which spares its bearer what would have followed it."""
    does = effect.does
    if does and does.then and not does.then.even_if_cured:
        effect = effect.but(does=does.but(then=None))
    take_off(scene, who, effect)


def cue_reached(scene: Scene, slot: str, edge: Edge) -> None:
    """End the effects that last until this edge of the turn of the character whose id is `slot`."""
    # Few turns end an effect, and to look is quicker than to list the effects in order.
    if slot not in chain.from_iterable(map(_AWAITED_TURNS, scene.table.characters.values())):
        return
    this_round = scene.fight.round
    for who, effect in in_play(scene.table):
        cue = effect.cue
        if cue is None or cue.who != slot or cue.round > this_round:
            continue
        lasts_through_turn = cue.round == this_round and cue.edge == "end" and edge == "start"
        if not lasts_through_turn and not scene.game.time.is_frozen(who, effect):
            take_off(scene, who, effect)


def rounds_to_clock(scene: Scene) -> None:
    """As a fight ends, turn the rounds that effects have left into clock time."""
    for who, effect in in_play(scene.table):
        if effect.cue is None:
            continue
        rounds_left = effect.cue.round - scene.fight.round
        if rounds_left > 0:
            update_effect(scene, who, effect.but(cue=None, ends=scene.table.clock + rounds_left * ROUND))
        else:
            take_off(scene, who, effect)


def _condition_names(scope: TrackerScope) -> Iterable[str]:
    return (condition.name for condition in scope.content.conditions.values())


def _effect_names(scope: TrackerScope) -> Iterable[str]:
    return (effect.name for _, effect in in_play(scope.table))


EffectName = Annotated[str, Suggested(_condition_names), "Effect"]


@verb("Put on an effect")
def effect(
    scene: Scene,
    who: Whom,
    name: EffectName,
    *,
    for_: Annotated[Duration | None, Time(), "Lasts, such as 3r or 1h"] = None,
    until: Annotated[Combatant | None, Someone(), "Or until the next turn of"] = None,
    through: Annotated[Combatant | None, Someone(), "Or through the next turn of"] = None,
    mod: Annotated[int | None, Whole(), "Modifier"] = None,
    on: Annotated[Target, OneOf("target", TARGETS), "What it modifies"] = "rolls",
    hurts: Annotated[str | None, DamageText(), "Recurring damage"] = None,
    heals: Annotated[str | None, DamageText(), "Recurring healing"] = None,
    every: Annotated[Duration | None, Time(), "Every, if not each round"] = None,
    secret: Secret = False,
) -> None:
    """Put a condition, or an effect with any name, on each target. With no duration it lasts until cured."""
    made = effect_called(scene, name, secret)
    if mod is not None:
        made = made.but(mods={on: mod} if mod else {}, listed=False)
    else:
        scene.ctx.unused("on", because="it goes with mod=")
    made = timed(scene, made, for_, until, through, hurts, heals, every)
    for target in who:
        put_on(scene, target, made)


def effect_called(scene: Scene, name: str, secret: bool) -> Effect:
    """Make the known condition of this name, or else an effect that is only a name."""
    condition = scene.ctx.content.conditions.get(hyphenated(name))
    if condition is None:
        return Effect(name=name, secret=secret)
    return Effect(
        name=condition.name,
        about=condition.about,
        mods=condition.mods,
        does=condition.does,
        secret=secret,
        listed=True,
    )


def timed(
    scene: Scene,
    made: Effect,
    for_: Duration | None,
    until: Combatant | None,
    through: Combatant | None,
    hurts: str | None,
    heals: str | None,
    every: Duration | None,
) -> Effect:
    """Give an effect the end and the recurring damage or healing that the options of `effect` ask for."""
    endings = [ending for ending in (for_, until, through) if ending is not None]
    if len(endings) > 1 or (hurts and heals):
        raise Malformed("Give at most one of for=, until= and through=, and one of hurts= and heals=.")
    if amount := hurts or heals:
        period = every.seconds if every else ROUND
        made = made.but(pulse=Pulse(amount, period, scene.table.clock + period, heals=bool(heals)))
    else:
        scene.ctx.unused("every", because="it goes with hurts= or heals=")

    if for_:
        return with_duration(scene.table, made, for_)
    if until:
        return tied_to_turn(scene.table, made, until, "start")
    return tied_to_turn(scene.table, made, through, "end") if through else made


@verb("End an effect")
def cure(scene: Scene, who: Whom, name: Annotated[str, Suggested(_effect_names), "Effect"]) -> None:
    """End an effect on those who have it."""
    names = {key: effect.name for target in who for key, effect in target.effects.items()}
    if not names:
        targets = listed(target.name for target in who)
        raise Unknown(f"There is no {cited(name)}, nor any effect, on {targets}.")
    key = find(name, [(shown, key, key) for key, shown in names.items()], "effect there")
    for target in who:
        if key in target.effects:
            lift(scene, target, target.effects[key])


def with_conditions(who: Combatant, conditions: Mapping[str, Condition]) -> Combatant:
    """Return someone with each effect that is a known condition brought up to date with its entry."""
    effects = dict(who.effects)
    for effect in who.all_effects():
        key = hyphenated(effect.name)
        # An effect with marks is a game's own, and only shares the condition's name.
        if key in conditions and (effect.listed or effect.about) and not effect.marks:
            mods = conditions[key].mods if effect.listed else effect.mods
            effects[key] = effect.but(about=conditions[key].about, mods=mods)
            versions = (effect.does, conditions[key].does)
            if effect.listed and all(does is None or does.is_fixed for does in versions):
                effects[key] = effects[key].but(does=conditions[key].does)
    return who.but(effects=effects)
