"""Guests send random and mangled messages to a table of the test's own, while their links are cut."""

import asyncio
import json
import os
import re
from contextlib import suppress
from random import Random

import pytest

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from tests.engine.test_any_command import any_value
from tests.player import Player, sample_of
from tests.tui.serve.guests import shared, true_view, until
from tests.tui.serve.terminals import client_options, needs_ssh, window
from tui.serve.limits import Limits

SEEDS = range(int(os.environ.get("GUEST_SEEDS", "1")))
MESSAGES = int(os.environ.get("GUEST_MESSAGES", "60"))
SECRET = "Zorblax"
# The rate is tested elsewhere. Here it would only slow the run.
UNHURRIED = Limits(heartbeat=600, silence=6_000, burst=10**6)

ODD_TEXTS = [
    "",
    " ",
    "[/]",
    '"',
    "a=b",
    "x force=yes",
    "x\nundo",
    "\x1b[2J",
    "\u202e",
    "李" * 300,
    "x" * 5_000,
]
ODD_TEXTS += ["-1", "²", "9" * 400, "all", "party", "foes", "z", "zor", "1", "d0", "GM", "yes", ",", "\\"]
ODD_VALUES = [*ODD_TEXTS, 0, -1, 10**6, 2**63, 10**40, True, False, [], [""], ["a", "a"]]
WRONG_TYPES = [None, 1.5, {"a": 1}, [[]], [1], "\ud800", float("nan")]
ODD_KEYS = ["force", "dice", "result", "secret", "by", "as", "in", "who", "hello", ""]


def table_with_secrets(game):
    gm = sample_of(game)
    first, *_, last = gm.table.present("party")
    gm.do(spell("invite", "Pat", first.name), spell("invite", "Sam", last.name))
    gm.do("add Orc x2 hp=90", f"add {SECRET} x2 hp=900 hidden=yes", f"note {SECRET} waits secret=yes")
    gm.do(spell("note", SECRET, about=first.name, secret=True), f"timer 10min {SECRET} wakes")
    gm.do(spell("effect", first.name, SECRET, secret=True), f"prepare {SECRET} Rat")
    return gm


def duel_apart():
    gm = Player("astral")
    for wizard, seat in {"Ada": "Pat", "Bo": "Sam", "Cy": "Kim", "Di": "Lee"}.items():
        gm.do(f"wizard {wizard}", f"invite {seat} {wizard}")
    gm.do("challenge Cy Di technique=40 power=40", seat="Kim")
    gm.do("challenge Ada Bo technique=40 power=40", seat="Pat")
    gm.do(f"note {SECRET} secret=yes", f"whisper Kim {SECRET}")
    return gm


def play_as_host(gm, random):
    lines = ["next", "next", "fight", "wait 1r", f"hurt {SECRET} 1", "approve Pat", "heal party 9"]
    with suppress(Refusal):
        gm.do(random.choice([*lines, f"note {SECRET} secret=yes", "roll d20 secret=yes"]))


def offered_act(view, random):
    """Fill in an action of the view as a phone would, and return its verb and arguments."""
    answers = [answer for ask in view["asks"] for answer in ask["answers"]]
    action = random.choice(answers if answers and random.random() < 0.7 else view["actions"])
    args = dict(action["args"])
    if action["targets"]:
        args |= random.choice(action["targets"])["args"]
    if share := action["share"]:
        preset = random.choice(share["presets"])
        sent = [part["name"] for part in share["parts"] if not part["fixed"]]
        unsent = set(share["pick_one"]) - {preset["pick"]}
        return action["verb"], args | {name: preset["points"][name] for name in sent if name not in unsent}
    for field in action["fields"]:
        if field["required"]:
            args[field["name"]] = random.choice(field["choices"] or ["2"])
    return action["verb"], args


def any_act(session, random):
    """Use any verb, allowed or not, with values that do not themselves give the secret away."""
    verb = random.choice(list(session.game.verbs.values()))
    args = {}
    for argument in verb.arguments:
        value = any_value(argument.kind, session, random)
        if (argument.required or random.random() < 0.2) and SECRET.lower() not in str(value).lower():
            args[argument.name] = value
    return verb.name, args


def mangled(message, random):
    """Return the bytes of a message that has one thing wrong with it."""
    data = json.dumps(message).encode()
    at = random.randrange(len(data))
    key = random.choice(list(message))
    wrong = random.choice(WRONG_TYPES)
    trees = [
        {name: value for name, value in message.items() if name != key},
        message | {key: wrong},
        message | {random.choice(ODD_KEYS): "x"},
        message | {"args": {random.choice(ODD_KEYS): wrong}},
        message | {random.choice(["epoch", "rev", "verb"]): random.choice(ODD_VALUES)},
        {"hello": random.choice(ODD_TEXTS)},
        wrong,
    ]
    raw = [data[:at], data + data, data[:at] + b"\xff" + data[at:], b"[" * 9_000, data + b" " * 40_000]
    return random.choice([*(json.dumps(tree).encode() for tree in trees), *raw])


class Phone:
    """A seat that comes back after each cut, and then sends again the act that had no answer."""

    def __init__(self, table, seat):
        self.table = table
        self.seat = seat
        self.guest = None
        self.heard = []

    async def rejoin(self):
        if self.guest:
            with suppress(OSError, AttributeError):
                self.guest.ws.get_extra_info("socket").shutdown(2)
            await self.guest.ws.close()
            self.heard += self.guest.heard
        self.guest = await self.table.sit(self.seat)

    async def act(self, message, random):
        """Send an act until it is answered. The link may be cut before or after that."""
        while random.random() < 0.15:
            await self.guest.ws.send_json(message)
            await asyncio.sleep(random.choice([0, 0.001, 0.02]))
            await self.rejoin()
        answer = await self.guest.send(message)
        if random.random() < 0.15:
            await self.rejoin()
            assert await self.guest.send(message | {"rev": self.guest.update["rev"]}) == answer
        return answer

    async def send_mangled(self, data):
        """Send it, and read on until the hub answers it or hangs up."""
        with suppress(ConnectionError):
            await self.guest.ws.send_bytes(data)
            while (message := await self.guest.read()) is not None and "ack" not in message:
                pass
        await self.rejoin()


def entries_since(gm, number):
    gm.session.catch_up()
    return gm.session.past.next_number - number


def assert_unharmed(gm, table, caplog):
    assert not caplog.records and not table.hub.warnings and not table.hub.fault
    gm.reopen()
    table.hub.session.catch_up()
    assert gm.table == table.hub.session.table and not gm.listing.flaws()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["astral", "generic", "wrm", "empress"])
async def test_nothing_that_phones_send_is_lost_done_twice_or_answered_with_a_secret(game, seed, caplog):
    random = Random(f"{game} {seed}")
    with duel_apart() if game == "astral" else table_with_secrets(game) as gm:
        async with shared(gm.listing, UNHURRIED) as table:
            pat, sam, spectator = phones = [Phone(table, seat) for seat in ("Pat", "Sam", "spectator")]
            for phone in phones:
                await phone.rejoin()
            done = 0
            for number in range(MESSAGES):
                phone = random.choice([pat, pat, pat, sam, sam, sam, spectator])
                if random.random() < 0.3:
                    play_as_host(gm, random)
                if random.random() < 0.9:
                    await phone.guest.comes_to_show(true_view(gm.session, phone.seat))
                verb, args = any_act(gm.session, random)
                if phone.guest.view["actions"] and random.random() < 0.65:
                    verb, args = offered_act(phone.guest.view, random)
                if random.random() < 0.25:
                    args[random.choice([*args, *args, random.choice(ODD_KEYS)])] = random.choice(ODD_VALUES)
                is_talk = random.random() < 0.1
                if is_talk:
                    verb, args = "say", {"text": f"Line {number}"}
                message = phone.guest.message(verb) | {"args": args}
                print(phone.seat, message)
                gm.session.catch_up()
                start = gm.session.past.next_number
                if random.random() < 0.15:
                    await phone.send_mangled(mangled(message | {"verb": "unheard-of"}, random))
                    assert entries_since(gm, start) == 0
                    continue
                answer = await phone.act(message, random)
                written = entries_since(gm, start)
                if not answer.get("ok"):
                    assert written == 0, answer
                elif verb != "undo":
                    # An undo may write more, since it carries over what others did later.
                    assert written <= 1, answer
                if is_talk and answer.get("ok"):
                    assert gm.session.past.entry(start).command == spell("say", f"Line {number}")
                done += written
            for phone in phones:
                await phone.rejoin()
                assert phone.guest.view == true_view(gm.session, phone.seat)
                for message in phone.heard:
                    assert SECRET.lower() not in json.dumps(message).lower()
            await until(lambda: len(table.hub.connections()) == len(phones))
            assert done > MESSAGES // 20
            assert_unharmed(gm, table, caplog)


STROKES = [*"12345adfmnrtuvxy?[ ", "\r", "\r", "\r", "\t", "\x7f", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[6~"]
STROKES += ["\x1b[<0;9;9M\x1b[<0;9;9m", "\x1b[<0;9999;9999M", "\x1b[<65;0;0M", "\x1b[200~[/]\n\x07\x1b[201~"]
BROKEN_STROKES = [
    b"\xff",
    b"\xe6\x9d",
    b"\x00",
    b"\x1b[99;99;99z",
    b"\x1b[8;9999;9999t",
    b"\x1b[<M",
    b"\x1bOz",
]


def said(gm, start):
    """List the visits whose greeting is in the history."""
    gm.session.catch_up()
    past = gm.session.past
    commands = [getattr(past.entry(number), "command", "") for number in range(start, past.next_number)]
    return [int(visit) for visit in re.findall(r"Visit (\d+) begins", "\n".join(commands))]


@needs_ssh
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["astral", "wrm"])
async def test_no_bytes_from_a_terminal_break_its_seat_or_show_a_secret(game, seed, caplog, tmp_path):
    random = Random(f"{game} {seed}")
    strokes = [stroke.encode() for stroke in STROKES] + BROKEN_STROKES
    with duel_apart() if game == "astral" else table_with_secrets(game) as gm:
        start = gm.session.past.next_number
        async with shared(gm.listing, UNHURRIED) as table:
            options = client_options(tmp_path, table.server.ssh_port)
            visits = 1 + MESSAGES // 100
            for visit in range(visits):
                # Leaving the block kills the client, which cuts the link with no goodbye.
                async with window(options, table.hub.tokens["Pat"]) as pat:
                    await pat.shows("Pat")
                    pat.type(f"sVisit {visit} begins\r")
                    await until(lambda: said(gm, start).count(visit) == 1)  # noqa: B023
                    for _ in range(MESSAGES // visits):
                        os.write(pat.pty, random.choice(strokes))
                        if random.random() < 0.05:
                            pat.resize(*random.choice([(80, 24), (80, 24), (30, 9), (1, 1), (120, 40)]))
                        await asyncio.sleep(0.03)
                    await asyncio.sleep(0.5)
                    assert pat.process.returncode is None, await pat.last_words()
                    assert SECRET.encode() not in pat.printed
                await until(lambda: not table.hub.connections())
                play_as_host(gm, random)
            assert said(gm, start) == list(range(visits))
            assert_unharmed(gm, table, caplog)
