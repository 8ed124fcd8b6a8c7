"""Holds any run of commands to the promises of refusal, undo, redo and reopening."""

from engine.refusal import Refusal
from saves.library import bestiary


def everything(gm):
    return gm.table, gm.do("show players").fields, bestiary.load(gm.session.game)


def play_exactly(gm, lines, after_each=lambda gm: None):
    """A refusal or a look changes nothing; an undo or a redo arrives where play has been."""
    done = [everything(gm)]
    undone = []
    for line in map(str.strip, lines):
        verb = line.partition(" ")[0]
        if verb == "undo" and len(done) == 1:
            continue
        first = gm.session.past.next_number
        if not _makes_an_entry(gm, line):
            assert everything(gm) == done[-1], line
        elif verb == "undo":
            undone.append(done.pop())
            assert everything(gm) == done[-1], line
        elif verb == "redo":
            done.append(undone.pop())
            assert everything(gm) == done[-1], line
        else:
            done += _after_each_entry(gm, gm.session.past.next_number - first)
            undone.clear()
            after_each(gm)
    _undo_and_redo_it_all(gm, done)


def _after_each_entry(gm, count):
    """List how things stood after each of the last entries, of which `auto` makes several."""
    states = [everything(gm)]
    for _ in range(count - 1):
        gm.do("undo")
        states.insert(0, everything(gm))
    for _ in range(count - 1):
        gm.do("redo")
    return states


def _makes_an_entry(gm, line):
    next_number = gm.session.past.next_number
    try:
        gm.do(line)
    except Refusal:
        assert gm.session.past.next_number == next_number, line
    return gm.session.past.next_number != next_number


def _undo_and_redo_it_all(gm, done):
    gm.reopen()
    for expected in reversed(done):
        assert everything(gm) == expected
        gm.do("undo")
    gm.reopen()
    for expected in done:
        gm.do("redo")
        assert everything(gm) == expected
