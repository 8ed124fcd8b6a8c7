"""Styled text. Users' words go in as plain strings, which `Content` never parses as markup."""

from collections.abc import Callable, Iterable

from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

Part = str | Content | tuple[str, str]

MUTED = "$text-muted"
KEY = "bold $accent"


def text(*parts: Part) -> Content:
    return Content.assemble(*parts)


def lines(rows: Iterable[Part]) -> Content:
    return Content("\n").join(text(row) for row in rows)


def cell(part: Part, width: int, right: bool = False) -> Content:
    """Exactly `width` columns."""
    content = text(part).truncate(max(width, 1), ellipsis=True)
    gap = width - content.cell_length
    return content.pad_left(gap) if right else content.pad_right(gap)


def short(name: str, width: int = 20) -> str:
    return Content(name).truncate(width, ellipsis=True).plain


def apart(left: Part, right: Part, width: int) -> Content:
    end = text(right)
    return text(cell(left, width - end.cell_length - 1), " ", end)


def hanging(lead: Part, body: Part, width: int) -> list[Content]:
    """`body` wrapped, with `lead` before its first line and a matching indent on the rest."""
    first = text(lead)
    wrapped = text(body).wrap(max(width - first.cell_length, 8))
    return [text(" " * first.cell_length if n else first, row.rstrip()) for n, row in enumerate(wrapped)]


def clickable(part: Part, action: str) -> Content:
    return text(part).stylize(Style.from_meta({"@click": action}))


def filled(value: float, most: float, width: int) -> int:
    """Cells of a bar. Anything above nothing shows."""
    return min(width, max(value > 0, round(value / max(most, 1) * width)))


class Painted(Widget):
    """Shows what its function paints for the width there is."""

    DEFAULT_CSS = "Painted { height: auto; }"
    ALLOW_SELECT = False

    def __init__(
        self, paint: Callable[[int], Content], id: str | None = None, classes: str = "", title: str = ""
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._paint = paint
        self.auto_links = False
        self.border_title = Content(title) if title else None

    def render(self) -> Content:
        return self._paint(self.size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        content = self._paint(width)
        return content.get_height(self.styles.get_rules(), width) if content.plain else 0

    def repaint(self) -> None:
        """Lays the screen out again only if the height has changed."""
        grows = self.styles.is_auto_height and self.display
        self.refresh(
            layout=grows
            and self.get_content_height(self.size, self.size, self.size.width or 80) != self.size.height
        )
