"""The rows, comments and verdicts of a review."""

from typing import TYPE_CHECKING

from textual.content import Content

from engine.astral.content import STATS
from engine.astral.events import stats_in_words
from engine.astral.state import Duelist, Stats
from tui.art.letters import thin_numerals
from tui.art.look import Look
from tui.art.parts import LABEL, beside, signed, whole_percent
from tui.astral.likeness import stat_color
from tui.astral.stage.figures import Figure, FigureSize, figure_lines
from tui.widgets.paint import MUTED, Part, cell, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Move
    from engine.astral.computer.build_review import BuildStep
    from engine.astral.computer.review import Swing, Verdict

_FAINT = 0.005
"""A smaller change of the winning chance than this is not coloured."""
_WIDE = 100
NAME_ROOM = 14
_BETTER = "  better: "
_FIGURES = " Before Choice   Dice  After"


def _points(change: float, width: int) -> Part:
    """Show a change of the winning chance in points, with a sign unless it rounds to nothing."""
    words = f"{100 * change:+.1f}"
    if words in ("+0.0", "-0.0"):
        words = "0.0"
    if abs(change) < _FAINT:
        return words.rjust(width), MUTED
    return words.rjust(width), "$success" if change > 0 else "$error"


def _name(duelist: Duelist) -> Part:
    return cell(duelist.name, NAME_ROOM).plain, "bold"


def stance_line(duelist: Duelist, width: int) -> Content:
    parts = [text(f"{stat.title()} ", (str(duelist.stats[stat]), stat_color(stat))) for stat in STATS]
    parts += [text((bonus, "$accent")) for bonus in duelist.stance.bonuses]
    details = Content(", ").join(parts)
    return cell(text(_name(duelist), " ", details), width)


def outcome(swing: "Swing", width: int) -> Part:
    if swing.move.action == "flee":
        return "  conceded", MUTED
    better = _better(_move_wordings(swing.best), width) if swing.is_slip else ""
    return text(
        _points(swing.choice, 7), _points(swing.dice, 7), whole_percent(swing.after).rjust(7), (better, MUTED)
    )


def comment(swing: "Swing") -> str:
    turn = f"Turn {swing.duel.turn}"
    if swing.move.action == "flee":
        return f"{turn}: fleeing gave up a chance of {swing.before:.0%}. It is not scored."
    if swing.is_slip:
        return f"{turn}: {swing.best} was better, at {swing.before:.0%} against {swing.chosen:.0%}."
    if swing.move == swing.best:
        return f"{turn}: {swing.move} was the best move."
    return f"{turn}: {swing.move} was as good as any."


def _slip(verdict: "Verdict", build: float | None) -> str:
    if verdict.costliest:
        return f"costliest: turn {verdict.costliest.duel.turn}, {100 * verdict.costliest.choice:.1f}"
    if build is not None and build <= -_FAINT:
        return "no slip after the build"
    return "no slip worth naming"


def _accuracy(verdict: "Verdict") -> str:
    return "-" if verdict.accuracy is None else f"{100 * verdict.accuracy:.0f}"


def verdict_header() -> Content:
    return text((f"{'':{NAME_ROOM}}  Build Choices   Dice Accuracy", MUTED))


def verdict_line(duelist: Duelist, build: float | None, verdict: "Verdict") -> Content:
    accuracy = "-" if verdict.accuracy is None else f"{_accuracy(verdict)}%"
    return text(
        _name(duelist),
        ("-".rjust(7), MUTED) if build is None else _points(build, 7),
        _points(verdict.choices, 8),
        _points(verdict.dice, 7),
        (accuracy.rjust(9), "$secondary"),
        f"  {_slip(verdict, build)}",
    )


def verdict_card(
    figure: Figure, build: float | None, verdict: "Verdict", width: int, look: Look
) -> list[Content]:
    columns: list[tuple[list[Part], int]] = []
    changes = {} if build is None else {"BUILD": build}
    for label, change in (changes | {"CHOICES": verdict.choices, "DICE": verdict.dice}).items():
        points = round(100 * change)
        style = "$success" if points > 0 else "$error"
        numerals = thin_numerals(signed(points), style) if points else thin_numerals("0", LABEL)
        columns.append(([(label, LABEL), *numerals], max(8, numerals[0].cell_length)))
    columns.append(([("ACCURACY %", LABEL), *thin_numerals(_accuracy(verdict), "$secondary")], 10))
    sums: list[Part] = [
        *beside(*columns),
        ("gains and losses are points of winning chance", MUTED),
        _slip(verdict, build),
    ]
    return beside((figure_lines(figure, FigureSize.SMALL, look), 14), (sums, width - 16), gap=2)


def rooms(width: int) -> tuple[int, int]:
    """Return the widths of the columns for a name and for a move."""
    return (20, 36) if width > _WIDE else (NAME_ROOM, width - 48)


def header(width: int) -> Content:
    name_room, move_room = rooms(width)
    return text("  # ", "Mover".ljust(name_room), " ", "Move".ljust(move_room), _FIGURES)


def _shortened(words: str) -> str:
    return words.replace("Technique", "Tech.").replace("Quickness", "Quick.")


def _move_wordings(move: "Move") -> list[str]:
    """List the ways to name a move, longest first."""
    shorter = _shortened(str(move))
    return [str(move), shorter, shorter.replace(" to ", " → "), move.action.title()]


def _stats_wordings(stats: Stats) -> list[str]:
    """List the ways to give some Stats, longest first."""
    in_full = stats_in_words(stats)
    return [in_full, _shortened(in_full), _shortened(in_full).replace(",", "")]


def _fitting(wordings: list[str], room: int) -> str:
    """Choose the first wording that fits, if any does."""
    return next((words for words in wordings if len(words) <= room), "")


def _better(wordings: list[str], width: int) -> str:
    """Name the better choice at the end of a row, if there is room. The lines under the list always do."""
    room = width - len(header(width)) - len(_BETTER)
    words = _fitting(wordings, room)
    return _BETTER + words if words else ""


def move_title(move: "Move", room: int) -> str:
    return _fitting(_move_wordings(move), room)


def build_title(step: "BuildStep", room: int) -> str:
    # Two Stats always fit. Four that do not are in the wizard's line above the list.
    return _fitting(_stats_wordings(step.stats), room) or "All four Stats"


def build_outcome(step: "BuildStep", width: int) -> Part:
    better = _better([*_stats_wordings(step.best), "other Stats"], width) if step.is_slip else ""
    return text(_points(step.choice, 7), " " * 7, whole_percent(step.chosen).rjust(7), (better, MUTED))


def build_comment(step: "BuildStep") -> str:
    if not step.is_slip:
        return "This choice of Stats was as good as any."
    chances = f"{whole_percent(step.before)} against {whole_percent(step.chosen)}"
    # A suggested opening is made for this rival's own build, and may do badly against the best.
    given = ", given the best answer" if step.name == "Opening" else ""
    return f"Other Stats were better, at {chances}{given}."


def build_reason(step: "BuildStep") -> str:
    leader, follower = step.duel.order
    techniques = f"{leader.build['technique']} against {follower.build['technique']}"
    if leader.build["technique"] == follower.build["technique"]:
        techniques += " (a tie)"
    first = f"{cell(leader.name, 20).plain.rstrip()} moved first, with Technique {techniques}."
    return f"The best was {stats_in_words(step.best)}.\n{first}" if step.is_slip else first
