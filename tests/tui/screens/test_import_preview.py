from threading import Event

import pytest
from click.testing import CliRunner

from saves.library import bestiary
from tests.player import Player
from tests.saves.exchange.other_files import ELKS, OLD_SCHOOL
from tests.tui.driver import key_event, running
from tui.cli import main
from tui.screens import exchange

CROWD = "Monster,HP\n" + "".join(f"Rat {letter}{number},3\n" for letter in "abcd" for number in range(10))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


def run(*words):
    return CliRunner().invoke(main, list(words))


async def test_nothing_changes_until_the_preview_is_agreed(gm, folder):
    (folder / "foes.csv").write_text(OLD_SCHOOL)
    async with running(gm.session) as app:
        await app.press("I", "enter", "enter")
        for words in ("A spreadsheet: 2 rows", "descending-ac", "Mire hound", "the damage of Gnat"):
            assert words in app.text
        await app.press("right")
        assert "2 of 2" in app.text
        await app.press("escape")
        assert not gm.table.characters
        await app.press("I", "enter", "enter", "down", "space", "'armor-class", "enter", "enter")
        assert "Imported Mire hound and Gnat" in app.text
    assert gm.fields("Mire hound", "defense") == 7


async def test_a_sheet_with_no_known_heading_is_mended_in_the_preview(gm, folder):
    (folder / "foes.csv").write_text("Who,HP\n[b]Rat,3\n")
    async with running(gm.session) as app:
        await app.press("I", "enter", "enter", "enter")
        assert "Nothing was imported" in app.text
        await app.press("space", "enter")
        assert "[b]Rat" in app.text
        await app.press("tab", "enter")
    assert [monster.name for monster in bestiary.load(gm.session.game).values()] == ["[b]Rat"]


async def test_a_crowd_is_offered_to_the_bestiary(gm, folder):
    (folder / "foes.csv").write_text(CROWD)
    async with running(gm.session) as app:
        await app.press("I", "enter", "enter", "tab")
        assert "So many belong in your bestiary" in app.text
        await app.press("tab", "enter")
    assert len(bestiary.load(gm.session.game)) == 40 and not gm.table.characters


async def test_a_note_shows_its_creatures_card(gm, folder):
    (folder / "elk.md").write_text(ELKS["note.md"])
    (folder / "readme.md").write_text("# Nothing here")
    async with running(gm.session, size=(140, 45)) as app:
        await app.press("I", "enter")
        assert "readme.md" not in app.text
        await app.press("enter")
        assert "Belch  DC 13" in app.text and "Soft Step" in app.text
        await app.press("enter")
    assert gm.fields("Bog Elk", "hp") == 30


def test_the_command_line_previews_and_reassigns(folder):
    run("new", "Fen", "--game", "generic")
    (folder / "foes.csv").write_text(OLD_SCHOOL)
    (folder / "crowd.csv").write_text(CROWD)
    preview = run("import", "Fen", "foes.csv", "--preview", "--column", "Morale=hp")
    assert (
        preview.exit_code == 0
        and "Hit points 8" in preview.output
        and "Nothing was changed" in preview.output
    )
    assert "Mire hound joins" in run("import", "Fen", "foes.csv").output
    assert "--bestiary" in run("import", "Fen", "crowd.csv").output
    assert "cannot be read as" in run("import", "Fen", "foes.csv", "--column", "XP=luck").output


async def test_a_long_file_is_read_behind_a_word_and_escape_gives_up(gm, folder, monkeypatch):
    rows = "".join(f"Rat {number}x,3,{'grey ' * 30}\n" for number in range(201))
    (folder / "foes.csv").write_text(f"Monster,HP,Coat\n{rows}")
    may_read = Event()
    monkeypatch.setattr(exchange, "is_adventure", lambda session, path: not may_read.wait(60))
    async with running(gm.session) as app:
        await app.press("I", "enter")
        for key in ("enter", "escape"):
            app.app.post_message(key_event(key))
            await app.pilot.pause()
            await app.app.typed.join()
        may_read.set()
        await app.settle()
        assert any("Reading it." in frame for frame in app.app.frames)
        assert "Nobody is here yet" in app.text and "201 rows" not in app.text
        await app.press("I", "enter", "enter")
        await app.press("tab")
        assert "● the table" in app.text
        await app.press("tab")
        await app.press("enter")
        assert any("Importing 201 from foes.csv" in frame for frame in app.app.frames)
    assert len(bestiary.load(gm.session.game)) == 201


async def test_the_card_and_the_log_show_a_resistances_condition(gm, folder):
    resists = "cold, piercing and slashing from plain weapons"
    (folder / "foes.csv").write_text(f'Monster,HP,Resistances\nShade,30,"{resists}"\n')
    async with running(gm.session, size=(140, 45)) as app:
        await app.press("I", "enter", "enter", "enter")
        assert "cold; piercing, slashing (meant only from plain weapons)" in app.text
    assert "resists piercing (meant only from plain weapons)" in str(gm.do("hurt Shade 8 type=piercing"))
    assert "meant" not in str(gm.do("hurt Shade 8 type=cold"))
    assert gm.fields("Shade", "hp") == 22


def test_prose_around_a_stat_block_is_not_dropped_without_a_word(folder):
    run("new", "Fen", "--game", "generic")
    block = "```statblock\nname: Eel\nhp: 5\n```"
    (folder / "cave.md").write_text(f"# Cave\n\n## Mouth\n\n{block}\n\n## Deep\n\nGold.\n")
    (folder / "eel.md").write_text(f"# Eel\n\n{block}\n")
    assert "import it as an adventure" in run("import", "Fen", "cave.md").output
    assert "as an adventure" not in run("import", "Fen", "eel.md").output
