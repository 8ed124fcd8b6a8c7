"""Several programs at one table."""

import asyncio
import errno
import json
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import pytest
from filelock import FileLock, Timeout

from saves.exchange import adventures, bundle
from saves.following import follow
from saves.session import Session
from saves.store import records, recovery, tables
from saves.store.chunks import chunk_path
from saves.store.faults import DiskFault, Held
from saves.store.lock import Lock
from tests.player import PROGRAM, Player
from tests.saves.store.test_copies import write_imp
from tests.saves.store.test_crashes import KILLS


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ann hp=1000 side=party")
        yield player


@pytest.fixture
def other(gm):
    with Session(gm.listing, "another") as session:
        yield session


def hp(session):
    return session.table.roster()[0].hp


def script(stack):
    """Start `runetable do` on pipes, to be killed when the stack closes."""
    command = [*PROGRAM, "do", "Test", "--json"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def feed(process, lines):
    process.stdin.write("".join(f"{line}\n" for line in lines))
    process.stdin.flush()


@pytest.mark.parametrize("missed", [1, 49, 50, 120])
def test_a_writer_acts_on_all_that_it_missed(gm, other, missed):
    gm.do(*["hurt Ann 1"] * missed)
    other.run("hurt Ann 100")
    assert hp(other) == 900 - missed
    gm.do("undo", "undo")
    assert hp(gm.session) == 1001 - missed
    other.run("redo")
    assert hp(other) == 1000 - missed
    assert not gm.listing.flaws()


def test_catching_up_decodes_only_the_new_entries(gm, monkeypatch):
    gm.do(*["hurt Ann 1"] * 10)
    reader = Session(gm.listing, "a reader")
    gm.do("hurt Ann 1", "hurt Ann 1")
    decoded = set()
    decode_record = records.decode_record

    def counting(body, number):
        decoded.add(number)
        return decode_record(body, number)

    monkeypatch.setattr(records, "decode_record", counting)
    assert reader.catch_up() and not reader.catch_up()
    assert (decoded, hp(reader)) == ({12, 13}, 988)


@pytest.mark.parametrize("entries", [0, 1])
def test_another_writer_raising_the_format_is_no_fork(entries):
    with Player("generic") as first, Session(first.listing, "another") as second:
        first.session.claim()
        for _ in range(entries):
            first.do("note Early")
        with second.writing():
            second.past.journal.require_format(2, second.past.journal.state())
        first.do("add Ann hp=5")
        second.run("hurt Ann 1")
        assert hp(second) == 4
    assert not first.listing.flaws()


def test_an_entry_that_was_read_and_then_failed_to_sync_is_no_fork(gm, other, monkeypatch):
    def fail_once_read(_):
        gm.session.catch_up()
        assert hp(gm.session) == 993
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fail_once_read)
        with pytest.raises(DiskFault, match="did not count"):
            other.run("hurt Ann 7")
    gm.do("hurt Ann 1")
    assert hp(gm.session) == 999 and not gm.listing.flaws()


def test_an_older_file_put_back_under_a_writer_keeps_what_others_had_played(gm, other):
    path = chunk_path(gm.listing.folder, 1)
    older = path.read_bytes()
    other.run("hurt Ann 7")
    gm.session.catch_up()
    path.write_bytes(older)
    assert "Both histories are kept" in gm.refused("hurt Ann 1")
    assert len(list(path.parent.glob("*.displaced-*"))) == 1


def test_the_first_release_and_this_one_never_write_under_each_other(gm):
    theirs = FileLock(gm.listing.folder.with_name(".test.lock"), timeout=0)
    note = gm.listing.folder.with_name(".test.holder")
    with gm.session.writing(), pytest.raises(Timeout):
        theirs.acquire()
    with theirs:
        note.write_text("the Runetable app (process 7, since 20:00)")
        assert "held by the Runetable app (process 7" in gm.refused("hurt Ann 1")
        assert "Ann" in gm.do("show").text
    gm.do("hurt Ann 1")
    assert not note.exists()


def test_a_writer_waits_for_one_in_mid_command_and_gives_up_on_one_that_hangs(gm, other):
    with ThreadPoolExecutor() as pool, gm.session.writing():
        with pytest.raises(Held, match="busy"), Lock(gm.listing.folder, "Test", patience=0).holding():
            pass
        waiting = pool.submit(other.run, "hurt Ann 10")
        gm.do("hurt Ann 1")
    assert waiting.result().events and hp(other) == 989


def test_a_table_is_renamed_or_deleted_only_once_every_writer_has_left(gm, other):
    other.claim()
    watcher = Session(gm.listing, "a watcher")
    gm.session.close()
    for act in (tables.delete, lambda listing: tables.rename(listing, "New")):
        with pytest.raises(Held, match="held by another"):
            act(gm.listing)
    other.close()
    tables.delete(gm.listing)
    with pytest.raises(Held, match="deleted or moved"):
        watcher.catch_up()
    assert not list(gm.listing.folder.parent.glob("*open*"))


def test_an_open_table_is_packed_but_not_recovered(gm):
    assert bundle.pack_table(gm.listing)
    (good,) = recovery.salvage(gm.listing)
    with pytest.raises(Held, match="held by a test"):
        recovery.recover(gm.listing, good)
    with FileLock(gm.listing.folder.with_name(".test.lock")):
        gm.listing.folder.with_name(".test.holder").write_text("the first release")
        assert bundle.pack_table(gm.listing)


def test_an_edited_pack_is_taken_up_by_one_writer_only(gm, other, home):
    write_imp(home, 7)
    gm.do("homebrew house-rules")
    other.run("add imp")
    write_imp(home, 99)
    assert len(gm.session.follow_homebrew()) == 1
    assert not other.follow_homebrew()
    assert other.past.next_number == gm.session.past.next_number == 5


def test_an_edited_adventure_is_taken_up_by_one_writer_only(gm, other, tmp_path):
    path = tmp_path / "mine.md"
    path.write_text("# Mine\n\n## Gate\n\nShut.\n")
    adventures.import_adventure(gm.session, path)
    other.run("note Here")
    path.write_text("# Mine\n\n## Gate\n\nWide open.\n")
    assert adventures.follow(gm.session).events
    assert adventures.follow(other) is None
    other.catch_up()
    assert "Wide open" in other.table.adventure.text and other.past.next_number == 5


def ready_script(stack):
    process = script(stack)
    feed(process, ["show"])
    process.stdout.readline()
    return process


def kill_in_mid_play(process, random):
    """Kill a script some way into its lines, and return all that it had answered."""
    answers = [process.stdout.readline() for _ in range(random.randrange(4))]
    time.sleep(random.uniform(0, 0.01))
    process.kill()
    with process:
        return answers + [line for line in process.stdout if line.endswith("\n")]


def test_three_scripts_that_write_at_once_lose_and_repeat_nothing_though_they_are_killed(gm):
    random = Random(1)
    names = ["red", "green", "blue"]
    gm.do(*(f"count Ann {name} 0" for name in names))
    counted = Counter()
    with ExitStack() as stack:
        scripts = {name: ready_script(stack) for name in names}
        for kill in range(KILLS):
            start = gm.session.past.next_number
            sent = {name: [] for name in names}
            for name, lines in sent.items():
                for number in range(3):
                    lines += [f"note {name} {kill}-{number}", f"count Ann {name} +1"]
                feed(scripts[name], lines)
            victim = random.choice(names)
            answers = {victim: kill_in_mid_play(scripts.pop(victim), random)}
            for name, process in scripts.items():
                answers[name] = [process.stdout.readline() for _ in sent[name]]
            gm.do("hurt Ann 1" if kill % 2 == 0 else "heal Ann 1")
            past = gm.session.past
            played = [past.entry(number).command for number in range(start, past.next_number)]
            for name in names:
                assert all(json.loads(answer)["ok"] for answer in answers[name])
                own = [command for command in played if name in command]
                assert own == sent[name][: len(own)]
                # The kill may fall between a write and its answer.
                assert len(own) - len(answers[name]) in (0, 1)
                counted[name] += len(own) // 2
            scripts[victim] = ready_script(stack)
    gm.reopen()
    counters = gm.table.roster()[0].counters
    assert {name: counters[name].count for name in names} == counted
    assert hp(gm.session) == 1000 - KILLS % 2 and not gm.listing.flaws()
    # The marks of the killed count for nothing.
    tables.delete(gm.listing)


@pytest.mark.parametrize("has_notices", [True, False])
async def test_a_follower_hears_of_changes_and_of_a_fault_and_its_end(gm, has_notices, monkeypatch):
    def no_watches():
        raise OSError(errno.EMFILE, "Too many open files")

    # Were no notice to come, this test would wait in vain.
    monkeypatch.setattr("saves.following._LOOK_ANYWAY_SECONDS", 600)
    if not has_notices:
        monkeypatch.setattr("saves.store.notices.Observer", no_watches)
    reader = Session(gm.listing, "a reader")
    heard = asyncio.Queue()
    task = asyncio.create_task(follow(reader, lambda: heard.put_nowait(hp(reader)), heard.put_nowait))
    async with asyncio.timeout(30):
        for left in (999, 998):
            gm.do("hurt Ann 1")
            assert await heard.get() == left
        path = chunk_path(gm.listing.folder, 1)
        whole = path.read_bytes()
        path.write_bytes(whole.replace(b"Ann", b"Bob"))
        assert "damaged" in str(await heard.get())
        path.write_bytes(whole)
        assert await heard.get() == 998
    task.cancel()
    await asyncio.wait([task])
