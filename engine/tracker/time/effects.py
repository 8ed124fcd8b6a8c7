"""Effects: putting them on, how long they last, and ending them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import DiceText, OneOf, Someone, Whole
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed, Unknown
from engine.tracker.arguments import Suggested, TrackerScope, Whom
from engine.tracker.fight.order import is_due
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import TARGETS, Combatant, Condition, Cue, Effect, Fight, GmTable, Pulse, Target
from engine.tracker.time.durations import ROUND, Duration, Time, spelled
from engine.words import cited, counted, listed

verb = SceneVerbs()

MAX_EFFECTS = 100


def everyones(table: GmTable) -> list[tuple[Combatant, Effect]]:
    if not (affected := [one for one in table.characters.values() if one.effects]):
        return []
    affected.sort(key=lambda one: int(one.id))
    return [(one, effect) for one in affected for effect in one.all_effects()]


def anchor_name(table: GmTable, cue: Cue) -> str:
    return str(table.characters[cue.who].name) if cue.who in table.characters else cue.name


def lasting(table: GmTable, effect: Effect, brief: bool = False) -> str:
    if (cue := effect.cue) and table.fight:
        rounds = cue.round - table.fight.round
        if brief:
            return f"{max(rounds, 1)}r"
        return (
            f"until {anchor_name(table, cue)}'s turn {cue.edge}s in round {max(cue.round, table.fight.round)}"
        )
    if effect.ends is None:
        return "" if brief else "until it ends"
    left = effect.ends - table.clock
    if left < 10 * ROUND:
        rounds = -(-left // ROUND)
        return f"{rounds}r" if brief else f"for {counted(rounds, 'round')}"
    return spelled(left, 1) if brief else f"for {spelled(left)}"


def mods_of(effect: Effect | Condition) -> str:
    mods = [f"{effect.mods[target]:+} {target}" for target in TARGETS if target in effect.mods]
    if isinstance(effect, Effect) and (pulse := effect.pulse):
        mods.append(f"{'heals' if pulse.heals else 'hurts'} {pulse.amount} every {spelled(pulse.every)}")
    return ", ".join(mods)


def timed(table: GmTable, effect: Effect, duration: Duration) -> Effect:
    """In a fight, rounds are counted on the present turn."""
    if duration.in_rounds and table.fight and (actor := table.actor):
        return effect.but(cue=Cue(actor.id, actor.name, table.fight.round + duration.seconds // ROUND))
    return effect.but(ends=table.clock + duration.seconds)


def put_on(scene: Scene, who: Combatant, effect: Effect) -> None:
    """It replaces one of the same name."""
    effects = scene[who].effects | {hyphenated(effect.name): effect.but(serial=scene.next_serial())}
    if len(effects) > MAX_EFFECTS:
        raise Illegal(f"A character has at most {MAX_EFFECTS} effects.")
    scene.change(who, effects=effects)
    mods = f" ({mods_of(effect)})" if mods_of(effect) else ""
    scene.say(
        "effect", who, secret=effect.secret, name=effect.name, mods=mods, lasting=lasting(scene.table, effect)
    )


def amend(scene: Scene, who: Combatant, effect: Effect) -> None:
    scene.change(who, effects=scene[who].effects | {hyphenated(effect.name): effect})


def take_off(scene: Scene, who: Combatant, effect: Effect) -> None:
    key = hyphenated(effect.name)
    if who not in scene or key not in scene[who].effects:
        return
    scene.change(who, effects={other: one for other, one in scene[who].effects.items() if other != key})
    scene.say("effect ends", who, secret=effect.secret, name=effect.name, when=scene.when)
    scene.game.time.effect_ended(scene, scene[who], effect)


def cue_reached(scene: Scene, slot: str, edge: Literal["start", "end"]) -> None:
    now = scene.fight.round
    for who, effect in everyones(scene.table):
        cue = effect.cue
        reached = (
            cue
            and cue.who == slot
            and (cue.round < now or (cue.round == now and cue.edge in (edge, "start")))
        )
        if reached and not scene.game.time.is_frozen(who, effect):
            take_off(scene, who, effect)


def rounds_to_clock(scene: Scene) -> None:
    for who, effect in everyones(scene.table):
        if effect.cue and (rounds := effect.cue.round - scene.fight.round) > 0:
            amend(scene, who, effect.but(cue=None, ends=scene.table.clock + rounds * ROUND))
        elif effect.cue:
            take_off(scene, who, effect)


def _conditions(scope: TrackerScope) -> Iterable[str]:
    return (one.name for one in scope.content.conditions.values())


def _in_play(scope: TrackerScope) -> Iterable[str]:
    return (effect.name for _, effect in everyones(scope.table))


@verb("Put on an effect")
def effect(
    scene: Scene,
    who: Whom,
    name: Annotated[str, Suggested(_conditions), "Effect"],
    *,
    for_: Annotated[Duration | None, Time(), "Lasts, such as 3r or 1h"] = None,
    until: Annotated[Combatant | None, Someone(), "Or until the next turn of"] = None,
    through: Annotated[Combatant | None, Someone(), "Or through the next turn of"] = None,
    mod: Annotated[int | None, Whole(), "Modifier"] = None,
    on: Annotated[Target, OneOf("target", TARGETS), "What it modifies"] = "rolls",
    hurts: Annotated[str | None, DiceText(), "Recurring damage"] = None,
    heals: Annotated[str | None, DiceText(), "Recurring healing"] = None,
    every: Annotated[Duration | None, Time(), "Every, if not each round"] = None,
    secret: Secret = False,
) -> None:
    """Put a known condition, or any other name, on each target. With no duration it lasts until cured."""
    table = scene.table
    if sum(one is not None for one in (for_, until, through)) > 1 or (hurts and heals):
        raise Malformed("Give at most one of for=, until= and through=, and one of hurts= and heals=.")
    known: Condition = scene.ctx.content.conditions.get(hyphenated(name), Condition(name, ""))
    mods = known.mods if mod is None else {on: mod} if mod else {}
    follows = mod is None and hyphenated(name) in scene.ctx.content.conditions
    made = Effect(name=known.name, about=known.about, mods=mods, secret=secret, listed=follows)
    if amount := hurts or heals:
        period = every.seconds if every else ROUND
        made = made.but(pulse=Pulse(amount, period, table.clock + period, heals=bool(heals)))
    if anchor := until or through:
        made = tied(table, made, anchor, "start" if until else "end")
    for one in who:
        put_on(scene, one, timed(table, made, for_) if for_ else made)


def tied(table: GmTable, effect: Effect, anchor: Combatant, edge: Literal["start", "end"]) -> Effect:
    if anchor.sitting_out:
        raise Illegal(f"{anchor.name} is sitting out, and has no turn to come.")
    if table.fight is None:
        # It holds for the first round of a fight, or lapses if a round passes without one.
        return effect.but(cue=Cue(anchor.id, anchor.name, 1, edge), ends=table.clock + ROUND)
    return effect.but(cue=Cue(anchor.id, anchor.name, _next_turn(table.fight, anchor.id), edge, follows=True))


def _next_turn(fight: Fight, who: str) -> int:
    return fight.round + (not is_due(fight, who) or fight.place(who).began == fight.round)


def follow(scene: Scene, anchor: Combatant) -> None:
    """After the anchor has moved in the order."""
    for who, effect in (
        everyones(scene.table) if scene.fight.place(anchor.id).began != scene.fight.round else ()
    ):
        if (cue := effect.cue) and cue.follows and cue.who == anchor.id:
            amend(scene, who, effect.but(cue=cue.but(round=_next_turn(scene.fight, anchor.id))))


@verb("End an effect")
def cure(scene: Scene, who: Whom, name: Annotated[str, Suggested(_in_play), "Effect"]) -> None:
    """End an effect on those who have it."""
    held = {key: one.name for target in who for key, one in target.effects.items()}
    if not held:
        raise Unknown(f"There is no {cited(name)}, nor any effect, on {listed(one.name for one in who)}.")
    key = find(name, [(shown, key, key) for key, shown in held.items()], "effect there")
    for target in who:
        if key in target.effects:
            take_off(scene, target, target.effects[key])


def with_conditions(who: Combatant, conditions: Mapping[str, Condition]) -> Combatant:
    """Return someone with each effect that is a known condition brought up to date with its entry."""
    effects = dict(who.effects)
    for effect in who.all_effects():
        key = hyphenated(effect.name)
        # An effect with marks is a game's own, and only shares the condition's name.
        if key in conditions and (effect.listed or effect.about) and not effect.marks:
            mods = conditions[key].mods if effect.listed else effect.mods
            effects[key] = effect.but(about=conditions[key].about, mods=mods)
    return who.but(effects=effects)
