from engine.astral.ladder.pairings import Pairing, likely_rivals, next_rival, pair_up


def test_a_person_challenges_the_computer_whoever_is_named_first(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "seat Cy novice")
    ada, bo, cy = astral.table.roster()
    assert pair_up(bo, ada) == Pairing(bo.id, ada.id)
    assert pair_up(cy, ada) == pair_up(ada, cy) == Pairing(ada.id, cy.id)


def test_beating_the_computer_leads_to_its_weakest_unbeaten_wizard(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy rank=60", "wizard Di rank=50")
    astral.do("seat Bo novice", "seat Cy novice", "seat Di novice")
    ada, _, _, di = astral.table.roster()
    astral.duel()
    lost = astral.do("flee").events[-1]
    assert next_rival(astral.table, lost) is None
    won = astral.do("undo", "attack mod=999").events[-1]
    assert next_rival(astral.table, won) == Pairing(ada.id, di.id)


def test_a_winner_who_answered_answers_the_next_rival_too(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "seat Ada novice", "seat Cy novice")
    _, bo, cy = astral.table.roster()
    astral.duel()
    won = astral.do("flee").events[-1]
    assert next_rival(astral.table, won) == Pairing(cy.id, bo.id)


def test_the_likeliest_rival_is_the_next_unbeaten_one(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy rank=60", "wizard Di rank=50")
    astral.do("seat Bo novice", "seat Cy novice", "seat Di novice")
    astral.duel()
    astral.do("attack mod=999")
    ada = astral.table.roster()[0]
    assert [wizard.name for wizard in likely_rivals(astral.table, ada)] == ["Di", "Cy", "Bo"]
