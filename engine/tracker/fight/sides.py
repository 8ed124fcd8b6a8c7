"""Changing sides: how a neutral is drawn into a fight, and how anyone steps out of one."""

from collections.abc import Iterable
from typing import Annotated

from engine.refusal import Illegal
from engine.tracker.arguments import SIDE, Whom
from engine.tracker.fight import turns
from engine.tracker.fight.order import spot
from engine.tracker.roster.verbs import join_fight
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, GmTable, Team

verb = SceneVerbs()


def _take_side(scene: Scene, who: Combatant, team: Team) -> None:
    changed = scene.change(who, side=team)
    if team == "neutral":
        scene.say("stands aside", changed)
    else:
        scene.say("takes a side", changed, side=team)


@verb("Draw in, or change sides")
def side(scene: Scene, who: Whom, side: Annotated[Team, SIDE, "Side"]) -> None:
    """Move them to the party or the foes, joining any fight, or make them neutral, which leaves it."""
    changing = [character for character in who if character.side != side]
    if not changing:
        standing = "neutral" if side == "neutral" else f"with the {side}"
        raise Illegal(f"{who[0].name} is {standing} already.")
    for character in changing:
        _take_side(scene, character, side)


def provoke(scene: Scene, attacker: Combatant, targets: Iterable[Combatant]) -> None:
    """After an attack, turn each neutral who had a part in it against the other's side.

    A quarrel between two neutrals stays their own, and one who is down takes no side.
    """
    for target in targets:
        for who in (attacker, target):
            if who.waits_at:
                scene.ctx.require(False, f"{who.name} is not here. Fetch them first.")
        characters = scene.table.characters
        if attacker.id not in characters:
            return
        _note_blow(scene, attacker, target)
        if "neutral" not in (characters[attacker.id].side, characters.get(target.id, target).side):
            continue
        if target.side != "neutral" and _can_be_drawn_in(scene, attacker):
            _take_side(scene, attacker, _enemy_of(target.side))
            if scene.table.fight:
                turns.finish_turn(scene, attacker.id)
        elif scene[attacker].side != "neutral" and _can_be_drawn_in(scene, target):
            _take_side(scene, target, _enemy_of(scene[attacker].side))


def _note_blow(scene: Scene, attacker: Combatant, target: Combatant) -> None:
    """Remember whom someone attacked, which a temper may hold against them."""
    fight = scene.table.fight
    if fight is None or fight.place(attacker.id).struck == target.id:
        return
    if scene.table.needs_tactics():
        scene.table = scene.table.but(fight=fight.mark(attacker.id, struck=target.id))


def _enemy_of(team: Team) -> Team:
    return "foes" if team == "party" else "party"


def _can_be_drawn_in(scene: Scene, who: Combatant) -> bool:
    return who in scene and scene[who].side == "neutral" and not scene.game.health.is_down(scene[who])


def settle_sides(scene: Scene, before: GmTable) -> None:
    """Fit the fight to whoever has become neutral, or ceased to be, since `before`.

    This comes after the rest of a command, so that initiative takes the last of its dice.
    """
    if scene.table.fight is None or before.fight is None:
        return
    drawn_in = []
    for earlier in before.roster():
        who = scene.table.characters.get(earlier.id)
        if who is None or who.side == earlier.side:
            continue
        if earlier.side == "neutral":
            drawn_in.append(who)
        elif who.side == "neutral" and earlier.takes_turns:
            scene.alter(fight=scene.fight.mark(who.id, left=spot(earlier)))
            scene.change(who, init=None)
    if drawn_in:
        # Whoever typed an attack's dice could not know that it would call for more.
        with scene.ctx.dice.rolling_the_rest(True):
            join_fight(scene, drawn_in)
