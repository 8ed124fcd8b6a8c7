from fractions import Fraction
from string import ascii_uppercase, digits

import pytest

from content import artwork
from tui.art import parts
from tui.art.letters import Font, big_letters, fitting_font
from tui.art.picture import Picture
from tui.art.portraits import Likeness, likeness_of, portrait

RED = (255, 0, 0)


def plain(lines):
    return [line.plain for line in lines]


def test_a_cell_shows_its_upper_and_lower_pixel():
    picture = Picture(3, 1)
    picture.dot(0, 0, RED)
    picture.dot(1, 1, RED)
    picture.dot(9, 9, RED)
    assert plain(picture.lines()) == ["▀▄ "]


@pytest.mark.parametrize("words", ["[bold]x", "魔法使い魔法使い", "e\u0301", "🪿🪿🪿🪿🪿"])
def test_text_on_a_picture_stays_text_and_never_widens_it(words):
    picture = Picture(8, 1, RED)
    picture.write(1, 0, words, RED)
    (line,) = picture.lines()
    assert line.cell_length == 8
    assert words[:3] in line.plain


@pytest.mark.parametrize("font", Font)
def test_every_letter_and_digit_is_a_rectangle_of_its_own_shape(font):
    glyphs = font.glyphs(ascii_uppercase + digits + "-+'.,!?/%& ")
    for glyph in glyphs:
        assert len(glyph) * font.scale == font.height
        assert len({len(row) for row in glyph}) == 1
    assert len({tuple(glyph) for glyph in glyphs[:26]}) == 26


def test_a_long_name_steps_down_a_size_and_one_that_cannot_be_spelled_is_text():
    # L, Y and S are 5, 6 and 6 pixels wide when large, and 3, 3 and 4 when small, with one between.
    assert fitting_font("Lys", 19) is Font.LARGE
    assert fitting_font("Lys", 18) is Font.SMALL
    assert fitting_font("Lys", 11) is None
    assert fitting_font("Zoë", 100) is None
    assert [line.cell_length for line in big_letters("Lys", Font.HUGE, [RED])] == [38] * 7


def test_every_head_can_be_drawn():
    art = artwork.portraits()
    for head in art.people | art.monsters:
        assert [line.cell_length for line in portrait(Likeness(head, "red", "red", "tan"))] == [14] * 6


def test_a_name_gives_one_likeness_however_it_is_cased():
    assert likeness_of("Mira") == likeness_of("MIRA") != likeness_of("Tam")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (Fraction(1, 300), "<1%"),
        (Fraction(2, 3), "67%"),
        (Fraction(299, 300), ">99%"),
        (1, "100%"),
    ],
)
def test_a_percentage_is_whole_and_never_a_false_certainty(chance, shown):
    assert parts.whole_percent(chance) == shown


def test_a_bar_shows_any_wound_and_any_life():
    assert parts.bar(1, 100, 4, "").plain == "■···"
    assert parts.bar(99, 100, 4, "").plain == "■■■·"
    assert parts.bar(1, 4, 4, "", lost=2, from_right=True).plain == "·□□■"


def test_a_tile_keeps_its_width_whatever_is_in_it():
    lines = parts.tile(["x" * 50, ""], 12, title="A very long title", aside="more")
    assert [line.cell_length for line in lines] == [12] * 4
