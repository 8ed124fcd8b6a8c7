"""The steps of creation: what each offers, and what choosing it does to the draft."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.core.check import total
from engine.core.text import name_from
from engine.refusal import Refusal
from engine.wrm.character import creation
from engine.wrm.character.creation import Draft
from engine.wrm.character.derived import armor_penalty, attribute_title, defense, has_skill
from engine.wrm.character.gear import price_of
from engine.wrm.character.random_character import random_draft
from engine.wrm.content import ATTRIBUTES, Attribute, Gear, Spell, WrmContent
from engine.wrm.magic.casting import why_spell_barred
from engine.wrm.sheet.facts import facts
from engine.wrm.state import Hero, WrmTable
from tui.dialogs.form import Field, Values
from tui.tracker.creation import Creator
from tui.tracker.options import Control, Option, add_or_remove, list_checkbox, radio
from tui.tracker.steps import Step, StepsPage, sheet_lists
from tui.widgets.paint import Part

_USES: dict[Attribute, str] = {
    "warrior": "Strength and nerve. It adds to hit points and Defense, and drives most melee weapons.",
    "rogue": "Speed and guile. It gives your Fate points, adds to Defense, and drives bows and daggers.",
    "mage": "Wits and will. It gives {mana} mana a level, and drives spells, lore and noticing things.",
}


class WrmCreator(Creator):
    def __init__(self, page: StepsPage[WrmTable, WrmContent]) -> None:
        self._session = page.session
        self._content = page.session.content
        self._draft = Draft()

    @property
    def _table(self) -> WrmTable:
        return self._session.table

    @property
    def _silver_left(self) -> int:
        return creation.starting_silver(self._table) - creation.silver_spent(
            self._table, self._content, self._draft
        )

    def _without_gear(self) -> Hero:
        return creation.character_from_draft(self._table, self._content, self._draft)

    def steps(self) -> Sequence[Step]:
        return [
            Step("attributes", self._attributes_title, self._attributes),
            Step("race", lambda: "Choose a race", self._races),
            Step("skills", self._skills_title, self._skills),
            Step("talent", lambda: "Choose one talent", self._talents),
            Step("spells", lambda: f"Buy any spells: {self._silver_left} silver left", self._spells),
            Step("gear", lambda: f"Buy any gear: {self._silver_left} silver left", self._gear),
        ]

    def faults(self) -> dict[str, str]:
        return creation.faults(self._table, self._content, self._draft)

    def is_untouched(self) -> bool:
        return self._draft == Draft()

    def surprise(self) -> None:
        self._draft = random_draft(self._table, self._content, self._session.roller)

    def name_fields(self) -> Sequence[Field]:
        return [Field("name", "Name", self._draft.name)]

    def named_line(self, values: Values) -> str:
        return replace(self._draft, name=name_from(values["name"])).line()

    # The sheet

    def _with_gear(self) -> Hero:
        """Make the character as far as the draft allows, overruling whatever is illegal about it."""
        forced = replace(self._session.context(), force=True)
        named = replace(self._draft, name=self._draft.name or "New")
        try:
            return creation.scene_with_character(self._table, forced, named).table.roster()[-1]
        except Refusal:
            return self._without_gear()

    def sheet(self) -> list[Part]:
        table = self._table
        draft = self._draft
        who = self._with_gear()
        gear = [f"{item.name} x{item.count}" if item.count > 1 else item.name for item in who.items.values()]
        gear += [
            f"{counter.name} x{counter.count}"
            for counter in who.counters.values()
            if counter.name != "silver"
        ]
        lists = {
            "Skills": [skill.name for skill in who.skills.values()],
            "Talents": [talent.name for talent in who.talents],
            "Spells": [spell.name for spell in who.spells.values()],
            "Gear": gear,
        }
        return [
            (f"{draft.name}, {who.race}" if draft.name else who.race, "bold"),
            "  ".join(
                f"{attribute_title(table, attribute)} {draft.levels[attribute]}" for attribute in ATTRIBUTES
            ),
            f"HP {who.hp}  Mana {who.mana}  Fate {who.fate}",
            f"Defense {total(defense(table, who))}  Armor penalty {total(armor_penalty(who))}",
            f"Silver {self._silver_left}",
            *sheet_lists(lists),
        ]

    # The steps

    def _attributes_title(self) -> str:
        levels = self._table.rules.levels
        left = levels - sum(self._draft.levels.values())
        if left < 0:
            return f"Share {levels} levels: {-left} too many"
        return f"Share {levels} levels: {left} left"

    def _attributes(self) -> list[Option]:
        options = []
        for attribute in ATTRIBUTES:
            level = self._draft.levels[attribute]
            about = _USES[attribute].format(mana=self._table.rules.mana_per_mage)
            change = partial(self._change_attribute, attribute)
            pips = "●" * level
            options.append(
                Option(
                    Control.DIAL, attribute_title(self._table, attribute), about, change, f"{pips:<6} {level}"
                )
            )
        return options

    def _change_attribute(self, attribute: Attribute, by: int) -> None:
        level = self._draft.levels[attribute] + by
        self._draft.levels[attribute] = max(0, min(level, self._table.rules.highest))

    def _races(self) -> list[Option]:
        options = []
        for key, race in self._content.races.items():
            talents = [self._content.talents[talent_key] for talent_key in race.talents]
            about = " ".join([race.about, *(f"{talent.name}: {talent.about}" for talent in talents)])
            options.append(radio(race.name, about, partial(self._choose_race, key), key == self._draft.race))
        return options

    def _choose_race(self, key: str) -> None:
        self._draft.race = key

    def _skills_title(self) -> str:
        return f"Choose {self._table.rules.skills} skills: {len(self._draft.skills)} so far"

    def _skills(self) -> list[Option]:
        rules = self._table.rules
        who = self._without_gear()
        chosen = self._draft.skills
        full = f"You have {len(chosen)} already. Take one off first." if len(chosen) >= rules.skills else ""
        options = []
        for key, skill in self._content.skills.items():
            about = f"{skill.about} A skill adds {rules.skill_bonus} to a check, and makes a 6 explode."
            attribute = attribute_title(self._table, skill.attribute)
            option = list_checkbox(chosen, key, skill.name, about, attribute, unless_ticked=full)
            barred = creation.why_skill_barred(self._table, who, skill)
            options.append(replace(option, barred=barred) if barred else option)
        return options

    def _talents(self) -> list[Option]:
        who = creation.character_from_draft(self._table, self._content, self._draft, with_talent=False)
        options = []
        for key, talent in self._content.talents.items():
            if talent.racial:
                continue
            about = talent.about
            if talent.magical and not who.mage:
                about += " It is no use with Mage 0."
            barred = creation.why_talent_barred(self._table, self._content, who, talent, True)
            if not barred and talent in who.talents and not talent.repeatable:
                barred = "Your race gives you that already."
            choose = partial(self._choose_talent, key)
            options.append(radio(talent.name, about, choose, key == self._draft.talent, barred=barred))
        return options

    def _choose_talent(self, key: str) -> None:
        self._draft.talent = key

    def _spells(self) -> list[Option]:
        who = self._without_gear()
        return [
            self._ware(key, spell, f"circle {spell.circle}", why_spell_barred(self._table, who, spell))
            for key, spell in self._content.spells.items()
        ]

    def _gear(self) -> list[Option]:
        """List what is for sale, starting with the weapons that they have the skill for."""
        who = self._without_gear()
        skilled = []
        others = []
        for key, gear in self._content.all_gear().items():
            if gear.price is None:
                continue
            if gear.kind != "weapon":
                others.append(self._ware(key, gear, f"Def +{gear.defense}" if gear.defense else ""))
            elif has_skill(who, gear.skill):
                option = self._ware(key, gear, f"★ {gear.damage}")
                skilled.append(replace(option, about=f"{option.about}. ★ You have its skill."))
            else:
                others.append(self._ware(key, gear, gear.damage))
        return skilled + others

    def _ware(self, key: str, ware: Gear | Spell, note: str, barred: str = "") -> Option:
        price = price_of(self._table, ware) or 0
        bought = self._draft.purchases.count(key)
        if not barred and not bought and price > self._silver_left:
            barred = f"It costs {price} silver, and you have {self._silver_left}."
        return Option(
            Control.COUNTER if isinstance(ware, Gear) else Control.CHECKBOX,
            ware.name,
            about=f"{ware.about} {facts(ware, self._table.rules, priced=False)}",
            change=partial(add_or_remove, self._draft.purchases, key),
            value=f"{note}{price:>4}",
            count=bought,
            barred=barred,
        )
