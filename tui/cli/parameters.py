"""Arguments and settings that several commands share."""

from pathlib import Path

import click

from tui.cli import completion

FILE = click.Path(path_type=Path)

FREE_TEXT = {"ignore_unknown_options": True}
"""For a command that takes dice or a table's command, either of which may begin with a minus sign."""

table_argument = click.argument("table", shell_complete=completion.tables)
