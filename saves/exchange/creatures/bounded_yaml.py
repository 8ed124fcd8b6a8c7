"""Reads YAML as nothing but text, lists and mappings, within limits."""

from collections.abc import Iterable

import yaml

from content.checking import printable
from engine.refusal import Malformed

MOST_CHARACTERS = 200_000
"""The size of one stat block, with each alias counted as what it stands for."""
_DEEPEST = 20
# A base loader builds no object, whatever the tags say, and leaves "no" and "1:30" as they were written.
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def load(text: str, first_line: int) -> object:
    """Read a document that starts at this line of its file."""
    try:
        if len(text) > MOST_CHARACTERS or _is_too_large(yaml.parse(text, _LOADER)):
            raise Malformed(
                "The stat block is too large, or too deeply nested. "
                f"The most is {MOST_CHARACTERS:,} characters, and {_DEEPEST} levels."
            )
        return yaml.load(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise Malformed(
            f"The stat block is not YAML at line {line}: {printable(str(error.problem)[:200])}. "
            "Text with a colon or a star in it needs quotes."
        ) from None
    except (yaml.YAMLError, ValueError):
        raise Malformed("The stat block holds a character that YAML does not allow.") from None


def _is_too_large(events: Iterable[yaml.Event]) -> bool:
    """Measure a document as it is parsed, since a few lines of aliases can stand for gigabytes."""
    size = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in events:
        if isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            size += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        if size > MOST_CHARACTERS or len(opened) > _DEEPEST:
            return True
    return False
