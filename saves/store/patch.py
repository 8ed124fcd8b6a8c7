"""A change to a table as two sparse trees: the fields as they were, and as they became.

A key in one tree only was added or removed. Swapping the trees undoes the change.
"""

from typing import Any, TypeAlias

Tree: TypeAlias = dict[str, Any]
"""Plain data, as TOML holds it."""


def difference(old: Tree, new: Tree) -> tuple[Tree, Tree]:
    """Return the parts of `old` and of `new` that differ."""
    before = {key: value for key, value in old.items() if key not in new}
    after = {key: value for key, value in new.items() if key not in old}
    for key, old_value in old.items():
        if key not in new or new[key] == old_value:
            continue
        new_value = new[key]
        if isinstance(old_value, dict) and isinstance(new_value, dict):
            before[key], after[key] = difference(old_value, new_value)
        else:
            before[key] = old_value
            after[key] = new_value
    return before, after


def patched(tree: Tree, before: Tree, after: Tree) -> Tree:
    """Return a copy of `tree` in which what was `before` has become `after`."""
    result = {key: value for key, value in tree.items() if key in after or key not in before}
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(before.get(key), dict):
            result[key] = patched(tree.get(key, {}), before[key], value)
        else:
            result[key] = value
    return result
