import json

import pytest

from tests.tui.cli.test_cli import run


@pytest.fixture(autouse=True)
def table():
    run("new", "t", "--game", "generic")
    assert run("do", "t", stdin="add Ada side=party\nadd Orc hp=99\ninvite Pat Ada").exit_code == 0


def test_every_line_has_the_seats_powers():
    lines = "attack Ada Orc\nhurt Orc 5\nattack Orc Ada\nattack Ada Orc result=success\n# fine\nsay hello"
    result = run("do", "t", "--seat", "Pat", "--json", stdin=lines)
    accepted = [json.loads(line)["ok"] for line in result.stdout.splitlines()]
    assert (accepted, result.exit_code) == ([True, False, False, False, True, True], 1)
    assert "> Pat: attack Ada Orc" in run("do", "t", "log").stdout


@pytest.mark.parametrize("name", ["Lee", "", "GM"])
def test_a_name_that_is_no_seat_never_has_the_gms_powers(name):
    result = run("do", "t", "--seat", name, "hurt", "Orc", "5")
    assert result.exit_code == 1
    assert "No seat is called" in result.stderr
