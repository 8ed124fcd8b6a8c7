"""The steps of creation: what each offers, and what choosing it does to the draft."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from functools import partial

from textual.content import Content

from content.archetypes import read_archetypes
from engine.core.text import name_from
from engine.refusal import Refusal
from engine.wrm.character import creation
from engine.wrm.character.archetypes import WrmArchetype, archetype_draft
from engine.wrm.character.creation import Draft
from engine.wrm.character.derived import attribute_title, has_skill
from engine.wrm.character.gear import price_of
from engine.wrm.character.prospects import cast_chance, hit_chance
from engine.wrm.character.random_character import random_draft
from engine.wrm.content import ATTRIBUTES, Attribute, Gear, Spell, WrmContent
from engine.wrm.magic.casting import why_spell_barred
from engine.wrm.sheet.facts import facts
from engine.wrm.state import Hero, WrmScene, WrmTable
from tui.dialogs.form import Field, Values
from tui.tracker.choosing.creation import Creator
from tui.tracker.choosing.gallery import RatedNumber, ReadyMade
from tui.tracker.choosing.options import (
    Control,
    Odds,
    Option,
    Room,
    add_or_remove,
    in_groups,
    list_checkbox,
    radio,
)
from tui.tracker.choosing.plan import Sheet, Step
from tui.tracker.choosing.steps import StepsPage
from tui.widgets.paint import Part
from tui.wrm import creation_cards as cards
from tui.wrm import meanings
from tui.wrm.creation_sheet import EASY_FOE, sheet_of

_USES: dict[Attribute, str] = {
    "warrior": "Strength and nerve. It adds to hit points and Defense, and drives most melee weapons.",
    "rogue": "Speed and guile. It gives your Fate points, adds to Defense, and drives bows and daggers.",
    "mage": "Wits and will. It gives {mana} mana a level, and drives spells, lore and noticing things.",
}
_GEAR_GROUPS = {
    "skilled": "Your weapons",
    "weapon": "Other weapons",
    "armor": "Armor",
    "shield": "Shields",
    "ammunition": "Ammunition",
    "gear": "Equipment",
    "implement": "Implements",
    "potion": "Potions",
}


class WrmCreator(Creator):
    def __init__(self, page: StepsPage[WrmTable, WrmContent]) -> None:
        self._session = page.session
        self._content = page.session.content
        self._draft = Draft()
        self._archetypes = read_archetypes("wrm", WrmArchetype)

    @property
    def _table(self) -> WrmTable:
        return self._session.table

    @property
    def _silver_left(self) -> int:
        return creation.silver_left(self._table, self._content, self._draft)

    @property
    def _scene(self) -> WrmScene:
        return WrmScene(self._table, self._session.context())

    def _without_gear(self) -> Hero:
        return creation.character_from_draft(self._table, self._content, self._draft)

    def steps(self) -> Sequence[Step]:
        rules = self._table.rules
        foe = self._content.bestiary.get(EASY_FOE)
        return [
            Step(
                "attributes",
                self._attributes_title,
                self._attributes,
                hint=f"A check is d6 + attribute. A skill adds {rules.skill_bonus}, and adds a die on a 6.",
                header=self._attributes_header,
                cards_say_all=True,
            ),
            Step("race", lambda: "Choose a race", self._races, "All but humans have gifts and a drawback."),
            Step(
                "skills",
                self._skills_title,
                self._skills,
                hint=meanings.about_skills(self._table),
                legend=f"chance at difficulty {meanings.usual_dl(self._table)}",
            ),
            Step("talent", lambda: "Choose one talent", self._talents, "More come as you advance."),
            Step(
                "spells",
                lambda: f"Buy any spells: {self._silver_left} silver left",
                self._spells,
                hint="The same silver buys your gear.",
                legend="price, chance to cast",
            ),
            Step(
                "gear",
                lambda: f"Buy any gear: {self._silver_left} silver left",
                self._gear,
                hint="The first weapon, armor and shield that you buy are in use.",
                legend=f"price, chance to hit a {foe.name.lower()}" if foe else "price",
            ),
        ]

    @contextmanager
    def on_a_copy(self) -> Iterator[None]:
        kept = self._draft
        self._draft = deepcopy(kept)
        try:
            yield
        finally:
            self._draft = kept

    def faults(self) -> dict[str, str]:
        return creation.faults(self._table, self._content, self._draft)

    def is_untouched(self) -> bool:
        return self._draft == Draft()

    def surprise(self) -> None:
        self._draft = random_draft(self._table, self._content, self._session.roller)

    def bookmark(self) -> Callable[[], None]:
        kept = deepcopy(self._draft)

        def restore() -> None:
            self._draft = kept

        return restore

    def ready_made(self) -> Sequence[ReadyMade]:
        table = self._table
        offered = []
        for archetype in self._archetypes:
            traits = [
                RatedNumber(
                    attribute_title(table, name), level, table.rules.highest, f"${cards.COLORS[name]}"
                )
                for name, level in archetype.levels.items()
            ]
            offered.append(ReadyMade(archetype, traits, partial(self._start_from, archetype)))
        return offered

    def _start_from(self, archetype: WrmArchetype) -> None:
        self._draft = archetype_draft(self._table, self._content, archetype)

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

    def sheet(self) -> Sheet:
        return sheet_of(self._scene, self._draft, self._with_gear())

    # Chances

    def _attribute_card(self, attribute: Attribute, about: str, room: Room) -> list[Part]:
        next_level = min(self._draft.levels[attribute] + 1, self._table.rules.highest)
        shown = meanings.attribute_facts(self._scene, self._without_gear(), attribute, next_level, about)
        return cards.attribute_card(shown, room)

    def _ware_odds(self, who: Hero, ware: Gear | Spell) -> Odds:
        if isinstance(ware, Spell):
            return Odds(cast_chance(self._scene, who, ware))
        return Odds(hit_chance(self._scene, who, ware, self._content.bestiary[EASY_FOE]))

    # The steps

    def _attributes_title(self) -> str:
        levels = self._table.rules.levels
        left = levels - sum(self._draft.levels.values())
        if left < 0:
            return f"Share {levels} levels: {-left} too many"
        return f"Share {levels} levels: {left} left"

    def _attributes_header(self, width: int) -> Content:
        rules = self._table.rules
        return cards.attributes_header(
            sum(self._draft.levels.values()), rules.levels, rules.difficulties, width
        )

    def _attributes(self) -> list[Option]:
        options = []
        for attribute in ATTRIBUTES:
            level = self._draft.levels[attribute]
            about = _USES[attribute].format(mana=self._table.rules.mana_per_mage)
            option = Option(
                Control.DIAL,
                attribute_title(self._table, attribute),
                about,
                change=partial(self._change_attribute, attribute),
                value=f"{'●' * level} {level}".strip(),
                card=partial(self._attribute_card, attribute, about),
            )
            options.append(option)
        return options

    def _change_attribute(self, attribute: Attribute, by: int) -> None:
        level = self._draft.levels[attribute] + by
        self._draft.levels[attribute] = max(0, min(level, self._table.rules.highest))

    def _races(self) -> list[Option]:
        options = []
        for key, race in self._content.races.items():
            talents = [self._content.talents[talent_key] for talent_key in race.talents]
            about = " ".join([race.about, *(f"{talent.name}: {talent.about}" for talent in talents)])
            option = radio(race.name, about, partial(self._choose_race, key), key == self._draft.race)
            options.append(replace(option, brief=race.about, card=partial(cards.race_card, race, talents)))
        return options

    def _choose_race(self, key: str) -> None:
        self._draft.race = key

    def _skills_title(self) -> str:
        return f"Choose {self._table.rules.skills} skills: {len(self._draft.skills)} so far"

    def _skills(self) -> list[Option]:
        who = self._without_gear()
        full = creation.why_no_more_skills(self._table, self._draft)
        options = []
        for key, skill in self._content.skills.items():
            option = list_checkbox(self._draft.skills, key, skill.name, skill.about, unless_ticked=full)
            option = replace(
                option,
                barred=creation.why_skill_barred(self._table, who, skill) or option.barred,
                group=attribute_title(self._table, skill.attribute),
                odds=partial(meanings.skill_odds, self._scene, who, key, meanings.usual_dl(self._table)),
                details=partial(meanings.skill_table, self._scene, who, key),
            )
            options.append(option)
        return in_groups(options, [attribute_title(self._table, attribute) for attribute in ATTRIBUTES])

    def _talents(self) -> list[Option]:
        who = creation.character_from_draft(self._table, self._content, self._draft, with_talent=False)
        options = []
        for key, talent in creation.talents_on_offer(self._content).items():
            about = talent.about
            if talent.magical and not who.mage:
                about += f" It is no use with {attribute_title(self._table, 'mage')} 0."
            barred = creation.why_talent_barred(self._table, self._content, who, talent, starting=True)
            choose = partial(self._choose_talent, key)
            option = radio(talent.name, about, choose, key == self._draft.talent, barred=barred)
            options.append(replace(option, group=meanings.talent_group(talent)))
        return in_groups(options, meanings.TALENT_GROUPS)

    def _choose_talent(self, key: str) -> None:
        self._draft.talent = key

    def _spells(self) -> list[Option]:
        who = self._with_gear()
        silver = self._silver_left
        options = []
        for key, spell in sorted(self._content.spells.items(), key=lambda entry: entry[1].circle):
            circle = self._table.rules.circle_of(spell)
            option = self._ware(who, silver, key, spell, "")
            option = replace(
                option,
                barred=why_spell_barred(self._table, who, spell) or option.barred,
                group=f"Circle {spell.circle}: {circle.mana} mana, difficulty {circle.dl}",
                odds=partial(self._ware_odds, who, spell),
            )
            options.append(option)
        return options

    def _gear(self) -> list[Option]:
        """List what is for sale, starting with the weapons that they have the skill for."""
        who = self._without_gear()
        silver = self._silver_left
        options = []
        for key, gear in self._content.all_gear().items():
            if gear.price is None:
                continue
            is_weapon = gear.kind == "weapon"
            note = f"Def +{gear.defense}" if gear.defense else ""
            option = self._ware(who, silver, key, gear, gear.damage if is_weapon else note)
            option = replace(option, group=_GEAR_GROUPS[gear.kind])
            if is_weapon and EASY_FOE in self._content.bestiary:
                option = replace(option, odds=partial(self._ware_odds, who, gear))
            if is_weapon and has_skill(who, gear.skill):
                option = replace(
                    option, about=f"{option.about} You have its skill.", group=_GEAR_GROUPS["skilled"]
                )
            options.append(option)
        return in_groups(options, list(_GEAR_GROUPS.values()))

    def _ware(self, who: Hero, silver: int, key: str, ware: Gear | Spell, note: str) -> Option:
        bought = self._draft.purchases.count(key)
        numbers = facts(ware, self._table.rules, priced=False)
        return Option(
            Control.COUNTER if isinstance(ware, Gear) else Control.CHECKBOX,
            ware.name,
            about=f"{ware.about} ({numbers})".strip() if numbers else ware.about,
            change=partial(add_or_remove, self._draft.purchases, key),
            value=f"{note}{price_of(self._table, ware) or 0:>4}",
            brief=ware.about,
            count=bought,
            barred="" if bought else creation.why_ware_barred(self._table, who, ware, silver),
        )
