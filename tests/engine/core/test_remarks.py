"""Whatever is typed is used, refused, or said to have had no effect."""

import pytest

from tests.player import Player

SCORES = "toughness=12 dexterity=12 mind=12 spirit=12 luck=12 hp=30"
CASTS = {
    "generic": ["add Ann hp=30 side=party", "add Foe hp=30", "count Ann ki 3 max=3"],
    "wrm": [
        "pc Ann warrior=2 rogue=4 mage=4 skills=Thaumaturgy,Swords,Bows talent=Hunter",
        "add Foe hp=30",
        "give Ann frostburn",
    ],
    "empress": [
        f"pc Ann class=sorcerer {SCORES}",
        "add Foe hp=30",
        "spell Glow level=1",
        "spell Bolt level=1 save=dexterity damage=d6",
        "spell Hum level=1",
        "give Ann Glow",
        "give Ann Bolt",
    ],
    "astral": ["wizard Ann rank=40"],
}


@pytest.fixture
def gm(game):
    with Player(game) as player:
        player.do(*CASTS[game])
        yield player


@pytest.mark.parametrize(
    ("game", "line", "said"),
    [
        ("generic", "hurt Foe 2-8", '"2-8" is read as 2d4.'),
        ("generic", "heal Foe 7 (2d6)", "is read as 2d6."),
        ("generic", "set Foe damage=1-6", "is read as d6."),
        ("generic", "prepare Den Rat hp=45/45", "is read as 45."),
        ("generic", "set Ann hp=12/12", "is read as 12."),
        ("wrm", 'set Foe hp="2 (1d4)"', "is read as 2."),
        ("empress", "pc Bo level=0 toughness=9 dexterity=9 mind=9 spirit=9 luck=9 hp=4/4", "is read as 4."),
        ("generic", "effect Foe burning hurts=1-4", "is read as d4."),
        ("generic", "add Rat hp=d4-3 dice=1", "= -2 for hit points, which counts as 1."),
        ("generic", "effect Foe odd on=save", "on= had no effect"),
        ("generic", "effect Foe odd every=2r", "every= had no effect"),
        ("generic", "count Ann ki +2", "past its maximum of 3"),
        ("generic", "set Ann max-hp=5", "fall to that maximum, from 30"),
        ("wrm", "add Rat damage=1-6", "is read as d6."),
        ("wrm", "check Ann mage dl=7 their=rogue", "their= had no effect"),
        ("wrm", "check Ann mage dl=7 skill=Bows auto=yes result=failure", "result= had no effect"),
        ("wrm", "cast Ann frostburn Foe gate=north", "gate= had no effect"),
        ("wrm", "hazard Foe fire yards=3", "yards= had no effect"),
        ("wrm", "fate Ann detail a rope on=damage", "on= had no effect"),
        ("wrm", "set Ann mana=99", "past its maximum of 8"),
        ("empress", "save Foe mind dc=10 damage=3-18", "is read as 3d6."),
        ("empress", "spell Bolt damage=2-12", "is read as 2d6."),
        ("empress", "fatigue Ann mind 1-4", "is read as d4."),
        ("empress", "cast Ann Glow blood=yes mod=2 result=failure", "mod= and result= had no effect"),
        ("empress", "cast Ann Bolt Foe blood=yes dc=15", "dc= had no effect"),
        ("empress", "cast Ann Bolt Foe blood=yes first=mind", "first= had no effect"),
        ("empress", "cast Ann Bolt Foe slow=yes wait=no mod=2", "the roll is made later"),
        ("empress", "learn Ann Hum wait=no result=success", "the roll is made later"),
        ("empress", "learn Ann Hum way=free mod=1", "mod= had no effect"),
        ("empress", "cantrip Ann Foe 1 way=banked wait=no mod=1", "the roll is made later"),
        ("empress", "save Foe mind dc=10 damage=3 as=loss", "as= had no effect"),
        ("empress", "attack Foe Ann resist=mind", "resist= had no effect"),
        ("empress", "order fixed disarray=foes", "disarray= had no effect"),
        ("empress", "mark Ann code=yes", "code= had no effect"),
        ("empress", "afflict Foe Bane kind=poison saves=2", "saves= had no effect"),
        ("empress", "afflict Foe Pox kind=disease unavoidable=yes mod=2", "mod= had no effect"),
        ("empress", "spell Glow half=yes", "half= does nothing until"),
        ("astral", "wizard Bo rank=40 magic=150", "200 Magic Points, not 150"),
        ("astral", "archmage Ann rank=35 peak=36", "peak= had no effect"),
    ],
)
def test_the_reply_says_how_a_command_was_taken_and_the_log_does_not(gm, line, said):
    reply = gm.do(line)
    (remark,) = reply.remarks
    assert said in remark
    assert reply.text.endswith(remark)
    assert remark not in gm.do("log").text


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("generic", "effect Foe odd mod=1 on=save hurts=d4 every=2r"),
        ("generic", "effect Foe odd on=rolls"),
        ("generic", "hurt Foe 12-3"),
        ("empress", "cast Ann Bolt Foe blood=yes mod=2 result=failure"),
    ],
)
def test_nothing_is_said_when_all_is_used(gm, line):
    assert gm.do(line).remarks == ()


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_hit_points_and_damage_as_printed_in_every_game(gm):
    gm.do('add Ghoul hp="22 (5d8)"', "hurt Ghoul 2-8 dice=1,3")
    assert gm.fields("Ghoul", "hp", "max_hp") == (18, 22)
    assert "at most 1,000,000" in gm.refused("add Titan hp=1000001")


@pytest.mark.parametrize("game", ["generic"])
class TestAnyGame:
    def test_a_roll_is_arithmetic(self, gm):
        assert gm.do("roll 1-6").fields["total"] == -5

    def test_a_typographers_minus_works_in_every_number(self, gm):
        gm.do("count Ann ki −1")
        assert gm.table.characters["1"].counters["ki"].count == 2
        assert gm.do("save Ann dc=5 mod=–2 dice=10").fields["total"] == 8
        assert gm.do("roll d6 dice==−2").fields["total"] == -2

    def test_odds_say_what_they_leave_out(self, gm):
        assert "dice given had no effect" in gm.do("odds save Ann dc=5 dice=20").text
        assert "mod=2 had no effect" in gm.do("odds roll d6 mod=2").text

    def test_a_range_that_an_older_table_holds_is_rolled_as_dice(self, gm):
        gm.session.table = gm.table.put(gm.table.characters["2"].but(damage="1-6"))
        gm.do("attack Foe Ann dice=19,4")
        assert gm.fields("Ann", "hp") == 26


@pytest.mark.parametrize("game", ["generic"])
def test_set_takes_the_number_that_a_book_states_and_guesses_at_nothing_else(gm):
    gm.do('set Ann max-hp=45/45 hp="22 (5d8)"')
    assert gm.fields("Ann", "hp", "max_hp") == (22, 45)
    for doubtful in ("30/45", "2-8", "5d8"):
        assert "not a whole number" in gm.refused(f"set Ann hp={doubtful}")
