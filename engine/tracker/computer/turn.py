"""Whether it is the computer's turn at a GM's table, and whether a person has a say first."""

from itertools import islice

from engine.core.amending import MAX_CARRIED
from engine.core.computer import ComputerTurn
from engine.core.events import Amended
from engine.core.text import hyphenated
from engine.tracker.events import Waived
from engine.tracker.fight import turns
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable
from engine.words import listed


def computer_turn(scene: Scene) -> ComputerTurn:
    if idle := _why_idle(scene):
        return ComputerTurn(idle, decision=_decision(scene))
    table = scene.table
    return ComputerTurn(decision=_decision(scene), paused=table.paused, unseen=table.veil is not None)


def _why_idle(scene: Scene) -> str:
    table = scene.table
    if table.fight is None:
        return "There is no fight."
    standing = [who for who in table.fighters() if not scene.game.health.is_down(who)]
    if not any(who.side == "foes" for who in standing):
        return "The fight is over: no foe is left standing."
    if not any(who.side == "party" for who in standing):
        return "The fight is over: none of the party is left standing."
    if table.actor is None:
        # Everyone is losing their turns. Rounds must pass, and a table with no GM has nobody to pass them.
        is_wanted = turns.can_go_on(scene) and any(map(table.is_computer, standing))
        return "" if is_wanted else "Nobody is acting."
    if table.is_computer(table.actor):
        return ""
    if any(map(table.is_computer, standing)):
        return f"It is {table.actor.name}'s turn."
    return f"It is {table.actor.name}'s turn. The computer plays nobody: control foes computer changes that."


def _decision(scene: Scene) -> str:
    people = undecided(scene)
    if not people:
        return ""
    return f"{listed([who.name for who in people])} may spend {scene.game.views.point_name} on that."


def undecided(scene: Scene) -> list[Combatant]:
    """List the people's characters who could spend a point on the computer's last move, and have not said.

    A later move may end the round, or build on this one, and the point could then not be spent.
    """
    table = scene.table
    waived = set()
    for entry in islice(scene.ctx.past.standing(), MAX_CARRIED):
        waived |= {event.who for event in entry.of_kind(Waived)}
        if entry.by_computer:
            able = scene.game.views.could_amend(scene, entry.number)
            return [who for who in able if who.id not in waived and _is_asked(table, who)]
        if any(event.replayed for event in entry.events) and not entry.of_kind(Amended):
            break
    return []


def _is_asked(table: GmTable, who: Combatant) -> bool:
    if table.is_computer(who):
        return False
    # To ask a seat about a roll in a hidden turn would tell it of that turn. Being felled tells it anyway.
    return table.veil is None or not table.is_seated(who.id) or not who.hp


def rank_and_file(table: GmTable) -> list[Combatant]:
    """List the foes here who came as copies, such as Goblin 2. One of a kind, or with a name, is not."""
    return [who for who in table.present("foes") if hyphenated(who.kind) in table.numbers or who.unnumbered]
