import pytest

from content.loader import load_content
from engine.dice.expression import bounds
from engine.empress.magic.amounts import span_at
from engine.empress.magic.forms import form_name
from engine.games import load_game
from tests.engine.empress.magic.magicians import DAY, HOUR, magician

SPELLS = load_content(load_game("empress")).spells


def test_every_spell_has_a_description_a_range_and_a_duration():
    for field in ("about", "range", "area", "lasts"):
        assert [key for key, spell in SPELLS.items() if not getattr(spell, field)] == [], field


@pytest.mark.parametrize("key", SPELLS)
def test_every_form_of_every_spell_can_be_cast_at_a_target_and_run_its_course(gm, key):
    spell = SPELLS[key]
    magician(gm, "mystic", key, level=2, toughness=18, dexterity=18, spirit=18)
    gm.do("add Post hp=8")
    before = gm.table
    for form in (spell, *spell.forms):
        name = form_name(spell, form)
        choice = f'form="{name}"' if spell.forms else ""
        title = name if spell.name in name else f"{spell.name} ({name})"
        expected = f"Ada casts {title} on Post"
        if form.sprung:
            gm.do(f"cast Ada {key}")
            expected = f"Ada's {name}: sprung on Post"
        assert expected in gm.do(f"cast Ada {key} Post {choice}").text
        gm.do("wait 1min", "wait 1d")
        while gm.table != before:
            gm.do("undo")


@pytest.mark.parametrize(
    ("lasts", "seconds"),
    [("2d4 rounds", 8 * 6), ("4d12 hours", 48 * HOUR), ("3d6 days", 18 * DAY), ("1d12h", 36 * HOUR)],
)
def test_dice_before_a_unit_of_time_are_not_days(lasts, seconds):
    span = span_at(lasts)
    assert bounds(span.length)[1] * span.unit == seconds
