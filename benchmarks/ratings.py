"""Measures the ratings in content/astral/ratings.toml, by a tournament of the computer's levels and rivals.

docs/career.md has the method.
"""

import argparse
import math
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import pairwise, permutations
from random import Random

from content.loader import load_content

from content.network import analyst  # isort: skip

import numpy as np

from engine.astral.computer import openings, opponent, positions, search
from engine.astral.events import RolledOff
from engine.astral.game import GAME
from engine.astral.ladder.past_duels import find_duel, frames_of
from engine.core.commands.grammar import spell
from saves.session import Session
from saves.store import tables

CONTENT = load_content(GAME)
ENGINE = analyst(CONTENT.rules)
MASTER = 1500
PER_LOGIT = 400 / math.log(10)
POINTS = [(150, 150), (150, 150), (180, 180), (150, 170), (170, 150), (160, 200), (200, 160)]
PLAYERS = [*CONTENT.levels, *(key for key in CONTENT.rivals if key != "regent")]
"""The Pale Regent is the master under another name."""

# The same few openings would otherwise be judged again for every duel, in half of the time.
openings.announcements = cache(openings.announcements)


def join(session, player, magic):
    """Put a level or a rival on the ladder, and return their name."""
    if player in CONTENT.rivals:
        name = CONTENT.rivals[player].name
        session.run(spell("rivals", player))
    else:
        name = player.title()
        session.run(spell("wizard", name))
        session.run(spell("seat", name, player))
    if session.table.roster()[-1].magic != magic:
        session.run(spell("set", name, magic=magic))
    return name


def challengers_luck(entries):
    """Sum what the dice added to the challenger's chance. Its mean is 0, so it can be taken off a result."""
    value = ENGINE.network.value
    luck = 0.0
    for frame, following in pairwise(frames_of(entries)):
        for roll in entries[following.entry_count - 1].of_kind(RolledOff):
            now = positions.position_of(frame.duel)
            idle = 1 - value(positions.passed(now))
            hoped = search.rolled_worth(now, roll.action, value, ENGINE.rules, idle, 0)[0]
            is_over = not all(duelist.stance.points for duelist in following.duel.duelists)
            got = 1 if is_over else 1 - value(positions.position_of(following.duel))[0]
            luck += (got - hoped) * (1 if frame.duel.mover.id == frame.duel.challenger.id else -1)
    return luck


def duel(seed):
    """Play one duel. Return its terms as a row of the fit, and the challenger's result without luck."""
    random = Random(seed)
    pairs = list(permutations(PLAYERS, 2))
    Random(0).shuffle(pairs)
    pair = pairs[seed % len(pairs)]
    points = random.choice(POINTS)
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        listing = tables.create("Ratings", "astral")
        with Session(listing, "a benchmark", lambda sides: random.randint(1, sides)) as session:
            for player, magic in zip(pair, points, strict=True):
                join(session, player, magic)
            # The computer's errors are seeded from the Ranks, so an onlooker varies them.
            session.run(spell("wizard", "Onlooker", rank=30 + seed))
            challenger, rival, _ = session.table.roster()
            session.run(opponent.announce(ENGINE, session.table, challenger, rival).line(GAME.verbs))
            session.run("auto")
            finished = find_duel(session.table, session.past, None)
            result = {challenger.id: 1, rival.id: 0, None: 0.5}[finished.ended.winner]
            steadied = result - challengers_luck(finished.entries(session.past))
    skills = [(player == pair[0]) - (player == pair[1]) for player in PLAYERS if player != "master"]
    return [*skills, -1, points[0] - points[1]], steadied


def fit(rows, results):
    """Fit a logistic model by Newton's method. Return its numbers and their 95% margins, as ratings."""
    numbers = np.zeros(rows.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-rows @ numbers))
        inverse = np.linalg.inv(rows.T * (chances * (1 - chances)) @ rows)
        numbers += inverse @ rows.T @ (results - chances)
    spread = inverse @ (rows.T * (results - chances) ** 2 @ rows) @ inverse
    return numbers * PER_LOGIT, 1.96 * np.sqrt(spread.diagonal()) * PER_LOGIT


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=360)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers) as pool:
        rows, results = zip(*pool.map(duel, range(options.duels)), strict=True)
    numbers, margins = fit(np.array(rows, float), np.array(results))
    players = [player for player in PLAYERS if player != "master"]
    for name, number, margin in zip([*players, "answering", "point"], numbers, margins, strict=True):
        print(f"{name}: {number + MASTER * (name in players):.1f} ± {margin:.1f}")


if __name__ == "__main__":
    main()
