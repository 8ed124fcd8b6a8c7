from random import Random

import pytest

from engine.tracker.forecast.trial import Trial
from saves.exchange.importing import import_file
from tests.engine.tracker.test_neutrals import HEROES
from tests.player import Player

MILL = """# The Mill

## 1. Yard
Hens scratch about in the mud by the gate.

## 2. Cellar
Water drips behind the heaped sacks of flour.

## 3. Loft
Dust hangs in the light under the rafters.
"""


def take_up(gm, tmp_path, text=MILL):
    path = tmp_path / "mill.md"
    path.write_text(text)
    import_file(gm.session, path)


@pytest.fixture(params=list(HEROES))
def yard(request, tmp_path):
    """Ada and the neutral Miller in the yard, in each game."""
    with Player(request.param) as gm:
        gm.do(HEROES[request.param])
        take_up(gm, tmp_path)
        gm.do("enter Yard", "add Miller hp=20 side=neutral")
        yield gm


def players_view(gm):
    return gm.do("show players").fields["state"]


def in_sight(gm):
    return [who["name"] for who in players_view(gm)["characters"]]


def test_a_neutral_waits_at_their_place_and_is_there_on_return(yard):
    yard.do("enter Cellar")
    assert (in_sight(yard), yard.fields("Miller", "waits_at")) == (["Ada"], "1. Yard")
    yard.reopen()
    yard.do("enter Loft", "enter Yard")
    assert in_sight(yard) == ["Ada", "Miller"]


def test_players_learn_nothing_of_one_who_is_away(yard):
    yard.do("effect Miller Drunk for=10min", "enter Cellar")
    told = len(players_view(yard)["log"])
    yard.do("hurt Miller 15", "stay Miller at=Loft", "side Miller foes", "wait 1h")
    assert not any("Miller" in line or "Loft" in line for line in players_view(yard)["log"][told:])


def test_one_who_travels_comes_along_until_they_stop(yard):
    yard.do("travel Miller", "enter Cellar")
    assert in_sight(yard) == ["Ada", "Miller"]
    yard.do("travel Miller no", "enter Loft")
    assert yard.fields("Miller", "waits_at") == "2. Cellar"


def test_foes_left_behind_stay_out_of_the_next_fight_and_the_fallen_keep_their_place(yard):
    yard.do("add Thug x2 hp=9", 'set "Thug 2" hp=0', "enter Cellar", "add Newt", "fight")
    assert sorted(yard.state["order"]) == ["Ada", "Newt"]
    assert yard.refused("clear") == "No foe is down."
    yard.do("end", "enter Yard")
    assert in_sight(yard) == ["Ada", "Miller", "Thug 1", "Thug 2"]


def test_foes_who_are_still_fighting_give_chase(yard):
    yard.do("add Thug", "fight", "enter Cellar")
    assert in_sight(yard) == ["Ada", "Thug"]


def test_one_who_is_away_cannot_be_attacked_until_fetched(yard):
    yard.do("enter Cellar")
    assert "Miller is not here" in yard.refused("attack Ada Miller")
    yard.do("fetch Miller", "attack Ada Miller result=failure")
    assert yard.fields("Miller", "side") == "foes"


def test_people_keep_their_place_when_it_is_renamed(yard, tmp_path):
    yard.do("enter Cellar")
    take_up(yard, tmp_path, MILL.replace("1. Yard", "9. Farmyard"))
    yard.do("enter Farmyard")
    assert in_sight(yard) == ["Ada", "Miller"]


def test_people_are_found_by_name_place_or_note(yard):
    yard.do("note owes the baron about=Miller secret=yes", "enter Cellar", "add Cook side=neutral")
    for words in ("mill", "yard", "BARON owes"):
        assert yard.do(f"people {words}").text == "Miller (neutral): 1. Yard\n  owes the baron"
    assert [person["name"] for person in yard.do("people").fields["people"]] == ["Cook", "Miller"]
    assert yard.do("people ada").text == "Ada (of the party): Here"


def test_regard_is_kept_while_they_wait():
    with Player("empress") as gm:
        gm.do(HEROES["empress"], "add Miller side=neutral", "react Ada Miller dice=1", "stay Miller at=Mill")
        assert gm.do("people").text == "Miller (neutral): Mill\n  Regard: -3 for Ada"


def test_leaving_on_ones_own_turn_passes_it_on(trio):
    trio.do("stay Ada at=Inn")
    assert (trio.state["turn"], trio.state["order"]) == ("Bo", ["Bo", "Orc"])
    trio.do("fetch Ada dice=1")
    assert trio.state["order"] == ["Bo", "Orc", "Ada"]


def test_in_an_adventure_an_encounter_brings_only_its_own_foes(yard):
    yard.do("add Thug", "prepare Nest Newt", "start Nest")
    assert sorted(yard.state["order"]) == ["Ada", "Newt"]
    yard.do("undo", "start Nest alone=no")
    assert sorted(yard.state["order"]) == ["Ada", "Newt", "Thug"]


def test_without_an_adventure_a_plain_start_keeps_its_first_meaning(gm):
    gm.do("add Ada side=party", "add Thug x2", 'set "Thug 2" hp=0', "prepare Nest Newt", "start Nest")
    assert sorted(gm.state["order"]) == ["Ada", "Newt", "Thug 1", "Thug 2"]
    assert gm.table.format_needed() == 1
    gm.do("undo", "start Nest alone=yes clear=yes")
    assert sorted(gm.state["order"]) == ["Ada", "Newt"]
    assert [who["name"] for who in gm.state["characters"]] == ["Ada", "Thug 1", "Newt"]


def test_an_encounter_of_neutrals_starts_no_fight(yard):
    yard.do("prepare Market Pedlar x2 side=neutral", "start Market")
    assert (yard.state["round"], len(in_sight(yard))) == (0, 4)


def test_a_forecast_leaves_out_neutrals_and_foes_elsewhere_and_averages_a_rolled_count(yard):
    yard.do("add Thug", "stay Thug at=Loft", "prepare Nest Newt x2d4")
    trial = Trial(yard.table, yard.session.context(), "Nest", {})
    assert trial.counts == {"Newt": 5}
    assert len(trial.table.fighters()) == 6
    random = Random(1)
    assert trial.fight(lambda sides: random.randint(1, sides)).won is not None
