import errno
import os
from functools import partial

import pytest

from engine.refusal import Refusal
from saves.library import settings
from saves.session import Session
from saves.store import recovery, tables
from saves.store.faults import Damaged, Held, TooNew
from tests.player import Player


def names(session):
    return [who.name for who in session.table.roster()]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_write_torn_at_any_byte_loses_only_itself(astral):
    astral.do("wizard Ada")
    path = astral.session.past.journal.path
    whole = len(path.read_bytes())
    astral.do("wizard Bo")
    data = path.read_bytes()
    astral.session.close()
    for cut in range(whole + 1, len(data) - 1):
        path.write_bytes(data[:cut])
        astral.reopen()
        assert names(astral.session) == ["Ada"]
    astral.session.claim()
    assert "cut short" in astral.session.warning
    astral.do("wizard Cy")
    astral.reopen()
    assert names(astral.session) == ["Ada", "Cy"]


@pytest.mark.parametrize(("entries", "failing"), [(1, 1), (50, 1), (50, 2), (50, 3)])
def test_a_failed_write_does_not_count_and_play_goes_on(astral, monkeypatch, entries, failing):
    astral.do(*["note x"] * entries)
    calls = []
    fsync = os.fsync

    def full(descriptor):
        calls.append(descriptor)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", full)
    assert "did not count: No space left" in astral.refused("wizard Ada")
    assert names(Session(astral.listing, "a reader")) == []
    astral.do("wizard Bo")
    astral.reopen()
    assert names(astral.session) == ["Bo"]


def test_a_second_writer_acts_too_but_cannot_delete_the_table(astral):
    astral.do("wizard Ada")
    with Session(astral.listing, "another") as second:
        with pytest.raises(Held, match=rf"Test is held by a test \(process {os.getpid()}"):
            tables.delete(astral.listing)
        astral.do("wizard Bo")
        assert "Bo" in second.run("show").text
        astral.do("wizard Di")
        second.run("wizard Cy")
        assert names(second) == ["Ada", "Bo", "Di", "Cy"]


def test_files_changed_under_a_writer_are_not_written_over(astral):
    astral.do("wizard Ada")
    astral.session.past.journal.path.write_bytes(b"mine")
    assert "changed" in astral.refused("wizard Bo")
    assert astral.session.past.journal.path.read_bytes() == b"mine"


LAST = "history/00000051.toml"


@pytest.mark.parametrize(
    ("file", "harm", "wizards"),
    [
        (LAST, lambda data: data.replace(b"W53", b"W99"), 52),
        (LAST, lambda data: data.replace(b"W55", b"W99"), 54),
        (LAST, lambda data: data.replace(b"die = 100", b"die = 20"), 55),
        (LAST, lambda data: data[: data.index(b"W53")], 52),
        (LAST, lambda data: data[:-12] + b"3 00000000\n", 54),
        (LAST, lambda data: data[:100], 50),
        (LAST, lambda data: b"", 50),
        ("table.toml", lambda data: b"\xff\x00", 55),
        ("table.toml", lambda data: b"", 55),
    ],
)
def test_a_damaged_table_is_named_left_alone_and_recovered(astral, file, harm, wizards):
    astral.do(*(f"wizard W{n}" for n in range(1, 56)))
    astral.session.close()
    path = astral.listing.folder / file
    path.write_bytes(harm(path.read_bytes()))
    before = files(astral.listing.folder)
    with Player("astral", "Other") as other:
        other.do("wizard Ada")
    assert {listing.name.lower(): type(listing.fault) for listing in tables.tables()} == {
        "test": Damaged,
        "other": type(None),
    }
    with pytest.raises(Damaged, match=r"(?i)test is damaged"):
        Session(tables.find("Test"), "a test")
    with pytest.raises(Refusal, match="already"):
        tables.create("Test", "astral")
    (good,) = recovery.salvage(tables.find("Test"))
    with Session(recovery.recover(tables.find("Test"), good), "a test") as recovered:
        assert len(names(recovered)) == wizards
        recovered.run("undo")
        assert len(names(recovered)) == wizards - 1
    assert files(astral.listing.folder) == before


@pytest.mark.parametrize(("old", "new"), [("format = 1", "format = 3"), ("astral", "chess")])
def test_a_newer_table_is_named_and_left_alone(astral, old, new):
    header = astral.listing.folder / "table.toml"
    header.write_text(header.read_text().replace(old, new))
    attempts = [partial(Session, program="a test"), recovery.salvage, partial(tables.rename, name="X")]
    for attempt in attempts:
        with pytest.raises(TooNew, match=r"(?i)test needs a newer Runetable"):
            attempt(tables.find("Test"))
    assert new in header.read_text()


def test_changed_line_ends_are_no_damage(astral):
    astral.do("wizard Ada")
    path = astral.session.past.journal.path
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    astral.reopen()
    astral.do("wizard Bo")
    astral.reopen()
    assert names(astral.session) == ["Ada", "Bo"]


def test_a_missing_last_chunk_is_noticed(astral):
    astral.do(*["note x"] * 55)
    (astral.listing.folder / LAST).unlink()
    with pytest.raises(Damaged, match="entries 51 to 55 are missing"):
        astral.reopen()


def test_toml_nested_past_reading_is_damage_like_any_other(astral, home):
    for path in (astral.listing.folder / "table.toml", home / "settings.toml"):
        path.write_text("x = " + "[" * 5_000 + "]" * 5_000)
    (listing,) = tables.tables()
    assert isinstance(listing.fault, Damaged) and "is not TOML" in str(listing.fault)
    assert settings.load() == settings.Settings(share_bind="127.0.0.1")
