import json

import pytest

from tests.engine.tracker.reading import seen
from tests.player import Player

CAST = ["add Ada hp=20 init=9 side=party", "add Bo hp=20 init=6 side=party", "add Orc hp=20 init=3"]


def row(gm, name):
    return next(who for who in seen(gm)[1]["characters"] if who["name"] == name)


@pytest.mark.parametrize(
    ("hp", "word"),
    [
        (20, "unhurt"),
        (19, "hurt"),
        (11, "hurt"),
        (10, "bloodied"),
        (6, "bloodied"),
        (5, "near death"),
        (0, "down"),
    ],
)
def test_a_foes_health_is_in_words(trio, hp, word):
    trio.do(f"set Orc hp={hp}")
    assert row(trio, "Orc")["health"] == word
    assert set(row(trio, "Orc")) == {"name", "side", "standing", "effects", "notes", "health"}


def test_the_partys_numbers_and_public_things_are_shown(trio):
    trio.do("hurt Ada 3", "note a door opens", "note limps about=Orc", "timer 1h torch secret=no")
    state = seen(trio)[1]
    assert row(trio, "Ada")["hp"] == 17 and row(trio, "Orc")["notes"] == ["limps"]
    assert state["timers"] == [{"text": "torch", "due": 3600}] and "a door opens" in " ".join(state["log"])


def test_no_number_of_a_foes_is_shown(gm):
    gm.do(
        "add Ada hp=20 side=party", "add Troll hp=977 defense=613 attack=431 save=359 init-bonus=283", "fight"
    )
    gm.do("temp Troll 149", "hurt Troll 200", "heal Troll 3", "count Troll darts 739", "set Troll max-hp=991")
    gm.do("attack Ada Troll dice=5", "attack Troll Ada dice=1,1", "save Troll dc=5 dice=1", "init Troll 811")
    shown = json.dumps(seen(gm))
    numbers = (977, 926, 929, 991, 613, 431, 432, 359, 360, 283, 149, 739, 811)
    assert [number for number in numbers if str(number) in shown] == []


@pytest.mark.parametrize(
    "secrets",
    [
        ["note the mayor lies secret=yes"],
        ["note is a spy about=Bo secret=yes", "unnote Bo 1"],
        ["roll d20 secret=yes"],
        ["effect Ada,Orc cursed secret=yes", "cure Ada cursed"],
        ["timer 1h guards return", "cancel guards"],
        ["set Orc defense=19", "set Orc attack=1"],
        ["prepare Ambush Ogre x2", "keep Orc", "unprepare Ambush"],
        ["add Spy init=7 hidden=yes", "hurt Spy 1", "effect Spy prone", "init Spy 20", "remove Spy"],
        [
            "add Spy init=7 hidden=yes",
            "note waits about=Spy",
            "give Spy key",
            "rename Spy Eve",
            "move Eve up",
        ],
        ["add Spy init=7 hidden=yes", "save Spy dc=5", "count Spy darts 3", "hurt Spy 99", "clear"],
        ["add Orc x2 init=1 hidden=yes"],
        ["add Orc init=1 hidden=yes"],
        ["prepare Ambush Ogre x2 init=1 hidden=yes", "start Ambush"],
    ],
    ids=lambda lines: lines[-1],
)
def test_a_secret_leaves_no_trace_and_nor_does_undoing_it(trio, secrets):
    before = seen(trio)
    for line in [*secrets, *["undo"] * len(secrets), "redo"]:
        trio.do(line)
        assert seen(trio) == before, line


def test_an_undone_action_leaves_no_message(trio):
    before = seen(trio)
    trio.do("hurt Ada 3", "undo")
    assert seen(trio) == before


@pytest.mark.parametrize(
    ("secrets", "public"),
    [
        (["add Spy init=1 hidden=yes"], ["hurt all 2", "effect all prone", "fight"]),
        (["add Rat x2 hidden=yes"], ["add Rat x2"]),
        (["add Rat hidden=yes"], ["add Rat"]),
        (["effect Ada cursed secret=yes for=1h", "timer 1h guards"], ["sleep"]),
        (["effect Ada hexed mod=0 secret=yes"], ["save Ada dc=9 dice=5", "attack Ada Orc dice=20,1"]),
        (["add Spy init=1 hidden=yes"], ["fight", "move Orc up", "end"]),
    ],
    ids=lambda lines: lines[-1],
)
def test_public_play_looks_the_same_with_and_without_secrets(secrets, public):
    views = []
    for first in (secrets, []):
        with Player("generic") as gm:
            gm.do(*CAST, *first, *public)
            views.append(seen(gm))
    assert views[0] == views[1]


@pytest.mark.parametrize("on", ["rolls", "damage", "defense", "initiative"])
def test_a_secret_effect_is_not_named_in_a_roll_or_as_it_hurts(trio, on):
    trio.do(f"effect Ada,Orc hexed mod=1 on={on} hurts=1 secret=yes", "save Ada dc=9", "init Ada", "wait 2r")
    trio.do("attack Ada Orc dice=20,1", "attack Orc Ada dice=20,1")
    assert "hexed" not in json.dumps(seen(trio))


def test_a_blow_does_not_show_the_foes_damage_dice(trio):
    trio.do("set Orc damage=d12+7", "attack Orc Ada dice=20,1")
    assert row(trio, "Ada")["hp"] == 12 and "d12" not in json.dumps(seen(trio))


def test_a_hidden_ones_effect_is_not_named_in_their_blow(trio):
    trio.do("add Spy init=1 hidden=yes", "effect Spy ambush mod=2 on=damage", "attack Spy Ada dice=20,1")
    assert "ambush" not in json.dumps(seen(trio))


def test_overrulings_are_not_shown(trio):
    trio.do("next", "act Ada force=yes", "save Ada dc=30 result=success", "set Ada hp=3")
    log = " ".join(seen(trio)[1]["log"]).lower()
    assert "forced" not in log and "rule" not in log


def test_curing_a_secret_effect_along_with_a_public_one_shows_only_the_public(trio):
    trio.do("effect Ada cursed secret=yes", "effect Bo cursed", "cure party cursed")
    assert not any("Ada" in line and "cursed" in line for line in seen(trio)[1]["log"])


def test_one_who_hides_is_taken_out_of_the_log_too(trio):
    trio.do("attack Orc Ada dice=1", "hurt Orc 3", "hide Orc")
    assert "Orc" not in json.dumps(seen(trio))


def test_one_who_hides_stays_out_of_the_log_when_removed(trio):
    trio.do("hurt Orc 3", "hide Orc")
    before = seen(trio)
    trio.do("remove Orc")
    assert seen(trio) == before


def test_what_one_did_in_hiding_stays_unseen_when_revealed(trio):
    trio.do("add Spy init=1 hidden=yes", "effect Spy prone", "cure Spy prone", "reveal Spy")
    assert row(trio, "Spy")["health"] == "unhurt" and "prone" not in json.dumps(seen(trio))


@pytest.mark.parametrize(
    ("init", "nexts", "then"), [(7, 0, (1, "Bo")), (1, 2, (2, "Ada")), (20, 2, (2, "Ada"))]
)
def test_the_view_stays_as_it_was_while_a_hidden_one_acts(trio, init, nexts, then):
    trio.do(f"add Spy init={init} hidden=yes", *["next"] * nexts)
    before = seen(trio)
    for line in ("next", "attack Spy Ada dice=20,4", "effect Bo prone", "undo", "note a twig snaps"):
        trio.do(line)
        assert trio.state["turn"] == "Spy" and seen(trio) == before
    trio.reopen()
    assert seen(trio) == before
    trio.do("next")
    state = seen(trio)[1]
    assert (state["round"], state["turn"]) == then and row(trio, "Ada")["hp"] == 16
    assert "Spy" not in json.dumps(state)


def test_revealing_the_one_acting_shows_their_turn(trio):
    trio.do("add Spy init=7 hidden=yes", "next", "reveal Spy")
    assert seen(trio)[1]["turn"] == "Spy"


def test_hiding_the_one_acting_leaves_a_highlight_on_someone_else(trio):
    trio.do("next", "next", "hide Orc")
    state = seen(trio)[1]
    assert state["turn"] in state["order"] == ["Ada", "Bo"]


def test_an_effect_tied_to_a_hidden_ones_turn_does_not_name_them(trio):
    trio.do("add Spy init=1 hidden=yes", "effect Ada prone until=Spy", "next", "next", "next", "next")
    assert "Spy" not in json.dumps(seen(trio))


@pytest.mark.parametrize("among", ["", "among=party"])
def test_a_hidden_member_takes_no_share(trio, among):
    trio.do("add Mole side=party hidden=yes", f"split gold count=60 {among}")
    assert row(trio, "Ada")["items"] == [{"name": "gold", "count": 30}]


def test_a_hidden_member_who_is_named_takes_a_share(trio):
    trio.do("add Mole side=party hidden=yes", "split gold count=60 among=party,Mole")
    assert row(trio, "Ada")["items"] == [{"name": "gold", "count": 20}]


def test_the_first_copy_revealed_tells_of_no_others(gm):
    gm.do("add Gob hidden=yes", "reveal Gob")
    alone = seen(gm)
    gm.do("undo", "undo", "add Gob x3 hidden=yes", 'reveal "Gob B"')
    assert seen(gm) == alone
    gm.do('reveal "Gob A"')
    assert {who["name"] for who in seen(gm)[1]["characters"]} == {"Gob", "Gob 2"}


def test_no_number_of_secrets_pushes_a_public_line_out(trio):
    before = seen(trio)
    trio.do(*["roll d6 secret=yes"] * 410)
    assert seen(trio) == before


@pytest.mark.parametrize(
    "line",
    [
        "sneak Spy Ann",
        "sneak Ann Spy",
        "luck-test Ann,Orc,Spy opposed=yes",
        "cast Spy sleep Ann blood=yes result=failure force=yes",
    ],
)
def test_rolls_against_a_hidden_one_are_secret(line):
    scores = "toughness=12 dexterity=12 mind=16 spirit=12 luck=12"
    with Player("empress") as gm:
        gm.do(f"pc Ann class=warrior {scores}", f"pc Spy class=sorcerer {scores} spells=sleep", "add Orc")
        gm.do("spell sleep save=spirit lasts=10min", "hide Spy")
        before = seen(gm)
        assert "Ann" in gm.do(line).text
        assert seen(gm) == before


def test_commands_may_call_the_first_copy_revealed_by_its_number(gm):
    gm.do("add Gob x3 hp=9 hidden=yes", 'reveal "Gob A"', 'hurt "Gob 1" 2', "hurt g1 3")
    assert gm.fields("Gob", "hp") == 4
