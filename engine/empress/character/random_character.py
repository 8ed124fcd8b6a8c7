"""Characters made at random: one whole, or the funnel's four."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Annotated, Any, TypeVar

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Name, Whole
from engine.core.commands.parser import parse_command
from engine.core.text import folded
from engine.dice.source import Die, Roller
from engine.empress.character.derived import modifier_of
from engine.empress.character.levels import TOP_LEVEL
from engine.empress.content import ABILITIES, ALIGNMENTS, SAVES, EmpressContent
from engine.empress.state import EmpressContext, EmpressScene, EmpressTable
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()

V = TypeVar("V")


@dataclass
class Draft:
    """A `pc` command in the making: its options of one value, and those that are lists."""

    name: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)

    def __getitem__(self, option: str) -> list[str]:
        return self.lists.setdefault(option, [])

    def options(self) -> dict[str, Any]:
        return self.values | {option: chosen for option, chosen in self.lists.items() if chosen}

    def line(self) -> str:
        return spell("pc", self.name, **self.options())


def roll_scores(roller: Roller, drop_lowest: bool = False) -> dict[str, int]:
    def score() -> int:
        return sum(sorted(roller(6) for _ in range(3 + drop_lowest))[-3:])

    return {one: roller(6) + roller(6) if one == "luck" else score() for one in ABILITIES}


def _some(roller: Roller, among: Sequence[V], number: int = 1) -> list[V]:
    left = list(among)
    return [left.pop(roller(len(left)) - 1) for _ in range(min(number, len(left)))]


def fresh_name(table: EmpressTable, content: EmpressContent, roller: Roller) -> str:
    taken = {folded(one.name) for one in table.characters.values()}
    suffixed = ([f"{name}{f' {n}' * (n > 1)}" for name in content.names.given] for n in count(1))
    free = next(free for names in suffixed if (free := [name for name in names if folded(name) not in taken]))
    return _some(roller, free)[0]


def surprised(table: EmpressTable, content: EmpressContent, roller: Roller, level: int = 1) -> Draft:
    """The best of four candidates, in a class that suits its best score."""
    rules, scores = (
        table.rules,
        max((roll_scores(roller) for _ in range(table.rules.funnel)), key=lambda one: sum(one.values())),
    )
    name = next(iter(sorted(rules.classes, key=lambda name: -scores[rules.classes[name].leans_on])))
    calling, draft = rules.classes[name], Draft(fresh_name(table, content, roller), {"class": name, **scores})
    skills = [one for one in content.skills if one != "arcana" or not calling.magic]
    draft["skills"].extend(_some(roller, skills, abs(modifier_of(rules, scores["mind"]) + 1)))
    draft["raises"].extend(_some(roller, skills, len(calling.raises[0]) if calling.raises else 0))
    draft["saves"].extend(_some(roller, SAVES, calling.chosen_saves))
    draft["proficiencies"].extend(
        one for pick in calling.picks for one in _some(roller, pick.among, pick.count)
    )
    known = {*calling.proficiencies, *draft["proficiencies"]}
    usable = {
        key: one
        for key, one in content.goods().items()
        if known & {one.name.lower(), *one.groups} and "improvised weapons" not in one.groups
    }
    melee = _some(roller, [key for key, one in usable.items() if one.kind == "weapon" and not one.ranged])
    shields = [
        key
        for key, one in usable.items()
        if one.kind == "shield" and not any(usable[held].two_handed for held in melee)
    ]
    armor = [
        key for key, one in content.armor.items() if one.kind == "armor" and one.ac <= calling.hit_die // 2
    ]
    draft["gear"].extend([*melee, *_some(roller, [key for key, one in usable.items() if one.ranged])])
    draft["gear"].extend([*_some(roller, shields), *_some(roller, armor), *content.names.kit])
    if calling.combat_skills:
        draft.values["feat"] = _some(roller, content.names.feats)[0]
    if calling.magic:
        first = [key for key, one in content.spells.items() if one.level == 1]
        draft["spells"].extend(_some(roller, first, rules.spell_levels))
        draft.values |= (
            {"focus": "wand"} if calling.magic == "sorcery" else {"alignment": _some(roller, ALIGNMENTS)[0]}
        )
    if level != 1:
        draft.values["level"] = level
    return draft


def _choosing(ctx: EmpressContext) -> Roller:
    return lambda sides: ctx.dice.roll(Die(sides, purpose="a choice", real=False))


def _create(scene: EmpressScene, draft: Draft) -> None:
    call = parse_command(draft.line(), scene.table, scene.ctx)
    scene.table, events = call.verb.run(scene.table, scene.ctx, **call.arguments)
    scene.events += events


@verb("Surprise me")
def surprise(scene: EmpressScene, *, level: Annotated[int, Whole(1, TOP_LEVEL), "Level"] = 1) -> None:
    """A whole legal character at random. The choices of levels after the first stay open."""
    _create(scene, surprised(scene.table, scene.ctx.content, _choosing(scene.ctx), level))


@verb("Funnel", rule="E10, E19")
def funnel(scene: EmpressScene, player: Annotated[str, Name(), "Player"]) -> None:
    """Give a player four level 0 characters, each rolled in order, named and armed. Promote a survivor."""
    roller = _choosing(scene.ctx)
    for _ in range(scene.table.rules.funnel):
        draft = Draft(
            fresh_name(scene.table, scene.ctx.content, roller),
            {"level": 0, "player": player, **roll_scores(roller)},
        )
        draft["gear"].extend(_some(roller, scene.ctx.content.names.arms))
        _create(scene, draft)
