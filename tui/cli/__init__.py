"""The command line. Each command imports what it needs, so that most start without Textual."""

import atexit
import gc
import io
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from engine.refusal import Refusal
from tui.cli import completion

# A dice expression or a command may begin with a minus sign.
_FREE_TEXT = {"ignore_unknown_options": True}
_table = click.argument("table", shell_complete=completion.tables)


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=errors)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # click ends quietly when the reader has gone.
            raise
        except (Refusal, OSError) as fault:
            click.echo(fault, err=True)
            ctx.exit(1)


@click.group(
    cls=_Program, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="runetable", prog_name="runetable")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A game table in your terminal. With no command, it opens the app at the lobby."""
    if ctx.invoked_subcommand is None:
        _start_app(None)


# A last search for garbage would be a tenth of a short command's time.
atexit.register(gc.freeze)


def _start_app(table: str | None, watching: bool = False) -> None:
    # Starting makes many objects and no garbage. The app turns this on again after its first frame.
    gc.disable()
    from tui.cli.headless import opened

    session = None if table is None else opened(table, "the Runetable app")
    if session and not watching:
        session.claim()
    if not (os.isatty(0) and os.isatty(1)):
        raise Refusal("The app needs a terminal. Scripts can use runetable do.")
    # Textual waits 100 ms by default to tell Escape from the start of a key sequence.
    os.environ.setdefault("ESCDELAY", "10")
    from tui.app import Runetable

    app = Runetable(session, watching)
    app.run()
    sys.exit(app.return_code)


@main.command("open")
@_table
def open_(table: str) -> None:
    """Open the app at a table."""
    _start_app(table)


@main.command()
@_table
def watch(table: str) -> None:
    """Show the players' view of a table, following it live."""
    _start_app(table, watching=True)


@main.command()
@click.argument("table")
@click.option(
    "--game",
    required=True,
    metavar="GAME",
    shell_complete=completion.games,
    help="astral, wrm, empress or generic",
)
def new(table: str, game: str) -> None:
    """Make a table."""
    from engine.games import TITLES
    from saves.store import tables as shelf

    made = shelf.create(table, game)
    click.echo(f"Made {made.name}, a table for {TITLES[made.game]}.")


@main.command(context_settings=_FREE_TEXT)
@_table
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
@click.option("--json", "as_json", is_flag=True, help="Answer each command with a line of JSON.")
def do(table: str, command: tuple[str, ...], as_json: bool) -> None:
    """Run one command, or one for each line of standard input. The command "help" lists them."""
    from tui.cli.headless import run_commands

    sys.exit(run_commands(table, command, as_json))


_FILE = click.Path(path_type=Path)


@main.command("import")
@_table
@click.argument("file", type=_FILE)
@click.option("--bestiary", is_flag=True, help="Put the monsters in your bestiary, not at the table.")
@click.option("--as", "name", metavar="NAME", help="Another name for a character file's character.")
def import_(table: str, file: Path, bestiary: bool, name: str | None) -> None:
    """Bring in characters or monsters from TOML or CSV, as one step."""
    from saves.exchange.importing import import_file
    from tui.cli.headless import follow_homebrew, opened

    with opened(table, "runetable import") as session:
        follow_homebrew(session)
        click.echo(import_file(session, file, bestiary, name).text)


@main.command()
@_table
@click.argument("who")
@click.option(
    "--format", "form", type=click.Choice(["toml", "md", "html"], case_sensitive=False), default="toml"
)
def export(table: str, who: str, form: str) -> None:
    """Print a character as TOML to import elsewhere, or their sheet as Markdown or HTML."""
    from engine.core.commands.kinds import Someone
    from saves.exchange.documents import SHEETS
    from tui.cli.headless import opened

    session = opened(table, "runetable export")
    click.echo(SHEETS[form](session, Someone().value(who, session.context().scope(session.table))))


@main.command()
@_table
@click.option("--players", is_flag=True, help="Leave out all that the players may not know.")
def recap(table: str, players: bool) -> None:
    """Print the log as Markdown."""
    from saves.exchange import documents
    from tui.cli.headless import opened

    click.echo(documents.recap(opened(table, "runetable recap"), players))


@main.command()
@_table
@click.argument("file", type=_FILE, required=False)
def pack(table: str, file: Path | None) -> None:
    """Put a whole table, with its history, in one new file."""
    from saves.exchange import bundle
    from saves.store import disk
    from saves.store import tables as shelf

    listing = shelf.find(table)
    file = file or disk.unused_path(Path(), disk.slug(listing.name), bundle.SUFFIX)
    if file.exists():
        raise Refusal(f"{file} is there already. Choose another name.")
    with disk.reporting(f"Could not write {file}"):
        disk.replace_file(file, bundle.packed(listing))
    click.echo(f"Packed {listing.name} into {file}.")


@main.command()
@click.argument("file", type=_FILE)
@click.option("--name", metavar="NAME", help="Another name for the table.")
def unpack(file: Path, name: str | None) -> None:
    """Restore a packed table, as a new one."""
    from saves.exchange import bundle

    click.echo(f"Made {bundle.unpack(file, name).name}.")


@main.command()
@click.argument("file", type=_FILE)
@click.option(
    "--game", metavar="GAME", shell_complete=completion.games, help="If the file is not in a game's folder."
)
def check(file: Path, game: str | None) -> None:
    """Report every fault of a homebrew file, a pack's folder or a character file."""
    from saves.exchange import checks

    faults, summary = checks.check(file, game)
    click.echo("\n".join([*map(str, faults), summary]), err=bool(faults))
    sys.exit(bool(faults))


@main.command()
@_table
@click.argument("encounter", required=False)
@click.option("--fights", type=click.IntRange(1, 100_000), default=1_000, show_default=True)
@click.option("--seed", type=int, help="For the same fights again.")
@click.option("--json", "as_json", is_flag=True, help="Give the counts as JSON.")
def forecast(table: str, encounter: str | None, fights: int, seed: int | None, as_json: bool) -> None:
    """Play a prepared encounter, or the fight at the table, many times. The table is not touched."""
    from engine.tracker.forecast.tally import fields, report
    from saves.forecast.pool import Forecast
    from tui.cli.headless import opened

    with Forecast(opened(table, "runetable forecast"), encounter, fights=fights, seed=seed) as running:
        tally = running.wait()
    click.echo(json.dumps(fields(tally, running.trial)) if as_json else report(tally, running.trial))


@main.command()
def advise() -> None:
    """Answer each duel position on standard input, a line of JSON, with the best move."""
    from tui.cli.advise import advise

    sys.exit(advise())


@main.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion_(shell: str) -> None:
    """Print what a shell needs to complete commands and table names.

    In bash or zsh, start with: eval "$(runetable completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(main, {}, "runetable", "_RUNETABLE_COMPLETE", f"{shell}_source")


@main.command()
def tables() -> None:
    """List the tables, most recent first."""
    from saves.store import tables as shelf

    for listing in shelf.tables():
        click.echo(f"{listing.name}\t{listing.game}\t{listing.fault or listing.summary}")


@main.command()
@_table
def recover(table: str) -> None:
    """Copy a damaged table's last good state to a new table."""
    from saves.session import Session
    from saves.store import recovery
    from saves.store import tables as shelf
    from saves.store.faults import Damaged

    listing = shelf.find(table)
    with suppress(Damaged):
        Session(listing, "runetable recover")
        raise Refusal(f"{listing.name} opens as it is, so there is nothing to recover.")
    good = recovery.salvage(listing)
    click.echo(f"Made {recovery.recover(listing).name}, as things stood after {good}.")


@main.command(context_settings=_FREE_TEXT)
@click.argument("expr", nargs=-1, required=True)
def roll(expr: tuple[str, ...]) -> None:
    """Roll dice, such as 2d6+1, 4d6kh3 or d6!."""
    from random import randint

    from engine.dice import rolling
    from engine.dice.expression import parse

    click.echo(rolling.roll(parse(" ".join(expr)), lambda sides: randint(1, sides)))


@main.command(context_settings=_FREE_TEXT)
@click.argument("expr", nargs=-1, required=True)
@click.option("--at-least", type=int, metavar="N", help="Also give the chance of this total or more.")
@click.option("--json", "as_json", is_flag=True, help="Give the mean and the chance as exact fractions.")
def odds(expr: tuple[str, ...], at_least: int | None, as_json: bool) -> None:
    """Show the exact odds of some dice."""
    from engine.dice import histogram

    text = " ".join(expr)
    click.echo(json.dumps(histogram.fields(text, at_least)) if as_json else histogram.report(text, at_least))
