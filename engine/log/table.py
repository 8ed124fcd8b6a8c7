"""Joins the events of one command at a GM's table, so that a cause and what came of it are one row."""

from msgspec import Struct

from engine.log.initiative import initiative_rows
from engine.log.lone import lone_row
from engine.log.rows import Kind, Row, joined, short_sum
from engine.tracker.events import TrackerEvent

_RESULTS = ("hurt", "healed", "effect", "untouched", "unaffected", "ignored", "spell save")
_FALLS = ("defeated", "dies", "status", "quick")
_CHECKS = ("check", "opposed", "save", "over", "under")
_TIME_MOVES_ON = ("round", "turn", "waited", "slept", "rested")


class _Source(Struct):
    """A spell, a hazard or a recurring effect, whose results are still to come."""

    kind: Kind
    name: str
    cause: str
    who: str
    check: str
    secret: bool
    place: int | None
    """Where its own row is, until the first result takes that place."""


class TableRows:
    """Takes events in their order, and keeps the `rows` that they come to."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._source: _Source | None = None
        self._struck: dict[str, int] = {}
        """By character, the place of a hit or a save that waits for what it did to them."""
        self._harmed: dict[str, int] = {}
        """By character, the place of their last harm, which a fall or a death would join."""

    def add(self, event: TrackerEvent) -> None:
        row = lone_row(event)
        who = event.who.id if event.who else ""
        if event.what == "attack":
            self._add_attack(event, row)
        elif event.what in ("cast", "hazard", "pulse"):
            self._add_source(event, row, who)
        elif event.what in ("mana", "pays", "spell", "spell dc"):
            self._add_to_spell(event, row, who)
        elif event.what in _RESULTS:
            self._add_result(event, row, who)
        elif event.what in _FALLS:
            self._add_fall(row, who)
        elif event.what in _CHECKS:
            self._add_check(row, who)
        elif event.what == "initiatives":
            self.rows += initiative_rows(event)
        elif event.what == "reduced":
            self._harmed[who] = self._append(row)
        else:
            if event.what in _TIME_MOVES_ON:
                self._forget_causes()
            self._append(row)

    def _append(self, row: Row) -> int:
        self.rows.append(row)
        return len(self.rows) - 1

    def _forget_causes(self) -> None:
        self._source = None
        self._struck = {}
        self._harmed = {}

    def _add_attack(self, event: TrackerEvent, row: Row) -> None:
        assert event.whom and event.result
        self._source = None
        place = self._append(row)
        if event.result.success:
            self._struck[event.whom.id] = place

    def _add_source(self, event: TrackerEvent, row: Row, who: str) -> None:
        self._forget_causes()
        name = row.gist
        cause = joined(name, row.cause)
        if event.what == "cast":
            name = str(event.facts["spell"])
            cause = joined(str(event.who), name)
        self._source = _Source(row.kind, name, cause, who, row.check, row.secret, self._append(row))

    def _add_to_spell(self, event: TrackerEvent, row: Row, who: str) -> None:
        """Tell a spell's cost, reach or DC in the spell's own row."""
        source = self._source
        if source is None or source.place is None or source.who != who or source.kind == "condition":
            self._append(row)
            return
        cast = self.rows[source.place]
        if event.roll:
            self.rows[source.place] = cast.but(left=f"DC {event.roll.total}", check=short_sum(event.roll))
            return
        if event.what == "mana":
            detail = row.gist.removeprefix("−")
        elif event.what == "pays":
            detail = str(event.facts["cost"]).partition(" from ")[0] + " from the implement"
        else:
            detail = str(event.facts["does"])
        self.rows[source.place] = cast.but(cause=joined(cast.cause, detail))
        source.cause = joined(source.cause, detail)

    def _add_check(self, row: Row, who: str) -> None:
        source = self._source
        if source and source.place is not None and row.cause == f"resisting {source.name}":
            self._add_resistance(source, source.place, row)
        else:
            self._struck.pop(who, None)
            self._append(row)

    def _add_resistance(self, source: _Source, place: int, row: Row) -> None:
        """Tell a roll to shake something off: alone if it worked, or else beside the harm that follows."""
        self.rows[place] = row.but(secret=row.secret or source.secret)
        if row.kind == "success":
            self._source = None
        else:
            source.check = row.check

    def _add_result(self, event: TrackerEvent, row: Row, who: str) -> None:
        source = self._source
        if who in self._struck and (source or event.what != "effect"):
            place = self._complete(self._struck.pop(who), row)
        elif source and source.kind == "condition" and event.what == "effect" and who in self._harmed:
            place = self._harmed[who]
            self.rows[place] = self.rows[place].but(gist=joined(self.rows[place].gist, "afflicted"))
        elif source and _comes_of(source, event, who):
            place = self._add_from(source, row)
        else:
            place = self._append(row)
        if event.what == "spell save":
            self._struck[who] = place
        elif event.what == "hurt":
            self._harmed[who] = place

    def _complete(self, place: int, result: Row) -> int:
        """Put what a hit or a save came to in its row."""
        struck = self.rows[place]
        row = result.but(
            cause=joined(struck.cause, result.cause),
            check=struck.check,
            secret=struck.secret or result.secret,
        )
        if result.kind == "hit" and struck.kind == "critical":
            row = row.but(kind="critical", gist=f"{row.gist}, critical")
        elif result.kind == "hit" and struck.kind == "miss":
            row = row.but(kind="spell", gist=f"{row.gist}, resists")
        elif struck.kind == "spell":
            row = row.but(kind="spell")
        self.rows[place] = row
        return place

    def _add_from(self, source: _Source, result: Row) -> int:
        row = result.but(
            kind=source.kind if result.kind in ("hit", "condition") else result.kind,
            cause=joined(source.cause, result.cause),
            check=result.check or source.check,
            secret=source.secret or result.secret,
        )
        if result.gist == source.name:
            row = row.but(cause=row.cause.replace(f"{source.name}, ", "", 1).removesuffix(f", {source.name}"))
        place = source.place
        source.place = None
        if place is None:
            return self._append(row)
        self.rows[place] = row
        return place

    def _add_fall(self, row: Row, who: str) -> None:
        if who not in self._harmed or row.kind == "relief":
            self._harmed[who] = self._append(row)
            return
        place = self._harmed[who]
        harm = self.rows[place]
        # A death is told in place of the fall that led to it.
        before = harm.gist.removesuffix("falls").removesuffix(", ")
        left = "" if harm.left == "0 left" else harm.left
        self.rows[place] = harm.but(kind=row.kind, gist=joined(before, row.gist), left=left)


def _comes_of(source: _Source, event: TrackerEvent, who: str) -> bool:
    if source.kind == "condition":
        return who == source.who
    is_its_price = "blood magic" in str(event.facts.get("soaked", ""))
    return source.kind == "spell" and not is_its_price
