import pytest


@pytest.fixture
def ada(gm):
    gm.pc()
    gm.do("add Post hp=99")
    return gm


def in_use(gm):
    return sorted(item.name for item in gm.table.roster()[0].items.values() if not item.stowed)


def test_drawing_a_two_handed_weapon_stows_the_shield(ada):
    ada.do("give Ada mace", "give Ada medium-shield", "give Ada longsword stow=yes")
    assert in_use(ada) == ["mace", "medium shield"]
    assert "stows the medium shield" in ada.do("attack Ada Post with=longsword dice=2").remarks[0]
    assert in_use(ada) == ["longsword"]
    ada.do("equip Ada medium")
    assert in_use(ada) == ["medium shield"]


def test_the_odds_with_a_stowed_two_handed_weapon_leave_out_the_shield(ada):
    ada.do("give Ada halberd")
    without_shield = ada.chance("attack Ada Post")
    ada.do("stow Ada halberd", "give Ada large-shield")
    assert ada.chance("attack Ada Post with=halberd") == without_shield


@pytest.mark.parametrize("line", ["count Ada arrows 2", "give Ada arrows count=2"])
def test_counted_arrows_run_out(ada, line):
    ada.do("give Ada longbow", line, "attack Ada Post dice=2")
    assert "the last of" in ada.do("attack Ada Post dice=2").remarks[0]
    assert ada.refused("attack Ada Post dice=2") == "Ada has no arrows left."
    assert ada.card(ada.table.roster()[0]).moves[0].barred == "no arrows left"
    ada.do("attack Ada Post dice=2 force=yes")


def test_a_quiver_that_nobody_counts_never_runs_out(ada):
    ada.do("give Ada longbow", "give Ada arrows", "attack Ada Post dice=2", "attack Ada Post dice=2")
    assert ada.table.roster()[0].items["arrows"].count == 1


def test_a_javelin_is_thrown_from_the_belt_and_retrieved(ada):
    ada.do("give Ada mace", "give Ada javelin count=2 stow=yes", "attack Ada Post with=javelin dice=2")
    assert ada.table.roster()[0].items["javelin"].count == 1
    ada.do("retrieve Ada")
    assert ada.table.roster()[0].items["javelin"].count == 2
    assert in_use(ada) == ["mace"]


@pytest.mark.parametrize("move", ["withdraw Ada Post dice=2", "rush Ada Post dice=2"])
@pytest.mark.parametrize("moves_first", [True, False])
def test_a_move_and_an_action_go_together_in_one_turn(ada, move, moves_first):
    ada.do("init Ada 9", "init Post 1", "fight")
    attack = "attack Ada Post dice=2"
    for line in (move, attack) if moves_first else (attack, move):
        assert not ada.do(line).remarks


def test_one_who_has_moved_is_no_longer_yet_to_act(ada):
    ada.do("init Ada 9", "init Post 1", "fight")
    # A 13 hits Hit Class 12 only without the -2 for attacking someone quicker who has yet to act.
    assert ada.loss("Ada", "rush Ada Post dice=13,2") == 2
    assert ada.table.format_needed() == 2
    ada.do("end")
    assert ada.table.roster()[0].moved == 0


@pytest.mark.parametrize("first", ["attack Ada Post dice=2", "run Ada"])
def test_a_second_action_is_warned_of_on_any_turn(ada, first):
    ada.do("init Ada 1", "init Post 9", "fight")
    assert not ada.do(first).remarks
    assert "Ada's second action" in ada.do("run Ada").remarks[0]
