"""The wider dice in commands, in every game."""

import pytest

from engine.dice.expression import parse
from engine.dice.source import ONES, Dice, Die, Given
from engine.tracker.random_tables.reading import dice_of
from engine.tracker.random_tables.result import pieces_of
from tests.engine.test_without_odds import look_at_everything
from tests.player import Player

GAMES = ["generic", "wrm", "empress"]


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


@pytest.mark.parametrize("game", [*GAMES, "astral"])
def test_the_log_says_how_a_roll_was_read(game):
    with Player(game) as gm:
        reply = gm.do("roll 4d6d1 [Str] # for Ada dice=6,1,4,3")
    assert reply.text == (
        "Roll: 4d6kh3 [6, 1 dropped, 4, 3] = 13 (Str; for Ada). "
        "Read as 4 dice of 6 sides, keeping the highest 3."
    )


@pytest.mark.parametrize("line", ["/r 2d6 + 1", "[[2d6+1]]", "roll /r 2d6 [fire] + 1", "roll {2d6, 1} # a=b"])
def test_pasted_dice_need_no_quotes(gm, line):
    assert gm.do(f"{line} dice=3,4").fields["total"] == 8


def test_d66_has_a_hint(gm):
    reply = gm.do("roll d66 dice=59")
    assert reply.fields["total"] == 59 and "d6*10+d6" in reply.text


def test_fate_dice_have_their_own_faces(gm):
    assert "the Fate die: it shows -1 to 1" in gm.refused("roll 2dF dice=1,2")
    assert "it shows 1 to 6" in gm.refused("roll d6 dice=-1")
    gm.do("roll 3dF dice=-1,0,+1")
    gm.reopen()
    entry = gm.session.past.entry(gm.session.past.next_number - 1)
    assert [(face.value, face.fate) for face in entry.faces] == [(-1, True), (0, True), (1, True)]


def test_a_seat_pastes_fate_dice_and_types_their_faces(gm):
    gm.do("add Ada side=party", "invite Pat Ada", "grant Pat real-dice=yes")
    reply = gm.do("/r 4dF+2 # climbing dice=-1,0,1,1", seat="Pat")
    assert reply.fields["total"] == 3 and "(climbing)" in reply.text
    assert "-1 to 1" in gm.refused("roll dF dice=3", seat="Pat")


@pytest.mark.parametrize("dice", ["dF", "roll dF", "roll 2dF>=1 secret=yes", "d3=3"])
def test_odds_tell_dice_from_commands_and_options(gm, dice):
    assert gm.do(f"odds {dice} at-least=1").fields["chance"] in ("1/3", "5/9")


@pytest.mark.parametrize("dice", ["2d6r<4", "4dF+5", "(d4)d6", "{d8!,d6!}kh1", "5d10>=3", "ceil(d6!>4/2)"])
@pytest.mark.parametrize("game", GAMES)
def test_any_form_as_damage_hit_points_and_a_count(game, dice):
    with Player(game) as gm:
        assert "is read as" in gm.do(f"add Ada side=party hp=500 damage={dice}").text
        gm.do(f"add Odd hp={dice}+200 damage={dice}", f"add Rat x{dice}+1", f"hurt Ada {dice} [fire]")
        gm.do("attack Odd Ada result=success")
        assert gm.fields("Ada", "hp") < 500
        look_at_everything(gm)


@pytest.mark.parametrize(
    ("line", "needed"),
    [
        ("roll 2d6!kh1", 1),
        ("roll d66", 1),
        ("note 4d6k3", 1),
        ("add Odd damage=4d6kh3", 1),
        ("roll 4dF", 2),
        ("roll d6 # why", 2),
        ("add Odd damage=4d6k3", 2),
        ('add Odd damage="d6 [fire]"', 2),
        ("hurt Ada d6 x 2", 2),
        ("add Odd hp=2d6r1", 2),
    ],
)
def test_what_the_first_release_cannot_read_marks_the_table(gm, line, needed):
    gm.reopen()
    gm.do("add Ada hp=50", line)
    assert gm.session.past.journal.format == needed


def test_dice_that_always_show_1_still_get_past_a_reroll():
    assert Dice(ONES, Given()).throw(parse("d6r1"), Die(0)).total > 1


def test_random_tables_take_the_forms():
    assert [dice_of(header) for header in ("4dF", "Roll (3d6k2)", "{d8,d6}kh1")] == [
        "4dF",
        "3d6kh2",
        "{d8,d6}kh1",
    ]
    pieces = pieces_of("4d6d1 rats, 1d10x10 gp, 2d6max4 bats, `d6x` and d4!", ())
    assert [piece.target for piece in pieces if piece.kind == "dice"] == [
        "4d6kh3", "d10*10", "2d6max4", "d6!", "d4",
    ]  # fmt: skip
