import json

import pytest

from engine.tracker.adventure.current import adventure_of
from engine.tracker.adventure.fights import fight_at
from engine.tracker.adventure.wording import wanted
from saves.exchange import documents
from tests.engine.tracker.adventure.samples import take_up
from tests.player import Player, sample_of


def with_hooks(gm, *hooks):
    take_up(gm, "## Trial\n" + "\n\n".join(f"`{hook}`" for hook in hooks), "trial")
    gm.do("enter Trial")
    return gm


def names(gm):
    return [who.name for who in gm.table.roster()]


@pytest.mark.parametrize("words", ["2. Loft", "loft", "2", "2.", "02", '"2. Loft"', "lo", "[[2. Loft]]"])
def test_a_place_is_entered_by_its_heading_its_title_or_its_number(mill, words):
    assert mill.do(f"enter {words}").text == "The party comes to 2. Loft."
    assert mill.state["place"] == "2. Loft"


def test_a_number_never_means_a_longer_one_and_namesakes_are_not_guessed_between(gm):
    take_up(gm, "## 10. Hall\n## 11. Hall\n")
    assert "No place is called" in gm.refused("enter 1")
    assert gm.refused("enter Hall") == '"Hall" could be 10. Hall or 11. Hall.'


def test_a_table_with_no_adventure_is_at_no_place(gm):
    assert gm.state["place"] is None
    for line in ("enter 1", "read", "hook 1", "place", "places"):
        assert "has no adventure" in gm.refused(line)


def test_passages_are_read_in_turn_or_by_number(mill):
    assert mill.do("read").fields["passage"] == "Water drips. Something scratches behind the sacks."
    assert mill.do("read").fields["passage"] == "Red eyes open."
    assert "has been read" in mill.refused("read")
    assert mill.refused("read 3") == "1. Cellar has only 2 passages."
    mill.do("read 1")
    assert mill.do("show players").fields["state"]["passage"].startswith("Water drips")
    mill.do("enter 2")
    assert mill.do("show players").fields["state"]["passage"] is None


def test_the_opening_is_read_and_run_before_any_place_is_entered(gm):
    take_up(gm, "# Mill\n> You are hired.\n\n`add Mule side=party`\n## Yard\n")
    gm.do("read", "hook 1")
    assert (names(gm), gm.state["place"]) == (["Mule"], None)


def test_a_hook_is_one_entry_and_is_marked_spent(mill):
    before = mill.table
    mill.do("hook 1 dice=3,4")
    assert (mill.fields("Rat 1", "hp"), mill.fields("Rat 2", "hp")) == (3, 4)
    assert mill.table.progress.at("1. Cellar").spent == (1,)
    mill.do("undo")
    assert mill.table == before


def test_progress_is_remembered(mill):
    mill.do("read", "hook 2", "enter 2")
    mill.reopen()
    assert mill.table.progress.visited() == ["1. Cellar", "2. Loft"]
    fields = mill.do("place 1").fields
    assert [hook["spent"] for hook in fields["hooks"]] == [False, True, False]
    assert [passage["read"] for passage in fields["passages"]] == [True, False]
    assert fields["exits"] == [{"place": "2. Loft", "visited": True}]


def test_a_random_tables_hooks_have_no_number(mill):
    assert mill.refused("hook 4") == "1. Cellar has only 3 hooks."


def test_an_unnamed_roller_is_asked_for_and_given(mill):
    assert mill.refused("hook 3") == "save dc=12 needs someone for WHO. Add who=NAME."
    assert mill.do("hook 3 who=Ada dice=12").fields["success"] is True
    assert mill.do("hook 3 who=Ada dice=12 mod=-1").fields["success"] is False
    assert mill.do("hook 3 who=Ada dice=1 result=success").fields["success"] is True


def test_the_odds_of_a_hook_are_those_of_its_check(mill):
    assert mill.chance("hook 3 who=Ada") == "9/20"
    assert mill.chance("hook 3 who=Ada mod=2") == "11/20"
    assert mill.chance("hook 1") == "1"
    assert mill.table.progress.at("1. Cellar").spent == ()


def test_who_narrows_the_party_and_is_refused_where_nobody_is_left_open(mill):
    mill.do("hook 2 who=Bo dice=3")
    assert (mill.fields("Ada", "hp"), mill.fields("Bo", "hp")) == (20, 17)
    assert "takes no who=" in mill.refused("hook 1 who=Bo")


@pytest.mark.parametrize(
    ("command", "argument"),
    [
        ("hurt d4", "who"),
        ("hurt d4 + 1", "who"),
        ("effect Poisoned for=1h", "who"),
        ('give "Silver key"', "who"),
        ("attack Wolf", "target"),
        ("loot Ogre", "to"),
        ("hurt party d4", None),
        ("hurt Ada", None),
        ("hurt Miller d4", None),
        ("add Rat", None),
    ],
)
def test_which_argument_a_hook_leaves_open(mill, command, argument):
    found = wanted(mill.scene, command)
    assert (found and found.name) == argument


def test_party_names_each_member_even_for_a_verb_that_takes_one(mill):
    with_hooks(mill, "give party Rope", "drop party Rope", "note cursed about=party")
    mill.do("hook 1", "hook 2", "hook 3")
    assert [mill.fields(name, "items", "notes") for name in ("Ada", "Bo")] == [([], ["cursed"])] * 2


def test_a_hook_that_fails_for_one_member_changes_nothing(mill):
    with_hooks(mill, "drop party Rope").do("give Ada Rope")
    assert "Rope" in mill.refused("hook 1")


@pytest.mark.parametrize(
    "command",
    [
        *("keep Ada", "KEEP Ada", "forget Rat", "homebrew mine", "update-rules", "undo", "redo", "hook 1"),
        *("odds hook 1", 'odds "hook 1"', "odds homebrew mine", "save Ada dc=5 dice=20"),
    ],
)
def test_a_hook_stays_within_the_table(mill, command):
    with_hooks(mill, command)
    assert mill.refused("hook 1").startswith("A hook may not")
    assert mill.refused("odds hook 1").startswith("A hook may not")


def test_a_hook_that_only_looks_makes_no_entry(mill):
    before = with_hooks(mill, "odds 2d6 at-least=12").table
    assert "1/36" in json.dumps(mill.do("hook 1").fields)
    assert mill.table == before


def test_a_wrm_hook_may_name_only_the_skill_and_fate_amends_it():
    with sample_of("wrm") as gm:
        hero = gm.table.present("party")[0].name
        with_hooks(gm, "check awareness dl=9", "fate party plus")
        assert gm.chance(f"hook 1 who={hero}") == gm.chance(f"check {hero} mage skill=awareness dl=9")
        gm.do(f"set {hero} fate=2")
        total = gm.do(f"hook 1 who={hero} dice=1").fields["total"]
        assert gm.refused(f"hook 2 who={hero}").startswith("A hook may not use fate")
        assert gm.do(f"fate {hero} plus").fields["total"] == total + 2
        assert gm.table.progress.at("Trial").spent == (1,)


def test_an_empress_save_is_rolled_by_whoever_is_chosen():
    with Player("empress") as gm:
        gm.do("add Ada side=party")
        with_hooks(gm, "save dexterity dc=12")
        assert gm.chance("hook 1 who=Ada") == gm.chance("save Ada dexterity dc=12")
        assert gm.do("hook 1 who=party dice=19").fields["success"] is True


def test_players_get_what_was_read_and_no_more(mill):
    mill.do("read", "hook 2")
    seen = json.dumps(mill.do("show players").fields) + documents.recap(mill.session, for_players=True)
    assert "Water drips" in seen
    assert "The party comes to Cellar." in seen
    for secret in (
        "Old Mill",
        "mill.md",
        "guild",
        "Hungry",
        "Red eyes",
        "Loft",
        "Wheel",
        "hurt party",
        "Hook",
    ):
        assert secret not in seen


def test_the_whole_text_is_searched(mill):
    assert mill.do("places LEDGER loose").fields["matches"][0]["line"] == 23
    assert [match["place"] for match in mill.do("places wolf").fields["matches"]] == ["1. Cellar"]
    assert [match["place"] for match in mill.do("places miller").fields["matches"]] == [None, "2. Loft"]
    assert mill.do("places dragon").text == "Nothing matches."


def test_a_places_fight_is_its_foes_and_allies(mill):
    hooks = ["add Rat x3 hp=2", "prepare Guards Ogre hp=9", "start Guards", "add Dog side=party", "add"]
    before = with_hooks(mill, *hooks).table
    scene = mill.scene
    fight = fight_at(scene, adventure_of(before, mill.session.game).places["Trial"])
    found = [(group.monster.name, group.count, group.side) for group in fight.groups]
    assert found == [("Rat", 3, "foes"), ("Ogre", 0, "foes"), ("Dog", 0, "party")]
    assert scene.table == before


def test_a_places_fight_has_the_neutral_whom_a_hook_turns_against_the_party(mill):
    with_hooks(mill, 'add "Old Tom" side=neutral', "add Cat side=neutral", 'side "old tom" foes')
    fight = fight_at(mill.scene, adventure_of(mill.table, mill.session.game).places["Trial"])
    assert [(group.monster.name, group.side) for group in fight.groups] == [("Old Tom", "foes")]


def test_a_place_with_no_foes_has_no_fight(mill):
    assert fight_at(mill.scene, adventure_of(mill.table, mill.session.game).places["2. Loft"]) is None
