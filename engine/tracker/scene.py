"""The working copy of a table while one verb runs."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Generic, Self, cast

from msgspec.structs import replace
from typing_extensions import TypeVar

from engine.core.check import Check, Result, Side, Term, Throw
from engine.core.commands.verb import Answer, Outcome, VerbFunction, Verbs
from engine.core.context import Context
from engine.core.events import Event
from engine.core.scope import Scope
from engine.dice.expression import Expression
from engine.refusal import Illegal
from engine.tracker.events import OWN_ROLLS, TrackerEvent, secret_bonus, seen
from engine.tracker.fight.stored import Fight
from engine.tracker.hooks import Hooks
from engine.tracker.state import Combatant, CombatantT, GmTable, Team, TrackerContent

TableT = TypeVar("TableT", bound=GmTable, default=GmTable, covariant=True)
ContentT = TypeVar("ContentT", bound=TrackerContent, default=TrackerContent, covariant=True)


class Scene(Generic[TableT, CombatantT, ContentT]):
    """A table that a verb changes step by step, and the events that it has logged so far.

    A scene never outlives its verb, so from outside the verb is still a pure function. A plain `Scene`
    is that of any game, and each game has an alias with its own types, such as `WrmScene`.
    """

    def __init__(self, table: TableT, ctx: Context[ContentT]) -> None:
        self.table = table
        self.ctx = ctx
        self.game = cast("Hooks[Self, CombatantT]", ctx.game)
        """The hooks of the game being played."""
        self.events: list[Event] = []
        self.time_passing = False
        self.when = ""
        """While time passes, the hour to put before each thing that falls due."""
        self.interruptions: list[str] = []
        """What has happened, while this stretch of time passed, that someone should be asked about."""
        self.happenings: list[str] = []
        """What timers have rolled on random tables, in this stretch of time, that is worth stopping for."""

    @property
    def scope(self) -> Scope[TableT, ContentT]:
        return self.ctx.scope(self.table)

    @property
    def outcome(self) -> tuple[TableT, list[Event]]:
        return self.table, self.events

    @property
    def fight(self) -> Fight:
        """The fight that is on. With none, this refuses the command."""
        if self.table.fight is None:
            raise Illegal("There is no fight. Start one first.")
        return self.table.fight

    def __getitem__(self, who: Combatant) -> CombatantT:
        """Return a character as they now stand, since the copy in hand may be from before a change."""
        # Python's types cannot say that a game's table holds that game's characters.
        try:
            return self.table.characters[who.id]  # type: ignore[return-value]
        except KeyError:
            raise Illegal(f"{who.name} is no longer at the table.") from None

    def __contains__(self, who: Combatant) -> bool:
        return who.id in self.table.characters

    def still_here(self, characters: Iterable[Combatant]) -> Iterator[CombatantT]:
        """Yield each as they now stand, unless what was done to an earlier one took them off the table."""
        return (self[who] for who in characters if who in self)

    def standing(self, side: Team) -> list[CombatantT]:
        """List those of a side who are here and not down."""
        present = cast("list[CombatantT]", self.table.present(side))
        return [who for who in present if not self.game.health.is_down(who)]

    def change(self, who: Combatant, **changes: object) -> CombatantT:
        """Change fields of a character at the table, and return them as changed."""
        changed = self[who].changed(changes)
        characters = self.table.characters.copy()
        characters[who.id] = changed
        self.table = self.table.but(characters=characters)
        return changed

    def put(self, *characters: Combatant) -> None:
        """Seat these characters, or put them in place of those with the same ids."""
        self.table = self.table.put(*characters)

    def alter(self, **changes: object) -> None:
        """Change fields of the table itself."""
        self.table = self.table.but(**changes)

    def interrupt(self, reason: str) -> None:
        """Ask the clock to stop at this instant, for a `reason` such as "Ada is down". Only the GM reads it.

        Whatever else is due at the same instant still happens. Time that may not stop runs on.
        """
        if self.time_passing and reason not in self.interruptions:
            self.interruptions.append(reason)

    def next_serial(self) -> int:
        """Take the next of the numbers that keep effects and timers in the order they were made."""
        self.alter(serial=self.table.serial + 1)
        return self.table.serial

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
        """Log an event. `what` is the key of a phrase, the tracker's or the game's, that the rest fill in."""
        if self.ctx.unlogged:
            return
        event_type = TrackerEvent if what in TrackerEvent.PHRASES else self.game.event_type
        subject = seen(who) if who else None
        other = seen(whom) if whom else None
        own_roll = roll if what in OWN_ROLLS else None
        throw = result.throw if result else own_roll
        if who and throw and (bonus := secret_bonus(who, throw)):
            facts["secret_bonus"] = bonus
        self.events.append(event_type(what, subject, other, roll, result, facts, secret=secret))

    def conceal_rolls(self, start: int, *involved: Combatant) -> None:
        """If any of these is hidden, make secret the checks from event `start` on, which betray them."""
        if not any(who.hidden for who in involved):
            return
        for place, event in enumerate(self.events[start:], start):
            if isinstance(event, TrackerEvent) and event.result:
                self.events[place] = replace(event, secret=True)

    def side(self, who: Combatant | None, purpose: str, dice: Expression, terms: Iterable[Term] = ()) -> Side:
        """Describe someone's roll for a `Check`, with whether their dice are real ones."""
        real = self.table.rolls_own(who) if who and self.ctx.dice.may_ask else None
        if self.time_passing:
            real = "real-dice-for-time" in self.table.options and real is not False
        return Side(who.name if who else "", purpose, dice, tuple(terms), real=real)

    def throw(
        self, who: Combatant | None, purpose: str, dice: Expression, terms: Iterable[Term] = ()
    ) -> Throw:
        """Roll dice that have nothing to beat, such as damage. `purpose` names them if they are asked for."""
        return self.side(who, purpose, dice, terms).throw(self.ctx.dice)

    def resolve(self, check: Check) -> Result:
        """Roll a check, or stop at it if only the odds are wanted."""
        if self.time_passing:
            # A check that falls due as time passes is not the one whose odds were asked for.
            return self.ctx.roll(check)
        return self.ctx.resolve(check)

    def outfitting(self, who: Combatant) -> Self:
        """Make a scene apart for a newcomer's kit, which may be anything and is kept out of the log."""
        return type(self)(self.table.put(who), dataclasses.replace(self.ctx, force=True, forced=[]))


class SceneVerbs(Verbs):
    """Collects verbs that take a scene first. One that acts changes the scene and returns nothing."""

    leading_parameters = 1

    def runner(self, function: VerbFunction) -> VerbFunction:
        def run(table: GmTable, ctx: Context[TrackerContent], /, **arguments: object) -> Outcome | Answer:
            scene = Scene(table, ctx)
            answer: Answer | None = function(scene, **arguments)
            return scene.outcome if answer is None else answer

        return run
