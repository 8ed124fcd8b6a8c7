"""All that a seat is offered."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.core.commands.offer import Offer
from engine.core.commands.verb import Verb
from engine.core.seat import Seat
from engine.core.seat_view import Action, Args, Field, Target
from engine.core.seating.powers import is_open, open_options, why_not_now
from engine.tracker.fight.order import turn_status
from engine.tracker.knowledge.making import args_of, field_for
from engine.tracker.knowledge.moves import move_actions
from engine.tracker.knowledge.offers import SeatOffers
from engine.tracker.knowledge.setbacks import ToldEvents, setback_of
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.views.sheet_line import SheetLine

TURN = "Turn"
_GROUPS_OF_SECTIONS = {"Numbers": "Moves", "Scores": "Moves", "Attacks": "Moves", "At the table": "Table"}
_TITLED_BY_VERB = ("equip", "pass", "retrieve", "stow")
"""A sheet offers these beside a thing, as in "Stow it". On a seat's button there is no "it" to refer to."""


def actions_of(
    known: Scene,
    seat: Seat,
    who: Combatant,
    lines: Sequence[SheetLine],
    told: ToldEvents,
    health: dict[str, str],
    hooks: SeatOffers[Scene, Combatant],
) -> list[Action]:
    """List what one of a seat's characters can do. `lines` are their sheet."""
    moves = move_actions(known, who, health, hooks)
    main = [
        *hooks.second_chances(known, who, setback_of(known, who, told)),
        *(() if hooks.must_roll_first(known, who) else _turn_actions(known, who)),
        *moves,
        *_with_options(known, seat, who, moves),
        *hooks.actions(known, who),
    ]
    covered = {*hooks.verbs_kept_off_sheets, *(action.verb for action in main)}
    found = [*main, *_from_sheet(known, seat, who, lines, covered)]
    return [replace(action, who=who.name) for action in found if is_allowed(known, seat, action)]


def is_allowed(known: Scene, seat: Seat, action: Action) -> bool:
    """Say whether a seat has the power to send an action, with all that it would fill in."""
    names = {*action.args, *(field.name for field in action.fields)}
    for target in action.targets:
        names.update(target.args)
    verb = known.ctx.game.verbs.get(action.verb)
    if verb is None or not is_open(verb, known.table) or why_not_now(verb, known.table):
        return False
    return names <= _names_open_to(known, seat, verb)


def _names_open_to(known: Scene, seat: Seat, verb: Verb) -> set[str]:
    keys = open_options(seat, verb)

    def names() -> set[str]:
        return {
            argument.name for argument in verb.arguments if not argument.is_option or argument.key in keys
        }

    return known.ctx.reuse.result(("open names", verb.name), keys, names)


def _turn_actions(known: Scene, who: Combatant) -> Iterator[Action]:
    status = turn_status(known.table, who)
    if status == "acting":
        yield Action("End my turn", "next", group=TURN)
        yield Action("Delay", "delay", group=TURN, note="act later in the round")
    elif status == "delaying":
        yield Action("Act now", "act", {"who": who.name}, TURN, urgent=True)


def _with_options(known: Scene, seat: Seat, who: Combatant, moves: Sequence[Action]) -> Iterator[Action]:
    """Offer one whole form for attacks and one for spells, for all that a single tap does not cover."""
    for name, group in dict.fromkeys((move.verb, move.group) for move in moves if move.targets):
        verb = known.ctx.game.verbs[name]
        open_names = _names_open_to(known, seat, verb) - {"who"}
        names = [argument.name for argument in verb.arguments if argument.name in open_names]
        if len(names) < 2:
            continue
        fields = [field_for(known, name, argument) for argument in names]
        own = [move.args for move in moves if move.verb == name]
        fields = [_among_their_own(field, own) for field in fields]
        yield Action(f"{verb.title}, with options", name, {"who": who.name}, group, fields=tuple(fields))


def _among_their_own(field: Field, moves: Sequence[Args]) -> Field:
    """Narrow a weapon, a spell or an action down to those that they have."""
    own = tuple(dict.fromkeys(str(args[field.name]) for args in moves if field.name in args))
    is_theirs = field.name in ("with_", "spell", "action")
    return replace(field, kind="choice", choices=own) if is_theirs and own else field


def _from_sheet(
    known: Scene, seat: Seat, who: Combatant, lines: Sequence[SheetLine], covered: set[str]
) -> Iterator[Action]:
    """Take the offers of a sheet that are the player's. Those with one title become one, with targets."""
    alike: dict[tuple[str, str, str], list[tuple[SheetLine, Offer]]] = {}
    for line in lines:
        for offer in line.offers:
            if offer.verb not in covered and _is_theirs(known, seat, who, offer):
                group = _GROUPS_OF_SECTIONS.get(line.section, line.section)
                alike.setdefault((group, offer.title, offer.verb), []).append((line, offer))
    for (group, title, verb), found in alike.items():
        line, first = found[0]
        open_names = _names_open_to(known, seat, known.ctx.game.verbs[verb])
        asked = [name for name in first.asks if name in open_names]
        fields = [field_for(known, verb, name, but=who.name) for name in asked]
        if len(fields) == 1:
            fields = [replace(fields[0], required=True)]
        shown = known.ctx.game.verbs[verb].title if verb in _TITLED_BY_VERB else title
        action = Action(shown, verb, group=group, fields=tuple(fields))
        if len(found) == 1 and line.label not in first.given.values():
            yield replace(action, args=args_of(first.given))
        else:
            targets = [Target(line.label, args_of(offer.given), line.value.strip()) for line, offer in found]
            yield replace(action, targets=tuple(targets))


def _is_theirs(known: Scene, seat: Seat, who: Combatant, offer: Offer) -> bool:
    """Say whether an offer is one in which this character acts, and which their seat may send."""
    verb = known.ctx.game.verbs.get(offer.verb)
    if verb is None or verb.power is None or not set(offer.given) <= _names_open_to(known, seat, verb):
        return False
    return offer.given.get(verb.power.actor) in (who.name, [who.name])
