def public_notes(astral):
    told = astral.session.game.for_players(astral.table, astral.session.past)
    return [line for _, lines in told for line in lines if "Note" in line]


def test_a_note_can_be_edited_hidden_revealed_and_deleted(astral):
    astral.do("note Tea at nine", "note Bo bluffs secret=yes", "edit-note 1 Tea at ten")
    assert public_notes(astral) == ["Note: Tea at ten"]
    astral.do("hide-note 1", "reveal-note")
    assert public_notes(astral) == ["Note: Bo bluffs"]
    astral.do("delete-note 2")
    astral.reopen()
    assert public_notes(astral) == []
    assert astral.do("notes").text == "#1. Secret note: Tea at ten"
    astral.do("undo")
    assert public_notes(astral) == ["Note: Bo bluffs"]


def test_a_note_hidden_after_a_duel_leaves_its_transcript(astral):
    astral.duel()
    astral.do("note Bo bluffs", "flee")
    assert "Bo bluffs" in astral.do("transcript").text
    astral.do("hide-note")
    assert "Bo bluffs" not in astral.do("transcript").text


def test_a_change_needs_a_note_that_it_would_change(astral):
    assert "no notes" in astral.refused("hide-note")
    astral.do("note Tea at nine")
    assert "no note #7" in astral.refused("delete-note 7")
    assert "public already" in astral.refused("reveal-note")
