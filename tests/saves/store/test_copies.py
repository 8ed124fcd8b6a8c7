"""Damage to older history, and what sync tools, git and `cp` do to a table's folder."""

import errno
import fcntl
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from engine.refusal import Refusal
from saves.exchange import bundle
from saves.session import Session
from saves.store import records, tables
from saves.store.chunks import chunk_path, chunk_starts, read_chunk
from saves.store.faults import Held
from saves.store.lock import Lock
from tests.player import Player
from tui.cli import main


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cli(*words, status=0):
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def play(name, *lines):
    with Session(tables.find(name), "a test") as session:
        for line in lines:
            session.run(line)


def hp(name):
    return Session(tables.find(name), "a test").table.roster()[0].hp


def recovered_hp():
    cli("recover", "Test")
    names = [listing.name for listing in tables.tables() if "recovered" in listing.name]
    for name in names:
        assert "recover" not in cli("do", name, "show").replace(name, "")
        cli("pack", name, f"{name}.runetable")
        cli("unpack", f"{name}.runetable", "--name", name.replace("recovered", "unpacked"))
    return sorted(hp(name) for name in names)


def table_of(entries):
    """Make a table at which every entry but the first takes 1 from Ann's 1,001 hit points."""
    folder = tables.create("Test", "generic").folder
    play("Test", "add Ann hp=1001 side=party", *["hurt Ann 1"] * (entries - 1))
    return folder


def alter(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new, 1))


HARMS = {
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "halved": lambda path: path.write_bytes(path.read_bytes()[:9_000]),
    "an entry altered": lambda path: alter(path, b"hurt Ann 1", b"hurt Ann 2"),
    "a seal lost": lambda path: alter(path, b"# crc32", b"  crc32"),
    "the start altered": lambda path: alter(path, b"generic", b"generix"),
}


@pytest.mark.parametrize("first", [1, 51])
@pytest.mark.parametrize("harm", HARMS)
def test_older_damage_is_named_blanks_nothing_and_is_recovered(harm, first):
    HARMS[harm](chunk_path(table_of(120), first))
    assert "is damaged" in cli("pack", "Test", "out", status=1)
    assert not Path("out").exists()
    with pytest.raises(Refusal, match="is damaged"):
        tables.duplicate(tables.find("Test"), "Copy")
    log = cli("do", "Test", "log 200")
    assert log.count("> hurt") >= 69
    assert ("left out" in log) == ("left out" in cli("recap", "Test")) == (harm != "the start altered")
    assert "Ann" in cli("recap", "Test", "--players") and "Ann" in cli("do", "Test", "show players")
    assert recovered_hp() == [882]


def test_one_altered_entry_takes_no_other_from_the_log():
    alter(chunk_path(table_of(120), 51), b"hurt Ann 1", b"hurt Ann 2")
    log = cli("do", "Test", "log 200")
    assert log.count("> hurt") == 118 and "Entry 51 is damaged" in log


def test_a_table_without_its_last_chunk_is_not_packed():
    chunk_path(table_of(120), 101).unlink()
    assert "entries 101 to 120 are missing" in cli("pack", "Test", status=1)
    assert recovered_hp() == [902]


def test_a_damaged_pack_gives_up_what_is_left():
    folder = table_of(120)
    with ZipFile("old", "w") as old:
        for name in ("table.toml", "history/00000001.toml", "history/00000101.toml"):
            old.write(folder / name, name)
    assert "entries 51 to 100 are missing" in cli("unpack", "old", status=1)
    cli("unpack", "old", "--recover")
    assert hp("Test (recovered)") == 882


def fork(shared, here, there):
    """Play on at two copies of a table, at 1 hit point an entry here and 2 there. Return both folders."""
    folder = table_of(shared)
    other = tables.duplicate(tables.find("Test"), "Other").folder
    play("Test", *["hurt Ann 1"] * here)
    play("Other", *["hurt Ann 2"] * there)
    return folder, other


@pytest.mark.parametrize(
    "name",
    [
        "00000051 (Bo's conflicted copy 2026-03-05).toml",
        "00000051.sync-conflict-20260305-101500-ABCDEFG.toml",
        "00000051 2.toml",
        "00000051.toml.orig",
    ],
)
def test_a_conflict_copy_is_named_and_both_histories_become_tables(name):
    folder, other = fork(60, 1, 30)
    shutil.copy(chunk_path(other, 51), folder / "history" / name)
    assert name in cli("do", "Test", "show") and name in cli("pack", "Test", status=1)
    assert "second history" in cli("tables")
    assert recovered_hp() == [882, 941]


def test_a_copy_that_holds_nothing_new_is_no_conflict():
    folder = table_of(10)
    shutil.copy(chunk_path(folder, 1), folder / "history/00000001 (copy).toml")
    play("Test", "hurt Ann 1")
    assert "nothing to recover" in cli("recover", "Test", status=1)


def test_a_conflict_whose_other_side_went_on_to_a_new_chunk_is_untangled():
    folder, other = fork(60, 5, 50)
    shutil.copy(chunk_path(other, 51), folder / "history/00000051 (conflicted copy).toml")
    shutil.copy(chunk_path(other, 101), folder / "history")
    assert recovered_hp() == [842, 937]
    assert cli("do", "Test (recovered)", "log 200").count("> hurt Ann 2") == 50


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("style", [[], ["--diff3"]])
def test_both_sides_of_a_git_conflict_become_tables(style):
    folder, other = fork(10, 3, 5)
    base = b"".join(map(records.sealed, read_chunk(folder, 1).bodies[:11]))
    Path("base").write_bytes(base)
    merge = ["git", "merge-file", *style, chunk_path(folder, 1), "base", chunk_path(other, 1)]
    assert subprocess.run(merge, check=False).returncode > 0
    assert "conflict markers" in cli("do", "Test", "show", status=1)
    assert recovered_hp() == [982, 989]


def drop_fingerprints(folder):
    """Make the chunks as the first release wrote them."""
    for first in chunk_starts(folder):
        chunk = read_chunk(folder, first)
        start = records.seal(replace(chunk.checkpoint, follows=""))
        chunk_path(folder, first).write_bytes(start + records.after_first_block(chunk.data))


@pytest.mark.parametrize("released", [False, True])
def test_undo_never_crosses_a_splice_of_two_histories(released):
    folder, other = fork(10, 42, 42)
    if released:
        drop_fingerprints(folder)
        drop_fingerprints(other)
    assert not tables.find("Test").flaws()
    shutil.copy(chunk_path(other, 51), folder / "history")
    assert "two different histories" in cli("do", "Test", "undo")
    assert "two different histories" in cli("do", "Test", "undo", status=1)
    assert hp("Test") == 910
    assert recovered_hp() == [910, 952]


@pytest.mark.parametrize("acts_again", [False, True])
def test_a_replacement_of_the_same_size_under_a_writer_loses_neither_history(acts_again):
    folder, other = fork(10, 0, 1)
    with Session(tables.find("Test"), "a test") as session:
        session.run("hurt Ann 1")
        path = chunk_path(folder, 1)
        was = path.stat()
        path.write_bytes(chunk_path(other, 1).read_bytes())
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
        assert path.stat().st_size == was.st_size
        if acts_again:
            with pytest.raises(Held, match="Both histories are kept"):
                session.run("hurt Ann 1")
    assert recovered_hp() == [990, 991]


@pytest.mark.parametrize("entries", [3, 50])
def test_a_chunk_that_lacks_only_its_final_newline_is_whole(entries):
    path = chunk_path(table_of(entries), 1)
    path.write_bytes(path.read_bytes()[:-1])
    assert not Session(tables.find("Test"), "a test").warning
    play("Test", "hurt Ann 1", "hurt Ann 1")
    assert hp("Test") == 1000 - entries
    cli("pack", "Test")


def test_a_copied_folder_does_not_take_the_tables_name():
    folder = table_of(1)
    shutil.copytree(folder, folder.with_name("backup"))
    play("Test", "hurt Ann 1")
    assert (hp("Test"), hp("Test (backup)"), tables.find("Test").folder) == (1000, 1001, folder)
    folder.rename(folder.with_name("moved"))
    assert "Test (backup), Test (moved)" in cli("do", "Test", "hurt Ann 1", status=1)


def test_a_name_that_this_python_does_not_know_is_no_damage():
    for name in ("🪿", "\U0001faff"):
        assert not tables.find(tables.create(name, "generic").name).fault


def test_a_folder_that_refuses_syncs_and_flock_still_has_one_writer(monkeypatch):
    fsync = os.fsync

    def sync_files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")
        fsync(descriptor)

    def no_flock(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(os, "fsync", sync_files_only)
    monkeypatch.setattr(fcntl, "flock", no_flock)
    table_of(51)
    with Session(tables.find("Test"), "the first") as first:
        first.claim()
        with pytest.raises(Held, match="held by the first"):
            tables.delete(first.listing)
        with (
            first.writing(),
            pytest.raises(Held, match="busy"),
            Lock(first.listing.folder, "Test", 0).holding(),
        ):
            pass
    play("Test", "hurt Ann 1")
    assert hp("Test") == 950


def test_macos_is_asked_to_flush_the_drive(astral, monkeypatch):
    astral.do("wizard Ada")
    requests = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: requests.append(request))
    astral.do("wizard Bo")
    assert requests == [51]


def write_imp(home, hit_points):
    folder = home / "homebrew/generic/house-rules"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "bestiary.toml").write_text(f'[imp]\nname = "Imp"\nhp = {hit_points}\n')


def test_an_unpacked_table_keeps_the_senders_homebrew_until_asked(home):
    write_imp(home, 7)
    with Player("generic") as sender:
        sender.do("homebrew house-rules")
        write_imp(home, 8)
        sender.do("homebrew house-rules")
    Path("sent").write_bytes(bundle.pack_table(sender.listing))
    cli("unpack", "sent", "--name", "Backup")
    write_imp(home, 99)
    cli("unpack", "sent", "--name", "Gift")
    for name in ("Backup", "Gift"):
        cli("do", name, "add imp")
    assert (hp("Backup"), hp("Gift")) == (99, 8)
    play("Gift", "undo", "undo", "note x")
    cli("do", "Gift", "add imp")
    assert hp("Gift") == 7
    play("Gift", "undo", "homebrew house-rules")
    write_imp(home, 100)
    cli("do", "Gift", "add imp")
    assert hp("Gift") == 100


def test_an_edited_pack_neither_writes_on_a_look_nor_drops_the_redo(home):
    write_imp(home, 7)
    with Player("generic") as gm:
        gm.do("homebrew house-rules", "add imp")
    write_imp(home, 99)
    before = read_chunk(gm.listing.folder, 1).data
    for line in ("show", "log", "rules imp", "odds add imp"):
        cli("do", "Test", line)
    assert read_chunk(gm.listing.folder, 1).data == before
    gm.do("undo")
    (reply,) = gm.session.follow_homebrew()
    assert "waits" in reply.text
    gm.do("redo")
    (reply,) = gm.session.follow_homebrew()
    assert "now plays by" in reply.text
    gm.session.close()


def test_a_note_stays_hidden_when_the_entry_that_hid_it_is_damaged():
    with Player("generic") as gm:
        gm.do("add Ann hp=900 side=party", "note The trap is live", "hide-note", *["hurt Ann 1"] * 117)
    alter(chunk_path(gm.listing.folder, 3), b'"hide-note"', b'"hide-nope"')
    recap = cli("recap", "Test", "--players")
    assert "Ann" in recap and "trap" not in recap
