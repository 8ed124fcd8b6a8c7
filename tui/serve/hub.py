"""The hub: it admits guests to seats, runs their acts, and keeps each one's view true.

A door calls `join` for each guest, `receive` for each of its messages, and `leave` when it has gone.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import nullcontext
from time import monotonic, thread_time

from engine.core.seat import SPECTATOR
from engine.core.seat_view import SeatView
from engine.refusal import Malformed, Refusal
from saves.following import follow
from saves.session import Session
from saves.store import tokens
from saves.store.faults import Damaged, DiskFault, Held, TooNew
from tui.serve.acts import line_for
from tui.serve.computer import ComputerPlayer
from tui.serve.connection import Connection, Door
from tui.serve.limits import Limits
from tui.serve.protocol import Ack, Act, Bye, Heartbeat, Hello, Update, encode, from_guest

_ACKS_KEPT = 256

BAD_TOKEN = Bye("This invitation is not valid. Ask the host for a new one.", retry=False)
REVOKED = Bye("The host has withdrawn this invitation. Ask for a new one.", retry=False)
REPLACED = Bye("This seat is open in too many other places.", retry=False)
FULL = Bye("The table has no room for another guest just now.", retry=True)
SILENT = Bye("The table heard nothing from you for too long.", retry=True)
SLOW = Bye("The connection could not keep up with the table.", retry=True)
FLOODING = Bye("That was too many messages at once.", retry=True)
STOPPED = Bye("The host has stopped sharing the table.", retry=True)
BROKEN = Bye("The host could not draw this seat's view.", retry=True)

_log = logging.getLogger(__name__)


class _Feed:
    """One seat's view, which is worked out once for all of its connections."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.connections: list[Connection] = []
        self.view: SeatView | None = None
        self.update = b""
        self.rev = 0
        """Counts this seat's own views, since the table's count would betray hidden moves."""
        self.oldest_good_rev = 0
        """An act made on a view older than this one is stale."""
        self.made_at: int | None = None
        """The session's revision when the view was last worked out."""
        self.acks: dict[str, Ack] = {}

    @property
    def has_a_terminal(self) -> bool:
        return any(connection.door == "ssh" for connection in self.connections)


class Hub:
    """Shares the table of `session`, which nothing else may use. All of it runs on one event loop."""

    def __init__(self, session: Session, limits: Limits | None = None) -> None:
        self.session = session
        self.limits = limits or Limits()
        self.epoch = secrets.token_hex(6)
        self.tokens: dict[str, str] = {}
        """By the name of each seat, and last the spectator's."""
        self.fault = ""
        """Why the table cannot be read just now, if it cannot."""
        self.warnings: list[str] = []
        """What the host should be told, oldest first."""
        self.reached = False
        """Whether anyone has got as far as a door."""
        self.changed: Callable[[], object] = lambda: None
        """Called when a guest comes or goes, and when any of the above changes."""
        self._feeds: dict[str, _Feed] = {}
        self._strangers: list[Connection] = []
        self._may_be_outdated = asyncio.Event()
        self._computer = ComputerPlayer(session, self._refresh, self.warn)
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Give each seat a token, and begin to follow the table's other writers."""
        self.session.claim()
        self._match_tokens()
        following = follow(self.session, self._refresh, self._report)
        jobs = (following, self._publish(), self._beat(), self._drop_silent(), self._computer.run())
        self._tasks = [asyncio.create_task(job) for job in jobs]

    async def stop(self) -> None:
        for connection in self.connections():
            self.leave(connection, STOPPED)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def connections(self) -> list[Connection]:
        seated = [connection for feed in self._feeds.values() for connection in feed.connections]
        return seated + self._strangers

    def revoke(self, seat: str) -> None:
        """Give a seat a new token, and send away whoever came with the old one."""
        with self.session.writing():
            tokens.revoke(self.session.listing.folder, [self.session.table.seat_called(seat).name])
            self._match_tokens()

    def seat_of(self, token: str) -> str | None:
        """Name the seat to which a token admits. The time that this takes tells nothing of any token."""
        self._refresh()
        offered = token.encode(errors="replace")
        found = None
        for seat, feed in self._feeds.items():
            if secrets.compare_digest(offered, feed.token.encode()):
                found = seat
        return found

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
            self.changed()

    def note_reached(self) -> None:
        if not self.reached:
            self.reached = True
            self.changed()

    def join(self, door: Door) -> Connection:
        """Open a line for a guest, whose first message must be a `Hello`."""
        self.note_reached()
        if len(self._strangers) >= self.limits.strangers:
            self.leave(self._strangers[0], FULL)
        connection = Connection(door, self.limits)
        self._strangers.append(connection)
        return connection

    def leave(self, connection: Connection, bye: Bye | None = None) -> None:
        """End a connection, if it has not ended."""
        if connection.ended.is_set():
            return
        connection.end(bye)
        if connection.seat is None:
            self._strangers.remove(connection)
        else:
            self._feeds[connection.seat].connections.remove(connection)
            self.changed()

    def receive(self, connection: Connection, data: bytes) -> None:
        """Take one message from a guest. Whatever it holds, this answers the guest and does not raise."""
        if not self.count_message(connection):
            return
        try:
            message = from_guest(data)
        except Malformed as fault:
            self.leave(connection, Bye(str(fault), retry=False))
            return
        match message:
            case Hello() if connection.seat is None:
                self._admit(connection, message.hello)
            case Act() if connection.seat is not None:
                self._answer(connection, connection.seat, message)
            case Heartbeat():
                pass
            case _:
                self.leave(connection, Bye("A guest says hello first, and only once.", retry=False))

    def count_message(self, connection: Connection) -> bool:
        """Note that something has come from a guest, and say whether the guest is still welcome."""
        connection.heard()
        if not connection.allowance.take_message():
            self.leave(connection, FLOODING)
        elif connection.backlog >= self.limits.backlog:
            self.leave(connection, SLOW)
        return not connection.ended.is_set()

    def _admit(self, connection: Connection, token: str) -> None:
        seat = self.seat_of(token)
        if seat is None:
            self.leave(connection, BAD_TOKEN)
            return
        feed = self._feeds[seat]
        if seat == SPECTATOR.name:
            if len(feed.connections) >= self.limits.spectators:
                self.leave(connection, FULL)
                return
        elif len(feed.connections) >= self.limits.for_a_seat:
            self.leave(feed.connections[0], REPLACED)
        self._strangers.remove(connection)
        connection.seat = seat
        connection.heard()
        feed.connections.append(connection)
        self._send_if_changed(seat)
        if not connection.ended.is_set():
            connection.show(feed.update)
        self.changed()

    def _answer(self, connection: Connection, seat: str, act: Act) -> None:
        if seat == SPECTATOR.name:
            connection.reply(Ack(act.id, refused="A spectator only watches."))
            return
        acks = self._feeds[seat].acks
        ack = acks.get(act.id) or self._try(connection, seat, act)
        acks[act.id] = ack
        if len(acks) > _ACKS_KEPT:
            del acks[next(iter(acks))]
        self._refresh()
        if not connection.ended.is_set():
            self._send_if_changed(seat)
        if not connection.ended.is_set():
            connection.reply(ack)

    def _try(self, connection: Connection, seat: str, act: Act) -> Ack:
        started = thread_time()
        try:
            return self._run(connection, seat, act)
        except (Damaged, DiskFault, Held, TooNew) as fault:
            # The cause may name the host's files and programs.
            self.warn(str(fault))
            return Ack(act.id, refused="The host's machine could not save that, so it did not count.")
        except Refusal as refusal:
            return Ack(act.id, refused=str(refusal))
        except Exception:  # noqa: BLE001
            # One guest's command must not end everyone's game, and a traceback may hold secrets.
            _log.exception("The command %r from %s failed.", act.verb, seat)
            self.warn(f"The command {act.verb} from {seat} failed in the program itself.")
            return Ack(act.id, refused="The host's program failed at that.")
        finally:
            connection.allowance.take_work(thread_time() - started)

    def _run(self, connection: Connection, seat: str, act: Act) -> Ack:
        if act.epoch != self.epoch:
            return Ack(act.id, stale="The host has restarted. See whether that counted before you try again.")
        line = line_for(act, self.session.game.verbs)
        self._refresh()
        # Nobody may write between the check and the command. A mere question need keep no writer waiting.
        with nullcontext() if self.session.only_looks(line) else self.session.writing():
            self._match_tokens()
            if connection.ended.is_set():
                return Ack(act.id, refused=REVOKED.bye)
            self._send_if_changed(seat)
            feed = self._feeds[seat]
            if not feed.oldest_good_rev <= act.rev <= feed.rev:
                return Ack(act.id, stale="The table changed just then, so that did not count. Look again.")
            rev_before = feed.rev
            reply = self.session.run(line, seat=seat)
        self._refresh()
        if not connection.ended.is_set():
            self._send_if_changed(seat)
        if feed.rev != rev_before:
            # Whatever the act changed, a second tap on the same view must not count.
            feed.oldest_good_rev = feed.rev
        return Ack(act.id, ok=True, text=reply.text)

    def _refresh(self) -> None:
        """Catch up with the table and its tokens, and have each view that has changed sent soon."""
        try:
            self.session.catch_up()
            self._match_tokens()
        except Refusal as refusal:
            self._report(refusal)
            return
        if self.fault:
            self.fault = ""
            self.changed()
        self._may_be_outdated.set()
        self._computer.wake()

    async def _publish(self) -> None:
        while True:
            await self._may_be_outdated.wait()
            self._may_be_outdated.clear()
            # A terminal's view goes first, so that it is being drawn while the others are worked out.
            for seat in sorted(self._feeds, key=lambda seat: not self._feeds[seat].has_a_terminal):
                # Let each view be sent, and any act be heard, before the next is worked out.
                await asyncio.sleep(0)
                if seat in self._feeds:
                    self._send_if_changed(seat)

    def _report(self, refusal: Refusal) -> None:
        if self.fault != str(refusal):
            self.fault = str(refusal)
            self.changed()

    def _seat_names(self) -> list[str]:
        return [*self.session.table.seats, SPECTATOR.name]

    def _match_tokens(self) -> None:
        """Have a token and a feed for each seat, and send away whoever's token no longer holds."""
        folder = self.session.listing.folder
        stored = tokens.load(folder)
        # This comes first, since new tokens may be impossible to make just now.
        self._close_feeds_not_in(stored)
        if set(stored) != set(self._seat_names()):
            with self.session.writing():
                stored = tokens.issue(folder, self._seat_names())
            self._close_feeds_not_in(stored)
        for seat in stored:
            if seat not in self._feeds:
                self._feeds[seat] = _Feed(stored[seat])
        if stored != self.tokens:
            self.tokens = {seat: stored[seat] for seat in self._seat_names()}
            self.changed()

    def _close_feeds_not_in(self, stored: dict[str, str]) -> None:
        for seat, feed in list(self._feeds.items()):
            if stored.get(seat) != feed.token:
                for connection in list(feed.connections):
                    self.leave(connection, REVOKED)
                del self._feeds[seat]

    def _send_if_changed(self, seat: str) -> None:
        feed = self._feeds[seat]
        if not feed.connections or feed.made_at == self.session.revision:
            return
        try:
            view = self.session.view(seat)
        except Exception:  # noqa: BLE001
            # An old view must not pass for the present one, and the other seats can still play.
            _log.exception("The view of %s failed.", seat)
            for connection in list(feed.connections):
                self.leave(connection, BROKEN)
            return
        feed.made_at = self.session.revision
        if view != feed.view:
            feed.rev += 1
            if feed.view is None or not view.differs_only_elsewhere(feed.view):
                feed.oldest_good_rev = feed.rev
            feed.view = view
            feed.update = encode(Update(self.epoch, feed.rev, view))
            for connection in feed.connections:
                connection.show(feed.update)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(self.limits.heartbeat)
            # Another program may have revoked a token, which leaves no mark on the table.
            self._refresh()
            for connection in self.connections():
                if connection.backlog >= self.limits.backlog:
                    self.leave(connection, SLOW)
                else:
                    connection.beat()

    async def _drop_silent(self) -> None:
        while True:
            await asyncio.sleep(self.limits.silence / 20)
            for connection in self.connections():
                if monotonic() - connection.heard_at > self.limits.silence:
                    self.leave(connection, SILENT)
