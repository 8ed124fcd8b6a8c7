"""A mystic's marks, and the price of breaking a code."""

from typing import Annotated, Any

from engine.core.commands.kinds import Listed, Name, Whole, YesNo
from engine.dice.expression import Pool
from engine.empress.arguments import ALIGNMENT, ASKED, Asked, Waits, Who
from engine.empress.character import quirks, work
from engine.empress.checks import occasions as trials
from engine.empress.checks import rolls
from engine.empress.content import Alignment, Quirk
from engine.empress.state import Adventurer, EmpressScene, Work
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import HOUR
from engine.words import counted

verb = SceneVerbs()

BREACH_DC = 8
MOST_REROLLS = 100
Held = Annotated[str, Suggested(quirks.everyones), "Which"]


def gain(scene: EmpressScene, who: Adventurer, mark: Quirk) -> None:
    borne = quirks.take(scene, who, "mark", mark)
    if mark.trial and mark.trial.when == "gained":
        trials.undergo(scene, who, borne, mark.trial)


def roll_mark(
    scene: EmpressScene,
    who: Adventurer,
    level: int | None = None,
    alignment: Alignment | None = None,
    but: str = "",
) -> None:
    """A repeat is rolled again while the row has any other."""
    levels, alignment = scene.table.rules.mark_levels, alignment or scene[who].alignment
    level = level or levels[scene.throw(who, "mark level", Pool(1, len(levels))).within(len(levels)) - 1]
    row: list[Quirk] = [
        one for one in scene.ctx.content.marks.values() if (one.level, one.alignment) == (level, alignment)
    ]
    if not row:
        raise Illegal(f"There is no {alignment} mark of level {level}.")
    fresh = [one for one in row if not quirks.has(scene[who], one) and one.name != but] or row
    for _ in range(MOST_REROLLS):
        if (mark := row[scene.throw(who, "mark", Pool(1, len(row))).within(len(row)) - 1]) in fresh:
            break
    gain(scene, who, mark)


@verb("Give a mark", rule="E109, E110")
def mark(
    scene: EmpressScene,
    who: Who,
    name: Annotated[
        tuple[str, Quirk] | None, Listed(lambda scope: scope.content.marks, "mark"), "Which, unless rolled"
    ] = None,
    *,
    level: Annotated[int | None, Whole(1, 4), "Its level, unless rolled"] = None,
    alignment: Annotated[Alignment | None, ALIGNMENT, "Alignment, if not theirs"] = None,
    own: Annotated[str | None, Name(), "Or write your own"] = None,
    code: Annotated[bool, YesNo(), "Yours is a code to keep"] = False,
    instead: Annotated[str | None, Suggested(quirks.everyones), "In place of the mark"] = None,
) -> None:
    """Roll a mark, pick one or write one. With instead=, it takes the place and level of one they have."""
    if name and own:
        raise Malformed("Name a mark or write your own=, but not both.")
    old = quirks.borne_by(who, instead) if instead else None
    if old:
        if old.sort != "mark":
            raise Illegal(f"{old.quirk.name} is a {old.sort}, not a mark.")
        quirks.shed(scene, who, old)
        level, alignment = level or old.quirk.level, alignment or old.quirk.alignment
    if own:
        about = "The GM's own."
        gain(
            scene,
            who,
            Quirk(
                name=own,
                about=about,
                level=level or 1,
                alignment=alignment or who.alignment,
                code=code,
                judged=True,
            ),
        )
    elif name:
        gain(scene, who, name[1])
    else:
        roll_mark(scene, who, level, alignment, but=old.quirk.name if old else "")


@verb("Remove a trait, mark or disorder", rule="E91")
def shed(scene: EmpressScene, who: Who, name: Held) -> None:
    """Take away a trait, mark or disorder. Points that it cost for good stay lost."""
    quirks.shed(scene, who, quirks.borne_by(who, name))


@verb("Break a code", rule="E115, E116", more=ASKED)
def breach(scene: EmpressScene, who: Who, name: Held, **more: Any) -> None:
    """Mysticism is lost until they are cleansed. On a failed Spirit save, two chaotic marks replace
    this one.
    """
    borne = quirks.borne_by(who, name, "mark")
    if borne.sort != "mark":
        raise Illegal(f"{borne.quirk.name} is a {borne.sort}, not a mark.")
    scene.ctx.require(borne.quirk.code, f"{borne.quirk.name} is no code of behaviour.")
    level = borne.quirk.level
    works = tuple(one for one in who.works if one.task != "cleanse")
    hours = scene.change(who, unclean=max(who.unclean, level), works=works).unclean
    scene.say("privately", who, deed=f"loses mysticism until cleansed for {counted(hours, 'hour')}")
    if rolls.save(
        scene, who, "spirit", BREACH_DC + level + borne.breaches, borne.quirk.name, Asked(**more)
    ).success:
        quirks.swap(scene, who, borne, [borne.but(breaches=borne.breaches + 1)])
    else:
        quirks.shed(scene, who, borne)
        for _ in range(2):
            roll_mark(scene, who, level, "chaotic", but=borne.quirk.name)


@verb("Cleansing ceremony", rule="E115")
def cleanse(scene: EmpressScene, who: Who, *, wait: Waits = True) -> None:
    """Win back mysticism after a broken code. It takes an hour for each level of the mark."""
    if not who.unclean or any(one.task == "cleanse" for one in who.works):
        raise Illegal(f"{who.name} needs no{' further' * bool(who.unclean)} cleansing.")
    work.wait_out(
        scene, [work.begin(scene, who, Work(task="cleanse", title="a cleansing"), who.unclean * HOUR)], wait
    )


def cleansed(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    scene.say("privately", scene.change(who, unclean=0), deed="is cleansed", when=scene.when)
