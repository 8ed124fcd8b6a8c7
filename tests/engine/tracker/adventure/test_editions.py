import pytest

from tests.engine.tracker.adventure.samples import MILL, take_up

CELLAR = MILL[MILL.index("## 1. Cellar") : MILL.index("## 2. Loft")]


def marks(gm):
    visit = gm.table.progress.at(gm.state["place"])
    return gm.state["place"], visit.read, visit.spent


@pytest.fixture
def played(mill):
    mill.do("read 2", "hook 2")
    return mill


@pytest.mark.parametrize(
    ("edited", "name"),
    [
        (MILL.replace(CELLAR, "") + CELLAR, "1. Cellar"),
        (MILL.replace("1. Cellar", "7. Undercroft"), "7. Undercroft"),
        (MILL.replace("1. Cellar", "Pit").replace("Hungry", "Starving").replace("Red", "Pink"), "Pit"),
        (MILL.replace("## 1. Cellar", "## 1. Cellar\nA new porch.\n## 1a. Deep"), "1a. Deep"),
        (MILL.replace("hurt party d4", "hurt party d6"), "1. Cellar"),
    ],
    ids=["moved", "renamed", "renamed and edited", "its heading passed on", "a hook retuned"],
)
def test_progress_follows_a_place_through_an_edit(played, edited, name):
    take_up(played, edited)
    assert marks(played) == (name, (2,), (2,))
    assert played.table.progress.visited() == [name]


def test_progress_follows_passages_and_hooks_as_others_are_put_before_them(played):
    take_up(played, MILL.replace("> Water", "> A door.\n\n`give party Lamp`\n\n> Water"))
    assert marks(played) == ("1. Cellar", (3,), (3,))
    assert played.do("show players").fields["state"]["passage"] == "Red eyes open."


def test_a_passage_that_is_replaced_is_unread_and_not_shown(played):
    take_up(played, MILL.replace("Red eyes open.", "The miller did it."))
    assert marks(played) == ("1. Cellar", (), (2,))
    assert played.do("show players").fields["state"]["passage"] is None


def test_a_new_room_does_not_inherit_the_number_of_one_that_is_cut(played):
    reply = take_up(played, MILL.replace(CELLAR, "## 1. Porch\nA cat sleeps here.\n"))
    assert (played.state["place"], played.table.progress.visited()) == (None, [])
    assert "no longer has 1. Cellar" in reply.text
    take_up(played, MILL)
    played.do("enter 1")
    assert marks(played) == ("1. Cellar", (2,), (2,))


def test_another_adventure_starts_afresh_and_undo_brings_the_first_back(played):
    take_up(played, "# The Inn\n## 1. Cellar\nBarrels.", "inn")
    assert played.table.progress.visited() == []
    played.do("undo")
    assert marks(played) == ("1. Cellar", (2,), (2,))


def test_the_same_adventure_is_known_under_another_file_name(played):
    take_up(played, MILL.replace("The Old Mill", "The New Mill"), "mill v2")
    assert marks(played) == ("1. Cellar", (2,), (2,))
