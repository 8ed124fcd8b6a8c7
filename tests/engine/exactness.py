"""Holds any run of commands to the promises of refusal, undo, redo and reopening."""

from engine.refusal import Refusal
from saves.library import bestiary


def everything(gm):
    return gm.table, gm.do("show players").fields, bestiary.load(gm.session.game)


def play_exactly(gm, lines, after_each=lambda gm: None):
    """A refusal or a look changes nothing; an undo or a redo arrives where play has been."""
    done, undone = [everything(gm)], []
    for line in map(str.strip, lines):
        step = line.partition(" ")[0]
        if step == "undo" and len(done) == 1:
            continue
        entries = gm.session.past.next_number
        try:
            gm.do(line)
        except Refusal:
            assert gm.session.past.next_number == entries, line
        if gm.session.past.next_number == entries:
            pass
        elif step == "undo":
            undone.append(done.pop())
        elif step == "redo":
            done.append(undone.pop())
        else:
            done, undone = [*done, everything(gm)], []
            after_each(gm)
            continue
        assert everything(gm) == done[-1], line
    gm.reopen()
    for expected in reversed(done):
        assert everything(gm) == expected
        gm.do("undo")
    gm.reopen()
    for expected in done:
        gm.do("redo")
        assert everything(gm) == expected
