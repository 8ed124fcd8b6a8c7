"""Lost turns, forbidden acts, pace, guards against attacks, and what the rounds bring."""

from fractions import Fraction

import pytest

from engine.dice.source import DieWanted, Given
from engine.tracker.forecast.trial import Trial


def start_fight(gm):
    gm.do("order fixed", "fight")
    assert gm.table.actor.name == "Ada"


def test_a_sleeper_loses_turns_and_wakes_when_hurt(gm, under):
    under("Orc", 'helpless = true, ends_on = ["hurt"]')
    start_fight(gm)
    gm.do("next")
    assert (gm.table.actor.name, gm.table.fight.round) == ("Ada", 2)
    assert "Orc cannot act (ward)" in gm.refused("attack Orc Ada")
    assert gm.loss("Ada", "withdraw Ada Orc") == 0
    gm.do("hurt Orc 0")
    assert gm.effects("Orc") == ["ward"]
    gm.do("hurt Orc 1", "next")
    assert gm.table.actor.name == "Orc"


def test_the_helpless_are_easy_to_hit_and_dodge_nothing(gm, under):
    under("Orc", "helpless = true")
    assert gm.total("attack Ada Orc dice=5") == 9
    assert (gm.chance("save Orc dexterity dc=11"), gm.chance("save Orc mind dc=11")) == ("0", "1/2")
    assert gm.fields("Orc", "move") == 0


@pytest.mark.parametrize(
    ("act", "line"),
    [("attack", "attack Ada Orc"), ("move", "run Ada"), ("move", "rush Ada Orc")],
)
def test_a_forbidden_act_is_refused_unless_forced(gm, under, act, line):
    under("Ada", f'cannot = ["{act}"]')
    assert f"Ada cannot {act} (ward)" in gm.refused(line)
    gm.do(f"{line} force=yes")


def test_one_who_cannot_use_weapons_still_has_fists(gm, under):
    gm.pc("Bo")
    gm.do("give Bo dagger")
    under("Bo", 'cannot = ["use weapons"]')
    assert "cannot use weapons" in gm.refused("attack Bo Orc with=dagger")
    assert not gm.passes("attack Bo Orc with=unarmed dice=2")


def test_double_pace_gives_two_actions_and_does_not_stack(gm, under):
    under("Ada", 'pace = "double"')
    under("Ada", 'pace = "double"', name="again")
    assert gm.fields("Ada", "move") == 60
    start_fight(gm)
    for this_round in (1, 2):
        gm.do("attack Ada Orc dice=2")
        assert gm.table.actor.spent < this_round
        gm.do("attack Ada Orc dice=2")
        assert gm.table.actor.spent == this_round
        gm.do("next", "next")


def test_half_pace_acts_every_other_round_and_cancels_double(gm, under):
    under("Ada", 'pace = "half"')
    assert gm.fields("Ada", "move") == 15
    start_fight(gm)
    assert "no action in this round" in gm.do("attack Ada Orc dice=2", "next", "next").text
    assert "every other round" in gm.refused("attack Ada Orc")
    gm.do("next", "next", "attack Ada Orc dice=2")
    under("Ada", 'pace = "double"', name="quick")
    assert gm.fields("Ada", "move") == 30


def test_a_turn_is_rolled_for_as_it_starts(gm, under):
    under("Orc", 'behaves = ["babbles", "wanders off", "acts freely"]')
    start_fight(gm)
    assert "wanders off" in gm.do("next dice=2").text


def test_a_single_deed_takes_no_die(gm, under):
    assert "(flees)" in under("Orc", 'behaves = ["flees"]').text
    start_fight(gm)
    assert "Too many dice" in gm.refused("next dice=1")
    assert "flees" in gm.do("next").text


def test_players_are_not_told_the_name_of_a_secret_effect(gm, under):
    under("Orc", 'sanctuary = "mind"', "secret=yes")
    under("Ada", 'save_ends = "mind", then = { name = "queasy", save = "mind" }', "secret=yes", name="hex")
    gm.do("attack Ada Orc dice=2", "wait 1r dice=19,2")
    events = [event for entry in gm.session.past.standing() for event in entry.events]
    told = " ".join(event.for_players() for event in events if not event.secret)
    assert "Ada" in told
    assert not any(name in told for name in ("ward", "hex", "queasy"))


def test_the_unseen_are_hard_to_hit_until_they_attack(gm, under):
    under("Ada", 'unseen = true, ends_on = ["hostile"]')
    assert gm.total("attack Orc Ada dice=9") == 5
    assert gm.total("attack Ada Orc dice=5") == 7
    assert gm.total("attack Orc Ada dice=9") == 9


def test_some_see_the_unseen(gm, under):
    under("Ada", "unseen = true")
    under("Orc", "sees_unseen = true", name="sight")
    assert (gm.total("attack Orc Ada dice=9"), gm.total("attack Ada Orc dice=9")) == (9, 9)


def test_a_hit_may_find_a_double_and_the_last_ends_it(gm, under):
    under("Ada", 'doubles = "d4"', "dice=2")
    assert gm.chance("attack Orc Ada") == "2/15"
    gm.rolls_next(1)
    assert gm.loss("Ada", "attack Orc Ada dice=15,4") == 4
    assert "Too many dice" in gm.refused("attack Orc Ada dice=15,4,1")
    gm.rolls_next(2)
    assert gm.loss("Ada", "attack Orc Ada dice=5", "attack Orc Ada dice=15,6") == 0
    assert gm.chance("attack Orc Ada") == "1/5"
    assert not gm.passes("attack Orc Ada dice=20")
    assert gm.effects("Ada") == []


def test_luck_that_turns_a_miss_among_doubles_takes_only_the_damage_die(gm, under):
    under("Orc", "doubles = 2")
    gm.rolls_next(1)
    gm.pc("Bo")
    assert gm.loss("Orc", "attack Bo Orc dice=9", "luck Bo 2 dice=2") == 2


def test_with_real_dice_the_die_for_doubles_is_asked_for(gm, under):
    under("Ada", "doubles = 2")
    with pytest.raises(DieWanted) as wanted:
        gm.session.run("attack Orc Ada", Given([15], "ask"))
    assert wanted.value.die.sides == 3


def test_each_attacker_saves_once_against_a_sanctuary(gm, under):
    under("Ada", 'sanctuary = "spirit", ends_on = ["hostile"]')
    gm.do("add Imp hp=5")
    assert gm.chance("attack Orc Ada") == str(Fraction(11, 20) * Fraction(8, 20))
    gm.rolls_next(10)
    assert not gm.passes("attack Orc Ada dice=5")
    assert gm.loss("Ada", "attack Orc Ada dice=15,3") == 3
    start_fight(gm)
    gm.rolls_next(9)
    assert not gm.passes("attack Imp Ada dice=15,3")
    assert gm.table.roster()[2].spent == 0
    assert "Imp cannot attack Ada (ward)" in gm.refused("attack Imp Ada")
    gm.do("attack Ada Orc dice=2")
    assert gm.loss("Ada", "attack Imp Ada dice=15,3") == 3


def test_damage_follows_the_rounds(gm, under):
    under("Orc", 'hurts = ["0", "d4", "2d4", "0"]')
    assert [gm.loss("Orc", f"wait 1r {dice}") for dice in ("", "dice=3", "dice=4,4", "")] == [0, 3, 8, 0]
    assert gm.loss("Orc", "wait 10min") == 0


def test_the_last_damage_repeats_and_has_its_type(gm, under):
    under("Ada,Orc", 'hurts = ["1", "2"], damage_type = "fire"', "for=3r")
    under("Ada", 'ignores = [{ when = ["fire"] }]', name="cool")
    gm.do("wait 1min")
    assert (gm.fields("Ada", "hp"), gm.fields("Orc", "hp")) == (40, 35)


def test_a_save_each_round_ends_it_though_turns_are_lost(gm, under):
    under("Orc", 'loses_turns = true, save_ends = "spirit"')
    start_fight(gm)
    gm.do("next dice=9")
    assert gm.effects("Orc") == ["ward"]
    gm.do("next dice=10", "next")
    assert gm.table.actor.name == "Orc"


def test_rounds_still_pass_when_everyone_has_lost_their_turns(gm, under):
    start_fight(gm)
    under("Ada,Orc", "loses_turns = true", "for=2r")
    gm.do("next")
    assert (gm.table.actor, gm.table.fight.round) == (None, 2)
    gm.do("next")
    assert (gm.table.actor.name, gm.table.fight.round) == ("Ada", 3)


def test_what_follows_an_effect(gm, under):
    then = 'name = "sick", lasts = "d4+1 rounds", hurts = "2", save = "toughness", does.loses_turns = true'
    under("Ada,Orc", f"then = {{ {then} }}", "for=1r")
    gm.do("wait 1r dice=10,9,2")
    assert (gm.effects("Ada"), gm.effects("Orc"), gm.fields("Orc", "hp")) == ([], ["sick"], 38)
    gm.do("wait 2r")
    assert "sick" in gm.refused("run Orc")
    gm.do("wait 1r", "run Orc")


def test_an_effect_may_end_with_the_fight(gm, under):
    under("Ada", 'ends_on = ["fight ends"]')
    start_fight(gm)
    gm.do("end")
    assert gm.effects("Ada") == []


@pytest.mark.parametrize(("pace", "rounds"), [("double", 2), ("", 4), ("half", 7)])
def test_a_forecast_keeps_to_the_pace(gm, under, pace, rounds):
    under("Ada", f'pace = "{pace}"')
    under("Orc", "loses_turns = true", name="frozen")
    gm.do("set Orc hp=24")
    # Every blow is a critical hit for 6.
    result = Trial(gm.table, gm.session.context(), None, {}).fight(lambda sides: sides)
    assert (result.won, result.rounds) == (True, rounds)
