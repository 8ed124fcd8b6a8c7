import pytest

from tests.engine.tracker.reading import names


def test_only_a_name_is_needed_and_the_side_is_foes(gm):
    gm.do('add "Bog thing"')
    side, hp, most = gm.fields("Bog thing", "side", "hp", "max_hp")
    assert side == "foes" and hp == most > 0


def test_only_a_whole_name_is_taken_from_the_bestiary_and_given_values_win(gm):
    gm.do("add OGRE attack=+1", "add Ogr hp=2")
    assert gm.fields("Ogre", "hp", "attack", "damage") == (30, 1, "2d6+3")
    assert gm.fields("Ogr", "damage") != "2d6+3"


def test_each_copy_rolls_its_own_hit_points(gm):
    gm.do("add Rat x2 hp=2d4+1 dice=1,2,4,4")
    assert [gm.fields(name, "hp", "max_hp") for name in ("Rat 1", "Rat 2")] == [(4, 4), (9, 9)]


def test_no_number_is_used_twice_even_when_all_have_left(gm):
    gm.do("add Rat x3", 'remove "Rat 3"', "add Rat")
    assert names(gm) == ["Rat 1", "Rat 2", "Rat 4"]
    gm.do("remove foes")
    gm.reopen()
    gm.do("add rat x2")
    assert [name.title() for name in names(gm)] == ["Rat 5", "Rat 6"]


def test_labels_differ_stay_put_and_find_their_owner(gm):
    gm.do("add Goblin x2", "add Guard x2", "add Ghoul x2")
    labels = {who["name"]: who["label"] for who in gm.state["characters"]}
    assert len(set(labels.values())) == 6
    gm.do('remove "Goblin 1"', f"hurt {labels['Guard 2']} 1")
    assert gm.fields("Guard 2", "hp") == 10
    assert all(who["label"] == labels[who["name"]] for who in gm.state["characters"])


def test_an_ambiguous_name_is_refused_with_the_candidates(gm):
    gm.do("add Goblin x2")
    message = gm.refused("hurt gob 1")
    assert "Goblin 1" in message and "Goblin 2" in message


def test_hidden_copies_go_by_letters_and_take_numbers_as_they_are_revealed(gm):
    gm.do("add Rat x2", "add Rat x2 hidden=yes", "add Rat")
    assert names(gm) == ["Rat 1", "Rat 2", "Rat A", "Rat B", "Rat 3"]
    gm.do('reveal "Rat B"', 'reveal "Rat A"')
    assert names(gm) == ["Rat 1", "Rat 2", "Rat 5", "Rat 4", "Rat 3"]


def test_a_copy_that_hides_again_keeps_its_number(gm):
    gm.do("add Rat x2", 'hide "Rat 1"', "reveal r1")
    assert names(gm) == ["Rat 1", "Rat 2"]


def test_renaming_keeps_the_turn_and_refuses_a_name_in_use(trio):
    trio.do("rename Ada Zed")
    assert (trio.state["turn"], trio.state["order"]) == ("Zed", ["Zed", "Bo", "Orc"])
    trio.refused("rename Zed bo")


def test_clearing_takes_only_defeated_foes(trio):
    trio.do("add Wolf init=1", "hurt Bo,Orc 99", "clear")
    assert names(trio) == ["Ada", "Bo", "Wolf"]


@pytest.mark.parametrize("line", ["add", "add Rat x0", "add Rat x501", "add Rat hp=lots", "add Rat side=us"])
def test_a_bad_newcomer_is_refused(gm, line):
    gm.refused(line)


def test_ac_is_another_word_for_defense(gm):
    gm.do("add Troll ac=15")
    assert gm.fields("Troll", "defense") == 15
    assert "defense= is given twice" in gm.refused("add Imp ac=15 defense=12")


def test_the_summary_leaves_out_fallen_foes(gm):
    gm.do("add Ada hp=5 side=party", "add Rat x3 hp=2", 'hurt "Rat 1" 2')
    assert gm.session.game.summary(gm.table).endswith("1 in the party, 2 foes")


def test_the_summary_gives_away_nobody_who_is_hidden(gm):
    gm.do("add Ada hp=5 side=party", "add Rat hp=2", "add Lurker hp=2", "hide Lurker")
    assert gm.session.game.summary(gm.table).endswith("1 in the party, 1 foe")
    gm.do("init Ada 20", "init Lurker 10", "init Rat 5", "fight", "next")
    assert gm.table.actor.name == "Lurker"
    assert gm.session.game.summary(gm.table).endswith("round 1, Ada's turn")
