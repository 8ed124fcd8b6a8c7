"""Packs of a GM's own content. A table keeps its copy of each, so that it never depends on their files."""

from collections.abc import Iterator, Mapping
from typing import Annotated, TypeVar, get_args, get_origin

from msgspec import Struct, convert, structs, to_builtins

from engine.core.commands.kinds import Kind, YesNo
from engine.core.commands.verb import Outcome, Verbs
from engine.core.context import Context
from engine.core.events import PackSwitched
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.core.table import Pack, Table
from engine.core.text import hyphenated
from engine.refusal import Illegal

verb = Verbs()

LEFTOVERS = ""
"""The name of the pack of entries that have left their own pack, and that the table still refers to."""

SameContent = TypeVar("SameContent", bound=Struct)


def entry_types(content_type: type[Struct]) -> dict[str, type[Struct]]:
    """Return the type of an entry, by the name of each content file that holds entries."""
    files = structs.fields(content_type)
    return {file.name: get_args(file.type)[1] for file in files if get_origin(file.type) in (dict, Mapping)}


def merged(content: SameContent, packs: Mapping[str, Pack]) -> SameContent:
    """Lay packs over a game's content. Where they disagree, the last by name wins."""
    types = entry_types(type(content))
    for name in sorted(packs):
        for file, entries in packs[name].items():
            own = {key: convert(entries[key], types[file]) for key in sorted(entries)}
            content = structs.replace(content, **{file: {**getattr(content, file), **own}})
    return content


def enabled(table: Table) -> list[str]:
    """List the names of the packs in use at a table."""
    return sorted(table.packs.keys() - {LEFTOVERS})


def with_pack(table: Table, ctx: Context, name: str, pack: Pack | None) -> Table:
    """Return the table with this copy of the named pack in use, or with None no longer using it."""
    packs = {other: copy for other, copy in table.packs.items() if other not in (LEFTOVERS, name)}
    if pack is not None:
        packs[name] = pack
    if leftovers := _leftovers(table, merged(ctx.packs.installed, packs)):
        packs[LEFTOVERS] = leftovers
    return ctx.game.with_content(table.but(packs=packs), merged(ctx.packs.installed, packs))


def _leftovers(table: Table, new_content: Struct) -> Pack:
    """Gather the table's homebrew entries that `new_content` lacks, and that the table still refers to."""
    missing = [
        (file, key, entry)
        for pack in table.packs.values()
        for file, entries in pack.items()
        for key, entry in entries.items()
        if key not in getattr(new_content, file)
    ]
    mentioned = set(_possible_ids(to_builtins(table.but(packs={}))))
    leftovers: Pack = {}
    # An entry that is kept may refer to others, which are then kept too.
    while needed := [(file, key, entry) for file, key, entry in missing if key in mentioned]:
        for file, key, entry in needed:
            missing.remove((file, key, entry))
            leftovers.setdefault(file, {})[key] = entry
            mentioned.update(_possible_ids(entry))
    return leftovers


def _possible_ids(data: object) -> Iterator[str]:
    """Yield every string in plain data, spelled as an id."""
    if isinstance(data, str):
        yield hyphenated(data)
    elif isinstance(data, dict):
        yield from _possible_ids([*data.keys(), *data.values()])
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _possible_ids(item)


def _changed_entries(old: Pack, new: Pack) -> Iterator[str]:
    for file, entries in new.items():
        for key, entry in entries.items():
            if entry != old.get(file, {}).get(key):
                yield entry["name"]


class PackName(Kind[str]):
    shape = "PACK"

    def choices(self, scope: Scope) -> list[str]:
        return sorted({*scope.packs.names(), *enabled(scope.table)})

    def value(self, text: str, scope: Scope) -> str:
        return find(text, [(name, hyphenated(name), name) for name in self.choices(scope)], "homebrew pack")


@verb("Homebrew")
def homebrew(
    table: Table,
    ctx: Context,
    pack: Annotated[str, PackName(), "Pack"],
    on: Annotated[bool, YesNo(), "In use here"] = True,
) -> Outcome:
    """Use one of your homebrew packs at this table, or stop. The table keeps a copy, and follows your
    edits.
    """
    old = table.packs.get(pack)
    new = ctx.packs.read(pack) if on else None
    if new == old:
        raise Illegal(f"{pack} is in use, as it now stands." if on else f"{pack} is not in use here.")
    if on:
        ctx.remarks += ctx.packs.remarks(pack)
    changed = tuple(_changed_entries(old or {}, new or {}))
    return with_pack(table, ctx, pack, new), [PackSwitched(pack, on, changed)]
