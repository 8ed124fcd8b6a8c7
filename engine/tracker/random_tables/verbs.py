"""The verbs of random tables."""

from typing import Annotated

from engine.core.commands.grammar import tokens
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.verb import Answer
from engine.refusal import Illegal, Unknown
from engine.tracker.adventure.running import run_hook
from engine.tracker.arguments import Crowd, RandomTableName
from engine.tracker.random_tables import rolling
from engine.tracker.random_tables.catalogue import Catalogue, Entry
from engine.tracker.random_tables.checking import entry_faults
from engine.tracker.random_tables.faults import row_chances
from engine.tracker.random_tables.result import pieces_of, written
from engine.tracker.random_tables.table import RandomTable
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant
from engine.words import counted, whole_percent

verb = SceneVerbs()

MAX_HOOKS_RUN = 100
_HOW_TO_RUN = "row-hook runs the next hook that is waiting."


@verb("Roll on a random table")
def roll_on(
    scene: Scene,
    table: Annotated[str, RandomTableName(takes_rest=True), "Random table"],
    *,
    mod: Annotated[int, Whole(), "Modifier"] = 0,
    secret: Annotated[bool, YesNo(), "For the GM alone"] = True,
    run: Annotated[bool, YesNo(), "Run the row's hooks at once"] = False,
) -> None:
    """Roll on a table of the adventure, your library or the house. Dice and links to tables in the row are
    rolled too. Its hooks are offered, or run with run=yes.
    """
    catalogue = Catalogue.at(scene.table, scene.ctx)
    scene.alter(row_hooks=())
    rolling.roll_on(scene, catalogue, catalogue.find(table), mod, secret)
    if run:
        _run_all(scene)
    elif scene.table.row_hooks and not scene.ctx.attended:
        scene.ctx.remark(_HOW_TO_RUN)


def _run_all(scene: Scene) -> None:
    for _ in range(MAX_HOOKS_RUN):
        if scene.table.row_hooks:
            answer = _run(scene, 1, [])
            if answer:
                scene.ctx.remark(answer.text)
    if scene.table.row_hooks:
        raise Illegal(f"One roll may run at most {MAX_HOOKS_RUN} hooks.")
    if _HOW_TO_RUN in scene.ctx.remarks:
        scene.ctx.remarks.remove(_HOW_TO_RUN)


def _run(scene: Scene, number: int, who: list[Combatant]) -> Answer | None:
    """Run a waiting hook. If it rolls on a table, that row's hooks then wait before the others."""
    waiting = list(scene.table.row_hooks)
    command = waiting.pop(number - 1).command
    if command.lower().startswith("roll-on "):
        # Hooks that ran by themselves would escape the count.
        command = " ".join(command[word.start : word.end] for word in tokens(command) if word.key != "run")
    scene.alter(row_hooks=())
    answer = run_hook(scene, command, who)
    scene.alter(row_hooks=(*scene.table.row_hooks, *waiting)[: rolling.MAX_WAITING])
    return answer


@verb("Run a hook of the row just rolled")
def row_hook(
    scene: Scene,
    number: Annotated[int, Whole(1), "Which hook"] = 1,
    *,
    who: Annotated[list[Combatant] | None, Crowd(), "Who"] = None,
) -> Answer | None:
    """Run one of the hooks that a roll on a random table has left waiting. Each runs once."""
    count = len(scene.table.row_hooks)
    if not count:
        raise Illegal("No roll on a random table has left a hook waiting.")
    if number > count:
        raise Unknown(f"The roll has left only {counted(count, 'hook')} waiting.")
    return _run(scene, number, who or [])


@verb("List the random tables")
def random_tables(
    scene: Scene, table: Annotated[str | None, RandomTableName(takes_rest=True), "Random table"] = None
) -> Answer:
    """List the random tables, or show one with the chance of each row."""
    catalogue = Catalogue.at(scene.table, scene.ctx)
    if table is not None:
        return _one_table(catalogue, catalogue.find(table))
    tables = [entry.table for entry in catalogue.entries]
    lines = [f"{listed.name} ({listed.dice}), from {_origin(listed)}" for listed in tables]
    lines += [f"Could not be read: {fault}" for fault in catalogue.unreadable]
    fields = [{"name": listed.name, "dice": listed.dice, "source": _origin(listed)} for listed in tables]
    return Answer("\n".join(lines), {"tables": fields})


def _origin(table: RandomTable) -> str:
    return table.source or "adventure"


def _one_table(catalogue: Catalogue, entry: Entry) -> Answer:
    table = entry.table
    chances = row_chances(table)
    lines = [f"{table.name} ({table.dice}), from {_origin(table)}"]
    rows = []
    for row in table.rows:
        chance = chances.get(row)
        result = written(pieces_of(row.text, catalogue.verbs))
        lines.append(f"{row.label:>7} {whole_percent(chance):>4}  {result}")
        rows.append({"range": row.label, "chance": None if chance is None else str(chance), "result": result})
    lines += [f"Line {fault.line:,}: {fault.text}" for fault in entry_faults(catalogue, entry)]
    return Answer("\n".join(lines), {"rows": rows})
