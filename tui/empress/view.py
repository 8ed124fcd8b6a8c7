"""The GM's table, with the keys of Empress."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from engine.core.commands.offer import Offer
from engine.empress.character.refresh import out_of_date
from engine.empress.content import EmpressContent
from engine.empress.state import Adventurer, EmpressTable
from engine.words import listed
from saves.session import Session
from tui.empress.keys import SHARED_KEYS, anyone_can_advance, anyone_can_store
from tui.empress.suggestions import harms, healings
from tui.screens.page import Page, WayBack
from tui.tracker.board.what_next import MAKE_HERO
from tui.tracker.keys import CREATION_KEYS
from tui.tracker.page import PlayPage, watch_page
from tui.tracker.reminders import left_off
from tui.tracker.suggestions import waits
from tui.widgets.keybar import key

if TYPE_CHECKING:
    from tui.empress.dialogs import EmpressDialogs

__all__ = ["first_page", "watch_page"]


class EmpressPage(PlayPage[EmpressTable, Adventurer, EmpressContent]):
    WAYS_TO_A_HERO = MAKE_HERO
    HELP = (
        f"{PlayPage.HELP}\n\nIn a row, T-2 is Toughness 2 below its whole score, and likewise D, M and S. "
        "CRIT ✗○○ counts the failed Luck tests of someone in critical condition."
    )
    WANTED_SOON = (*PlayPage.WANTED_SOON, "tui.empress.dialogs", "tui.empress.attack_form")
    BINDINGS = [
        *CREATION_KEYS,
        key("P,shift+p", "party", "award", "Party: award XP, run a funnel, or make a replacement"),
        *SHARED_KEYS,
    ]
    ACTIONS_ON_SOMEONE = PlayPage.ACTIONS_ON_SOMEONE | {binding.action for binding in SHARED_KEYS}

    @cached_property
    def dialogs(self) -> "EmpressDialogs":
        from tui.empress.dialogs import EmpressDialogs

        return EmpressDialogs(self, self.reopened)

    @property
    def spare_keys(self) -> tuple[str, ...]:
        if self.table.fight:
            return *super().spare_keys, "create", "party", "mark", "advance", "magic"
        least_needed = "cast" if anyone_can_advance(self.table) else "advance"
        spare = (*super().spare_keys, "mark", "effect", "manoeuvres", "attack", least_needed)
        return spare if anyone_can_store(self.table) else (*spare, "magic")

    def sheet_page(self, character_id: str) -> Page:
        from tui.empress.sheet import EmpressSheet

        return EmpressSheet(self.session, character_id, self.reopened)

    def wait_offers(self, typed: str) -> list[Offer]:
        offers = waits(typed, about_sleep="8 hours of rest; all recovery runs by the clock")
        if not typed and any(who.works for who in self.table.roster()):
            offers.insert(0, Offer("Until all long work is done", "finish"))
        return offers

    def ask_hurt_or_heal(self, heading: str, verb: Literal["hurt", "heal"]) -> None:
        hint = "a number or dice, then any ability and harm: 3, or 2 dex, or d4 mind loss"
        suggest = healings if verb == "heal" else harms
        self.prompt(heading, hint, partial(suggest, self.board.targets), rows=7)

    def action_attack(self) -> None:
        attackers, targets = self.board.attack_pairing()
        self.dialogs.attack(attackers, targets, pointed_at=self.board.selected)

    def action_cast(self) -> None:
        caster = self.board.caster(has_spells=lambda who: bool(who.spells))
        self.dialogs.cast(caster, pointed_at=self.board.targets)

    def action_rolls(self) -> None:
        self.dialogs.rolls(self.board.targets)

    def action_manoeuvres(self) -> None:
        self.dialogs.manoeuvres(self.board.targets)

    def action_magic(self) -> None:
        self.dialogs.magic(self.board.targets)

    def action_hazards(self) -> None:
        self.dialogs.hazards(self.board.targets)

    def action_spend_luck(self) -> None:
        self.open_form("luck")

    def give_award(self, offer: Offer) -> None:
        if offer.verb == "level":
            self.dialogs.level_up(next(who for who in self.table.roster() if who.name == offer.given["who"]))
        else:
            super().give_award(offer)

    def action_advance(self) -> None:
        self.dialogs.advance(self.board.targets[0])

    def action_party(self) -> None:
        self.dialogs.party()

    def action_create(self) -> None:
        self.switch_to(_creation_page(self.session, self.reopened))


def _creation_page(session: Session[EmpressTable, EmpressContent], way_back: WayBack) -> Page:
    from tui.empress.choosing.creation import EmpressCreator
    from tui.tracker.choosing.creation import CreationPage

    return CreationPage(session, way_back, EmpressCreator)


def first_page(session: Session[EmpressTable, EmpressContent]) -> Page:
    if session.table.solo:
        from tui.solo.page import solo_page
        from tui.solo.spoiler_free import GamePages

        pages = GamePages(lambda: EmpressPage(session), lambda back: _creation_page(session, back))
        return solo_page(session, pages)
    notices = [left_off(session)]
    if old := out_of_date(session.table, session.content):
        notices.append(f"Newer {listed(old)} are installed. Type :update-rules; your changes stay.")
    return EmpressPage(session).show_notice("\n".join(filter(None, notices)))
