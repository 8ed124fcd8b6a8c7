"""Casting a spell, from the book, from an implement or as a ritual."""

from typing import Annotated

from engine.core.check import Check, Result, Term, total
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.grammar import unquoted
from engine.core.commands.kinds import Kind, Name, OneOf, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.scope import Scope
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd
from engine.tracker.fight.sides import provoke
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import Duration, Time, format_duration, read_duration
from engine.tracker.time.verbs import pass_time
from engine.words import counted, listed
from engine.wrm.arguments import DlMod, SpellName, Who
from engine.wrm.character.derived import attribute_term, defense, require_able
from engine.wrm.checks.rolls import count_explosions, resolve
from engine.wrm.combat.actions import require_unused_perk, take_action, use_perk
from engine.wrm.content import Spell
from engine.wrm.magic import costs
from engine.wrm.magic.casting import assign_burn, cast_check, difficulty, spell_called, why_spell_barred
from engine.wrm.magic.enchanting import chosen_weapon
from engine.wrm.magic.spells import Casting, apply_spell, has_summoned
from engine.wrm.state import Hero, WrmScene, WrmTable

verb = SceneVerbs()


class BurnEffects(Kind[list[str]]):
    """A comma list in which a word may repeat. Only the spell can say what the words mean."""

    shape = "EFFECT,EFFECT"

    def read(self, raw: str, scope: Scope) -> list[str]:
        return self.value(unquoted(raw), scope)

    def value(self, text: str, scope: Scope) -> list[str]:
        return [word.strip() for word in text.split(",")]


@verb(
    "Cast a spell",
    rule="W32 to W57",
    seats=Power(actor="who", options=("burn", "into", "from", "sustain", "blood", "surge", "gate", "weapon")),
)
def cast(
    scene: WrmScene,
    who: Who,
    spell: SpellName,
    targets: Annotated[list[Hero] | None, Crowd(), "Targets"] = None,
    *,
    burn: Annotated[int, Whole(0, 1_000), "Levels of mana burn"] = 0,
    into: Annotated[list[str] | None, BurnEffects(), "What each level goes to"] = None,
    from_: Annotated[costs.Payer | None, OneOf("pool", ("self", "implement")), "Who pays"] = None,
    sustain: Annotated[bool, YesNo(), "Sustain it"] = False,
    blood: Annotated[int, Whole(0), "Mana to pay in hit points"] = 0,
    surge: Annotated[bool, YesNo(), "Channel into the damage"] = False,
    ritual: Annotated[Duration | None, Time(), "As a ritual, lasting"] = None,
    helpers: Annotated[list[Hero] | None, Crowd(), "Helpers in the ritual"] = None,
    gate: Annotated[str, Name(), "Which moongate"] = "",
    weapon: Annotated[str, Name(), "Which weapon to enchant"] = "",
    mod: Mod = 0,
    dl_mod: DlMod = 0,
    result: Ruled = None,
) -> None:
    """Roll against the spell's difficulty. The whole cost must be there first, and is paid only on
    success.
    """
    entry = spell_called(scene.ctx, who, spell)
    casting = Casting(entry, assign_burn(entry, burn, into or ()), sustain, weapon)
    gate_id = hyphenated(gate) or "the-gate"
    _require_castable(scene, who, casting)
    _require_gate_ready(scene, entry, gate_id)
    if not entry.cooldown:
        scene.ctx.unused("gate", because=f"{entry.name} opens no gate")

    casters = _gather_casters(scene, who, helpers or [], entry, ritual)
    # A ritual has let time pass, which may have changed anyone or sent them away.
    who = scene[who]
    named = [scene[target] for target in targets or () if target in scene]
    aimed_at = _choose_targets(scene, who, casting, named)
    _require_weapon_to_enchant(scene, casting, aimed_at)
    cost = costs.cost_of(scene.table, who, casting, from_)
    costs.require_affordable(scene.ctx, casters, cost, blood, from_)
    if surge:
        scene.ctx.require(entry.damage, f"{entry.name} does no damage to channel into.")
        require_unused_perk(scene.ctx, who, "spell_surge", "channelling")

    dl = difficulty(scene.table, casting, ritual, dl_mod)
    to_hit = {target.id: total_to_hit(scene.table, who, entry, target) for target in aimed_at}
    easiest = min(to_hit.values(), default=0)
    to_reach_defense = Term("to reach Defense", max(0, easiest - total(dl)))
    take_action(scene, who)
    check = cast_check(scene, who, [*dl, to_reach_defense], mod, result)
    rolled = resolve(scene, who, check)

    # A roll that reaches the difficulty, but nobody's Defense, still spends the mana.
    is_cast = rolled.success or (not rolled.ruled and rolled.throw.total >= total(dl))
    scene.say("cast", who, result=rolled, spell=entry.name, outcome=_outcome(check, rolled, is_cast))
    if is_cast:
        costs.pay(scene, casters, cost, blood)
    hit = []
    if rolled.success:
        hit = [target for target in aimed_at if rolled.ruled or rolled.throw.total >= to_hit[target.id]]
    missed = [target for target in aimed_at if is_cast and target not in hit]
    attacked = aimed_at if (entry.hostile or entry.damage) and is_cast else []
    if not rolled.success:
        _log_misses(scene, who, missed)
        provoke(scene, who, attacked)
        return

    damage_bonuses = []
    if surge:
        use_perk(scene, who, "spell_surge")
        damage_bonuses.append(attribute_term(scene.table, who, "mage"))
    if entry.cooldown:
        scene.alter(gates=scene.table.gates | {gate_id: scene.table.clock})
    apply_spell(scene, scene[who], casting, hit, count_explosions(check, rolled), damage_bonuses)
    _log_misses(scene, who, missed)
    provoke(scene, who, attacked)


def _log_misses(scene: WrmScene, who: Hero, missed: list[Hero]) -> None:
    for target in missed:
        # Naming the caster keeps the line from players if the caster is hidden.
        scene.say("untouched", target, who, why="missed")


def _require_weapon_to_enchant(scene: WrmScene, casting: Casting, targets: list[Hero]) -> None:
    """Refuse, before any roll, a weapon that a target does not have."""
    if not casting.size("bonus"):
        scene.ctx.unused("weapon", because=f"{casting.spell.name} enchants no weapon")
        return
    for target in targets:
        chosen_weapon(scene.table, target, casting.weapon)


def _require_castable(scene: WrmScene, who: Hero, casting: Casting) -> None:
    ctx = scene.ctx
    spell = casting.spell
    barred = why_spell_barred(scene.table, who, spell)
    ctx.require(not barred, barred)
    ctx.require(not who.marked("rage"), f"{who.name} is raging, and cannot cast.")
    hindering = listed(name for name, _ in who.sources("no_casting"))
    ctx.require(not who.perk("no_casting"), f"{who.name} cannot cast in {hindering}.")
    if casting.sustain and not spell.upkeep:
        raise Illegal(f"{spell.name} cannot be sustained.")
    if casting.sustain and casting.is_flash:
        raise Illegal(f"{spell.name} cannot be sustained as a flash.")
    if spell.summons and not spell.lasts:
        ctx.require(
            not has_summoned(scene.table, who, spell),
            f"{who.name} can keep only one (a house rule). End its summons first.",
        )


def _require_gate_ready(scene: WrmScene, spell: Spell, gate_id: str) -> None:
    table = scene.table
    if spell.cooldown and gate_id in table.gates:
        ready_at = table.gates[gate_id] + read_duration(spell.cooldown).seconds
        wait = max(0, ready_at - table.clock)
        scene.ctx.require(wait == 0, f"That gate cannot open again for {format_duration(wait)}.")


def _gather_casters(
    scene: WrmScene, who: Hero, helpers: list[Hero], spell: Spell, ritual: Duration | None
) -> list[Hero]:
    """Hold the ritual, if there is one, and return the caster and their helpers as they then stand."""
    casters = [who, *(helper for helper in helpers if helper.id != who.id)]
    if ritual is not None:
        _hold_ritual(scene, casters, spell, ritual)
    elif len(casters) > 1:
        raise Malformed("Helpers take part only in a ritual. Give its length with ritual=.")
    casters = [scene[caster] for caster in casters]
    for caster in casters:
        require_able(scene.ctx, caster)
    return casters


def _hold_ritual(scene: WrmScene, casters: list[Hero], spell: Spell, length: Duration) -> None:
    ctx = scene.ctx
    circle = scene.table.rules.circle_of(spell)
    least = read_duration(circle.ritual)
    ctx.require(length.seconds >= least.seconds, f"A ritual of this circle takes {circle.ritual} or more.")
    ctx.require(
        len(casters) <= circle.participants,
        f"At most {circle.participants} can join a ritual of this circle.",
    )
    ctx.require(not scene.table.fight, "A ritual cannot be held in a fight.")
    pass_time(scene, length.seconds)
    if any(caster not in scene for caster in casters):
        raise Illegal("Someone would be gone before the ritual ends.")


def _choose_targets(scene: WrmScene, who: Hero, casting: Casting, named: list[Hero]) -> list[Hero]:
    """Check the targets that the GM named. With none, a friendly spell is for its own caster."""
    spell = casting.spell
    if casting.is_flash:
        return named
    if not spell.targets:
        if any(target.id != who.id for target in named):
            raise Illegal(f"{spell.name} takes no target.")
        return []
    if not named and (spell.hostile or spell.revives):
        raise Malformed(f"{spell.name} needs a target.")
    most = counted(spell.targets, "target")
    scene.ctx.require(len(named) <= spell.targets, f"{spell.name} takes at most {most}.")
    for target in named:
        if spell.targets == 1:
            scene.ctx.require(not target.marked("stasis"), f"{target.name} is in stasis.")
        if spell.revives:
            _require_still_warm(scene, target)
    return named or [who]


def _require_still_warm(scene: WrmScene, body: Hero) -> None:
    if body.died is None:
        return
    limit = read_duration(scene.table.rules.body_warm).seconds
    scene.ctx.require(
        scene.table.clock - body.died <= limit,
        f"{body.name} died over {format_duration(limit)} ago, and is no longer warm.",
    )


def total_to_hit(table: WrmTable, who: Hero, spell: Spell, target: Hero) -> int:
    """Return the target's Defense if the casting roll must reach it, or else 0."""
    is_attack = spell.aimed and table.plays_with("spell-attacks")
    is_willing = spell.stasis and target.side == who.side
    if is_attack and not is_willing:
        return total(defense(table, target))
    return 0


def _outcome(check: Check, result: Result, is_cast: bool) -> str:
    if result.success:
        outcome = "Success"
    elif is_cast:
        outcome = "It is cast, and misses"
    else:
        outcome = "Failure, at no cost"
    if not result.ruled and check.known_chance == 0:
        outcome += "; no roll could have reached that"
    return outcome
