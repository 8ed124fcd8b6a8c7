def test_a_spent_action_is_refused_until_it_recharges_at_its_owners_turn(lair):
    lair.do("fight", "next", "use Drake Breath Ada")
    assert "recharges, on 5" in lair.refused("use Drake Breath Ada")
    lair.do("next", "next", "next dice=4")
    assert "attack Drake with=Breath" not in lair.hinted_lines()
    lair.do("next", "next", "next dice=5")
    assert lair.hinted_lines() == ["attack Drake with=Breath", "use Drake Roar"]


def test_a_turn_that_is_resumed_does_not_roll_again(lair):
    lair.do("fight", "next", "use Drake Breath Ada", "act Bo")
    assert "Breath" not in lair.do("next").text
    assert lair.table.actor.name == "Drake"


def test_legendary_actions_and_the_reaction_are_offered_on_others_turns_and_refill(lair):
    lair.do("fight")
    assert lair.hinted_lines() == ["attack Drake with=Tail", "use Drake Parry"]
    lair.do("use Drake Tail Ada", "use Drake Parry")
    assert lair.hinted_lines() == []
    assert "1 legendary action left" in lair.refused("use Drake Tail Ada")
    assert "reaction is spent" in lair.refused("use Drake Parry")
    lair.do("next", "next")
    assert lair.hinted_lines() == ["attack Drake with=Tail", "use Drake Parry"]


def test_the_number_of_legendary_actions_can_be_set(lair):
    lair.do("set Drake legendary=4", "use Drake Tail Ada", "use Drake Tail Ada")
    assert "0 legendary actions left" in lair.refused("use Drake Tail Ada")


def test_only_an_action_proper_uses_up_the_turn(lair):
    lair.do("action Ada Dash kind=bonus uses=1 refill=turn", "action Ada Blast uses=1", "fight")
    lair.do("use Ada Dash")
    assert "use Ada Blast" in lair.hinted_lines()
    lair.do("attack Ada Drake")
    assert "use Ada Blast" not in lair.hinted_lines()
    lair.do("next", "next", "next")
    assert "use Ada Dash" in lair.hinted_lines()


def test_the_end_of_a_fight_gives_back_all_but_what_needs_sleep(lair):
    lair.do("fight", "use Drake Breath Ada", "use Drake Parry", "use Drake Roar", "use Drake Roar", "end")
    assert lair.fields("Drake", "used") == {"roar": 2}
    assert "until they sleep" in lair.refused("use Drake Roar")
    lair.do("use Drake Roar force=yes", "sleep", "use Drake Roar")
    assert lair.fields("Drake", "used") == {"roar": 1}


def test_the_gm_can_refill_one_action_or_all(lair):
    lair.do("use Drake Roar", "use Drake Parry", "refill Drake Parry")
    assert lair.fields("Drake", "used") == {"roar": 1}
    lair.do("refill Drake")
    assert lair.refused("refill Drake") == "Nothing is spent."


def test_a_multiattack_goes_on_without_a_part_that_is_spent(lair):
    lair.do("multiattack Drake Breath,Claw", "attack Drake Ada dice=1,1,1,1,1", "attack Drake Ada dice=1")
    assert lair.fields("Ada", "hp") == 37
