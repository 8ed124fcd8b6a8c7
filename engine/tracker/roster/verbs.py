"""Who is at the table."""

from collections import Counter
from math import ceil
from typing import Annotated

from engine.core.commands.kinds import MAX_NUMBER, HitPointsText, YesNo
from engine.dice.expression import Expression, parse
from engine.dice.odds import known_mean
from engine.dice.printed import read_hit_points
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import MAX_COPIES, SIDE, Copies, RolledCopies, Whom
from engine.tracker.fight import turns
from engine.tracker.fight.initiative import InitiativeNumber
from engine.tracker.fight.stored import Initiative
from engine.tracker.roster.bestiary import MONSTER, MONSTER_OPTIONS, find_or_improvise, source_of
from engine.tracker.roster.keeping import notes_of, with_belongings
from engine.tracker.roster.naming import Names
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import FLED, Combatant, Group, Monster, Team

verb = SceneVerbs()

MonsterName = Annotated[str, MONSTER, "Name"]
Count = Annotated[int, Copies(), "How many"]
CountOrDice = Annotated[int | str, RolledCopies(), "How many, or dice such as x2d4"]
Hp = Annotated[str | None, HitPointsText(), "Hit points, or dice"]
Init = Annotated[Initiative | None, InitiativeNumber(), "Initiative"]
OnSide = Annotated[Team, SIDE, "Side"]
Hidden = Annotated[bool, YesNo(), "Hidden from the players"]


def bring_in(scene: Scene, group: Group) -> list[Combatant]:
    """Seat a group's monsters and return them. They have no place in a fight until `join_fight`."""
    if group.count_dice:
        roll = scene.throw(None, f"how many of {group.monster.name}", parse(group.count_dice))
        scene.say("how many", roll=roll, name=group.monster.name)
        if roll.total < 1:
            return []
        group = group.but(count=min(roll.total, MAX_COPIES))
    names = Names(scene)
    return [_bring_in_one(scene, group, names) for _ in range(group.count or 1)]


def with_count(group: Group, count: int | str) -> Group:
    """Return a group of so many, or of as many as some dice will say."""
    if isinstance(count, int):
        return group.but(count=count)
    average = known_mean(parse(count)) or 1
    return group.but(count=max(1, min(ceil(average), MAX_COPIES)), count_dice=count)


def _bring_in_one(scene: Scene, group: Group, names: Names) -> Combatant:
    monster = group.monster
    key = scene.table.next_id()
    # They need a name before their hit points are rolled, since the dice may be asked for by name.
    plain = Combatant(
        id=key,
        name=monster.name,
        kind=monster.name,
        hp=1,
        max_hp=1,
        seat=int(key),
        side=group.side,
        init=group.init,
        hidden=group.hidden,
        temper=monster.temper,
        notes=notes_of(scene, monster),
        portrait=monster.portrait,
    )
    plain = names.give_name(plain, copy=group.count > 0)
    roll = scene.throw(plain, "hit points", _hit_dice(scene, monster))
    hit_points = max(1, min(roll.total, MAX_NUMBER))
    who = scene.game.roster.from_monster(scene, plain.but(hp=hit_points, max_hp=hit_points), monster)
    who = with_belongings(scene, who, monster)
    scene.put(who)
    if roll.total != hit_points:
        scene.ctx.remark(f"{who.name} rolled {roll} for hit points, which counts as {hit_points:,}.")
        roll = scene.throw(who, "", hit_points)
    scene.say("joins hidden" if who.hidden else "joins", who, roll=roll)
    return who


def _hit_dice(scene: Scene, monster: Monster) -> Expression:
    """Read an entry's hit points, which an older table or bestiary may hold as a book prints them."""
    try:
        reading = read_hit_points(str(monster.hp))
    except Malformed as fault:
        raise Malformed(f"{monster.name}'s hp: {fault}") from None
    if reading.remark:
        scene.ctx.remark(reading.remark)
    return parse(reading.dice)


def join_fight(scene: Scene, arrived: list[Combatant]) -> None:
    """Give newcomers initiative and a place in the fight, if there is one. Neutrals get neither."""
    joining = [who for who in arrived if who.takes_turns]
    if scene.table.fight is None or not joining:
        return
    scene.game.fight.roll_initiative(scene, [who for who in joining if who.init is None])
    turns.break_ties(scene, joining)
    for who in joining:
        turns.fit_into_round(scene, who)


@verb("Add someone", more=MONSTER_OPTIONS)
def add(
    scene: Scene,
    name: MonsterName,
    xn: CountOrDice = 0,
    *,
    hp: Hp = None,
    init: Init = None,
    side: OnSide = "foes",
    hidden: Hidden = False,
    **values: object,
) -> None:
    """Add someone from the bestiary by full name, or make up someone new. Options override any numbers."""
    monster = find_or_improvise(scene, name, {"hp": hp, **values})
    group = with_count(Group(monster, side=side, init=init, hidden=hidden), xn)
    for other in scene.table.roster():
        if other.waits_at and other.name == monster.name and not xn and side == "neutral":
            scene.ctx.remark(
                f"Another {other.name} waits: {other.waits_at}. To bring that one, undo and fetch."
            )
    join_fight(scene, bring_in(scene, group))


@verb("Remove from the table")
def remove(scene: Scene, who: Whom) -> None:
    """Take them off the table. If one was acting, the next turn starts."""
    turns.depart(scene, who, for_good=True)


def fallen_foes(scene: Scene) -> list[Combatant]:
    """List the foes who are down, but for any who lie at another place."""
    foes = [who for who in scene.table.roster() if who.side == "foes" and not who.waits_at]
    return [who for who in foes if scene.game.health.is_down(who)]


def _has_own_notes(scene: Scene, who: Combatant) -> bool:
    if not who.notes:
        return False
    source = source_of(scene, who)
    return source is None or not set(who.notes) <= set(notes_of(scene, source))


@verb("Clear away defeated foes")
def clear(scene: Scene) -> None:
    """Remove the fallen foes here, and any who have fled unless you have written notes on them."""
    fled = [who for who in scene.table.roster() if who.side == "foes" and who.waits_at == FLED]
    beaten = [*fallen_foes(scene), *(who for who in fled if not _has_own_notes(scene, who))]
    if not beaten:
        raise Illegal("No foe is down.")
    remove(scene, beaten)


@verb("Hide from the players")
def hide(scene: Scene, who: Whom) -> None:
    """Take them out of the players' view. They still take their turns."""
    visible = [character for character in who if not character.hidden]
    if not visible:
        raise Illegal(f"{who[0].name} is hidden already.")
    for character in visible:
        scene.say("hides", scene.change(character, hidden=True))


@verb("Reveal to the players")
def reveal(scene: Scene, who: Whom) -> None:
    """Show hidden characters to the players. One with a letter, such as Goblin A, is renamed."""
    hidden = [character for character in who if character.hidden]
    if not hidden:
        raise Illegal(f"{who[0].name} is not hidden.")
    # One who appears alone takes the plain name if it is free, since Goblin 1 would tell of a Goblin 2.
    kinds = Counter(character.kind for character in hidden)
    for character in hidden:
        shown = scene.change(character, hidden=False)
        if shown.unnumbered:
            shown = Names(scene, ignoring=shown.id).give_name(shown, copy=kinds[shown.kind] > 1)
            scene.put(shown)
        renamed = f", as {shown.name}" if shown.name != character.name else ""
        scene.say("revealed", shown, was=character.name, renamed=renamed)


@verb("Sit out")
def sit_out(scene: Scene, who: Whom) -> None:
    """Keep an absent player's character at the table, but leave them out of fights."""
    playing = [character for character in who if not character.sitting_out]
    if not playing:
        raise Illegal(f"{who[0].name} is sitting out already.")
    turns.depart(scene, playing, for_good=False)


@verb("Rejoin")
def rejoin(scene: Scene, who: Whom) -> None:
    """Bring back one who sat out."""
    back = [scene.change(character, sitting_out=False) for character in who if character.sitting_out]
    if not back:
        raise Illegal(f"{who[0].name} is not sitting out.")
    for character in back:
        scene.say("returns", character)
    join_fight(scene, back)
