def test_notes_are_read_newest_first_after_a_restart(gm):
    gm.do("note the gate is shut", "roll d6", "note the mayor lies secret=yes")
    gm.reopen()
    text = gm.do("notes").text
    assert text.index("the mayor lies") < text.index("the gate is shut")


def test_an_undone_note_is_gone(gm):
    text = gm.do("note first", "note second", "undo", "note third", "notes").text
    assert "first" in text and "second" not in text and "third" in text


def test_a_note_stays_on_a_card_until_taken_off(trio):
    trio.do("note owes money about=Bo", "note is cursed about=Bo secret=yes")
    assert trio.fields("Bo", "notes") == ["owes money", "is cursed"]
    trio.do("unnote Bo 1")
    assert trio.fields("Bo", "notes") == ["is cursed"]
    trio.refused("unnote Bo 2")
