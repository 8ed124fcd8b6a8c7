"""Death saves: a hero at 0 hit points keeps their turn, and spends it on a roll."""

from engine.core.check import Term
from engine.core.commands.arguments import Ruled
from engine.core.commands.power import Power
from engine.dice.expression import Expression
from engine.generic.arguments import Creatures, Edge, Mod
from engine.generic.combat.edges import GivenEdge, d20_side
from engine.generic.options.criticals import NaturalCheck
from engine.generic.options.stored import DEATH_SAVES, DeathSaves
from engine.generic.state import Creature, GenericScene, GenericTable
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.tracker.views.card import Card, Figure
from engine.words import counted

verb = SceneVerbs()


def is_dying(who: Creature) -> bool:
    return who.hp == 0 and who.death_saves is not None and who.death_saves.fate == "dying"


def is_dead(who: Creature) -> bool:
    return who.hp == 0 and who.death_saves is not None and who.death_saves.fate == "dead"


def in_step(table: GenericTable, who: Creature) -> Creature:
    """Return someone with a tally if the rule now applies to them, and with none if it does not."""
    applies = who.hp == 0 and who.side == "party" and DEATH_SAVES in table.options
    if applies == (who.death_saves is not None):
        return who
    return who.but(death_saves=DeathSaves() if applies else None)


def all_in_step(table: GenericTable) -> GenericTable:
    """Start and end tallies, whatever it was that changed someone's hit points, their side or the option."""
    changed = [fitted for who in table.characters.values() if (fitted := in_step(table, who)) is not who]
    return table.put(*changed) if changed else table


def out_of_fight(who: Creature) -> DeathSaves | None:
    """Return someone's tally without the round of their last save."""
    return who.death_saves.but(rolled=0) if who.death_saves else None


def why_not_due(table: GenericTable, who: Creature) -> str:
    """Say why one who is dying has no save to make just now, or nothing if they have."""
    assert who.death_saves
    if table.fight is None or not who.takes_turns:
        return ""
    if table.fight.turn != who.id:
        return f"{who.name} makes a death save on their own turn."
    if who.death_saves.rolled == table.fight.round:
        return f"{who.name} has made this round's death save."
    return ""


def is_due(table: GenericTable, who: Creature) -> bool:
    return is_dying(who) and not why_not_due(table, who)


def check_of(
    scene: GenericScene,
    who: Creature,
    mod: Expression = 0,
    edge: GivenEdge | None = None,
    ruling: bool | None = None,
) -> NaturalCheck:
    """Describe a death save. Effects count, and their own save bonus does not."""
    rules = scene.ctx.content.rules
    side = d20_side(scene, who, "death save", Term("save", 0), ("rolls", "save"), mod=mod, edge=edge)
    return NaturalCheck(
        side,
        rules.death_dc,
        ruling=ruling,
        best_from=rules.death_revives_from,
        worst_to=rules.death_twice_up_to,
    )


def with_tally(scene: GenericScene, who: Creature, card: Card[Creature]) -> Card[Creature]:
    """Add to a card how someone's death saves stand."""
    saves = who.death_saves
    if saves is None:
        return card
    if saves.fate != "dying":
        return card._replace(remarks=[saves.fate.capitalize(), *card.remarks])
    rules = scene.ctx.content.rules
    figures = [
        Figure("Successes", "Saved", saves.successes, rules.death_successes, "tokens"),
        Figure("Failures", "Failed", saves.failures, rules.death_failures, "tokens"),
    ]
    return card._replace(pools=[*figures, *card.pools])


def tally(scene: GenericScene, who: Creature, successes: int = 0, failures: int = 0) -> None:
    """Add to someone's tally and log how they stand. One who was stable is dying again."""
    rules = scene.ctx.content.rules
    saves = scene[who].death_saves
    assert saves
    successes += saves.successes
    failures = min(failures + saves.failures, rules.death_failures)
    if failures == rules.death_failures:
        scene.change(who, death_saves=DeathSaves(fate="dead"))
        scene.say("dies", who)
    elif successes >= rules.death_successes:
        _make_stable(scene, who)
    else:
        scene.change(who, death_saves=saves.but(fate="dying", successes=successes, failures=failures))
        made = f"{successes} success" if successes == 1 else f"{successes} successes"
        scene.say("death tally", who, successes=made, failures=counted(failures, "failure"))


def _make_stable(scene: GenericScene, who: Creature) -> None:
    scene.change(who, death_saves=DeathSaves(fate="stable"))
    scene.say("stable", who)


def _tally_of_dying(scene: GenericScene, who: Creature) -> DeathSaves:
    if DEATH_SAVES not in scene.table.options:
        raise Illegal(f"This table has no death saves. The GM turns them on with option {DEATH_SAVES}=yes.")
    if who.death_saves is None:
        raise Illegal(f"{who.name} is not a dying hero.")
    if not is_dying(who):
        raise Illegal(f"{who.name} is {who.death_saves.fate}.")
    return who.death_saves


@verb("Death save", seats=Power(actor="who"))
def death_save(
    scene: GenericScene, who: Creatures, *, mod: Mod = 0, edge: Edge = None, result: Ruled = None
) -> None:
    """A dying hero rolls a d20 to hold on: once a turn in a fight, and at any time outside one."""
    for hero in who:
        saves = _tally_of_dying(scene, hero)
        reason = why_not_due(scene.table, hero)
        scene.ctx.require(not reason, reason)
        check = check_of(scene, hero, mod, edge, result)
        rolled = scene.ctx.resolve(check)
        if scene.table.fight:
            scene.change(hero, death_saves=saves.but(rolled=scene.fight.round))
        failures = 2 if check.is_worst(rolled) else 1
        failure = "Two failures" if failures == 2 else "Failure"
        scene.say("death save", hero, result=rolled, outcome="Success" if rolled.success else failure)
        if check.is_best(rolled):
            scene.game.health.bring_round(scene, scene[hero])
            scene.say("comes round", hero)
        elif rolled.success:
            tally(scene, hero, successes=1)
        else:
            tally(scene, hero, failures=failures)


@verb("Stabilise the dying")
def stabilise(scene: GenericScene, who: Creatures) -> None:
    """Stop a dying hero's death saves, as after first aid. They stay at 0 hit points."""
    for hero in who:
        _tally_of_dying(scene, hero)
        _make_stable(scene, hero)
