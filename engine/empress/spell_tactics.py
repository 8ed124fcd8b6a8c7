"""Which spell a magician whom the computer plays casts at foes or for their own side, and on whom."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.empress.content import EmpressMonster, Spell
from engine.empress.magic.amounts import amount_at
from engine.empress.magic.release import reach
from engine.empress.magic.release.moment import Release
from engine.empress.magic.release.outcomes import damage_dice
from engine.empress.magic.stored import Casting, KnownSpell
from engine.empress.magic.vocabulary import Outcome
from engine.empress.sheet.spell_words import is_hostile, outcomes_of
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.builds import by_build
from engine.tracker.lasting import Lasting
from engine.tracker.tactics import AREA, mean

_AFTER_A_SAVE = 0.5
_AFTER_A_SAVE_FOR_HALF = 0.75
_GOOD_TO_RAISE = ("rolls", "attack", "damage", "hit class")
_GOOD_TO_LOWER = ("attacks against", "damage taken")


class Threat(NamedTuple):
    """Roughly what a spell does to each of the `most` foes that it catches.

    `disables` is the chance that it takes one out of the fight, whatever their hit points.
    """

    damage: float
    disables: float
    most: int


class Aimed(NamedTuple):
    """A spell with its targets. Its `worth` is about how many of them it takes out of the fight."""

    known: KnownSpell
    targets: list[Adventurer]
    worth: float


def threat_of(spell: Spell, level: int) -> Threat | None:
    """Size up a spell for a caster of this level. It is None if it neither hurts nor stops a foe."""
    if not is_hostile(spell):
        return None
    _, *rows = outcomes_of(spell)
    damage, disables = _harm_of(spell, spell, level)
    for row in rows:
        row_damage, row_disables = _harm_of(spell, row, level)
        damage += row_damage * _past_the_save(spell) / len(rows)
        disables += row_disables * _past_the_save(spell) / len(rows)
    if not (damage or disables):
        return None
    return Threat(damage, disables, _most_caught(spell, level))


def _harm_of(spell: Spell, outcome: Outcome, level: int) -> tuple[float, float]:
    damage = mean(damage_dice(spell, outcome, level)) if outcome.damage else 0
    does = outcome.does
    stops = does is not None and (does.helpless or does.loses_turns or "attack" in does.cannot)
    disables = 1 if outcome.kills or stops else 0
    share = 1 if outcome is spell and spell.splits else _past_the_save(outcome)
    return damage * share, disables * share


def _past_the_save(outcome: Outcome) -> float:
    if not outcome.save:
        return 1
    return _AFTER_A_SAVE_FOR_HALF if outcome.half else _AFTER_A_SAVE


def _most_caught(spell: Spell, level: int) -> int:
    limits = spell.limits
    if spell.splits:
        return 1
    if limits and limits.count:
        return max(1, min(AREA, int(mean(amount_at(limits.count, level)))))
    return AREA if spell.half or spell.area else 1


def aim(
    scene: EmpressScene, who: Adventurer, known: KnownSpell, threat: Threat, foes: Sequence[Adventurer]
) -> Aimed:
    """Choose the first foes whom a spell can affect. One that only disables passes over the disabled."""
    release = Release(scene, who, Casting(known))
    targets = []
    worth = 0.0
    for foe in foes:
        if (foe.stopped_by and not threat.damage) or reach.why_immune(release, _by_nature(foe.block, foe)):
            continue
        targets.append(foe)
        worth += min(1, threat.disables + threat.damage / max(1, foe.hp))
        if len(targets) == threat.most:
            break
    return Aimed(known, targets, worth)


@by_build
def _by_nature(block: EmpressMonster | None, foe: Adventurer) -> Adventurer:
    """Keep what anyone can see of a foe, such as that it is undead, and nothing that tells its strength."""
    return foe.but(block=block.but(hit_dice=1) if block else None, levels=foe.levels[:1], hp=1)


def is_aid(spell: Spell) -> bool:
    """Say whether a spell makes its bearer better in a fight, at no risk."""
    if spell.aim not in ("self", "ally") or spell.tables or spell.does is None:
        return False
    return _strengthens(spell.does)


def _strengthens(does: Lasting) -> bool:
    if does.cannot or does.behaves or does.loses_turns or does.helpless or does.then:
        return False
    if does.hit_class or does.doubles or does.temp_hp or does.pace == "double":
        return True
    for modifier in does.modifiers:
        lowers = str(modifier.by).startswith("-")
        if not modifier.when and modifier.on in (_GOOD_TO_LOWER if lowers else _GOOD_TO_RAISE):
            return True
    return False


def summons_a_fighter(spell: Spell) -> bool:
    """Say whether a spell brings something that attacks, and that is sure to take the caster's side."""
    summons = spell.summons
    if summons is None or summons.contest or summons.attacks == 0:
        return False
    return bool(summons.monster or summons.damage)
