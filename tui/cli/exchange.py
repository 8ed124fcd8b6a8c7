"""The commands that bring characters, sheets, logs and homebrew in and out as files."""

import sys
from pathlib import Path

import click

from tui.cli import completion
from tui.cli.parameters import FILE, table_argument


@click.command("import")
@table_argument
@click.argument("file", type=FILE)
@click.option("--bestiary", is_flag=True, help="Put the monsters in your bestiary, not at the table.")
@click.option("--as", "name", metavar="NAME", help="Another name for a character file's character.")
@click.option("--preview", is_flag=True, help="Say how the file would be read, and change nothing.")
@click.option(
    "--column",
    "assigned",
    metavar="HEADING=MEANING",
    multiple=True,
    help="Read a spreadsheet's column another way, as in Life=hp, AC=descending-ac or Page=skip.",
)
@click.option(
    "--adventure", is_flag=True, help="Take Markdown for an adventure, though it is all stat blocks."
)
def import_(
    table: str,
    file: Path,
    bestiary: bool,
    name: str | None,
    preview: bool,
    assigned: tuple[str, ...],
    adventure: bool,
) -> None:
    """Bring in characters, monsters or an adventure from CSV, TOML, JSON or Markdown, as one step."""
    from saves.exchange import adventures, importing, previews
    from tui.cli.headless import follow_homebrew, open_table

    if not all("=" in pair for pair in assigned):
        raise click.UsageError("Give --column a heading and its meaning, as in --column Life=hp.")
    columns = {heading: meaning for heading, _, meaning in (pair.rpartition("=") for pair in assigned)}
    is_for_creatures = bool(bestiary or name or columns)
    if adventure and (is_for_creatures or not adventures.is_adventure(file)):
        raise click.UsageError(
            "--adventure takes a Markdown file, and none of --bestiary, --as and --column."
        )
    session = open_table(table, "runetable import")
    adventure = adventure or (not is_for_creatures and importing.is_adventure(session, file))
    if adventure and preview:
        click.echo(previews.of_adventure(session, file))
        return
    source = None if adventure else importing.read_source(session.game, file, name, columns)
    if source and preview:
        tried = previews.Preview(session, source, bestiary)
        click.echo(tried.words())
        sys.exit(1 if tried.fault else 0)
    with session:
        follow_homebrew(session)
        if source is None:
            click.echo(adventures.import_adventure(session, file).text)
            return
        click.echo(importing.import_source(session, source, bestiary).text)
        if source.suits_bestiary(session.game) and not bestiary:
            click.echo(f"{previews.TOO_MANY} Undo this, and import it with --bestiary.", err=True)


@click.command()
@table_argument
@click.argument("who")
@click.option(
    "--format", "form", type=click.Choice(["toml", "md", "html"], case_sensitive=False), default="toml"
)
def export(table: str, who: str, form: str) -> None:
    """Print a character as TOML to import elsewhere, or their sheet as Markdown or HTML."""
    from engine.core.commands.kinds import Someone
    from saves.exchange.documents import SHEETS
    from tui.cli.headless import open_table

    session = open_table(table, "runetable export")
    scope = session.context().scope(session.table)
    character = Someone().value(who, scope)
    click.echo(SHEETS[form](session, character))


@click.command()
@table_argument
@click.option("--players", is_flag=True, help="Leave out all that the players may not know.")
@click.option("--last", is_flag=True, help="The story of the last evening that was ended.")
@click.option("--evening", type=click.IntRange(1), metavar="N", help="The story of that evening.")
@click.option("--evenings", is_flag=True, help="The story of every evening, oldest first.")
@click.option("--so-far", is_flag=True, help="The story of the evening that has not been ended.")
def recap(table: str, players: bool, last: bool, evening: int | None, evenings: bool, so_far: bool) -> None:
    """Print the log, or the story of an evening, as Markdown."""
    if [last, evening is not None, evenings, so_far].count(True) > 1:
        raise click.UsageError("Give only one of --last, --evening, --evenings and --so-far.")
    from saves.exchange import documents, recaps
    from tui.cli.headless import open_table

    session = open_table(table, "runetable recap")
    if last or evening:
        click.echo(recaps.one_evening(session, evening, players))
    elif evenings:
        click.echo(recaps.every_evening(session, players))
    elif so_far:
        click.echo(recaps.evening_so_far(session, players))
    else:
        click.echo(documents.recap(session, players))


@click.command()
@click.argument("file", type=FILE)
@click.option("--game", metavar="GAME", shell_complete=completion.games, help="If the file does not tell.")
def check(file: Path, game: str | None) -> None:
    """Report every fault of a homebrew file, a pack's folder, a character file or an adventure."""
    from saves.exchange import checks

    faults, summary = checks.check(file, game)
    for line in [*faults, summary]:
        click.echo(line, err=bool(faults))
    sys.exit(1 if faults else 0)
