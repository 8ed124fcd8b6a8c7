"""Every note, on the table and on characters, with the keys that change the selected one."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.refusal import Refusal
from engine.tracker.roster.notes import ListedNote
from saves.store.disk import save_export
from tui.art.parts import STORY, chip, heading
from tui.dialogs.dialog import Dialog
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import Rows


def _place_of(note: ListedNote) -> str:
    return note.about.name if note.about else note.time.capitalize()


class NoteBook(Dialog[Offer]):
    """Its result is the change to make to a note."""

    AUTO_FOCUS = "Rows"
    BINDINGS = [
        key("e", "edit", "edit"),
        key("v", "hide_or_reveal", "hide or reveal"),
        key("x,delete", "delete", "delete"),
        key("c", "copy", "copy all"),
        key("s", "save", "save all"),
        key("escape,q", "cancel", "close"),
        Binding("space", "scroll(1)", show=False),
        Binding("backspace", "scroll(-1)", show=False),
    ]

    def __init__(self, notes: Sequence[ListedNote]) -> None:
        super().__init__("Notes")
        self._notes = notes
        self._report = ""
        self.rows = Rows(self._paint_row)
        self.rows.styles.height = len(notes)
        self._whole_note = Passage(self._paint_whole_note, id="working")

    def body(self) -> ComposeResult:
        yield self.rows
        yield self._whole_note

    def on_mount(self) -> None:
        self.rows.show(len(self._notes))

    @property
    def _selected(self) -> ListedNote:
        return self._notes[self.rows.cursor]

    def _paint_row(self, index: int, width: int) -> Content:
        note = self._notes[index]
        audience = chip("secret", "$primary") if note.secret else chip("public", "$warning")
        return text(audience, " ", cell((_place_of(note), MUTED), 14), " ", note.text)

    def _paint_whole_note(self, width: int) -> Content:
        note = self._selected
        readers = "only you can read it" if note.secret else "the players can read it"
        title = heading(f"#{note.number} · {_place_of(note)}", width, readers)
        body = (f"✓ {self._report}", "$success") if self._report else (note.text, STORY)
        return lines([title, body])

    def _show_report(self, report: str) -> None:
        self._report = report
        self._whole_note.renew()
        self.refuse("")

    def on_rows_moved(self) -> None:
        self._show_report("")

    def on_rows_chosen(self) -> None:
        self.action_cancel()

    def action_scroll(self, by: int) -> None:
        self._whole_note.move(pages=by)

    def action_edit(self) -> None:
        self.close(self._selected.editing())

    def action_hide_or_reveal(self) -> None:
        self.close(self._selected.hiding_or_revealing())

    def action_delete(self) -> None:
        self.close(self._selected.deleting())

    def _as_text(self) -> str:
        return "\n".join(str(note) for note in self._notes)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._as_text())
        self._show_report("Sent to the clipboard. If your terminal does not allow that, save it with s.")

    def action_save(self) -> None:
        try:
            self._show_report(f"Saved as {save_export('notes', '.txt', self._as_text())}")
        except Refusal as refusal:
            self.refuse(refusal)
