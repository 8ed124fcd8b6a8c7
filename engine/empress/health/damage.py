"""Hit points, and the blows that go past them."""

from typing import Literal

from engine.core.check import Throw, flat
from engine.dice.expression import Pool
from engine.empress.checks.rolls import save
from engine.empress.health.abilities import STATUS_WORDS, reduce, settle
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.roster import health

COIN = Pool(1, 2)


def wound(scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
    before = scene[who]
    if before.lost == "dead":
        return
    excess = roll.total - before.hp - before.temp_hp
    soaked = f", {excess} of it past their hit points" if excess > 0 and before.full_rules else ""
    health.lose(scene, who, roll, roll.total, soaked)
    if roll.total <= 0:
        return
    scene.change(who, hurt_at=scene.table.clock)
    if not before.full_rules and not scene[who].hp:
        _quick_rule(scene, before)
    elif excess > 0:
        saved = save(scene, who, "toughness", scene.table.rules.blow_dc, "no hit points left").success
        left = 0 if saved else max(0, scene[who].current("toughness"))
        reduce(
            scene,
            who,
            ["toughness"],
            flat(excess + left),
            "damage",
            f"down to 0, then {excess} more" * bool(left),
        )


def _quick_rule(scene: EmpressScene, before: Adventurer) -> None:
    """A blow at one who is down already needs no coin."""
    coin = scene.throw(before, "1 is dead, 2 incapacitated", COIN) if before.hp else None
    lost: Literal["dead", "mad", ""] = before.lost if coin and coin.total == 2 else "dead"
    who = scene.change(before, lost=lost, works=(), crises={} if lost == "dead" else before.crises)
    if coin:
        scene.say("quick", who, roll=coin, status=STATUS_WORDS[who.status])
    else:
        settle(scene, before)


def heal(scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
    before = scene[who]
    health.regain(scene, who, roll)
    settle(scene, before)
