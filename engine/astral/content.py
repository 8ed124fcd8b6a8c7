"""The shape of `content/astral/`."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.core.content_fields import refers_to
from engine.core.reference import Topic
from engine.core.table import State

Stat: TypeAlias = Literal["armor", "power", "technique", "quickness"]
STATS: tuple[Stat, ...] = ("armor", "power", "technique", "quickness")

Positive = Annotated[int, Meta(ge=1)]
Lines = Annotated[tuple[str, ...], Meta(min_length=1)]

_HEAD_START = 30
"""What `head_start` is at a table whose copy of the rules lacks it."""


class RankTable(State, frozen=True, forbid_unknown_fields=True):
    """The Ranks at stake in a duel. `content/astral/rules.toml` explains each number."""

    gap: Positive
    upset: int
    even: int
    expected: int
    monthly: int
    novice_loss: int
    humiliation: int
    protected_below: int
    floor: int


class Rules(State, frozen=True, forbid_unknown_fields=True):
    """The numbers of the game, which a table may house-rule."""

    die: Positive
    starting_rank: Positive
    magic_per_rank: Positive
    least_stat: Positive
    least_technique: Positive
    damage_order: tuple[Stat, Stat, Stat, Stat]
    confuse_needs: int
    confuse_takes: int
    confuse_floor: int
    feint_factor: Positive
    most_bonus: Positive
    ranks: RankTable
    feint_chains: bool = True
    """A Feint bonus is doubled again by the next Feint. The `option` verb sets this for one table."""
    riposte: bool = False
    """The house variant, in which Confuse and Dodge leave a Feint bonus too. `option` sets it."""
    head_start: Annotated[int, Meta(ge=0)] = _HEAD_START

    def format_needed(self) -> int:
        is_printed = self.feint_chains and not self.riposte and self.head_start == _HEAD_START
        return 1 if is_printed else 2

    @property
    def variant(self) -> str:
        """The name of the optional rule in force, or nothing for the printed game."""
        if self.riposte:
            return "Riposte"
        return "" if self.feint_chains else "No Feint chains"

    def least(self, stat: Stat) -> int:
        """Return the fewest points that a build may give a Stat."""
        return self.least_technique if stat == "technique" else self.least_stat

    @property
    def least_magic(self) -> int:
        """The Magic Points that the smallest legal build takes."""
        return sum(self.least(stat) for stat in STATS)


class Preset(Struct, frozen=True, forbid_unknown_fields=True):
    """A ready-made build. `shares` are proportions, and a challenger names `announces` with Technique."""

    name: str
    about: str
    shares: dict[Stat, Positive]
    announces: Stat


class PlayingStyle(State, frozen=True, forbid_unknown_fields=True):
    """How the computer plays a wizard. `blur`, `likes` and `habit` are in points of winning chance."""

    name: str
    about: str
    depth: Annotated[int, Meta(ge=1, le=3)]
    blur: Annotated[float, Meta(ge=0, le=100)] = 0
    likes: dict[str, float] = {}
    overlooks: dict[str, float] = {}
    shares: dict[Stat, Positive] = {}
    habit: float = 0

    @property
    def reads_foes(self) -> bool:
        """Whether it learns a foe's habits and plays against them, as only the deepest search does."""
        return self.depth == 3


class Rival(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the computer's named wizards: a level, with a style of their own on top."""

    name: str
    about: str
    rank: Positive
    level: Annotated[str, refers_to("levels")]
    likes: dict[str, float] = {}
    shares: dict[Stat, Positive] = {}
    habit: float = 0


class Tradition(Struct, frozen=True, forbid_unknown_fields=True):
    """A school of magic. `followers` are the names that are always dealt it."""

    name: str
    about: str
    followers: tuple[str, ...] = ()


class Traditions(Struct, frozen=True, forbid_unknown_fields=True):
    """Every tradition, by id. Homebrew cannot add one, since each needs its own figure and tale."""

    known: dict[str, Tradition]


class Imagery(Struct, frozen=True, forbid_unknown_fields=True):
    """A tradition's words for the blanks in a line of tale, and whole lines of its own by moment."""

    bolt: Lines
    ward: Lines
    mist: Lines
    guise: Lines
    shape: Lines
    moments: dict[str, Lines]


class Voice(Struct, frozen=True, forbid_unknown_fields=True):
    """What one of the computer's rivals says, and the short name that the tale calls them by."""

    called: str
    start: Lines
    strikes: Lines
    struck: Lines
    wins: Lines
    loses: Lines
    draws: Lines


class Tale(Struct, frozen=True, forbid_unknown_fields=True):
    """The lines in which duels are told: by moment, by tradition's id and by rival's id."""

    moments: dict[str, Lines]
    traditions: dict[str, Imagery]
    voices: dict[str, Voice]


class AstralContent(Struct, frozen=True):
    rules: Rules
    presets: dict[str, Preset]
    levels: dict[str, PlayingStyle]
    rivals: dict[str, Rival]
    traditions: Traditions
    tale: Tale
    reference: dict[str, Topic]
