"""Gathers from the log what an evening's story is made of. It reads only what the players could see."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, takewhile

from engine.core.events import Amended, Event
from engine.core.history import Entry, Past
from engine.tracker.adventure.events import PlaceEntered
from engine.tracker.events import Seen, TrackerEvent
from engine.tracker.memory.nouns import is_money
from engine.tracker.state import GmTable
from engine.tracker.views.players_log import public_events

MAX_ENTRIES = 5_000
"""A recap goes back no further than this, as at a table that was played for years without one."""

_FINDING_VERBS = ("give", "split", "loot", "pass", "count", "hook", "roll-on")
_SHOPPING_AND_KIT = ("silver", "created", "level")
_ARRIVALS = ("joins", "revealed", "is here", "takes a side")
_FIGHTING = ("turn", "attack", "hurt", "defeated", "dies", "flees")
_FATES = {
    "defeated": "fell",
    "incapacitated": "fell",
    "in critical condition": "fell",
    "dies": "died",
    "dead": "died",
    "lost to madness": "went mad",
}


@dataclass
class Battle:
    """One fight. `foes` has their names by id, and `fates` says what befell each of the party who fell."""

    foes: dict[str, str] = field(default_factory=dict)
    beaten: set[str] = field(default_factory=set)
    fled: set[str] = field(default_factory=set)
    """Those of the `beaten` who ran away."""
    fates: dict[str, str] = field(default_factory=dict)
    last_blow: str = ""
    rounds: int = 0
    """How long it took, or 0 if it has not ended."""


@dataclass
class Meeting:
    """The names, by id, of neutrals who were met together."""

    names: dict[str, str] = field(default_factory=dict)


@dataclass
class Haul:
    things: Counter[str] = field(default_factory=Counter)


@dataclass
class Arrival:
    title: str
    again: bool


@dataclass
class Turn:
    """Something that a few words tell, such as "fell". `who` is empty if it befell the whole party."""

    who: list[str]
    words: str


Deed = Battle | Meeting | Haul | Arrival | Turn


def evenings_entries(table: GmTable, past: Past) -> list[tuple[Entry, list[Event]]]:
    """List the entries since the last evening ended, oldest first, each with its public events.

    An entry that was amended keeps only the last telling of it.
    """
    since = takewhile(lambda found: found[0].number > table.memory.ended, public_events(table, past))
    retold: set[int] = set()
    entries = []
    for entry, events in islice(since, MAX_ENTRIES):
        tells = {amended.entry for amended in entry.of_kind(Amended)} or {entry.number}
        if not tells & retold:
            entries.append((entry, events))
        retold |= tells
    return entries[::-1]


class Chronicle:
    """The `deeds` of an evening in order, and what each hero gained by advancing."""

    def __init__(self, table: GmTable, past: Past) -> None:
        self.deeds: list[Deed] = []
        self.advances: dict[str, list[TrackerEvent]] = {}
        self._is_first_evening = not table.memory.evenings
        self._battle: Battle | None = None
        self._foes_about: dict[str, str] = {}
        self._met: set[str] = set()
        self._attacker = ""
        entries = evenings_entries(table, past)
        if _began_in_a_fight(entries, table):
            self._begin_battle()
        for entry, events in entries:
            self._read_entry(entry, events)

    def beaten(self) -> list[str]:
        """Name the foes who were brought down or put to flight in the evening's fights."""
        battles = [deed for deed in self.deeds if isinstance(deed, Battle)]
        return [name for battle in battles for key, name in battle.foes.items() if key in battle.beaten]

    def _read_entry(self, entry: Entry, events: list[Event]) -> None:
        self._attacker = ""
        may_find = self._may_find(entry)
        for event in events:
            if isinstance(event, PlaceEntered):
                self.deeds.append(Arrival(event.title, event.again))
            if not isinstance(event, TrackerEvent):
                continue
            if event.who is None:
                self._read_table_event(event)
            elif event.who.hidden:
                self._foes_about.pop(event.who.id, None)
            elif event.who.foe:
                self._read_stranger(event, event.who)
            else:
                self._read_hero(event, event.who)
                if may_find:
                    self._read_find(event)

    def _may_find(self, entry: Entry) -> bool:
        """Say whether what the party gets in an entry is treasure, and not shopping or their first kit."""
        if self._is_first_evening and not self.deeds:
            return False
        if any(event.what in _SHOPPING_AND_KIT for event in entry.of_kind(TrackerEvent)):
            return False
        return entry.command.lower().lstrip().startswith(_FINDING_VERBS)

    def _begin_battle(self) -> None:
        self._battle = Battle(dict(self._foes_about))
        self.deeds.append(self._battle)

    def _read_table_event(self, event: TrackerEvent) -> None:
        if event.what == "fight":
            self._begin_battle()
        elif event.what == "fight ends" and self._battle:
            self._battle.rounds = int(event.facts["round"])
            self._battle = None
            self._foes_about = {}
        elif event.what == "slept":
            self._tell("", "slept the night")

    def _read_stranger(self, event: TrackerEvent, who: Seen) -> None:
        if event.what in ("leaves", "stays", "stands aside", "sits out"):
            self._foes_about.pop(who.id, None)
        elif who.neutral:
            self._read_neutral(event, who)
        elif self._battle and event.what in (*_ARRIVALS, *_FIGHTING):
            self._battle.foes[who.id] = who.name
        elif event.what in _ARRIVALS:
            self._foes_about[who.id] = who.name
        if _fate_in(event):
            self._read_defeat(who)
        elif self._battle and event.what == "flees":
            self._foes_about.pop(who.id, None)
            self._battle.beaten.add(who.id)
            self._battle.fled.add(who.id)
        elif self._battle and event.what in ("healed", "lives"):
            self._battle.beaten.discard(who.id)
        elif self._battle and event.what == "is here" and who.id in self._battle.fled:
            self._battle.beaten.discard(who.id)
            self._battle.fled.discard(who.id)

    def _read_defeat(self, who: Seen) -> None:
        self._foes_about.pop(who.id, None)
        if self._battle and who.id in self._battle.foes:
            if who.id not in self._battle.beaten:
                self._battle.last_blow = self._attacker
            self._battle.beaten.add(who.id)
        else:
            self._tell(who.name, "fell")

    def _read_neutral(self, event: TrackerEvent, who: Seen) -> None:
        if event.what == "travels":
            self._tell(who.name, "came along with you")
        if event.what not in _ARRIVALS or who.id in self._met:
            return
        self._met.add(who.id)
        if self.deeds and isinstance(last := self.deeds[-1], Meeting):
            last.names[who.id] = who.name
        else:
            self.deeds.append(Meeting({who.id: who.name}))

    def _read_hero(self, event: TrackerEvent, who: Seen) -> None:
        fate = _fate_in(event)
        if fate and self._battle:
            self._battle.fates[who.name] = fate
        elif fate:
            self._tell(who.name, fate)
        elif event.what == "flees" and self._battle:
            self._battle.fates[who.name] = "fled"
        elif event.what in ("attack", "cast"):
            self._attacker = who.name
        elif event.what == "lives":
            self._tell(who.name, "came back from the dead")
        elif event.what == "takes a side":
            self._tell(who.name, "took your side")
        elif event.what in ("advances", "level"):
            self.advances.setdefault(who.name, []).append(event)
        elif event.what == "created":
            # The levels that someone is made with were not earned this evening.
            self.advances.pop(who.name, None)

    def _read_find(self, event: TrackerEvent) -> None:
        is_from_outside = event.whom is not None and event.whom.foe and not event.whom.hidden
        if event.what == "gets" or (event.what == "passes" and is_from_outside):
            thing = str(event.facts["thing"])
            several = re.fullmatch(r"(.+) x([0-9]+)", thing)
            if several:
                self._find(several[1], int(several[2]))
            else:
                self._find(thing, 1)
        elif event.what == "counter" and is_money(str(event.facts["name"])):
            self._find(str(event.facts["name"]), int(event.facts["after"]) - int(event.facts["before"]))

    def _find(self, name: str, count: int) -> None:
        if count < 1:
            return
        if self.deeds and isinstance(last := self.deeds[-1], Haul):
            last.things[name] += count
        else:
            self.deeds.append(Haul(Counter({name: count})))

    def _tell(self, name: str, words: str) -> None:
        """Add a turn of events, as one with the last if that was the same, or led to this."""
        last = self.deeds[-1] if self.deeds else None
        if isinstance(last, Turn) and last.words == words:
            if name and name not in last.who:
                last.who.append(name)
        elif isinstance(last, Turn) and last.who == [name] and last.words == "fell":
            last.words = words
        else:
            self.deeds.append(Turn([name] if name else [], words))


def _fate_in(event: TrackerEvent) -> str:
    """Say how an event puts its subject out of a fight, if it does."""
    return _FATES.get(str(event.facts.get("status", event.what)), "")


def _began_in_a_fight(entries: list[tuple[Entry, list[Event]]], table: GmTable) -> bool:
    for entry, _ in entries:
        for event in entry.of_kind(TrackerEvent):
            if event.what in ("fight", "fight ends"):
                return event.what == "fight ends"
    return table.fight is not None
