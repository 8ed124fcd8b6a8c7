"""What a newcomer is told about the usual slips in a first adventure."""

from pathlib import Path

import pytest

from engine.tracker.adventure.markdown.parser import parse
from saves.exchange.adventure_checks import check_adventure
from saves.exchange.adventures import import_adventure
from tests.player import Player

DRY_MILE = Path(__file__).parents[3] / "content/adventures/the-dry-mile.md"


def written(tmp_path, line):
    path = tmp_path / "well.md"
    path.write_text(f"# Well\n## 1. Top\n{line}\n\n[[Cistern]]\n## 2. Cistern (ambush)\n## 3. The Gallery\n")
    return path


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("[[3. Gallery]]", "Did you mean [[3. The Gallery]]?"),
        ("`check awareness DL 7`", 'Write "dl=7".'),
        ("`check climbing dl=7`", 'No skill is called "climbing". Choose from Athletics'),
        ("`give healing potion`", "Names with spaces go in double quotes."),
        ("`damage 1d6`", "Did you mean hurt?"),
        ("`add Bandits x2`", "Did you mean Bandit?"),
    ],
)
def test_a_slip_is_reported_with_its_cure(tmp_path, line, advice):
    faults, report = check_adventure(written(tmp_path, line), "wrm")
    assert advice in "\n".join([*map(str, faults), report])


@pytest.mark.parametrize("line", ["`add Bandits hp=5`", "`add Miller`", "`check party war dl=7`"])
def test_what_is_meant_is_let_be(tmp_path, line):
    faults, report = check_adventure(written(tmp_path, line), "wrm")
    assert faults == [] and "Did you mean" not in report


def test_a_hook_is_not_titled_by_a_joining_word_or_half_a_bracket():
    adventure = parse("## A\nA door (secret) `hurt 1`, or take `hurt 2` and `hurt 3`", {"hurt"})
    assert [hook.cue for hook in adventure.places["A"].hooks] == ["A door (secret)", "", ""]


def test_an_import_tells_of_a_dead_link_and_of_places_that_are_off_the_map(tmp_path):
    with Player("wrm") as gm:
        reply = import_adventure(gm.session, written(tmp_path, "[[Attic]]"))
        assert "Line 3: The link [[Attic]] leads to no heading." in reply.remarks
        assert "It has 14 places, 10 of them on its map." in import_adventure(gm.session, DRY_MILE).remarks


def test_check_says_which_word_made_an_exit_a_secret_door(tmp_path):
    faults, report = check_adventure(written(tmp_path, "Secret: he lies. Go on to [[The Gallery]]."), "wrm")
    assert faults == [] and report.count("secret door") == 1
    assert 'line 3: The way to 3. The Gallery is a secret door, because of the word "Secret".' in report


@pytest.mark.parametrize(
    "text",
    ["Secret: he lies.\n\n[[The Gallery]]", "Secret: see [[The Gallery]].\n```map\n[1]---[3]\n```"],
    ids=["apart", "drawn"],
)
def test_check_tells_of_no_secret_door_where_the_map_has_none(tmp_path, text):
    assert "secret door" not in check_adventure(written(tmp_path, text), "wrm")[1]
