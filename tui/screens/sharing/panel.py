"""Draws the sharing dialog: a code to scan, the seats beside it, and the lines to copy."""

from rich.cells import chop_cells
from textual.content import Content
from textual.geometry import Size

from engine.words import listed
from saves.session import Session
from tui.art.parts import IDLE, SUM, beside, centered, heading, tile
from tui.art.qr import qr_code
from tui.hosting import Hosting, doors_of
from tui.screens.sharing.places import Place, places, unseated
from tui.serve.status import Invitation, Status
from tui.widgets.canvas import Canvas
from tui.widgets.paint import (
    KEY,
    MUTED,
    Part,
    cell,
    clickable,
    first_lines,
    hanging,
    left_and_right,
    short,
    text,
    wrapped,
)

_USUAL_CODE = Size(37, 19)
_LEAST_BESIDE = 30
_LEAST_SEAT_ROWS = 3
_LINE_LABEL_WIDTH = 13
_GAP = 2


def _key(key: str, words: Part, action: str) -> Content:
    return clickable(text((key, KEY), " ", (words, MUTED) if isinstance(words, str) else words), action)


def _switch(key: str, is_on: bool, words: str, action: str) -> Content:
    box = ("[✓] ", "bold $success") if is_on else ("[ ] ", MUTED)
    return _key(key, text(box, words), action)


class SharingPanel(Canvas):
    def __init__(self, session: Session, hosting: Hosting) -> None:
        super().__init__()
        self._session = session
        self._hosting = hosting
        self.places = places(session.table)
        self.cursor = 0
        self.message = Content()
        """What the last key did, or why it could not."""
        self.select_first_player()

    @property
    def place(self) -> Place:
        return self.places[self.cursor]

    @property
    def invitation(self) -> Invitation | None:
        return self._invitation_to(self.place)

    def _invitation_to(self, place: Place) -> Invitation | None:
        return self._hosting.invitation(place.seat.name) if place.seat else None

    def read_table(self) -> None:
        """List the places afresh, with the cursor on the same one if it is still there."""
        selected = self.place.name
        self.places = places(self._session.table)
        self.cursor = min(self.cursor, len(self.places) - 1)
        if self.place.name != selected:
            self.select(selected)

    def select(self, name: str) -> None:
        names = [place.name for place in self.places]
        if name in names:
            self.cursor = names.index(name)

    def select_first_player(self) -> None:
        """Go to the first place that has a player's code to show, if any has."""
        self.cursor = next((index for index, place in enumerate(self.places) if place.player), self.cursor)

    def ways_in(self) -> tuple[str, str]:
        """Return the selected seat's link and its ssh line. Either may be empty."""
        status = self._hosting.status
        if not (status and self.invitation):
            return "", ""
        address = self._hosting.address(status)
        return status.url(self.invitation, address), status.ssh(self.invitation, address)

    def draw(self, size: Size) -> list[Content]:
        picture = self._picture(size)
        picture_width = picture[0].cell_length
        side_width = size.width - picture_width - _GAP
        lines_below = self._lines_to_copy(size.width)
        if len(picture) + len(lines_below) <= size.height:
            spare = size.height - len(picture) - len(lines_below)
            lines_below = [text(), *lines_below] if spare else lines_below
            side = self._side(side_width, size.height - len(lines_below), [])
        else:
            # A long address makes a larger code, which leaves no room beneath it.
            lines_below = []
            side = self._side(side_width, size.height, self._lines_to_copy(side_width))
        return [*beside((picture, picture_width), (side, side_width), gap=_GAP), *lines_below]

    # The code, or what stands in its place.

    def _picture(self, size: Size) -> list[Content]:
        link, _ = self.ways_in()
        if link:
            code = qr_code(link)
            if len(code) <= size.height and code[0].cell_length + _GAP + _LEAST_BESIDE <= size.width:
                return list(code)
        width = _USUAL_CODE.width - 4
        words = [centered(row.rstrip(), width) for row in wrapped(self._why_no_code(), width)]
        room = _USUAL_CODE.height - 2
        body = [*[text()] * ((room - len(words)) // 2), *words, *[text()] * room]
        return tile(body[:room], _USUAL_CODE.width, border=IDLE)

    def _why_no_code(self) -> Content:
        if self._hosting.is_starting:
            return text(("Opening the table…", MUTED))
        if self._hosting.status is None:
            fault = (f"✗ {self._hosting.fault}\n\n", "$error") if self._hosting.fault else ""
            return text(fault, "The table is not shared.\n", _key("enter", "try again", "screen.start"))
        if self.place.seat is None:
            offer = _key("enter", "give them one", "screen.seat")
            return text((short(self.place.name), "bold"), " has no seat.\n\n", offer)
        if self.invitation is None:
            return text(("Making the link…", MUTED))
        return text("This address makes a code too large for the window. Enlarge it, or copy the link.")

    def _lines_to_copy(self, width: int) -> list[Content]:
        link, ssh = self.ways_in()
        rows = []
        for label, line in (
            (_key("c", "copy link", "screen.copy_link"), link),
            (_key("s", "copy ssh", "screen.copy_ssh"), ssh),
        ):
            if not line:
                rows.append(text())
            elif _LINE_LABEL_WIDTH + len(line) <= width:
                rows.append(text(cell(label, _LINE_LABEL_WIDTH), (line, "bold")))
            else:
                rows += [label, *(text((piece, "bold")) for piece in chop_cells(line, width))]
        return rows

    # What is beside it.

    def _side(self, width: int, height: int, lines_to_copy: list[Content]) -> list[Content]:
        foot = [text(), *self._selected(width), text(), *(lines_to_copy or self._address(width))]
        least_rows = min(len(self.places), _LEAST_SEAT_ROWS)
        room = height - len(foot) - least_rows - 1
        remarks = first_lines(self._remarks(width, room), room, width)
        seats = self._seats(width, height - len(foot) - len(remarks) - 1)
        rows = [*seats, *foot, *remarks]
        return [*rows, *[text()] * height][:height]

    def _seats(self, width: int, room: int) -> list[Content]:
        room = max(room, 1)
        count = len(self.places)
        first = max(0, min(self.cursor - room // 2, count - room))
        aside = f"{self.cursor + 1} of {count}" if count > room else ""
        rows = [heading("SEATS", width, aside)]
        for index in range(first, min(count, first + room)):
            place = self.places[index]
            state = cell(self._state(place), min(width // 2 - 2, 18))
            if index == self.cursor:
                row = left_and_right(text(("› ", KEY), (place.name, "bold")), state, width)
                row = row.stylize_before("on $primary 22%")
            else:
                row = left_and_right(text("  ", place.name), state, width)
            rows.append(clickable(row, f"screen.select({index})"))
        return rows

    def _state(self, place: Place) -> Part:
        invitation = self._invitation_to(place)
        if place.seat is None:
            return ("+ no seat", SUM)
        if invitation and invitation.connected:
            words = doors_of(invitation) if place.player else f"{len(invitation.connected)} watching"
            return (f"● {words}", "$success")
        if invitation and self._hosting.is_lost(invitation):
            return ("✗ link lost", "$warning")
        return ("○ not here" if place.player else "○ nobody", MUTED)

    def _selected(self, width: int) -> list[Content]:
        """Describe the selected place, always in five rows so that nothing jumps."""
        seat = self.place.player
        renew = _key("r", "new link", "screen.renew")
        if seat:
            names = listed([who.name for who in self._session.table.held_by(seat)])
            waits = _switch("w", seat.waits, "Acts wait for your yes", "screen.waits")
            rows = [
                _key("p", text(f"Plays {names}" if names else "Will make a character"), "screen.characters"),
                _switch("d", seat.real_dice, "May type real dice", "screen.real_dice"),
                waits if self._session.table.has_gm else text(),
                text(renew, "   ", _key("x", "take seat away", "screen.remove")),
            ]
        elif self.place.seat:
            about = text(("Anyone with this link sees what all the players see, and cannot act.", MUTED))
            rows = [*wrapped(about, width), renew]
        else:
            rows = [_key("enter", "give them a seat", "screen.seat")]
            if (count := len(unseated(self._session.table))) > 1:
                rows.append(_key("e", f"seat everyone ({count})", "screen.seat_everyone"))
        title = text((short(self.place.name, width - 4), "bold $accent"))
        return [heading(title, width), *rows, *[text()] * 4][:5]

    def _address(self, width: int) -> list[Content]:
        status = self._hosting.status
        if status is None:
            return [text()]
        address = self._hosting.address(status)
        others = len(status.addresses) - 1
        more = f", or {others} more" if others else ""
        return [_key("a", text(address.host, (f" {address.reach}{more}", MUTED)), "screen.address")]

    def _remarks(self, width: int, room: int) -> list[Content]:
        status = self._hosting.status
        if self.message.plain:
            return wrapped(self.message, width)
        if status is None:
            return []
        if self._hosting.is_lonely:
            return _causes(status, width, room)
        if status.warnings:
            return wrapped(text((status.warnings[-1], "$warning")), width)
        advice = "Scan the code with a phone's camera, or send a line. Sharing goes on when this is closed."
        rows = [text(), *wrapped(text((advice, SUM)), width)]
        # Advice is not worth a seat's row.
        return rows if len(rows) + len(self.places) - _LEAST_SEAT_ROWS <= room else []


def _causes(status: Status, width: int, room: int) -> list[Content]:
    """List why nobody may have come, or as many of the reasons as there is room for."""
    rows = [text(("Nobody has arrived.", "bold $warning"), "  ", _key("?", "all causes", "screen.help"))]
    for cause in status.likely_causes():
        more = hanging(("· ", "$warning"), cause, width)
        if len(rows) + len(more) > room:
            break
        rows += more
    return rows
