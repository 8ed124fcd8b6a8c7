"""The parsers, on text that is nearly right and on text that is nothing like it."""

import os
from contextlib import suppress
from random import Random

import pytest

from engine.core.commands.completion import complete
from engine.core.commands.grammar import items, spell, tokens, unquoted
from engine.core.play import play
from engine.dice.expression import parse
from engine.dice.odds import spread_of
from engine.dice.rolling import roll
from engine.refusal import Refusal
from saves.library.samples import samples
from tests.engine.test_any_command import any_line
from tests.player import Player

CASES = int(os.environ.get("FUZZ_CASES", "1500"))
SCRAPS = [
    *' ,="\'*+-!%/()[]{}\\:.\t\n\x00\x1b09dx', "²", "٦", "ß", "İ", "李",
    "\udcff", "\N{COMBINING ACUTE ACCENT}",
    "9" * 30, "0" * 500, '""', " dice=", " total=", " force=yes", "kh", "1e9", "nan", "inf", "-0", "1_0",
]  # fmt: skip
DICE = ["d20", "2d6+1", "4d6kh3", "d6!-d6!", "(d4+1)*2", "d%/3", "2d20kl1", "2d6kh1!"]


def mangled(text, random):
    for _ in range(random.choice([1, 1, 2, 3, 8])):
        start = random.randint(0, len(text))
        end = start + random.choice([0, 0, 1, 1, 4])
        repeated = text[random.randint(0, start) : end]
        text = text[:start] + random.choice([*SCRAPS, "", "", repeated]) + text[end:]
    return text


def test_dice_are_refused_or_roll_a_total_that_their_odds_allow():
    random = Random(1)
    understood = 0
    for _ in range(CASES * 2):
        text = mangled(random.choice(DICE), random)
        try:
            dice = parse(text)
        except Refusal:
            continue
        understood += 1
        total = roll(dice, lambda sides: random.randint(1, sides)).total
        with suppress(Refusal):
            spread = spread_of(dice)
            assert spread.at_least(total) > spread.at_least(total + 1), text
    assert understood > CASES / 20


def test_whatever_is_spelled_is_read_back():
    random = Random(2)
    for _ in range(CASES):
        word, first, second = (mangled("Old Maud", random) for _ in range(3))
        _, read, option = tokens(spell("verb", word, on=[first, second]))
        assert (unquoted(read.raw), [*map(unquoted, items(option.raw))]) == (word, [first, second])


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
def test_a_mangled_command_is_done_or_refused_and_can_be_completed(sample):
    random = Random(3)
    done = 0
    with Player(sample.game) as player:
        player.do(*filter(None, sample.commands.splitlines()))
        for _ in range(CASES):
            line = mangled(any_line(player.session, random), random)
            print(ascii(line))
            assert complete(line, player.table, player.session.context()).start <= len(line)
            with suppress(Refusal):
                play(line, player.table, player.session.context())
                done += 1
    assert done > CASES / 200
