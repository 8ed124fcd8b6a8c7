"""Reads a game's TOML files into the structs that its engine declares."""

from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin

import msgspec
import tomli

from engine.core.game import Game
from engine.refusal import Malformed


def text_of(*path: str) -> str:
    return Path(__file__).parent.joinpath(*path).read_text(encoding="utf-8-sig")


@cache
def content_of(game: Game) -> Any:
    fields = msgspec.structs.fields(game.content_type)
    names = {field.name: f"{field.name}.toml" for field in fields}
    return game.content_type(
        **{one.name: read(text_of(game.id, names[one.name]), one.type, names[one.name]) for one in fields}
    )


def read(text: str, kind: Any, source: str) -> Any:
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Malformed(f"{source}: {error}") from None
    if get_origin(kind) is not dict:
        return _converted(data, kind, source)
    # Entry by entry, since msgspec does not say which key held the fault.
    return {key: _converted(entry, get_args(kind)[1], f"{source}, [{key}]") for key, entry in data.items()}


def _converted(data: object, kind: Any, place: str) -> Any:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Malformed(f"{place}: {error}") from None
