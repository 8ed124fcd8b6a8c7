"""What a newcomer reads first: a sample's log, a card's notes, and a sheet's reports."""

import pytest

from engine.log.entries import rows_of
from engine.log.initiative import with_initiative_folded
from saves.library.samples import create_sample_table, samples
from saves.session import Session
from tests.player import Player, sample_of
from tests.tui.driver import running


@pytest.mark.parametrize(
    "sample", [sample for sample in samples() if sample.setup], ids=lambda sample: sample.game
)
def test_a_samples_history_opens_on_its_story(sample):
    with Session(create_sample_table(sample), "a test") as session:
        commands = [entry.command for entry in session.past.standing()][::-1]
        assert commands[0].startswith("note")
        assert not [line for line in commands if line.startswith(("pc", "add", "time", "prepare"))]
        assert len(session.table.present("party")) >= 3
        assert session.table.encounters


async def test_a_cut_note_on_the_card_can_be_read_whole():
    with sample_of("empress") as gm:
        gm.do(f'spell second-wind note="{"Breath returns. " * 9}It ends at dawn."')
        async with running(gm.session) as app:
            await app.press("3")
            assert "dawn" not in app.text.partition("╰")[0]
            assert "V reads it all" in app.text
            await app.press("V")
            assert "dawn." in app.text


async def test_a_sheet_reports_the_outcome_before_the_sum():
    with sample_of("wrm") as gm:
        gm.do("add Zombie")
        async with running(gm.session) as app:
            await app.press("1", "enter", ":", "'attack Mira Zombie dice=3,4", "enter")
            assert app.app.screen.notice.startswith("Zombie −4, 8 left. (Mira, Sword · [3]+7 = 10 v ")


@pytest.mark.parametrize(
    ("game", "line", "name", "origin"),
    [
        ("generic", "add Ada hp=12", "Ada", "The GM gave them at most 12."),
        ("wrm", "add Zombie", "Zombie", "The bestiary's Zombie has 12."),
        ("wrm", "add Zombie hp=5", "Zombie", "The bestiary's Zombie has 12, and this one has at most 5."),
        (
            "empress",
            "pc Al class=sorcerer level=2 hp=3 toughness=9 dexterity=9 mind=13 spirit=9 luck=9",
            "Al",
            "Levels 1 to 2, sorcerer: 3, typed in place of d4 + Toughness a level",
        ),
    ],
)
def test_a_sheet_says_where_hit_points_come_from(game, line, name, origin):
    with Player(game) as gm:
        gm.do(line)
        (who,) = [who for who in gm.table.roster() if who.name == name]
        (hit_points,) = [line for line in gm.sheet(who) if line.label == "Hit points"]
        assert hit_points.origin == origin
        assert hit_points.about.startswith("Damage takes them away")


@pytest.mark.parametrize("order", ["individual", "fixed", "group", "simplified"])
def test_empress_logs_a_row_for_each_initiative_and_the_board_folds_them(order):
    with sample_of("empress") as gm:
        gm.do("add Ogre", f"order {order}", "fight")
        rows = [row for row in rows_of(next(gm.session.past.standing())) if row.kind == "initiative"]
        if order in ("group", "simplified"):
            assert [row.lead for row in rows] == ["The party: initiative", "The foes: initiative"]
        else:
            expected = {f"{who.name}: initiative {who.init}".replace("-", "−") for who in gm.table.present()}
            assert {row.outcome for row in rows} == expected
        (folded,) = with_initiative_folded(rows)
        assert folded.outcome.startswith(f"Initiative: {gm.table.actor.name if len(rows) > 2 else 'The'}")
