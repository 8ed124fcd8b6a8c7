import pytest

from content import artwork
from engine.tracker.state import Combatant
from tui.art.portraits import likeness_of
from tui.tracker.likeness import likeness_for


def someone(name, kind="", side="foes"):
    return Combatant(id="1", name=name, label="x", kind=kind, side=side, hp=1, max_hp=1)


@pytest.mark.parametrize(
    ("kind", "head"), [("Giant spider", "spider"), ("Dire wolf", "beast"), ("Skeletons", "skull")]
)
def test_a_foe_gets_the_head_of_its_kind_and_copies_look_alike(kind, head):
    first = likeness_for(someone(f"{kind} 1", kind))
    assert first.head == head
    assert first == likeness_for(someone(f"{kind} 2", kind))


def test_a_hero_is_a_person_whatever_their_name():
    assert likeness_for(someone("Wolf", "Wolf", "party")) == likeness_of("Wolf")


def test_every_kind_has_a_head():
    art = artwork.portraits()
    assert art.kinds.keys() <= art.people.keys() | art.monsters.keys()
