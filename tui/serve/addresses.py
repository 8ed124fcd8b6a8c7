"""The addresses at which guests may find this machine, the likeliest first."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import Literal, NamedTuple, TypeAlias, get_args
from urllib.parse import urlsplit

from msgspec import Struct

from engine.refusal import Malformed
from engine.words import cited

EVERYWHERE = "0.0.0.0"
"""The address to bind so as to listen on every network."""

Reach: TypeAlias = Literal["public", "Wi-Fi", "network", "tailnet", "VPN", "virtual", "this machine"]
"""How an address is reached, from the likeliest to suit a guest to the least."""

_USUAL_PORTS = {"http": 80, "https": 443}
_TAILNET = IPv4Network("100.64.0.0/10")
# Adapters' names on Linux and macOS, and their descriptions on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|incusbr|cni|flannel|podman|bridge\d|awdl|llw|vnic)"
    r"|hyper-v|virtualbox|vmware|wsl|wi-fi direct|bluetooth"
)
_VPN = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt|nordlynx|proton|cscotun|gpd)|vpn|wireguard|wintun|zerotier")
_WIFI = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")
_HOST_NAME = re.compile(r"[a-z0-9_]([a-z0-9_.-]*[a-z0-9])?")


class Address(Struct, frozen=True):
    """A name or number for this machine. `site` starts its links, if the public address says how."""

    host: str
    reach: Reach
    site: str = ""

    def url(self, port: int) -> str:
        """Return the address of the page, when the web door listens on `port`."""
        return self.site or f"http://{_bracketed(self.host)}:{port}/"


class Adapter(NamedTuple):
    name: str
    ip: str


def offered(bind: str, public: str) -> tuple[Address, ...]:
    """List the addresses to offer when listening on `bind`, with the `public` one first if there is one."""
    first = [read_public(public)] if public.strip() else []
    if bind in (EVERYWHERE, "::"):
        return (*first, *ranked(adapters()))
    if bind == "localhost" or _is_loopback(bind):
        return (*first, Address(bind, "this machine"))
    return (*first, Address(bind, "network"))


def adapters() -> list[Adapter]:
    """List this machine's IPv4 addresses. An IPv6 address would make a QR code too large."""
    import ifaddr

    return [
        Adapter(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def ranked(found: Iterable[Adapter]) -> list[Address]:
    """Put Wi-Fi and cable before VPNs and containers. This machine's own address is always there, last."""
    addresses = {}
    for adapter in found:
        ip = IPv4Address(adapter.ip)
        # An adapter that has joined no network gives itself a link-local address.
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
            addresses[adapter.ip] = Address(adapter.ip, _reach(adapter.name.lower(), ip))

    def likelihood(address: Address) -> tuple[int, bool]:
        is_home_network = address.host.startswith("192.168.")
        return get_args(Reach).index(address.reach), not is_home_network

    return [*sorted(addresses.values(), key=likelihood), Address("127.0.0.1", "this machine")]


def _reach(name: str, ip: IPv4Address) -> Reach:
    if _VIRTUAL.search(name):
        return "virtual"
    if _WIFI.search(name):
        return "Wi-Fi"
    if "tailscale" in name or (ip in _TAILNET and _VPN.search(name)):
        return "tailnet"
    if _VPN.search(name):
        return "VPN"
    return "network"


def read_public(text: str) -> Address:
    """Read a public address: a name or number, perhaps with a port, or the start of a link."""
    text = text.strip()
    fault = Malformed(
        f"The public address {cited(text)} cannot be read."
        " Write it as table.example.org, table.example.org:8000 or https://table.example.org."
    )
    if is_ip(text):
        return Address(text, "public")
    has_scheme = "://" in text
    try:
        parts = urlsplit(text if has_scheme else f"http://{text}")
        port = parts.port
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise fault from None
    has_more = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if has_more or parts.scheme not in _USUAL_PORTS or not (is_ip(host) or _HOST_NAME.fullmatch(host)):
        raise fault
    # A browser leaves a scheme's usual port out of the Origin that it sends.
    if port not in (None, _USUAL_PORTS[parts.scheme]):
        return Address(host, "public", f"{parts.scheme}://{_bracketed(host)}:{port}/")
    if has_scheme or port:
        return Address(host, "public", f"{parts.scheme}://{_bracketed(host)}/")
    return Address(host, "public")


def own_names() -> set[str]:
    """Return the names by which this machine knows itself."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {"localhost", name, short, f"{short}.local"}


def is_ip(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _is_loopback(host: str) -> bool:
    return is_ip(host) and ip_address(host).is_loopback


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
