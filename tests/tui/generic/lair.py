"""A wyrm with a whole stat block, in a fight with three heroes."""

from tests.player import Player


def lair():
    gm = Player("generic", "The Ember Lair")
    gm.do(
        "add Ada side=party hp=40 defense=16 attack=5 damage=d8+3 init=12",
        "add Bo side=party hp=22 defense=13 resists=fire init=9",
        "add Cy side=party hp=18 defense=11 init=6",
        "ability Ada dex save=4",
        "add Wyrm hp=150 defense=18 immune=fire vulnerable=cold init=20",
        'action Wyrm Bite attack=7 damage="2d10+4 piercing, d6 fire"',
        'action Wyrm Claw attack=7 damage="2d6+4 slashing"',
        'action Wyrm "Ember breath" dc=15 save=dex half=yes damage="8d6 fire" recharge=5 '
        'text="Cinders fill a cone of ten paces."',
        'action Wyrm Tail attack=7 damage="d8+4 crushing" kind=legendary',
        "multiattack Wyrm Bite,Claw,Claw",
        'trait Wyrm "Smoke sight" "It sees through smoke and ash as if through clear air."',
        'trait Wyrm Speed "40, fly 80"',
        *(
            f"ability Wyrm {name} score={score}"
            for name, score in {"str": 22, "dex": 10, "con": 19, "int": 14, "wis": 12, "cha": 17}.items()
        ),
        "ability Wyrm dex save=4",
        "ability Wyrm stealth skill=4",
        "add Goblin hp=7 init=2",
        "fight",
    )
    return gm
