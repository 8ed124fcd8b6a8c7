import tomllib
from collections import Counter
from itertools import product

import pytest

from content.loader import read_game_file

PRINTED = {
    "Second Wind": 1,
    "Quicken Recovery": 2,
    "Breath of Life": 2,
    "Purify Blood": 3,
    "Purify Flesh": 4,
    "Mend Flesh": 4,
    "Restoration": 5,
}
# Names from Lamentations of the Flame Princess, by Empress level, less its healing spells.
BORROWED = {
    1: """
        Bless; Bookspeak; Charm Person; Command; Comprehend Languages; Detect Evil; Detect Magic; Enlarge;
        Faerie Fire; Feather Fall; Floating Disc; Hold Portal; Identify; Invisibility to Undead; Light;
        Magic Aura; Magic Missile; Mending; Message; Protection from Evil; Purify Food & Drink; Remove Fear;
        Sanctuary; Shield; Sleep; Spider Climb; Summon; Turn Undead; Unseen Servant
    """,
    2: """
        Audible Glamour; Augury; Change Self; Delay Poison; Detect Invisible; ESP; Enthrall;
        Force of Forbidment; Forget; Heat Metal; Heroism; Invisibility; Knock; Levitate; Light, Continual;
        Locate Object; Magic Mouth; Mirror Image; Phantasmal Force; Ray of Enfeeblement; Resist Cold;
        Resist Fire; Silence 15' Radius; Speak with Animals; Stinking Cloud; Wall of Fog; Web; Wizard Lock
    """,
    3: """
        Army of One; Clairvoyance; Detect Illusion; Dispel Magic; Explosive Runes; False Alignment; Fly;
        Gaseous Form; Gust of Wind; Haste; Hold Person; Howl of the Moon; Invisibility 10' Radius;
        Magic Vestments; Phantasmal Psychedelia; Protection from Normal Missiles; Remove Curse; Sacrifice;
        Secret Page; Speak with Dead; Strange Waters II; Suggestion; Water Breathing; Water Walk
    """,
    4: """
        Airy Water; Animate Dead; Chaos; Charm Monster; Cloudkill; Commune; Confusion; Contact Outer Sphere;
        Creation, Major; Creation, Minor; Detect Lie; Dig; Dimension Door; Dispel Evil; Divination;
        Extension; Faithful Hound; Feeblemind; Globe of Invulnerability, Minor; Hallucinatory Terrain;
        Hold Monster; Insect Plague; Interposing Hand; Invisibility, Improved; Magic Jar; Mnemonic Enhancer;
        Passwall; Plant Growth; Polymorph Others; Polymorph Self; Protection from Evil 10' Radius;
        Protection from Normal Weapons; Quest; Secret Chest; Seven Gates; Shadow Monsters;
        Speak with Plants; Spell Immunity; Stone Shape; Telekinesis; Teleport; Transmute Rock to Mud;
        True Seeing; Wall of Fire; Wall of Force; Wall of Ice; Wall of Iron; Wall of Stone; Wizard Eye
    """,
    5: """
        Animate Dead Monsters; Animated Artwork; Anti-Magic Shell; Barrier; Bestow Spell Ability;
        Contingency; Control the Weather; Death Spell; Disintegrate; Duo-Dimension; Earthquake;
        Find the Path; Forbiddance; Geas; Glass Eye; Globe of Invulnerability, Major; Grasping Hand;
        Holy Word; Instant Summons; Invisibility, Mass; Legend Lore; Lucubration; Magic Sword; Mind Switch;
        Move Earth; Part Water; Phantasmal Supergoria; Phase Door; Power Word Stun; Prismatic Sphere;
        Prismatic Spray; Prismatic Wall; Projected Image; Remote Surveillance; Reverse Gravity; Shades;
        Simulacrum; Speak with Monsters; Spell Turning; Statue; Stone to Flesh; Suggestion, Mass; Tongues;
        Vanish; Veil; Vision; Weird Vortex; Witchlamp Aura; Word of Recall
    """,
    6: """
        Antipathy/Sympathy; Charm Person, Mass; Clone; Demand; Imprisonment; Lost Dweomer; Maze; Mind Blank;
        Permanency; Polymorph Any Object; Power Word Kill; Shape Change; Symbol; Temporal Stasis; Time Stop;
        Trap the Soul
    """,
}
DESCRIPTIVE = {"name", "about", "level", "alignment", "kind", "judged"}


def entries(file):
    return list(tomllib.loads(read_game_file("empress", file)).values())


def has_an_effect(entry):
    return any(value for key, value in entry.items() if key not in DESCRIPTIVE)


@pytest.mark.parametrize(
    ("file", "count"), [("skills", 20), ("traits", 20), ("disorders", 12), ("marks", 72), ("spells", 202)]
)
def test_the_counts(file, count):
    assert len({entry["name"] for entry in entries(file)}) == len(entries(file)) == count


def test_five_abilities_of_which_four_are_saves(gm):
    gm.pc()
    assert list(gm.fields("Ada", "abilities")) == ["toughness", "dexterity", "mind", "spirit", "luck"]
    saves = ("toughness", "dexterity", "mind", "spirit")
    assert [gm.total(f"save Ada {ability} dc=5 dice=9") for ability in saves] == [10, 10, 9, 9]
    assert gm.refused("save Ada luck dc=5")


def test_six_marks_for_each_level_and_alignment():
    rows = Counter((mark["level"], mark["alignment"]) for mark in entries("marks"))
    assert rows == dict.fromkeys(product((1, 2, 3, 4), ("lawful", "neutral", "chaotic")), 6)


def test_e96_the_merged_spell_list():
    borrowed = {name.strip(): level for level, names in BORROWED.items() for name in names.split(";")}
    levels = {spell["name"]: spell["level"] for spell in entries("spells")}
    assert levels == borrowed | PRINTED
    assert Counter(levels.values()) == {1: 30, 2: 30, 3: 25, 4: 51, 5: 50, 6: 16}


@pytest.mark.parametrize("file", ["traits", "marks", "disorders", "spells", "gear", "weapons", "armor"])
def test_each_entry_does_something_or_is_left_to_the_gm(file):
    idle = [entry["name"] for entry in entries(file) if not entry.get("judged") and not has_an_effect(entry)]
    allow_a_feat = {feat.get("needs") for feat in entries("feats")}
    assert set(idle) - allow_a_feat == set()
