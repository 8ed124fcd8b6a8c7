"""The rules reference: this table's game, or in the lobby every game."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from content.loader import content_of
from engine.core.reference import Article, articles, search
from engine.games import TITLES, game_called
from engine.refusal import Refusal
from saves.session import Session
from tui.dialogs.dialog import Dialog
from tui.widgets.boxes import Across
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, apart, lines, short, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS, Rows


class RuleBook(Dialog[Article]):
    AUTO_FOCUS = "Line"
    BINDINGS = [
        *LIST_KEYS,
        key("shift+down", "scroll(1)", "scroll the text", shown="⇧↑↓"),
        Binding("shift+up", "scroll(-1)", show=False),
        Binding("ctrl+e", "edit", "copy and edit", key_display="^e", priority=True),
        key("escape", "cancel", "close"),
    ]

    def __init__(self, session: Session | None, editable: bool = False) -> None:
        super().__init__(f"Rule book: {session.game.title}" if session else "Rule book: all games")
        self._articles: list[Article] = []
        for game in [session.game] if session else map(game_called, TITLES):
            found = articles(game, session.content if session else content_of(game))
            self._articles += (
                found if session else [one._replace(kind=f"{game.title}, {one.kind}") for one in found]
            )
        with suppress(Refusal):
            for one in session.context().own_bestiary().values() if session else ():
                assert session
                facts = session.game.facts(one, session.content)
                self._articles.append(Article(one.name, "your bestiary", f"{one.about}\n{facts}".strip()))
        own = {
            (file, key)
            for pack in (session.table.packs.values() if session else ())
            for file in pack
            for key in pack[file]
        }
        self._articles = [
            one._replace(kind=f"{one.kind}, homebrew") if (one.file, one.key) in own else one
            for one in self._articles
        ]
        self._found, self._editable = self._articles, editable
        self.rows = Rows(self._row, empty="Nothing matches.")
        self.rows.can_focus = False
        self.rows.add_class("half")
        self._text = Passage(self._article, id="article")

    def body(self) -> ComposeResult:
        yield Line(placeholder="Type to search: a rule, a spell, a monster…")
        yield Across(self.rows, self._text, id="board")

    def _row(self, index: int, width: int) -> Content:
        one = self._found[index]
        return apart(
            one.title,
            (short(one.kind.split(", ")[-1] if "ruling" not in one.kind else "ruling", 12), MUTED),
            width,
        )

    def _article(self, width: int) -> Content:
        if not self._found:
            return text()
        one = self._found[self.rows.cursor]
        return lines([(one.title, "bold $accent"), (one.kind, MUTED), "", one.text.replace("\n", "\n\n")])

    def on_mount(self) -> None:
        self.rows.show(len(self._found))

    def on_input_changed(self, event: Line.Changed) -> None:
        self._found = search(self._articles, event.value)
        self.rows.show(len(self._found), 0)
        self._text.renew()
        self.repaint()

    def on_rows_moved(self) -> None:
        self._text.renew()
        self.repaint()

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def action_scroll(self, by: int) -> None:
        self._text.move(pages=by)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "edit":
            return self._editable and bool(self._found and self._found[self.rows.cursor].file)
        return super().check_action(action, parameters)

    def action_edit(self) -> None:
        self.close(self._found[self.rows.cursor])
