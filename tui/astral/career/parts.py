"""The sections of the career's page."""

from collections.abc import Sequence

from textual.content import Content

from engine.astral.content import AstralContent
from engine.astral.traditions import dealt_tradition
from engine.words import counted
from saves.career.standing import RECENT, Bout, Rivalry, Standing
from tui.art.letters import Font, big_letters, thin_numerals
from tui.art.look import Look, Role
from tui.art.parts import IDLE, LABEL, SUM, beside, centered, heading, signed, tile, whole_percent
from tui.astral.graph import rank_graph
from tui.astral.stage.figures import Figure, FigureSize, figure_lines, figure_of_last
from tui.widgets.paint import Part, cell, text, wrapped

_SETTLED = 150
"""A rating with a wider margin than this is called provisional."""
_RESULTS = {"won": ("● won", "$success"), "lost": ("○ lost", "$error"), "drawn": ("= drew", LABEL)}


def trend(change: int) -> Part:
    if not change:
        return "no change", LABEL
    return (f"▲ {change}", "bold $success") if change > 0 else (f"▼ {-change}", "bold $error")


def _rating(standing: Standing, font: Font, look: Look) -> list[Content]:
    value = signed(standing.rating.value).removeprefix("+")
    numerals = (
        big_letters(value, font, look.shading("accent"))
        if look.pixels
        else thin_numerals(value, "bold $accent")
    )
    rated = standing.rated
    words: list[Part] = [
        (f"± {standing.rating.margin}", "bold $accent"),
        (counted(len(rated), "rated duel") if rated else "no rated duels", LABEL),
        ("provisional" if standing.rating.margin > _SETTLED else "", SUM),
        text(trend(rated[-1].change), (" last duel", SUM)) if rated else "",
    ]
    above = [""] * ((len(numerals) - len(words)) // 2)
    return beside((numerals, numerals[0].cell_length), ([*above, *words], 16))


def _tallies(standing: Standing) -> list[tuple[str, str, str, Role]]:
    """List each tally's title, number, the words after it and colour."""
    accuracy = standing.accuracy
    return [
        (
            "Accuracy",
            "-" if accuracy is None else f"{100 * accuracy:.0f}",
            "" if accuracy is None else "%",
            "secondary",
        ),
        ("Rivals beaten", str(standing.rivals_beaten), f" of {len(standing.rivals)}", "warning"),
        ("Puzzles solved", str(standing.puzzles_solved), "", "primary"),
        ("Lessons done", str(standing.lessons_done), "", "success"),
    ]


def banner(standing: Standing, width: int, look: Look, roomy: bool) -> list[Content]:
    """Draw the rating, large, with the tallies beside it."""
    rating = _rating(standing, Font.HUGE if roomy else Font.LARGE, look)
    rating_width = rating[0].cell_length
    room = width - rating_width - 2
    if not roomy:
        rows = [
            text(
                cell((title, LABEL), 16), cell((number, f"bold ${role}"), 3, right=True), cell((unit, SUM), 5)
            )
            for title, number, unit, role in _tallies(standing)
        ]
        return beside((rating, rating_width), ([cell(row, room, right=True) for row in rows], room))
    tiles = []
    tile_width = min(24, room // 4)
    for title, number, unit, role in _tallies(standing):
        first, second, third = thin_numerals(number, f"bold ${role}")
        noun, _, done = title.partition(" ")
        body: list[Part] = ["", first, second, text(third, (unit, SUM)), (done or f"last {RECENT}", SUM)]
        tiles.append((tile(body, tile_width, title=(noun, LABEL)), tile_width))
    right = [cell(row, room, right=True) for row in beside(*tiles, gap=0)]
    return beside((rating, rating_width), (right, room))


def _graph(values: Sequence[int], empty: str, width: int, rows: int, role: Role, look: Look) -> list[Content]:
    if len(values) < 2:
        return [*wrapped(text((empty, SUM)), width), *[text()] * rows][:rows]
    # Each duel gets a share of the columns, so that the whole career fills them.
    room = width - len(str(max(values))) - 1
    columns = [values[round(column * (len(values) - 1) / (room - 1))] for column in range(room)]
    return rank_graph(columns, width, rows, look.color(role), look)


def graphs(standing: Standing, width: int, rows: int, look: Look) -> list[Content]:
    """Graph the rating and the accuracy side by side, under their headings."""
    half = (width - 4) // 2
    rated = standing.rated
    ratings = [*(bout.before.value for bout in rated[:1]), *(bout.after.value for bout in rated)]
    accuracies = [round(100 * accuracy) for accuracy in standing.accuracies]
    no_rating = "Duel the computer to earn a rating."
    no_accuracy = "Two duels start this graph."
    left = [
        heading("RATING", half, "by rated duel"),
        *_graph(ratings, no_rating, half, rows, "primary", look),
    ]
    right = [
        heading("ACCURACY", half, "% by duel"),
        *_graph(accuracies, no_accuracy, half, rows, "secondary", look),
    ]
    return beside((left, half), (right, half), gap=4)


def _figures(standing: Standing, content: AstralContent) -> list[Figure]:
    """Deal the rivals their figures, as a ladder that they were the first to join would."""
    dealt = tuple((rivalry.name, dealt_tradition(rivalry.name, content)) for rivalry in standing.rivals)
    return [figure_of_last(dealt[:count]) for count in range(1, len(dealt) + 1)]


def _rival(
    rivalry: Rivalry, called: str, figure: Figure, width: int, look: Look, roomy: bool
) -> list[Content]:
    picture = list(figure_lines(figure, FigureSize.SMALL, look))
    style = f"bold {figure.style(look)}"
    mark: Part = ("✓ ", "bold $success") if rivalry.beaten else ""
    score = text((str(rivalry.rating), SUM), f" {rivalry.won}–{rivalry.lost}")
    if not roomy:
        rows = [*(line[1:-1] for line in picture), text(mark, (called, style)), score]
        return [centered(row, width) for row in rows]
    record = f"{rivalry.won} won, {rivalry.lost} lost"
    rows = [*picture, text((rivalry.name, style)), text((record, LABEL))]
    return tile(
        [centered(row, width - 4) for row in rows],
        width,
        title=(str(rivalry.rating), SUM),
        aside=("✓ beaten", "bold $success") if rivalry.beaten else "",
        border="$success" if rivalry.beaten else IDLE,
    )


def rivals(standing: Standing, content: AstralContent, width: int, look: Look, roomy: bool) -> list[Content]:
    count = len(standing.rivals)
    # A bare picture has a margin of its own, which may hang over the edge.
    room = width if roomy else width + 2
    widths = [room * (index + 1) // count - room * index // count for index in range(count)]
    cards = [
        (_rival(rivalry, content.tale.voices[rivalry.id].called, figure, each, look, roomy), each)
        for rivalry, figure, each in zip(standing.rivals, _figures(standing, content), widths, strict=True)
    ]
    aside = "with their ratings" if roomy else "✓ beaten · their rating · won–lost"
    rows = [row.rstrip().truncate(width) for row in beside(*cards, gap=0)]
    return [heading("RIVALS", width, aside), *rows]


def duel_row(bout: Bout, width: int) -> Content:
    record = bout.record
    is_wide = width >= 110
    accuracy = "" if record.accuracy is None else whole_percent(record.accuracy)
    effect = text(cell(trend(bout.change), 10), (str(bout.after), LABEL))
    if bout.why_unrated:
        effect = text((f"{'Not rated: ' if is_wide else ''}{bout.why_unrated}", SUM))
    who = text(cell(record.wizard, 16), " ") if is_wide else ""
    return text(
        (f"{record.day:%Y-%m-%d} " if is_wide else f"{record.day:%d %b} ", SUM),
        who,
        cell(_RESULTS[record.result], 7),
        cell(bout.rival, 24 if is_wide else 17),
        cell((accuracy, "$secondary"), 5, right=True),
        "  ",
        effect,
    )
