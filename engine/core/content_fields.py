"""What a text field of content must hold, declared on its type so that the checker can tell."""

from typing import Annotated, Any

from msgspec import Meta

DiceField = Annotated[str, Meta(extra={"form": "dice"})]
DiceOrNumber = Annotated[str | int, Meta(extra={"form": "dice"})]
TimeField = Annotated[str, Meta(extra={"form": "time"})]


def naming(*files: str, by_id: bool = False) -> Any:
    """The field names an entry of one of those files; with `by_id`, by its id alone."""
    return Meta(extra={"files": files, "by_id": by_id})
