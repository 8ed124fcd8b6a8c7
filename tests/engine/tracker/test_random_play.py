from random import Random

import pytest

from tests.engine.exactness import play_exactly
from tests.engine.tracker.adventure.samples import MILL, take_up
from tests.player import Player

WORDS = {
    "who": ["Ada", "Ada", "Bo", "Bo", "g1", "g2", "Spy", "ga", "Nobody"],
    "crowd": ["Ada", "Bo", "g1", "Spy", "Ada,g2", "party", "foes", "all"],
    "name": ["Goblin", "Goblin", "Ada", "Bo", "Spy", '"Bog thing"'],
    "n": ["0", "1", "2", "3", "12", "-1"],
    "dice": ["1", "4", "30", "d6", "2d4-5", "d6!"],
    "time": ["1r", "2r", "7s", "1min", "10min"],
    "thing": ["gold", "rope"],
    "yes": ["yes", "no"],
    "mark": ["blinded", "hasted", "rage", "concentrating"],
    "side": ["party", "foes", "neutral"],
    "move": ["Bite", "Breath", "Tail", "Parry", "multiattack"],
    "type": ["fire", "cold"],
    "edge": ["advantage", "disadvantage"],
    "way": ["real", "rolled", "default"],
}
# Each verb's ways of being typed.
LINES = {
    "add": [
        "{name}",
        "{name} x2 hp={dice} hidden={yes}",
        "{name} side=party init={n}",
        "{name} xd3-1 side={side}",
    ],
    "side": ["{crowd} {side}", "{who} neutral"],
    "remove": ["{who}"],
    "init": ["{crowd}", "{crowd} {dice} together={yes}", "{who} {n}.5"],
    "move": ["{who} up", "{who} down"],
    "act": ["{who}", "{who} force=yes"],
    "effect": [
        "{crowd} {mark} for={time} secret={yes}",
        "{crowd} {mark} until={who} mod={n}",
        "{crowd} {mark} through={who}",
        "{who} {mark} hurts={dice} for={time}",
        "{crowd} {mark} mod={dice}",
        "{crowd} {mark} edge={edge} on=defense",
        "{who} {mark} heals={dice} every=1h",
    ],
    "cure": ["all {mark}"],
    "control": ["{crowd} computer", "{crowd} person"],
    "pause": ["", "no"],
    "waive": ["{who}"],
    "auto": [""],
    "disclose": ["{crowd}", "{crowd} no"],
    "temp": ["{crowd} {n}"],
    "side-dice": ["party {way}", "foes {way}"],
    "own-dice": ["{crowd} {way}"],
    "wait": ["{time}"],
    "time": ["21:30", "6:00 day={n}"],
    "timer": ["{time} bell secret={yes}", "2h bell repeat=yes roll={dice}", "{time} roll-on=Weather"],
    "resume": ["", "force=yes"],
    "roll-on": ["Night visitor run={yes} secret={yes}", "Hoard mod={n}"],
    "row-hook": ["", "{n}"],
    "oracle": ["", "likely Is it so?", "Is it so secret={yes}"],
    "random-tables": ["", "Weather"],
    "cancel": ["bell"],
    "rules": ["{mark}"],
    "count": ["{crowd} arrows {n}", "{who} arrows {n} max={n}"],
    "give": ["{crowd} {thing} count={n} stow={yes}"],
    "drop": ["{who} {thing}", "{who} arrows count={n}"],
    "pass": ["{who} {thing} {who}", "{who} arrows {who} count={n}"],
    "loot": ["{crowd} {who}"],
    "split": ["{thing} count={n}", "{thing} from={who} among={crowd}"],
    "note": ["hello secret={yes}", "hello about={who} secret={yes}"],
    "write": ["a\\nb title=Hello secret={yes} pin={yes}"],
    "rewrite": ["{n} again title=Again"],
    "pin": ["", "{n}"],
    "unpin": ["", "{n}"],
    "handout": ["", "{n}"],
    "end-handout": [""],
    "evening": [""],
    "end-evening": ["", "The Mill"],
    "recap": ["", "{n}"],
    "unnote": ["{who} 1"],
    "portrait": ["{who} head=helm robe=red", "{who} reset=yes"],
    "edit-note": ["{n} again", "1 again about={who}"],
    "hide-note": ["", "1 about={who}"],
    "reveal-note": ["", "1 about={who}"],
    "delete-note": ["{n}", "1 about={who}"],
    "prepare": ["Camp {name} x2 hp={dice} hidden={yes}", "Camp {name} xd3 side={side}"],
    "unprepare": ["Camp", "Camp {n}"],
    "start": ["Camp", "Camp alone={yes} clear={yes}"],
    "stay": ["{who}", "{who} at=Inn"],
    "fetch": ["{who}"],
    "travel": ["{crowd}", "{who} {yes}"],
    "people": ["", "{name}"],
    "keep": ["{who}", "{who} as={name}"],
    "forget": ["{name}"],
    "attack": [
        "{crowd} {who}",
        "{who} {who} mod={n} result=success",
        "{who} {who} total={n}",
        "{who} {crowd} with={move} edge={edge} mod={dice}",
    ],
    "use": ["{who} {move}", "{crowd} {move} {crowd}"],
    "save": [
        "{crowd} dc={n}",
        "{who} dc=10 dice={n}",
        "{crowd} dc=12 ability=dex damage={dice} half={yes} type={type}",
    ],
    "check": ["{crowd} dex dc={n} edge={edge}"],
    "action": [
        '{crowd} Bite attack={n} damage="{dice} {type}, 1"',
        "{crowd} Breath dc=12 half={yes} damage={dice} recharge=5",
        "{crowd} Tail kind=legendary cost=2 attack=3",
        "{crowd} Parry kind=reaction uses={n}",
    ],
    "multiattack": ["{crowd} {move},{move}"],
    "trait": ["{crowd} Keen smells trouble"],
    "ability": ["{crowd} dex score={n} save={n}"],
    "resist": ["{crowd} {type}", "{who} {type} how=immune"],
    "erase": ["{who} {move}", "{who} {type}"],
    "concentrate": ["{crowd}", "{who} dc={n}"],
    "death-save": ["{who}", "{who} force=yes"],
    "stabilise": ["{who}"],
    "morale": ["{crowd}", "{who} dc={n} edge={edge}"],
    "refill": ["{crowd}", "{who} {move}"],
    "set": ["{who} hp={n}", "{who} max-hp={n}", "{who} init={n}", "{who} side={side}", "{who} attacks={n}"],
    "option": [
        "initiative-each-round={yes}",
        "group-initiative={yes}",
        "criticals={yes} concentration={yes} death-saves={yes} morale={yes}",
        "real-dice-for-time={yes}",
        "condition-edges={yes}",
    ],
    "roll": ["{dice} secret={yes}"],
    "odds": ["attack {who} {who}", "next", "keep {who}", "{dice}"],
    "show": ["", "players"],
    "rename": ["{who} {name}", "{who} Cy"],
    **{verb: ["{crowd}"] for verb in ("hide", "reveal", "sit-out", "rejoin", "flee")},
    **{verb: ["{crowd} {dice}"] for verb in ("hurt", "heal")},
    **{verb: ["{who} {thing}"] for verb in ("stow", "equip")},
    **{verb: [""] for verb in ("fight", "next", "end", "delay", "clear", "sleep", "undo", "redo")},
    "invite": ["Pat {who}", "Sam", "Sam {who} force=yes"],
    "uninvite": ["Sam"],
    "grant": ["Pat waits={yes} real-dice={yes}", "Sam options=mod"],
    "say": ["hello"],
    "whisper": ["Pat hello"],
    "ask": ["Pat save {who} dc={n}", "Pat roll {dice}"],
    **{verb: ["Pat", "Pat {n}"] for verb in ("approve", "reject", "unask")},
    **{verb: [""] for verb in ("answer", "seats")},
    "enter": ["{n}", "Loft"],
    "read": ["", "{n}"],
    "hook": ["{n}", "1", "2", "3 who={crowd}", "3 who={crowd} ask=yes"],
    "solo": ["", "no"],
    "choices": [""],
    "pick": ["1", "{n} who={who}"],
    "remember": ["", "{mark}", "not {mark}"],
    "ending": ["won", "lost Too late"],
    "place": ["", "{n}"],
    "places": ["", "{thing}"],
    "homebrew": ["mine", "mine no"],
    **{verb: [""] for verb in ("due", "notes", "encounters", "log", "help", "update-rules")},
}
OPENING = [
    "add Ada hp=30 side=party", "add Bo hp=30 side=party", "add Goblin x2", "add Spy hidden=yes",
    "give all gold count=9", "give all rope stow=yes", "note tall about=Ada", "prepare Camp Wolf",
    "action all Breath dc=12 damage=d4 recharge=5", "keep Spy", "timer 1d bell", "fight",
]  # fmt: skip


class Words:
    def __init__(self, random):
        self.random = random

    def __getitem__(self, kind):
        return self.random.choice(WORDS[kind])


def lines(seed):
    """Write every verb twice over, shuffled among enough turns to keep a fight going."""
    random = Random(seed)
    verbs = [*LINES] * 2 + ["next"] * 20 + ["fight", "undo", "add", "effect", "heal", "rejoin"] * 3
    random.shuffle(verbs)
    return [f"{verb} {random.choice(LINES[verb]).format_map(Words(random))}" for verb in verbs]


def test_random_play_covers_every_verb(gm):
    assert set(LINES) == set(gm.session.game.verbs)


@pytest.mark.parametrize("seed", range(3))
def test_any_command_is_played_or_refused_and_undo_redo_and_reopening_are_exact(seed):
    with Player("generic", seed=seed) as gm:
        gm.do(*OPENING)
        take_up(gm, MILL)
        gm.do("enter 1")
        play_exactly(gm, lines(seed))
