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

FORMS = {"dice": ["0", "d4", "2d6!", "-3", ""], "time": ["1r", "2h", "1s", ""]}
FORMS["damage"] = FORMS["hit points"] = [*FORMS["dice"], "2-8", "9/9", "7 (2d6)"]
FORMS["amount"] = [*FORMS["damage"], "d4 per level", "1 - level", "d6 per 2 levels, at most 3d6"]
FORMS["lasts"] = [*FORMS["time"], "d4 turns", "1r per 9 levels", "until dawn", "concentration", "permanent"]
FORMS["range"] = ["", "touch", "60 + 10 per level"]
USES_OF_AN_ENTRY = [
    "give {who} oddity",
    "cast {who} oddity Post",
    "attack {who} Post",
    "add oddity",
    "attack oddity {who}",
    "effect {who} oddity",
    "trait {who} oddity",
    "mark {who} oddity",
    "disorder {who} oddity",
    "trial {who} oddity",
    "afflict {who} oddity",
    "cast {who} oddity Post blood=yes",
    "advance {who} talent oddity",
    "hazard {who} oddity",
    "use {who} oddity",
    "attack {who} Post",
    "attack Post {who}",
    "wait 2d",
]


def value_of(kind, random):
    """Make up a value of the right type, often at an edge."""
    match kind:
        case inspect.Metadata():
            if "form" in kind.extra:
                return random.choice(FORMS[kind.extra["form"]])
            return value_of(kind.type, random)
        case inspect.UnionType():
            return value_of(kind.types[0], random)
        case inspect.StructType():
            return {
                field.name: value_of(field.type, random)
                for field in kind.fields
                if field.required or random.random() < 0.25
            }
        case inspect.DictType():
            return {str(value_of(kind.key_type, random)): value_of(kind.value_type, random)}
        case inspect.VarTupleType():
            return [value_of(kind.item_type, random) for _ in range(random.randint(0, 2))]
        case inspect.TupleType():
            return [value_of(item, random) for item in kind.item_types]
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
        agenda(gm.table, gm.session.context())
        roster = gm.table.roster()
        for who in roster[2:3] + roster[-1:]:
            assert gm.card(who) and gm.sheet(who)


def undo_back_to(gm, head):
    while gm.session.past.links.head != head:
        gm.do("undo")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_any_entry_that_passes_the_check_can_be_played(game, seed):
    random = Random(seed)
    used = 0
    with sample_of(game) as gm:
        gm.do("add Post hp=999")
        start = gm.session.past.links.head
        who = gm.table.roster()[2].name
        uses = [use for use in USES_OF_AN_ENTRY if use.split()[0] in gm.session.game.verbs]
        lines = [f"{use.format(who=who)} force=yes" for use in uses]
        types = entry_types(gm.session.game.content_type)
        for _ in range(25):
            file = random.choice([name for name in types if name != "reference"])
            model = random.choice(list(getattr(gm.session.content, file).values()))
            entry = changed(to_plain_data(model), types[file], random)
            print(file, entry)
            with suppress(Refusal):
                gm.session.packs.write("odd", file, tomli_w.dumps({"oddity": entry | {"name": "oddity"}}))
                gm.do("homebrew odd")
                used += 1
                try_out(gm, lines)
            undo_back_to(gm, start)
            (gm.session.packs.folder / "odd" / f"{file}.toml").unlink(missing_ok=True)
    assert used > 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_any_character_file_that_passes_the_check_can_be_played(game, seed, tmp_path):
    random = Random(seed)
    used = 0
    with sample_of(game) as gm:
        start = gm.session.past.links.head
        for _ in range(40):
            model = random.choice(gm.table.roster())
            tree = changed(to_builtins(model), gm.session.game.character_type, random)
            print(tree)
            (tmp_path / "who.toml").write_text(tomli_w.dumps({"game": game, "character": tree}))
            with suppress(Refusal):
                import_file(gm.session, tmp_path / "who.toml", name="Cy")
                used += 1
                other = gm.table.roster()[0].name
                attacks = [spell("attack", "Cy", other), spell("attack", other, "Cy")]
                try_out(gm, [*attacks, "fight", "next", "end", "wait 8d", "sleep"])
            undo_back_to(gm, start)
    assert used > 5
