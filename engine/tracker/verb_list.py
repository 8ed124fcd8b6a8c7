"""Lists the verbs that every game at the GM's table has."""

from engine.tracker.adventure import verbs as adventure_verbs
from engine.tracker.computer import verbs as computer_verbs
from engine.tracker.fight import encounters, flight, sides
from engine.tracker.fight import verbs as fight_verbs
from engine.tracker.knowledge import verbs as knowledge_verbs
from engine.tracker.memory import evening, note_verbs
from engine.tracker.random_tables import verbs as random_verbs
from engine.tracker.roster import belongings, bestiary, health, notes, people, portraits, real_dice
from engine.tracker.roster import verbs as roster_verbs
from engine.tracker.solo import oracle
from engine.tracker.solo import verbs as solo_verbs
from engine.tracker.time import effects
from engine.tracker.time import verbs as time_verbs

_MODULES = (
    roster_verbs,
    knowledge_verbs,
    real_dice,
    fight_verbs,
    sides,
    flight,
    computer_verbs,
    health,
    effects,
    time_verbs,
    random_verbs,
    belongings,
    notes,
    note_verbs,
    evening,
    people,
    portraits,
    encounters,
    bestiary,
    adventure_verbs,
    solo_verbs,
    oracle,
)
VERBS = [verb for module in _MODULES for verb in module.verb.declared]
