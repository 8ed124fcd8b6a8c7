import pytest

from engine.dice.source import DieWanted, Given


@pytest.fixture
def pair(gm):
    gm.do("add Ada hp=20 side=party attack=+3 damage=d8 save=+1", "add Troll hp=20 defense=14")
    return gm


def asked(gm, line, switch=False):
    """Say whose die the app would ask for first, with its real dice switch on or off."""
    try:
        gm.session.run(line, Given((), "ask" if switch else "ask-real"))
    except DieWanted as wanted:
        return wanted.die.who
    return None


def test_an_attack_must_reach_the_defense(pair):
    assert pair.chance("attack Ada Troll") == "1/2"
    assert pair.do("attack Ada Troll dice=10").fields == {"success": False, "total": 13}
    assert pair.do("attack Ada Troll dice=11,5").fields == {"success": True, "total": 14}
    assert pair.fields("Troll", "hp") == 15


def test_attacks_stop_when_the_target_is_down(pair):
    pair.do("set Ada attacks=3", "set Troll hp=6", "attack Ada Troll dice=1,20,6")
    assert pair.fields("Troll", "hp") == 0


def test_modifiers_are_in_rolls_and_odds_by_name(pair):
    pair.do("effect Ada rage mod=2 on=attack", "effect Ada poisoned", "effect Troll prone")
    # d20 + 3 + 2 - 2 + 1 against 14 - 2 needs an 8.
    odds = pair.do("odds attack Ada Troll mod=1")
    roll = pair.do("attack Ada Troll mod=1 dice=8,1")
    assert odds.fields["chance"] == "13/20" and roll.fields == {"success": True, "total": 12}
    for reply in (odds, roll):
        assert "rage 2" in reply.text and "poisoned 2" in reply.text


def test_a_modifier_touches_only_what_it_is_on(pair):
    pair.do("effect Ada might mod=4 on=damage", "effect Ada ward mod=2 on=save", "effect Ada hasted")
    assert (pair.chance("attack Ada Troll"), pair.chance("save Ada dc=10")) == ("1/2", "7/10")
    assert "might 4" in pair.do("attack Ada Troll dice=20,1").text and pair.fields("Troll", "hp") == 15
    assert "hasted 4" in pair.do("init Ada dice=10").text and pair.fields("Ada", "init") == 14


def test_a_modifier_ends_with_its_effect(pair):
    pair.do("effect Ada blessed for=1min")
    assert pair.chance("save Ada dc=10") == "13/20"
    pair.do("wait 1min")
    assert pair.chance("save Ada dc=10") == "3/5"


def test_a_called_total_already_includes_the_modifiers(pair):
    pair.do("effect Ada blessed")
    assert pair.do("save Ada dc=18 total=17").fields == {"success": False, "total": 17}
    assert pair.do("attack Ada Troll dice==14,=9").fields == {"success": True, "total": 14}
    assert pair.fields("Troll", "hp") == 11


def test_a_result_can_be_ruled_and_the_log_says_so(pair):
    reply = pair.do("save Ada dc=30 result=success")
    assert reply.fields["success"] and "rule" in reply.text.lower()


@pytest.mark.parametrize(("dice", "die"), [("21", "d20"), ("15", "d8"), ("15,9", "d8"), ("1,1", "d20")])
def test_wrong_faces_are_refused_by_the_dies_name(pair, dice, die):
    assert die in pair.refused(f"attack Ada Troll dice={dice}")


def test_real_dice_follow_the_character_then_the_side_then_the_switch(pair):
    assert [asked(pair, "save all dc=9", switch) for switch in (False, True)] == [None, "Ada"]
    pair.do("side-dice party real", "side-dice foes rolled")
    assert (asked(pair, "save Ada dc=9"), asked(pair, "save Troll dc=9", switch=True)) == ("Ada", None)
    pair.do("own-dice Ada rolled", "own-dice Troll real")
    assert asked(pair, "save all dc=9") == "Troll"


def test_the_dice_of_passing_time_are_the_programs_unless_asked_for(pair):
    pair.do("side-dice party real", "effect Ada burning hurts=d4")
    assert asked(pair, "wait 1r", switch=True) is None
    pair.do("option real-dice-for-time=yes")
    assert asked(pair, "wait 1r") is not None
