"""When a quirk next falls due: its trial, its duty, the burn of metal and the rotting of food."""

from engine.core.text import folded, hyphenated
from engine.empress.character.derived import metal_touched
from engine.empress.checks.content import Duty
from engine.empress.content import Trial
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, HeldQuirk
from engine.tracker.roster.belongings import Thing
from engine.tracker.time.durations import DAY, HOUR, ROUND, read_duration

MORNING = 6
"""The hour at which morning comes to those who are awake."""


def next_hour(table: EmpressTable, hour: int) -> int:
    """Return what the clock will read when it is next that hour of the day."""
    since = (table.dawn + table.clock - hour * HOUR) % DAY
    return table.clock + DAY - since


def next_midnight(table: EmpressTable) -> int:
    return next_hour(table, 0)


def next_morning_after_today(table: EmpressTable) -> int:
    return next_midnight(table) + MORNING * HOUR


def next_trial(table: EmpressTable, who: Adventurer, trial: Trial | None) -> int:
    """Return when the clock next brings a trial, or 0 if it brings none."""
    if trial is None:
        return 0
    match trial.when:
        case "day":
            return table.clock + DAY
        case "morning":
            return next_hour(table, MORNING)
        case "turn" if _is_in_force(who, trial):
            return table.clock + read_duration(table.rules.turn).seconds
        case _:
            return 0


def _is_in_force(who: Adventurer, trial: Trial) -> bool:
    names = {folded(effect.name) for effect in who.effects.values()}
    return not trial.during or folded(trial.during) in names


def next_duty(table: EmpressTable, duty: Duty) -> int:
    if duty.hour is None:
        return table.clock + read_duration(duty.every).seconds
    return next_hour(table, duty.hour)


def with_duty_done(table: EmpressTable, held: HeldQuirk) -> HeldQuirk:
    """Return a quirk whose duty has just been done. One done ahead of its hour counts for that day."""
    duty = held.quirk.duty
    if duty is None:
        return held
    due = next_duty(table, duty)
    if duty.hour is not None and held.owed != "due" and due < next_midnight(table):
        due += DAY
    return held.but(owed="", duty_due=due)


def is_burning(who: Adventurer, held: HeldQuirk) -> bool:
    """Say whether metal that they hold or wear burns them, unless an effect of this quirk does already."""
    if "metal_hurts" not in held.quirk.perks or who.lost == "dead" or not metal_touched(who):
        return False
    trial = held.quirk.trial
    by_effect = trial.passed.effect if trial and trial.passed else ""
    return all(effect.name != by_effect for effect in who.effects.values())


def spoiling_thing(who: Adventurer, held: HeldQuirk) -> Thing | None:
    """Return what they carry that this quirk spoils."""
    if held.quirk.spoils is None:
        return None
    key = hyphenated(held.quirk.spoils.thing)
    thing = who.items.get(key) or who.counters.get(key)
    return thing if thing and thing.count > 0 else None


def scheduled(table: EmpressTable, who: Adventurer, held: HeldQuirk, hours_moved: bool = False) -> HeldQuirk:
    """Return a quirk with a time for all that it now brings, and none for what it does not.

    A time that is set stands, unless it is an hour of the day and `hours_moved` against the clock.
    """
    trial = held.quirk.trial
    due = next_trial(table, who, trial)
    each_morning = trial is not None and trial.when == "morning"
    if due and held.due and not (each_morning and hours_moved):
        due = held.due

    duty = held.quirk.duty
    duty_due = 0
    if duty and held.owed != "neglected":
        stands = held.duty_due > table.clock and not (duty.hour is not None and hours_moved)
        duty_due = held.duty_due if stands else next_duty(table, duty)

    burns = 0
    if is_burning(who, held):
        burns = held.burns if table.clock < held.burns <= table.clock + ROUND else table.clock + ROUND

    if spoiling_thing(who, held) is None:
        held = held.but(rots=0, rot_rolled=False)
    elif held.rots <= table.clock:
        held = held.but(rots=table.clock + DAY, rot_rolled=False)
    return held.but(due=due, duty_due=duty_due, owed=held.owed if duty else "", burns=burns)


def keep_timetables(scene: EmpressScene, before: EmpressTable) -> None:
    """Bring the times of everyone's quirks into line with what a command has changed."""
    for who in scene.table.roster():
        hours_moved = scene.table.dawn != before.dawn or who.id not in before.characters
        quirks = tuple(scheduled(scene.table, who, held, hours_moved) for held in who.quirks)
        if quirks != who.quirks:
            scene.change(who, quirks=quirks)
