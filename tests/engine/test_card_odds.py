"""A card's chances, held against every way that the dice of the real command can fall."""

from fractions import Fraction

import pytest

from engine.core.play import play
from engine.dice.source import DieWanted, Given
from tests.player import Player

TOO_RARE = Fraction(1, 1_500)
"""Dice that explode have no end, so a run of faces is followed only until it is this unlikely."""


def chance_to_fell(gm, line, target):
    """Return the chance that a command puts the target down, and the chance of the runs not followed."""
    felled = Fraction(0)
    unfinished = Fraction(0)
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            played = play(line, gm.table, gm.session.context(Given(faces, "stop")))
        except DieWanted as wanted:
            sides = wanted.die.sides
            if chance < TOO_RARE:
                unfinished += chance
            else:
                waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
            continue
        if gm.session.game.health.is_down(played.table.characters[target.id]):
            felled += chance
    return felled, unfinished


WRM_ADA = (
    "pc Ada warrior=4 rogue=1 mage=5 skills=swords,thaumaturgy,lore talent=sailor buy=sword,lightning-bolt"
)
EMPRESS_SCORES = "hp=4 toughness=13 dexterity=10 mind=16 spirit=10 luck=7"
EMPRESS_ADA = f"pc Ada class=warrior {EMPRESS_SCORES} gear=dagger"
EMPRESS_CASTER = f"pc Ada class=sorcerer {EMPRESS_SCORES} focus=wand spells=magic-missile"

CASES = {
    "one attack": ("generic", ["add Ada side=party hp=9 attack=2 damage=d6+1", "add Orc hp=5"], "Attack"),
    "temporary hit points": (
        "generic",
        ["add Ada side=party hp=9 damage=2d4", "add Orc hp=3", "temp Orc 3"],
        "Attack",
    ),
    "a die that explodes": ("wrm", [WRM_ADA, "add Orc hp=8 defense=9"], "Sword"),
    "a blade on a skeleton": ("wrm", [WRM_ADA, "add Skeleton hp=3", "rename Skeleton Orc"], "Sword"),
    "a spell": ("wrm", [WRM_ADA, "add Orc hp=7"], "Lightning Bolt"),
    "critical hits": ("empress", [EMPRESS_ADA, "add Orc hp=4"], "dagger"),
    "a spell that cannot miss": (
        "empress",
        [EMPRESS_CASTER, "spell magic-missile damage=d4", "store Ada magic-missile", "add Orc hp=3"],
        "Magic Missile",
    ),
}


def assert_card_agrees(gm, attacker, target, move_name):
    by_name = {who.name: who for who in gm.table.roster()}
    (move,) = [move for move in gm.card(by_name[attacker]).moves if move.name == move_name]
    line = f"attack {attacker} {target}"
    if move.kind == "spell":
        line = f'cast {attacker} "{move_name}" {target}'
    felled, unfinished = chance_to_fell(gm, line, by_name[target])
    assert felled > 0 and unfinished < Fraction(1, 50)
    assert felled <= move.odds(by_name[target]).fells <= felled + unfinished


@pytest.mark.parametrize("case", CASES)
def test_the_chance_to_fell_is_that_of_the_command(case):
    game, lines, move_name = CASES[case]
    with Player(game) as gm:
        gm.do(*lines)
        assert_card_agrees(gm, "Ada", "Orc", move_name)


def test_the_chance_to_fell_an_adventurer_counts_their_save_to_stay_up():
    with Player("empress") as gm:
        gm.do(EMPRESS_ADA, "add Bandit")
        assert_card_agrees(gm, "Bandit", "Ada", "hand ax")
