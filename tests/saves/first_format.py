"""Finds whatever in stored data the first release does not know, by the lines that pin format 1."""

import re
from ast import literal_eval
from collections import defaultdict
from functools import cache

from tests.saves.stored_format import pinned

FORMAT_1_LINES = 5904

FIELD = re.compile(r"(.+?)\.(\w+) (?:is required|defaults to .*)")
VALUE = re.compile(r"(.+?) may be (.+)")
PHRASE = re.compile(r"(.+?) phrase (.+) needs the facts: .+")
OPTION = re.compile(r"(\w+) option (.+) is stored")
EVENT = re.compile(r"(event \w+) is (?:a|no) landmark")


class FirstFormat:
    """Each `new_in_` method yields a line for every key, tag, phrase or value that format 1 lacks."""

    def __init__(self):
        self.fields = defaultdict(set)
        self.values = defaultdict(set)
        self.phrases = set()
        self.options = set()
        self.events = set()
        for line in pinned()[:FORMAT_1_LINES]:
            if found := FIELD.fullmatch(line):
                self.fields[found[1]].add(found[2])
            elif found := VALUE.fullmatch(line):
                self.values[found[1]].add(found[2])
            elif found := PHRASE.fullmatch(line):
                self.phrases.add((found[1], literal_eval(found[2])))
            elif found := OPTION.fullmatch(line):
                self.options.add((found[1], found[2]))
            elif found := EVENT.fullmatch(line):
                self.events.add(found[1])

    def new_in_record(self, game, record):
        yield from self.new_in("record", record)
        yield from self.new_in_table(game, record.get("after", {}))
        for event in record.get("events", ()):
            yield from self.new_in_event(event)

    def new_in_table(self, game, table):
        yield from self.new_in(f"{game} table", table)
        for option in table.get("options", {}):
            if (game, option) not in self.options:
                yield f"{game} option {option}"
        for pack in table.get("packs", {}).values():
            for file, entries in pack.items():
                yield from self.new_in(f"{game} homebrew.{file}", entries)

    def new_in_event(self, event):
        fields = dict(event)
        path = f"event {fields.pop('event')}"
        if path not in self.events:
            yield path
            return
        yield from self.new_in(path, fields)
        has_phrase = "facts" in self.fields[path]
        if has_phrase and (path, fields["what"]) not in self.phrases:
            yield f"{path} phrase {fields['what']!r}"

    def new_in(self, path, stored):
        if "any any" in self.values[path]:
            return
        if isinstance(stored, dict):
            yield from self._new_in_mapping(path, stored)
        elif isinstance(stored, list | tuple):
            yield from self._new_in_list(path, stored)
        elif not self._allows(path, stored):
            yield f"{path} = {stored!r}"

    def _new_in_mapping(self, path, stored):
        for key, value in stored.items():
            if key in self.fields[path]:
                yield from self.new_in(f"{path}.{key}", value)
            elif self.fields[path]:
                yield f"{path}.{key}"
            elif self.values[f"{path}{{key}}"] and not self._allows(f"{path}{{key}}", key):
                yield f"{path} key {key!r}"
            else:
                yield from self.new_in(f"{path}{{}}", value)

    def _new_in_list(self, path, stored):
        if self.fields[path]:
            # A named tuple. The lines name its fields, but not their order.
            if len(stored) > len(self.fields[path]):
                yield f"{path} with {len(stored)} fields"
            return
        for place, item in enumerate(stored):
            fixed = f"{path}[{place}]"
            is_fixed = self.values[fixed] or self.fields[fixed]
            yield from self.new_in(fixed if is_fixed else f"{path}[]", item)

    def _allows(self, path, value):
        kinds = {repr(value), f"any {type(value).__name__.removesuffix('Type').lower()}"}
        if isinstance(value, str):
            kinds.add("any date")
        if isinstance(value, int):
            kinds.add("any float")
        return bool(kinds & self.values[path])


@cache
def first_format():
    return FirstFormat()
