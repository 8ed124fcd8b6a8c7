"""A mystic's marks, and the price of breaking a code."""

from collections.abc import Mapping
from typing import Annotated, Unpack

from engine.core.commands.kinds import Listed, Name, Whole, YesNo
from engine.empress.arguments import ALIGNMENT, ROLL_OPTIONS, RollAdjustments, RollOptions, Waits, Who
from engine.empress.character import quirks, work
from engine.empress.checks import occasions, rolls
from engine.empress.content import Alignment, Quirk
from engine.empress.magic.stored import Work
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, HeldQuirk
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import HOUR
from engine.words import counted

verb = SceneVerbs()

BREACH_DC = 8
MOST_REROLLS = 100
TheirQuirk = Annotated[str, Suggested(quirks.quirk_names), "Which"]


def gain_mark(scene: EmpressScene, who: Adventurer, mark: Quirk) -> None:
    """Give someone a mark, and run any trial that comes with gaining it."""
    held = quirks.gain_quirk(scene, who, "mark", mark)
    if mark.trial and mark.trial.when == "gained":
        occasions.run_trial(scene, who, held, mark.trial)


def roll_mark(
    scene: EmpressScene,
    who: Adventurer,
    level: int | None = None,
    alignment: Alignment | None = None,
    other_than: str = "",
) -> None:
    """Give someone a random mark: of their own alignment and a rolled level, unless those are given.

    One that they have, or the one named `other_than`, is rolled again while the row has any other.
    """
    alignment = alignment or scene[who].alignment
    level = level or rolls.roll_on_table(scene, who, "mark level", scene.table.rules.mark_levels)
    all_marks = scene.ctx.content.marks.values()
    row = [mark for mark in all_marks if mark.level == level and mark.alignment == alignment]
    if not row:
        raise Illegal(f"There is no {alignment} mark of level {level}.")
    new_marks = [mark for mark in row if not quirks.has_quirk(scene[who], mark) and mark.name != other_than]
    for _ in range(MOST_REROLLS):
        rolled = rolls.roll_on_table(scene, who, "mark", row)
        if rolled in new_marks or not new_marks:
            break
    gain_mark(scene, who, rolled)


def _require_mark(held: HeldQuirk) -> None:
    if held.sort != "mark":
        raise Illegal(f"{held.quirk.name} is a {held.sort}, not a mark.")


def _printed_marks(scope: EmpressScope) -> Mapping[str, Quirk]:
    return scope.content.marks


@verb("Give a mark", rule="E109, E110")
def mark(
    scene: EmpressScene,
    who: Who,
    name: Annotated[tuple[str, Quirk] | None, Listed(_printed_marks, "mark"), "Which, unless rolled"] = None,
    *,
    level: Annotated[int | None, Whole(1, 4), "Its level, unless rolled"] = None,
    alignment: Annotated[Alignment | None, ALIGNMENT, "Alignment, if not theirs"] = None,
    own: Annotated[str | None, Name(), "Or write your own"] = None,
    code: Annotated[bool, YesNo(), "Yours is a code to keep"] = False,
    instead: Annotated[str | None, Suggested(quirks.quirk_names), "In place of the mark"] = None,
) -> None:
    """Give a mystic a rolled, chosen or custom mark. With instead=, it replaces one and keeps its level."""
    if name and own:
        raise Malformed("Name a mark or write your own=, but not both.")
    if name:
        scene.ctx.unused("level", "alignment", because="a mark that is named has its own")
    if not own:
        scene.ctx.unused("code", because="it goes with own=")
    replaced_name = ""
    if instead:
        replaced = quirks.quirk_called(who, instead)
        _require_mark(replaced)
        quirks.lose_quirk(scene, who, replaced)
        replaced_name = replaced.quirk.name
        level = level or replaced.quirk.level
        alignment = alignment or replaced.quirk.alignment
    if own:
        written = Quirk(
            name=own,
            about="The GM's own.",
            level=level or 1,
            alignment=alignment or who.alignment,
            code=code,
            judged=True,
        )
        gain_mark(scene, who, written)
    elif name:
        _, chosen = name
        gain_mark(scene, who, chosen)
    else:
        roll_mark(scene, who, level, alignment, other_than=replaced_name)


@verb("Remove a trait, mark or disorder", rule="E91")
def shed(scene: EmpressScene, who: Who, name: TheirQuirk) -> None:
    """Take away a trait, mark or disorder. Points that it cost for good stay lost."""
    quirks.lose_quirk(scene, who, quirks.quirk_called(who, name))


@verb("Break a code", rule="E115, E116", more=ROLL_OPTIONS)
def breach(scene: EmpressScene, who: Who, name: TheirQuirk, **more: Unpack[RollOptions]) -> None:
    """Break a mystic's code. They lose mysticism until cleansed, and a failed Spirit save also turns this
    mark into two chaotic ones.
    """
    held = quirks.quirk_called(who, name, "mark")
    _require_mark(held)
    broken = held.quirk
    scene.ctx.require(broken.code, f"{broken.name} is no code of behaviour.")
    hours = max(who.unclean, broken.level)
    other_works = tuple(task for task in who.works if task.task != "cleanse")
    scene.change(who, unclean=hours, works=other_works)
    scene.say("privately", who, deed=f"loses mysticism until cleansed for {counted(hours, 'hour')}")

    dc = BREACH_DC + broken.level + held.breaches
    if rolls.save(scene, who, "spirit", dc, broken.name, RollAdjustments(**more)).success:
        quirks.replace_quirk(scene, who, held, [held.but(breaches=held.breaches + 1, owed="")])
        return
    quirks.lose_quirk(scene, who, held)
    for _ in range(2):
        roll_mark(scene, who, broken.level, "chaotic", other_than=broken.name)


@verb("Cleansing ceremony", rule="E115")
def cleanse(scene: EmpressScene, who: Who, *, wait: Waits = True) -> None:
    """Win back mysticism after a broken code. It takes an hour for each level of the mark."""
    if not who.unclean:
        raise Illegal(f"{who.name} needs no cleansing.")
    if any(task.task == "cleanse" for task in who.works):
        raise Illegal(f"{who.name} needs no further cleansing.")
    ceremony = work.begin(scene, who, Work(task="cleanse", title="a cleansing"), who.unclean * HOUR)
    work.wait_out(scene, [ceremony], wait)


def finish_cleansing(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    who = scene.change(who, unclean=0)
    scene.say("privately", who, deed="is cleansed", when=scene.when)
