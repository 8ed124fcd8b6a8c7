"""What a released spell does, step by step, and the odds that it works."""

from engine.core.check import Check
from engine.empress.arguments import NO_ADJUSTMENTS, RollAdjustments
from engine.empress.checks import occasions, rolls
from engine.empress.checks.kinds import Joint
from engine.empress.lasting import pace
from engine.empress.magic import foci, healing
from engine.empress.magic.release import chances, durations, outcomes, reach, saves, summons, tables
from engine.empress.magic.release.moment import Release
from engine.empress.magic.spellbook import casting_check
from engine.empress.magic.stored import Casting
from engine.empress.magic.vocabulary import Outcome, Row, Spell, SpellTable
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Refusal
from engine.tracker.fight.sides import provoke


def targets_present(scene: EmpressScene, casting: Casting) -> list[Adventurer]:
    """List a casting's targets, but for any who have left the table since it began."""
    characters = scene.table.characters
    return [characters[key] for key in casting.targets if key in characters]


def answer_odds(scene: EmpressScene, who: Adventurer, casting: Casting, asked: RollAdjustments) -> None:
    """If only the odds are wanted, stop with the chance that the spell works on its first target."""
    if not (scene.ctx.odds_only and casting.targets):
        return
    if check := _deciding_check(Release(scene, who, casting, asked)):
        rolls.answer_odds(scene.ctx, check)


def _deciding_check(release: Release) -> Check | None:
    scene, who, casting, asked = release.scene, release.caster, release.casting, release.asked
    spell = release.spell
    target = release.targets[0]
    if spell.mends:
        return casting_check(scene, who, casting, asked)
    patient_dc = healing.restorable_points(who, target, casting) if spell.restores else spell.patient_dc
    if patient_dc:
        return rolls.save_check(scene, target, "toughness", patient_dc, asked)
    first, *others = chances.chances(release)
    if not (spell.save or spell.limits or spell.alone or spell.tables) and first.chance == 1:
        return None
    side = scene.side(who, "spell DC", rolls.D20, release.dc_terms)
    words = f"{spell.name} on {target.name}: {first.why}"
    if spell.save and first.chance and saves.gets_save(release, spell, target):
        must = "pass" if saves.works_on_a_pass(spell) else "fail"
        words = f"{target.name} must {must} a {spell.save.title()} save against {side}"
    if others:
        rest = ", ".join(f"{other.target.name} {float(other.chance):.1%}" for other in others)
        words += f" ({rest})"
    return Joint(side, 0, odds=first.chance, words=words)


def take_effect(
    scene: EmpressScene, who: Adventurer, casting: Casting, asked: RollAdjustments = NO_ADJUSTMENTS
) -> None:
    """Work a spell on its targets. One that has none lasts on the caster."""
    if not casting.known.spell.sprung:
        pace.release_spell(scene, who, hostile=_is_hostile(scene, who, casting))
    if who not in scene:
        return
    release = Release(scene, who, casting, asked)
    start = len(scene.events)
    if turned := reach.turned_by(release):
        release.passes_over(release.targets[0], f"{turned.name} turns it back on {who.name}")
        release.casting = casting.but(targets=(who.id,))
    targets = [target for target in release.targets if not _rejects(scene, who, target)]
    # A script that was written when the spell did less may not give its dice.
    with scene.ctx.dice.rolling_the_rest(release.spell.format_needed() > 1):
        if casting.targets:
            _work_on_targets(release, targets)
        else:
            _work_on_nobody(release)
    if _is_an_attack(release.spell):
        provoke(scene, who, targets)
    scene.conceal_rolls(start, who)


def _is_an_attack(spell: Spell) -> bool:
    """Say whether a spell draws a neutral into the fight. A charm is cast to make a friend."""
    if spell.damage or spell.kills:
        return True
    return spell.aim == "foe" and "charm" not in spell.tags


def _is_hostile(scene: EmpressScene, who: Adventurer, casting: Casting) -> bool:
    """Say whether a spell is meant to do harm, or is cast on the other side and is not meant to help."""
    spell = casting.known.spell
    if spell.aim == "foe" or spell.damage or spell.kills:
        return True
    if spell.aim == "ally" or spell.tends:
        return False
    return any(target.opposes(who) for target in targets_present(scene, casting))


def _rejects(scene: EmpressScene, who: Adventurer, target: Adventurer) -> bool:
    """Run the trials of any mark that makes its bearer resist an ally's spell, and say whether one did."""
    if target.id == who.id or target.side != who.side:
        return False
    return any(occasions.run_trials(scene, target, "friendly spell"))


def _work_on_targets(release: Release, targets: list[Adventurer]) -> None:
    spell = release.spell
    if release.is_gms_own:
        # The saves and the damage that a GM attached keep their place as the first dice.
        passed = _roll_saves(release, targets)
        struck = [target for target in targets if spell.half or target.id not in passed]
        if spell.damage and struck and not spell.splits:
            outcomes.roll_damage(release, spell, struck[0])
        reached = reach.roll_reach(release, targets)
    else:
        reached = reach.roll_reach(release, targets)
        passed = _roll_saves(release, reached)
    for target in reached:
        outcomes.hurt(release, spell, target, saved=target.id in passed)

    failed = [target for target in reached if target.id not in passed]
    on_caster = _lasts_on_caster(release)
    for target in reached:
        if target.id not in passed:
            _take_hold(release, target, lasts=not on_caster)
        elif spell.saved:
            _apply(release, spell.saved, target)
    for table in spell.tables:
        _apply_table(release, table, failed)
    if on_caster and not spell.summons and not _rows_keep_the_time(release):
        durations.leave_effect(release, spell, release.caster, bare=spell.aim != "self")
    _finish(release, took_hold=bool(failed))


def _lasts_on_caster(release: Release) -> bool:
    """Say whether what lasts is the caster's or a place's, so that the targets are only those it strikes."""
    spell = release.spell
    if release.is_gms_own or (spell.aim == "foe" and not spell.summons and not spell.tables):
        return False
    if spell.does or spell.condition:
        return spell.aim == "self"
    return spell.aim in ("self", "place") or bool(spell.tables or spell.summons)


def _rows_keep_the_time(release: Release) -> bool:
    """Say whether a spell on an ally lasts only as its rows' effects, so that it needs no timer besides."""
    spell = release.spell
    if spell.aim != "ally" or not spell.tables or spell.does or spell.condition:
        return False
    if any(table.by != "roll" for table in spell.tables):
        return False
    return all(row.does and not row.lasts for table in spell.tables for row in table.rows)


def _work_on_nobody(release: Release) -> None:
    """Work a spell that has no target: on its caster if it is meant for them, or else only on the clock."""
    spell = release.spell
    caster = release.caster
    for_caster = spell.aim in ("self", "ally") or not (spell.aim or spell.save or spell.damage or spell.kills)
    own_save = spell.aim == "self" and not release.is_gms_own and not (spell.damage or spell.kills)
    passed = bool(_roll_saves(release, [caster] if own_save else []))
    if spell.damage:
        roll = outcomes.roll_damage(release, spell, caster)
        release.scene.say("noted", name=f"{spell.name}'s damage", facts=str(roll))
    if passed and spell.saved:
        _apply(release, spell.saved, caster)
    if for_caster and not passed and not spell.kills:
        outcomes.apply_side_effects(release, spell, caster)
    if not spell.summons and not _rows_keep_the_time(release):
        durations.leave_effect(release, spell, caster, bare=not for_caster)
    for table in spell.tables:
        if table.by == "roll" and for_caster and not passed:
            _apply_table(release, table, [caster])
    _finish(release, took_hold=True)


def _roll_saves(release: Release, targets: list[Adventurer]) -> set[str]:
    """Roll one DC for all, and then each target's save. Return the ids of those who pass."""
    spell = release.spell
    saving = [target for target in targets if saves.gets_save(release, spell, target)]
    # With nobody to save now, the DC is still rolled for the GM to use.
    is_for_later = spell.save_later or (not targets and (release.is_gms_own or not release.casting.targets))
    if spell.save and not spell.tends and is_for_later and (spell.save_later or not spell.save_if):
        release.roll_dc()
    return {target.id for target in saving if saves.roll_save(release, spell, target)}


def _take_hold(release: Release, target: Adventurer, lasts: bool) -> None:
    spell = release.spell
    if target not in release.scene:
        return
    if spell.tends:
        healing.heal_patient(release.scene, release.caster, target, release.casting, release.asked)
    if spell.gives_hit_points:
        outcomes.give_hit_points(release, target)
    outcomes.apply_side_effects(release, spell, target)
    if lasts:
        durations.leave_effect(release, spell, target)


def _apply(release: Release, outcome: Outcome, target: Adventurer) -> None:
    """Work one outcome of the spell on someone, with any save of its own."""
    scene = release.scene
    if target not in scene or scene[target].lost == "dead":
        return
    if outcome.about and (outcome.judged or not outcome.acts):
        release.note(target.name, outcome.about)
    saved = saves.gets_save(release, outcome, target) and saves.roll_save(release, outcome, target)
    outcomes.hurt(release, outcome, target, saved)
    if not saved:
        outcomes.apply_side_effects(release, outcome, target)
        durations.leave_effect(release, outcome, target)
        outcomes.roll_for_the_gm(release, outcome)


def _apply_table(release: Release, table: SpellTable, targets: list[Adventurer]) -> None:
    rolled = None
    shared: list[Row] | None = None
    for target in targets:
        if target not in release.scene:
            continue
        if table.by == "roll":
            rows = tables.roll_rows(release, table, target) if shared is None else shared
            shared = rows if table.for_all else None
        else:
            # They count as they were when the spell struck, before it did any harm.
            rows = tables.rows_by_number(release, table, target)
        if not rows and len(release.spell.tables) == 1 and not release.spell.but(lasts="").acts:
            release.passes_over(target, "no row of its table fits")
        for row in rows:
            if table.by != "roll" and table.roll and row.needs:
                rolled = release.roll("its roll", table.roll) if rolled is None else rolled
                if rolled < row.needs:
                    release.passes_over(target, f"it needed {row.needs}")
                    continue
            _apply(release, row, target)
            _roll_on_after(release, table, row, target)


def _roll_on_after(release: Release, table: SpellTable, row: Row, target: Adventurer) -> None:
    """Go on rolling on a table for as long as its rows say so. Each time has its own damage."""
    scene = release.scene
    for _ in range(tables.MOST_REROLLS):
        if not row.then_roll or target not in scene or scene[target].lost == "dead":
            return
        rows = tables.roll_rows(release, table.but(by="roll", roll=row.then_roll), target)
        if not rows:
            return
        for row in rows:
            release.damages.pop(id(row), None)
            _apply(release, row, target)


def _finish(release: Release, took_hold: bool) -> None:
    """Do what the spell does once, however many targets it has."""
    spell = release.spell
    if release.caster not in release.scene:
        return
    if (spell.extends or spell.makes_permanent) and (took_hold or spell.aim == "self"):
        durations.prolong(release)
    if spell.summons:
        summons.summon(release, spell.summons)
    if spell.recalls and release.casting.which:
        _recall(release)
    outcomes.roll_for_the_gm(release, spell)
    if spell.on_caster:
        _apply(release, spell.on_caster, release.caster)


def _recall(release: Release) -> None:
    """Store the spell that the caster chose. After a slow casting, its focus may be full or gone."""
    scene = release.scene
    caster = scene[release.caster]
    try:
        storing = foci.plan_recall(scene.table.rules, caster, release.casting.which, release.spell.recalls)
    except Refusal as refusal:
        release.note("nothing is recalled", str(refusal))
    else:
        foci.finish_storing(scene, caster, storing)
