"""Lets a long wait pass over recurring damage and healing that cancel out, as on a troll that bleeds."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import asdict

from engine.core.text import hyphenated
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time import effects
from engine.tracker.time.due import Due
from engine.tracker.time.repeats import REPEATS_LISTED, Beat


class _Moment(NamedTuple):
    """The table just before one beat of an `effect`, and how many beats and dice had gone before."""

    effect: tuple[str, str]
    at: int
    table: GmTable
    beats: int
    dice: int


class Balance:
    """Watches one wait for a cycle of beats that rolls no dice, and leaves everyone as it found them."""

    def __init__(self, scene: Scene, beats: list[Beat]) -> None:
        """`beats` is the wait's own list, to which those that are passed over are added."""
        self._scene = scene
        self._beats = beats
        self._start: _Moment | None = None
        self._logged: Counter[tuple[str, str]] = Counter()
        self._counted = 0

    def upset(self) -> None:
        """Start again, since something other than a beat has happened."""
        self._start = None

    def pass_over(self, dues: list[Due[Scene]], end: int) -> bool:
        """If the first of `dues` begins such a cycle again, skip ahead, and return True.

        It stops short of `end` and of anything else that is due, so that the last cycle is really played.
        """
        due = dues[0]
        start = self._start
        if due.beat is None or due.idle:
            return False
        if start and start.effect != due.beat and self._is_still_due(start, dues):
            return False
        now = _Moment(due.beat, due.at, self._scene.table, len(self._beats), len(self._scene.ctx.dice.faces))
        self._start = now
        if start is None or start.effect != now.effect or not self._is_balanced(start, now):
            return False

        cycle = self._beats[start.beats :]
        in_cycle = {beat.effect for beat in cycle}
        until = min([end, *(other.at for other in dues if other.beat not in in_cycle)])
        period = now.at - start.at
        times = (until - now.at) // period - 2
        if times < 1:
            return False
        for beat in cycle:
            self._postpone(beat, times * period)
            if beat.places:
                self._beats.append(Beat(beat.effect, range(0), passed_over=times))
        self.upset()
        return True

    def _is_still_due(self, start: _Moment, dues: list[Due[Scene]]) -> bool:
        """Say whether the effect that began this cycle has yet to come round again."""
        has_come_round = any(beat.effect == start.effect for beat in self._beats[start.beats + 1 :])
        return not has_come_round and any(due.beat == start.effect for due in dues)

    def _is_balanced(self, start: _Moment, now: _Moment) -> bool:
        if now.dice != start.dice:
            return False
        self._logged.update(beat.effect for beat in self._beats[self._counted :] if beat.places)
        self._counted = len(self._beats)
        period = now.at - start.at
        for beat in self._beats[start.beats :]:
            bearer, name = beat.effect
            who = now.table.characters.get(bearer)
            effect = who.effects.get(hyphenated(name)) if who else None
            if who is None or effect is None or effect.pulse is None:
                return False
            if effect.does or effect.pulse.every != period:
                return False
            # The log must have begun to count this effect's beats, in place of listing them.
            if beat.places and self._logged[beat.effect] < REPEATS_LISTED + 2:
                return False
            if not _is_unchanged(start.table.characters[bearer], who, period):
                return False
        return True

    def _postpone(self, beat: Beat, seconds: int) -> None:
        bearer, name = beat.effect
        who = self._scene.table.characters[bearer]
        effect = who.effects[hyphenated(name)]
        assert effect.pulse
        later = effect.pulse.but(next=effect.pulse.next + seconds)
        effects.update_effect(self._scene, who, effect.but(pulse=later))


def _is_unchanged(before: Combatant, after: Combatant, period: int) -> bool:
    """Say whether someone is the same, but for times that have moved on, such as when they were last hurt."""
    if before.hp != after.hp:
        return False
    old = asdict(_without_pulses(before))
    for field, value in asdict(_without_pulses(after)).items():
        has_moved_on = isinstance(value, int) and value - period == old[field]
        if value != old[field] and not has_moved_on:
            return False
    return True


def _without_pulses(who: Combatant) -> Combatant:
    return who.but(effects={key: effect.but(pulse=None) for key, effect in who.effects.items()})
