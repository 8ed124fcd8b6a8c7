"""Whatever the checker lets through, the table can play and show."""

import os
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
import tomli_w
from msgspec import inspect, to_builtins

from content.packs import to_plain_data
from engine.core.commands.grammar import spell
from engine.core.homebrew import entry_types
from engine.refusal import Refusal
from engine.tracker.time.verbs import agenda
from saves.exchange.importing import import_file
from tests.player import sample_of

SEEDS = range(int(os.environ.get("FILE_SEEDS", "1")))


def value_of(kind, random):
    """Of the right type, and often at an edge."""
    match kind:
        case inspect.Metadata():
            forms = {"dice": ["0", "d4", "2d6!", "-3", ""], "time": ["1r", "2h", "1s", ""]}
            return (
                random.choice(forms[kind.extra["form"]])
                if "form" in kind.extra
                else value_of(kind.type, random)
            )
        case inspect.UnionType():
            return value_of(kind.types[0], random)
        case inspect.StructType():
            return {
                one.name: value_of(one.type, random)
                for one in kind.fields
                if one.required or random.random() < 0.25
            }
        case inspect.DictType():
            return {str(value_of(kind.key_type, random)): value_of(kind.value_type, random)}
        case inspect.VarTupleType():
            return [value_of(kind.item_type, random) for _ in range(random.randint(0, 2))]
        case inspect.TupleType():
            return [value_of(one, random) for one in kind.item_types]
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.IntType():
            return random.choice([0, 0, 1, 2, 6, -1, 99])
        case inspect.BoolType():
            return random.random() < 0.7
    return random.choice(["odd", "stealth", "swords", "1", ""])


def changed(tree, kind, random):
    tree = deepcopy(tree)
    for field in random.sample(inspect.type_info(kind).fields, 2):
        if field.name != "name":
            tree[field.name] = value_of(field.type, random)
    return tree


def try_out(gm, lines):
    for line in lines:
        print(line)
        with suppress(Refusal):
            gm.do(line)
        table, ctx = gm.table, gm.session.context()
        agenda(table, ctx)
        for who in table.roster()[2:3] + table.roster()[-1:]:
            assert gm.card(who) and gm.sheet(who)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_any_entry_that_passes_the_check_can_be_played(game, seed):
    random, used = Random(seed), 0
    with sample_of(game) as gm:
        gm.do("add Post hp=999")
        who, types, start = (
            gm.table.roster()[2].name,
            entry_types(gm.session.game.content_type),
            gm.session.past.links.head,
        )
        for _ in range(25):
            file = random.choice([one for one in types if one != "reference"])
            entry = changed(
                to_plain_data(random.choice(list(getattr(gm.session.content, file).values()))),
                types[file],
                random,
            )
            print(file, entry)
            with suppress(Refusal):
                gm.session.packs.write("odd", file, tomli_w.dumps({"oddity": entry | {"name": "oddity"}}))
                gm.do("homebrew odd")
                used += 1
                ways = [
                    "give {} oddity",
                    "cast {} oddity Post",
                    "attack {} Post",
                    "add oddity",
                    "attack oddity {}",
                    "effect {} oddity",
                ]
                ways += [
                    "trait {} oddity",
                    "mark {} oddity",
                    "disorder {} oddity",
                    "trial {} oddity",
                    "afflict {} oddity",
                    "cast {} oddity Post blood=yes",
                ]
                ways += [
                    "advance {} talent oddity",
                    "hazard {} oddity",
                    "use {} oddity",
                    "attack {} Post",
                    "attack Post {}",
                    "wait 2d",
                ]
                try_out(
                    gm,
                    [
                        f"{way.format(who)} force=yes"
                        for way in ways
                        if way.split()[0] in gm.session.game.verbs
                    ],
                )
            while gm.session.past.links.head != start:
                gm.do("undo")
            (gm.session.packs.folder / "odd" / f"{file}.toml").unlink(missing_ok=True)
    assert used > 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_any_character_file_that_passes_the_check_can_be_played(game, seed, tmp_path):
    random, used = Random(seed), 0
    with sample_of(game) as gm:
        start = gm.session.past.links.head
        for _ in range(40):
            tree = changed(
                to_builtins(random.choice(gm.table.roster())), gm.session.game.character_type, random
            )
            print(tree)
            (tmp_path / "who.toml").write_text(tomli_w.dumps({"game": game, "character": tree}))
            with suppress(Refusal):
                import_file(gm.session, tmp_path / "who.toml", name="Cy")
                used += 1
                other = gm.table.roster()[0].name
                try_out(
                    gm,
                    [
                        spell("attack", "Cy", other),
                        spell("attack", other, "Cy"),
                        "fight",
                        "next",
                        "end",
                        "wait 8d",
                        "sleep",
                    ],
                )
            while gm.session.past.links.head != start:
                gm.do("undo")
    assert used > 5
