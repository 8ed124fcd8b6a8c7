import pytest

from content.loader import load_content, read_game_file
from content.packs import read_pack
from engine.core.homebrew import entry_types, merged
from engine.games import TITLES, load_game

WRM = load_game("wrm")
EMPRESS = load_game("empress")


def faults(game, **texts):
    _, found = read_pack(game, {f"{name}.toml": text for name, text in texts.items()})
    return [str(fault) for fault in found]


@pytest.mark.parametrize("game", map(load_game, TITLES), ids=TITLES)
def test_our_own_files_are_a_sound_pack_that_changes_nothing(game):
    texts = {f"{file}.toml": read_game_file(game.id, file) for file in entry_types(game.content_type)}
    pack, found = read_pack(game, texts)
    assert not found
    assert merged(load_content(game), {"ours": pack}) == load_content(game)


def test_every_fault_is_reported_by_file_entry_and_field_with_a_near_match():
    spells = '[zap]\ncircel = 1\ndamage = "d6 fire"\nlasts = "3 ages"\nsummons = "Hors"\n[zip]\ncircle = 9\n'
    found = faults(WRM, spells=spells, talents="[odd]\nperks = { berzerk = 1 }", wepons="")
    expected = [
        "spells.toml, [zap], circel: There is no such key. Did you mean circle",
        "spells.toml, [zap], damage: ",
        'spells.toml, [zap], lasts: "ages" is not a unit',
        "spells.toml, [zap], circle: It is missing",
        "spells.toml, [zip], circle: 9 is outside 1 to 4",
        'spells.toml, [zap], summons: Nothing in bestiary is called "Hors". Did you mean horse',
        'talents.toml, [odd], perks.berzerk: "berzerk" is not allowed. Did you mean berserk',
        "wepons.toml: A pack for Warrior, Rogue & Mage has no such file. Did you mean weapons.toml",
    ]
    assert [fault[: len(start)] for fault, start in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pike", "is not TOML"),
        ('name = "pike"', "outside any entry"),
        ("[pike]\nreach = true", "damage: A weapon needs it"),
        ('[pike]\ndamage = "d8"\nranges = [1, 2]', "ranges: It takes a list of 3"),
        ('[pike]\ndamage = "d8"\nabout = "\\u001b[2J"', "control character"),
        ('[a]\nname = "x"\ndamage = 1\n[b]\nname = "X"\ndamage = 1', "Another entry"),
        ('[pike]\ndamage = "d8"\nto_hit = 99999999', "outside"),
    ],
)
def test_a_bad_entry_is_named_with_its_cause(text, cause):
    (found,) = faults(EMPRESS, weapons=text)
    assert cause in found


def test_entries_as_people_type_them_read_like_clean_ones():
    clean = '[pike]\nname = "Pike"\ndamage = "d8"\nto_hit = 1\nreach = true\n'
    clean += 'piercing = "penetrating"\ngroups = ["polearm"]'
    typed = (
        '[Pike]\nDamage = "d8"\n"To-Hit" = "+1"\nreach = "Yes"\npiercing = "Penetrating"\ngroups = "polearm"'
    )
    assert read_pack(EMPRESS, {"Weapons.toml": typed}) == read_pack(EMPRESS, {"weapons.toml": clean})


def test_a_known_id_overrides_only_the_fields_given_and_a_new_name_makes_a_copy():
    pack, _ = read_pack(EMPRESS, {"weapons.toml": '[spear]\ndamage = "d10"\n[dagger]\nname = "Kris"'})
    weapons = merged(load_content(EMPRESS), {"mine": pack}).weapons
    assert (weapons["spear"].damage, weapons["spear"].reach) == ("d10", True)
    assert (weapons["kris"].backstab, weapons["dagger"].name) == (True, "dagger")
