"""The sheet: every number with its terms, and what can be done with it."""

from collections.abc import Iterator

from engine.core.check import Term, total
from engine.core.commands.offer import Offer
from engine.dice.odds import known_mean
from engine.tracker.roster import belongings
from engine.tracker.scene import Scene
from engine.tracker.views import sheet
from engine.tracker.views.chances import shown
from engine.tracker.views.sheet import setting, summed, working
from engine.tracker.views.sheet_line import SheetLine
from engine.words import decimal
from engine.wrm.character.derived import armor_penalty, defense, level, perk_terms, title
from engine.wrm.checks.attributes import against, side_of
from engine.wrm.combat import attacks
from engine.wrm.content import ATTRIBUTES, Attribute, Gear
from engine.wrm.magic import casting, costs
from engine.wrm.magic.spells import Casting
from engine.wrm.sheet.facts import facts
from engine.wrm.state import Belonging, Hero, WrmContext, WrmScene, WrmTable


def _ladder(scene: WrmScene, table: WrmTable, who: Hero, attribute: Attribute, skill: str = "") -> str:
    side = side_of(scene, who, "check", attribute, [skill])
    rungs = (
        f"{shown(against(side, [Term('', dl)]), aligned=True):>8}  {name} {dl}"
        for name, dl in table.rules.difficulties.items()
    )
    return "\n".join([str(side), *rungs])


def _numbers(table: WrmTable, ctx: WrmContext, who: Hero) -> Iterator[SheetLine]:
    scene, rules, it, them = Scene(table, ctx), table.rules, {"who": who.name}, {"who": [who.name]}

    def advance(gain: str) -> Offer:
        return Offer(f"Advance: more {gain}", "advance", it | {"gain": gain})

    for attribute in ATTRIBUTES:
        roll = Offer("Roll a check", "check", them | {"attribute": attribute}, ("dl",))
        offers = (roll, advance(attribute), setting(who, attribute))
        yield SheetLine(
            "Numbers",
            title(table, attribute),
            str(level(who, attribute)),
            _ladder(scene, table, who, attribute),
            offers,
        )
    start = [Term("base", rules.base_hp), Term("Warrior", who.warrior), *perk_terms(who, "starting_hp")]
    start.append(Term("advances and changes since creation", who.max_hp - total(start)))
    hp, _ = sheet.health_lines(table, who, summed(start) if who.pc else "")
    more = [advance("hp"), Offer("Hazard or poison", "hazard", them, ("what", "yards"))] + [
        Offer("Declare dead", "die", it)
    ] * (not who.hp)
    yield hp._replace(offers=(*hp.offers, *more))
    mana = [Term(f"{rules.mana_per_mage} x {title(table, 'mage')}", rules.mana_per_mage * who.mage)]
    mana.append(Term("advances and changes since creation", who.max_mana - total(mana)))
    offers = (
        Offer("Meditate", "meditate", them, ("time",)),
        advance("mana"),
        setting(who, "mana", "max_mana"),
    )
    yield SheetLine(
        "Numbers", "Mana", f"{who.mana}/{who.max_mana}", summed(mana) if who.pc else "As listed.", offers
    )
    ways = {
        "plus": f"Spend: +{rules.fate_bonus} on the last check",
        "reroll": "Spend: reroll it",
        "ignore": "Spend: ignore a killing blow",
    }
    spends = [Offer(label, "fate", it | {"way": way}) for way, label in ways.items()]
    spends += [
        Offer("Spend: change a detail", "fate", it | {"way": "detail"}, ("text",)),
        setting(who, "fate"),
    ]
    yield SheetLine(
        "Numbers",
        "Fate",
        str(who.fate),
        "It starts at Rogue, or at 1. Only the GM gives more.",
        (Offer("Award a point", "award", them), *spends),
    )
    yield SheetLine(
        "Numbers",
        "Defense",
        str(total(defense(table, who))),
        summed(defense(table, who)),
        (setting(who, "defense"),),
    )
    penalty = f"Added to each spell's cost.\n{summed(armor_penalty(who))}".strip()
    yield SheetLine("Numbers", "Armor penalty", str(total(armor_penalty(who))), penalty)
    yield SheetLine(
        "Numbers",
        "Silver",
        str(who.silver),
        "",
        (Offer("Buy something", "buy", it, ("thing",)), setting(who, "silver")),
    )


def _attack(scene: WrmScene, table: WrmTable, who: Hero, weapon: Gear) -> SheetLine:
    strike = attacks.Strike(weapon)
    side, (dice, terms) = (
        attacks.attack_check(scene, who, who, strike).side,
        attacks.damage_of(table, who, strike),
    )
    mean = known_mean(dice)
    about = [
        weapon.about,
        working("To hit", side.dice, side.terms),
        working("Damage", weapon.damage, terms)
        + ("" if mean is None else f", about {decimal(mean + total(terms), 1)}"),
    ]
    offer = Offer("Attack with it", "attack", {"who": [who.name], "with_": weapon.name}, ("target",))
    return SheetLine(
        "Attacks", weapon.name, f"{side.bonus:+} {weapon.damage}", "\n".join(filter(None, about)), (offer,)
    )


def _knowledge(table: WrmTable, ctx: WrmContext, who: Hero) -> Iterator[SheetLine]:
    scene, it = Scene(table, ctx), {"who": who.name}

    def strike_out(name: str) -> Offer:
        return Offer("Strike it out", "unlearn", it | {"name": name})

    for spell in sorted(who.spells.values(), key=lambda one: (one.circle, one.name)):
        cost = costs.cost_of(table, who, Casting(spell))
        check = casting.cast_check(scene, who, casting.difficulty(table, Casting(spell), None))
        about = f"{spell.about}\n{facts(spell, table.rules, False)}\n\n{check}\nMana:\n{summed(cost.terms())}"
        offers = (
            Offer("Cast it", "cast", it | {"spell": spell.name}, ("targets", "burn")),
            strike_out(spell.name),
        )
        yield SheetLine("Spells", spell.name, shown(check), about, offers)
    for key, skill in sorted(who.skills.items()):
        roll = Offer(
            "Roll a check",
            "check",
            {"who": [who.name], "attribute": skill.attribute, "skill": skill.name},
            ("dl",),
        )
        about = f"{skill.about}\n{_ladder(scene, table, who, skill.attribute, key)}"
        yield SheetLine(
            "Skills",
            skill.name,
            f"{side_of(scene, who, 'check', skill.attribute, [key]).bonus:+}",
            about,
            (roll, strike_out(skill.name)),
        )
    yield SheetLine(
        "Skills",
        "Learn a skill…",
        "",
        "One advance.",
        (Offer("Advance: a new skill", "advance", it | {"gain": "skill"}, ("name",)),),
    )
    uses = {
        "berserk": Offer("End the rage", "calm", it)
        if who.marked("rage")
        else Offer("Go berserk", "rage", it)
    }
    uses |= {"forage": Offer("Forage", "forage", it), "reroll": Offer("Reroll the last check", "lucky", it)}
    for talent in who.talents:
        state = (
            "used"
            if set(talent.perks) & set(who.used)
            else talent.chosen or f"{talent.asks}?" * bool(talent.asks)
        )
        choose = [Offer(f"Name the {talent.asks}", "choose", it | {"talent": talent.name}, ("text",))] * bool(
            talent.asks
        )
        offered = (*choose, *(uses[perk] for perk in talent.perks if perk in uses), strike_out(talent.name))
        yield SheetLine("Talents", talent.name, state, talent.about, offered)
    yield SheetLine(
        "Talents",
        "Learn a talent…",
        "",
        "One advance.",
        (Offer("Advance: a new talent", "advance", it | {"gain": "talent"}, ("name",)),),
    )


def _belonging(table: WrmTable, who: Hero, item: Belonging) -> SheetLine:
    line, it, gear = sheet.thing_line(who, item), {"who": who.name, "thing": item.name}, item.gear
    entry = gear or item.spell
    about, offers = [entry.about, facts(entry, table.rules)] if entry else [], []
    if item.spell or (gear and gear.kind == "potion"):
        offers += [
            Offer("Copy it into the book" if item.spell else "Drink it", "use", it),
            Offer("Use it for another", "use", it, ("on",)),
        ]
        line = line._replace(
            offers=tuple(one for one in line.offers if one.verb not in ("equip", "stow", "count"))
        )
    if item.unloaded:
        offers.append(Offer("Reload", "reload", {"who": who.name}))
    if gear and gear.level:
        mine = {"who": who.name, "in_": item.name}
        stored = ", ".join(key.replace("-", " ").title() for key in item.stored) or "no spells"
        about.append(
            f"It holds {item.mana} of {gear.level * table.rules.implement_mana} mana, and stores {stored}."
        )
        offers += [
            Offer("Charge it", "charge", mine, ("mana",)),
            Offer("Store spells in it", "store", mine, ("spells",)),
        ]
        line = line._replace(value="stowed" if item.stowed else f"{item.mana} mana")
    if gear and (gear.fitted or gear.level) and item.owner != who.id:
        about.append("It was made for another.")
        offers.append(Offer("Have it fitted", "fit", it))
    return line._replace(
        about="\n".join(about),
        offers=(*offers, *line.offers, Offer("Sell it", "sell", it, ("count", "price"))),
    )


def lines(table: WrmTable, ctx: WrmContext, who: Hero) -> list[SheetLine]:
    things = (one for one in belongings.things_of(who) if one.name != "silver")
    return [
        *_numbers(table, ctx, who),
        *(_attack(Scene(table, ctx), table, who, weapon) for weapon in attacks.weapons(table, who)),
        *_knowledge(table, ctx, who),
        *(_effect(who, line) for line in sheet.effect_lines(table, who)),
        *(
            _belonging(table, who, one) if isinstance(one, Belonging) else sheet.thing_line(who, one)
            for one in things
        ),
        SheetLine(
            "Gear",
            "Buy…",
            "",
            f"{who.silver} silver to spend.",
            (Offer("Buy", "buy", {"who": who.name}, ("thing",)),),
        ),
        *sheet.closing_lines(table, who),
    ]


def _effect(who: Hero, line: SheetLine) -> SheetLine:
    marks = next(one.marks for one in who.effects.values() if one.name == line.label)
    sizes = {
        "absorbs": "It absorbs {} more.",
        "enchant": "+{} to hit and damage.",
        "rage": "{} damage is held.",
    }
    line = line._replace(
        about="\n".join(
            [line.about, *(text.format(marks[mark]) for mark, text in sizes.items() if mark in marks)]
        )
    )
    if "upkeep" not in marks:
        return line
    keep = not marks["sustained"]
    offer = Offer(
        "Sustain it" if keep else "Let it run out",
        "sustain",
        {"who": who.name, "spell": line.label, "keep": "yes" if keep else "no"},
    )
    return line._replace(offers=(offer, *line.offers))
