"""The GM's table, with the keys of Warrior, Rogue & Mage."""

from engine.core.commands.grammar import spell
from engine.wrm.state import Hero
from saves.session import Session
from tui.dialogs.prompt import Suggestion
from tui.screens.page import Page
from tui.tracker import prompts
from tui.tracker.page import PlayPage, left_off
from tui.tracker.watch import watch_page
from tui.widgets.keybar import key
from tui.wrm.rolling import RollingPage
from tui.wrm.sheet import WrmSheet

__all__ = ["first_page", "watch_page"]


class WrmPage(RollingPage, PlayPage):
    SHEET = WrmSheet
    FIRST_HERO = "N makes a hero, ! makes one at random, and"
    HELP = (
        f"{PlayPage.HELP}\n\nAnyone on the active side may go next: attack or cast with them. "
        "The sheet (Enter) has gear, implements, Fate and advancing."
    )
    BINDINGS = [
        key("a", "attack", "attack", "Attack, with the chance against each target"),
        key(
            "Z,shift+z",
            "all_attacks",
            "all attacks",
            about="All the attacks of a creature or marked group, at once",
        ),
        key("c", "cast", "cast", "Cast a spell"),
        key("s", "check", "roll", "Roll a check, for one or several"),
        key("N,shift+n", "create", "new hero", "Make a character, step by step"),
        key(
            "exclamation_mark",
            "send('surprise')",
            about="Surprise me: a whole character at random",
            shown="!",
        ),
        key("P,shift+p", "form('award')", "award", "Party: award Fate"),
    ]
    NEED_SOMEONE = PlayPage.NEED_SOMEONE | {"attack", "all_attacks", "cast", "check", "reload", "advance"}

    @property
    def spare_keys(self) -> tuple[str, ...]:
        return (
            (*super().spare_keys, "create", "mark", "form('award')")
            if self.table.fight
            else ("mark", "all_attacks", "effect")
        )

    def _named(self, names: list[str]) -> list[Hero]:
        return [one for one in self.shown if one.name in names]

    def action_attack(self) -> None:
        attackers, targets = self.attack_pairing()
        self.attack(self._named(attackers), targets)

    def action_all_attacks(self) -> None:
        attackers, targets = self.attack_pairing()
        # Without a dialog, the target must be the one that the GM is pointing at.
        if targets and targets[0] is self.selected:
            self.send(spell("attack", attackers, self.selected.name, **{"with": "all"}))
        else:
            self.attack(self._named(attackers), targets)

    def action_cast(self) -> None:
        self.cast(self.caster(), self.targets)

    def action_check(self) -> None:
        self.check(self.targets)

    def action_create(self) -> None:
        from tui.wrm.creation import CreationPage

        self.go(CreationPage(self.wrm, self.return_here()))

    def waits(self, typed: str) -> list[Suggestion]:
        hours = typed if typed.isdigit() else "1"
        thinkers = [one.name for one in self.table.present("party") if one.hp and one.mana < one.max_mana]
        more = [Suggestion(f"Meditate {hours}h", spell("meditate", thinkers, f"{hours}h"))] * bool(thinkers)
        more.append(Suggestion(f"Rest {hours} day{'s' * (hours != '1')}", f"rest {hours}"))
        return prompts.waits(typed, "8 hours; all mana. Wounds heal by the day") + more * (
            not typed or typed.isdigit()
        )


def first_page(session: Session) -> Page:
    return WrmPage(session).saying(left_off(session))
