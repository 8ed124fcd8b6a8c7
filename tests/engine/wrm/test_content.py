"""The game's tables, typed here from the sources and not from `content/`."""

import pytest

from content.loader import load_content
from engine.games import load_game

CONTENT = load_content(load_game("wrm"))
SKILLS = {
    "warrior": ["Athletics", "Axes", "Blunt", "Driving", "Polearms", "Riding", "Swords", "Unarmed"],
    "rogue": ["Acrobatics", "Bows", "Daggers", "Firearms", "Thievery", "Thrown"],
    "mage": ["Alchemy", "Awareness", "Herbalism", "Lore", "Thaumaturgy"],
}
RACES = {
    "Human": [],
    "Elf": ["Exceptional Mage", "Sixth Sense", "Weak"],
    "Dwarf": ["Exceptional Warrior", "Craftsman", "No Talent for Magic"],
    "Halfling": ["Exceptional Rogue", "Hunter", "Weak"],
    "Lizardman": ["Natural Armor", "Tough As Nails", "Outcast"],
    "Goblin": ["Tinkerer", "Lucky Devil", "Weak"],
    "Orc": ["Berserker", "Exceptional Warrior", "Outcast"],
}
# Skill, damage, range, price.
WEAPONS = {
    "Axe": ("Axes", "d6", 0, 5),
    "Bow": ("Bows", "d6", 80, 4),
    "Crossbow": ("Bows", "d6+3", 100, 8),
    "Dagger": ("Daggers", "d6-2", 20, 2),
    "Dragon pistol": ("Firearms", "d6+4", 20, 18),
    "Dragon rifle": ("Firearms", "2d6", 40, 25),
    "Halberd": ("Axes", "d6", 0, 7),
    "Longbow": ("Bows", "d6+2", 120, 8),
    "Mace": ("Blunt", "d6", 0, 5),
    "Spear": ("Polearms", "d6", 20, 3),
    "Staff": ("Blunt", "d6", 0, 2),
    "Sword": ("Swords", "d6", 0, 5),
    "Throwing star": ("Thrown", "d6-2", 20, 2),
    "Warhammer": ("Blunt", "d6", 0, 5),
    "Two-handed sword": ("Swords", "2d6", 0, 10),
    "Two-handed axe": ("Axes", "2d6", 0, 10),
    "Two-handed mace": ("Blunt", "2d6", 0, 10),
    "Two-handed warhammer": ("Blunt", "2d6", 0, 10),
}
# Defense, penalty, price.
ARMOR = {
    "clothes": (0, 0, 3),
    "padded-cloth": (1, 0, 8),
    "leather": (2, 1, 15),
    "scale": (3, 2, 23),
    "lamellar": (4, 3, 35),
    "chain-mail": (5, 4, 70),
    "light-plate": (6, 5, 90),
    "heavy-plate": (7, 5, 120),
    "small-shield": (1, 2, 5),
    "large-shield": (2, 4, 12),
    "tower-shield": (3, 6, 15),
}
PRICES = {
    "adventurer's-kit": 5, "backpack": 4, "cask-of-beer": 6, "cask-of-wine": 9, "donkey-or-mule": 25,
    "week's-iron-rations": 14, "lantern": 5, "lockpick": 2, "noble-clothing": 12, "normal-clothing": 3,
    "ox-cart": 7, "packhorse": 30, "pickaxe": 3, "pole": 1, "week's-rations": 7, "riding-horse": 75,
    "rope": 2, "saddle": 8, "torch": 1, "travel-clothing": 5, "warhorse": 150, "leather-spellbook": 20,
    "metal-spellbook": 40, "arrows": 2, "bolts": 2, "shot": 4, "implement-1": 80, "implement-2": 160,
    "implement-3": 240, "implement-4": 320, "frostburn": 25, "lightning-bolt": 50, "firebolt": 75,
    "return-to-life": 100,
}  # fmt: skip
# Warrior, Rogue, Mage, hit points, mana, Defense with armor; then skills and talents, spells, gear.
PEOPLE = {
    "Apprentice Mage": (
        (2, 3, 5, 8, 10, 6),
        "Alchemy,Blunt,Thaumaturgy,Familiar",
        "Frostburn,Healing Hand",
        "Staff",
    ),
    "Bandit": ((5, 3, 2, 11, 4, 12), "Axes,Bows,Riding", "", "Axe,Crossbow,Leather"),
    "Commoner": ((2, 2, 1, 8, 2, 6), "", "", "Dagger"),
    "Cutthroat": ((3, 5, 2, 9, 4, 10), "Daggers,Thievery,Thrown,Dual Wielding", "", "Dagger,Throwing star"),
    "Journeyman Mage": (
        (3, 3, 5, 12, 10, 6),
        "Alchemy,Blunt,Lore,Thaumaturgy,Familiar,Channeller",
        "Frostburn,Healing Hand,Lightning Bolt",
        "Staff",
    ),
    "Knight": (
        (6, 2, 3, 16, 6, 17),
        "Lore,Polearms,Riding,Swords,Leadership,Henchman",
        "",
        "Light plate,Small shield,Sword,Warhorse",
    ),
    "Priest": (
        (3, 3, 5, 12, 10, 6),
        "Awareness,Blunt,Lore,Champion,Henchman",
        "Create Food and Water,Healing Hand",
        "Staff",
    ),
    "Soldier": (
        (5, 3, 2, 10, 4, 15),
        "Athletics,Firearms,Swords",
        "",
        "Dragon rifle,Large shield,Scale,Sword",
    ),
    "Town Guard": ((5, 3, 2, 11, 4, 13), "Bows,Polearms,Swords", "", "Crossbow,Halberd,Scale,Sword,Manacles"),
}
# The same numbers; then each attack's attribute and damage, starred if that does not explode.
CREATURES = {
    "Bear": ((8, 4, 0, 20, 0, 12), "Wd6+4 Wd6+4 W2d6"),
    "Bird of prey": ((2, 6, 0, 4, 0, 12), "Rd6/2*"),
    "Large cat": ((4, 8, 0, 12, 0, 8), "Rd6+2 Rd6+2 Wd6+3"),
    "Small cat": ((2, 8, 0, 5, 0, 8), "Rd6/2* Rd6/2*"),
    "Dog": ((4, 2, 0, 6, 0, 8), "Wd6*"),
    "Fire beetle": ((4, 4, 0, 8, 0, 11), "Rd6"),
    "Giant beetle": ((4, 4, 0, 14, 0, 11), "Wd6+2"),
    "Giant leech": ((3, 6, 0, 15, 0, 8), "Rd6-2"),
    "Giant rat": ((4, 2, 0, 12, 0, 7), "Wd6"),
    "Giant spider": ((6, 6, 0, 24, 0, 12), "Rd6+2"),
    "Horse": ((5, 5, 0, 12, 0, 9), "Wd6*"),
    "Venomous snake": ((2, 6, 0, 6, 0, 8), "Rd6/2*"),
    "Wolf": ((4, 4, 0, 8, 0, 8), "Wd6"),
    "Dire wolf": ((6, 6, 0, 25, 0, 12), "Wd6+3"),
    "Drake": ((8, 6, 2, 35, 4, 15), "Wd6+3 Wd6+2 Wd6+2"),
    "Fire drake": ((8, 6, 2, 38, 4, 15), "Wd6+1 Wd6 Wd6 R2d6"),
    "Earth Elemental": ((10, 2, 0, 40, 0, 10), "W2d6+2 W2d6+2"),
    "War golem": ((10, 0, 3, 20, 0, 14), "W2d6"),
    "Work golem": ((10, 0, 2, 20, 0, 11), "W2d6"),
    "Skeleton": ((3, 3, 0, 9, 0, 8), ""),
    "Zombie": ((6, 0, 0, 12, 0, 7), "Wd6"),
}
NUMBERS = ("warrior", "rogue", "mage", "hp", "mana", "defense")


def test_w1_there_are_19_skills_each_under_its_attribute():
    expected = {name: attribute for attribute, names in SKILLS.items() for name in names}
    assert {skill.name: skill.attribute for skill in CONTENT.skills.values()} == expected


def test_w3_weapons_take_the_reference_document_s_values():
    weapons = CONTENT.weapons.values()
    values = {
        weapon.name: (weapon.skill.title(), weapon.damage, weapon.range, weapon.price) for weapon in weapons
    }
    assert values == WEAPONS
    assert all(weapon.skill.title() in SKILLS[weapon.attribute] for weapon in weapons)


def test_w3_armor_and_shields_as_bought_and_worn(wrm):
    wrm.pc()
    for name, (defense, penalty, price) in ARMOR.items():
        wrm.do(f"buy Ada {name}")
        assert wrm.fields("Ada", "defense", "armor_penalty", "silver") == (7 + defense, penalty, 200 - price)
        wrm.do("undo")


def test_w3_w5_prices_of_gear_implements_and_spells(wrm):
    wrm.pc()
    wrm.do("set Ada silver=1000")
    for name, price in PRICES.items():
        wrm.do(f"buy Ada {name}")
        assert wrm.fields("Ada", "silver") == 1000 - price, name
        wrm.do("undo")


def test_the_bestiary_is_the_30_stat_blocks_the_warhorse_and_the_steed():
    assert len(PEOPLE | CREATURES) == 30
    names = {monster.name for monster in CONTENT.bestiary.values()}
    assert names == {*PEOPLE, *CREATURES, "Warhorse", "Phantom Steed"}


def test_people_arrive_as_listed(wrm):
    for name, (numbers, training, spells, gear) in PEOPLE.items():
        wrm.do(f'add "{name}"')
        who = wrm.state["characters"][-1]
        assert tuple(who[key] for key in NUMBERS) == numbers, name
        assert ",".join(who["skills"] + who["talents"]) == training
        assert ",".join(who["spells"]).lower() == spells.lower()
        assert {item["name"].lower() for item in who["items"]} == set(gear.lower().split(","))


def notation(attack):
    """Write an attack as CREATURES does: its attribute's initial, its damage, and * if it never explodes."""
    text = attack.attribute[0].upper() + attack.damage
    return text if attack.explodes else f"{text}*"


def test_w6_creatures_arrive_as_listed(wrm):
    for name, (numbers, attacks) in CREATURES.items():
        wrm.do(f'add "{name}"')
        skills = ["Axes", "Blunt", "Polearms", "Swords"] if name == "War golem" else []
        assert wrm.fields(name, *NUMBERS, "skills") == (*numbers, skills), name
        creature = wrm.table.roster()[-1]
        assert attacks.split() == [
            notation(attack) for attack in creature.attacks for _ in range(attack.times)
        ]


def test_stat_blocks_count_single_shots(wrm):
    for name, shots in {"Bandit": 10, "Soldier": 20, "Town Guard": 10, "Skeleton": 10}.items():
        wrm.do(f'add "{name}"')
        assert [counter.count for counter in wrm.table.roster()[-1].counters.values()] == [shots]


def test_a_warhorse_has_d6_plus_4_more_hit_points_and_tramples(yard):
    yard.do("add Warhorse dice=3")
    assert yard.fields("Warhorse", "hp") == 19
    assert yard.loss("Post", "attack Warhorse Post with=trample dice=3,4,5") == 9


@pytest.mark.parametrize(
    ("file", "effects"),
    [
        ("talents", "perks"),
        ("races", "talents"),
        ("weapons", "damage"),
        ("gear", "damage ammunition"),
        ("magic_items", "perks damage defense level hp mana"),
        ("hazards", "damage each_round"),
        ("spells", "damage healing base burns lasts stasis revives summons creates"),
    ],
)
def test_each_entry_is_described_and_has_an_effect_or_is_marked_judged(file, effects):
    called_for = {entry.talent for entry in (*CONTENT.followers.values(), *CONTENT.footings.values())}
    for entry_id, entry in getattr(CONTENT, file).items():
        is_ammunition = getattr(entry, "kind", "") == "ammunition"
        has_effect = any(getattr(entry, key) for key in effects.split()) or entry_id in called_for
        assert entry.about, entry.name
        assert is_ammunition or has_effect or entry.judged, entry.name
