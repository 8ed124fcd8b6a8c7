"""Characters who leave for another table, or come from one."""

from collections.abc import Iterator

from engine.core.game import PrintedLine
from engine.core.text import hyphenated
from engine.tracker.roster.belongings import MAX_THINGS
from engine.tracker.roster.naming import labelled
from engine.tracker.roster.notes import MAX_NOTES
from engine.tracker.roster.verbs import join_fight
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Effect, GmTable, SameCombatant
from engine.tracker.time.durations import ROUND
from engine.tracker.time.effects import MAX_EFFECTS


def portable(table: GmTable, who: SameCombatant) -> SameCombatant:
    """Rounds become clock time, as when a fight ends."""

    def on_the_clock(effect: Effect) -> Effect:
        if not (effect.cue and table.fight):
            return effect.but(cue=None)
        return effect.but(cue=None, ends=table.clock + max(1, effect.cue.round - table.fight.round) * ROUND)

    effects = {key: on_the_clock(one) for key, one in who.effects.items()}
    return who.but(init=None, seat=0, sitting_out=False, unnumbered=False, effects=effects)


def too_many(who: Combatant, **most: int) -> dict[str, str]:
    """The fields that hold more than play would allow."""
    return {field: f"There may be at most {n}." for field, n in most.items() if len(getattr(who, field)) > n}


def faults(who: Combatant) -> dict[str, str]:
    found = {
        "hp": "It must be from 0 to max_hp." * (not 0 <= who.hp <= who.max_hp),
        "max_hp": "It must be at least 1." * (who.max_hp < 1),
        "temp_hp": "It cannot be negative." * (who.temp_hp < 0),
        "effects": "A pulse needs every = 1 or more."
        * any(one.pulse and one.pulse.every < 1 for one in who.effects.values()),
        "items": "A count is at least 1." * any(one.count < 1 for one in who.items.values()),
    }
    if len(who.items) + len(who.counters) > MAX_THINGS:
        found["items"] = f"With counters, there may be at most {MAX_THINGS}."
    found |= too_many(who, effects=MAX_EFFECTS, notes=MAX_NOTES)
    return {field: why for field, why in found.items() if why}


def adopt(scene: Scene, who: Combatant, clock: int) -> None:
    table = scene.table
    shift = table.clock - clock
    key = table.next_id()

    def moved(effect: Effect) -> Effect:
        return effect.but(
            serial=scene.next_serial(),
            cue=None,
            ends=None if effect.ends is None else max(effect.ends + shift, table.clock),
            pulse=effect.pulse and effect.pulse.but(next=max(effect.pulse.next + shift, table.clock)),
        )

    who = scene.game.roster.resettled(who, key, shift, table.clock).but(
        id=key, seat=int(key), init=None, kind=who.kind or who.name
    )
    who = who.but(
        effects={hyphenated(one.name): moved(one) for one in who.all_effects()},
        items={hyphenated(one.name): one for one in who.items.values()},
        counters={hyphenated(one.name): one for one in who.counters.values()},
    )
    who = labelled(scene, who)
    scene.table = scene.table.put(who)
    scene.say("joins hidden" if who.hidden else "joins", who, roll=scene.throw(who, "", who.hp))
    join_fight(scene, [who])


def printed(scene: Scene, who: Combatant) -> Iterator[PrintedLine]:
    shown = who.but(
        effects={key: one for key, one in who.effects.items() if not one.secret},
        notes=tuple(one for one in who.notes if not one.secret),
    )
    scene.put(shown)
    for line in scene.game.views.sheet(scene, shown):
        # The rest are there for what they offer on the screen.
        if line.printed and line.section != "At the table" and not line.label.endswith("…"):
            rows = (
                " ".join(row.split()).rstrip(".")
                for row in line.about.splitlines()
                if row.strip() not in ("", line.label)
            )
            yield PrintedLine(line.section, line.label, line.value, "; ".join(rows).replace(":;", ":"))
