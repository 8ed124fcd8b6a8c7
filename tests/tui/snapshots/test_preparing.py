"""Pictures of importing and of homebrew."""

import pytest

from tests.player import Player, sample_of
from tests.saves.exchange.other_files import ELKS, OLD_SCHOOL
from tests.tui.snapshots.sizes import SIZES

PREPARING = {
    "exchange": ["I"],
    "homebrew": ["b", "'heavy cross", "ctrl+e"],
}


@SIZES
@pytest.mark.parametrize("scene", PREPARING)
def test_preparing(picture, scene, size):
    with sample_of("empress") as player:
        assert picture(player.session, PREPARING[scene], size)


IMPORTS = {"foes.csv": OLD_SCHOOL, "elk.md": ELKS["note.md"]}


@SIZES
@pytest.mark.parametrize("file", IMPORTS)
def test_import_preview(picture, file, size, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / file).write_text(IMPORTS[file])
    with Player("generic", "Fen") as player:
        assert picture(player.session, ["I", "enter", "enter"], size)
