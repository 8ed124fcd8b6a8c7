def test_a_familiar_joins_its_masters_side_and_there_is_one_at_a_time(wrm):
    wrm.pc(talent="familiar")
    wrm.do("follower Ada familiar kind=dog name=Pip")
    assert wrm.fields("Pip", "side", "hp", "defense") == ("party", 6, 8)
    assert "has Pip" in wrm.refused("follower Ada familiar")
    wrm.do("hurt Pip 6", "follower Ada familiar")
    assert wrm.fields("Small cat", "hp") == 5


def test_a_follower_needs_the_talent(wrm):
    wrm.pc()
    assert wrm.refused("follower Ada henchman") == "Ada lacks the talent Henchman."


def test_a_knights_troops_join_the_fight_with_their_side(wrm):
    wrm.pc()
    wrm.do("add Knight", "fight dice=5,2", "follower Knight troops x3", "follower Knight henchman")
    assert wrm.fields("Soldier 3", "side", "init") == ("foes", 2)
    assert wrm.fields("Commoner", "side") == "foes"


def test_the_follower_of_one_who_is_hidden_is_hidden(wrm):
    wrm.do("add Priest hidden=yes", "follower Priest henchman")
    assert all(who.hidden for who in wrm.table.roster())
