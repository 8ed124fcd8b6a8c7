"""A stat block in words, for the log and `show`."""

from engine.generic.block import NamedAction


def action_in_words(action: NamedAction) -> str:
    """Give an action's numbers, as in "Breath: DC 13 dex save for half, 4d6 fire, recharge 5-6"."""
    parts = []
    if action.attack is not None:
        parts.append(f"{action.attack:+} to hit")
    if action.dc is not None:
        half = "for half" if action.half else ""
        parts.append(" ".join(filter(None, [f"DC {action.dc}", action.save, "save", half])))
    if action.damage:
        parts.append(" + ".join(map(str, action.damage)))
    if action.kind == "legendary" and action.cost > 1:
        parts.append(f"{action.cost} legendary actions")
    elif action.kind != "action":
        parts.append("reaction" if action.kind == "reaction" else f"{action.kind} action")
    if action.recharge:
        parts.append(f"recharge {action.recharge_faces}")
    elif action.uses:
        parts.append(f"{action.uses} a {'turn' if action.refill == 'turn' else 'day'}")
    return f"{action.name}: {', '.join(parts)}" if parts else action.name
