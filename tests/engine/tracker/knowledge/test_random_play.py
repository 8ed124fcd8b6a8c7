"""Whatever is done at a table, a seat's view can be built, and it names nobody who has always been hidden."""

import os
from contextlib import suppress
from random import Random

import pytest
from msgspec import json

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from tests.engine.test_any_command import any_line
from tests.engine.tracker.knowledge.sending import line_for
from tests.player import sample_of

SEEDS = range(int(os.environ.get("COMMAND_SEEDS", "1")))
SHOWS_THE_SPY = ("reveal", "invite", "say", "whisper", "note", "undo", "redo", "keep", "homebrew")


def offered_line(player, random):
    offer = random.choice(player.session.view("Pat").actions)
    target = random.choice(offer.targets) if offer.targets else None
    typed = {field.name: random.choice(field.choices or ["2"]) for field in offer.fields if field.required}
    return line_for(player, offer, target, **typed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_a_seat_plays_on_through_hidden_turns(game, seed):
    random = Random(seed)
    with sample_of(game) as player:
        session = player.session
        party = [who.name for who in player.table.present("party")]
        player.do(spell("invite", "Pat", party[-1]), "add Orc x2 hp=90", "add Zorblax x3 hp=900 hidden=yes")
        veiled = 0
        for _ in range(150):
            lines = [("fight", None), ("next", None), (offered_line(player, random), "Pat")]
            line, seat = random.choice([*lines, (any_line(session, random), None)])
            if seat is None and line.split()[0] in (*SHOWS_THE_SPY, "uninvite", "clear"):
                continue
            print(seat, line)
            try:
                sent = session.run(line, seat=seat).text
            except Refusal as refusal:
                sent = str(refusal)
            if seat:
                with suppress(Refusal):
                    sent += session.run(f"odds {line}", seat=seat).text
                assert "Zorblax" not in sent
            assert b"Zorblax" not in json.encode(session.view("Pat"))
            veiled += player.table.veil is not None
        assert veiled
