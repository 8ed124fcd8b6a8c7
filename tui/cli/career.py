"""The command that prints the career."""

import json
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from saves.career.standing import Bout, Standing

_LATEST = 10


def _duel_fields(bout: "Bout") -> dict[str, object]:
    record = bout.record
    return {
        "date": record.day.isoformat(),
        "table": record.table,
        "wizard": record.wizard,
        "rival": bout.rival,
        "result": record.result,
        "rated": not record.unrated,
        "why_unrated": bout.why_unrated or None,
        "rating": bout.after.value,
        "change": bout.change,
        "accuracy": record.accuracy,
    }


def _fields(standing: "Standing") -> dict[str, object]:
    return {
        "rating": standing.rating.value,
        "uncertainty": standing.rating.margin,
        "rated_duels": len(standing.rated),
        "accuracy": standing.accuracy,
        "puzzles_solved": standing.puzzles_solved,
        "lessons_done": standing.lessons_done,
        "rivals_beaten": [rivalry.name for rivalry in standing.rivals if rivalry.beaten],
        "rivals": [rivalry._asdict() for rivalry in standing.rivals],
        "duels": [_duel_fields(bout) for bout in standing.bouts],
    }


def _lines(standing: "Standing") -> list[str]:
    from engine.words import counted, whole_percent

    lines = [f"Rating {standing.rating}, from {counted(len(standing.rated), 'rated duel')}."]
    if standing.accuracy is not None:
        lines.append(f"Accuracy of late: {whole_percent(standing.accuracy)}.")
    puzzles = counted(standing.puzzles_solved, "puzzle")
    lines.append(f"{puzzles} solved, {counted(standing.lessons_done, 'lesson')} done.")
    lines.append(f"{standing.rivals_beaten} of {len(standing.rivals)} rivals beaten:")
    for rival in standing.rivals:
        record = f"{rival.won} won, {rival.drawn} drawn, {rival.lost} lost"
        lines.append(f"  {rival.name} ({rival.rating}): {record}{', beaten' if rival.beaten else ''}")
    if standing.bouts:
        lines.append("Latest duels:")
    for bout in reversed(standing.bouts[-_LATEST:]):
        effect = f"not rated, since {bout.why_unrated}" if bout.why_unrated else f"{bout.change:+}"
        lines.append(f"  {bout.record.day} {bout.record.result} against {bout.rival}: {effect}")
    return lines


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every duel.")
def career(as_json: bool) -> None:
    """Print your rating, accuracy, puzzles, lessons and rivals beaten."""
    from saves.career.standing import standing_of
    from saves.library import profile

    standing = standing_of(profile.load())
    click.echo(json.dumps(_fields(standing), ensure_ascii=False) if as_json else "\n".join(_lines(standing)))
