"""The whole table, for `show` and the lobby."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.tracker.fight.order import in_order, standing
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time.effects import lasting
from engine.words import counted

_PLAIN = ("name", "label", "side", "hp", "max_hp", "temp_hp", "init", "hidden", "sitting_out")


def _character(scene: Scene, who: Combatant) -> dict[str, Any]:
    table = scene.table
    return {
        **{key: getattr(who, key) for key in _PLAIN},
        "standing": standing(table, who),
        "effects": [
            {"name": one.name, "lasts": lasting(table, one), "mods": one.mods} for one in who.all_effects()
        ],
        "counters": {one.name: one.count for _, one in sorted(who.counters.items())},
        "items": [
            {"name": one.name, "count": one.count, "stowed": one.stowed}
            for _, one in sorted(who.items.items())
        ],
        "notes": [one.text for one in who.notes],
        **scene.game.views.fields(scene, who),
    }


def everything(scene: Scene) -> dict[str, Any]:
    table = scene.table
    timers = sorted(table.timers.values(), key=lambda one: (one.due, one.serial))
    return {
        "clock": table.clock,
        "time": table.time,
        "round": table.fight.round if table.fight else 0,
        "turn": table.actor and table.actor.name,
        "order": [one.name for one in in_order(table) if table.fight],
        "characters": [_character(scene, one) for one in table.roster()],
        "timers": [{"text": one.text, "due": one.due} for one in timers],
        "options": sorted(table.options),
    }


def rows_of(state: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The characters of a state: in the order of turns, else the party first."""
    places = {name: n for n, name in enumerate(state["order"])}
    return sorted(
        state["characters"], key=lambda one: (places.get(one["name"], len(places)), one["side"] == "foes")
    )


def in_words(state: Mapping[str, Any]) -> str:
    """From a state alone, so the players' text can hold no more than their state does."""
    lines = [state["time"].capitalize() + (f", round {state['round']}" if state["round"] else "")]
    for one in rows_of(state):
        health = f"{one['hp']}/{one['max_hp']} hp" if "hp" in one else one["health"]
        flags = [flag.replace("_", " ") for flag in ("hidden", "sitting_out") if one.get(flag)]
        details = ", ".join([health, *flags, *(effect["name"] for effect in one["effects"])])
        lines.append(f"{'>' if one['name'] == state['turn'] else ' '} {one['name']}: {details}")
    return "\n".join(lines)


def summary(table: GmTable, down: Callable[[Any], bool]) -> str:
    if not table.characters:
        return "Nobody here yet"
    if table.fight:
        turn = f", {table.actor.name}'s turn" if table.actor else ""
        return f"{table.time.capitalize()}: round {table.fight.round}{turn}"
    party = sum(one.side == "party" for one in table.characters.values())
    foes = sum(one.side == "foes" and not down(one) for one in table.characters.values())
    return f"{table.time.capitalize()}: {party} in the party, {counted(foes, 'foe')}"
