"""How a seat makes an Empress character of its own choices: it rolls scores, and then picks a class."""

from collections.abc import Iterator, Sequence

from engine.core.history import Entry
from engine.core.seat_view import Action, Args, Field, Target
from engine.empress.character.scores import Scores, modifier_total, roll_candidates
from engine.empress.content import ABILITIES, ALIGNMENTS, CharacterClass
from engine.empress.state import EmpressScene
from engine.tracker.knowledge.making import NEW_CHARACTER, args_of, described


def own_character(scene: EmpressScene, acts: Sequence[Entry]) -> list[Action]:
    """Offer each class with the scores that the seat last rolled. With real dice, it may type them."""
    candidates = _last_rolled(scene, acts)
    found = []
    if not candidates:
        note = "Roll your scores, and then pick a class"
        found.append(Action("Make your own character", "scores", group=NEW_CHARACTER, note=note))
    typed = scene.ctx.seat is not None and scene.ctx.seat.real_dice and not candidates
    if not (candidates or typed):
        return found
    numbers = [Field(ability, ability.title(), "number") for ability in ABILITIES if typed]
    targets = tuple(_target(scene, place, scores) for place, scores in enumerate(candidates, 1))
    for name, character_class in scene.table.rules.classes.items():
        fields = (Field("name", "Name"), *numbers, *class_fields(scene, character_class), *_outfit(scene))
        given: Args = {"class_": name}
        title = f"Make your own {name}"
        note = character_class.about
        found.append(Action(title, "pc", given, NEW_CHARACTER, note=note, targets=targets, fields=fields))
    return found


def _last_rolled(scene: EmpressScene, acts: Sequence[Entry]) -> list[Scores]:
    """Find the candidates that a seat has rolled and not yet made a character of."""
    rolled = next((entry for entry in acts if entry.command.split()[0].lower() == "scores"), None)
    if rolled is None:
        return []
    faces = iter(face.value for face in rolled.faces)
    return roll_candidates(scene.table.rules, lambda sides: next(faces, 1))


def _target(scene: EmpressScene, place: int, scores: Scores) -> Target:
    words = ", ".join(f"{ability.title()} {score}" for ability, score in scores.items())
    note = f"modifiers {modifier_total(scene.table.rules, scores):+} in all"
    return Target(f"{place}. {words}", args_of(scores), note)


def class_fields(scene: EmpressScene, character_class: CharacterClass) -> Iterator[Field]:
    """Ask for what only the first level of a class brings. Its other choices stay open on the sheet."""
    if character_class.magic:
        levels = scene.table.rules.spell_levels
        spells = {spell.name: spell.about for spell in scene.ctx.content.spells.values() if spell.level == 1}
        yield described("spells", f"Up to {levels} spells", "choices", spells, required=False)
    if character_class.magic == "mysticism":
        yield Field("alignment", "Source of power", "choice", choices=tuple(ALIGNMENTS), value="neutral")


def _outfit(scene: EmpressScene) -> Iterator[Field]:
    content = scene.ctx.content
    traits = {trait.name: trait.about for trait in content.traits.values() if not trait.asks}
    yield described(
        "traits", f"Up to {scene.table.rules.most_traits} traits", "choices", traits, required=False
    )
    gear = tuple(thing.name for thing in content.all_gear().values() if not thing.improvised)
    yield Field("gear_", "Gear", "choices", required=False, choices=gear)
