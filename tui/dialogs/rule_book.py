"""The rules reference: this table's game, or in the lobby every game."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from content.loader import load_content
from engine.core.reference import Article, articles, search
from engine.games import TITLES, load_game
from engine.refusal import Refusal
from engine.tracker.state import Monster
from saves.session import Session
from tui.dialogs.dialog import Dialog
from tui.widgets.boxes import Across
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, left_and_right, lines, short, text
from tui.widgets.passage import Passage
from tui.widgets.rows import LIST_KEYS, Rows


def _articles_of_every_game() -> list[Article]:
    found = []
    for game in map(load_game, TITLES):
        for article in articles(game, load_content(game)):
            found.append(article._replace(kind=f"{game.title}, {article.kind}"))
    return found


def _articles_at_table(session: Session) -> list[Article]:
    found = []
    for article in articles(session.game, session.content):
        if _is_homebrew(article, session):
            found.append(article._replace(kind=f"{article.kind}, homebrew"))
        else:
            found.append(article)
    # A bestiary that cannot be read must not keep anyone from the rules.
    with suppress(Refusal):
        for monster in session.context().own_bestiary().values():
            assert isinstance(monster, Monster)
            facts = session.game.facts(monster, session.content)
            found.append(Article(monster.name, "your bestiary", f"{monster.about}\n{facts}".strip()))
    return found


def _is_homebrew(article: Article, session: Session) -> bool:
    return any(article.key in pack.get(article.file, {}) for pack in session.table.packs.values())


class RuleBook(Dialog[Article]):
    """Its result is an article to copy and edit, which is offered only if it is `editable`."""

    AUTO_FOCUS = "Line"
    BINDINGS = [
        *LIST_KEYS,
        key("shift+down,f8", "scroll(1)", "scroll the text", shown="⇧↑↓/f7/f8"),
        Binding("shift+up,f7", "scroll(-1)", show=False),
        Binding("ctrl+e", "edit", "copy and edit", key_display="^e", priority=True),
        key("escape", "cancel", "close"),
    ]

    def __init__(self, session: Session | None, editable: bool = False) -> None:
        if session:
            super().__init__(f"Rule book: {session.game.title}")
            self._articles = _articles_at_table(session)
        else:
            super().__init__("Rule book: all games")
            self._articles = _articles_of_every_game()
        self._found = self._articles
        self._editable = editable
        self.rows = Rows(self._paint_row, empty="Nothing matches.")
        self.rows.can_focus = False
        self.rows.add_class("half")
        self._text = Passage(self._paint_article, id="article")

    def body(self) -> ComposeResult:
        yield Line(placeholder="Type to search: a rule, a spell, a monster…")
        yield Across(self.rows, self._text, id="board")

    def _paint_row(self, index: int, width: int) -> Content:
        article = self._found[index]
        kind = "ruling" if "ruling" in article.kind else article.kind.split(", ")[-1]
        return left_and_right(article.title, (short(kind, 12), MUTED), width)

    def _paint_article(self, width: int) -> Content:
        if not self._found:
            return text()
        article = self._found[self.rows.cursor]
        paragraphs = article.text.replace("\n", "\n\n")
        return lines([(article.title, "bold $accent"), (article.kind, MUTED), "", paragraphs])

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
