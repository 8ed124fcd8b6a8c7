"""The command line.

Each command imports what it needs only when it runs, so that most start without Textual.
A command's docstring is its help.
"""

import click

from engine.refusal import Refusal
from tui.cli import career, completion, dice, exchange, play, serve, tables
from tui.start import prepare_process, start_app

COMMANDS = [
    play.open_app,
    play.watch,
    play.do,
    serve.serve,
    play.forecast,
    play.advise,
    career.career,
    tables.new,
    tables.list_tables,
    tables.recover,
    tables.pack,
    tables.unpack,
    exchange.import_,
    exchange.export,
    exchange.recap,
    exchange.check,
    dice.roll,
    dice.odds,
]


class _Program(click.Group):
    """Writes UTF-8 whatever the locale, and reports a refusal in one line with no traceback."""

    def __call__(self, *arguments: object, **options: object) -> object:
        # On Windows click would replace the * of "roll 2 * 3" with the names of files.
        return super().__call__(*arguments, windows_expand_args=False, **options)

    def invoke(self, ctx: click.Context) -> object:
        prepare_process()
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # click ends quietly when the reader has gone.
            raise
        except (Refusal, OSError) as fault:
            click.echo(fault, err=True)
            ctx.exit(1)


@click.group(
    cls=_Program,
    commands=COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="runetable", prog_name="runetable")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A game table in your terminal. With no command, it opens the app at the lobby."""
    if ctx.invoked_subcommand is None:
        start_app(None)


@main.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def print_completion(shell: str) -> None:
    """Print what a shell needs to complete commands and table names.

    In bash or zsh, start with: eval "$(runetable completion bash)"
    """
    click.echo(completion.script(main, shell))
