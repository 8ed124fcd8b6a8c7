"""A verb is declared once, by its function: the signature gives its arguments, the docstring its help.

After the table and the context, plain parameters are the command's words and keyword-only ones its
`key=value` options. Each is `Annotated` with its kind and a few words that label it in forms.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from inspect import Parameter, cleandoc, signature
from typing import Any, Literal, TypeAlias, TypeVar

from engine.core.commands.kinds import Kind, Several
from engine.core.events import Event
from engine.core.table import T

Outcome: TypeAlias = tuple[T, Sequence[Event]]
Step: TypeAlias = Literal["undo", "redo"]


@dataclass(frozen=True)
class Answer:
    """The result of a verb that only looks."""

    text: str
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Offer:
    """A verb with some arguments filled in. `asks` names those to ask for; with none it runs at once."""

    title: str
    verb: str
    given: dict[str, Any]
    asks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hint:
    """A whole command that is likely wanted now."""

    text: str
    line: str


@dataclass(frozen=True)
class Argument:
    """`also` is another key that people type for an option."""

    name: str
    kind: Kind
    label: str
    is_option: bool = True
    required: bool = False
    default: Any = None
    also: str = ""

    @property
    def key(self) -> str:
        """As typed. A trailing underscore frees names such as `for` and `with`."""
        return self.name.rstrip("_").replace("_", "-")

    @property
    def usage(self) -> str:
        usage = f"{self.key}={self.kind.shape}" if self.is_option else self.key.upper()
        usage += ",..." if isinstance(self.kind, Several) and not self.is_option else ""
        return usage if self.required else f"[{usage}]"


@dataclass(frozen=True)
class Verb:
    name: str
    title: str
    help: str
    rule: str
    arguments: tuple[Argument, ...]
    run: Callable[..., Any]
    only_looks: bool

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


Function = TypeVar("Function", bound=Callable[..., Any])


class Verbs:
    """Collects the verbs of one module. The functions stay plain functions."""

    def __init__(self) -> None:
        self.declared: list[Verb] = []

    def __call__(
        self, title: str, *, rule: str = "", name: str = "", more: Sequence[Argument] = ()
    ) -> Callable[[Function], Function]:
        """`more` declares the options that arrive in `**` parameters."""

        def declare(function: Function) -> Function:
            declared = signature(function)
            named = [one for one in list(declared.parameters.values())[2:] if one.kind != one.VAR_KEYWORD]
            verb = Verb(
                name=name or function.__name__.rstrip("_").replace("_", "-"),
                title=title,
                help=" ".join(cleandoc(function.__doc__ or "").split()),
                rule=rule,
                arguments=(*map(_argument, named), *more),
                run=function,
                only_looks=declared.return_annotation is Answer,
            )
            self.declared.append(verb)
            return function

        return declare


def _argument(parameter: Parameter) -> Argument:
    kind, label = parameter.annotation.__metadata__
    required = parameter.default is parameter.empty
    is_option = parameter.kind == parameter.KEYWORD_ONLY
    return Argument(parameter.name, kind, label, is_option, required, None if required else parameter.default)
