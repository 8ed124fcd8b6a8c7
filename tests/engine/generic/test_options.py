from fractions import Fraction
from itertools import product
from random import Random

import pytest

from engine.tracker.fight.order import in_order
from engine.tracker.forecast.trial import Trial
from tests.player import Player

OPTIONS = ["criticals", "concentration", "death-saves", "morale", "ties-by-bonus"]


@pytest.fixture
def gm():
    """Ada, Bo and Orc in that order, in round 1, with Ada acting."""
    with Player("generic") as player:
        player.do(
            "add Ada hp=20 init=9 side=party damage=d8+3",
            "add Bo hp=20 init=6 side=party",
            "add Orc hp=40 init=3 temper=plain defense=12 save=0",
            "fight",
        )
        yield player


def titles(gm):
    return [hint.title for hint in gm.hints()]


def named(gm, name):
    return next(who for who in gm.table.roster() if who.name == name)


def order(gm):
    return [who.name for who in in_order(gm.table)]


@pytest.mark.parametrize("option", OPTIONS)
def test_each_option_needs_format_2(gm, option):
    assert gm.table.format_needed() == 1
    gm.do(f"option {option}=yes")
    assert gm.table.format_needed() == 2


def test_with_no_option_nothing_is_prompted(gm):
    gm.do("effect Bo concentrating", "hurt Bo 5", "hurt Orc 39", "hurt Ada 20", "next", "next", "next")
    assert (titles(gm), gm.table.actor.name) == ([], "Bo")
    assert "no death saves" in gm.refused("death-save Ada")


def test_a_natural_20_always_hits_and_rolls_its_dice_twice(gm):
    gm.do("option criticals=yes", "set Orc defense=40")
    assert "Critical hit" in gm.do("attack Ada Orc dice=20,2,5").text
    assert gm.fields("Orc", "hp") == 40 - (2 + 5 + 3)


def test_a_called_total_can_be_a_critical(gm):
    gm.do("option criticals=yes", "set Orc defense=40", "set Ada attack=4")
    assert "Critical hit" in gm.do("attack Ada Orc total=24").text


def test_a_natural_1_always_misses(gm):
    gm.do("option criticals=yes", "set Ada attack=30")
    assert "natural 1" in gm.do("attack Ada Orc dice=1").text
    assert gm.fields("Orc", "hp") == 40


def test_only_the_die_that_counts_makes_a_critical(gm):
    gm.do("option criticals=yes")
    assert "Critical" not in gm.do("attack Ada Orc edge=disadvantage dice=20,15,1").text


@pytest.mark.parametrize("defense", [2, 12, 23, 40])
def test_the_odds_of_a_hit_count_criticals(gm, defense):
    gm.do("option criticals=yes", f"set Orc defense={defense}")
    throws = [(max(one, other), d4) for one, other, d4 in product(range(1, 21), range(1, 21), range(1, 5))]
    hits = sum(face == 20 or (face != 1 and face + d4 >= defense) for face, d4 in throws)
    assert gm.chance("attack Ada Orc edge=advantage mod=d4") == str(Fraction(hits, len(throws)))


def test_the_card_counts_criticals_in_the_chance_to_fell(gm):
    gm.do("option criticals=yes", "set Orc hp=12")
    odds = gm.card(named(gm, "Ada")).moves[0].odds(named(gm, "Orc"))
    # Only a critical can deal 12, and 2d8 reaches 9 in 36 ways of 64.
    assert odds == (Fraction(9, 20), Fraction(1, 20) * Fraction(36, 64))


def test_each_blow_calls_for_a_save_against_half_its_damage(gm):
    gm.do("option concentration=yes", "effect Orc concentrating", "hurt Orc 25", "hurt Orc 3")
    assert titles(gm) == ["Orc: Keep concentrating, DC 12, 45%"]
    gm.do("concentrate Orc dice=12")
    assert titles(gm) == ["Orc: Keep concentrating, DC 10, 55%"]
    gm.do("concentrate Orc dice=9")
    assert (titles(gm), gm.fields("Orc", "effects")) == ([], [])


def test_concentration_ends_unrolled_for_one_who_falls(gm):
    gm.do("option concentration=yes", 'effect Bo "Concentrating on a ward"', "hurt Bo 20")
    assert gm.fields("Bo", "effects") == []


def test_a_seat_keeps_its_own_concentration_and_learns_of_no_secret_one(gm):
    gm.do("option concentration=yes", "invite Ann Ada", "effect Ada concentrating secret=yes", "hurt Ada 2")
    assert "concentrat" not in str(gm.session.view("Ann").actions)
    assert "is not concentrating" in gm.refused("concentrate Ada", seat="Ann")
    gm.do("cure Ada concentrating", "effect Ada concentrating", "hurt Ada 2")
    assert any(action.verb == "concentrate" and action.urgent for action in gm.session.view("Ann").actions)
    assert "tries to keep concentrating" in gm.do("concentrate Ada", seat="Ann").text


@pytest.fixture
def dying(gm):
    """It is the turn of Bo, who is dying."""
    gm.do("option death-saves=yes", "hurt Bo 20", "next")
    return gm


def save_each_round(gm, *faces):
    for face in faces:
        gm.do(f"death-save Bo dice={face}", "next", "next", "next")


def test_a_dying_hero_has_a_turn_and_one_save_in_it(dying):
    assert titles(dying) == ["Bo: Death save, DC 10, 55%"]
    dying.do("death-save Bo dice=10")
    assert titles(dying) == []
    assert "has made" in dying.refused("death-save Bo")
    assert "is down" in dying.refused("attack Bo Orc")
    assert "cannot run" in dying.refused("flee Bo")
    tally = {figure.label: figure.value for figure in dying.card(named(dying, "Bo")).pools}
    assert tally == {"Successes": 1, "Failures": 0}


@pytest.mark.parametrize(
    ("faces", "fate"), [((10, 9, 15, 19), "stable"), ((9, 2, 10, 3), "dead"), ((1, 9), "dead")]
)
def test_three_of_a_kind_settle_it_and_end_their_turns(dying, faces, fate):
    save_each_round(dying, *faces)
    dying.reopen()
    assert dying.fields("Bo", "death_saves")["fate"] == fate
    assert dying.table.actor.name != "Bo"


def test_a_natural_20_brings_them_round(dying):
    dying.do("death-save Bo dice=20", "attack Bo Orc dice=1")
    assert (named(dying, "Bo").hp, named(dying, "Bo").death_saves) == (1, None)


@pytest.mark.parametrize("line", ["heal Bo 1", "set Bo hp=3", "option death-saves=no", "side Bo foes"])
def test_healing_ends_the_tally_as_does_leaving_the_rule(dying, line):
    dying.do("death-save Bo dice=2", line)
    assert named(dying, "Bo").death_saves is None


def test_damage_is_a_failure_even_for_the_stable_and_the_dead_stay_dead(dying):
    dying.do("stabilise Bo", "hurt Bo 1")
    assert str(named(dying, "Bo").death_saves) == "dying ✓0 ✗1"
    dying.do("hurt Bo 1", "hurt Bo 1", "heal Bo 5")
    assert (named(dying, "Bo").hp, str(named(dying, "Bo").death_saves)) == (0, "dead")


def test_the_dying_have_turns_when_nobody_else_can_act(dying):
    dying.do("remove Ada,Orc", "death-save Bo dice=5", "next")
    assert (dying.table.fight.round, titles(dying)) == (2, ["Bo: Death save, DC 10, 55%"])


def test_a_seat_rolls_its_own_death_save_and_no_others(dying):
    dying.do("invite Ann Ada", "invite Ben Bo")
    (offered,) = [action for action in dying.session.view("Ben").actions if action.verb == "death-save"]
    assert offered.urgent
    dying.refused("death-save Bo", seat="Ann")
    assert "Bo makes a death save, rolling" in dying.do("death-save Bo", seat="Ben").text
    dying.refused("death-save Bo", seat="Ben")


@pytest.fixture
def band(gm):
    gm.do("option morale=yes", "remove Orc", "add Imp x6 hp=8 init=1")
    return gm


def test_morale_is_due_at_the_first_loss_and_at_half(band):
    assert titles(band) == []
    band.do("hurt i1 8")
    assert titles(band)[0].startswith("Morale (first loss), DC 10, 55%: Imp 2, Imp 3")
    band.do(band.hinted_lines()[0] + " dice=10,9,10,10,10")
    assert (titles(band), band.fields("Imp 3", "waits_at")) == ([], "Fled")
    band.do("hurt i2 8")
    assert band.hinted_lines() == ['morale "Imp 4","Imp 5","Imp 6"']


def test_tempers_bear_on_morale(band):
    band.do("set i2 temper=savage", "set i3 temper=wary", "hurt i1 8")
    assert "Imp 2" not in band.hinted_lines()[0]
    assert band.chance("morale i3") == "9/20"


def test_a_loner_tests_when_half_gone_and_afresh_in_the_next_fight(gm):
    gm.do("option morale=yes", "hurt Orc 20")
    assert titles(gm) == ["Morale (alone and hurt), DC 10, 55%: Orc"]
    gm.do("morale Orc result=success")
    assert titles(gm) == []
    gm.do("end")
    assert named(gm, "Orc").tested == ()


def test_the_computer_rolls_morale_where_its_temper_would_just_run(gm):
    gm.do("option morale=yes", "set Orc temper=wary", "control Orc computer", "hurt Orc 35", "next", "next")
    assert gm.session.game.computer_command(gm.table, gm.session.context()) == "morale Orc"
    gm.do("morale Orc dice=20")
    assert gm.session.game.computer_command(gm.table, gm.session.context()).startswith("attack")


@pytest.mark.parametrize("seed", range(6))
def test_the_computer_ends_a_fight_under_every_option(seed):
    with Player("generic", seed=seed) as gm:
        gm.do("option " + " ".join(f"{option}=yes" for option in OPTIONS))
        gm.do("add Hero x3 side=party hp=6", "add Imp x4 hp=6", "effect h1,i1 concentrating", "fight")
        gm.do("control party computer", "control foes computer")
        for _ in range(400):
            line = gm.session.game.computer_command(gm.table, gm.session.context())
            if line is None:
                break
            gm.do(line)
        assert "The fight is over" in gm.session.game.computer_turn(gm.table, gm.session.context()).idle


def test_the_forecast_ends_and_counts_deaths_by_saves():
    with Player("generic") as gm:
        gm.do("option " + " ".join(f"{option}=yes" for option in OPTIONS))
        gm.do("add Hero x3 side=party hp=9", "add Ogre hp=70 attack=4 temper=savage")
        trial = Trial(gm.table, gm.session.context(), None, {})
        random = Random(1)
        results = [trial.fight(lambda sides: random.randint(1, sides)) for _ in range(40)]
        assert all(result.won is not None for result in results)
        assert any(result.dead for result in results)


def test_ties_go_to_the_higher_bonus_and_the_gms_own_order_lasts():
    with Player("generic") as gm:
        gm.do("option ties-by-bonus=yes", "add Slow init=10", "add Fast init=10 init-bonus=3", "fight")
        assert (order(gm), gm.table.actor.name) == (["Fast", "Slow"], "Fast")
        gm.do("add Fair init=10 init-bonus=1", "add Late init=2 init-bonus=2", "init Late 10")
        assert order(gm) == ["Fast", "Late", "Fair", "Slow"]
        gm.do("move Slow up", "add Last init=10 init-bonus=-1")
        assert order(gm) == ["Fast", "Late", "Slow", "Fair", "Last"]
