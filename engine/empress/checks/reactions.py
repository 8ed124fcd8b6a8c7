"""Reaction rolls: how someone takes to a character."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Unpack

from engine.core.check import Result, Term, nonzero_terms
from engine.core.commands.kinds import Someone, YesNo
from engine.empress.arguments import ROLL_OPTIONS, SKILL, RollAdjustments, RollOptions, Who
from engine.empress.character.derived import modifier
from engine.empress.checks import rolls
from engine.empress.checks.kinds import Natural
from engine.empress.checks.modifiers import roll_modifiers
from engine.empress.content import Reaction, Rules
from engine.empress.events import LuckOpening
from engine.empress.health.abilities import require_able
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.words import percent

verb = SceneVerbs()


def _reaction_for(rules: Rules, natural: int, bonus: int) -> Reaction:
    """Look a roll up in the table of reactions. A natural 1 or 20 takes no bonus."""
    rolled = natural if natural in (1, 20) else natural + bonus
    for reaction in rules.reactions:
        if rolled <= reaction.up_to:
            return reaction
    return rules.reactions[-1]


def _chances_in_words(rules: Rules, bonus: int) -> str:
    faces = Counter(_reaction_for(rules, face, bonus).name for face in range(1, 21))
    chances = {reaction.name: Fraction(faces[reaction.name], 20) for reaction in rules.reactions}
    return ", ".join(f"{name} {percent(chance)}" for name, chance in chances.items())


def _neutral_row(rules: Rules) -> int:
    """Return the index of the best reaction that is not yet a positive one."""
    return max(row for row, reaction in enumerate(rules.reactions) if reaction.future <= 0)


def _reaction_check(
    scene: EmpressScene, who: Adventurer, npc: Adventurer, skill: str | None, asked: RollAdjustments
) -> Natural:
    rules = scene.table.rules
    terms = nonzero_terms(
        modifier(rules, who, "spirit"),
        rolls.skill_bonus(scene, who, skill),
        Term("last time", npc.regard.get(who.id, 0)),
        *roll_modifiers(scene, who, "check", "spirit", asked.during("charisma")),
    )
    dc = rules.reactions[_neutral_row(rules)].up_to + 1
    return Natural(
        scene.side(who, "reaction", rolls.D20, terms), dc, ruling=rolls.ruling_on(scene, who, skill, asked)
    )


def _reaction_of(rules: Rules, result: Result) -> Reaction:
    """Return the reaction that was rolled, or the mildest one that fits a ruling against the roll."""
    natural = result.throw.natural
    reaction = _reaction_for(rules, natural, result.throw.total - natural)
    is_positive = reaction.future > 0
    if result.ruled and is_positive != result.success:
        step = 1 if result.success else -1
        return rules.reactions[_neutral_row(rules) + step]
    return reaction


def _luck_opening(rules: Rules, who: Adventurer, result: Result) -> LuckOpening:
    """Leave a reaction open to Luck, with the points that would make it one step better."""
    rolled = result.throw.total
    if not result.ruled and result.throw.natural not in (1, 20):
        for reaction, better in pairwise(rules.reactions):
            if rolled <= reaction.up_to:
                short = reaction.up_to + 1 - rolled
                return LuckOpening(who.id, "check", short, f"get a {better.name} reaction")
    return LuckOpening(who.id, "check", ruled=result.ruled)


@verb("Reaction", rule="E47", more=ROLL_OPTIONS)
def react(
    scene: EmpressScene,
    who: Who,
    npc: Annotated[Adventurer, Someone(), "Who reacts to them"],
    *,
    skill: Annotated[str | None, SKILL, "A skill that helps"] = None,
    remember: Annotated[bool, YesNo(), "It colours later reactions"] = True,
    **more: Unpack[RollOptions],
) -> None:
    """Roll a d20 with Spirit to see how an NPC reacts. A positive reaction or better is a success."""
    if who.id == npc.id:
        raise Illegal("A reaction is between two.")
    require_able(scene, who)
    rules = scene.table.rules
    check = _reaction_check(scene, who, npc, skill, RollAdjustments(**more))
    chances = _chances_in_words(rules, check.side.bonus)
    rolls.answer_joint_odds(scene.ctx, check, check.chance, f"positive or better on {check.side}; {chances}")

    result = scene.ctx.resolve(check)
    reaction = _reaction_of(rules, result)
    outcome = rolls.noting_ruling(reaction.name.capitalize(), result)
    if remember:
        regard = npc.regard | {who.id: reaction.future}
        scene.change(npc, regard={key: bonus for key, bonus in regard.items() if bonus})
        if reaction.future:
            outcome += f", and {reaction.future:+} next time"
    scene.say("reaction", who, npc, result=result, outcome=outcome)
    rolls.record_roll(scene, who, result.throw, _luck_opening(rules, who, result))
