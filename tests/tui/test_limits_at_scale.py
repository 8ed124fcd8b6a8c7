"""With little memory, the limits on a whole library, history or server are reached, and then passed.

The slow ones run only if `LIMITS_UP_TO` is at least their limit.
"""

import asyncio
import json
import subprocess
from urllib.parse import urlsplit

import pytest

from engine.tracker.maps.drawn import MAX_CELLS
from engine.tracker.memory.deeds import MAX_ENTRIES
from saves.library import random_tables, settings
from saves.library.bestiary_file import MOST_BYTES
from tests.player import PROGRAM, Player
from tests.tui.serve.guests import PATIENCE, connect, new_client
from tests.tui.test_limits import cap, capped
from tests.tui.test_limits_reached import UP_TO, joined, padded
from tui.serve.limits import Limits

LIMITS = Limits()
PROSE = "It lunges from cover, and whoever it reaches must keep their feet or be dragged a few paces. "


def slow(most):
    return pytest.mark.skipif(most > UP_TO, reason="It is above LIMITS_UP_TO.")


def done(*words):
    result = capped(*words)
    assert result.returncode == 0, result.stderr[-2_000:]
    return result.stdout


def stat_block(number):
    """Write a full stat block of about 2,000 bytes."""
    text = f"[m{number}]\nname = 'Drake {number}s'\nhp = '3d10+{number % 30}'\nresists = ['cold', 'poison']\n"
    text += f"[m{number}.abilities]\nstr = 9\ndex = 10\ncon = 11\nint = 12\nwis = 13\ncha = 14\n"
    for name in ("Bite", "Claw", "Tail", "Spit"):
        text += f"[[m{number}.actions]]\nname = '{name}'\ntext = '{PROSE * 2}{number}'\nattack = 4\n"
        text += "damage = [{ dice = '2d8+3', type = 'slashing' }, { dice = 'd6', type = 'fire' }]\n"
        text += f"[[m{number}.traits]]\nname = 'Keen {name}'\ntext = '{PROSE}{number}'\n"
    return text


@slow(MOST_BYTES)
def test_the_longest_bestiary_is_used_and_takes_no_more(home):
    with Player("generic") as gm:
        gm.do("add Newt hp=3")
    path = home / "bestiary" / "generic.toml"
    path.parent.mkdir(parents=True)
    count = MOST_BYTES // len(stat_block(99_999))
    blocks = "".join(map(stat_block, range(count)))
    path.write_text(padded(blocks, MOST_BYTES))
    # The first reading makes the index, and the second uses it.
    for number in (0, count - 1):
        assert f"Drake {number}s" in done("do", "Test", f"add m{number}")
    assert "too large" in capped("do", "Test", "keep Newt").stderr

    path.write_text(blocks[: blocks.index(f"[m{count * 9 // 10}]")])
    done("do", "Test", "keep Newt")
    assert 0.9 * MOST_BYTES < path.stat().st_size < MOST_BYTES

    path.write_text(padded(blocks, MOST_BYTES + 1))
    refusal = capped("do", "Test", "add m1")
    assert f"{MOST_BYTES:,} bytes" in refusal.stdout + refusal.stderr and "Traceback" not in refusal.stderr


@slow(random_tables.MAX_FILES)
def test_the_last_file_of_a_full_library_is_read_and_one_more_is_not():
    with Player("generic"):
        random_tables.folder().mkdir(parents=True)
    rows = joined("| {0} | A grey heron stands in the reeds, with {0} fish at its feet |\n", 101)
    for number in range(1_001):
        table = f"## Omen{number}s\n\n| d100 | Omen |\n|---|---|\n{rows.partition(chr(10))[2]}"
        (random_tables.folder() / f"{number:04}.md").write_text(table)
    assert "heron" in done("do", "Test", "roll-on Omen999s")
    refusal = capped("do", "Test", "roll-on Omen1000s")
    assert refusal.returncode == 1 and "first 1,000 files" in refusal.stderr


def level(number, rows):
    wall = "#" * 400 + "\n"
    floor = "".join("#" + label.ljust(398) + "#\n" for label in [str(number), *[""] * (rows - 3)])
    return f"## {number}. Hall\n```map\n{wall}{floor}{wall}```\n"


@slow(MAX_CELLS)
def test_maps_of_the_most_cells_are_walked_and_one_more_is_not_drawn(tmp_path):
    path = tmp_path / "deep.md"
    path.write_text(level(1, 300) + level(2, 200))
    with Player("generic") as gm:
        gm.do("add Ada side=party")
    done("check", path, "--game", "generic")
    path.write_text(path.read_text() + "```map\n#\n```\n")
    refusal = capped("check", path, "--game", "generic")
    assert refusal.returncode == 1 and "200,000 cells" in refusal.stderr
    done("import", "Test", path)
    walk = capped("do", "Test", "--json", stdin="enter 1\nshow players\nenter 2\nshow players")
    assert walk.returncode == 0, walk.stderr[-2_000:]
    assert walk.stdout.count("*" * 398) == 298 + 198


@slow(MAX_ENTRIES)
def test_a_recap_reaches_back_over_the_most_commands_and_no_further():
    with Player("generic") as gm:
        # What is given at the start of a first evening is kit, and no treasure.
        gm.do("add Ada hp=9 side=party", "end-evening", "give Ada opal", "give Ada ruby")
        gm.do(*["hurt Ada d4", "heal Ada d4"] * 2_499, "give Ada jade")
    done("do", "Test", "end-evening")
    story = done("do", "Test", "recap")
    assert "ruby" in story and "jade" in story and "opal" not in story
    assert "opal" in done("recap", "Test")


async def stay(guest):
    """Answer the hub as a phone does, and return why it hung up."""
    while (message := await guest.read()) is not None:
        if "bye" in message:
            return message["bye"]
    return ""


@slow(LIMITS.strangers)
async def test_a_full_server_still_plays_and_makes_room_as_the_manual_says():
    with Player("generic") as gm:
        gm.do("add Ada hp=20 side=party", "add Orc x30", "invite Pat Ada")
    settings.store(settings.Settings(share_bind="127.0.0.1"))
    words = ["serve", "Test", "--bind", "127.0.0.1", "--port", "0", "--ssh-port", "0", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    server = await asyncio.create_subprocess_exec(*PROGRAM, *words, preexec_fn=cap, **pipes)
    try:
        links = json.loads(await asyncio.wait_for(server.stdout.readline(), PATIENCE))
        pat, spectator = (urlsplit(way["url"]) for way in (links["seats"]["Pat"], links["spectator"]))
        async with new_client() as client, asyncio.timeout(4 * PATIENCE):

            async def arrive(count, token=None):
                return [
                    asyncio.create_task(stay(await connect(client, pat.port, token))) for _ in range(count)
                ]

            watchers = await arrive(LIMITS.spectators, spectator.fragment)
            one_more = await connect(client, pat.port)
            await one_more.ws.send_json({"hello": spectator.fragment})
            assert "no room" in await stay(one_more)

            phones = await arrive(LIMITS.for_a_seat, pat.fragment)
            strangers = await arrive(LIMITS.strangers)
            assert not any(task.done() for task in (*watchers, *phones, *strangers))
            newest = await connect(client, pat.port, pat.fragment)
            assert "no room" in await strangers[0]
            assert "too many other places" in await phones[0]
            assert (await newest.act("say", text="Is everyone here?"))["ok"]
            assert not any(task.done() for task in (*watchers, *phones[1:]))
            server.terminate()
            assert all("stopped sharing" in bye for bye in await asyncio.gather(*watchers))
            await asyncio.gather(*phones, *strangers)
            assert b"Traceback" not in (await server.communicate())[1]
    finally:
        if server.returncode is None:
            server.kill()
            await server.wait()
