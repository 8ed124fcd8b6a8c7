import pytest

from tests.engine.tracker.reading import effects, now


def ending(gm, name):
    """Return the first round and turn in which they have no effect."""
    for _ in range(20):
        if not effects(gm, name):
            return now(gm)
        gm.do("next")
    return None


@pytest.mark.parametrize(
    ("lasts", "gone"),
    [
        ("for=2r", (3, "Bo")),
        ("until=Orc", (1, "Orc")),
        ("until=Bo", (2, "Bo")),
        ("until=Ada", (2, "Ada")),
        ("through=Orc", (2, "Ada")),
        ("through=Bo", (2, "Orc")),
        ("", None),
    ],
)
def test_an_effect_made_on_bos_turn_ends_on_time(trio, lasts, gone):
    trio.do("next", f"effect Orc dazed {lasts}")
    assert ending(trio, "Orc") == gone


@pytest.mark.parametrize("leaving", ["remove Bo", "hurt Bo 99", "sit-out Bo"])
def test_an_effect_tied_to_a_lost_turn_ends_when_it_would_have_come(trio, leaving):
    trio.do("next", "next", "effect Ada dazed until=Bo", leaving)
    assert ending(trio, "Ada") == (2, "Orc")


def test_an_effect_follows_a_turn_that_is_brought_forward(trio):
    trio.do("add Wolf init=12", "effect Ada dazed until=Wolf", "init Wolf 5")
    assert ending(trio, "Ada") == (1, "Wolf")


def test_an_effect_lasts_through_a_turn_that_is_put_off(trio):
    trio.do("effect Ada dazed through=Orc", "init Orc 12")
    assert ending(trio, "Ada") == (2, "Ada")


def test_an_effect_replaces_one_of_the_same_name(trio):
    trio.do("effect Orc dazed for=5r", "effect Orc DAZED for=1r")
    assert len(effects(trio, "Orc")) == 1 and ending(trio, "Orc") == (2, "Ada")


def test_each_target_has_its_own_copy(trio):
    trio.do("effect party blessed", "cure Ada blessed")
    assert (effects(trio, "Ada"), effects(trio, "Bo")) == ([], ["blessed"])
    trio.refused("cure Ada blessed")


def test_recurring_damage_comes_once_a_round_whatever_becomes_of_the_order(trio):
    trio.do("effect Orc burning hurts=2", "delay", "act Ada", "init Orc 20")
    while trio.state["round"] < 3:
        trio.do("next")
    assert trio.fields("Orc", "hp") == 16


@pytest.mark.parametrize("start", [[], ["next"], ["next", "next"]])
def test_damage_for_three_rounds_comes_three_times(trio, start):
    trio.do(*start, "effect Bo burning hurts=1 for=3r", *["next"] * 15)
    assert trio.fields("Bo", "hp") == 17
