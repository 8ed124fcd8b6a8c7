"""The page on which an adventure is played with no GM. All that it shows is the host's `SeatView`."""

from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.grammar import spell
from engine.core.seat import HOST
from engine.core.seat_view import Action, Args
from engine.core.story_view import CHOICES
from engine.dice.source import DieWanted, Faces
from engine.refusal import Illegal, Refusal
from engine.tracker.knowledge.making import ADVANCE
from engine.tracker.knowledge.moves import GROUPS
from engine.tracker.solo.view import REST
from engine.tracker.state import GmTable, TrackerContent
from saves.library import solo_tables
from saves.session import Session
from saves.store.faults import DiskFault
from saves.take_back import last_act, take_back
from tui.dialogs.dialog import Confirm
from tui.dialogs.menu import Item, Menu
from tui.guest.acting import Acting, all_actions, menu_of
from tui.guest.tale.options import NUMBERED, deadline, passing, second_chances
from tui.guest.tale.pane import TalePane, key_line
from tui.screens.guest_news import INVITE_KEY
from tui.screens.page import Page
from tui.screens.table import LEAVING_A_FIGHT
from tui.serve.acts import line_for
from tui.serve.protocol import Ack, Act
from tui.solo.dice import HeroesDice
from tui.solo.pacing import Pacing
from tui.solo.party import PartyPage
from tui.solo.spoiler_free import GamePages, SpoilerFreePage
from tui.widgets.keybar import key
from tui.widgets.paint import short, text

_OVERTAKEN = "Someone else acted first. Look again."
_ROOM_FOR_EVERY_KEY = 110
_STUCK = "The computer cannot move. Space tries again, and u takes back your last action."
_AFTER_THE_END = (
    key_line("p", "Play again, with these heroes or others", "play_again", chosen=True),
    key_line("u", "Take back your last action", "take_back"),
    key_line("esc", "Go to the lobby", "back"),
)


class SoloPage(SpoilerFreePage):
    HELP = (
        "Press a choice's number. If a hero must roll for it, a second number says who, and the best is "
        "first. In a fight, a number chooses a move and a second its target. The turn then ends by itself, "
        "unless Fate or Luck could still turn it. The computer plays the foes. Nothing here shows what the "
        "heroes do not know. A choice marked ✗ needs something that they have not found or done, "
        "unless it says that it is too late."
    )
    DEFAULT_CSS = "SoloPage TalePane, SoloPage #tale { height: 1fr; }"
    AUTO_FOCUS = ""
    WANTED_SOON = (*SpoilerFreePage.WANTED_SOON, "tui.solo.pane_dialog")
    BINDINGS = [
        key("1", "numbered(0)", "choose", "Take the choice, move or target of that number", shown="1-9"),
        *(Binding(str(place + 1), f"numbered({place})", show=False) for place in range(1, NUMBERED)),
        key("enter", "numbered(None)", about="Take the selected one"),
        key("down", "cursor(1)", about="Select", shown="↑↓"),
        Binding("up", "cursor(-1)", show=False),
        key("space", "go_on", about="Read on, end the turn, let a roll stand, or hurry the computer"),
        key("pageup", "page(-1)", about="Read back through the story", shown="pgup"),
        Binding("pagedown", "page(1)", show=False),
        key("p", "play_again", "play again", "Play this adventure again, at a new table"),
        key("a", "auto_fight", "auto", "Let the computer play the rest of this fight, or stop it"),
        key("c", "hand_over", about="Give a hero's turns to the computer, or take them back"),
        key("s", "look('sheet')", "sheets", "The heroes' sheets"),
        key("m", "look('map')", "map", "The map"),
        key("l", "look('log')", about="Read the log"),
        key("j", "look('papers')", about="Read the handouts and open threads"),
        key("w", "rest", "rest", "Rest, to get back hit points and magic"),
        key("A,shift+a", "advance", "advance", "Advance a hero, or level one up"),
        key("o,tilde", "oracle", "oracle", "Ask the oracle a yes-or-no question"),
        key("slash", "more", "more", "All that the heroes can do: gear, spells, checks and talk", shown="/"),
        key("u,ctrl+z", "take_back", "undo", "Take back your last action, with the computer's replies"),
        key("escape", "back", about="Go back, or to the lobby"),
        INVITE_KEY,
    ]

    def __init__(self, session: Session[GmTable, TrackerContent], pages: GamePages) -> None:
        super().__init__(session, pages)
        self.view = session.view(HOST)
        self._viewed_at = session.revision
        self._pane = TalePane(self.view, _AFTER_THE_END)
        self._pacing = Pacing(session)
        self._dice = HeroesDice(session)
        self._acting = Acting(self.app, self, lambda: self.view, self._show_reply, self.show_fault)

    def place(self) -> str:
        return self.view.heading

    def status(self) -> Content:
        lent = text(("the computer plays: a stops it  ", "bold $accent") if self._pacing.plays_heroes else "")
        return text(lent, super().status())

    def body(self) -> ComposeResult:
        yield self._pane

    def show(self) -> None:
        if self._viewed_at != self.session.revision and not self.is_overtaken(self.table):
            before, self.view = self.view, self.session.view(HOST)
            self._viewed_at = self.session.revision
            self._pacing.note_friends_move(before, self.view)
        if not self.view.round:
            self._pacing.plays_heroes = False
        self._offer_what_is_the_hosts()
        self._pane.repaint()
        super().show()
        self._start(self._play_on)

    def _friends_heroes(self) -> set[str]:
        """Give the ids of the heroes whose seats have someone connected."""
        hosting = self.runetable.hosting
        ids: set[str] = set()
        for seat in self.table.seats.values():
            invitation = hosting.invitation(seat.name) if hosting else None
            if invitation and invitation.connected:
                ids.update(seat.characters)
        return ids

    def _offer_what_is_the_hosts(self) -> None:
        """List no moves in a turn that a friend or the computer plays, where a key would make another."""
        view, note = self.view, ""
        actor = self.table.actor
        if actor and actor.id in self._friends_heroes():
            view, note = replace(view, my_turn=False), "To stand in for your friend, press /."
        elif self._pacing.plays_heroes:
            view = replace(view, my_turn=False, actions=())
        self._pane.view = view
        self._pane.while_waiting = note

    def show_sharing(self, news: str) -> None:
        if self.view.round:
            self.show()
        super().show_sharing(news)

    def on_screen_resume(self) -> None:
        # The computer holds still under a dialog.
        self._start(self._play_on)

    def is_overtaken(self, before: GmTable) -> bool:
        return not self.table.solo or solo_tables.is_gathering(self.table)

    # The computer

    def _start(self, work: Callable[[], object]) -> None:
        if self.view.round:
            self.run_worker(work, group="computer", exclusive=True)

    async def _play_on(self, hurried: bool = False) -> None:
        if self._pane.is_reading:
            return
        may_amend = any(action.who == self.view.turn for action in second_chances(self.view))
        try:
            plan = await self._pacing.plan(may_amend, self._friends_heroes(), unasked=not hurried)
            if plan and await self._pacing.play(plan, hurried, lambda: self.is_active):
                self.show()
            elif plan is None and self._pacing.has_turn and not passing(self.view) and not self.notice:
                self.show_notice("The computer waits. Space lets it make a move.")
        except Refusal as refusal:
            self._pacing.plays_heroes = False
            # A rule's refusal is worded for a GM.
            self.show_fault(str(refusal) if isinstance(refusal, DiskFault) else _STUCK)

    def action_auto_fight(self) -> None:
        self._pacing.plays_heroes = not self._pacing.plays_heroes
        self._pane.is_reading = False
        self.show_notice("")
        self.show()

    def action_hand_over(self) -> None:
        items = []
        for who in self.table.held_by(self.table.seat_called(HOST)):
            is_lent = self.table.is_computer(who)
            line = spell("control", who.name, "person" if is_lent else "computer")
            items.append(Item(who.name, line, "take them back" if is_lent else "give them to the computer"))
        self.ask(Menu("Who plays whom in a fight", items), self._control)

    def _control(self, line: str) -> None:
        self.show_notice(self.session.run(line).text)
        self.show()

    # Acting

    def act(self, verb: str, args: Args, answered: Callable[[Ack], object]) -> None:
        """Run an act as the host's seat, unless a friend's has made it mean something else."""
        line = line_for(Act("", "", 0, verb, {**args}), self.session.game.verbs)
        with self.session.writing():
            if self._viewed_at != self.session.revision:
                raise Illegal(_OVERTAKEN)
            self._run(line, answered, [])

    def _run(self, line: str, answered: Callable[[Ack], object], faces: Faces) -> None:
        """Run a line with the real dice typed so far, or ask for its next one."""
        before = self.table
        actor = before.actor
        try:
            reply = self._dice.run(line, faces, self.runetable.settings.real_dice)
        except DieWanted as wanted:
            self.ask(*self._dice.question(wanted, partial(self._run_again, line, answered, before)))
            return
        if actor and self.table.actor and actor.id == self.table.actor.id:
            self._pacing.acted_at = self.session.revision
        self.show()
        answered(Ack("", ok=True, text=reply.text))

    def _run_again(self, line: str, answered: Callable[[Ack], object], before: GmTable, faces: Faces) -> None:
        with self.showing_refusals(), self.session.writing():
            if self.table != before:
                raise Illegal(_OVERTAKEN)
            self._run(line, answered, faces)

    def _show_reply(self, reply: str) -> None:
        """Show what the page does not show by itself."""
        shown = {row.text for row in self.view.log} if self.view.round else set()
        if self.view.story:
            shown.update(beat.text for beat in self.view.story.so_far)
        last = next(self.session.past.standing(), None)
        is_story = last is not None and last.command.startswith(("pick", "next"))
        unshown = [line for line in reply.splitlines() if line not in shown and line != "Done."]
        self.show_notice("" if is_story else " ".join(unshown))

    def _actions(self, verbs: Collection[str] = (), group: str | None = None) -> list[Action]:
        return [action for action in self.view.actions if action.verb in verbs or action.group == group]

    def _choose_among(self, heading: str, actions: list[Action]) -> None:
        self.app.push_screen(Menu(heading, menu_of(self.view, actions)), self._begin_if_chosen)

    def _begin_if_chosen(self, action: Action | None) -> None:
        if action:
            self._acting.begin(action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        story = self.view.story
        match action:
            case "play_again":
                return bool(story and story.ending)
            case "auto_fight":
                return bool(self.view.round)
            case "rest":
                return bool(self._actions(group=REST))
            case "oracle":
                return bool(self._actions(["oracle"]))
            case "look":
                return parameters != ("map",) or self.view.map is not None
            case "log":
                return False
        return super().check_action(action, parameters)

    @property
    def spare_keys(self) -> tuple[str, ...]:
        spare = [] if self._actions(group=ADVANCE) else ["advance"]
        if self.view.story and self.view.story.ending:
            spare += ["numbered(0)", "oracle"]
        elif self.view.round:
            spare += ["oracle", "look('map')"]
            if not self._pane.options():
                spare.append("numbered(0)")
        elif self.app.size.width < _ROOM_FOR_EVERY_KEY:
            spare += ["numbered(0)"]
        return tuple(spare)

    def action_numbered(self, place: int | None) -> None:
        self.show_notice("")
        was_reading = self._pane.is_reading
        if option := self._pane.take(place):
            self._acting.begin(*option)
        elif was_reading:
            self.show()

    def action_cursor(self, by: int) -> None:
        self._pane.move(by)

    def action_page(self, by: int) -> None:
        self._pane.turn_page(by)

    def action_go_on(self) -> None:
        self.show_notice("")
        if self._pane.go_on():
            # One Space too many must not end the first turn of a fight.
            self._pacing.last_move.note()
            self.show()
        elif action := passing(self._pane.view):
            if action.verb == "waive" or not self._pacing.last_move.is_too_recent:
                self._acting.begin(action)
        else:
            self._start(partial(self._play_on, hurried=True))

    def action_more(self) -> None:
        actions = [
            action for action in all_actions(self.view) if action.group != CHOICES and action.verb != "undo"
        ]
        if not self.view.round:
            actions.sort(key=lambda action: action.group == GROUPS["attack"])
        self._choose_among("What the heroes can do", actions)

    def action_rest(self) -> None:
        heading = f"Rest · {deadline(self.view)}" if self.view.reminders else "Rest"
        self._choose_among(heading, self._actions(group=REST))

    def action_advance(self) -> None:
        if advances := self._actions(group=ADVANCE):
            self._choose_among("Advance", advances)
        else:
            self.show_notice(
                "Nobody can advance just now. A hero's sheet, under s, says how far they have come."
            )

    def action_oracle(self) -> None:
        self._acting.begin(self._actions(["oracle"])[0])

    def roll(self, dice: str) -> None:
        self.act("roll", {"expr": dice}, lambda ack: self._show_reply(ack.text))

    def action_look(self, what: str) -> None:
        from tui.solo.pane_dialog import PaneDialog

        self.ask(PaneDialog(what, lambda: self.view))

    # Going back

    def action_take_back(self) -> None:
        with self.showing_refusals():
            self.session.catch_up()
            act = last_act(self.session)
            if act.seat == HOST:
                self._take_back(act.number)
            else:
                question = f"{short(act.seat)} acted last. Take that back, with the computer's replies?"
                self.ask(Confirm("Undo", question), lambda _: self._take_back(act.number))

    def _take_back(self, number: int) -> None:
        self._pacing.plays_heroes = False
        told = take_back(self.session, number)
        self.show()
        self._pane.is_reading = False
        self.show()
        self.show_notice(f"Taken back: {told}")

    def action_play_again(self) -> None:
        with self.showing_refusals():
            listing, tale = solo_tables.again(self.session)
            self.runetable.sit_at(listing)
            page = self.runetable.first_page()
            assert isinstance(page, PartyPage)
            page.tale = tale
            self.switch_to(page)

    def action_back(self) -> None:
        if self._pane.go_back():
            return
        if self._pacing.plays_heroes:
            self.action_auto_fight()
        elif self.view.round and self.notice != LEAVING_A_FIGHT:
            self.show_notice(LEAVING_A_FIGHT)
        else:
            self.runetable.leave_table()


def solo_page(session: Session[GmTable, TrackerContent], pages: GamePages) -> Page:
    """Make the page that gathers the party, or once the story has begun, the one that tells it."""
    if solo_tables.is_gathering(session.table):
        return PartyPage(session, pages, solo_tables.shipped_tale(session.game.id))
    return SoloPage(session, pages)
