"""The shape of `content/astral/lessons.toml`."""

from msgspec import Struct

from engine.astral.content import Stat
from engine.astral.learning.puzzle import Kind
from engine.astral.state import Stats


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One turn of a lesson, the pupil's or the tutor's. Its `command` sets the dice."""

    say: str
    command: str
    instead: dict[Kind, str] = {}
    """The answers to the wrong moves that a pupil is likeliest to try."""

    @property
    def move(self) -> str:
        """The command without its dice."""
        return self.command.partition(" dice=")[0]


class Challenge(Struct, frozen=True, forbid_unknown_fields=True):
    """The tutor's challenge, which the pupil must answer with a build that moves first."""

    announces: Stat
    say: str
    too_slow: str


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """One idea, taught in a duel with set dice. With a `challenge`, the pupil makes their own build."""

    title: str
    about: str
    tutor: Stats
    learned: str
    pupil: Stats = {}
    challenge: Challenge | None = None
    steps: tuple[Step, ...] = ()
