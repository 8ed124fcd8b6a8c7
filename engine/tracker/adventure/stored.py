"""What a table stores of its adventure."""

from engine.core.table import State


class Manuscript(State, frozen=True):
    """The table's own copy of an adventure's Markdown, and the name of its file, less the ending."""

    text: str
    name: str = ""


class Visit(State, frozen=True):
    """The numbers of the passages that have been `read` at a place, and of the hooks that are `spent`.

    `order` is 1 for the first place that the party came to, and 0 for the adventure's opening.
    `taken` has the numbers of the branches that are spent choices. `arrived` is set once what happens on
    arrival has been played, with no GM.
    """

    order: int = 0
    read: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()
    taken: tuple[int, ...] = ()
    arrived: bool = False


class Sequel(State, frozen=True):
    """What is left of a choice at the present place, to be played once no foe is standing.

    It has the numbers of the `branches` for a won or a lost fight, and the id of the `hero` who chose.
    """

    branches: tuple[int, ...] = ()
    destination: str = ""
    hero: str = ""
    is_hostile: bool = False
    """It has brought foes, so there is a fight to be won."""


class Ending(State, frozen=True):
    title: str
    won: bool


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
    remembered: tuple[str, ...] = ()
    sequel: Sequel | None = None
    returning: bool = False
    """With no GM, the party has come back to a place, and what happens on return is yet to be played."""
    ending: Ending | None = None

    def at(self, place: str) -> Visit:
        return self.visits.get(place) or Visit()

    def visited(self) -> list[str]:
        """List the names of the places visited, in the order of first arrival."""
        return sorted((name for name in self.visits if name), key=lambda name: self.visits[name].order)


NO_PROGRESS = Progress()
