"""Ready-made characters, built on the scores that a player has rolled."""

from collections.abc import Collection, Iterable
from typing import Annotated

from engine.core.commands.kinds import Name
from engine.core.commands.power import Power
from engine.empress.character.derived import starting_skill_points
from engine.empress.content import SAVES, Ability, Alignment, EmpressContent, Rules
from engine.empress.creating.random_character import Draft, choice_roller, create_from
from engine.empress.creating.scores import Scores, roll_scores
from engine.empress.state import EmpressScene
from engine.refusal import Illegal
from engine.tracker.roster.archetype import Archetype, archetype_called
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()


class EmpressArchetype(Archetype, frozen=True, kw_only=True):
    """Each list is in the order of their liking, and they take as much of it as the rules give them."""

    character_class: str
    abilities: tuple[Ability, Ability, Ability, Ability]
    skills: tuple[str, ...]
    neglects: tuple[str, ...]
    """The skills that go to zero if their Mind is dull."""
    proficiencies: tuple[str, ...]
    gear: tuple[str, ...]
    feat: str = ""
    spells: tuple[str, ...] = ()
    alignment: Alignment | None = None


def arranged_scores(archetype: EmpressArchetype, scores: Scores) -> Scores:
    """Put the highest roll in the ability that an archetype needs most, and so on down. Luck stays."""
    rolls = sorted((scores[ability] for ability in SAVES), reverse=True)
    return scores | dict(zip(archetype.abilities, rolls, strict=True))


def archetype_draft(
    rules: Rules, content: EmpressContent, archetype: EmpressArchetype, rolled: Scores
) -> Draft:
    """Draft an archetype of level 1, leaving out whatever this table lacks."""
    character_class = rules.classes[archetype.character_class]
    scores = arranged_scores(archetype, rolled)
    draft = Draft(archetype.name, {"class": archetype.character_class, **scores})

    skills = _among(archetype.skills, content.skills)
    points = starting_skill_points(rules, scores["mind"])
    if points < 0:
        draft["skills"].extend(_among(archetype.neglects, content.skills)[:-points])
    else:
        draft["skills"].extend(skills[:points])
    if character_class.raises:
        for skill, steps in zip(skills, character_class.raises[0], strict=False):
            draft["raises"].extend([skill] * steps)
    draft["saves"].extend(archetype.abilities[: character_class.chosen_saves])
    for pick in character_class.picks:
        draft["proficiencies"].extend(_among(archetype.proficiencies, pick.among)[: pick.count])
    draft["gear"].extend(_among(archetype.gear, content.all_gear()))
    draft["spells"].extend(_among(archetype.spells, content.spells)[: rules.spell_levels])
    if archetype.feat:
        draft.values["feat"] = archetype.feat
    if archetype.alignment:
        draft.values["alignment"] = archetype.alignment
    return draft


def _among(wanted: Iterable[str], offered: Collection[str]) -> list[str]:
    return [key for key in wanted if key in offered]


@verb("A ready-made character", seats=Power(needs_approval=True, makes_character=True))
def ready_made(
    scene: EmpressScene,
    archetype: Annotated[str, Name(), "Archetype"],
    name: Annotated[str, Name(), "Name"] = "",
) -> None:
    """One of the game's archetypes at level 1, on freshly rolled scores, under its own name or another."""
    chosen = archetype_called(archetype, scene.ctx.archetypes(), EmpressArchetype)
    rules = scene.table.rules
    if chosen.character_class not in rules.classes:
        raise Illegal(f"This table has no class called {chosen.character_class}.")
    draft = archetype_draft(rules, scene.ctx.content, chosen, roll_scores(choice_roller(scene.ctx)))
    if name:
        draft.name = name
    create_from(scene, draft)
