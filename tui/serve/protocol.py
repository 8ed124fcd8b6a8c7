"""The messages between the hub and a guest. Each is one JSON object, with no line break in it.

    guest -> {hello: token}                     first
    hub   -> {epoch, rev, view}                 on joining, and whenever this seat's view changes
    guest -> {id, epoch, rev, verb, args}       one at a time, and again after a reconnect
    hub   -> {ack: id, ok | refused | stale}    after the commit, and after the view that it led to
    hub   -> {}                                 every 2.5 s, and the guest answers with {}
    hub   -> {bye: reason, retry}               last, when the hub ends the connection

Either end takes 9 s of silence to mean that the line is dead. A browser speaks this over a WebSocket at /ws.
"""

from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from engine.core.seat_view import SeatView
from engine.refusal import Malformed

HEARTBEAT_SECONDS = 2.5
SILENCE_SECONDS = 9.0
MAX_GUEST_BYTES = 16_384
"""The longest message that a guest may send."""

ActId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]
Value: TypeAlias = str | int | bool | tuple[str, ...]


class Heartbeat(Struct, frozen=True, forbid_unknown_fields=True):
    """Says only that the line is alive."""


class Hello(Struct, frozen=True, forbid_unknown_fields=True):
    """Claims a seat by its token."""

    hello: str


class Act(Struct, frozen=True, forbid_unknown_fields=True):
    """A command, with the `epoch` and `rev` of the view on which it was chosen.

    The guest makes up a random `id`. An act that is sent again under the same one is not run again.
    """

    id: ActId
    epoch: str
    rev: int
    verb: str
    args: dict[str, Value] = {}
    """By the names of the verb's arguments."""


class Update(Struct, frozen=True):
    """A seat's whole view. `rev` counts that seat's views, and `epoch` changes when the host restarts."""

    epoch: str
    rev: int
    view: SeatView


class Ack(Struct, frozen=True, omit_defaults=True):
    """What came of an act. Exactly one of `ok`, `refused` and `stale` is sent, and the last two say why."""

    ack: str
    ok: bool = False
    text: str = ""
    """The reply to an act that was `ok`."""
    refused: str = ""
    stale: str = ""


class Bye(Struct, frozen=True):
    """Why the hub is ending the connection, and whether joining again with the same token could work."""

    bye: str
    retry: bool


FromGuest: TypeAlias = Hello | Act | Heartbeat
FromHub: TypeAlias = Update | Ack | Bye | Heartbeat


def encode(message: FromGuest | FromHub) -> bytes:
    return msgspec.json.encode(message)


def from_guest(data: bytes) -> FromGuest:
    """Read a guest's message, or raise `Malformed`."""
    if len(data) > MAX_GUEST_BYTES:
        raise Malformed(f"A message is at most {MAX_GUEST_BYTES:,} bytes.")
    try:
        keys = _keys(data)
        if "hello" in keys:
            return msgspec.json.decode(data, type=Hello)
        if keys:
            return msgspec.json.decode(data, type=Act)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raise Malformed(f"That message cannot be read: {fault}.") from None
    return Heartbeat()


def from_hub(data: bytes) -> FromHub:
    """Read a message of the hub's."""
    keys = _keys(data)
    if "view" in keys:
        return msgspec.json.decode(data, type=Update)
    if "ack" in keys:
        return msgspec.json.decode(data, type=Ack)
    if "bye" in keys:
        return msgspec.json.decode(data, type=Bye)
    return Heartbeat()


def _keys(data: bytes) -> set[str]:
    return set(msgspec.json.decode(data, type=dict[str, msgspec.Raw]))
