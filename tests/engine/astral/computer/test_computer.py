from random import Random

import numpy as np
import pytest

from content.loader import content_of
from content.network import analyst
from engine.astral.computer import opponent, positions, review, search
from engine.astral.computer.analysis import Adviser, Move
from engine.astral.content import STATS
from engine.astral.duel.prospects import prospect
from engine.astral.game import GAME
from engine.astral.ladder.chronicle import entries_of, finished
from engine.astral.state import Stance
from engine.core.play import play

CONTENT = content_of(GAME)
RULES = CONTENT.rules
ENGINE = analyst(RULES)


def position(mover, foe, feint=0, dodge=0, their_feint=0):
    """Stats are Armor, Power, Technique, Quickness."""
    own, other = (dict(zip(STATS, stats, strict=True)) for stats in (mover, foe))
    return positions.position(Stance(own, feint), Stance(other, their_feint, dodge))


def anywhere(astral, random):
    """The table, with its duel put in some position."""
    duel = astral.table.duel
    for one in duel.duelists:
        stats = {stat: random.choice([0, 1, 10, 19, 20, random.randint(0, 200)]) for stat in STATS}
        bonuses = (random.choice([0, 0, random.randint(1, 300), 999_990]) for _ in range(2))
        duel = duel.put(one.but(stance=Stance(stats | {"power": stats["power"] + 1}, *bonuses)))
    return astral.table.but(duel=duel.put(duel.mover.but(stance=duel.mover.stance.but(dodge=0))))


def test_the_fast_rules_make_the_same_moves_as_the_real_ones(astral):
    astral.duel()
    random = Random(1)
    for _ in range(1_500):
        table = anywhere(astral, random)
        now, action = opponent.position_of(table.duel), random.choice([*positions.ACTIONS, "transform"])
        if action == "transform":
            kind = random.randrange(len(positions.SHIFTS))
            points = random.randint(0, int(positions.most_movable(now)[0, kind]))
            move = Move(action, *(STATS[row] for row in positions.SHIFTS[kind]), points)
            line, after = (
                move.command,
                positions.transformed(now, np.array([[kind]]), np.float32([[points]]))[:, 0],
            )
            assert (after == positions.shifted(now, *move[1:])).all()
        else:
            mine, theirs = random.randint(1, 100), random.randint(1, 100)
            line, margin = (
                f"{action} force=yes dice={mine},{theirs}",
                positions.edge(now, action) + mine - theirs,
            )
            after = (
                positions.won(now, action, margin[:, None], RULES)[:, 0]
                if margin[0] > 0
                else positions.passed(now)
            )
        real = play(line, table, astral.session.context()).table.duel
        assert (opponent.position_of(real) == after).all() if real else not after[:4].any(), line


def test_the_fast_rules_give_the_same_odds_as_the_real_ones(astral):
    astral.duel()
    random = Random(2)
    for _ in range(40):
        table = anywhere(astral, random)
        now = opponent.position_of(table.duel)
        for action in positions.ACTIONS:
            real = prospect(table, action)
            final = positions.wipes_out(now, 100)[0] if action == "attack" else 0
            assert final == pytest.approx(float(real.wipes_out), abs=1e-6)
            for nodes in (0, search.NODES[action]):
                weights = positions.spread(now, action, 100, nodes).weights
                assert weights.sum() + final == pytest.approx(float(real.check.chance), abs=1e-5)


def test_with_one_point_each_the_mover_wins_a_geometric_series():
    # An Attack at +1 wins 5,050 of 10,000 rolls, and nothing else is worth a turn.
    best = ENGINE.worths(position((0, 1, 0, 0), (0, 1, 0, 0)))[0]
    assert best.move == Move("attack")
    assert best.chance == pytest.approx(0.505 / (1 - 0.495**2), abs=0.01)


@pytest.mark.parametrize("feint", [400, 1_000_000])
def test_a_certain_win_is_taken_at_once(feint):
    best = ENGINE.worths(position((30, 40, 50, 30), (40, 40, 30, 40), feint))[0]
    assert (best.move, best.chance) == (Move("attack"), 1)


def test_it_feints_at_armor_that_it_cannot_pierce():
    assert ENGINE.worths(position((20, 5, 120, 5), (125, 4, 20, 1)))[0].move == Move("feint")


@pytest.mark.parametrize("scale", [1, 4, 30, 5_000])
def test_its_moves_are_legal_and_end_the_duel_at_any_size(astral, scale):
    random = Random(scale)
    for _ in range(3):
        astral.duel(*([random.randint(1, 60) * scale for _ in STATS] for _ in range(2)), options="ranked=no")
        adviser = Adviser(ENGINE)
        for _ in range(80):
            if astral.table.duel:
                astral.do(adviser.best(opponent.position_of(astral.table.duel)).move.command)
        assert not astral.table.duel


@pytest.mark.parametrize("ranks", [(30, 30), (30, 120), (120, 31), (5, 30), (100_000, 5)])
def test_it_plays_a_whole_duel_from_either_seat_with_no_rule_forced(astral, ranks):
    astral.do(f"wizard Ada rank={ranks[0]}", f"wizard Bo rank={ranks[1]}", "seat Ada novice", "seat Bo adept")
    astral.do(opponent.challenge_line(ENGINE, astral.table, *astral.table.roster()))
    while astral.table.duel:
        line = opponent.next_line(ENGINE, astral.table)
        assert "force" not in line
        astral.do(line)
    assert sum(astral.fields(name, "wins") for name in ("Ada", "Bo")) == 1


def test_each_rival_builds_in_their_own_style(astral):
    astral.do("wizard Ada", "rivals", "challenge Ada Pell technique=30 power=50")
    ada, pell, marrow = astral.table.roster()[:3]
    builds = [opponent.build(ENGINE, astral.table, one, ada, one.computer).stats for one in (pell, marrow)]
    assert [max(build, key=build.get) for build in builds] == ["power", "armor"]
    assert "already" in astral.refused("rivals")


@pytest.mark.parametrize(
    ("rank", "ranked", "flees"), [(50, "yes", True), (30, "yes", False), (50, "no", False)]
)
def test_it_flees_only_when_that_saves_rank(astral, rank, ranked, flees):
    astral.do(f"wizard Ada rank={rank}", f"wizard Bo rank={rank}", "seat Ada master")
    astral.duel((1, 1, 21, 1), (100, 200, 20, 100), f"ranked={ranked}")
    assert (opponent.next_line(ENGINE, astral.table) == "flee") == flees


def test_it_fights_on_while_the_next_blow_cannot_finish_it(astral):
    astral.do("wizard Ada rank=50", "wizard Bo rank=50", "seat Ada master")
    astral.duel((150, 1, 21, 20), (300, 60, 20, 300))
    assert opponent.next_line(ENGINE, astral.table) != "flee"


def test_weaker_levels_stray_from_the_best_move_more_often():
    worths = ENGINE.worths(position((30, 45, 50, 25), (40, 40, 30, 40)))

    def lost(level):
        picks = (opponent.chosen(worths, CONTENT.levels[level], np.random.default_rng(n)) for n in range(400))
        return sum(worths[0].chance - one.chance for one in picks)

    assert lost("novice") > lost("adept") >= lost("master") == 0


def test_the_coach_marks_a_ranked_result_even_if_it_is_undone(astral):
    astral.duel()
    assert "coached" not in astral.do("flee").text
    astral.do("undo", "coach", "undo")
    assert "flees (coached)" in astral.do("flee").text


def test_a_review_splits_every_swing_into_choice_and_dice(astral):
    astral.duel()
    astral.do("transform power quickness 0", "attack dice=100,1", "feint dice=1,100", "attack dice=100,1")
    last, ended = finished(astral.table, astral.session.past, None)
    swings = review.swings(ENGINE, entries_of(ended.duel, astral.session.past, last))
    assert [str(one.move) for one in swings] == ["Pass", "Attack", "Feint", "Attack"]
    assert swings[0].choice < -0.05 and swings[0].dice == 0 and swings[1].dice > 0.2 and swings[2].dice < 0
    assert [one.after for one in swings] == pytest.approx([*(1 - one.before for one in swings[1:]), 1])
    assert review.costliest(swings, "1") == swings[0]


def test_playing_on_from_a_past_turn_is_an_unranked_duel_from_there(astral):
    astral.duel()
    astral.do("attack dice=60,50", "feint dice=70,50", "flee")
    assert "turn 1 to turn 3" in astral.refused("play-on 1 4")
    astral.do("play-on 1 3")
    assert (astral.state["turn"], astral.state["duel"]["ranked"]) == ("Ada", False)
    assert astral.fields("Bo", "armor", "feint") == (30, 40)
    astral.do("flee")
    assert "played on from turn 3" in astral.do("transcript 2").text and astral.fields("Bo", "wins") == 1


@pytest.mark.parametrize(
    ("mover", "foe"), [((54, 27, 23, 46), (64, 23, 10, 43)), ((191, 43, 10, 110), (38, 185, 0, 6))]
)
def test_a_favourite_breaks_a_standoff_of_transforms_or_dodges(mover, foe):
    assert ENGINE.worths(position(mover, foe))[0].move.action in ("attack", "feint")


def test_an_adviser_breaks_off_a_standoff_that_keeps_coming_round():
    adviser, now = Adviser(ENGINE), position((20, 93, 172, 128), (94, 0, 146, 161))
    actions = [adviser.best(now).move.action for _ in range(6)]
    assert actions[:3] == ["transform"] * 3
    assert actions[-1] in ("attack", "feint")
