"""Making a character, and the traits that they start with."""

from typing import Annotated, Any, NamedTuple

from engine.core.commands.kinds import Kind, Listed, Name, Several, Whole
from engine.core.lookup import entry_called
from engine.empress.arguments import SKILL, AClass, ASpell, Who, all_spells
from engine.empress.character import gear, levels, quirks
from engine.empress.character.derived import classes_of, modifier, titled, xp_needed
from engine.empress.combat import initiative
from engine.empress.content import ABILITIES, Gear, Quirk
from engine.empress.magic import marks
from engine.empress.magic.spellbook import traditions
from engine.empress.state import (
    Adventurer,
    EmpressScene,
    EmpressScope,
    Focus,
    KnownSpell,
    Open,
    Score,
)
from engine.refusal import Illegal, Malformed
from engine.tracker.roster.naming import labelled
from engine.tracker.roster.verbs import OnSide, join_fight
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import HOUR

verb = SceneVerbs()


class Trait(NamedTuple):
    quirk: Quirk
    detail: str = ""


class ATrait(Kind):
    """A trait, then a colon and what it asks for, as in gifted:stealth."""

    shape, open = "TRAIT", True

    def choices(self, scope: EmpressScope) -> list[str]:
        return [one.name for one in scope.content.traits.values()]

    def value(self, text: str, scope: EmpressScope) -> Trait:
        name, _, detail = (part.strip() for part in text.partition(":"))
        key, quirk = entry_called(name, scope.content.traits, "trait")
        if bool(detail) != bool(quirk.asks):
            raise Malformed(
                f"Write {key}:{quirk.asks.upper()}."
                if quirk.asks
                else f"{quirk.name} takes nothing after a colon."
            )
        if quirk.asks == "skill":
            detail = titled(SKILL.value(detail, scope))
        if quirk.asks == "spell":
            detail = ASpell().value(detail, scope)[1].name
        return Trait(quirk, detail and Name().value(detail, scope))


def take_trait(scene: EmpressScene, who: Adventurer, trait: Trait) -> None:
    (quirk, detail), who, rules, ctx = trait, scene[who], scene.table.rules, scene.ctx
    held = [one for one in who.quirks if one.sort == "trait"]
    ctx.require(len(held) < rules.most_traits, f"A character has at most {rules.most_traits} traits.")
    if any((one.quirk.name, one.detail) == (quirk.name, detail) for one in held):
        raise Illegal(f"{who.name} has {quirk.name} already.")
    ctx.require(
        "no_magician" not in quirk.perks or not traditions(rules, who), f"{quirk.name} is not for a magician."
    )
    quirks.take(scene, who, "trait", quirk, detail)
    if "mark" in quirk.perks:
        marks.roll_mark(scene, who, quirk.perks["mark"])
    if quirk.asks == "spell":
        key, spell = entry_called(detail, all_spells(scene.table, ctx.content), "spell")
        most = quirk.perks.get("spell", 1)
        ctx.require(
            spell.level <= most,
            f"{quirk.name} gives a spell of level {most}, and {spell.name} is of level {spell.level}.",
        )
        calling = next(name for name, one in rules.classes.items() if one.magic == "mysticism")
        others = (one for one in scene[who].spells if (one.key, one.calling) != (key, calling))
        scene.change(who, spells=(*others, KnownSpell(key, spell, calling, gift=True)))


@verb("New character", rule="E10, E18, E19, E20, E25, E105", more=levels.LEVELLING)
def pc(
    scene: EmpressScene,
    name: Annotated[str, Name(), "Name"],
    *,
    class_: Annotated[str | None, AClass(), "Class, unless level 0"] = None,
    toughness: Annotated[int, Whole(1, 100), "Toughness"],
    dexterity: Annotated[int, Whole(1, 100), "Dexterity"],
    mind: Annotated[int, Whole(1, 100), "Mind"],
    spirit: Annotated[int, Whole(1, 100), "Spirit"],
    luck: Annotated[int, Whole(0, 100), "Luck"],
    hp: levels.Hp = None,
    level: Annotated[int, Whole(0, levels.TOP_LEVEL), "Level"] = 1,
    traits: Annotated[list[Trait] | None, Several(ATrait(), open_=True), "Traits"] = None,
    gear_: Annotated[
        list[tuple[str, Gear]] | None,
        Several(Listed(lambda scope: scope.content.goods(), "thing"), repeats=True),
        "Gear",
    ] = None,
    funds: Annotated[int | None, Whole(0), "Silver, if not the usual"] = None,
    focus: Annotated[str | None, Name(), "A focus, at full size"] = None,
    player: Annotated[str | None, Name(), "Player"] = None,
    side: OnSide = "party",
    **chosen: Any,
) -> None:
    """A character of any level, with its XP. Choices that you leave out stay open on the sheet."""
    table = scene.table
    if (class_ is None) != (level == 0):
        raise Malformed(
            "A level 0 character has no class." if class_ else "class= is missing. Only level=0 goes without."
        )
    table.check_name_free(name)
    key = table.next_id()
    mark = levels.picked_mark(table, class_, chosen)
    scores = dict(zip(ABILITIES, map(Score, (toughness, dexterity, mind, spirit, luck)), strict=True))
    who = Adventurer(
        id=key, name=name, kind=name, hp=1, max_hp=1, side=side, abilities=scores, player=player or ""
    )
    who = who.but(
        open=Open(skills=modifier(table.rules, who, "mind").value + 1),
        alignment=chosen.get("alignment", "neutral"),
    )
    who = labelled(scene, who)
    scene.table = scene.table.put(who)
    for nth in range(level):
        # Typed hit points are those of all the levels together.
        points, first_mark = hp and hp * (not nth), None if nth else mark
        levels.gain_level(scene, who, class_ or "", points, first_mark, quietly=bool(hp))
    if not level:
        points, _ = levels.roll_hit_points(scene, who, table.rules.level_0_die, hp)
        scene.change(who, hp=points, max_hp=points)
    for trait in traits or ():
        take_trait(scene, who, trait)
    if level or funds is not None:
        levels.fund(scene, who, funds)
    if focus:
        if not scene[who].foci:
            raise Malformed("focus= is for a sorcerer.")
        scene.change(who, foci=(Focus(focus, table.rules.spell_levels * level),))
    for _, thing in reversed(gear_ or ()):
        gear.hand_over(scene, who, thing, stow=thing.kind == "armor" and bool(scene[who].perk("no_armor")))
    told = len(scene.events)
    levels.finish_levelling(scene, who, chosen)
    # The sheet has what was chosen, and the log what was rolled.
    del scene.events[told:]
    who = scene.change(who, played=xp_needed(table, scene[who], level) * HOUR)
    numbers = ", ".join(f"{one.title()} {who.current(one)}" for one in ABILITIES)
    scene.say("created", who, summary=f"{classes_of(who)}, {who.max_hp} hp, {numbers}")
    initiative.seat(scene, [who])
    join_fight(scene, [scene[who]])


@verb("Give a trait", rule="E26, E27, E28, E29")
def trait(scene: EmpressScene, who: Who, trait: Annotated[Trait, ATrait(), "Trait"]) -> None:
    """Add a trait, which moves the XP of each later level. One that asks for more is written
    gifted:stealth.
    """
    take_trait(scene, who, trait)
