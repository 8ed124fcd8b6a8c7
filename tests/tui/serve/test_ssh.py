"""The SSH door, with the real client. Every server and every mock is the test's own, on loopback."""

import asyncio
import socket
import stat
from contextlib import asynccontextmanager, suppress

import pytest

from engine.refusal import Refusal
from saves.library import settings
from saves.store import host_key
from tests.tui.serve.guests import shared, until
from tests.tui.serve.terminals import client_options, finished, needs_ssh, window
from tui.serve.limits import Limits
from tui.serve.status import Options
from tui.serve.terminal import Terminal, clamped, environment_for


@pytest.fixture
async def table(gm):
    async with shared(gm.listing) as table:
        yield table


@pytest.fixture
def options(table, tmp_path):
    return client_options(tmp_path, table.server.ssh_port)


@pytest.fixture
def pat(table):
    return f"{table.hub.tokens['Pat']}@127.0.0.1"


@pytest.fixture
def apps(monkeypatch):
    """The channel and the process of each guest's app."""
    launched = []
    launch = Terminal._launch

    async def record(terminal):
        process = await launch(terminal)
        launched.append((terminal._channel, process))
        return process

    monkeypatch.setattr(Terminal, "_launch", record)
    return launched


@needs_ssh
async def test_a_guest_plays_resizes_and_leaves_with_their_terminal_as_it_was(gm, table, options, apps):
    gm.do("add Assassin hp=9 side=foes hidden=yes")
    async with window(options, table.hub.tokens["Pat"]) as pat:
        await pat.shows("YOUR TURN")
        assert [seat.connected for seat in table.server.status().seats] == [("ssh",), ()]
        pat.type(" ")
        await pat.shows("▶ NOW")
        gm.session.catch_up()
        assert gm.state["turn"] == "Bo"
        pat.type("s\x1b[200~héllo [b]李\x1b[201~\r")
        await pat.shows("héllo [b]李")
        pat.resize(60, 20)
        await pat.shows("It is 60x20")
        pat.type("q")
        assert (await pat.last_words()).startswith("You have left the table.")
    assert pat.process.returncode == 0
    assert b"Assassin" not in pat.printed
    assert b"\x1b[?25h" in pat.printed[-200:]
    assert apps[0][1].returncode is not None
    assert not table.hub.connections()


@needs_ssh
async def test_a_seat_moves_from_a_phone_to_ssh_in_mid_duel_and_survives_a_restart(astral, tmp_path):
    astral.duel(ada=(90, 5, 40, 30), bo=(90, 5, 30, 40))
    astral.do("invite Pat Ada", "invite Sam Bo")
    async with shared(astral.listing) as table:
        token = table.hub.tokens["Pat"]
        phone = await table.sit("Pat")
        assert (await phone.act("dodge", duel="Ada"))["ok"]
        await phone.ws.close()
        sam = await table.sit("Sam")
        async with window(client_options(tmp_path, table.server.ssh_port), token) as pat:
            await pat.shows("turn 2")
            assert (await sam.act("dodge", duel="Bo"))["ok"]
            await pat.shows("your move")
            pat.type("f")
            await sam.next("view")
            moves = [(turn["who"], turn["action"]) for turn in sam.view["duel"]["bouts"][0]["history"]]
            assert moves == [("Ada", "Dodge"), ("Bo", "Dodge"), ("Ada", "Feint")]
            await table.hub.stop()
            assert "stopped sharing the table. Run the same ssh line" in await pat.last_words()
    async with shared(astral.listing) as table:
        # The client now accepts only the key that it has seen.
        options = client_options(tmp_path, table.server.ssh_port, checking="yes")
        async with window(options, token) as pat:
            await pat.shows("turn 4")


@needs_ssh
async def test_a_guest_is_told_when_their_seat_is_taken_away(gm, table, options):
    async with window(options, table.hub.tokens["Pat"]) as pat:
        await pat.shows("YOUR TURN")
        gm.do("uninvite Pat")
        assert (await pat.last_words()).startswith("The host has withdrawn this invitation.")
    assert pat.process.returncode == 1


@needs_ssh
async def test_an_app_that_fails_leaves_a_sentence_and_no_traceback(table, options):
    async with window(options, table.hub.tokens["Pat"]) as pat:
        await pat.shows("YOUR TURN")
        table.hub.connections()[0].show(b'{"view": "this makes the app raise"}')
        assert (await pat.last_words()).startswith("Your screen has failed, but the table is unharmed.")
    assert not any(sign in pat.printed for sign in (b"Traceback", b".py", b"ValidationError"))


@needs_ssh
async def test_a_bad_token_gets_a_sentence(table, options):
    status, printed = await finished("ssh", *options, "aaaaaaaaaaaaaaaa@127.0.0.1")
    assert status == 255
    assert "This invitation is not valid." in printed
    assert table.hub.reached


@needs_ssh
async def test_there_is_no_command_and_no_shell(options, pat, tmp_path, apps):
    mark = tmp_path / "mark"
    for terminal in ("-T", "-tt"):
        status, printed = await finished("ssh", *options, terminal, pat, f"touch {mark}")
        assert (status, "exec request failed" in printed) == (255, True)
    status, printed = await finished("ssh", *options, "-T", pat)
    assert (status, "A seat needs a terminal." in printed) == (1, True)
    assert not mark.exists()
    assert not apps


@needs_ssh
@pytest.mark.parametrize(
    ("program", "refusal"),
    [(["sftp"], "subsystem request failed"), (["scp", "-oLogLevel=INFO"], "request failed")],
    ids=["sftp", "scp"],
)
async def test_no_file_can_be_fetched(options, pat, tmp_path, program, refusal):
    (tmp_path / "notes").write_text("The butler did it.")
    status, printed = await finished(*program, *options, f"{pat}:{tmp_path / 'notes'}", tmp_path / "copy")
    assert status != 0
    assert refusal in printed
    assert not (tmp_path / "copy").exists()


@needs_ssh
async def test_no_port_is_forwarded_either_way(options, pat):
    with socket.create_server(("127.0.0.1", 0)) as mock:
        mock.setblocking(False)
        address = f"127.0.0.1:{mock.getsockname()[1]}"
        status, printed = await finished("ssh", *options, "-W", address, pat)
        assert (status, "stdio forwarding failed" in printed) == (255, True)
        backwards = ["-N", "-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{address}"]
        status, printed = await finished("ssh", *options, *backwards, pat)
        assert (status, "remote port forwarding failed" in printed) == (255, True)
        with pytest.raises(BlockingIOError):
            mock.accept()


@needs_ssh
async def test_no_socket_file_is_forwarded_either_way(options, pat, tmp_path, monkeypatch):
    # A socket's whole path would be too long on some systems.
    monkeypatch.chdir(tmp_path)
    with socket.create_server("mock", family=socket.AF_UNIX) as mock:
        mock.setblocking(False)
        backwards = ["-N", "-oExitOnForwardFailure=yes", "-R", "./opened:./mock"]
        status, printed = await finished("ssh", *options, *backwards, pat)
        assert (status, "remote port forwarding failed" in printed) == (255, True)
        assert not (tmp_path / "opened").exists()
        async with window([*options, "-N", "-L", "./near:./mock"], pat.partition("@")[0]) as client:
            await until((tmp_path / "near").exists)
            with socket.socket(socket.AF_UNIX) as caller:
                await until(lambda: caller.connect_ex("near") == 0)
                await until(lambda: b"open failed" in client.printed)
        with pytest.raises(BlockingIOError):
            mock.accept()


@needs_ssh
async def test_neither_an_agent_nor_x11_is_forwarded(table, options, apps, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asking = ["-v", "-oIdentityAgent=SSH_AUTH_SOCK", "-A", "-Y", f"-oXAuthLocation={tmp_path / 'none'}"]
    variables = {"SSH_AUTH_SOCK": "agent", "DISPLAY": f"{tmp_path}/display:0"}
    agent = await asyncio.start_unix_server(lambda reader, writer: writer.close(), "agent")
    async with agent, window([*asking, *options], table.hub.tokens["Pat"], **variables) as pat:
        await until(lambda: apps and b"X11 forwarding request failed" in pat.printed)
        assert b"Requesting authentication agent forwarding" in pat.printed
        channel, _ = apps[0]
        assert (channel.get_agent_path(), channel.get_x11_display()) == (None, None)


@needs_ssh
async def test_a_client_that_opens_no_terminal_is_not_kept(gm, tmp_path):
    async with shared(gm.listing, Limits(heartbeat=0.1, silence=0.3)) as table:
        options = client_options(tmp_path, table.server.ssh_port)
        status, printed = await finished("ssh", *options, "-v", "-N", f"{table.hub.tokens['Pat']}@127.0.0.1")
    assert (status, "Authenticated to" in printed) == (255, True)


@needs_ssh
async def test_spectators_cannot_take_every_terminal(gm, tmp_path):
    async with shared(gm.listing, Limits(terminals=2)) as table:
        options = client_options(tmp_path, table.server.ssh_port)
        watching = table.server.status().spectator.token
        async with window(options, watching) as first:
            await first.shows("Watching")
            status, printed = await finished("ssh", *options, "-tt", f"{watching}@127.0.0.1")
            assert (status, "no room for another terminal" in printed) == (1, True)
            async with window(options, table.hub.tokens["Pat"]):
                await until(lambda: table.server.status().seats[0].connected)


@needs_ssh
async def test_a_flood_of_keys_is_dropped(table, options, apps):
    async with window(options, table.hub.tokens["Pat"]) as pat:
        await until(lambda: apps)

        def floods_out():
            with suppress(BlockingIOError):
                pat.type("z" * 4_000)
            return not table.hub.connections()

        await until(floods_out)
        assert "too many messages" in await pat.last_words()


@needs_ssh
async def test_guests_who_come_and_go_leave_nothing_behind(table, options, apps):
    tasks = len(asyncio.all_tasks())
    for visits in range(1, 6):
        async with window(options, table.hub.tokens["Pat"]):
            await until(lambda visits=visits: len(apps) == visits)
    await until(lambda: len(asyncio.all_tasks()) == tasks)
    assert all(process.returncode is not None for _, process in apps)
    assert not table.hub.connections()


@asynccontextmanager
async def frail_link(port):
    """Relay to a port until the event is cleared, and then pass nothing on, but close nothing."""
    is_alive = asyncio.Event()
    is_alive.set()
    writers = []

    async def relay(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                if is_alive.is_set():
                    writer.write(data)

    async def answer(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writers.extend((writer, far_writer))
        await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    try:
        yield server.sockets[0].getsockname()[1], is_alive
    finally:
        server.close()
        for writer in writers:
            writer.close()


@needs_ssh
async def test_a_link_that_dies_silently_frees_the_seat_and_its_process(gm, tmp_path, apps):
    async with (
        shared(gm.listing, Limits(heartbeat=0.5, silence=60)) as table,
        frail_link(table.server.ssh_port) as (port, is_alive),
        window(client_options(tmp_path, port), table.hub.tokens["Pat"]),
    ):
        await until(lambda: apps)
        is_alive.clear()
        await until(lambda: not table.hub.connections() and apps[0][1].returncode is not None)


async def test_the_key_is_kept_and_only_its_owner_can_read_it(gm):
    async with shared(gm.listing):
        first = host_key.file().read_bytes()
        assert stat.S_IMODE(host_key.file().stat().st_mode) == 0o600
    host_key.file().chmod(0o644)
    async with shared(gm.listing) as table:
        assert host_key.file().read_bytes() == first
        assert stat.S_IMODE(host_key.file().stat().st_mode) == 0o600
        assert not table.hub.warnings


@pytest.mark.parametrize("spoilt", [b"", b"\xff not a key"])
async def test_a_spoilt_key_is_replaced_and_the_host_is_told(gm, spoilt):
    host_key.store(spoilt)
    async with shared(gm.listing) as table:
        assert "key was spoilt" in table.hub.warnings[0]
    assert host_key.file().read_bytes().startswith(b"-----BEGIN OPENSSH")


async def test_a_taken_ssh_port_is_refused_if_it_was_asked_for_and_else_passed_over(gm):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(Refusal, match=f"Port {taken} is taken"):
            async with shared(gm.listing, options=Options("127.0.0.1", 0, taken)):
                pass
        settings.store(settings.Settings(share_ssh_port=taken))
        async with shared(gm.listing, options=Options("127.0.0.1", 0)) as table:
            assert table.server.ssh_port not in (None, taken)
            assert f"Port {taken} is taken" in table.hub.warnings[0]


def test_a_claimed_size_is_clamped():
    assert clamped(2**32 - 1, 2**32 - 1) == (300, 100)
    assert clamped(0, 0) == (80, 24)
    assert clamped(132, 43) == (132, 43)


@pytest.mark.parametrize(
    ("terminal", "sent", "colors"),
    [
        ("xterm-256color", {}, "256"),
        ("xterm-256color", {"COLORTERM": "truecolor"}, "truecolor"),
        ("xterm-kitty", {}, "truecolor"),
        ("vt100", {}, "standard"),
    ],
)
def test_colours_follow_the_guests_terminal_and_nothing_of_the_hosts(terminal, sent, colors, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TEXTUAL_THEME", "nord")
    environment = environment_for(terminal, sent | {"PYTHONSTARTUP": "guest.py"})
    assert environment["TEXTUAL_COLOR_SYSTEM"] == colors
    assert not {"NO_COLOR", "TEXTUAL_THEME", "RUNETABLE_HOME", "PYTHONSTARTUP"} & set(environment)
