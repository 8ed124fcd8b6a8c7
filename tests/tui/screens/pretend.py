"""Stands in for the process that shares a table, with fixed tokens and addresses. Nothing listens."""

from base64 import b32encode
from hashlib import sha256

from msgspec.structs import replace

from saves.session import Session
from tui.serve.addresses import Address, read_public
from tui.serve.status import Invitation, Status

ADDRESSES = (Address("192.168.1.23", "Wi-Fi"), Address("100.64.0.7", "tailnet"))


def token_of(seat):
    return b32encode(sha256(seat.encode()).digest()[:10]).decode().lower()


class PretendSharing:
    def __init__(self, listing, changed):
        self.status = None
        self.fault = ""
        self.options = None
        self._listing = listing
        self._changed = changed

    async def start(self, options):
        self.options = options
        public = (read_public(options.public_address),) if options.public_address else ()
        self.status = Status((*public, *ADDRESSES), 8765, 2222, (), Invitation("spectator", token_of("")))
        self.connect()

    def connect(self, **doors):
        """Have those seats connected by those doors, and nobody else."""
        with Session(self._listing, "a test") as session:
            names = sorted(session.table.seats)
        seats = tuple(Invitation(name, token_of(name), doors.get(name, ())) for name in names)
        spectator = replace(self.status.spectator, connected=doors.get("spectator", ()))
        self.status = replace(self.status, seats=seats, spectator=spectator, reached=bool(doors))
        self._changed()

    async def stop(self):
        self.status = None
        self._changed()

    def revoke(self, seat):
        self._changed()


def pretend_to_share(monkeypatch):
    """Return a list that will hold each stand-in that the app makes."""
    made = []

    def make(listing, changed):
        made.append(PretendSharing(listing, changed))
        return made[-1]

    monkeypatch.setattr("tui.hosting.Sharing", make)
    return made
