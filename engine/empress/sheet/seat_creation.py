"""How a seat makes an Empress character of its own choices: it rolls scores, and then picks a class."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from engine.core.history import Entry
from engine.core.seat_view import Action, Args, Field, Target
from engine.empress.character.levels import FIRST_FOCUS
from engine.empress.character.limits import spells_for_trait
from engine.empress.content import ABILITIES, ALIGNMENTS, CharacterClass, Quirk, Spell
from engine.empress.creating.scores import Scores, modifier_total, roll_candidates
from engine.empress.sheet.facts import facts
from engine.empress.state import EmpressScene
from engine.tracker.knowledge.making import NEW_CHARACTER, args_of, described, field_for

_GEAR_HEADINGS = {"weapon": "Weapons", "armor": "Armor", "shield": "Shields", "thing": "Equipment"}


def own_character(scene: EmpressScene, acts: Sequence[Entry]) -> list[Action]:
    """Offer each class with the scores that the seat last rolled. With real dice, it may type them."""
    candidates = _last_rolled(scene, acts)
    found = []
    if not candidates:
        note = "Roll your scores, and then pick a class"
        found.append(Action("Make your own character", "scores", group=NEW_CHARACTER, note=note))
    may_type = scene.ctx.seat is not None and scene.ctx.seat.real_dice
    if not (candidates or may_type):
        return found
    numbers = [
        Field(
            ability,
            f"{ability.title()}, if not as rolled" if candidates else ability.title(),
            "number",
            not candidates,
        )
        for ability in ABILITIES
        if may_type
    ]
    targets = tuple(_target(scene, place, scores) for place, scores in enumerate(candidates, 1))
    last = (
        _traits(scene),
        _gear(scene),
        Field("level", "Starting level", "number", value="1"),
        *granted(scene, "funds"),
    )
    for name, character_class in scene.table.rules.classes.items():
        magic = list(class_fields(scene, character_class))
        if character_class.magic == "sorcery":
            magic.append(Field("focus", "Focus", value=FIRST_FOCUS))
        fields = (Field("name", "Name"), *numbers, *magic, *last)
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


def class_fields(
    scene: EmpressScene, character_class: CharacterClass, is_first: bool = True, alignment: str = "neutral"
) -> Iterator[Field]:
    """Ask for what must be chosen with a level of a class. Its other choices stay open on the sheet."""
    if character_class.magic and is_first:
        levels = scene.table.rules.spell_levels
        spells = spell_field("spells", f"{levels} levels of spells", spells_up_to(scene, levels))
        yield replace(spells, kind="choices", required=False)
    if character_class.magic == "mysticism":
        yield Field("alignment", "Source of power", "choice", choices=tuple(ALIGNMENTS), value=alignment)
        yield from granted(scene, "mark")


def granted(scene: EmpressScene, option: str) -> Iterator[Field]:
    """Ask for an option of `pc` that is the GM's, if they have lent it to this seat."""
    if scene.ctx.seat and option in scene.ctx.seat.grants:
        yield field_for(scene, "pc", option)


def spells_up_to(scene: EmpressScene, level: int) -> list[Spell]:
    return [spell for spell in scene.ctx.content.spells.values() if spell.level <= level]


def spell_field(name: str, label: str, spells: Iterable[Spell]) -> Field:
    """Ask for one of these spells, listed under their levels."""
    by_level = sorted(spells, key=lambda spell: spell.level)
    field = described(name, label, "choice", {spell.name: spell.about for spell in by_level})
    return replace(field, headings={spell.name: f"Level {spell.level}" for spell in by_level})


def skill_notes(scene: EmpressScene) -> dict[str, str]:
    return {skill.name: skill.about for skill in scene.ctx.content.skills.values()}


def _traits(scene: EmpressScene) -> Field:
    traits = scene.ctx.content.traits.values()
    notes = {
        trait.name: f"{trait.about} Levels come {'sooner' if trait.level < 0 else 'later'} ({trait.level:+})."
        for trait in traits
    }
    field = described(
        "traits", f"Up to {scene.table.rules.most_traits} traits", "choices", notes, required=False
    )
    return replace(field, details={trait.name: _detail(scene, trait) for trait in traits if trait.asks})


def _detail(scene: EmpressScene, trait: Quirk) -> Field:
    name = f"traits:{trait.name}"
    label = f"{trait.name}: which {trait.asks}"
    if trait.asks == "skill":
        return described(name, label, "choice", skill_notes(scene))
    if trait.asks == "spell":
        spells = spells_for_trait(scene.ctx.content, trait)
        return described(name, label, "choice", {spell.name: spell.about for spell in spells})
    return Field(name, label)


def _gear(scene: EmpressScene) -> Field:
    goods = sorted(scene.ctx.content.all_gear().values(), key=lambda thing: bool(thing.improvised))
    notes = {thing.name: f"{thing.about} {facts(thing)}".strip() for thing in goods}
    headings = {
        thing.name: "Improvised weapons" if thing.improvised else _GEAR_HEADINGS[thing.kind]
        for thing in goods
    }
    field = described("gear_", "Gear", "choices", notes, required=False)
    return replace(field, headings=headings, repeats=True)
