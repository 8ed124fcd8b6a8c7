"""Tells an evening's deeds in sentences, to be read aloud to the players."""

from collections.abc import Iterator
from itertools import cycle, groupby

from engine.tracker.events import TrackerEvent
from engine.tracker.memory.deeds import Arrival, Battle, Chronicle, Deed, Haul, Meeting, Turn
from engine.tracker.memory.nouns import Nouns, is_money, sentence, so_many
from engine.words import in_letters, listed

_LONG_FIGHT = 6
_FULL_PARAGRAPH = 3
"""After this many sentences, the next place or fight starts a paragraph."""


class _Teller:
    """Words deeds one after another. It takes its verbs in turn, so that neighbours do not sound alike."""

    def __init__(self, nouns: Nouns) -> None:
        self._nouns = nouns
        self._beat = cycle(("beat", "overcame", "defeated", "got the better of"))
        self._found = cycle(("came away with", "picked up", "carried off"))
        self._went = cycle(("from there you went on", "next you made your way", "then you pressed on"))
        self._last_blow = cycle(("struck the last blow", "finished it", "ended it"))
        self._has_set_out = False
        self.place = ""

    def journey(self, arrivals: list[Arrival]) -> str:
        """Word a run of places with nothing between them, as the way to the last."""
        *before, goal = arrivals
        self.place = self._nouns.place(goal.title)
        passed = [self._nouns.place(arrival.title) for arrival in before if not arrival.again]
        is_first = not self._has_set_out
        self._has_set_out = True
        back = "back " if goal.again else ""
        if is_first and not passed:
            return f"you went back to {self.place}" if goal.again else f"you came first to {self.place}"
        if is_first:
            opening = f"you set out from {passed.pop(0)} and made your way"
        elif goal.again:
            opening = "then you went"
        else:
            opening = next(self._went)
        way = f", by way of {listed(passed, most=5)}" if passed else ""
        return f"{opening} {back}to {self.place}{way}"

    def clause(self, deed: Deed) -> str:
        """Word anything but an arrival. It is empty if there is nothing to tell."""
        match deed:
            case Meeting():
                return f"you met {self._nouns.people(deed.names.values())}"
            case Haul():
                things = sorted(deed.things.items(), key=lambda thing: is_money(thing[0]))
                return f"you {next(self._found)} {listed([so_many(n, name) for name, n in things], most=6)}"
            case Battle():
                return self._battle(deed)
            case Turn():
                return f"{self._nouns.people(deed.who) or 'you'} {deed.words}"
        return ""

    def _battle(self, battle: Battle) -> str:
        if not battle.foes and not battle.fates:
            return ""
        foes = self._nouns.people(battle.foes.values()) or "an unseen enemy"
        losses = _losses(battle)
        if battle.foes and battle.beaten == battle.foes.keys():
            won = f"you {next(self._beat)} {foes}"
            if battle.rounds >= _LONG_FIGHT:
                won += " after a long fight"
            elif battle.rounds == 1 and not losses:
                won += " in moments"
            if losses:
                return f"{won}, but {losses}"
            return f"{won}, and {battle.last_blow} {next(self._last_blow)}" if battle.last_blow else won
        fought = f"you fought {foes}"
        if battle.beaten:
            fought += f", bringing down {self._some_of(battle)}"
        return f"{fought}, and {losses}" if losses else fought

    def _some_of(self, battle: Battle) -> str:
        names = [name for key, name in battle.foes.items() if key in battle.beaten]
        if len(names) == 1 and not names[0][-1].isdigit():
            return self._nouns.people(names)
        return f"{in_letters(len(names))} of them"


def _losses(battle: Battle) -> str:
    names_by_fate: dict[str, list[str]] = {}
    for name, fate in battle.fates.items():
        names_by_fate.setdefault(fate, []).append(name)
    return listed(f"{listed(names)} {fate}" for fate, names in names_by_fate.items())


def _paragraphs(deeds: list[Deed], teller: _Teller) -> Iterator[list[str]]:
    clauses: list[str] = []
    has_just_arrived = False
    for is_travel, run in groupby(deeds, key=lambda deed: isinstance(deed, Arrival)):
        if is_travel:
            if len(clauses) >= _FULL_PARAGRAPH - 1:
                yield clauses
                clauses = []
            clauses.append(teller.journey([deed for deed in run if isinstance(deed, Arrival)]))
            has_just_arrived = True
            continue
        for deed in run:
            clause = teller.clause(deed)
            if not clause:
                continue
            if has_just_arrived and isinstance(deed, Battle):
                clauses.append(f"there {clause}")
            elif has_just_arrived and "by way of" not in clauses[-1]:
                clauses[-1] += f", where {clause}"
            elif has_just_arrived:
                clauses.append(f"there {clause}")
            elif isinstance(deed, Battle) and len(clauses) >= _FULL_PARAGRAPH:
                yield clauses
                clauses = [f"later {clause}"]
            elif isinstance(deed, Battle | Meeting) and clauses and not clauses[-1].startswith("then"):
                clauses.append(f"then {clause}")
            else:
                clauses.append(clause)
            has_just_arrived = False
    if clauses:
        yield clauses


def _gain(event: TrackerEvent) -> str:
    """Word one advance without its dice or its numbers."""
    if event.what == "level":
        return f"reached level {in_letters(int(event.facts['level']))}"
    gain = str(event.facts["gain"])
    if gain.startswith(("the skill ", "the talent ")):
        return f"learned {gain.split(' ', 2)[2]}"
    if gain.endswith(" hp"):
        return "grew tougher"
    if gain.endswith(" mana"):
        return "grew stronger in magic"
    return f"became a better {gain.split()[0].lower()}"


def _advances(chronicle: Chronicle) -> list[str]:
    names_by_gains: dict[str, list[str]] = {}
    for name, events in chronicle.advances.items():
        levels = [event for event in events if event.what == "level"]
        gains = dict.fromkeys(_gain(event) for event in levels[-1:] or events)
        names_by_gains.setdefault(listed(gains), []).append(name)
    return [
        f"{listed(names)} {'each ' if len(names) > 1 else ''}{gains}"
        for gains, names in names_by_gains.items()
    ]


def tell(chronicle: Chronicle, nouns: Nouns, *, place: str, fighting: bool) -> tuple[str, ...]:
    """Write the evening in paragraphs. `place` is the title of where the party is now, if anywhere."""
    paragraphs = list(_paragraphs(chronicle.deeds, _Teller(nouns)))
    ending = _advances(chronicle)
    if not paragraphs and not ending:
        ending.append("it was a quiet evening")
    where = f" at {nouns.place(place)}" if place else ""
    if fighting:
        ending.append(f"we left off{where} in the middle of a fight")
    elif place:
        ending.append(f"we left off{where}")
    return tuple(" ".join(map(sentence, clauses)) for clauses in [*paragraphs, ending] if clauses)
