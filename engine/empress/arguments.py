"""The kinds of argument that Empress's verbs share."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, Self, TypedDict

from engine.core.commands.grammar import unquoted
from engine.core.commands.kinds import Kind, OneOf, Ruling, Several, Someone, Whole, YesNo
from engine.core.commands.verb import Argument
from engine.core.lookup import entry_called, find
from engine.core.scope import Scope
from engine.core.text import folded
from engine.empress.character.derived import situations_of
from engine.empress.content import ABILITIES, ALIGNMENTS, HARMS, SAVES, Ability, EmpressContent, Spell
from engine.empress.state import Adventurer, EmpressScope, EmpressTable
from engine.tracker.arguments import Crowd, Difficulty, Suggested

PAIRS: dict[str, list[Ability]] = {"physical": ["toughness", "dexterity"], "mental": ["mind", "spirit"]}


class Abilities(Several[Ability]):
    """A list of abilities, in which `physical` and `mental` each stand for a pair."""

    def __init__(self) -> None:
        super().__init__(OneOf("ability", ABILITIES))
        self.shape = "ABILITY,ABILITY"

    def read_item(self, raw: str, scope: Scope) -> list[Ability]:
        word = folded(unquoted(raw))
        if word in PAIRS:
            return PAIRS[word]
        return super().read_item(raw, scope)


class ASkill(Kind[str, EmpressTable, EmpressContent]):
    """A skill, whose value is its id."""

    shape = "SKILL"

    def value(self, text: str, scope: EmpressScope) -> str:
        key, _ = entry_called(text, scope.content.skills, "skill")
        return key

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        return [skill.name for skill in scope.content.skills.values()]


class AClass(Kind[str, EmpressTable, EmpressContent]):
    """A character class, whose value is its name."""

    shape = "CLASS"

    def value(self, text: str, scope: EmpressScope) -> str:
        return find(text, [(name, "", name) for name in self.choices(scope)], "class")

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        return list(scope.table.rules.classes)


def all_spells(table: EmpressTable, content: EmpressContent) -> dict[str, Spell]:
    """Return every spell by its id, with the GM's own versions in place of the content's."""
    return {**content.spells, **table.spells}


def _spell_names(scope: EmpressScope) -> list[str]:
    return [spell.name for spell in all_spells(scope.table, scope.content).values()]


SPELL_NAME = Suggested(_spell_names)


class SpellId(Kind[str, EmpressTable, EmpressContent]):
    """A spell, whose value is its id."""

    shape = "SPELL"

    def value(self, text: str, scope: EmpressScope) -> str:
        key, _ = entry_called(text, all_spells(scope.table, scope.content), "spell")
        return key

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        return _spell_names(scope)


class ASpell(Kind[tuple[str, Spell], EmpressTable, EmpressContent]):
    """A spell, whose value is its id and its entry."""

    shape = "SPELL"

    def value(self, text: str, scope: EmpressScope) -> tuple[str, Spell]:
        return entry_called(text, all_spells(scope.table, scope.content), "spell")

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        return [spell.name for spell in all_spells(scope.table, scope.content).values()]


class Situation(Kind[str, EmpressTable, EmpressContent]):
    """A social situation, or one on which a trait, mark or hex of someone at the table depends."""

    shape = "SITUATION"

    def value(self, text: str, scope: EmpressScope) -> str:
        return find(text, [(situation, "", situation) for situation in self.choices(scope)], "situation")

    def choices(self, scope: EmpressScope) -> Sequence[str]:
        situations = set(scope.table.rules.social)
        for who in scope.table.roster():
            situations.update(situations_of(who))
        return sorted(situations)


class RollAdjustments(NamedTuple):
    """What the GM may add to any roll: a modifier, a ruled result, and the situations that apply."""

    mod: int = 0
    result: bool | None = None
    situation: Sequence[str] = ()

    def during(self, *situations: str) -> Self:
        """Return a copy in which these situations apply as well."""
        return self._replace(situation=[*self.situation, *situations])


class RollOptions(TypedDict, total=False):
    """The options of `ROLL_OPTIONS`, as they arrive in a verb's `**` parameter."""

    mod: int
    result: bool | None
    situation: Sequence[str]


NO_ADJUSTMENTS = RollAdjustments()
ROLL_OPTIONS = (
    Argument("mod", Whole(), "Modifier, in their favour"),
    Argument("situation", Several(Situation()), "Situations that apply"),
    Argument("result", Ruling(), "Rule the result"),
)
ROLL_KEYS = tuple(argument.key for argument in ROLL_OPTIONS)
GRADES = {"very-easy": 3, "easy": 2, "normal": 1, "hard": -2, "very-hard": -3}
"""How many trials a skill check takes: the best of them, or if negative the worst."""


def _difficulties(scope: EmpressScope) -> Mapping[str, int]:
    return scope.table.rules.difficulties


DC = Difficulty(_difficulties)
SAVE = OneOf("ability", SAVES)
HARM = OneOf("harm", HARMS)
ALIGNMENT = OneOf("alignment", ALIGNMENTS)
SKILL = ASkill()

Who = Annotated[Adventurer, Someone(), "Who"]
Whom = Annotated[list[Adventurer], Crowd(), "Who"]
Skill = Annotated[str, SKILL, "Skill"]
Grade = Annotated[str, OneOf("difficulty", tuple(GRADES)), "Difficulty"]
Dc = Annotated[int, DC, "DC"]
Waits = Annotated[bool, YesNo(), "Let the time pass now"]
