"""Finds what would spoil an adventure that is played with no GM."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from zlib import crc32

from engine.core.commands.verb import Verb
from engine.tracker.adventure.parsed import Adventure, Branch, Exit, Flaw, Hook, Step
from engine.tracker.solo.course import first_place
from engine.tracker.solo.routes import Routes, Situation, remembered_by
from engine.tracker.solo.steps import brings_foes, words_of

MOST_SITUATIONS = 10_000
_WALKS = 200
_LONGEST_WALK = 300
_LONGEST_SEARCH = 2_000


def story_flaws(adventure: Adventure, verbs: Mapping[str, Verb]) -> tuple[list[Flaw], list[Flaw]]:
    """Return an adventure's flaws, and then its doubts. One that is only for a GM has nothing but doubts."""
    if not adventure.is_solo:
        return [], [*_unread_hooks(adventure), *_unlinked(adventure)]
    rolls = frozenset(name for name, verb in verbs.items() if "result" in verb.options)
    flaws = list(_never_remembered(adventure))
    for place in adventure.sections():
        for part in place.script:
            if isinstance(part, Branch):
                flaws += _misplaced(part.steps, rolls, has_rolled=False, has_foes=_brings_foes(part))
    routes = Routes(adventure, rolls)
    search = _Search(routes)
    reached = search.places if search.is_whole else _linked(adventure)
    flaws += [
        Flaw(place.line, f"No choice can lead the party to {name}.")
        for name, place in adventure.places.items()
        # A place with nothing for players, such as an appendix, is only for a GM.
        if name not in reached and place.script
    ]
    if not search.can_end(routes.start):
        return [*flaws, Flaw(1, "No ending can be reached. Give one the hook `ending won`.")], []
    flaws += [
        Flaw(
            line, f"This can be a dead end: after it, no ending can be reached from {place or 'the opening'}."
        )
        for line, place in search.dead_ends()
    ]
    note = f"The story has over {MOST_SITUATIONS:,} situations, so the later ones were only sampled."
    return flaws, [] if search.is_whole else [Flaw(1, note)]


def _unread_hooks(adventure: Adventure) -> Iterator[Flaw]:
    for place in adventure.sections():
        for line, code in place.other_code:
            if code.split()[0] in ("remember", "ending"):
                yield Flaw(line, f"`{code}` is a hook only with solo: yes in the front matter.")


def _unlinked(adventure: Adventure) -> Iterator[Flaw]:
    """List the places that no links lead to from the start, if most of the text is joined up by links."""
    reached = _linked(adventure)
    if 2 * len(reached) > len(adventure.places) + 1:
        for name, place in adventure.places.items():
            if name not in reached and (place.passages or place.exits):
                yield Flaw(place.line, f"No links lead from the start to {name}.")


def _linked(adventure: Adventure) -> set[str]:
    """Name the places that links lead to, through every lock whose key lies somewhere on the way."""
    reached = {"", first_place(adventure)}
    rows = [hook for place in adventure.sections() for hook in place.row_hooks]
    keys = {test[0] for test in map(remembered_by, rows) if test}
    waiting = list(reached)
    while waiting:
        place = adventure.places.get(waiting.pop(), adventure.opening)
        steps = list(_within_reach(place.script, keys))
        ways = [step for step in steps if isinstance(step, Exit)] + (
            [] if place.choices() else [*place.exits]
        )
        waiting += {way.place for way in ways} - reached
        reached.update(waiting)
        found = {
            test[0] for step in steps if isinstance(step, Hook) and (test := remembered_by(step)) and test[1]
        }
        if found - keys:
            keys |= found
            waiting = list(reached)
    return reached - {""}


def _within_reach(steps: Sequence[Step], keys: set[str]) -> Iterator[Step]:
    for step in steps:
        if not isinstance(step, Branch):
            yield step
        elif step.condition.could_hold(keys) and step.needs.could_hold(keys):
            yield from _within_reach(step.steps, keys)


def _never_remembered(adventure: Adventure) -> Iterator[Flaw]:
    branches = [branch for place in adventure.sections() for branch in place.branches()]
    hooks = [step for branch in branches for step in branch.steps if isinstance(step, Hook)]
    hooks += [hook for place in adventure.sections() for hook in place.row_hooks]
    names = sorted({test[0] for test in map(remembered_by, hooks) if test and test[1]})
    for branch in branches:
        for name in dict(branch.condition.tests() + branch.needs.tests()):
            if name not in names:
                near = get_close_matches(name, names, n=1)
                hint = f" Did you mean {near[0]}?" if near else ""
                yield Flaw(branch.line, f"No choice ever remembers {name}.{hint}")


def _brings_foes(branch: Branch) -> bool:
    """Say whether a fight could come of it. One can whenever time passes, or a table is rolled on."""
    commands = [
        step.command for inner in branch.with_all_under() for step in inner.steps if isinstance(step, Hook)
    ]
    return any(
        brings_foes(command) or words_of(command)[0] in ("wait", "sleep", "roll-on") for command in commands
    )


def _misplaced(
    steps: Sequence[Step], rolls: frozenset[str], has_rolled: bool, has_foes: bool
) -> Iterator[Flaw]:
    """Find the branches that can never be taken, for want of what they follow."""
    has_asked = False
    for step in steps:
        if isinstance(step, Hook):
            has_rolled = has_rolled or words_of(step.command)[0] in rolls
        if not isinstance(step, Branch):
            continue
        if step.kind in ("success", "failure") and not has_rolled:
            yield Flaw(step.line, f"{step.kind.capitalize()}: follows no hook that makes a roll.")
        elif step.kind in ("won", "lost") and not has_foes:
            yield Flaw(step.line, f"{step.kind.capitalize()}: follows no hook that brings in a foe.")
        elif step.kind == "otherwise" and not has_asked:
            yield Flaw(step.line, "Otherwise: follows no If.")
        yield from _misplaced(step.steps, rolls, has_rolled, has_foes)
        if step.kind in ("if", "otherwise"):
            has_asked = True
            hooks = [hook for hook in step.steps if isinstance(hook, Hook)]
            has_rolled = has_rolled or any(words_of(hook.command)[0] in rolls for hook in hooks)


class _Search:
    """Goes through a story's situations, nearest first. If they are too many, it samples the rest."""

    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._after: dict[Situation, list[tuple[Situation, int]]] = {}
        seen = {routes.start}
        waiting = [routes.start]
        for situation in waiting:
            if len(self._after) >= MOST_SITUATIONS:
                break
            fresh = dict.fromkeys(after for after, _ in self._next(situation) if after not in seen)
            seen.update(fresh)
            waiting += fresh
        self.is_whole = len(self._after) == len(seen)
        self.places = {situation.place for situation in seen}
        self._can_end = self._settle(seen)

    def _next(self, situation: Situation) -> list[tuple[Situation, int]]:
        if situation not in self._after:
            self._after[situation] = list(self._routes.after(situation))
        return self._after[situation]

    def _settle(self, seen: set[Situation]) -> dict[Situation, bool]:
        """Work back from the endings. What may lead on to situations not yet gone through is left open."""
        before = defaultdict(list)
        for situation, moves in self._after.items():
            for after, _ in moves:
                before[after].append(situation)

        def leading_to(goals: set[Situation]) -> set[Situation]:
            waiting = list(goals)
            while waiting:
                fresh = set(before[waiting.pop()]) - goals
                goals |= fresh
                waiting += fresh
            return goals

        sure = leading_to({situation for situation in seen if situation.has_ended})
        unsure = leading_to(seen - self._after.keys())
        return {
            situation: situation in sure for situation in seen if situation in sure or situation not in unsure
        }

    def can_end(self, start: Situation) -> bool:
        """Say whether an ending can be reached. If that takes too long to tell, it is taken that one can."""
        seen = {start}
        waiting = [start]
        while waiting and start not in self._can_end:
            situation = waiting.pop()
            if situation.has_ended or self._can_end.get(situation) or len(seen) > _LONGEST_SEARCH:
                self._can_end[start] = True
            elif situation not in self._can_end:
                fresh = dict.fromkeys(
                    after for after, _ in self._routes.after(situation) if after not in seen
                )
                seen.update(fresh)
                waiting += fresh
        return self._can_end.setdefault(start, False)

    def dead_ends(self) -> list[tuple[int, str]]:
        """List the lines by which a story that could end becomes one that cannot, each with where it is."""
        found: dict[int, str] = {}
        for situation, moves in self._after.items():
            for after, line in moves:
                if self._can_end.get(after) is False and self._can_end.get(situation, True):
                    found.setdefault(line, after.place)
        for number in range(0 if self.is_whole else _WALKS):
            path = self._walk(number)
            # A story that cannot end stays so, and only the step into that state is to blame.
            first_dead = None
            while path and not self.can_end(path[-1][0]):
                first_dead = path.pop()
            if first_dead:
                found.setdefault(first_dead[1], first_dead[0].place)
        return sorted(found.items())

    def _walk(self, number: int) -> list[tuple[Situation, int]]:
        """Play once, by moves that are as good as random, and the same for the same `number`."""
        path = [(self._routes.start, 1)]
        while len(path) < _LONGEST_WALK and (moves := self._next(path[-1][0])):
            path.append(moves[(crc32(f"{len(path) ** 3} {number**3}".encode()) >> 8) % len(moves)])
        return path
