"""Making a character: what is legal, and why not."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated

from engine.core.commands import grammar
from engine.core.commands.kinds import Name, Several, Whole
from engine.core.commands.power import Power
from engine.refusal import Malformed
from engine.tracker.roster.naming import with_free_label
from engine.tracker.roster.verbs import join_fight
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Counter
from engine.words import counted, listed
from engine.wrm.arguments import RACE, SKILL, TALENT, WARE, ListedSkill
from engine.wrm.character.derived import attribute_title
from engine.wrm.character.gear import Ware, displaced_by, price_of, purchase
from engine.wrm.content import SILVER, Attribute, Gear, Race, Skill, Spell, Talent, WrmContent
from engine.wrm.magic.casting import why_spell_barred
from engine.wrm.state import Hero, WrmContext, WrmScene, WrmTable

verb = SceneVerbs()


@dataclass
class Draft:
    """The choices made so far for a new character, as content ids. They need not be legal."""

    name: str = ""
    levels: dict[Attribute, int] = field(default_factory=lambda: {"warrior": 4, "rogue": 3, "mage": 3})
    race: str = "human"
    skills: list[str] = field(default_factory=list)
    talent: str = ""
    purchases: list[str] = field(default_factory=list)

    def line(self) -> str:
        """Spell the `pc` command that makes this character."""
        levels = {str(attribute): level for attribute, level in self.levels.items()}
        return grammar.spell(
            "pc",
            self.name,
            **levels,
            skills=self.skills,
            talent=self.talent,
            race=self.race,
            buy=self.purchases or None,
        )


def starting_silver(table: WrmTable) -> int:
    """Return the silver that a new character starts with."""
    return table.rules.rich_silver if table.plays_with("more-silver") else table.rules.silver


def silver_spent(table: WrmTable, content: WrmContent, draft: Draft) -> int:
    """Return the silver that a draft's purchases cost."""
    return sum(price_of(table, ware) or 0 for ware in _purchases(content, draft))


def silver_left(table: WrmTable, content: WrmContent, draft: Draft) -> int:
    return starting_silver(table) - silver_spent(table, content, draft)


def _purchases(content: WrmContent, draft: Draft) -> list[Ware]:
    wares = content.wares()
    return [content.unlisted_implement(key) or wares[key] for key in draft.purchases]


def character_from_draft(
    table: WrmTable, content: WrmContent, draft: Draft, with_talent: bool = True
) -> Hero:
    """Make the character that a draft describes, before any shopping, and without seating them."""
    rules = table.rules
    race = content.races[draft.race]
    talents = [content.talents[key] for key in race.talents]
    if with_talent and draft.talent:
        chosen = content.talents[draft.talent]
        if chosen.repeatable or draft.talent not in race.talents:
            talents.append(chosen)

    hp_from_talents = sum(talent.perks.get("starting_hp", 0) for talent in talents)
    hp = max(1, rules.base_hp + draft.levels["warrior"] + hp_from_talents)
    mana = rules.mana_per_mage * draft.levels["mage"]
    arrival = table.arrivals + 1
    return Hero(
        id=str(arrival),
        name=draft.name,
        kind=draft.name,
        seat=arrival,
        side="party",
        pc=True,
        race=race.name,
        warrior=draft.levels["warrior"],
        rogue=draft.levels["rogue"],
        mage=draft.levels["mage"],
        hp=hp,
        max_hp=hp,
        mana=mana,
        max_mana=mana,
        fate=max(1, draft.levels["rogue"]),
        skills={key: content.skills[key] for key in draft.skills},
        talents=tuple(talents),
        counters={SILVER: Counter(SILVER, starting_silver(table))},
    )


def why_skill_barred(table: WrmTable, who: Hero, skill: Skill) -> str:
    """Say why someone may not take a skill, or return "" if they may."""
    if who.base_level(skill.attribute):
        return ""
    return f"{skill.name} needs {attribute_title(table, skill.attribute)} 1 or more."


def talents_on_offer(content: WrmContent) -> dict[str, Talent]:
    """Return the talents that anyone could ever choose. The rest come only with a race."""
    return {key: talent for key, talent in content.talents.items() if not talent.racial}


def why_talent_barred(table: WrmTable, content: WrmContent, who: Hero, talent: Talent, starting: bool) -> str:
    """Say why someone may not take a talent, or return "" if they may. `starting` means at creation."""
    if talent.racial:
        return f"{talent.name} comes only with a race."
    if talent.option and talent.option not in table.options:
        return f"{talent.name} needs the option {talent.option}."
    if table.plays_with("no-magic") and (talent.magical or "circles" in talent.perks):
        return "This table plays without magic."
    if starting and who.has_talent(talent.name) and not talent.repeatable:
        return f"{who.race} gives {talent.name} already."
    if starting and talent.later:
        return f"{talent.name} comes only by advancing."
    if talent.magical and table.plays_with("scholar") and not who.perk("circles"):
        return f"{talent.name} needs Spellcaster first."
    if talent.needs:
        needed = content.talents[talent.needs]
        if not who.has_talent(needed.name):
            return f"{talent.name} needs {needed.name} first."
    return ""


def why_no_more_skills(table: WrmTable, draft: Draft) -> str:
    """Say why a draft may not have another skill, or return "" if it may."""
    if len(draft.skills) >= table.rules.skills:
        return f"You have {len(draft.skills)} already. Take one off first."
    return ""


def why_ware_barred(table: WrmTable, who: Hero, ware: Ware, silver: int) -> str:
    """Say why a new character with this much silver may not buy something, or return "" if they may."""
    if isinstance(ware, Spell) and (barred := why_spell_barred(table, who, ware)):
        return barred
    price = price_of(table, ware) or 0
    if price > silver:
        return f"It costs {price} silver, and you have {silver}."
    return ""


def faults(table: WrmTable, content: WrmContent, draft: Draft) -> dict[str, str]:
    """Say what is still wrong with a draft, by the step of creation that would mend it."""
    who = character_from_draft(table, content, draft)
    by_step = {
        "attributes": levels_fault(table, draft.levels),
        "skills": _skills_fault(table, who),
        "talent": _talent_fault(table, content, draft),
        "spells": _spells_fault(table, who, _purchases(content, draft)),
        "gear": _silver_fault(table, content, draft),
    }
    return {step: fault for step, fault in by_step.items() if fault}


def levels_fault(table: WrmTable, levels: dict[Attribute, int]) -> str:
    rules = table.rules
    if max(levels.values()) > rules.highest:
        return f"No attribute may start above {rules.highest}."
    given = sum(levels.values())
    if given != rules.levels:
        return f"The attributes must come to {rules.levels}, not {given}."
    return ""


def _skills_fault(table: WrmTable, who: Hero) -> str:
    for skill in who.skills.values():
        if barred := why_skill_barred(table, who, skill):
            return barred
    if len(who.skills) != table.rules.skills:
        return f"Choose {counted(table.rules.skills, 'different skill')}, not {len(who.skills)}."
    return ""


def _talent_fault(table: WrmTable, content: WrmContent, draft: Draft) -> str:
    if not draft.talent:
        return "Choose a talent."
    untalented = character_from_draft(table, content, draft, with_talent=False)
    return why_talent_barred(table, content, untalented, content.talents[draft.talent], starting=True)


def _spells_fault(table: WrmTable, who: Hero, purchases: Iterable[Ware]) -> str:
    spells = [ware for ware in purchases if isinstance(ware, Spell)]
    for spell in spells:
        if barred := why_spell_barred(table, who, spell):
            return barred
    return ""


def _silver_fault(table: WrmTable, content: WrmContent, draft: Draft) -> str:
    excess = -silver_left(table, content, draft)
    return f"That is {excess} silver too much." if excess > 0 else ""


def scene_with_character(table: WrmTable, ctx: WrmContext, draft: Draft) -> WrmScene:
    """Return a new scene in which the draft's character has joined the table, last, and done their shopping.

    Of several weapons, armors or shields, the first bought is the one in use.
    """
    table.next_id()  # This refuses if the table is full.
    scene = WrmScene(table, ctx)
    who = with_free_label(scene, character_from_draft(table, ctx.content, draft))
    scene.put(who)
    scene.say("created", who, summary=_summary(table, who, draft))
    for ware in _purchases(ctx.content, draft):
        is_spare = isinstance(ware, Gear) and bool(displaced_by(scene[who], ware))
        purchase(scene, who, ware, stow=is_spare)
    return scene


def _summary(table: WrmTable, who: Hero, draft: Draft) -> str:
    levels = ", ".join(
        f"{attribute_title(table, attribute)} {level}" for attribute, level in draft.levels.items()
    )
    skills = listed(skill.name for skill in who.skills.values())
    talents = listed(talent.name for talent in who.talents)
    return f"{who.race}; {levels}; {skills}; {talents}"


def _repeats_race(content: WrmContent, draft: Draft) -> bool:
    """Say whether a draft's talent is one that anyone may choose, and that its race gives too."""
    return draft.talent in content.races[draft.race].talents and draft.talent in talents_on_offer(content)


def create(scene: WrmScene, draft: Draft) -> None:
    """Seat the character of a draft, or refuse it for its first fault."""
    scene.table.check_name_free(draft.name)
    for step, fault in faults(scene.table, scene.ctx.content, draft).items():
        if step == "talent" and _repeats_race(scene.ctx.content, draft):
            # The choice is wasted, but the character is a legal one.
            scene.ctx.remark(fault)
        # Buying refuses these two for itself.
        elif step not in ("spells", "gear"):
            scene.ctx.require(False, fault)
    created = scene_with_character(scene.table, scene.ctx, draft)
    scene.table = created.table
    scene.events += created.events
    newcomer = scene.table.roster()[-1]
    join_fight(scene, [newcomer])


_LEVEL = Whole(0, 100)


@verb(
    "New character, by numbers",
    rule="W7, W8",
    seats=Power(
        options=("warrior", "rogue", "mage", "scholar", "skills", "talent", "race", "buy"),
        needs_approval=True,
        makes_character=True,
    ),
)
def pc(
    scene: WrmScene,
    name: Annotated[str, Name(), "Name"],
    *,
    warrior: Annotated[int, _LEVEL, "Warrior"],
    rogue: Annotated[int, _LEVEL, "Rogue"],
    mage: Annotated[int | None, _LEVEL, "Mage"] = None,
    scholar: Annotated[int | None, _LEVEL, "Or Scholar"] = None,
    skills: Annotated[list[ListedSkill], Several(SKILL), "Three skills"],
    talent: Annotated[tuple[str, Talent], TALENT, "Talent"],
    race: Annotated[tuple[str, Race] | None, RACE, "Race"] = None,
    buy: Annotated[list[tuple[str, Ware]] | None, Several(WARE, repeats=True), "Things to buy"] = None,
) -> None:
    """A player character: 10 levels among the attributes, three skills and a talent."""
    if (mage is None) == (scholar is None):
        raise Malformed("Give mage=, or scholar= in its place.")
    talent_id, _ = talent
    draft = Draft(
        name=name,
        levels={"warrior": warrior, "rogue": rogue, "mage": mage or scholar or 0},
        skills=[key for key, _ in skills],
        talent=talent_id,
        purchases=[key for key, _ in buy or ()],
    )
    if race:
        draft.race, _ = race
    create(scene, draft)
