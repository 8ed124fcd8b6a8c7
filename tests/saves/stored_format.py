"""Describes everything that a save may hold, one fact a line, without naming any class.

After adding a field, an event or a phrase, run `python -m tests.saves.stored_format` to pin it.
"""

import re
from pathlib import Path
from string import Formatter

import msgspec
from msgspec import inspect

from engine.core.check import Result, Throw
from engine.core.events import COMMON_EVENTS
from engine.core.seating.events import SEAT_EVENTS
from engine.empress.magic.vocabulary import Form, Outcome, SpellTable, Summons
from engine.games import TITLES, load_game
from engine.tracker.events import Seen
from saves.store.records import Checkpoint, Header, Record

GOLDEN = Path(__file__).with_name("stored_format.txt")
ENGINE = Path(__file__).parents[2] / "engine"

# The fields of an event, which a phrase may use beside its facts.
NOT_FACTS = {"who", "whom", "roll", "result", "total"}
FACT_READ = re.compile(r'\.facts(?:\.get\(|\[)"(\w+)"|"(\w+)" in [\w.]+\.facts')

# These are large and are stored in many places, so each is described once, under this name.
SHARED = {Form: "spell form", Outcome: "spell outcome", SpellTable: "spell table", Summons: "spell summons"}


def describe_type(path, kind):
    """Yield a line for `kind` at `path`, and for everything inside it."""
    if isinstance(kind, inspect.Metadata):
        yield from describe_type(path, kind.type)
    elif isinstance(kind, inspect.UnionType):
        for member in kind.types:
            yield from describe_type(path, member)
    elif isinstance(kind, inspect.StructType) and kind.cls in SHARED and path != SHARED[kind.cls]:
        yield f"{path} may be a {SHARED[kind.cls]}"
        yield from describe_type(SHARED[kind.cls], kind)
    elif isinstance(kind, inspect.StructType | inspect.NamedTupleType):
        for field in kind.fields:
            yield f"{path}.{field.encode_name} {describe_default(field)}"
            yield from describe_type(f"{path}.{field.encode_name}", field.type)
    elif isinstance(kind, inspect.DictType):
        if not isinstance(kind.key_type, inspect.StrType):
            yield from describe_type(f"{path}{{key}}", kind.key_type)
        yield from describe_type(f"{path}{{}}", kind.value_type)
    elif isinstance(kind, inspect.CollectionType):
        yield from describe_type(f"{path}[]", kind.item_type)
    elif isinstance(kind, inspect.TupleType):
        for place, item in enumerate(kind.item_types):
            yield from describe_type(f"{path}[{place}]", item)
    elif isinstance(kind, inspect.LiteralType):
        for value in kind.values:
            yield f"{path} may be {value!r}"
    else:
        yield f"{path} may be any {type(kind).__name__.removesuffix('Type').lower()}"


def describe_default(field):
    if field.required:
        return "is required"
    default = field.default
    if default is msgspec.NODEFAULT:
        default = field.default_factory()
    return f"defaults to {msgspec.json.encode(default).decode()}"


def placeholders(phrase):
    texts = (phrase.text, phrase.vague, phrase.own)
    return {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def told_to_players(event_type, key, about_foe):
    """Say which parts of a phrase players are shown, by planting a number in each and looking for it."""
    facts = sorted(placeholders(event_type.PHRASES[key]) - NOT_FACTS)
    planted = {name: 101 + place for place, name in enumerate(["who", "whom", "working", "total", *facts])}
    throw = Throw(str(planted["working"]), (), (), planted["total"])
    event = event_type(
        key,
        Seen("1", str(planted["who"]), foe=about_foe),
        Seen("2", str(planted["whom"])),
        throw,
        Result(throw, 0, True),
        {name: planted[name] for name in facts},
    )
    text = event.for_players()
    if not text:
        return "nothing"
    return ", ".join(["that it happened", *(name for name in planted if str(planted[name]) in text)])


def describe_event(event_type):
    kind = inspect.type_info(event_type)
    path = f"{kind.tag_field} {kind.tag}"
    yield f"{path} is {'a' if event_type.landmark else 'no'} landmark"
    yield from describe_type(path, kind)
    for key, phrase in getattr(event_type, "PHRASES", {}).items():
        facts = ", ".join(sorted(placeholders(phrase) - NOT_FACTS)) or "none"
        yield f"{path} phrase {key!r} needs the facts: {facts}"
        yield f"{path} phrase {key!r} about the party tells players {told_to_players(event_type, key, False)}"
        yield f"{path} phrase {key!r} about a foe tells players {told_to_players(event_type, key, True)}"


def facts_read_back():
    """Find the facts that the rules read from old events, whether or not a phrase prints them."""
    for file in ENGINE.rglob("*.py"):
        for indexed, tested in FACT_READ.findall(file.read_text(encoding="utf-8")):
            yield f"fact {indexed or tested} is read from history"


def describe():
    """Return the set of lines that describe the format as the code now has it."""
    lines = set()
    for name, stored in {"header": Header, "checkpoint": Checkpoint, "record": Record}.items():
        lines.update(describe_type(name, inspect.type_info(stored)))
    event_types = {*COMMON_EVENTS, *SEAT_EVENTS}
    for game in map(load_game, TITLES):
        lines.update(describe_type(f"{game.id} table", inspect.type_info(game.table_type)))
        for file in inspect.type_info(game.content_type).fields:
            # Only files of entries can be homebrew, and so be stored with a table.
            if isinstance(file.type, inspect.DictType):
                lines.update(describe_type(f"{game.id} homebrew.{file.name}", file.type))
        lines.update(f"{game.id} option {option.key} is stored" for option in game.options)
        event_types.update(game.events)
    for event_type in event_types:
        lines.update(describe_event(event_type))
    lines.update(facts_read_back())
    return lines


def pinned():
    return GOLDEN.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    new_lines = sorted(describe() - set(pinned()))
    with GOLDEN.open("a", encoding="utf-8", newline="\n") as golden:
        golden.writelines(f"{line}\n" for line in new_lines)
    print(f"Pinned {len(new_lines)} new lines.")
