"""What the computer sends for whoever has the turn at a GM's table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol, cast

from engine.dice.source import Dice, Given, Steady
from engine.refusal import Refusal
from engine.tracker.computer import instincts
from engine.tracker.computer.decision import Decision, choose
from engine.tracker.computer.sight import Sight, sight_of
from engine.tracker.fight import turns
from engine.tracker.fight.flight import flee
from engine.tracker.roster.verbs import reveal
from engine.tracker.scene import Scene
from engine.tracker.tactics import Tactics

_POOR_FACE = 2
"""What a rehearsal's dice show. Blows that miss leave the most of a command still to be carried out."""


class HasTactics(Protocol):
    """Any game that is played at a GM's table."""

    def tactics(self, scene: Scene) -> Tactics: ...


def next_command(scene: Scene) -> str:
    """Return the line that the one whose turn it is should send now, in a fight that is on.

    It is `next` once their turn is spent, and `end` if nobody can act. Nothing is changed, no die of the
    table's is rolled, and the same table always gives the same line.
    """
    game = cast("HasTactics", scene.ctx.game)
    for decision in decisions(scene, game.tactics(scene)):
        if _is_allowed(scene, decision):
            return decision.line(scene.table)
    return "next" if turns.can_go_on(scene) else "end"


def decisions(scene: Scene, tactics: Tactics) -> Iterator[Decision]:
    """Yield what the one whose turn it is might do, best first. The first that the rules allow is done."""
    actor = scene.table.actor
    if actor is None or not actor.takes_turns:
        return
    yield from tactics.duties(scene, actor)
    if tactics.has_acted(scene, actor) or not scene.game.fight.can_act(actor):
        return
    sight = sight_of(scene, actor)
    # A GM says when the hidden are seen. With no GM, they would never be.
    if actor.hidden and scene.table.solo:
        yield choose(reveal, [actor])
    # Whether the party runs is for the players to say.
    if actor.side == "foes" and sight.enemies and tactics.flees(scene, sight):
        yield choose(flee, [actor])
    enemies = instincts.in_order_of_attack(scene.fight, sight)
    yield from tactics.actions(scene, Sight(sight.who, sight.temper, sight.friends, enemies))


def _is_allowed(scene: Scene, decision: Decision) -> bool:
    """Rehearse a decision on a copy of the table."""
    dice = Dice(Steady(lambda sides: max(1, min(_POOR_FACE, sides - 1))), Given())
    ctx = replace(scene.ctx, dice=dice, unlogged=True, seat=None, force=False, odds_only=False)
    try:
        decision.run(Scene(scene.table, ctx))
    except Refusal:
        return False
    return True
