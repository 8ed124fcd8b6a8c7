"""The players' view, built only from what they are allowed."""

from itertools import islice
from typing import Any

from engine.core.history import Entry
from engine.tracker.events import TrackerEvent
from engine.tracker.fight.order import in_order, standing
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, Veil

LOG_LINES = 40
_ENTRIES_READ = 400


def _allowed(scene: Scene, who: Combatant) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "name": who.name,
        "side": who.side,
        "health": scene.game.health.in_words(who),
        "standing": standing(scene.table, who),
        "effects": [{"name": one.name} for one in who.all_effects() if not one.secret],
        "notes": [one.text for one in who.notes if not one.secret],
    }
    if who.side == "party":
        fields |= {"hp": who.hp, "max_hp": who.max_hp, "temp_hp": who.temp_hp, "sitting_out": who.sitting_out}
        fields |= scene.game.views.open_fields(scene, who)
    return fields


def _board(scene: Scene) -> dict[str, Any]:
    """With no None in it, since a veil stores it."""
    table = scene.table
    shown = [one for one in table.roster() if not one.hidden]
    timers = sorted(
        (one for one in table.timers.values() if not one.secret), key=lambda one: (one.due, one.serial)
    )
    return {
        "clock": table.clock,
        "time": table.time,
        "round": table.fight.round if table.fight else 0,
        "turn": table.actor.name if table.actor and not table.actor.hidden else "",
        "order": [one.name for one in in_order(table) if table.fight and not one.hidden],
        "characters": [_allowed(scene, one) for one in shown],
        "timers": [{"text": one.text, "due": one.due} for one in timers],
    }


def update_veil(before: Scene, after: Scene) -> None:
    """While a hidden character acts, let the players go on seeing what they saw."""
    if not (after.table.actor and after.table.actor.hidden):
        after.alter(veil=None)
        return
    veil = before.table.veil or Veil(_board(before), before.ctx.past.next_number - 1)
    hidden = {who.id for who in after.table.characters.values() if who.hidden}
    newly_hidden = {who.name for who in before.table.roster() if who.id in hidden and not who.hidden}
    if newly_hidden:
        veil = veil.but(view=_without(veil.view, newly_hidden))
    after.alter(veil=veil)


def _without(board: dict[str, Any], gone: set[str]) -> dict[str, Any]:
    """If the one acting is among them, the highlight falls back to the nearest before."""
    order, turn = board["order"], board["turn"]
    if turn in gone:
        place = order.index(turn)
        turn = next((name for name in order[place::-1] + order[place:] if name not in gone), "")
    characters = [one | {"standing": "acting"} if one["name"] == turn else one for one in board["characters"]]
    return board | {
        "turn": turn,
        "order": [name for name in order if name not in gone],
        "characters": [one for one in characters if one["name"] not in gone],
    }


def unseen(table: GmTable) -> set[str]:
    return {*table.unseen, *(one.id for one in table.characters.values() if one.hidden)}


def lines_of(table: GmTable, entry: Entry, hidden: set[str]) -> list[str]:
    if table.veil and entry.number > table.veil.entry:
        return []
    public = [event for event in entry.events if not event.secret and not event.about() & hidden]
    lines = [line for event in public if (line := event.for_players())]
    # Where a game says just how someone is down, that says it all.
    told = [
        one for one in public if isinstance(one, TrackerEvent) and "status" in one.facts and one.for_players()
    ]
    vague = {f"{one.who} is down." for one in told} - {one.for_players() for one in told}
    return [line for line in lines if line not in vague]


def view(scene: Scene) -> dict[str, Any]:
    table = scene.table
    board, hidden = table.veil.view if table.veil else _board(scene), unseen(table)
    entries = islice(scene.ctx.past.standing(), _ENTRIES_READ)
    lines = (line for entry in entries for line in reversed(lines_of(table, entry, hidden)))
    return board | {"turn": board["turn"] or None, "log": list(islice(lines, LOG_LINES))[::-1]}
