import pytest

from engine.refusal import Malformed
from tui.serve import addresses
from tui.serve.addresses import Adapter, Address
from tui.serve.status import Invitation, Status

LINUX = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "br-3f2a": "192.168.49.1",
    "tun0": "10.8.0.2",
    "tailscale0": "100.101.102.103",
    "enp3s0": "10.0.0.5",
    "wlp2s0": "172.20.10.4",
}
MACOS = {"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "utun4": "100.90.1.2", "en0": "10.1.1.7"}
WINDOWS = {
    "Hyper-V Virtual Ethernet Adapter": "172.28.0.1",
    "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
    "TAP-Windows Adapter V9": "10.8.0.6",
    "Realtek PCIe GbE Family Controller": "169.254.3.9",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.23",
}
PAT = Invitation("Pat", "abcdefghijklmnop")


def ranked(machine):
    found = addresses.ranked(Adapter(name, ip) for name, ip in machine.items())
    return [(address.host, address.reach) for address in found]


def status_at(*offered):
    return Status(offered, 8765, 2222, (PAT,), Invitation("spectator", "q" * 16))


def test_wifi_comes_before_a_cable_a_vpn_and_docker():
    assert ranked(LINUX) == [
        ("172.20.10.4", "Wi-Fi"),
        ("10.0.0.5", "network"),
        ("100.101.102.103", "tailnet"),
        ("10.8.0.2", "VPN"),
        ("192.168.49.1", "virtual"),
        ("172.17.0.1", "virtual"),
        ("127.0.0.1", "this machine"),
    ]


def test_a_macs_own_network_comes_before_its_tunnels_and_virtual_machines():
    assert [reach for _, reach in ranked(MACOS)] == ["network", "tailnet", "virtual", "this machine"]


def test_windows_adapters_are_known_by_their_descriptions_and_an_unplugged_one_is_left_out():
    hosts = [host for host, _ in ranked(WINDOWS)]
    assert hosts == ["192.168.1.23", "10.8.0.6", "192.168.137.1", "172.28.0.1", "127.0.0.1"]


def test_the_public_address_is_offered_first_and_a_bound_one_alone(monkeypatch):
    monkeypatch.setattr(addresses, "adapters", lambda: [Adapter("wlan0", "192.168.1.23")])
    everywhere = addresses.offered(addresses.EVERYWHERE, "table.example.org")
    assert [address.host for address in everywhere] == ["table.example.org", "192.168.1.23", "127.0.0.1"]
    assert addresses.offered("127.0.0.1", " ") == (Address("127.0.0.1", "this machine"),)


@pytest.mark.parametrize(
    ("public", "site", "host"),
    [
        (" Table.Example.org ", "http://table.example.org:8765/", "table.example.org"),
        ("table.example.org:8000", "http://table.example.org:8000/", "table.example.org"),
        ("https://table.example.org/", "https://table.example.org/", "table.example.org"),
        ("https://table.example.org:443", "https://table.example.org/", "table.example.org"),
        ("bücher.example", "http://xn--bcher-kva.example:8765/", "xn--bcher-kva.example"),
        ("2001:db8::1", "http://[2001:db8::1]:8765/", "2001:db8::1"),
    ],
)
def test_invitations_use_the_public_address(public, site, host):
    status = status_at(addresses.read_public(public))
    assert status.url(PAT) == f"{site}#abcdefghijklmnop"
    assert status.ssh(PAT) == f"ssh -p 2222 abcdefghijklmnop@{host}"


@pytest.mark.parametrize(
    "public", ["a b", "ftp://a", "a:port", "a/table", "me@a", "a;b", "http://", "[", "a..b"]
)
def test_a_public_address_that_cannot_be_read_is_refused(public):
    with pytest.raises(Malformed, match="The public address"):
        addresses.read_public(public)


def test_the_likely_causes_fit_the_machine():
    alone = status_at(*addresses.ranked([]))
    assert alone.likely_causes()[0].startswith("Only this machine")
    at_home = " ".join(status_at(*addresses.ranked([Adapter("wlan0", "192.168.1.23")])).likely_causes())
    assert "firewall may be blocking ports 8765 and 2222" in at_home
    assert "several addresses" not in at_home
