"""Works out the computer's moves without storing them: one for `Autopilot`, or a whole run for `auto`.

Each move is a real command, with an entry of its own that is marked as the computer's.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from engine.core.context import Context
from engine.core.game import Game
from engine.core.play import Played, play
from engine.core.seating.carrying import RewoundPast
from engine.core.table import Table
from engine.dice.source import DieWanted, Face, Given, Misfit
from engine.refusal import Illegal, Refusal
from engine.words import counted

MOST_MOVES = 2_000
"""The most moves that the computer makes with nobody else doing anything."""
IDLE_MOVES_EACH = 60
"""For each character at the table, how many moves in a row may get nowhere: about 30 rounds."""


class Move(NamedTuple):
    """One of the computer's commands, and what came of it."""

    line: str
    played: Played[Any]
    faces_taken: int
    """How far down the list of given faces it came."""


class Patience:
    """Counts the computer's moves in a row, so that a fight that cannot end is not played for ever."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._moves = 0
        self._idle_moves = 0
        self.spent = ""
        """Why the computer should stop, once it should."""

    def count(self, before: Table, after: Table) -> None:
        self._moves += 1
        self._idle_moves = 0 if self._game.has_progressed(before, after) else self._idle_moves + 1
        if self._idle_moves >= IDLE_MOVES_EACH * len(after.characters):
            self.spent = f"Nobody has been hurt in {self._idle_moves:,} moves, so the computer stops."
        elif self._moves >= MOST_MOVES:
            self.spent = f"The computer stops after {self._moves:,} moves in a row."


def try_move(game: Game, line: str, table: Table, ctx: Context) -> Move:
    """Play a line as the computer's, without storing it. If the rules refuse it, the turn is passed.

    Raise the `Refusal` if the game has no way to pass, or the fault is with faces that were typed.
    """
    try:
        return _played(line, table, ctx)
    except Misfit:
        raise
    except Refusal as refusal:
        fault = f"The computer's move, {line}, was refused: {refusal}"
    if game.passing_command in ("", line):
        raise Illegal(fault)
    move = _played(game.passing_command, table, ctx)
    return move._replace(played=structs.replace(move.played, remarks=(*move.played.remarks, fault)))


def _played(line: str, table: Table, ctx: Context) -> Move:
    dice = ctx.dice.given(ctx.dice.listed)
    # Any faces that are left over are for later moves.
    dice.allow_unused_faces()
    played = play(line, table, replace(ctx, dice=dice))
    if not isinstance(played, Played):
        raise Illegal("It is no move.")
    return Move(line, structs.replace(played, by_computer=True), dice.used)


class Run(NamedTuple):
    """The moves that one `auto` comes to, and a sentence that says why they end there."""

    moves: list[Move]
    stopped: str

    def words(self) -> str:
        if not self.moves:
            return f"The computer has nothing to do. {self.stopped}"
        told = [move.played.words() for move in self.moves]
        stopped = self.stopped
        for line in filter(None, told[-1].splitlines()):
            # The last move may have said whose turn it is.
            stopped = stopped.removeprefix(f"It is {line}").lstrip()
        return "\n".join([*told, stopped]).rstrip()

    def fields(self) -> dict[str, object]:
        moves = [
            {"command": move.line, "text": move.played.words(), **move.played.fields()} for move in self.moves
        ]
        return {"moves": moves, "stopped": self.stopped}


def play_out(game: Game, table: Table, ctx: Context, faces: Given) -> Run:
    """Work out the computer's moves until a person must decide or the fight is over. Nothing is stored.

    To ask for them is to let any earlier roll stand. The moves take `faces` in order.
    Raise a `Refusal` if the faces do not fit, or if the very first move is refused.
    """
    head = next(ctx.past.standing(), None)
    past = RewoundPast(ctx.past, table, head.number if head else 0, ctx.past.next_number)
    ctx = replace(ctx, past=past)
    patience = Patience(game)
    moves: list[Move] = []
    left = faces
    while True:
        turn = game.computer_turn(table, ctx)
        if turn.idle or patience.spent:
            stopped = f"{turn.idle or patience.spent} {turn.decision}".strip()
            break
        if moves and turn.decision:
            stopped = f"{turn.decision} auto again lets it stand."
            break
        line = game.computer_command(table, ctx)
        assert line
        try:
            move = try_move(game, line, table, replace(ctx, dice=ctx.dice.given(left)))
        except DieWanted as wanted:
            raise DieWanted(wanted.die, (*_faces_of(moves), *wanted.so_far)) from None
        except Refusal as refusal:
            if not moves or isinstance(refusal, Misfit):
                raise
            stopped = str(refusal)
            break
        moves.append(move)
        played = move.played
        past.add(played.as_entry(past.next_number, move.line), table)
        patience.count(table, played.table)
        table = played.table
        left = Given(left.faces[move.faces_taken :], left.then)
    if left.faces:
        taken = counted(len(faces.faces) - len(left.faces), "die", "dice")
        raise Misfit(f"Too many dice: the computer's moves roll {taken}. {stopped}")
    return Run(moves, stopped)


def _faces_of(moves: list[Move]) -> list[Face]:
    return [face for move in moves for face in move.played.faces]
