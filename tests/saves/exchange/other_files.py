"""Small files of our own, in the shapes that other programs write."""

import json

GORE = (
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one toad. "
    "Hit: 10 (2d6 + 3) piercing damage plus 2 (1d4) acid damage."
)
KICK = "*Melee Attack Roll:* +4, reach 5 ft. *Hit:* 4 (1d4 + 2) Bludgeoning damage."
BELCH = (
    "All nearby must make a DC 13 Dexterity saving throw, "
    "taking 14 (4d6) fire damage on a failed save, or half as much damage otherwise."
)
MULTIATTACK = "The elk makes three attacks: one with its gore and two with its kicks."
SOFT = "It sinks in no mud."

BITS = {
    "index": "bog-elk",
    "name": "Bog Elk",
    "size": "Large",
    "type": "beast",
    "armor_class": [{"type": "natural", "value": 14}],
    "hit_points": 30,
    "hit_points_roll": "4d10+8",
    "dexterity": 14,
    "proficiencies": [{"value": 5, "proficiency": {"name": "Saving Throw: CON"}}],
    "damage_resistances": ["cold"],
    "special_abilities": [{"name": "Soft Step", "desc": SOFT}],
    "actions": [
        {"name": "Multiattack", "desc": MULTIATTACK},
        {"name": "Gore", "desc": GORE, "attack_bonus": 5},
        {"name": "Kick", "desc": KICK},
        {"name": "Belch", "desc": BELCH, "usage": {"type": "recharge on roll", "min_value": 5}},
    ],
}
INITIATIVE = {
    "Name": "Bog Elk",
    "Type": "Large beast",
    "HP": {"Value": 30, "Notes": "(4d10+8)"},
    "AC": {"Value": 14, "Notes": ""},
    "InitiativeModifier": 0,
    "Abilities": {"Dex": 14},
    "Saves": [{"Name": "Con", "Modifier": 5}],
    "DamageResistances": ["cold"],
    "Traits": [{"Name": "Soft Step", "Content": SOFT}],
    "Actions": [
        {"Name": "Multiattack", "Content": MULTIATTACK},
        {"Name": "Gore", "Content": GORE},
        {"Name": "Kick", "Content": KICK},
        {"Name": "Belch (Recharge 5-6)", "Content": BELCH},
    ],
}
YAML = f"""name: Bog Elk
size: Large
ac: 14
hp: 30
stats: [10, 14, 10, 10, 10, 10]
saves:
  - constitution: 5
damage_resistances: Cold
traits:
  - name: Soft Step
    desc: {SOFT}
actions:
  - name: Multiattack
    desc: "{MULTIATTACK}"
  - name: Gore
    desc: "{GORE}"
  - name: Kick
    desc: "{KICK}"
  - name: Belch (Recharge 5–6)
    desc: "{BELCH}"
"""
BLOCK = f"```statblock\n{YAML}```\n"
ELKS = {
    "list.json": json.dumps([BITS], indent=1),
    "one.json": json.dumps(BITS),
    "creature.json": json.dumps(INITIATIVE),
    "account.json": json.dumps({"ImprovedInitiative.Creatures.a1": json.dumps(INITIATIVE), "Settings": "{}"}),
    "newer.json": json.dumps({"Creatures.a1": INITIATIVE, "Spells.b2": {"Name": "Glow"}}),
    "note.md": f"# Bog Elk\n## Numbers\n{BLOCK}",
    "front.md": f"---\nstatblock: true\n{YAML}---\n> It stares.\n",
}
OLD_SCHOOL = """Monster,AC,HD,THAC0,Attacks,Damage,Morale,XP
Mire hound,7,3+1,16,"2 claws, 1 bite",1d4/1d4/1d8,8,"1,200"
Gnat,9,1/2,19,1,N/A,5,5
"""
