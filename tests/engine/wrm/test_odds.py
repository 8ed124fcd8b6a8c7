from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.play import play
from engine.dice.source import DieWanted, Given
from tests.engine.wrm.magic.casters import Party, result_of


@pytest.fixture
def gm():
    with Party() as party:
        yield party


DECIDING = ("check", "opposing", "attack", "casting")
races = st.sampled_from(["human", "elf", "dwarf", "halfling"])
mods = st.integers(-3, 3)
yes = st.sampled_from(["yes", "no"])


def enumerated(gm, line, depth):
    """Return the chance of success, and that of the rolls still unfinished after a side's `depth` dice."""
    won = Fraction(0)
    unfinished = Fraction(0)
    waiting = [()]
    while waiting:
        faces = waiting.pop()
        chance = Fraction(1, 6 ** len(faces))
        try:
            played = play(line, gm.table, gm.session.context(Given(faces, "stop")))
        except DieWanted as wanted:
            if wanted.die.purpose not in DECIDING:
                played = play(line, gm.table, gm.session.context(Given(faces, "roll")))
            elif Counter(face.purpose for face in wanted.so_far)[wanted.die.purpose] == depth:
                unfinished += chance
                continue
            else:
                waiting += [(*faces, face) for face in range(1, 7)]
                continue
        if result_of(played).success:
            won += chance
    return won, unfinished


def agree(gm, line, depth=6):
    won, unfinished = enumerated(gm, line, depth)
    # Of two dice, 11 pairs hold a 6; a rival with one die adds 1.
    assert unfinished <= Fraction(12, 6**depth)
    assert won <= Fraction(gm.chance(line)) <= won + unfinished


def recruit(gm, name, race, skilled):
    skills = "swords,thievery,thaumaturgy" if skilled else "axes,bows,lore"
    gm.do(f"pc {name} warrior=4 rogue=3 mage=3 skills={skills} talent=hunter race={race} buy=sword")


@pytest.mark.parametrize(
    ("change", "chance"),
    [("set Lys mage=6", "1/3"), ("set Lys mage=3", "5/36"), ("unlearn Lys thaumaturgy", "0")],
)
def test_w36_the_chance_at_difficulty_13(gm, change, chance):
    gm.do(change)
    assert gm.chance(gm.casting("magic-step")) == chance


def test_odds_change_nothing_and_refuse_what_the_command_would(gm):
    line = gm.casting("magic-step ritual=1h")
    before = gm.table
    assert (gm.chance(line), gm.table) == ("1/2", before)
    gm.refused(f"odds {line} burn=2")


def test_the_odds_of_a_ritual_are_those_of_the_cast_whatever_is_rolled_meanwhile(gm):
    gm.do("timer 10min wanderers roll=d6")
    assert gm.chance(gm.casting("magic-step ritual=1h")) == "1/2"


@settings(max_examples=12)
@given(races, st.sampled_from(["warrior", "rogue", "mage"]), st.booleans(), st.integers(3, 22), mods, yes)
def test_the_odds_of_a_check_are_those_of_its_rolls(race, attribute, skilled, dl, mod, wounds):
    with Party() as gm:
        recruit(gm, "Ana", race, skilled)
        gm.do(f"option second-skill=yes serious-wounds={wounds}", "set Ana hp=2")
        agree(gm, f"check Ana {attribute} dl={dl} skill=thievery second=swords mod={mod}")


@settings(max_examples=10)
@given(races, st.booleans(), st.booleans(), mods, yes)
def test_the_odds_of_an_opposed_check_are_those_of_its_rolls(race, skilled, rival_skilled, mod, fixed):
    with Party() as gm:
        recruit(gm, "Ana", race, skilled)
        recruit(gm, "Bo", "human", rival_skilled)
        gm.do(f"option fixed-opposed={fixed}")
        agree(gm, f"check Ana rogue skill=thievery versus=Bo their-skill=thievery dl-mod={mod}", 4)


def test_the_odds_of_two_dice_against_two_dice_are_those_of_their_rolls(gm):
    recruit(gm, "Ana", "halfling", True)
    recruit(gm, "Bo", "elf", False)
    agree(gm, "check Ana rogue skill=thievery versus=Bo their=mage their-skill=thievery dl-mod=3", 4)


@settings(max_examples=10)
@given(races, st.booleans(), st.integers(5, 22), mods, yes, st.booleans())
def test_the_odds_of_an_attack_are_those_of_its_rolls(race, skilled, defense, mod, off_hand, enchanted):
    with Party() as gm:
        recruit(gm, "Ana", race, skilled)
        gm.do(f"set Troll defense={defense}")
        if enchanted:
            gm.cast("enchant-weapon Ana dice=5")
        agree(gm, f"attack Ana Troll mod={mod} off-hand={off_hand}")


@settings(max_examples=12)
@given(
    races,
    st.booleans(),
    st.sampled_from(["frostburn Troll", "chain-lightning Troll,Mira", "identify ritual=10min", "magic-step"]),
    st.integers(0, 3),
    yes,
    st.booleans(),
)
def test_the_odds_of_a_cast_are_those_of_its_rolls(race, skilled, spell, burn, aimed, implement):
    with Party() as gm:
        recruit(gm, "Ana", race, skilled)
        gm.do("set Ana max-mana=50 mana=50", f"option spell-attacks={aimed}")
        if implement:
            gm.do("give Ana implement-2", "charge Ana 1")
        agree(gm, gm.casting(f"{spell} burn={burn}", "Ana"))
