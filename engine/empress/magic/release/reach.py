"""Which of a spell's targets it can affect: immunities, limits, and pools that go to the weakest first."""

from fractions import Fraction

from engine.core.text import folded
from engine.dice.odds import spread_of
from engine.empress.character import creatures
from engine.empress.magic.amounts import amount_at, number_at
from engine.empress.magic.release import tables
from engine.empress.magic.release.moment import Release
from engine.empress.magic.vocabulary import Limits
from engine.empress.state import Adventurer
from engine.tracker.time.stored import Effect
from engine.words import counted, listed

NO_LIMITS = Limits()


def limits_of(release: Release) -> Limits:
    spell = release.spell
    if spell.alone and len(release.casting.targets) == 1:
        return spell.alone
    return spell.limits or NO_LIMITS


def why_immune(release: Release, target: Adventurer) -> str:
    """Say why the spell can do nothing to someone, whatever the dice. It is empty if the spell can."""
    if turned := turned_by(release):
        return f"{turned.name} turns it back"
    if target.effects and (ward := _ward_against(release, target)):
        return f"{ward} stops it"
    limits = limits_of(release)
    if limits is NO_LIMITS:
        return ""
    kinds = creatures.kinds_of(release.scene.table.rules, target)
    for kind in limits.immune:
        if kind in kinds:
            return f"{kind} creatures are immune"
    if limits.only and kinds.isdisjoint(limits.only) and not creatures.is_of_unknown_kind(target):
        return f"not {listed(limits.only, 'or')}"
    if not kinds.isdisjoint(limits.any_size):
        return ""
    if limits.hit_dice and creatures.hit_dice(target) > (most := number_at(limits.hit_dice, release.level)):
        return f"over {counted(most, 'Hit Die', 'Hit Dice')}"
    if limits.hit_points and target.hp > (most := number_at(limits.hit_points, release.level)):
        return f"over {counted(most, 'hit point')}"
    return ""


def turned_by(release: Release) -> Effect | None:
    """Return the effect on a spell's only target that sends it back. No touch or area is sent back."""
    spell = release.spell
    picks_creatures = spell.alone or spell.splits or (spell.limits and spell.limits.count == "1")
    if not (picks_creatures and release.casting.targets) or spell.range == "touch" or spell.sprung:
        return None
    targets = release.targets
    if len(targets) != 1 or targets[0].id == release.caster.id:
        return None
    return next((effect for effect, does in targets[0].lasting if does.turns_spells), None)


def _ward_against(release: Release, target: Adventurer) -> str:
    """Name an effect on someone that keeps this spell off them. None keeps off their own, or a dispelling."""
    spell = release.spell
    if target.id == release.caster.id or spell.dispels:
        return ""
    words = {folded(word) for word in (spell.name, *spell.tags)}
    for effect in target.all_effects():
        does = effect.does
        if does and does.absent and not spell.cures:
            return effect.name
        if does and (spell.level <= does.blocks_spells or not words.isdisjoint(map(folded, does.immune))):
            return effect.name
    return ""


def _strength(limits: Limits, target: Adventurer) -> int:
    return target.hp if limits.pool_of == "hit points" else creatures.hit_dice(target)


def _queue(release: Release, targets: list[Adventurer]) -> list[tuple[Adventurer, int]]:
    """List those who are not immune in the order that the spell comes to them, each with the pool it takes.

    That is the pool for them and for all before them.
    """
    limits = limits_of(release)
    open_to_it = [target for target in targets if not why_immune(release, target)]
    if not limits.pool:
        return [(target, 0) for target in open_to_it]
    # The dead would soak up a pool that is meant for those still standing.
    standing = [target for target in open_to_it if target.lost != "dead"]
    queue = []
    halves = 0
    for target in sorted(standing, key=lambda target: (_strength(limits, target), target.hp)):
        strength = _strength(limits, target)
        halves += strength if tables.counts_half(release, target) else 2 * strength
        queue.append((target, (halves + 1) // 2))
    return queue


def roll_reach(release: Release, targets: list[Adventurer]) -> list[Adventurer]:
    """Roll how many the spell reaches. Return them in the order given, and log why it misses the rest."""
    limits = limits_of(release)
    queue = _queue(release, targets)
    most = len(queue)
    if limits.count and queue:
        most = release.roll("creatures", limits.count)
    pool = release.roll(limits.pool_of, limits.pool) if limits.pool and queue else 0

    queued = {target.id for target, _ in queue}
    reasons = {
        target.id: why_immune(release, target) or "dead" for target in targets if target.id not in queued
    }
    for place, (target, needed) in enumerate(queue):
        if place >= most:
            reasons[target.id] = f"it reaches only {counted(max(0, most), 'creature')}"
        elif needed > pool:
            reasons[target.id] = f"its {pool} {limits.pool_of} do not reach so far"
    for target in targets:
        if target.id in reasons:
            release.passes_over(target, reasons[target.id])
    return [target for target in targets if target.id not in reasons]


def chances_to_reach(release: Release) -> dict[str, Fraction]:
    """Give the chance that the spell reaches each of its targets, by their ids."""
    limits = limits_of(release)
    chances = dict.fromkeys(release.casting.targets, Fraction(0))
    for place, (target, needed) in enumerate(_queue(release, release.targets), 1):
        chance = Fraction(1)
        if limits.count:
            chance *= spread_of(amount_at(limits.count, release.level)).at_least(place)
        if limits.pool:
            chance *= spread_of(amount_at(limits.pool, release.level)).at_least(needed)
        chances[target.id] = chance
    return chances
