"""The card's odds are those of playing out every fall of the dice."""

from dataclasses import replace
from fractions import Fraction

import pytest

from engine.core.play import play
from engine.dice.source import DieWanted, Given


def played_out(gm, line, faces=()):
    """Return the chances that a command hurts Orc, and that it puts Orc down."""
    ctx = gm.session.context()
    try:
        played = play(line, gm.table, replace(ctx, dice=ctx.dice.given(Given(faces, "stop"))))
    except DieWanted as wanted:
        sides = wanted.die.sides
        falls = [played_out(gm, line, (*faces, face)) for face in range(1, sides + 1)]
        return tuple(sum(chances) / sides for chances in zip(*falls, strict=True))
    hit = any(getattr(event, "what", "") == "hurt" for event in played.events)
    return Fraction(hit), Fraction(not played.table.roster()[1].able)


@pytest.mark.parametrize(
    ("attacker", "target"),
    [
        (
            'modifiers = [{ on = "damage", by = 40, percent = true }]',
            'modifiers = [{ on = "damage taken", by = -2 }]',
        ),
        ("unseen = true", 'modifiers = [{ on = "damage taken", by = 200, percent = true }]'),
        ('modifiers = [{ on = "damage", by = -25, percent = true }]', "doubles = 2, helpless = true"),
        (
            'modifiers = [{ on = "attack", by = 2, reach = "melee" }]',
            'sanctuary = "mind", hit_class.melee = 15',
        ),
        (
            'modifiers = [{ on = "damage", by = -3 }, { on = "damage", by = 400, percent = true }]',
            "unseen = true",
        ),
        ("unseen = true", 'ignores = [{ when = ["mundane"] }]'),
    ],
)
def test_the_cards_odds_are_those_of_the_dice(gm, under, attacker, target):
    under("Ada", attacker, name="edge")
    under("Orc", target)
    gm.do("set Orc hp=5")
    ada, orc = gm.table.roster()
    odds = gm.card(ada).moves[0].odds(orc)
    assert tuple(odds) == played_out(gm, "attack Ada Orc")
    assert gm.chance("attack Ada Orc") == str(odds.lands)


def test_the_card_shows_a_percentage_and_a_bar_on_attacking(gm, under):
    under("Ada", 'cannot = ["attack"], modifiers = [{ on = "damage", by = 40, percent = true }]')
    move = gm.card(gm.table.roster()[0]).moves[0]
    assert (move.effect, move.barred) == ("d6 +40%", "ward")


def test_several_blows_have_odds_unless_the_first_changes_the_next(gm, under):
    gm.do("add Ghast hp=9 attacks=2")
    under("Ada", 'ends_on = ["hurt"]')
    ada, _, ghast = gm.table.roster()
    assert tuple(gm.card(ghast).moves[0].odds(ada)) == (1 - Fraction(12, 20) ** 2, 0)
    under("Ada", 'helpless = true, ends_on = ["hurt"]', name="nap")
    ada, _, ghast = gm.table.roster()
    assert tuple(gm.card(ghast).moves[0].odds(ada)) == (1 - Fraction(8, 20) ** 2, None)
