"""The rules reference: this table's game, or in the lobby every game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from content.loader import load_content
from engine.core.reference import Article, articles, search
from engine.core.text import folded
from engine.games import TITLES, load_game
from engine.refusal import Refusal
from engine.tracker.state import Monster
from saves.session import Session
from tui.art.parts import SUM, heading
from tui.dialogs.books.article import section_of
from tui.dialogs.books.article_view import ArticleView, article_of_monster
from tui.dialogs.dialog import Dialog
from tui.widgets.boxes import Across
from tui.widgets.keybar import key
from tui.widgets.line import Line
from tui.widgets.paint import text
from tui.widgets.rows import LIST_KEYS, Rows

_TITLE_WIDTH = 22
_ROOM_FOR_FACTS = 48


def _articles_of_every_game() -> list[Article]:
    found = []
    for game in map(load_game, TITLES):
        for article in articles(game, load_content(game)):
            found.append(article._replace(kind=f"{game.title}, {article.kind}"))
    return found


def articles_at_table(session: Session) -> dict[Article, object]:
    """Map each article to the entry that it was made from."""
    found: dict[Article, object] = {}
    for article in articles(session.game, session.content):
        entry = getattr(session.content, article.file)[article.key] if article.file else None
        if _is_homebrew(article, session):
            found[article._replace(kind=f"{article.kind}, homebrew")] = entry
        else:
            found[article] = entry
    # A bestiary that cannot be read must not keep anyone from the rules.
    with suppress(Refusal):
        for monster in session.context().own_bestiary().values():
            assert isinstance(monster, Monster)
            found[article_of_monster(session, monster, "your bestiary")] = monster
    return found


def _is_homebrew(article: Article, session: Session) -> bool:
    return any(article.key in pack.get(article.file, {}) for pack in session.table.packs.values())


class _Section(NamedTuple):
    name: str
    size: int


def _under_headings(found: list[Article], wanted: Sequence[str] = ()) -> list[Article | _Section]:
    """Gather articles by section, best first. Those that only mention the `wanted` words come last."""
    sections: dict[str, list[Article]] = {}
    mentions = []
    for article in found:
        if all(folded(word) in folded(f"{article.title} {article.kind}") for word in wanted):
            sections.setdefault(section_of(article), []).append(article)
        else:
            mentions.append(article)
    if mentions:
        sections["mentioned in"] = mentions
    listed: list[Article | _Section] = []
    for name, members in sections.items():
        listed += [_Section(name, len(members)), *members]
    return listed


def listing_for(among: Sequence[Article], typed: str) -> list[Article | _Section]:
    return _under_headings(search(among, typed), typed.split())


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
            self._entries = articles_at_table(session)
            self._articles = list(self._entries)
        else:
            super().__init__("Rule book: all games")
            self._entries = {}
            self._articles = _articles_of_every_game()
        self._listed = _under_headings(self._articles)
        self._wanted: list[str] = []
        self._editable = editable
        self.rows = Rows(self._paint_row, empty="Nothing matches.")
        self.rows.can_focus = False
        self._text = ArticleView(session)

    def body(self) -> ComposeResult:
        yield Line(placeholder="Type to search: a rule, a spell, a monster…")
        yield Across(self.rows, self._text, id="board")

    @property
    def _selected(self) -> Article | None:
        row = self._listed[self.rows.cursor] if self._listed else None
        return row if isinstance(row, Article) else None

    def _paint_row(self, index: int, width: int) -> Content:
        row = self._listed[index]
        if isinstance(row, _Section):
            return heading(row.name.upper(), width, str(row.size))
        if width < _ROOM_FOR_FACTS:
            return text(row.title)
        return text(
            text(row.title, " ").pad_right(max(0, _TITLE_WIDTH - cell_len(row.title))), (row.facts, SUM)
        )

    def on_mount(self) -> None:
        self.rows.show(len(self._listed), 1)
        self._show_selected()

    def on_input_changed(self, event: Line.Changed) -> None:
        self._wanted = event.value.split()
        self._listed = listing_for(self._articles, event.value)
        self.rows.first = 0
        self.rows.show(len(self._listed), 0)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        if not self._selected:
            # A heading stands for its first article.
            self.rows.show(len(self._listed), self.rows.cursor + 1)
        self._show_selected()
        self.repaint()

    def _show_selected(self) -> None:
        entry = self._entries.get(self._selected) if self._selected else None
        self._text.show(self._selected, entry, self._wanted)

    def action_move(self, by: int) -> None:
        above = self.rows.cursor + by
        if by < 0 and above > 0 and isinstance(self._listed[above], _Section):
            by -= 1
        self.rows.action_move(by)

    def action_scroll(self, by: int) -> None:
        self._text.move(pages=by)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "edit":
            return self._editable and bool(self._selected and self._selected.file)
        return super().check_action(action, parameters)

    def action_edit(self) -> None:
        self.close(self._selected)
