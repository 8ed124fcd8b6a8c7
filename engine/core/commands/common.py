"""The verbs of every game."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Annotated

from engine.core import homebrew
from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import Command, DiceAsTyped, Name, OneOf, Prose, Someone, VerbName, Whole
from engine.core.commands.parser import ANY_COMMAND, parse_command, verb_of
from engine.core.commands.power import Power
from engine.core.commands.verb import Answer, Argument, Outcome, UndoOrRedo, Verb, Verbs
from engine.core.computer import Handover
from engine.core.context import Context
from engine.core.events import DiceRolled, Event, Noted, OptionSet, RulesTakenUp
from engine.core.history import narrate
from engine.core.knowledge import queries
from engine.core.knowledge.sealed import as_known
from engine.core.play import check_for
from engine.core.reference import articles, search
from engine.core.seating import invitations, requests, talk
from engine.core.seating.powers import may_use
from engine.core.seating.undoing import plan_undo
from engine.core.table import Character, Table
from engine.dice import histogram
from engine.dice.expression import parse
from engine.dice.source import Die
from engine.dice.syntax.pasted import take_apart
from engine.dice.wording import hint_for, reading_of
from engine.refusal import Illegal, Malformed
from engine.words import listed

verb = Verbs()

MAX_ARTICLES = 10

_OPTION = re.compile(r"(?!df)[a-z_-]+=", re.IGNORECASE)
_DICE_WITH_NO_DIGIT = re.compile("(-?df)+|floor|ceil", re.IGNORECASE)

Who = Annotated[Character, Someone(), "Who"]


@verb("Roll dice", seats=Power(never_waits=True))
def roll(
    table: Table,
    ctx: Context,
    expr: Annotated[str, DiceAsTyped(), "Dice"],
    *,
    secret: Secret = False,
) -> Outcome:
    """Roll a dice expression, such as 2d6+1, 4d6kh3 or d6!, into the log."""
    rolled = ctx.dice.throw(parse(expr), Die(0))
    if hint := hint_for(expr):
        ctx.remark(hint)
    by = ctx.seat.name if ctx.seat else ""
    return table, [
        DiceRolled(rolled.working, rolled.total, by, take_apart(expr).note, reading_of(expr), secret=secret)
    ]


@verb("Write a note")
def note(
    table: Table, ctx: Context, text: Annotated[str, Prose(), "Note"], *, secret: Secret = False
) -> Outcome:
    """Write a line in the log."""
    return table, [Noted(text, secret=secret)]


@verb("Show the odds", seats=Power(options=("at-least",)))
def odds(
    table: Table,
    ctx: Context,
    command: Annotated[str, Command(), "Command or dice"],
    *,
    at_least: Annotated[int | None, Whole(), "Total wanted, for dice"] = None,
) -> Answer:
    """The exact chance that a command succeeds, or the histogram of some dice. Changes nothing."""
    first, _, rest = command.strip().partition(" ")
    if first.lower() == "roll":
        options = [word for word in rest.split() if _OPTION.match(word)]
        if options:
            ctx.remark(f"{listed(options)} had no effect: these are the odds of the dice alone.")
        return _odds_of_dice(" ".join(word for word in rest.split() if word not in options), at_least)
    if not first.replace("-", "").isalpha() or _DICE_WITH_NO_DIGIT.fullmatch(first):
        return _odds_of_dice(command, at_least)

    if at_least is None and (answer := ctx.game.own_odds(table, ctx, command)):
        return answer
    table, ctx = as_known(table, ctx)
    inner = verb_of(command, table, ctx)
    if at_least is not None or inner.only_looks or inner.run in (undo, redo, auto):
        raise Malformed("odds takes a command that acts, or dice with at-least=N.")
    check = check_for(command, table, ctx)
    call = parse_command(command, table, ctx)
    if ctx.seat and (names := queries.unknown_in(call, table, ctx)):
        return queries.odds_against_unknown(names, check)
    for remark in call.remarks:
        ctx.remark(remark)
    if call.faces:
        ctx.remark("The dice given had no effect: these are the odds before any is rolled.")
    if check is None:
        return Answer("That makes no check, so it cannot fail.", {"chance": "1"})
    return Answer(f"{histogram.exact_percent(check.chance)}: {check}", {"chance": str(check.chance)})


def _odds_of_dice(dice: str, at_least: int | None) -> Answer:
    return Answer(histogram.report(dice, at_least, width=70), dict(histogram.fields(dice, at_least)))


@verb("Show the table as text", seats=Power())
def show(
    table: Table, ctx: Context, view: Annotated[str, OneOf("view", ("all", "players")), "Whose view"] = "all"
) -> Answer:
    """Show the whole table, or with players, only what they may know. A seat also gets its own sheets."""
    for_players = view == "players" or ctx.seat is not None
    state = {"game": ctx.game.id, **ctx.game.state(table, ctx, for_players)}
    return Answer(ctx.game.describe(table, ctx, for_players), {"state": state})


@verb("Read the log", seats=Power())
def log(table: Table, ctx: Context, count: Annotated[int, Whole(1, 10_000), "Entries"] = 100) -> Answer:
    """The latest entries of the log, each under its command."""
    if ctx.seat:
        return queries.log_for(table, ctx, ctx.seat, count)
    newest_first = list(islice(ctx.past.standing(), count))
    paragraphs = [f"> {entry.signed_command}\n{narrate(entry.events)}" for entry in reversed(newest_first)]
    return Answer("\n".join(paragraphs) or "The log is empty.")


@verb("Look up a rule", seats=Power())
def rules(table: Table, ctx: Context, words: Annotated[str, Prose(), "What to look for"]) -> Answer:
    """Search the game's rules, rulings and content."""
    book = articles(ctx.game, ctx.content)
    if ctx.seat:
        book = [article for article in book if article.file not in ctx.game.secret_files]
    found = search(book, words)
    paragraphs = [f"{article.title} ({article.kind})\n{article.text}" for article in found[:MAX_ARTICLES]]
    return Answer("\n\n".join(paragraphs) or "Nothing matches.")


def _own_last_act(table: Table, ctx: Context, arguments: Mapping[str, object]) -> None:
    if ctx.seat:
        plan_undo(table, ctx, ctx.seat)


@verb("Undo", seats=Power(guard=_own_last_act, never_waits=True))
def undo(table: Table, ctx: Context) -> UndoOrRedo:
    """Take back the last command, also after a restart."""
    return "undo"


@verb("Redo")
def redo(table: Table, ctx: Context) -> UndoOrRedo:
    """Put back the last command undone, with the dice that it had."""
    return "redo"


@verb("Play the computer's turns")
def auto(table: Table, ctx: Context) -> Handover:
    """Play the computer's turns until a person must decide or the fight is over. Each move is an entry of
    its own, and they take dice= in order.
    """
    ctx.dice.allow_unused_faces()
    return Handover("", faces=ctx.dice.listed)


@verb("Rename someone")
def rename(table: Table, ctx: Context, who: Who, name: Annotated[str, Name(), "New name"]) -> Outcome:
    """Give someone another name."""
    table.check_name_free(name, who.id)
    return ctx.game.rename(table, who, name, ctx)


@verb("Take up new rule data")
def update_rules(table: Table, ctx: Context) -> Outcome:
    """Replace this table's own copy of the rule data with the installed one. What you filled in stays."""
    updated = ctx.game.with_content(table, ctx.content)
    if updated == table:
        raise Illegal("This table already plays by the installed rule data.")
    return updated, [RulesTakenUp()]


@verb("List the commands", name="help", seats=Power())
def help_(table: Table, ctx: Context, verb: Annotated[str | None, VerbName(), "Command"] = None) -> Answer:
    """List this game's commands, or explain one."""
    if ctx.seat and verb is None:
        return queries.commands_for(table, ctx, ctx.seat)
    if ctx.seat and verb is not None:
        if not may_use(ctx.seat, ctx.game.verbs[verb], table):
            raise Illegal(f"{verb} is not open to this seat. Try help.")
        return Answer(_explain(queries.as_open_to(ctx.seat, ctx.game.verbs[verb])))
    if verb is not None:
        return Answer(_explain(ctx.game.verbs[verb]))
    lines = [f"{name:<13} {declared.title}" for name, declared in ctx.game.verbs.items()]
    lines += ["", "help VERB explains one."]
    lines += [f"Any command takes {option.usage}: {option.label}." for option in ANY_COMMAND.values()]
    return Answer("\n".join(lines))


def _explain(verb: Verb) -> str:
    lines = [verb.usage, verb.help]
    lines += [f"  {argument.usage}: {argument.label}" for argument in verb.arguments]
    if verb.rule:
        lines.append(f"Rulings: {verb.rule}")
    return "\n".join(lines)


def seat_verbs() -> list[Verb]:
    """List the verbs between the GM and the players' seats."""
    return [*invitations.verb.declared, *talk.verb.declared, *requests.verb.declared]


def common_verbs(settable: Sequence[Argument], options: Sequence[Argument]) -> list[Verb]:
    """List the verbs of every game, with `set` and `option` fitted to one game's fields and options."""
    fitted = Verbs()

    @fitted("Overrule a number", more=settable)
    def set_(table: Table, ctx: Context, who: Who, **values: object) -> Outcome:
        """Overrule stored values. The log says so."""
        if not values:
            keys = [f"{field.key}=" for field in settable]
            raise Malformed(f"Give a value for {listed(keys, 'or')}.")
        events: list[Event] = []
        for field in settable:
            if field.name in values:
                current = table.characters[who.id]
                table, more_events = ctx.game.overrule(table, current, field.name, values[field.name], ctx)
                events += more_events
        return table, events

    @fitted("Optional rules", more=options)
    def option(table: Table, ctx: Context, **switches: bool) -> Outcome:
        """Turn this table's optional rules on or off."""
        if not options:
            raise Malformed(f"{ctx.game.title} has no optional rules.")
        if not switches:
            examples = [f"{rule.key}=yes" for rule in options]
            raise Malformed(f"Give {listed(examples, 'or')}.")
        chosen = {rule.key: switches[rule.name] for rule in options if rule.name in switches}
        in_play = {key: True for key, on in (table.options | chosen).items() if on}
        return table.but(options=in_play), [OptionSet(key, on) for key, on in chosen.items()]

    return [*verb.declared, *homebrew.verb.declared, *fitted.declared, *seat_verbs()]
