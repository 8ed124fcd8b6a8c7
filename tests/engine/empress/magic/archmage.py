"""Shorthands for the tests of the greater spells, which Ada casts as a mystic of level 10."""

from engine.tracker.time.durations import ROUND as ROUND

BEHAVIOURS = ["caster's side", "acts freely", "babbles", "wanders off", "nearest", "own side"]


def learn(gm, spell):
    """Have Ada know a spell, and return the words with which `cast` goes on."""
    gm.do(f"learn Ada {spell} way=free")
    return f"Ada {spell}"


def foe(gm, name, hit_dice=1, kinds="humanoid", hp=99):
    """Add a foe with Hit Class 12, who attacks and saves at +0."""
    gm.do(f"add {name} hp={hp}", f"set {name} hit_dice={hit_dice} kinds={kinds}")


def lines(gm, line):
    """Play a command, and return what the GM reads of it."""
    return gm.do(line).text


def called(gm, name):
    (who,) = [who for who in gm.table.roster() if who.name == name]
    return who


def is_dead(gm, name):
    return called(gm, name).lost == "dead"


def time_left(gm, name, effect_name):
    """Return the seconds until an effect ends, outside a fight."""
    (effect,) = [effect for effect in called(gm, name).all_effects() if effect.name == effect_name]
    return effect.ends - gm.table.clock


def lost_turns(gm, line):
    """Have Ada cast in a fight with Orc, who is after her, and count the turns that Orc then loses."""
    gm.do("order fixed", "fight", line)
    lost = 0
    while gm.do("next") and gm.state["turn"] != "Orc":
        lost += 1
    gm.do("end")
    return lost
