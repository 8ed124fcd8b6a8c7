"""A seat's undo past secret acts is several records, which count together or not at all."""

import errno
import os

import pytest

from saves.session import Session
from saves.store import journal, recovery, tokens
from saves.store.chunks import RECORDS_PER_CHUNK
from tests.player import Player


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada", "invite Pat Ada")
        player.do("say hello", seat="Pat")
        player.do("note a trap secret=yes", "add Spy hidden=yes")
        yield player


def world(session):
    return session.table, [entry.command for entry in session.past.standing()], session.past.next_number


def reopened(gm):
    return Session(gm.listing, "a test")


def undo_and_return_bytes(gm):
    """Have Pat undo, and return the last chunk as it was and as it is."""
    tally = gm.listing.folder / journal.TALLY
    old, counted = gm.session.past.journal.path.read_bytes(), tally.read_bytes()
    gm.do("undo", seat="Pat")
    # A kill during the write leaves the tally as it was.
    tally.write_bytes(counted)
    return old, gm.session.past.journal.path.read_bytes()


def test_a_write_torn_at_any_byte_counts_for_nothing(gm):
    before, reader = world(gm.session), reopened(gm)
    old, new = undo_and_return_bytes(gm)
    path = gm.session.past.journal.path
    # The last newline is not needed.
    for size in range(len(old), len(new) - 1):
        path.write_bytes(new[:size])
        assert world(reopened(gm)) == before
        assert not reader.catch_up()
    for size in (len(new) - 1, len(new)):
        path.write_bytes(new[:size])
        reader.catch_up()
        assert world(reopened(gm)) == world(reader) == world(gm.session) != before


def test_play_and_recovery_go_on_from_a_write_torn_between_any_two_records(gm):
    before = world(gm.session)
    old, new = undo_and_return_bytes(gm)
    after, path = world(gm.session), gm.session.past.journal.path
    tally = gm.listing.folder / journal.TALLY
    boundaries = [at for at in range(len(old) + 1, len(new)) if new.startswith(b"\n[entry.", at)]
    boundaries = [at for at in boundaries if new[:at].splitlines()[-1].startswith(b"# crc32")]
    assert len(boundaries) == 4
    for size in boundaries:
        path.write_bytes(new[:size])
        tally.write_text(str(before[2] - 1))
        assert recovery.salvage(gm.listing)[0].chunks[-1].last == before[2] - 1
        with reopened(gm) as session:
            assert "cut short" in session.warning
            session.run("undo", seat="Pat")
        assert world(reopened(gm)) == after
        assert not reopened(gm).warning


def test_a_failing_write_changes_nothing(gm, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    before = world(gm.session)
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", fail)
        assert "did not count" in gm.refused("undo", seat="Pat")
    assert world(gm.session) == world(reopened(gm)) == before
    assert gm.do("undo", seat="Pat").text == "Undid say hello."


def test_the_records_may_overfill_a_chunk(gm):
    gm.do(*["roll d6 secret=yes"] * (RECORDS_PER_CHUNK + 5))
    standing, reader = world(gm.session)[1], reopened(gm)
    gm.do("undo", seat="Pat")
    gm.do("add Bo")
    reader.catch_up()
    standing.remove("say hello")
    assert world(reopened(gm)) == world(reader) == world(gm.session)
    assert world(reader)[1] == ["add Bo", *standing]
    assert not gm.listing.flaws()


def test_an_invitation_that_is_carried_over_keeps_its_token(gm):
    gm.do("invite Sam")
    issued = tokens.issue(gm.listing.folder, ["Pat", "Sam"])
    gm.do("undo", seat="Pat")
    assert tokens.load(gm.listing.folder) == issued


def test_the_gm_can_undo_and_redo_what_was_carried_over(gm):
    gm.do("undo", seat="Pat")
    carried = gm.table
    gm.do("undo", "undo")
    assert world(gm.session)[1] == ["invite Pat Ada", "add Ada"]
    gm.do("redo", "redo")
    assert gm.table == carried
