"""A change to a table as two sparse trees: the fields as they were, and as they became.

A key in one tree only was added or removed. Swapping the trees undoes the change.
"""

from typing import Any, TypeAlias

Tree: TypeAlias = dict[str, Any]


def difference(old: Tree, new: Tree) -> tuple[Tree, Tree]:
    before = {key: value for key, value in old.items() if key not in new}
    after = {key: value for key, value in new.items() if key not in old}
    for key, value in old.items():
        if key in new and new[key] != value:
            nested = isinstance(value, dict) and isinstance(new[key], dict)
            before[key], after[key] = difference(value, new[key]) if nested else (value, new[key])
    return before, after


def patched(tree: Tree, before: Tree, after: Tree) -> Tree:
    result = {key: value for key, value in tree.items() if key in after or key not in before}
    for key, value in after.items():
        nested = isinstance(value, dict) and isinstance(before.get(key), dict)
        result[key] = patched(tree.get(key, {}), before[key], value) if nested else value
    return result
