"""The commands that make, list and repair whole tables, and carry them in files."""

from contextlib import suppress
from pathlib import Path

import click

from engine.refusal import Refusal
from tui.cli import completion
from tui.cli.parameters import FILE, table_argument


@click.command()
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
    from saves.store import tables

    listing = tables.create(table, game)
    click.echo(f"Made {listing.name}, a table for {TITLES[listing.game]}.")


@click.command("tables")
def list_tables() -> None:
    """List the tables, most recent first."""
    from saves.store import tables

    for listing in tables.tables():
        click.echo(f"{listing.name}\t{listing.game}\t{listing.fault or listing.summary}")


@click.command()
@table_argument
def recover(table: str) -> None:
    """Copy a damaged table's last good state to a new table."""
    from saves.session import Session
    from saves.store import recovery, tables
    from saves.store.faults import Damaged

    listing = tables.find(table)
    with suppress(Damaged):
        Session(listing, "runetable recover")
        raise Refusal(f"{listing.name} opens as it is, so there is nothing to recover.")
    good = recovery.salvage(listing)
    recovered = recovery.recover(listing)
    click.echo(f"Made {recovered.name}, as things stood after {good}.")


@click.command()
@table_argument
@click.argument("file", type=FILE, required=False)
def pack(table: str, file: Path | None) -> None:
    """Put a whole table, with its history, in one new file."""
    from saves.exchange import bundle
    from saves.store import disk, tables

    listing = tables.find(table)
    if file is None:
        file = disk.unused_path(Path(), disk.slug(listing.name), bundle.SUFFIX)
    if file.exists():
        raise Refusal(f"{file} is there already. Choose another name.")
    with disk.reporting(f"Could not write {file}"):
        disk.replace_file(file, bundle.pack_table(listing))
    click.echo(f"Packed {listing.name} into {file}.")


@click.command()
@click.argument("file", type=FILE)
@click.option("--name", metavar="NAME", help="Another name for the table.")
def unpack(file: Path, name: str | None) -> None:
    """Restore a packed table, as a new one."""
    from saves.exchange import bundle

    listing = bundle.unpack(file, name)
    click.echo(f"Made {listing.name}.")
