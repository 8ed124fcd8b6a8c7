import pytest

from engine.tracker.random_tables.hints import all_hints
from tests.engine.tracker.random_tables.conftest import markdown
from tests.player import Player

HOUR = 3600
WATCH = markdown("Watch", "d6", "1-4 | Nothing", "5 | A scream", "6 | A wolf: `add Wolf hp=9`")


@pytest.fixture
def camp(gm, shelve):
    """Ada has spent her spells, and the watch is rolled every two hours."""
    shelve("camp.md", WATCH)
    gm.do("add Ada hp=9 side=party", "count Ada spells 0 max=3", "timer 2h roll-on=Watch repeat=yes")
    return gm


def hints(gm):
    return [offer.title for offer in all_hints(gm.scene)]


def spells(gm):
    return gm.fields("Ada", "counters")["spells"]


def test_a_night_halts_at_the_monster_and_gives_its_rest_once_when_resumed(camp):
    assert "Time stops, 4h early: A wolf." in camp.do("sleep dice=1,6").text
    assert (camp.table.clock, spells(camp)) == (4 * HOUR, 0)
    camp.reopen()
    assert hints(camp) == ["add Wolf hp=9"]
    camp.do("row-hook", "fight")
    assert "fight" in camp.refused("resume")
    camp.do("hurt Wolf 9", "end", "wait 10min")
    assert hints(camp) == ["Sleep on, for the 4h left"]
    broke_for = camp.table.clock - 4 * HOUR
    camp.do("resume dice=5")
    assert (camp.table.clock, spells(camp)) == (6 * HOUR, 0)
    camp.do("resume dice=2")
    assert (camp.table.clock, spells(camp)) == (8 * HOUR + broke_for, 3)
    assert "no broken night" in camp.refused("resume")


@pytest.mark.parametrize(
    ("row", "stops"),
    [("Nothing.", False), ("*No encounter*", False), ("—", False), ("", False), ("Only the wind", False),
     ("All quiet", False), ("Nothing but `add Wolf`", True), ("Nonesuch the bard", True),
     ("No way on", True)],
)  # fmt: skip
def test_which_rows_stop_time(gm, shelve, row, stops):
    shelve("mine.md", markdown("Watch", "d2", f"1-2 | {row}"))
    gm.do("timer 1h roll-on=Watch", "wait 3h")
    assert gm.table.clock == (HOUR if stops else 3 * HOUR)


def test_quiet_rolls_take_one_line(camp):
    lines = camp.do("sleep dice=1,2,3,4").text.splitlines()
    assert [line for line in lines if "Watch" in line] == ["Day 1, 16:00: Watch: 4 rolls brought nothing."]


def test_a_monster_at_the_last_instant_does_not_spoil_the_night(camp):
    camp.do("sleep dice=1,1,1,6")
    assert (spells(camp), hints(camp)) == (3, ["add Wolf hp=9"])


def test_a_wait_is_resumed_too_and_a_long_break_loses_the_night(camp):
    camp.do("wait 3h dice=5", "resume")
    assert camp.table.clock == 3 * HOUR
    camp.do("sleep dice=5", "cancel Watch", "wait 5h")
    assert "lasted more than 4h" in camp.refused("resume")
    assert hints(camp) == []


def test_time_runs_on_if_the_wait_or_the_timer_says_so(camp):
    camp.do("sleep stop=no dice=6,5,1,1")
    assert (camp.table.clock, spells(camp)) == (8 * HOUR, 3)
    camp.do("cancel Watch", "timer 1h roll-on=Watch halts=no", "wait 2h dice=6")
    assert camp.table.clock == 10 * HOUR


def test_a_timer_of_plain_dice_never_stops_time_or_needs_the_new_format(gm):
    gm.do("timer 1h set table=3 repeat=yes roll=d6")
    assert "Due: set table=3: d6 [6] = 6." in gm.do("wait 2h dice=6,6").text
    assert (gm.table.clock, gm.table.format_needed()) == (2 * HOUR, 1)
    gm.do("timer 1h roll-on=Weather")
    assert gm.table.format_needed() == 2


def test_a_table_that_has_gone_stops_the_wait_and_says_why(camp, shelve):
    shelve("camp.md", "Gone.")
    assert 'No random table is called "Watch"' in camp.do("wait 3h").text
    assert camp.table.clock == 2 * HOUR


@pytest.mark.parametrize(
    ("game", "hero", "field", "full"),
    [
        ("wrm", "warrior=4 rogue=3 mage=3 skills=Swords,Awareness,Lore talent=Leadership", "mana", 6),
        ("empress", "class=warrior toughness=10 dexterity=10 mind=10 spirit=10 luck=10 hp=5", "hp", 5),
    ],
)
def test_a_resumed_night_gives_each_games_rest(game, hero, field, full, shelve):
    shelve("camp.md", WATCH)
    with Player(game) as gm:
        gm.do(f"pc Ada {hero} force=yes", f"set Ada {field}=1", "timer 30min roll-on=Watch", "sleep dice=5")
        assert gm.fields("Ada", field) == 1
        gm.do("resume")
        assert (gm.table.clock, gm.fields("Ada", field)) == (8 * HOUR, full)


def test_a_mornings_trial_waits_for_the_end_of_a_resumed_night(shelve):
    shelve("camp.md", WATCH)
    with Player("empress") as gm:
        gm.do("pc Ada class=warrior toughness=10 dexterity=10 mind=10 spirit=10 luck=10 hp=5 force=yes")
        gm.do("time 22:00", "disorder Ada psychosomatic", "timer 1h roll-on=Watch", "sleep dice=5", "wait 1h")
        assert "07:00: Ada" in gm.do("resume dice=19").text


def test_show_tells_the_gm_alone_of_the_halt_and_the_waiting_hook(camp):
    camp.do("sleep dice=1,6")
    assert camp.state["halted"] == {"left": 4 * HOUR, "night": True}
    assert camp.state["row_hooks"] == ["add Wolf hp=9"]
    assert "row-hook 1: add Wolf hp=9\nThe night has 4h left" in camp.do("show").text
    assert "left" not in camp.do("show players").text
    camp.do("row-hook", "resume dice=1,1")
    assert not {"halted", "row_hooks"} & camp.state.keys()
