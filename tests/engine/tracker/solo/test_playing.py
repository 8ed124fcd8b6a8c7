from fractions import Fraction

import pytest

from engine.core.story_view import Ending
from tests.engine.tracker.adventure.samples import MILL, take_up
from tests.engine.tracker.knowledge.sending import action, chances, line_for, titles
from tests.engine.tracker.solo.conftest import GATE, ROLLS, offered, story, table_with, told


def ending_of(player):
    return player.session.view("Pat").story.ending


def test_the_opening_and_the_first_place_are_read_by_themselves(gate):
    assert told(gate, "place", "passage") == [
        "It is a hot day.",
        "The Gate",
        "Two mastiffs lie at a white gate.",
    ]
    assert offered(gate) == ["Raise smoke", "Draw steel", "Go through to The Yard (locked)"]
    assert [who.name for who in gate.table.roster()] == ["Ada", "Bo"]


def test_a_choice_shows_each_heros_exact_odds(gate):
    assert chances(action(gate, "Raise smoke")) == {"Ada": ["75%"], "Bo": ["50%"]}
    assert gate.do("odds pick 1 who=Bo", seat="Pat").fields["chance"] == "1/2"
    assert gate.chance("pick 1 who=Bo mod=2") == "3/5"
    assert gate.do("choices", seat="Pat").text.splitlines() == [
        "1. Raise smoke (Ada 75%, Bo 50%)",
        "2. Draw steel",
        "-. Go through to The Yard (locked)",
    ]


def test_a_success_opens_the_way_in_one_entry_that_can_be_undone(gate):
    before = gate.table
    gate.do("pick 1 who=Bo dice=11")
    assert told(gate, "passage")[-1] == "They lie down."
    assert offered(gate) == ["Go through to The Yard"]
    gate.do("undo")
    assert gate.table == before


def test_a_seat_picks_for_its_own_heroes_alone(gate):
    gate.do("invite Sam Bo force=yes")
    assert gate.refused("pick 1 who=Ada", seat="Sam") == "Ada is not Sam's character."
    assert gate.refused("pick 3", seat="Sam") == "This place has only 2 choices open."
    assert gate.do("pick 1", seat="Sam").text.startswith("Bo: Raise smoke.")


def test_a_failure_brings_a_fight_which_ends_by_itself(gate):
    gate.do("pick 1 dice=1")
    assert offered(gate) == ["Stand and fight"]
    assert "Stand and fight first" in gate.refused("attack Ada Hound", seat="Pat")
    gate.do("pick 1", seat="Pat")
    assert gate.table.fight
    assert gate.refused("pick 1", seat="Pat") == "Choices wait until the fight is over."
    assert "fight is over" in gate.refused("sleep", seat="Pat")
    gate.reopen()
    gate.do("hurt Hound 3")
    assert gate.table.fight is None
    assert told(gate, "passage")[-2:] == ["The wind takes it.", "The path is clear."]
    assert offered(gate) == ["Go through to The Yard"]


def test_foes_give_up_a_fight_that_gets_nowhere(gate):
    gate.do("pick 2")
    while gate.table.fight:
        last_round = gate.table.fight.round
        gate.do("next")
    assert (last_round, gate.table.progress.place) == (50, "2. The Yard")


def test_a_won_fight_leads_on_and_a_way_is_never_spent(gate):
    gate.do("pick 2", "hurt Hound 3")
    assert gate.table.progress.place == "2. The Yard"
    gate.do("pick 1", "pick 1", seat="Pat")
    assert told(gate, "passage")[-2:] == ["Sixty hives stand in rows.", "The bees know you."]
    assert gate.table.characters["1"].items["honey"].count == 1
    gate.do("pick 2", seat="Pat")
    assert ending_of(gate) == Ending("Told", won=True)
    assert offered(gate) == []


def test_otherwise_follows_a_condition_that_is_not_met(gate):
    gate.do("remember stung", "remember past-dogs", "pick 1", "pick 2")
    assert ending_of(gate) == Ending("The Yard", won=False)


@pytest.mark.parametrize("game", ROLLS)
def test_a_lost_fight_is_survived_where_the_text_says_so(game):
    with table_with(GATE, game) as player:
        player.do("pick 2", "hurt party 100")
        assert player.table.progress.place == "The Ditch"
        assert [(who.name, who.hp) for who in player.table.roster()] == [("Ada", 1), ("Bo", 1)]
        assert offered(player) == ["Go home"]


def test_any_other_fallen_party_reaches_an_ending(gate):
    gate.do("pick 1 dice=1", "pick 1", "hurt party 20")
    assert gate.table.fight is None
    assert ending_of(gate) == Ending("The party has fallen", won=False)


def test_a_player_may_give_up_and_cannot_declare_a_win(gate):
    assert "only give up" in gate.refused("ending won", seat="Pat")
    gate.do("pick 2", line_for(gate, action(gate, "Give up")), seat="Pat")
    assert gate.table.fight is None
    assert ending_of(gate) == Ending("The party gives up", won=False)


@pytest.mark.parametrize(
    ("game", "face", "title"),
    [("wrm", 2, "Add 2 and succeed"), ("empress", 8, "Spend 1 Luck and succeed")],
)
@pytest.mark.parametrize("edited", [False, True])
def test_a_point_turns_the_roll_and_the_other_branch_follows(game, face, title, edited):
    with table_with(GATE, game) as player:
        player.session.roller = lambda sides: min(face, sides)
        player.do("pick 1 who=Ada", seat="Pat")
        assert offered(player) == ["Stand and fight"]
        if edited:
            take_up(player, GATE.replace("{roll}", ROLLS[game]).replace("1. The Gate", "1. The Door"), "gate")
        player.do(line_for(player, action(player, title)), seat="Pat")
        assert [who.name for who in player.table.roster()] == ["Ada", "Bo"]
        assert told(player, "passage")[2:] == ["They lie down."]
        assert offered(player) == ["Go through to The Yard"]


def test_the_next_choice_puts_a_roll_beyond_amending():
    text = story("## Hall\n- [ ] Try: `{roll}`\n- [ ] Wait\n- [ ] Stay")
    with table_with(text, "wrm") as player:
        player.do("pick 1 who=Ada dice=1", "pick 1")
        assert "no roll" in player.refused("fate Ada plus")


def test_a_roll_by_the_party_succeeds_if_half_of_them_do():
    text = story(
        "## Hall\n- [ ] Jump: `save party dc=11`\n  - Success: `ending won`\n  - Failure: `ending lost`"
    )
    with table_with(text) as player:
        assert Fraction(player.chance("pick 1")) == 1 - Fraction(1, 4) * Fraction(1, 2)
        player.do("pick 1 dice=1,11")
        assert ending_of(player).won
        player.do("undo", "pick 1 dice=1,10")
        assert not ending_of(player).won


def test_a_timers_roll_is_told_and_its_foes_are_fought_before_the_party_goes_on():
    text = story(
        "## Lane\n- On arrival: `timer 20min roll-on=Signs`\n- [ ] Walk to [[Hill]]: `wait 1h`\n"
        "### Signs\n| d2 | Result |\n|---|---|\n| 1-2 | A dog comes: `add Dog hp=1` |\n## Hill\n> Windy."
    )
    with table_with(text) as player:
        player.do("pick 1", seat="Pat")
        assert "A dog comes." in told(player, "outcome")
        assert player.table.fight
        player.do("hurt Dog 1")
        assert (player.table.progress.place, player.table.clock) == ("Hill", 3600)


def test_a_refused_hook_and_a_dead_end_leave_nobody_stuck():
    text = story("## Hall\n- [ ] Down to [[Pit]]: `remove Nobody`\n## Pit\n- [ ] Shout")
    with table_with(text) as player:
        assert "passed over" in player.do("pick 1").text
        player.do("pick 1")
        assert offered(player) == ["Go back to Hall", "End the story here"]


def test_arrivals_that_lead_to_each_other_come_to_rest():
    text = story(
        "## A\n- On arrival: [[B]]\n- On return: [[B]]\n## B\n- On arrival: [[A]]\n- On return: [[A]]"
    )
    with table_with(text) as player:
        assert offered(player)


def test_a_file_with_no_choices_is_played_by_its_exits():
    with table_with(MILL, solo=False) as player:
        assert "only its exits are offered" in player.do("solo").remarks[0]
        player.do("pick 1", seat="Pat")
        assert player.table.progress.place == "2. Loft"
        assert offered(player) == ["Go to Cellar", "Go to Wheel"]


def test_without_the_front_matter_a_task_is_no_choice_and_the_new_verbs_are_no_hooks():
    with table_with("## Hall\n- [ ] Buy snacks\n\nThey may `pick lock`, or `hurt 1`.", solo=False) as player:
        player.do("enter Hall")
        assert [hook["command"] for hook in player.do("place").fields["hooks"]] == ["hurt 1"]
        assert player.do("choices").fields["choices"] == []


def test_heroes_rest_and_are_made_with_no_gm_to_approve(gate):
    gate.do(line_for(gate, action(gate, "Rest for an hour")), "add Cy side=party", seat="Pat")
    assert gate.table.clock == 3600
    assert [who.name for who in gate.table.held_by(gate.table.seats["Pat"])] == ["Ada", "Bo", "Cy"]
    gate.do("solo no")
    assert gate.refused("wait 1h", seat="Pat") == "Only the GM can use wait."
    assert "Rest for an hour" not in titles(gate)


def test_the_story_waits_for_its_first_hero(gm):
    take_up(gm, GATE.replace("{roll}", "save dc=11"))
    gm.do("invite Pat", "solo")
    assert gm.table.progress.place == ""
    gm.do("add Ada side=party", seat="Pat")
    assert offered(gm)[0] == "Raise smoke"


def test_a_gm_picks_too_and_keeps_the_fight_in_hand():
    with table_with(GATE, solo=False) as player:
        player.do("enter 1", "pick 2")
        assert player.table.fight is None
        assert player.refused("pick 1", seat="Pat") == "Only the GM can use pick."
        assert player.session.view("Pat").story is None
        player.do("fight", "hurt Hound 3")
        assert player.table.progress.remembered == ()
        player.do("end")
        assert (player.table.progress.place, player.table.progress.remembered) == (
            "2. The Yard",
            ("past-dogs",),
        )


def test_an_edit_keeps_spent_choices_and_what_waits_for_the_fight(gate):
    gate.do("pick 2")
    edited = GATE.replace("{roll}", "save dc=11").replace("The Yard", "The Garden")
    take_up(gate, edited.replace("- [ ] If not", "- [ ] Whistle\n- [ ] If not", 1), "gate")
    gate.do("hurt Hound 3")
    assert gate.table.progress.place == "2. The Garden"
    gate.do("pick 1", "remember not past-dogs")
    assert offered(gate) == ["Whistle", "Raise smoke", "Go through to The Garden (locked)"]


@pytest.mark.parametrize("game", ROLLS)
def test_a_seat_may_roll_a_choice_with_real_dice(game):
    with table_with(GATE, game) as player:
        player.do("grant Pat real-dice=yes")
        assert [field.name for field in action(player, "Raise smoke").fields] == ["dice"]
        player.refused("pick 1 dice=21", seat="Pat")
        player.do(f"pick 1 who=Ada dice={5 if game == 'wrm' else 19}", seat="Pat")
        assert told(player, "passage")[-1] == "They lie down."


def test_an_ally_whom_no_seat_holds_fights_by_itself():
    text = story("## Hall\n- [ ] Fight: `add Squire side=party init=99` `add Rat hp=50`")
    with table_with(text) as player:
        player.do("pick 1", seat="Pat")
        assert player.table.actor.name == "Squire"
        assert player.session.game.computer_command(player.table, player.session.context())


def test_items_nest_eight_deep():
    branches = "".join(f"{'  ' * depth}- If not x:\n" for depth in range(1, 7))
    with table_with(
        story(f"## Hall\n- [ ] Dig\n{branches}{'  ' * 7}- If not x:\n{'  ' * 8}> Gold.")
    ) as player:
        player.do("pick 1")
        assert told(player, "passage") == ["Gold."]


def test_the_story_tells_of_healing_only_for_the_hurt():
    with table_with(story("## Hall\n- [ ] Eat: `heal party 2`")) as player:
        player.do("hurt Ada 5")
        player.do("pick 1", seat="Pat")
        assert [line.split()[0] for line in told(player, "outcome") if "heals" in line] == ["Ada"]


@pytest.mark.parametrize("rest", ["sleep", "wait 2d"])
@pytest.mark.parametrize("moves_on", [False, True])
def test_a_fallen_foe_does_not_rise_while_the_party_rests(rest, moves_on):
    text = story(
        "## Lane\n\n- [ ] Fight: `add Hound hp=3`\n- [ ] Go to [[Hill]]\n\n## Hill\n\n- [ ] Go to [[Lane]]\n"
    )
    with table_with(text, "empress") as player:
        player.do("pick 1", "hurt Hound 3")
        assert player.table.fight is None
        player.do(*(["pick 1", rest, "pick 1"] if moves_on else [rest]))
        assert player.table.fight is None and offered(player) == ["Go to Hill"]
        assert not any("Hound" in row.text for row in player.session.view("Pat").log[-2:])


@pytest.mark.parametrize(
    ("needs", "elsewhere", "reason"),
    [
        ("key", "", "Not yet: find a way."),
        ("key and not alarm", "", "Too late for that."),
        ("key or not alarm", "", "Not yet: find a way."),
        ("not alarm", "- [ ] Hush it: `remember not alarm`", "Not yet: find a way."),
    ],
)
def test_a_locked_choice_says_whether_it_is_too_early_or_too_late(needs, elsewhere, reason):
    hall = f"## Hall\n- On arrival: `remember alarm`\n- [ ] Needs {needs}: Creep in\n- [ ] Go to [[Cellar]]\n"
    with table_with(story(f"{hall}\n## Cellar\n{elsewhere}\n")) as player:
        [creep] = [each for each in player.session.view("Pat").actions if each.title == "Creep in"]
        assert creep.barred == reason


def test_a_place_with_nothing_to_say_on_return_recalls_its_first_sentence():
    hall = "## Hall\n> St. Anne looks down from a tall window. A rat runs.\n\n- [ ] Go to [[Cellar]]\n"
    cellar = "## Cellar\n- On return:\n  > It still drips.\n- [ ] Go to [[Hall]]\n"
    with table_with(story(f"{hall}\n{cellar}")) as player:
        player.do("pick 1", "pick 1", "pick 1")
        assert told(player, "place", "outcome", "passage")[-4:] == [
            "Hall",
            "You are back. When you first came: “St. Anne looks down from a tall window.”",
            "Cellar",
            "It still drips.",
        ]
