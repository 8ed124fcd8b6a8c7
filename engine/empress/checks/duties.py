"""Duties: what a mark has its bearer do each day or month, or keep about them."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from engine.core.commands.offer import Offer
from engine.core.text import hyphenated
from engine.empress.arguments import Waits, Who
from engine.empress.character import quirks, timetable
from engine.empress.checks import occasions
from engine.empress.checks.content import Duty
from engine.empress.health.abilities import require_able
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, HeldQuirk
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import read_duration, spell_out_duration
from engine.tracker.time.verbs import pass_time

verb = SceneVerbs()


def dues(who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for index, held in enumerate(who.quirks):
        if held.quirk.duty and held.duty_due:
            must = "will have failed to" if held.owed else "must"
            what = f"{who.name} {must} {held.quirk.duty.deed}"
            yield Due(held.duty_due, Phase.PULSE, int(who.id), what, partial(_fall_due, who, index))


def _fall_due(who: Adventurer, index: int, scene: EmpressScene, quiet_until: int) -> None:
    """A duty that is still owed when it comes round again is neglected, and waits for the GM's word."""
    held = scene[who].quirks[index]
    owed = held.quirk.duty
    assert owed
    if held.owed:
        later = held.but(owed="neglected", duty_due=0)
        text = owed.neglected or f"they have failed to {owed.deed}"
    else:
        later = held.but(owed="due", duty_due=timetable.next_duty(scene.table, owed))
        text = f"it is time to {owed.deed}"
    quirks.replace_quirk(scene, who, held, [later])
    scene.say("trial", who, name=held.quirk.name, text=text, when=scene.when)


@verb("Do a mark's duty", rule="E111, E115")
def duty(
    scene: EmpressScene,
    who: Who,
    name: Annotated[str, Suggested(quirks.quirk_names), "Mark"],
    *,
    wait: Waits = True,
) -> None:
    """Pray, drink or bathe as a mark demands. With wait=no, it was done in time that has passed already."""
    held = quirks.quirk_called(who, name)
    owed = held.quirk.duty
    if owed is None:
        raise Illegal(f"{held.quirk.name} brings no duty.")
    takes_time = wait and bool(owed.takes)
    if wait:
        require_able(scene, who)
    if takes_time:
        scene.ctx.require(not scene.table.fight, f"There is no time to {owed.deed} in a fight.")
    trial = held.quirk.trial
    if trial and trial.when == "asked" and not occasions.run_trial(scene, who, held, trial):
        return
    quirks.replace_quirk(scene, who, held, [timetable.with_duty_done(scene.table, held)])
    scene.say("trial", who, name=held.quirk.name, text=f"they {owed.deed}")
    if takes_time:
        pass_time(scene, read_duration(owed.takes).seconds)


def duty_offer(who: Adventurer, held: HeldQuirk, owed: Duty) -> Offer:
    takes = f" ({spell_out_duration(owed.takes)})" if owed.takes else ""
    return Offer(f"{who.name} must {owed.deed}{takes}", "duty", {"who": who.name, "name": held.quirk.name})


def hints(table: EmpressTable) -> Iterator[Offer]:
    """Offer each duty that is owed, unless there is a fight on or a life to save."""
    if table.fight or any(who.status == "critical" for who in table.present()):
        return
    for who in table.present():
        for held in who.quirks:
            owed = held.quirk.duty
            if not (owed and held.owed and who.able):
                continue
            given = {"who": who.name, "name": held.quirk.name}
            if held.owed == "neglected" and held.quirk.code:
                yield Offer(f"{who.name} did {owed.deed} after all", "duty", given | {"wait": "no"})
                yield Offer(f"{who.name} has broken the code of {held.quirk.name}", "breach", given)
            else:
                yield duty_offer(who, held, owed)


def warn_of_things_put_away(scene: EmpressScene, before: EmpressTable) -> None:
    """Warn of anyone who has just stowed or lost what a mark has them show."""
    for who in scene.table.roster():
        earlier = before.characters.get(who.id)
        for held in who.quirks:
            thing = held.quirk.shows
            if thing and earlier and _shows(earlier, thing) and not _shows(who, thing):
                scene.ctx.remark(f"{who.name}'s mark, {held.quirk.name}, has them keep the {thing} in sight.")


def _shows(who: Adventurer, thing: str) -> bool:
    item = who.items.get(hyphenated(thing))
    return item is not None and not item.stowed
