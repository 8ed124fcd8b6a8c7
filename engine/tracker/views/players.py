"""The players' view, built only from what they are allowed."""

from typing import cast

from msgspec.structs import asdict

from engine.core.seat import Seat
from engine.tracker.adventure.current import passage_showing
from engine.tracker.adventure.events import PlaceEntered
from engine.tracker.adventure.markdown.links import without_remarks
from engine.tracker.fight.order import in_order, turn_status
from engine.tracker.maps.shapes import MapView
from engine.tracker.memory.stored import Kept
from engine.tracker.roster.stored import NO_PORTRAIT
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, Veil
from engine.tracker.views import players_log
from engine.tracker.views.players_roll import first_roll
from engine.tracker.views.shapes import (
    CharacterView,
    NoteView,
    PlayerView,
    RollView,
    TableView,
    timer_views,
    with_game_fields,
)

LOG_LINES = 40


def view(scene: Scene) -> PlayerView:
    """Build all that players may see. While a hidden character acts, that is what they saw before."""
    veil = scene.table.veil
    board = veiled_board(veil) if veil else _board(scene)
    log, last_roll = _latest_lines_and_roll(scene)
    coming = turns_to_come(board)
    memory = scene.table.memory
    return {
        **board,
        "turn": board["turn"] or None,
        "next": coming[0] if coming else None,
        "last_roll": last_roll,
        "log": log,
        "place": without_remarks(scene.table.progress.place) or None,
        "passage": passage_showing(scene.table, scene.ctx.game),
        "map": _map(scene),
        "handout": _note(memory.handout) if memory.handout else None,
        "threads": [_note(thread) for thread in memory.threads if not thread.secret],
    }


def _note(note: Kept) -> NoteView:
    return {"title": note.title, "text": note.text}


def _map(scene: Scene) -> MapView | None:
    if scene.table.adventure is None:
        return None
    # Most tables have no adventure, and open sooner without this.
    from engine.tracker.maps.atlas import players_map

    return players_map(scene.table, scene.ctx.game)


def turns_to_come(board: TableView) -> list[str]:
    """Name those who will act after this turn, each once. It reads only the board, so it tells no secret."""
    able = {
        who["name"]: who
        for who in board["characters"]
        if who["health"] != "down" and not who.get("loses_turns")
    }
    order = [name for name in board["order"] if name in able]
    this_round = [name for name in order if able[name]["standing"] == "due"]
    if board.get("new_order_each_round"):
        return this_round
    return this_round + [name for name in order if name not in this_round]


def seen_by(table: GmTable, seat: Seat) -> list[Combatant]:
    """List a seat's own characters, and those on the players' board."""
    on_board = [who for who in table.roster() if not who.hidden and not who.waits_at]
    if table.veil:
        shown = {who["name"] for who in veiled_board(table.veil)["characters"]}
        on_board = [who for who in on_board if who.name in shown]
    seen = {who.id for who in on_board}
    return [who for who in table.roster() if who.id in seen or seat.holds(who.id)]


def _public_notes(who: Combatant) -> list[str]:
    return [note.text for note in who.notes if not note.secret]


def _seems_able(scene: Scene, who: Combatant) -> bool:
    """Say whether someone gets a turn, as far as players can tell."""
    public = {key: effect for key, effect in who.effects.items() if not effect.secret}
    return scene.game.fight.gets_turn(who.but(effects=public))


def outline(scene: Scene, who: Combatant) -> CharacterView:
    """Give what players see of anyone, on whichever side."""
    character: CharacterView = {
        "name": who.name,
        "side": who.side,
        "health": scene.game.health.in_words(who),
        "standing": turn_status(scene.table, who),
        "effects": [{"name": effect.name} for effect in who.all_effects() if not effect.secret],
        "notes": _public_notes(who),
    }
    if character["health"] != "down" and not _seems_able(scene, who):
        character["loses_turns"] = True
    if scene.game.health.is_known_dead(who):
        character["dead"] = True
    return character


def character_view(scene: Scene, who: Combatant) -> CharacterView:
    character = outline(scene, who)
    if who.side != "party":
        return character
    character["hp"] = who.hp
    character["max_hp"] = who.max_hp
    character["temp_hp"] = who.temp_hp
    character["sitting_out"] = who.sitting_out
    if who.portrait != NO_PORTRAIT:
        character["portrait"] = asdict(who.portrait)
    # A kind that the name does not already tell may be a disguise.
    if who.name.startswith(f"{who.kind} "):
        character["kind"] = who.kind
    return with_game_fields(character, scene.game.views.open_fields(scene, who))


def _board(scene: Scene) -> TableView:
    """Build the view without its log. It holds no None, since a veil stores it in the save."""
    table = scene.table
    actor = table.actor
    order = in_order(table) if table.fight else []
    board: TableView = {
        "clock": table.clock,
        "time": table.time,
        "round": table.fight.round if table.fight else 0,
        "turn": actor.name if actor and not actor.hidden else "",
        "order": [who.name for who in order if not who.hidden],
        "characters": [
            character_view(scene, who) for who in table.roster() if not who.hidden and not who.waits_at
        ],
        "timers": timer_views(timer for timer in table.timers.values() if not timer.secret),
    }
    if table.fight and scene.game.fight.rolls_each_round(scene):
        board["new_order_each_round"] = True
    return board


def veiled_board(veil: Veil) -> TableView:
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
        veil = veil.but(view=_without(veiled_board(veil), newly_hidden))
    after.alter(veil=veil.but(view=_without_withdrawn_notes(veiled_board(veil), after.table)))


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


def _latest_lines_and_roll(scene: Scene) -> tuple[list[str], RollView | None]:
    """Return the end of the players' log, and the last roll in it since the party came to this place."""
    log: list[str] = []
    last_roll = None
    is_here = True
    entries = players_log.worded_entries(scene.ctx.past, scene.ctx.reuse)
    for _, events in players_log.public_among(entries, scene.table):
        log = players_log.lines_of(events) + log
        if is_here and not last_roll:
            last_roll = first_roll(events)
            is_here = not any(isinstance(event, PlaceEntered) for event in events)
        if len(log) >= LOG_LINES:
            break
    return log[-LOG_LINES:], last_roll
