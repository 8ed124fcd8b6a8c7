from tests.saves.frozen import opened, undo_and_redo_everything


def test_a_frozen_fight_under_the_optional_rules_goes_on(home):
    session = opened(home, "the-last-stand")
    ada, bo, _, imp, _ = session.table.roster()
    assert (ada.init, bo.death_saves.failures, imp.tested) == (12.5, 2, ("first loss",))
    assert "against 10. Success" in session.run("concentrate Ada dice=10").text
    undo_and_redo_everything(session)
    session.close()
