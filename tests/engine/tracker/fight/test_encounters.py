from tests.engine.tracker.reading import names, now


def test_preparing_brings_nobody_and_one_action_starts_the_fight(gm):
    gm.do("prepare Camp Goblin x2 init=4", "prepare camp Chief hp=15 init=9 hidden=yes")
    assert names(gm) == []
    gm.do("start camp")
    assert gm.state["order"] == ["Chief", "Goblin 1", "Goblin 2"]
    assert gm.fields("Chief", "hp", "hidden") == (15, True)
    gm.do("undo")
    assert names(gm) == [] and now(gm) == (0, None)


def test_playing_never_alters_the_template(gm):
    listed = gm.do("prepare Nest Rat x2 hp=d6 init=1", "encounters").text
    gm.do(
        "start Nest dice=2,3",
        "hurt r1 1",
        "set r2 attack=9",
        "effect foes prone",
        "end",
        "start Nest dice=5,6,*",
    )
    assert gm.do("encounters").text == listed
    assert gm.fields("Rat 3", "hp", "effects") == (5, []) and gm.fields("Rat 4", "hp", "attack") == (6, 0)


def test_an_encounter_joins_a_fight_without_moving_the_turn(trio):
    trio.do("prepare Pack Wolf init=20", "prepare Pack Bear init=5", "next", "start Pack")
    assert now(trio) == (1, "Bo")
    assert (trio.fields("Wolf", "standing"), trio.fields("Bear", "standing")) == ("waiting", "due")


def test_a_line_or_a_whole_encounter_can_be_discarded(gm):
    text = gm.do("prepare Camp Goblin", "prepare Camp Ogre", "unprepare Camp 1", "encounters").text
    assert "Ogre" in text and "Goblin" not in text
    gm.refused("unprepare Camp 2")
    gm.do("unprepare Camp")
    gm.refused("start Camp")
