"""One file of a homebrew pack, edited in place. Only what has no fault is saved."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TextArea

from engine.refusal import Refusal
from saves.library.homebrew import Packs
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.paint import MUTED, text

_FAULTS = 3
_LEAVING = "That is not saved. Press esc again to throw it away."


class EntryEditor(Dialog[str]):
    """Its result is the name of the pack that was saved."""

    AUTO_FOCUS = "TextArea"
    BINDINGS = [Binding("ctrl+s", "save", "check and save", key_display="^s", priority=True)]

    def __init__(self, packs: Packs, pack: str, file: str, draft: str, key: str) -> None:
        super().__init__(f"Homebrew: {pack}/{file}.toml")
        self._packs, self._pack, self._file, self._key = packs, pack, file, key
        self._text = TextArea(
            "".join(one if one.isprintable() or one in "\n\t" else " " for one in draft),
            compact=True,
            show_line_numbers=True,
        )
        self._text.cursor_blink, self._draft = False, self._text.text

    def body(self) -> ComposeResult:
        about = "Keep the name to change that entry at this table, or give another to add a new one."
        yield Painted(lambda width: text((about, MUTED)))
        yield self._text

    def on_mount(self) -> None:
        rows = self._text.text.splitlines()
        start = next((n for n, row in enumerate(rows) if row.replace('"', "") == f"[{self._key}]"), 0)
        self._text.move_cursor((min(start + 1, len(rows)), 1_000), center=True)

    def action_save(self) -> None:
        try:
            self._packs.write(self._pack, self._file, self._text.text)
        except Refusal as refusal:
            faults = str(refusal).replace(f"{self._pack}/{self._file}.toml, ", "").splitlines()
            self.refuse("\n✗ ".join([*faults[:_FAULTS], *["And more."] * (len(faults) > _FAULTS)]))
        else:
            self.close(self._pack)

    def action_cancel(self) -> None:
        if self._text.text != self._draft and self.fault != _LEAVING:
            self.refuse(_LEAVING)
        else:
            super().action_cancel()
