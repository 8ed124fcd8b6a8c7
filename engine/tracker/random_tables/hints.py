"""What a roll on a random table leaves the GM to do: run its hooks, and let time go on."""

from engine.core.commands.offer import Offer
from engine.core.seating.offers import approval_offers
from engine.refusal import Refusal
from engine.tracker.random_tables.stored import Halt
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable
from engine.tracker.time.durations import HOUR, MINUTE, format_duration

LONGEST_BREAK = 4 * HOUR
"""After a longer break than this, a wait or a night cannot be resumed."""


def standing_halt(table: GmTable) -> Halt | None:
    """Return the wait or the night that can be resumed, if there is one."""
    if table.halt and table.clock - table.halt.at <= LONGEST_BREAK:
        return table.halt
    return None


def resume_offers(table: GmTable) -> list[Offer]:
    halt = standing_halt(table)
    if halt is None:
        return []
    if not halt.night and halt.left < MINUTE:
        # The rounds of a fight put the clock a few seconds out of step with the timers.
        return []
    action = "Sleep on" if halt.night else "Wait on"
    return [Offer(f"{action}, for the {format_duration(halt.left, units=2)} left", "resume")]


def hook_offers(scene: Scene) -> list[Offer]:
    """Offer the hooks of the rows that have only just come up."""
    offers = []
    for number, hook in enumerate(scene.table.row_hooks, 1):
        if hook.at == scene.table.clock:
            asks = ("who",) if _needs_someone(scene, hook.command) else ()
            offers.append(Offer(hook.command, "row-hook", {"number": number}, asks))
    return offers


def _needs_someone(scene: Scene, command: str) -> bool:
    # The first frame does without the reading of commands.
    from engine.tracker.adventure.wording import wanted

    try:
        return wanted(scene, command) is not None
    except Refusal:
        return False


def all_hints(scene: Scene) -> list[Offer]:
    """List the acts that wait for the GM's yes, and then the table's own hints."""
    return [*approval_offers(scene.table), *_table_hints(scene)]


def _table_hints(scene: Scene) -> list[Offer]:
    """List the hints of the game, with a fresh roll's hooks before them and the way to go on after."""
    table = scene.table
    hooks = hook_offers(scene)
    hints = [*hooks, *scene.game.views.hints(scene)]
    if table.halt is None or hooks or table.fight:
        return hints
    if any(not foe.hidden and not scene.game.health.is_down(foe) for foe in table.present("foes")):
        return hints
    return [*hints, *resume_offers(table)]
