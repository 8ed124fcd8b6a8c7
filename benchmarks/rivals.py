"""Measures the presets, and each rival's builds, moves and strength. docs/duel-computer.md has the method."""

import argparse
from collections import Counter
from functools import partial

from duel_engine import CONTENT, ENGINE, RULES, any_build, fight, with_error

import numpy as np  # isort: skip

from engine.astral.computer import openings, opponent
from engine.astral.computer.habits import KINDS
from engine.astral.computer.openings import column_of
from engine.astral.content import STATS
from engine.astral.duel.builds import fitted
from engine.astral.solo import style_of
from engine.astral.state import Duel, Duelist, Ladder, Stance, Wizard

MAGIC = 150


def whole(preset):
    return fitted(preset.shares, MAGIC, {}, RULES)


def opening_of(preset):
    return {stat: whole(preset)[stat] for stat in ("technique", preset.announces)}


def presets(duels):
    random = np.random.default_rng(5)
    anything = np.array([any_build(random, MAGIC) for _ in range(2_000)], np.float32).T
    for preset in CONTENT.presets.values():
        build = column_of(whole(preset))
        answers = openings.acceptances(ENGINE, opening_of(preset), MAGIC, MAGIC)
        reply = answers.builds[:, [answers.chances.argmax()]]
        print(
            f"{preset.name} {[whole(preset)[stat] for stat in STATS]}: "
            f"{openings.challengers_chance(ENGINE, build, reply, 3)[0]:.0%} against the best reply, "
            f"{openings.challengers_chance(ENGINE, build, anything, 1).mean():.0%} against any build; "
            "answering the presets",
            *(
                f"{1 - openings.challengers_chance(ENGINE, column_of(whole(other)), build, 3)[0]:.0%}"
                for other in CONTENT.presets.values()
            ),
        )


def builds_against(preset, style, magic, challenges, seed):
    """Return the challenger's and the rival's builds, when a style meets a player who keeps to a preset."""
    it = Wizard(id="1", name="It", rank=30, peak=30, magic=magic)
    player = Wizard(id="2", name="Player", rank=30, peak=30, magic=MAGIC)

    def step(*announced):
        sides = [Duelist("", "", 30, 30, stats, Stance(stats)) for stats in announced]
        table = Ladder(rules=RULES, duels_fought=seed, duel=Duel(*sides, None, 0) if sides else None)
        return opponent.choose_build(ENGINE, table, it, player, style).stats

    if challenges:
        return step(step(), whole(preset)), whole(preset)
    return whole(preset), step(opening_of(preset), {})


def sound(now, random):
    return ENGINE.worths(now, 1)[0]


def rival(style, now, random):
    worths = ENGINE.worths(now, style.depth)
    return opponent.choose_move(worths, opponent.in_position(style, now, RULES), random)


def career(style, magic, duels):
    """Play a style against each preset from both seats. Return its scores, builds and moves."""
    scores, builds, moves = [], [], Counter()
    random = np.random.default_rng(6)
    meetings = [(preset, challenges) for preset in CONTENT.presets.values() for challenges in (True, False)]
    for seed, (preset, challenges) in enumerate(meetings):
        pair = builds_against(preset, style, magic, challenges, seed)
        builds.append([pair[not challenges][stat] for stat in STATS])
        now, challenger_leads = openings.first_positions(ENGINE, *map(column_of, pair))
        leads = challenger_leads[0] == challenges
        players = (partial(rival, style), sound)
        for _ in range(duels // len(meetings)):
            duel = fight(now, *(players if leads else players[::-1]), random)
            scores.append(duel.without_luck() if leads else 1 - duel.without_luck())
            moves.update(turn.move.action for turn in duel.turns[not leads :: 2])
    return scores, builds, moves


def styles(duels):
    for entry in CONTENT.rivals.values():
        scores, builds, moves = career(style_of(entry, CONTENT), MAGIC, duels)
        mix = ", ".join(f"{kind} {moves[kind] / moves.total():.0%}" for kind in KINDS)
        print(
            f"{entry.name}: wins {with_error(scores)}%; builds {np.mean(builds, 0).round()}; "
            f"{moves.total() / len(scores):.1f} moves a duel: {mix}",
            flush=True,
        )


def ladder(duels):
    for entry in CONTENT.rivals.values():
        scores, _, _ = career(style_of(entry, CONTENT), entry.rank * RULES.magic_per_rank, duels // 3)
        print(f"{entry.name}, at their own points: wins {with_error(scores)}%", flush=True)


def main():
    parts = {"presets": presets, "styles": styles, "ladder": ladder}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--duels", type=int, default=240)
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments.duels)


if __name__ == "__main__":
    main()
