"""Experience, and gaining a level in any class."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Unpack

from engine.core.check import Term, Throw, flat_throw, nonzero_terms
from engine.core.commands.kinds import HitPoints, Kind, Listed, Several
from engine.core.commands.power import Power
from engine.core.commands.verb import Argument
from engine.core.scope import Scope
from engine.dice.expression import Pool
from engine.empress.arguments import ALIGNMENT, AClass, ASpell, Who, Whom
from engine.empress.character.choices import CHOICES, Choices, settle_choices
from engine.empress.character.derived import lasting_modifier, level_due, xp, xp_needed
from engine.empress.content import Alignment, CharacterClass, Pick, Quirk, Rules, Spell
from engine.empress.magic import marks, spellbook
from engine.empress.magic.stored import Focus
from engine.empress.state import (
    SILVER,
    Adventurer,
    EmpressScene,
    EmpressScope,
    EmpressTable,
    Level,
    OpenChoices,
)
from engine.refusal import Illegal, Malformed
from engine.tracker.roster.belongings import receive
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Counter
from engine.tracker.time.durations import HOUR, read_duration

verb = SceneVerbs()

TOP_LEVEL = 100
FIRST_FOCUS = "staff of runes"


def _marks(scope: EmpressScope) -> Mapping[str, Quirk]:
    return scope.content.marks


LEVELLING = (
    Argument("alignment", ALIGNMENT, "A mystic's source of power"),
    Argument("mark", Listed(_marks, "mark"), "A mark, if not rolled"),
    Argument("spells", Several(ASpell()), "Starting spells"),
    *CHOICES,
)


class LevelChoices(Choices, total=False):
    """The options of `LEVELLING`, as they arrive in a verb's `**` parameter. Entries come with their ids."""

    alignment: Alignment
    mark: tuple[str, Quirk]
    spells: list[tuple[str, Spell]]


class Hours(Kind[int]):
    """Time played, written as 4, 2.5, 3:45 or 90min. The value is in seconds."""

    shape = "HOURS"

    def value(self, text: str, scope: Scope) -> int:
        match = re.fullmatch(r"([0-9]{1,6}):([0-5][0-9])", text)
        if match:
            hours, minutes = match.groups()
            return int(hours) * HOUR + int(minutes) * 60
        if re.fullmatch(r"\+?([0-9]{1,6}(\.[0-9]{0,6})?|\.[0-9]{1,6})", text):
            return round(Fraction(text) * HOUR)
        if not re.search("[hm]", text.lower()):
            raise Malformed("Give the hours played, such as 4, 2.5 or 3:45.")
        return read_duration(text).seconds


Class = Annotated[str, AClass(), "Class"]
Hp = Annotated[int | None, HitPoints(1), "Hit points, unless rolled"]


def gains_levels(who: Adventurer) -> bool:
    """Say whether someone could ever gain a level, as those from a bestiary and the lost cannot."""
    return who.pc and not who.lost


def may_level_up(table: EmpressTable, who: Adventurer) -> bool:
    """Say whether someone may take a level now. A survivor of level 0 needs no XP to be promoted."""
    return gains_levels(who) and (who.level == 0 or level_due(table, who))


def hit_dice(rules: Rules, who: Adventurer, character_class: CharacterClass, levels: int = 1) -> str:
    """Spell the dice that some levels in a class roll for hit points, as in "2d8+2"."""
    dice = f"d{character_class.hit_die}"
    if levels > 1:
        dice = f"{levels}{dice}"
    bonus = lasting_modifier(rules, who, "toughness").value * levels
    return f"{dice}{bonus:+}" if bonus else dice


def brings_free_spells(rules: Rules, class_name: str, levels_held: int) -> bool:
    """Say whether the next level in a class brings spells at no cost in time, as a magician's first does."""
    return rules.classes[class_name].magic is not None and levels_held == 0


def roll_hit_points(scene: EmpressScene, who: Adventurer, die: int, typed: int | None) -> Throw:
    """Roll a hit die with the Toughness modifier, for at least 1, unless the points were typed."""
    if typed is not None:
        return flat_throw(typed)
    toughness = lasting_modifier(scene.table.rules, scene[who], "toughness")
    roll = scene.throw(who, "hit points", Pool(1, die), nonzero_terms(toughness))
    if roll.total < 1:
        return roll.but(terms=(*roll.terms, Term("to make 1", 1 - roll.total)), total=1)
    return roll


def gain_level(
    scene: EmpressScene,
    who: Adventurer,
    class_name: str,
    hp: int | None = None,
    mark: Quirk | None = None,
    quietly: bool = False,
) -> None:
    """Add one level in a class. Its hit points and a mystic's mark are rolled, unless they are given."""
    who = scene[who]
    character_class = scene.table.rules.classes[class_name]
    if who.level >= TOP_LEVEL:
        raise Illegal(f"The highest level is {TOP_LEVEL}.")
    if character_class.magic:
        scene.ctx.require(not who.perk("no_magician"), f"A trait bars {who.name} from magic.")
    if not who.levels_in(class_name):
        _enter_class(scene, who, character_class)

    roll = roll_hit_points(scene, who, character_class.hit_die, hp)
    before = scene[who]
    # The hit points of level 0 are replaced at level 1.
    kept = before.max_hp if before.level else 0
    max_hp = max(1, kept + roll.total)
    who = scene.change(
        who,
        levels=(*before.levels, Level(class_name, str(roll))),
        open=_with_level_choices(before.open, class_name, character_class),
        max_hp=max_hp,
        hp=max(0, before.hp + max_hp - before.max_hp),
    )
    if roll.total and not quietly:
        gain = f"{roll} hp"
        if before.level == 0 and before.max_hp > 1:
            gain += f" in place of level 0's {before.max_hp}"
        scene.say("level", who, level=who.level, calling=class_name, gain=gain)

    if character_class.magic == "mysticism":
        if mark:
            marks.gain_mark(scene, who, mark)
        else:
            marks.roll_mark(scene, who)


def _enter_class(scene: EmpressScene, who: Adventurer, character_class: CharacterClass) -> None:
    """Give what only the first level of a class brings: its proficiencies, and a sorcerer's focus."""
    known = tuple(dict.fromkeys((*who.proficiencies, *character_class.proficiencies)))
    picks = list(who.open.picks)
    for pick in character_class.picks:
        among = tuple(name for name in pick.among if name not in known)
        if among:
            picks.append(Pick(count=min(pick.count, len(among)), among=among))
    scene.change(who, proficiencies=known, open=who.open.but(picks=tuple(picks)))
    if character_class.magic == "sorcery" and not who.foci:
        scene.change(who, foci=(Focus(FIRST_FOCUS, scene.table.rules.first_focus),))


def _with_level_choices(owed: OpenChoices, class_name: str, character_class: CharacterClass) -> OpenChoices:
    """Add the choices that every level of a class brings."""
    if character_class.raises:
        owed = owed.but(raises=(*owed.raises, class_name))
    if character_class.chosen_saves:
        owed = owed.but(saves=(*owed.saves, character_class.chosen_saves))
    return owed.but(combat=owed.combat + character_class.combat_skills)


def give_funds(scene: EmpressScene, who: Adventurer, silver: int | None = None) -> None:
    """Give someone this much silver, or else the starting funds that are usual for them."""
    if silver is None:
        silver = scene.table.rules.funds * max(1, scene[who].perk("wealth"))
    receive(scene, who, Counter(SILVER, 0), silver)


def finish_levelling(scene: EmpressScene, who: Adventurer, chosen: LevelChoices) -> None:
    """Make the choices that were typed with a level, and teach its starting spells."""
    settle_choices(scene, who, chosen)
    for key, spell in chosen.get("spells", []):
        spellbook.teach(scene, who, key, spell)


def picked_mark(rules: Rules, class_name: str | None, chosen: LevelChoices) -> Quirk | None:
    """Return the mark that was named in place of a roll, which only a mystic's level may have."""
    if "mark" not in chosen:
        return None
    if not class_name or rules.classes[class_name].magic != "mysticism":
        raise Malformed("mark= is for a mystic's level.")
    _, mark = chosen["mark"]
    return mark


@verb("Award XP", rule="E22", name="xp")
def award_xp(scene: EmpressScene, who: Whom, n: Annotated[int, Hours(), "Hours played"]) -> None:
    """Add an XP for each hour of play. Parts of an hour are carried."""
    for before in who:
        after = scene.change(before, played=before.played + n)
        due = f", enough for level {before.level + 1}" if level_due(scene.table, after) else ""
        scene.say("xp", before, before=str(xp(before)), after=str(xp(after)), due=due)


_OWN_LEVELLING = Power(
    actor="who",
    options=("alignment", "spells", "skills", "raises", "saves", "proficiencies", "feat", "weapons"),
    needs_approval=True,
)


@verb("Gain a level", rule="E17, E18, E21, E26", more=LEVELLING, seats=_OWN_LEVELLING)
def level(
    scene: EmpressScene, who: Who, class_: Class, *, hp: Hp = None, **chosen: Unpack[LevelChoices]
) -> None:
    """Take the next level in any class. Choices that you leave out stay open on the sheet."""
    if not who.pc:
        raise Illegal(f"{who.name} is from a bestiary, and has no levels.")
    needed = xp_needed(scene.table, who, who.level + 1)
    scene.ctx.require(
        xp(who) >= needed, f"Level {who.level + 1} takes {needed} XP, and {who.name} has {xp(who)}."
    )
    scene.ctx.require(not who.lost, f"{who.name} is {who.lost}.")
    if "spells" in chosen:
        scene.ctx.require(
            brings_free_spells(scene.table.rules, class_, who.levels_in(class_)),
            "Only a first level's spells are free, and only a magician's. Later ones are learnt.",
        )

    scene.change(who, alignment=chosen.get("alignment", who.alignment))
    mark = picked_mark(scene.table.rules, class_, chosen)
    gain_level(scene, who, class_, hp, mark)
    if who.level == 0:
        give_funds(scene, who)
    finish_levelling(scene, who, chosen)


@verb("Promote a survivor", rule="E19, E20", more=LEVELLING, seats=_OWN_LEVELLING)
def promote(
    scene: EmpressScene, who: Who, class_: Class, *, hp: Hp = None, **chosen: Unpack[LevelChoices]
) -> None:
    """A level 0 character becomes level 1, with its XP, hit points and starting funds."""
    if who.level:
        raise Illegal(f"{who.name} is past level 0.")
    needed = xp_needed(scene.table, who, 1) * HOUR
    who = scene.change(who, played=max(who.played, needed))
    level(scene, who, class_, hp=hp, **chosen)
