"""The shock of seeing a monster, which is offered when it appears."""

from collections.abc import Iterator
from itertools import islice

from engine.core.commands.offer import Offer
from engine.empress.health.shock import SHOCK_SAVE
from engine.empress.state import EmpressScene
from engine.tracker.events import TrackerEvent
from engine.words import listed

_MOST_ENTRIES = 60
_ROUNDS_OFFERED = 2
_APPEARS = ("joins", "revealed")
_MOMENT_PASSES = ("waited", "slept", "fight ends")


def hints(scene: EmpressScene) -> Iterator[Offer]:
    """Offer the worst shock of the foes newly in sight, to each hero who has not saved against one since."""
    foes = {foe.id: foe for foe in scene.table.present("foes") if not foe.hidden}
    dcs = {key: foe.block.shock for key, foe in foes.items() if foe.block and foe.block.shock}
    if not dcs:
        return
    heroes = {who.id: who.name for who in scene.table.present("party") if who.able}
    unshaken_by_foe: dict[str, list[str]] = {}
    for event in _events_of_the_moment(scene):
        if event.who is None:
            continue
        if event.facts.get("task") == SHOCK_SAVE:
            heroes.pop(event.who.id, None)
        elif event.what in _APPEARS and event.who.id in dcs and heroes:
            unshaken_by_foe[event.who.id] = list(heroes.values())
    if unshaken_by_foe:
        worst = max(unshaken_by_foe, key=lambda key: dcs[key])
        names = unshaken_by_foe[worst]
        title = f"Shock of seeing {foes[worst].kind or foes[worst].name}, DC {dcs[worst]}, for "
        yield Offer(title + listed(names, most=4), "shock", {"who": names, "dc": dcs[worst]})


def _events_of_the_moment(scene: EmpressScene) -> Iterator[TrackerEvent]:
    """Yield what happened in this round and the last, or since time last passed, the newest first."""
    rounds = 0
    for entry in islice(scene.ctx.past.standing(), _MOST_ENTRIES):
        for event in reversed(entry.events):
            if not isinstance(event, TrackerEvent):
                continue
            if event.what == "round":
                rounds += 1
            if event.what in _MOMENT_PASSES or rounds == _ROUNDS_OFFERED:
                return
            yield event
