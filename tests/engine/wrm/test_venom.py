import pytest

from engine.wrm.fate import hints
from tests.player import Player


@pytest.mark.parametrize("dice", ["6,5,2", "6,3,3"], ids=["the bite fells", "its venom fells"])
def test_w22_fate_turns_a_bite_with_its_venom(dice):
    with Player("wrm") as player:
        player.do("pc Tam warrior=1 rogue=6 mage=3 skills=bows,lore,thrown talent=hunter", "add giant-spider")
        player.do(f"attack giant Tam dice={dice}")
        assert player.fields("Tam", "hp") == 0
        assert [hint.line for hint in hints(player.table, player.session.context())] == ["fate Tam ignore"]
        player.do("fate Tam ignore")
        assert player.fields("Tam", "hp", "fate", "effects") == (7, 5, [])
