"""The commands that play at a table: in the app, from a script, or by the computer."""

import json
import sys

import click

from tui.cli.parameters import FREE_TEXT, table_argument
from tui.start import start_app


@click.command("open")
@table_argument
def open_app(table: str) -> None:
    """Open the app at a table."""
    start_app(table)


@click.command()
@table_argument
def watch(table: str) -> None:
    """Show the players' view of a table, following it live."""
    start_app(table, watching=True)


@click.command(context_settings=FREE_TEXT)
@table_argument
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
@click.option("--json", "as_json", is_flag=True, help="Answer each command with a line of JSON.")
@click.option("--seat", metavar="NAME", help="Act with the powers and knowledge of that player's seat.")
def do(table: str, command: tuple[str, ...], as_json: bool, seat: str | None) -> None:
    """Run one command, or one for each line of standard input. The command "help" lists them."""
    from tui.cli.headless import run_commands

    sys.exit(run_commands(table, command, as_json, seat))


@click.command()
@table_argument
@click.argument("encounter", required=False)
@click.option("--place", metavar="PLACE", help="Play the fight at this place of the adventure.")
@click.option("--fights", type=click.IntRange(1, 100_000), default=1_000, show_default=True)
@click.option("--seed", type=int, help="For the same fights again.")
@click.option("--json", "as_json", is_flag=True, help="Give the counts as JSON.")
def forecast(
    table: str, encounter: str | None, place: str | None, fights: int, seed: int | None, as_json: bool
) -> None:
    """Play a prepared encounter, or the fight at the table, many times. The table is not touched."""
    from engine.tracker.forecast.tally import fields, report
    from saves.forecast.pool import Forecast
    from tui.cli.headless import open_table

    if encounter and place:
        raise click.UsageError("Give an encounter or --place, not both.")
    session = open_table(table, "runetable forecast")
    with Forecast(session, encounter, fights=fights, seed=seed, place=place) as running:
        tally = running.wait()
    if as_json:
        click.echo(json.dumps(fields(tally, running.trial)))
    else:
        click.echo(report(tally, running.trial))


@click.command()
def advise() -> None:
    """Answer each duel position on standard input, a line of JSON, with the best move."""
    from tui.cli.advise import advise

    sys.exit(advise())
