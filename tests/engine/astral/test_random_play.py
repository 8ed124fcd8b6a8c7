from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from engine.astral.content import STATS
from engine.astral.events import RolledOff
from engine.refusal import Refusal
from tests.player import Player

stats = st.sampled_from(STATS)
moves = st.one_of(
    st.sampled_from(["attack", "confuse", "dodge", "feint"]),
    st.builds("transform {} {} {}".format, stats, stats, st.integers(0, 45)),
)
anything = moves | st.sampled_from(
    ["undo", "undo", "redo", "flee", "draw", "duel", "duel", "club Ada,Bo", "end-club", "wizard Cy",
     "remove Cy", "archmage Bo rank=44", "set Ada power=7", "rename Cy Di", "roll d6", "note hello"]
)  # fmt: skip


@given(st.lists(moves, min_size=5, max_size=25), st.integers())
def test_points_are_conserved_except_by_damage_and_confuse(lines, seed):
    with Player("astral", seed=seed) as player:
        player.duel()
        for line in lines:
            before = player.table.duel
            if before is None:
                break
            with suppress(Refusal):
                move = player.do(line).events[0]
                mover, foe = (move.challenger, move.rival)[:: 1 if before.mover.name == "Ada" else -1]
                lost = 0
                if isinstance(move, RolledOff) and move.result.success:
                    spare = max(0, min(10, before.foe.stats["technique"] - 10))
                    lost = {
                        "attack": min(move.result.margin, before.foe.stance.points),
                        "confuse": spare,
                    }.get(line, 0)
                assert (mover.points, foe.points) == (
                    before.mover.stance.points,
                    before.foe.stance.points - lost,
                )
                assert min(*mover.stats.values(), *foe.stats.values()) >= 0


@given(st.lists(anything, min_size=5, max_size=25), st.integers())
def test_reopening_undoing_and_redoing_pass_through_the_same_tables(lines, seed):
    with Player("astral", seed=seed) as player:
        start = player.table
        player.duel()
        for line in lines:
            with suppress(Refusal):
                player.duel() if line == "duel" else player.do(line)
        end = player.table
        player.reopen()
        assert player.table == end
        passed = []
        while player.session.past.links.head:
            passed.append(player.table)
            player.do("undo")
        assert player.table == start
        player.reopen()
        for table in reversed(passed):
            player.do("redo")
            assert player.table == table
