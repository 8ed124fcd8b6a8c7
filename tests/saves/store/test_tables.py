import os

import pytest

from engine.refusal import Refusal
from saves.library import samples, settings
from saves.session import Session
from saves.store import tables


@pytest.mark.parametrize(
    "name", ["../../x", "CON", "a/b\\c", "李雷", ".", "[Fire] [/]", "x" * 200, "𝒳" * 200]
)
def test_a_name_is_never_a_path(home, name):
    made = tables.create(name, "astral")
    assert (made.folder.parent, tables.find(name.lower()).name) == (home / "tables", name)
    assert made.folder.name.replace("-", "").isalnum() and made.folder.name != "con"


def test_names_that_share_a_folder_name_are_different_tables():
    assert tables.create("a/b", "astral").folder != tables.create("a:b", "astral").folder
    with pytest.raises(Refusal, match="already a table called a/b"):
        tables.create("A/B", "astral")


def test_most_recent_first():
    for name, played in (("old", 1_000), ("new", 3_000), ("middle", 2_000)):
        (chunk,) = tables.create(name, "astral").folder.glob("history/*")
        os.utime(chunk, (played, played))
    assert [listing.name for listing in tables.tables()] == ["new", "middle", "old"]


def test_a_duplicate_has_the_history_and_its_own_future(astral):
    astral.do("wizard Ada")
    with Session(tables.duplicate(astral.listing, "Copy"), "a test") as copy:
        copy.run("undo")
    assert {listing.name: listing.summary for listing in tables.tables()} == {
        "Test": "1 wizard, 0 duels fought",
        "Copy": "No wizards yet",
    }


def test_a_deleted_table_comes_back_even_if_its_name_was_taken():
    tables.delete(tables.rename(tables.create("Monday", "astral"), "Friday"))
    assert tables.tables() == []
    tables.create("Friday", "astral")
    assert tables.restore(*tables.deleted()).name == "Friday 2"


@pytest.mark.parametrize("sample", samples.samples(), ids=lambda sample: sample.name)
def test_each_sample_plays_and_can_be_laid_out_twice(sample):
    assert [samples.create_sample_table(sample).name for _ in range(2)] == [sample.name, f"{sample.name} 2"]


def test_spoilt_settings_give_the_defaults_and_share_with_this_machine_alone(home):
    settings.store(settings.Settings(motion=False))
    assert not settings.load().motion
    (home / "settings.toml").write_bytes(b"\xff motion")
    assert settings.load() == settings.Settings(share_bind="127.0.0.1")


def test_settings_are_read_as_people_type_them(home):
    home.mkdir()
    (home / "settings.toml").write_text('Share-Bind = "127.0.0.1"\nshare_port = "9000"\nfrom_later = 1')
    assert settings.load() == settings.Settings(share_bind="127.0.0.1", share_port=9000)
    assert settings.warning() == ""


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("share_bind = 127.0.0.1", "line 1"),
        ('share_bnid = "127.0.0.1"', "Did you mean share_bind"),
        ('share_port = "many"', "share_port"),
    ],
)
def test_a_slip_in_the_settings_is_named_and_never_written_over(home, typed, cause):
    home.mkdir()
    (home / "settings.toml").write_text(typed)
    assert settings.load().share_bind == "127.0.0.1"
    assert cause in settings.warning()
    with pytest.raises(Refusal, match=cause):
        settings.store(settings.Settings())
    assert (home / "settings.toml").read_text() == typed
