"""Runs each case of the .txt files here.

`table GAME` starts a case. A bare command must be accepted, and one after `!` refused. `= key=value`
checks the last reply, `? NAME key=value` a character or the `table`, and `reopen` reads from disk.
"""

import json
import re
from pathlib import Path

import pytest

from engine.core.commands.grammar import tokens, unquoted
from tests.player import Player


def read_cases():
    cases = {}
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        _preamble, *texts = re.split(r"(?m)^table ", path.read_text(encoding="utf-8"))
        for number, text in enumerate(texts, 1):
            cases[f"{path.stem}-{number}"] = text
    return cases


CASES = read_cases()


def as_written(value):
    """Spell a JSON value as a scenario would."""
    if isinstance(value, list):
        return ",".join(item["name"] if isinstance(item, dict) else item for item in value)
    return value if isinstance(value, str) else json.dumps(value)


def assert_fields(found, words, line):
    wanted = {word.key: unquoted(word.raw) for word in words}
    assert {key: as_written(found[key]) for key in wanted} == wanted, line


def state_of(player, name):
    """Return the fields of the character of that name, or else those of the table."""
    state = player.state
    characters = {character["name"]: character for character in state["characters"]}
    return characters.get(name, state)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_scenario(case):
    game, *lines = [line for line in case.splitlines() if line and not line.startswith("#")]
    reply = {}
    with Player(game) as player:
        for line in lines:
            if line == "reopen":
                player.reopen()
            elif line.startswith("!"):
                player.refused(line[1:])
            elif line.startswith("="):
                assert_fields(reply, tokens(line[1:]), line)
            elif line.startswith("?"):
                name, *words = tokens(line[1:])
                assert_fields(state_of(player, unquoted(name.raw)), words, line)
            else:
                reply = player.do(line).fields
