def test_damage_takes_temporary_hit_points_first(trio):
    trio.do("temp Ada 5", "hurt Ada 3")
    assert trio.fields("Ada", "hp", "temp_hp") == (20, 2)
    trio.do("hurt Ada 3")
    assert trio.fields("Ada", "hp", "temp_hp") == (19, 0)


def test_temporary_hit_points_replace_the_last_and_are_not_healed(trio):
    trio.do("temp Ada 5", "temp Ada 2", "heal Ada 9")
    assert trio.fields("Ada", "hp", "temp_hp") == (20, 2)


def test_dice_are_rolled_once_for_all(trio):
    trio.do("hurt all 2d6 dice=3,4", "heal party d4 dice=2")
    assert [who["hp"] for who in trio.state["characters"]] == [15, 15, 13]


def test_less_than_nothing_counts_as_nothing(trio):
    trio.do("hurt Ada 5", "hurt Ada d4-3 dice=1", "heal Ada d4-4 dice=1")
    assert trio.fields("Ada", "hp") == 15


def test_hit_points_stop_at_zero_and_heal_from_there(trio):
    trio.do("hurt Ada 99", "heal Ada 1")
    assert trio.fields("Ada", "hp") == 1


def test_one_named_twice_is_hurt_once(trio):
    trio.do("hurt Ada,party 2")
    assert trio.fields("Ada", "hp") == 18


def test_an_overruled_number_is_logged_and_hit_points_stay_within_the_maximum(trio):
    trio.do("set Ada max-hp=8")
    assert trio.fields("Ada", "hp", "max_hp") == (8, 8) and "Overruled" in trio.do("log 1").text
