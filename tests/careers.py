"""Duels against the computer, and a career to look at."""

from datetime import date, timedelta
from random import Random

from saves.career.standing import standing_of
from saves.library import profile
from saves.library.profile import DuelRecord, Profile, PuzzleRecord


def standing():
    return standing_of(profile.load())


def begin(player, options="", rival="Pell"):
    """Have Ada challenge the computer, and play until it is her move."""
    player.do(f"challenge Ada {rival} technique=60 power=60 {options}", "auto")
    duel = player.table.duel
    magic = duel.fielded(player.table.characters[duel.challenger.id]).magic
    player.do(f"commit armor={magic - 130} quickness=10", "auto")


def lose(player, options="", rival="Pell"):
    begin(player, options, rival)
    return player.do("flee")


def store_long_career():
    random = Random(4)
    first_day = date(2026, 2, 1)
    rivals = ["pell"] * 6 + ["marrow"] * 6 + ["sefa"] * 7 + ["vesper"] * 2
    duels = [
        DuelRecord(
            id=str(number),
            day=first_day + timedelta(number),
            table="Solo",
            wizard="Ilsabet",
            rival=rival,
            result="won" if random.random() < 0.6 and rival != "vesper" else "lost",
            strength=1150 + 12 * number,
            unrated="coached" if number == 19 else "",
            accuracy=None if number == 19 else 0.5 + 0.015 * number + 0.15 * random.random(),
        )
        for number, rival in enumerate(rivals)
    ]
    puzzles = {str(number): PuzzleRecord(first_day) for number in range(37)}
    profile.update(lambda _: Profile(1, tuple(duels), puzzles, dict.fromkeys("abcd", first_day)))
