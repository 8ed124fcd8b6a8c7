"""The keys that the table and the sheet share."""

from engine.empress.character.choices import still_open
from engine.empress.character.derived import level_due
from engine.empress.character.levels import gains_levels
from engine.empress.magic.spellbook import spell_levels_to_spend
from engine.empress.state import EmpressTable
from tui.widgets.keybar import key

SHARED_KEYS = [
    key("a", "attack", "attack", "Attack, with the chance against each target"),
    key("c", "cast", "cast", "Cast a spell, with its price shown first"),
    key("s", "rolls", "roll", "Roll a save, check, skill, shock, Luck test or reaction"),
    key("z", "manoeuvres", "manoeuvre", "Stance, aim, load, run, pull away, change weapons"),
    key("C,shift+c", "magic", "store", "Store spells, work a cantrip, learn a spell, make a focus"),
    key("H,shift+h", "hazards", about="Hazard: a shock, fall, poison, drug or disease"),
    key("Y,shift+y", "spend_luck", about="Spend any Luck on their latest roll"),
    key(
        "A,shift+a", "advance", "advance", about="Level up, promote, make open choices, or spend spell levels"
    ),
]


def anyone_can_store(table: EmpressTable) -> bool:
    """Say whether anyone in the party has room in a focus, and no work under way."""
    return any(focus.free and not who.works for who in table.present("party") for focus in who.foci)


def anyone_can_advance(table: EmpressTable) -> bool:
    """Say whether anyone in the party has a level due, a choice still open or spell levels to spend."""
    players = [who for who in table.present("party") if gains_levels(who)]
    return any(
        level_due(table, who) or still_open(table, who) or spell_levels_to_spend(table.rules, who)
        for who in players
    )
