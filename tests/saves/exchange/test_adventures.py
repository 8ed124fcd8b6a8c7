import io
import shutil
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from engine.refusal import Refusal
from saves.exchange import adventures, bundle
from saves.exchange.checks import check
from saves.exchange.importing import import_file
from saves.session import Session
from saves.store import tables
from saves.store.records import read_header
from tests.engine.tracker.adventure.samples import MILL
from tests.player import Player
from tui.cli import main

EDITED = MILL.replace("1. Cellar", "1. Undercroft")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "private" / "mill.md"
    path.parent.mkdir()
    path.write_text(MILL, encoding="utf-8")
    return path


@pytest.fixture
def gm(file):
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party")
        assert read_header(player.listing.folder).format == 1
        import_file(player.session, file)
        player.do("enter 1")
        yield player


def edit(file, text=EDITED):
    file.write_text(text, encoding="utf-8")


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def test_an_adventure_needs_format_2(gm):
    assert read_header(gm.listing.folder).format == 2


def test_importing_the_same_text_again_makes_no_entry(gm, file):
    file.write_bytes(MILL.replace("\n", "\r\n").encode("utf-16"))
    number = gm.session.past.next_number
    assert "already has" in import_file(gm.session, file).text
    assert gm.session.past.next_number == number


def test_an_adventure_is_not_for_a_ladder(file):
    with Player("astral") as club, pytest.raises(Refusal, match="for the GM's table"):
        import_file(club.session, file)


def test_an_edit_is_followed_once_and_stays_undone(gm, file):
    assert adventures.follow(gm.session) is None
    edit(file)
    assert "1. Cellar is now 1. Undercroft" in adventures.follow(gm.session).text
    assert adventures.follow(gm.session) is None
    gm.do("undo", "read")
    file.touch()
    assert adventures.follow(gm.session) is None
    assert gm.state["place"] == "1. Cellar"


def test_an_edit_waits_for_a_redo(gm, file):
    gm.do("read", "undo")
    edit(file)
    assert "waits" in adventures.follow(gm.session).text
    assert adventures.follow(gm.session) is None
    gm.do("redo")
    assert adventures.follow(gm.session).events


def test_an_emptied_or_missing_file_leaves_the_tables_copy(gm, file):
    edit(file, "")
    assert "keeps its copy" in adventures.follow(gm.session).text
    assert adventures.follow(gm.session) is None
    file.unlink()
    assert adventures.follow(gm.session) is None
    assert gm.table.adventure.text == MILL


def test_only_a_command_that_acts_takes_up_an_edit(gm, file):
    gm.session.close()
    edit(file)
    for words in (["do", "Test", "show"], ["do", "Test", "odds hook 1"], ["recap", "Test"]):
        assert run(*words).exit_code == 0
    assert "at 1. Cellar" in run("do", "Test", "show").stdout
    assert "are taken up" in run("do", "Test", "read").stderr
    assert "at 1. Undercroft" in run("do", "Test", "show").stdout


def test_a_pack_carries_the_adventure_and_no_path(gm, file, tmp_path):
    packed = bundle.pack_table(gm.listing)
    with ZipFile(io.BytesIO(packed)) as parts:
        assert not any(b"private" in parts.read(name) for name in parts.namelist())
    (tmp_path / "sent.runetable").write_bytes(packed)
    edit(file)
    with Session(bundle.unpack(tmp_path / "sent.runetable"), "a test") as received:
        assert "Water drips" in received.run("read").text
        assert adventures.follow(received) is None


def test_a_copied_folder_follows_no_file(gm, file):
    shutil.copytree(gm.listing.folder, gm.listing.folder.with_name("other"))
    edit(file)
    with Session(tables.find("Test (other)"), "a test") as copy:
        copy.claim()
        assert adventures.follow(copy) is None


def test_a_places_fight_is_forecast(gm):
    result = run("forecast", "Test", "--place", "cellar", "--fights", 2, "--seed", 1)
    assert (result.exit_code, "Rat" in result.stdout) == (0, True)
    assert "no hook that brings in a foe" in run("forecast", "Test", "--place", "loft").stderr


FAULTY = """\
---
game: wrm
---
## Yard
`check awareness dl=9` `hurt "Rat 2" 1` `next` `cure party Poisoned` `start Guards` `react Miller`
`check nosiness dl=9` and [[Attic]]
`keep Rat`
`hurt Ghost 3`, `hrut party d4`
`enter Roof`

## Barn
> Hay.
The cow is a spy. `add Rat x3` `prepare Guards Bandit`

| d6 | Noise |
|---|---|
| 1-2 | `add Wolf hp=lots` |
| 2-4 | Wind |
"""


def test_check_lists_each_fault_with_its_line(file):
    edit(file, FAULTY)
    faults, summary = check(file, None)
    expected = [
        (6, "nosiness"),
        (6, "[[Attic]]"),
        (7, "may not use keep"),
        (8, "Ghost"),
        (9, "Roof"),
        (17, "lots"),
        (18, "gap"),
        (18, "overlap"),
    ]
    for fault, (line, words) in zip(map(str, faults), expected, strict=True):
        assert fault.startswith(f"mill.md, line {line}: ")
        assert words in fault
    assert "line 8: `hrut party d4` is no hook" in summary
    assert "line 13: This line is part of the quote" in summary
    assert run("check", file).exit_code == 1


def test_check_goes_by_the_game_given_or_else_by_the_hooks(file):
    assert run("check", file).exit_code == 0
    edit(file, "## Yard\n`save dexterity dc=12`")
    assert "for Empress" in check(file, None)[1]
    assert len(check(file, "generic")[0]) == 1
    assert "cannot be checked" in run("check", file, "--game", "astral").stderr
