"""One line of a character's sheet."""

from typing import NamedTuple

from engine.core.commands.offer import Offer


class SheetLine(NamedTuple):
    """A labelled value, with its explanation in `about` and what can be done with it in `offers`."""

    section: str
    label: str
    value: str = ""
    about: str = ""
    offers: tuple[Offer, ...] = ()
    printed: bool = True
    """Whether it belongs on paper, where nothing can be offered."""
