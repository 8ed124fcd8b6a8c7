"""Remakes content/astral/puzzles.toml from a fixed seed. docs/learning.md has the method."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from content.loader import load_content

from content.network import analyst  # isort: skip

import numpy as np

from engine.astral.computer import positions, search
from engine.astral.computer.network import sigmoid
from engine.astral.computer.positions import ACTIONS, DODGE, FEINT, FOE, ROWS, TECHNIQUE, Array
from engine.astral.content import STATS
from engine.astral.game import GAME
from engine.astral.learning import judging
from engine.astral.learning.puzzle import Kind, Puzzle
from engine.astral.state import Stance

RULES = load_content(GAME).rules
ENGINE = analyst(RULES)
FILE = Path(__file__).parent.parent / "content" / "astral" / "puzzles.toml"
KINDS: tuple[Kind, ...] = (*ACTIONS, "transform")
WANTED: dict[Kind, int] = {"attack": 50, "confuse": 40, "dodge": 45, "feint": 50, "transform": 55}
DEEPER = 4
TURNS = 12
MOST_BONUS = 200
FEWEST_POINTS = 60
"""With fewer left on either side, there is too little to choose between."""
APART = 45
"""Two puzzles with the same answer differ by at least this many points, summed over the position."""


def builds(random: np.random.Generator, magic: Array) -> Array:
    """Draw a legal build for each number of Magic Points, any as likely as any other."""
    least = np.array([[RULES.least(stat)] for stat in STATS])
    ends = np.round(np.cumsum(random.dirichlet(np.ones(4), len(magic)).T, 0) * (magic - RULES.least_magic))
    return np.diff(ends, axis=0, prepend=0) + least


def openings(random: np.random.Generator, count: int) -> Array:
    """Start duels between wizards of Rank 30 to 60, who are within 4 Ranks of each other."""
    ranks = random.integers(30, 61, count)
    others = np.clip(ranks + random.integers(-4, 5, count), 30, 60)
    one, other = (builds(random, rank * RULES.magic_per_rank) for rank in (ranks, others))
    leads = one[TECHNIQUE] > other[TECHNIQUE]
    now = np.zeros((ROWS, count), np.float32)
    now[positions.MOVER_STATS] = np.where(leads, one, other)
    now[positions.FOE_STATS] = np.where(leads, other, one)
    return now


def chances_by_kind(now: Array) -> Array:
    chances = sigmoid(ENGINE.network.logits(now))
    chances[KINDS.index("confuse"), now[TECHNIQUE] < RULES.confuse_needs] = -1
    return chances


def played_on(random: np.random.Generator, now: Array, chances: Array) -> Array:
    """Play one turn of every duel, as players would who misjudge each move by about 5 points."""
    chosen = (chances + random.normal(0, 0.05, chances.shape)).argmax(0)
    after = positions.passed(now)
    for row, action in enumerate(ACTIONS):
        dice = random.integers(1, RULES.die + 1, (2, now.shape[1]))
        margins = (positions.edge(now, action) + dice[0] - dice[1]).astype(np.float32)
        wins = (chosen == row) & (margins > 0)
        after[:, wins] = positions.won(now[:, wins], action, margins[wins, None], RULES)[:, :, 0]
    shifts = chosen == search.TRANSFORM_ROW
    if shifts.any():
        best = search.best_transform(now[:, shifts], ENGINE.network.value)
        after[:, shifts] = positions.transformed(now[:, shifts], best.kind[:, None], best.points[:, None])[
            :, :, 0
        ]
    return after


def candidates(random: np.random.Generator, count: int) -> dict[Kind, list[tuple[int, Array]]]:
    """Play duels, and list by kind the positions where the network sees a clear move, with their duel."""
    found: dict[Kind, list[tuple[int, Array]]] = {kind: [] for kind in KINDS}
    now = openings(random, count)
    duels = np.arange(count)
    for _ in range(TURNS):
        chances = chances_by_kind(now)
        second, best = np.sort(chances, 0)[-2:]
        is_open = (best > 0.15) & (best < 0.92) & (now[[FEINT, FOE + FEINT, DODGE]].max(0) <= MOST_BONUS)
        is_open &= (
            np.minimum(now[positions.MOVER_STATS].sum(0), now[positions.FOE_STATS].sum(0)) >= FEWEST_POINTS
        )
        for column in np.flatnonzero(is_open & (best - second >= judging.CLEAR)):
            found[KINDS[chances[:, column].argmax()]].append((int(duels[column]), now[:, [column]]))
        now = played_on(random, now, chances)
        goes_on = (now[positions.MOVER_STATS].sum(0) > 0) & (
            sigmoid(ENGINE.network.logits(now).max(0)) > 0.01
        )
        now = now[:, goes_on]
        duels = duels[goes_on]
    return found


def by_grade_in_turn(
    random: np.random.Generator, kind: Kind, found: list[tuple[int, Array]]
) -> Iterator[tuple[int, Array]]:
    """Deal candidates out from each likely grade in turn, so that no grade crowds out the others."""
    piles: dict[int, list[tuple[int, Array]]] = {}
    for index in random.permutation(len(found))[:3000]:
        now = found[index][1]
        second, best = np.sort(chances_by_kind(now)[:, 0])[-2:]
        piles.setdefault(judging.grade_of(now, RULES, kind, best - second), []).append(found[index])
    for hand in zip_longest(*(piles[grade] for grade in sorted(piles))):
        yield from filter(None, hand)


def stances(now: Array) -> tuple[Stance, Stance]:
    numbers = [int(number) for number in now[:, 0]]
    mover = Stance(dict(zip(STATS, numbers[:FEINT], strict=True)), numbers[FEINT])
    foe = Stance(dict(zip(STATS, numbers[FOE : FOE + FEINT], strict=True)), *numbers[FOE + FEINT :])
    return mover, foe


def holds_deeper(puzzle: Puzzle, now: Array) -> bool:
    """Say whether a deeper search finds the same move clearly best, and the app accepts its choice."""
    worths = judging.evaluate_moves(ENGINE, now, DEEPER)
    if worths[0].move.action != puzzle.best or judging.lead_of(worths) < judging.CLEAR:
        return False
    if puzzle.best != "transform":
        return True
    return judging.judge(ENGINE, puzzle.mover, puzzle.foe, worths[0].move).outcome == "right"


def find(seed: int, duel_count: int) -> list[Puzzle]:
    random = np.random.default_rng(seed)
    found = candidates(random, duel_count)
    puzzles = []
    used_duels = set()
    for kind in sorted(KINDS, key=lambda kind: len(found[kind])):
        kept: list[Array] = []
        refuted = 0
        for duel, now in by_grade_in_turn(random, kind, found[kind]):
            if len(kept) == WANTED[kind]:
                break
            if duel in used_duels or any(np.abs(now - other).sum() < APART for other in kept):
                continue
            puzzle = judging.puzzle_from(ENGINE, *stances(now))
            if puzzle is None or puzzle.best != kind:
                continue
            if not holds_deeper(puzzle, now):
                refuted += 1
                continue
            kept.append(now)
            used_duels.add(duel)
            puzzles.append(puzzle)
        print(
            f"{kind}: {len(found[kind])} candidates, {len(kept)} kept, {refuted} refuted",
            flush=True,
        )
    return sorted(puzzles, key=lambda puzzle: (puzzle.grade, puzzle.id))


def spelled(stance: Stance) -> str:
    stats = ", ".join(f"{stat} = {stance.stats[stat]}" for stat in STATS)
    bonuses = {"feint": stance.feint, "dodge": stance.dodge}
    fields = [f"stats = {{ {stats} }}", *(f"{name} = {bonus}" for name, bonus in bonuses.items() if bonus)]
    return f"{{ {', '.join(fields)} }}"


def as_toml(puzzles: list[Puzzle]) -> str:
    blocks = ["# Made by scripts/puzzles.py, the easiest first. The answers are here too.\n"]
    for number, puzzle in enumerate(puzzles, 1):
        sides = f"mover = {spelled(puzzle.mover)}\nfoe = {spelled(puzzle.foe)}"
        blocks.append(f'[{number}]\n{sides}\nbest = "{puzzle.best}"\ngrade = {puzzle.grade}\n')
    return "\n".join(blocks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--duels", type=int, default=80_000)
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    puzzles = find(options.seed, options.duels)
    options.out.write_text(as_toml(puzzles), encoding="utf-8")
    for (grade, kind), count in sorted(Counter((puzzle.grade, puzzle.best) for puzzle in puzzles).items()):
        print(f"grade {grade}, {kind}: {count}")
    print(f"{len(puzzles)} puzzles in {time.process_time():.0f} seconds of processor time")


if __name__ == "__main__":
    main()
