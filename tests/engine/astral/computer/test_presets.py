"""Each preset's words, held against the engine at 150 points."""

from functools import cache

import numpy as np
import pytest

from engine.astral.computer import openings
from engine.astral.content import STATS
from engine.astral.duel.builds import fitted
from tests.engine.astral.computer.test_computer import CONTENT, ENGINE, RULES

PRESETS = CONTENT.presets
BUILDS = {key: fitted(preset.shares, 150, {}, RULES) for key, preset in PRESETS.items()}
LEAST = np.array([[RULES.least(stat)] for stat in STATS])
ANY_BUILDS = LEAST + np.random.default_rng(0).dirichlet(np.ones(4), 1_000).T * (150 - LEAST.sum())


@cache
def against_any_build(key):
    return openings.challengers_chance(ENGINE, openings.column_of(BUILDS[key]), ANY_BUILDS).mean()


@cache
def against_the_best_reply(key):
    announced = {stat: BUILDS[key][stat] for stat in ("technique", PRESETS[key].announces)}
    answers = openings.acceptances(ENGINE, announced, 150, 150)
    reply = answers.builds[:, [answers.chances.argmax()]]
    return openings.challengers_chance(ENGINE, openings.column_of(BUILDS[key]), reply, 1)[0]


def with_most(stat):
    return max(BUILDS, key=lambda key: BUILDS[key][stat])


def test_balanced_beats_most_builds_but_not_the_best_reply():
    assert PRESETS["balanced"].about == "Beats most builds, but loses to one that is made to answer it."
    chances = openings.challengers_chance(ENGINE, openings.column_of(BUILDS["balanced"]), ANY_BUILDS)
    assert (chances > 0.5).mean() > 0.5
    assert 0.15 < against_the_best_reply("balanced") < 0.25


def test_the_striker_has_the_most_power_and_little_armor():
    assert PRESETS["striker"].about == "The hardest first Attack, with almost no Armor to hide behind."
    assert with_most("power") == "striker"
    assert BUILDS["striker"]["armor"] <= 10
    assert against_any_build("striker") > 0.5


@pytest.mark.parametrize("measure", [against_any_build, against_the_best_reply])
def test_the_trickster_is_the_strongest_and_the_bulwark_the_weakest(measure):
    assert "strongest preset" in PRESETS["trickster"].about and "weakest preset" in PRESETS["bulwark"].about
    assert (max(PRESETS, key=measure), min(PRESETS, key=measure)) == ("trickster", "bulwark")


def test_the_trickster_mostly_moves_first_and_opens_with_a_feint():
    assert "mostly moves first and Feints" in PRESETS["trickster"].about
    starts, leads = openings.first_positions(ENGINE, openings.column_of(BUILDS["trickster"]), ANY_BUILDS)
    assert leads.mean() > 0.85
    moves = [ENGINE.worths(start[:, None], 1)[0].move.action for start in starts[:, leads].T[:20]]
    assert moves.count("feint") >= 15


def test_the_bulwark_has_the_most_armor_and_is_best_met_with_a_feint():
    assert "hardest to hit, but Feints get through" in PRESETS["bulwark"].about
    assert with_most("armor") == "bulwark"
    start, _ = openings.first_positions(
        ENGINE, openings.column_of(BUILDS["balanced"]), openings.column_of(BUILDS["bulwark"])
    )
    assert ENGINE.worths(start)[0].move.action == "feint"
