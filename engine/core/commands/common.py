"""The verbs of every game."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any

from engine.core import homebrew
from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import Command, DiceExpression, Name, OneOf, Prose, Someone, VerbName, Whole
from engine.core.commands.parser import ANY_COMMAND, verb_of
from engine.core.commands.verb import Answer, Argument, Outcome, Step, Verb, Verbs
from engine.core.context import Context
from engine.core.events import DiceRolled, Event, Noted, OptionSet, RulesTakenUp
from engine.core.history import narrate
from engine.core.play import weigh
from engine.core.reference import articles, search
from engine.core.table import Character, T
from engine.dice import histogram
from engine.dice.expression import Expression
from engine.dice.source import Die
from engine.refusal import Illegal, Malformed
from engine.words import listed

verb = Verbs()

Who = Annotated[Character, Someone(), "Who"]


@verb("Roll dice")
def roll(
    table: T, ctx: Context, expr: Annotated[Expression, DiceExpression(), "Dice"], *, secret: Secret = False
) -> Outcome[T]:
    """Roll a dice expression, such as 2d6+1, 4d6kh3 or d6!, into the log."""
    rolled = ctx.dice.throw(expr, Die(0))
    return table, [DiceRolled(rolled.working, rolled.total, secret=secret)]


@verb("Write a note")
def note(
    table: T, ctx: Context, text: Annotated[str, Prose(), "Note"], *, secret: Secret = False
) -> Outcome[T]:
    """Write a line in the log."""
    return table, [Noted(text, secret=secret)]


@verb("Show the odds")
def odds(
    table: T,
    ctx: Context,
    command: Annotated[str, Command(), "Command or dice"],
    *,
    at_least: Annotated[int | None, Whole(), "Total wanted, for dice"] = None,
) -> Answer:
    """The exact chance that a command succeeds, or the histogram of some dice. Changes nothing."""
    first, _, rest = command.strip().partition(" ")
    if first.lower() == "roll":
        command = " ".join(word for word in rest.split() if "=" not in word)
    if first.lower() == "roll" or not first.replace("-", "").isalpha():
        return Answer(
            histogram.report(command, at_least, width=70), dict(histogram.fields(command, at_least))
        )
    inner = verb_of(command, table, ctx)
    if at_least is not None or inner.only_looks or inner.run in (undo, redo):
        raise Malformed("odds takes a command that acts, or dice with at-least=N.")
    check = weigh(command, table, ctx)
    if check is None:
        return Answer("That makes no check, so it cannot fail.", {"chance": "1"})
    return Answer(f"{histogram.exactly(check.chance)}: {check}", {"chance": str(check.chance)})


@verb("Show the table as text")
def show(
    table: T, ctx: Context, view: Annotated[str, OneOf("view", ("all", "players")), "Whose view"] = "all"
) -> Answer:
    """The whole table, or only what players may know."""
    players = view == "players"
    state = {"game": ctx.game.id, **ctx.game.state(table, ctx, players)}
    return Answer(ctx.game.describe(table, ctx, players), {"state": state})


@verb("Read the log")
def log(table: T, ctx: Context, count: Annotated[int, Whole(1, 10_000), "Entries"] = 100) -> Answer:
    """The latest entries of the log, each under its command."""
    entries = reversed(list(islice(ctx.past.standing(), count)))
    return Answer(
        "\n".join(f"> {one.command}\n{narrate(one.events)}" for one in entries) or "The log is empty."
    )


@verb("Look up a rule")
def rules(table: T, ctx: Context, words: Annotated[str, Prose(), "What to look for"]) -> Answer:
    """Search the game's rules, rulings and content."""
    found = search(articles(ctx.game, ctx.content), words)
    return Answer(
        "\n\n".join(f"{one.title} ({one.kind})\n{one.text}" for one in found[:10]) or "Nothing matches."
    )


@verb("Undo")
def undo(table: T, ctx: Context) -> Step:
    """Take back the last command, also after a restart."""
    return "undo"


@verb("Redo")
def redo(table: T, ctx: Context) -> Step:
    """Put back the last command undone, with the dice that it had."""
    return "redo"


@verb("Rename someone")
def rename(table: T, ctx: Context, who: Who, name: Annotated[str, Name(), "New name"]) -> Outcome[T]:
    """Give someone another name."""
    table.check_name_free(name, who.id)
    return ctx.game.rename(table, who, name, ctx)


@verb("Take up new rule data")
def update_rules(table: T, ctx: Context) -> Outcome[T]:
    """Replace this table's own copy of the rule data with the installed one."""
    updated = ctx.game.take_up(table, ctx.content)
    if updated == table:
        raise Illegal("This table already plays by the installed rule data.")
    return updated, [RulesTakenUp()]


@verb("List the commands", name="help")
def help_(table: T, ctx: Context, verb: Annotated[Verb | None, VerbName(), "Command"] = None) -> Answer:
    """List this game's commands, or explain one."""
    if verb is None:
        lines = [f"{one.name:<13} {one.title}" for one in ctx.game.verbs.values()]
        extra = [f"Any command takes {one.usage}: {one.label}." for one in ANY_COMMAND.values()]
        return Answer("\n".join([*lines, "", "help VERB explains one.", *extra]))
    labels = [f"  {one.usage}: {one.label}" for one in verb.arguments]
    return Answer(
        "\n".join([verb.usage, verb.help, *labels, *([f"Rulings: {verb.rule}"] if verb.rule else [])])
    )


def common_verbs(settable: Sequence[Argument], options: Sequence[Argument]) -> list[Verb]:
    """With `set` and `option`, whose arguments each game supplies."""
    fitted = Verbs()

    @fitted("Overrule a number", more=settable)
    def set_(table: T, ctx: Context, who: Who, **fields: Any) -> Outcome[T]:
        """Overrule stored values. The log says so."""
        if not fields:
            raise Malformed(f"Give a value for {listed((one.key + '=' for one in settable), 'or')}.")
        events: list[Event] = []
        for field in settable:
            if field.name in fields:
                table, made = ctx.game.overrule(
                    table, table.characters[who.id], field.name, fields[field.name], ctx
                )
                events += made
        return table, events

    @fitted("Optional rules", more=options)
    def option(table: T, ctx: Context, **switches: bool) -> Outcome[T]:
        """Turn this table's optional rules on or off."""
        if not switches:
            names = listed((f"{one.key}=yes" for one in options), "or")
            raise Malformed(f"Give {names}." if options else f"{ctx.game.title} has no optional rules.")
        chosen = {one.key: switches[one.name] for one in options if one.name in switches}
        on = {key: True for key, value in (table.options | chosen).items() if value}
        return table.but(options=on), [OptionSet(key, value) for key, value in chosen.items()]

    return [*verb.declared, *homebrew.verb.declared, *fitted.declared]
