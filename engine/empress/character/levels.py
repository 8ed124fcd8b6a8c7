"""Experience, and gaining a level in any class."""

import re
from fractions import Fraction
from typing import Annotated, Any

from engine.core.check import Term, counting, flat
from engine.core.commands.kinds import Kind, Listed, Several, Whole
from engine.core.commands.verb import Argument
from engine.dice.expression import Pool
from engine.empress.arguments import ALIGNMENT, AClass, ASpell, Who, Whom
from engine.empress.character.choices import CHOICES, settle_choices
from engine.empress.character.derived import level_due, modifier, xp, xp_needed
from engine.empress.content import CharacterClass, Quirk
from engine.empress.magic import marks, spellbook
from engine.empress.state import SILVER, Adventurer, EmpressScene, EmpressScope, EmpressTable, Focus, Level
from engine.refusal import Illegal, Malformed
from engine.tracker.roster.belongings import receive
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Counter
from engine.tracker.time.durations import HOUR, read_duration

verb = SceneVerbs()

TOP_LEVEL = 100
FIRST_FOCUS = "staff of runes"
LEVELLING = (
    Argument("alignment", ALIGNMENT, "A mystic's source of power"),
    Argument("mark", Listed(lambda scope: scope.content.marks, "mark"), "A mark, if not rolled"),
    Argument("spells", Several(ASpell()), "Starting spells"),
    *CHOICES,
)


class Hours(Kind):
    """In seconds."""

    shape = "HOURS"

    def value(self, text: str, scope: EmpressScope) -> int:
        if found := re.fullmatch(r"([0-9]{1,6}):([0-5][0-9])", text):
            return int(found[1]) * HOUR + int(found[2]) * 60
        if re.fullmatch(r"\+?([0-9]{1,6}(\.[0-9]{0,6})?|\.[0-9]{1,6})", text):
            return round(Fraction(text) * HOUR)
        if not re.search("[hm]", text.lower()):
            raise Malformed("Give the hours played, such as 4, 2.5 or 3:45.")
        return read_duration(text).seconds


def roll_hit_points(scene: EmpressScene, who: Adventurer, die: int, given: int | None) -> tuple[int, str]:
    if given is not None:
        return given, str(flat(given))
    roll = scene.throw(
        who, "hit points", Pool(1, die), counting(modifier(scene.table.rules, scene[who], "toughness"))
    )
    if roll.total < 1:
        roll = roll.but(terms=(*roll.terms, Term("to make 1", 1 - roll.total)), total=1)
    return roll.total, str(roll)


def _first_of_its_class(scene: EmpressScene, who: Adventurer, calling: CharacterClass) -> None:
    known = tuple(dict.fromkeys((*who.proficiencies, *calling.proficiencies)))
    picks = (one.but(among=tuple(name for name in one.among if name not in known)) for one in calling.picks)
    picks = (one.but(count=min(one.count, len(one.among))) for one in picks if one.among)
    foci = (Focus(FIRST_FOCUS, scene.table.rules.first_focus),) * (
        calling.magic == "sorcery" and not who.foci
    )
    scene.change(
        who, proficiencies=known, open=who.open.but(picks=(*who.open.picks, *picks)), foci=who.foci + foci
    )


def gain_level(
    scene: EmpressScene,
    who: Adventurer,
    name: str,
    hp: int | None = None,
    mark: Quirk | None = None,
    quietly: bool = False,
) -> None:
    """The hit points of level 0 are replaced at level 1."""
    who, calling = scene[who], scene.table.rules.classes[name]
    if who.level >= TOP_LEVEL:
        raise Illegal(f"The highest level is {TOP_LEVEL}.")
    scene.ctx.require(not (calling.magic and who.perk("no_magician")), f"A trait bars {who.name} from magic.")
    if not who.levels_in(name):
        _first_of_its_class(scene, who, calling)
    (gain, working), who = roll_hit_points(scene, who, calling.hit_die, hp), scene[who]
    replaced = f" in place of level 0's {who.max_hp}" * (not who.level and who.max_hp > 1)
    most = max(1, gain + who.max_hp * bool(who.level))
    open_ = who.open.but(
        raises=who.open.raises + (name,) * bool(calling.raises),
        saves=who.open.saves + (calling.chosen_saves,) * bool(calling.chosen_saves),
        combat=who.open.combat + calling.combat_skills,
    )
    who = scene.change(
        who,
        levels=(*who.levels, Level(name, working)),
        open=open_,
        max_hp=most,
        hp=max(0, who.hp + most - who.max_hp),
    )
    if gain and not quietly:
        scene.say("level", who, level=who.level, calling=name, gain=f"{working} hp{replaced}")
    if calling.magic == "mysticism":
        marks.gain(scene, who, mark) if mark else marks.roll_mark(scene, who)


def fund(scene: EmpressScene, who: Adventurer, funds: int | None = None) -> None:
    funds = scene.table.rules.funds * max(1, scene[who].perk("wealth")) if funds is None else funds
    receive(scene, who, Counter(SILVER, 0), funds)


def finish_levelling(scene: EmpressScene, who: Adventurer, chosen: dict[str, Any]) -> None:
    settle_choices(scene, who, chosen)
    for key, spell in chosen.get("spells", ()):
        spellbook.teach(scene, who, key, spell)


def picked_mark(table: EmpressTable, calling: str | None, chosen: dict[str, Any]) -> Quirk | None:
    if "mark" in chosen and not (calling and table.rules.classes[calling].magic == "mysticism"):
        raise Malformed("mark= is for a mystic's level.")
    mark: Quirk | None = chosen.get("mark", ("", None))[1]
    return mark


@verb("Award XP", rule="E22", name="xp")
def xp_(scene: EmpressScene, who: Whom, n: Annotated[int, Hours(), "Hours played"]) -> None:
    """Add an XP for each hour of play. Parts of an hour are carried."""
    table = scene.table
    for one in who:
        after = scene.change(one, played=one.played + n)
        due = f", enough for level {one.level + 1}" * level_due(table, after)
        scene.say("xp", one, before=str(xp(one)), after=str(xp(after)), due=due)


Class = Annotated[str, AClass(), "Class"]
Hp = Annotated[int | None, Whole(1), "Hit points, unless rolled"]


@verb("Gain a level", rule="E17, E18, E21, E26", more=LEVELLING)
def level(scene: EmpressScene, who: Who, class_: Class, *, hp: Hp = None, **chosen: Any) -> None:
    """Take the next level in any class. Choices that you leave out stay open on the sheet."""
    table = scene.table
    if not who.pc:
        raise Illegal(f"{who.name} is from a bestiary, and has no levels.")
    needed = xp_needed(table, who, who.level + 1)
    scene.ctx.require(
        xp(who) >= needed, f"Level {who.level + 1} takes {needed} XP, and {who.name} has {xp(who)}."
    )
    scene.ctx.require(not who.lost, f"{who.name} is {who.lost}.")
    scene.ctx.require(
        "spells" not in chosen or not who.levels_in(class_),
        "Only a first level's spells are free. Later ones are learnt.",
    )
    scene.change(who, alignment=chosen.get("alignment", who.alignment))
    gain_level(scene, who, class_, hp, picked_mark(table, class_, chosen))
    if not who.level:
        fund(scene, who)
    finish_levelling(scene, who, chosen)


@verb("Promote a survivor", rule="E19, E20", more=LEVELLING)
def promote(scene: EmpressScene, who: Who, class_: Class, *, hp: Hp = None, **chosen: Any) -> None:
    """A level 0 character becomes level 1, with its XP, hit points and starting funds."""
    table = scene.table
    if who.level:
        raise Illegal(f"{who.name} is past level 0.")
    who = who.but(played=max(who.played, xp_needed(table, who, 1) * HOUR))
    scene.put(who)
    level(scene, who, class_, hp=hp, **chosen)
