import pytest

from saves.library import random_tables


@pytest.fixture
def shelve():
    """Write a file into the library, and return its path."""

    def write(name, text):
        path = random_tables.folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def markdown(name, dice, *rows):
    """Write a table under a heading. Its first row is on line 4."""
    return "\n".join(
        [f"### {name}", f"| {dice} | Result |", "|---|---|", *(f"| {row} |" for row in rows), "", ""]
    )
