"""The keys of the screen for play that only open a prompt, and send what is chosen there."""

from functools import partial
from typing import Generic

from engine.core.commands.offer import Offer
from engine.tracker.hooks import GameCombatant
from engine.tracker.random_tables.hints import resume_offers
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from engine.words import listed
from tui.dialogs.prompt import Prompt, Suggest
from tui.screens.table import TablePage
from tui.tracker import suggestions
from tui.tracker.adding import ask_whom_to_add
from tui.tracker.board.board import Board


class Prompts(Generic[GameCombatant]):
    """Made anew for each key. `whom` names the board's targets, for headings."""

    def __init__(
        self, page: TablePage[GmTable, TrackerContent], board: Board[GameCombatant], whom: str
    ) -> None:
        self._page = page
        self._session = page.session
        self._board = board
        self._whom = whom

    def _open(self, heading: str, hint: str, suggest: Suggest, rows: int = 5) -> None:
        self._page.ask(Prompt(self._session, heading, hint, suggest, rows), self._page.send)

    def temp_hp(self) -> None:
        suggest = partial(suggestions.amounts, "temp", self._board.target_names)
        self._open(f"Temporary hit points for {self._whom}", "a number", suggest, rows=1)

    def effect(self) -> None:
        hint = "a name, then any of: 3 (rounds), 1h, until br, +1, secret"
        suggest = partial(suggestions.effects, self._session.content, self._board.target_names)
        self._open(f"Effect on {self._whom}", hint, suggest, suggestions.LONG_LIST_ROWS)

    def cure(self) -> None:
        if any(who.effects for who in self._board.targets):
            suggest = partial(suggestions.cures, self._board.targets)
            self._open(f"End an effect on {self._whom}", "its name", suggest)
        else:
            self._page.show_notice(f"There is no effect on {listed(self._board.target_names)}.")

    def add_foes(self) -> None:
        ask_whom_to_add(
            self._page,
            "Add foes",
            suggestions.MONSTER_HINT,
            partial(suggestions.foes, self._session),
            suggestions.LONG_LIST_ROWS,
        )

    def add_hero(self) -> None:
        hint = "a name, and any values: Brona hp=22 init=12"
        if "dex" in self._session.game.verbs["add"].options:
            hint = "a name, and any values: Brona hp=22 ac=16 dex=14 attack=5 damage=d8+3"
        ask_whom_to_add(self._page, "Add to the party", hint, partial(suggestions.heroes, self._session))

    def initiative(self) -> None:
        suggest = partial(suggestions.initiatives, self._board.target_names)
        self._open(f"Initiative for {self._whom}", "a number, or nothing to roll", suggest, rows=2)

    def count(self) -> None:
        hint = "a name and a number: arrows 20, or arrows -2"
        suggest = partial(suggestions.counters, self._board.targets)
        self._open(f"Counters of {self._whom}", hint, suggest)

    def give(self) -> None:
        suggest = partial(suggestions.gifts, self._session, self._board.target_names)
        self._open(
            f"Give to {self._whom}", "a thing, and any count: gold 50", suggest, suggestions.LONG_LIST_ROWS
        )

    def wait(self, wait_offers: Suggest) -> None:
        scene = Scene(self._page.table, self._session.context())
        heading = "Let time pass, in the middle of the fight" if scene.table.fight else "Let time pass"
        suggest: Suggest = partial(self._waits_with_resuming, wait_offers)
        if emergencies := scene.game.time.emergencies(scene):
            heading = f"Time stops: {listed(emergencies, most=2)}"
            suggest = partial(_waits_in_an_emergency, wait_offers, scene.game.time.emergency_offers(scene))
        self._open(heading, "a time: 10min, 2h, 3d", suggest, rows=6)

    def _waits_with_resuming(self, wait_offers: Suggest, typed: str) -> list[Offer]:
        if typed or self._page.table.fight:
            return wait_offers(typed)
        return [*resume_offers(self._page.table), *wait_offers(typed)]

    def timer(self) -> None:
        suggest = partial(suggestions.timers, self._page.table)
        self._open("Timer", "a time and a reminder: 1h torch out", suggest, rows=4)

    def note(self) -> None:
        selected_name, _ = self._page.selected_names()
        hint = "the note; it is secret unless you choose otherwise"
        self._open("Note", hint, partial(suggestions.notes, selected_name), rows=4)


def _waits_in_an_emergency(wait_offers: Suggest, remedies: list[Offer], typed: str) -> list[Offer]:
    if typed:
        return wait_offers(typed)
    return [*remedies, Offer("One round", "wait", {"time": "1r"})]
