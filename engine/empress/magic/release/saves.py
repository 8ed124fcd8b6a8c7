"""The saves against a spell: who gets one, what bears on it, and rolling it."""

from msgspec.structs import replace

from engine.core.check import Term, nonzero_terms
from engine.empress.arguments import RollAdjustments
from engine.empress.character import creatures
from engine.empress.checks import rolls
from engine.empress.checks.kinds import Natural
from engine.empress.content import Spell
from engine.empress.events import LuckOpening
from engine.empress.lasting import guards
from engine.empress.magic.release.moment import Release
from engine.empress.magic.vocabulary import Outcome
from engine.empress.state import Adventurer


def adjustments_to_save(spell: Spell, asked: RollAdjustments) -> RollAdjustments:
    """Return what bears on a target's save: the caster's situations, but not their modifier or ruling."""
    return RollAdjustments(situation=asked.situation).during("magic", "spell", spell.name, *spell.tags)


def gets_save(release: Release, outcome: Outcome, target: Adventurer) -> bool:
    """Say whether someone saves against an outcome as the spell is cast."""
    spell = release.spell
    if outcome.save is None or outcome is not spell:
        return outcome.save is not None
    if spell.tends or spell.save_later:
        return False
    rule = spell.save_if
    if rule is None:
        return True
    mind = target.current("mind")
    return (
        (rule.unwilling and target.side != release.caster.side)
        or (rule.several and len(release.casting.targets) > 1)
        or creatures.is_any_of(release.scene.table.rules, target, rule.kinds)
        or (rule.hit_dice_over is not None and creatures.hit_dice(target) > rule.hit_dice_over)
        or (rule.mind_over is not None and mind > rule.mind_over)
        or (rule.mind_under is not None and mind < rule.mind_under)
    )


def works_on_a_pass(spell: Spell) -> bool:
    """Say whether the save is one that the target wants to pass for the spell to work, as in a cure."""
    return bool(spell.save and spell.saved and not spell.acts and not spell.tables)


def save_modifier(spell: Spell, outcome: Outcome, targets: int) -> int:
    """Return what the spell adds to a save against one of its outcomes, with so many targets."""
    if outcome is spell and 1 <= targets <= len(spell.save_mod_by_count):
        return spell.save_mod + spell.save_mod_by_count[targets - 1]
    return outcome.save_mod


def save_check(release: Release, outcome: Outcome, target: Adventurer, dc: int) -> Natural:
    assert outcome.save
    spell = release.spell
    source = sorted(guards.situations_of_source(release.caster))
    asked = adjustments_to_save(spell, release.asked).during(*source)
    check = rolls.save_check(release.scene, target, outcome.save, dc, asked)
    own = nonzero_terms(Term(spell.name, save_modifier(spell, outcome, len(release.casting.targets))))
    return replace(check, side=replace(check.side, terms=(*check.side.terms, *own))) if own else check


def roll_save(release: Release, outcome: Outcome, target: Adventurer) -> bool:
    """Roll and log a save against the spell's DC, and say whether it passed."""
    scene = release.scene
    check = save_check(release, outcome, target, release.roll_dc())
    # Success, in a ruling and in the logged result, is the spell's, and so as a rule the save's failure.
    wanted = outcome is release.spell and works_on_a_pass(release.spell)
    if release.asked.result is not None:
        check = replace(check, ruling=release.asked.result == wanted)
    save = scene.ctx.roll(check)
    works = save.success == wanted
    words = "It takes hold" if works else "It fails" if wanted else "Resisted"
    scene.say("spell save", target, result=save.but(success=works), spell=release.spell.name, outcome=words)
    gain = "pass the save" if wanted else "resist"
    chanced = LuckOpening(target.id, "save", rolls.shortfall(check, save), gain, save.ruled)
    rolls.record_roll(scene, target, save.throw, chanced)
    return save.success
