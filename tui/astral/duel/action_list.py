"""What the mover can do, with the odds of each action and the coach's opinion."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from engine.astral.duel.actions import ROLLED, losses
from engine.astral.duel.prospects import Prospect, cost_of_losing, prospect
from engine.astral.events import RolledAction
from engine.astral.state import Ladder
from engine.core.check import Side
from engine.words import percent
from tui.art.parts import signed

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Worth

_SHORT_TERMS = {"Technique": "Tech.", "Quickness": "Quick"}


class Choice(NamedTuple):
    """One action of this turn. `effect` and `basis` each hold wordings of one thing, the longest first."""

    name: str
    key: str
    action: str
    """The Textual action that makes the move."""
    chance: Fraction | None
    effect: Sequence[str]
    basis: Sequence[str]
    in_full: str
    """All that there is to say of it, in one line."""
    ends_it: Fraction = Fraction(0)
    """The chance that it wipes the foe out."""
    is_barred: bool = False


def choices(table: Ladder, worths: "Sequence[Worth]" = ()) -> list[Choice]:
    """List the six actions. `worths` is the coach's ranking of the moves, if there is one."""
    rolled = [_rolled(table, action) for action in ROLLED]
    return [*rolled, _transform(table, best_worth("transform", worths)), _flee(table)]


def best_worth(name: str, worths: "Sequence[Worth]") -> "Worth | None":
    return next((worth for worth in worths if worth.move.action == name), None)


def _rolled(table: Ladder, action: RolledAction) -> Choice:
    odds = prospect(table, action)
    click = f"send('{action}')"
    if odds.barred:
        needs = table.rules.confuse_needs
        effect = (f"needs Technique {needs}", f"needs {needs}")
        return Choice(action, action[0], click, None, effect, (), odds.barred, is_barred=True)
    effects = _effect(table, action, odds)
    in_full = f"{action.title()} {percent(odds.check.chance)}: {odds.check}, {effects[0]}"
    return Choice(action, action[0], click, odds.check.chance, effects, _basis(odds), in_full, odds.wipes_out)


def _effect(table: Ladder, action: RolledAction, odds: Prospect) -> tuple[str, ...]:
    if not odds.check.chance:
        return "cannot succeed", "hopeless"
    gain = round(odds.gain)
    if action == "attack":
        return f"about {gain} damage", f"≈{gain} dmg", f"≈{gain}"
    if action == "dodge" and table.rules.riposte:
        return f"about +{gain} to defend and next turn", f"≈+{gain} both turns", *_in_a_word(gain, "both")
    if action == "dodge":
        return f"about +{gain} to defend", f"≈+{gain} to defend", *_in_a_word(gain, "guard")
    bonus = (f"about +{gain} next turn", f"≈+{gain} next turn", *_in_a_word(gain, "bonus"))
    if action == "feint":
        return bonus
    stats = table.live_duel().foe.stats
    lost = losses(action, 1, stats, table.rules).get("technique")
    if table.rules.riposte and lost:
        return f"{bonus[0]}, their Technique {signed(-lost)}", f"≈+{gain}, Tech. {signed(-lost)}", *bonus[2:]
    if table.rules.riposte:
        return bonus
    if not lost:
        return "useless: their Technique is too low", "Technique too low", "useless"
    change = f"{stats['technique']} → {stats['technique'] - lost}"
    return f"their Technique {change}", f"their Tech. {change}", f"Tech. {signed(-lost)}"


def _in_a_word(gain: int, word: str) -> tuple[str, ...]:
    """Word a gain for a small tile. A long number loses its "≈" before it loses the word that explains it."""
    return f"≈{gain} {word}", f"{gain} {word}", f"≈+{gain}"


def _basis(odds: Prospect) -> tuple[str, ...]:
    """Word what each side adds to its die."""
    acting = odds.check.side
    defending = odds.defending
    return (
        f"{_named_bonus(acting, {})} v {_named_bonus(defending, {})}",
        f"{_named_bonus(acting, _SHORT_TERMS)} v {_named_bonus(defending, _SHORT_TERMS)}",
        f"{acting.dice}{acting.bonus:+} v {defending.dice}{defending.bonus:+}",
        f"{acting.bonus} v {defending.bonus}",
        f"{acting.bonus}v{defending.bonus}",
    )


def _named_bonus(side: Side, short_names: dict[str, str]) -> str:
    stat, *bonuses = side.terms
    waiting = "".join(signed(bonus.value) for bonus in bonuses)
    return f"{short_names.get(stat.name, stat.name)} {stat.value}{waiting}"


def _transform(table: Ladder, best: "Worth | None") -> Choice:
    technique = table.live_duel().mover.stats["technique"]
    effect: tuple[str, ...] = (f"move up to {technique}", f"up to {technique}")
    basis: tuple[str, ...] = ("one Stat to another",)
    in_full = f"Transform: move up to {technique} points between two Stats"
    if best and best.move.points:
        move = best.move
        source = move.source.title()
        target = move.target.title()
        effect = (f"at best, move {move.points}", f"{move.points} {source[0]} → {target[0]}")
        basis = (f"{source} → {target}", f"{_SHORT_TERMS.get(source, source)} → {target}")
        in_full = f"At best: {move}"
    elif best:
        effect = ("at best, pass", "pass")
    elif not technique:
        effect = ("can only pass", "pass")
        basis = ("no Technique",)
        in_full = "Transform: with no Technique, it can only pass"
    return Choice("transform", "t", "transform", None, effect, basis, in_full)


def _flee(table: Ladder) -> Choice:
    fled = cost_of_losing(table, "fled")
    wiped_out = cost_of_losing(table, "wiped out")
    if fled is None or wiped_out is None:
        in_full = "Flee: concede; unranked, so no Rank changes"
        return Choice(
            "flee", "x", "flee", None, ("concedes the duel", "concede"), ("no Rank changes",), in_full
        )
    if wiped_out.after < fled.after:
        remark: tuple[str, ...] = (f"{wiped_out.after} if wiped out", f"KO: {wiped_out.after}")
    elif fled.after > fled.before:
        protected = table.rules.ranks.protected_below
        remark = (f"losses pay below Rank {protected}", f"losses pay below {protected}")
    else:
        remark = ("the same if wiped out", "same if wiped out")
    cost = f"Rank {fled.before} → {fled.after}"
    effect = (cost, f"Rank {signed(fled.after - fled.before)}")
    return Choice("flee", "x", "flee", None, effect, remark, f"Flee: concede, {cost} ({remark[0]})")
