"""The arena's list of what the mover can do, with the odds of each and the coach's opinion."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.content import Content

from engine.astral.duel.actions import ROLLED, losses
from engine.astral.duel.prospects import Prospect, cost_of_losing, prospect
from engine.astral.events import RolledAction
from engine.astral.offers import offers
from engine.astral.state import Ladder
from engine.words import percent
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, lines, short, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Worth

_ROOMY = 110
"""Past this width there is room to spell out the two sums of a roll."""


class ActionList:
    """The six actions of one turn."""

    def __init__(self, table: Ladder) -> None:
        self._table = table
        self._duel = table.live_duel()
        self._offered = {offer.verb for offer in offers(table)}
        self._prospects = {action: prospect(table, action) for action in ROLLED}
        self.worths: Sequence[Worth] = ()
        """The coach's ranking of the moves, once it has come."""

    def paint(self, width: int) -> Content:
        rows: list[Part] = []
        for row in (*self._rolled_rows(width), self._transform_row(), self._flee_row()):
            # The computer's moves are nobody else's to click.
            rows.append((row.plain, MUTED) if self._table.computer_to_act() else row)
        if self._duel.coach:
            rows.append(self._advice())
        return lines(cell(row, width) for row in rows)

    def _rolled_rows(self, width: int) -> list[Content]:
        roomy = width > _ROOMY
        sums = {action: _sums(odds, in_full=roomy) for action, odds in self._prospects.items()}
        sums_width = max(len(words) for words in sums.values()) + 2
        rows = []
        for action, odds in self._prospects.items():
            click = f"send('{action}')"
            if action not in self._offered:
                rows.append(_row(action[0], action, "barred", (odds.barred, "$warning"), click))
                continue
            details: list[Part] = [self._coach_column(action)]
            if roomy or not self._duel.coach:
                details.append(cell((sums[action], MUTED), sums_width))
            details.append(self._effect(action, odds))
            chance = percent(odds.check.chance, aligned=True)
            rows.append(_row(action[0], action, chance, text(*details), click))
        return rows

    def _transform_row(self) -> Content:
        technique = self._duel.mover.stats["technique"]
        best = self._best_worth_of("transform")
        if best:
            effect = f"at best: {best.move}"
        elif technique:
            effect = f"shift up to {technique} points between two Stats"
        else:
            effect = "no Technique: can only pass"
        return _row("t", "transform", "sure", text(self._coach_column("transform"), effect), "transform")

    def _flee_row(self) -> Content:
        return _row("x", "flee", "sure", self._cost_of_fleeing(), "flee")

    def _effect(self, action: RolledAction, odds: Prospect) -> str:
        if not odds.check.chance:
            return "cannot succeed"
        gain = round(odds.gain)
        if action == "attack":
            to_end = f", {percent(odds.wipes_out)} to end it" if odds.wipes_out else ""
            return f"about {gain} damage{to_end}"
        if action == "dodge":
            return f"about +{gain} on their turn"
        if action == "feint":
            return f"about +{gain} on your next turn"
        stats = self._duel.foe.stats
        lost = losses(action, 1, stats, self._table.rules).get("technique")
        if not lost:
            return "useless: their Technique is too low"
        return f"their Technique {stats['technique']} → {stats['technique'] - lost}"

    def _cost_of_fleeing(self) -> str:
        fled = cost_of_losing(self._table, "fled")
        wiped_out = cost_of_losing(self._table, "wiped out")
        if fled is None or wiped_out is None:
            return "concede; unranked, so no Rank changes"
        if wiped_out.after < fled.after:
            remark = f"{wiped_out.after} if wiped out"
        elif fled.after > fled.before:
            remark = f"losses pay below Rank {self._table.rules.ranks.protected_below}"
        else:
            remark = "the same if wiped out"
        return f"concede: Rank {fled.before} → {fled.after} ({remark})"

    def _best_worth_of(self, action: str) -> "Worth | None":
        return next((worth for worth in self.worths if worth.move.action == action), None)

    def _coach_column(self, action: str) -> Content:
        if not self._duel.coach:
            return text()
        worth = self._best_worth_of(action)
        words = f"duel {worth.chance:>6.1%}" if worth else ""
        style = "bold $success" if worth and worth is self.worths[0] else "$secondary"
        return text(cell((words, style), 11), "  ")

    def _advice(self) -> Part:
        if not self.worths:
            return "Coach: thinking…", MUTED
        best = self.worths[0]
        mover = short(self._duel.mover.name)
        return (
            f"Coach: {mover} wins the duel {best.chance:.1%} of the time. Best: {best.move}",
            "bold $success",
        )


def _sums(odds: Prospect, in_full: bool) -> str:
    if in_full:
        return str(odds.check)
    acting = odds.check.side
    return f"{acting.dice}{acting.bonus:+} v {odds.defending.dice}{odds.defending.bonus:+}"


def _row(letter: str, name: str, chance: str, detail: Part, click: str) -> Content:
    row = text((letter, KEY), " ", cell((name.title(), "bold"), 9), cell(chance, 7, right=True), "  ", detail)
    return clickable(row, f"screen.{click}")
