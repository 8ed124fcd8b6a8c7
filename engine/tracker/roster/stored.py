"""What a table keeps of someone's looks."""

from msgspec.structs import asdict

from engine.core.table import State


class Portrait(State, frozen=True):
    """The parts of someone's portrait that have been chosen, each by name."""

    head: str = ""
    robe: str = ""
    hair: str = ""
    skin: str = ""

    def __str__(self) -> str:
        return ", ".join(f"{part} {name}" for part, name in asdict(self).items() if name)


NO_PORTRAIT = Portrait()
