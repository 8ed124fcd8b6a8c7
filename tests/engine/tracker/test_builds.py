import inspect

import pytest

from engine.core.state import kept
from engine.tracker import builds
from engine.tracker.builds import by_build, by_copy
from engine.tracker.state import Combatant
from tests.player import sample_of

ADA = Combatant(id="1", name="Ada", hp=20, max_hp=20)


def test_a_build_outlasts_wounds_and_initiative_and_nothing_else():
    assert ADA.but(hp=3, init=12).build is ADA.build
    assert ADA.but(hidden=True).build != ADA.build
    assert ADA.but(hidden=True).but(hidden=False).build is ADA.build


def test_work_is_done_once_for_each_build_and_arguments():
    asked = []

    @by_build
    def greeting(words, who, times):
        asked.append((words, who.name, times))
        return f"{words}, {who.name}" * times

    assert greeting("Hail", ADA, 1) == greeting("Hail", ADA.but(hp=1), 1) == "Hail, Ada"
    assert greeting("Well met", ADA, 1) == "Well met, Ada"
    assert greeting("Hail", ADA, 0) == ""
    assert greeting("Hail", ADA.but(name="Bo"), 1) == "Hail, Bo"
    assert len(asked) == 4


def test_work_by_copy_follows_hit_points():
    left = by_copy(lambda rules, who: who.hp)
    assert left(None, ADA) == left(None, ADA.changed({"init": 4})) == 20
    assert left(None, ADA.changed({"init": 4, "hp": 5})) == 5


def test_the_oldest_builds_and_results_are_forgotten():
    first = ADA.but(name="First").build
    for number in range(builds.MOST_BUILDS_EACH):
        assert ADA.but(name=f"Ada {number}").build != first
    second = ADA.but(name="First").build
    assert second is not first

    for number in range(builds.MOST_CHARACTERS + 1):
        assert ADA.but(id=str(5_000 + number)).build != first
    assert ADA.but(name="First").build is not second

    fresh = by_build(lambda number, who: object())
    earliest = fresh(0, ADA)
    for number in range(builds.MOST_RESULTS_EACH):
        assert fresh(number + 1, ADA) is not earliest
    assert fresh(0, ADA) is not earliest


class Unreadable:
    def __eq__(self, other):
        raise AssertionError("a kept property read a bookkeeping field")

    def __bool__(self):
        raise AssertionError("a kept property read a bookkeeping field")


@pytest.mark.parametrize("game", ["wrm", "empress", "generic"])
def test_no_kept_property_reads_the_bookkeeping_that_copies_may_differ_in(game):
    gm = sample_of(game)
    gm.do("effect party dazed mod=-1 for=2r")
    for who in gm.session.table.roster():
        names = [name for name, _ in inspect.getmembers_static(type(who), lambda it: isinstance(it, kept))]
        blanked = who.but(**dict.fromkeys(who.BOOKKEEPING, Unreadable()))
        assert "build" in names
        assert [getattr(blanked, name) for name in names] == [getattr(who, name) for name in names]
