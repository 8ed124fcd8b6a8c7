def test_w23_any_member_rerolls_the_sides_initiative_once(yard):
    yard.pc()
    yard.pc("Bo")
    yard.do("fight dice=3,3,1,4", "fate Bo reroll dice=6")
    assert (yard.fields("Ada", "init"), yard.fields("Post", "init"), yard.fields("Bo", "fate")) == (6, 4, 2)
    assert "one point" in yard.refused("fate Ada reroll")


def test_w23_a_rerolled_initiative_that_ties_is_rolled_again_by_both(yard):
    yard.pc()
    yard.do("fight dice=1,4", "fate Ada reroll dice=4,5,2")
    assert (yard.fields("Ada", "init"), yard.fields("Post", "init")) == (5, 2)


def test_w23_initiative_stands_once_someone_has_acted(yard):
    yard.pc()
    yard.do("fight dice=1,4", "attack Post Ada dice=1,1")
    assert "has acted" in yard.refused("fate Ada reroll on=initiative")


def test_w23_sixth_sense_is_rerolled(yard):
    yard.pc(talent="sixth-sense")
    yard.do("ambush foes dice=1", "fate Ada reroll dice=4")
    assert yard.state["turn"] == "Ada"


def test_w23_potions_are_rerolled_and_an_advance_is_not(wrm):
    wrm.pc()
    wrm.do("advance Ada hp dice=1")
    assert "no roll" in wrm.refused("fate Ada reroll")
    wrm.do("set Ada hp=1 mana=0", "give Ada healing-potion", "give Ada mana-potion")
    wrm.do("use Ada healing dice=1", "fate Ada reroll on=healing dice=5")
    wrm.do("use Ada mana dice=4", "fate Ada reroll dice=2")
    assert wrm.fields("Ada", "hp", "mana", "fate") == (6, 2, 1)


def test_w23_the_die_of_a_flash_is_rerolled(yard):
    yard.pc(more="buy=magic-light")
    yard.do("cast Ada magic-light Post burn=1 into=flash dice=5,1")
    assert "5 rounds" in yard.do("fate Ada reroll on=duration dice=5").text


def test_w22_fate_turns_no_fall(wrm):
    wrm.pc()
    wrm.do("hazard Ada fall yards=6 dice=5,5")
    assert not wrm.hints()
    assert "no hazard" in wrm.refused("fate Ada ignore")
