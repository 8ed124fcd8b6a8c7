"""One file of a homebrew pack, edited in place. Only what has no fault is saved."""

import asyncio
import re

from msgspec import Struct
from msgspec.structs import fields
from rich.color import Color
from rich.style import Style
from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import TextArea

from engine.refusal import Refusal
from saves.library.homebrew import Packs
from tui.art.look import Role, look_of
from tui.art.parts import heading
from tui.dialogs.dialog import Dialog
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.paint import KEY, MUTED, Part, lines, text, wrapped

_MOST_FAULTS_SHOWN = 3
_PAUSE_IN_TYPING = 0.3
_ROOM_FOR_GUIDE = 110
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029]")
"""What the terminal would obey, or the editor would take for the end of a line."""
_TOKEN = re.compile(
    r"""(?P<header>^\s*\[.*\]\s*$)|(?P<key>[\w-]++(?=\s*=))|(?P<string>"(?:\\.|[^"\\])*+"?|'[^']*'?)"""
    r"|(?P<comment>#.*)|(?P<number>[+-]?\d[\d.]*|true|false)|[\w-]+"
)
_ROLES: dict[str, Role] = {"header": "accent", "key": "primary", "string": "success", "number": "warning"}


class _TomlArea(TextArea):
    """Colours each line by itself, since Textual's own colouring needs tree-sitter."""

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        look = look_of(self)
        for token in _TOKEN.finditer(line.plain):
            if token.lastgroup == "comment":
                line.stylize("dim italic", *token.span())
            elif token.lastgroup:
                color = Color.from_rgb(*look.color(_ROLES[token.lastgroup]))
                line.stylize(Style(color=color, bold=token.lastgroup == "header"), *token.span())
        return line


def _toml_escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


class EntryEditor(Dialog[str]):
    """Its result is the name of the pack that was saved."""

    AUTO_FOCUS = "TextArea"
    BINDINGS = [Binding("ctrl+s", "save", "check and save", key_display="^s", priority=True)]

    def __init__(self, packs: Packs, pack: str, file: str, draft: str, key: str, entry: Struct) -> None:
        super().__init__(f"Homebrew: {pack}/{file}.toml")
        self._packs = packs
        self._pack = pack
        self._file = file
        self._key = key
        self._text = _TomlArea(_UNSHOWABLE.sub(_toml_escape, draft), compact=True, show_line_numbers=True)
        self._text.cursor_blink = False
        self._draft = self._text.text
        self._field_names = [field.encode_name for field in fields(entry)]
        self._faults: list[str] = []
        self._guide = Painted(self._paint_guide, id="guide")

    def body(self) -> ComposeResult:
        about = "Keep the name to change this entry, or give another to add a new one."
        yield Painted(
            lambda width: lines([(about, MUTED), heading(self._file.upper(), width, self._verdict())])
        )
        yield Across(self._text, self._guide, id="board")

    def _verdict(self) -> Part:
        return ("✗ not ready to save", "$warning") if self._faults else ("✓ no faults", "$success")

    def _paint_guide(self, width: int) -> Content:
        names = text(", ").join(text((name, KEY)) for name in self._field_names)
        rows: list[Part] = [heading("FIELDS", width), *wrapped(names, width)]
        if self._faults:
            rows += ["", heading("TO MEND", width)]
        for fault in self._faults:
            rows += wrapped(text((f"✗ {fault}", "$warning")), width)
        return lines(rows)

    @work(exclusive=True)
    async def _check(self) -> None:
        await asyncio.sleep(_PAUSE_IN_TYPING)
        try:
            await asyncio.to_thread(self._packs.check, self._pack, self._file, self._text.text)
        except Refusal as refusal:
            self._faults = self._faults_in(refusal)
        else:
            self._faults = []
        self.repaint()

    def _faults_in(self, refusal: Refusal) -> list[str]:
        faults = str(refusal).replace(f"{self._pack}/{self._file}.toml, ", "").splitlines()
        if len(faults) > _MOST_FAULTS_SHOWN:
            return [*faults[:_MOST_FAULTS_SHOWN], "And more."]
        return faults

    def on_resize(self, event: events.Resize) -> None:
        self._guide.display = event.size.width >= _ROOM_FOR_GUIDE

    def on_mount(self) -> None:
        # The cursor starts at the end of the first row under the entry's header.
        rows = self._text.text.splitlines()
        first_row = min(self._header_index(rows) + 1, len(rows))
        self._text.move_cursor((first_row, 1_000), center=True)
        self._check()

    def _header_index(self, rows: list[str]) -> int:
        for index, row in enumerate(rows):
            if row.replace('"', "") == f"[{self._key}]":
                return index
        return 0

    def action_save(self) -> None:
        try:
            self._packs.write(self._pack, self._file, self._text.text)
        except Refusal as refusal:
            self.refuse("\n✗ ".join(self._faults_in(refusal)))
        else:
            self.close(self._pack)

    def on_text_area_changed(self) -> None:
        # A warning about leaving holds only for the text that it was given for.
        self.forget_warning()
        self._check()

    def has_unsaved_work(self) -> bool:
        return self._text.text != self._draft

    def is_costly_to_cancel(self) -> bool:
        return self.has_unsaved_work()
