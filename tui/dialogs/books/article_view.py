"""The widget that shows one article, and sets a creature against the party."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from textual import work
from textual.content import Content

from engine.core.reference import Article
from engine.refusal import Refusal
from engine.tracker.game import Tracker
from engine.tracker.state import Monster
from engine.tracker.views.matchup import Blow, Matchup
from saves.session import Session
from tui.art.look import look_of
from tui.dialogs.books.article import paint_article
from tui.dialogs.books.stat_block import paint_block, paint_blows, paint_figures
from tui.screen import TALL
from tui.widgets.paint import lines, text
from tui.widgets.passage import Passage

_PROSE_WIDTH = 72
_PAUSE = 0.08


def article_of_monster(session: Session, monster: Monster, kind: str) -> Article:
    facts = session.game.facts(monster, session.content)
    return Article(monster.name, kind, f"{monster.about}\n{facts}".strip(), facts=facts)


class ArticleView(Passage):
    def __init__(self, session: Session | None) -> None:
        super().__init__(self._paint_article, id="article")
        self._session = session
        self._article: Article | None = None
        self._wanted: Sequence[str] = ()
        self._matchup: Matchup | None = None
        self._blows: tuple[list[Blow], list[Blow]] = ([], [])
        """Those of the creature and those of the party, once they are worked out."""

    def show(self, article: Article | None, entry: object, wanted: Sequence[str] = ()) -> None:
        """Show an article that was made from a content `entry`, and underline the `wanted` words."""
        self._article = article
        self._wanted = wanted
        self._matchup = self._measure_up(entry)
        self._blows = ([], [])
        if self._matchup:
            self._work_out_blows(self._matchup)
        self.renew()

    def _paint_article(self, width: int) -> Content:
        if not self._article:
            return text()
        width = min(width, _PROSE_WIDTH)
        size = self.app.size.with_width(width)
        figures = paint_figures(self._matchup, width) if self._matchup and size.height >= TALL else []
        article = paint_article(self._article, self._wanted, look_of(self), size, figures)
        block = paint_block(self._matchup.card.block, width) if self._matchup else []
        return lines([article, *block, *paint_blows(*self._blows, width)])

    def _measure_up(self, entry: object) -> Matchup | None:
        """Set an entry against the party, if it is a creature and the table can seat it."""
        session = self._session
        if session and isinstance(entry, Monster) and isinstance(session.game, Tracker):
            with suppress(Refusal):
                return Matchup(session.game.scene(session.table, session.context()), entry)
        return None

    @work(exclusive=True)
    async def _work_out_blows(self, matchup: Matchup) -> None:
        # A thread cannot be stopped, so none is started for an entry that the cursor only passes.
        await asyncio.sleep(_PAUSE)
        blows = await asyncio.to_thread(lambda: (matchup.its_blows(), matchup.their_blows()))
        if matchup is self._matchup:
            self._blows = blows
            self.renew()
