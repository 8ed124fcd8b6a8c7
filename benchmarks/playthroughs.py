"""Has the computer play each shipped adventure with no GM, many times, and reports how the stories went."""

import argparse
import os
import statistics
import tempfile
import time
from collections import Counter

from engine.tracker.adventure.current import adventure_of
from saves.library import samples
from saves.playthrough import Playthrough
from saves.session import Session

PARTY = 4


def report_party(title, tales):
    won = [tale for tale in tales if tale.ending and tale.ending.won]
    picks = statistics.median(len(tale.taken) for tale in tales)
    fights = statistics.mean(tale.fights for tale in tales)
    print(f"  {title}: won {len(won)} of {len(tales)}; median {picks:.0f} picks; mean {fights:.1f} fights")
    print(f"    A hero fell to 0 hit points in {sum(tale.anyone_fell for tale in tales) / len(tales):.1%}")
    endings = Counter(tale.ending.title if tale.ending else "Stuck" for tale in tales)
    for ending, count in endings.most_common():
        print(f"    {count / len(tales):6.1%}  {ending}")


def report_unreached(adventure, tales):
    taken = {choice for tale in tales for choice in tale.taken}
    for place in adventure.sections():
        for choice in place.choices():
            if (place.name, choice.label) not in taken:
                print(f"  Never taken, line {choice.line}: {choice.label}")
        read = {number for tale in tales for number in tale.table.progress.at(place.name).read}
        for passage in place.passages:
            if passage.number not in read:
                print(f"  Never read, line {passage.line}: {passage.text[:60]}")


def report(sample, games):
    """Play the even seeds with the ready-made heroes, and the odd ones with random heroes."""
    start = time.process_time()
    with Session(samples.create_sample_table(sample), "a benchmark") as session:
        tales = [Playthrough(session, seed, PARTY if seed % 2 else 0).play() for seed in range(games)]
        adventure = adventure_of(session.table, session.game)
    stuck = sum(tale.ending is None for tale in tales)
    print(f"{sample.name}: {games:,} games, {stuck} stuck, in {time.process_time() - start:.0f} s of CPU")
    report_party("Ready-made heroes", tales[::2])
    report_party("Random heroes", tales[1::2])
    report_unreached(adventure, tales)
    for seed, tale in enumerate(tales):
        for fault in tale.faults:
            print(f"  Seed {seed}: {fault}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000, help="how many times to play each, at least 2")
    parser.add_argument(
        "--game", choices=[sample.game for sample in samples.adventures()], help="only this one"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUNETABLE_HOME"] = home
        for sample in samples.adventures():
            if arguments.game in (None, sample.game):
                report(sample, max(arguments.games, 2))
