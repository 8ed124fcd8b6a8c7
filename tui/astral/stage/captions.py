"""A move in a few words, for the stage and the strip of past turns."""

from typing import NamedTuple

from engine.astral.events import DuelEnded, Moved, RolledAction, RolledOff, Transformed
from engine.core.check import Throw
from tui.art.look import Role
from tui.art.parts import signed
from tui.astral.stage.scene import STAT_COLORS, Scene
from tui.widgets.paint import short

_DOING: dict[RolledAction, str] = {
    "attack": "attacks",
    "confuse": "confuses",
    "dodge": "dodges",
    "feint": "feints",
}
_NAME_WIDTH = 18


class Outcome(NamedTuple):
    """What a move came to: a number or word to be drawn large, and two short lines that explain it."""

    large: str
    color: Role
    first: str
    second: str


def doing(move: Moved) -> str:
    """Return the verb that follows the mover's name."""
    if isinstance(move, RolledOff):
        return _DOING[move.action]
    return "transforms" if isinstance(move, Transformed) and move.points else "passes"


def did_something(move: Moved) -> bool:
    if isinstance(move, RolledOff):
        return move.result.success
    return isinstance(move, Transformed) and move.points > 0


def in_brief(move: Moved) -> str:
    """Word a move's outcome in about sixteen columns."""
    if isinstance(move, Transformed):
        return f"{move.points} to {move.target.title()}" if move.points else "no change"
    assert isinstance(move, RolledOff)
    if not move.result.success:
        if move.result.margin == 0:
            return "a tie"
        return "misses" if move.action == "attack" else "fails"
    if move.riposte:
        return f"+{move.riposte} {'both turns' if move.action == 'dodge' else 'next turn'}"
    if move.bonus:
        return f"+{move.bonus} to defend" if move.action == "dodge" else f"+{move.bonus} next turn"
    if len(move.lost) == 1:
        ((stat, points),) = move.lost.items()
        return f"{signed(-points)} {stat.title()}"
    return f"{sum(move.lost.values())} damage" if move.lost else "no effect"


def outcome_of(scene: Scene) -> Outcome:
    """Explain the scene's move, which it must have."""
    move = scene.move
    if isinstance(move, Transformed):
        if not move.points:
            return Outcome("pass", "foreground", "no points move", "")
        route = f"{move.source.title()} → {move.target.title()}"
        return Outcome(str(move.points), STAT_COLORS[move.target], "moved", route)
    assert isinstance(move, RolledOff)
    result = move.result
    mover = short(scene.actors[scene.mover].duelist.name, _NAME_WIDTH)
    foe = short(scene.actors[scene.foe].duelist.name, _NAME_WIDTH)
    if not result.success:
        if result.ruled:
            return Outcome("fails", "secondary", "by a ruling", "")
        if result.margin == 0:
            return Outcome("tie", "secondary", "and no effect", "")
        return Outcome(
            "miss" if move.action == "attack" else "fails", "secondary", f"by {-result.margin}", ""
        )
    if move.riposte and move.action == "dodge":
        return Outcome(f"+{move.riposte}", "success", f"to {mover}'s defence", "and next roll")
    if move.riposte:
        also = f"{signed(-move.lost['technique'])} Technique" if move.lost else ""
        return Outcome(f"+{move.riposte}", "primary", f"to {mover}'s next roll", also)
    if move.action == "dodge":
        return Outcome(f"+{move.bonus}", "success", f"to {mover}'s", "defence next turn")
    if move.action == "feint":
        return Outcome(f"+{move.bonus}", "primary", f"to {mover}'s", "roll next turn")
    if not move.lost:
        return Outcome("0", "secondary", f"{foe}'s Technique", "goes no lower")

    stance = (move.challenger, move.rival)[scene.foe]
    lost = sum(move.lost.values())
    if len(move.lost) == 1:
        (stat,) = move.lost
        what = stat.title()
        left = stance.stats[stat]
    else:
        what = "Stats"
        left = stance.points
    return Outcome(signed(-lost), "error", f"{foe}'s {what}", f"{left + lost} → {left}")


def throws_of(scene: Scene) -> tuple[Throw, Throw]:
    """Return the left wizard's throw and the right's, in a scene that has a roll."""
    assert scene.roll
    result = scene.roll.result
    assert isinstance(result.against, Throw)
    return (result.against, result.throw) if scene.mover else (result.throw, result.against)


def bare_terms(throw: Throw) -> str:
    """Return what is added to a die, without its names: "+70+24"."""
    return "".join(signed(term.value) for term in throw.terms)


def working(move: RolledOff, *, named: bool) -> str:
    """Return both sums of a roll, with the dice in brackets, and with their terms `named` or bare."""
    sums = []
    for throw in (move.result.throw, move.result.against):
        assert isinstance(throw, Throw)
        terms = "".join(f" {term}" for term in throw.terms) if named else bare_terms(throw)
        sums.append(f"[{throw.natural}]{terms} = {throw.total}")
    ruled = ", ruled" if move.result.ruled else ""
    return " v ".join(sums) + ruled


def ending_title(ended: DuelEnded) -> str:
    kind = {"wiped out": "knockout", "fled": "flight", "draw": "truce"}[ended.ending]
    return f"{kind} on turn {ended.duel.turn}"


def ending_cause(scene: Scene, name_width: int) -> str:
    """Say how the scene's duel ended."""
    losers = [actor.duelist for actor in scene.actors if actor.role in ("wiped out", "fled")]
    if not losers:
        return "Both lower their staves"
    name = short(losers[0].name, name_width)
    if scene.roll:
        return f"{sum(scene.roll.lost.values())} damage: all that {name} had left"
    return f"{name} flees the astral"
