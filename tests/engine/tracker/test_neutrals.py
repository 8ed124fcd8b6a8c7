import pytest

from engine.tracker.views import players
from tests.player import Player

HEROES = {
    "generic": "add Ada hp=30 side=party",
    "wrm": "pc Ada warrior=4 rogue=3 mage=3 skills=Swords,Athletics,Awareness talent=Leadership",
    "empress": "pc Ada class=warrior toughness=12 dexterity=12 mind=12 spirit=12 luck=12 hp=8",
}


@pytest.fixture(params=list(HEROES))
def mill(request):
    """Ada, an Orc and the neutral Miller, in each game."""
    with Player(request.param) as gm:
        gm.do(HEROES[request.param], "add Orc hp=90", "add Miller hp=90 side=neutral")
        yield gm


def order(gm):
    return sorted(gm.state["order"])


def test_a_neutral_rolls_no_initiative_and_takes_no_turn_in_any_round(mill):
    mill.do("fight", "add Cook side=neutral")
    for _ in range(5):
        assert order(mill) == ["Ada", "Orc"]
        assert mill.state["turn"] in ("Ada", "Orc")
        assert mill.fields("Miller", "init") is None
        mill.do("next")


@pytest.mark.parametrize(
    ("attack", "side"),
    [("Ada Miller", "foes"), ("Orc Miller", "party"), ("Miller Orc", "party"), ("Miller Ada", "foes")],
)
def test_an_attack_draws_a_neutral_in_against_the_other(mill, attack, side):
    mill.do("fight", f"attack {attack} result=failure")
    assert mill.fields("Miller", "side") == side
    assert order(mill) == ["Ada", "Miller", "Orc"]
    assert mill.fields("Miller", "init") is not None
    mill.do("undo")
    assert order(mill) == ["Ada", "Orc"]


def test_a_quarrel_between_neutrals_and_plain_damage_draw_nobody_in(mill):
    mill.do("add Cook side=neutral", "fight", "attack Cook Miller result=failure", "hurt neutrals 1")
    assert order(mill) == ["Ada", "Orc"]


@pytest.mark.parametrize("line", ["side Miller party", "set Miller side=foes"])
def test_the_gm_draws_a_neutral_in(mill, line):
    mill.do("fight", line)
    assert order(mill) == ["Ada", "Miller", "Orc"]
    assert mill.fields("Miller", "init") is not None


def test_one_who_turns_neutral_on_their_turn_passes_it_on_and_ends_what_waited_for_them(trio):
    trio.do("effect Bo Shaken until=Ada", "side Ada neutral")
    assert (trio.state["turn"], trio.state["order"]) == ("Bo", ["Bo", "Orc"])
    trio.do("next", "next")
    assert trio.fields("Bo", "effects") == []


def test_players_see_a_neutral_without_numbers(mill):
    mill.do("hurt Miller 7")
    view = mill.session.run("show players").fields["state"]
    miller = view["characters"][-1]
    assert (miller["name"], miller["side"], "hp" in miller) == ("Miller", "neutral", False)
    assert not any("83" in line or "90" in line for line in view["log"])


@pytest.mark.parametrize("line", ["act Miller", "move Miller up", "init Miller 4"])
def test_a_neutral_has_no_place_in_the_order_to_change(mill, line):
    mill.do("fight")
    assert mill.refused(line) == "Miller is neutral. Draw them in on a side first."


def test_a_rolled_count_takes_the_first_dice(gm):
    gm.do("add Rat x2d4 hp=d4 dice=1,2,4,3,2")
    rats = [(who["name"], who["hp"]) for who in gm.state["characters"]]
    assert rats == [("Rat 1", 4), ("Rat 2", 3), ("Rat 3", 2)]


def test_a_count_may_come_to_nobody(gm):
    gm.do("add Rat xd4-2 dice=2")
    assert gm.state["characters"] == []


@pytest.mark.parametrize(
    ("count", "fault"), [("x6d100", "at most 500"), ("xd4-4", "never"), ("x2d", "count")]
)
def test_a_count_that_cannot_be_used_is_refused(gm, count, fault):
    assert fault in gm.refused(f"add Rat {count}")


def test_an_encounter_rolls_its_count_at_each_start(gm):
    gm.do("prepare Nest Rat xd4 hp=2 init=1", "start Nest dice=3", "end", "remove foes", "start Nest dice=1")
    assert gm.state["order"] == ["Rat 4"]


@pytest.mark.parametrize(
    "line",
    [
        "add Cook side=neutral",
        "prepare Nest Rat xd4",
        "prepare Inn Cook side=neutral",
        "side-dice neutral real",
    ],
)
def test_what_the_first_release_cannot_read_needs_format_2(gm, line):
    assert gm.session.table.format_needed() == 1
    gm.do(line)
    assert gm.session.table.format_needed() == 2


def test_a_damaging_spell_draws_a_neutral_in():
    with Player("wrm") as gm:
        gm.do(HEROES["wrm"], "give Ada firebolt", "add Miller hp=90 side=neutral")
        gm.do("cast Ada firebolt Miller result=success")
        assert gm.fields("Miller", "side") == "foes"
    with Player("empress") as gm:
        gm.do(HEROES["empress"].replace("warrior", "sorcerer"), "give Ada magic-missile force=yes")
        gm.do("add Miller hp=90 side=neutral", "cast Ada magic-missile Miller blood=yes force=yes")
        assert gm.fields("Miller", "side") == "foes"


@pytest.mark.parametrize("way", ["individual", "fixed", "group", "simplified"])
def test_every_order_of_empress_leaves_neutrals_out(way):
    with Player("empress") as gm:
        gm.do(HEROES["empress"], "add Orc", "add Miller side=neutral", f"order {way}", "fight")
        gm.do("next", "next", "next")
        assert (order(gm), gm.fields("Miller", "init")) == (["Ada", "Orc"], None)


def test_an_ambush_leaves_neutrals_out_and_fate_amends_the_attack_that_drew_one_in():
    with Player("wrm") as gm:
        gm.do(HEROES["wrm"], "add Orc", "add Miller hp=90 side=neutral", "ambush party")
        assert gm.fields("Miller", "init") is None
        gm.do("attack Ada Miller dice=1,*", "fate Ada plus")
        assert order(gm) == ["Ada", "Miller", "Orc"]
        assert gm.fields("Miller", "init") == gm.fields("Orc", "init")


def test_a_foe_who_gives_up_and_then_changes_sides_goes_with_the_new_side():
    with Player("wrm") as gm:
        gm.do(HEROES["wrm"], "add Orc x2", "fight dice=6,1", 'side "Orc 2" neutral', 'side "Orc 2" party')
        assert gm.fields("Orc 2", "init") == 6


def test_a_hostile_spell_with_no_damage_draws_a_neutral_in():
    with Player("wrm") as gm:
        gm.do(HEROES["wrm"], "give Ada stasis", "add Miller side=neutral", "set Ada max-mana=20 mana=20")
        gm.do("cast Ada stasis Miller result=success")
        assert gm.fields("Miller", "side") == "foes"


@pytest.mark.parametrize(("spell", "side"), [("sleep", "foes"), ("charm-person", "neutral")])
def test_in_empress_a_spell_for_foes_draws_a_neutral_in_unless_it_is_a_charm(spell, side):
    with Player("empress") as gm:
        gm.do(HEROES["empress"].replace("warrior", "sorcerer"), f"give Ada {spell} force=yes")
        gm.do("set Ada max-hp=90 hp=90", "add Miller side=neutral")
        gm.do(f"cast Ada {spell} Miller blood=yes force=yes")
        assert gm.fields("Miller", "side") == side


@pytest.mark.parametrize(
    ("target", "result", "favors"),
    [
        ("Orc", "success", "party"),
        ("Orc", "failure", "foes"),
        ("Ada", "success", "foes"),
        ("Cook", "success", None),
    ],
)
def test_a_neutrals_roll_favors_the_side_that_it_helps(target, result, favors):
    with Player("generic") as gm:
        gm.do(HEROES["generic"], "add Orc hp=90", "add Miller side=neutral", "add Cook hp=90 side=neutral")
        gm.do(f"attack Miller {target} result={result}")
        assert players.view(gm.scene)["last_roll"]["favors"] == favors
