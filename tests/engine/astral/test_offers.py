from engine.astral.game import GAME
from engine.astral.offers import announcement, transform_offer


def offers(player):
    found = GAME.offers(player.table, player.session.context())
    for offer in found:
        names = {argument.name for argument in GAME.verbs[offer.verb].arguments}
        assert {*offer.given, *offer.asks} <= names
    return found


def verbs(player):
    return [offer.verb for offer in offers(player)]


def test_a_challenge_is_offered_once_there_are_two_wizards(astral):
    astral.do("wizard Ada")
    assert verbs(astral) == ["wizard"]
    astral.do("wizard Bo")
    assert verbs(astral) == ["challenge", "wizard"]


def test_a_club_night_offers_its_next_pair(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "club Bo,Cy")
    assert offers(astral)[0].line(GAME.verbs) == "challenge Bo Cy"


def test_each_step_of_a_challenge_asks_for_the_stats_that_are_open(astral):
    astral.do("wizard Ada", "wizard Bo", "challenge Ada Bo technique=40 power=60")
    assert verbs(astral) == ["accept", "decline"]
    assert offers(astral)[0].asks == ("armor", "power", "technique", "quickness")
    astral.do("accept armor=30 power=55 technique=40 quickness=25")
    assert verbs(astral) == ["commit", "decline"]
    assert offers(astral)[0].asks == ("armor", "quickness")


def test_an_announcement_fills_in_the_next_step(astral):
    astral.do("wizard Ada", "wizard Bo")
    ada, bo = astral.table.roster()
    build = {"technique": 40, "power": 60, "quickness": 20, "armor": 30}
    steps = [
        (ada, bo, {"technique": 40, "power": 60}, "challenge Ada Bo power=60 technique=40 ranked=no"),
        (bo, ada, build, "accept armor=30 power=60 technique=40 quickness=20"),
        (ada, bo, build, "commit armor=30 quickness=20"),
    ]
    for who, other, stats, line in steps:
        assert announcement(astral.table, who, other, stats, ranked=False).line(GAME.verbs) == line
        astral.do(line)


def test_only_legal_moves_are_offered(astral):
    astral.duel()
    assert verbs(astral) == ["attack", "confuse", "dodge", "feint", "transform", "flee", "draw"]
    astral.do("set Ada technique=19")
    assert verbs(astral) == ["attack", "dodge", "feint", "transform", "flee", "draw"]
    for offer in offers(astral):
        if not offer.asks:
            astral.do(offer.line(GAME.verbs), "undo")


def test_a_pass_is_spelled_with_its_zero():
    assert transform_offer("armor", "power", 0).line(GAME.verbs) == "transform armor power 0"
