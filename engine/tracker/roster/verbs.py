"""Who is at the table."""

from typing import Annotated, Any

from engine.core.commands.kinds import MAX_NUMBER, DiceText, Whole, YesNo
from engine.dice.expression import parse
from engine.refusal import Illegal
from engine.tracker.arguments import SIDE, Copies, Whom
from engine.tracker.fight import turns
from engine.tracker.roster.bestiary import IMPROVISED, MONSTER, monster_called
from engine.tracker.roster.naming import Names
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Group, Team

verb = SceneVerbs()

Kind = Annotated[str, MONSTER, "Name"]
Count = Annotated[int, Copies(), "How many"]
Hp = Annotated[str | None, DiceText(), "Hit points, or dice"]
Init = Annotated[int | None, Whole(), "Initiative"]
OnSide = Annotated[Team, SIDE, "Side"]
Hidden = Annotated[bool, YesNo(), "Hidden from the players"]


def bring_in(scene: Scene, group: Group) -> list[Combatant]:
    """Without a place in any fight yet, which `join_fight` gives."""
    arrived, names = [], Names(scene)
    for _ in range(group.count or 1):
        monster, key = group.monster, scene.table.next_id()
        plain = Combatant(id=key, name=monster.name, kind=monster.name, hp=1, max_hp=1, seat=int(key))
        plain = names.named(
            plain.but(side=group.side, init=group.init, hidden=group.hidden), bool(group.count)
        )
        roll = scene.throw(plain, "hit points", parse(str(monster.hp)))
        points = max(1, min(roll.total, MAX_NUMBER))
        who = scene.game.roster.from_monster(scene, plain.but(hp=points, max_hp=points), monster)
        scene.table = scene.table.put(who)
        scene.say(
            "joins hidden" if who.hidden else "joins",
            who,
            roll=roll if roll.total == points else scene.throw(who, "", points),
        )
        arrived.append(who)
    return arrived


def join_fight(scene: Scene, arrived: list[Combatant]) -> None:
    if scene.table.fight:
        scene.game.fight.roll_initiative(scene, [one for one in arrived if one.init is None])
        for one in arrived:
            turns.placed(scene, one)


@verb("Add someone", more=IMPROVISED)
def add(
    scene: Scene,
    name: Kind,
    xn: Count = 0,
    *,
    hp: Hp = None,
    init: Init = None,
    side: OnSide = "foes",
    hidden: Hidden = False,
    **values: Any,
) -> None:
    """Add from the bestiary if the whole name is there, or else improvise. Values given override it."""
    monster = monster_called(scene, name, {"hp": hp, **values})
    join_fight(scene, bring_in(scene, Group(monster, xn, side, init, hidden)))


@verb("Remove from the table")
def remove(scene: Scene, who: Whom) -> None:
    """Take them off the table. If one was acting, the next turn starts."""
    turns.depart(scene, who, for_good=True)


@verb("Clear away defeated foes")
def clear(scene: Scene) -> None:
    """Remove every foe who is down."""
    table = scene.table
    if not (
        fallen := [one for one in table.roster() if one.side == "foes" and scene.game.health.is_down(one)]
    ):
        raise Illegal("No foe is down.")
    remove(scene, fallen)


def _those(who: list[Combatant], flag: str, value: bool, complaint: str) -> list[Combatant]:
    if not (found := [one for one in who if getattr(one, flag) == value]):
        raise Illegal(f"{who[0].name} {complaint}.")
    return found


@verb("Hide from the players")
def hide(scene: Scene, who: Whom) -> None:
    """Take them out of the players' view. They still take their turns."""
    for one in _those(who, "hidden", False, "is hidden already"):
        scene.say("hides", scene.change(one, hidden=True))


@verb("Reveal to the players")
def reveal(scene: Scene, who: Whom) -> None:
    """Show them to the players. A hidden copy takes its number now."""
    for one in _those(who, "hidden", True, "is not hidden"):
        shown = scene.change(one, hidden=False)
        if shown.unnumbered:
            shown = Names(scene, shown.id).named(shown, copy=True)
            scene.table = scene.table.put(shown)
        scene.say(
            "revealed", shown, was=one.name, renamed=f", as {shown.name}" if shown.name != one.name else ""
        )


@verb("Sit out")
def sit_out(scene: Scene, who: Whom) -> None:
    """For an absent player's character: kept at the table, and left out of fights."""
    turns.depart(scene, _those(who, "sitting_out", False, "is sitting out already"), for_good=False)


@verb("Rejoin")
def rejoin(scene: Scene, who: Whom) -> None:
    """Bring back one who sat out."""
    back = [
        scene.change(one, sitting_out=False) for one in _those(who, "sitting_out", True, "is not sitting out")
    ]
    for one in back:
        scene.say("returns", one)
    join_fight(scene, back)
