"""The commands for dice alone, which need no table."""

import json

import click

from tui.cli.parameters import FREE_TEXT


@click.command(context_settings=FREE_TEXT)
@click.argument("expr", nargs=-1, required=True)
def roll(expr: tuple[str, ...]) -> None:
    """Roll dice, such as 2d6+1, 4d6kh3 or d6!."""
    from random import randint

    from engine.dice import rolling, wording
    from engine.dice.expression import parse

    text = " ".join(expr)
    click.echo(wording.told(text, rolling.roll(parse(text), lambda sides: randint(1, sides))))
    if hint := wording.hint_for(text):
        click.echo(hint, err=True)


@click.command(context_settings=FREE_TEXT)
@click.argument("expr", nargs=-1, required=True)
@click.option("--at-least", type=int, metavar="N", help="Also give the chance of this total or more.")
@click.option("--json", "as_json", is_flag=True, help="Give the mean and the chance as exact fractions.")
def odds(expr: tuple[str, ...], at_least: int | None, as_json: bool) -> None:
    """Show the exact odds of some dice."""
    from engine.dice import histogram

    text = " ".join(expr)
    if as_json:
        click.echo(json.dumps(histogram.fields(text, at_least)))
    else:
        click.echo(histogram.report(text, at_least))
