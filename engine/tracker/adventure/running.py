"""Runs a hook as part of another command, and keeps it within the table."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.commands.grammar import spell, tokens, unquoted
from engine.core.commands.parser import parse_command, verb_of
from engine.core.commands.verb import Answer
from engine.core.context import CheckReached
from engine.core.events import Amended, PackSwitched, Shelved
from engine.core.play import check_for
from engine.core.seating.powers import characters_in
from engine.refusal import Illegal, Malformed
from engine.tracker.adventure.wording import names_party, whole_commands
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant

_OUTSIDE = "it reaches outside this table"
_HISTORY = "it rewrites the table's history"
_SEATS = "the players' seats are for the GM to manage"
_BARRED = {
    "keep": _OUTSIDE,
    "forget": _OUTSIDE,
    "homebrew": _OUTSIDE,
    "update-rules": _OUTSIDE,
    "undo": _HISTORY,
    "redo": _HISTORY,
    "auto": "each of the computer's moves is a command of its own",
    "hook": "one hook never runs another",
    "row-hook": "one hook never runs another",
    "pick": "one hook never runs another",
    "solo": _SEATS,
    **dict.fromkeys(("invite", "uninvite", "grant", "approve", "reject", "ask"), _SEATS),
}


def refuse_if_barred(scene: Scene, command: str) -> None:
    """Refuse a command that no hook may give, whatever the state of the table."""
    name = verb_of(command, scene.table, scene.ctx).name
    words = tokens(command)
    if name == "odds" and len(words) > 1:
        name = unquoted(words[1].raw).strip().lower().partition(" ")[0]
    if name in _BARRED:
        raise Malformed(f"A hook may not use {name}: {_BARRED[name]}.")
    for word in words:
        if word.key in ("dice", "total"):
            raise Malformed(f"A hook may not give {word.key}=: its dice are for the table to roll.")


def run_hook(scene: Scene, command: str, who: Sequence[Combatant] = (), more: str = "") -> Answer | None:
    """Run a hook's command on the scene, with the dice of the command that chose it.

    `who` stands for the one that it leaves unnamed, and `more` is options to add. Return the answer of a
    command that only looks. Raise `Unnamed` if someone must be chosen first.
    """
    refuse_if_barred(scene, command)
    lines = [f"{line} {more}".strip() for line in whole_commands(scene, command, who)]
    if scene.ctx.odds_only and not scene.time_passing:
        check = check_for(lines[0] + (" force=yes" if scene.ctx.force else ""), scene.table, scene.ctx)
        if check:
            raise CheckReached(check)
        return None
    answer = None
    for line in lines:
        answer = _run_line(scene, line)
    return answer


def ask_for_hook(scene: Scene, command: str, who: Sequence[Combatant] = (), more: str = "") -> None:
    """Ask each player for their own part of a hook's roll. Anyone who has no player rolls at once."""
    refuse_if_barred(scene, command)
    if not who and names_party(scene, command):
        who = scene.table.present("party")
    lines = [line for roller in who for line in whole_commands(scene, command, [roller])]
    lines = [f"{line} {more}".strip() for line in lines or whole_commands(scene, command)]
    players = [_player_of(scene, line) for line in lines]
    if not any(players):
        raise Illegal("No player has a seat for that roll, so there is nobody to ask.")
    for player, line in zip(players, lines, strict=True):
        _run_line(scene, f"{spell('ask', player)} {line}" if player else line)


def _player_of(scene: Scene, line: str) -> str:
    """Name the seat that holds whoever acts in a command, if any does."""
    actors = characters_in(parse_command(line, scene.table, scene.ctx).arguments.get("who"))
    seats = scene.table.seats.values()
    return next((seat.name for seat in seats if actors and seat.holds(actors[0].id)), "")


def _run_line(scene: Scene, line: str) -> Answer | None:
    # A hook is the GM's, even when it falls due in a player's command.
    as_gm = replace(scene.ctx, seat=None)
    call = parse_command(line, scene.table, as_gm)
    if call.arguments.get("run"):
        raise Malformed(f"A hook may not give run=yes: {_BARRED['hook']}.")
    for remark in call.remarks:
        scene.ctx.remark(remark)
    ctx = replace(as_gm, force=scene.ctx.force or call.force, typed=call.typed)
    result = call.verb.run(scene.table, ctx, **call.arguments)
    if isinstance(result, Answer):
        return result
    table, events = result
    # Saves act on these only once the whole command has succeeded, so it is not too late.
    if any(isinstance(event, Shelved | PackSwitched) for event in events):
        raise Malformed(f"A hook may not use {call.verb.name}: {_OUTSIDE}.")
    if any(isinstance(event, Amended) for event in events):
        raise Malformed(f"A hook may not use {call.verb.name} in this way: {_HISTORY}.")
    scene.table = table
    scene.events += events
    return None
