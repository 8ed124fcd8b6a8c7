"""`runetable advise`: the duel engine, on JSON lines."""

import json
from typing import Annotated

import click
import msgspec

from content.loader import content_of
from content.network import analyst
from engine.astral.computer.analysis import Adviser
from engine.astral.computer.positions import position
from engine.astral.content import STATS
from engine.astral.game import GAME
from engine.astral.state import Stance
from engine.core.commands.kinds import MAX_NUMBER
from engine.core.text import checked
from engine.refusal import Malformed, Refusal
from tui.cli.headless import input_lines

Points = Annotated[int, msgspec.Meta(ge=0, le=MAX_NUMBER)]
Bonus = Annotated[int, msgspec.Meta(ge=0)]


class _Wizard(msgspec.Struct, forbid_unknown_fields=True):
    armor: Points
    power: Points
    technique: Points
    quickness: Points
    feint: Bonus = 0
    dodge: Bonus = 0


class _Question(msgspec.Struct):
    mover: _Wizard
    foe: _Wizard


def answer(line: str, adviser: Adviser) -> dict[str, object]:
    rules = adviser.analyst.rules
    if not line.strip():
        raise Malformed("The line is empty.")
    try:
        asked = msgspec.json.decode(checked(line), type=_Question)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"That is not a position: {error}") from None
    mover, foe = (
        Stance(
            {stat: getattr(one, stat) for stat in STATS},
            min(one.feint, rules.most_bonus),
            min(one.dodge, rules.most_bonus),
        )
        for one in (asked.mover, asked.foe)
    )
    if not (mover.points and foe.points):
        raise Malformed(f"That duel is over: the {'foe' if mover.points else 'mover'} has no points left.")
    best = adviser.best(position(mover, foe))
    return {"move": best.move.command, "win": round(best.chance, 4)}


def advise() -> int:
    status, adviser = 0, Adviser(analyst(content_of(GAME).rules))
    for line in input_lines():
        try:
            click.echo(json.dumps(answer(line, adviser)))
        except Refusal as refusal:
            status = 1
            click.echo(json.dumps({"error": str(refusal)}))
    return status
