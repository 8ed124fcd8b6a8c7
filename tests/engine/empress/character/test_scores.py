import pytest

from engine.empress.creating import scores


@pytest.fixture
def rules(gm):
    return gm.table.rules


def scripted(*faces):
    left = list(faces)

    def roller(sides):
        assert sides == 6
        return left.pop(0)

    return roller


def candidate(toughness=10, dexterity=10, mind=10, spirit=10, luck=7):
    return {"toughness": toughness, "dexterity": dexterity, "mind": mind, "spirit": spirit, "luck": luck}


def test_scores_are_3d6_in_order_and_luck_is_2d6():
    roller = scripted(1, 1, 1, 2, 3, 4, 6, 5, 4, 6, 6, 6, 3, 5)
    assert scores.roll_scores(roller) == candidate(3, 9, 15, 18, 8)


def test_4d6_drops_a_single_lowest_die_and_leaves_luck_alone():
    roller = scripted(1, 1, 1, 1, 1, 2, 3, 4, 6, 2, 2, 5, 6, 6, 6, 1, 1, 2)
    assert scores.roll_scores(roller, drop_lowest=True) == candidate(3, 9, 13, 18, 3)


def test_luck_has_no_part_in_the_sum_of_modifiers(rules):
    rolled = candidate(3, 9, 13, 18, luck=2)
    assert scores.modifiers(rules, rolled) == {"toughness": -3, "dexterity": 0, "mind": 1, "spirit": 3}
    assert scores.modifier_total(rules, rolled) == 1


def test_the_best_modifiers_come_first_and_ties_stay_as_rolled(rules):
    faces = [*[3] * 14, *[1] * 14, *[4] * 14, *[6] * 14]
    candidates = scores.roll_candidates(rules, scripted(*faces))
    assert [rolled["mind"] for rolled in candidates] == [18, 9, 12, 3]


def test_a_swap_moves_two_scores_and_no_others():
    assert scores.swap_scores(candidate(3, 9, 15), "toughness", "mind") == candidate(15, 9, 3)
    assert scores.swap_scores(candidate(3, 9, 15), "mind", "mind") == candidate(3, 9, 15)


def test_typed_scores_take_the_place_of_those_typed_before(rules):
    rolled = [candidate(mind=mind) for mind in (12, 11, 10, 9)]
    candidates = scores.add_candidate(rules, rolled, candidate(mind=18))
    assert scores.add_candidate(rules, candidates, candidate(mind=17)) == [*rolled, candidate(mind=17)]


def test_typed_scores_that_were_also_rolled_are_listed_once(rules):
    rolled = [candidate(mind=mind) for mind in (12, 11, 10, 9)]
    assert scores.add_candidate(rules, rolled, rolled[0]) == [*rolled[1:], rolled[0]]
