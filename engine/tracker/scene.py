"""The working copy of a table while one verb runs."""

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, cast

from msgspec.structs import replace

from engine.core.check import Check, Result, Side, Term, Throw
from engine.core.context import Context
from engine.core.events import Event
from engine.dice.expression import Expression
from engine.refusal import Illegal
from engine.tracker.events import Happened, seen
from engine.tracker.state import AnyTable, C, Combatant, Fight, GmTable

if TYPE_CHECKING:
    from engine.tracker.game import Tracker

Done = tuple[AnyTable, list[Event]]


def game_of(ctx: Context) -> "Tracker[Any]":
    return cast("Tracker[Any]", ctx.game)


class Scene(Generic[C]):
    """It never outlives its verb, so from outside the verb is still a pure function."""

    def __init__(self, table: GmTable[C, Any], ctx: Context) -> None:
        self.table, self.ctx = table, ctx
        self.game: Tracker[C] = game_of(ctx)
        self.events: list[Event] = []
        self.when = ""
        """While time passes, the hour to put before each thing that falls due."""
        self.passing = False

    @property
    def done(self) -> Done:
        return self.table, self.events

    def __getitem__(self, who: Combatant) -> C:
        """As they are now."""
        return self.table.characters[who.id]

    def __contains__(self, who: Combatant) -> bool:
        return who.id in self.table.characters

    def change(self, who: Combatant, **changes: Any) -> C:
        characters = self.table.characters
        changed = replace(characters[who.id], **changes)
        self.table = replace(self.table, characters=characters | {who.id: changed})
        return changed

    def alter(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def next_serial(self) -> int:
        self.alter(serial=self.table.serial + 1)
        return self.table.serial

    @property
    def fight(self) -> Fight:
        if self.table.fight is None:
            raise Illegal("There is no fight. Start one first.")
        return self.table.fight

    def say(
        self,
        what: str,
        who: Combatant | None = None,
        whom: Combatant | None = None,
        *,
        roll: Throw | None = None,
        result: Result | None = None,
        secret: bool = False,
        **facts: int | str,
    ) -> None:
        if self.ctx.unlogged:
            return
        kind = Happened if what in Happened.PHRASES else self.game.happening
        self.events.append(
            kind(
                what,
                seen(who) if who else None,
                seen(whom) if whom else None,
                roll,
                result,
                facts,
                secret=secret,
            )
        )

    def side(self, who: Combatant | None, purpose: str, dice: Expression, terms: Iterable[Term] = ()) -> Side:
        real = self.table.rolls_own(who) if who else None
        if self.passing and "real-dice-for-time" not in self.table.options:
            real = False
        elif self.passing and real is None:
            real = True
        return Side(who.name if who else "", purpose, dice, tuple(terms), real=real)

    def throw(
        self, who: Combatant | None, purpose: str, dice: Expression, terms: Iterable[Term] = ()
    ) -> Throw:
        return self.side(who, purpose, dice, terms).throw(self.ctx.dice)

    def resolve(self, check: Check) -> Result:
        # A check that falls due as time passes is not the one whose odds were asked for.
        return check.resolve(self.ctx.dice) if self.passing else self.ctx.resolve(check)

    def outfitting(self, who: C) -> "Scene[C]":
        """A scene apart for a newcomer's kit, which may be anything and is kept out of the log."""
        return Scene(self.table.put(who), dataclasses.replace(self.ctx, force=True, forced=[]))
