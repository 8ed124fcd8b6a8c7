"""Rest: hit points come back by the day, and mana by meditation and sleep."""

from collections.abc import Iterator
from typing import Annotated

from engine.core.check import Term, Throw, flat_throw
from engine.core.commands.kinds import Whole
from engine.refusal import Illegal
from engine.tracker.roster import health
from engine.tracker.scene import SceneVerbs
from engine.tracker.solo.standing import between_fights
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, HOUR, Duration, Time
from engine.tracker.time.verbs import pass_time
from engine.wrm.arguments import Whom
from engine.wrm.character.derived import require_able, side_has_skill
from engine.wrm.combat.actions import mark_active, refresh_everyone
from engine.wrm.magic.costs import set_mana
from engine.wrm.magic.sustaining import stop_sustaining
from engine.wrm.state import Hero, WrmScene, WrmTable, day_at

verb = SceneVerbs()


def daily_healing(scene: WrmScene, until: float) -> Iterator[Due[WrmScene]]:
    """Yield the healing that is due at the end of today, if anyone is wounded and that is by `until`."""
    end_of_day = day_at(scene.table.clock) * DAY
    if end_of_day > until:
        return
    if any(who.hp < who.max_hp and not who.is_dead for who in scene.table.characters.values()):
        yield Due(end_of_day, Phase.NEW_DAY, 0, "a day's healing", _heal_everyone)


def _heal_everyone(scene: WrmScene, quiet_until: int) -> None:
    day_just_ended = day_at(scene.table.clock) - 1
    for who in scene.table.roster():
        if who.hp == who.max_hp or who.is_dead or who.marked("stasis"):
            continue
        if who.exerted == day_just_ended:
            scene.say("rested", who, when=scene.when, day="after an active day")
            health.regain(scene, who, flat_throw(scene.table.rules.active_healing))
        else:
            scene.say("rested", who, when=scene.when, day="after a day's rest")
            health.regain(scene, who, _healing_from_rest(scene.table, who))


def _healing_from_rest(table: WrmTable, who: Hero) -> Throw:
    highest_attribute = max(who.warrior, who.rogue, who.mage)
    if side_has_skill(table, who.side, "herbalism"):
        return flat_throw(highest_attribute, Term("Herbalism", table.rules.herbalism))
    return flat_throw(highest_attribute)


def fall_asleep(scene: WrmScene) -> None:
    for who in scene.table.roster():
        if not who.marked("stasis"):
            stop_sustaining(scene, who)


def wake(scene: WrmScene) -> None:
    refresh_everyone(scene)
    for who in scene.table.roster():
        if not who.is_dead and not who.marked("stasis"):
            set_mana(scene, who, who.max_mana, "after sleep")


@verb("Meditate", rule="W44", seats=between_fights("who"))
def meditate(
    scene: WrmScene, who: Whom, time: Annotated[Duration, Time(takes_rest=True), "How long"]
) -> None:
    """Let time pass while they meditate. Each regains mana equal to their Mage for every whole hour."""
    scene.ctx.require(not scene.table.fight, "Nobody can meditate in a fight.")
    for caster in who:
        require_able(scene.ctx, caster)
    pass_time(scene, time.seconds)
    hours = time.seconds // HOUR
    for caster in who:
        # A summoned creature may have left in the meantime.
        if caster in scene:
            set_mana(scene, caster, scene[caster].mana + caster.mage * hours, "after meditating")


@verb("Rest for days", rule="W31")
def rest(scene: WrmScene, days: Annotated[int, Whole(1, 36_500), "Days"] = 1) -> None:
    """Whole days pass, nights included: wounds heal as each ends, and mana comes back."""
    if scene.table.fight:
        raise Illegal("End the fight first.")
    fall_asleep(scene)
    pass_time(scene, days * DAY)
    wake(scene)


@verb("Mark an active day", rule="W31")
def exert(scene: WrmScene, who: Whom) -> None:
    """Record a chase or hard work, so that they heal only 1 today. A fight or an attack does this too."""
    for character in who:
        mark_active(scene, character)
        scene.say("exerted", character)
