"""What happens in an adventure, and how much of it players get."""

from engine.core.events import Event


class AdventureTakenUp(Event, frozen=True, tag="AdventureTakenUp"):
    """The table has a new adventure, or an `edited` text of the one that it had."""

    since_format = 2
    title: str
    places: int
    edited: bool = False

    def words(self) -> str:
        if self.edited:
            return f"The edits to {self.title} are taken up."
        return f"The adventure is {self.title}."

    def reply(self) -> dict[str, object]:
        return {"places": self.places}


class PlaceEntered(Event, frozen=True, tag="PlaceEntered"):
    """`place` is the heading as it then read, and `title` what players get: no number, and no remarks."""

    since_format = 2
    place: str
    title: str
    again: bool = False

    def words(self) -> str:
        return self._arrival(self.place)

    def for_players(self) -> str:
        return self._arrival(self.title)

    def _arrival(self, name: str) -> str:
        stop = "" if name.endswith((".", "!", "?")) else "."
        return f"The party {'returns' if self.again else 'comes'} to {name}{stop}"


class PassageRead(Event, frozen=True, tag="PassageRead"):
    since_format = 2
    text: str

    def words(self) -> str:
        return f"Read aloud: {self.text}"

    def screen_words(self) -> str:
        return f"Read aloud: {self.for_players()}"

    def for_players(self) -> str:
        return " ".join(self.text.split())

    def reply(self) -> dict[str, object]:
        return {"passage": self.text}


class HookRun(Event, frozen=True, tag="HookRun"):
    """A hook was chosen. What it did is in the events that follow."""

    since_format = 2
    number: int
    command: str

    def words(self) -> str:
        return f"Hook {self.number}: {self.command}"


EVENTS = (AdventureTakenUp, PlaceEntered, PassageRead, HookRun)
