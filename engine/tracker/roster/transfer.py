"""Characters who leave for another table, or come from one."""

from collections.abc import Iterator

from engine.core.game import PrintedLine
from engine.core.text import hyphenated
from engine.tracker.roster.belongings import MAX_THINGS
from engine.tracker.roster.naming import with_free_label
from engine.tracker.roster.verbs import join_fight
from engine.tracker.scene import Scene
from engine.tracker.state import MAX_NOTES, Combatant, GmTable, SameCombatant
from engine.tracker.time.durations import ROUND
from engine.tracker.time.effects import MAX_EFFECTS
from engine.tracker.time.stored import Effect


def portable(table: GmTable, who: SameCombatant) -> SameCombatant:
    """Return someone free of this table's fight. Their effects' rounds become clock time, as when it ends."""
    effects = {key: on_the_clock(table, effect) for key, effect in who.effects.items()}
    who = who.but(computer=False)
    return who.but(
        init=None, seat=0, sitting_out=False, waits_at="", unnumbered=False, disclosed=False, effects=effects
    )


def on_the_clock(table: GmTable, effect: Effect) -> Effect:
    """Return an effect that ends on a turn as one that ends on the clock."""
    if effect.cue is None or table.fight is None:
        return effect.but(cue=None)
    rounds_left = max(1, effect.cue.round - table.fight.round)
    return effect.but(cue=None, ends=table.clock + rounds_left * ROUND)


def too_many(who: Combatant, **limits: int) -> dict[str, str]:
    """Find which of the named fields hold more entries than their limits, with a message for each."""
    found = {}
    for field, limit in limits.items():
        if len(getattr(who, field)) > limit:
            found[field] = f"There may be at most {limit}."
    return found


def faults(who: Combatant) -> dict[str, str]:
    """Find what play could never have made of a character read from a file, with a message by field."""
    found = {}
    if not 0 <= who.hp <= who.max_hp:
        found["hp"] = "It must be from 0 to max_hp."
    if who.max_hp < 1:
        found["max_hp"] = "It must be at least 1."
    if who.temp_hp < 0:
        found["temp_hp"] = "It cannot be negative."
    if len(who.effects) > MAX_EFFECTS:
        found |= too_many(who, effects=MAX_EFFECTS)
    elif any(effect.pulse and effect.pulse.every < 1 for effect in who.effects.values()):
        found["effects"] = "A pulse needs every = 1 or more."
    if len(who.items) + len(who.counters) > MAX_THINGS:
        found["items"] = f"With counters, there may be at most {MAX_THINGS}."
    elif any(item.count < 1 for item in who.items.values()):
        found["items"] = "A count is at least 1."
    if any(item.count < 1 for item in who.thrown.values()):
        found["thrown"] = "A count is at least 1."
    for key, counter in who.counters.items():
        if counter.count < 0 or (counter.most or 0) < 0:
            found[f"counters.{key}"] = "It cannot be negative."
    return found | too_many(who, notes=MAX_NOTES, thrown=MAX_THINGS)


def adopt(scene: Scene, who: Combatant, clock: int) -> None:
    """Seat a character from another table, whose clock read `clock` when they left it."""
    shift = scene.table.clock - clock
    key = scene.table.next_id()
    kind = who.kind or who.name
    who = scene.game.roster.resettled(who, key, shift, scene.table.clock)
    who = who.but(
        id=key,
        seat=int(key),
        init=None,
        waits_at="",
        kind=kind,
        effects={hyphenated(effect.name): _shifted(scene, effect, shift) for effect in who.all_effects()},
        items={hyphenated(item.name): item for item in who.items.values()},
        thrown={hyphenated(item.name): item for item in who.thrown.values()},
        counters={hyphenated(counter.name): counter for counter in who.counters.values()},
    )
    who = with_free_label(scene, who)
    scene.put(who)
    scene.say("joins hidden" if who.hidden else "joins", who, roll=scene.throw(who, "", who.hp))
    join_fight(scene, [who])


def _shifted(scene: Scene, effect: Effect, seconds: int) -> Effect:
    """Move an imported effect's times onto this table's clock, but never into its past."""
    now = scene.table.clock
    effect = effect.but(serial=scene.next_serial(), cue=None)
    if effect.ends is not None:
        effect = effect.but(ends=max(effect.ends + seconds, now))
    if effect.pulse:
        effect = effect.but(pulse=effect.pulse.but(next=max(effect.pulse.next + seconds, now)))
    return effect


def printed(scene: Scene, who: Combatant) -> Iterator[PrintedLine]:
    """Yield the lines of someone's sheet for paper, without secret effects and notes or hidden characters."""
    # The first frame does without the sheet.
    from engine.tracker.views.sheet_paper import belongs_on_paper, explanation_on_one_line

    # Rounds become clock time, since the turn that an effect ends on may be a hidden character's.
    effects = portable(scene.table, who).effects
    public = who.but(
        effects={key: effect for key, effect in effects.items() if not effect.secret},
        notes=tuple(note for note in who.notes if not note.secret),
    )
    scene.alter(characters={key: other for key, other in scene.table.characters.items() if not other.hidden})
    scene.put(public)
    for line in scene.game.views.sheet(scene, public):
        if belongs_on_paper(line):
            yield PrintedLine(line.section, line.label, line.value, explanation_on_one_line(line))
