import pytest

from engine.refusal import Malformed
from engine.tracker.random_tables.catalogue import Catalogue
from engine.tracker.random_tables.checking import entry_faults
from engine.tracker.random_tables.result import pieces_of
from saves.exchange.checks import check
from saves.exchange.importing import import_file
from tests.engine.tracker.random_tables.conftest import markdown
from tests.player import Player

NOISES = markdown("Noises", "d6", "1-4 | Only the *wind*", "5–6 | A wolf at the door: `add Wolf hp=9`")


def names(gm):
    return [who["name"] for who in gm.state["characters"]]


def players_log(gm):
    return [line for _, lines in gm.session.game.for_players(gm.table, gm.session.past) for line in lines]


def test_a_roll_gives_the_total_and_the_row_and_only_offers_its_hook(gm, shelve):
    shelve("mine.md", NOISES)
    assert gm.do("roll-on noises dice=4").fields == {"total": 4, "result": "Only the wind"}
    assert gm.do("roll-on noi dice=5").fields["result"] == "A wolf at the door: `add Wolf hp=9`"
    assert names(gm) == []
    gm.do("row-hook")
    assert gm.fields("Wolf", "hp") == 9
    assert "No roll" in gm.refused("row-hook")


def test_run_does_the_hooks_in_the_same_step(gm, shelve):
    shelve("mine.md", NOISES)
    assert gm.do("roll-on Noises run=yes dice=6").fields["total"] == 6
    assert names(gm) == ["Wolf"]
    gm.do("undo")
    assert names(gm) == []


def test_players_get_an_open_roll_without_its_hook_and_nothing_of_a_secret_one(gm, shelve):
    shelve("mine.md", NOISES)
    gm.do("roll-on Noises dice=6", "timer 1h roll-on=Noises", "wait 1h dice=5")
    assert players_log(gm) == ["1h later, it is day 1, 09:00."]
    gm.do("roll-on Noises secret=no dice=6")
    assert players_log(gm)[0] == "Rolled 6: A wolf at the door"


def test_real_dice_are_counted_and_a_d66_takes_two(gm, shelve):
    shelve("mine.md", NOISES + markdown("Big", "d66", "11-36 | low", "41-66 | high"))
    assert gm.do("roll-on Big dice=4,2").fields == {"total": 42, "result": "high"}
    assert "Too few" in gm.refused("roll-on Big dice=4")
    assert "not a face" in gm.refused("roll-on Noises dice=7")
    assert gm.do("roll-on Noises dice=6 mod=3").fields["total"] == 9


@pytest.mark.parametrize(
    ("row", "dice", "result"),
    [
        ("2d4 rats and 1d6+1 bats", "3,4,2", "7 rats and 3 bats"),
        ("2d6 x 1,000 gp, d4*10 sp, d4*10 cp", "1,2,3,4", "3000 gp, 30 sp, 40 cp"),
        ("`dice: d8` days - 2 of them wet", "8", "8 days - 2 of them wet"),
        ("2d4 rats `add Rat x2d4 hp=d4`", "1,2", "3 rats `add Rat x3 hp=d4`"),
        ("A fall, for d6: `hurt party d6`", "5", "A fall, for 5: `hurt party 5`"),
    ],
)
def test_dice_in_a_row_are_rolled_in_order_and_its_hook_agrees(gm, shelve, row, dice, result):
    shelve("mine.md", markdown("Loot", "d2", f"1-2 | {row}"))
    assert gm.do(f"roll-on Loot dice=1,{dice}").fields == {"total": 1, "result": result}


@pytest.mark.parametrize("link", ["[[Noises]]", "[[mine#Noises\\|a noise]]", "[it](#noises)"])
def test_a_link_to_a_table_is_rolled_in_its_place(gm, shelve, link):
    shelve("mine.md", NOISES + markdown("Door", "d2", f"1-2 | Listen. {link}"))
    assert gm.do("roll-on Door dice=2,3").fields == {"total": 2, "result": "Listen. Only the wind"}


def test_a_hook_may_roll_on_another_table(gm, shelve):
    shelve("mine.md", NOISES + markdown("Door", "d2", "1-2 | `roll-on Noises` `add Cat hp=1`"))
    assert gm.do("roll-on Door run=yes dice=2,6").fields["total"] == 2
    assert names(gm) == ["Wolf", "Cat"]


@pytest.mark.parametrize("back", ["[[Hen]]", "`roll-on Hen`", "`roll-on hen run=yes`"])
def test_a_row_that_loops_is_refused_with_its_way_round(gm, shelve, back):
    shelve(
        "mine.md", markdown("Hen", "d2", "1 | [[Egg]]", "2 | Fine") + markdown("Egg", "d2", f"1-2 | {back}")
    )
    assert (
        gm.refused("roll-on Hen dice=1,*")
        == "mine.md, line 4: The row 1 of Hen rolls in a loop: Hen → Egg → Hen."
    )
    assert gm.do("roll-on Hen dice=2").fields["result"] == "Fine"


@pytest.mark.parametrize("onward", ["[[T{0}]]", "`roll-on T{0} run=yes`"])
def test_tables_that_multiply_without_looping_meet_a_limit(gm, shelve, onward):
    tables = [markdown(f"T{n}", "d2", "1-2 | " + " ".join([onward.format(n + 1)] * 3)) for n in range(15)]
    shelve("mine.md", "".join(tables) + markdown("T15", "d2", "1-2 | End"))
    assert "at most 100" in gm.refused("roll-on T0 run=yes")


@pytest.mark.parametrize("hook", ["forget Wolf", "undo", "row-hook 1"])
def test_a_rows_hook_is_held_to_the_same_bounds_as_any_other(gm, shelve, hook):
    shelve("mine.md", markdown("Trap", "d2", f"1-2 | `{hook}`"))
    assert "A hook may not" in gm.refused("roll-on Trap run=yes")


def test_a_gap_is_refused_when_it_comes_up(gm, shelve):
    shelve("mine.md", markdown("Holes", "d6", "1-2 | a", "4-6 | b"))
    assert "no row covers 3" in gm.refused("roll-on Holes dice=3")


@pytest.mark.parametrize(
    "data",
    [
        b'd6,Result\n1-4,Calm\n5-6,"Rain, then caf\xc3\xa9"\n',
        b"d6,Result\n1-4,Calm\n5-6,Rain, then caf\xc3\xa9\n",
        b"My skies;\r\n;\r\nd6;Result\r\n1\x964;Calm\r\n5-6;Rain, then caf\xe9\r\n;\r\nFrom my notes;\r\n",
        "\td6\tResult\n\t1-4\tCalm\n\t5-6\tRain, then café\n".encode("utf-16"),
    ],
)
def test_a_spreadsheet_is_read_as_people_save_it(gm, shelve, data):
    shelve("sea_skies.csv", data)
    rows = gm.do("random-tables sea skies").fields["rows"]
    assert [tuple(row.values()) for row in rows] == [
        ("1-4", "2/3", "Calm"),
        ("5-6", "1/3", "Rain, then café"),
    ]


def test_a_spoiled_spreadsheet_is_refused_with_its_line_and_spoils_no_other(gm, shelve):
    path = shelve("skies.csv", "d6,Result\n4-Jan,Calm\n5-6,Rain\n")
    shelve("quotes.csv", 'd6,Result\n1-4,"Calm\n5-6,Rain\n')
    assert gm.refused("roll-on Skies dice=5").startswith('skies.csv, line 2: "4-Jan" looks like a date')
    assert "quotes.csv: Line 2: a cell that starts with a double quote" in gm.refused("roll-on Quotes")
    assert gm.do("roll-on Given name dice=1,1").fields["result"] == "Abra"
    (fault,), _ = check(path, None)
    assert "line 2" in str(fault)
    assert "looks like a date" in str(fault)


def test_check_finds_loops_in_markdown(shelve):
    path = shelve("mine.md", markdown("Hen", "d2", "1 | [[Hen]]", "2 | [[Weather]]"))
    (fault,), _ = check(path, "generic")
    assert "Hen → Hen" in str(fault)


def test_the_nearest_table_of_a_name_wins(gm, shelve, tmp_path):
    shelve("weather.csv", "d2,Result\n1-2,Mine\n")
    shelve("wrm/weather.csv", "d2,Result\n1-2,Another game's\n")
    assert gm.do("roll-on Weather").fields["result"] == "Mine"
    assert gm.do("roll-on Weather (house) dice=3,4").fields["result"].startswith("Mild")
    path = tmp_path / "keep.md"
    pit = markdown("Weather", "d2", "1-2 | Drips")
    hill = markdown("Weather", "d2", "1-2 | Wind, towards [[2. Pit]]")
    path.write_text(f"# Keep\n## 1. Hill\n{hill}## 2. Pit\n| d2 | R |\n|-|-|\n| 1-2 | Deep |\n\n{pit}")
    import_file(gm.session, path)
    assert gm.do("enter 1", "roll-on Weather").fields["result"] == "Wind, towards 2. Pit"
    assert gm.do("enter 2", "roll-on Weather").fields["result"] == "Drips"
    assert gm.do("roll-on Pit").fields["result"] == "Deep"


def test_an_edit_to_a_file_counts_from_the_next_roll(gm, shelve):
    shelve("skies.csv", "d2,Result\n1-2,Calm\n")
    gm.do("roll-on Skies")
    shelve("skies.csv", "d2,Result\n1-2,Stormy\n")
    assert gm.do("roll-on Skies").fields["result"] == "Stormy"


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_every_house_table_is_sound_and_every_hook_runs_in_each_game(game):
    with Player(game) as gm:
        catalogue = Catalogue.at(gm.table, gm.session.context())
        assert len(catalogue.entries) == 23
        for entry in catalogue.entries:
            assert entry.table.source == "house"
            assert entry_faults(catalogue, entry) == []
            for row in entry.table.rows:
                for piece in pieces_of(row.text, catalogue.verbs):
                    assert piece.kind != "code"
                    if piece.kind == "link":
                        assert catalogue.linked(piece, entry)
                    if piece.kind == "hook":
                        gm.do(piece.text, "undo")


def test_check_lets_a_row_link_to_the_house_and_hand_its_dice_to_a_hook(tmp_path):
    path = tmp_path / "keep.md"
    rows = ["1 | [[Trinket]]", "2 | 2d6 gold `give party gold count=2d6`", "3 | [[Nowhere]]"]
    path.write_text("# Keep\n## Hall\n" + markdown("Chest", "d3", *rows))
    (fault,), _ = check(path, "generic")
    assert "[[Nowhere]]" in str(fault)


def test_importing_a_table_says_where_it_belongs(gm, tmp_path):
    path = tmp_path / "skies.csv"
    path.write_text("d2,Name\n1,Calm\n2,Rain\n")
    with pytest.raises(Malformed, match="is a random table"):
        import_file(gm.session, path)
