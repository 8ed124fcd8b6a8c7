"""The page before the story begins: which adventure, and who goes."""

from collections.abc import Collection
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from engine.core.seat import HOST
from engine.core.seat_view import Person, Sheet
from engine.refusal import Illegal, Refusal
from engine.tracker.adventure.current import parsed
from engine.tracker.solo.verbs import what_it_lacks
from engine.tracker.state import GmTable, TrackerContent
from engine.words import counted, listed
from saves.library import solo_tables, sources
from saves.library.solo_tables import Tale
from saves.session import Session
from saves.store import tables
from tui.art.letters import Font
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, LABEL, STORY, SUM, beside, centered, heading, key_cap, tile
from tui.guest.panes.pane import Drawing
from tui.guest.parts import likeness_for
from tui.guest.tale.pane import key_line
from tui.screens.page import Page
from tui.solo.spoiler_free import GamePages, SpoilerFreePage
from tui.tracker.players.banner import Headline, banner_of
from tui.widgets.keybar import key
from tui.widgets.paint import clickable, first_lines, left_and_right, short, text, wrapped

_NARROWEST_CARD = 18
_WIDEST_CARD = 34
_TALLEST_CARD = 27
_ROWS_FOR_LARGE_PORTRAITS = 38
_LARGE_PORTRAIT = 28
_MOST_TILES = 5
_TILES_FOR_NOTES = 3
"""A small card has this many numbers where the hero has no notes."""
_SAFE_PARTY = 3
"""Fewer heroes than this are warned."""
_NUMBERED = 9
_HOW_TO_CHOOSE = "a number takes or leaves a hero"


class PartyPage(SpoilerFreePage):
    HELP = (
        "The adventure is written for a party of four. Fewer heroes make it much harder. "
        "You play them all, or pass the keyboard round, or share the table with & once it has begun."
    )
    DEFAULT_CSS = "PartyPage #party { height: 1fr; }"
    AUTO_FOCUS = ""
    BINDINGS = [
        key("enter", "begin", "begin", "Begin the adventure"),
        key("space", "toggle_hero", "take or leave", "Take the selected hero along, or leave them behind"),
        key("1", "toggle_hero(0)", about="Take or leave the hero of that number", shown="1-9"),
        *(Binding(str(place + 1), f"toggle_hero({place})", show=False) for place in range(1, _NUMBERED)),
        key("right,down", "move(1)", about="Select a hero", shown="←→"),
        Binding("left,up", "move(-1)", show=False),
        key("n,N,shift+n", "create", "new hero", "Make a hero of your own, step by step"),
        key("f", "own_file", "your file", "Play an adventure of your own, from its Markdown file"),
        key("escape", "back", "lobby", "Go back to the lobby"),
    ]

    def __init__(
        self,
        session: Session[GmTable, TrackerContent],
        pages: GamePages,
        tale: Tale | None,
        staying: Collection[str] = (),
    ) -> None:
        super().__init__(session, pages)
        self.tale = tale
        self._staying = set(staying)
        """The names of the heroes who are left behind."""
        self._cursor = 0
        self._first_shown = 0
        self._heroes: list[tuple[Sheet, Person]] = []
        self._drawing = Drawing(self._paint, "party")

    def place(self) -> str:
        return "the party gathers"

    def body(self) -> ComposeResult:
        yield self._drawing

    def show(self) -> None:
        if self.table.solo:
            view = self.session.view(HOST)
            people = {person.name: person for person in view.people}
            self._heroes = [(sheet, people[sheet.name]) for sheet in view.sheets if sheet.name in people]
        self._cursor = max(0, min(self._cursor, len(self._heroes) - 1))
        self._drawing.repaint()
        super().show()

    def is_overtaken(self, before: GmTable) -> bool:
        return not solo_tables.is_gathering(self.table)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "create":
            return self.pages.creation is not None
        return action not in ("log", "share_table") and super().check_action(action, parameters)

    def _going(self) -> list[str]:
        return [sheet.name for sheet, _ in self._heroes if sheet.name not in self._staying]

    def _card(self, place: int, size: Size, has_portrait: bool = True) -> list[Content]:
        sheet, person = self._heroes[place]
        width = size.width - 4
        goes = sheet.name not in self._staying
        is_large = has_portrait and width >= _LARGE_PORTRAIT and self.size.height >= _ROWS_FOR_LARGE_PORTRAITS
        portrait = look_of(self).portrait(likeness_for(sheet.face), 2 if is_large else 1)
        if not has_portrait:
            portrait = []
        elif not goes:
            portrait = [text()] * len(portrait)
            portrait[len(portrait) // 2] = text(("stays behind", SUM))
        facts = wrapped(text((sheet.calling, LABEL)), width)[:2]
        facts.append(text((sheet.gauges[0].text.partition("/")[0], "bold $success"), (" hit points", LABEL)))
        numbers = [
            left_and_right((line.label, LABEL), (line.value, "bold"), width)
            for line in sheet.tiles[:_MOST_TILES]
        ]
        if is_large:
            facts += [text(), *numbers, text()]
        elif not person.notes:
            facts += numbers[:_TILES_FOR_NOTES]
        if person.notes:
            facts += wrapped(text((" ".join(person.notes), STORY)), width)
        room = size.height - 2 - len(portrait)
        body = [centered(line, width) for line in portrait]
        body += (first_lines(facts, room, width) + [text()] * room)[:room]
        is_selected = place == self._cursor
        number = key_cap(str(place + 1), chosen=is_selected) if place < _NUMBERED else ""
        staying = text() if has_portrait else text(("stays behind", SUM))
        lines = tile(
            body,
            size.width,
            title=text(number, " ", (sheet.name, "bold" if goes else SUM)),
            foot=("✓ goes", "$success") if goes else staying,
            border=ACT_HERE if is_selected else "$border-blurred",
        )
        return [clickable(line, f"screen.toggle_hero({place})") for line in lines]

    def _cards(self, size: Size) -> list[Content]:
        across = max(1, min(len(self._heroes), (size.width + 1) // (_NARROWEST_CARD + 1)))
        if across < len(self._heroes) <= 2 * across:
            return self._two_rows(size)
        # The row moves only as far as it must, so that the other cards stay where they were seen.
        first = max(min(self._first_shown, self._cursor), self._cursor - across + 1)
        self._first_shown = first = min(first, max(0, len(self._heroes) - across))
        places = range(first, min(first + across, len(self._heroes)))
        hidden = len(self._heroes) - len(places)
        card = Size(min((size.width + 1) // across - 1, _WIDEST_CARD), min(size.height - 1, _TALLEST_CARD))
        aside = f"←→ {hidden} more" if hidden else _HOW_TO_CHOOSE
        cards = beside(*((self._card(place, card), card.width) for place in places), gap=1)
        return [heading("WHO GOES?", size.width, aside), *cards]

    def _two_rows(self, size: Size) -> list[Content]:
        """Give up the portraits, so that everyone who is going can be seen at once."""
        count = len(self._heroes)
        across = (count + 1) // 2
        card = Size(
            min((size.width + 1) // across - 1, _WIDEST_CARD), min(size.height - 1, _TALLEST_CARD) // 2
        )
        lines = [heading("WHO GOES?", size.width, _HOW_TO_CHOOSE)]
        for row in (range(across), range(across, count)):
            lines += beside(
                *((self._card(place, card, has_portrait=False), card.width) for place in row), gap=1
            )
        return lines

    def _paint(self, size: Size) -> list[Content]:
        title = parsed(self.tale.manuscript, self.session.game).title if self.tale else "No adventure yet"
        headline = Headline(f"{self.session.game.title.upper()} · NO GM NEEDED", title)
        font = Font.LARGE if self.tall else Font.SMALL
        banner = banner_of(headline, None, "", size.width, font, look_of(self))
        going = self._going()
        whom = listed(map(short, going)) if len(going) <= 4 else counted(len(going), "hero", "heroes")
        begin = key_line("enter", f"Set out with {whom}" if going else "Set out", "begin", chosen=True)
        if 0 < len(going) < len(self._heroes) and len(going) < _SAFE_PARTY:
            begin = text(begin, ("  Fights are much harder with so few.", "$warning"))
        others = [key_line("n", "Make your own hero", "create")] if self.pages.creation else []
        others.append(key_line("f", "Play a file of your own", "own_file"))
        gap = [text()] if self.tall else []
        foot = [*gap, begin, *gap, Content("   ").join(others)]
        margin = 2 if self.tall else 1
        cards = self._cards(Size(size.width - 2 * margin, size.height - len(banner) - len(foot) - 1))
        return [*banner, text(), *(text(" " * margin, line) for line in (*cards, *foot))]

    def action_move(self, by: int) -> None:
        self._cursor += by
        self.show()

    def action_toggle_hero(self, place: int | None = None) -> None:
        place = self._cursor if place is None else place
        if place < len(self._heroes):
            self._cursor = place
            self._staying ^= {self._heroes[place][0].name}
            self.show_notice("")
            self.show()

    def action_create(self) -> None:
        def come_back(newcomer_id: str) -> Page:
            page = PartyPage(self.session, self.pages, self.tale, self._staying)
            page._cursor = len(self.table.characters) if newcomer_id else self._cursor
            return page

        if self.pages.creation:
            self.switch_to(self.pages.creation(come_back))

    def action_own_file(self) -> None:
        from saves.exchange.adventures import SUFFIXES
        from tui.screens.files import choose_file

        choose_file(self, "Play an adventure of your own", SUFFIXES, self._take_up)

    def _take_up(self, path: Path) -> None:
        from tui.dialogs.reader import PlainText

        try:
            manuscript = sources.read_manuscript(path)
            if not manuscript.text.strip():
                raise Illegal("That file is empty.")
            lacks = what_it_lacks(parsed(manuscript, self.session.game))
        except Refusal as refusal:
            if "\n" not in str(refusal):
                raise
            self.ask(PlainText("That file cannot be played", str(refusal)))
        else:
            self.tale = Tale(manuscript, path)
            self.show_notice(" ".join(lacks), "$warning")
        self.show()

    def action_begin(self) -> None:
        with self.showing_refusals():
            if not self._going():
                raise Illegal("Nobody is going. Take a hero along, or press n to make one.")
            if self.tale is None:
                raise Illegal("There is no adventure yet. Press f to choose its file.")
            solo_tables.begin(self.session, self.tale, self._staying)
            self.switch_to(self.next_page(self.table))

    def action_back(self) -> None:
        is_untouched = self.session.past.next_number == 1
        self.runetable.leave_table()
        if is_untouched:
            # A look at the heroes should not leave a table in the list.
            with self.showing_refusals():
                tables.delete(self.session.listing)
