"""Every note, on the table and on characters, with the keys that search them and change the selected one."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.offer import Offer
from engine.refusal import Refusal
from engine.tracker.memory.stored import Memory
from engine.tracker.roster.notes import ListedNote
from engine.words import on_one_line
from saves.store.disk import save_export
from tui.art.parts import STORY, chip, heading
from tui.dialogs.dialog import Dialog
from tui.tracker.memory.note_editor import Draft
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, Part, cell, lines, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS, Rows

_ON_A_NOTE = ("edit", "hide_or_reveal", "delete", "pin", "hand", "copy", "save")


def _place_of(note: ListedNote) -> str:
    return note.about.name if note.about else note.time.capitalize()


class NoteBook(Dialog[Offer | Draft]):
    """Its result is the change to make to a note, or a note to open in the editor."""

    AUTO_FOCUS = "Rows"
    BINDINGS = [
        *(Binding(move.key, move.action, show=False) for move in LIST_KEYS),
        key("slash", "search", "search", shown="/"),
        key("n", "new", "new"),
        key("e", "edit", "edit"),
        key("p", "pin", "pin or close thread"),
        key("h", "hand", "hand out"),
        key("v", "hide_or_reveal", "hide or reveal"),
        key("x,delete", "delete", "delete"),
        key("c", "copy", "copy all"),
        key("s", "save", "save all"),
        key("escape,q", "cancel", "close"),
        Binding("space", "scroll(1)", show=False),
        Binding("backspace", "scroll(-1)", show=False),
    ]

    def __init__(self, notes: Sequence[ListedNote], memory: Memory) -> None:
        super().__init__("Notes")
        self._memory = memory
        self._notes = sorted(notes, key=lambda note: not (self._is_thread(note) or self._is_handout(note)))
        self._shown = self._notes
        self._report = ""
        self._search = Line(placeholder="Press / and type to search")
        self.rows = Rows(self._paint_row, empty="Nothing matches." if notes else "No notes yet. Press n.")
        self.rows.styles.height = max(1, len(notes))
        self._whole_note = Passage(self._paint_whole_note, id="working")

    def body(self) -> ComposeResult:
        yield self._search
        yield self.rows
        yield self._whole_note

    def on_mount(self) -> None:
        self.rows.show(len(self._shown))

    @property
    def _selected(self) -> ListedNote:
        return self._shown[self.rows.cursor]

    def _is_thread(self, note: ListedNote) -> bool:
        return note.about is None and self._memory.is_thread(note.number)

    def _is_handout(self, note: ListedNote) -> bool:
        return note.about is None and self._memory.is_handout(note.number)

    def _paint_row(self, index: int, width: int) -> Content:
        note = self._shown[index]
        audience = chip("secret", "$primary") if note.secret else chip("public", "$warning")
        parts: list[Part] = [audience, " ", cell((_place_of(note), MUTED), 14), " "]
        if self._is_thread(note):
            parts += [chip("thread", "$accent"), " "]
        if self._is_handout(note):
            parts += [chip("handed out", "$success"), " "]
        if note.title:
            return text(*parts, (note.title, "bold"), "  ", (on_one_line("", note.text), MUTED))
        return text(*parts, on_one_line("", note.text))

    def _paint_whole_note(self, width: int) -> Content:
        if not self._shown:
            return text()
        note = self._selected
        readers = "only you can read it" if note.secret else "the players can read it"
        title = heading(f"#{note.number} · {note.title or _place_of(note)}", width, readers)
        body = (f"✓ {self._report}", "$success") if self._report else (note.text, STORY)
        return lines([title, body])

    def _show_report(self, report: str) -> None:
        self._report = report
        self._whole_note.renew()
        self.refuse("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _ON_A_NOTE:
            return bool(self._shown) and not self._search.has_focus
        return super().check_action(action, parameters)

    def on_input_changed(self, event: Line.Changed) -> None:
        self._shown = [note for note in self._notes if note.matches(event.value)]
        self.rows.show(len(self._shown), 0)
        self._show_report("")

    def on_input_submitted(self) -> None:
        self.rows.focus()

    def on_rows_moved(self) -> None:
        self._show_report("")

    def on_rows_chosen(self) -> None:
        self.action_cancel()

    def action_search(self) -> None:
        self._search.focus()

    def action_move(self, by: int) -> None:
        self.rows.focus()
        self.rows.action_move(by)

    def action_cancel(self) -> None:
        if self._search.has_focus:
            self._search.put("")
            self.rows.focus()
        else:
            super().action_cancel()

    def action_scroll(self, by: int) -> None:
        self._whole_note.move(pages=by)

    def action_new(self) -> None:
        self.close(Draft())

    def action_edit(self) -> None:
        note = self._selected
        if note.about:
            self.close(note.editing())
        else:
            self.close(Draft(note.title, note.text, note.secret, self._is_thread(note), note.number))

    def _file(self, verb: str) -> None:
        if self._selected.about:
            self.refuse("That note is on a card. Only one on the table can be pinned or handed out.")
        else:
            self.close(Offer("", verb, {"n": str(self._selected.number)}))

    def action_pin(self) -> None:
        self._file("unpin" if self._is_thread(self._selected) else "pin")

    def action_hand(self) -> None:
        self._file("end-handout" if self._is_handout(self._selected) else "handout")

    def action_hide_or_reveal(self) -> None:
        self.close(self._selected.hiding_or_revealing())

    def action_delete(self) -> None:
        self.close(self._selected.deleting())

    def _as_text(self) -> str:
        return "\n".join(str(note) for note in self._shown)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._as_text())
        self._show_report("Sent to the clipboard. If your terminal does not allow that, save it with s.")

    def action_save(self) -> None:
        try:
            self._show_report(f"Saved as {save_export('notes', '.txt', self._as_text())}")
        except Refusal as refusal:
            self.refuse(refusal)
