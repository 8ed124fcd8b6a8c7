"""The commands that make, list and repair whole tables, and carry them in files."""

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
@click.option("--adventure", is_flag=True, help="Start the game's own adventure, with ready-made heroes.")
def new(table: str, game: str, adventure: bool) -> None:
    """Make a table."""
    from engine.games import TITLES
    from saves.store import tables

    if adventure:
        from saves.library import samples

        sample = samples.adventure_for(game)
        listing = samples.create_sample_table(sample, table)
        click.echo(f"Made {listing.name}, a table for {TITLES[listing.game]}, ready to play {sample.name}.")
        return
    listing = tables.create(table, game)
    click.echo(f"Made {listing.name}, a table for {TITLES[listing.game]}.")


@click.command("tables")
def list_tables() -> None:
    """List the tables, most recent first."""
    from saves.store import tables

    for listing in tables.tables():
        state = str(listing.fault or listing.summary)
        if listing.forked:
            state += " (a conflict copy holds a second history: see runetable recover)"
        click.echo(f"{listing.name}\t{listing.game}\t{state}")


@click.command()
@table_argument
def recover(table: str) -> None:
    """Copy a damaged table's last good state, or each of its histories, to a new table."""
    from saves.session import Session
    from saves.store import recovery, tables
    from saves.store.faults import Damaged

    listing = tables.find(table)
    try:
        Session(listing, "runetable recover")
        listing.refuse_if_flawed()
    except Damaged as damage:
        click.echo(damage, err=True)
    else:
        raise Refusal(f"{listing.name} opens as it is, so there is nothing to recover.")
    for good in recovery.salvage(listing):
        recovered = recovery.recover(listing, good)
        click.echo(f"Made {recovered.name}, as things stood after {good}.")


@click.command()
@table_argument
@click.argument("file", type=FILE, required=False)
def pack(table: str, file: Path | None) -> None:
    """Put a whole table, with its history, in one new file."""
    from saves.exchange import bundle
    from saves.store import disk, tables
    from saves.store.faults import Damaged

    listing = tables.find(table)
    if file is None:
        file = disk.unused_path(Path(), disk.slug(listing.name), bundle.SUFFIX)
    if file.exists():
        raise Refusal(f"{file} is there already. Choose another name.")
    try:
        data = bundle.pack_table(listing)
    except Damaged as damage:
        advice = "Nothing was packed. runetable recover TABLE makes a copy that packs."
        raise Damaged(f"{damage} {advice}") from None
    with disk.reporting(f"Could not write {file}"):
        disk.replace_file(file, data)
    click.echo(f"Packed {listing.name} into {file}.")


@click.command()
@click.argument("file", type=FILE)
@click.option("--name", metavar="NAME", help="Another name for the table.")
@click.option("--recover", "recovering", is_flag=True, help="Restore what is left of a damaged pack.")
def unpack(file: Path, name: str | None, recovering: bool) -> None:
    """Restore a packed table, as a new one."""
    from saves.exchange import bundle
    from saves.store.faults import Damaged

    if recovering and name:
        raise Refusal("--recover names the tables that it makes, so it cannot be used with --name.")
    if recovering:
        for recovered, good in bundle.recover(file):
            click.echo(f"Made {recovered.name}, as things stood after {good}.")
        return
    try:
        listing = bundle.unpack(file, name)
    except Damaged as damage:
        raise Damaged(f"{damage} runetable unpack --recover FILE restores what is left.") from None
    click.echo(f"Made {listing.name}.")
