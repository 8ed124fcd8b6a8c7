"""The saves and chances that marks and disorders bring, each on its occasion."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from engine.core.text import folded, hyphenated
from engine.dice.expression import Pool, parse
from engine.empress.arguments import ASKED, PLAIN, Asked, Who
from engine.empress.character import quirks
from engine.empress.checks import rolls
from engine.empress.content import Occasion, Outcome, Trial
from engine.empress.health import shock
from engine.empress.health.abilities import reduce, settle
from engine.empress.state import Adventurer, EmpressScene, HeldQuirk
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.roster.belongings import set_counter
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect, Pulse
from engine.tracker.time import effects
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, NIGHT, ROUND, Duration, read_duration

verb = SceneVerbs()


def on(scene: EmpressScene, who: Adventurer, when: Occasion) -> list[tuple[HeldQuirk, Trial]]:
    found = ((one, one.quirk.trial) for one in scene[who].quirks if one.quirk.trial)
    return [(one, trial) for one, trial in found if trial.when == when and not _spared(scene, who, trial)]


def _spared(scene: EmpressScene, who: Adventurer, trial: Trial) -> bool:
    return folded(trial.unless) in rolls.situations(scene, scene[who])


def occasion(scene: EmpressScene, who: Adventurer, when: Occasion) -> list[bool]:
    """Whether each trial of that occasion was passed. One whose failure still grips them is left to its
    round.
    """
    return [
        undergo(scene, who, one, trial) for one, trial in on(scene, who, when) if not _grip(scene[who], trial)
    ]


def _grip(who: Adventurer, trial: Trial) -> Effect | None:
    return who.effects.get(hyphenated(trial.failed.effect)) if trial.again and trial.failed else None


def _passes(scene: EmpressScene, who: Adventurer, name: str, trial: Trial, asked: Asked) -> bool:
    if trial.save == "luck":
        return rolls.luck_test(scene, who, asked).success
    if trial.save:
        return rolls.save(scene, who, trial.save, trial.dc, name, asked).success
    if asked.result is not None:
        return asked.result
    if trial.one_in:
        return scene.throw(who, f"{name}, on a 1", Pool(1, trial.one_in)).total != 1
    purse = [(scene[who].counters.get(hyphenated(coin)), price) for coin, price in trial.costs.items()]
    if not all(coins and coins.count >= price for coins, price in purse):
        return False
    for coins, price in purse:
        assert coins
        set_counter(scene, who, coins.but(count=coins.count - price))
    return True


def undergo(
    scene: EmpressScene, who: Adventurer, borne: HeldQuirk, trial: Trial, asked: Asked = PLAIN
) -> bool:
    grip = _grip(scene[who], trial)
    passed = _passes(scene, who, borne.quirk.name, trial, asked)
    if grip and passed:
        effects.take_off(scene, who, grip)
    elif not grip and (outcome := trial.passed if passed else trial.failed):
        _befall(scene, who, borne.quirk.name, outcome)
    return passed


def _befall(scene: EmpressScene, who: Adventurer, name: str, outcome: Outcome) -> None:
    roll, before = scene.throw(who, name, parse(outcome.amount or "0")), scene[who]
    if outcome.text:
        scene.say("trial", who, name=name, text=outcome.text.replace("{}", str(roll.total)), when=scene.when)
    if outcome.harm:
        reduce(scene, who, outcome.abilities, roll, outcome.harm, name)
    if outcome.effect:
        drops: dict[str, int] = {} if outcome.harm else dict.fromkeys(outcome.abilities, -roll.total)
        pulse = Pulse(outcome.hurts, ROUND, scene.table.clock + ROUND) if outcome.hurts else None
        effect = Effect(name=outcome.effect, mods=outcome.mods, marks=drops, pulse=pulse)
        if outcome.lasts or outcome.amount:
            rounds = Duration(max(1, roll.total) * ROUND, in_rounds=not scene.time_passing)
            effect = effects.timed(
                scene.table, effect, read_duration(outcome.lasts) if outcome.lasts else rounds
            )
        effects.put_on(scene, who, effect)
        settle(scene, before, harmed=outcome.abilities)
    if outcome.shock:
        shock.suffer(scene, scene[who], outcome.shock)


def try_again(scene: EmpressScene, who: Adventurer, fighting: bool) -> None:
    """At each round, for those in the grip of a failure. The end of the fight frees them."""
    for one in who.quirks:
        if (trial := one.quirk.trial) and (grip := _grip(scene[who], trial)):
            if fighting and scene[who].able:
                undergo(scene, who, one, trial)
            else:
                effects.take_off(scene, who, grip)


def dues(who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for place, one in enumerate(who.quirks):
        if one.due:
            yield Due(
                one.due,
                Phase.PULSE,
                int(who.id),
                f"{who.name}'s daily test of {one.quirk.name}",
                partial(_daily, who, place),
            )


def _daily(who: Adventurer, place: int, scene: EmpressScene, quiet_until: int) -> None:
    borne = scene[who].quirks[place]
    assert borne.quirk.trial
    quirks.swap(scene, who, borne, [borne.but(due=borne.due + DAY)])
    failed = borne.quirk.trial.failed
    if failed and (yesterdays := scene[who].effects.get(hyphenated(failed.effect))):
        effects.take_off(scene, who, yesterdays)
    if not _spared(scene, who, borne.quirk.trial):
        undergo(scene, who, borne, borne.quirk.trial)


def fall_asleep(scene: EmpressScene, who: Adventurer) -> None:
    """Morning is when they wake."""
    for one, _ in on(scene, who, "morning"):
        quirks.swap(scene, who, one, [one.but(due=scene.table.clock + NIGHT)])


@verb("Test a mark or disorder", rule="E90, E111, E112", more=ASKED)
def trial(
    scene: EmpressScene,
    who: Who,
    name: Annotated[str, Suggested(quirks.everyones), "Mark or disorder"],
    **more: Any,
) -> None:
    """Make the save, or pay the price, that a mark or disorder calls for when the story brings it up."""
    borne = quirks.borne_by(who, name)
    if borne.quirk.trial is None:
        raise Illegal(f"{borne.quirk.name} calls for no roll.")
    undergo(scene, who, borne, borne.quirk.trial, Asked(**more))
    if not scene.events:
        scene.say("trial", who, name=borne.quirk.name, text="nothing comes of it")
