"""What the computer sends for whoever has the turn at a GM's table."""

from dataclasses import replace

from engine.dice.source import Dice, Given
from engine.refusal import Refusal
from engine.tracker.computer.choice import Choice
from engine.tracker.fight import turns
from engine.tracker.game import Tracker
from engine.tracker.scene import Scene


def next_command(scene: Scene) -> str:
    """Return the line that the one whose turn it is should send now, in a fight that is on.

    It is `next` once their turn is spent, and `end` if nobody can act. Nothing is changed, no die of the
    table's is rolled, and the same table always gives the same line.
    """
    game = scene.ctx.game
    assert isinstance(game, Tracker)
    actor = scene.table.actor
    if actor and game.fight.can_act(actor):
        tactics = game.tactics(scene)
        enemies = [who for who in scene.table.fighters() if who.opposes(actor) and not who.hidden]
        enemies = [who for who in enemies if not game.health.is_down(who)]
        if enemies and not tactics.has_acted(scene, actor):
            for choice in tactics.actions(scene, actor, enemies):
                if _is_allowed(scene, choice):
                    return choice.line(scene.table)
    return "next" if turns.can_go_on(scene) else "end"


def _is_allowed(scene: Scene, choice: Choice) -> bool:
    """Rehearse a choice on a copy of the table, with middling dice."""
    dice = Dice(lambda sides: (sides + 1) // 2, Given())
    ctx = replace(scene.ctx, dice=dice, unlogged=True, seat=None, force=False, odds_only=False)
    try:
        choice.run(Scene(scene.table, ctx))
    except Refusal:
        return False
    return True
