"""A GM's table: whose turn it is, the seat's actions, everyone in sight, and the latest of the log."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from engine.core.seat_view import Action, Person, SeatView
from tui.art.letters import Font
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, LABEL, STORY, SUM, heading
from tui.guest.panes.action_list import ActionList
from tui.guest.panes.pane import Drawing, Pane
from tui.guest.panes.sheet import card
from tui.guest.parts import gauge_bar, gauge_rows, log_lines
from tui.screen import TALL
from tui.tracker.players.banner import Headline, banner_of
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.paint import cell, first_lines, left_and_right, lines, text, wrapped

_TURN_SIGNS = {"acting": "▶", "acted": "✓", "delaying": "…", "waiting": "-"}
_HEALTH_COLORS = {"bloodied": "$warning", "near death": "$error", "down": "$error", "dead": "$error"}
_ROOM_FOR_A_CARD = Size(40, 16)


def _headlines(view: SeatView) -> tuple[Headline, Headline | None]:
    if not view.round:
        return Headline(view.game.upper(), view.place or view.heading.rpartition(", ")[2]), None
    now = Headline("▶ YOUR TURN" if view.my_turn else "▶ NOW", view.turn or "Nobody")
    return now, Headline("NEXT", view.next) if view.next else None


def _person_lines(person: Person, width: int) -> list[Content]:
    style = "bold" if person.mine else "$foreground"
    if person.standing == "acting":
        style = f"bold {ACT_HERE}"
    elif person.down:
        style = SUM
    name = text((f"{_TURN_SIGNS.get(person.standing, ' ')} {person.name}", style))
    health = text((person.health, _HEALTH_COLORS.get(person.health, LABEL)))
    if person.gauges:
        gauge = person.gauges[0]
        health = text((gauge.text, "bold"), " ", gauge_bar(gauge, width // 5))
    rows = [left_and_right(name, health, width)]
    remarks = [text((effect, "$warning")) for effect in person.effects]
    remarks += [text((words, SUM)) for words in (*person.notes, person.known) if words]
    if remarks:
        rows.append(cell(text("    ", Content(", ").join(remarks)), width))
    return rows


def _people_lines(people: tuple[Person, ...], size: Size) -> list[Content]:
    """List everyone, or as many as fit from whoever is acting on."""
    blocks = [_person_lines(person, size.width) for person in people]
    if sum(map(len, blocks)) <= size.height:
        return [row for block in blocks for row in block]
    acting = next((place for place, person in enumerate(people) if person.standing == "acting"), 0)
    rows = [block[0] for block in (*blocks[acting:], *blocks[:acting])]
    if len(rows) <= size.height:
        return [block[0] for block in blocks]
    shown = max(size.height - 1, 0)
    return [*rows[:shown], text((f"  and {len(rows) - shown} more", SUM))]


class TablePane(Pane):
    TITLE = "Table"
    SHOWS_OUTCOMES = True

    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        if view.seat:
            self.TITLE = "Play"
        self._actions = ActionList()

    def compose(self) -> ComposeResult:
        yield Painted(self._paint_banner)
        company = Drawing(self._paint_company, "company")
        if not self.view.seat:
            self._actions.display = False
            company.styles.width = "100%"
        yield Across(self._actions, company, id="middle")
        yield Drawing(self._paint_latest, "latest")

    def repaint(self) -> None:
        self._actions.show_actions(self.view)
        super().repaint()

    def chosen(self) -> Action | None:
        return self._actions.chosen

    def move(self, by: int) -> None:
        self._actions.action_move(by)

    def _paint_banner(self, width: int) -> Content:
        now, coming = _headlines(self.view)
        round_number = f"Round {self.view.round}" if self.view.round else ""
        font = Font.LARGE if self.app.size.height >= TALL else Font.SMALL
        return lines(banner_of(now, coming, round_number, width, font, look_of(self)))

    def _paint_company(self, size: Size) -> list[Content]:
        view = self.view
        width = size.width
        rows = []
        own = next((sheet for sheet in view.sheets if sheet.name == view.turn), None)
        if own is None and view.sheets:
            own = view.sheets[0]
        has_card = width >= _ROOM_FOR_A_CARD.width and size.height >= _ROOM_FOR_A_CARD.height
        if own and has_card:
            rows += [*card(own, width, look_of(self)), text()]
        rows.append(heading("ORDER" if view.round else "HERE", width))
        rows += _people_lines(view.people, Size(width, size.height - len(rows)))
        if own and not has_card and own.gauges[1:]:
            rows += [heading(own.name.upper(), width), *gauge_rows(own.gauges[1:], width)]
        if view.reminders:
            rows.append(heading("COMING", width))
            rows += [left_and_right(due.text, (due.when, "$warning"), width) for due in view.reminders]
        passage = next((paper for paper in view.papers if paper.kind == "passage"), None)
        if passage and not view.round:
            prose = wrapped(text((passage.text, STORY)), width)
            rows += [text(), *first_lines(prose, size.height - len(rows) - 1, width)]
        return rows

    def _paint_latest(self, size: Size) -> list[Content]:
        room = max(size.height - 1, 1)
        return [heading("LOG", size.width), *log_lines(self.view.log[-room:], size.width)[-room:]]
