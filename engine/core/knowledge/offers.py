"""What a seat is offered and asked in every game."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.core.commands.verb import Verb
from engine.core.knowledge.told import Told, latest_rows
from engine.core.seat import GM, Seat
from engine.core.seat_view import Action, Ask, Field, SeatView

TALK = "Talk"
LOG_ROWS = 40
_REAL_DICE = Field("dice", "Real dice, as in 14,5", required=False)


def talk_actions(has_gm: bool = True) -> list[Action]:
    words = (Field("text", "Words"),)
    say = Action("Say to the table", "say", group=TALK, fields=words)
    whisper = Action("Whisper to the GM", "whisper", {"name": GM}, TALK, fields=words)
    return [say, whisper] if has_gm else [say]


def asks_of(seat: Seat) -> list[Ask]:
    """List the rolls that the GM has asked of a seat, and its own acts that wait for the GM."""
    asks = []
    for request in seat.asked:
        fields = (_REAL_DICE,) if seat.real_dice else ()
        roll = Action("Roll", "answer", {"number": str(request.number)}, fields=fields, urgent=True)
        asks.append(Ask("roll", f"The GM asks for a roll: {request.title}", (roll,)))
    asks += [Ask("waiting", f"Waiting for the GM's yes: {request.command}") for request in seat.waiting]
    return asks


def with_real_dice(action: Action, seat: Seat, verbs: Mapping[str, Verb]) -> Action:
    """Add a field for the faces of real dice, if the action is a roll and the seat may type them."""
    if seat.real_dice and (action.verb == "roll" or "result" in verbs[action.verb].options):
        return replace(action, fields=(*action.fields, _REAL_DICE))
    return action


def grouped(actions: Iterable[Action]) -> list[Action]:
    """Put each character's actions of one group together, where the first of them stood."""
    groups: dict[tuple[str, str], list[Action]] = {}
    for action in actions:
        groups.setdefault((action.who, action.group), []).append(action)
    return [action for group in groups.values() for action in group]


def plain_view(game: str, heading: str, seat: Seat, told: Iterable[Told]) -> SeatView:
    """Build the part of a view that is the same in every game."""
    return SeatView(
        game=game,
        seat="" if seat.only_watches else seat.name,
        heading=heading,
        actions=() if seat.only_watches else tuple(talk_actions()),
        asks=tuple(asks_of(seat)),
        log=tuple(latest_rows(told, LOG_ROWS)),
    )
