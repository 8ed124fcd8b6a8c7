"""An import is one step, which cannot be run again."""

from saves.exchange.importing import import_file
from tests.engine.wrm.conftest import pc_line
from tests.player import Player


def test_fate_cannot_reach_back_past_an_import_to_the_table(tmp_path):
    file = tmp_path / "foes.csv"
    file.write_text("name,hp\nRat,3\n")
    with Player("wrm") as gm:
        gm.do(pc_line(), "check Ada warrior dl=7 dice=1")
        import_file(gm.session, file)
        assert "An import was made since" in gm.refused("fate Ada plus")
        gm.do("undo")
        import_file(gm.session, file, bestiary=True)
        assert gm.do("fate Ada plus").fields["total"] == 1 + 4 + 2
