import random
import re
from collections import Counter

import pytest

from content.loader import load_content
from engine.astral.game import GAME
from engine.astral.ladder.past_duels import chosen_duel, frames_of
from engine.astral.tale import LINE_WIDTH, Teller

CONTENT = load_content(GAME)
TALE = CONTENT.tale


def lines_of(moment):
    own = [line for imagery in TALE.traditions.values() for line in imagery.moments.get(moment, ())]
    return [*TALE.moments[moment], *own]


LINES = [line for moment in TALE.moments for line in lines_of(moment)]


def beats(player, number=None):
    session = player.session
    duel, entries = chosen_duel(session.table, session.past, number)
    told = Teller(duel, session.table, CONTENT, session.past).tell(entries, session.table)
    assert len(told) == len(frames_of(entries))
    return told


def source_of(told, lines=LINES):
    """Find the line that was filled in to make this one."""
    for line in lines:
        if re.fullmatch(".+".join(map(re.escape, re.split(r"\{\w+\}", line))), told):
            return line
    return None


def club_night(player, seed):
    """Play the ten duels of five wizards, mostly by Attack, and return every line told."""
    luck = random.Random(seed)
    names = ["Ilsabet", "Corvin", "Mira", "Tobiah", "Wen"]
    player.do(*(f"wizard {name}" for name in names), f"club {','.join(names)}")
    told = []
    while pair := player.do("tonight").fields["next"]:
        player.do(
            f"challenge {pair[0]} {pair[1]} technique=35 power=50 ranked=no",
            "accept armor=45 power=50 technique=30 quickness=25",
            "commit armor=40 quickness=25",
        )
        while player.session.table.duel:
            action = luck.choices(["attack", "feint", "dodge", "confuse"], [12, 4, 2, 2])[0]
            player.do(f"{action} dice={luck.randint(1, 100)},{luck.randint(1, 100)} force=yes")
        told += [beat.line for beat in beats(player)]
    return told


def test_every_line_fits_with_the_longest_words_and_gives_nobody_a_gender():
    blanks = {"who": "Ilsabet", "foe": "Corvin"}
    for blank in ("bolt", "ward", "mist", "guise", "shape"):
        words = [word for imagery in TALE.traditions.values() for word in getattr(imagery, blank)]
        blanks[blank] = blanks[blank.title()] = max(words, key=len)
    assert [line for line in LINES if len(line.format(**blanks)) > LINE_WIDTH] == []
    assert not re.findall(r"(?i)\b(he|she|him|his|hers?|himself|herself|man|woman|sir|lady)\b", repr(TALE))
    assert len(set(LINES)) == len(LINES)


def test_every_tradition_and_rival_has_words():
    assert TALE.traditions.keys() == CONTENT.traditions.known.keys()
    assert TALE.voices.keys() == CONTENT.rivals.keys()
    for imagery in TALE.traditions.values():
        assert imagery.moments.keys() <= TALE.moments.keys()


@pytest.mark.parametrize(
    ("moves", "moment"),
    [
        ([], "opening"),
        (["attack dice=70,50"], "first_blood"),
        (["attack dice=50,50"], "tie"),
        (["attack dice=45,50"], "near_miss"),
        (["attack dice=20,50"], "miss"),
        (["attack dice=1,99"], "wild_miss"),
        (["attack dice=90,50"], "armor_gone"),
        (["attack dice=55,50", "attack dice=55,50"], "graze"),
        (["dodge dice=90,10", "attack dice=60,50"], "evaded"),
        (["feint dice=60,50", "transform armor power 0", "attack dice=60,50"], "sprung"),
        (["feint dice=60,50", "transform armor power 0", "feint dice=60,50"], "feint_again"),
        (["attack dice=85,50", "attack dice=99,50"], "comeback"),
        (["attack dice=99,1 mod=30"], "brink"),
        (["attack dice=99,1 mod=99"], "knockout_swift"),
        (["confuse dice=99,1"], "confuse"),
        (["transform armor power 5"], "into_power"),
        (["flee"], "flight"),
        (["attack dice=99,1 mod=30", "flee"], "flight_spent"),
        (["draw"], "draw"),
    ],
)
def test_the_line_fits_the_moment(astral, moves, moment):
    astral.duel()
    for move in moves:
        astral.do(move)
    assert source_of(beats(astral)[-1].line, lines_of(moment))


def test_a_club_night_seldom_repeats_a_line_and_replays_the_same(astral):
    told = club_night(astral, seed=1)
    heard = Counter(map(source_of, told))
    assert len(heard) > 0.9 * len(told)
    assert max(map(len, told)) <= LINE_WIDTH
    astral.reopen()
    assert [beat.line for number in range(1, 11) for beat in beats(astral, number)] == told


def test_a_line_stays_as_it_was_when_later_moves_are_made_or_undone(astral):
    astral.duel()
    astral.do("attack dice=70,50")
    before = beats(astral)
    astral.do("attack dice=70,50", "undo", "dodge dice=9,50", "flee")
    assert beats(astral)[:2] == before


def test_a_rival_speaks_at_the_start_at_a_big_blow_and_at_the_end(astral):
    astral.do("wizard {foe}[bold]", "rivals pell")
    astral.do(
        "challenge {foe}[bold] Pell technique=40 power=40",
        "accept armor=40 power=50 technique=30 quickness=30",
        "commit armor=40 quickness=30",
    )
    astral.do("attack dice=99,1", "attack dice=1,99", "attack dice=99,1")
    start, blow, miss, end = ([speech.words for speech in beat.speeches] for beat in beats(astral))
    voice = TALE.voices["pell"]
    assert (start[0] in voice.start, blow[0] in voice.struck, end[0] in voice.loses) == (True, True, True)
    assert miss == []
    text = astral.do("tale").text
    assert f"    Pell the Eager: “{end[0]}”\n\n{{foe}}[bold] wins: Pell the Eager is wiped out" in text
