"""All the attacks and spells that someone has, for their card."""

from functools import partial

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.empress.arguments import NO_ADJUSTMENTS
from engine.empress.character.gear import arms, has_dropped
from engine.empress.checks.rolls import D20
from engine.empress.combat.attack_roll import Strike, attack_check, dice_with_bonus, usual_damage
from engine.empress.combat.attacks import attacks_an_action, declare_strike
from engine.empress.combat.wielding import why_no_shot
from engine.empress.lasting import guards, reading
from engine.empress.magic import costs, foci, spellbook
from engine.empress.magic.stored import Casting, KnownSpell
from engine.empress.sheet.odds import attack_odds, spell_odds
from engine.empress.sheet.spell_words import in_brief, is_hostile
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.time.stored import Effect
from engine.tracker.views.card import Move


def moves_of(scene: EmpressScene, who: Adventurer) -> list[Move[Adventurer]]:
    """List what is in hand, the spells that strike a foe, any other weapons, the other spells, and fists."""
    table = scene.table
    usual = declare_strike(table, who)
    attacks = [_attack(scene, who, usual, attacks_an_action(table, who, None), is_usual=True)]
    last_resort = []
    for arm in arms(table.rules, who)[1:]:
        if arm.gear != table.rules.unarmed:
            times = who.block.attacks if who.block and arm.item is None else 1
            attacks.append(_attack(scene, who, Strike(arm), times))
        elif who.pc:
            last_resort.append(_attack(scene, who, Strike(arm), 1))
    book = sorted(who.spells, key=lambda known: (known.spell.level, known.key))
    spells = [_spell(scene, who, spellbook.with_gm_changes(table, known)) for known in book]
    hostile = [spell for spell in spells if spell.odds]
    friendly = [spell for spell in spells if not spell.odds]
    return [attacks[0], *hostile, *attacks[1:], *friendly, *last_resort]


def _attack(
    scene: EmpressScene, who: Adventurer, strike: Strike, times: int, is_usual: bool = False
) -> Move[Adventurer]:
    arm = strike.arm
    dice, terms = usual_damage(scene, who, strike)
    as_in_bestiary = who.block is not None and arm.item is None
    # Against themselves nobody has an edge, so this is the roll against anyone.
    roll = attack_check(scene, who, who, strike).side
    barred = why_no_shot(scene.ctx.content.combat, who, arm)
    if times == 0:
        barred = "no attack"
    elif hindrance := _bar_on_attack(scene, who, strike):
        barred = hindrance.name
    elif has_dropped(who, arm):
        barred = "dropped"
    elif arm.item and arm.gear.load and not arm.item.shots:
        barred = "not loaded"
    damage = dice_with_bonus(arm.gear.damage if as_in_bestiary else dice, terms)
    for percent in reading.percent_terms(who, "damage", strike.situations(scene, who)):
        damage += f" {percent.value:+}%"
    given = {"who": who.name} if is_usual else {"who": who.name, "with_": arm.name}
    return Move(
        "attack",
        f"{strike.name} ×{times}" if times > 1 else strike.name,
        bonus=roll.bonus,
        effect=damage,
        command=Offer("Attack", "attack", given, ("target",)),
        cost="" if roll.dice == D20 else f"on a {roll.dice}",
        note=f"reaches {max(arm.gear.ranges)} feet" if arm.gear.ranges else "",
        barred=barred,
        odds=partial(attack_odds, scene, who, strike, times),
    )


def _bar_on_attack(scene: EmpressScene, who: Adventurer, strike: Strike) -> Effect | None:
    effect = reading.stopped_by(who) or reading.forbidden_by(who, "attack")
    if effect is None and guards.is_weapon(scene, strike.arm):
        return reading.forbidden_by(who, "use weapons")
    return effect


def _spell(scene: EmpressScene, who: Adventurer, known: KnownSpell) -> Move[Adventurer]:
    rules = scene.table.rules
    spell = known.spell
    barred = ""
    given = {"who": who.name, "spell": spell.name, "as_": known.calling}
    if spellbook.is_sorcery(rules, known):
        stored = len(foci.foci_holding(who, known.key))
        cost = f"{stored} stored" if stored else f"{costs.blood_price(rules, known).points} blood"
        if not stored:
            given["blood"] = "yes"
    else:
        price = costs.mystic_price(rules, who, known)
        cost = f"{price.dice} {price.harm}" if price.dice else "free"
        if who.unclean:
            barred = "needs cleansing"
    if hindrance := reading.stopped_by(who) or reading.forbidden_by(who, "cast"):
        barred = hindrance.name
    return Move(
        "spell",
        spell.name,
        bonus=total(spellbook.casting_terms(scene, who, known.calling, NO_ADJUSTMENTS)),
        effect=in_brief(spell, spellbook.caster_level(who, Casting(known))),
        command=Offer("Cast", "cast", given, () if spell.aim == "self" else ("target",)),
        target_is_optional=spell.aim != "ally" and not spell.tends and not spell.others_only,
        others_only=spell.others_only,
        cost=cost,
        note=spell.about,
        barred=barred,
        odds=partial(spell_odds, scene, who, known) if is_hostile(spell) else None,
        harms=bool(spell.damage or spell.kills),
    )
