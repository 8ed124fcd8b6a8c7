"""The keys that are most worth pressing, as a table stands."""

from typing import NamedTuple

from engine.tracker.scene import Scene


class KeyTip(NamedTuple):
    """A key, and what it does."""

    key: str
    does: str


ADD_HERO = (KeyTip("N", "add a hero to the party"),)
MAKE_HERO = (KeyTip("N", "make a hero, step by step"), KeyTip("!", "make a hero at random"))
FILL_TABLE = (
    KeyTip("I", "import heroes or monsters"),
    KeyTip("n", "add foes"),
    KeyTip("p", "prepare an encounter"),
    KeyTip("#", "run an adventure from a Markdown file"),
)

_IN_A_FIGHT = (
    KeyTip("a", "attack a foe, with the odds"),
    KeyTip("space", "end this turn"),
    KeyTip("m", "mark several, to act on all"),
    KeyTip("O", "see the odds of this fight"),
    KeyTip("u", "undo anything"),
)
_ON_THE_COMPUTERS_TURN = (
    KeyTip("space", "pause, or let it go on"),
    KeyTip(";", "take back the selected one"),
    *_IN_A_FIGHT[-2:],
)
_IN_AN_ADVENTURE = (
    KeyTip(">", "read to the players"),
    KeyTip("h", "run a hook, with its odds"),
    KeyTip("G", "go on to another place"),
    KeyTip("#", "read ahead, or search the text"),
)
_AT_PEACE = (
    KeyTip("enter", "open the selected one's sheet"),
    KeyTip("w", "rest, or let time pass"),
    KeyTip("j", "jot a note"),
)


def steps_for(scene: Scene) -> tuple[KeyTip, ...]:
    table = scene.table
    if not table.characters:
        return ()
    if table.actor and table.is_computer(table.actor):
        return _ON_THE_COMPUTERS_TURN
    if table.fight:
        return _IN_A_FIGHT
    if any(not scene.game.health.is_down(foe) for foe in table.present("foes")):
        return (KeyTip("f", "start the fight"), KeyTip("O", "see its odds first"), *_AT_PEACE)
    steps: tuple[KeyTip, ...]
    if table.adventure:
        steps = (*_IN_AN_ADVENTURE, *_AT_PEACE)
    else:
        encounters = "start a prepared encounter" if table.encounters else "prepare an encounter"
        steps = (
            KeyTip("p", encounters),
            KeyTip("n", "add foes"),
            KeyTip("#", "import an adventure"),
            *_AT_PEACE,
        )
    if table.present("foes"):
        steps = (KeyTip("L", "loot the fallen"), KeyTip("X", "clear them away"), *steps)
    if any(who.side == "neutral" or who.waits_at for who in table.characters.values()):
        return (KeyTip("@", "find the people met"), *steps)
    return steps
