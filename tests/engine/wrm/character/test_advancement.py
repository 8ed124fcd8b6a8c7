import pytest


def test_w7_w11_attributes_pass_6_and_only_defense_follows(wrm):
    wrm.pc(levels=(6, 3, 1))
    wrm.do("advance Ada warrior", "advance Ada rogue", "advance Ada mage")
    assert wrm.fields("Ada", "warrior", "rogue", "mage", "defense") == (7, 4, 2, 9)
    assert wrm.fields("Ada", "max_hp", "max_mana", "fate") == (12, 2, 3)


def test_w4_w17_hit_points_or_mana_grow_by_a_plain_d6(wrm):
    wrm.pc()
    wrm.do("advance Ada hp dice=6")
    assert wrm.fields("Ada", "max_hp", "max_mana") == (16, 6)
    wrm.do("advance Ada mana dice=2")
    assert wrm.fields("Ada", "max_hp", "max_mana") == (16, 8)


def test_w4_the_flat_option_gives_3(wrm):
    wrm.pc()
    wrm.do("option flat-advance=yes", "advance Ada hp", "advance Ada mana")
    assert wrm.fields("Ada", "max_hp", "max_mana") == (13, 9)


@pytest.mark.parametrize(("face", "gain"), [(1, 1), (3, 1), (6, 4)])
def test_w4_the_weak_gain_2_fewer_hit_points_but_at_least_1(wrm, face, gain):
    wrm.pc(more="race=elf")
    wrm.do(f"advance Ada hp dice={face}", f"advance Ada mana dice={face}")
    assert wrm.fields("Ada", "max_hp", "max_mana") == (7 + gain, 6 + face)


def test_w4_a_new_skill_is_new_and_needs_its_attribute(wrm):
    wrm.pc(levels=(5, 5, 0))
    wrm.refused("advance Ada skill swords")
    wrm.refused("advance Ada skill lore")
    wrm.do("advance Ada mage", "advance Ada skill lore")
    assert wrm.total("check Ada mage dl=5 skill=lore dice=2") == 5


def test_w2_only_some_talents_repeat_and_none_is_racial(wrm):
    wrm.pc(talent="tough-as-nails")
    wrm.refused("advance Ada talent tough-as-nails")
    wrm.refused("advance Ada talent berserker")
    for talent in ("Champion", "Craftsman", "Armored Caster"):
        wrm.do(*[f'advance Ada talent "{talent}"'] * 2)
        assert wrm.fields("Ada", "talents").count(talent) == 2


def test_w2_double_attack_needs_its_option_and_dual_wielding(wrm):
    wrm.pc()
    wrm.pc("Bo", talent="dual-wielding")
    wrm.refused("advance Bo talent double-attack")
    wrm.do("option double-attack=yes", "advance Bo talent double-attack")
    wrm.refused("advance Ada talent double-attack")


def test_advanced_spellcaster_follows_spellcaster(wrm):
    wrm.do("option scholar=yes")
    wrm.pc()
    wrm.refused("advance Ada talent advanced-spellcaster")
    wrm.do("advance Ada talent spellcaster", "advance Ada talent advanced-spellcaster")
