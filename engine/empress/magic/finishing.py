"""What happens when each kind of long magical work is done."""

from collections.abc import Callable

from engine.empress.magic import cantrips, casting, foci, marks, spellbook
from engine.empress.magic.stored import Work
from engine.empress.state import Adventurer, EmpressScene

FINISHERS: dict[str, Callable[[EmpressScene, Adventurer, Work], None]] = {
    "store": foci.finish_storing,
    "focus": foci.finish_making,
    "learn": spellbook.finish_learning,
    "cast": casting.finish_slow_casting,
    "mend": casting.finish_delayed_spell,
    "cleanse": marks.finish_cleansing,
    "hex": cantrips.finish_cantrip,
}
"""What ends each `Work.task`."""
