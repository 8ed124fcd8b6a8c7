"""Making a character, and the traits that they start with."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, Unpack

from engine.core.commands.kinds import Kind, Listed, Name, Several, Whole
from engine.core.commands.power import Power
from engine.core.lookup import entry_called
from engine.core.text import name_from
from engine.empress.arguments import SKILL, AClass, ASpell, Who, all_spells
from engine.empress.character import gear, levels, quirks
from engine.empress.character.derived import classes_of, skill_title, starting_skill_points, xp_needed
from engine.empress.character.limits import highest_spell_level
from engine.empress.combat import initiative
from engine.empress.content import ABILITIES, Ability, EmpressContent, Gear, Quirk, Rules
from engine.empress.magic import marks
from engine.empress.magic.spellbook import magician_classes
from engine.empress.magic.stored import Focus, KnownSpell
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, EmpressTable, OpenChoices, Score
from engine.refusal import Illegal, Malformed
from engine.tracker.roster.naming import with_free_label
from engine.tracker.roster.verbs import OnSide, join_fight
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import HOUR

verb = SceneVerbs()


class Trait(NamedTuple):
    """A trait as it was chosen. `detail` is the situation, skill or spell that it asks for."""

    quirk: Quirk
    detail: str = ""


class ATrait(Kind[Trait, EmpressTable, EmpressContent]):
    """A trait, then a colon and what it asks for, as in gifted:stealth."""

    shape = "TRAIT"
    open = True

    def value(self, text: str, scope: EmpressScope) -> Trait:
        name, _, detail = text.partition(":")
        detail = detail.strip()
        key, quirk = entry_called(name.strip(), scope.content.traits, "trait")
        if not quirk.asks:
            if detail:
                raise Malformed(f"{quirk.name} takes nothing after a colon.")
            return Trait(quirk)
        if not detail:
            raise Malformed(f"Write {key}:{quirk.asks.upper()}.")
        if quirk.asks == "skill":
            detail = skill_title(SKILL.value(detail, scope))
        elif quirk.asks == "spell":
            _, spell = ASpell().value(detail, scope)
            detail = spell.name
        return Trait(quirk, name_from(detail))

    def choices(self, scope: EmpressScope) -> list[str]:
        return [quirk.name for quirk in scope.content.traits.values()]


def take_trait(scene: EmpressScene, who: Adventurer, trait: Trait) -> None:
    """Give someone a trait, with the mark or the spell that it brings."""
    who = scene[who]
    rules = scene.table.rules
    quirk = trait.quirk
    traits = [held for held in who.quirks if held.sort == "trait"]
    scene.ctx.require(len(traits) < rules.most_traits, f"A character has at most {rules.most_traits} traits.")
    if any(held.quirk.name == quirk.name and held.detail == trait.detail for held in traits):
        raise Illegal(f"{who.name} has {quirk.name} already.")
    if "no_magician" in quirk.perks:
        scene.ctx.require(not magician_classes(rules, who), f"{quirk.name} is not for a magician.")

    quirks.gain_quirk(scene, who, "trait", quirk, trait.detail)
    if "mark" in quirk.perks:
        marks.roll_mark(scene, who, quirk.perks["mark"])
    if quirk.asks == "spell":
        _gain_innate_spell(scene, who, trait)


def _gain_innate_spell(scene: EmpressScene, who: Adventurer, trait: Trait) -> None:
    """Give the spell that a trait names. It is cast as a mystic's, and replaces a copy learnt as one."""
    key, spell = entry_called(trait.detail, all_spells(scene.table, scene.ctx.content), "spell")
    highest = highest_spell_level(trait.quirk)
    scene.ctx.require(
        spell.level <= highest,
        f"{trait.quirk.name} gives a spell of level {highest}, and {spell.name} is of level {spell.level}.",
    )
    classes = scene.table.rules.classes
    mystic = next(name for name in classes if classes[name].magic == "mysticism")
    others = [known for known in scene[who].spells if known.key != key or known.calling != mystic]
    scene.change(who, spells=(*others, KnownSpell(key, spell, mystic, gift=True)))


def _all_gear(scope: EmpressScope) -> Mapping[str, Gear]:
    return scope.content.all_gear()


@verb(
    "New character",
    rule="E10, E18, E19, E20, E25, E105",
    more=levels.LEVELLING,
    seats=Power(
        options=(
            "class",
            "toughness",
            "dexterity",
            "mind",
            "spirit",
            "luck",
            "level",
            "traits",
            "gear",
            "focus",
            "alignment",
            "spells",
            "skills",
            "raises",
            "saves",
            "proficiencies",
            "feat",
            "weapons",
        ),
        needs_approval=True,
        makes_character=True,
    ),
)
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
        list[tuple[str, Gear]] | None, Several(Listed(_all_gear, "thing"), repeats=True), "Gear"
    ] = None,
    funds: Annotated[int | None, Whole(0), "Silver, if not the usual"] = None,
    focus: Annotated[str | None, Name(), "A focus, at full size"] = None,
    player: Annotated[str | None, Name(), "Player"] = None,
    side: OnSide = "party",
    **chosen: Unpack[levels.LevelChoices],
) -> None:
    """A character of any level, with its XP. Choices that you leave out stay open on the sheet."""
    if class_ and level == 0:
        raise Malformed("A level 0 character has no class.")
    if class_ is None and level > 0:
        raise Malformed("class= is missing. Only level=0 goes without.")
    scene.table.check_name_free(name)
    rules = scene.table.rules
    key = scene.table.next_id()
    mark = levels.picked_mark(rules, class_, chosen)

    scores: dict[Ability, Score] = {
        "toughness": Score(toughness),
        "dexterity": Score(dexterity),
        "mind": Score(mind),
        "spirit": Score(spirit),
        "luck": Score(luck),
    }
    who = Adventurer(
        id=key,
        name=name,
        kind=name,
        hp=1,
        max_hp=1,
        side=side,
        abilities=scores,
        player=player or "",
        open=OpenChoices(skills=starting_skill_points(rules, mind)),
        alignment=chosen.get("alignment", "neutral"),
    )
    who = with_free_label(scene, who)
    scene.put(who)

    if class_ is None:
        points = levels.roll_hit_points(scene, who, rules.level_0_die, hp).total
        scene.change(who, hp=points, max_hp=points)
    else:
        _gain_starting_levels(scene, who, class_, level, hp, mark)
    for chosen_trait in traits or ():
        take_trait(scene, who, chosen_trait)
    if level > 0 or funds is not None:
        levels.give_funds(scene, who, funds)
    if focus:
        _give_full_focus(scene, who, focus, level)
    _give_starting_gear(scene, who, [thing for _, thing in gear_ or ()])
    _choose_unlogged(scene, who, chosen)
    scene.change(who, played=xp_needed(scene.table, scene[who], level) * HOUR)
    _join_table(scene, scene[who])


def _gain_starting_levels(
    scene: EmpressScene, who: Adventurer, class_name: str, count: int, hp: int | None, mark: Quirk | None
) -> None:
    """Gain each level in turn. Typed hit points are those of all the levels together."""
    typed = hp is not None
    levels.gain_level(scene, who, class_name, hp, mark, quietly=typed)
    for _ in range(count - 1):
        levels.gain_level(scene, who, class_name, 0 if typed else None, quietly=typed)


def starting_focus(rules: Rules, class_name: str, named: str = "") -> str | None:
    """Name the focus of a new character. A sorcerer has one even if they name none, and nobody else does."""
    if rules.classes[class_name].magic != "sorcery":
        return None
    return named or levels.FIRST_FOCUS


def _give_full_focus(scene: EmpressScene, who: Adventurer, name: str, level: int) -> None:
    if not scene[who].foci:
        raise Malformed("focus= is for a sorcerer.")
    scene.change(who, foci=(Focus(name, scene.table.rules.spell_levels * level),))


def _give_starting_gear(scene: EmpressScene, who: Adventurer, things: Sequence[Gear]) -> None:
    for thing in reversed(things):
        barred = thing.kind == "armor" and scene[who].perk("no_armor") > 0
        best_of_kind = next(other for other in things if other.kind == thing.kind)
        is_spare = thing.kind != "thing" and thing != best_of_kind
        gear.hand_over(scene, who, thing, stow=barred or is_spare)


def _choose_unlogged(scene: EmpressScene, who: Adventurer, chosen: levels.LevelChoices) -> None:
    """Make the choices and drop their events. The sheet has what was chosen, and the log what was rolled."""
    logged = len(scene.events)
    levels.finish_levelling(scene, who, chosen)
    del scene.events[logged:]


def _join_table(scene: EmpressScene, who: Adventurer) -> None:
    scores = ", ".join(f"{ability.title()} {who.current(ability)}" for ability in ABILITIES)
    scene.say("created", who, summary=f"{classes_of(who)}, {who.max_hp} hp, {scores}")
    initiative.assign_seats(scene, [who])
    join_fight(scene, [scene[who]])


@verb("Give a trait", rule="E26, E27, E28, E29")
def trait(scene: EmpressScene, who: Who, trait: Annotated[Trait, ATrait(), "Trait"]) -> None:
    """Add a trait, which moves the XP of each later level. One that asks for more is written
    gifted:stealth.
    """
    take_trait(scene, who, trait)
