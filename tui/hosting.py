"""The app's side of sharing the open table: starting and stopping, and who has come or gone."""

import asyncio
from collections.abc import Callable

from engine.refusal import Refusal
from saves.library.settings import Settings
from saves.store.listing import Listing
from tui.serve.addresses import Address
from tui.serve.sharing import Sharing
from tui.serve.status import Invitation, Options, Status

LONELY_SECONDS = 45.0
"""How long to wait for a first guest, before saying what may be keeping them out."""

_DOORS = {"web": "browser", "ssh": "ssh"}


def doors_of(invitation: Invitation) -> str:
    """Say by what a seat is connected."""
    return ", ".join(words for door, words in _DOORS.items() if door in invitation.connected)


class Hosting:
    """`changed` is called at each change, with a sentence for the host if there is news."""

    def __init__(self, listing: Listing, changed: Callable[[str], object]) -> None:
        self._sharing = Sharing(listing, self._status_changed)
        self._changed = changed
        self._before: Status | None = None
        self._arrived: set[str] = set()
        """The tokens that someone has come with."""
        self._lonely_timer: asyncio.TimerHandle | None = None
        self._has_waited = False
        self._chosen: Address | None = None
        self.is_starting = False
        self.fault = ""
        """Why the table is not shared, unless the host has stopped it."""

    @property
    def status(self) -> Status | None:
        return self._sharing.status

    @property
    def is_on(self) -> bool:
        return self.is_starting or self.status is not None

    async def start(self, settings: Settings) -> None:
        """Listen as the settings say, afresh if the table is shared already. A failure is left in `fault`."""
        self.is_starting = True
        self.fault = ""
        self._changed("")
        try:
            await self.stop()
            await self._sharing.start(Options(settings.share_bind, public_address=settings.public_address))
        except Refusal as refusal:
            self.fault = str(refusal)
        else:
            self._lonely_timer = asyncio.get_running_loop().call_later(LONELY_SECONDS, self._waited)
        finally:
            self.is_starting = False
        self._changed(f"✗ {self.fault}" if self.fault else "")

    async def stop(self) -> None:
        await self._sharing.stop()
        if self._lonely_timer:
            self._lonely_timer.cancel()
        self._has_waited = False
        self._chosen = None
        self._arrived.clear()

    def renew(self, seat: str) -> None:
        """Give a seat a new link, and send away whoever came with the old one."""
        self._sharing.revoke(seat)

    def choose(self, address: Address) -> None:
        """Put this address in the invitations."""
        self._chosen = address

    def address(self, status: Status) -> Address:
        return self._chosen or status.addresses[0]

    def invitation(self, seat: str) -> Invitation | None:
        invitations = (*self.status.seats, self.status.spectator) if self.status else ()
        return next((invitation for invitation in invitations if invitation.seat == seat), None)

    def has_arrived(self, seat: str) -> bool:
        """Say whether anyone has come with a seat's present link since sharing began."""
        invitation = self.invitation(seat)
        return invitation is not None and invitation.token in self._arrived

    def is_lost(self, invitation: Invitation) -> bool:
        """Say whether a seat's player has been here with this link, and is not now."""
        return invitation.token in self._arrived and not invitation.connected

    @property
    def players_here(self) -> int:
        return len([seat for seat in self.status.seats if seat.connected]) if self.status else 0

    @property
    def players_lost(self) -> int:
        return len([seat for seat in self.status.seats if self.is_lost(seat)]) if self.status else 0

    @property
    def watching(self) -> int:
        return len(self.status.spectator.connected) if self.status else 0

    @property
    def has_guests(self) -> bool:
        return bool(self.players_here or self.watching)

    @property
    def is_lonely(self) -> bool:
        """Whether a while has passed, and nobody has got through."""
        return self._has_waited and self.status is not None and not self.status.reached

    def _waited(self) -> None:
        self._has_waited = True
        if self.is_lonely:
            self._changed("Nobody has reached the table yet. Press & and then ? for the likely causes.")

    def _status_changed(self) -> None:
        before = self._before
        now = self._before = self.status
        if now is None:
            self.fault = self._sharing.fault
            self._changed(f"✗ {self.fault}" if self.fault else "")
            return
        news = [warning for warning in now.warnings if before is None or warning not in before.warnings]
        were_here = {seat.token for seat in before.seats if seat.connected} if before else set()
        for seat in now.seats:
            if seat.connected and seat.token not in were_here:
                self._arrived.add(seat.token)
                news.append(f"{seat.seat} is here, by {doors_of(seat)}.")
            elif seat.token in were_here and not seat.connected:
                news.append(f"{seat.seat} has lost the connection.")
        self._changed(" ".join(news))
