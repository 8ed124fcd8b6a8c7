"""`runetable serve`: shares a table, with no screen."""

import click

from tui.cli.parameters import table_argument

_PORT = click.IntRange(0, 65_535)


@click.command()
@table_argument
@click.option("--bind", metavar="ADDRESS", help="Listen on this address alone, and not on every network.")
@click.option("--port", type=_PORT, metavar="N", help="The port for browsers. 0 takes a free one.")
@click.option("--ssh-port", type=_PORT, metavar="N", help="The port for SSH. 0 takes a free one.")
@click.option("--public", metavar="ADDRESS", help="The name by which distant guests reach this machine.")
@click.option("--revoke", metavar="SEAT", multiple=True, help="Give this seat, or spectator, a new token.")
@click.option("--json", "as_json", is_flag=True, help="Give the invitations as one line of JSON.")
def serve(
    table: str,
    bind: str | None,
    port: int | None,
    ssh_port: int | None,
    public: str | None,
    revoke: tuple[str, ...],
    as_json: bool,
) -> None:
    """Share a table with its seats' phones and terminals, until ctrl+c."""
    from tui.cli.headless import open_table
    from tui.serve.console import share
    from tui.serve.status import Options

    with open_table(table, "runetable serve") as session:
        share(session, Options(bind, port, ssh_port, public), revoke, as_json)
