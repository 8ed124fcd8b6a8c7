"""The keys that are most worth pressing, as a table stands."""

from typing import NamedTuple

from engine.tracker.scene import Scene


class Step(NamedTuple):
    """A key, and what it does."""

    key: str
    does: str


ADD_HERO = (Step("N", "add a hero to the party"),)
MAKE_HERO = (Step("N", "make a hero, step by step"), Step("!", "make a hero at random"))
FILL_TABLE = (
    Step("I", "import heroes or monsters"),
    Step("n", "add foes"),
    Step("p", "prepare an encounter"),
    Step("#", "run an adventure from a Markdown file"),
)

_IN_A_FIGHT = (
    Step("a", "attack a foe, with the odds"),
    Step("space", "end this turn"),
    Step("m", "mark several, to act on all"),
    Step("O", "see the odds of this fight"),
    Step("u", "undo anything"),
)
_ON_THE_COMPUTERS_TURN = (
    Step("space", "pause, or let it go on"),
    Step(";", "take back the selected one"),
    *_IN_A_FIGHT[-2:],
)
_IN_AN_ADVENTURE = (
    Step(">", "read to the players"),
    Step("h", "run a hook, with its odds"),
    Step("G", "go on to another place"),
    Step("#", "read ahead, or search the text"),
)
_AT_PEACE = (
    Step("enter", "open the selected one's sheet"),
    Step("w", "rest, or let time pass"),
    Step("j", "jot a note"),
)


def steps_for(scene: Scene) -> tuple[Step, ...]:
    table = scene.table
    if not table.characters:
        return ()
    if table.actor and table.is_computer(table.actor):
        return _ON_THE_COMPUTERS_TURN
    if table.fight:
        return _IN_A_FIGHT
    if any(not scene.game.health.is_down(foe) for foe in table.present("foes")):
        return (Step("f", "start the fight"), Step("O", "see its odds first"), *_AT_PEACE)
    steps: tuple[Step, ...]
    if table.adventure:
        steps = (*_IN_AN_ADVENTURE, *_AT_PEACE)
    else:
        encounters = "start a prepared encounter" if table.encounters else "prepare an encounter"
        steps = (Step("p", encounters), Step("n", "add foes"), Step("#", "import an adventure"), *_AT_PEACE)
    if table.present("foes"):
        steps = (Step("L", "loot the fallen"), Step("X", "clear them away"), *steps)
    if any(who.side == "neutral" or who.waits_at for who in table.characters.values()):
        return (Step("@", "find the people met"), *steps)
    return steps
