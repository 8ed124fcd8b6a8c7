import pytest

from tests.player import Player

DRAKE = [
    "add Drake hp=60 init=5 defense=14 immune=fire",
    'action Drake Bite attack=6 damage="d10+3 piercing, d6 fire"',
    'action Drake Claw attack=5 damage="d6+1 slashing"',
    'action Drake Breath dc=13 save=dex half=yes damage="3d6 fire" recharge=5',
    'action Drake Tail attack=4 damage="4 blunt" kind=legendary cost=2',
    "action Drake Parry kind=reaction",
    "action Drake Roar uses=2",
    "multiattack Drake Bite,Claw,Claw",
]


@pytest.fixture
def lair():
    """Ada, who acts first, the Drake, and Bo, who resists fire. No fight has begun."""
    with Player("generic") as gm:
        gm.do(
            "add Ada hp=40 side=party init=9 defense=15 attack=3 damage=5 save=1",
            "add Bo hp=40 side=party init=1 defense=10 resists=fire",
            *DRAKE,
        )
        yield gm
