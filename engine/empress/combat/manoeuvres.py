"""What a fighter does besides attacking: stances, aiming, a second weapon and running."""

from typing import Annotated, Literal

from engine.core.check import total
from engine.core.commands.kinds import Name, OneOf, YesNo
from engine.empress.arguments import Who, Whom
from engine.empress.character.derived import movement, pairing
from engine.empress.character.gear import arm_called, arms
from engine.empress.combat.attack_roll import in_hand
from engine.empress.combat.initiative import take_action
from engine.empress.health.abilities import require_able
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.roster.belongings import store
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect, Target
from engine.tracker.time import effects

verb = SceneVerbs()

BONUSES = {"attack": "+1 to hit", "hc": "+1 HC"}
STANCES = {"guard": (-2, 1), "press": (1, -2)}
"""What each adds to hit and to Hit Class."""


def stance_mods(way: str, extreme: bool = False) -> dict[Target, int]:
    attack, defense = (by * (1 + extreme) for by in STANCES[way])
    return {"attack": attack, "defense": defense}


def stance_in_words(way: str, extreme: bool = False, hit_class: str = "Hit Class") -> str:
    mods = stance_mods(way, extreme)
    return f"{mods['attack']:+} to hit, {mods['defense']:+} {hit_class}"


def _until_next_turn(scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
    """It takes the place of another of its kind, which its first mark names."""
    require_able(scene, who)
    for earlier in scene[who].marked(next(iter(effect.marks))):
        effects.take_off(scene, who, earlier)
    effects.put_on(scene, who, effects.tied(scene.table, effect, who, "start"))


@verb("Take a stance", rule="E69")
def stance(
    scene: EmpressScene,
    who: Whom,
    way: Annotated[Literal["guard", "press"], OneOf("stance", tuple(STANCES)), "Stance"],
    *,
    extreme: Annotated[bool, YesNo(), "Double it"] = False,
) -> None:
    """Until their next turn, guard gives up 2 to hit for 1 Hit Class, and press the other way round."""
    for one in who:
        _until_next_turn(
            scene,
            one,
            Effect(name=f"{way}ing", mods=stance_mods(way, extreme), marks={"stance": 1}),
        )


@verb("Take aim", rule="E73")
def aim(scene: EmpressScene, who: Whom) -> None:
    """Spend the round aiming, for +2 on a shot in the next."""
    table = scene.table
    for one in who:
        scene.ctx.require(
            any(arm.gear.ranged for arm in arms(table.rules, one)),
            f"{one.name} has nothing to shoot or throw.",
        )
        take_action(scene, one)
        effects.put_on(
            scene, one, effects.tied(scene.table, Effect(name="aiming", marks={"aim": 1}), one, "end")
        )


@verb("Wield two weapons", rule="E68")
def dual(
    scene: EmpressScene,
    who: Who,
    second: Annotated[str | None, Name(), "Second weapon to take up"] = None,
    *,
    for_: Annotated[Literal["attack", "hc"], OneOf("bonus", ("attack", "hc")), "This round's +1"] = "attack",
) -> None:
    """Take up a second weapon. One proficient in the pair also chooses +1 to hit or Hit Class, each turn."""
    table = scene.table
    held = who.in_use("weapon")
    if second:
        _, gear, item = arm_called(table.rules, who, second)
        if not (held and item) or (item == held[0][0] and item.count < 2):
            raise Illegal(f"{who.name} needs one weapon in hand and another to take up.")
        scene.ctx.require(in_hand(gear) and in_hand(held[0][1]), "Both must be one-handed melee weapons.")
        for other, _ in (*held[1:], *who.in_use("shield")):
            store(scene, who, other.but(stowed=True, off_hand=False))
        store(scene, who, held[0][0].but(off_hand=False))
        store(scene, who, item.but(stowed=False, off_hand=True))
        scene.say("equips", who, thing=f"{item.name} in the off hand")
    if not (held := scene[who].pair):
        raise Illegal(f"{who.name} has no second weapon in hand. Name one.")
    pair = pairing(held[0][1], held[1][1])
    if not who.pc or pair in who.proficiencies:
        _until_next_turn(
            scene, who, Effect(name=f"two weapons: {BONUSES[for_]}", marks={"dual": 1, f"dual {for_}": 1})
        )
    elif not second:
        raise Illegal(f"{who.name} is not proficient in {pair}, so attacks on a d16 and gains nothing.")


@verb("Run")
def run(scene: EmpressScene, who: Whom) -> None:
    """Spend the action on moving, to go twice as far."""
    table = scene.table
    for one in who:
        take_action(scene, one)
        scene.say("does", one, deed=f"runs up to {2 * max(0, total(movement(table.rules, one)))} feet")
