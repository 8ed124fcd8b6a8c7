"""What happens in a story that is told by its choices, and how much of it players get."""

from engine.core.events import Event


class SoloSet(Event, frozen=True, tag="SoloSet"):
    since_format = 2
    on: bool

    def words(self) -> str:
        return "The story is played with no GM." if self.on else "A GM takes over the story."

    def for_players(self) -> str:
        return self.words()


class ChoiceTaken(Event, frozen=True, tag="ChoiceTaken"):
    """`hero` is the name of the one who does it, if it needs anyone."""

    since_format = 2
    keeps_entry_open = True
    label: str
    hero: str = ""

    def words(self) -> str:
        stop = "" if self.label.endswith((".", "!", "?", '"', "”", "…")) else "."
        return f"{self.hero or 'The party'}: {self.label}{stop}"

    def for_players(self) -> str:
        return self.words()


class Remembered(Event, frozen=True, tag="Remembered"):
    since_format = 2
    name: str
    kept: bool = True

    def words(self) -> str:
        return f"{'Remembered' if self.kept else 'Forgotten'}: {self.name}."


class HookPassedOver(Event, frozen=True, tag="HookPassedOver"):
    """A hook of the story was refused, and the story went on without it."""

    since_format = 2
    command: str
    why: str

    def words(self) -> str:
        return f"The hook {self.command} is passed over. {self.why}"


class StoryEnded(Event, frozen=True, tag="StoryEnded"):
    since_format = 2
    keeps_entry_open = True
    title: str
    won: bool

    def words(self) -> str:
        return f"The end: {self.title.rstrip('.')}. The heroes have {'won' if self.won else 'lost'}."

    def for_players(self) -> str:
        return self.words()

    def reply(self) -> dict[str, object]:
        return {"ending": {"title": self.title, "won": self.won}}


class OracleAnswered(Event, frozen=True, tag="OracleAnswered"):
    """`chance` is that of any yes, in words, and `working` shows the dice."""

    since_format = 2
    question: str
    likelihood: str
    chance: str
    answer: str
    working: str

    def words(self) -> str:
        asked = f"{self.question} " if self.question else ""
        odds = f"{self.likelihood.capitalize()}, {self.chance} for a yes"
        return f"Oracle: {asked}{self.answer.capitalize()}. ({odds}: {self.working}.)"

    def for_players(self) -> str:
        return self.words()

    def reply(self) -> dict[str, object]:
        return {"answer": self.answer, "yes": self.answer.startswith("yes"), "likelihood": self.likelihood}


EVENTS = (SoloSet, ChoiceTaken, Remembered, HookPassedOver, StoryEnded, OracleAnswered)
