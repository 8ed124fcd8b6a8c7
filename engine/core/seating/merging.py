"""Makes a change to a table that differs from the one on which the change was first made."""

from typing import Any

from msgspec import Struct, structs

from engine.core.table import SameTable

_ABSENT = object()


def merged(before: SameTable, after: SameTable, onto: SameTable) -> tuple[SameTable, bool]:
    """Change `onto` as `before` was changed into `after`, and say whether the two differences clashed.

    Where they clash the value in `after` stands, but a change to something that `onto` lacks is left out.
    """
    merge = _Merge()
    return merge.value(before, after, onto), merge.clashed


class _Merge:
    def __init__(self) -> None:
        self.clashed = False

    def value(self, before: Any, after: Any, onto: Any) -> Any:
        if after == before:
            return onto
        if onto == before:
            return after
        alike = type(before) is type(after) is type(onto)
        if alike and isinstance(onto, Struct):
            sides = (structs.asdict(side) for side in (before, after, onto))
            return structs.replace(onto, **self._entries(*sides))
        if alike and isinstance(onto, dict):
            return self._entries(before, after, onto)
        self.clashed = True
        if alike and type(onto) is tuple:
            kept = [item for item in onto if item in after or item not in before]
            return (*kept, *(item for item in after if item not in before and item not in onto))
        return _ABSENT if onto is _ABSENT else after

    def _entries(self, before: dict[Any, Any], after: dict[Any, Any], onto: dict[Any, Any]) -> dict[Any, Any]:
        values = {
            key: self.value(*(side.get(key, _ABSENT) for side in (before, after, onto)))
            for key in onto | after | before
        }
        return {key: value for key, value in values.items() if value is not _ABSENT}
