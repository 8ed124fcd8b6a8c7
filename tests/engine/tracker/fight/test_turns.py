from tests.engine.tracker.reading import names, now, turns


def test_an_empty_fight_is_refused_plainly(gm):
    assert "nobody" in gm.refused("fight").lower()
    for line in ("next", "end", "delay"):
        assert "fight" in gm.refused(line)


def test_a_fight_rolls_only_for_those_with_no_initiative_and_zero_is_one(gm):
    gm.do("add Ada init=0", "add Goblin", "add Ogre", "fight dice=5,9")
    assert [who["init"] for who in gm.state["characters"]] == [0, 7, 8]
    assert gm.state["order"] == ["Ogre", "Goblin", "Ada"]


def test_initiative_is_typed_or_rolled_singly_or_together(gm):
    gm.do("add Rat x2", "init foes dice=4,15")
    assert [who["init"] for who in gm.state["characters"]] == [4, 15]
    gm.do("init foes together=yes dice=11")
    assert [who["init"] for who in gm.state["characters"]] == [11, 11]
    gm.do("init r1 -2", "init r2 d6+1 dice=3")
    assert [who["init"] for who in gm.state["characters"]] == [-2, 4]


def test_group_initiative_rolls_once_for_copies(gm):
    gm.do("option group-initiative=yes", "add Ada side=party", "add Goblin x3", "fight dice=5,10")
    assert [who["init"] for who in gm.state["characters"]] == [5, 12, 12, 12]


def test_initiative_can_be_rolled_again_each_round(trio):
    trio.do("option initiative-each-round=yes", "next", "next", "next dice=1,10,20")
    assert now(trio) == (2, "Orc") and turns(trio, 2) == ["Bo", "Ada"]


def test_ties_keep_the_order_of_arrival_until_moved_and_that_order_lasts(gm):
    gm.do("add Cy init=5", "add Ada init=5", "add Bo init=5", "fight")
    assert gm.state["order"] == ["Cy", "Ada", "Bo"]
    gm.do("move Bo up", "end")
    gm.reopen()
    gm.do("fight dice=8,8,8")
    assert gm.state["order"] == ["Cy", "Bo", "Ada"]


def test_nobody_moves_past_either_end(trio):
    trio.refused("move Ada up")
    trio.refused("move Orc down")


def test_one_moved_above_the_present_turn_waits(trio):
    trio.do("next", "move Orc up")
    assert trio.fields("Orc", "standing", "init") == ("waiting", 6) and now(trio) == (1, "Bo")
    assert turns(trio, 3) == ["Ada", "Orc", "Bo"]


def test_one_who_has_acted_is_marked_and_gets_no_second_turn_by_moving_down(trio):
    trio.do("next", "init Ada 1")
    assert [who["standing"] for who in trio.state["characters"]] == ["acted", "acting", "due"]
    assert turns(trio, 2) == ["Orc", "Bo"]


def test_moving_the_one_acting_down_skips_nobody(trio):
    trio.do("move Ada down", "move Ada down")
    assert now(trio) == (1, "Ada") and turns(trio, 3) == ["Bo", "Orc", "Bo"]


def test_removing_several_passes_the_turn_over_them_all(trio):
    trio.do("remove Ada,Bo")
    assert now(trio) == (1, "Orc")


def test_one_who_delayed_goes_ahead_of_the_one_acting_and_keeps_that_place(trio):
    trio.do("delay")
    assert now(trio) == (1, "Bo") and trio.fields("Ada", "standing") == "delaying"
    trio.do("next", "act Ada")
    assert now(trio) == (1, "Ada") and turns(trio, 4) == ["Orc", "Bo", "Ada", "Orc"]


def test_a_delayed_turn_lapses_at_the_next(trio):
    trio.do("delay")
    assert turns(trio, 3) == ["Orc", "Ada", "Bo"]
    assert "acted" in trio.refused("act Ada")


def test_a_turn_delayed_into_the_next_round_is_not_followed_by_another(trio):
    trio.do("next", "next", "delay", "act Orc")
    assert now(trio) == (2, "Orc") and turns(trio, 3) == ["Ada", "Bo", "Orc"] and trio.state["round"] == 3


def test_a_second_turn_can_be_forced_and_the_log_says_so(trio):
    trio.do("next")
    trio.refused("act Ada")
    assert "Forced" in trio.do("act Ada force=yes").text
    assert now(trio) == (1, "Ada") and turns(trio, 2) == ["Bo", "Orc"]


def test_one_who_sits_out_stays_at_the_table_and_out_of_the_fight(trio):
    trio.do("sit-out Ada")
    assert now(trio) == (1, "Bo") and trio.state["order"] == ["Bo", "Orc"]
    trio.do("hurt party 1")
    assert (trio.fields("Ada", "hp"), trio.fields("Bo", "hp")) == (20, 19)
    trio.do("rejoin Ada")
    assert turns(trio, 2) == ["Orc", "Ada"]


def test_no_initiative_is_rolled_for_one_who_sits_out_until_they_rejoin(gm):
    gm.do("add Ada side=party", "add Bo side=party", "sit-out Ada", "fight dice=10", "rejoin Ada dice=4")
    assert turns(gm, 1) == ["Ada"]


def test_ending_clears_initiative_and_keeps_wounds_and_foes(trio):
    trio.do("hurt Ada 3", "end")
    assert now(trio) == (0, None) and names(trio) == ["Ada", "Bo", "Orc"]
    assert trio.fields("Ada", "hp", "init") == (17, None)
