"""The GM's table, with the keys of Warrior, Rogue & Mage."""

from functools import cached_property
from typing import TYPE_CHECKING

from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Verb
from engine.wrm.content import WrmContent
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.screens.page import Page, WayBack
from tui.tracker import suggestions
from tui.tracker.board.what_next import MAKE_HERO
from tui.tracker.keys import CREATION_KEYS
from tui.tracker.page import PlayPage, watch_page
from tui.tracker.reminders import left_off
from tui.widgets.keybar import key
from tui.wrm.keys import SHARED_KEYS

if TYPE_CHECKING:
    from tui.wrm.dialogs import WrmDialogs

__all__ = ["first_page", "watch_page"]


class WrmPage(PlayPage[WrmTable, Hero, WrmContent]):
    WAYS_TO_A_HERO = MAKE_HERO
    HELP = (
        f"{PlayPage.HELP}\n\nAnyone on the active side may go next: attack or cast with them. "
        "The sheet (Enter) has gear, implements, Fate and advancing."
    )
    WANTED_SOON = (*PlayPage.WANTED_SOON, "tui.wrm.dialogs", "tui.wrm.attack_form")
    BINDINGS = [
        key("a", "attack", "attack", "Attack, with the chance against each target"),
        key(
            "Z,shift+z",
            "all_attacks",
            "all attacks",
            "All the attacks of a creature or marked group, at once",
        ),
        key("c", "cast", "cast", "Cast a spell"),
        key("s", "check", "roll", "Roll a check, for one or several"),
        *CREATION_KEYS,
        key("P,shift+p", "form('award')", "award", "Party: award Fate"),
        *SHARED_KEYS,
        key("A,shift+a", "advance", about="Advance: one gain of the GM's granting"),
    ]
    ACTIONS_ON_SOMEONE = PlayPage.ACTIONS_ON_SOMEONE.union(
        ["advance", "all_attacks", "attack", "cast", "check", "reload"]
    )

    @cached_property
    def dialogs(self) -> "WrmDialogs":
        from tui.wrm.dialogs import WrmDialogs

        return WrmDialogs(self, self.reopened)

    @property
    def spare_keys(self) -> tuple[str, ...]:
        if self.table.fight:
            return *super().spare_keys, "create", "mark", "form('award')"
        return *super().spare_keys, "mark", "all_attacks", "effect"

    def sheet_page(self, character_id: str) -> Page:
        from tui.wrm.sheet import WrmSheet

        return WrmSheet(self.session, character_id, self.reopened)

    def wait_offers(self, typed: str) -> list[Offer]:
        offers = suggestions.waits(typed, about_sleep="8 hours; all mana. Wounds heal by the day")
        if typed and not typed.isdigit():
            return offers
        number = typed or "1"
        drained = [who.name for who in self.table.present("party") if who.hp and who.mana < who.max_mana]
        if drained:
            offers.append(Offer(f"Meditate {number}h", "meditate", {"who": drained, "time": f"{number}h"}))
        days = "day" if number == "1" else "days"
        offers.append(Offer(f"Rest {number} {days}", "rest", {"days": number}))
        return offers

    def likeliest_arguments(self, verb: Verb) -> dict[str, object]:
        heroes = [who.name for who in self.table.present("party") if who.pc and not who.is_dead]
        if verb.name == "award" and heroes and not self.board.marked_ids:
            return {"who": heroes}
        return super().likeliest_arguments(verb)

    def action_attack(self) -> None:
        attackers, targets = self.board.attack_pairing()
        self.dialogs.attack(attackers, targets, pointed_at=self.board.selected)

    def action_all_attacks(self) -> None:
        attackers, targets = self.board.attack_pairing()
        # Without a dialog, the target must be the one that the GM is pointing at.
        if targets and targets[0] is self.board.selected:
            given = {"who": [who.name for who in attackers], "target": targets[0].name, "with_": "all"}
            self.accept_offer(Offer("All attacks", "attack", given))
        else:
            self.dialogs.attack(attackers, targets)

    def action_cast(self) -> None:
        caster = self.board.caster(has_spells=lambda who: bool(who.spells))
        self.dialogs.cast(caster, pointed_at=self.board.targets)

    def action_check(self) -> None:
        self.dialogs.check(self.board.targets)

    def give_award(self, offer: Offer) -> None:
        if offer.verb == "advance":
            self.dialogs.advance(next(who for who in self.table.roster() if who.name == offer.given["who"]))
        else:
            super().give_award(offer)

    def action_advance(self) -> None:
        self.dialogs.advance(self.board.selected)

    def action_reload(self) -> None:
        self.send(spell("reload", self.board.selected.name))

    def action_create(self) -> None:
        self.switch_to(_creation_page(self.session, self.reopened))


def _creation_page(session: Session[WrmTable, WrmContent], way_back: WayBack) -> Page:
    from tui.tracker.choosing.creation import CreationPage
    from tui.wrm.creation import WrmCreator

    return CreationPage(session, way_back, WrmCreator)


def first_page(session: Session[WrmTable, WrmContent]) -> Page:
    if session.table.solo:
        from tui.solo.page import solo_page
        from tui.solo.spoiler_free import GamePages

        pages = GamePages(lambda: WrmPage(session), lambda back: _creation_page(session, back))
        return solo_page(session, pages)
    return WrmPage(session).show_notice(left_off(session))
