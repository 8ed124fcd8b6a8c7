"""Starting and stopping: `runetable serve`, and sharing from the app."""

import asyncio
import json
import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from engine.refusal import Refusal
from saves.library import settings
from tests.player import PROGRAM
from tests.tui.serve.guests import LOOPBACK, PATIENCE, connect, new_client, shared, until
from tui.serve.addresses import Address
from tui.serve.console import news
from tui.serve.sharing import Sharing
from tui.serve.status import Invitation, Options, Status

SERVE = [*PROGRAM, "serve", "Test", "--bind", "127.0.0.1", "--ssh-port", "0"]


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


async def test_serve_prints_one_line_of_invitations_and_says_goodbye_when_it_is_stopped(gm):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(*SERVE, "--port", "0", "--json", **pipes)
    async with new_client() as client:
        try:
            line = json.loads(await asyncio.wait_for(process.stdout.readline(), PATIENCE))
            assert (list(line), list(line["seats"])) == (["seats", "spectator"], ["Pat", "Sam"])
            assert list(line["spectator"]) == ["url", "ssh"]
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[a-z2-7]{16}", line["seats"]["Pat"]["url"])
            link = urlsplit(line["seats"]["Pat"]["url"])
            pat = await connect(client, link.port, link.fragment)
            assert (await pat.act("next"))["ok"]
            assert await process.stderr.readline() == b"Pat is here.\n"
        finally:
            process.terminate()
        assert "stopped sharing" in (await pat.next("bye"))["bye"]
    assert await process.communicate() == (b"", b"")
    assert process.returncode == 0


def test_serve_on_a_taken_port_gets_a_sentence(gm, taken_port):
    result = subprocess.run([*SERVE, "--port", str(taken_port)], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == f"Port {taken_port} is taken by another program. Choose another port.\n"


async def test_the_settings_give_the_addresses_and_a_usual_port_that_is_taken_is_passed_over(gm, taken_port):
    chosen = settings.Settings(
        public_address="table.example.org", share_bind="127.0.0.1", share_port=taken_port, share_ssh_port=0
    )
    settings.store(chosen)
    async with shared(gm.listing, options=Options(bind="127.0.0.1")) as table:
        status = table.server.status()
        assert status.warnings == (
            f"Port {taken_port} is taken by another program, so the table uses {status.port}.",
        )
        assert status.url(status.spectator).startswith(f"http://table.example.org:{status.port}/#")
        assert not status.reached
        await table.sit("Pat")
        assert table.server.status().reached


async def test_sharing_names_a_slip_in_the_settings(gm, home):
    (home / "settings.toml").write_text("share_prot = 9000")
    async with shared(gm.listing) as table:
        assert "Did you mean share_port?" in table.server.status().warnings[0]


async def test_the_app_shares_from_another_process_and_is_told_who_is_there(gm):
    seen = []
    sharing = Sharing(gm.listing, lambda: seen.append(sharing.status))
    status = await sharing.start(LOOPBACK)
    async with new_client() as client:
        try:
            sam = await connect(client, status.port, status.seats[1].token)
            await until(lambda: seen[-1].seats[1].connected == ("web",))
            gm.do("invite Kim")
            await until(lambda: [invitation.seat for invitation in seen[-1].seats] == ["Pat", "Sam", "Kim"])
            sharing.revoke("Sam")
            assert "withdrawn" in (await sam.next("bye"))["bye"]
            await until(lambda: seen[-1].seats[1].token != status.seats[1].token)
        finally:
            await sharing.stop()
    assert (seen[-1], sharing.fault) == (None, "")
    socket.create_server(("127.0.0.1", status.port)).close()


async def test_the_app_is_told_of_a_taken_port_and_play_goes_on(gm, taken_port):
    sharing = Sharing(gm.listing)
    with pytest.raises(Refusal, match=f"Port {taken_port} is taken"):
        await sharing.start(replace(LOOPBACK, port=taken_port))
    assert sharing.status is None
    assert "Bo" in gm.do("next").text


async def test_the_app_is_told_if_sharing_dies(gm):
    sharing = Sharing(gm.listing)
    await sharing.start(LOOPBACK)
    sharing._process.kill()
    await until(lambda: sharing.status is None)
    assert "stopped unexpectedly" in sharing.fault
    await sharing.stop()


def test_the_console_tells_of_new_seats_and_of_players_who_come_and_go():
    def status(*seats):
        return Status((Address("10.0.0.5", "network"),), 80, 22, seats, Invitation("spectator", "s"))

    before = status(Invitation("Pat", "p"), Invitation("Sam", "m", ("web",)))
    now = status(Invitation("Pat", "p", ("ssh",)), Invitation("Sam", "m"), Invitation("Kim", "k"))
    assert list(news(before, now)) == [
        "Kim\n  http://10.0.0.5:80/#k\n  ssh -p 22 k@10.0.0.5",
        "Pat is here.",
        "Sam is away.",
    ]


def test_the_app_loads_no_server_even_to_share():
    script = "import sys, tui.cli, tui.app, tui.tracker.page, tui.serve.sharing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"aiohttp", "asyncssh", "segno", "ifaddr"} & set(loaded.stdout.split())
