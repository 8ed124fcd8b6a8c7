"""A seat makes and advances a character of its own choices, by what its view offers."""

import pytest

from tests.engine.tracker.knowledge.sending import action, line_for, titles
from tests.player import Player

OWN = "Make your own character"


@pytest.fixture
def wrm():
    with Player("wrm") as player:
        player.do("invite Pat")
        yield player


@pytest.fixture
def empress():
    """Every die shows 5, so Pat's candidates have 15 in each ability and Luck 10."""
    with Player("empress") as player:
        player.session.roller = lambda sides: min(5, sides)
        player.do("invite Pat")
        player.do(line_for(player, action(player, OWN)), seat="Pat")
        yield player


def filled(player, title, **values):
    """Spell an action with its first target, and with its fields as they start but for `values`."""
    offer = action(player, title)
    fields = {field.name: field for field in offer.fields}
    for name, value in values.items():
        if fields[name].kind in ("choice", "choices"):
            assert set([value] if isinstance(value, str) else value) <= set(fields[name].choices)
    given = {name: field.value for name, field in fields.items()} | values
    return line_for(player, offer, next(iter(offer.targets), None), **given)


def test_a_wrm_character_is_made_of_the_players_choices(wrm):
    choices = {"name": "Ada", "race": "Dwarf", "skills": ("Axes", "Lore", "Thievery"), "talent": "Hunter"}
    assert "come to 10, not 12" in wrm.refused(filled(wrm, OWN, warrior="6", **choices), seat="Pat")
    wrm.do(filled(wrm, OWN, warrior="6", mage="1", buy=("Axe",), **choices), seat="Pat")
    wrm.do("approve Pat")
    assert wrm.fields("Ada", "warrior", "rogue", "mage", "race") == (6, 3, 1, "Dwarf")
    assert "Axe" in titles(wrm)
    assert OWN not in titles(wrm)


def test_an_empress_character_has_scores_that_the_table_saw_rolled(empress):
    assert "Toughness 15 + Dexterity 15" in empress.session.view("spectator").log[-1].text
    assert OWN not in titles(empress)
    empress.do(filled(empress, "Make your own sorcerer", name="Ada", spells=("Sleep",)), seat="Pat")
    empress.do("approve Pat")
    (ada,) = empress.table.present("party")
    assert (ada.current("mind"), ada.current("luck")) == (15, 10)
    assert [known.spell.name for known in ada.spells] == ["Sleep"]


def test_a_fault_that_follows_the_hit_point_roll_is_told_to_the_player_at_once(empress):
    (spells,) = [
        field for field in action(empress, "Make your own sorcerer").fields if field.name == "spells"
    ]
    line = filled(empress, "Make your own sorcerer", name="Ada", spells=spells.choices[:9])
    assert "spell level" in empress.refused(line, seat="Pat")


@pytest.mark.parametrize("calling", ["warrior", "explorer", "sorcerer", "mystic"])
def test_every_open_choice_can_be_settled_from_the_seat(empress, calling):
    empress.do(filled(empress, f"Make your own {calling}", name="Ada"), seat="Pat")
    empress.do("approve Pat")
    for _ in range(20):
        open_ = [offer for offer in empress.session.view("Pat").actions if offer.verb == "choose"]
        if not open_:
            break
        field = open_[0].fields[0]
        count = {"raises": 4, "saves": 2}.get(field.name, 1)
        value = field.choices[0] if field.name == "feat" else field.choices[-count:]
        empress.do(line_for(empress, open_[0], **{field.name: value}), seat="Pat")
        empress.do("approve Pat")
    assert not open_


def test_a_first_level_of_magic_comes_with_its_spells(empress):
    empress.do(filled(empress, "Make your own warrior", name="Ada"), seat="Pat")
    empress.do("approve Pat", "xp Ada 30")
    empress.do(filled(empress, "Take level 2 as a new sorcerer", spells=("Sleep",)), seat="Pat")
    empress.do("approve Pat")
    assert [known.spell.name for known in empress.table.present("party")[0].spells] == ["Sleep"]
