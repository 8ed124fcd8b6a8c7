"""Packs of a GM's own content. A table keeps its copy of each, so that it never depends on their files."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, get_args, get_origin

from msgspec import convert, structs, to_builtins

from engine.core.commands.kinds import Kind, YesNo
from engine.core.commands.verb import Outcome, Verbs
from engine.core.context import Context
from engine.core.events import PackSwitched
from engine.core.lookup import find
from engine.core.table import Pack, T, Table
from engine.core.text import hyphenated
from engine.refusal import Illegal

verb = Verbs()

KEPT = ""
"""The pack of entries that have left their own, and that the table still names."""


def entry_types(content_type: type) -> dict[str, Any]:
    """By the name of each file that holds entries."""
    return {
        one.name: get_args(one.type)[1]
        for one in structs.fields(content_type)
        if get_origin(one.type) is dict
    }


def merged(content: Any, packs: Mapping[str, Pack]) -> Any:
    """Where packs disagree, the last by name wins."""
    types = entry_types(type(content))
    for _, pack in sorted(packs.items()):
        files = {
            file: getattr(content, file)
            | {key: convert(one, types[file]) for key, one in sorted(entries.items())}
            for file, entries in pack.items()
        }
        content = structs.replace(content, **files)
    return content


def _words(tree: Any) -> Iterator[str]:
    if isinstance(tree, str):
        yield hyphenated(tree)
    elif isinstance(tree, dict | list | tuple):
        for part in (*tree, *tree.values()) if isinstance(tree, dict) else tree:
            yield from _words(part)


def _still_named(table: Table[Any], packs: Mapping[str, Pack], base: Any) -> Pack:
    named, kept = set(_words(to_builtins(table.but(packs={})))), Pack()
    present = merged(base, packs)
    gone = [
        (file, key, entry)
        for pack in table.packs.values()
        for file, entries in pack.items()
        for key, entry in entries.items()
        if key not in getattr(present, file)
    ]
    while needed := [one for one in gone if one[1] in named]:
        gone = [one for one in gone if one not in needed]
        for file, key, entry in needed:
            kept.setdefault(file, {})[key] = entry
            named |= set(_words(entry))
    return kept


def with_pack(table: T, ctx: Context, name: str, pack: Pack | None) -> T:
    packs = {key: one for key, one in table.packs.items() if key not in (KEPT, name)}
    packs |= {} if pack is None else {name: pack}
    if kept := _still_named(table, packs, ctx.packs.installed):
        packs[KEPT] = kept
    updated: T = ctx.game.take_up(table.but(packs=packs), merged(ctx.packs.installed, packs))
    return updated


def enabled(table: Table[Any]) -> list[str]:
    return sorted(table.packs.keys() - {KEPT})


class PackName(Kind):
    shape = "PACK"

    def choices(self, table: Table[Any], ctx: Context) -> list[str]:
        return sorted({*ctx.packs.names(), *enabled(table)})

    def value(self, text: str, table: Table[Any], ctx: Context) -> str:
        return find(text, [(one, hyphenated(one), one) for one in self.choices(table, ctx)], "homebrew pack")


def _names(entries: Iterable[Mapping[str, Any]]) -> tuple[str, ...]:
    return tuple(entry["name"] for entry in entries)


@verb("Homebrew")
def homebrew(
    table: T,
    ctx: Context,
    pack: Annotated[str, PackName(), "Pack"],
    on: Annotated[bool, YesNo(), "In use here"] = True,
) -> Outcome[T]:
    """Use one of your homebrew packs at this table, or stop. The table keeps a copy, and follows your
    edits.
    """
    had, fresh = table.packs.get(pack), ctx.packs.read(pack) if on else None
    if fresh == had:
        raise Illegal(f"{pack} is {'in use, as it now stands' if on else 'not in use here'}.")
    changed = (
        entry
        for file, entries in (fresh or {}).items()
        for key, entry in entries.items()
        if entry != (had or {}).get(file, {}).get(key)
    )
    return with_pack(table, ctx, pack, fresh), [PackSwitched(pack, on, _names(changed))]
