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

CASES = {
    f"{path.stem}-{number}": case
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for number, case in enumerate(re.split(r"(?m)^table ", path.read_text(encoding="utf-8"))[1:], 1)
}


def as_written(value):
    if isinstance(value, list):
        return ",".join(one["name"] if isinstance(one, dict) else one for one in value)
    return value if isinstance(value, str) else json.dumps(value)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_scenario(case):
    game, *lines = [line for line in case.splitlines() if line and not line.startswith("#")]
    with Player(game) as player:
        for line in lines:
            if line == "reopen":
                player.reopen()
            elif line[0] == "!":
                player.refused(line[1:])
            elif line[0] not in "?=":
                reply = player.do(line).fields
            else:
                words = tokens(line[1:])
                found = reply
                if line[0] == "?":
                    name, found = unquoted(words.pop(0).raw), player.state
                    found = {one["name"]: one for one in found["characters"]}.get(name, found)
                wanted = {word.key: unquoted(word.raw) for word in words}
                assert {key: as_written(found[key]) for key in wanted} == wanted, line
