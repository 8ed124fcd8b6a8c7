"""A program that dies, or a disk that fails, at any moment."""

import errno
import json
import os
import resource
import shutil
import subprocess
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

from engine.refusal import Refusal
from saves.exchange import bundle
from saves.library import bestiary
from saves.session import Session
from saves.store import tables
from tests.player import PROGRAM, Player

KILLS = int(os.environ.get("KILLS", "6"))


def open_table():
    return Session(tables.find("Test"), "a test")


def steps(session):
    return session.table.roster()[0].counters["steps"].count


def writer(**how):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([*PROGRAM, "do", "Test", "--json"], **pipes, **how)


def test_a_kill_at_any_moment_loses_nothing_that_was_acknowledged():
    random = Random(1)
    with Player("generic") as gm:
        gm.do("add Ada", "count Ada steps 0")
    # Each three lines count one step, so that every kind of record is being written at some kill.
    lines = "count Ada steps +1\nundo\nredo\n" * 300
    for _ in range(KILLS):
        before = open_table()
        with writer() as child:
            child.stdin.write(lines)
            child.stdin.flush()
            answers = child.stdout.readline()
            time.sleep(random.uniform(0, 0.15))
            child.kill()
            answers += child.stdout.read()
        acknowledged = len([line for line in answers.splitlines() if json.loads(line)["ok"]])
        after = open_table()
        written = after.past.next_number - before.past.next_number
        assert written - acknowledged in (0, 1)
        counted, lines_over = divmod(written, 3)
        if lines_over == 1:
            # The last count has not been undone yet.
            counted += 1
        assert steps(after) - steps(before) == counted


def test_a_file_that_can_grow_no_more_refuses_the_action_and_keeps_the_rest():
    tables.create("Test", "generic")
    with writer(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4_000, 4_000))) as child:
        output, _ = child.communicate("".join(f"add Goblin{n}\n" for n in range(20)))
    answers = [json.loads(line) for line in output.splitlines()]
    assert "did not count: File too large" in answers[-1]["text"]
    accepted = [answer for answer in answers if answer["ok"]]
    assert 0 < len(accepted) == len(open_table().table.characters)
    assert not open_table().warning


def world():
    """Gather all that a user could tell apart."""
    sessions = [Session(listing, "a test") for listing in tables.tables()]
    return (
        {session.listing.name: (session.table, session.past.next_number) for session in sessions},
        [listing.name for listing in tables.deleted()],
        bestiary.load(sessions[0].game),
    )


def run(line):
    with open_table() as session:
        session.run(line)


ACTIONS = {
    "a command": lambda: run("add Bo"),
    "an undo": lambda: run("undo"),
    "a monster kept": lambda: run("keep Ada"),
    "a new table": lambda: tables.create("New", "generic"),
    "a copy": lambda: tables.duplicate(tables.find("Test"), "Copy"),
    "a renaming": lambda: tables.rename(tables.find("Test"), "Other"),
    "a deletion": lambda: tables.delete(tables.find("Test")),
    "an undeletion": lambda: tables.restore(*tables.deleted()),
    "an unpacking": lambda: bundle.unpack(Path(os.environ["RUNETABLE_HOME"], "packed")),
}
STEPS = [
    (os, "fsync"),
    (os, "open"),
    *((Path, name) for name in ("open", "mkdir", "rename", "replace", "unlink")),
]


@pytest.mark.parametrize("entries", [1, 50], ids=["within a chunk", "starting a chunk"])
@pytest.mark.parametrize("action", ACTIONS)
def test_each_step_of_a_write_may_fail_and_it_is_done_whole_or_refused(
    action, entries, tmp_path, monkeypatch
):
    with Player("generic") as gm:
        gm.do("add Ada", *["note x"] * (entries - 1))
    tables.create("Spare", "generic")
    tables.delete(tables.create("Gone", "generic"))
    (tmp_path / "home/packed").write_bytes(bundle.pack_table(gm.listing))

    def attempt(failing):
        """Fail one step. Return whether the action was done, whether that step came, and what is left."""
        home = shutil.copytree(tmp_path / "home", tmp_path / str(failing))
        monkeypatch.setenv("RUNETABLE_HOME", str(home))
        calls = count(1)
        succeeded = False

        def failing_once(real):
            def step(*arguments, **options):
                if next(calls) == failing:
                    raise OSError(errno.ENOSPC, "No space left on device")
                return real(*arguments, **options)

            return step

        with monkeypatch.context() as patch, suppress(Refusal):
            for owner, name in STEPS:
                patch.setattr(owner, name, failing_once(getattr(owner, name)))
            ACTIONS[action]()
            succeeded = True
        return succeeded, next(calls) > failing, world()

    before = world()
    _, _, after = attempt(failing=0)
    assert before != after
    for failing in count(1):
        succeeded, reached, left = attempt(failing)
        assert left == (after if succeeded else before), failing
        if not reached:
            break
