"""A mangled file of any format is refused and changes nothing, or it is taken and can be played."""

import io
import json
from contextlib import suppress
from random import Random
from zipfile import ZipFile

import pytest

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from saves.exchange import adventures, bundle, characters, checks, importing, previews
from saves.library import random_tables, samples
from saves.playthrough import Playthrough
from saves.session import Session
from tests.engine.tracker.maps.samples import BARROW
from tests.player import Player, sample_of
from tests.saves.exchange.mangling import MANGLINGS, SEEDS, encoded, mangled_bytes, mangled_text, mangled_tree
from tests.saves.exchange.other_files import BLOCK, ELKS, OLD_SCHOOL
from tests.saves.exchange.test_any_file import undo_back_to
from tests.tui.solo.gate import GATE
from tests.tui.tracker.mill import CHECKS, MILL

GM_GAMES = ["generic", "wrm", "empress"]
SHEETS = {
    "old.csv": OLD_SCHOOL,
    "tabs.tsv": OLD_SCHOOL.replace(",", "\t"),
    "own.csv": "name;count;hp;side;init;damage;notes\nAda;1;12;party;3;d8+1;Tall\nRat;3;d4;foes;;1-3;\n",
    "bestiary.toml": '[rat]\nname = "Marsh rat"\nhp = "2d4"\nabout = "It bites."\n[newt]\nhp = 3\n',
}
RANDOM_TABLES = {
    "omens.md": "# Omens\n\n| d6 | Omen |\n|---|---|\n| 1-3 | 2d4 `add Crow x2` |\n| 4-6 | [[Omens]] |\n",
    "omens.csv": "d6,Omen\n1-3,2d4 crows `add Crow x2`\n4-5,[[Omens]]\n6,Rain\n",
}


def attempt(gm, line):
    print(line)
    before = gm.table
    try:
        gm.do(line)
    except Refusal:
        assert gm.table == before


def any_mangling(name, text, random):
    if name.endswith(".json") and random.random() < 0.5:
        return json.dumps(mangled_tree(json.loads(text), random)).encode()
    return encoded(mangled_text(text, random, random.randint(1, 3)), random)


def check_and_import(gm, path, to_bestiary):
    """Check a file, preview it and import it. Say whether it was taken."""
    before = gm.table
    with suppress(Refusal):
        checks.check(path, gm.session.game.id)
    with suppress(Refusal):
        source = importing.read_source(gm.session.game, path)
        previews.Preview(gm.session, source, to_bestiary).words().encode()
    assert gm.table == before
    try:
        importing.import_file(gm.session, path, to_bestiary).text.encode()
    except Refusal as refusal:
        assert str(refusal).encode() and gm.table == before
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["astral", *GM_GAMES])
def test_mangled_imports(game, seed, tmp_path):
    random = Random(f"{game} {seed}")
    with sample_of(game) as gm:
        start = gm.session.past.links.head
        known = gm.table.characters
        first = gm.table.roster()[0]
        files = {"who.toml": characters.to_toml(gm.session.game, gm.table, first.but(name="Zed"))}
        files |= {"wizards.csv": "name,rank,magic\nZed,34,150\n"} if game == "astral" else SHEETS | ELKS
        taken = 0
        for _ in range(3 * MANGLINGS):
            name = random.choice(["who.toml", *files])
            path = tmp_path / name
            path.write_bytes(any_mangling(name, files[name], random))
            print(name, path.read_bytes()[:3_000])
            taken += check_and_import(gm, path, to_bestiary=random.random() < 0.15)
            for who in [who for who in gm.table.roster() if who.id not in known][:2]:
                if game != "astral":
                    assert gm.card(who) and gm.sheet(who)
                    attempt(gm, spell("attack", who.name, first.name))
                    attempt(gm, spell("attack", first.name, who.name))
                gm.session.view("spectator")
                characters.to_toml(gm.session.game, gm.table, who).encode()
            undo_back_to(gm, start)
        assert taken
        gm.reopen()
        assert not gm.listing.flaws()


@pytest.mark.parametrize("seed", SEEDS)
def test_mangled_random_tables(seed):
    random = Random(seed)
    random_tables.folder().mkdir(parents=True)
    with Player("generic") as gm:
        for _ in range(MANGLINGS):
            name = random.choice(list(RANDOM_TABLES))
            path = random_tables.folder() / name
            path.write_bytes(any_mangling(name, RANDOM_TABLES[name], random))
            print(path.read_bytes()[:3_000])
            with suppress(Refusal):
                checks.check(path, "generic")
            attempt(gm, "roll-on omens run=yes")
            path.unlink()


def repacked(packed, random):
    """Return a pack with one of its parts mangled, or with a byte of the zip itself spoilt."""
    if random.random() < 0.4:
        return mangled_bytes(packed, random)
    data = io.BytesIO()
    with ZipFile(io.BytesIO(packed)) as old, ZipFile(data, "w") as new:
        chosen = random.choice(old.namelist())
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, any_mangling(name, part.decode(), random) if name == chosen else part)
    return data.getvalue()


@pytest.mark.parametrize("seed", SEEDS)
def test_mangled_packed_tables(seed, tmp_path):
    random = Random(seed)
    path = tmp_path / "table.runetable"
    with Player("generic") as gm:
        gm.do("add Ada hp=9", "hurt Ada 1", "undo")
    packed = bundle.pack_table(gm.listing)
    for _ in range(MANGLINGS):
        path.write_bytes(repacked(packed, random))
        restored = []
        with suppress(Refusal):
            restored.append(bundle.unpack(path))
            assert Session(restored[0], "a test").table == gm.table
        with suppress(Refusal):
            restored += [listing for listing, _ in bundle.recover(path)]
        for listing in restored:
            assert not listing.flaws()


def adventure_texts(game):
    small = [MILL.format(check=CHECKS[game]) + f"\n## Marsh\n`add Bog Elk`\n\n{BLOCK}", BARROW]
    shipped = [
        samples.manuscript_of(sample.adventure).text for sample in samples.adventures() if sample.game == game
    ]
    return [*small, *small, *([GATE] * 4 if game == "wrm" else []), *shipped]


def run_as_gm(gm, random):
    for _ in range(12):
        number = random.randint(1, 4)
        lines = [f"enter {number}", "read", "end", "wait 1h", *[f"hook {number}"] * 4]
        offers = [offer for offer in gm.session.game.offers(gm.table, gm.session.context()) if not offer.asks]
        lines += [offer.line(gm.session.game.verbs) for offer in offers[:4]]
        attempt(gm, random.choice(lines))
    gm.session.view("spectator")


def play_with_no_gm(gm, random):
    with suppress(Refusal):
        playing = Playthrough(gm.session, random.randrange(1_000))
        for _ in range(30):
            if playing.table.progress.ending or not playing.step():
                break


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GM_GAMES)
def test_mangled_adventures(game, seed, tmp_path):
    random = Random(f"{game} {seed}")
    path = tmp_path / "tale.md"
    texts = adventure_texts(game)
    with sample_of(game) as gm:
        attempt(gm, "end")
        start = gm.session.past.links.head
        taken = 0
        for _ in range(MANGLINGS):
            text = random.choice(texts)
            # The second mangling is an edit that the table takes up in mid-play.
            for _ in range(2):
                text = mangled_text(text, random, random.randint(1, 3 + len(text) // 300))
                path.write_bytes(encoded(text, random))
                with suppress(Refusal):
                    checks.check(path, game)
                with suppress(Refusal):
                    adventures.import_adventure(gm.session, path)
                    taken += 1
                play_with_no_gm(gm, random)
                run_as_gm(gm, random)
            undo_back_to(gm, start)
        assert taken
        end = gm.table
        gm.reopen()
        assert gm.table == end
