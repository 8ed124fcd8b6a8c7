"""Shares a table from the command line: it prints the invitations, and then who comes and goes."""

import asyncio
import json
import signal
from collections.abc import Iterator, Sequence
from contextlib import suppress

import click

from saves.session import Session
from saves.store import tokens
from tui.serve.server import Server, collect_garbage_seldom, serving
from tui.serve.status import Invitation, Options, Status

LONELY_SECONDS = 45.0
"""How long to wait for a first guest, before saying what may be keeping them out."""


def share(session: Session, options: Options, revoke: Sequence[str], as_json: bool) -> None:
    """Share until interrupted. With `as_json`, standard output has one line and the rest goes to errors."""
    if revoke:
        with session.writing():
            tokens.revoke(session.listing.folder, [session.table.seat_called(seat).name for seat in revoke])
    with suppress(KeyboardInterrupt):
        asyncio.run(_share(session, options, as_json))


async def _share(session: Session, options: Options, as_json: bool) -> None:
    loop = asyncio.get_running_loop()
    stopping = asyncio.Event()
    has_changed = asyncio.Event()
    # Windows has no such handlers, and stops by KeyboardInterrupt.
    with suppress(NotImplementedError):
        loop.add_signal_handler(signal.SIGTERM, stopping.set)
        loop.add_signal_handler(signal.SIGINT, stopping.set)
    async with serving(session, options, has_changed.set) as server:
        collect_garbage_seldom()
        status = server.status()
        for warning in status.warnings:
            _tell(warning)
        if as_json:
            click.echo(json.dumps(as_fields(status)))
        else:
            click.echo("\n".join(_opening(session.listing.name, status)))
        telling = asyncio.create_task(_tell_news(server, has_changed, status))
        lonely = loop.call_later(LONELY_SECONDS, _tell_causes, server)
        await stopping.wait()
        lonely.cancel()
        telling.cancel()


def as_fields(status: Status) -> dict[str, object]:
    def ways_in(invitation: Invitation) -> dict[str, str]:
        return {"url": status.url(invitation), "ssh": status.ssh(invitation)}

    return {
        "seats": {invitation.seat: ways_in(invitation) for invitation in status.seats},
        "spectator": ways_in(status.spectator),
    }


def _opening(table: str, status: Status) -> Iterator[str]:
    yield f"Sharing {table}. Press ctrl+c to stop."
    for invitation in (*status.seats, status.spectator):
        yield ""
        yield _ways_in(status, invitation)
    if not status.seats:
        yield "\nNobody has a seat yet. The command invite gives one, and its link will be shown here."
    others = [f"{other.host} ({other.reach})" for other in status.addresses[1:]]
    if others:
        yield f"\nThe same links work with {', '.join(others)}."


def _ways_in(status: Status, invitation: Invitation) -> str:
    return f"{invitation.seat}\n  {status.url(invitation)}\n  {status.ssh(invitation)}".rstrip()


def news(before: Status, now: Status) -> Iterator[str]:
    """Say what is new: warnings, invitations, and players who have come or gone."""
    yield from (warning for warning in now.warnings if warning not in before.warnings)
    earlier = {invitation.token: invitation for invitation in (*before.seats, before.spectator)}
    for invitation in (*now.seats, now.spectator):
        if invitation.token not in earlier:
            yield _ways_in(now, invitation)
    for invitation in now.seats:
        was_here = invitation.token in earlier and earlier[invitation.token].connected
        if invitation.connected and not was_here:
            yield f"{invitation.seat} is here."
        elif was_here and not invitation.connected:
            yield f"{invitation.seat} is away."


async def _tell_news(server: Server, has_changed: asyncio.Event, before: Status) -> None:
    while True:
        await has_changed.wait()
        has_changed.clear()
        now = server.status()
        for line in news(before, now):
            # In a thread, since a terminal that is paused or a pipe that nobody reads would stop the table.
            await asyncio.to_thread(_tell, line)
        before = now


def _tell_causes(server: Server) -> None:
    status = server.status()
    if not status.reached:
        _tell("\n  ".join(["Nobody has arrived yet.", *status.likely_causes()]))


def _tell(text: str) -> None:
    with suppress(OSError):
        click.echo(text, err=True)
