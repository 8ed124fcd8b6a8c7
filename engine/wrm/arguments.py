"""The kinds of argument that name this game's things."""

from typing import Annotated, TypeAlias, TypeVar

from engine.core.commands.kinds import Listed, OneOf, Someone, Whole
from engine.core.scope import Scope
from engine.core.text import folded, hyphenated
from engine.tracker.arguments import Crowd, Difficulty, Suggested
from engine.wrm.content import ATTRIBUTES, Attribute, Gear, Hazard, Race, Skill, Spell, Talent, WrmContent
from engine.wrm.state import Hero, WrmScope, WrmTable

WordT = TypeVar("WordT", bound=str)


class MageOrScholar(OneOf[WordT]):
    """One of some words that include Mage. Its low-magic name, Scholar, is understood at any table."""

    def value(self, text: str, scope: Scope) -> WordT:
        is_scholar = len(text) > 1 and "scholar".startswith(folded(text))
        return super().value("mage" if is_scholar else text, scope)


class WareName(Listed[Gear | Spell, WrmTable, WrmContent]):
    """Anything that can be bought, which includes an implement of any level."""

    def value(self, text: str, scope: WrmScope) -> tuple[str, Gear | Spell]:
        if implement := scope.content.unlisted_implement(text):
            return hyphenated(implement.name), implement
        return super().value(text, scope)


def _difficulties(scope: WrmScope) -> dict[str, int]:
    return scope.table.rules.difficulties


def _skills(scope: WrmScope) -> dict[str, Skill]:
    return scope.content.skills


def _talents(scope: WrmScope) -> dict[str, Talent]:
    return scope.content.talents


def _races(scope: WrmScope) -> dict[str, Race]:
    return scope.content.races


def _spells(scope: WrmScope) -> dict[str, Spell]:
    return scope.content.spells


def _hazards(scope: WrmScope) -> dict[str, Hazard]:
    return scope.content.hazards


def _wares(scope: WrmScope) -> dict[str, Gear | Spell]:
    return scope.content.wares()


def _known_spell_names(scope: WrmScope) -> list[str]:
    return [spell.name for who in scope.table.characters.values() for spell in who.spells.values()]


ATTRIBUTE: MageOrScholar[Attribute] = MageOrScholar("attribute", ATTRIBUTES)
DL = Difficulty(_difficulties)
SKILL = Listed(_skills, "skill")
TALENT = Listed(_talents, "talent")
RACE = Listed(_races, "race")
SPELL = Listed(_spells, "spell")
HAZARD = Listed(_hazards, "hazard")
WARE = WareName(_wares, "thing")

ListedSkill: TypeAlias = tuple[str, Skill]
"""A skill's id and its entry, as `SKILL` reads them."""

Who = Annotated[Hero, Someone(), "Who"]
Whom = Annotated[list[Hero], Crowd(), "Who"]
SpellName = Annotated[str, Suggested(_known_spell_names), "Spell"]
DlMod = Annotated[int, Whole(), "Modifier to the difficulty"]
