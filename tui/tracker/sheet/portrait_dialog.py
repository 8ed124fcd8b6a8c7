"""The dialog in which a face changes as its parts are stepped through."""

from random import choice

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.tracker.roster.portraits import HAIR, HEADS, ROBES, SKINS
from engine.tracker.state import Combatant
from tui.art.look import look_of
from tui.art.parts import LABEL, SUM, beside, centered
from tui.art.portraits import Likeness
from tui.dialogs.dialog import Dialog
from tui.tracker.likeness import dealt_likeness, likeness_for
from tui.tracker.sheet.parts import SELECTED, cursor
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, Part, cell, clickable, lines, short, text

_CHOICES: dict[str, tuple[str, ...]] = {"head": HEADS, "robe": ROBES, "hair": HAIR, "skin": SKINS}
_PARTS = list(_CHOICES)
_FACE_WIDTH = 14


class PortraitDialog(Dialog[Offer]):
    """Its result is the command that keeps the face. With nothing changed, there is none."""

    BINDINGS = [
        key("down,tab", "move(1)", "part", shown="↑↓"),
        Binding("up,shift+tab", "move(-1)", show=False),
        key("right,space", "step(1)", "change", shown="←→"),
        Binding("left", "step(-1)", show=False),
        key("s", "surprise", "surprise me"),
        key("d", "dealt", "default"),
        key("enter", "keep", "keep"),
    ]

    def __init__(self, who: Combatant) -> None:
        super().__init__(f"{short(who.name, 40)}'s portrait")
        self._who = who
        self._likeness = likeness_for(who)
        self._part = _PARTS[0]

    def body(self) -> ComposeResult:
        yield Painted(self._paint)

    def _stepped(self, by: int) -> Likeness:
        """Return the face with the selected part so many choices further on."""
        names = _CHOICES[self._part]
        place = names.index(getattr(self._likeness, self._part))
        return self._likeness._replace(**{self._part: names[(place + by) % len(names)]})

    def _paint(self, width: int) -> Content:
        faces = beside(*((self._face(by), _FACE_WIDTH) for by in (-1, 0, 1)), gap=4)
        rows: list[Part] = ["", *faces, "", *(self._part_row(part) for part in _PARTS)]
        if not look_of(self).pixels:
            rows += ["", ("Portraits show where pictures are on.", SUM)]
        margin = " " * max(0, (width - faces[0].cell_length) // 2)
        return lines(text(margin, row) for row in rows)

    def _face(self, by: int) -> list[Content]:
        likeness = self._stepped(by)
        name = getattr(likeness, self._part)
        caption = (f"▲ {name}", "bold $accent") if by == 0 else (name, SUM)
        rows = [*look_of(self).portrait(likeness), centered(caption, _FACE_WIDTH)]
        return [clickable(row, f"screen.step({by})") for row in rows] if by else rows

    def _part_row(self, part: str) -> Content:
        names = _CHOICES[part]
        name = getattr(self._likeness, part)
        selected = part == self._part
        return text(
            " " * 8,
            cursor(selected),
            cell((part.title(), SELECTED if selected else LABEL), 6),
            clickable((" ‹ ", KEY), f"screen.step(-1, '{part}')"),
            centered((name, "bold"), 10),
            clickable((" › ", KEY), f"screen.step(1, '{part}')"),
            (f"  {names.index(name) + 1} of {len(names)}", SUM),
        )

    def action_move(self, by: int) -> None:
        self._part = _PARTS[(_PARTS.index(self._part) + by) % len(_PARTS)]
        self.repaint()

    def action_step(self, by: int, part: str = "") -> None:
        self._part = part or self._part
        self._show(self._stepped(by))

    def action_surprise(self) -> None:
        self._show(Likeness(**{part: choice(names) for part, names in _CHOICES.items()}))

    def action_dealt(self) -> None:
        self._show(dealt_likeness(self._who))

    def _show(self, likeness: Likeness) -> None:
        self._likeness = likeness
        self.repaint()

    def action_keep(self) -> None:
        if self._likeness == likeness_for(self._who):
            self.close(None)
            return
        given: dict[str, object] = {"who": self._who.name}
        if self._likeness == dealt_likeness(self._who):
            given["reset"] = True
        else:
            given |= self._likeness._asdict()
        self.close(Offer("Keep the portrait", "portrait", given))
