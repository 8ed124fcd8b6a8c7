"""Making a character: what is legal, and why not."""

from dataclasses import dataclass, field
from typing import Annotated

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Listed, Name, Several, Whole
from engine.refusal import Malformed
from engine.tracker.roster.naming import labelled
from engine.tracker.roster.verbs import join_fight
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Counter
from engine.words import counted, listed
from engine.wrm.arguments import SKILL
from engine.wrm.character import gear as goods
from engine.wrm.character.derived import title
from engine.wrm.character.gear import Ware, price_of
from engine.wrm.content import ATTRIBUTES, SILVER, Attribute, Gear, Race, Skill, Spell, Talent, WrmContent
from engine.wrm.magic.casting import spell_barred
from engine.wrm.state import Hero, WrmContext, WrmScene, WrmTable

verb = SceneVerbs()


@dataclass
class Draft:
    """The choices so far, as ids. It may be illegal."""

    name: str = ""
    levels: dict[Attribute, int] = field(default_factory=lambda: {"warrior": 4, "rogue": 3, "mage": 3})
    race: str = "human"
    skills: list[str] = field(default_factory=list)
    talent: str = ""
    purchases: list[str] = field(default_factory=list)

    def line(self) -> str:
        levels = {str(attribute): level for attribute, level in self.levels.items()}
        return spell(
            "pc",
            self.name,
            **levels,
            skills=self.skills,
            talent=self.talent,
            race=self.race,
            buy=self.purchases or None,
        )


def purse(table: WrmTable) -> int:
    return table.rules.rich_silver if "more-silver" in table.options else table.rules.silver


def born(table: WrmTable, content: WrmContent, draft: Draft, with_talent: bool = True) -> Hero:
    """Before any shopping."""
    race, key = content.races[draft.race], str(table.arrivals + 1)
    talents = [content.talents[one] for one in race.talents]
    if (
        with_talent
        and draft.talent
        and (content.talents[draft.talent].repeatable or draft.talent not in race.talents)
    ):
        talents.append(content.talents[draft.talent])
    warrior, rogue, mage = (draft.levels[attribute] for attribute in ATTRIBUTES)
    hp = max(1, table.rules.base_hp + warrior + sum(one.perks.get("starting_hp", 0) for one in talents))
    mana = table.rules.mana_per_mage * mage
    return Hero(
        id=key,
        name=draft.name,
        kind=draft.name,
        seat=int(key),
        side="party",
        pc=True,
        race=race.name,
        warrior=warrior,
        rogue=rogue,
        mage=mage,
        hp=hp,
        max_hp=hp,
        mana=mana,
        max_mana=mana,
        fate=max(1, rogue),
        skills={one: content.skills[one] for one in draft.skills},
        talents=tuple(talents),
        counters={SILVER: Counter(SILVER, purse(table))},
    )


def levels_fault(table: WrmTable, levels: dict[Attribute, int]) -> str:
    rules, spent = table.rules, sum(levels.values())
    if max(levels.values()) > rules.highest:
        return f"No attribute may start above {rules.highest}."
    return "" if spent == rules.levels else f"The attributes must come to {rules.levels}, not {spent}."


def skill_barred(table: WrmTable, who: Hero, skill: Skill) -> str:
    return (
        ""
        if getattr(who, skill.attribute)
        else f"{skill.name} needs {title(table, skill.attribute)} 1 or more."
    )


def talent_barred(table: WrmTable, content: WrmContent, who: Hero, talent: Talent, starting: bool) -> str:
    has = {one.name for one in who.talents}
    if talent.racial:
        return f"{talent.name} comes only with a race."
    if talent.option and talent.option not in table.options:
        return f"{talent.name} needs the option {talent.option}."
    if "no-magic" in table.options and (talent.magical or "circles" in talent.perks):
        return "This table plays without magic."
    if starting and talent.later:
        return f"{talent.name} comes only by advancing."
    if talent.magical and "scholar" in table.options and not who.perk("circles"):
        return f"{talent.name} needs Spellcaster first."
    if talent.needs and content.talents[talent.needs].name not in has:
        return f"{talent.name} needs {content.talents[talent.needs].name} first."
    return ""


def spent(table: WrmTable, content: WrmContent, draft: Draft) -> int:
    return sum(price_of(table, content.wares()[key]) or 0 for key in draft.purchases)


def faults(table: WrmTable, content: WrmContent, draft: Draft) -> dict[str, str]:
    """What is still wrong, by the step of creation that would mend it."""
    who, wanted, wares = born(table, content, draft), table.rules.skills, content.wares()
    skills = [skill_barred(table, who, skill) for skill in who.skills.values()]
    skills.append(
        f"Choose {counted(wanted, 'different skill')}, not {len(who.skills)}." * (len(who.skills) != wanted)
    )
    plain = born(table, content, draft, with_talent=False)
    talent = (
        talent_barred(table, content, plain, content.talents[draft.talent], True)
        if draft.talent
        else "Choose a talent."
    )
    spells = [
        spell_barred(table, who, ware)
        for ware in map(wares.__getitem__, draft.purchases)
        if isinstance(ware, Spell)
    ]
    over = spent(table, content, draft) - purse(table)
    found = {
        "attributes": levels_fault(table, draft.levels),
        "skills": next(filter(None, skills), ""),
        "talent": talent,
        "spells": next(filter(None, spells), ""),
        "gear": f"That is {over} silver too much." * (over > 0),
    }
    return {step: fault for step, fault in found.items() if fault}


def outfitted(table: WrmTable, ctx: WrmContext, draft: Draft) -> WrmScene:
    """The character is the table's last. Of several weapons or armors, the first bought is in use."""
    table.next_id()
    scene = Scene(table, ctx)
    who = labelled(scene, born(table, ctx.content, draft))
    assert isinstance(who, Hero)
    scene.table = scene.table.put(who)
    levels = ", ".join(f"{title(table, attribute)} {level}" for attribute, level in draft.levels.items())
    skills = listed(skill.name for skill in who.skills.values())
    scene.say(
        "created", who, summary=f"{who.race}; {levels}; {skills}; {listed(one.name for one in who.talents)}"
    )
    for ware in map(ctx.content.wares().__getitem__, draft.purchases):
        second = (
            isinstance(ware, Gear)
            and ware.kind in ("weapon", "armor", "shield")
            and scene[who].in_use(ware.kind)
        )
        goods.purchase(scene, who, ware, stow=bool(second))
    return scene


def create(scene: WrmScene, draft: Draft) -> None:
    table, ctx = scene.table, scene.ctx
    table.check_name_free(draft.name)
    for step, fault in faults(table, ctx.content, draft).items():
        # Buying refuses these for itself.
        ctx.require(step in ("spells", "gear"), fault)
    made = outfitted(table, ctx, draft)
    scene.table = made.table
    scene.events += made.events
    join_fight(scene, [scene.table.roster()[-1]])


LEVEL = Whole(0, 100)


@verb("New character, by numbers", rule="W7, W8")
def pc(
    scene: WrmScene,
    name: Annotated[str, Name(), "Name"],
    *,
    warrior: Annotated[int, LEVEL, "Warrior"],
    rogue: Annotated[int, LEVEL, "Rogue"],
    mage: Annotated[int | None, LEVEL, "Mage"] = None,
    scholar: Annotated[int | None, LEVEL, "Or Scholar"] = None,
    skills: Annotated[list[tuple[str, Skill]], Several(SKILL), "Three skills"],
    talent: Annotated[tuple[str, Talent], Listed(lambda scope: scope.content.talents, "talent"), "Talent"],
    race: Annotated[
        tuple[str, Race] | None, Listed(lambda scope: scope.content.races, "race"), "Race"
    ] = None,
    buy: Annotated[
        list[tuple[str, Ware]] | None,
        Several(Listed(lambda scope: scope.content.wares(), "thing"), repeats=True),
        "Things to buy",
    ] = None,
) -> None:
    """A player character: 10 levels among the attributes, three skills and a talent."""
    if (mage is None) == (scholar is None):
        raise Malformed("Give mage=, or scholar= in its place.")
    levels: dict[Attribute, int] = {"warrior": warrior, "rogue": rogue, "mage": mage or scholar or 0}
    keys, bought = [key for key, _ in skills], [key for key, _ in buy or ()]
    create(scene, Draft(name, levels, race[0] if race else "human", keys, talent[0], bought))
