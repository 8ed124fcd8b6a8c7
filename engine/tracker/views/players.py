"""The players' view, built only from what they are allowed."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from engine.tracker.fight.order import in_order, turn_status
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, Veil
from engine.tracker.views import players_log
from engine.tracker.views.shapes import CharacterView, PlayerView, TableView, timer_views, with_game_fields

LOG_LINES = 40


def view(scene: Scene) -> PlayerView:
    """Build all that players may see. While a hidden character acts, that is what they saw before."""
    veil = scene.table.veil
    board = _veiled_board(veil) if veil else _board(scene)
    latest_lines = list(islice(_log_backwards(scene), LOG_LINES))
    return {**board, "turn": board["turn"] or None, "log": latest_lines[::-1]}


def _public_notes(who: Combatant) -> list[str]:
    return [note.text for note in who.notes if not note.secret]


def _character(scene: Scene, who: Combatant) -> CharacterView:
    character: CharacterView = {
        "name": who.name,
        "side": who.side,
        "health": scene.game.health.in_words(who),
        "standing": turn_status(scene.table, who),
        "effects": [{"name": effect.name} for effect in who.all_effects() if not effect.secret],
        "notes": _public_notes(who),
    }
    if who.side != "party":
        return character
    character["hp"] = who.hp
    character["max_hp"] = who.max_hp
    character["temp_hp"] = who.temp_hp
    character["sitting_out"] = who.sitting_out
    return with_game_fields(character, scene.game.views.open_fields(scene, who))


def _board(scene: Scene) -> TableView:
    """Build the view without its log. It holds no None, since a veil stores it in the save."""
    table = scene.table
    actor = table.actor
    order = in_order(table) if table.fight else []
    return {
        "clock": table.clock,
        "time": table.time,
        "round": table.fight.round if table.fight else 0,
        "turn": actor.name if actor and not actor.hidden else "",
        "order": [who.name for who in order if not who.hidden],
        "characters": [_character(scene, who) for who in table.roster() if not who.hidden],
        "timers": timer_views(timer for timer in table.timers.values() if not timer.secret),
    }


def _veiled_board(veil: Veil) -> TableView:
    # A veil keeps it as plain data, since decoding a TypedDict would drop the game's own keys.
    return cast("TableView", veil.view)


def update_veil(before: Scene, after: Scene) -> None:
    """While a hidden character acts, let the players go on seeing what they saw."""
    if not (after.table.actor and after.table.actor.hidden):
        after.alter(veil=None)
        return
    veil = before.table.veil or Veil(dict(_board(before)), before.ctx.past.next_number - 1)
    hidden = {who.id for who in after.table.characters.values() if who.hidden}
    newly_hidden = {who.name for who in before.table.roster() if who.id in hidden and not who.hidden}
    if newly_hidden:
        veil = veil.but(view=_without(_veiled_board(veil), newly_hidden))
    after.alter(veil=veil.but(view=_without_withdrawn_notes(_veiled_board(veil), after.table)))


def _without(board: TableView, gone: set[str]) -> TableView:
    """Take these names off a board. If one was acting, the highlight goes to the nearest before them."""
    order = board["order"]
    turn = board["turn"]
    if turn in gone:
        place = order.index(turn)
        backwards_then_forwards = order[place::-1] + order[place:]
        turn = next((name for name in backwards_then_forwards if name not in gone), "")
    characters: list[CharacterView] = []
    for character in board["characters"]:
        if character["name"] == turn:
            characters.append({**character, "standing": "acting"})
        elif character["name"] not in gone:
            characters.append(character)
    return {
        **board,
        "turn": turn,
        "order": [name for name in order if name not in gone],
        "characters": characters,
    }


def _without_withdrawn_notes(board: TableView, table: GmTable) -> TableView:
    """Take off a board the notes that have since been edited, hidden or deleted."""
    public = {who.name: _public_notes(who) for who in table.roster()}
    characters: list[CharacterView] = []
    for character in board["characters"]:
        still_public = public.get(character["name"], character["notes"])
        notes = [text for text in character["notes"] if text in still_public]
        characters.append({**character, "notes": notes})
    return {**board, "characters": characters}


def _log_backwards(scene: Scene) -> Iterator[str]:
    for _, lines in players_log.entries(scene.table, scene.ctx.past):
        yield from reversed(lines)
