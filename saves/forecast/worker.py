"""One process of a forecast: a job comes on standard input, and each fight's result goes out."""

import gc
import pickle
import sys
from datetime import date
from random import Random
from typing import Any, NamedTuple, cast

from engine.core.context import Context
from engine.dice.source import Dice, Given, Roller
from engine.games import game_called
from engine.refusal import Refusal
from engine.tracker.forecast.trial import Trial


class Job(NamedTuple):
    game: str
    table: Any
    content: Any
    encounter: str | None
    counts: dict[str, int]
    seed: int


def seeded(seed: int, fight: int) -> Roller:
    """Each fight has its own dice, so the result does not depend on how many workers share them."""
    chance = Random(f"{seed} {fight}").random
    return lambda sides: int(chance() * sides) + 1


def trial_of(job: Job) -> Trial:
    # A fight reads neither the history nor any file.
    nothing = cast(Any, None)
    ctx = Context(
        game_called(job.game), job.content, Dice(seeded(job.seed, -1), Given()), date.min, nothing, nothing
    )
    return Trial(job.table, ctx, job.encounter, job.counts)


def main() -> None:
    job, fights = pickle.load(sys.stdin.buffer)
    trial = trial_of(job)
    gc.freeze()
    for fight in fights:
        try:
            answer: object = trial.fight(seeded(job.seed, fight))
        except Refusal as refusal:
            answer = str(refusal)
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
