"""Plays out one item of an adventure: its hooks, its passages and the branches under it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from engine.core.commands.grammar import tokens, unquoted
from engine.core.events import Event
from engine.dice.source import Misfit
from engine.refusal import Refusal
from engine.tracker.adventure.events import HookRun
from engine.tracker.adventure.parsed import Branch, Exit, Hook, Passage, Place, Step
from engine.tracker.adventure.running import run_hook
from engine.tracker.adventure.stored import Sequel
from engine.tracker.adventure.verbs import note_visit, read
from engine.tracker.adventure.wording import PARTY, wanted
from engine.tracker.events import TrackerEvent
from engine.tracker.random_tables.verbs import MAX_HOOKS_RUN
from engine.tracker.scene import Scene
from engine.tracker.solo.events import HookPassedOver
from engine.tracker.state import Combatant


@lru_cache(maxsize=4_096)
def words_of(command: str) -> tuple[str, ...]:
    """Give a command's verb and words in lower case, without its options."""
    return tuple(unquoted(token.raw).lower() for token in tokens(command) if not token.key)


def is_roll(scene: Scene, command: str) -> bool:
    """Say whether a hook is one that succeeds or fails."""
    verb = scene.ctx.game.verbs.get(words_of(command)[0])
    return verb is not None and "result" in verb.options


def is_for_one(scene: Scene, command: str) -> bool:
    """Say whether a hook leaves someone unnamed, and so falls to the hero who chose."""
    try:
        return wanted(scene, command) is not None
    except Refusal:
        return False


def is_for_party(command: str) -> bool:
    return PARTY in words_of(command)


@lru_cache(maxsize=4_096)
def brings_foes(command: str) -> bool:
    """Say whether a hook is meant to bring about a fight."""
    verb, *words = words_of(command)
    if verb == "add":
        return all(token.raw.lower().startswith("f") for token in tokens(command) if token.key == "side")
    return verb in ("fight", "start") or (verb == "side" and words[-1:] == ["foes"])


def as_the_adventure(scene: Scene) -> Scene:
    """Make a scene apart with the adventure's powers: no rule bars it, and its time waits for nobody."""
    ctx = replace(scene.ctx, seat=None, force=True, forced=[], attended=False, remarks=[])
    return Scene(scene.table, ctx)


def try_hook(scene: Scene, command: str, hero: Combatant | None, more: str = "") -> list[Event]:
    """Run a hook, and return its events. One that is refused changes nothing, so that the story goes on."""
    apart = as_the_adventure(scene)
    who: list[Combatant] = []
    if is_for_one(apart, command):
        who = [apart[hero]] if hero and hero in apart else apart.standing("party")[:1]
    elif is_roll(apart, command) and is_for_party(command):
        who = apart.standing("party")
    try:
        run_hook(apart, command, who, more)
    except Misfit:
        raise
    except Refusal as refusal:
        scene.events.append(HookPassedOver(command, str(refusal), secret=True))
        return []
    scene.table = apart.table
    scene.events += apart.events
    return apart.events


def run_row_hooks(scene: Scene, hero: Combatant | None) -> None:
    """Run the hooks that rolls on random tables have left waiting, as no GM is there to choose them."""
    for _ in range(MAX_HOOKS_RUN):
        if not scene.table.row_hooks:
            return
        first, *rest = scene.table.row_hooks
        scene.alter(row_hooks=())
        try_hook(scene, first.command, hero)
        scene.alter(row_hooks=(*scene.table.row_hooks, *rest))
    scene.alter(row_hooks=())


def _succeeded(events: Sequence[Event]) -> bool:
    """Say whether at least half of those who rolled did, each by their first roll."""
    results: dict[str, bool] = {}
    for event in events:
        if isinstance(event, TrackerEvent) and event.result and event.who:
            results.setdefault(event.who.id, event.result.success)
    return bool(results) and 2 * sum(results.values()) >= len(results)


@dataclass
class Telling:
    """Plays steps of a `place` for a `hero`, and gathers what must wait. `more` goes on the first roll."""

    scene: Scene
    place: Place
    hero: Combatant | None = None
    more: str = ""
    destination: str = ""
    after_fight: list[int] = field(default_factory=list)
    is_hostile: bool = False
    has_failed: bool = False

    def sequel(self) -> Sequel:
        hero = self.hero.id if self.hero else ""
        return Sequel(tuple(self.after_fight), self.destination, hero, self.is_hostile)

    def play(self, steps: Sequence[Step], success: bool | None = None) -> bool | None:
        """Play steps in order. `success` is how the last roll went, and it is returned as it then stands."""
        was_met = False
        for step in steps:
            match step:
                case Hook():
                    success = self._run(step, success)
                case Passage():
                    self._read(step)
                case Exit():
                    self.destination = step.place
                case Branch(kind="if"):
                    was_met = step.condition.holds(self.scene.table.progress.remembered)
                    if was_met:
                        success = self.play(step.steps, success)
                case Branch(kind="otherwise") if not was_met:
                    success = self.play(step.steps, success)
                case Branch(kind="success" | "failure") if success == (step.kind == "success"):
                    self.play(step.steps, success)
                case Branch(kind="won" | "lost"):
                    self.after_fight.append(step.number)
        return success

    def _is_still_here(self) -> bool:
        """A hook may have moved the party, as `enter` does."""
        return self.scene.table.progress.place == self.place.name

    def _read(self, passage: Passage) -> None:
        if self._is_still_here():
            read(self.scene, passage.number)

    def _run(self, hook: Hook, success: bool | None) -> bool | None:
        scene = self.scene
        visit = scene.table.progress.at(self.place.name)
        note_visit(scene, self.place, visit.but(spent=tuple(sorted({*visit.spent, hook.number}))))
        scene.events.append(HookRun(hook.number, hook.command))
        self.is_hostile = self.is_hostile or brings_foes(hook.command)
        known = set(scene.table.characters)
        if is_roll(scene, hook.command):
            success = _succeeded(try_hook(scene, hook.command, self.hero, self.more))
            self.more = ""
            self.has_failed = self.has_failed or not success
        elif not (scene.table.solo and words_of(hook.command) == ("fight",)):
            # With no GM, the fight starts by itself once all of this is told.
            try_hook(scene, hook.command, self.hero)
        if scene.table.solo:
            run_row_hooks(scene, self.hero)
        if scene.table.solo and scene.table.seats:
            # There may be nobody at the host's screen, and a new ally would then hold up every fight.
            for who in scene.table.roster():
                if who.side == "party" and who.id not in known:
                    scene.change(who, computer=True)
        return success
