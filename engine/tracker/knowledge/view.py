"""Builds a seat's view of a GM's table, from the players' board and the table that the seat knows."""

from collections.abc import Callable, Sequence
from itertools import islice, takewhile

from engine.core.history import Entry
from engine.core.knowledge.offers import asks_of, grouped, talk_actions, with_real_dice
from engine.core.knowledge.told import latest_rows
from engine.core.seat import Seat
from engine.core.seat_view import (
    Action,
    Args,
    Ask,
    Field,
    LogRow,
    Map,
    Paper,
    Person,
    Reminder,
    Roll,
    Room,
    SeatView,
    Sheet,
    Tone,
)
from engine.core.seating.events import Invited
from engine.core.seating.undoing import can_undo
from engine.tracker.adventure.markdown.links import number_and_title
from engine.tracker.computer.turn import undecided
from engine.tracker.knowledge import log
from engine.tracker.knowledge.actions import actions_of, is_allowed
from engine.tracker.knowledge.known import known_scene
from engine.tracker.knowledge.making import SECOND_CHANCES
from engine.tracker.knowledge.offers import SeatOffers
from engine.tracker.knowledge.setbacks import open_failure, this_round
from engine.tracker.knowledge.sheets import person_of, sheet_of
from engine.tracker.scene import Scene
from engine.tracker.solo.oracle import oracle_actions
from engine.tracker.solo.view import choice_actions, other_actions, story_of
from engine.tracker.state import Combatant
from engine.tracker.time.durations import format_duration
from engine.tracker.views import players, report
from engine.tracker.views.players_roll import first_roll
from engine.tracker.views.shapes import CharacterView, PlayerView, health_word, with_game_fields
from engine.tracker.views.sheet_line import SheetLine

_TONES: dict[str | None, Tone] = {"party": "good", "foes": "bad"}
_ENTRIES_RECALLED = 100


def board_of(scene: Scene, seat: Seat) -> PlayerView:
    """Give what `show` gives a seat."""
    return _board(scene, known_scene(scene, seat), seat, _log(scene, seat), _whole)


def _whole(known: Scene, who: Combatant) -> CharacterView:
    whole: dict[str, object] = {**report.character_view(known, who)}
    for key in ("label", "init", "hidden", "standing", "waits_at", "computer"):
        whole.pop(key, None)
    return with_game_fields(players.character_view(known, who), whole)


def _log(scene: Scene, seat: Seat) -> list[LogRow]:
    told = log.told(scene.table, scene.ctx.past, seat, scene.ctx.reuse, worded=True)
    return latest_rows(told, players.LOG_LINES)


def _players_board(scene: Scene) -> PlayerView:
    past = scene.ctx.past
    inputs = (scene.table, past, past.next_number)
    return scene.ctx.reuse.result("players' board", inputs, lambda: players.view(scene))


def _board(
    scene: Scene,
    known: Scene,
    seat: Seat,
    rows: list[LogRow],
    describe: Callable[[Scene, Combatant], CharacterView],
) -> PlayerView:
    """Give the players' board with a seat's own log, and its own characters even while hidden."""
    board = _players_board(scene).copy()
    characters = {who["name"]: who for who in board["characters"]}
    for who in known.table.held_by(seat):
        shown = describe(known, who)
        if who.name in characters:
            shown["standing"] = characters[who.name]["standing"]
        characters[who.name] = shown
    board["characters"] = list(characters.values())
    board["log"] = [row.text for row in rows]
    actor = known.table.actor
    if actor and seat.holds(actor.id):
        board["turn"] = actor.name
    return board


def seat_view(scene: Scene, seat: Seat, offers: SeatOffers[Scene, Combatant]) -> SeatView:
    known = known_scene(scene, seat)
    log_rows = _log(scene, seat)
    board = _board(scene, known, seat, log_rows, players.outline)
    names = {who.name for who in known.table.characters.values()}
    rows = [row for row in report.rows_of(board) if row["name"] in names]
    people = _people(scene, known, seat, rows)
    asks = asks_of(seat)
    if _has_ended_its_turn(scene, seat):
        known.alter(fight=known.fight.but(turn=None))
        asks.append(Ask("waiting", "The GM will say when play goes on."))
    actor = known.table.actor
    sheets, actions = _own(scene, known, seat, rows, offers)
    heading = board["time"].capitalize()
    return SeatView(
        game=scene.ctx.game.title,
        seat="" if seat.only_watches else seat.name,
        heading=f"{heading}, round {board['round']}" if board["round"] else heading,
        place=_place(board),
        round=board["round"],
        turn=board["turn"] or "",
        next=board["next"] or "",
        my_turn=actor is not None and seat.holds(actor.id),
        sheets=tuple(sheets),
        people=tuple(people),
        actions=tuple(actions),
        asks=tuple(asks),
        log=tuple(log_rows),
        last_roll=_last_roll(scene, known, seat, board),
        papers=tuple(_papers(board)),
        reminders=tuple(
            Reminder(timer["text"], f"in {format_duration(max(0, timer['due'] - board['clock']), 2)}")
            for timer in board["timers"]
        ),
        map=_map(board),
        story=story_of(scene),
    )


def _people(scene: Scene, known: Scene, seat: Seat, rows: list[CharacterView]) -> list[Person]:
    """Describe those in these `rows` of a seat's board. All but its own are as on the players' board."""
    by_name = {who.name: who for who in known.table.characters.values()}
    shown = _players_board(scene)["characters"]

    def on_the_board() -> dict[str, Person]:
        there = [row for row in shown if row["name"] in by_name]
        return {row["name"]: person_of(known, by_name[row["name"]], row, mine=False) for row in there}

    others = known.ctx.reuse.result("people", (known.table, shown), on_the_board)
    own = {who.name: who for who in known.table.held_by(seat)}
    return [
        person_of(known, own[row["name"]], row, mine=True) if row["name"] in own else others[row["name"]]
        for row in rows
    ]


def _has_ended_its_turn(scene: Scene, seat: Seat) -> bool:
    """Say whether a seat's own command began a hidden turn, during which the board still shows its own."""
    veil = scene.table.veil
    actor = scene.table.actor
    if veil is None or veil.view["round"] == 0 or (actor and seat.holds(actor.id)):
        return False
    since = list(takewhile(lambda entry: entry.number > veil.entry, scene.ctx.past.standing()))
    return bool(since) and since[-1].seat == seat.name


def _own(
    scene: Scene, known: Scene, seat: Seat, rows: list[CharacterView], offers: SeatOffers[Scene, Combatant]
) -> tuple[list[Sheet], list[Action]]:
    """Give a seat's sheets and its actions, those of whoever is acting first."""
    if seat.only_watches:
        return [], []
    health = {row["name"]: health_word(row) for row in rows}
    told = this_round(scene, seat)
    sheets = []
    actions = choice_actions(scene, known)
    own = known.table.held_by(seat)
    awaited = {who.id for who in undecided(scene)}
    for who in sorted(own, key=lambda who: who is not known.table.actor):
        sheet, lines = offers.from_own_corner(known, who, _sheet_and_lines)
        sheets.append(sheet)
        if who.id in awaited:
            note = "the computer waits for you"
            given: Args = {"who": who.name}
            actions.append(
                Action("Let it stand", "waive", given, SECOND_CHANCES, who.name, note, urgent=True)
            )
        actions += actions_of(known, seat, who, lines, told, health, offers)
    more = [
        Action("Roll dice", "roll", group="Dice", fields=(Field("expr", "Dice, such as 2d6+1"),)),
        *oracle_actions(known),
        *talk_actions(known.table.has_gm),
        *other_actions(scene, known),
    ]
    if scene.ctx.offers_undo and can_undo(scene.table, scene.ctx, seat):
        more.append(Action("Undo my last act", "undo", group="Undo"))
    has_nobody = all(known.game.health.is_down(who) for who in own)
    if has_nobody or not known.table.fight:
        making = offers.new_characters(known)
        if has_nobody:
            making += offers.own_character(known, _recent_acts(scene, seat))
        more = [*more, *making] if own else [*making, *more]
    actions += [action for action in more if is_allowed(known, seat, action)]
    return sheets, grouped(with_real_dice(action, seat, known.ctx.game.verbs) for action in actions)


def _sheet_and_lines(scene: Scene, who: Combatant) -> tuple[Sheet, Sequence[SheetLine]]:
    lines = scene.game.views.sheet(scene, who)
    return sheet_of(scene, who, lines), lines


def _recent_acts(scene: Scene, seat: Seat) -> list[Entry]:
    """List a seat's latest acts, newest first, back to the last time that it was given a character."""
    told = log.told(scene.table, scene.ctx.past, seat, scene.ctx.reuse)
    seen = islice((telling.entry for telling in told if telling.rows), _ENTRIES_RECALLED)
    since = takewhile(lambda entry: not _gives_character(entry, seat), seen)
    return [entry for entry in since if entry.seat == seat.name]


def _gives_character(entry: Entry, seat: Seat) -> bool:
    return any(event.seat == seat.name for event in entry.of_kind(Invited))


def _last_roll(scene: Scene, known: Scene, seat: Seat, board: PlayerView) -> Roll | None:
    """Give the latest roll, or the seat's own failure while its offers of Luck or Fate refer to that."""
    roll = board["last_roll"]
    if roll is None:
        return None
    for who in known.table.held_by(seat):
        if failure := open_failure(who, this_round(scene, seat)):
            _, event = failure
            roll = first_roll([event]) or roll
    return Roll(roll["line"], roll["total"], roll["outcome"], _TONES.get(roll["favors"], "plain"))


def _place(board: PlayerView) -> str:
    """Name the party's place as the players' log does, with no number."""
    return number_and_title(board["place"] or "")[1]


def _papers(board: PlayerView) -> list[Paper]:
    papers = []
    if board["passage"]:
        papers.append(Paper("passage", _place(board), board["passage"]))
    if handout := board.get("handout"):
        papers.append(Paper("handout", handout["title"], handout["text"]))
    papers += [Paper("thread", thread["title"], thread["text"]) for thread in board.get("threads", [])]
    return papers


def _map(board: PlayerView) -> Map | None:
    seen = board["map"]
    if seen is None:
        return None
    rooms = [Room(room["title"], room["x"], room["y"], room["width"], room["here"]) for room in seen["rooms"]]
    return Map(tuple(seen["rows"]), tuple(rooms))
