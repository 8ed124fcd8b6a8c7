"""An adventure as it is read from its Markdown. None of this is stored: a table keeps only the text.

Every `line` counts from 1 in the file. Every `number` counts from 1 within a place.
"""

from itertools import takewhile
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.tracker.adventure.conditions import ALWAYS, Condition
from engine.tracker.random_tables.table import RandomTable


class Span(Struct, frozen=True):
    """A run of text in one style. It may be the place's `hook` of that number, or lead to a `place`."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    hook: int = 0
    place: str = ""


Spans: TypeAlias = tuple[Span, ...]
BlockKind: TypeAlias = Literal["text", "heading", "code", "table", "rule"]


def plain(spans: Spans) -> str:
    return "".join(span.text for span in spans)


class Block(Struct, frozen=True):
    """A paragraph, a subheading, fenced code, a table or a rule, for drawing.

    In a list it has a `depth`, and the first block of an item has its `marker`, such as "•" or "2.".
    In a block quote it has the number of its `passage`, or is an `aside` if the quote is a callout for
    the GM. A table has `rows` of cells, its header first, and a `name` if it is a random table.
    Code has the `name` of its language, such as "map". A line break in a span is meant.
    The first block of a choice has that `choice`'s number among the place's branches.
    """

    kind: BlockKind
    line: int
    spans: Spans = ()
    depth: int = 0
    marker: str = ""
    passage: int = 0
    aside: bool = False
    rows: tuple[tuple[Spans, ...], ...] = ()
    name: str = ""
    choice: int = 0
    in_branch: bool = False

    @property
    def text(self) -> str:
        if self.kind == "table":
            return "\n".join(" | ".join(plain(cell) for cell in row) for row in self.rows)
        return plain(self.spans)


class Passage(Struct, frozen=True):
    """A block quote, as the players get it: plain paragraphs with blank lines between, and no hooks."""

    number: int
    text: str
    line: int


class Hook(Struct, frozen=True):
    """Inline code that starts with a verb. Its `cue` is the words that lead up to it."""

    number: int
    command: str
    line: int
    cue: str = ""


class Exit(Struct, frozen=True):
    """A link to the `place` of that name, with the link's own words as its `label`."""

    place: str
    label: str
    line: int


BranchKind: TypeAlias = Literal[
    "choice", "arrival", "return", "success", "failure", "won", "lost", "if", "otherwise"
]


class Branch(Struct, frozen=True):
    """A list item that is played: a choice, an arrival, or something that follows from one of those.

    A choice has a `label` for the players. It is hidden unless its `condition` holds, and locked unless
    what it `needs` does. One that `is_way` is never spent.
    """

    number: int
    kind: BranchKind
    line: int
    label: str = ""
    steps: "tuple[Step, ...]" = ()
    condition: Condition = ALWAYS
    needs: Condition = ALWAYS
    is_way: bool = False

    def with_all_under(self) -> "list[Branch]":
        inner = [step for step in self.steps if isinstance(step, Branch)]
        return [self, *(branch for step in inner for branch in step.with_all_under())]


Step: TypeAlias = Hook | Passage | Exit | Branch


class Place(Struct, frozen=True):
    """A `##` heading and all that is under it.

    The `name` is the heading, such as "1. Cellar", whose `number` is "1" and whose `title` is "Cellar".
    No two places share a name: a repeated heading gains "(2)". There is one exit for each place linked to.
    """

    name: str
    number: str = ""
    title: str = ""
    line: int = 1
    blocks: tuple[Block, ...] = ()
    passages: tuple[Passage, ...] = ()
    hooks: tuple[Hook, ...] = ()
    exits: tuple[Exit, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    """Its random tables, whose names may be those of tables at other places."""
    row_hooks: tuple[Hook, ...] = ()
    """The hooks in the rows of those tables, which have no number."""
    other_code: tuple[tuple[int, str], ...] = ()
    """The inline code that is no hook, each piece after its line."""
    script: tuple[Passage | Branch, ...] = ()
    """Its outermost branches, and the passages that are in none, in the order of the text."""

    def branches(self) -> list[Branch]:
        """List its branches of every depth."""
        return [
            branch for part in self.script if isinstance(part, Branch) for branch in part.with_all_under()
        ]

    def gm_passages(self) -> list[Passage]:
        """List the passages that a GM reads in turn. Those in a branch wait for it."""
        in_branches = {
            step for branch in self.branches() for step in branch.steps if isinstance(step, Passage)
        }
        return [passage for passage in self.passages if passage not in in_branches]

    def gm_hooks(self) -> tuple[Hook, ...]:
        """List the hooks to offer a GM: those up to the last that is in no branch, or all if every one is."""
        in_branches = {step for branch in self.branches() for step in branch.steps if isinstance(step, Hook)}
        own = [hook.number for hook in self.hooks if hook not in in_branches]
        return self.hooks[: own[-1]] if own else self.hooks

    def choices(self) -> list[Branch]:
        return [part for part in self.script if isinstance(part, Branch) and part.kind == "choice"]

    def is_played_by_choices(self) -> bool:
        """Say whether a GM wants its choices. Not so if a subheading parts them from the GM's own hooks."""
        before = takewhile(lambda block: not block.choice, self.blocks)
        are_apart = self.gm_hooks() != self.hooks and any(block.kind == "heading" for block in before)
        return bool(self.choices()) and not are_apart

    def on_arrival(self) -> list[Step]:
        """List what happens, with no GM, when the party first comes here."""
        steps: list[Step] = []
        for part in self.script:
            if isinstance(part, Passage):
                steps.append(part)
            elif part.kind == "arrival":
                steps += part.steps
        return steps

    def on_return(self) -> list[Step]:
        returns = [part for part in self.script if isinstance(part, Branch) and part.kind == "return"]
        return [step for part in returns for step in part.steps]


class Flaw(Struct, frozen=True, order=True):
    """Something in the text that its author would want to mend. The adventure opens all the same."""

    line: int
    message: str


SOLO_VERBS = frozenset({"solo", "choices", "pick", "remember", "ending", "oracle"})
"""These are hooks only in a file that says `solo: yes`, so that `pick lock` in any other is plain code."""


def says_solo(front: dict[str, str]) -> bool:
    return front.get("solo", "").lower() in ("yes", "true")


class Adventure(Struct, frozen=True):
    """A whole adventure. Its `places` are keyed by name, in the order of the text.

    The `opening` is the text before the first place. Its name is empty, and it stands in for the present
    place until one is entered. `front` is the front matter's plain fields, with keys in lower case.
    """

    title: str
    opening: Place
    places: dict[str, Place]
    front: dict[str, str] = {}
    flaws: tuple[Flaw, ...] = ()
    doubts: tuple[Flaw, ...] = ()
    """What is sound Markdown, but may not be what its author meant."""

    @property
    def is_solo(self) -> bool:
        return says_solo(self.front)

    def sections(self) -> list[Place]:
        """List the opening and then every place."""
        return [self.opening, *self.places.values()]
