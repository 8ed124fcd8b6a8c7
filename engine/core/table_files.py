"""The files of random tables that a command may roll on, as they are handed to the engine."""

from typing import NamedTuple


class TableFile(NamedTuple):
    """A Markdown or CSV file. Its `name` is its path within the library, with its ending."""

    name: str
    text: str
    house: bool = False
    """It is one of those that come with the program."""
    fault: str = ""
    """Why it could not be read, if it could not."""
