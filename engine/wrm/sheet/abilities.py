"""The Attacks, Spells, Skills and Talents sections of the sheet."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from engine.core.check import Check, total
from engine.core.commands.offer import Offer
from engine.dice.odds import known_mean
from engine.tracker.views.chances import format_chance
from engine.tracker.views.sheet_line import Odds, SheetLine, Working
from engine.tracker.views.sheet_odds import odds_by_foe, odds_by_target
from engine.words import decimal, listed
from engine.wrm.character.followers import brought_by, following
from engine.wrm.checks.rolls import attribute_side
from engine.wrm.combat.attacks import Strike, attack_check, attack_side, damage_of, weapons
from engine.wrm.content import Gear, Perk, Spell, Talent
from engine.wrm.magic.casting import plain_cast_check
from engine.wrm.magic.costs import cost_of
from engine.wrm.magic.spells import Casting
from engine.wrm.sheet.facts import facts
from engine.wrm.sheet.numbers import USUAL_DL, odds_by_difficulty
from engine.wrm.state import Hero, WrmScene


def ability_lines(scene: WrmScene, who: Hero) -> Iterator[SheetLine]:
    for weapon in weapons(scene.table, who):
        yield _attack_line(scene, who, weapon)
    for spell in sorted(who.spells.values(), key=lambda spell: (spell.circle, spell.name)):
        yield _spell_line(scene, who, spell)
    for key in sorted(who.skills):
        yield _skill_line(scene, who, key)
    yield _learning_line(who, "Skills", "skill")
    for talent in who.talents:
        yield _talent_line(scene, who, talent)
    yield _learning_line(who, "Talents", "talent")


def _attack_line(scene: WrmScene, who: Hero, weapon: Gear) -> SheetLine:
    strike = Strike(weapon)
    side = attack_side(scene, who, strike)
    dice, terms = damage_of(scene.table, who, strike)
    about = [weapon.about] if weapon.about else []
    mean = known_mean(dice)
    if mean is not None:
        about.append(f"A hit does about {decimal(mean + total(terms), 1)}.")
    usual = Check(side, USUAL_DL)

    def odds() -> list[Odds]:
        by_foe = odds_by_foe(scene, who, "It hits", lambda foe: attack_check(scene, who, foe, strike))
        defenses = scene.table.rules.difficulties.values()
        return [*by_foe, odds_by_target("It hits any", usual, "Defense", defenses)]

    offer = Offer("Attack with it", "attack", {"who": [who.name], "with_": weapon.name}, asks=("target",))
    return SheetLine(
        "Attacks",
        weapon.name,
        f"{side.bonus:+} {weapon.damage}",
        "\n".join(about),
        (offer,),
        workings=[Working(side.terms, "To hit", str(side.dice)), Working(terms, "Damage", weapon.damage)],
        odds=odds,
        figure=f"{side.bonus:+}",
        brief=f"{side.bonus:+}, {weapon.damage}",
        chance=usual.known_chance,
        legend=f"hits Defense {USUAL_DL}",
    )


def _spell_line(scene: WrmScene, who: Hero, spell: Spell) -> SheetLine:
    cost = cost_of(scene.table, who, Casting(spell)).terms()
    check = plain_cast_check(scene, who, spell)
    numbers = facts(spell, scene.table.rules, priced=False)
    offers = (
        Offer("Cast it", "cast", {"who": who.name, "spell": spell.name}, asks=("targets", "burn")),
        _unlearn_offer(who, spell.name),
    )
    return SheetLine(
        "Spells",
        spell.name,
        format_chance(check),
        f"{spell.about}\n{numbers}",
        offers,
        workings=[Working(check.side.terms, "To cast", str(check.side.dice)), Working(cost, "Mana")],
        odds=lambda: [Odds("It is cast at", [(f"DL {check.against}", check.known_chance)])],
        brief=f"{total(cost)} mana",
        remarks=[spell.about],
        chance=check.known_chance,
        legend="chance to cast",
    )


def _skill_line(scene: WrmScene, who: Hero, key: str) -> SheetLine:
    skill = who.skills[key]
    side = attribute_side(scene, who, "check", skill.attribute, [key])
    given = {"who": [who.name], "attribute": skill.attribute, "skill": skill.name}
    offers = (Offer("Roll a check", "check", given, asks=("dl",)), _unlearn_offer(who, skill.name))
    return SheetLine(
        "Skills",
        skill.name,
        f"{side.bonus:+}",
        skill.about,
        offers,
        workings=[Working(side.terms, "A check", str(side.dice))],
        odds=partial(odds_by_difficulty, scene.table, side),
        figure=f"{side.bonus:+}",
        chance=Check(side, USUAL_DL).known_chance,
        legend=f"passes DL {USUAL_DL}",
    )


def _talent_line(scene: WrmScene, who: Hero, talent: Talent) -> SheetLine:
    offers = []
    followers = []
    for entry in brought_by(scene.ctx.content, talent):
        followers += following(scene.table, who, entry)
        asks = ("kind", "name") if entry.most == 1 else ("xn", "kind")
        offers.append(
            Offer(f"Bring the {entry.name}", "follower", {"who": who.name, "sort": entry.name}, asks)
        )
    if talent.asks:
        given = {"who": who.name, "talent": talent.name}
        offers.append(Offer(f"Name the {talent.asks}", "choose", given, asks=("text",)))
    for perk in talent.perks:
        if offer := _perk_offer(who, perk):
            offers.append(offer)
    offers.append(_unlearn_offer(who, talent.name))
    return SheetLine(
        "Talents",
        talent.name,
        listed(follower.name for follower in followers) if followers else _talent_state(who, talent),
        talent.about,
        tuple(offers),
        remarks=[talent.about],
    )


def _talent_state(who: Hero, talent: Talent) -> str:
    if any(perk in who.used for perk in talent.perks):
        return "used"
    if talent.asks and not talent.chosen:
        return f"{talent.asks}?"
    return talent.chosen


def _perk_offer(who: Hero, perk: Perk) -> Offer | None:
    """Offer the verb that uses a perk, if it has one of its own."""
    given = {"who": who.name}
    match perk:
        case "berserk" if who.marked("rage"):
            return Offer("End the rage", "calm", given)
        case "berserk":
            return Offer("Go berserk", "rage", given)
        case "forage":
            return Offer("Forage", "forage", given)
        case "reroll":
            return Offer("Reroll the last check", "lucky", given)
        case _:
            return None


def _unlearn_offer(who: Hero, name: str) -> Offer:
    return Offer("Strike it out", "unlearn", {"who": who.name, "name": name})


def _learning_line(who: Hero, section: str, gain: Literal["skill", "talent"]) -> SheetLine:
    offer = Offer(f"Advance: a new {gain}", "advance", {"who": who.name, "gain": gain}, asks=("name",))
    return SheetLine(
        section, f"Learn a {gain}…", about="One advance.", offers=(offer,), printed=False, place="minor"
    )
