"""`runetable advise`: the duel engine, on JSON lines."""

import json
from typing import Annotated

import click
import msgspec

from content.loader import load_content
from content.network import analyst
from engine.astral.computer.adviser import Adviser
from engine.astral.computer.positions import position
from engine.astral.content import Rules, Stat
from engine.astral.game import GAME
from engine.astral.state import Stance
from engine.core.commands.kinds import MAX_NUMBER
from engine.core.text import checked_text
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

    def stance(self, rules: Rules) -> Stance:
        stats: dict[Stat, int] = {
            "armor": self.armor,
            "power": self.power,
            "technique": self.technique,
            "quickness": self.quickness,
        }
        return Stance(stats, min(self.feint, rules.most_bonus), min(self.dodge, rules.most_bonus))


class _Question(msgspec.Struct):
    mover: _Wizard
    foe: _Wizard


def answer(line: str, adviser: Adviser) -> dict[str, object]:
    """Answer one line of JSON with the best move and its chance, or raise `Malformed`."""
    rules = adviser.analyst.rules
    if not line.strip():
        raise Malformed("The line is empty.")
    try:
        asked = msgspec.json.decode(checked_text(line), type=_Question)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Malformed(f"That is not a position: {error}") from None
    mover = asked.mover.stance(rules)
    foe = asked.foe.stance(rules)
    if not mover.points:
        raise Malformed("That duel is over: the mover has no points left.")
    if not foe.points:
        raise Malformed("That duel is over: the foe has no points left.")
    best = adviser.best(position(mover, foe))
    return {"move": best.move.offer.line(GAME.verbs), "win": round(best.chance, 4)}


def advise() -> int:
    """Answer each line of the standard input. Return the exit status, 1 if any line was refused."""
    status = 0
    adviser = Adviser(analyst(load_content(GAME).rules))
    for line in input_lines():
        try:
            click.echo(json.dumps(answer(line, adviser)))
        except Refusal as refusal:
            status = 1
            click.echo(json.dumps({"error": str(refusal)}))
    return status
