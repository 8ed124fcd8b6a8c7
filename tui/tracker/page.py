"""The one screen for play, and the commands that its keys become."""

from functools import partial
from typing import TYPE_CHECKING, Literal, Self

from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from engine.tracker.fight.order import turn_status
from engine.tracker.game import GameTable
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import ContentT
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.screens.page import Page
from tui.screens.table import LEAVING_A_FIGHT
from tui.tracker import keys, suggestions
from tui.tracker.board import room
from tui.tracker.board_page import BoardPage
from tui.tracker.looting import offer_loot
from tui.widgets.paint import short

if TYPE_CHECKING:
    from tui.dialogs.prompt import Suggest
    from tui.tracker.computer import Request
    from tui.tracker.prompts import Prompts


class PlayPage(BoardPage[GameTable, GameCombatant, ContentT]):
    """The GM's page, with the keys of every game. Each game subclasses it to add its own."""

    HELP = (
        "Keys act on the selected row (›), or on all the marked ones (●). Type a row's number to select it. "
        "With a foe of the one acting selected, an attack or spell is aimed at that foe. "
        "▶ is acting, ▷ is next, ✓ has acted, … is delaying, and - waits for the next round. "
        "Under each foe's name, the card gives the chance that a move lands, and that it puts that foe down. "
        "In an adventure, h1 is the hook that h and then 1 choose, and ✓ marks what is spent or visited. "
        "For the players' view, run runetable watch with this table's name in a second terminal."
    )
    WANTED_SOON = (*BoardPage.WANTED_SOON, "tui.tracker.prompts")
    BINDINGS = [*keys.PLAY_KEYS]
    MAIN_KEYS = keys.STORY_FIRST
    ACTIONS_ON_SOMEONE = keys.ACTIONS_ON_SOMEONE

    def reopened(self, selected_id: str = "") -> Self:
        """Make this page anew, for another page to come back to."""
        page = type(self)(self.session, selected_id)
        page.after_dialogs = self.after_dialogs
        return page

    def sheet_page(self, character_id: str) -> Page:
        from tui.tracker.sheet.page import SheetPage

        return SheetPage(self.session, character_id, self.reopened)

    def wait_offers(self, typed: str) -> list[Offer]:
        """List the ways to let time pass, to which a game may add its own kinds of rest."""
        return suggestions.waits(typed)

    def greet(self) -> None:
        if self.table.memory.evenings:
            # A dialog clears the notice, which here may be a warning about the save.
            notice = self.notice
            self.action_recaps()
            self.show_notice(self.notice or notice)

    def ask_hurt_or_heal(self, heading: str, verb: Literal["hurt", "heal"]) -> None:
        suggest = partial(suggestions.amounts, verb, self.board.target_names)
        self.prompt(heading, "a number, or dice such as 2d6", suggest, rows=1)

    def prompt(self, heading: str, hint: str, suggest: "Suggest", rows: int = 5) -> None:
        from tui.dialogs.prompt import Prompt

        self.ask(Prompt(self.session, heading, hint, suggest, rows), self.send)

    # Which keys work, and on whom

    @property
    def spare_keys(self) -> tuple[str, ...]:
        is_small = not self.tall and self.app.size.width < room.SIDE_PANEL_FROM
        return keys.spare_keys(self._scene(), is_small)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        fighting = self.table.fight is not None
        anyone_here = bool(self.board.characters)
        if action == "hint":
            return bool(self._hints.offers)
        if action in keys.ACTIONS_IN_AN_ADVENTURE:
            return self.table.adventure is not None
        if action in self.ACTIONS_ON_SOMEONE:
            return anyone_here
        if action in keys.ACTIONS_ON_TURNS:
            return anyone_here and fighting
        if action == "computer" and parameters[0] in keys.HANDING_OVER:
            return anyone_here
        if action == "computer":
            return self._computer is not None and self._computer.offered == parameters[0]
        if parameters == ("next",) and self._computer and self._computer.has_turn:
            return False
        if parameters in (("next",), ("end",)):
            return fighting
        if parameters == ("fight",):
            return not fighting and (anyone_here or bool(self.table.encounters))
        return super().check_action(action, parameters)

    def action_digit(self, digit: int) -> None:
        self.board.type_digit(digit)

    def action_mark(self) -> None:
        self.board.toggle_marks({self.board.selected.id})

    def action_mark_side(self) -> None:
        self.board.toggle_side()

    # Keys that send a command at once

    def action_send(self, line: str) -> None:
        if line == "fight" and self.table.encounters and not self.table.present("foes"):
            self.action_encounters()
        elif line == "next" and self._computer and self._computer.last_move.is_too_recent:
            self.show_notice("The computer has finished. Space again ends this turn.")
        else:
            super().action_send(line)

    def action_computer(self, request: "Request") -> None:
        self.computer.do(request, self.board.targets)

    def action_hint(self) -> None:
        self._hints.accept()

    def action_delay_or_act(self) -> None:
        who = self.board.selected
        if turn_status(self.table, who) == "acting":
            self.send("delay")
        else:
            self.send(spell("act", who.name))

    def action_reorder(self, way: Literal["up", "down"]) -> None:
        self.send(spell("move", self.board.selected.name, way))

    def action_visibility(self) -> None:
        verb = "reveal" if any(who.hidden for who in self.board.targets) else "hide"
        self.send(spell(verb, self.board.target_names))

    def action_remove(self) -> None:
        self.send(spell("remove", self.board.target_names))

    # Keys that ask first

    @property
    def _prompts(self) -> "Prompts[GameCombatant]":
        from tui.tracker.prompts import Prompts

        return Prompts(self, self.board, self.targets_in_words)

    def action_hurt(self) -> None:
        self.ask_hurt_or_heal(f"Damage to {self.targets_in_words}", "hurt")

    def action_heal(self) -> None:
        self.ask_hurt_or_heal(f"Healing for {self.targets_in_words}", "heal")

    def action_temp_hp(self) -> None:
        self._prompts.temp_hp()

    def action_effect(self) -> None:
        self._prompts.effect()

    def action_cure(self) -> None:
        self._prompts.cure()

    def action_add_foes(self) -> None:
        self._prompts.add_foes()

    def action_add_hero(self) -> None:
        self._prompts.add_hero()

    def action_initiative(self) -> None:
        self._prompts.initiative()

    def action_count(self) -> None:
        self._prompts.count()

    def action_give(self) -> None:
        self._prompts.give()

    def action_wait(self) -> None:
        self._prompts.wait(self.wait_offers)

    def action_timer(self) -> None:
        self._prompts.timer()

    def action_note(self) -> None:
        self._prompts.note()

    def action_notes(self) -> None:
        from tui.tracker.memory.steps import open_notes

        with self.showing_refusals():
            open_notes(self)

    def action_recaps(self) -> None:
        from tui.tracker.memory.steps import open_recaps

        with self.showing_refusals():
            open_recaps(self)

    def action_end_evening(self) -> None:
        from tui.tracker.memory.steps import end_evening

        with self.showing_refusals():
            end_evening(self)

    def action_read_card(self) -> None:
        from tui.dialogs.reader import Reader
        from tui.tracker.board.card_text import card_text

        who = self.board.selected
        self.ask(Reader(short(who.name, 40), partial(card_text, self._scene(), who)))

    def action_people(self) -> None:
        from tui.tracker.dealings import open_people

        open_people(self, self.board, self.sheet_page)

    def action_loot(self) -> None:
        offer_loot(self, self._scene(), self.board)

    def action_options(self) -> None:
        from tui.tracker.options import choose_options

        choose_options(self)

    def action_adventure(self) -> None:
        from tui.screens.exchange import Exchange
        from tui.tracker.adventure.page import AdventurePage

        if self.table.adventure:
            selected_id = self.board.selected.id if self.board.characters else ""
            self.switch_to(AdventurePage(self.session, partial(self.reopened, selected_id)))
        else:
            Exchange(self, self.session, "", self.played).choose_adventure()

    # Keys that leave for another page, which is imported only then to keep the start quick

    def on_rows_chosen(self) -> None:
        self.action_sheet()

    def action_sheet(self) -> None:
        if self.board.characters:
            self.switch_to(self.sheet_page(self.board.selected.id))

    def action_encounters(self) -> None:
        from tui.tracker.preparing.encounters import EncountersPage

        self.switch_to(EncountersPage(self.session, self.reopened))

    def action_forecast(self) -> None:
        from tui.tracker.preparing.forecast import ForecastPage

        no_foe_stands = all(map(self._scene().game.health.is_down, self.table.present("foes")))
        if no_foe_stands and self.table.adventure and self.moves.has_fight():
            self.moves.forecast(self.moves.here, self.reopened)
        elif no_foe_stands and self.table.encounters:
            self.action_encounters()
        else:
            self.switch_to(ForecastPage(self.session, None, self.reopened))

    def action_back(self) -> None:
        if self.board.marked_ids:
            self.board.toggle_marks(self.board.marked_ids)
        elif self.table.solo:
            self.app.switch_screen(self.runetable.first_page())
        elif self.table.fight and self.notice != LEAVING_A_FIGHT:
            # One Escape too many must not take the fight off the screen.
            self.show_notice(LEAVING_A_FIGHT)
        else:
            self.runetable.leave_table()


def watch_page(session: Session[GmTable, TrackerContent]) -> Page:
    from tui.tracker.watch import PlayersPage

    return PlayersPage(session)
