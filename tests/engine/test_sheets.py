"""The numbers and chances that sheets give, against values worked out from the rules."""

from fractions import Fraction

from engine.tracker.views.sheet_line import Gauge
from engine.tracker.views.sheet_paper import explanation_on_one_line
from tests.player import Player

SEL = "pc Sel class=sorcerer hp=4 toughness=9 dexterity=11 mind=16 spirit=12 luck=6 spells=sleep"


def line_of(player, label):
    return next(line for line in player.sheet(player.table.roster()[0]) if line.label == label)


def chances_of(player, label):
    return {name: chance for odds in line_of(player, label).odds() for name, chance in odds.chances}


def test_an_attack_and_a_defense_are_explained_against_each_kind_of_foe_standing():
    with Player("generic") as gm:
        gm.do("add Ada side=party hp=9 attack=3 defense=14", "add Orc x3 hp=5 defense=12 attack=1")
        gm.do('hurt "Orc 1" 5')
        assert chances_of(gm, "Attack") == {
            "Orc 2": Fraction(12, 20),
            "Defense 10": Fraction(14, 20),
            "Defense 15": Fraction(9, 20),
            "Defense 20": Fraction(4, 20),
        }
        assert chances_of(gm, "Defense") == {"Orc 2": Fraction(8, 20)}


def test_paper_has_the_terms_and_chances_but_nothing_about_foes():
    with Player("wrm") as gm:
        gm.do(
            "pc Mira warrior=5 rogue=3 mage=2 skills=swords,athletics,awareness talent=champion buy=leather"
        )
        gm.do("add Zombie hidden=yes")
        assert "Zombie" in chances_of(gm, "Defense")
        assert explanation_on_one_line(line_of(gm, "Defense")) == (
            "4 base, +4 half of Warrior + Rogue, +2 Leather = 10; An attack must reach it"
        )
        # Rogue 3 needs a 4 on the d6 to reach 7.
        assert line_of(gm, "Rogue").chance == Fraction(1, 2)
        assert "routine 7 50%" in explanation_on_one_line(line_of(gm, "Rogue"))


def test_a_score_gives_its_harm_and_its_modifier():
    with Player("empress") as gm:
        gm.do(SEL, "fatigue Sel mind 1", "damage Sel mind 2")
        mind = line_of(gm, "Mind")
        assert (mind.figure, mind.badge, mind.gauge) == ("13", "+1", Gauge("score", 13, 16, 1, 2))
        assert mind.remarks == ["-2 damage", "-1 fatigue"]
        assert line_of(gm, "Luck test").chance == Fraction(5, 20)


def test_a_spell_beats_a_save_that_falls_short_of_a_d20_plus_the_casting_modifier():
    with Player("empress") as gm:
        gm.do(SEL)
        faces = range(1, 21)
        failures = [save for save in faces for dc in faces if save == 1 or (save < 20 and save + 2 < dc + 3)]
        assert chances_of(gm, "Casting as a sorcerer")["+2"] == Fraction(len(failures), 400)
