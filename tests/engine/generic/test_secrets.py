import pytest

from tests.engine.tracker.knowledge.test_twins import SeatedTwin, assert_same_bytes

BLOCK = [
    'action Orc Venom attack=4 damage="d6 poison" recharge=5',
    "action Orc Dodge kind=reaction",
    "multiattack Orc Venom,Venom",
    "trait Orc Traitor It serves the mayor.",
    "use Orc Dodge",
]
NUMBERS = ["ability Orc cunning score=18 save=6", "resist Orc moonlight"]
OWN = ['action party Frost dc=12 save=cunning half=yes damage="2d6 moonlight" uses=2']


@pytest.mark.parametrize("fighting", [False, True], ids=["at peace", "fighting"])
def test_a_foes_stat_block_shows_only_in_how_things_turn_out(fighting):
    plain = SeatedTwin("generic", fighting, *OWN)
    secret = SeatedTwin("generic", fighting, *OWN, *BLOCK, *NUMBERS)
    assert_same_bytes(plain, secret, outcome_may_differ=True)


def test_disclosing_a_foes_numbers_tells_nothing_of_its_actions_or_traits():
    assert_same_bytes(
        SeatedTwin("generic", True, "disclose Orc"), SeatedTwin("generic", True, "disclose Orc", *BLOCK)
    )
