"""A stat block's odds, what a seat is offered of it, and how the computer plays it."""

from fractions import Fraction
from itertools import product

import pytest

from engine.tracker.computer.choosing import next_command
from engine.tracker.forecast.trial import Trial
from engine.tracker.views.sheet_paper import belongs_on_paper, explanation_on_one_line
from tests.player import Player
from tests.tui.generic.lair import lair


def named(gm, name):
    return next(who for who in gm.table.roster() if who.name == name)


def odds(gm, who, move, target):
    (found,) = [each for each in gm.card(named(gm, who)).moves if each.name == move]
    return found.odds(named(gm, target))


@pytest.mark.parametrize("numbers", ["attack=2", "dc=12 half=yes", "dc=12"])
def test_the_chance_to_fell_is_the_share_of_all_rolls_that_do(numbers):
    with Player("generic") as gm:
        gm.do("add Ada side=party hp=4 defense=12 resists=fire vulnerable=cold", "add Imp")
        gm.do(f'action Imp Zap {numbers} damage="d4+1 fire, d2 cold"')
        fells = 0
        for faces in product(range(1, 21), range(1, 5), range(1, 3)):
            is_decided_by_d20 = (
                faces[0] < 10 if "attack" in numbers else numbers == "dc=12" and faces[0] >= 12
            )
            if not is_decided_by_d20:
                gm.do(f"use Imp Zap Ada dice={','.join(map(str, faces))}")
                fells += named(gm, "Ada").hp == 0
                gm.do("undo")
        assert odds(gm, "Imp", "Zap", "Ada").fells == Fraction(fells, 160)


def test_the_parts_of_a_multiattack_add_up():
    with Player("generic") as gm:
        gm.do("add Ada side=party hp=8 defense=11", "add Imp")
        gm.do("action Imp Bite attack=0 damage=5", "action Imp Sting attack=5 damage=d2!")
        gm.do("multiattack Imp Bite,Sting")
        # Both hit and the d2 explodes once, or only the sting does and it explodes four times or reaches 8.
        both = Fraction(1, 2) * Fraction(3, 4) * Fraction(1, 2)
        sting_alone = Fraction(1, 2) * Fraction(3, 4) * Fraction(1, 16)
        assert odds(gm, "Imp", "Multiattack", "Ada") == (Fraction(7, 8), both + sting_alone)


@pytest.mark.parametrize("damage", ["d4", '"d4 cold"'])
def test_only_a_critical_can_fell_what_one_die_cannot(damage):
    with Player("generic") as gm:
        gm.do("add Ada side=party hp=8", "add Imp", f"action Imp Bite attack=0 damage={damage}")
        assert odds(gm, "Imp", "Bite", "Ada").fells == 0
        gm.do("option criticals=yes")
        assert odds(gm, "Imp", "Bite", "Ada").fells == Fraction(1, 20) * Fraction(1, 16)


def test_the_computer_breathes_on_a_crowd_and_then_makes_its_multiattack():
    with lair() as gm:
        breath = next_command(gm.scene)
        assert breath.startswith('use Wyrm "Ember breath"')
        assert sorted(breath.split()[-1].split(",")) == ["Ada", "Bo", "Cy"]
        gm.do(breath, "heal party 99")
        assert next_command(gm.scene) == "next"
        gm.do("next", "next", "next", "next", "next dice=1")
        assert next_command(gm.scene).rsplit(" ", 1)[0] == "attack Wyrm"


def test_the_computer_keeps_its_breath_from_one_enemy_whom_claws_hurt_more():
    with lair() as gm:
        gm.do("hide Bo,Cy", 'action Wyrm "Ember breath" damage=5d6')
        assert next_command(gm.scene) == "attack Wyrm Ada"


def test_the_computer_knows_nothing_of_an_enemys_numbers():
    with lair() as gm:
        before = next_command(gm.scene)
        gm.do("resist party fire how=immune", "ability party dex save=30", "set Ada defense=1")
        assert next_command(gm.scene) == before


def test_the_computer_takes_no_action_that_would_leave_its_turn_unspent():
    with lair() as gm:
        gm.do("action Wyrm Flick attack=20 damage=500 kind=free")
        assert "Flick" not in next_command(gm.scene)


def test_a_printed_sheet_has_the_whole_block():
    with lair() as gm:
        lines = filter(belongs_on_paper, gm.scene.game.views.sheet(gm.scene, named(gm, "Wyrm")))
        paper = "\n".join(f"{line.label} {line.value} {explanation_on_one_line(line)}" for line in lines)
    for words in ("Bite, Claw ×2", "recharge 5-6", "Cinders fill", "Dex save +4", "Fire immune", "and ash"):
        assert words in paper


def test_a_seat_is_offered_its_actions_and_named_saves():
    with lair() as gm:
        gm.do("action Ada Bow attack=6 damage=d8", "action Ada Flare dc=13 save=dex damage=2d6 uses=2")
        gm.do("invite Pat Ada", "next")
        view = gm.session.view("Pat")
        offers = {action.title: action for action in view.actions}
        assert offers["Bow"].args == {"who": "Ada", "with_": "Bow"}
        assert offers["Flare"].note == "DC 13, 2d6 dex, 2/2"
        assert offers["Dex save"].note == "+4"
        # The wyrm's saves are not known, so there are no odds against it.
        assert not any(target.chances for target in offers["Flare"].targets)
        gm.do("use Ada Flare Wyrm,Goblin", "save Ada dc=10 ability=dex", seat="Pat")
        assert gm.fields("Ada", "used") == {"flare": 1}


def test_a_forecast_uses_the_breath_and_names_what_it_leaves_out():
    with lair() as gm:
        gm.do('action Wyrm "Ember breath" damage=500')
        trial = Trial(gm.table, gm.session.context(), None, {})
        result = trial.fight(lambda sides: sides // 2)
    assert (result.won, result.rounds) == (False, 1)
    assert "Wyrm's legendary actions" in trial.unmodelled()


def test_a_multiattack_of_one_action_says_how_many_blows_it_has():
    with Player("generic") as gm:
        gm.do("add Eel", "action Eel Lash attack=4 damage=d6", "multiattack Eel Lash,Lash,Lash")
        assert [move.name for move in gm.card(named(gm, "Eel")).moves] == ["Multiattack ×3", "Lash"]
