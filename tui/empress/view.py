"""The GM's table, with the keys of Empress."""

from collections.abc import Callable
from functools import partial

from saves.session import Session
from tui.dialogs.prompt import Suggestion
from tui.empress import menus
from tui.empress.prompts import harms
from tui.empress.rolling import RollingPage
from tui.empress.sheet import EmpressSheet
from tui.screens.page import Page
from tui.tracker import prompts
from tui.tracker.page import PlayPage, left_off
from tui.tracker.watch import watch_page
from tui.widgets.keybar import key

__all__ = ["first_page", "watch_page"]


class EmpressPage(RollingPage, PlayPage):
    SHEET = EmpressSheet
    FIRST_HERO = "N makes a hero, ! makes one at random, and"
    HELP = (
        f"{PlayPage.HELP}\n\nIn a row, T-2 is Toughness 2 below its whole score, and likewise D, M and S. "
        "CRIT ✗○○ counts the failed Luck tests of someone in critical condition."
    )
    BINDINGS = [
        key("N,shift+n", "create", "new hero", "Make a character, step by step"),
        key(
            "exclamation_mark",
            "send('surprise')",
            about="Surprise me: a whole character at random",
            shown="!",
        ),
        key("P,shift+p", "party", "award", "Party: award XP, run a funnel, or make a replacement"),
    ]
    NEED_SOMEONE = PlayPage.NEED_SOMEONE | {
        "strike",
        "spell_book",
        "rolls",
        "manoeuvres",
        "magic",
        "hazards",
        "spend",
        "advance",
    }

    @property
    def spare_keys(self) -> tuple[str, ...]:
        if self.table.fight:
            return (*super().spare_keys, "create", "party", "mark", "advance")
        return "mark", "effect", "manoeuvres", "strike", "spell_book" if self.advancing else "advance"

    def come_back(self) -> Callable[[str], Page]:
        return self.return_here()

    def action_strike(self) -> None:
        attackers, targets = self.attack_pairing()
        self.attack([one for one in self.shown if one.name in attackers], targets)

    def action_spell_book(self) -> None:
        self.cast(self.caster(), self.targets)

    def action_party(self) -> None:
        self.offer("The party", menus.party(self.empress.table))

    def action_create(self) -> None:
        from tui.empress.creation import CreationPage

        self.go(CreationPage(self.empress, self.return_here()))

    def ask_amount(self, heading: str, verb: str) -> None:
        if verb == "temp":
            super().ask_amount(heading, verb)
        else:
            hint = "a number or dice, then any ability and harm: 3, or 2 dex, or d4 mind loss"
            self.prompt(heading, hint, partial(harms, self.targets, verb == "heal"), 7)

    def waits(self, typed: str) -> list[Suggestion]:
        busy = not typed and any(one.works for one in self.table.roster())
        return [Suggestion("Until all long work is done", "finish")] * busy + prompts.waits(
            typed, "8 hours of rest; all recovery runs by the clock"
        )


def first_page(session: Session) -> Page:
    return EmpressPage(session).saying(left_off(session))
