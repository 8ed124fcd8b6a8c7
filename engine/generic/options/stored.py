"""The names and numbers of the optional rules, and what a creature keeps for them."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.core.table import State
from engine.tracker.computer.temper import Percent
from engine.tracker.events import Phrase
from engine.tracker.state import Number

CRITICALS = "criticals"
CONCENTRATION = "concentration"
DEATH_SAVES = "death-saves"
MORALE = "morale"
TIES_BY_BONUS = "ties-by-bonus"
OPTIONAL_RULES = frozenset({CRITICALS, CONCENTRATION, DEATH_SAVES, MORALE, TIES_BY_BONUS})

Face = Annotated[int, Meta(ge=0, le=21)]
"""A face of a d20. 0 and 21 never come up, and so switch a rule off."""
Few = Annotated[int, Meta(ge=1, le=10)]
Moment: TypeAlias = Literal["first loss", "heavy losses", "alone and hurt", "breaking point"]
"""A reason to test morale. Each counts once in a fight."""


class Rules(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The numbers of `rules.toml`, which explains them."""

    critical_from: Face
    fumble_up_to: Face
    critical_rolls: Few
    concentration_effect: Annotated[str, Meta(min_length=1)]
    concentration_save: str
    concentration_percent: Percent
    concentration_least: Number
    concentration_most: Number
    death_dc: Number
    death_successes: Few
    death_failures: Few
    death_revives_from: Face
    death_twice_up_to: Face
    morale_lost: Percent
    morale_alone: Percent
    morale_dc: Number
    morale_save: str
    morale_tempers: dict[str, Number]


class DeathSaves(State, frozen=True, kw_only=True):
    """How a hero at 0 hit points is doing. `rolled` is the last round of this fight in which they saved."""

    fate: Literal["dying", "stable", "dead"] = "dying"
    successes: Annotated[int, Meta(ge=0, le=10)] = 0
    failures: Annotated[int, Meta(ge=0, le=10)] = 0
    rolled: int = 0

    def __str__(self) -> str:
        return f"dying ✓{self.successes} ✗{self.failures}" if self.fate == "dying" else self.fate


PHRASES = {
    "concentration": Phrase(
        "{who} tries to keep {name}: {result}. {outcome}.",
        vague="{who} tries to keep {name}. {outcome}.",
        own="{who} tries to keep {name}, rolling {total}. {outcome}.",
    ),
    "death save": Phrase(
        "{who} makes a death save: {result}. {outcome}.",
        own="{who} makes a death save, rolling {total}. {outcome}.",
    ),
    "death tally": Phrase("{who} has {successes} and {failures}.", "party"),
    "stable": Phrase("{who} is stable.", "party"),
    "dies": Phrase("{who} dies.", "party"),
    "stays dead": Phrase("{who} is dead, and healing does nothing.", "party"),
    "morale": Phrase("{who} tests morale: {result}. {outcome}."),
}
