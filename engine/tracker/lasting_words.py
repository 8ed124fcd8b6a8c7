"""What a lasting effect does, in the few words that cards, sheets and the log show."""

from collections.abc import Iterator

from engine.tracker.lasting import Circumstance, Lasting, Modifier, Stat, Trigger, Workings

_STAT_WORDS: dict[Stat, str] = {
    "hit class": "HC",
    "attacks against": "attacks on them",
    "damage taken per die": "a die of damage taken",
    "toughness": "Toughness",
    "dexterity": "Dexterity",
    "mind": "Mind",
    "spirit": "Spirit",
    "luck": "Luck",
}
_TRIGGER_WORDS: dict[Trigger, str] = {
    "hurt": "hurt",
    "attacks": "they attack",
    "casts": "they cast",
    "hostile": "hostile",
    "fight ends": "the fight ends",
    "temp hp gone": "the temporary hp are gone",
}


def describe_lasting(does: Lasting) -> list[str]:
    """List all that an effect does, the weightiest first."""
    parts = [*_acting(does), *_protection(does), *_numbers(does), *_course(does)]
    if does.then:
        follows = [does.then.name, f"{does.then.hurts} damage" if does.then.hurts else ""]
        if does.then.does and not does.then.name:
            follows += [*_acting(does.then.does), *_numbers(does.then.does)]
        parts.append(f"then {' and '.join(filter(None, follows)) or 'lingers'}")
    return parts


def gist(does: Lasting) -> str:
    """Give the one thing about an effect that the order of turns should show, if there is one."""
    if does.doubles:
        return f"×{does.doubles}"
    if does.pool:
        return f"{does.pool} left"
    return next(_acting(does), "")


def hinders(does: Lasting) -> bool:
    """Say whether an effect does its bearer any harm."""
    if does.loses_turns or does.helpless or does.cannot or does.behaves or does.pace == "half":
        return True
    if does.hurts or does.fails_saves or does.absent:
        return True
    for modifier in does.modifiers:
        lowers = str(modifier.by).startswith("-")
        lower_is_better = modifier.on in ("attacks against", "damage taken", "damage taken per die")
        if modifier.by and lowers != lower_is_better:
            return True
    return False


def _acting(does: Workings) -> Iterator[str]:
    if does.absent:
        yield "out of the world"
    elif does.helpless:
        yield "helpless"
    elif does.loses_turns:
        yield "no turns"
    if does.cannot:
        yield f"cannot {' or '.join(does.cannot)}"
    if does.sweeps:
        yield "attacks every foe in melee"
    if does.pace:
        yield f"{does.pace} pace"
    if does.behaves:
        yield "acts at random" if len(does.behaves) > 1 else does.behaves[0]


def _protection(does: Workings) -> Iterator[str]:
    if does.unseen:
        yield "unseen"
    if does.sees_unseen:
        yield "sees the unseen"
    if does.doubles:
        yield "1 double" if does.doubles == 1 else f"{does.doubles} doubles"
    if does.sanctuary:
        yield f"attackers must pass a {does.sanctuary.title()} save"
    for ignored in does.ignores:
        yield _limited("ignores", "damage", ignored)
    if does.blocks_spells:
        yield f"blocks spells to level {does.blocks_spells}"
    if does.turns_spells:
        yield "turns aimed spells back"
    if does.immune:
        yield f"immune to {', '.join(does.immune)}"


def _numbers(does: Workings) -> Iterator[str]:
    for reach, value in does.hit_class.items():
        yield f"{reach} HC {value}"
    for modifier in does.modifiers:
        if modifier.by:
            yield _limited(_amount(modifier), _STAT_WORDS.get(modifier.on, modifier.on), modifier)
    if does.temp_hp:
        yield f"{does.temp_hp} temporary hp"
    if does.pool:
        yield "1 point to spend" if does.pool == 1 else f"{does.pool} points to spend"
    if does.fails_saves:
        yield "fails every save"


def _course(does: Workings) -> Iterator[str]:
    if does.hurts:
        yield f"hurts {'/'.join(does.hurts)} by the round"
    if does.save_ends:
        yield f"{does.save_ends.title()} save ends it"
    if does.ends_on:
        yield f"ends if {' or '.join(_TRIGGER_WORDS[trigger] for trigger in does.ends_on)}"


def _amount(modifier: Modifier) -> str:
    amount = str(modifier.by)
    if not amount.startswith(("-", "+")):
        amount = f"+{amount}"
    if not modifier.percent:
        return amount
    return f"{amount}%" if isinstance(modifier.by, int) else f"{amount} (percent)"


def _limited(lead: str, thing: str, limits: Circumstance) -> str:
    """Word a rule with its limits, as in "+3 save (fire)" or "ignores missile damage (unless magical)"."""
    words = " ".join(filter(None, (lead, limits.reach, thing)))
    cases = ["/".join(limits.when), f"unless {'/'.join(limits.unless)}" if limits.unless else ""]
    return f"{words} ({'; '.join(filter(None, cases))})" if any(cases) else words
