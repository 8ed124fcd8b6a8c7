"""How someone takes to a character."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, Any

from engine.core.check import Term, counting
from engine.core.commands.kinds import Someone, YesNo
from engine.empress.arguments import ASKED, SKILL, Asked, Who
from engine.empress.character.derived import modifier
from engine.empress.checks import rolls
from engine.empress.checks.kinds import Natural
from engine.empress.content import Reaction, Rules
from engine.empress.health.abilities import require_able
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.words import percent

verb = SceneVerbs()


def reaction_to(rules: Rules, natural: int, bonus: int) -> Reaction:
    rolled = natural if natural in (1, 20) else natural + bonus
    return next((one for one in rules.reactions if rolled <= one.up_to), rules.reactions[-1])


def chances(rules: Rules, bonus: int) -> dict[str, Fraction]:
    faces = Counter(reaction_to(rules, face, bonus).name for face in range(1, 21))
    return {one.name: Fraction(faces[one.name], 20) for one in rules.reactions}


@verb("Reaction", rule="E47", more=ASKED)
def react(
    scene: EmpressScene,
    who: Who,
    npc: Annotated[Adventurer, Someone(), "Who reacts to them"],
    *,
    skill: Annotated[str | None, SKILL, "A skill that helps"] = None,
    remember: Annotated[bool, YesNo(), "It colours later reactions"] = True,
    **more: Any,
) -> None:
    """A d20 with their Spirit, on the table of reactions. Success is a positive one or better."""
    table = scene.table
    if who.id == npc.id:
        raise Illegal("A reaction is between two.")
    asked = Asked(**more)
    rules = table.rules
    require_able(scene, who)
    asked = asked.during("charisma")
    terms = counting(
        modifier(rules, who, "spirit"),
        rolls.skill_bonus(scene, who, skill),
        Term("last time", npc.regard.get(who.id, 0)),
        *rolls.bearing(scene, who, "check", "spirit", asked),
    )
    neutral = max(n for n, one in enumerate(rules.reactions) if one.future <= 0)
    dc = rules.reactions[neutral].up_to + 1
    check = Natural(scene.side(who, "reaction", rolls.D20, terms), dc, ruling=asked.result)
    spread = ", ".join(
        f"{name} {percent(chance)}" for name, chance in chances(rules, check.side.bonus).items()
    )
    rolls.foresee(scene.ctx, check, check.chance, f"positive or better on {check.side}; {spread}")
    result = scene.ctx.resolve(check)
    reaction = reaction_to(rules, result.throw.natural, result.throw.total - result.throw.natural)
    if result.ruled and (reaction.future > 0) != result.success:
        reaction = rules.reactions[neutral + (1 if result.success else -1)]
    words = reaction.name.capitalize() + ", as ruled" * result.ruled
    if remember:
        scene.change(
            npc, regard={key: by for key, by in (npc.regard | {who.id: reaction.future}).items() if by}
        )
        words += f", and {reaction.future:+} next time" * bool(reaction.future)
    scene.say("reaction", who, npc, result=result, outcome=words)
    rolls.use_hexes(scene, who, result.throw)
