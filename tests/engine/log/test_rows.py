"""What each game's events come to in the log, with scripted dice."""

import pytest

from engine.core.check import Term, Throw
from engine.log.entries import amended_by, is_outdated, rows_of
from engine.log.rows import short_dice
from saves.library.samples import samples
from tests.player import Player


def sample(name):
    (found,) = [sample for sample in samples() if sample.name == name]
    player = Player(found.game)
    player.do(*filter(None, found.commands.splitlines()))
    return player


@pytest.fixture
def wrm():
    with sample("The Cold Barrow") as player:
        player.do("add Zombie x4")
        yield player


@pytest.fixture
def empress():
    with sample("The Weeping Pass") as player:
        player.do("add Ogre hp=40")
        yield player


@pytest.fixture
def generic():
    with Player("generic") as player:
        player.do("add Ada side=party hp=20 defense=12 attack=3 damage=d6+1", "add Orc hp=6 defense=13")
        yield player


def last_entry(player):
    return next(player.session.past.standing())


def rows(player, *lines):
    player.do(*lines)
    return rows_of(last_entry(player))


def told(player, *lines):
    return [(row.kind, row.outcome, row.left) for row in rows(player, *lines)]


def test_an_attack_and_its_damage_are_one_row(wrm):
    (row,) = rows(wrm, 'attack "Zombie 1" Mira dice=5,4')
    assert (row.kind, row.outcome, row.left, row.cause) == ("hit", "Mira −4", "7 left", "Zombie 1, bite")
    assert (row.check, row.dice, row.foe) == ("[5]+6 = 11 v 10", "dmg [4]", False)


def test_a_miss_has_its_sum_and_no_remainder(generic):
    (row,) = rows(generic, "attack Ada Orc dice=2")
    assert (row.kind, row.outcome, row.left, row.check) == ("miss", "Orc is missed", "", "[2]+3 =  5 v 13")


def test_a_ruled_hit_does_not_pass_for_a_rolled_one(generic):
    (row,) = rows(generic, "attack Ada Orc result=success dice=2,1")
    assert (row.outcome, row.check) == ("Orc −2", "ruled, at  5 v 13")


def test_a_fall_or_a_death_joins_the_blow(wrm):
    assert told(wrm, "hurt Tam 9") == [("fall", "Tam −9, falls", "")]
    assert told(wrm, 'hurt "Zombie 1" 12') == [("death", "Zombie 1 −12, dies", "")]


def test_a_spell_on_four_targets_is_four_rows(wrm):
    targets = ",".join(f'"Zombie {number}"' for number in range(1, 5))
    burnt = rows(wrm, f"cast Lys Firebolt {targets} dice=3,1,2,2")
    assert [(row.outcome, row.left) for row in burnt] == [(f"Zombie {n} −5", "7 left") for n in range(1, 5)]
    assert {row.cause for row in burnt} == {"Lys, Firebolt, 4 mana, a radius of 3 yards"}
    assert {(row.kind, row.dice) for row in burnt} == {("spell", "dmg [1,2,2]")}


def test_a_failed_spell_says_that_it_cost_nothing(wrm):
    (row,) = rows(wrm, 'cast Lys Firebolt "Zombie 1" mod=-9 dice=1')
    assert (row.kind, row.outcome, row.cause) == ("miss", "Firebolt fails", "Lys, at no cost")


def test_a_bubble_takes_the_blow(wrm):
    wrm.do('cast Lys "Magic Armor" dice=3')
    assert told(wrm, 'attack "Zombie 1" Lys dice=4,3') == [("hit", "Lys's bubble −3", "1 left")]


def test_temporary_hit_points_count_in_the_blow(generic):
    (row,) = rows(generic, "temp Ada 2", "hurt Ada 5")
    assert (row.outcome, row.left, row.cause) == ("Ada −5", "17 left", "2 of it temporary hp")


def test_healing_tells_what_was_gained_and_not_what_was_rolled(generic):
    assert told(generic, "hurt Ada 2", "heal Ada 9") == [("healing", "Ada +2", "20 hp")]


def test_poison_that_holds_is_one_row_with_the_failed_check(wrm):
    wrm.do('hazard Mira "Mild poison" dice=1')
    row = rows(wrm, "wait 1r dice=1")[0]
    assert (row.kind, row.outcome, row.check) == ("condition", "Mira −1", "[1]+5 =  6 v  7")
    assert row.cause.startswith("Mild poison")


def test_fate_outdates_the_miss_and_tells_the_hit(wrm):
    (miss,) = rows(wrm, 'attack Mira "Zombie 1" mod=-3 dice=1')
    missed = last_entry(wrm)
    spent, hit = rows(wrm, "fate Mira plus dice=3")
    amending = last_entry(wrm)
    assert (spent.kind, hit.outcome, hit.check) == ("amendment", "Zombie 1 −3", "[1]+6 =  7 v  7")
    assert is_outdated(miss, missed, amended_by(amending))
    # A second point spent on the same roll outdates this telling, but not the spending.
    assert is_outdated(hit, amending, {missed.number}) and not is_outdated(spent, amending, {missed.number})


def test_a_later_blow_that_an_amendment_changes_is_no_fresh_blow(wrm):
    wrm.do('attack Mira "Zombie 1" mod=-3 dice=1', 'hurt "Zombie 1" 2')
    recounted = rows(wrm, "fate Mira plus dice=3")[-1]
    assert (recounted.kind, recounted.left, recounted.cause) == ("amendment", "7 left", "recounted")


def test_a_critical_and_a_fumble_stand_out(empress):
    critical = rows(empress, "attack Brona Ogre dice=20,*")[0]
    assert critical.kind == "critical" and critical.outcome.endswith(", critical")
    assert told(empress, "attack Brona Ogre dice=1,19")[0] == ("failure", "Brona fumbles", "")


def test_a_spell_save_tells_who_resists(empress):
    empress.do("set Ogre hit-dice=6")  # Lesser creatures get no save against Command.
    row = rows(empress, "cast Ysa Command Ogre dice=2,19,*")[0]
    assert (row.kind, row.outcome, row.cause) == ("miss", "Ogre resists", "Ysa, Command")


def test_secrets_and_the_hidden_are_marked(generic):
    assert [row.secret for row in rows(generic, "roll d6 secret=yes")] == [True]
    assert [row.secret for row in rows(generic, "add Imp hidden=yes", "attack Imp Ada dice=1")] == [True]
    assert [row.secret for row in rows(generic, "attack Orc Ada dice=1")] == [False]


def test_a_duels_moves():
    with sample("Duel in progress") as duel:
        (row,) = rows(duel, "attack dice=1,100")
        assert (row.kind, row.outcome, row.cause) == ("miss", "Corvin is missed", "Ilsabet, Attack")
        assert told(duel, "transform power armor 5") == [("spell", "Corvin +5 Armor", "")]
        assert rows(duel, "flee")[0].kind == "victory"


@pytest.mark.parametrize(
    ("working", "natural", "short"),
    [
        ("d6! [6+3]", 9, "[6+3]+2"),
        ("2d6kh1 [2 dropped, 5]", 5, "[5]+2"),
        ("d6 [3] / 2", 1, "[3]/2+2"),
        ("d8 [4] + 1", 5, "[4]+1+2"),
        ("half of 9", 5, "5+2"),
    ],
)
def test_dice_in_short(working, natural, short):
    assert short_dice(Throw(working, (), (Term("bonus", 2),), natural + 2)) == short


@pytest.mark.parametrize(
    ("term", "words"),
    [
        (Term("Rogue", -1), "- Rogue 1"),
        (Term("charm +2", 2), "+ 2 (charm +2)"),
        (Term("to make 1", 2), "+ 2 (to make 1)"),
        (Term("to its minimum", 1), "+ 1 (to its minimum)"),
    ],
)
def test_a_terms_name_never_runs_into_its_value(term, words):
    assert str(term) == words


def test_nobody_takes_or_heals_less_than_nothing(generic):
    assert generic.do("hurt Ada d4-2 dice=1").text == "Ada takes no damage (d4 [1] - 2 = -1): 20 → 20 hp."
    assert generic.do("show players").fields["state"]["log"][-1] == "Ada is hit for 0: 20 → 20 hp."
    assert generic.do("heal Ada d4-2 dice=1").text == "Ada heals nothing (d4 [1] - 2 = -1): 20 → 20 hp."


def test_a_value_that_was_not_set_is_not_called_none(generic):
    assert generic.do("set Orc init=4").text == "Overruled: Orc's init is 4 (was not set)."


@pytest.mark.parametrize(
    ("more", "written"),
    [("dice=6", "6 ≤ 6"), ("dice=7", "7 > 6"), ("dice=15 result=success", "15 > 6")],
)
def test_a_luck_test_is_written_with_the_sign_that_is_true(empress, more, written):
    (row,) = rows(empress, f"luck-test Brona {more}")
    assert " ".join(row.check.split()).endswith(written)
