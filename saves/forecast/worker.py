"""One process of a forecast: a job comes on standard input, and the fights' results go out."""

import gc
import pickle
import sys
from datetime import date
from random import Random
from typing import Any, NamedTuple, NoReturn

from engine.core.context import Context
from engine.dice.source import Dice, Given, Roller
from engine.games import load_game
from engine.refusal import Refusal
from engine.tracker.forecast.trial import Trial
from engine.tracker.state import GmTable

_FIGHTERS_A_BATCH = 150
"""Small fights are played many at a time, and a huge one alone, so that the first results come soon."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Job(NamedTuple):
    """All that a worker needs to set the fight up for itself."""

    game: str
    table: GmTable
    content: Any
    """The content of that game, with the table's homebrew."""
    encounter: str | None
    counts: dict[str, int]
    seed: int


class _Unavailable:
    """Stands in for the table's history and the user's homebrew, which a fight never reads."""

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a forecast has no history or files, and so no {name}")


def seeded_roller(seed: int, fight: int) -> Roller:
    """Give a fight its own dice, so that the result does not depend on how many workers share the fights."""
    chance = Random(f"{seed} {fight}").random
    return lambda sides: int(chance() * sides) + 1


def make_trial(job: Job) -> Trial:
    ctx = Context(
        game=load_game(job.game),
        content=job.content,
        dice=Dice(seeded_roller(job.seed, fight=-1), Given()),
        today=date.min,
        past=_Unavailable(),
        packs=_Unavailable(),
    )
    return Trial(job.table, ctx, job.encounter, job.counts)


def main() -> None:
    """Answer each batch of the job's fights with their results, or with the text of a refusal."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    job = pickle.load(sys.stdin.buffer)
    fights = pickle.load(sys.stdin.buffer)
    trial = make_trial(job)
    gc.freeze()
    size = max(1, _FIGHTERS_A_BATCH // len(trial.table.fighters()))
    for start in range(0, len(fights), size):
        rollers = [seeded_roller(job.seed, fight) for fight in fights[start : start + size]]
        try:
            answer: object = trial.fights(rollers)
        except Refusal as refusal:
            answer = str(refusal)
        sys.stdout.buffer.write(pickle.dumps(answer))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
