"""A tradition is dealt by name until it is chosen, and is stored only then."""

import pytest

from engine.astral.traditions import dealt_tradition, tradition_of
from engine.refusal import Refusal


def traditions_at(astral):
    content = astral.session.context().content
    return {who.name: tradition_of(who, astral.table, content) for who in astral.table.roster()}


def test_a_name_is_dealt_the_same_tradition_however_it_is_spelled(astral):
    content = astral.session.context().content
    assert dealt_tradition("Ilsabet", content) == dealt_tradition(" ILSABET", content)
    dealt = {dealt_tradition(f"Wizard {number}", content) for number in range(100)}
    assert dealt == set(content.traditions.known)


def test_the_rivals_have_their_own_traditions_without_storing_them(astral):
    astral.do("rivals")
    assert traditions_at(astral)["Old Marrow"] == "shaman"
    assert traditions_at(astral)["The Pale Regent"] == "necromancer"
    assert astral.table.format_needed() == 1


def test_a_chosen_tradition_is_kept_and_marks_the_table(astral):
    astral.do('wizard "Old Marrow"', "tradition old fairy", "rename old Ada")
    astral.reopen()
    assert traditions_at(astral) == {"Ada": "fairy"}
    assert astral.table.format_needed() == 2


@pytest.mark.parametrize("choice", ["plumber", "shaman"])
def test_an_unknown_or_repeated_choice_is_refused(astral, choice):
    astral.do("wizard Ada", "tradition Ada shaman")
    with pytest.raises(Refusal, match="tradition"):
        astral.do(f"tradition Ada {choice}")
