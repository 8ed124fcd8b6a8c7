"""What the pages of Astral Warriors share: going from one to another, and undo and redo."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple, TypeAlias

from textual import events

from content.loader import read_content_file
from engine.astral.apart.naming import DUEL
from engine.astral.content import AstralContent, Rules
from engine.astral.duel import consent
from engine.astral.ladder.pairings import Pairing, pairing_of
from engine.astral.ladder.past_duels import finished_duels
from engine.astral.state import Awaited, Duel, Duelist, Ladder
from engine.core.commands.grammar import spell, spell_value
from engine.core.commands.parser import match_arguments, verb_of
from engine.core.history import Entry, narrate
from engine.dice.source import Faces, Given
from engine.refusal import Illegal
from saves.session import Reply, Session
from saves.store.faults import DiskFault
from tui.dialogs.dialog import Confirm
from tui.screens.table import TablePage
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, short, text

AstralSession: TypeAlias = Session[Ladder, AstralContent]
MakePage: TypeAlias = Callable[[], "AstralPage"]

ROOMY_WIDTH = 130
CAREER_KEY = key("C,shift+c", "career", "career", "Career: your rating, accuracy and rivals beaten")
MOVE_KEYS = (
    key("a", "send('attack')", about="Attack: Power against Armor"),
    key("c", "send('confuse')", about="Confuse: wear down their Technique"),
    key("d", "send('dodge')", about="Dodge: a bonus on their next turn"),
    key("f", "send('feint')", about="Feint: a double bonus on your next turn"),
    key("t", "transform", about="Transform: move points between your Stats"),
)
DUELS_KEY = key("g", "duels", "duels", "Go to any of the duels under way, to watch or play it")
PRACTICE_KEY = key("escape", "leave_practice", "lessons", "Go to the list of lessons and puzzles")


class Pages(ABC):
    """Makes the pages of one table, so that they can lead to each other without importing each other."""

    def __init__(self, session: AstralSession) -> None:
        self.session = session
        self.following = ""
        """At a shared table, the id of the wizard whose duel the duel pages show. Else it is the table's."""
        self.suggested_to: set[tuple[int, frozenset[str]]] = set()
        """The pairs of wizards' ids that were shown a suggested build, each with the duels fought by then."""

    def follow(self, wizard_id: str) -> None:
        self.following = wizard_id if self.session.table.is_shared else ""

    @property
    def followed_duel(self) -> Duel | None:
        return _faced(self.session.table, self.following).duel

    def duel_of(self, wizard_id: str) -> "AstralPage":
        """Make the page of that wizard's duel."""
        self.follow(wizard_id)
        return self.current()

    def home(self) -> "AstralPage":
        """Make the page for between duels."""
        return self.club() if self.session.table.club else self.ladder()

    def current(self) -> "AstralPage":
        """Make the page that the table calls for now."""
        duel = self.followed_duel
        if duel is None:
            return self.home()
        self.follow(duel.challenger.id)
        return self.arena() if duel.has_begun else self.challenge(pairing_of(duel))

    @abstractmethod
    def ladder(self) -> "AstralPage": ...

    @abstractmethod
    def club(self) -> "AstralPage": ...

    @abstractmethod
    def club_ended(self, before: Ladder) -> "AstralPage":
        """`before` is the table as it was while the night was still on."""

    @abstractmethod
    def challenge(self, pairing: Pairing, at_once: bool = False) -> "AstralPage":
        """With `at_once`, a computer that is the challenger announces without waiting for a key."""

    @abstractmethod
    def arena(self) -> "AstralPage": ...

    @abstractmethod
    def aftermath(self, last: Entry, before: Duel | None = None) -> "AstralPage":
        """`last` is the entry that ended the duel, and `before` the duel before its last move."""

    @abstractmethod
    def past_duels(self, cursor: int = 0) -> "AstralPage": ...

    @abstractmethod
    def replay(self, last_entry: int, back_to: MakePage) -> "AstralPage": ...

    @abstractmethod
    def review(self, last_entry: int, back_to: MakePage) -> "AstralPage": ...


class _Phase(NamedTuple):
    """Where play stands. A command that changes this calls for another page."""

    duels_fought: int = 0
    challenge_entry: int | None = None
    awaits: Awaited | None = None


def _faced(table: Ladder, wizard_id: str) -> Ladder:
    return table.facing(table.duel_of(wizard_id)) if wizard_id else table


class AstralPage(TablePage[Ladder, AstralContent]):
    FOLLOWS_DUEL = False
    """Whether the page gives way when others take the duel to its next stage."""
    DEFAULT_CSS = """
    AstralPage .margins { padding: 0 2; }
    AstralPage .aside { display: none; width: 2fr; height: 100%; padding: 0 2; }
    AstralPage.-roomy .aside { display: block; }
    """
    BINDINGS = [
        key("h", "how_to_play", "rules", "How to play Astral Warriors"),
        key("escape", "back", "back", "Back"),
    ]

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages.session)
        self.pages = pages
        if not self.FOLLOWS_DUEL:
            pages.following = ""
        self._following = pages.following
        self._stored = pages.session.table
        self._table = self.faced(self._stored)
        self._window = self.app.size
        self.set_class(self.roomy, "-roomy")

    @property
    def table(self) -> Ladder:
        """The table, with the duel that this page is about as its `duel`."""
        if self._stored is not self.session.table:
            self._stored = self.session.table
            self._table = self.faced(self._stored)
        return self._table

    def faced(self, table: Ladder) -> Ladder:
        return _faced(table, self._following)

    @property
    def subject(self) -> Duel | None:
        """The duel that this page is about, even if it is over."""
        return self.table.duel

    def _phase(self, table: Ladder) -> _Phase:
        duel = self.faced(table).duel
        if duel:
            return _Phase(challenge_entry=duel.entry, awaits=duel.awaits)
        return _Phase() if self._following else _Phase(table.duels_fought)

    @property
    def spare_keys(self) -> tuple[str, ...]:
        has_own_way_back = PRACTICE_KEY in self.BINDINGS and not self.session.listing.IS_STORED
        return ("back",) if has_own_way_back else ()

    @property
    def roomy(self) -> bool:
        """Whether there is room for large figures and a side panel."""
        return self.tall and self.app.size.width >= ROOMY_WIDTH

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._window:
            self._window = event.size
            self.set_class(self.roomy, "-roomy")
            self.repaint_all()

    def repaint_all(self) -> None:
        """Paint the page again, without reading the table afresh as a page's own `show` does."""
        super().show()

    def hosts_side(self, duel: Duel) -> Duelist | None:
        """Find the wizard who is played at this screen, if the other is played from a seat.

        Sharing gives both wizards a seat, so a host who plays one is known by their link being unused.
        """
        own = consent.hosts_side(self.table, duel)
        hosting = self.runetable.hosting
        if own or hosting is None:
            return own
        taken = [seat for seat in self.table.seats.values() if hosting.has_arrived(seat.name)]
        here = [who for who in duel.duelists if not any(seat.holds(who.id) for seat in taken)]
        return here[0] if len(here) == 1 else None

    def is_played_here(self, duel: Duel, wizard: Duelist) -> bool:
        return not self.table.is_seated(wizard.id) or wizard == self.hosts_side(duel)

    def is_offered(self, verb: str) -> bool:
        """Say whether the engine lists this verb among what can be done now."""
        offers = self.session.game.offers(self.table, self.session.context())
        return any(offer.verb == verb for offer in offers)

    def send(self, line: str, faces: Faces | None = None) -> None:
        send_as_is = super().send
        with self.showing_refusals():
            line = self._with_duel_named(line)
            if self._is_undo(line) and self._takes_back_instead():
                return
            takeback = self._takeback_in(line)
            if takeback:
                self.ask(_takeback_question(takeback), lambda _: send_as_is(line))
            else:
                send_as_is(line, faces)

    def _with_duel_named(self, line: str) -> str:
        """Make a command mean this page's duel, unless it says which it means."""
        if not self._following:
            return line
        verb = verb_of(line, self.table, self.session.context())
        given = [argument.key for argument, _ in match_arguments(verb, line)]
        duel = self.table.duel
        if duel and duel.apart and DUEL in verb.arguments and DUEL.key not in given:
            return f"{line} {DUEL.key}={spell_value(duel.mover.name)}"
        if verb.name == "challenge" and self.session.table.duel and "apart" not in given:
            return f"{line} apart=yes"
        return line

    def _is_undo(self, line: str) -> bool:
        return verb_of(line, self.table, self.session.context()).name == "undo"

    def _takes_back_instead(self) -> bool:
        """Where an undo would not be this duel's own affair, ask for a takeback, and say so."""
        duel = self.subject
        if not (self.FOLLOWS_DUEL and duel and consent.needs_takeback(self.table, duel, self.session.past)):
            return False
        if self.table.duel is None or not duel.has_begun:
            raise Illegal("The last thing done was in another duel, so undo would change that one.")
        if own := self.hosts_side(duel):
            self.send(spell("propose", "takeback", by=own.name))
            return True
        if duel.turn == 1:
            raise Illegal("This duel has no move to take back.")
        question = f"{short(duel.mover.name)}, may {short(duel.foe.name)} take back their last move?"
        self.ask(Confirm("Takeback", question), lambda _: self.send("takeback"))
        return True

    def _takeback_in(self, line: str) -> consent.Takeback | None:
        """Return the takeback that a command would be, if the opponent must agree to it."""
        if not self._is_undo(line):
            return None
        self.session.validate(line)
        return consent.takeback_to_agree(self.table, self.session.past)

    def run_command(self, line: str, given: Given) -> Reply:
        """Run a command. An undo or a redo of a person's step takes in the computer's replies to it."""
        reach = consent.undo_reach(self.table, self.session.past)
        reply = super().run_command(line, given)
        if reply.step == "undo":
            for _ in range(reach - 1):
                reply = self.session.run("undo")
        elif reply.step == "redo":
            while self.session.past.links.redo and consent.redo_goes_on(self.table):
                reply = self.session.run("redo")
        return reply

    def not_saved(self, fault: DiskFault, before: Ladder) -> None:
        if self._phase(before) == self._phase(self.table):
            super().not_saved(fault, before)
        else:
            # The first steps of a longer undo or redo were saved, and call for another page.
            page = self.next_page(before)
            page._unsaved = True
            self.switch_to(page.show_fault(fault))

    def played(self, reply: Reply, before: Ladder) -> None:
        if self._phase(before) == self._phase(self.table) and self.still_fits():
            super().played(reply, before)
        else:
            notice = reply.text if reply.step else " ".join(reply.remarks)
            self.switch_to(self.next_page(before).show_notice(notice))

    def is_overtaken(self, before: Ladder) -> bool:
        if self.FOLLOWS_DUEL and self._phase(before) != self._phase(self.table):
            return True
        # A page about finished duels cannot outlast the undoing of one.
        return self.table.duels_fought < before.duels_fought or not self.still_fits()

    def still_fits(self) -> bool:
        """Say whether what the page is about is still on the table."""
        return True

    def next_page(self, before: Ladder) -> "AstralPage":
        """Make the page that follows this one, after a command that changed the table from `before`."""
        before = self.faced(before)
        if ending := self._ending_since(before):
            return self.pages.aftermath(ending, before.duel)
        night_has_ended = before.club and before.club.meetings and self.table.club is None
        if night_has_ended and self.table.duel is None:
            return self.pages.club_ended(before)
        return self.pages.current()

    def _ending_since(self, before: Ladder) -> Entry | None:
        """Find the entry that has ended this page's duel, if one has. Other duels may have ended too."""
        past = self.session.past
        count = max(0, self.table.duels_fought - before.duels_fought)
        for last_entry, ended in islice(finished_duels(past), count):
            is_own = before.duel is not None and ended.duel.entry == before.duel.entry
            if is_own or not self._following:
                return past.entry(last_entry)
        return None

    def show_transcript(self, number: int | None) -> None:
        """Show a finished duel as text, or with no number the live one."""
        from tui.astral.past.share import ShareDialog

        def text_from(verb: str) -> str:
            return self.session.run(spell(verb, number) if number else self._with_duel_named(verb)).text

        title = f"{short(self.session.listing.name, 25)}, duel {number or 'in progress'}"
        with self.showing_refusals():
            self.ask(ShareDialog(title, text_from("tale"), text_from("transcript")))

    def open_replay(self, last_entry: int, back_to: MakePage) -> None:
        with self.showing_refusals():
            self.switch_to(self.pages.replay(last_entry, back_to))

    def open_review(self, last_entry: int, back_to: MakePage) -> None:
        with self.showing_refusals():
            self.switch_to(self.pages.review(last_entry, back_to))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if parameters == ("undo",) and not self.session.listing.IS_STORED:
            # A practice table's first entry sets its position.
            return self.session.past.links.head > 1
        if action == "leave_practice":
            return not self.session.listing.IS_STORED
        if action == "duels":
            return self.table.is_shared and bool(self.table.duels)
        return super().check_action(action, parameters)

    def open_career(self, back_to: MakePage) -> None:
        from tui.astral.career.page import CareerPage

        self.switch_to(CareerPage(back_to))

    def action_duels(self) -> None:
        from tui.astral.running import duels_menu

        self.ask(duels_menu(self.table), lambda wizard_id: self.switch_to(self.pages.duel_of(wizard_id)))

    def action_back(self) -> None:
        self.switch_to(self.pages.home())

    def action_leave_practice(self) -> None:
        self.action_back()

    def action_how_to_play(self) -> None:
        from tui.dialogs.books.manual import manual

        self.ask(manual("How to play Astral Warriors", _how_to_play(self.table.rules)))


def _how_to_play(rules: Rules) -> str:
    """Return the rules in brief, led by what differs at this table."""
    names = ["how-to-play.md"]
    if rules.riposte:
        names.insert(0, "how-to-play-riposte.md")
    elif not rules.feint_chains:
        names.insert(0, "how-to-play-no-chains.md")
    return "\n".join(read_content_file("astral", name) for name in names)


def _takeback_question(takeback: consent.Takeback) -> Confirm:
    question = text(
        (f"{short(takeback.opponent.name)}, may {short(takeback.mover.name)} take this back?\n\n", "bold"),
        narrate(takeback.entry.events[:1]),
        ("\n\nThe same move will get the same dice, and the result will count the takeback.", MUTED),
    )
    return Confirm("Takeback", question)
