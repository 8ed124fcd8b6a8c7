"""Wizards for the lobby's card: the two who are duelling, or else the ladder from its top."""

from functools import partial

from engine.astral.content import AstralContent
from engine.astral.state import Duelist, Ladder, Wizard
from saves.session import Session
from tui.astral.stage.figures import FigureSize, figure_lines, figure_of
from tui.screens.glimpse import Glimpse


def glimpse_wizards(session: Session[Ladder, AstralContent]) -> list[Glimpse]:
    table = session.table

    def glimpse(who: Wizard | Duelist, points: tuple[int, int] | None = None) -> Glimpse:
        picture = partial(figure_lines, figure_of(who, table, session.content), FigureSize.SMALL)
        return Glimpse(who.name, picture, points, [f"Rank {who.rank}"])

    for duel in table.duels:
        if duel.has_begun:
            return [glimpse(who, (who.stance.points, sum(who.build.values()))) for who in duel.duelists]
    return [glimpse(wizard) for wizard in table.by_rank()]
