import pytest

from tests.player import Player


@pytest.mark.parametrize("dice", ["6,5,2", "6,3,3"], ids=["the bite fells", "its venom fells"])
def test_w22_fate_turns_a_bite_with_its_venom(dice):
    with Player("wrm") as player:
        player.do("pc Tam warrior=1 rogue=6 mage=3 skills=bows,lore,thrown talent=hunter", "add giant-spider")
        player.do(f"attack giant Tam dice={dice}")
        assert player.fields("Tam", "hp") == 0
        assert player.hinted_lines() == ["fate Tam ignore"]
        player.do("fate Tam ignore")
        assert player.fields("Tam", "hp", "fate", "effects") == (7, 5, [])


def test_the_odds_of_a_ritual_are_not_those_of_a_poison_resisted_meanwhile():
    with Player("wrm") as player:
        player.do("pc Lys warrior=2 rogue=2 mage=6 skills=thaumaturgy,lore,alchemy talent=hunter")
        player.do("give Lys magic-step", "set Lys max-hp=900 hp=900", "hazard Lys mild dice=1")
        # d6 + 8 against 13 - 1.
        assert player.chance("cast Lys magic-step ritual=1h") == "1/2"
