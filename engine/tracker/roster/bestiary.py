"""Monsters: the game's, the user's own, and improvised ones."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

from msgspec import to_builtins

from engine.core.commands.kinds import DiceText, Name, Whole
from engine.core.commands.verb import Argument, Verbs
from engine.core.context import Context
from engine.core.events import Shelved
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Refusal
from engine.tracker.arguments import Known, Who
from engine.tracker.scene import Done, game_of
from engine.tracker.state import AnyTable, Monster

verb = Verbs()

IMPROVISED = (
    Argument("defense", Whole(), "Defense", also="ac"),
    Argument("attack", Whole(), "Attack bonus"),
    Argument("damage", DiceText(), "Damage dice"),
    Argument("attacks", Whole(0, 20), "Attacks a turn"),
    Argument("save", Whole(), "Save bonus"),
    Argument("init_bonus", Whole(), "Initiative bonus"),
)


def monsters(ctx: Context) -> dict[str, Monster]:
    """By id. The user's own take the place of the game's."""
    return {**ctx.content.bestiary, **ctx.own_bestiary()}


def known_monsters(ctx: Context) -> dict[str, Monster]:
    """For suggestions, which a fault in the user's file must not stop. Adding will name that fault."""
    with suppress(Refusal):
        return monsters(ctx)
    return dict(ctx.content.bestiary)


def monster_called(ctx: Context, name: str, values: dict[str, Any]) -> Any:
    known = monsters(ctx)
    by_name = {hyphenated(one.name): one for one in known.values()}
    entry = (known | by_name).get(hyphenated(name)) or game_of(ctx).improvise(name)
    given = {key: value for key, value in values.items() if value is not None}
    return game_of(ctx).overridden(entry, given, ctx)


def _own(table: AnyTable, ctx: Context) -> Iterable[str]:
    with suppress(Refusal):
        return [one.name for one in ctx.own_bestiary().values()]
    return ()


def shelved(ctx: Context, monster: Monster) -> Shelved:
    own = ctx.own_bestiary()
    same = (key for key, one in own.items() if hyphenated(one.name) == hyphenated(monster.name))
    key = next(same, hyphenated(monster.name))
    return Shelved(monster.name, key, to_builtins(own.get(key, {})), to_builtins(monster))


MONSTER = Known(lambda table, ctx: (one.name for one in known_monsters(ctx).values()))


@verb("Keep in your bestiary")
def keep(
    table: AnyTable, ctx: Context, who: Who, *, as_: Annotated[str | None, Name(), "Under the name"] = None
) -> Done:
    """Copy someone, unhurt, into your own bestiary, which all tables of this game share."""
    return table, [shelved(ctx, game_of(ctx).as_monster(table, who).but(name=as_ or who.kind))]


@verb("Take out of your bestiary")
def forget(table: AnyTable, ctx: Context, name: Annotated[str, Known(_own), "Monster"]) -> Done:
    """Take a monster out of your own bestiary. Those already at a table stay."""
    own = ctx.own_bestiary()
    key = find(name, [(one.name, key, key) for key, one in own.items()], "monster of your own")
    return table, [Shelved(own[key].name, key, to_builtins(own[key]))]
