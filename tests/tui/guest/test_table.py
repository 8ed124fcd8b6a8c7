"""A guest at a GM's table, by keys."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from engine.core.seat import SPECTATOR
from engine.core.seat_view import LogRow
from saves.exchange.adventures import import_adventure
from tests.player import Player, sample_of
from tests.tui.driver import running
from tests.tui.guest.seated import seated
from tui.serve.protocol import Update, encode


def verbs_sent(guest):
    return [json.loads(message)["verb"] for message in guest.sent]


async def test_space_ends_my_turn_and_u_says_why_that_stands(gm):
    async with seated(gm, "Pat") as pat:
        assert "YOUR TURN" in pat.text
        assert "▶ Ada 20/20" in pat.words
        await pat.press("space")
        assert pat.table.actor.name == "Bo"
        assert "YOUR TURN" not in pat.text
        await pat.press("space")
        assert verbs_sent(pat) == ["next"]
        await pat.press("u")
        assert "ended a turn. Ask the host." in pat.words
        assert verbs_sent(pat) == ["next"] and pat.table.actor.name == "Bo"


async def test_a_key_that_bounces_ends_one_turn_of_two_in_a_row(gm, monkeypatch):
    monkeypatch.setattr("tui.guest.page.DOUBLE_PRESS_SECONDS", 600)
    gm.do("invite Pat Ada,Bo force=yes")
    async with seated(gm, "Pat") as pat:
        await pat.press("space")
        await pat.press("space")
        assert pat.table.actor.name == "Bo"


async def test_the_cursor_goes_to_the_character_whose_turn_has_come(gm):
    gm.do("invite Pat Ada,Bo force=yes")
    async with seated(gm, "Pat") as pat:
        await pat.press("down", "down", "space")
        rows = pat.text.splitlines()
        cursor = next(place for place, row in enumerate(rows) if row.startswith(" ›"))
        assert rows[cursor - 1].startswith(" BO ·")


async def test_enter_at_the_start_of_my_turn_does_not_end_it(gm):
    async with seated(gm, "Sam") as sam:
        await sam.others("next")
        assert "1 Play" in sam.words and "End my turn" in sam.words
        await sam.press("enter")
        assert "next" not in verbs_sent(sam) and "delay" not in verbs_sent(sam)


async def test_an_open_menu_follows_the_table_and_never_slips_another_action_under_enter(gm):
    async with seated(gm, "Sam") as sam:
        await sam.press("m", "'turn")
        assert "End my turn" not in sam.words
        await sam.others("next")
        await sam.press("backspace", "backspace", "backspace", "backspace")
        assert "› End my turn" in sam.words
        await sam.others("next")
        assert "› End my turn No longer possible" in sam.words
        await sam.press("enter")
        assert verbs_sent(sam) == [] and "can no longer be done" in sam.words


async def test_a_menu_gains_an_action_as_soon_as_it_is_offered(gm):
    async with seated(gm, "Sam") as sam:
        await sam.press("m", "'End my")
        assert "Nothing matches." in sam.words
        await sam.others("next")
        await sam.press("enter")
        assert verbs_sent(sam) == ["next"]


async def test_a_check_shows_its_odds_and_is_made_from_the_menu():
    with sample_of("wrm") as gm:
        gm.do("invite Pat Mira")
        async with seated(gm, "Pat") as pat:
            await pat.press("m", "'Mage", "enter")
            # Mage 2 needs a 3 or more on a d6 to reach 5.
            assert "Easy 67%" in pat.words
            await pat.press("enter")
            assert verbs_sent(pat) == ["check"]
            assert pat.hub.session.view("Pat").last_roll.line.startswith("Mira")


async def test_an_attack_asks_for_its_target():
    with Player("wrm") as gm:
        gm.do("surprise Ada", "add Rat hp=50 side=foes")
        gm.do("fight", "invite Pat Ada")
        async with seated(gm, "Pat") as pat:
            await pat.press("m", "'Unarmed", "enter")
            assert "Rat" in pat.text
            await pat.press("enter")
            sent = json.loads(pat.sent[-1])
            assert (sent["verb"], sent["args"]["target"]) == ("attack", "Rat")
            assert pat.hub.session.view("Pat").log[-1].by == "Pat"


async def test_talk_survives_others_acting_meanwhile_and_stays_text(gm):
    async with seated(gm, "Pat") as pat:
        await pat.press("s", "'[b]Run[/b]")
        await pat.others("say Hurry", seat="Sam")
        await pat.press("enter")
        assert "[b]Run[/b]" in pat.text
        await pat.press("w", "'I pocket it", "enter")
        assert "I pocket it" in pat.text
        heard = " ".join(row.text for row in pat.hub.session.view("Sam").log)
        assert "[b]Run[/b]" in heard
        assert "pocket" not in heard


async def test_a_refusal_reopens_the_form_with_what_was_typed(gm):
    async with seated(gm, "Pat") as pat:
        await pat.press("r", "enter")
        assert "Fill in" in pat.text
        await pat.press("'2d6+", "enter")
        assert "✗" in pat.text
        assert pat.app.focused.value == "2d6+"
        await pat.press("end", "'1", "enter")
        assert "= 7" in pat.text


async def test_what_the_gm_asks_is_answered_with_y(gm):
    async with seated(gm, "Pat") as pat:
        await pat.others("ask Pat roll d20+3")
        assert "The GM asks for a roll" in pat.text
        await pat.press("y")
        assert "The GM asks for a roll" not in pat.text
        assert "= 13" in pat.text


async def test_an_action_that_went_while_its_menu_was_open_is_not_sent(gm):
    async with seated(gm, "Pat") as pat:
        await pat.press("m", "'End my turn")
        await pat.others("next")
        await pat.press("enter")
        assert "can no longer be done" in pat.text
        assert not pat.sent


async def test_the_sheet_follows_the_table_and_can_be_lost(gm):
    gm.do("invite Pat Ada,Bo force=yes")
    async with seated(gm, "Pat") as pat:
        await pat.press("2", "v")
        await pat.others("hurt Bo 7")
        assert "13/20" in pat.text
        await pat.others("remove Bo", "remove Ada")
        assert "Sheet" not in pat.text
        assert "Orc" in pat.text


async def test_the_log_scrolls_and_a_whisper_marks_its_tab(gm):
    gm.do(*(f"say line {number}." for number in range(30)))
    async with seated(gm, "Pat") as pat:
        await pat.others("whisper Pat Behind you")
        assert "Log•" in pat.text
        await pat.press("3")
        assert "Behind you" in pat.text
        assert "line 3." not in pat.text
        await pat.press("pageup")
        assert "line 3." in pat.text


async def test_the_map_and_what_is_read_aloud_have_tabs(tmp_path):
    path = tmp_path / "cave.md"
    path.write_text(
        "# Cave\n\n## 1. Hall\n\n> Cold air rises.\n\nExits: [[2. Well]]\n\n## 2. Well\n\nIt is dry.\n"
    )
    with Player("wrm") as gm:
        import_adventure(gm.session, path)
        gm.do("add Ada hp=12 side=party", "invite Pat Ada", "enter 1", "read")
        async with seated(gm, "Pat") as pat:
            await pat.press("4")
            assert "Cold air rises." in pat.text
            await pat.press("tab")
            assert "Hall" in pat.text.partition("\n")[2]
            assert "1 Hall" not in pat.words


@pytest.mark.parametrize("game", ["wrm", "empress"])
async def test_the_dead_are_called_dead_on_every_board_and_stay_down_for_scripts(game):
    with Player(game) as gm:
        gm.do("add Ada hp=12 side=party", "add Orc hp=5", "add Imp hp=5", "invite Pat Ada", "fight")
        gm.do("hurt Orc 99", "hurt Orc 99")
        async with seated(gm, "Pat") as pat:
            assert "Orc dead" in pat.words
        async with running(gm.session, watching=True) as app:
            assert "dead †" in app.words
        board = gm.do("show players")
        assert "dead" in next(line for line in board.text.splitlines() if "Orc" in line)
        (orc,) = [who for who in board.fields["state"]["characters"] if who["name"] == "Orc"]
        assert (orc["health"], orc["dead"]) == ("down", True)


async def test_a_spectator_has_nothing_to_press(gm):
    async with seated(gm, SPECTATOR.name) as watcher:
        await watcher.press("enter", "space", "m", "s", "y", "down", "ctrl+p")
        assert "Watching" in watcher.text
        assert "Orc" in watcher.text
        assert not watcher.sent
        assert len(watcher.app.screen_stack) == 2


async def test_a_control_character_in_a_view_does_not_reach_the_terminal(gm):
    async with seated(gm, "Pat") as pat:
        view = replace(pat.hub.session.view("Pat"), log=(LogRow("a\x1b[2Jb\x9bc \\u001b"),))
        pat.app.call_later(pat.app.receive, encode(Update("epoch", 9, view)))
        await pat.settle()
        assert "a [2Jb c \\u001b" in pat.text


async def test_leaving_asks_before_it_loses_typing(gm):
    async with seated(gm, "Pat") as pat:
        await pat.press("s", "'half a thought", "ctrl+c")
        assert "has not been sent" in pat.text
        await pat.press("n")
        assert "half a thought" in pat.text


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
@pytest.mark.parametrize("size", [(80, 24), (140, 45)], ids=str)
async def test_every_tab_is_drawn_as_it_would_be_afresh(game, size):
    with sample_of(game) as gm:
        hero = next(who for who in gm.table.roster() if who.side == "party")
        gm.do(f'invite Pat "{hero.name}"')
        async with seated(gm, "Pat", size) as pat:
            for keys in (["down", "pagedown"], ["2", "pagedown"], ["3"], ["4", "T"], ["1", "?"]):
                await pat.press(*keys)
                assert pat.text == await pat.redrawn()
            assert "Search all that you can do" in pat.text


def test_the_app_loads_nothing_that_could_reach_the_hosts_files():
    script = "import sys, tui.guest.child; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "tui.guest.page" in loaded.stdout.split()
    assert not [name for name in loaded.stdout.split() if name.startswith("saves")]
