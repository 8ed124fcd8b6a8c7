"""Monsters: the game's, the user's own, and improvised ones."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from msgspec import to_builtins

from engine.core.commands.kinds import DamageText, Name, Whole
from engine.core.commands.verb import Argument
from engine.core.events import Shelved
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Refusal
from engine.tracker.arguments import TEMPER, Suggested, TrackerScope, Who
from engine.tracker.roster.keeping import entry_for, hit_dice_of
from engine.tracker.roster.shelf import Shelf, shelved
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Monster

verb = SceneVerbs()

MAX_ATTACKS = 20

MONSTER_NUMBERS = (
    Argument("defense", Whole(), "Defense", also="ac"),
    Argument("attack", Whole(), "Attack bonus"),
    Argument("damage", DamageText(), "Damage dice"),
    Argument("attacks", Whole(0, MAX_ATTACKS), "Attacks a turn"),
    Argument("save", Whole(), "Save bonus"),
    Argument("init_bonus", Whole(), "Initiative bonus"),
)
MONSTER_OPTIONS = (*MONSTER_NUMBERS, TEMPER)


def own_monsters(scope: TrackerScope) -> Shelf:
    """Read the user's own bestiary, by id. This refuses if its file has a fault."""
    return shelved(scope.own_bestiary())


def monsters(scope: TrackerScope) -> dict[str, Monster]:
    """Return every monster by id. The adventure's outrank the user's own, and those the game's."""
    return {**scope.content.bestiary, **own_monsters(scope), **_in_adventure(scope)}


def _in_adventure(scope: TrackerScope) -> dict[str, Monster]:
    written = {} if scope.for_seat else scope.adventure_bestiary()
    return {key: entry for key, entry in written.items() if isinstance(entry, Monster)}


def known_monsters(scope: TrackerScope) -> dict[str, Monster]:
    """Return monsters to suggest, which a fault in the user's file must not stop. Adding names that fault."""
    if scope.for_seat:
        return {}
    with suppress(Refusal):
        return monsters(scope)
    return dict(scope.content.bestiary)


def source_of(scene: Scene, who: Combatant) -> Monster | None:
    """Find the entry that has the name of someone's kind, if the bestiary can be read."""
    with suppress(Refusal):
        return _called(scene, who.kind, own_monsters(scene.scope))
    return None


def _called(scene: Scene, name: str, own: Shelf) -> Monster | None:
    """Find an entry by its name, or else by its id: the adventure's, the user's own, or the game's."""
    if written := _in_adventure(scene.scope).get(hyphenated(name)):
        return written
    if key := own.key_of(name):
        return own[key]
    wanted = hyphenated(name)
    printed = scene.ctx.content.bestiary
    for key, monster in printed.items():
        if key not in own and hyphenated(monster.name) == wanted:
            return monster
    return own.get(wanted) or printed.get(wanted)


def find_or_improvise(scene: Scene, name: str, values: dict[str, object]) -> Monster:
    """Find or improvise a monster, with any of `values` that are not None in place of its own."""
    own = own_monsters(scene.scope)
    # A player who took a monster's name would otherwise get its numbers, and so learn them.
    found = None if scene.ctx.seat else _called(scene, name, own)
    entry = found or scene.game.roster.improvise(name)
    own_key = own.key_of(name) or hyphenated(name)
    if own.get(own_key) is entry:
        for remark in scene.ctx.own_remarks().get(own_key, ()):
            scene.ctx.remark(remark)
    given = {key: value for key, value in values.items() if value is not None}
    return scene.game.roster.with_values(scene, entry, given)


def bestiary_change(scene: Scene, monster: Monster) -> Shelved:
    """Make the event that puts a monster in the user's own bestiary, in place of any of its name."""
    own = own_monsters(scene.scope)
    key = own.key_of(monster.name) or hyphenated(monster.name)
    return Shelved(monster.name, key, to_builtins(own.get(key, {})), to_builtins(monster))


def _own_names(scope: TrackerScope) -> Iterable[str]:
    with suppress(Refusal):
        return [monster.name for monster in own_monsters(scope).values()]
    return ()


def _all_names(scope: TrackerScope) -> Iterable[str]:
    return [monster.name for monster in known_monsters(scope).values()]


MONSTER = Suggested(_all_names)


@verb("Keep in your bestiary")
def keep(scene: Scene, who: Who, *, as_: Annotated[str | None, Name(), "Under the name"] = None) -> None:
    """Copy someone, unhurt, with their notes and things, into your own bestiary for this game."""
    source = source_of(scene, who)
    monster = entry_for(scene, who, source).but(hp=hit_dice_of(scene, who, source))
    scene.events.append(bestiary_change(scene, monster.but(name=as_ or who.kind)))


@verb("Take out of your bestiary")
def forget(scene: Scene, name: Annotated[str, Suggested(_own_names), "Monster"]) -> None:
    """Take a monster out of your own bestiary. Those already at a table stay."""
    own = own_monsters(scene.scope)
    candidates = [(monster.name, key, key) for key, monster in own.items()]
    key = find(name, candidates, "monster of your own")
    scene.events.append(Shelved(own[key].name, key, to_builtins(own[key])))
