"""Everyone whom the party has met, by where they are, found by typing."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.tracker.roster.people import Person, dealings, everyone_met
from engine.tracker.scene import Scene
from engine.tracker.views.card import regard_in_words
from tui.art.parts import STORY, SUM, heading
from tui.dialogs.list_dialog import ListDialog
from tui.dialogs.menu import Item, Menu
from tui.tracker.looks import SIDE_COLORS
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, Part, cell, lines, short, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS
from tui.widgets.search import Fit, fit_of, underlined
from tui.widgets.sections import Sections

_WIDEST_NAME = 22
_WIDEST_STANDING = 24


class OpenSheet(NamedTuple):
    character_id: str


class PeopleBook(ListDialog[Person | Offer]):
    """Its result is the person chosen, or the offer to add a new neutral by the name typed."""

    DEFAULT_CSS = """
    PeopleBook Sections { max-height: 9; }
    PeopleBook.-tall Sections { max-height: 18; margin-top: 1; }
    PeopleBook Passage { height: 6; }
    PeopleBook.-tall Passage { height: 10; margin-top: 1; }
    """
    AUTO_FOCUS = "Line"
    BINDINGS = [
        *LIST_KEYS,
        key("enter", "choose", "choose"),
        key("shift+down,f8", "scroll(1)", "more notes", shown="⇧↓/f8"),
        key("shift+up,f7", "scroll(-1)"),
    ]

    def __init__(self, scene: Scene, selected_name: str) -> None:
        super().__init__("People")
        self._people = everyone_met(scene)
        self._searched = everyone_met(scene, with_party=True)
        self._selected_name = selected_name
        self._typed = ""
        self._shown = self._people
        self._name_width = min(
            _WIDEST_NAME, max((len(person.who.name) for person in self._searched), default=0)
        )
        self._standing_width = min(
            _WIDEST_STANDING, max((len(person.standing) for person in self._searched), default=0)
        )
        self.rows: Sections = Sections(self._paint_row, empty="Nobody is listed.", one_click=True)
        self.rows.can_focus = False
        self.rows.styles.height = 1 + len(self._searched) + len({person.where for person in self._people})
        self._details = Passage(self._paint_details)
        self._details.can_focus = False

    def body(self) -> ComposeResult:
        yield Line(placeholder="Type a name, a place or a word of a note; a new name adds a neutral")
        yield self.rows
        yield self._details

    def on_mount(self) -> None:
        self._search("")
        names = [person.who.name for person in self._shown]
        if self._selected_name in names:
            self.rows.select(names.index(self._selected_name))

    def on_input_changed(self, event: Line.Changed) -> None:
        self._search(event.value.strip())

    def _search(self, typed: str) -> None:
        self._typed = typed
        if typed:
            found = [
                person
                for person in self._searched
                if self._fit(person) != Fit.NONE or person.is_found_by(typed)
            ]
            self._shown = sorted(found, key=self._fit)
            self.rows.show_entries([""] * (len(self._shown) + (1 if self._is_new_name() else 0)))
        else:
            self._shown = self._people
            self.rows.show_entries([person.where for person in self._shown])
        self._details.renew()

    def _fit(self, person: Person) -> Fit:
        return fit_of(self._typed, person.who.name)

    def _is_new_name(self) -> bool:
        return bool(self._typed) and all(self._fit(person) != Fit.WHOLE for person in self._searched)

    @property
    def _selected(self) -> Person | None:
        """The person under the cursor, unless it is on the row that adds one."""
        if self._shown and self.rows.selected < len(self._shown):
            return self._shown[self.rows.selected]
        return None

    def _paint_row(self, index: int, width: int) -> Content:
        if index == len(self._shown):
            return text(("+ ", SIDE_COLORS["neutral"]), "Add ", (self._typed, "bold"), " here, as a neutral")
        person = self._shown[index]
        name = underlined(person.who.name, self._typed, SUM if person.is_down else "bold")
        standing = (person.standing, SUM if person.is_down else SIDE_COLORS[person.who.side])
        # Search results have no headings, so each says its own place.
        place = text((short(person.where, _WIDEST_NAME), MUTED), "  ") if self._typed else ""
        note = (" ".join(person.who.notes[-1].text.split()), STORY) if person.who.notes else ""
        columns = text(cell(name, self._name_width), "  ", cell(standing, self._standing_width), "  ")
        return cell(text(columns, place, note), width)

    def _paint_details(self, width: int) -> Content:
        person = self._selected
        if person is None:
            return text(
                ("A neutral stays out of fights, and waits at their place when the party leaves.", MUTED)
            )
        who = person.who
        aside = f"{short(person.where, width // 3)} · {who.hp}/{who.max_hp} hp"
        details: list[Part] = [heading((short(who.name, width // 3), "bold"), width, aside)]
        if person.regard:
            details.append((regard_in_words(person.regard), "$secondary"))
        for note in who.notes:
            details.append(
                text(("GM only · ", "bold italic $primary") if note.secret else "", (note.text, STORY))
            )
        if not who.notes:
            details.append(("No notes yet.", MUTED))
        return lines(details)

    def on_rows_moved(self) -> None:
        self._details.renew()

    def action_scroll(self, by: int) -> None:
        self._details.move(pages=by)

    def action_choose(self) -> None:
        if self._selected:
            self.close(self._selected)
        elif self._is_new_name():
            self.close(Offer("Add a neutral", "add", {"name": self._typed, "side": "neutral"}))


def dealings_menu(scene: Scene, person: Person) -> Menu[Offer | OpenSheet]:
    """Make the menu of what can be done with one person."""
    who = person.who
    items: list[Item[Offer | OpenSheet]] = [Item(offer.title, offer) for offer in dealings(scene, who)]
    items.append(Item("Open their sheet", OpenSheet(who.id)))
    return Menu(f"{short(who.name, 30)} · {short(person.where, 30)}", items)
