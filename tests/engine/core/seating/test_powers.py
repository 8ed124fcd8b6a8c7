from contextlib import suppress
from random import Random

import pytest

from engine.core.commands.grammar import spell
from engine.core.commands.parser import options_of
from engine.dice.source import Given
from engine.refusal import Barred, Illegal, Refusal
from tests.engine.core.seating.conftest import HEROES, seated
from tests.engine.test_any_command import any_line
from tests.player import sample_of

SCORES = "toughness dexterity mind spirit luck"
CHOICES = "skills raises saves proficiencies feat weapons"
NUMBERS = "defense attack damage attacks save init-bonus"
EVERY_GAME = dict.fromkeys(["roll", "say", "whisper", "answer", "undo", "next", "equip", "stow"], "")
EVERY_GAME["oracle"] = ""
EVERY_GAME["pass"] = "count"
EVERY_GAME["waive"] = ""
# All the verbs by which a player can change a table, each with all the options that are theirs.
OPEN = {
    "generic": {
        "attack": "with",
        "use": "",
        "save": "dc ability",
        "check": "dc",
        "concentrate": "",
        "death-save": "",
        "add": f"hp side {NUMBERS}",
        "set": f"max-hp {NUMBERS}",
    },
    "wrm": {
        "attack": "with range thrown off-hand surge",
        "cast": "burn into from sustain blood surge gate weapon",
        "check": "dl skill second",
        "manoeuvre": "vehicle",
        "pc": "warrior rogue mage scholar skills talent race buy",
        **dict.fromkeys(["use", "fate", "lucky"], "on"),
        **dict.fromkeys(["reload", "retrieve", "sustain", "surprise", "advance", "choose"], ""),
        "ready-made": "",
    },
    "empress": {
        "attack": "with range trick harmless second-rank",
        "load": "cartridges",
        "cast": "blood slow as deformity first reverse form points which wait",
        "cantrip": "way curse on trigger wait",
        "check": "dc skill",
        "save": "dc",
        "skill": "difficulty tiers topic",
        "luck": "on",
        "learn": "way as wait",
        "invest": "as",
        "pc": f"class {SCORES} level traits gear focus alignment spells {CHOICES}",
        "surprise": "level",
        "ready-made": "",
        "choose": f"scar {CHOICES}",
        **dict.fromkeys(["level", "promote"], f"alignment spells {CHOICES}"),
        **dict.fromkeys(["scores", "luck-test", "stabilise", "retrieve"], ""),
    },
}


def acting_verbs(gm):
    return [verb for verb in gm.session.game.verbs.values() if not verb.only_looks]


def test_every_verb_and_option_is_the_gms_unless_it_is_listed_here(each):
    listed = EVERY_GAME | OPEN[each.session.game.id]
    assert set(listed) == {
        verb.name for verb in acting_verbs(each) if verb.power and not verb.power.only_solo
    }
    for verb in acting_verbs(each):
        if verb.name not in listed:
            assert each.refused(f"{verb.name} Ada", seat="Pat") == f"Only the GM can use {verb.name}."
            continue
        own = listed[verb.name].split()
        assert set(verb.power.options) == set(own) <= set(verb.options)
        words = " x" * len(verb.words)
        for key in set(options_of(verb)) - set(own):
            refusal = each.refused(f"{verb.name}{words} {key}=1", seat="Pat")
            assert refusal == f"{key}= is the GM's to grant, and Pat does not have it."


def test_with_no_gm_a_player_may_also_choose_rest_and_give_up(each):
    own = {"generic": {}, "wrm": {"meditate": ()}, "empress": {"treat": (), "tend": ()}}[each.session.game.id]
    found = {
        verb.name: verb.power.options for verb in acting_verbs(each) if verb.power and verb.power.only_solo
    }
    assert found == {"pick": ("who",), "ending": (), "wait": (), "sleep": ()} | own


def test_every_open_verb_that_names_a_character_first_takes_them_for_its_actor(each):
    for verb in acting_verbs(each):
        if verb.power:
            assert verb.power.actor == ("who" if "who" in [word.name for word in verb.words] else "")


def test_a_spectator_changes_nothing(each):
    for verb in acting_verbs(each):
        refusal = each.refused(f"{verb.name} Ada", seat="spectator")
        assert refusal.startswith(("Only the GM can", "A spectator can only watch"))


def test_a_player_attacks_with_their_own_character_alone(each):
    assert each.do("attack Ada Post", seat="Pat").events
    for who in ("Bo", "Ada,Bo", "party", "all"):
        assert each.refused(f"attack {who} Post", seat="Pat") == "Bo is not Pat's character."
    assert each.refused("attack Post Ada", seat="Pat") == "Post is not Pat's character."


def test_a_player_gives_and_cannot_take(each):
    each.do("give Ada,Bo pebble force=yes")
    assert "not Pat's" in each.refused("pass Bo pebble Ada", seat="Pat")
    each.do("pass Ada pebble Bo", seat="Pat")
    assert each.table.characters["2"].items["pebble"].count == 2


@pytest.mark.parametrize("target", ["Spy", "Sp", "s", "Spyy", "Zed"])
def test_a_hidden_foe_is_as_unknown_as_one_that_does_not_exist(each, target):
    refusal = each.refused(f"attack Ada {target}", seat="Pat")
    each.do("remove Spy")
    assert refusal == each.refused(f"attack Ada {target}", seat="Pat")


def test_a_hidden_foe_makes_no_name_ambiguous(gm):
    gm.do("add Postman hidden=yes")
    assert "could be" in gm.refused("attack Ada Pos")
    assert gm.do("attack Ada Pos", seat="Pat").events[0].whom.name == "Post"


def test_one_who_arrives_in_a_hidden_turn_is_unknown_until_it_ends(fight):
    fight.do("next", "add Wolf init=1")
    assert "No character is called" in fight.refused("attack Ada Wolf", seat="Pat")
    fight.do("next")
    assert fight.do("attack Ada Wolf", seat="Pat").events


def test_a_hidden_character_is_known_to_their_own_player(gm):
    gm.do("hide Ada")
    assert gm.do("save Ada dc=5", seat="Pat").events
    assert "No character is called" in gm.refused("attack Bo Ada", seat="Sam")


def test_a_player_ends_their_own_turn_alone(fight):
    assert fight.refused("next", seat="Sam") == "It is not your turn."
    fight.do("next", seat="Pat")
    assert fight.table.actor.name == "Spy"
    assert fight.refused("next", seat="Pat") == "It is not your turn."


def test_real_dice_are_granted_to_one_seat_and_taken_back(gm):
    with pytest.raises(Illegal, match="Real dice are the GM's to grant"):
        gm.session.run("attack Ada Post", Given([20, 6]), seat="Pat")
    gm.do("grant Pat real-dice=yes")
    gm.do("attack Ada Post dice=15,4", seat="Pat")
    gm.session.run("attack Ada Post", Given([15, 2]), seat="Pat")
    assert gm.fields("Post", "hp") == 93
    assert "GM's to grant" in gm.refused("attack Bo Post dice=15,4", seat="Sam")
    gm.do("grant Pat real-dice=no")
    assert "GM's to grant" in gm.refused("attack Ada Post total=15", seat="Pat")


def test_a_lent_option_opens_no_other_option_and_no_verb(gm):
    gm.do("grant Pat options=mod")
    assert gm.do("save Ada dc=30 mod=30", seat="Pat").events[0].result.success
    assert "GM's to grant" in gm.refused("save Ada dc=30 result=success", seat="Pat")
    assert "Only the GM" in gm.refused("effect Ada blessed mod=3", seat="Pat")
    gm.do("grant Pat options=none")
    assert "GM's to grant" in gm.refused("save Ada dc=30 mod=30", seat="Pat")


def test_only_a_seat_that_may_force_a_rule_is_offered_that(gm):
    gm.do("hurt Ada 10")
    with pytest.raises(Illegal, match="Ada is down") as refusal:
        gm.do("attack Ada Post", seat="Pat")
    assert not isinstance(refusal.value, Barred)
    gm.do("grant Pat options=force")
    assert gm.do("attack Ada Post force=yes", seat="Pat").events
    assert "not Pat's" in gm.refused("attack Bo Post force=yes", seat="Pat")


def test_a_player_undoes_their_own_last_act_if_it_rolled_nothing(gm):
    gm.do("give Ada rope")
    assert "only their own act" in gm.refused("undo", seat="Pat")
    before = gm.table
    gm.do("pass Ada rope Bo", seat="Pat")
    assert "only their own act" in gm.refused("undo", seat="Sam")
    gm.do("undo", seat="Pat")
    assert gm.table == before
    assert gm.session.past.journal.latest().seat == "Pat"
    gm.do("attack Ada Post", seat="Pat")
    assert "Dice fell" in gm.refused("undo", seat="Pat")


def test_a_player_cannot_take_back_luck(empress):
    empress.do("save Ada mind dc=12 dice=9")
    empress.do("luck Ada 1", seat="Pat")
    assert "Dice fell" in empress.refused("undo", seat="Pat")


@pytest.mark.parametrize(
    ("game", "roll", "point"),
    [
        ("empress", "check Ada mind dc=12 dice=10", "luck Ada 2"),
        ("wrm", "check Ada warrior dl=8 dice=2", "fate Ada plus"),
    ],
)
def test_a_point_replays_each_later_command_as_its_own_author(game, roll, point):
    with seated(game) as gm:
        gm.do(
            "add Bodkin hidden=yes",
            "rename Bo Bob",
            "give Ada pebble force=yes",
            roll,
            "hurt Post 5",
            "hide Post",
        )
        # Only to a player is Bo not ambiguous, and only Sam may act for Bob.
        gm.do("pass Ada pebble Bo", seat="Pat")
        gm.do("equip Bob pebble", seat="Sam")
        gm.do("uninvite Sam")
        events = gm.do(point, seat="Pat").events
        assert [event.result.success for event in events if getattr(event, "result", None)] == [True]
        assert gm.fields("Post", "hp") == 94
        assert not gm.table.characters["2"].items["pebble"].stowed
        assert list(gm.table.seats) == ["Pat"]


def test_a_point_that_cannot_be_spent_names_no_later_command(empress):
    empress.do("set Post hp=1", "attack Ada Post dice=9", "attack Post Spy dice=2")
    empress.session.roller = lambda sides: sides
    assert "Spy" in empress.refused("luck Ada 7")
    assert empress.refused("luck Ada 7", seat="Pat").startswith("That would change what has been done since.")


@pytest.mark.parametrize("waits", ["no", "yes"])
@pytest.mark.parametrize("game", HEROES)
def test_any_command_from_a_seat_is_done_or_refused(game, waits):
    random = Random(1)
    with sample_of(game) as gm:
        party = [who.name for who in gm.table.present("party")]
        gm.do(spell("invite", "Pat", party), f"grant Pat waits={waits} options=force")
        for _ in range(400):
            line = any_line(gm.session, random)
            print(line)
            with suppress(Refusal):
                gm.do(line, seat="Pat")
            if gm.table.seats["Pat"].waiting:
                try:
                    gm.do("approve Pat")
                except Refusal:
                    gm.do("reject Pat")
        assert len([entry for entry in gm.session.past.standing() if entry.seat]) > 5
