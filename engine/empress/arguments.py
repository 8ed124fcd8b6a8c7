"""The kinds of argument that name this game's things."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from engine.core.commands.grammar import unquoted
from engine.core.commands.kinds import Kind, Listed, OneOf, Ruling, Several, Someone, Whole, YesNo
from engine.core.commands.verb import Argument
from engine.core.lookup import entry_called, find
from engine.core.text import folded
from engine.empress.character.derived import situations_of
from engine.empress.content import ABILITIES, ALIGNMENTS, HARMS, SAVES, Ability, EmpressContent, Spell
from engine.empress.state import Adventurer, EmpressScope, EmpressTable
from engine.tracker.arguments import Crowd, Difficulty

PAIRS: dict[str, list[Ability]] = {"physical": ["toughness", "dexterity"], "mental": ["mind", "spirit"]}


class Id(Listed):
    """Just the entry's id."""

    def value(self, text: str, scope: EmpressScope) -> Any:
        return super().value(text, scope)[0]


class Abilities(Several):
    """Besides abilities it takes `physical` and `mental`, for a pair."""

    def __init__(self) -> None:
        super().__init__(OneOf("ability", ABILITIES))
        self.shape = "ABILITY,ABILITY"

    def read_item(self, raw: str, scope: EmpressScope) -> list[Any]:
        return PAIRS.get(folded(unquoted(raw))) or super().read_item(raw, scope)


class AClass(Kind):
    shape = "CLASS"

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        return list(scope.table.rules.classes)

    def value(self, text: str, scope: EmpressScope) -> str:
        return find(text, [(one, "", one) for one in self.choices(scope)], "class")


def all_spells(table: EmpressTable, content: EmpressContent) -> dict[str, Spell]:
    return {**content.spells, **table.spells}


class ASpell(Kind):
    """As (id, spell)."""

    shape = "SPELL"

    def value(self, text: str, scope: EmpressScope) -> tuple[str, Spell]:
        return entry_called(text, all_spells(scope.table, scope.content), "spell")

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        return [one.name for one in all_spells(scope.table, scope.content).values()]


class Situation(Kind):
    """One that a trait, mark or hex of someone here depends on."""

    shape = "SITUATION"

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        return sorted(
            {*scope.table.rules.social, *(one for who in scope.table.roster() for one in situations_of(who))}
        )

    def value(self, text: str, scope: EmpressScope) -> str:
        return find(text, [(one, "", one) for one in self.choices(scope)], "situation")


class Asked(NamedTuple):
    """What the GM adds to any roll."""

    mod: int = 0
    result: bool | None = None
    situation: Sequence[str] = ()

    def during(self, *situations: str) -> "Asked":
        return self._replace(situation=[*self.situation, *situations])


PLAIN = Asked()
ASKED = (
    Argument("mod", Whole(), "Modifier, in their favour"),
    Argument("situation", Several(Situation()), "Situations that apply"),
    Argument("result", Ruling(), "Rule the result"),
)
GRADES = {"very-easy": 3, "easy": 2, "normal": 1, "hard": -2, "very-hard": -3}
"""How many trials a skill check takes: the best of them, or if negative the worst."""

DC = Difficulty(lambda scope: scope.table.rules.difficulties)
SAVE = OneOf("ability", SAVES)
HARM = OneOf("harm", HARMS)
ALIGNMENT = OneOf("alignment", ALIGNMENTS)
SKILL = Id(lambda scope: scope.content.skills, "skill")

Who = Annotated[Adventurer, Someone(), "Who"]
Whom = Annotated[list[Adventurer], Crowd(), "Who"]
Skill = Annotated[str, SKILL, "Skill"]
Grade = Annotated[str, OneOf("difficulty", tuple(GRADES)), "Difficulty"]
Dc = Annotated[int, DC, "DC"]
Waits = Annotated[bool, YesNo(), "Let the time pass now"]
