"""The board: everyone in the order of turns, beside the card of whoever is selected."""

from collections.abc import Callable
from time import monotonic
from typing import Generic, NamedTuple

from textual.content import Content

from engine.tracker.fight.order import in_order
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session
from tui.tracker import looks
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.paint import short, text
from tui.widgets.rows import Rows

_DIGIT_PAUSE = 1.0
"""A digit typed within this many seconds of the last continues the same row number."""


class Pairing(NamedTuple, Generic[GameCombatant]):
    """Who would attack, and whom they could attack, with the likeliest target first."""

    attackers: list[GameCombatant]
    targets: list[GameCombatant]


class Board(Across, Generic[GameCombatant]):
    """Keeps track of who is selected and who is marked, and so of whom a key acts on."""

    def __init__(self, session: Session[GmTable, TrackerContent], when_empty: str) -> None:
        self.rows = Rows(self._paint_row, self._paint_header, when_empty, "Order")
        self._card = Painted(self._paint_card, id="card", classes="box")
        super().__init__(self.rows, self._card, id="board")
        self._session = session
        self.characters: list[GameCombatant] = []
        self.marked_ids: set[str] = set()
        self._longest_name = 0
        self._id_to_select = ""
        self._typed_number = 0
        self._typed_at = 0.0

    def _scene(self) -> Scene[GmTable, GameCombatant]:
        return Scene(self._session.table, self._session.context())

    @property
    def selected(self) -> GameCombatant:
        """The character under the cursor. The board must not be empty."""
        return self.characters[self.rows.cursor]

    @property
    def targets(self) -> list[GameCombatant]:
        """Those whom a key acts on: the marked, or else whoever is selected."""
        marked = [who for who in self.characters if who.id in self.marked_ids]
        if marked or not self.characters:
            return marked
        return [self.selected]

    @property
    def target_names(self) -> list[str]:
        return [who.name for who in self.targets]

    def attack_pairing(self) -> Pairing[GameCombatant]:
        """The marked attack, or else whoever is selected, unless that is a foe of the one acting."""
        scene = self._scene()
        selected = self.selected
        actor = scene.table.actor
        attackers = self.targets
        if actor and not self.marked_ids and selected.side != actor.side:
            attackers = [scene[actor]]

        def unlikeliness(who: GameCombatant) -> tuple[bool, ...]:
            is_ally = who.side == attackers[0].side
            return who is not selected, is_ally, scene.game.health.is_down(who), who.hidden

        others = [who for who in self.characters if who not in attackers and not who.sitting_out]
        return Pairing(attackers, sorted(others, key=unlikeliness))

    def caster(self, has_spells: Callable[[GameCombatant], bool]) -> GameCombatant:
        """Whoever is selected casts, unless the selection looks like the target of the one acting."""
        scene = self._scene()
        selected = self.selected
        actor = scene.table.actor
        if actor is None or not has_spells(scene[actor]):
            return selected
        if self.marked_ids or not has_spells(selected) or selected.side != actor.side:
            return scene[actor]
        return selected

    def select_next(self, character_id: str) -> None:
        """Have the cursor go to this character when the board is next shown."""
        self._id_to_select = character_id

    def show(self) -> None:
        """Bring the board up to date. The cursor stays on the same character, wherever they have moved."""
        wanted_id = self._id_to_select
        self._id_to_select = ""
        if not wanted_id and self.characters:
            wanted_id = self.selected.id

        scene = self._scene()
        sitting_out = [who for who in scene.table.roster() if who.sitting_out]
        self.characters = [scene[who] for who in [*in_order(scene.table), *sitting_out]]
        self._longest_name = max((len(who.name) for who in self.characters), default=0)
        self.marked_ids &= scene.table.characters.keys()

        places = {who.id: place for place, who in enumerate(self.characters)}
        self.rows.show(len(self.characters), places.get(wanted_id), ahead=True)
        self._show_titles()

    def _show_titles(self) -> None:
        title = "Order" if self._session.table.fight else "At the table"
        if self.marked_ids:
            title += f" · {len(self.marked_ids)} marked"
        self.rows.set_title(title)
        if self.characters:
            who = self.selected
            self._card.set_title(text(short(who.name, 16), (f" · {who.side}", "not bold")))
        else:
            self._card.set_title("")

    def on_rows_moved(self) -> None:
        self._show_titles()
        self._card.repaint()

    def _paint_header(self, width: int) -> Content:
        return looks.header(width, self._longest_name)

    def _paint_row(self, index: int, width: int) -> Content:
        who = self.characters[index]
        return looks.row(self._scene(), who, index + 1, who.id in self.marked_ids, width, self._longest_name)

    def _paint_card(self, width: int) -> Content:
        if not self.characters:
            return text()
        return looks.card(self._scene(), self.selected, width)

    def type_digit(self, digit: int) -> None:
        """Select a row by its number, which may take several digits."""
        number = self._typed_number * 10 + digit
        if monotonic() - self._typed_at >= _DIGIT_PAUSE or number > len(self.characters):
            number = digit
        self._typed_number = number
        self._typed_at = monotonic()
        if 0 < number <= len(self.characters):
            self.rows.action_move(number - 1 - self.rows.cursor)

    def forget_digits(self) -> None:
        self._typed_number = 0

    def toggle_marks(self, ids: set[str]) -> None:
        """Mark these characters, or unmark them if they all are marked already."""
        if ids <= self.marked_ids:
            self.marked_ids = self.marked_ids - ids
        else:
            self.marked_ids = self.marked_ids | ids
        self.forget_digits()
        self.rows.repaint()
        self._show_titles()

    def toggle_side(self) -> None:
        """Mark or unmark the selected character's whole side, leaving out fallen foes."""
        scene = self._scene()
        side = [scene[who] for who in scene.table.present(self.selected.side)]
        self.toggle_marks(
            {who.id for who in side if who.side == "party" or not scene.game.health.is_down(who)}
        )
