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


def made(player, calling, **values):
    player.do(filled(player, f"Make your own {calling}", name="Ada", **values), seat="Pat")
    player.do("approve Pat")


def approved(player, title, **values):
    player.do(filled(player, title, **values), seat="Pat")
    player.do("approve Pat")
    return player.table.present("party")[0]


def test_a_sorcerer_starts_higher_with_a_named_focus_and_a_spell_of_level_3(empress):
    high = next(spell.name for spell in empress.session.content.spells.values() if spell.level == 3)
    made(empress, "sorcerer", level="2", focus="bone flute", spells=(high,), gear_=("dagger", "dagger"))
    (ada,) = empress.table.present("party")
    assert (ada.level, ada.foci[0].name, ada.spells[0].spell.name) == (2, "bone flute", high)


def test_every_trait_is_offered_and_every_answer_to_its_question_is_taken(empress):
    (traits,) = [field for field in action(empress, "Make your own warrior").fields if field.name == "traits"]
    assert len(traits.choices) == len(empress.session.content.traits)
    offer = action(empress, "Make your own warrior")
    for trait, detail in traits.details.items():
        for answer in detail.choices or ("fire, and smoke",):
            line = line_for(empress, offer, offer.targets[0], name="Ada", traits=(f"{trait}:{answer}",))
            empress.do(line, seat="Pat")
            empress.do("approve Pat")
            assert empress.table.present("party")[0].quirks[0].detail.lower() == answer.lower()
            empress.do("undo", "reject Pat")


def test_real_dice_let_a_player_rearrange_the_scores_that_they_rolled(empress):
    empress.do("grant Pat real-dice=yes options=funds")
    offer = action(empress, "Make your own warrior")
    assert {"mind", "funds"} <= {field.name for field in offer.fields if not field.required}
    empress.do(line_for(empress, offer, offer.targets[0], name="Ada", mind="9", funds="7"), seat="Pat")
    empress.do("approve Pat")
    assert empress.fields("Ada", "mind", "spirit") == (9, 15)
    assert empress.table.present("party")[0].counters["silver"].count == 7


def test_a_combat_skill_goes_to_a_pair_of_weapons_or_a_feat_of_the_players_own(empress):
    made(empress, "warrior", level="2")
    (title,) = [offer.title for offer in empress.session.view("Pat").actions if "combat skill" in offer.note]
    assert "dagger+mace" in approved(empress, title, weapons=("dagger+mace",)).proficiencies
    assert approved(empress, title, feat="hat trick").specializations == ("hat trick",)


def test_a_later_mystic_level_may_change_the_source_of_power(empress):
    made(empress, "mystic", alignment="lawful")
    empress.do("xp Ada 30")
    assert action(empress, "Take level 2 as a mystic").fields[0].value == "lawful"
    assert approved(empress, "Take level 2 as a mystic", alignment="chaotic").alignment == "chaotic"


def test_a_survivor_of_level_0_is_promoted_without_xp(empress):
    empress.do("pc Ada level=0 toughness=9 dexterity=9 mind=9 spirit=9 luck=7", "invite Pat Ada")
    assert approved(empress, "Take level 1").level == 1


def test_spell_levels_are_spent_from_the_seat(empress):
    made(empress, "mystic")
    learn = action(empress, "Learn a spell as a mystic")
    empress.do(line_for(empress, learn, learn.targets[-1], spell="Sleep"), seat="Pat")
    empress.do("approve Pat")
    ada = approved(empress, "Ease a spell as a mystic", spell="Sleep", n="2")
    assert [(known.spell.name, known.invested) for known in ada.spells] == [("Sleep", 2)]
    ada = approved(empress, "Learn a spell as a mystic", spell="Shield")
    assert [work.title for work in ada.works] == ["learning Shield"]
    assert "Learn a spell as a mystic" not in titles(empress)


def test_a_wrm_talent_is_offered_once_and_its_craft_is_named_from_the_seat(wrm):
    approved(wrm, OWN, name="Ada", skills=("Axes", "Lore", "Thievery"), talent="Hunter")
    learn = action(wrm, "Learn a talent")
    talents = {target.title: target for target in learn.targets}
    assert "Hunter" not in talents
    wrm.do(line_for(wrm, learn, talents["Craftsman"]), seat="Pat")
    wrm.do("approve Pat")
    assert approved(wrm, "Name the craft", text="smith").talents[-1].chosen == "smith"
