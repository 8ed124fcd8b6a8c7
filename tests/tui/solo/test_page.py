"""The solo page, by its keys. Every die shows the gate's `face`, which starts at 5."""

import pytest

from tests.tui.driver import running
from tests.tui.guest.seated import seated
from tests.tui.screens.pretend import pretend_to_share
from tests.tui.solo.gate import GATE, Gate

FIGHT = ("2", "space")


async def test_a_choice_gives_each_heros_odds_with_the_best_first(gate):
    async with running(gate.session) as app:
        # DL 9 needs a 3 from Warrior 6, and a 5 from Warrior 4.
        assert "1 Stare it down Oda 67% · Mira 33%" in app.words
        assert "✗ Go through to the yard Not yet: find a way." in app.words
        await app.press("1", "escape", "1", "1")
        assert "Oda: Stare it down" in app.text and "It slinks away." in app.text


async def test_a_failed_choice_can_be_turned_by_fate(gate):
    gate.face = 3
    async with running(gate.session) as app:
        await app.press("1", "2")
        assert "It yawns at you." in app.text
        await app.click("Mira: Add 2")
        assert "It slinks away." in app.text and "It yawns" not in app.text


async def test_an_attack_is_two_keys_and_ends_the_turn(gate):
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press("2")
        assert "It gets up, all teeth." in app.text
        await app.press("space")
        assert "What does Mira do?" in app.text
        await app.press("1", "1")
        assert gate.fields("Wolf", "hp") == 4 and "What does Oda do?" in app.text
        await app.press("1", "1")
        assert "The path is clear." in app.text and gate.table.fight is None


async def test_a_miss_that_fate_could_turn_keeps_the_turn_open(gate):
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press(*FIGHT)
        gate.face = 1
        await app.press("2", "1")
        assert "A second chance" in app.text and gate.table.actor.name == "Mira"
        await app.press("space")
        assert gate.table.actor.name == "Oda"


async def test_undo_takes_back_an_act_with_the_computers_replies(gate):
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press("u")
        assert "nothing to take back" in app.text
        await app.press(*FIGHT, "space")
        before = gate.table
        await app.press("space")
        assert gate.table.fight.round == 2 and "Wolf attacks" in app.text
        await app.press("u")
        assert gate.table == before and "What does Oda do?" in app.text
        await app.press("u", "u")
        assert "Wolf" not in [who.name for who in gate.table.roster()] and "Draw steel" in app.text


async def test_the_computer_plays_the_fight_and_gives_the_heroes_back(gate):
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press("2", "a")
        assert "The path is clear." in app.text and "the computer plays" not in app.text


async def test_the_computer_gives_the_heroes_back_in_a_fight_that_gets_nowhere(gate, monkeypatch):
    monkeypatch.setattr("saves.autoplay.IDLE_MOVES_EACH", 2)
    gate.face = 1
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press(*FIGHT)
        gate.do("set Wolf defense=99", "set Mira defense=99", "set Oda defense=99")
        await app.press("a")
        assert gate.table.fight and "the computer plays" not in app.text


@pytest.mark.parametrize(
    ("harm", "is_offered"), [("hurt Mira 30", True), ("hazard Mira fall yards=60", False)]
)
async def test_fate_is_offered_against_a_blow_but_not_against_a_fall(gate, harm, is_offered):
    gate.do("hurt Mira 1", harm)
    async with running(gate.session) as app:
        assert ("Escape that blow" in app.text) == is_offered


async def test_the_computer_can_be_given_one_hero(gate):
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press("c", "'Mira", "enter", *FIGHT)
        assert "Mira attacks Wolf" in app.text and "What does Oda do?" in app.text


async def test_the_ending_leads_to_a_new_table_with_the_heroes_as_they_began(gate):
    gate.do("hurt Mira 3")
    async with running(gate.session) as app:
        await app.press("1", "1", "2")
        assert "VICTORY" in app.text and "Sixty hives" in app.text
        await app.press("p", "enter")
        assert app.app.session.listing.name == "Gate 2" and "Stare it down" in app.text
        assert all(who.hp == who.max_hp for who in app.app.session.table.roster())


async def test_rest_the_oracle_and_the_sheets_are_a_key_away(gate):
    async with running(gate.session) as app:
        clock = gate.table.clock
        await app.press("w", "enter")
        assert gate.table.clock == clock + 3_600
        await app.press("o", "enter")
        assert "oracle" in app.text.lower() and next(gate.session.past.standing()).command.startswith(
            "oracle"
        )
        await app.press("s", "right")
        assert "Oda" in app.text and "Warrior 6" in app.words


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_no_key_shows_what_is_the_gms(gate, size):
    gate.do("note SECRET plan secret=yes")
    async with running(gate.session, size) as app:
        for key in ("?", "ctrl+p", "l", "j", "/", "s", "b", "c"):
            await app.press(key, "escape")
        await app.press(":", "I", "B", "U", "1", "1", "u")
        gate.win_initiative()
        await app.press("2", "a")
        await app.press("u", "escape", "escape")
        assert "CONTINUE" in app.text
        assert not [frame for frame in app.app.frames if "SECRET" in frame or "secret-calm" in frame]


async def test_the_gms_page_is_behind_a_question_and_escape_comes_back(gate):
    async with running(gate.session) as app:
        await app.press("G", "escape", "#")
        assert "What do you do?" in app.text
        await app.press("G", "y", "#")
        assert "SECRET" in app.text
        await app.press("escape", "escape")
        assert "What do you do?" in app.text


async def test_sharing_seats_each_hero_and_undo_asks_about_a_friends_act(gate, monkeypatch):
    pretend_to_share(monkeypatch)
    async with running(gate.session) as app:
        await app.press("&", "w")
        assert "wait for your yes" not in app.text and not gate.table.seats["Mira"].waits
        await app.press("escape")
        assert set(gate.table.seats) == {"Mira", "Oda"}
        gate.do("pick 1", seat="Oda")
        await app.press("u")
        assert "Oda acted last" in app.text
        await app.press("y")
        assert "Stare it down" in app.text and "slinks" not in app.text
        await app.press("u")
        assert set(gate.table.seats) == {"Mira", "Oda"}


async def test_a_guest_over_ssh_reads_chooses_and_sees_the_ending(gate, monkeypatch):
    monkeypatch.setattr("tui.guest.page.DOUBLE_PRESS_SECONDS", 0)
    gate.do("invite Sam Oda")
    async with seated(gate, "Sam") as guest:
        assert "A wolf lies across the path" in guest.text and "Stare it down Oda 67%" in guest.words
        assert "whisper" not in guest.text
        await guest.press("1")
        await guest.press("2")
        assert "VICTORY" in guest.text and "Sixty hives" in guest.text
        await guest.others("solo no")
        assert "1 Play" in guest.text


async def test_the_host_levels_up_and_makes_a_hero_with_nobody_to_approve(gate):
    async with running(gate.session) as app:
        await app.press("A", "enter", "enter")
        assert gate.fields("Mira", "warrior") == 5
        await app.press("/", "'character at random", "enter", "enter")
        assert len(gate.table.present("party")) == 3 and not gate.table.seats


def test_only_a_table_with_no_gm_has_the_hosts_seat(gate):
    assert [sheet.name for sheet in gate.session.view("host").sheets] == ["Mira", "Oda"]
    assert "cannot be called Host" in gate.refused("invite Host Mira")
    gate.do("solo no")
    assert "host" in gate.refused("roll d6", seat="host")


async def test_a_paused_computer_says_so_and_space_moves_it(gate):
    gate.first_faces = [2, 5]
    gate.do("pause", "pick 2")
    async with running(gate.session) as app:
        assert "The computer waits" in app.text
        await app.press("space")
        assert "Wolf attacks" in app.text


async def test_a_blow_that_fells_a_hero_waits_for_their_fate(gate):
    gate.first_faces = [2, 5]
    gate.do("hurt Mira 9", "hurt Oda 11")
    async with running(gate.session) as app:
        await app.press(*FIGHT)
        assert "Escape that blow" in app.text and gate.table.actor.name == "Wolf"
        await app.press("1")
        assert [who.hp for who in gate.table.present("party")] == [1, 1]


@pytest.mark.parametrize("size", [(80, 24), (110, 24), (80, 45), (110, 35), (200, 60)])
async def test_a_long_passage_many_choices_and_a_horde_leave_the_keys_in_view(size):
    choices = "".join(f"- [ ] Wait for hour {hour}\n" for hour in range(1, 13))
    text = GATE.replace("watches you come.", f"{'watches and waits, ' * 150}and THEN SLEEPS.")
    text = text.replace("`add Wolf hp=9", "`add Wolf x14 hp=9").replace(
        "- [ ] Needs", f"{choices}- [ ] Needs"
    )
    with Gate(text) as gate:
        gate.do('rename Oda "[b]Oda of the very long name[/]"')
        gate.win_initiative()
        async with running(gate.session, size) as app:
            assert "A wolf lies" in app.text and "Stare it down" in app.text
            while "space reads on" in app.text:
                await app.press("space")
            assert "SLEEPS" in app.text
            await app.press("up", "up")
            assert "Wait for hour 12" in app.text
            await app.press("2", "enter", "1", "up")
            assert "Wolf 14  unhurt" in app.text and "Mira" in app.text and "esc goes back" in app.text


async def test_real_dice_are_asked_for_a_heros_choice_and_attack(gate):
    gate.face = 1
    async with running(gate.session) as app:
        await app.press("R", "1", "1")
        assert "Oda's d6" in app.text
        await app.press("7", "enter")
        assert "it shows 1 to 6" in app.text
        await app.press("3", "enter")
        assert "It slinks away." in app.text
        await app.press("u")
        await app.press("2")
        assert "initiative for the party" in app.text
        await app.press("5", "enter", "space", "1", "1")
        assert "Mira's d6" in app.text
        await app.press("5", "enter", "4", "enter")
        assert gate.fields("Wolf", "hp") == 5 and "What does Oda do?" in app.text


async def test_real_dice_leave_the_storys_own_rolls_unasked_and_unshown():
    with Gate(GATE.replace("Stare it down: ", "Stare it down: `roll d100 secret=yes` ")) as gate:
        gate.first_faces = [73]
        async with running(gate.session) as app:
            await app.press("R", "1", "1")
            assert "Oda's d6" in app.text and "73" not in app.text


async def test_a_die_is_not_used_if_a_friend_has_chosen_meanwhile(gate):
    gate.do("invite Sam Oda")
    async with running(gate.session) as app:
        await app.press("R", "1", "2")
        gate.do("pick 1", seat="Sam")
        before = gate.table
        await app.press("3", "enter")
        assert gate.table == before and "acted first" in app.text


async def test_the_oracle_takes_its_question_first(gate):
    async with running(gate.session) as app:
        await app.press("o", "'Is it raining?", "enter")
        assert "Is it raining?" in app.text and "What do you do?" in app.text


async def test_the_host_plays_a_hero_who_has_no_seat(gate):
    gate.do("invite Sam Oda")
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press(*FIGHT)
        assert "What does Mira do?" in app.text and gate.fields("Wolf", "hp") == 9


async def test_a_connected_friends_turn_is_theirs_and_ends_once_spent(gate, monkeypatch):
    sharings = pretend_to_share(monkeypatch)
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press("&", "escape", *FIGHT)
        sharings[0].connect(Mira=("ssh",))
        before = gate.table
        await app.press("1", "1", "space", "a", "a")
        assert gate.table == before and "Mira is acting… To stand in" in app.text
        gate.do("attack Mira Wolf", seat="Mira")
        await app.press("down")
        assert "What does Oda do?" in app.text


async def test_auto_lists_no_moves_and_leaves_a_friend_their_second_chance(gate, monkeypatch):
    sharings = pretend_to_share(monkeypatch)
    gate.first_faces = [2, 5]
    gate.do("hurt Mira 9", "hurt Oda 11")
    async with running(gate.session) as app:
        await app.press("&", "escape")
        sharings[0].connect(Mira=("ssh",), Oda=("web",))
        await app.press("2", "a")
        assert "Wolf is acting" in app.text and "Escape that blow" not in app.text
        assert gate.table.actor.name == "Wolf"
        await app.press("a")
        assert "Escape that blow" in app.text


async def test_fate_rerolls_a_choice_with_a_real_die(gate):
    gate.face = 1
    async with running(gate.session) as app:
        await app.press("R", "1", "2", "2", "enter")
        assert "It yawns at you." in app.text
        await app.click("Mira: Reroll")
        await app.press("5", "enter")
        assert "It slinks away." in app.text and "It yawns" not in app.text


async def test_a_fight_shows_only_its_own_rolls_and_lines(gate):
    gate.face = 1
    async with running(gate.session, (140, 45)) as app:
        await app.press("1", "1")
        gate.face = 5
        gate.win_initiative()
        await app.click("Draw steel")
        await app.press("space")
        assert "A fight begins." in app.text and "Failure" not in app.text and "LAST ROLL" not in app.text
        await app.press("1", "1")
        assert "LAST ROLL" in app.text
        await app.press("1", "1")
        assert "Wolf is dead." in app.text and "Wolf is down." not in app.text


async def test_a_potion_is_offered_by_name_and_undo_says_what_it_took_back(gate):
    gate.do('give Mira "Healing Potion"')
    gate.win_initiative()
    async with running(gate.session) as app:
        await app.press(*FIGHT)
        assert "Drink it Healing Potion" in app.words
        await app.press("space", "u")
        assert "Taken back: the end of the turn." in app.text


async def test_the_lobby_says_how_a_story_ended(gate):
    async with running(gate.session) as app:
        await app.press("1", "1", "2", "escape")
        assert "Won: Home by dark" in app.text


@pytest.mark.parametrize("lost", ["", "`wait 1h` `heal party d3`", "[[2. The Yard]]"])
async def test_fate_escapes_the_blow_that_lost_the_fight(lost):
    with Gate(
        GATE.replace("- [ ] Needs", f"  - Lost: {lost}\n    > You wake in a ditch.\n- [ ] Needs")
    ) as gate:
        gate.first_faces = [2, 5]
        gate.do("hurt Mira 9", "remove Oda")
        async with running(gate.session) as app:
            await app.press(*FIGHT)
            assert "You wake in a ditch." in app.text and gate.table.fight is None
            await app.click("Mira: Escape that blow")
            [mira] = gate.table.present("party")
            assert (mira.hp, mira.fate) == (1, 2) and gate.table.fight and not gate.table.progress.ending
            assert "ditch" not in app.text and "Escape that blow" not in app.text


async def test_a_lost_fight_stands_once_the_party_has_moved_on():
    with Gate(GATE.replace("- [ ] Needs", "  - Lost: `hurt party 0`\n- [ ] Needs")) as gate:
        gate.first_faces = [2, 5]
        gate.do("hurt Mira 9", "remove Oda")
        async with running(gate.session) as app:
            await app.press(*FIGHT)
            assert "Escape that blow" in app.text
            await app.press("1")
            assert "It slinks away." in app.text and "Escape that blow" not in app.text
