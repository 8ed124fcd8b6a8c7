import pytest

from tests.engine.tracker.reading import items


def test_a_counter_is_set_by_a_number_and_changed_by_a_signed_one(trio):
    trio.do("count party arrows 20", "count Ada arrows -3", "count Bo ARROWS +1")
    assert [who["counters"] for who in trio.state["characters"]] == [{"arrows": 17}, {"arrows": 21}, {}]


def test_nobody_uses_more_than_they_have(trio):
    trio.do("count Ada arrows 1")
    trio.refused("count Ada arrows -2")


def test_sleep_refills_only_counters_with_a_maximum(gm):
    gm.do("add Ada", "count Ada slots 1 max=3", "count Ada arrows 5", "count Ada arrows -1", "sleep")
    assert gm.fields("Ada", "counters") == {"arrows": 4, "slots": 3}


def test_a_gift_is_in_use_unless_stowed(trio):
    trio.do("give Ada sword", "give Ada rope stow=yes")
    assert items(trio, "Ada") == {"sword": (1, False), "rope": (1, True)}
    trio.do("stow Ada sword", "equip Ada rope")
    assert items(trio, "Ada") == {"sword": (1, True), "rope": (1, False)}


def test_what_is_passed_arrives_stowed(trio):
    trio.do("give Ada torch count=3", "pass Ada torch Bo count=2")
    assert (items(trio, "Ada"), items(trio, "Bo")) == ({"torch": (1, False)}, {"torch": (2, True)})
    trio.refused("pass Ada torch Bo count=2")


def test_part_of_a_counter_can_be_passed_and_a_counter_dropped(trio):
    trio.do("count Ada arrows 9", "pass Ada arrows Bo count=4")
    assert (trio.fields("Ada", "counters"), trio.fields("Bo", "counters")) == ({"arrows": 5}, {"arrows": 4})
    trio.do("drop Ada arrows")
    assert trio.fields("Ada", "counters") == {}


def test_looting_takes_everything_and_adds_up(trio):
    trio.do("give Bo,Orc gold count=7", "give Orc axe", "loot Bo,Orc Ada")
    assert items(trio, "Ada") == {"gold": (14, True), "axe": (1, True)}
    assert items(trio, "Bo") == items(trio, "Orc") == {}


def test_looting_everyone_does_not_double_the_looters_own(trio):
    trio.do("give all gold count=7", "loot all Ada")
    assert items(trio, "Ada")["gold"][0] == 21


def test_a_find_is_split_among_the_party_and_the_first_gets_the_rest(trio):
    trio.do("split gold count=11")
    assert [items(trio, name).get("gold", [0])[0] for name in ("Ada", "Bo", "Orc")] == [6, 5, 0]


def test_the_gm_can_split_a_find_among_a_party_that_is_all_hidden(trio):
    trio.do("hide Ada", "hide Bo", "split gold count=11")
    assert [items(trio, name)["gold"][0] for name in ("Ada", "Bo")] == [6, 5]


def test_what_is_left_of_a_split_stays_with_its_holder(trio):
    trio.do("give Bo gold count=11", "split gold from=Bo among=all")
    assert [items(trio, name)["gold"][0] for name in ("Ada", "Bo", "Orc")] == [3, 5, 3]


@pytest.mark.parametrize(("change", "left"), [("+1", 4), ("7", 7), ("-1", 2)])
def test_counting_an_item_makes_no_counter_of_its_name(gm, change, left):
    gm.do("add Bob", "give Bob torch count=3", f"count Bob Torch {change}")
    bob = gm.table.characters["1"]
    assert (bob.items["torch"].count, bob.counters) == (left, {})
    assert "is an item" in gm.refused("count Bob torch 3 max=5")
    gm.do("drop Bob torch")
