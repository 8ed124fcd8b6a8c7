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
from saves.store import tables as shelf
from tests.player import PROGRAM, Player

KILLS = int(os.environ.get("KILLS", "6"))


def opened():
    return Session(shelf.find("Test"), "a test")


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
        before = opened()
        with writer() as child:
            child.stdin.write(lines)
            child.stdin.flush()
            answers = child.stdout.readline()
            time.sleep(random.uniform(0, 0.15))
            child.kill()
            answers += child.stdout.read()
        acknowledged = sum(json.loads(line)["ok"] for line in answers.splitlines())
        after = opened()
        written = after.past.next_number - before.past.next_number
        assert written - acknowledged in (0, 1)
        assert steps(after) - steps(before) == written // 3 + (written % 3 == 1)


def test_a_file_that_can_grow_no_more_refuses_the_action_and_keeps_the_rest():
    shelf.create("Test", "generic")
    with writer(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4_000, 4_000))) as child:
        output, _ = child.communicate("".join(f"add Goblin{n}\n" for n in range(20)))
    answers = [json.loads(line) for line in output.splitlines()]
    assert "did not count: File too large" in answers[-1]["text"]
    assert 0 < sum(one["ok"] for one in answers) == len(opened().table.characters)
    assert not opened().warning


def world():
    """All that a user could tell apart."""
    sessions = [Session(one, "a test") for one in shelf.tables()]
    return (
        {one.listing.name: (one.table, one.past.next_number) for one in sessions},
        [one.name for one in shelf.deleted()],
        bestiary.load(sessions[0].game),
    )


def done(line):
    with opened() as session:
        session.run(line)


ACTIONS = {
    "a command": lambda: done("add Bo"),
    "an undo": lambda: done("undo"),
    "a monster kept": lambda: done("keep Ada"),
    "a new table": lambda: shelf.create("New", "generic"),
    "a copy": lambda: shelf.duplicate(shelf.find("Test"), "Copy"),
    "a renaming": lambda: shelf.rename(shelf.find("Test"), "Other"),
    "a deletion": lambda: shelf.delete(shelf.find("Test")),
    "an undeletion": lambda: shelf.restore(*shelf.deleted()),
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
    shelf.create("Spare", "generic")
    shelf.delete(shelf.create("Gone", "generic"))
    (tmp_path / "home/packed").write_bytes(bundle.packed(gm.listing))

    def attempt(failing):
        """Whether it was done, whether that step came, and what it left."""
        monkeypatch.setenv("RUNETABLE_HOME", str(shutil.copytree(tmp_path / "home", tmp_path / str(failing))))
        calls, succeeded = count(1), False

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

    before, (_, _, after) = world(), attempt(0)
    assert before != after
    for failing in count(1):
        succeeded, reached, left = attempt(failing)
        assert left == (after if succeeded else before), failing
        if not reached:
            break
