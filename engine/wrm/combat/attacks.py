"""The numbers of an attack: what someone can strike with, the check to hit, and the damage."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.core.check import Check, Side, Term, nonzero_terms
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.dice.expression import Expression, Pool, Sum
from engine.dice.printed import parse_points
from engine.refusal import Illegal
from engine.tracker.builds import by_build
from engine.wrm.character.derived import attribute_term, defense, hindrances, is_seriously_wounded, perk_terms
from engine.wrm.checks.rolls import D6, attribute_roll, check_against
from engine.wrm.content import Gear, Perk, Rules, WrmContent
from engine.wrm.health.damage import damage_dice
from engine.wrm.state import Hero, WrmScene, WrmTable

ALL = "all"
"""The word that stands in `with=` for every attack that someone has."""

MELEE_YARDS = 2
_SURGES: tuple[Perk, ...] = ("melee_surge", "ranged_surge")


class Strike(Struct, frozen=True):
    """One attack, as the GM describes it."""

    weapon: Gear
    yards: int = 0
    off_hand: bool = False
    champion: bool = False
    """The target is a foe of the Champion's cause."""
    surge: bool = False
    """It uses Massive Attack or Precise Shot, which add an attribute to the damage once in a fight."""
    mod: int = 0
    dl_mod: int = 0
    ruling: bool | None = None
    thrown: bool = False

    @property
    def ranged(self) -> bool:
        return self.weapon.ranged or self.thrown

    @property
    def leaves_hand(self) -> bool:
        """Whether the weapon is itself the missile."""
        return self.thrown or self.weapon.skill == "thrown"

    @property
    def surge_perk(self) -> Perk:
        return "ranged_surge" if self.ranged else "melee_surge"


class Wielded(NamedTuple):
    weapon: Gear
    off_hand: bool = False


class Damage(NamedTuple):
    dice: Expression
    terms: list[Term]


def weapons(table: WrmTable, who: Hero) -> list[Gear]:
    """List all that someone could strike with: the weapon in hand, their claws or fists, then the rest."""
    return list(_weapons(table.rules, who))


@by_build
def _weapons(rules: Rules, who: Hero) -> Sequence[Gear]:
    in_hand = [gear for _, gear in who.in_use("weapon")]
    natural = who.attacks or (_fists(rules, who),)
    items = sorted(who.items.values(), key=lambda item: (not item.is_a("weapon"), item.stowed, item.name))
    carried = [item.gear for item in items if item.gear and item.gear.damage and item.gear not in in_hand]
    return [*in_hand, *natural, *carried]


def _fists(rules: Rules, who: Hero) -> Gear:
    if dice := who.perk("fist_dice"):
        return rules.unarmed.but(damage=f"{dice}d6")
    return rules.unarmed


def weapon_called(table: WrmTable, who: Hero, name: str) -> Gear:
    return _weapon_called(table.rules, who, name)


def _weapon_called(rules: Rules, who: Hero, name: str) -> Gear:
    candidates = [(weapon.name, hyphenated(weapon.name), weapon) for weapon in _weapons(rules, who)]
    return find(name, candidates, f"weapon of {who.name}'s")


def full_attack(table: WrmTable, who: Hero) -> list[Wielded]:
    """List the weapon of each attack that someone can make in one turn."""
    main, *others = _weapons(table.rules, who)
    if main in who.attacks:
        return [Wielded(attack) for attack in who.attacks for _ in range(attack.times)]
    extra_attacks = who.perk("double_attack")
    seconds = _off_hand_weapons(who, main, others)[:extra_attacks]
    return [Wielded(main), *(Wielded(weapon, off_hand=True) for weapon in seconds)]


def chosen_weapons(table: WrmTable, who: Hero, name: str | None) -> list[Wielded]:
    """List the weapon of each blow that a name stands for. With no name, it is the one in hand."""
    if not name or name.lower() != ALL:
        return [_one_weapon(table.rules, who, name)]
    attacks = full_attack(table, who)
    if not attacks:
        raise Illegal(f"{who.name} has no attack.")
    return attacks


@by_build
def _one_weapon(rules: Rules, who: Hero, name: str | None) -> Wielded:
    return Wielded(_weapon_called(rules, who, name) if name else _weapons(rules, who)[0])


def blows(wielded: list[Wielded], declared: Strike) -> list[Strike]:
    """Make the declared strike with each weapon in turn. A surge goes into the first blow alone."""
    if wielded == [(declared.weapon, False)] and not declared.yards:
        return [declared]
    return [
        replace(
            declared,
            weapon=weapon,
            off_hand=declared.off_hand or off_hand,
            surge=declared.surge and place == 0,
            thrown=declared.thrown or _must_be_thrown(weapon, declared.yards),
        )
        for place, (weapon, off_hand) in enumerate(wielded)
    ]


def _must_be_thrown(weapon: Gear, yards: int) -> bool:
    return yards > MELEE_YARDS and weapon.range > 0 and not weapon.ranged


def unused_surges(who: Hero) -> list[str]:
    """Name the talents that could still add to a blow in this fight."""
    unused = [perk for perk in _SURGES if perk not in who.used]
    return [name for perk in unused for name, _ in who.sources(perk)]


def has_weapon_for_off_hand(who: Hero) -> bool:
    """Say whether someone carries a weapon for each hand."""
    return sum(item.count for item in who.items.values() if item.is_a("weapon")) > 1


def _off_hand_weapons(who: Hero, main: Gear, others: list[Gear]) -> list[Gear]:
    """List the weapons that could be used along with `main`. A second one of the same comes first."""
    if main.two_handed:
        return []
    spares = [weapon for weapon in others if weapon.kind == "weapon" and _count_carried(who, weapon)]
    if _count_carried(who, main) > 1:
        spares.insert(0, main)
    return [weapon for weapon in spares if weapon.ranged == main.ranged and not weapon.two_handed]


def _count_carried(who: Hero, weapon: Gear) -> int:
    item = who.items.get(hyphenated(weapon.name))
    return item.count if item else 0


def attack_check(scene: WrmScene, who: Hero, target: Hero, strike: Strike) -> Check:
    weapon = strike.weapon
    dl = defense(scene.table, target, armored=not weapon.ignores_armor)
    if weapon.long > 0 and strike.yards >= weapon.long:
        dl.append(Term("long range", scene.table.rules.long_range))
    dl.append(Term("modifier", strike.dl_mod))
    return check_against(attack_side(scene, who, strike), dl, strike.ruling)


def attack_side(scene: WrmScene, who: Hero, strike: Strike) -> Side:
    """Describe the attacker's roll, which is the same whoever the target is."""
    table = scene.table
    footing = _footing_terms(scene.ctx.content, who) if who.effects else []
    # A build has no wounds, so this one roll cannot be remembered by it.
    if is_seriously_wounded(table, who):
        dice, terms = _attack_roll(table, who, strike, footing)
    else:
        dice, terms = _usual_attack_roll(table.rules, who, table.options, strike, footing)
    return scene.side(who, "attack", dice, terms)


@by_build
def _usual_attack_roll(
    rules: Rules, who: Hero, options: dict[str, bool], strike: Strike, footing: list[Term]
) -> tuple[Pool, Sequence[Term]]:
    return _attack_roll(WrmTable(rules=rules, options=options), who, strike, footing)


def _attack_roll(
    table: WrmTable, who: Hero, strike: Strike, footing: list[Term]
) -> tuple[Pool, Sequence[Term]]:
    weapon = strike.weapon
    modifiers = _attack_modifiers(table, who, strike) + footing
    if who.listed_attack is not None:
        return D6, [Term("attack", who.listed_attack), *nonzero_terms(*hindrances(table, who), *modifiers)]
    if strike.thrown:
        return attribute_roll(table, who, "rogue", ["thrown"], modifiers)
    return attribute_roll(table, who, weapon.attribute or "warrior", [weapon.skill], modifiers)


def _attack_modifiers(table: WrmTable, who: Hero, strike: Strike) -> list[Term]:
    terms = _hit_and_damage_bonuses(who, strike) + who.modifiers("attack")
    if strike.off_hand and not who.perk("dual_wielding"):
        terms.append(Term("off hand", table.rules.off_hand))
    terms.append(Term("modifier", strike.mod))
    if strike.weapon.device:
        terms += perk_terms(who, "devices")
    return terms


def damage_of(table: WrmTable, who: Hero, strike: Strike) -> Damage:
    """Return the damage of a hit, before what the attack roll's explosions add."""
    weapon = strike.weapon
    dice = damage_dice(weapon.damage) if weapon.explodes else parse_points(weapon.damage)
    extra_dice = who.perk("weapon_dice")
    if extra_dice and weapon.kind == "weapon":
        dice = Sum((dice, Pool(extra_dice, 6, explodes=True)))
    terms = _hit_and_damage_bonuses(who, strike) + who.modifiers("damage")
    if strike.surge:
        terms.append(attribute_term(table, who, "rogue" if strike.ranged else "warrior"))
    return Damage(dice, terms)


def _hit_and_damage_bonuses(who: Hero, strike: Strike) -> list[Term]:
    terms = []
    if enchantment := _enchantment(who, strike.weapon):
        terms.append(enchantment)
    if strike.champion:
        # A Champion of several causes gains from only one at a time.
        terms += perk_terms(who, "champion")[:1]
    return terms


def _enchantment(who: Hero, weapon: Gear) -> Term | None:
    for spell in who.all_marked("enchant"):
        # In an older table, one that was cast on empty hands names no weapon.
        if spell.source in ("", hyphenated(weapon.name)):
            return Term(spell.name, spell.marks["enchant"])
    return None


def _footing_terms(content: WrmContent, who: Hero) -> list[Term]:
    """List what the ground under someone takes from their attacks, such as a deck under a landsman."""
    return [
        Term(footing.name, footing.attack)
        for footing in content.footings.values()
        if footing.condition in who.effects and not who.has_talent(content.talents[footing.talent].name)
    ]
