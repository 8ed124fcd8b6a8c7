"""Two adventures that differ only in what the party has yet to learn must send a seat the same bytes."""

import pytest
from msgspec import json

from engine.core.commands.completion import complete
from engine.refusal import Refusal
from tests.engine.tracker.solo.conftest import GATE, ROLLS, table_with

SECRETS = {
    "the GM's text": ("The dogs are cowards: `add Decoy`.", "The dogs are devils: `add Devil` `hurt 3`."),
    "a note in a choice": ("Wet wood smokes best.", "It never works."),
    "a remembered name": ("past-dogs", "hounds-dealt-with"),
    "a hidden choice": (
        "- [ ] If not past-dogs: raise",
        "- [ ] If tunnel: Crawl\n- [ ] If not past-dogs: raise",
    ),
    "a branch not taken": ("The wind takes it.", "The hedge burns down."),
    "the foes of a branch not taken": ("Failure: `add Hound hp=3`", "Failure: `add Dragon x2`"),
    "a place not reached": ("You wake in the nettles.", "You wake in a palace."),
    "an ending": ("`ending won Told`", "`ending lost Stung`"),
    "a remark in a heading": ("(dogs)", "(ambush)"),
}
QUERIES = [
    "choices", "show", "log", "help", "odds pick 1", "odds pick 2", "odds pick 3", "pick 9", "remember",
    "remember past-dogs", "place", "ending won", "odds remember x", "odds ending lost", "pick 1 who=Hound",
]  # fmt: skip


def all_that_is_sent(text, game):
    sent = []
    with table_with(text, game) as player:
        player.session.roller = lambda sides: sides - 1
        for line in [*QUERIES, "pick 1", *QUERIES, "pick 1", *QUERIES, "undo"]:
            try:
                reply = player.do(line, seat="Pat")
                sent.append(json.encode([reply.text, reply.fields, reply.remarks]))
            except Refusal as refusal:
                sent.append(str(refusal))
            if line in ("choices", "undo"):
                sent += [json.encode(player.session.view(seat)) for seat in ("Pat", "spectator")]
                sent.append(complete("pick ", player.table, player.session.context(seat="Pat")).choices)
        assert "2. The Yard" in str(sent)
    return sent


@pytest.mark.parametrize("game", ROLLS)
@pytest.mark.parametrize("secret", SECRETS)
def test_a_seat_learns_nothing_of(secret, game):
    was, now = SECRETS[secret]
    assert was in GATE
    assert all_that_is_sent(GATE, game) == all_that_is_sent(GATE.replace(was, now), game)


def test_odds_leave_out_a_secret_effect(gate):
    before = gate.do("choices", seat="Pat").text
    gate.do("effect Ada cursed mod=-5 on=save secret=yes")
    assert gate.do("choices", seat="Pat").text == before != gate.do("choices").text
