"""Takes up an adventure, and carries the party's progress over from an earlier text of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise

from engine.core.text import folded
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.tracker.adventure.current import parsed
from engine.tracker.adventure.events import AdventureTakenUp
from engine.tracker.adventure.parsed import Adventure, Branch, Hook, Passage, Place
from engine.tracker.adventure.stored import NO_PROGRESS, Manuscript, Progress, Visit
from engine.tracker.maps.drawn import read_maps
from engine.tracker.roster.whereabouts import follow_renaming
from engine.tracker.scene import Scene
from engine.words import counted, listed

_WORD = lazy_pattern(r"\w+")
_ALIKE = 0.5
"""The share of their words that two texts must have in common to be taken for one that was edited."""
_COMMONPLACE = 8
"""A phrase that more places than this have says nothing about which place is which."""


def take_up(scene: Scene, manuscript: Manuscript) -> None:
    """Make this the table's adventure. If it is an edit of the one that the table has, progress is kept."""
    game = scene.ctx.game
    new = parsed(manuscript, game)
    if not manuscript.text.strip():
        raise Malformed("That file is empty.")
    earlier = scene.table.adventure
    progress = NO_PROGRESS
    names: dict[str, str] = {}
    is_edit = False
    if earlier:
        old = parsed(earlier, game)
        is_edit = earlier.name == manuscript.name or _is_same_story(old, new)
        if is_edit:
            names = match_places(old, new)
            progress = carried(scene.table.progress, old, new, names)
            _remark_on_changes(scene, names)
        else:
            scene.ctx.remark(f"It takes the place of {old.title}, and of your progress there.")
    scene.alter(adventure=manuscript, progress=progress)
    if earlier:
        follow_renaming(scene, names, new.places)
    scene.events.append(AdventureTakenUp(new.title, len(new.places), is_edit))
    _remark_on_text(scene, new)


def _remark_on_text(scene: Scene, adventure: Adventure) -> None:
    """Say how the text was read, so that its author sees a lost heading or a dead link at once."""
    size = counted(len(adventure.places), "place")
    drawn = {name for plan in read_maps(adventure)[0] for name in plan.rooms}
    is_part_drawn = 0 < len(drawn) < len(adventure.places)
    scene.ctx.remark(
        f"It has {size}, {len(drawn)} of them on its map." if is_part_drawn else f"It has {size}."
    )
    if slips := sorted([*adventure.flaws, *adventure.doubts]):
        more = f" `runetable check` lists {len(slips) - 1} more." if slips[1:] else ""
        scene.ctx.remark(f"Line {slips[0].line}: {slips[0].message}{more}")


def _is_same_story(old: Adventure, new: Adventure) -> bool:
    if folded(old.title) == folded(new.title):
        return True
    return _likeness(_phrases(*old.sections()), _phrases(*new.sections())) >= _ALIKE


def _remark_on_changes(scene: Scene, names: Mapping[str, str]) -> None:
    progress = scene.table.progress
    renamed = [f"{name} is now {names[name]}" for name in progress.visited() if names.get(name, name) != name]
    gone = [name for name in progress.visited() if name not in names]
    if renamed:
        scene.ctx.remark(f"{listed(renamed, most=5)}.")
    if gone:
        scene.ctx.remark(f"The text no longer has {listed(gone, 'or', most=5)}, where the party has been.")
    if progress.place in gone:
        scene.ctx.remark("The party is at no place until you enter one.")


def match_places(old: Adventure, new: Adventure) -> dict[str, str]:
    """Give the new name of each old place that can be told, going from the surest signs to the weakest."""
    names: dict[str, str] = {}
    before = dict(old.places)
    after = dict(new.places)

    def pair(was: str, now: str) -> None:
        names[was] = now
        del before[was], after[now]

    def pair_by(sign: Callable[[Place], Hashable]) -> None:
        """Pair the places that share a sign with each other and with no other."""
        earlier, later = _by_sign(before.values(), sign), _by_sign(after.values(), sign)
        for key, was in earlier.items():
            if key and len(was) == 1 and len(later.get(key, ())) == 1:
                pair(was[0], later[key][0])

    # The text outranks the heading, since "Room 2" is another room once one has been put before it.
    pair_by(lambda place: (place.name, _body(place)))
    pair_by(_body)
    for was, now in _alike(before, after):
        if was in before and now in after:
            pair(was, now)
    pair_by(lambda place: folded(place.name))
    pair_by(lambda place: folded(place.title))
    # A number alone may have passed to a new room, so something of the text must be left too.
    for was, place in list(before.items()):
        namesakes = [other for other in after.values() if place.number and other.number == place.number]
        if len(namesakes) == 1 and _keeps_something(place, namesakes[0]):
            pair(was, namesakes[0].name)
    return names


def _by_sign(places: Iterable[Place], sign: Callable[[Place], Hashable]) -> dict[Hashable, list[str]]:
    groups = defaultdict(list)
    for place in places:
        groups[sign(place)].append(place.name)
    return groups


def _body(place: Place) -> str:
    return "\n".join(block.text for block in place.blocks)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _phrases(*places: Place) -> set[str]:
    """Gather each two words that follow each other, which unrelated texts seldom share."""
    words = _WORD.findall(" ".join(map(_body, places)).lower())
    return {f"{first} {second}" for first, second in pairwise(words)}


def _likeness(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _keeps_something(was: Place, now: Place) -> bool:
    if not was.blocks and not now.blocks:
        return True
    return _likeness(_words(f"{was.title} {_body(was)}"), _words(f"{now.title} {_body(now)}")) >= _ALIKE


def _alike(before: Mapping[str, Place], after: Mapping[str, Place]) -> list[tuple[str, str]]:
    """List the pairs of places whose texts are much alike, the likeliest first."""
    later = {name: _phrases(place) for name, place in after.items()}
    holders = defaultdict(list)
    for name, phrases in later.items():
        for phrase in phrases:
            holders[phrase].append(name)
    scored = []
    for was, place in before.items():
        phrases = _phrases(place)
        rare = [phrase for phrase in sorted(phrases) if len(holders[phrase]) <= _COMMONPLACE]
        shared = Counter(name for phrase in rare for name in holders[phrase])
        candidates = {name for name, _ in shared.most_common(_COMMONPLACE)} | ({was} & after.keys())
        for now in candidates:
            score = _likeness(phrases, later[now])
            if score >= _ALIKE:
                has_same_title = folded(place.title) == folded(after[now].title) != folded(place.name)
                scored.append((has_same_title, score, was == now, was, now))
    return [(was, now) for *_, was, now in sorted(scored, reverse=True)]


def _match_parts(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Give the new number of each old passage or hook that is still there, unchanged or a little edited."""
    numbers: dict[int, int] = {}
    free = dict(enumerate(new, 1))
    for was, text in enumerate(old, 1):
        same = next((now for now, other in free.items() if other == text), None)
        if same:
            numbers[was] = same
            del free[same]
    free_words = {now: _words(text) for now, text in free.items()}
    scored = []
    for was, text in enumerate(old, 1):
        if was not in numbers:
            words = _words(text)
            scored += [(-_likeness(words, other), was, now) for now, other in free_words.items()]
    for score, was, now in sorted(scored):
        if -score >= _ALIKE and was not in numbers and now in free:
            numbers[was] = now
            del free[now]
    return numbers


def _passage_numbers(was: Place, now: Place) -> dict[int, int]:
    return _match_parts([part.text for part in was.passages], [part.text for part in now.passages])


def _hook_numbers(was: Place, now: Place) -> dict[int, int]:
    """Pair hooks by the command and the words before it, and the rest by the command alone."""
    numbers = {}
    free = list(now.hooks)
    for hook in was.hooks:
        same = next((other for other in free if (other.command, other.cue) == (hook.command, hook.cue)), None)
        if same:
            numbers[hook.number] = same.number
            free.remove(same)
    left = [hook for hook in was.hooks if hook.number not in numbers]
    pairs = _match_parts([hook.command for hook in left], [hook.command for hook in free])
    return numbers | {left[old - 1].number: free[new - 1].number for old, new in pairs.items()}


def _branch_words(branch: Branch) -> str:
    """Give the words by which a branch is known again: a choice's label, or else what it holds."""
    hooks = [step.command for step in branch.steps if isinstance(step, Hook)]
    passages = [step.text for step in branch.steps if isinstance(step, Passage)]
    return " ".join([branch.label, *hooks] if branch.label else [branch.kind, *hooks, *passages])


def _branch_numbers(was: Place, now: Place) -> dict[int, int]:
    """Pair choices by their words. Pair the rest by their position, under branches that are paired."""
    numbers: dict[int, int] = {}

    def pair(old: Sequence[object], new: Sequence[object]) -> None:
        before = [step for step in old if isinstance(step, Branch)]
        after = [step for step in new if isinstance(step, Branch)]
        for kind in {branch.kind for branch in before}:
            earlier = [branch for branch in before if branch.kind == kind]
            later = [branch for branch in after if branch.kind == kind]
            places = _match_parts(list(map(_branch_words, earlier)), list(map(_branch_words, later)))
            if len(earlier) == len(later):
                # With none added or cut, one that was rewritten is still where it was.
                unpaired = [place for place in range(1, len(later) + 1) if place not in places]
                places |= {place: place for place in unpaired if place not in places.values()}
            for first, second in places.items():
                numbers[earlier[first - 1].number] = later[second - 1].number
                pair(earlier[first - 1].steps, later[second - 1].steps)

    pair(was.script, now.script)
    return numbers


def _carried_visit(visit: Visit, was: Place, now: Place) -> Visit:
    passages = _passage_numbers(was, now) if visit.read else {}
    hooks = _hook_numbers(was, now) if visit.spent else {}
    branches = _branch_numbers(was, now) if visit.taken else {}
    return visit.but(
        taken=tuple(sorted(branches[number] for number in visit.taken if number in branches)),
        read=tuple(sorted(passages[number] for number in visit.read if number in passages)),
        spent=tuple(sorted(hooks[number] for number in visit.spent if number in hooks)),
    )


def carried(progress: Progress, old: Adventure, new: Adventure, names: Mapping[str, str]) -> Progress:
    pairs = {was: (old.places[was], new.places[now]) for was, now in names.items()}
    pairs[""] = (old.opening, new.opening)
    visits = {}
    lost = {}
    for name, visit in progress.visits.items():
        if name in pairs:
            visits[pairs[name][1].name] = _carried_visit(visit, *pairs[name])
        else:
            lost[name] = visit
    for name, visit in progress.lost.items():
        if name in new.places and name not in names.values():
            visits[name] = visit
        else:
            lost.setdefault(name, visit)
    showing = 0
    sequel = None
    if progress.place in pairs:
        showing = _passage_numbers(*pairs[progress.place]).get(progress.showing, 0)
        if progress.sequel:
            branches = _branch_numbers(*pairs[progress.place])
            sequel = progress.sequel.but(
                branches=tuple(branches[number] for number in progress.sequel.branches if number in branches),
                destination=names.get(progress.sequel.destination, ""),
            )
    return progress.but(
        place=names.get(progress.place, ""),
        came_from=names.get(progress.came_from, ""),
        showing=showing,
        visits=visits,
        lost=lost,
        sequel=sequel,
    )
