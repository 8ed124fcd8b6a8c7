"""What a text field of content must hold, declared on its type so that the checker can tell."""

from typing import Annotated

from msgspec import Meta

DiceField = Annotated[str, Meta(extra={"form": "dice"})]
DiceOrNumber = Annotated[str | int, Meta(extra={"form": "dice"})]
DamageField = Annotated[str, Meta(extra={"form": "damage"})]
"""Damage or healing, which a user's file may give as a book prints it."""
DamageOrNumber = Annotated[str | int, Meta(extra={"form": "damage"})]
HitPointsField = Annotated[str | int, Meta(extra={"form": "hit points"})]
TimeField = Annotated[str, Meta(extra={"form": "time"})]


def refers_to(*files: str, by_id: bool = False) -> Meta:
    """Mark a field as naming an entry in one of these content files. With `by_id`, only its id will do."""
    return Meta(extra={"files": files, "by_id": by_id})
