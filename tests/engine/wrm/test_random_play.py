from random import Random

import pytest

from engine.games import load_game
from engine.wrm.checks.hints import fate_hints
from tests.engine.exactness import play_exactly
from tests.engine.tracker import test_random_play as tracker
from tests.player import Player

PLAIN = ["sense-magic", "create-food-and-water", "identify", "magic-armor", "magic-step", "use-moongate"]
LASTING = ["magic-light", "telekinesis", "levitation", "walk-on-air"]
SUMMONING = ["summon-earth-elemental", "summon-phantom-steed"]
HARMFUL = ["frostburn", "lightning-bolt", "chain-lightning", "firebolt"]
TOUCHING = ["healing-hand", "healing-light", "enchant-weapon", "stasis", "return-to-life"]
SPELLS = [*PLAIN, *LASTING, *SUMMONING, *HARMFUL, *TOUCHING]
WORDS = tracker.WORDS | {
    "who": ["Ada", "Ada", "Ada", "Bo", "Bo", "Cy", "g1", "g2", "Spy", "Earth", "Phantom"],
    "pc": ["Ada", "Ada", "Bo", "Cy"],
    "name": ["Goblin", "Ada", "Zombie", "Skeleton", "giant-spider", "Knight", "journeyman-mage", "Drake"],
    "time": ["1r", "7s", "1min", "10min", "1h"],
    "thing": ["silver", "rope", "sword", "dagger", "crossbow", "bolts", "light-plate", "small-shield",
              "implement-2", "healing-potion", "mana-potion", "firebolt"],
    "mark": ["blinded", "raging", "stasis", "magic-armor", "summon-earth-elemental", "levitation"],
    "attribute": ["warrior", "rogue", "mage"],
    "skill": ["swords", "thievery", "thaumaturgy", "herbalism"],
    "talent": ["champion", "craftsman", "lucky-devil", "dual-wielding", "double-attack", "spellcaster"],
    "race": ["human", "elf", "dwarf", "halfling", "lizardman", "goblin", "orc"],
    "hazard": ["fall", "fire", "drowning", "mild-poison", "lethal-poison"],
    "option": ["second-skill", "fixed-opposed", "awareness-initiative", "serious-wounds", "no-extra-damage",
               "spell-attacks", "flat-advance", "double-attack", "mounts", "scholar", "no-magic",
               "initiative-each-round", "real-dice-for-time"],
    "field": ["hp", "max-hp", "temp-hp", "init", "warrior", "mage", "mana", "max-mana", "fate", "defense"],
    "on": ["check", "check", "damage", "healing", "mana", "initiative", "duration"],
    "spell": SPELLS,
    "alone": [*PLAIN, *LASTING, *SUMMONING * 3],
    "lasting": LASTING,
    "harmful": HARMFUL,
    "touching": TOUCHING,
}  # fmt: skip
LINES = {verb: ways for verb, ways in tracker.LINES.items() if verb in load_game("wrm").verbs} | {
    "pc": ["Di warrior=4 rogue=3 mage=3 skills=lore,bows,{skill} talent={talent} race={race} buy=bow"],
    "ready-made": ["knight", "ranger {name}"],
    "surprise": ["", "{name}"],
    "check": [
        "{crowd} {attribute} dl=9 skill={skill} auto={yes}",
        "{pc} {attribute} dl=hard total={n}",
        "{crowd} {attribute} versus={who} their-skill={skill} skill={skill} auto={yes}",
    ],
    "manoeuvre": ["{crowd} gallop vehicle={yes}"],
    "attack": [*tracker.LINES["attack"], "{crowd} {who} with=all", "{who} {who} with={thing} range={n}"],
    "cast": [
        "Ada {alone}",
        "Ada {alone} ritual=1h helpers={crowd} blood={n}",
        "Ada {lasting} sustain=yes",
        "Ada {harmful} {crowd} burn={n} surge={yes}",
        "Ada {harmful} {who} blood={n}",
        "Ada {touching} {who}",
        "Ada enchant-weapon {who} weapon={thing}",
        "Ada {touching} {who} ritual=1h",
        "Ada magic-light {crowd} burn=1 into=flash",
        "{who} {spell} {who} result=success",
    ],
    "sustain": ["Ada {lasting} {yes}"],
    "fate": ["{pc} plus", "{pc} reroll on={on}", "{pc} ignore", "{who} detail a door"],
    "lucky": ["Bo on={on}"],
    "award": ["{crowd} {n}"],
    "hazard": ["{crowd} {hazard} yards={n}"],
    "ambush": ["party", "foes"],
    "meditate": ["{crowd} {time}"],
    "rest": ["", "2"],
    "retrieve": ["{crowd}"],
    "follower": ["{pc} familiar", "{who} troops x2 kind={name}", "{who} henchman name={name}"],
    "exert": ["{crowd}"],
    "buy": ["{who} {thing}", "{pc} {thing} count={n} price={n}"],
    "sell": ["{pc} {thing}", "{pc} {thing} count={n} price={n}"],
    "use": ["{pc} {thing}", "{pc} healing-potion on={who}"],
    "fit": ["{who} {thing}"],
    "charge": ["Ada", "{who} {n}"],
    "store": ["Ada {spell}", "{who} {spell},{spell}"],
    "advance": [
        "{who} {attribute}",
        "{who} hp",
        "{who} mana",
        "{who} skill {skill}",
        "{who} talent {talent}",
    ],
    "choose": ["{who} {talent} pots"],
    "unlearn": ["{who} {skill}", "{who} {talent}", "Ada {spell}"],
    "set": ["{who} {field}={n}", "{who} side=party"],
    "option": ["{option}={yes}"],
    "odds": ["attack {who} {who}", "cast Ada {alone}", "fate {pc} reroll", "next", "{dice}"],
    "rules": ["{spell}"],
    "scene": [""],
    **{verb: ["{who}", "Cy"] for verb in ("reload", "die", "rage", "calm", "forage")},
}
OPENING = [
    "pc Ada warrior=2 rogue=2 mage=6 skills=thaumaturgy,lore,herbalism talent=blood-mage race=elf",
    "pc Bo warrior=4 rogue=3 mage=3 skills=swords,thievery,bows talent=hunter race=goblin buy=sword,crossbow",
    "pc Cy warrior=6 rogue=3 mage=1 skills=swords,axes,riding talent=champion race=orc buy=axe,light-plate",
    "set Ada max-mana=99 mana=99 max-hp=30 hp=30", "advance Ada talent channeller", "award party 9",
    *(f"give Ada {spell}" for spell in SPELLS), "give Ada implement-2", "give party healing-potion count=3",
    "add Goblin x2", "add Spy hidden=yes", "prepare Camp Wolf", "timer 1d bell",
]  # fmt: skip


class Words(tracker.Words):
    def __getitem__(self, kind):
        return self.random.choice(WORDS[kind])


def lines(seed):
    """Yield every verb, among many rolls. Some are forced, and Fate often follows a roll."""
    random = Random(seed)
    verbs = [*LINES] + ["cast"] * 20 + ["next", "attack", "fate"] * 8 + ["check", "undo", "end", "heal"] * 3
    random.shuffle(verbs)
    for verb in verbs:
        fate_follows = verb in ("attack", "cast", "check") and random.random() < 0.4
        yield random_line(verb, random)
        if fate_follows:
            yield random_line("fate", random)


def random_line(verb, random):
    arguments = random.choice(LINES[verb]).format_map(Words(random))
    line = f"{verb} {arguments}".strip()
    if verb not in ("undo", "redo") and random.random() < 0.15:
        line += " force=yes"
    return line


def look_at_everyone(gm):
    ctx = gm.session.context()
    fate_hints(gm.table, ctx)
    for who in gm.table.roster():
        assert gm.card(who) is not None
        assert gm.sheet(who)
        assert 0 <= who.hp <= who.max_hp
        assert min(who.mana, who.fate) >= 0


def test_random_play_covers_every_verb():
    with Player("wrm") as gm:
        assert set(LINES) == set(gm.session.game.verbs)


@pytest.mark.parametrize("seed", range(2))
def test_any_command_is_played_or_refused_and_undo_redo_and_reopening_are_exact(seed):
    with Player("wrm", seed=seed) as gm:
        gm.do(*OPENING)
        play_exactly(gm, lines(seed), look_at_everyone)
