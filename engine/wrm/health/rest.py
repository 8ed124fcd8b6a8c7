"""Recovery: hit points by the day, mana by meditation and sleep."""

from collections.abc import Iterator
from typing import Annotated

from engine.core.check import Term, flat
from engine.core.commands.kinds import Whole
from engine.refusal import Illegal
from engine.tracker.roster import health
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, HOUR, Duration, Time
from engine.tracker.time.verbs import pass_time
from engine.wrm.arguments import Whom
from engine.wrm.character.derived import able, has_skill, unable
from engine.wrm.combat import initiative as sides
from engine.wrm.health import damage as harm
from engine.wrm.magic.costs import set_mana
from engine.wrm.state import WrmScene

verb = SceneVerbs()


def days_ends(scene: WrmScene) -> Iterator[Due[WrmScene]]:
    if any(who.hp < who.max_hp and who.died is None for who in scene.table.characters.values()):
        yield Due((scene.table.clock // DAY + 1) * DAY, Phase.NEW_DAY, 0, "a day's healing", _heal)


def _heal(scene: WrmScene, quiet_until: int) -> None:
    rules = scene.table.rules
    for who in scene.table.roster():
        if who.hp == who.max_hp or who.died is not None or who.marked("stasis"):
            continue
        active = who.exerted == scene.table.clock // DAY
        treated = any(able(one) and has_skill(one, "herbalism") for one in scene.table.present(who.side))
        rested = flat(max(who.warrior, who.rogue, who.mage), *[Term("Herbalism", rules.herbalism)] * treated)
        scene.say(
            "rested", who, when=scene.when, day="after an active day" if active else "after a day's rest"
        )
        health.regain(scene, who, flat(rules.active_healing) if active else rested)


def fall_asleep(scene: WrmScene) -> None:
    for who in scene.table.roster():
        if not who.marked("stasis"):
            harm.stop_sustaining(scene, who)


def wake(scene: WrmScene) -> None:
    sides.refresh(scene, fought=False)
    for who in scene.table.roster():
        if who.died is None and not who.marked("stasis"):
            set_mana(scene, who, who.max_mana, "after sleep")


@verb("Meditate", rule="W44")
def meditate(
    scene: WrmScene, who: Whom, time: Annotated[Duration, Time(takes_rest=True), "How long"]
) -> None:
    """The time passes once, and each regains their Mage in mana for every whole hour."""
    table = scene.table
    scene.ctx.require(not table.fight, "Nobody can meditate in a fight.")
    for one in who:
        scene.ctx.require(able(one), unable(one))
    pass_time(scene, time.seconds)
    for one in who:
        if one in scene:
            set_mana(scene, one, scene[one].mana + one.mage * (time.seconds // HOUR), "after meditating")


@verb("Rest for days", rule="W31")
def rest(scene: WrmScene, days: Annotated[int, Whole(1, 36_500), "Days"] = 1) -> None:
    """Whole days pass, nights included: wounds heal as each ends, and mana comes back."""
    table = scene.table
    if table.fight:
        raise Illegal("End the fight first.")
    fall_asleep(scene)
    pass_time(scene, days * DAY)
    wake(scene)


@verb("Mark an active day", rule="W31")
def exert(scene: WrmScene, who: Whom) -> None:
    """After a chase or hard work they heal only 1 today. A fight or an attack marks this by itself."""
    for one in who:
        sides.exert(scene, one)
        scene.say("exerted", one)
