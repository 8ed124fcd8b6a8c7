"""What a table stores of its adventure."""

from engine.core.table import State


class Manuscript(State, frozen=True):
    """The table's own copy of an adventure's Markdown, and the name of its file, less the ending."""

    text: str
    name: str = ""


class Visit(State, frozen=True):
    """The numbers of the passages that have been `read` at a place, and of the hooks that are `spent`.

    `order` is 1 for the first place that the party came to, and 0 for the adventure's opening.
    """

    order: int = 0
    read: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()


class Progress(State, frozen=True):
    """Where the party is and has been. Places are known by their names, and the opening by an empty one.

    `showing` is the number of the passage last read since the party entered the present place, or 0.
    `lost` keeps the visits to places that an edit took away, in case a later edit brings them back.
    """

    place: str = ""
    came_from: str = ""
    showing: int = 0
    visits: dict[str, Visit] = {}
    lost: dict[str, Visit] = {}

    def at(self, place: str) -> Visit:
        return self.visits.get(place) or Visit()

    def visited(self) -> list[str]:
        """List the names of the places visited, in the order of first arrival."""
        return sorted((name for name in self.visits if name), key=lambda name: self.visits[name].order)


NO_PROGRESS = Progress()
