"""Which duel a command is about, and whether a seat may act in it.

A wizard is in one duel at most, so a duel goes by the name of either of its wizards.
"""

from collections.abc import Callable, Mapping, Sequence

from engine.astral.events import InDuel
from engine.astral.state import AstralContext, Duel, Duelist, Ladder, Wizard
from engine.core.commands.kinds import Someone
from engine.core.commands.power import Power
from engine.core.commands.verb import Answer, Argument, FunctionT, Outcome, VerbFunction, Verbs
from engine.core.seat import Seat
from engine.refusal import Illegal
from engine.words import listed

DUEL = Argument("duel", Someone(), "A wizard in the duel, if several are on")


def duel_meant(table: Ladder, seat: Seat | None, named: Wizard | None) -> Duel | None:
    """Find the duel of the wizard who is named. With no name it is the seat's own, or else the table's."""
    if named:
        duel = table.duel_of(named.id)
        if duel is None:
            raise Illegal(f"{named.name} is in no duel.")
        return duel
    own = [duel for duel in table.duels if seat and held_in(duel, seat)]
    if len(own) > 1:
        names = listed((f"duel={duel.challenger.name}" for duel in own), last="or")
        raise Illegal(f"You are in several duels. Say which, with {names}.")
    return own[0] if own else table.duel


def held_in(duel: Duel, seat: Seat) -> list[Duelist]:
    return [duelist for duelist in duel.duelists if seat.holds(duelist.id)]


def _own_duel(table: Ladder, seat: Seat, arguments: Mapping[str, object]) -> Duel:
    named = arguments.get(DUEL.name)
    duel = duel_meant(table, seat, named if isinstance(named, Wizard) else None)
    if duel and held_in(duel, seat):
        return duel
    raise Illegal(f"{seat.name} has no wizard in {'that' if named else 'a'} duel.")


def _require_own_duel(table: Ladder, ctx: AstralContext, arguments: Mapping[str, object]) -> None:
    assert ctx.seat
    _own_duel(table, ctx.seat, arguments)


def _require_own_turn(table: Ladder, ctx: AstralContext, arguments: Mapping[str, object]) -> None:
    assert ctx.seat
    duel = _own_duel(table, ctx.seat, arguments)
    if not ctx.seat.holds(duel.mover.id):
        raise Illegal(f"It is {duel.mover.name}'s turn to {duel.awaits}.")


def in_own_duel(*options: str) -> Power:
    """Open a verb to both of a duel's seats, whoever is to move."""
    return Power(options=(DUEL.key, *options), guard=_require_own_duel)


def on_own_turn(*options: str) -> Power:
    """Open a verb to the seat of the wizard who must act next."""
    return Power(options=(DUEL.key, *options), guard=_require_own_turn)


class DuelVerbs(Verbs):
    """Collects verbs that are about one duel. Each takes `duel=WHO`, and finds that one as `table.duel`."""

    def __call__(
        self,
        title: str,
        *,
        rule: str = "",
        name: str = "",
        more: Sequence[Argument] = (),
        seats: Power | None = None,
    ) -> Callable[[FunctionT], FunctionT]:
        return super().__call__(title, rule=rule, name=name, more=(*more, DUEL), seats=seats)

    def runner(self, function: VerbFunction) -> VerbFunction:
        def run(
            table: Ladder, ctx: AstralContext, duel: Wizard | None = None, **arguments: object
        ) -> Outcome[Ladder] | Answer:
            meant = duel_meant(table, ctx.seat, duel)
            result: Outcome[Ladder] | Answer = function(table.facing(meant), ctx, **arguments)
            if isinstance(result, Answer):
                return result
            assert meant
            after, events = result
            return _with_clock_pressed(after, meant, ctx.now).at_rest(), [*events, *marks_of(meant)]

        return run


def marks_of(duel: Duel) -> list[InDuel]:
    """Make the event that tells a duel's entry from those of other duels, if it needs one."""
    return [InDuel(duel.entry)] if duel.apart else []


def _with_clock_pressed(table: Ladder, before: Duel, now: int) -> Ladder:
    duel = table.duel
    if duel is None or not duel.clock:
        return table
    if duel.turn == before.turn and duel.taken_back == before.taken_back:
        return table
    return table.but(duel=duel.but(due=now + duel.clock))
