"""A verb is declared once, by its function: the signature gives its arguments, the docstring its help.

The first parameters are handed over by the engine. After them, plain parameters are the command's words
and keyword-only ones its `key=value` options. Each is `Annotated` with its kind and a label for forms.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from inspect import Parameter, cleandoc, signature
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct, field

from engine.core.commands.kinds import AnyKind, Several
from engine.core.commands.power import Power
from engine.core.events import Event
from engine.core.table import TableT

Outcome: TypeAlias = tuple[TableT, Sequence[Event]]
"""The result of a verb that acts: the next table, and what happened."""

UndoOrRedo: TypeAlias = Literal["undo", "redo"]

VerbFunction: TypeAlias = Callable[..., Any]
"""Its arguments are decoded from a typed line, so only its own signature knows their types."""


class Answer(Struct, frozen=True):
    """The result of a verb that only looks. Programs get `fields` as JSON."""

    text: str
    fields: Mapping[str, object] = field(default_factory=dict)


class Argument(Struct, frozen=True):
    """One word or option of a verb. `also` is another key that people type for an option."""

    name: str
    kind: AnyKind
    label: str
    is_option: bool = True
    required: bool = False
    default: object = None
    also: str = ""

    @property
    def key(self) -> str:
        """The name as it is typed. A trailing underscore frees names such as `for` and `with`."""
        return _as_typed(self.name)

    @property
    def usage(self) -> str:
        if self.is_option:
            usage = f"{self.key}={self.kind.shape}"
        elif isinstance(self.kind, Several):
            usage = f"{self.key.upper()},..."
        else:
            usage = self.key.upper()
        return usage if self.required else f"[{usage}]"


@dataclass(frozen=True)
class Verb:
    """A declared command. `rule` names the rulings behind it, and `run` takes a table and a context."""

    name: str
    title: str
    help: str
    rule: str
    arguments: tuple[Argument, ...]
    run: VerbFunction
    only_looks: bool
    power: Power | None = None
    """What a seat may do with it. With None it is the GM's alone."""

    @property
    def words(self) -> list[Argument]:
        return [argument for argument in self.arguments if not argument.is_option]

    @property
    def options(self) -> dict[str, Argument]:
        return {argument.key: argument for argument in self.arguments if argument.is_option}

    @property
    def synonyms(self) -> dict[str, str]:
        return {argument.also: argument.key for argument in self.arguments if argument.also}

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(argument.usage for argument in self.arguments)])


FunctionT = TypeVar("FunctionT", bound=VerbFunction)


class Verbs:
    """Collects the verbs of one module, each of which takes a table and a context first.

    The functions stay plain functions, which other code may call.
    """

    leading_parameters = 2

    def __init__(self) -> None:
        self._declarations: list[Callable[[], Verb]] = []

    def __call__(
        self,
        title: str,
        *,
        rule: str = "",
        name: str = "",
        more: Sequence[Argument] = (),
        seats: Power | None = None,
    ) -> Callable[[FunctionT], FunctionT]:
        """Declare a verb. `more` declares the options that arrive in its `**` parameter.

        It is the GM's alone, unless `seats` says what a player may do with it.
        """

        def declare(function: FunctionT) -> FunctionT:
            self._declarations.append(partial(self._read, function, title, rule, name, more, seats))
            return function

        return declare

    @cached_property
    def declared(self) -> list[Verb]:
        """The verbs, in order. Their signatures are read only now, since showing a table needs none."""
        return [read() for read in self._declarations]

    def _read(
        self,
        function: VerbFunction,
        title: str,
        rule: str,
        name: str,
        more: Sequence[Argument],
        seats: Power | None,
    ) -> Verb:
        declaration = signature(function)
        parameters = list(declaration.parameters.values())[self.leading_parameters :]
        arguments = [
            _argument(parameter) for parameter in parameters if parameter.kind != Parameter.VAR_KEYWORD
        ]
        return Verb(
            name=name or _as_typed(function.__name__),
            title=title,
            help=" ".join(cleandoc(function.__doc__ or "").split()),
            rule=rule,
            arguments=(*arguments, *more),
            run=self.runner(function),
            only_looks=declaration.return_annotation is Answer,
            power=seats,
        )

    def runner(self, function: VerbFunction) -> VerbFunction:
        """Return what `play` calls with a table, a context and the arguments."""
        return function


def _as_typed(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _argument(parameter: Parameter) -> Argument:
    kind, label = parameter.annotation.__metadata__
    required = parameter.default is Parameter.empty
    return Argument(
        parameter.name,
        kind,
        label,
        is_option=parameter.kind == Parameter.KEYWORD_ONLY,
        required=required,
        default=None if required else parameter.default,
    )
