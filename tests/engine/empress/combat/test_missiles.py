import pytest

TABLE = [
    ("throwing-knife", (10, 20, 30), 4),
    ("throwing-ax", (15, 30, 45), 5),
    ("thrown-rock", (20, 40, 60), 2),
    ("javelin", (30, 60, 90), 6),
    ("sling", (40, 80, 120), 4),
    ("light-crossbow", (40, 80, 120), 6),
    ("short-bow", (50, 100, 150), 6),
    ("heavy-crossbow", (60, 120, 180), 10),
    ("longbow", (80, 160, 240), 7),
    ("scattergun", (20, 30, 40), 12),
    ("pistol", (40, 80, 120), 8),
    ("rifle", (60, 120, 180), 10),
    ("cannon", (150, 300, 450), 24),
    ("modern-pistol", (45, 90, 135), 8),
    ("modern-rifle", (90, 180, 270), 10),
    ("modern-shotgun", (40, 60, 80), 12),
]


@pytest.fixture
def butts(yard):
    """Archer shoots at +0 and is trained in everything. A round takes two turns and no dice."""
    yard.do("add Archer side=party", "order fixed")
    return yard


@pytest.mark.parametrize(("weapon", "bands", "top"), TABLE)
def test_e72_missile_and_gun_tables(butts, weapon, bands, top):
    butts.do(f"give Archer {weapon}")
    short, medium, long = bands
    feet = (short, short + 1, medium, medium + 1, long)
    chances = [butts.chance(f"attack Archer Post range={distance}") for distance in feet]
    assert chances == ["2/5", "3/10", "3/10", "1/5", "1/5"]
    butts.refused(f"attack Archer Post range={long + 1}")
    assert butts.loss("Post", f"attack Archer Post range={short} dice=20") == top


def test_e76_a_modern_cannon_has_no_range_penalty(butts):
    butts.do("give Archer modern-cannon")
    assert butts.chance("attack Archer Post range=9000") == "2/5"
    assert butts.loss("Post", "attack Archer Post range=9000 dice=13,10,9,8,7") == 34


def test_e73_aim_gives_two_on_one_shot_and_does_not_stack(butts):
    butts.do("give Archer sling", "fight", *["aim Archer", "next", "next"] * 2)
    assert [butts.total("attack Archer Post dice=5") for _ in range(2)] == [7, 5]


def test_e73_a_light_crossbow_is_aimed_only_if_loaded_in_an_earlier_round(butts):
    butts.do("give Archer light-crossbow", "fight")
    assert butts.total("attack Archer Post dice=5") == 5
    butts.do("next", "next", "load Archer")
    assert butts.chance("attack Archer Post") == "2/5"
    butts.do("next", "next", "aim Archer", "next", "next")
    assert butts.total("attack Archer Post dice=5") == 7


def test_e73_a_heavy_crossbow_takes_a_round_to_load(butts):
    butts.do("give Archer heavy-crossbow", "fight", "attack Archer Post dice=5", "next", "next")
    assert "not loaded" in butts.refused("attack Archer Post")
    butts.do("load Archer", "next", "next")
    assert butts.total("attack Archer Post dice=5") == 7


@pytest.mark.parametrize(("trained", "rounds"), [(True, 2), (False, 4)])
def test_e74_black_powder_loading_time(yard, trained, rounds):
    yard.pc(more="gear=pistol")
    if trained:
        yard.do("train Ada pistol")
    yard.do("order fixed", "fight", "attack Ada Post dice=5")
    for done in range(1, rounds + 1):
        yard.do("next", "next")
        assert "not loaded" in yard.refused("attack Ada Post")
        yard.do("load Ada dice=15" if done == 4 else "load Ada")
    yard.do("next", "next")
    assert yard.loss("Post", "attack Ada Post dice=12,3") == 3


def test_e74_a_misloaded_gun_bursts_in_place_of_the_shot(yard):
    yard.pc(more="gear=pistol")
    yard.do("attack Ada Post dice=5", "load Ada dice=14")
    assert yard.loss("Ada", "attack Ada Post dice=3,4") == 7
    assert yard.fields("Post", "hp") == 99


@pytest.mark.parametrize(
    ("trained", "how", "shots"), [(True, "cartridges=yes", 2), (False, "cartridges=yes", 1), (False, "", 3)]
)
def test_e74_an_action_loads_a_magazine_or_one_or_two_cartridges(yard, trained, how, shots):
    yard.pc(more="gear=modern-pistol")
    if trained:
        yard.do('train Ada "modern pistol"')
    yard.do("load Ada holds=3", "order fixed", "fight")
    yard.do(*["attack Ada Post dice=5"] * 3, f"load Ada {how}", *["attack Ada Post dice=5"] * shots)
    assert "not loaded" in yard.refused("attack Ada Post")


@pytest.mark.parametrize(("feet", "most", "sides"), [(5, 1, 14), (20, 2, 12), (30, 3, 10), (40, 4, 8)])
def test_e75_scattergun_die_and_targets(butts, feet, most, sides):
    butts.do("give Archer scattergun", "add Rat x5 hp=50")
    rats = [f"Rat {n}" for n in range(1, 6)]
    quoted = [f'"{rat}"' for rat in rats]
    butts.refused(f"attack Archer {','.join(quoted[: most + 1])} range={feet}")
    butts.do(f"attack Archer {','.join(quoted[:most])} range={feet} dice=20")
    assert [50 - butts.fields(rat, "hp") for rat in rats] == [sides] * most + [0] * (5 - most)


def test_e75_one_roll_is_held_against_each_hit_class(butts):
    butts.do("give Archer scattergun", "add Knight hp=50 hc=16", "add Ox hp=50 hc=4")
    butts.do("attack Archer Post,Knight,Ox range=30 dice=17,3")
    assert [butts.fields(name, "hp") for name in ("Post", "Knight", "Ox")] == [96, 50, 40]
