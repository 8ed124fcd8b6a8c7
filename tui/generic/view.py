"""The GM's table for any system."""

from engine.core.commands.grammar import spell
from engine.generic.state import GenericTable
from saves.session import Session
from tui.dialogs.prompt import Suggestion
from tui.screens.page import Page
from tui.tracker import prompts
from tui.tracker.page import PlayPage, left_off
from tui.tracker.watch import watch_page
from tui.widgets.keybar import key
from tui.widgets.paint import short

__all__ = ["first_page", "watch_page"]


class GenericPage(PlayPage):
    BINDINGS = [
        key("a", "attack", "attack", "Attack, with the chance against each target"),
        key("s", "save", "roll", about="Saving throw"),
        key("P,shift+p", "award", about="Party: award XP, as a counter"),
    ]
    NEED_SOMEONE = PlayPage.NEED_SOMEONE | {"attack", "save", "award"}

    def waits(self, typed: str) -> list[Suggestion]:
        hurt = [one for one in self.table.present("party") if one.hp < one.max_hp]
        if typed or not hurt:
            return prompts.waits(typed)
        healing = spell("heal", [one.name for one in hurt], max(one.max_hp - one.hp for one in hurt))
        return [*prompts.waits(typed), Suggestion("Heal the party in full", healing, "takes no time")]

    def action_attack(self) -> None:
        attackers, targets = self.attack_pairing()

        def suggest(typed: str) -> list[Suggestion]:
            words, options = prompts.split(typed)
            mod, wanted = prompts.take(words, "[+-][0-9]+") or None, " ".join(words).lower()
            return [
                Suggestion(one.name, " ".join([spell("attack", attackers, one.name, mod=mod), *options]))
                for one in targets
                if wanted in one.name.lower() or wanted == one.label
            ]

        self.prompt(
            f"Attack by {short(', '.join(attackers), 60)}", "a target, and any modifier: g2 +2", suggest
        )

    def action_award(self) -> None:
        party = [one.name for one in self.table.present("party")] or self.names

        def suggest(typed: str) -> list[Suggestion]:
            return [Suggestion(f"{typed} XP each", spell("count", party, "XP", f"+{typed}"))] * bool(typed)

        self.prompt("XP for the party", "a number", suggest, 1)

    def action_save(self) -> None:
        names = self.names

        def suggest(typed: str) -> list[Suggestion]:
            words, options = prompts.split(typed)
            mod = prompts.take(words, "[+-][0-9]+") or None
            return [
                Suggestion(f"Against {dc}", " ".join([spell("save", names, dc=dc, mod=mod), *options]))
                for dc in words[:1] or ("10", "15", "20")
            ]

        self.prompt("Saving throw for {}", "the difficulty, and any modifier: 14 +2", suggest, 3)


def first_page(session: Session[GenericTable]) -> Page:
    return GenericPage(session).saying(left_off(session))
