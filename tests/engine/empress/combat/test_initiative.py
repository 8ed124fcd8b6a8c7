import pytest


def inits(gm, *names):
    return [gm.fields(name, "init") for name in names]


@pytest.fixture
def trio(yard):
    """Initiative dice go to Post (score 0), Ada (1) and Bo (0), in that order."""
    yard.pc(more="gear=club")
    yard.pc("Bo", "explorer", "gear=club")
    return yard


@pytest.fixture
def sides(gm):
    gm.pc(more="level=3 gear=club")
    gm.pc("Bo", "explorer", "gear=club")
    gm.do("add Chief hp=99 init-bonus=5", "add Orc x2 hp=99 init-bonus=2", "add Runt hp=99")
    return gm


@pytest.mark.parametrize(("class_name", "score"), [("warrior", 3), ("explorer", 0), ("sorcerer", 0)])
def test_e48_only_warrior_levels_give_initiative(gm, class_name, score):
    gm.pc("Ada", class_name, more="level=3", dexterity=18)
    assert gm.fields("Ada", "initiative") == score


def test_e48_everyone_rolls_a_d6_each_round(trio):
    trio.refused("fight dice=7,1,1")
    trio.do("fight dice=6,3,1")
    assert (trio.state["order"], inits(trio, "Post", "Ada", "Bo")) == (["Post", "Ada", "Bo"], [6, 4, 1])
    trio.do("next", "next", "next dice=1,2,6")
    assert trio.state["order"] == ["Bo", "Ada", "Post"]
    assert (trio.state["round"], trio.state["clock"], trio.state["turn"]) == (2, 6, "Bo")


def test_e48_fixed_order_uses_the_scores_alone(sides):
    sides.do("order fixed", "fight")
    assert inits(sides, "Chief", "Ada", "Orc 1", "Bo") == [5, 3, 2, 0]


def test_e50_ties_go_to_the_higher_score_then_the_party(trio):
    trio.do("fight dice=4,3,4")
    assert trio.state["order"] == ["Ada", "Bo", "Post"]


def test_e50_a_foes_higher_score_wins_a_tie(gm):
    gm.pc()
    gm.do("add Elf init-bonus=2", "fight dice=3,2")
    assert gm.state["order"] == ["Elf", "Ada"]


def test_e49_an_organized_group_rolls_a_d20_with_its_best_score(sides):
    sides.do("order group", "fight dice=20,11")
    assert inits(sides, "Ada", "Bo", "Chief", "Runt") == [23, 23, 16, 16]


def test_e49_a_group_in_disarray_rolls_a_d10_with_its_worst_score(sides):
    sides.do("order group disarray=foes")
    sides.refused("fight dice=1,11")
    sides.do("fight dice=1,10")
    assert inits(sides, "Bo", "Chief") == [4, 10]


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        (["order simplified"], "foes"),
        (["order simplified disarray=foes"], "party"),
        (["order simplified disarray=party,foes"], "foes"),
        (["order simplified disarray=foes", "add Elf x2 init-bonus=4"], "party"),
        (["order simplified disarray=foes", "add Elf x3 init-bonus=4"], "foes"),
        (["order simplified", "set Chief init-bonus=3"], "party"),
    ],
)
def test_e49_simplified_takes_the_best_score_or_a_rabbles_commonest(sides, lines, first):
    sides.do(*lines, "fight")
    assert sides.fields(sides.state["turn"], "side") == first


def test_e49_simplified_may_add_a_d6_to_each_side(sides):
    sides.do("option side-die=yes", "order simplified", "fight dice=6,3")
    assert sides.state["turn"] == "Ada"


def test_e53_the_party_leads_from_round_two(sides):
    sides.do("order simplified", "fight", *["next"] * 5)
    assert (sides.state["round"], sides.state["turn"]) == (1, "Bo")
    sides.do("next")
    assert (sides.state["round"], sides.state["turn"]) == (2, "Ada")


@pytest.mark.parametrize(("dice", "total"), [("1,6,1", 13), ("4,3,1", 12), ("6,1,1", 10)])
def test_e52_the_rolled_value_gives_plus_one_or_minus_two(trio, dice, total):
    trio.do(f"fight dice={dice}")
    if total == 10:
        trio.do("delay")
    assert trio.total("attack Ada Post dice=10,*") == total


def test_e52_no_modifier_against_one_who_has_acted(trio):
    trio.do("fight dice=6,3,1", "next")
    assert trio.total("attack Ada Post dice=10") == 12


def test_e52_simplified_compares_individual_scores(sides):
    sides.do("order simplified disarray=foes", "fight")
    assert sides.total("attack Ada Chief dice=5") == 5 + 4 - 2
    assert sides.total("attack Bo Runt dice=5") == 5 + 1


def test_e52_a_delayer_keeps_this_rounds_value(trio):
    trio.do("fight dice=1,6,4", "delay", "next", "act Ada")
    assert trio.total("attack Ada Post dice=5") == 5 + 2 + 1


def test_e52_a_delayer_who_has_acted_late_is_still_the_quicker(trio):
    trio.do("fight dice=1,6,4", "delay", "act Ada")
    assert trio.total("attack Ada Bo dice=5") == 5 + 2 + 1


def test_e51_the_slowest_is_offered_a_turn_and_held_actions_lapse(trio):
    trio.do("fight dice=1,6,4", "delay", "delay")
    assert (trio.state["round"], trio.state["turn"]) == (1, "Post")
    trio.do("next dice=6,1,1")
    assert trio.state["round"] == 2
    assert [trio.fields(name, "standing") for name in ("Ada", "Bo")] == ["due", "due"]


def test_e51_a_round_in_which_all_delay_ends(trio):
    trio.do("fight dice=1,6,4", "delay", "delay", "delay")
    assert trio.state["round"] == 2


def test_e54_a_parting_attack_is_the_foes_action(trio):
    trio.do("fight dice=4,6,1")
    assert trio.loss("Ada", "withdraw Ada Post dice=18,3") == 3
    assert trio.loss("Bo", "withdraw Bo Post") == 0
    trio.do("next")
    assert trio.state["turn"] == "Bo"


def test_e54_one_who_has_acted_has_no_parting_attack(trio):
    trio.do("fight dice=6,3,1", "next")
    assert "attacks" not in trio.do("withdraw Ada Post").text


def test_e54_moving_past_draws_one_free_attack(trio):
    trio.do("set Post attacks=2", "fight dice=4,6,1")
    assert trio.loss("Ada", "rush Ada Post,Post dice=18,3") == 3
    trio.do("next")
    assert trio.state["turn"] == "Post"
    trio.do("next")
    assert trio.loss("Bo", "rush Bo Post dice=18,2") == 2


def test_running_doubles_the_move(trio):
    assert trio.fields("Ada", "move") == 30
    assert "60 feet" in trio.do("run Ada").text
