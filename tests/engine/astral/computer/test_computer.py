from random import Random

import numpy as np
import pytest

from content.loader import load_content
from content.network import analyst
from engine.astral.computer import opponent, positions, review, search
from engine.astral.computer.adviser import Adviser
from engine.astral.computer.analysis import Move
from engine.astral.content import STATS
from engine.astral.duel.prospects import prospect
from engine.astral.game import GAME
from engine.astral.ladder.past_duels import find_duel
from engine.astral.state import Stance
from engine.core.play import play

CONTENT = load_content(GAME)
RULES = CONTENT.rules
ENGINE = analyst(RULES)


def position(mover, foe, feint=0, dodge=0, their_feint=0):
    """Stats are Armor, Power, Technique, Quickness."""
    own, other = (dict(zip(STATS, stats, strict=True)) for stats in (mover, foe))
    return positions.position(Stance(own, feint), Stance(other, their_feint, dodge))


def line(offer):
    return offer.line(GAME.verbs)


def reply(astral):
    return line(opponent.reply(ENGINE, astral.table))


def anywhere(astral, random):
    """Return the table with its duel put in a random position."""
    duel = astral.table.duel
    for duelist in duel.duelists:
        stats = {stat: random.choice([0, 1, 10, 19, 20, random.randint(0, 200)]) for stat in STATS}
        bonuses = (random.choice([0, 0, random.randint(1, 300), 999_990]) for _ in range(2))
        duel = duel.put(duelist.but(stance=Stance(stats | {"power": stats["power"] + 1}, *bonuses)))
    return astral.table.but(duel=duel.put(duel.mover.but(stance=duel.mover.stance.but(dodge=0))))


def random_transform(now, random):
    """Return a command, and the position that the fast rules say it leads to."""
    kind = random.randrange(len(positions.TRANSFORMS))
    points = random.randint(0, int(positions.most_movable(now)[0, kind]))
    source, target = positions.TRANSFORMS[kind]
    move = Move("transform", STATS[source], STATS[target], points)
    after = positions.transformed(now, np.array([[kind]]), np.float32([[points]]))[:, 0]
    assert (after == move.transformed(now)).all()
    return line(move.offer), after


def random_roll(now, action, random, rules):
    """Return a command with its dice, and the position that the fast rules say it leads to."""
    mine = random.randint(1, 100)
    theirs = random.randint(1, 100)
    command = f"{action} force=yes dice={mine},{theirs}"
    margin = positions.edge(now, action) + mine - theirs
    if margin[0] <= 0:
        return command, positions.passed(now)
    return command, positions.won(now, action, margin[:, None], rules)[:, 0]


@pytest.mark.parametrize("option", ["feint-chains=yes", "feint-chains=no", "riposte=yes"])
def test_the_fast_rules_make_the_same_moves_as_the_real_ones(astral, option):
    astral.do(f"option {option}")
    astral.duel()
    random = Random(1)
    for _ in range(1_500):
        table = anywhere(astral, random)
        now = positions.position_of(table.duel)
        action = random.choice([*positions.ACTIONS, "transform"])
        if action == "transform":
            command, after = random_transform(now, random)
        else:
            command, after = random_roll(now, action, random, table.rules)
        real = play(command, table, astral.session.context()).table.duel
        if real:
            assert (positions.position_of(real) == after).all(), command
        else:
            assert not after[positions.MOVER_STATS].any(), command


def test_the_fast_rules_give_the_same_odds_as_the_real_ones(astral):
    astral.duel()
    random = Random(2)
    for _ in range(40):
        table = anywhere(astral, random)
        now = positions.position_of(table.duel)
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
                astral.do(line(adviser.best(positions.position_of(astral.table.duel)).move.offer))
        assert not astral.table.duel


@pytest.mark.parametrize("ranks", [(30, 30), (30, 120), (120, 31), (5, 30), (100_000, 5)])
def test_it_plays_a_whole_duel_from_either_seat_with_no_rule_forced(astral, ranks):
    astral.do(f"wizard Ada rank={ranks[0]}", f"wizard Bo rank={ranks[1]}", "seat Ada novice", "seat Bo adept")
    astral.do(line(opponent.announce(ENGINE, astral.table, *astral.table.roster())))
    while astral.table.duel:
        command = reply(astral)
        assert "force" not in command
        astral.do(command)
    assert sum(astral.fields(name, "wins") for name in ("Ada", "Bo")) == 1


def test_each_rival_builds_in_their_own_style(astral):
    astral.do("wizard Ada", "rivals", "challenge Ada Pell technique=30 power=50")
    ada, pell, marrow = astral.table.roster()[:3]
    builds = [
        opponent.choose_build(ENGINE, astral.table, rival, ada, rival.computer).stats
        for rival in (pell, marrow)
    ]
    assert [max(build, key=build.get) for build in builds] == ["power", "armor"]
    assert "already" in astral.refused("rivals")


@pytest.mark.parametrize(
    ("rank", "ranked", "flees"), [(50, "yes", True), (30, "yes", False), (50, "no", False)]
)
def test_it_flees_only_when_that_saves_rank(astral, rank, ranked, flees):
    astral.do(f"wizard Ada rank={rank}", f"wizard Bo rank={rank}", "seat Ada master")
    astral.duel((1, 1, 21, 1), (100, 200, 20, 100), f"ranked={ranked}")
    assert (reply(astral) == "flee") == flees


def test_it_fights_on_while_the_next_blow_cannot_finish_it(astral):
    astral.do("wizard Ada rank=50", "wizard Bo rank=50", "seat Ada master")
    astral.duel((150, 1, 21, 20), (300, 60, 20, 300))
    assert reply(astral) != "flee"


@pytest.mark.parametrize(("points", "refuser"), [(1, "Bo"), (900, None)])
@pytest.mark.parametrize("moves", [[], ["transform power armor 0"]], ids=["Ada to move", "Bo to move"])
def test_it_agrees_to_a_draw_unless_it_is_ahead(astral, points, refuser, moves):
    astral.do("wizard Ada", "wizard Bo", "seat Bo master")
    astral.duel()
    astral.do(f"set Ada armor={points} quickness={points} power={points}", *moves)
    duelist = opponent.who_refuses_draw(ENGINE, astral.table)
    assert (duelist.name if duelist else None) == refuser


def test_two_computers_draw_an_endless_duel_whoever_is_ahead(astral):
    astral.do("wizard Ada", "wizard Bo", "seat Ada master", "seat Bo master")
    astral.duel(ada=(300, 300, 40, 300))
    assert opponent.who_refuses_draw(ENGINE, astral.table).name == "Ada"
    endless = astral.table.but(duel=astral.table.duel.but(turn=opponent.LONGEST))
    assert opponent.who_refuses_draw(ENGINE, endless) is None
    assert opponent.reply(ENGINE, endless).verb == "draw"


def test_it_forces_the_finish_of_an_opening_that_was_forced(astral):
    astral.do(
        "wizard Ada", "wizard Bo", "seat Ada master", "challenge Ada Bo technique=100 power=100 force=yes"
    )
    astral.do("accept armor=30 power=55 technique=40 quickness=25")
    assert reply(astral) == "commit armor=1 quickness=1 force=yes"


def test_weaker_levels_stray_from_the_best_move_more_often():
    worths = ENGINE.worths(position((30, 45, 50, 25), (40, 40, 30, 40)))

    def lost(level):
        picks = (
            opponent.choose_move(worths, CONTENT.levels[level], np.random.default_rng(seed))
            for seed in range(400)
        )
        return sum(worths[0].chance - pick.chance for pick in picks)

    assert lost("novice") > lost("adept") >= lost("master") == 0


def test_the_coach_marks_a_ranked_result_even_if_it_is_undone(astral):
    astral.duel()
    assert "coached" not in astral.do("flee").text
    astral.do("undo", "coach", "undo")
    assert "flees (coached)" in astral.do("flee").text


def test_a_review_splits_every_swing_into_choice_and_dice(astral):
    astral.duel()
    astral.do("transform power quickness 0", "attack dice=100,1", "feint dice=1,100", "attack dice=100,1")
    finished = find_duel(astral.table, astral.session.past, None)
    swings = review.swings(ENGINE, finished.entries(astral.session.past))
    assert [str(swing.move) for swing in swings] == ["Pass", "Attack", "Feint", "Attack"]
    assert swings[0].choice < -0.05
    assert swings[0].dice == 0
    assert swings[1].dice > 0.2
    assert swings[2].dice < 0
    assert [swing.after for swing in swings] == pytest.approx(
        [*(1 - swing.before for swing in swings[1:]), 1]
    )
    assert review.verdict(swings, "1").costliest == swings[0]


def test_playing_on_from_a_past_turn_is_an_unranked_duel_from_there(astral):
    astral.duel()
    astral.do("attack dice=60,50", "feint dice=70,50", "flee")
    assert "turn 1 to turn 3" in astral.refused("play-on 1 4")
    astral.do("play-on 1 3")
    assert (astral.state["turn"], astral.state["duel"]["ranked"]) == ("Ada", False)
    assert astral.fields("Bo", "armor", "feint") == (30, 40)
    astral.do("flee")
    assert "played on from turn 3" in astral.do("transcript 2").text
    assert astral.fields("Bo", "wins") == 1


@pytest.mark.parametrize(
    ("mover", "foe"), [((54, 27, 23, 46), (64, 23, 10, 43)), ((191, 43, 10, 110), (38, 185, 0, 6))]
)
def test_a_favourite_breaks_a_standoff_of_transforms_or_dodges(mover, foe):
    assert ENGINE.worths(position(mover, foe))[0].move.action in ("attack", "feint")


def test_an_adviser_breaks_off_a_standoff_that_keeps_coming_round():
    adviser = Adviser(ENGINE)
    now = position((20, 93, 172, 128), (94, 0, 146, 161))
    actions = [adviser.best(now).move.action for _ in range(6)]
    assert actions[:3] == ["transform"] * 3
    assert actions[-1] in ("attack", "feint")
