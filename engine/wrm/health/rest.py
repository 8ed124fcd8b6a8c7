"""Recovery: hit points by the day, mana by meditation and sleep."""

from collections.abc import Iterator
from typing import Annotated

from engine.core.check import Term, flat
from engine.core.commands.kinds import Whole
from engine.core.commands.verb import Verbs
from engine.core.context import Context
from engine.refusal import Illegal
from engine.tracker.roster import health
from engine.tracker.scene import Done, Scene
from engine.tracker.time.clock import RECOVERY, Due
from engine.tracker.time.durations import DAY, HOUR, Duration, Time
from engine.tracker.time.verbs import pass_time
from engine.wrm.arguments import Whom
from engine.wrm.character.derived import able, has_skill, unable
from engine.wrm.checks.attributes import rules_of
from engine.wrm.combat import initiative as sides
from engine.wrm.health import damage as harm
from engine.wrm.magic.costs import set_mana
from engine.wrm.state import Hero, WrmTable

verb = Verbs()


def days_ends(scene: Scene[Hero]) -> Iterator[Due]:
    if any(who.hp < who.max_hp and who.died is None for who in scene.table.characters.values()):
        yield Due((scene.table.clock // DAY + 1) * DAY, RECOVERY - 1, 0, "a day's healing", _heal)


def _heal(scene: Scene[Hero], quiet_until: int) -> None:
    rules = rules_of(scene)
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


def fall_asleep(scene: Scene[Hero]) -> None:
    for who in scene.table.roster():
        if not who.marked("stasis"):
            harm.stop_sustaining(scene, who)


def wake(scene: Scene[Hero]) -> None:
    sides.refresh(scene, fought=False)
    for who in scene.table.roster():
        if who.died is None and not who.marked("stasis"):
            set_mana(scene, who, who.max_mana, "after sleep")


@verb("Meditate", rule="W44")
def meditate(
    table: WrmTable, ctx: Context, who: Whom, time: Annotated[Duration, Time(takes_rest=True), "How long"]
) -> Done:
    """The time passes once, and each regains their Mage in mana for every whole hour."""
    ctx.require(not table.fight, "Nobody can meditate in a fight.")
    for one in who:
        ctx.require(able(one), unable(one))
    scene = Scene(table, ctx)
    pass_time(scene, time.seconds)
    for one in who:
        if one in scene:
            set_mana(scene, one, scene[one].mana + one.mage * (time.seconds // HOUR), "after meditating")
    return scene.done


@verb("Rest for days", rule="W31")
def rest(table: WrmTable, ctx: Context, days: Annotated[int, Whole(1, 36_500), "Days"] = 1) -> Done:
    """Whole days pass, nights included: wounds heal as each ends, and mana comes back."""
    if table.fight:
        raise Illegal("End the fight first.")
    scene = Scene(table, ctx)
    fall_asleep(scene)
    pass_time(scene, days * DAY)
    wake(scene)
    return scene.done


@verb("Mark an active day", rule="W31")
def exert(table: WrmTable, ctx: Context, who: Whom) -> Done:
    """After a chase or hard work they heal only 1 today. A fight or an attack marks this by itself."""
    scene = Scene(table, ctx)
    for one in who:
        sides.exert(scene, one)
        scene.say("exerted", one)
    return scene.done
