"""The board: the order of turns, the card of whoever is selected, the log and the side panel."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import Generic, NamedTuple

from textual.geometry import Size

from engine.tracker.fight.order import in_order
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.time.verbs import AgendaLine, agenda_lines
from saves.session import Session
from tui.screen import TALL
from tui.tracker.board import room
from tui.tracker.board.card import CardView
from tui.tracker.board.order_rows import OrderRows
from tui.tracker.board.panels import Panels, PanelWidgets
from tui.tracker.board.record import latest_entries
from tui.tracker.board.side_panel import BoardSide, DueLine
from tui.tracker.board.what_next import KeyTip
from tui.widgets.canvas import Canvas
from tui.widgets.log import Log

_DIGIT_PAUSE = 1.0
"""A digit typed within this many seconds of the last continues the same row number."""


class Pairing(NamedTuple, Generic[GameCombatant]):
    """Who would attack, and whom they could attack, with the likeliest target first."""

    attackers: list[GameCombatant]
    targets: list[GameCombatant]


class Board(Panels, Generic[GameCombatant]):
    """Keeps track of who is selected and who is marked, and so of whom a key acts on."""

    def __init__(self, session: Session[GmTable, TrackerContent], first_steps: Sequence[KeyTip]) -> None:
        self._session = session
        self.rows = OrderRows(self._scene(), first_steps)
        self.side_panel = BoardSide(session)
        self._card = CardView()
        self._target_card = CardView()
        self._entries = Log()
        self._due_line = DueLine(session)
        widgets = PanelWidgets(
            self.rows, self._card, self._entries, self._target_card, self._due_line, self.side_panel
        )
        super().__init__(widgets, self._places)
        self._agenda: list[AgendaLine] = []
        self.characters: list[GameCombatant] = []
        self.marked_ids: set[str] = set()
        self._id_to_select = ""
        self._actor_id = ""
        self._needs: room.Needs | None = None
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
            return (
                who is not selected,
                is_ally,
                who.side == "neutral",
                scene.game.health.is_down(who),
                who.hidden,
                # A blow would wake a sleeper.
                not scene.game.fight.can_act(who),
            )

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
        scene = self._scene()
        actor_id = scene.table.actor.id if scene.table.actor else ""
        if wanted_id or actor_id != self._actor_id:
            # A turn that the computer or another writer has brought leaves the cursor be, but must be seen.
            self.rows.follows_actor = not wanted_id
        self._actor_id = actor_id
        if not wanted_id and self.characters:
            wanted_id = self.selected.id

        neutrals = scene.table.present("neutral")
        sitting_out = [who for who in scene.table.roster() if who.sitting_out and not who.waits_at]
        self.characters = [scene[who] for who in [*in_order(scene.table), *neutrals, *sitting_out]]
        self.marked_ids &= {who.id for who in self.characters}
        self._agenda = agenda_lines(scene.table, scene.ctx)

        places = {who.id: place for place, who in enumerate(self.characters)}
        self.rows.show_order(scene, self.characters, self.marked_ids, places.get(wanted_id))
        self._entries.show(latest_entries(self._session.past))
        self.side_panel.agenda = self._agenda
        self._due_line.agenda = self._agenda
        self._repaint(self._due_line)
        self._repaint(self.side_panel)
        self._show_cards(scene)

    def shows_all_of_newest_entry(self) -> bool:
        return self._entries.shows_all_of_newest()

    def shows_passage(self) -> bool:
        """Say whether the passage that was last read can be seen whole on the board."""
        return self.is_placed(self.side_panel) and self.side_panel.shows_passage()

    def _repaint(self, panel: Canvas) -> None:
        if self.is_placed(panel):
            panel.repaint()
        else:
            panel.drop_lines()

    def on_rows_moved(self) -> None:
        self._show_cards(self._scene())

    def _show_cards(self, scene: Scene[GmTable, GameCombatant]) -> None:
        """Show the selected one's card, and that of their likeliest target."""
        who = self.selected if self.characters else None
        foes = self._foes_of(scene, who) if who else []
        self._card.show(scene, who, foes)
        if who and foes:
            self._target_card.show(scene, foes[0], [who] if not scene.game.health.is_down(who) else [])
        else:
            self._target_card.show(scene, None, [])
        # A card that is about to move is drawn once it has, and not at its old size as well.
        if not self.rearrange():
            self._repaint(self._card)
        self._repaint(self._target_card)

    def _foes_of(self, scene: Scene[GmTable, GameCombatant], who: GameCombatant) -> list[GameCombatant]:
        """List the foes still standing, in order, but with the one acting first and the hidden last."""
        others = [other for other in self.characters if other.opposes(who) and other.is_here]
        standing = [other for other in others if not scene.game.health.is_down(other)]
        actor = scene.table.actor
        return sorted(standing, key=lambda other: (other is not actor, other.hidden))

    def _places(self, size: Size) -> room.Places:
        tall = self.app.size.height >= TALL
        has_adventure = self._session.table.adventure is not None
        width = room.main_width(size.width, has_adventure)
        card = self._card.face_at(width, tall)
        target_card = self._target_card.face_at(width, tall) if size.width >= room.LOG_COLUMN_FROM else None
        needs = room.Needs(
            order=self.rows.rows_wanted(width),
            card=card.rows_needed if card else 0,
            extras=card.extra_rows if card else 0,
            target_card=target_card.rows_needed + target_card.extra_rows if target_card else 0,
            due_line=self._due_line.rows_wanted,
            has_adventure=has_adventure,
        )
        if tall and self._session.table.fight and self._needs:
            needs = room.steadied(needs, self._needs)
        self._needs = needs
        return room.arrange(size, needs, tall)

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
        self.rows.follows_actor = False
        self.rows.show_order(self._scene(), self.characters, self.marked_ids, cursor=None)

    def toggle_side(self) -> None:
        """Mark or unmark the selected character's whole side, leaving out fallen foes."""
        scene = self._scene()
        side = [scene[who] for who in scene.table.present(self.selected.side)]
        self.toggle_marks(
            {who.id for who in side if who.side == "party" or not scene.game.health.is_down(who)}
        )
