"""The rolls that the optional rules are waiting for: as hints, as a seat's actions, and for the computer."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from engine.core.check import Check
from engine.core.commands.offer import Offer
from engine.generic.options import concentration, dying, morale
from engine.generic.options.stored import OPTIONAL_RULES
from engine.generic.state import Creature, GenericScene
from engine.words import listed, whole_percent

if TYPE_CHECKING:
    from engine.tracker.computer.decision import Decision


class Owed(NamedTuple):
    """A roll that someone owes, by the name of the verb that makes it."""

    title: str
    verb: str
    check: Check


def owed_by(scene: GenericScene, who: Creature) -> Iterator[Owed]:
    """Yield the saves that someone, or their player, should make now."""
    if who.is_here and dying.is_due(scene.table, who):
        yield Owed("Death save", "death-save", dying.check_of(scene, who))
    if save := concentration.owed(scene, who):
        effect, dc = save
        yield Owed(f"Keep {effect.name}", "concentrate", concentration.check_of(scene, who, dc))


def hints(scene: GenericScene) -> list[Offer]:
    table = scene.table
    if OPTIONAL_RULES.isdisjoint(table.options):
        return []
    # The one whose turn it is comes first.
    present = sorted(table.present(), key=lambda who: who is not table.actor)
    offers = [
        Offer(f"{who.name}: {owed.title}, {_stakes([owed.check])}", owed.verb, {"who": [who.name]})
        for who in present
        for owed in owed_by(scene, who)
    ]
    # Those whom the computer plays test on their own turns.
    if testing := morale.due(scene, [who for who in table.present("foes") if not table.is_computer(who)]):
        names = [who.name for who, _ in testing]
        stakes = _stakes([morale.check_of(scene, who) for who, _ in testing])
        _, moment = testing[0]
        title = f"Morale ({moment}), {stakes}: {listed(names, most=3)}"
        offers.append(Offer(title, "morale", {"who": names}))
    return offers


def _stakes(checks: Iterable[Check]) -> str:
    """Word the DC and the chances of some checks against one number, as in "DC 10, 45% to 55%"."""
    first, *others = checks
    chances = sorted(chance for check in (first, *others) if (chance := check.known_chance) is not None)
    extremes = dict.fromkeys(whole_percent(chance) for chance in (*chances[:1], *chances[-1:]))
    return ", ".join(filter(None, [f"DC {first.against}", " to ".join(extremes)]))


def duties(scene: GenericScene, who: Creature) -> "Iterator[Decision]":
    """Yield the rolls that the computer must make for someone before it does anything else."""
    if OPTIONAL_RULES.isdisjoint(scene.table.options):
        return
    from engine.tracker.computer.decision import choose

    if dying.is_due(scene.table, who):
        yield choose(dying.death_save, [who])
    if concentration.owed(scene, who):
        yield choose(concentration.concentrate, [who])
    if morale.due(scene, [who]):
        yield choose(morale.morale, [who])
