"""Tells an evening's deeds in sentences, to be read aloud to the players."""

from collections.abc import Collection
from itertools import cycle

from engine.tracker.events import TrackerEvent
from engine.tracker.memory.deeds import Arrival, Battle, Chronicle, Deed, Haul, Meeting, Turn
from engine.tracker.memory.nouns import Nouns, is_money, sentence, so_many
from engine.tracker.state import GmTable
from engine.words import in_letters, listed

_LONG_FIGHT = 6
_FULL_PARAGRAPH = 3
"""After this many sentences, the next place or fight starts a paragraph."""


class _Teller:
    """Words deeds one after another. It takes its verbs in turn, so that neighbours do not sound alike."""

    def __init__(self, nouns: Nouns, party: Collection[str]) -> None:
        self.paragraphs: list[list[str]] = [[]]
        self._nouns = nouns
        self._party = party
        self._beat = cycle(("beat", "overcame", "defeated", "got the better of"))
        self._found = cycle(("came away with", "picked up", "carried off"))
        self._went = cycle(("from there you went on", "you made your way", "you pressed on"))
        self._last_blow = cycle(("struck the last blow", "", "finished it", ""))
        self._has_set_out = False

    def tell(self, deeds: list[Deed]) -> None:
        arrivals: list[Arrival] = []
        previous: Deed | None = None
        for deed in deeds:
            if isinstance(deed, Arrival):
                arrivals.append(deed)
                continue
            clause = self._clause(deed)
            if not clause:
                continue
            if arrivals:
                self._arrive(arrivals, clause)
            else:
                self._go_on(previous, deed, clause)
            arrivals = []
            previous = deed
        if arrivals:
            self.paragraphs[-1].append(self._journey(arrivals))

    def _break_if_full(self) -> None:
        if len(self.paragraphs[-1]) >= _FULL_PARAGRAPH:
            self.paragraphs.append([])

    def _arrive(self, arrivals: list[Arrival], clause: str) -> None:
        """Tell the first deed at a place, and the way there if that led through anywhere new."""
        self._break_if_full()
        sentences = self.paragraphs[-1]
        *before, goal = arrivals
        if any(not arrival.again for arrival in before):
            sentences += [self._journey(arrivals), f"there {clause}"]
        elif not self._has_set_out:
            sentences.append(f"{self._journey(arrivals)}, where {clause}")
        elif goal.again:
            sentences.append(f"back {self._nouns.at_place(goal.title)}, {clause}")
        else:
            pause = "" if clause.startswith("you ") else ","
            sentences.append(f"{self._nouns.at_place(goal.title)}{pause} {clause}")

    def _go_on(self, previous: Deed | None, deed: Deed, clause: str) -> None:
        """Tell a deed that follows another at the same place."""
        sentences = self.paragraphs[-1]
        if previous is None:
            sentences.append(clause)
        elif isinstance(deed, Haul) and isinstance(previous, Meeting) and " and " not in sentences[-1]:
            sentences[-1] += f" and {clause.removeprefix('you ')}"
        elif isinstance(deed, Battle) and isinstance(previous, Meeting) and previous.names.keys() & deed.foes:
            sentences.append(f"it came to blows: {clause}")
        elif isinstance(deed, Battle) and len(sentences) >= _FULL_PARAGRAPH:
            self.paragraphs.append([f"later {clause}"])
        elif isinstance(deed, Haul) or not clause.startswith("you ") or sentences[-1].startswith("then "):
            sentences.append(clause)
        else:
            sentences.append(f"then {clause}")

    def _journey(self, arrivals: list[Arrival]) -> str:
        """Word a run of places with nothing between them, as the way to the last."""
        *before, goal = arrivals
        place = self._nouns.place(goal.title)
        passed = [self._nouns.place(arrival.title) for arrival in before if not arrival.again]
        is_first = not self._has_set_out
        self._has_set_out = True
        if is_first and not passed:
            return f"you went back to {place}" if goal.again else f"you came first to {place}"
        if is_first:
            opening = f"you came first to {passed.pop(0)}, and went {'back' if goal.again else 'on'}"
        else:
            opening = "you went back" if goal.again else next(self._went)
        way = f", by way of {listed(passed, most=5)}" if passed else ""
        return f"{opening} to {place}{way}"

    def _clause(self, deed: Deed) -> str:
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
                heroes = [name for name in deed.who if name in self._party]
                who = listed(heroes) if heroes == deed.who else self._nouns.people(deed.who)
                return f"{who or 'you'} {deed.words}"
        return ""

    def _battle(self, battle: Battle) -> str:
        if not battle.foes and not battle.fates:
            return ""
        foes = self._nouns.people(battle.foes.values()) or "an unseen enemy"
        losses = self._losses(battle)
        if battle.foes and battle.beaten == battle.foes.keys():
            won = f"you {next(self._beat)} {foes}"
            if battle.fled == battle.beaten:
                won = f"you put {foes} to flight"
            if battle.rounds >= _LONG_FIGHT:
                won += " after a long fight"
            if battle.fled and battle.fled != battle.beaten:
                won += f", and {self._some_of(battle, battle.fled)} fled"
            if losses:
                return f"{won}, but {losses}"
            if battle.fled:
                return won
            if battle.rounds == 1:
                return f"{won} in moments"
            ending = next(self._last_blow) if battle.last_blow else ""
            return f"{won}, and {battle.last_blow} {ending}" if ending else won
        fought = f"you fought {foes}"
        gains = []
        if felled := battle.beaten - battle.fled:
            gains.append(f"bringing down {self._some_of(battle, felled)}")
        if battle.fled:
            gains.append(f"driving off {self._some_of(battle, battle.fled)}")
        if gains:
            fought += f", {listed(gains)}"
        return f"{fought}, and {losses}" if losses else fought

    def _some_of(self, battle: Battle, ids: Collection[str]) -> str:
        names = [name for key, name in battle.foes.items() if key in ids]
        if len(names) == 1 and not names[0][-1].isdigit():
            return self._nouns.people(names)
        return f"{in_letters(len(names))} of them"

    def _losses(self, battle: Battle) -> str:
        names_by_fate: dict[str, list[str]] = {}
        for name, fate in battle.fates.items():
            names_by_fate.setdefault(fate, []).append(name)
        losses = []
        for fate, names in names_by_fate.items():
            is_everyone = len(names) > 2 and set(names) == set(self._party)
            losses.append(f"every one of you {fate}" if is_everyone else f"{listed(names)} {fate}")
        return listed(losses)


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


def tell(chronicle: Chronicle, nouns: Nouns, table: GmTable, place: str) -> tuple[str, ...]:
    """Write the evening in paragraphs. `place` is the title of where the party is now, if anywhere."""
    teller = _Teller(nouns, [who.name for who in table.present("party") if not who.hidden])
    teller.tell(chronicle.deeds)
    ending = _advances(chronicle)
    if not teller.paragraphs[0] and not ending:
        ending.append("it was a quiet evening")
    where = f" {nouns.at_place(place)}" if place else ""
    if table.fight:
        ending.append(f"we left off{where}{',' if place else ''} in the middle of a fight")
    elif place:
        ending.append(f"we left off{where}")
    return tuple(" ".join(map(sentence, clauses)) for clauses in [*teller.paragraphs, ending] if clauses)
