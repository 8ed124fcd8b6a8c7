"""What format 2 stored must open whole in every release. Never remake these samples."""

import json
import shutil
import tomllib

import pytest
from msgspec import to_builtins

from saves.exchange import bundle
from saves.exchange.importing import import_file
from saves.library import profile, settings
from saves.session import Session
from tests.player import Player
from tests.saves.first_format import EVENT, FORMAT_1_LINES
from tests.saves.frozen import FROZEN, opened, undo_and_redo_everything
from tests.saves.stored_format import pinned

FILES = FROZEN / "files"
TABLES = sorted(header.parent.name for header in FROZEN.glob("*/table.toml"))


def keys_in(data, path=""):
    """Yield the path of every key in some plain data."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield f"{path}.{key}"
            yield from keys_in(value, f"{path}.{key}")
    elif isinstance(data, list | tuple):
        for place, item in enumerate(data):
            yield from keys_in(item, f"{path}[{place}]")


def dropped(stored, read):
    """List the stored keys that were lost in reading."""
    return sorted(set(keys_in(stored)) - set(keys_in(to_builtins(read))))


@pytest.mark.parametrize("folder", TABLES)
def test_a_table_opens_whole_and_undoes_to_its_start(home, folder):
    with opened(home, folder) as session:
        journal = session.past.journal
        assert journal.format == 2
        assert dropped(journal.state(), session.table) == []
        for entry in session.past.standing():
            assert dropped(journal.record(entry.number).events, entry.events) == []
        assert session.run("log 1000").text and session.run("show players").text
        assert all(session.view(seat) for seat in session.table.seats)
        undo_and_redo_everything(session)


def test_the_tables_hold_every_new_kind_of_event():
    frozen = set()
    for chunk in FROZEN.glob("*/history/*.toml"):
        for record in tomllib.loads(chunk.read_text("utf-8")).get("entry", {}).values():
            frozen |= {f"event {event['event']}" for event in record.get("events", ())}
    new = {found[1] for line in pinned()[FORMAT_1_LINES:] if (found := EVENT.fullmatch(line))}
    assert sorted(new - frozen) == []


def test_a_story_with_no_gm_goes_on_from_the_middle_of_a_fight(home):
    with opened(home, "the-ford") as session:
        assert session.run("choices", seat="host").text == "The story has ended."
        assert "Is the water cold? Yes, but." in session.run("log 1000").text
        while not session.table.fight:
            assert session.past.links.head
            session.run("undo")
        session.run("hurt Newt 9")
        assert "The lamp is still lit." in session.run("log 5").text


def test_a_night_that_a_random_table_broke_goes_on(home):
    with opened(home, "the-night-watch") as session:
        assert "Gnat" in session.run("row-hook").text
        assert "Who rang the bell?" in session.run("recap 1").text
        session.run("cancel Marsh")
        session.run("remove foes")
        session.run("resume")
        assert session.run("show").fields["state"]["time"] == "day 1, 16:00"


def test_a_duel_against_the_computer_goes_on(home):
    with opened(home, "the-lone-tower") as session:
        assert "Bo runs out of time" in session.run("log 1000").text
        assert session.table.duel.coached
        assert session.run("auto").text.startswith("Tansy")


def test_a_fight_with_homebrew_spells_goes_on_without_the_packs_files(home):
    with opened(home, "the-bell-tower") as session:
        assert (
            "Wight: Dazed ends"
            in session.run("cast Sel frost-snare Wight reverse=yes blood=yes force=yes").text
        )
        assert "Bran gets javelin" in session.run("retrieve Bran force=yes").text


@pytest.mark.parametrize("path", sorted(FILES.glob("characters/*")), ids=lambda path: path.stem)
def test_a_character_imports_whole(path):
    stored = tomllib.loads(path.read_text("utf-8"))
    with Player(stored["game"]) as player:
        import_file(player.session, path)
        (who,) = player.table.roster()
        assert (stored["format"], who.name) == (2, stored["character"]["name"])
        # The time of a wound is moved to the new table's clock, where it may be the default.
        assert set(dropped(stored["character"], who)) <= {".hurt_at"}


def test_homebrew_plays(home):
    shutil.copytree(FILES / "homebrew", home / "homebrew")
    with Player("empress") as gm:
        gm.do("homebrew house", "add rime-hag", "add Ox hp=30 side=party kinds=fiery hit-dice=2")
        # The hag's 3d4 of cold counts double against a fiery creature.
        gm.do("cast Rime frost-snare Ox dice=20,1,2,2,2")
        assert gm.fields("Ox", "hp") == 18
    with Player("wrm") as gm:
        gm.do("homebrew house", "ready-made knight Bors", "add Rat hp=9", "effect Bors mired")
        assert "- mired 3" in gm.do("attack Bors Rat").text
    with Player("astral") as player:
        assert "Tansy joins" in player.do("homebrew house", "rivals tansy").text


def test_a_bestiary_random_tables_and_a_packed_table_open(home):
    for folder in ("bestiary", "random-tables"):
        shutil.copytree(FILES / folder, home / folder)
    with Session(bundle.unpack(FILES / "the-night-watch.runetable"), "a test") as session:
        undo_and_redo_everything(session)
        session.run('add "Old Elk"')
        elk = session.table.roster()[-1]
        assert (elk.multiattack, elk.vulnerable, elk.temper) == (
            ("Gore", "Kick", "Kick"),
            ("fire",),
            "savage",
        )
        assert "2 gnats, carrying a boot" in session.run("roll-on Marsh noises dice=4,2,2").text


def test_a_played_career_and_the_settings_open(home):
    home.mkdir()
    for name in ("career.json", "settings.toml"):
        shutil.copy(FILES / name, home)
    assert dropped(json.loads(profile.path().read_bytes()), profile.load()) == []
    assert [duel.unrated for duel in profile.load().duels] == ["", "coached"]
    assert dropped(tomllib.loads((home / "settings.toml").read_text("utf-8")), settings.load()) == [".format"]
    assert (settings.load().share_port, settings.load().pictures) == (9000, False)
