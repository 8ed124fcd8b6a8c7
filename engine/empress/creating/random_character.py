"""Characters made at random: one whole, or the funnel's four."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Name, Whole
from engine.core.commands.parser import parse_command
from engine.core.commands.power import Power
from engine.core.events import DiceRolled
from engine.core.text import folded
from engine.dice.source import Die, Roller
from engine.empress.character.derived import proficiencies_for, starting_skill_points
from engine.empress.character.levels import TOP_LEVEL
from engine.empress.content import ALIGNMENTS, SAVES, CharacterClass, EmpressContent, Rules
from engine.empress.creating.scores import roll_candidates
from engine.empress.creating.scores import roll_scores as roll_scores
from engine.empress.state import EmpressContext, EmpressScene, EmpressTable
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()

OptionT = TypeVar("OptionT")


@dataclass
class Draft:
    """A `pc` command in the making: its options of one value, and those that are lists."""

    name: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)

    def __getitem__(self, option: str) -> list[str]:
        """Return the list chosen so far for an option, which the caller may change in place."""
        return self.lists.setdefault(option, [])

    def options(self) -> dict[str, Any]:
        return self.values | {option: chosen for option, chosen in self.lists.items() if chosen}

    def line(self) -> str:
        return spell("pc", self.name, **self.options())


def _draw(roller: Roller, among: Sequence[OptionT], count: int = 1) -> list[OptionT]:
    """Draw that many different options, or as many as there are."""
    left = list(among)
    drawn: list[OptionT] = []
    while left and len(drawn) < count:
        drawn.append(left.pop(roller(len(left)) - 1))
    return drawn


def _pick(roller: Roller, among: Sequence[OptionT]) -> OptionT:
    return _draw(roller, among)[0]


def fresh_name(table: EmpressTable, content: EmpressContent, roller: Roller) -> str:
    """Pick a name that nobody at the table has. Once all are taken they get numbers, from 2 up."""
    taken = {folded(who.name) for who in table.characters.values()}
    names = list(content.names.given)
    number = 1
    while True:
        free = [name for name in names if folded(name) not in taken]
        if free:
            return _pick(roller, free)
        number += 1
        names = [f"{name} {number}" for name in content.names.given]


def random_draft(table: EmpressTable, content: EmpressContent, roller: Roller, level: int = 1) -> Draft:
    """Draft a random character: the best of four candidates, in a class that suits its best score."""
    rules = table.rules
    candidates = [roll_scores(roller) for _ in range(rules.funnel)]
    scores = max(candidates, key=lambda candidate: sum(candidate.values()))
    class_name = max(rules.classes, key=lambda name: scores[rules.classes[name].leans_on])
    character_class = rules.classes[class_name]
    draft = Draft(fresh_name(table, content, roller), {"class": class_name, **scores})

    skill_points = abs(starting_skill_points(rules, scores["mind"]))
    _draw_training(draft, content, character_class, skill_points, roller)
    _draw_gear(draft, content, character_class, roller)
    if character_class.combat_skills:
        draft.values["feat"] = _pick(roller, content.names.feats)
    if character_class.magic:
        _draw_magic(draft, rules, content, character_class, roller)
    if level != 1:
        draft.values["level"] = level
    return draft


def _draw_training(
    draft: Draft, content: EmpressContent, character_class: CharacterClass, skill_points: int, roller: Roller
) -> None:
    skills = list(content.skills)
    if character_class.magic:
        # A magician's Arcana rises with their levels.
        skills = [skill for skill in skills if skill != "arcana"]
    raises = len(character_class.raises[0]) if character_class.raises else 0
    draft["skills"].extend(_draw(roller, skills, skill_points))
    draft["raises"].extend(_draw(roller, skills, raises))
    draft["saves"].extend(_draw(roller, SAVES, character_class.chosen_saves))
    for pick in character_class.picks:
        draft["proficiencies"].extend(_draw(roller, pick.among, pick.count))


def _draw_gear(
    draft: Draft, content: EmpressContent, character_class: CharacterClass, roller: Roller
) -> None:
    """Draw a melee weapon, a ranged one, a shield and armor, so far as they suit the character."""
    known = {*character_class.proficiencies, *draft["proficiencies"]}
    usable = {
        key: gear
        for key, gear in content.all_gear().items()
        if known & proficiencies_for(gear) and "improvised weapons" not in gear.groups
    }
    melee = [key for key, gear in usable.items() if gear.kind == "weapon" and not gear.ranged]
    ranged = [key for key, gear in usable.items() if gear.ranged]
    shields = [key for key, gear in usable.items() if gear.kind == "shield"]
    highest_ac = character_class.hit_die // 2
    armor = [key for key, gear in content.armor.items() if gear.kind == "armor" and gear.ac <= highest_ac]

    in_hand = _draw(roller, melee)
    chosen = draft["gear"]
    chosen += in_hand
    chosen += _draw(roller, ranged)
    if not any(usable[key].two_handed for key in in_hand):
        chosen += _draw(roller, shields)
    chosen += _draw(roller, armor)
    chosen += content.names.kit


def _draw_magic(
    draft: Draft, rules: Rules, content: EmpressContent, character_class: CharacterClass, roller: Roller
) -> None:
    first_level = [key for key, entry in content.spells.items() if entry.level == 1]
    draft["spells"].extend(_draw(roller, first_level, rules.spell_levels))
    if character_class.magic == "sorcery":
        draft.values["focus"] = "wand"
    else:
        draft.values["alignment"] = _pick(roller, ALIGNMENTS)


def choice_roller(ctx: EmpressContext) -> Roller:
    """Make a roller for random choices, which nobody is asked to roll with real dice."""
    return lambda sides: ctx.dice.roll(Die(sides, purpose="a choice", real=False))


def create_from(scene: EmpressScene, draft: Draft) -> None:
    call = parse_command(draft.line(), scene.table, scene.ctx)
    scene.table, events = call.verb.run(scene.table, scene.ctx, **call.arguments)
    scene.events += events


@verb("Surprise me", seats=Power(options=("level",), needs_approval=True, makes_character=True))
def surprise(
    scene: EmpressScene,
    name: Annotated[str, Name(), "Name"] = "",
    *,
    level: Annotated[int, Whole(1, TOP_LEVEL), "Level"] = 1,
) -> None:
    """A whole legal character at random. The choices of levels after the first stay open."""
    draft = random_draft(scene.table, scene.ctx.content, choice_roller(scene.ctx), level)
    if name:
        draft.name = name
    create_from(scene, draft)


@verb("Roll ability scores", rule="E10", name="scores", seats=Power(never_waits=True))
def roll_for_scores(scene: EmpressScene) -> None:
    """Roll the scores of four candidates into the log. A seat is then offered each for a new character."""
    by = scene.ctx.seat.name if scene.ctx.seat else ""
    for scores in roll_candidates(scene.table.rules, choice_roller(scene.ctx)):
        working = " + ".join(f"{ability.title()} {score}" for ability, score in scores.items())
        scene.events.append(DiceRolled(working, sum(scores.values()), by))


@verb("Funnel", rule="E10, E19")
def funnel(scene: EmpressScene, player: Annotated[str, Name(), "Player"]) -> None:
    """Give a player four level 0 characters, each rolled in order, named and armed. Promote a survivor."""
    roller = choice_roller(scene.ctx)
    content = scene.ctx.content
    for _ in range(scene.table.rules.funnel):
        name = fresh_name(scene.table, content, roller)
        draft = Draft(name, {"level": 0, "player": player, **roll_scores(roller)})
        draft["gear"].extend(_draw(roller, content.names.arms))
        create_from(scene, draft)
