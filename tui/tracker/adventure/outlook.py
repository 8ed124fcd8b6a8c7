"""What a hook would do, and its odds, before it is chosen."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from textual.content import Content

from engine.core.check import Check
from engine.core.commands.offer import Offer
from engine.core.commands.parser import parse_command
from engine.dice.expression import Expression
from engine.dice.odds import spread_of
from engine.refusal import Refusal
from engine.tracker.adventure.events import HookRun, PlaceEntered
from engine.tracker.adventure.parsed import Hook
from engine.tracker.adventure.running import refuse_if_barred
from engine.tracker.adventure.wording import wanted, whole_commands
from engine.tracker.events import TrackerEvent
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, TrackerContent
from saves.session import Session
from tui.art.parts import LABEL, SUM, whole_percent
from tui.odds import chance_role, check_of
from tui.widgets.paint import short, text, wrapped

_DOT = text((" · ", SUM))
_MOST_NAMED = 12
"""Odds are worked out for this many of the party at most, until the GM asks to choose among them."""
_HARMS = ("hurt", "effect")
_ENTRIES_RECALLED = 30


class Outlook(NamedTuple):
    """`checks` are by name, or under an empty name if the hook settles who rolls."""

    checks: dict[str, Check] = {}
    needs_someone: bool = False
    may_choose: bool = False
    """Whether people can be chosen for it, as they can in place of `party`."""
    amount: str = ""
    fault: str = ""


def scene_of(session: Session[GmTable, TrackerContent]) -> Scene:
    return Scene(session.table, session.context())


def check_by(
    session: Session[GmTable, TrackerContent], scene: Scene, hook: Hook, who: Combatant
) -> Check | None:
    """Find the check that a hook would make if this person were chosen for it."""
    with suppress(Refusal):
        return check_of(session, whole_commands(scene, hook.command, [who])[0])
    return None


def outlook(session: Session[GmTable, TrackerContent], hook: Hook) -> Outlook:
    scene = scene_of(session)
    party = scene.table.present("party")[:_MOST_NAMED]
    try:
        refuse_if_barred(scene, hook.command)
        needs_someone = wanted(scene, hook.command) is not None
        may_choose = needs_someone or _names_the_party(scene, hook)
        if needs_someone and not party:
            return Outlook(needs_someone=True, may_choose=True)
        line = whole_commands(scene, hook.command, party[:1] if may_choose else ())[0]
        arguments = parse_command(line, scene.table, scene.ctx).arguments
    except Refusal as refusal:
        return Outlook(fault=str(refusal))
    if may_choose:
        checks = {who.name: check_by(session, scene, hook, who) for who in party}
    else:
        checks = {"": check_of(session, line)}
    made = {name: check for name, check in checks.items() if check}
    return Outlook(made, needs_someone, may_choose, _range_of(arguments.get("amount")))


def who_failed(session: Session[GmTable, TrackerContent], hook: Hook) -> set[str]:
    """Name the heroes whom a harmful hook is likely meant for, as they failed the last hook's roll."""
    if hook.command.partition(" ")[0].lower() not in _HARMS:
        return set()
    passed: dict[str, bool] = {}
    for entry in islice(session.past.standing(), _ENTRIES_RECALLED):
        for event in reversed(entry.events):
            if isinstance(event, PlaceEntered):
                return set()
            if isinstance(event, HookRun):
                return {who.name for who in session.table.present("party") if passed.get(who.id) is False}
            if isinstance(event, TrackerEvent) and event.result and event.who and not event.whom:
                passed.setdefault(event.who.id, event.result.success)
    return set()


def _names_the_party(scene: Scene, hook: Hook) -> bool:
    party = scene.table.present("party")
    if not party:
        return False
    try:
        whole_commands(scene, hook.command, party[:1])
    except Refusal:
        return False
    return True


def _range_of(amount: object) -> str:
    """Give the range of a command's amount, which is dice or a list of dice with their types of damage."""
    if isinstance(amount, Expression):
        amount = [(amount, "")]
    if not isinstance(amount, list):
        return ""
    try:
        spreads = [spread_of(dice) for dice, _ in amount]
    except Refusal:
        return ""
    leasts = [spread.least for spread in spreads if spread.least is not None]
    mosts = [spread.most for spread in spreads if spread.most is not None]
    if len(leasts) < len(spreads) or leasts == mosts:
        return ""
    upper = f"to {sum(mosts)}" if len(mosts) == len(spreads) else "or more"
    mean = sum(float(spread.mean) for spread in spreads)
    return f"{sum(leasts)} {upper}, mean {mean:.1f}"


def chances(ahead: Outlook) -> Content:
    """Give each one's chance in a line, or else the range of the hook's dice, or why it cannot run."""
    return _DOT.join(_chance_parts(ahead))


def chance_rows(ahead: Outlook, width: int) -> list[Content]:
    """Set `chances` in rows, and never part a name from its percentage."""
    rows: list[Content] = []
    for part in _chance_parts(ahead):
        if rows and rows[-1].cell_length + _DOT.cell_length + part.cell_length <= width:
            rows[-1] = _DOT.join([rows[-1], part])
        else:
            rows += wrapped(part, width)
    return rows


def _chance_parts(ahead: Outlook) -> list[Content]:
    if ahead.fault:
        return [text((f"✗ {ahead.fault}", "$warning"))]
    best_first = sorted(ahead.checks.items(), key=lambda item: -item[1].chance)
    parts = []
    for name, check in best_first:
        figure = (whole_percent(check.chance), f"bold ${chance_role(check.chance)}")
        parts.append(text((f"{short(name, 12)} ", LABEL), figure) if name else text(figure))
    if ahead.amount:
        parts.append(text((ahead.amount, LABEL)))
    if ahead.needs_someone and not ahead.checks:
        parts.append(text(("you choose who", LABEL)))
    return parts


def offer_chances(session: Session[GmTable, TrackerContent], offer: Offer) -> Content:
    """Give the odds of an offer to run a random table's hook, whose title is its command."""
    return chances(outlook(session, Hook(0, offer.title, 0)))


def hook_title(hook: Hook) -> str:
    return hook.cue or hook.command
