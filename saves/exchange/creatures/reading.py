"""Finds the creatures in a JSON or Markdown file, as entries of a game's bestiary."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.core.game import Game
from engine.core.table import MAX_CHARACTERS
from engine.core.text import hyphenated
from engine.generic.state import GenericMonster
from engine.refusal import Malformed
from engine.tracker.adventure.current import parsed
from engine.tracker.adventure.markdown.source import front_matter_text, split_front_matter
from engine.tracker.adventure.parsed import Flaw
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.game import Tracker
from engine.tracker.state import MAX_NOTES, Monster
from engine.words import cited
from saves.exchange import formats
from saves.exchange.creatures import fantasy_statblocks, five_e_bits, improved_initiative
from saves.exchange.creatures.draft import Draft
from saves.exchange.creatures.values import fields, items, name_of, one_line
from saves.exchange.report import Report

_Reader = Callable[[dict[str, Any], Draft], None]


@dataclass
class Found:
    """The creatures of a file. `kind` says what the file is, and `flaws` why any block was not read."""

    kind: str
    monsters: list[Monster] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    flaws: list[Flaw] = field(default_factory=list)

    def add(self, name: str, entry: dict[str, Any], read: _Reader, game: Game) -> None:
        draft = Draft(name, self.report)
        try:
            read(entry, draft)
            self.monsters.append(_for_game(draft.monster(), game, self.report))
        except ValueError as fault:
            raise Malformed(f"{cited(name)} cannot be read. {fault}") from None


def _for_game(block: GenericMonster, game: Game, report: Report) -> Monster:
    """Fit a stat block to a game with rules of its own, where all but the plain numbers become notes."""
    if game.monster_type is GenericMonster:
        return block
    assert isinstance(game, Tracker)
    report.say(game.roster.d20_reading)
    report.say("The attack that it makes most stands for all. Its actions and traits are notes on its card.")
    numbers = {"defense": block.defense, "attack": block.attack, "init_bonus": block.init_bonus}
    values = {"hp": block.hp, "damage": block.damage, "attacks": block.attacks}
    monster: Monster = game.roster.improvise_with(block.name, values | game.roster.from_d20(numbers))
    lists = {
        "Abilities": [f"{name} {score}" for name, score in block.abilities.items()],
        "Saves": [f"{name} {bonus:+}" for name, bonus in block.saves.items()],
        "Skills": [f"{name} {bonus:+}" for name, bonus in block.skills.items()],
        "Resists": list(block.resists),
        "Immune": list(block.immune),
        "Vulnerable": list(block.vulnerable),
    }
    notes = []
    for action in block.actions:
        limit = f" (recharge {action.recharge})" if action.recharge else ""
        limit += f" (uses: {action.uses})" if action.uses else ""
        notes.append(f"{action.name}{limit}: {action.text}")
    notes += [f"{label}: {', '.join(parts)}" for label, parts in lists.items() if parts]
    notes += [f"{trait.name}: {trait.text}" for trait in block.traits]
    return monster.but(
        about=block.about, counters=block.counters, notes=tuple(map(one_line, notes))[:MAX_NOTES]
    )


def in_json(text: str, file: str, game: Game) -> Found:
    try:
        tree = json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise formats.refusal(file, "several JSON documents in one file") from None
        raise Malformed(f"{file} is JSON with a fault at line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise Malformed(f"{file} is JSON that is too deeply nested, or has too long a number.") from None
    entries = [fields(entry) for entry in _entries(tree)]
    if len(entries) > MAX_CHARACTERS:
        raise Malformed(f"{file} has {len(entries):,} entries, and the most is {MAX_CHARACTERS:,}.")
    for kind, reader in (("5e-bits JSON", five_e_bits), ("Improved Initiative's JSON", improved_initiative)):
        if not any(map(reader.is_creature, entries)):
            continue
        found = Found(kind)
        for number, entry in enumerate(entries, 1):
            name = name_of(entry.get("name", entry.get("Name")))
            if not reader.is_creature(entry):
                found.report.say("It is no creature, and was left out.", name or f"Entry {number}")
            elif name or len(entries) == 1:
                # Improved Initiative's editor leaves the name out of a creature's JSON.
                found.add(name or name_of(file.rpartition(".")[0]) or "Creature", entry, reader.read, game)
            else:
                found.report.say("It has no name, and was left out.", f"Entry {number}")
        return found
    raise formats.refusal(file, _other_json(tree))


def _entries(tree: object) -> list[Any]:
    if not isinstance(tree, dict):
        return items(tree)
    if five_e_bits.is_creature(tree) or improved_initiative.is_creature(tree):
        return [tree]
    wrapped = tree.get("results") or tree.get("monsters") or tree.get("StatBlock")
    return improved_initiative.in_export(tree) or items(wrapped) or list(tree.values())


def _other_json(tree: object) -> str:
    first = fields(next(iter(items(tree)), None))
    if "monster" in first:
        return "JSON in the form of 5etools"
    if "system" in first or "prototypeToken" in first:
        return "JSON in the form of Foundry VTT"
    return "JSON of another kind"


def _documents(manuscript: Manuscript, game: Game) -> Iterator[tuple[int, str]]:
    """Yield each stat block's YAML, with the number of the line above it."""
    if split_front_matter(manuscript.text)[0].get("statblock", "").lower() == "true":
        yield 1, front_matter_text(manuscript.text)
    for place in parsed(manuscript, game).sections():
        for block in place.blocks:
            if block.kind == "code" and block.name == "statblock":
                yield block.line, block.text


def in_markdown(manuscript: Manuscript, game: Game) -> Found:
    """Read the stat blocks of a note or an adventure. A faulty one is left out, and listed as a flaw."""
    found = Found("Markdown with stat blocks")
    documents = list(_documents(manuscript, game)) if "statblock" in manuscript.text.lower() else []
    if not documents:
        return found
    if len(documents) > MAX_CHARACTERS:
        found.flaws.append(Flaw(1, f"A file may have at most {MAX_CHARACTERS:,} stat blocks."))
        return found
    # PyYAML is slow to import, and most files have no need of it.
    from saves.exchange.creatures import bounded_yaml

    earlier: dict[str, dict[str, Any]] = {}
    for line, text in documents:
        try:
            tree = bounded_yaml.load(text, line + 1)
            if not isinstance(tree, dict):
                raise Malformed("The stat block has no fields, such as name: and hp:.")
            _read_block(tree, manuscript.name, earlier, found, game)
        except Malformed as fault:
            found.flaws.append(Flaw(line, str(fault)))
    return found


def _read_block(
    tree: dict[str, Any], note: str, earlier: dict[str, dict[str, Any]], found: Found, game: Game
) -> None:
    entry = {key.lower(): value for key, value in (fields(tree.pop("<<", None)) | tree).items()}
    base = name_of(fantasy_statblocks.base_of(entry))
    name = name_of(entry.get("name")) or base or name_of(note) or "Creature"
    if base and hyphenated(base) in earlier and hyphenated(name) == hyphenated(base):
        # The block shows a creature that the file has already given.
        return
    if base and hyphenated(base) not in earlier:
        if "hp" not in entry:
            found.report.say(f"It is drawn from {base}, which is not in the file, and was left out.", name)
            return
        found.report.say(f"It alters {base}, which is not in the file, and has only its own fields.", name)
    entry = fantasy_statblocks.merged(earlier.get(hyphenated(base), {}), entry)
    found.add(name, entry, fantasy_statblocks.read, game)
    earlier[hyphenated(name)] = entry
