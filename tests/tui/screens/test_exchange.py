import asyncio
import json

import pytest
from click.testing import CliRunner

from saves.store import tables
from tests.player import sample_of
from tests.tui.driver import running
from tui.cli import main
from tui.tracker.preparing import forecast


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def gm():
    with sample_of("empress") as player:
        yield player


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


async def until(app, words):
    for _ in range(1_200):
        if words in app.text:
            return
        await asyncio.sleep(0.05)
    raise AssertionError(app.text)


async def test_copy_and_edit_makes_a_house_rule_that_the_table_plays_by(gm, home):
    async with running(gm.session) as app:
        await app.press("b", "'arming sword", "ctrl+e", "enter", "'to_hitt = 3", "ctrl+s")
        assert "to_hitt: There is no such key. Did you mean to_hit" in app.text
        assert not (home / "homebrew").exists()
        await app.press(*["backspace"] * 5, "' = 3", "ctrl+s")
        gm.do("add Post")
        assert gm.chance("attack Brona Post") == "4/5"
        file = home / "homebrew/empress/house-rules/weapons.toml"
        file.write_text(file.read_text().replace("= 3", "= -10"))
        await app.press("down")
        assert "for arming sword" in app.text and gm.chance("attack Brona Post") == "3/20"
        file.write_text("[oops")
        await app.press("down", "down")
        assert "✗ homebrew" in app.text
        await app.press("B", "down", "enter")
        assert gm.chance("attack Brona Post") == "13/20"


async def test_a_character_goes_out_and_comes_back_under_another_name(gm, home):
    async with running(gm.session) as app:
        await app.press(
            "2", "I", "'export toml", "enter", "I", "'export html", "enter", "I", "enter", "enter"
        )
        assert "already at this table" in app.text
        await app.press("'Twin", "enter")
    assert gm.fields("Twin", "skills", "items") == gm.fields("Wren", "skills", "items")
    assert "<h1>Wren</h1>" in (home / "exports/wren.html").read_text()


async def test_a_bad_csv_shows_its_faults(gm, folder):
    (folder / "foes.csv").write_text("name,hc\nImp,high")
    async with running(gm.session) as app:
        await app.press("I", "enter", "enter")
        assert "Nothing was imported" in app.text and '"high"' in app.text


async def test_an_import_lists_how_its_values_were_read(gm, folder):
    (folder / "foes.csv").write_text("name,hp,damage\nImp,9/9,1-6")
    async with running(gm.session) as app:
        await app.press("I", "enter", "enter")
        assert '"9/9" is read as 9.' in app.text and '"1-6" is read as d6.' in app.text


async def test_an_adventure_is_imported_from_the_menu(gm, folder):
    (folder / "mill.md").write_text("# The Old Mill\n## Cellar\n> Water drips.")
    async with running(gm.session) as app:
        await app.press("I", "'an adventure", "enter", "enter")
        assert "The Old Mill" in app.text
    assert gm.do("enter Cellar", "read").fields["passage"] == "Water drips."


async def test_only_toml_files_with_someone_in_them_are_offered(gm, folder):
    (folder / "pyproject.toml").write_text('[project]\nname = "other"')
    (folder / "imps.toml").write_text('[imp]\nname = "Imp"\nhp = 3')
    async with running(gm.session) as app:
        await app.press("I", "enter")
        assert "imps.toml" in app.text and "pyproject" not in app.text


async def test_the_lobby_packs_a_table_and_restores_it(gm):
    gm.session.close()
    async with running() as app:
        await app.press("p", "I", "enter")
        assert "Made The Weeping Pass 2" in app.text


async def test_the_forecast_comes_in_and_moves_with_the_number_of_foes(gm, monkeypatch):
    monkeypatch.setattr(forecast, "FIGHTS", 30)
    entries = gm.session.past.next_number
    async with running(gm.session) as app:
        await app.press("O", "O")
        await until(app, "From 30 fights")
        assert "The party wins" in app.text and "Brona" in app.text and "Not modelled" in app.text
        await app.press("right")
        await until(app, "From 30 fights. With 4 foes")
        await app.press("m", "x", "escape")
        assert "ENCOUNTERS" in app.text
    assert gm.session.past.next_number == entries


def test_the_command_line_exports_imports_packs_and_forecasts(gm, folder):
    name = gm.listing.name
    (folder / "sel.toml").write_text(run("export", name, "sel").output)
    assert run("check", "sel.toml").output == "Read as a character.\n"
    run("new", "Home", "--game", "empress")
    assert "Sel joins" in run("import", "Home", "sel.toml").output
    assert "| Mind | 16 +2 |" in run("export", "Home", "Sel", "--format", "md").output
    assert "- Sel joins" in run("recap", "Home", "--players").output
    assert run("pack", "Home", "h.runetable").exit_code == 0
    assert run("pack", "Home", "h.runetable").exit_code == 1
    assert run("unpack", "h.runetable", "--name", "Away").exit_code == 0
    assert tables.find("Away").game == "empress"
    counts = json.loads(run("forecast", name, "ambush", "--fights", 10, "--json").output)
    assert counts["won"] + counts["lost"] == sum(counts["rounds"].values()) == 10


def test_check_tells_the_game_and_kind_of_a_file_and_lists_its_faults(folder):
    (folder / "mine.toml").write_text('[zap]\ncircle = 1\ndamge = "d6"\nhostile = "maybe"')
    result = run("check", "mine.toml")
    assert result.exit_code == 1
    assert result.output.splitlines() == [
        "mine.toml, [zap], damge: There is no such key. Did you mean damage or name?",
        'mine.toml, [zap], hostile: "maybe" is neither true nor false.',
        "Read as spells for Warrior, Rogue & Mage; in a pack, call it spells.toml: 2 faults, "
        "and 0 sound entries.",
    ]
