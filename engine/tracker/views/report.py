"""The whole table, for `show` and the lobby."""

from collections.abc import Collection
from typing import cast

from engine.tracker.fight.order import in_order, turn_status
from engine.tracker.random_tables.hints import standing_halt
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time.durations import format_duration
from engine.tracker.time.effects import describe_duration
from engine.tracker.views.players import veiled_board
from engine.tracker.views.shapes import (
    CharacterView,
    GmView,
    TableView,
    health_word,
    timer_views,
    with_game_fields,
)
from engine.words import counted

_SIDES_IN_ORDER = ("party", "foes", "neutral")


def gm_view(scene: Scene) -> GmView:
    table = scene.table
    view: GmView = {
        "clock": table.clock,
        "time": table.time,
        "round": table.fight.round if table.fight else 0,
        "turn": table.actor.name if table.actor else None,
        "order": [who.name for who in in_order(table)] if table.fight else [],
        "characters": [character_view(scene, who) for who in table.roster()],
        "timers": timer_views(table.timers.values()),
        "options": sorted(table.options),
        "place": table.progress.place or None,
    }
    if halt := standing_halt(table):
        view["halted"] = {"left": halt.left, "night": halt.night}
    if table.row_hooks:
        view["row_hooks"] = [hook.command for hook in table.row_hooks]
    return view


def character_view(scene: Scene, who: Combatant) -> CharacterView:
    character: CharacterView = {
        "name": who.name,
        "label": who.label,
        "side": who.side,
        "hp": who.hp,
        "max_hp": who.max_hp,
        "temp_hp": who.temp_hp,
        "init": who.init,
        "hidden": who.hidden,
        "sitting_out": who.sitting_out,
        "temper": who.temper,
        "standing": turn_status(scene.table, who),
        "effects": [
            {"name": effect.name, "lasts": describe_duration(scene.table, effect), "mods": effect.mods}
            for effect in who.all_effects()
        ],
        "counters": {counter.name: counter.count for _, counter in sorted(who.counters.items())},
        "items": [
            {"name": item.name, "count": item.count, "stowed": item.stowed}
            for _, item in sorted(who.items.items())
        ],
        "notes": [note.text for note in who.notes],
    }
    if who.waits_at:
        character["waits_at"] = who.waits_at
    if who.disclosed:
        character["disclosed"] = True
    if scene.table.is_computer(who):
        character["computer"] = True
    if who.travels:
        character["travels"] = True
    return with_game_fields(character, scene.game.views.fields(scene, who))


def rows_of(view: TableView) -> list[CharacterView]:
    """List a view's characters in the order of turns, and any others after them with the party first."""
    places = {name: place for place, name in enumerate(view["order"])}

    def position(character: CharacterView) -> tuple[int, bool, int]:
        place = places.get(character["name"], len(places))
        return place, "waits_at" in character, _SIDES_IN_ORDER.index(character["side"])

    return sorted(view["characters"], key=position)


def in_words(view: TableView) -> str:
    """Word a view. This reads nothing else, so the players' text can hold no more than their view does."""
    heading = view["time"].capitalize()
    if view["round"]:
        heading += f", round {view['round']}"
    if place := view.get("place"):
        heading += f", at {place}"
    lines = [heading]
    for character in rows_of(view):
        pointer = ">" if character["name"] == view["turn"] else " "
        lines.append(f"{pointer} {character['name']}: {_details(character)}")
    lines += _unfinished(cast("GmView", view))
    if passage := view.get("passage"):
        lines += ["", str(passage)]
    return "\n".join(lines)


def _unfinished(view: GmView) -> list[str]:
    """Say what a roll on a random table has left to do. The players' view has none of it."""
    lines = []
    for number, command in enumerate(view.get("row_hooks", []), 1):
        lines.append(f"Waiting for row-hook {number}: {command}")
    if halt := view.get("halted"):
        stopped = "The night" if halt["night"] else "A wait"
        lines.append(f"{stopped} has {format_duration(halt['left'], units=2)} left, which resume lets pass.")
    return lines


def _details(character: CharacterView) -> str:
    health = f"{character['hp']}/{character['max_hp']} hp" if "hp" in character else health_word(character)
    details = [health]
    if character["side"] == "neutral":
        details.append("neutral")
    if "waits_at" in character:
        details.append(f"away ({character['waits_at']})")
    if character.get("hidden"):
        details.append("hidden")
    if character.get("computer"):
        details.append("computer")
    if character.get("sitting_out"):
        details.append("sitting out")
    details += [effect["name"] for effect in character["effects"]]
    return ", ".join(details)


def summary(table: GmTable, down: Collection[str]) -> str:
    """Sum up a table in one line, for the lobby. `down` has the ids of those who are down.

    Players may be looking on, so it tells no more than their view does.
    """
    seen = [who for who in table.characters.values() if not who.hidden and not who.waits_at]
    if not seen:
        return "Nobody here yet"
    if table.solo and (ending := table.progress.ending):
        return f"{'Won' if ending.won else 'Lost'}: {ending.title}"
    if table.veil:
        board = veiled_board(table.veil)
        time, round_number, actor = board["time"], board["round"], board["turn"]
    else:
        time = table.time
        round_number = table.fight.round if table.fight else 0
        actor = table.actor.name if table.actor and not table.actor.hidden else ""
    if round_number:
        turn = f", {actor}'s turn" if actor else ""
        return f"{time.capitalize()}: round {round_number}{turn}"
    party = [who for who in seen if who.side == "party"]
    foes = [who for who in seen if who.side == "foes" and who.id not in down]
    return f"{time.capitalize()}: {len(party)} in the party, {counted(len(foes), 'foe')}"
