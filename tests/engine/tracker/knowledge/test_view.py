"""What a seat's view holds, and what its replies and queries say."""

import re

import pytest
from msgspec import json

from engine.core.commands.completion import complete
from engine.core.commands.grammar import spell
from engine.core.seat_view import SeatView
from engine.refusal import Refusal
from tests.engine.tracker.knowledge.sending import action, chances, line_for, titles
from tests.player import Player, sample_of


@pytest.fixture
def table(gm):
    """Pat plays Ada, who is acting, and Sam plays Bo. Ada's +4 hits the Orc's 15 on an 11 or more."""
    gm.do(
        "add Ada hp=20 init=9 side=party attack=4 damage=d8",
        "add Bo hp=20 init=6 side=party",
        "add Orc hp=20 init=3 defense=15",
        "invite Pat Ada",
        "invite Sam Bo",
        "fight",
    )
    return gm


def log(player, seat="Pat"):
    return [row.text for row in player.session.view(seat).log]


def test_a_view_says_whose_turn_it_is_and_survives_json(table):
    view = table.session.view("Pat")
    assert (view.turn, view.next, view.round, view.my_turn) == ("Ada", "Bo", 1, True)
    assert [sheet.name for sheet in view.sheets] == ["Ada"]
    assert [(who.name, who.mine, len(who.gauges)) for who in view.people] == [
        ("Ada", True, 1),
        ("Bo", False, 1),
        ("Orc", False, 0),
    ]
    assert json.decode(json.encode(view), type=SeatView) == view
    assert "End my turn" in titles(table)
    assert "End my turn" not in titles(table, "Sam")


def test_the_spectator_has_the_board_and_nothing_to_do(table):
    table.do("whisper Pat run", "say hello")
    view = table.session.view(None)
    assert (view.seat, view.sheets, view.actions, view.turn) == ("", (), (), "Ada")
    assert view.log[-1].text == "The GM says: hello"
    assert "run" not in str(view)


def test_an_attack_is_an_action_and_a_target_and_its_reply_holds_no_defense(table):
    attack = action(table, "Attack")
    assert (attack.note, attack.fields, chances(attack)) == ("+4, d8", (), {"Orc": []})
    table.session.roller = lambda sides: {20: 11, 8: 3}[sides]
    reply = table.do(line_for(table, attack, attack.targets[0]), seat="Pat")
    assert reply.text == "Ada attacks Orc, rolling 15. Hit.\nOrc is hurt."
    assert reply.fields == {"success": True, "total": 15}
    assert table.session.view("Sam").log[-2].by == "Pat"


@pytest.mark.parametrize("telling", ["disclose Orc", "option open-numbers=yes"])
def test_there_are_odds_only_against_numbers_that_the_players_know(table, telling):
    unknown = table.do("odds attack Ada Orc", seat="Pat")
    assert unknown.fields == {"chance": None, "bonus": 4}
    assert "15" not in unknown.text
    table.do(telling, "effect Orc warded mod=5 on=defense secret=yes", "effect Ada jinxed mod=-2 secret=yes")
    assert table.do("odds attack Ada Orc", seat="Pat").fields == {"chance": "1/2"}
    assert chances(action(table, "Attack")) == {"Orc": ["50%"]}
    assert table.session.view("Pat").people[-1].known == "Defense 15"
    assert table.table.format_needed() == 2


def test_numbers_can_be_made_secret_again(table):
    table.do("disclose Orc")
    assert table.refused("disclose Orc") == "Orc's numbers are known already."
    (line,) = [line for line in table.sheet(table.table.roster()[-1]) if line.label == "Numbers known"]
    table.do(line.offers[0].line(table.session.game.verbs))
    assert chances(action(table, "Attack")) == {"Orc": []}
    assert table.refused("disclose Ada") == "The players know the party's numbers already."


def test_a_total_leaves_out_a_secret_modifier(table):
    table.do("effect Ada jinxed mod=-2 secret=yes", "grant Pat real-dice=yes")
    assert table.do("save Ada dc=10 dice=11", seat="Pat").fields == {"success": False, "total": 11}


def test_a_seat_with_real_dice_is_offered_a_field_for_them(table):
    table.do("grant Pat real-dice=yes", "ask Pat save Ada dc=17")
    assert [field.name for field in action(table, "Attack").fields] == ["dice"]
    (ask,) = table.session.view("Pat").asks
    assert (ask.kind, ask.answers[0].fields[0].name) == ("roll", "dice")
    assert "17" not in str(table.session.view("Pat").asks) + str(log(table))
    assert table.do(line_for(table, ask.answers[0]) + " dice=17", seat="Pat").fields["success"]
    assert "21" in table.refused("attack Ada Orc dice=21", seat="Pat")


def test_a_whisper_is_in_one_seats_log_alone(table):
    table.do("whisper Pat the Orc winks")
    assert table.session.view("Pat").log[-1].tone == "whisper"
    assert table.do("log 1", seat="Pat").text == "The GM whispers to Pat: the Orc winks"
    assert table.do("show", seat="Pat").fields["state"]["log"][-1].endswith("the Orc winks")
    assert "winks" not in table.do("log", seat="Sam").text


def test_show_has_the_players_shape_with_the_seats_own_whole(table):
    table.do("note is a changeling about=Ada secret=yes")
    players = table.do("show players").fields["state"]
    state = table.do("show", seat="Pat").fields["state"]
    assert state.keys() == players.keys()
    assert state["characters"][1:] == players["characters"][1:]
    ada = state["characters"][0]
    assert (ada["attack"], ada["defense"], ada["health"], ada["notes"]) == (4, 10, "unhurt", [])


def test_help_completion_and_the_rule_book_hold_only_what_is_a_players(table):
    assert "hurt" not in table.do("help", seat="Pat").text
    assert table.do("help attack", seat="Pat").text.startswith("attack WHO,... TARGET")
    assert "mod=" not in table.do("help attack", seat="Pat").text
    assert "(bestiary)" in table.do("rules goblin").text
    assert "(bestiary)" not in table.do("rules goblin", seat="Pat").text
    table.do("add Ogre hidden=yes")
    ctx = table.session.context(seat="Pat")
    assert complete("attack Ada O", table.table, ctx).choices == ["Orc"]
    assert complete("h", table.table, ctx).choices == ["help"]
    assert complete("add ", table.table, ctx).choices == []


def test_a_player_who_takes_a_monsters_name_does_not_get_its_numbers(table):
    table.do("add Ogre side=party", seat="Pat")
    table.do("approve Pat")
    assert table.fields("Ogre", "max_hp", "defense") == (10, 10)


def test_a_hidden_turn_freezes_the_view_until_it_ends(table):
    table.do("add Spy init=8 hidden=yes")
    before = table.session.view("Sam")
    assert table.do("next", seat="Pat").text == "Done."
    table.do("hurt Bo 5", "effect Bo poisoned")
    assert table.session.view("Sam") == before
    view = table.session.view("Pat")
    assert (view.my_turn, [ask.kind for ask in view.asks]) == (False, ["waiting"])
    assert "End my turn" not in titles(table)
    table.do("next")
    view = table.session.view("Sam")
    assert (view.my_turn, view.sheets[0].gauges[0].text) == (True, "15/20")


def test_a_hidden_characters_own_player_still_plays_them(table):
    table.do("hide Bo", "next", "grant Sam real-dice=yes")
    view = table.session.view("Sam")
    assert (view.turn, view.my_turn, view.sheets[0].name) == ("Bo", True, "Bo")
    assert table.do("attack Bo Orc dice=2", seat="Sam").text == "Bo attacks Orc, rolling 2. Miss."
    assert "Bo" not in str(table.session.view("Pat"))


def test_one_who_is_down_has_their_attacks_dimmed(table):
    table.do("hurt Bo 20")
    assert action(table, "Attack", "Sam").barred == "Unable to act"


def test_undo_is_offered_after_an_act_that_rolled_nothing(table):
    table.do("give Ada rope")
    assert "Undo my last act" not in titles(table)
    passing = action(table, "Pass something on")
    table.do(line_for(table, passing, passing.targets[0], to="Bo"), seat="Pat")
    assert table.do(line_for(table, action(table, "Undo my last act")), seat="Pat").text.startswith(
        "Undid pass"
    )
    assert table.fields("Bo", "items") == []


@pytest.fixture
def wrm():
    """Mira has Warrior 4 and Swords, so +6 with her sword."""
    with Player("wrm") as player:
        player.do(
            "pc Mira warrior=4 rogue=3 mage=3 skills=swords,athletics,lore talent=leadership buy=sword",
            "add Orc hp=50 defense=10",
            "invite Pat Mira",
            "grant Pat real-dice=yes",
        )
        yield player


def test_fate_is_offered_after_a_miss_without_saying_by_how_much(wrm):
    wrm.do("attack Mira Orc dice=1", seat="Pat")
    assert titles(wrm, urgent=True) == ["Add 2 to that roll", "Reroll it"]
    wrm.do("disclose Orc")
    assert titles(wrm, urgent=True) == ["Reroll it"]
    wrm.do("attack Mira Orc dice=2", seat="Pat")
    wrm.do(line_for(wrm, action(wrm, "Add 2 and succeed")), seat="Pat")
    assert "Mira attacks Orc, rolling 10. Hit." in log(wrm)
    assert titles(wrm, urgent=True) == []


def test_a_check_is_offered_against_each_named_difficulty(wrm):
    # Rogue 3 on a plain d6 reaches 5 on a 2, 7 on a 4 and 9 on a 6.
    assert list(chances(action(wrm, "Rogue")).values())[:3] == [["83%"], ["50%"], ["17%"]]


def test_luck_is_offered_after_a_failure_and_exactly_if_the_number_is_known():
    with Player("empress") as player:
        player.do("pc Ada class=warrior toughness=10 dexterity=10 mind=10 spirit=10 luck=9", "invite Pat Ada")
        player.do("grant Pat real-dice=yes", "check Ada mind dc=12 dice=10")
        assert [target.title for target in action(player, "Add Luck to that roll").targets][-1] == "9 Luck"
        player.do("check Ada mind dc=13 dice=10", seat="Pat")
        turn = action(player, "Spend 3 Luck and succeed")
        assert player.do(line_for(player, turn), seat="Pat").fields == {"success": True, "total": 13}
        player.do("luck-test Ada dice=20", seat="Pat")
        assert titles(player, urgent=True) == []


def test_a_refusal_names_its_cause_unless_that_is_a_secret():
    with Player("empress") as player:
        player.do("pc Ada class=warrior toughness=10 dexterity=10 mind=10 spirit=10 luck=9", "invite Pat Ada")
        player.do("add Orc", "effect Ada pinned")
        told_to_the_gm = player.refused("attack Ada Orc")
        assert "pinned" in told_to_the_gm.lower()
        assert player.refused("attack Ada Orc", seat="Pat") == told_to_the_gm
        player.do("undo", "effect Ada pinned secret=yes")
        assert player.refused("attack Ada Orc", seat="Pat") == "That cannot be done just now. Ask the GM."


def test_a_seat_knows_the_gms_changes_only_to_the_partys_spells():
    with sample_of("empress") as player:
        player.do("invite Pat Sel", 'spell "Lich Fire" damage=d6 level=1', "spell Sleep note=deeper")
        ctx = player.session.context(seat="Pat")
        assert list(player.session.game.known_to(player.table, ctx, ctx.seat).spells) == ["sleep"]


@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_every_ready_made_character_can_be_taken_with_the_gms_yes(game):
    with Player(game) as player:
        player.do("invite Pat")
        ready = player.session.view("Pat").actions[0]
        assert len(ready.targets) > 3
        for number, target in enumerate(ready.targets):
            player.do(line_for(player, ready, target, name=f"Hero {number}"), seat="Pat")
            assert [ask.kind for ask in player.session.view("Pat").asks] == ["waiting"]
            player.do("approve Pat")
        player.do(line_for(player, action(player, "A character at random"), name="Zed"), seat="Pat")
        player.do("approve Pat")
        names = [sheet.name for sheet in player.session.view("Pat").sheets]
        assert names == [*(f"Hero {number}" for number in range(len(ready.targets))), "Zed"]


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_whatever_is_offered_whole_and_not_dimmed_is_accepted(game):
    with sample_of(game) as player:
        player.do("add Orc", spell("invite", "Pat", [who.name for who in player.table.present("party")]))
        refused = []
        offered = [action for action in player.session.view("Pat").actions if not action.barred]
        for offer in offered:
            needs_typing = any(field.required and not field.value for field in offer.fields)
            if needs_typing or (offer.fields and not offer.targets):
                continue
            for target in offer.targets[:2] or [None]:
                line = line_for(player, offer, target)
                try:
                    player.do(line, seat="Pat")
                    player.do("undo")
                except Refusal as refusal:
                    refused.append(f"{line}: {refusal}")
        assert len(offered) > 15
        assert not refused, "\n".join(refused)


def test_real_dice_do_not_say_whether_a_roll_would_hit_a_foe(table):
    table.do("grant Pat real-dice=yes")
    assert not table.do("attack Ada Orc dice=10,3", seat="Pat").fields["success"]
    assert table.do("attack Ada Orc dice=11", seat="Pat").fields["success"]
    table.do("ask Pat attack Ada Orc")
    assert not table.do("answer dice=2,3", seat="Pat").fields["success"]
    assert "Too few dice" in table.refused("roll 2d6 dice=3", seat="Pat")


@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_every_percentage_is_whole(game):
    with sample_of(game) as player:
        player.do("add Orc", spell("invite", "Pat", [who.name for who in player.table.present("party")]))
        sent = json.encode(player.session.view("Pat")).decode()
        assert "%" in sent
        assert not re.findall(r".{60}\.\d+%", sent)


def test_an_undo_does_not_reach_back_past_a_turn_that_the_gm_ended(table):
    table.do("next", seat="Pat")
    table.do("next")
    assert "until anything else is done" in table.refused("undo", seat="Pat")


def test_odds_against_a_disclosed_foe_count_who_is_quicker():
    """Bran has no Aim and +1 for being quicker, so he hits Hit Class 12 on an 11 or more."""
    with Player("empress") as player:
        player.do(
            "pc Bran class=explorer hp=6 toughness=10 dexterity=10 mind=10 spirit=10 luck=10",
            "add Orc hp=9 hc=12",
            "invite Pat Bran",
            "init Bran 6",
            "init Orc 1",
            "fight",
            "disclose Orc",
        )
        for_the_gm = player.do("odds attack Bran Orc").fields["chance"]
        assert player.do("odds attack Bran Orc", seat="Pat").fields["chance"] == for_the_gm == "1/2"
