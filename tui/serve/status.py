"""What the host asks for when sharing a table, and is told while it is shared."""

from msgspec import Struct

from tui.serve.addresses import Address
from tui.serve.connection import Door


class Options(Struct, frozen=True):
    """Where to listen. Whatever is None is taken from the settings, and port 0 takes a free one.

    A port that is given here must be free. If one from the settings is taken, another is used.
    """

    bind: str | None = None
    port: int | None = None
    ssh_port: int | None = None
    public_address: str | None = None


class Invitation(Struct, frozen=True):
    """A seat's token, and the door of each connection that has come with it."""

    seat: str
    token: str
    connected: tuple[Door, ...] = ()


class Status(Struct, frozen=True):
    """A shared table as its host sees it."""

    addresses: tuple[Address, ...]
    """There is at least one, and the likeliest comes first."""
    port: int
    ssh_port: int | None
    """It is None if there is no SSH door."""
    seats: tuple[Invitation, ...]
    spectator: Invitation
    warnings: tuple[str, ...] = ()
    """Sentences for the host, such as that the usual port was taken."""
    reached: bool = False
    """Whether any guest has got through yet, even without a good token."""

    def url(self, invitation: Invitation, address: Address | None = None) -> str:
        """Return the link to a seat. A browser sends no fragment in its request, so no log has the token."""
        return f"{(address or self.addresses[0]).url(self.port)}#{invitation.token}"

    def ssh(self, invitation: Invitation, address: Address | None = None) -> str:
        """Return the command that opens a seat in a terminal, or nothing if there is no SSH door."""
        if self.ssh_port is None:
            return ""
        return f"ssh -p {self.ssh_port} {invitation.token}@{(address or self.addresses[0]).host}"

    def likely_causes(self) -> list[str]:
        """Say why nobody may have arrived."""
        if all(address.reach == "this machine" for address in self.addresses):
            return ["Only this machine can reach the table. Join a network, and check the address to bind."]
        ports = f"port {self.port}" if self.ssh_port is None else f"ports {self.port} and {self.ssh_port}"
        causes = [
            "The guest may be on mobile data, or on another Wi-Fi network.",
            f"This machine's firewall may be blocking {ports}.",
            "Guest, hotel and campus Wi-Fi often keep devices apart. A phone's hotspot does not.",
            "A VPN on either device may hide the local network.",
        ]
        if sum(address.reach != "this machine" for address in self.addresses) > 1:
            causes.append("This machine has several addresses, and another may be the right one.")
        return causes
