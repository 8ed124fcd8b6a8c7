"""The parts from which a game's offers to a seat are made."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from engine.core.check import Check
from engine.core.commands.kinds import Several, Someone, Whole
from engine.core.seat_view import Action, Args, Chance, Field, Target, chance_of
from engine.tracker.roster.archetype import Archetype, of_shape
from engine.tracker.scene import Scene
from engine.tracker.views.sheet_odds import chance_against

CHECKS = "Checks"
SAVES = "Saves"
SECOND_CHANCES = "Second chances"
ADVANCE = "Advance"
NEW_CHARACTER = "New character"


class Setback(NamedTuple):
    """What has just gone wrong for someone, as their player was told it."""

    failed: bool = False
    """Their latest roll has just failed."""
    short: int | None = None
    """By how much, if the players know the number that it had to reach."""
    amended: bool = False
    """A point has been spent on that roll already."""
    can_be_raised: bool = True
    """It is of a kind that points may be added to."""
    felled: bool = False


def args_of(given: Mapping[str, object]) -> Args:
    """Turn an offer's values into the text that a seat sends back."""
    args: Args = {}
    for name, value in given.items():
        if isinstance(value, list | tuple):
            args[name] = tuple(map(str, value))
        elif isinstance(value, bool):
            args[name] = "yes" if value else "no"
        else:
            args[name] = str(value)
    return args


def chances(chance: Fraction | None, of: str = "") -> tuple[Chance, ...]:
    """List one chance, or none if it has no exact figure."""
    return () if chance is None else (chance_of(chance, of),)


def against_each(check: Check, argument: str, numbers: Mapping[str, int]) -> tuple[Target, ...]:
    """Offer a check against each of these named numbers, with its chance."""
    return tuple(
        Target(
            name.capitalize(), {argument: str(number)}, str(number), chances(chance_against(check, number))
        )
        for name, number in numbers.items()
    )


def field_for(scene: Scene, verb: str, name: str, but: str = "", required: bool | None = None) -> Field:
    """Ask for one argument of a verb, with its choices at this table other than `but`."""
    argument = next(argument for argument in scene.ctx.game.verbs[verb].arguments if argument.name == name)
    kind = argument.kind
    ctx = scene.ctx
    # Choices may come from the user's files too, so they are kept only until the next entry.
    entry = ctx.past.next_number
    scope = ctx.reuse.result("scope", (scene.table, ctx.seat, entry), lambda: scene.scope)
    inputs = (scope.table, scope.for_seat, entry)
    choices = ctx.reuse.result(("choices", verb, name), inputs, lambda: tuple(kind.choices(scope)))
    if isinstance(kind.kind if isinstance(kind, Several) else kind, Someone):
        choices = tuple(choice for choice in choices if choice != but)
    if required is None:
        required = argument.required
    if choices and isinstance(kind, Several):
        return Field(name, argument.label, "choices", required, choices, repeats=kind.repeats)
    if choices and not kind.open:
        return Field(name, argument.label, "choice", required, choices)
    is_number = isinstance(kind, Whole) and not choices
    return Field(name, argument.label, "number" if is_number else "text", required, choices)


def described(
    name: str,
    label: str,
    kind: Literal["choice", "choices"],
    notes: dict[str, str],
    required: bool = True,
    value: str = "",
) -> Field:
    """Ask for a choice among the keys of `notes`, which says what each means."""
    return Field(name, label, kind, required, tuple(notes), value, notes)


def ways_to_make_a_character(scene: Scene) -> list[Action]:
    """Offer the game's ready-made characters, and one made at random."""
    ready = tuple(
        Target(archetype.title, {"archetype": archetype.title}, archetype.motto)
        for archetype in of_shape(scene.ctx.archetypes(), Archetype)
    )
    name = (Field("name", "Name, or none to be given one", required=False),)
    return [
        Action("A ready-made character", "ready-made", group=NEW_CHARACTER, targets=ready, fields=name),
        Action("A character at random", "surprise", group=NEW_CHARACTER, fields=name),
    ]
