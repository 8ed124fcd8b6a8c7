"""A character at a glance."""

from engine.core.check import total
from engine.tracker.scene import Scene
from engine.tracker.views.chances import hits
from engine.wrm.character.derived import defense, level, title
from engine.wrm.combat import attacks
from engine.wrm.content import ATTRIBUTES
from engine.wrm.state import Hero, WrmContext, WrmTable


def card(table: WrmTable, ctx: WrmContext, who: Hero) -> list[str]:
    levels = "  ".join(f"{title(table, one)[0]} {level(who, one)}" for one in ATTRIBUTES)
    pools = [f"Mana {who.mana}/{who.max_mana}"] * bool(who.max_mana) + [f"Fate {who.fate}"] * (
        who.pc or who.fate > 0
    )
    lines = ["Dead"] * (who.died is not None) + [
        f"{levels}  Def {total(defense(table, who))}",
        "  ".join(pools),
    ]
    arms = attacks.full_attack(table, who)
    empty = {item.name for item in who.items.values() if item.unloaded >= item.count}
    lines.append(
        ", ".join(
            dict.fromkeys(
                f"{one.name} {'(unloaded)' if one.name in empty else one.damage}" for one, _ in arms
            )
        )
    )
    if arms:
        scene, strike = Scene(table, ctx), attacks.Strike(arms[0][0])
        lines += hits(scene, who, lambda foe: attacks.attack_check(scene, who, foe, strike))
    lines += [f"Bubble {bubble.marks['absorbs']}" for bubble in filter(None, [who.marked("absorbs")])]
    return list(filter(None, lines))
