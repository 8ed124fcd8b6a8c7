"""Tells the GM what a Fate point, or a Lucky Devil's reroll, could change in the last thing rolled."""

from fractions import Fraction

from engine.core.amending import RecentEntry
from engine.core.check import Check, Result, Side
from engine.core.commands.offer import Offer
from engine.dice.expression import parse
from engine.tracker.after_roll import last_entry_with
from engine.words import whole_percent
from engine.wrm.checks.amendments import Spending, is_amendable, rolls_by, was_felled
from engine.wrm.checks.fate import Way, amendable_entries
from engine.wrm.state import Hero, WrmContext, WrmTable


def fate_hints(table: WrmTable, ctx: WrmContext) -> list[Offer]:
    """List the points worth spending now. Escaping a felling blow comes before turning a miss."""
    entry = last_entry_with(amendable_entries(ctx), is_amendable)
    if entry is None:
        return []
    hints: list[Offer] = []
    for who in table.roster():
        if who.fate and not who.hp and was_felled(entry.events, who):
            hints.insert(0, _fate_offer(f"1 Fate would let {who.name} escape that blow", who, "ignore"))
        miss = _open_miss(entry, who)
        hint = _hint_for_miss(table, who, miss) if miss else None
        if hint:
            hints.append(hint)
    return hints


def could_spend_fate(table: WrmTable, ctx: WrmContext, number: int) -> list[Hero]:
    """List those who have a point worth spending on the entry with this number."""
    entry = last_entry_with(amendable_entries(ctx), is_amendable)
    if entry is None or entry.number != number:
        return []
    names = {hint.given["who"] for hint in fate_hints(table, ctx)}
    return [who for who in table.roster() if who.name in names]


def _open_miss(entry: RecentEntry, who: Hero) -> Result | None:
    """Return someone's last roll in an entry, if it is a failed check of their own that Fate can change."""
    rolls = rolls_by(entry.events, who)
    if not rolls or _has_fate_on(entry, who, len(rolls)):
        return None
    roll = rolls[-1]
    if roll.who and roll.who.id != who.id:
        return None
    if roll.result is None or roll.result.success or roll.result.ruled:
        return None
    return roll.result


def _has_fate_on(entry: RecentEntry, who: Hero, nth: int) -> bool:
    return any(
        amendment.who == who.id and amendment.nth == nth and not Spending.of(amendment).lucky
        for amendment in entry.amendments
    )


def _hint_for_miss(table: WrmTable, who: Hero, miss: Result) -> Offer | None:
    shortfall = -miss.margin
    if who.fate and shortfall <= table.rules.fate_bonus:
        return _fate_offer(f"1 Fate would turn {who.name}'s miss by {shortfall}", who, "plus")
    chance = _reroll_chance(who, miss)
    if chance == 0:
        return None
    odds = "" if chance is None else f" ({whole_percent(chance)})"
    if who.perk("reroll") and "reroll" not in who.used:
        return Offer(f"Lucky Devil would let {who.name} reroll{odds}", "lucky", {"who": who.name})
    if who.fate:
        return _fate_offer(f"1 Fate would let {who.name} reroll{odds}", who, "reroll")
    return None


def _reroll_chance(who: Hero, miss: Result) -> Fraction | None:
    """Return the chance that the same dice would succeed, or None if that cannot be known."""
    if not miss.throw.faces:
        return None
    # The working begins with the dice that were thrown.
    dice = parse(miss.throw.working.split()[0])
    needed = miss.throw.natural - miss.margin
    return Check(Side(who.name, "reroll", dice, ()), needed).known_chance


def _fate_offer(title: str, who: Hero, way: Way) -> Offer:
    return Offer(title, "fate", {"who": who.name, "way": way})
