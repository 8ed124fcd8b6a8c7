"""Commands made at random from the verbs' declarations, which covers new verbs and content unasked."""

import os
from contextlib import suppress
from itertools import chain, islice
from random import Random

import pytest

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Several
from engine.log.entries import rows_of
from engine.refusal import Refusal
from engine.tracker.game import Tracker
from engine.tracker.time.verbs import agenda
from saves.library.samples import samples
from tests.engine.exactness import play_exactly
from tests.player import Player

SEEDS = range(int(os.environ.get("COMMAND_SEEDS", "1")))
SHAPES = {
    "N": [0, 1, 1, 2, 3, 7, 40, -1],
    "N|+N|-N": [3, "+2", "-1"],
    "xN": ["x2"],
    "TIME": ["1r", "3r", "10min", "2h", "1d"],
    "DICE": [3, "d6", "2d6!"],
    "EXPR": [0, 2, 30, "d6"],
    "HH:MM": ["6:30"],
    "YYYY-MM-DD": ["2026-04-01"],
    "COMMAND": ["next"],
    "HOURS": [1, 2.5, 60],
    "EFFECT,EFFECT": ["radius", "flash", "damage"],
}


COMMON_VERBS = ["attack", "cast", "give", "next", "fate", "luck", "add", "heal"]


def any_value(kind, session, random):
    choices = list(kind.choices(session.context().scope(session.table)))
    if isinstance(kind, Several) and choices:
        return random.sample(choices, min(len(choices), random.choice([1, 1, 2, 3])))
    if not choices or (kind.open and random.random() < 0.1):
        return random.choice(SHAPES.get(kind.shape, ["[/] odd", "Cy"]))
    return random.choice(choices)


def any_line(session, random):
    verb = random.choice(list(session.game.verbs.values()))
    if random.random() < 0.4:
        verb = session.game.verbs.get(random.choice(COMMON_VERBS), verb)
    words = []
    for word in verb.words:
        if word.required or random.random() < 0.5:
            words.append(any_value(word.kind, session, random))
    options = {}
    for key, option in verb.options.items():
        if option.required or random.random() < 1 / (len(verb.options) + 1):
            options[key] = any_value(option.kind, session, random)
    force = True if random.random() < 0.3 else None
    return spell(verb.name, *words, **options, force=force)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
def test_any_command_is_done_or_refused_and_the_table_can_still_be_shown(sample, seed):
    random = Random(seed)
    with Player(sample.game, seed=seed) as player:
        player.do(*filter(None, sample.commands.splitlines()))
        for _ in range(250):
            session = player.session
            before = player.table
            line = any_line(session, random)
            print(line)
            with suppress(Refusal):
                session.run(f"odds {line}")
            try:
                session.run(line)
            except Refusal:
                assert player.table == before
                continue
            table = player.table
            ctx = session.context()
            session.run("show players")
            for entry in islice(session.past.standing(), 1):
                assert all(row.outcome for row in rows_of(entry))
            if isinstance(session.game, Tracker):
                agenda(table, ctx)
                changed = [who for who in table.roster() if who != before.characters.get(who.id)]
                for who in changed:
                    assert player.card(who) and player.sheet(who)
            for offer in session.game.offers(table, ctx):
                assert offer.line(session.game.verbs).startswith(offer.verb)
        end = player.table
        player.reopen()
        assert player.table == end


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
def test_any_commands_undo_redo_and_reopen_exactly(sample, seed):
    random = Random(seed)
    with Player(sample.game, seed=seed) as player:
        player.do("note The table is set.")
        lines = (any_line(player.session, random) for _ in range(150))
        play_exactly(player, chain(filter(None, sample.commands.splitlines()), lines))
