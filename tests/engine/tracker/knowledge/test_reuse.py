"""A view that reuses earlier work has the same bytes as one that is made afresh from the whole table."""

import os
from contextlib import suppress
from random import Random

import pytest
from msgspec import json

from engine.core.commands.grammar import spell
from engine.core.reuse import Reuse
from engine.refusal import Refusal
from engine.tracker.knowledge import known, log, offers
from engine.tracker.views import players_log
from tests.engine.test_any_command import any_line
from tests.engine.tracker.knowledge.sending import line_for
from tests.player import sample_of

SEEDS = range(int(os.environ.get("COMMAND_SEEDS", "1")))
ACTS = 40 if len(SEEDS) == 1 else 120
GM_LINES = [
    *["next"] * 6, "fight", "undo", "redo", "wait 1h", "say hello", "whisper Pat hello",
    "hide {who}", "reveal {who}", "reveal all", "hurt {who} 2", "heal {who} 9", "disclose {who}",
    "disclose all no", "side {who} foes", "side {who} party", "stay {who} at=Inn", "fetch {who}",
    "effect {who} dazed until={other} mod=-1", "effect {who} cursed for=3r mod=-2 secret=yes",
    "note tall about={who}", "unnote {who} 1", "attack {who} {other} force=yes", "rename {who} Cy",
    "grant Pat real-dice=yes options=mod", "grant Pat real-dice=no options=none",
]  # fmt: skip


def seat_everyone(player):
    """Give Pat the first of the party, Sam the rest and Lee nobody, and return the party's names."""
    party = [who.name for who in player.table.present("party")]
    player.do(spell("invite", "Pat", party[0]), spell("invite", "Sam", party[1:]), "invite Lee")
    return party


def views(player):
    return {seat: json.encode(player.session.view(seat)) for seat in (*player.table.seats, "spectator")}


def assert_views_are_true(player):
    reused = views(player)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Reuse, "result", lambda self, work, inputs, make: make())
        patch.setattr(offers, "corner_of", lambda table, who, others: table)
        patch.setattr(players_log, "worded_entries", lambda past, reuse: past.standing())
        for seat, view in reused.items():
            # Nor may this seat borrow the spectator's table or log.
            for module in (known, log):
                patch.setattr(module, "SPECTATOR", player.table.seat_called(seat))
            assert view == json.encode(player.session.view(seat)), seat


def random_act(player, random):
    way = random.random()
    if way < 0.2 or not (player.table.seats and player.table.characters):
        return any_line(player.session, random), None
    if way < 0.7:
        who, other = (f'"{each.name}"' for each in random.choices(player.table.roster(), k=2))
        return random.choice(GM_LINES).format(who=who, other=other), None
    seat = random.choice(list(player.table.seats))
    offer = random.choice(player.session.view(seat).actions)
    target = random.choice(offer.targets) if offer.targets else None
    typed = {field.name: random.choice(field.choices or ["2"]) for field in offer.fields if field.required}
    return line_for(player, offer, target, **typed), seat


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_reuse_changes_no_view_in_random_play(game, seed):
    random = Random(seed)
    with sample_of(game) as player:
        seat_everyone(player)
        player.do("add Orc x2 hp=90", "add Spy hp=90 hidden=yes")
        for _ in range(ACTS):
            with suppress(Refusal):
                line, seat = random_act(player, random)
                print(seat, line)
                player.session.run(line, seat=seat)
            assert_views_are_true(player)


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("generic", ["fight force=yes", "effect {own} dazed until={other}", "rename {other} Cy"]),
        (
            "wrm",
            ["advance {own} talent henchman force=yes", "follower {own} henchman name=Hob", "rename Hob Cy"],
        ),
        ("empress", ["mark {other} ill-omen", 'effect {own} "ill omen"', 'shed {other} "Ill omen"']),
        ("empress", ["react {other} {own} dice=20", "rename {other} Cy"]),
    ],
)
def test_a_sheet_follows_the_others_who_bear_on_it(game, lines):
    with sample_of(game) as player:
        own, other, *_ = seat_everyone(player)
        if player.table.fight:
            player.do("end")
        for line in lines:
            player.do(line.format(own=f'"{own}"', other=f'"{other}"'))
            assert_views_are_true(player)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("generic", "effect {own} dazed for=5r"),
        ("wrm", "effect {own} dazed for=1h"),
        ("empress", "effect {own} dazed for=5r"),
        ("empress", "fatigue {own} toughness 2"),
        ("empress", "damage {own} dexterity 2"),
        ("empress", "say nothing is counting down"),
    ],
)
def test_a_sheet_follows_the_time(game, line):
    with sample_of(game) as player:
        own, *_ = seat_everyone(player)
        if player.table.fight:
            player.do("end")
        player.do("add Orc hp=90", "fight force=yes", line.format(own=f'"{own}"'))
        while player.table.fight.round < 3:
            assert_views_are_true(player)
            player.do("next")
        for later in ("end", "wait 20m", "wait 2h", "undo"):
            assert_views_are_true(player)
            player.do(later)
        assert_views_are_true(player)


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_a_new_round_leaves_the_sheets_alone(game):
    with sample_of(game) as player:
        if player.table.fight:
            player.do("end")
        own = next(who for who in player.table.present("party") if not who.effects)
        player.do(spell("invite", "Pat", own.name), "add Orc hp=90", "fight force=yes")
        [before] = player.session.view("Pat").sheets
        while player.table.fight.round == 1:
            player.do("next")
        assert player.session.view("Pat").sheets[0] is before


def test_the_log_is_whole_across_wordless_turns_that_are_undone_and_redone():
    with sample_of("generic") as player:
        seat_everyone(player)
        player.do("add Orc x9 hp=90")
        for line in [*["next"] * 4, "say hello", *["next"] * 3, *["undo"] * 6, "redo", "say again", "next"]:
            player.do(line)
            assert_views_are_true(player)


def test_a_player_still_reads_what_they_did_while_hidden():
    with sample_of("generic") as player:
        own, *_ = seat_everyone(player)
        player.do(spell("hide", own))
        player.do(spell("save", own, dc=10), seat="Pat")
        assert_views_are_true(player)
        player.do(spell("reveal", own))
        logs = {seat: [row.by for row in player.session.view(seat).log] for seat in ("Sam", "Pat")}
        assert "Pat" in logs["Pat"]
        assert "Pat" not in logs["Sam"]
