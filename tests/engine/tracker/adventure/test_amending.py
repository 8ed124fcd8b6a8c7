import pytest

from tests.engine.tracker.adventure.samples import take_up
from tests.engine.wrm.conftest import pc_line
from tests.player import Player

CAVE = """\
## 1. Mouth
A hermit sits here, and will talk about the weather for as long as anybody lets him.

## 2. Ledge
A leap: `check Ada warrior dl=9`. A clue: `note The rope was cut`. Bats: `add Bat hp=2`.
"""
EDITED = CAVE.replace("1. Mouth", "1. Porch").replace("A leap:", "Rubble: `hurt Ada 1`. A leap:")


@pytest.fixture
def cave():
    """Ada has missed the leap by 2, and left the Hermit at the mouth."""
    with Player("wrm") as gm:
        take_up(gm, CAVE)
        gm.do(pc_line(), "enter 1", "add Hermit side=neutral", "enter 2", "hook 1 dice=3")
        yield gm


def test_fate_amends_a_roll_from_before_an_edit_and_keeps_the_edit(cave):
    take_up(cave, EDITED)
    assert "Success" in cave.do("fate Ada plus").text
    assert cave.table.adventure.text == EDITED
    assert cave.table.progress.at("2. Ledge").spent == (2,)
    assert cave.fields("Hermit", "waits_at") == "1. Porch"
    assert cave.fields("Ada", "hp", "fate") == (10, 2)


def test_an_edit_whose_hook_has_been_run_since_is_not_passed_over(cave):
    take_up(cave, EDITED)
    cave.do("hook 4")
    assert "Undo back to the roll" in cave.refused("fate Ada plus")


def test_later_hooks_stay_spent(cave):
    cave.do("hook 2", "hook 3", "fate Ada plus")
    assert cave.table.progress.at("2. Ledge").spent == (1, 2, 3)
    assert cave.fields("Bat", "hp") == 2


MIXED = """\
## 1. Ledge
Trouble: `roll-on Falls run=yes`.

### Falls
| d2 | Result |
|---|---|
| 1 | `hurt Ada 3` and `write "Who cut the rope?" pin=yes` |
| 2 | `check Ada warrior dl=9` and `write "Who cut the rope?" pin=yes` |
"""


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        (["check Ada warrior dl=9 dice=3", "roll-on Falls run=yes dice=1"], 7),
        (["check Ada warrior dl=9 dice=3", "roll-on Falls dice=1", "row-hook", "row-hook"], 7),
        (["roll-on Falls run=yes dice=2,3"], 10),
    ],
)
def test_a_command_that_also_writes_a_note_keeps_its_effects_and_writes_it_once(lines, hp):
    with Player("wrm") as gm:
        take_up(gm, MIXED)
        gm.do(pc_line(), "enter 1", *lines)
        assert "Success" in gm.do("fate Ada plus").text
        assert gm.fields("Ada", "hp") == hp
        assert gm.do("notes").text.count("Who cut the rope?") == 1
        assert len(gm.table.memory.threads) == 1
