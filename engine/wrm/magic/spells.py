"""What a spell does once it is cast, all read from its entry."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.check import Term, Throw, flat
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.tracker.roster import health
from engine.tracker.roster.bestiary import monster_called
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.state import Effect, Group
from engine.tracker.time import effects
from engine.tracker.time.durations import HOUR, ROUND, Duration, read_duration
from engine.wrm.checks.attributes import D6
from engine.wrm.content import Burn, Spell
from engine.wrm.health import damage as harm
from engine.wrm.state import Hero, WrmScene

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


@dataclass(frozen=True)
class Casting:
    """`burns` says where each level of mana burn goes."""

    spell: Spell
    burns: tuple[Burn, ...] = ()
    sustain: bool = False

    def size(self, what: Burn) -> int:
        return self.spell.base.get(what, 0) + dict(self.spell.burns).get(what, 0) * self.burns.count(what)

    def measures(self) -> list[str]:
        return [words.format(self.size(what)) for what, words in _MEASURES.items() if self.size(what)]

    def __str__(self) -> str:
        spell, parts = self.spell, []
        for dice, what in ((spell.damage, "damage"), (spell.healing, "healing")):
            extra = self.size("damage" if what == "damage" else "healing")
            parts += [f"{dice}{f' + {extra}' * bool(extra)} {what}"] * bool(dice)
        parts += [f"back with {self.size('healing')} hp"] * spell.revives
        parts += [f"absorbs {self.size('bubble')}"] * bool(self.size("bubble"))
        parts += [f"+{self.size('bonus')} to hit and damage"] * bool(self.size("bonus"))
        parts += ["stasis for 1 hour, +1 an explosion"] * spell.stasis
        parts += [f"summons {spell.summons}"] * bool(spell.summons) + [f"makes {spell.creates}"] * bool(
            spell.creates
        )
        lasts = "1 round" if self.size("flash") else spell.lasts
        return ", ".join([*parts, *self.measures(), *[f"lasts {lasts}"] * bool(lasts)])


def summoned_by(scene: WrmScene, who: Hero, spell: Spell) -> list[Hero]:
    links = ((one, one.marked("summoned")) for one in scene.table.roster())
    return [one for one, link in links if link and link.source == who.id and link.name == spell.name]


def work(
    scene: WrmScene,
    who: Hero,
    casting: Casting,
    targets: Sequence[Hero],
    explosions: int,
    surge: Sequence[Term],
) -> None:
    spell = casting.spell
    if measures := casting.measures():
        scene.say("spell", who, spell=spell.name, does=", ".join(measures))
    if spell.damage:
        terms = [
            term
            for term in (Term("burn", casting.size("damage")), *surge, *who.modifiers("damage"))
            if term.value
        ]
        roll = scene.throw(who, "damage", harm.damage_dice(spell.damage), terms)
        for target in targets:
            harm.wound(scene, target, roll)
    if spell.healing:
        roll = scene.throw(
            who,
            "healing",
            parse(spell.healing),
            [Term("burn", casting.size("healing"))] * bool(casting.burns),
        )
        for target in targets:
            heal(scene, target, roll)
    for target in targets:
        if target in scene:
            _touch(scene, casting, scene[target], explosions)
    if spell.creates:
        scene.game.gear.give(scene, who, spell.creates, 1, True)
    if spell.summons:
        _summon(scene, who, spell)
    elif who in scene:
        _linger(scene, who, casting, targets)


def heal(scene: WrmScene, who: Hero, roll: Throw) -> None:
    who = scene[who]
    if who.died is not None or who.marked("stasis"):
        scene.say("untouched", who, why="in stasis" if who.died is None else "past healing")
    else:
        health.regain(scene, who, roll)


def _touch(scene: WrmScene, casting: Casting, target: Hero, explosions: int) -> None:
    spell = casting.spell
    effect = Effect(name=spell.name, about=spell.about)
    if spell.revives and target.hp:
        scene.say("untouched", target, why="not fallen")
    elif spell.revives:
        scene.say("lives", scene.change(target, died=None))
        health.regain(scene, target, flat(casting.size("healing")))
    if spell.stasis:
        effects.put_on(
            scene, target, effect.but(ends=scene.table.clock + (1 + explosions) * HOUR, marks={"stasis": 1})
        )
    if bonus := casting.size("bonus"):
        weapon = next((hyphenated(item.name) for item, _ in target.in_use("weapon")), "")
        if (old := target.marked("enchant")) and old.source == weapon:
            bonus = max(bonus, old.marks["enchant"])
        effects.put_on(scene, target, effect.but(source=weapon, marks={"enchant": bonus}))


def _linger(scene: WrmScene, who: Hero, casting: Casting, targets: Sequence[Hero]) -> None:
    spell = casting.spell
    effect = Effect(name=spell.name, about=". ".join([spell.about.rstrip("."), *casting.measures()]) + ".")
    if points := casting.size("bubble"):
        effects.put_on(scene, who, effect.but(marks={"absorbs": points}))
    elif casting.size("flash"):
        effects.put_on(scene, who, effects.timed(scene.table, effect, Duration(ROUND, in_rounds=True)))
        rounds = scene.throw(who, "rounds of blindness", D6).total
        scene.say("spell", who, spell=spell.name, does=f"whoever looks is blinded for {rounds} rounds")
        for target in targets:
            effects.put_on(
                scene,
                target,
                effects.timed(scene.table, Effect(name="blinded"), Duration(rounds * ROUND, True)),
            )
    elif spell.lasts:
        marks = (
            {"upkeep": read_duration(spell.upkeep).seconds, "sustained": int(casting.sustain)}
            if spell.upkeep
            else {}
        )
        effects.put_on(
            scene, who, effect.but(ends=scene.table.clock + read_duration(spell.lasts).seconds, marks=marks)
        )
        if casting.sustain:
            scene.say("sustains", who, will="will", name=spell.name)


def _summon(scene: WrmScene, who: Hero, spell: Spell) -> None:
    arrived = bring_in(
        scene, Group(monster_called(scene, spell.summons, {}), side=who.side, hidden=who.hidden)
    )
    ends = scene.table.clock + read_duration(spell.lasts).seconds if spell.lasts else None
    effects.put_on(
        scene,
        arrived[0],
        Effect(name=spell.name, about=spell.about, ends=ends, source=who.id, marks={"summoned": 1}),
    )
    join_fight(scene, arrived)
