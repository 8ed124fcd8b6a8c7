"""The kinds of argument that stat blocks need."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, TypeAlias

from msgspec.structs import replace

from engine.core.commands.kinds import DamageText, Kind, OneOf, Points, RestOfLine, Someone, Whole
from engine.core.commands.verb import Argument
from engine.core.scope import Scope
from engine.core.table import Character
from engine.core.text import folded, name_from
from engine.dice.expression import Expression, has_dice, parse
from engine.generic.block import ABILITIES, MULTIATTACK, Damage, ability_key
from engine.generic.combat.damage_types import split_by_type
from engine.generic.combat.edges import GivenEdge
from engine.generic.state import Creature, GenericScope
from engine.refusal import Malformed, Unknown
from engine.tracker.arguments import Crowd, Suggested
from engine.tracker.state import GmTable
from engine.words import cited


class Modifier(Kind[Expression]):
    """What is added to a roll: a whole number, or dice such as d4 or -d6."""

    shape = "N|DICE"

    def value(self, text: str, scope: Scope) -> Expression:
        if re.search(r"[dD][0-9%F]", text) and has_dice(dice := parse(text.removeprefix("+"))):
            return dice
        return Whole().value(text, scope)


class Targets(Crowd):
    """A list of characters, in which one may come twice. What names one character means just that one."""

    def __init__(self) -> None:
        super().__init__()
        self.repeats = True

    def read(self, raw: str, scope: Scope[GmTable]) -> list[Character]:
        with suppress(Unknown):
            return [Someone().read(raw, scope)]
        return super().read(raw, scope)


def _readable(scope: GenericScope) -> list[Creature]:
    """List those whose stat blocks may be suggested from."""
    return [who for who in scope.table.roster() if who.side == "party" or not scope.for_seat]


def _action_names(scope: GenericScope) -> Iterable[str]:
    for who in _readable(scope):
        yield from (action.name for action in who.actions)
        if who.multiattack:
            yield MULTIATTACK


def _ability_names(scope: GenericScope) -> Iterable[str]:
    yield from ABILITIES.values()
    for who in _readable(scope):
        yield from map(ability_key, (*who.abilities, *who.saves, *who.skills))


def _damage_types(scope: GenericScope) -> Iterable[str]:
    for who in _readable(scope):
        yield from (*who.resists, *who.immune, *who.vulnerable)
        yield from (part.type for action in who.actions for part in action.damage if part.type)


ACTION_NAME = Suggested(_action_names)
ABILITY = Suggested(_ability_names)
DAMAGE_TYPE = Suggested(_damage_types)


class DamageTypes(Kind[tuple[str, ...]]):
    """A comma list of types of damage, such as fire,cold."""

    shape = "TYPE,TYPE"

    def value(self, text: str, scope: Scope) -> tuple[str, ...]:
        return tuple(dict.fromkeys(folded(name_from(name)) for name in text.split(",")))


class DamageParts(Kind[tuple[Damage, ...]]):
    """Amounts that may each have a type, as in "2d6+3 slashing, d6 fire". "none" is no damage."""

    shape = "DAMAGE"

    def value(self, text: str, scope: Scope) -> tuple[Damage, ...]:
        if folded(text) == "none":
            return ()
        # A comma inside braces belongs to the dice.
        parts = re.split(r",(?![^{]*\})| plus |(?:(?<=[^\W\d]{3})|(?<=\])) *\+", text)
        return tuple(self._part(part.strip(), scope) for part in parts)

    def _part(self, text: str, scope: Scope) -> Damage:
        if not text:
            raise Malformed('A part is empty. Give damage as in "2d6+3 slashing, d6 fire".')
        typed = re.fullmatch(r"(.*?[^\s+-])(?:\s+\[?|\[)([^\W\d]{2}[^\d\[\]]*)\]?", text)
        dice, damage_type = typed.groups() if typed else (text, "")
        if not any(char.isdigit() or char == "%" for char in dice):
            raise Malformed(f'{cited(text)} has no amount. Give damage as in "2d6+3 slashing, d6 fire".')
        return Damage(DamageText().value(dice, scope), damage_type.removesuffix(" damage"))


class TypedDamageText(DamageText):
    """Damage to be rolled later. Any types in it are kept as labels, as in d8+4[slashing]."""

    def value(self, text: str, scope: Scope) -> str:
        parts = split_by_type(text)
        if parts[0].dice == text:
            return super().value(text, scope)
        labelled = []
        for part in parts:
            dice = super().value(part.dice, scope)
            labelled.append(f"{dice}[{part.type}]" if part.type else dice)
        return super().value("+".join(labelled), scope)


class TypedPoints(RestOfLine[list[tuple[Expression, str]]]):
    """Damage to be rolled now, as the dice and the type of each part."""

    shape = Points.shape

    def value(self, text: str, scope: Scope) -> list[tuple[Expression, str]]:
        return [(Points().value(part.dice, scope), part.type) for part in split_by_type(text)]


def with_typed_damage(arguments: Iterable[Argument]) -> tuple[Argument, ...]:
    """Let the `damage` among a creature's plain numbers name its types."""
    return tuple(
        replace(argument, kind=TypedDamageText()) if argument.name == "damage" else argument
        for argument in arguments
    )


SCORES = tuple(Argument(short, Whole(0, 99), name.capitalize()) for name, short in ABILITIES.items())
RESISTANCES = (
    Argument("resists", DamageTypes(), "Takes half from"),
    Argument("immune", DamageTypes(), "Takes nothing from"),
    Argument("vulnerable", DamageTypes(), "Takes double from"),
)

Creatures: TypeAlias = Annotated[list[Creature], Crowd(), "Who"]
Mod: TypeAlias = Annotated[Expression, Modifier(), "Modifier to the roll"]
Edge: TypeAlias = Annotated[GivenEdge | None, OneOf("edge", ("advantage", "disadvantage", "none")), "Edge"]
DamageType: TypeAlias = Annotated[str, DAMAGE_TYPE, "Type of damage"]
