"""The parts of a mark that run on the clock without a trial: a duty, and things that spoil."""

from typing import Annotated

from msgspec import Meta

from engine.core.content_fields import DamageField, TimeField
from engine.core.table import State


class Duty(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A `deed` that is owed `every` so often, or daily at an `hour`. `neglected` says what comes of none."""

    deed: str
    every: Annotated[TimeField, Meta(min_length=1)] = "1d"
    hour: Annotated[int, Meta(ge=0, le=23)] | None = None
    takes: TimeField = ""
    neglected: str = ""


class Spoilage(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A `thing` that rots when it has been carried for so many `days`."""

    thing: str
    days: Annotated[DamageField, Meta(min_length=1)] = "d6"
