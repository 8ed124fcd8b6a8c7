"""A roll on a random table, in the log."""

from engine.core.check import Throw
from engine.core.events import Event


class TableRolled(Event, frozen=True, tag="TableRolled"):
    """`result` is the row with its dice rolled and its hooks in backticks, and `told` is its words alone.

    `inner` has the working of each roll within the row. A timer's rolls that came to nothing in one
    stretch of time are logged once, as the last of so many `times`.
    """

    since_format = 2
    table: str
    roll: Throw
    result: str
    told: str
    inner: tuple[str, ...] = ()
    eventful: bool = True
    when: str = ""
    times: int = 1

    def words(self) -> str:
        if self.times > 1:
            return f"{self.when}{self.table}: {self.times:,} rolls brought nothing."
        inner = f" ({'; '.join(self.inner)})" if self.inner else ""
        return f"{self.when}{self.table}, {self.roll}: {self.result or 'nothing'}{inner}"

    def for_players(self) -> str:
        # A table may be named after a place that the party has not found.
        return f"{self.when}Rolled {self.roll.total}: {self.told}" if self.told else ""

    def reply(self) -> dict[str, object]:
        if self.when and not self.eventful:
            # A wait answers with the roll that stopped it.
            return {}
        return {"total": self.roll.total, "result": self.result}
