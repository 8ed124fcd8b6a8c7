"""Casting, from the book, an implement or a ritual, and sustaining."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from engine.core.check import Check, Term, total
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.grammar import unquoted
from engine.core.commands.kinds import Kind, Name, OneOf, Whole, YesNo
from engine.core.lookup import entry_called, find
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd, Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect
from engine.tracker.time import effects
from engine.tracker.time.durations import Duration, Time, read_duration, spelled
from engine.tracker.time.verbs import pass_time
from engine.words import counted, listed
from engine.wrm.arguments import DlMod, Who
from engine.wrm.character.derived import able, defense, highest_circle, implements, level, title, unable
from engine.wrm.checks.attributes import against, explosions, resolve, side_of
from engine.wrm.combat import initiative as sides
from engine.wrm.combat.attacks import require_once
from engine.wrm.content import Burn, Spell
from engine.wrm.magic import costs, spells
from engine.wrm.magic.spells import Casting
from engine.wrm.state import Hero, WrmContext, WrmScene, WrmScope, WrmTable

verb = SceneVerbs()


class Words(Kind[list[str]]):
    """A comma list in which a word may repeat."""

    shape = "EFFECT,EFFECT"

    def read(self, raw: str, scope: WrmScope) -> list[str]:
        return self.value(unquoted(raw), scope)

    def value(self, text: str, scope: WrmScope) -> list[str]:
        return [word.strip() for word in text.split(",")]


def spell_barred(table: WrmTable, who: Hero, spell: Spell) -> str:
    if spell.circle <= highest_circle(table, who):
        return ""
    if "no-magic" in table.options:
        return "This table plays without magic."
    if who.mage < 1:
        return f"Spells need {title(table, 'mage')} 1 or more."
    return f"A spell of circle {spell.circle} needs the talent {'Advanced ' * (spell.circle > 1)}Spellcaster."


def known_spell(who: Hero, name: str, ctx: WrmContext) -> Spell:
    spell: Spell = (
        entry_called(name, who.spells, f"spell in {who.name}'s book")[1]
        if _in_book(who, name)
        else entry_called(name, ctx.content.spells, "spell")[1]
    )
    ctx.require(hyphenated(spell.name) in who.spells, f"{spell.name} is not in {who.name}'s spell book.")
    return spell


def _in_book(who: Hero, name: str) -> bool:
    return any(key.startswith(hyphenated(name)) for key in who.spells)


def burned(spell: Spell, levels: int, into: Sequence[str]) -> tuple[Burn, ...]:
    """The last effect named takes the remaining levels."""
    if levels and not spell.burns:
        raise Illegal(f"{spell.name} gains nothing from mana burn.")
    if len(into) > levels:
        raise Malformed(f"into= names {counted(len(into), 'effect')}, and burn= gives {levels}.")
    chosen = [find(word, [(name, "", name) for name, _ in spell.burns], "burn effect") for word in into]
    return tuple((chosen + (chosen[-1:] or [name for name, _ in spell.burns[:1]]) * levels)[:levels])


def difficulty(table: WrmTable, casting: Casting, ritual: Duration | None, dl_mod: int = 0) -> list[Term]:
    circle = table.rules.circles[casting.spell.circle - 1]
    # One off for the least time, and one more each time that doubles.
    eased = (ritual.seconds // read_duration(circle.ritual).seconds).bit_length() if ritual else 0
    return [
        Term(f"circle {casting.spell.circle}", circle.dl),
        Term("burn", len(casting.burns)),
        Term("ritual", -eased),
        Term("modifier", dl_mod),
    ]


def cast_check(
    scene: WrmScene, who: Hero, dl: Sequence[Term], mod: int = 0, ruling: bool | None = None
) -> Check:
    powered = [Term("implement", rank) for item, rank in implements(who) if item.mana][:1]
    return against(
        side_of(scene, who, "casting", "mage", ["thaumaturgy"], [*powered, Term("modifier", mod)]), dl, ruling
    )


def _targets(scene: WrmScene, who: Hero, casting: Casting, named: list[Hero]) -> list[Hero]:
    spell, ctx = casting.spell, scene.ctx
    if casting.size("flash") or not spell.targets:
        if not casting.size("flash") and any(one.id != who.id for one in named):
            raise Illegal(f"{spell.name} takes no target.")
        return named * bool(casting.size("flash"))
    if not named and (spell.hostile or spell.revives):
        raise Malformed(f"{spell.name} needs a target.")
    ctx.require(
        len(named) <= spell.targets, f"{spell.name} takes at most {counted(spell.targets, 'target')}."
    )
    for one in named:
        ctx.require(spell.targets > 1 or not one.marked("stasis"), f"{one.name} is in stasis.")
        if spell.revives and one.died is not None:
            warm = read_duration(scene.table.rules.body_warm).seconds
            ctx.require(
                scene.table.clock - one.died <= warm,
                f"{one.name} died over {spelled(warm)} ago, and is no longer warm.",
            )
    return named or [who]


def _hold_ritual(scene: WrmScene, spell: Spell, circle: list[Hero], time: Duration | None) -> None:
    rules, ctx = scene.table.rules.circles[spell.circle - 1], scene.ctx
    if time is None:
        if len(circle) > 1:
            raise Malformed("Helpers take part only in a ritual. Give its length with ritual=.")
        return
    ctx.require(
        time.seconds >= read_duration(rules.ritual).seconds,
        f"A ritual of this circle takes {rules.ritual} or more.",
    )
    ctx.require(
        len(circle) <= rules.participants, f"At most {rules.participants} can join a ritual of this circle."
    )
    ctx.require(not scene.table.fight, "A ritual cannot be held in a fight.")
    pass_time(scene, time.seconds)
    if any(one not in scene for one in circle):
        raise Illegal("Someone would be gone before the ritual ends.")


def _check_limits(scene: WrmScene, who: Hero, casting: Casting, gate: str) -> None:
    ctx, spell, table = scene.ctx, casting.spell, scene.table
    barred = spell_barred(table, who, spell)
    ctx.require(not barred, barred)
    ctx.require(not who.marked("rage"), f"{who.name} is raging, and cannot cast.")
    ctx.require(
        not who.perk("no_casting"),
        f"{who.name} cannot cast in {listed(name for name, _ in who.sources('no_casting'))}.",
    )
    if casting.sustain and (not spell.upkeep or casting.size("flash")):
        raise Illegal(f"{spell.name} cannot be sustained{' as a flash' * bool(spell.upkeep)}.")
    if spell.summons and not spell.lasts:
        ctx.require(
            not spells.summoned_by(scene, who, spell),
            f"{who.name} can keep only one (a house rule). End its summons first.",
        )
    if spell.cooldown and gate in table.gates:
        wait = table.gates[gate] + read_duration(spell.cooldown).seconds - table.clock
        ctx.require(wait <= 0, f"That gate cannot open again for {spelled(max(wait, 0))}.")


def _books(scope: WrmScope) -> Iterable[str]:
    return (spell.name for who in scope.table.characters.values() for spell in who.spells.values())


SpellName = Annotated[str, Suggested(_books), "Spell"]


@verb("Cast a spell", rule="W32 to W57")
def cast(
    scene: WrmScene,
    who: Who,
    spell: SpellName,
    targets: Annotated[list[Hero] | None, Crowd(), "Targets"] = None,
    *,
    burn: Annotated[int, Whole(0, 1_000), "Levels of mana burn"] = 0,
    into: Annotated[list[str] | None, Words(), "What each level goes to"] = None,
    from_: Annotated[
        Literal["self", "implement"] | None, OneOf("pool", ("self", "implement")), "Who pays"
    ] = None,
    sustain: Annotated[bool, YesNo(), "Sustain it"] = False,
    blood: Annotated[int, Whole(0), "Mana to pay in hit points"] = 0,
    surge: Annotated[bool, YesNo(), "Channel into the damage"] = False,
    ritual: Annotated[Duration | None, Time(), "As a ritual, lasting"] = None,
    helpers: Annotated[list[Hero] | None, Crowd(), "Helpers in the ritual"] = None,
    gate: Annotated[str, Name(), "Which moongate"] = "",
    mod: Mod = 0,
    dl_mod: DlMod = 0,
    result: Ruled = None,
) -> None:
    """Roll against the spell's difficulty. The whole cost must be there first, and is paid only on
    success.
    """
    table = scene.table
    known = known_spell(who, spell, scene.ctx)
    casting, gate = Casting(known, burned(known, burn, into or ()), sustain), hyphenated(gate) or "the-gate"
    circle = [who, *(one for one in helpers or () if one.id != who.id)]
    _check_limits(scene, who, casting, gate)
    _hold_ritual(scene, known, circle, ritual)
    who, *_ = circle = [scene[one] for one in circle]
    for one in circle:
        scene.ctx.require(able(one), unable(one))
    struck = _targets(scene, who, casting, [scene[one] for one in targets or () if one in scene])
    cost = costs.cost_of(scene.table, who, casting, from_)
    _check_payment(scene.ctx, circle, cost, blood, from_)
    if surge:
        scene.ctx.require(known.damage, f"{known.name} does no damage to channel into.")
        require_once(scene.ctx, who, "spell_surge", "channelling")
    dl = difficulty(table, casting, ritual, dl_mod)
    aimed = known.aimed and "spell-attacks" in table.options
    bars = {
        one.id: total(defense(table, one)) * (aimed and not (known.stasis and one.side == who.side))
        for one in struck
    }
    sides.take_action(scene, who)
    check = cast_check(
        scene,
        who,
        [*dl, Term("to reach Defense", max(0, min(bars.values(), default=0) - total(dl)))],
        mod,
        result,
    )
    rolled = resolve(scene, who, check)
    paid = rolled.success or (not rolled.ruled and rolled.throw.total >= total(dl))
    outcome = "Success" if rolled.success else "It is cast, and misses" if paid else "Failure, at no cost"
    outcome += "; no roll could have reached that" * (not rolled.ruled and check.known_chance == 0)
    scene.say("cast", who, result=rolled, spell=known.name, outcome=outcome)
    if paid:
        costs.pay(scene, circle, cost, blood)
    if rolled.success:
        channelled = [Term(title(table, "mage"), level(who, "mage"))] * surge
        scene.change(who, used=(*who.used, "spell_surge") if surge else who.used)
        scene.alter(gates=table.gates | {gate: scene.table.clock} if known.cooldown else table.gates)
        hit = [one for one in struck if rolled.ruled or rolled.throw.total >= bars[one.id]]
        spells.work(scene, scene[who], casting, hit, explosions(check, rolled), channelled)


def _check_payment(
    ctx: WrmContext, circle: list[Hero], cost: costs.Cost, blood: int, pool: str | None
) -> None:
    who = circle[0]
    if pool == "implement" and not cost.implement:
        raise Illegal(
            f"{who.name} has no implement that stores this spell and holds {cost.spell + cost.armor} mana."
        )
    if blood > min(cost.personal, sum(one.hp for one in circle)):
        raise Illegal(f"blood= can be at most {min(cost.personal, sum(one.hp for one in circle))} here.")
    ctx.require(not blood or who.perk("blood_magic"), f"{who.name} is no Blood Mage.")
    mana = sum(one.mana for one in circle)
    having = f"{listed(one.name for one in circle)} {'have' if circle[1:] else 'has'} {mana}"
    ctx.require(cost.personal - blood <= mana, f"That takes {cost.personal - blood} mana, and {having}.")


def lapse(scene: WrmScene, who: Hero, effect: Effect) -> None:
    """A sustained spell is paid for ahead, and from then on hinders its caster."""
    if effect.marks.get("sustained") and who.mana and able(who):
        costs.set_mana(scene, who, who.mana - 1, f"sustaining {effect.name}")
        ends = scene.table.clock + effect.marks["upkeep"]
        effects.amend(scene, who, effect.but(ends=ends, mods={"rolls": scene.table.rules.sustaining}))
    else:
        effects.take_off(scene, who, effect)


@verb("Sustain a spell", rule="W45")
def sustain(
    scene: WrmScene,
    who: Who,
    spell: SpellName,
    keep: Annotated[bool, YesNo(), "Keep it going"] = True,
) -> None:
    """Keep a running spell going past its duration, for 1 mana each time and a penalty on checks. cure
    ends it.
    """
    running = [(one.name, key, one) for key, one in who.effects.items() if "upkeep" in one.marks]
    effect = find(spell, running, f"spell that {who.name} could sustain")
    effects.amend(scene, who, effect.but(marks=effect.marks | {"sustained": int(keep)}))
    scene.say("sustains", who, will="will" if keep else "will not", name=effect.name)
