"""What a spell does once it is cast, all read from its entry."""

from collections.abc import Sequence

from msgspec import Struct

from engine.core.check import Term, Throw, flat_throw, nonzero_terms
from engine.dice.printed import parse_points
from engine.tracker.roster import health
from engine.tracker.roster.bestiary import find_or_improvise
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.state import Group
from engine.tracker.time import effects
from engine.tracker.time.durations import HOUR, ROUND, Duration, read_duration
from engine.tracker.time.stored import Effect
from engine.words import counted
from engine.wrm.checks.rolls import D6
from engine.wrm.content import Burn, Spell
from engine.wrm.health.damage import damage_dice, deal_damage
from engine.wrm.magic.enchanting import enchant
from engine.wrm.state import Hero, WrmScene, WrmTable

_MEASURES: dict[Burn, str] = {
    "radius": "a radius of {} yards",
    "kilograms": "up to {} kg",
    "properties": "properties learned: {}",
    "yards": "up to {} yards",
    "ball": "a ball steered by thought",
    "colour": "in any colour",
    "beam": "a beam of 15 yards",
    "flash": "a blinding flash",
}


class Casting(Struct, frozen=True):
    """A spell with the choices that its caster has made."""

    spell: Spell
    burns: tuple[Burn, ...] = ()
    """What each level of mana burn goes to."""
    sustain: bool = False
    weapon: str = ""
    """The name of the target's weapon that it is to enchant, if not the likeliest."""

    def size(self, what: Burn) -> int:
        """Return how much the spell has of something, with the burn that went to it."""
        if not self.burns:
            return self.spell.base.get(what, 0)
        per_level = dict(self.spell.burns).get(what, 0)
        return self.spell.base.get(what, 0) + per_level * self.burns.count(what)

    @property
    def is_flash(self) -> bool:
        """Whether burn has turned a light into a blinding flash."""
        return self.size("flash") != 0

    def measures(self) -> list[str]:
        """Describe the sizes that are for the GM to narrate, such as a radius."""
        if not self.burns and self.spell.base.keys().isdisjoint(_MEASURES):
            return []
        return [words.format(self.size(what)) for what, words in _MEASURES.items() if self.size(what)]

    def __str__(self) -> str:
        spell = self.spell
        parts = []
        if spell.damage:
            parts.append(self._dice_in_words(spell.damage, "damage"))
        if spell.healing:
            parts.append(self._dice_in_words(spell.healing, "healing"))
        if spell.revives:
            parts.append(f"back with {self.size('healing')} hp")
        if self.size("bubble"):
            parts.append(f"absorbs {self.size('bubble')}")
        if self.size("bonus"):
            parts.append(f"+{self.size('bonus')} to hit and damage")
        if spell.stasis:
            parts.append("stasis for 1 hour, +1 an explosion")
        if spell.summons:
            parts.append(f"summons {spell.summons}")
        if spell.creates:
            parts.append(f"makes {spell.creates}")
        parts += self.measures()
        if self.is_flash:
            parts.append("lasts 1 round")
        elif spell.lasts:
            parts.append(f"lasts {spell.lasts}")
        return ", ".join(parts)

    def _dice_in_words(self, dice: str, what: Burn) -> str:
        if bonus := self.size(what):
            return f"{dice} + {bonus} {what}"
        return f"{dice} {what}"


def apply_spell(
    scene: WrmScene,
    who: Hero,
    casting: Casting,
    targets: Sequence[Hero],
    explosions: int,
    damage_bonuses: Sequence[Term],
) -> None:
    """Bring about everything that a spell does. `explosions` are those of the casting roll."""
    spell = casting.spell
    if measures := casting.measures():
        scene.say("spell", who, spell=spell.name, does=", ".join(measures))
    if spell.damage:
        _damage_targets(scene, who, casting, targets, damage_bonuses)
    if spell.healing:
        _heal_targets(scene, who, casting, targets)
    for target in targets:
        # The damage may have killed a summoned creature, which then left the table.
        if target in scene:
            _affect_target(scene, casting, scene[target], explosions)
    if spell.creates:
        scene.game.gear.give(scene, who, spell.creates, 1, stow=True)
    if spell.summons:
        _summon(scene, who, spell)
    elif who in scene:
        _affect_caster(scene, who, casting, targets)


def _damage_targets(
    scene: WrmScene, who: Hero, casting: Casting, targets: Sequence[Hero], bonuses: Sequence[Term]
) -> None:
    terms = nonzero_terms(Term("burn", casting.size("damage")), *bonuses, *who.modifiers("damage"))
    roll = scene.throw(who, "damage", damage_dice(casting.spell.damage), terms)
    for target in targets:
        deal_damage(scene, target, roll)


def _heal_targets(scene: WrmScene, who: Hero, casting: Casting, targets: Sequence[Hero]) -> None:
    terms = [Term("burn", casting.size("healing"))] if casting.burns else []
    roll = scene.throw(who, "healing", parse_points(casting.spell.healing), terms)
    for target in targets:
        heal(scene, target, roll)


def heal(scene: WrmScene, who: Hero, roll: Throw) -> None:
    if magic_reaches(scene, who):
        health.regain(scene, scene[who], roll)


def magic_reaches(scene: WrmScene, who: Hero) -> bool:
    """Say whether magic can restore someone, or else log that it is wasted: on the dead, and in stasis."""
    who = scene[who]
    if who.is_dead:
        scene.say("untouched", who, why="past healing")
        return False
    if who.marked("stasis"):
        scene.say("untouched", who, why="in stasis")
        return False
    return True


def _affect_target(scene: WrmScene, casting: Casting, target: Hero, explosions: int) -> None:
    spell = casting.spell
    if spell.revives:
        _revive(scene, target, casting.size("healing"))
    if spell.stasis:
        ends = scene.table.clock + (1 + explosions) * HOUR
        stasis = Effect(name=spell.name, about=spell.about, ends=ends, marks={"stasis": 1})
        effects.put_on(scene, target, stasis)
    if bonus := casting.size("bonus"):
        enchant(scene, target, spell, casting.weapon, bonus)


def _revive(scene: WrmScene, target: Hero, hit_points: int) -> None:
    if target.hp:
        scene.say("untouched", target, why="not fallen")
        return
    alive = scene.change(target, died=None)
    scene.say("lives", alive)
    health.regain(scene, alive, flat_throw(hit_points))


def _affect_caster(scene: WrmScene, who: Hero, casting: Casting, targets: Sequence[Hero]) -> None:
    """Put a spell that lasts on its caster, as an effect."""
    spell = casting.spell
    sentences = [spell.about.rstrip("."), *casting.measures()]
    effect = Effect(name=spell.name, about=". ".join(sentences) + ".")
    if points := casting.size("bubble"):
        effects.put_on(scene, who, effect.but(marks={"absorbs": points}))
    elif casting.is_flash:
        _put_on_for_rounds(scene, who, effect, 1)
        _blind(scene, who, spell, targets)
    elif spell.lasts:
        _put_on_for_duration(scene, who, effect, casting)


def _put_on_for_rounds(scene: WrmScene, who: Hero, effect: Effect, rounds: int) -> None:
    duration = Duration(rounds * ROUND, in_rounds=True)
    effects.put_on(scene, who, effects.with_duration(scene.table, effect, duration))


def _blind(scene: WrmScene, who: Hero, spell: Spell, targets: Sequence[Hero]) -> None:
    rounds = scene.throw(who, "rounds of blindness", D6).total
    scene.say("spell", who, spell=spell.name, does=f"whoever looks is blinded for {counted(rounds, 'round')}")
    condition = scene.ctx.content.conditions["blinded"]
    blinded = Effect(name=condition.name, about=condition.about, mods=condition.mods, listed=True)
    for target in targets:
        _put_on_for_rounds(scene, target, blinded, rounds)


def _put_on_for_duration(scene: WrmScene, who: Hero, effect: Effect, casting: Casting) -> None:
    spell = casting.spell
    marks = {}
    if spell.upkeep:
        marks = {"upkeep": read_duration(spell.upkeep).seconds, "sustained": int(casting.sustain)}
    effects.put_on(scene, who, effect.but(ends=_end_time(scene.table, spell), marks=marks))
    if casting.sustain:
        scene.say("sustains", who, will="will", name=spell.name)


def _end_time(table: WrmTable, spell: Spell) -> int | None:
    if not spell.lasts:
        return None
    return table.clock + read_duration(spell.lasts).seconds


def _summon(scene: WrmScene, who: Hero, spell: Spell) -> None:
    monster = find_or_improvise(scene, spell.summons, {})
    arrived = bring_in(scene, Group(monster, side=who.side, hidden=who.hidden))
    ends = _end_time(scene.table, spell)
    summons = Effect(name=spell.name, about=spell.about, ends=ends, source=who.id, marks={"summoned": 1})
    effects.put_on(scene, arrived[0], summons)
    join_fight(scene, arrived)


def has_summoned(table: WrmTable, who: Hero, spell: Spell) -> bool:
    """Say whether a creature that someone summoned with this spell is still at the table."""
    for creature in table.roster():
        summons = creature.marked("summoned")
        if summons and summons.source == who.id and summons.name == spell.name:
            return True
    return False
