from fractions import Fraction
from functools import cache

import pytest

from engine.refusal import Refusal
from engine.tracker.builds import Built
from engine.tracker.computer.choosing import decisions
from engine.tracker.forecast.tally import Tally
from engine.tracker.scene import Scene
from saves.forecast.pool import Forecast
from saves.forecast.worker import Job, make_trial, seeded_roller
from tests.engine.tracker.adventure.samples import MILL, take_up
from tests.engine.wrm.conftest import pc_line
from tests.player import Player, sample_of


@pytest.mark.parametrize(
    ("won", "lost", "anyone_down", "verdict"),
    [
        (90, 10, 24, "Easy"),
        (90, 10, 25, "Risky"),
        (89, 11, 11, "Hard"),
        (50, 50, 50, "Hard"),
        (49, 50, 50, "Deadly"),
        (49, 49, 50, "Unclear"),
    ],
)
def test_the_verdict_follows_the_shares_of_fights(won, lost, anyone_down, verdict):
    assert Tally(fights=100, won=won, lost=lost, anyone_down=anyone_down).verdict() == verdict


def trial_of(player, encounter=None, **counts):
    session = player.session
    return make_trial(Job(session.game.id, session.table, session.content, encounter, counts, seed=1))


def tally_of(player, encounter=None, fights=150, **counts):
    trial = trial_of(player, encounter, **counts)
    tally = Tally()
    for fight in range(fights):
        tally.add(trial.fight(seeded_roller(1, fight)))
    return tally


@cache
def solved(hero, foe):
    """Find the hero's chance to win when about to strike, from the hit points of each.

    The hero hits on a 4 or more for a d2, and the foe on a 5 or more for 1.
    """
    if foe <= 0:
        return Fraction(1)
    if hero <= 0:
        return Fraction(0)
    hits = Fraction(1, 2)
    is_hit = Fraction(1, 3)

    def after_reply(foe):
        if foe <= 0:
            return Fraction(1)
        return is_hit * solved(hero - 1, foe) + (1 - is_hit) * solved(hero, foe)

    by_hitting = hits * (after_reply(foe - 1) + after_reply(foe - 2)) / 2
    by_missing = (1 - hits) * is_hit * solved(hero - 1, foe)
    both_miss = (1 - hits) * (1 - is_hit)
    return (by_hitting + by_missing) / (1 - both_miss)


def test_it_agrees_with_a_one_on_one_fight_solved_exactly():
    with Player("wrm") as wrm:
        wrm.do(
            "add Hero side=party hp=3 defense=5 attack=0 damage=d2 init=2",
            "add Foe hp=6 defense=4 attack=0 damage=1 init=1",
        )
        tally = tally_of(wrm, fights=2_000)
    assert 0.3 < solved(3, 6) < 0.7
    assert tally.won + tally.lost == 2_000 and tally.anyone_down == tally.lost
    assert tally.won / 2_000 == pytest.approx(solved(3, 6), abs=tally.margin(tally.won))
    assert tally.margin(tally.won) == pytest.approx(0.022, abs=0.002)


@pytest.mark.parametrize(
    ("game", "encounter", "kind"), [("wrm", "wolves", "Wolf"), ("empress", "ambush", "Bandit")]
)
def test_more_foes_make_it_worse(game, encounter, kind):
    with sample_of(game) as gm:
        few, many = (tally_of(gm, encounter, 60, **{kind: count}) for count in (1, 12))
    assert few.won > many.won + 10


@pytest.mark.parametrize("spell", ["lightning-bolt", "healing-hand"])
def test_it_casts_attack_and_healing_spells_from_the_mana_there_is(spell):
    with Player("wrm") as wrm:
        wrm.do(
            pc_line("Lys", (0, 4, 6), "thaumaturgy,lore,bows"), pc_line(more="buy=sword"), f"give Lys {spell}"
        )
        wrm.do(
            "set Ada hp=0" if spell == "healing-hand" else "remove Ada",
            "add Post hp=12 defense=8 attack=0 damage=2",
        )
        full = tally_of(wrm)
        wrm.do("set Lys mana=0")
        assert full.won > tally_of(wrm).won + 30


def test_empress_casters_use_what_is_stored_and_the_rest_is_listed():
    with sample_of("empress") as gm:
        gm.do("remove Brona,Wren,Ysa", "add Post hp=2 hc=30 attack=30 damage=20", "set Sel init=9")
        assert tally_of(gm).won > 80
        gm.do("break Sel")
        assert tally_of(gm).won < 20
        gm.do("give Sel bookspeak force=yes")
        assert "Sel's Bookspeak" in trial_of(gm).unmodelled()


def duelist(gm, spell):
    """Ada acts first, and has one hit point and one stored spell."""
    scores = "toughness=10 dexterity=10 mind=10 spirit=10 luck=7 hp=1"
    gm.do(f"pc Ada class=sorcerer {scores} spells={spell}", "set Ada init=99")
    if not gm.fields("Ada", "stored"):
        gm.do(f"store Ada {spell}")


def first_action(gm, name):
    """Return the table after the forecast's first decision for someone."""
    gm.do("order fixed", "fight")
    if gm.table.actor.name != name:
        gm.do(f"act {name}")
    trial = trial_of(gm)
    scene = Scene(trial.table, trial.ctx)
    next(decisions(scene, trial.tactics)).run(scene)
    return {who.name: [effect.name for effect in who.effects.values()] for who in scene.table.roster()}


def test_a_forecasts_magician_passes_over_those_who_are_immune():
    with Player("empress") as gm:
        duelist(gm, "sleep")
        gm.do("add Bones hp=4 kinds=undead", "add Thug hp=4")
        assert first_action(gm, "Ada") == {"Ada": [], "Bones": [], "Thug": ["Sleep"]}


def test_a_forecasts_magician_with_nothing_to_hurl_raises_a_shield():
    with Player("empress") as gm:
        duelist(gm, "shield")
        gm.do("add Thug hp=4")
        assert first_action(gm, "Ada")["Ada"] == ["Shield"]


def test_a_forecasts_foes_cast_too():
    with Player("empress") as gm:
        duelist(gm, "shield")
        gm.do("add Hag hp=4 spells=sleep")
        assert first_action(gm, "Hag")["Ada"] == ["Sleep"]


def test_a_fight_whose_foes_all_flee_is_won():
    with Player("generic") as gm:
        gm.do("add Ada side=party attacks=0 init=1", "add Thug hp=20 temper=wary init=9", "set Thug hp=5")
        assert tally_of(gm, fights=5) == Tally(fights=5, won=5, rounds={1: 5})


def test_workers_give_the_same_fights_as_one_process_and_never_touch_the_table():
    with sample_of("generic") as gm:
        before = gm.table, gm.session.past.next_number
        with Forecast(gm.session, None, fights=40, seed=1) as forecast:
            assert forecast.wait() == tally_of(gm, fights=40)
        assert (gm.table, gm.session.past.next_number) == before


@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_nothing_that_is_remembered_or_shared_changes_a_fight(game, monkeypatch):
    gm = sample_of(game)
    gm.do("prepare Band Bandit x5", "prepare Band Wolf x2")
    trial = trial_of(gm, "Band")
    together = trial.fights([seeded_roller(1, fight) for fight in range(25)])

    monkeypatch.setattr(Built, "build", property(lambda who: who.without_passing_state()), raising=False)
    monkeypatch.setattr(Built, "changed", lambda who, changes: who.but(**changes))
    assert [trial_of(gm, "Band").fight(seeded_roller(1, fight)) for fight in range(25)] == together


def test_it_can_be_cancelled():
    with sample_of("empress") as gm, Forecast(gm.session, "ambush", fights=100_000) as forecast:
        forecast.cancel()
        with pytest.raises(Refusal, match="stopped"):
            forecast.wait()
        assert forecast.tally.fights < 100_000


def test_in_an_adventure_an_encounter_is_forecast_without_the_foes_whom_it_would_leave_out():
    with Player("generic") as gm:
        gm.do("add Ada hp=20 side=party", "add Ogre hp=50", "prepare Nest Rat x2 hp=1")
        assert trial_of(gm, "Nest").counts == {"Ogre": 1, "Rat": 2}
        take_up(gm, MILL)
        trial = trial_of(gm, "Nest")
        assert trial.counts == {"Rat": 2}
        assert [who.kind for who in trial.table.fighters()] == ["Ada", "Rat", "Rat"]
        assert trial_of(gm).counts == {"Ogre": 1}
        gm.do("fight")
        assert trial_of(gm, "Nest").counts == {"Ogre": 1, "Rat": 2}
