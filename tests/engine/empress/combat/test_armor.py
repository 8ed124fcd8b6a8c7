import pytest


def needed(gm, how=""):
    """The least total with which Post, at +0, hits Ada."""
    chances, out_of = map(int, gm.chance(f"attack Post Ada {how}").split("/"))
    return 21 - 20 * chances // out_of


@pytest.mark.parametrize(
    ("armor", "ac", "penetrating", "glancing"),
    [
        *[("padded", 2, 1, 3), ("hard-leather", 3, 1, 5), ("light-mail", 4, 2, 6)],
        *[("heavy-mail", 5, 2, 8), ("plate", 6, 3, 9)],
    ],
)
def test_e56_e60_armor_table(yard, armor, ac, penetrating, glancing):
    yard.pc(more=f"gear={armor}", dexterity=18)
    assert yard.fields("Ada", "ac", "hc") == (ac, 12 + ac)
    kinds = ("plain", "penetrating", "breaching", "glancing")
    assert [needed(yard, f"piercing={kind} mod=5") - 8 for kind in kinds] == [ac, penetrating, 0, glancing]


@pytest.mark.parametrize(
    ("armor", "shield", "wood", "steel"),
    [
        *[("padded", "medium", 4, 4), ("hard-leather", "medium", 5, 5), ("light-mail", "medium", 5, 6)],
        *[("heavy-mail", "medium", 5, 6), ("plate", "medium", 6, 6), ("rope", "medium", 2, 2)],
        *[("rope", "large", 4, 4), ("padded", "large", 5, 6), ("plate", "large", 6, 6)],
    ],
)
def test_e66_a_shield_improves_armor_only_to_its_ceiling(gm, armor, shield, wood, steel):
    gm.pc(more=f'gear={armor},{shield}-shield proficiencies=shield weapons="large shield"')
    assert gm.fields("Ada", "ac") == wood
    gm.do(f"give Ada steel-{shield}-shield")
    assert gm.fields("Ada", "ac") == steel


def test_e60_piercing_applies_after_the_ceiling(yard):
    yard.pc(more="gear=light-mail,medium-shield proficiencies=shield")
    assert needed(yard, "piercing=penetrating") == 15


@pytest.mark.parametrize(("armor", "ac"), [("rope", 1), ("hard-leather", 4), ("light-mail", 5)])
def test_e67_an_untrained_shield_loses_a_point_before_the_ceiling(yard, armor, ac):
    yard.pc(more=f"gear=club,{armor},medium-shield")
    assert (yard.fields("Ada", "ac"), yard.total("attack Ada Post dice=5")) == (ac, 6)


@pytest.mark.parametrize(
    ("training", "ac", "chance"), [("proficiencies=shield", 3, "5/16"), ('weapons="large shield"', 4, "3/8")]
)
def test_e67_a_large_shield_has_its_own_proficiency_and_always_a_d16(yard, training, ac, chance):
    yard.pc(more=f"gear=club,large-shield {training}")
    assert (yard.fields("Ada", "ac"), yard.chance("attack Ada Post")) == (ac, chance)


def test_e67_a_buckler_wards_one_seen_attack_a_round(yard):
    yard.pc(more="gear=buckler proficiencies=shield")
    assert (needed(yard), needed(yard, "buckler=yes")) == (13, 15)
    yard.refused("attack Post Ada buckler=yes backstab=yes")
    yard.do("fight dice=4,3")
    assert not yard.passes("attack Post Ada buckler=yes dice=14")
    yard.refused("attack Post Ada buckler=yes")
    yard.do("next", "next dice=4,3")
    assert not yard.passes("attack Post Ada buckler=yes dice=14")


@pytest.mark.parametrize(
    ("weapon", "hc"),
    [
        *[("unarmed", 15), ("club", 18), ("longbow", 18), ("heavy-crossbow", 18), ("pistol", 15)],
        *[("rifle", 15), ("scattergun", 15), ("cannon", 12), ("modern-pistol", 15), ("modern-rifle", 15)],
        *[("modern-shotgun", 15), ("modern-cannon", 12)],
    ],
)
def test_e61_e76_fists_and_guns_penetrate_and_cannon_breach(yard, weapon, hc):
    yard.pc(more="gear=plate")
    yard.do("give Post club" if weapon == "unarmed" else f"give Post {weapon}")
    assert needed(yard, f"with={weapon}") == hc + 1
