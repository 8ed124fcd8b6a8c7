"""Morale: at certain moments of a fight foes roll to stand, and flee if they fail."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from engine.core.check import Check, Term, nonzero_terms
from engine.core.commands.arguments import Ruled
from engine.core.commands.kinds import Whole
from engine.dice.expression import Expression
from engine.generic.arguments import Creatures, Edge, Mod
from engine.generic.block import number_called
from engine.generic.combat import rolls
from engine.generic.combat.edges import GivenEdge
from engine.generic.options.stored import MORALE, Moment
from engine.generic.state import Creature, GenericScene, GenericTable
from engine.refusal import Illegal
from engine.tracker.computer.temper import PLAIN
from engine.tracker.fight.flight import flee
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import FLED

verb = SceneVerbs()


class _Losses(NamedTuple):
    """How many foes have fallen or fled in this fight, of how many."""

    lost: int
    size: int


def _losses(table: GenericTable) -> _Losses:
    fight = table.fight
    assert fight
    foes = [
        who for who in table.characters.values() if who.side == "foes" and who.id not in fight.fallen_before
    ]
    here = [who for who in foes if who.takes_turns]
    fled = sum(who.waits_at == FLED and who.id in fight.places for who in foes)
    return _Losses(sum(who.hp == 0 for who in here) + fled, len(here) + fled)


def _moments(scene: GenericScene, who: Creature, losses: _Losses) -> list[Moment]:
    """List the moments that have come for a foe, and that they have not tested for, the gravest last."""
    content = scene.ctx.content
    temper = content.tempers.get(who.temper) or content.tempers[PLAIN]
    if not temper.flees:
        return []
    friends_lost = 100 * losses.lost / max(1, losses.size - 1)
    hp_left = 100 * who.hp / who.max_hp
    have_come: dict[Moment, bool] = {
        "first loss": losses.lost > 0,
        "heavy losses": losses.lost > 0 and 100 * losses.lost >= content.rules.morale_lost * losses.size,
        "alone and hurt": losses.size == 1 and hp_left <= content.rules.morale_alone,
        "breaking point": any(
            hp_left <= point.hp_left and friends_lost >= point.friends_lost for point in temper.flees
        ),
    }
    return [moment for moment, has_come in have_come.items() if has_come and moment not in who.tested]


def due(scene: GenericScene, among: Iterable[Creature]) -> list[tuple[Creature, Moment]]:
    """List those of these who should test now, each with their gravest reason."""
    table = scene.table
    if MORALE not in table.options or table.fight is None:
        return []
    if not any(who.side == "party" and who.hp and who.takes_turns for who in table.characters.values()):
        return []
    losses = _losses(table)
    standing = [who for who in among if who.side == "foes" and who.hp and who.takes_turns and not who.hidden]
    return [(who, moments[-1]) for who in standing if (moments := _moments(scene, who, losses))]


def check_of(
    scene: GenericScene,
    who: Creature,
    dc: int | None = None,
    mod: Expression = 0,
    edge: GivenEdge | None = None,
    ruling: bool | None = None,
) -> Check:
    rules = scene.ctx.content.rules
    ability = rules.morale_save if number_called(who.saves, MORALE) is None else MORALE
    against = rules.morale_dc if dc is None else dc
    check = rolls.save_check(scene, who, against, ability, mod=mod, ruling=ruling, edge=edge)
    terms = nonzero_terms(*check.side.terms, Term(who.temper, rules.morale_tempers.get(who.temper, 0)))
    return replace(check, side=replace(check.side, purpose="morale", terms=tuple(terms)))


@verb("Test morale")
def morale(
    scene: GenericScene,
    who: Creatures,
    *,
    dc: Annotated[int | None, Whole(), "Difficulty, if not the usual"] = None,
    mod: Mod = 0,
    edge: Edge = None,
    result: Ruled = None,
) -> None:
    """Each rolls a save to stand their ground, and flees the fight on a failure."""
    if scene.table.fight is None:
        raise Illegal("There is no fight to flee from.")
    # They test together, so one's flight is no reason for the next to test until afterwards.
    losses = _losses(scene.table)
    for tester in who:
        if reason := tester.why_no_turns():
            raise Illegal(f"{reason}.")
        if tester.hp == 0:
            raise Illegal(f"{tester.name} is down.")
        rolled = scene.ctx.resolve(check_of(scene, tester, dc, mod, edge, result))
        scene.say("morale", tester, result=rolled, outcome="They hold" if rolled.success else "They break")
        if tester.side == "foes":
            scene.change(tester, tested=(*tester.tested, *_moments(scene, tester, losses)))
        if not rolled.success:
            flee(scene, [scene[tester]])
