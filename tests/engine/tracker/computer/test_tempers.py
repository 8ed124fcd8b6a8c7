import pytest

from tests.player import Player


@pytest.fixture(params=["generic", "wrm", "empress"])
def gm(request):
    with Player(request.param) as gm:
        yield gm


def test_a_temper_comes_from_the_bestiary_and_shows_on_the_card(gm):
    gm.do("add Wolf", "add Bear", "add Thug")
    assert [gm.card(who).remarks for who in gm.table.roster()] == [["Wary"], ["Savage"], []]
    assert gm.fields("Wolf", "temper") == "wary"


def test_a_temper_is_given_changed_and_kept(gm):
    gm.do("add Wolf temper=sav", "add Thug", "set Thug temper=protective", "keep Thug as=Nurse", "add Nurse")
    assert [who.temper for who in gm.table.roster()] == ["savage", "protective", "protective"]
    assert "temper" in gm.refused("set Thug temper=grumpy")


@pytest.mark.parametrize("line", ["add Thug temper=wary", "prepare Den Thug temper=wary"])
def test_only_a_temper_marks_the_table_as_format_2(gm, line):
    gm.do("add Lout")
    assert gm.table.format_needed() == 1
    gm.do(line)
    assert gm.table.format_needed() == 2


def test_one_who_flees_leaves_the_board_and_the_turn_moves_on(gm):
    gm.do("add Ada side=party", "add Thug", "add Lout")
    assert "no fight" in gm.refused("flee Thug")
    gm.do("fight")
    runner = gm.table.actor.name
    assert f"{runner} flees." in gm.do(f"flee {runner}").text
    assert runner not in gm.state["order"] and gm.state["turn"] in gm.state["order"]
    assert "not here" in gm.refused(f"flee {runner}")
    gm.do(f"fetch {runner}")
    assert runner in gm.state["order"]


def test_the_fallen_cannot_run(gm):
    gm.do("add Ada side=party", "add Thug", "fight", "hurt Thug 50")
    assert "Thug cannot run" in gm.refused("flee Thug")


def test_clearing_takes_those_who_fled_unless_the_gm_has_notes_on_them(gm):
    gm.do("add Ada side=party", "add Thug", "add Chief", 'note "Has the key" about=Chief', "fight")
    gm.do("flee foes", "end", "clear")
    assert [who.name for who in gm.table.roster()] == ["Ada", "Chief"]


@pytest.mark.parametrize(
    ("lines", "story"),
    [
        (["flee foes"], "You put two wolves to flight."),
        (["flee w1", "hurt w2 50"], "You beat two wolves, and one of them fled."),
        (["flee w1"], "You fought two wolves, driving off one of them."),
        (["flee foes", "fetch w1,w2"], "You fought two wolves."),
    ],
)
def test_the_evening_tells_of_foes_who_fled(gm, lines, story):
    gm.do("add Ada side=party", "add Wolf x2", "fight", *lines, "end")
    assert story in gm.do("evening").text


def test_foes_who_fled_earn_the_award():
    with Player("generic") as gm:
        gm.do("add Ada side=party", "add Wolf x2", "fight", "flee foes", "end")
        assert "(for two wolves)" in gm.do("evening").text
