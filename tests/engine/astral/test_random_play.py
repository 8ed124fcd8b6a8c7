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
     "remove Cy", "archmage Bo rank=44", "set Ada power=7", "rename Cy Di", "roll d6", "note hello",
     "hide-note", "reveal-note", "delete-note", "option feint-chains=no", "option feint-chains=yes",
     "option riposte=yes", "option riposte=no",
     "takeback", "propose draw", "propose takeback", "propose coach", "agree", "refuse", "claim",
     "move-clock 2m", "move-clock 1d duel=Ada"]
)  # fmt: skip


def points_lost(move, foe):
    """Work out, without the engine's help, what a move should take from the foe."""
    if not isinstance(move, RolledOff) or not move.result.success:
        return 0
    if move.action == "attack":
        return min(move.result.margin, foe.stance.points)
    if move.action == "confuse":
        return max(0, min(10, foe.stats["technique"] - 10))
    return 0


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
                stances = {"Ada": move.challenger, "Bo": move.rival}
                mover = stances[before.mover.name]
                foe = stances[before.foe.name]
                assert mover.points == before.mover.stance.points
                assert foe.points == before.foe.stance.points - points_lost(move, before.foe)
                assert min(*mover.stats.values(), *foe.stats.values()) >= 0


@given(st.lists(anything, min_size=5, max_size=25), st.integers())
def test_reopening_undoing_and_redoing_pass_through_the_same_tables(lines, seed):
    with Player("astral", seed=seed) as player:
        start = player.table
        player.duel()
        for line in lines:
            with suppress(Refusal):
                if line == "duel":
                    player.duel()
                else:
                    player.do(line)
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
