"""Seeded fights among the whole of each bestiary, in which the computer plays everyone."""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from engine.core.commands.grammar import spell
from engine.core.play import play
from engine.dice.source import Dice, Given
from engine.refusal import Refusal
from engine.tracker.computer.choosing import decisions, next_command
from engine.tracker.scene import Scene
from tests.player import sample_of

SEEDS = range(int(os.environ.get("FIGHT_SEEDS", "1")))
GAMES = ["generic", "wrm", "empress"]
MOST_LINES_A_TURN = 4
"""Coming out of hiding, two actions at double pace, and `next`."""
MOST_ROUNDS = 6


def mishaps(gm, random):
    """Yield commands that put people in odd states. Some will be refused."""
    content = gm.session.content
    gifts = [gift.name for gift in content.gifts()]
    for who in random.sample(gm.table.roster(), 4):
        yield spell("effect", who.name, random.choice(list(content.conditions)), secret=random.random() < 0.3)
        yield spell("set", who.name, temper=random.choice(list(content.tempers)))
        yield spell(random.choice(["hide", "sit-out", "keep", "show", "retrieve"]), who.name)
        yield spell("hurt", who.name, random.randint(0, 6))
        for gift in random.sample(gifts, min(3, len(gifts))):
            yield spell("give", who.name, gift, force=True)
            yield spell("equip", who.name, gift)


def fights(game, seed):
    """Yield tables at the start of fights, until every creature of the bestiary has been in one."""
    random = Random(seed)
    with sample_of(game) as gm:
        names = [monster.name for monster in gm.session.content.bestiary.values()]
    random.shuffle(names)
    for start in range(0, len(names), 4):
        with sample_of(game) as gm:
            gm.random.seed(random.random())
            for name in names[start : start + 4]:
                gm.do(spell("add", name, side=random.choice(["foes", "foes", "party"])))
            gm.do(spell("add", random.choice(names), "x2"))
            if game == "empress":
                spells = random.sample(list(gm.session.content.spells), 8)
                gm.do(spell("add", "Magus", hp=30, spells=spells, **{"caster-level": 12}))
                gm.do(f"order {random.choice(['individual', 'fixed', 'group', 'simplified'])}")
            for line in [*mishaps(gm, random), "fight"]:
                with suppress(Refusal):
                    gm.do(line)
            yield gm


def is_undecided(gm):
    standing = {who.side for who in gm.table.fighters() if not gm.session.game.health.is_down(who)}
    return len(standing) == 2 and gm.table.fight and gm.table.fight.round <= MOST_ROUNDS


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_every_line_is_accepted_and_every_turn_ends(game, seed):
    for gm in fights(game, seed):
        lines = []
        while is_undecided(gm):
            turn = gm.table.fight.round, gm.table.fight.turn
            lines.append(next_command(gm.scene))
            gm.do(lines[-1])
            assert len(lines) <= MOST_LINES_A_TURN, lines
            if not gm.table.fight or turn != (gm.table.fight.round, gm.table.fight.turn):
                lines = []


def with_seeded_dice(ctx):
    random = Random(1)
    return replace(ctx, dice=Dice(lambda sides: random.randint(1, sides), Given()))


def as_a_forecast_would(scene, tactics):
    """Return the table after the first decision that runs, with no line spelt or read."""
    for decision in decisions(scene, tactics):
        attempt = Scene(scene.table, with_seeded_dice(scene.ctx))
        with suppress(Refusal):
            decision.run(attempt)
            return scene.game.settle(scene.table, attempt.table, attempt.ctx)[0]
    return None


@pytest.mark.parametrize("game", GAMES)
def test_a_forecasts_choice_does_just_what_the_line_does(game):
    for gm, _ in zip(fights(game, seed=-1), range(3), strict=False):
        tactics = gm.session.game.tactics(gm.scene)
        while is_undecided(gm):
            line = next_command(gm.scene)
            played = play(line, gm.table, with_seeded_dice(gm.session.context()))
            assert as_a_forecast_would(gm.scene, tactics) == (None if line == "next" else played.table), line
            gm.do(line)
