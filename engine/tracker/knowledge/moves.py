"""Attacks and spells as a seat is offered them, each with its targets."""

from collections.abc import Iterator, Sequence

from engine.core.seat_view import Action, Args, Chance, Target
from engine.tracker.knowledge.making import args_of, chances
from engine.tracker.knowledge.offers import SeatOffers
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.views.card import Move

GROUPS = {"attack": "Attack", "spell": "Spells", "action": "Actions"}
MOST_TARGETS = 40


def move_actions(
    known: Scene, who: Combatant, health: dict[str, str], hooks: SeatOffers[Scene, Combatant]
) -> list[Action]:
    """Offer each attack and then each spell. `health` has everyone's in words, by name."""
    table = known.table
    # Odds need their target at the table. Without any, the moves owe nothing to the foes.
    has_odds = any(
        other.side != who.side and table.numbers_are_known(other) for other in table.characters.values()
    )
    moves = _moves(known, who) if has_odds else hooks.from_own_corner(known, who, _moves)
    actions = [_action(known, who, move, health) for move in moves]
    return sorted(actions, key=lambda action: action.group != GROUPS["attack"])


def _moves(scene: Scene, who: Combatant) -> Sequence[Move[Combatant]]:
    return scene.game.views.card(scene, who).moves


def _action(known: Scene, who: Combatant, move: Move[Combatant], health: dict[str, str]) -> Action:
    command = move.command
    targets: tuple[Target, ...] = ()
    barred = move.barred if known.game.fight.can_act(who) else "unable to act"
    if command.asks and move.odds:
        targets = tuple(_foes(known, who, move, health))
    elif command.asks:
        targets = tuple(_friends(known, who, move, health))
    if command.asks and not targets:
        barred = barred or "nobody to aim at"
    bonus = "" if move.bonus is None else f"{move.bonus:+}"
    if move.dc is not None:
        bonus = f"DC {move.dc}"
    return Action(
        title=move.name,
        verb=command.verb,
        args=args_of(command.given),
        group=GROUPS[move.kind],
        who=who.name,
        note=", ".join(filter(None, [bonus, move.effect, move.cost])),
        chances=chances(move.works, "to cast"),
        targets=targets,
        barred=barred[:1].upper() + barred[1:],
    )


def _foes(known: Scene, who: Combatant, move: Move[Combatant], health: dict[str, str]) -> Iterator[Target]:
    others = [other for other in known.table.present() if other.side != who.side]
    standing = [other for other in others if health.get(other.name) not in ("down", "dead")]
    worked_out: list[tuple[Combatant, tuple[Chance, ...]]] = []
    for foe in sorted(standing, key=lambda other: other.side == "neutral")[:MOST_TARGETS]:
        odds: tuple[Chance, ...] | None = ()
        if move.odds and not move.barred and known.table.numbers_are_known(foe):
            # Copies of a foe differ only in who they are, and odds are slow to work out.
            anyone = foe.but(id="", name="", kind="", seat=0)
            odds = next((found for twin, found in worked_out if twin == anyone), None)
            if odds is None:
                odds = chances(move.odds(foe).lands, "to hit" if move.kind == "attack" else "to work")
                worked_out.append((anyone, odds))
        yield Target(foe.name, _aimed_at(move, foe), health.get(foe.name, ""), odds or ())


def _friends(known: Scene, who: Combatant, move: Move[Combatant], health: dict[str, str]) -> Iterator[Target]:
    if move.target_is_optional:
        yield Target("Nobody in particular", {})
    present = sorted(known.table.present(), key=lambda other: (other.id != who.id, other.side != who.side))
    if move.others_only:
        present = [other for other in present if other.id != who.id]
    for other in present[:MOST_TARGETS]:
        yield Target(other.name, _aimed_at(move, other), health.get(other.name, ""))


def _aimed_at(move: Move[Combatant], target: Combatant) -> Args:
    return {move.command.asks[0]: target.name}
