from engine.astral.duel.moves import last_move, mover_of, stat_changes
from engine.astral.ladder.past_duels import entries_of


def changes(astral):
    duel = astral.table.duel
    move = last_move(entries_of(duel, astral.session.past))
    return mover_of(move, duel).name, [stat_changes(move, duel, duelist) for duelist in duel.duelists]


def test_a_move_says_whose_stats_it_changed_even_after_a_rename(astral):
    astral.duel()
    astral.do("attack dice=95,50", "rename Ada Zed")
    assert changes(astral) == ("Zed", [{}, {"armor": -40, "quickness": -5}])
    astral.do("transform power armor 7")
    assert changes(astral) == ("Bo", [{}, {"power": -7, "armor": 7}])
