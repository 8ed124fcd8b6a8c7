"""The way in to Astral Warriors, and the one place that knows all of its pages."""

from typing import cast

from engine.astral.events import DuelEnded
from engine.astral.ladder.pairings import Pairing
from engine.astral.state import Duel, Ladder
from engine.core.history import Entry
from saves.store.listing import Listing
from tui.astral.page import AstralPage, AstralSession, MakePage, Pages
from tui.host import Host
from tui.screens.page import Page


def first_page(session: AstralSession) -> Page:
    return AstralPages(session).current()


def sit_at_duels(host: Host, listing: Listing) -> AstralSession:
    """Make a table of Astral Warriors the open one, and return its session with the game's own types."""
    assert listing.game == "astral"
    return cast(AstralSession, host.sit_at(listing))


def watch_page(session: AstralSession) -> Page:
    from tui.astral.watch import SpectatorsPage

    return SpectatorsPage(session)


class AstralPages(Pages):
    """Each page is imported when it is first wanted, so that the first one opens sooner."""

    def ladder(self) -> AstralPage:
        from tui.astral.ladder.wizards import LadderPage

        return LadderPage(self)

    def club(self) -> AstralPage:
        from tui.astral.ladder.club import ClubPage

        return ClubPage(self)

    def club_ended(self, before: Ladder) -> AstralPage:
        from tui.astral.ladder.club import ClubEndedPage

        return ClubEndedPage(self, before)

    def challenge(self, pairing: Pairing, at_once: bool = False) -> AstralPage:
        from tui.astral.duel.challenge import ChallengePage

        self.follow(pairing.challenger)
        duel = self.followed_duel
        if duel and duel.has_begun:
            # Another writer began it while this pair was being chosen.
            return self.arena()
        return ChallengePage(self, pairing, at_once)

    def arena(self) -> AstralPage:
        from tui.astral.duel.arena import ArenaPage

        return ArenaPage(self)

    def aftermath(self, last: Entry, before: Duel | None = None) -> AstralPage:
        from tui.astral.duel.aftermath import AftermathPage

        self.follow(last.of_kind(DuelEnded)[0].duel.challenger.id)
        return AftermathPage(self, last, before)

    def past_duels(self, cursor: int = 0) -> AstralPage:
        from tui.astral.past.duels import PastDuelsPage

        return PastDuelsPage(self, cursor)

    def replay(self, last_entry: int, back_to: MakePage) -> AstralPage:
        from tui.astral.past.replay import ReplayPage

        return ReplayPage(self, last_entry, back_to)

    def review(self, last_entry: int, back_to: MakePage) -> AstralPage:
        from tui.astral.past.review import ReviewPage

        return ReviewPage(self, last_entry, back_to)
