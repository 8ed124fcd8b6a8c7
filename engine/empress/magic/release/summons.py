"""Creatures that a spell brings to the table."""

from engine.core.check import Term
from engine.core.commands.kinds import MAX_NUMBER
from engine.core.lookup import entry_called
from engine.empress.character import creatures
from engine.empress.checks import rolls
from engine.empress.content import EmpressMonster
from engine.empress.magic.amounts import Span, number_at
from engine.empress.magic.release import durations
from engine.empress.magic.release.moment import Release
from engine.empress.magic.vocabulary import Summons
from engine.empress.state import EmpressScope
from engine.tracker.roster.bestiary import known_monsters
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.state import Group, Team
from engine.tracker.time import effects
from engine.words import counted

MOST_SUMMONED = 100
MOST_HIT_DICE = 100
MOST_TIES = 100


def find_monster(scope: EmpressScope, name: str) -> tuple[str, EmpressMonster]:
    """Return the id and the entry of a monster, the game's or the user's own."""
    known = {key: entry for key, entry in known_monsters(scope).items() if isinstance(entry, EmpressMonster)}
    return entry_called(name, known, "monster")


def of_monster(summons: Summons, key: str) -> Summons:
    """Return a summoning of the monster that the caster chose, which keeps its own name and numbers."""
    return summons.but(
        monster=key, name="", hit_dice="", hit_points="", hc=0, attack="", attacks=None, damage=""
    )


def _block_of(release: Release, summons: Summons) -> EmpressMonster:
    """Make the stat block of what is summoned, rolling its Hit Dice if they are dice."""
    scene = release.scene
    level = release.level
    entry = known_monsters(scene.scope).get(summons.monster)
    block = entry if isinstance(entry, EmpressMonster) else EmpressMonster(name=release.spell.name, hp="d8")
    if summons.hit_dice:
        hit_dice = max(1, min(release.roll("hit dice", summons.hit_dice), MOST_HIT_DICE))
        block = block.but(hp=f"{hit_dice}d8")
    else:
        hit_dice = min(creatures.hit_dice_of_block(block), MOST_HIT_DICE)
    if summons.hit_points:
        block = block.but(hp=_stated_hit_points(release.roll("hit points", summons.hit_points)))
    elif summons.hit_points_per_die:
        block = block.but(hp=_stated_hit_points(summons.hit_points_per_die * hit_dice))
    elif summons.casters_hit_points:
        block = block.but(hp=_stated_hit_points(release.caster.max_hp * summons.casters_hit_points // 100))
    if summons.attack:
        block = block.but(attack=max(-MAX_NUMBER, min(number_at(summons.attack, level), MAX_NUMBER)))
    if summons.damage:
        block = block.but(damage=summons.damage, gear=())
    return block.but(
        name=summons.name or block.name,
        kinds=summons.kinds or block.kinds,
        hit_dice=hit_dice,
        hc=summons.hc or block.hc,
        attacks=block.attacks if summons.attacks is None else summons.attacks,
    )


def _stated_hit_points(points: int) -> int:
    return max(1, min(points, MAX_NUMBER))


def _how_many(release: Release, summons: Summons, hit_dice: int) -> int:
    count = release.roll("creatures", summons.count) if summons.count else None
    if not summons.pool:
        return 1 if count is None else count
    fitting = release.roll("hit dice in all", summons.pool) // hit_dice
    return fitting if count is None else min(count, fitting)


def _wins_contest(release: Release, block: EmpressMonster) -> bool:
    """Roll the caster's level against the creature's Hit Dice until one of them is ahead."""
    scene = release.scene
    for _ in range(MOST_TIES):
        own = scene.throw(release.caster, "control", rolls.D20, [Term("level", release.level)])
        theirs = scene.throw(None, f"{block.name}'s will", rolls.D20, [Term("Hit Dice", block.hit_dice)])
        if own.total != theirs.total:
            break
    wins = own.total > theirs.total
    release.note("control", f"{own} against {theirs}. {'It obeys' if wins else 'It breaks loose'}")
    return wins


def summon(release: Release, summons: Summons) -> None:
    """Bring creatures to the table, each with the effect whose end sends it away."""
    scene = release.scene
    caster = release.caster
    block = _block_of(release, summons)
    count = min(_how_many(release, summons, block.hit_dice), MOST_SUMMONED)
    if count < 1:
        size = counted(block.hit_dice, "Hit Die", "Hit Dice")
        release.note("nothing comes", f"it is too weak to bring {block.name}, of {size}")
        return
    side: Team = caster.side
    span = durations.span_of(release, release.spell)
    if span.kind == "instant":
        span = Span("permanent")
    if summons.contest and not _wins_contest(release, block):
        side = "foes" if caster.side == "party" else "party"
        # What has broken loose does not hang on the caster's attention.
        span = span._replace(concentration=False)

    arrived = bring_in(scene, Group(block, count=count if count > 1 else 0, side=side, hidden=caster.hidden))
    effect = durations.effect_of(release, release.spell, span, bare=True)
    effect = effect.but(
        does=summons.does, level=release.level, spell=durations.origin_of(release, span).but(summoned=True)
    )
    if summons.does and durations.calls_for_saves(summons.does):
        effect = effect.but(dc=release.roll_dc())
    for creature in arrived:
        effects.put_on(scene, creature, effect)
    if span.concentration:
        durations.concentrate(release, effect)
    join_fight(scene, arrived)
