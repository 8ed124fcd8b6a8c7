"""Whatever is stored while a table says format 1 must be known to the first release.

A failure here names a key, a value or a phrase whose `format_needed` is missing.
"""

import os
import tomllib
from contextlib import suppress
from random import Random

import pytest
from msgspec import to_builtins

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from saves.exchange import characters
from saves.library.samples import samples
from tests.engine.test_any_command import any_line
from tests.engine.tracker import test_random_play as tracker
from tests.engine.wrm import test_random_play as wrm
from tests.player import Player
from tests.saves.first_format import first_format

SEEDS = range(int(os.environ.get("COMMAND_SEEDS", "1")))


@pytest.fixture(autouse=True)
def in_memory(monkeypatch):
    monkeypatch.setattr(Player, "in_memory", True)


def refuse_later_formats(needed, state):
    """Keep a table in format 1, so that a command that marks it cannot hide a later one that forgets to."""
    if needed > 1:
        raise Refusal("That needs a later format.")


def unmarked(player, lines, require_format=refuse_later_formats):
    """Play all the lines that leave the table in format 1, and return what they stored that it lacks."""
    journal = player.session.past.journal
    journal.require_format = require_format
    for line in lines:
        with suppress(Refusal):
            player.do(line)
    game = player.session.game.id
    found = dict.fromkeys(first_format().new_in_table(game, journal.checkpoint.state), "a new table")
    for record in journal.records:
        for novelty in first_format().new_in_record(game, to_builtins(record)):
            found.setdefault(novelty, record.command)
    assert journal.records
    return found


def declared_lines(player, sample, random):
    yield from filter(None, sample.commands.splitlines())
    for _ in range(400):
        yield any_line(player.session, random)
    for option in player.session.game.options:
        yield spell("option", **{option.key: True})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
def test_any_command_marks_what_the_first_release_does_not_know(sample, seed):
    with Player(sample.game, seed=seed) as player:
        assert unmarked(player, declared_lines(player, sample, Random(seed))) == {}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "play"), [("generic", tracker), ("wrm", wrm)], ids=["generic", "wrm"])
def test_random_play_marks_what_the_first_release_does_not_know(game, play, seed):
    with Player(game, seed=seed) as player:
        assert unmarked(player, [*play.OPENING, *play.lines(seed)]) == {}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
def test_a_character_file_is_marked_for_what_the_first_release_does_not_know(sample, seed):
    random = Random(seed)
    with Player(sample.game, seed=seed) as player:
        player.do(*filter(None, sample.commands.splitlines()))
        for _ in range(10):
            for who in player.table.roster():
                file = tomllib.loads(characters.to_toml(player.session.game, player.table, who))
                novelties = first_format().new_in(f"{sample.game} table.characters{{}}", file["character"])
                assert file["format"] > 1 or list(novelties) == []
            for _ in range(25):
                with suppress(Refusal):
                    player.do(any_line(player.session, random))


@pytest.mark.parametrize(
    ("line", "novelty"),
    [
        ("side Ada neutral", "generic table.characters{}.side = 'neutral'"),
        ("write Hello title=Greeting", "event TableNote.title"),
        ("portrait Ada head=helm", "generic table.characters{}.portrait"),
        ("disclose Ada", "event Happened phrase 'disclosed'"),
    ],
)
def test_a_forgotten_mark_is_found(line, novelty):
    with Player("generic") as player:
        assert novelty in unmarked(player, ["add Ada hp=9", line], require_format=lambda needed, state: None)
