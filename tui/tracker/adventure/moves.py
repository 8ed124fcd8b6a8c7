"""What the keys of an adventure do, at the table and on the adventure's own page."""

from collections.abc import Callable
from typing import Literal

from textual.content import Content

from engine.core.commands.grammar import spell
from engine.tracker.adventure.fights import fight_at
from engine.tracker.adventure.parsed import Adventure, Hook, Place
from engine.tracker.adventure.verbs import the_adventure
from engine.tracker.state import GmTable, TrackerContent
from tui.art.parts import STORY
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import Reader
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.tracker.adventure.hook_dialogs import HookMenu, PeoplePicker, Unfilled
from tui.tracker.adventure.outlook import scene_of
from tui.tracker.adventure.prose import MOST_PROSE, next_passage
from tui.tracker.keys import GO_KEY, HOOK_KEY, READ_KEY
from tui.widgets.paint import lines, short, text, wrapped


class Moves:
    def __init__(self, page: TablePage[GmTable, TrackerContent]) -> None:
        self._page = page
        self._session = page.session

    @property
    def _adventure(self) -> Adventure:
        return the_adventure(scene_of(self._session))

    @property
    def here(self) -> Place:
        return self._adventure.places.get(self._page.table.progress.place, self._adventure.opening)

    def read_aloud(self) -> None:
        """Read the next passage. Once all have been read, offer them again."""
        place = self.here
        if place.passages and not next_passage(place, self._page.table.progress.at(place.name)):
            items = [
                Item(short(" ".join(passage.text.split()), 70), spell("read", passage.number))
                for passage in place.passages
            ]
            self._page.ask(Menu("All is read. Show one again?", items), self._page.send)
        elif not place.passages and place is self._adventure.opening:
            self.choose_exit()
        else:
            self._page.send("read")

    def show_passage(self, passage: str) -> None:
        """Put a passage before a GM who has no other way to see it."""

        def paint(width: int) -> Content:
            return lines(wrapped(text((passage, STORY)), min(width, MOST_PROSE)))

        self._page.ask(PassageBox(paint, self))

    def choose_hook(self, number: int = 0) -> None:
        place = self.here
        if place.hooks:
            self._page.ask(HookMenu(self._session, place, number), self._run_hook)
        elif place is self._adventure.opening:
            self.choose_exit()
        else:
            self._page.send("hook 1")

    def _run_hook(self, choice: str | Unfilled) -> None:
        if isinstance(choice, str):
            self._page.send(choice)
        else:
            self.choose_people(choice.hook, "hook", choice.asking)

    def choose_people(self, hook: Hook, verb: Literal["hook", "row-hook"], asking: bool = False) -> None:
        """Ask who a hook falls on, and run it by that verb."""
        selected, targets = self._page.selected_names()
        marked = [] if targets == [selected] else targets
        self._page.ask(PeoplePicker(self._session, hook, selected, marked, verb, asking), self._page.send)

    def choose_exit(self) -> None:
        """Offer the exits, those not yet taken first, then the way back, and then every other place."""
        progress = self._page.table.progress
        here = self.here
        ways = sorted(here.exits, key=lambda way: way.place in progress.visits)
        labels = {way.place: way.label for way in ways}
        kinds = {way.place: "Exits" for way in ways}
        if progress.came_from in self._adventure.places:
            kinds.setdefault(progress.came_from, "Exits")
        for name in self._adventure.places:
            kinds.setdefault(name, "Elsewhere")
        kinds.pop(here.name, None)
        if not kinds:
            self._page.show_notice("There is nowhere else to go. Each ## heading of the text is a place.")
            return

        def note(name: str) -> str:
            notes = ["✓ visited"] if name in progress.visits else []
            if name == progress.came_from:
                notes.append("the way back")
            if labels.get(name, name).casefold() not in name.casefold():
                notes.append(labels[name])
            return " · ".join(notes)

        items = [Item(name, name, note(name), kind) for name, kind in kinds.items()]
        heading = f"Leave {short(here.name, 50)}" if here.name else "Where does the party begin?"
        self._page.ask(Menu(heading, items), self.enter)

    def enter(self, name: str) -> None:
        self._page.send(spell("enter", name))

    def has_fight(self) -> bool:
        return fight_at(scene_of(self._session), self.here) is not None

    def forecast(self, place: Place, way_back: Callable[[], Page]) -> None:
        """Play out the fight that a place's hooks would bring."""
        from tui.tracker.preparing.forecast import ForecastPage

        with self._page.showing_refusals():
            self._page.switch_to(ForecastPage(self._session, None, way_back, place))


class PassageBox(Reader):
    """A passage to read aloud. The keys that carry the story on close it, and then do their work."""

    BINDINGS = [READ_KEY, HOOK_KEY, GO_KEY]

    def __init__(self, paint: Callable[[int], Content], moves: Moves) -> None:
        super().__init__("Read aloud", paint)
        self._moves = moves

    def action_read_aloud(self) -> None:
        self.close(None)
        self._moves.read_aloud()

    def action_hook(self) -> None:
        self.close(None)
        self._moves.choose_hook()

    def action_go(self) -> None:
        self.close(None)
        self._moves.choose_exit()
