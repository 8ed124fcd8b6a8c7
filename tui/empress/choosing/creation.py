"""The steps that only a new character has, around those that follow from their class."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial

from content.archetypes import read_archetypes
from engine.core.commands.grammar import spell
from engine.core.text import checked_text, name_from
from engine.empress.character import derived, limits
from engine.empress.character.choices import still_open
from engine.empress.character.levels import TOP_LEVEL, hit_dice
from engine.empress.combat.attack_roll import merit
from engine.empress.content import ABILITIES, EmpressContent, Gear, Quirk
from engine.empress.creating.archetypes import EmpressArchetype, archetype_draft, arranged_scores
from engine.empress.creating.creation import starting_focus
from engine.empress.creating.random_character import fresh_name, random_draft
from engine.empress.sheet.card import SHORT_NAMES
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressTable, Score
from engine.refusal import Illegal, Refusal
from engine.words import counted
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.empress.choosing.builder import Builder, ClassStep, CommandOptions
from tui.empress.choosing.class_steps import CLASS_TITLE, class_options, class_steps
from tui.empress.choosing.creation_cards import COLORS, TOP_ROLL
from tui.empress.choosing.magic_step import magic_options
from tui.empress.choosing.scores_step import ScoresStep
from tui.tracker.choosing.creation import Creator
from tui.tracker.choosing.gallery import RatedNumber, ReadyMade
from tui.tracker.choosing.options import (
    Control,
    Odds,
    Option,
    add_or_remove,
    button,
    checkbox,
    in_groups,
    under,
)
from tui.tracker.choosing.plan import Step
from tui.tracker.choosing.steps import StepsPage

_SILVER_STEP = 10
_TRAITS_ON_A_CARD = 3
_GEAR_GROUPS = ("Your weapons", "Armor", "Shields", "Equipment", "Weapons you are not trained in")


class EmpressCreator(Builder, Creator):
    def __init__(self, page: StepsPage[EmpressTable, EmpressContent]) -> None:
        super().__init__(page)
        self._scores = ScoresStep(self)
        self.choose("class", next(iter(self.table.rules.classes)))
        self._options_at_start = self.draft.options()
        self._stand_in_name = self._free_name()
        self._archetypes = read_archetypes("empress", EmpressArchetype)

    def _free_name(self) -> str:
        return fresh_name(self.table, self.content, lambda sides: 1)

    def table_changed(self) -> None:
        super().table_changed()
        self._stand_in_name = self._free_name()

    def steps(self) -> Sequence[Step]:
        most_traits = self.table.rules.most_traits
        steps = [
            Step(
                "scores",
                lambda: "Pick a candidate",
                self._scores.options,
                hint="A modifier adds to its d20 rolls. Luck is spent to turn a roll.",
                cards_say_all=True,
            ),
            Step("class", lambda: CLASS_TITLE, self._class_options, "Later levels may be in any class."),
            Step(
                "traits",
                lambda: f"Up to {most_traits} traits, or none",
                self._trait_options,
                hint="A burden brings each level sooner, and a gift later.",
                legend="trait level",
            ),
        ]
        for step in class_steps(self):
            if step.name == "magic" and self.casts_by("sorcery"):
                steps.append(step._replace(options=self._sorcery_options))
            else:
                steps.append(step)
        gear = Step(
            "gear",
            lambda: "Take what the GM allows",
            self._gear_options,
            hint="The best weapon, armor and shield are the ones in use.",
            legend="chance to hit the unarmored",
        )
        return [*steps, gear]

    def _focus(self) -> str | None:
        chosen = self.draft.values
        return starting_focus(self.table.rules, chosen["class"], chosen.get("focus", ""))

    def options_of(self, step: ClassStep) -> CommandOptions:
        chosen = super().options_of(step)
        if step == "magic" and self._focus():
            chosen["focus"] = self._focus()
        return chosen

    def command(self, options: CommandOptions) -> str:
        return spell("pc", self._stand_in_name, **options)

    def character_in(self, after: EmpressTable) -> Adventurer:
        who = after.roster()[-1]
        picked_mark = self.content.marks.get(self.draft.values.get("mark", ""))
        not_rolled = tuple(
            held
            for held in who.quirks
            if held.sort == "trait" or (picked_mark and held.quirk.name == picked_mark.name)
        )
        unharmed = {ability: Score(who.abilities[ability].score) for ability in ABILITIES}
        return who.but(quirks=not_rolled, abilities=unharmed, effects={})

    def base(self) -> Adventurer:
        made = self.trial(self.basic_options())
        if isinstance(made, Refusal):
            made = self.trial(self.basic_options() | {"traits": None, "gear": None})
        if isinstance(made, Refusal):
            raise Illegal(str(made))
        return made

    def faults(self) -> Mapping[str, str]:
        made = self.trial(self.basic_options())
        if isinstance(made, Refusal):
            return {"traits": str(made)}
        return super().faults()

    def hit_points(self) -> str:
        assert self.character_class
        base = self.base()
        return hit_dice(self.table.rules, base, self.character_class, base.level)

    def is_untouched(self) -> bool:
        unchosen = {"level": 1}
        return unchosen | self.draft.options() == unchosen | self._options_at_start

    def surprise(self) -> None:
        self.draft = random_draft(self.table, self.content, self.page.session.roller)
        self._scores.add_candidate(self._scores.picked)

    def bookmark(self) -> Callable[[], None]:
        kept = deepcopy(self.draft)

        def restore() -> None:
            self.draft = kept

        return restore

    def ready_made(self) -> Sequence[ReadyMade]:
        offered = []
        for archetype in self._archetypes:
            if archetype.character_class not in self.table.rules.classes:
                continue
            scores = arranged_scores(archetype, self._scores.picked)
            traits = [
                RatedNumber(SHORT_NAMES[ability], scores[ability], TOP_ROLL, f"${COLORS[ability]}")
                for ability in archetype.abilities[:_TRAITS_ON_A_CARD]
            ]
            offered.append(ReadyMade(archetype, traits, partial(self._start_from, archetype)))
        return offered

    def _start_from(self, archetype: EmpressArchetype) -> None:
        self.draft = archetype_draft(self.table.rules, self.content, archetype, self._scores.picked)
        self._scores.add_candidate(self._scores.picked)

    # The last form

    def name_fields(self) -> Sequence[Field]:
        return [
            Field("name", "Name", self.draft.name, required=True),
            Field("player", "Player", hint="optional"),
        ]

    def about_finishing(self) -> str:
        later = []
        made = self.trial(self.all_options())
        if not isinstance(made, Refusal):
            open_choices = "; ".join(still_open(self.table, made).values())
            if open_choices:
                later.append(f"{open_choices} (A)")
        if self.spell_levels_left() > 0:
            later.append(f"{counted(self.spell_levels_left(), 'spell level')} (C)")
        return f"Left to choose later: {'; '.join(later)}." if later else ""

    def named_line(self, values: Values) -> str:
        name = name_from(values["name"])
        player = checked_text(values["player"]).strip()
        return spell("pc", name, **self.all_options(), player=player or None)

    # Class

    def _class_options(self) -> list[Option]:
        classes = self.table.rules.classes
        level = self.draft.values.get("level", 1)

        def change_level(by: int) -> None:
            self.choose("level", max(1, min(level + by, TOP_LEVEL)))

        about = "A replacement can start higher. The choices of the later levels stay open on the sheet."
        return [
            *class_options(self, note_for=lambda name: f"d{classes[name].hit_die}"),
            Option(Control.DIAL, "Starting level", about, change_level, str(level)),
        ]

    def _sorcery_options(self) -> list[Option]:
        about = "Something carved with runes, in which spells are stored for later."
        ask = partial(self.ask_for_words, "focus", "What the focus is")
        return [button(f"Focus: {self._focus()}…", about, ask), *magic_options(self)]

    # Traits. One that needs a detail is in the draft as `key:detail`.

    def _trait_options(self) -> list[Option]:
        rules = self.table.rules
        chosen = self.draft["traits"]
        full = limits.why_no_trait(rules, chosen)
        base = self.base()
        next_level = base.level + 1
        about_xp = (
            f"Level {next_level} now takes {derived.xp_needed(self.table, base, next_level)} XP; "
            f"each trait level adds {rules.trait_xp * next_level}."
        )
        options = []
        for key, trait in self.content.traits.items():
            entry = self._trait_entry(key)
            _, _, detail = entry.partition(":")
            option = checkbox(
                label=f"{trait.name}: {detail}" if detail else trait.name,
                about=f"{trait.about} {about_xp}",
                change=partial(self._change_trait, key, trait),
                ticked=bool(entry),
                value=f"{trait.level:+}",
                barred="" if entry else full,
            )
            group = "Burdens" if trait.level < 0 else "Gifts"
            options.append(replace(option, group=group, brief=trait.about, asks=bool(trait.asks)))
        return in_groups(options, ("Burdens", "Gifts"))

    def _trait_entry(self, key: str) -> str:
        for entry in self.draft["traits"]:
            if entry.partition(":")[0] == key:
                return entry
        return ""

    def _change_trait(self, key: str, trait: Quirk, by: int) -> None:
        entry = self._trait_entry(key)
        if trait.asks and not entry:
            self._ask_for_detail(key, trait)
        else:
            add_or_remove(self.draft["traits"], entry or key, by)

    def _ask_for_detail(self, key: str, trait: Quirk) -> None:
        def answered(detail: str) -> None:
            self.draft["traits"].append(f"{key}:{detail}")
            self.page.show()

        if trait.asks == "situation":
            field = Field("situation", "In which situation", hint="such as poison", required=True)
            self.page.ask(Form(trait.name, [field], lambda values: name_from(values["situation"])), answered)
            return
        if trait.asks == "spell":
            names = [entry.name for entry in limits.spells_for_trait(self.content, trait)]
        else:
            names = [skill.name for skill in self.content.skills.values()]
        items = [Item(name, name) for name in names]
        self.page.ask(Menu(f"{trait.name}: which {trait.asks}?", items), answered)

    # Gear

    def _gear_options(self) -> list[Option]:
        who = self.so_far()
        goods = self.content.all_gear()

        improvised_last = sorted(goods, key=lambda key: goods[key].improvised)
        options = [self._gear_option(who, key, goods[key]) for key in improvised_last]
        silver = str(who.counters["silver"].count)
        about = "Starting funds. The game lists no prices."
        funds = Option(Control.DIAL, "Silver", about, self._change_funds, silver)
        return [*in_groups(options, _GEAR_GROUPS), *under("Money", [funds])]

    def _gear_option(self, who: Adventurer, key: str, gear: Gear) -> Option:
        numbers = facts(gear)
        about = f"{gear.about} {numbers}." if numbers else gear.about
        value = gear.damage
        if not value and gear.ac:
            value = f"AC {gear.ac}"
        proficient = _proficiency(who, gear)
        if proficient:
            about += " ★ They are proficient."
            value = f"★ {value}"
        elif proficient is not None:
            about += " They are not proficient."

        def odds() -> Odds:
            return Odds(self.prospects(who).to_hit(gear))

        return Option(
            Control.COUNTER,
            gear.name.capitalize(),
            about.strip(),
            change=partial(self._change_gear, who, key),
            value=value,
            count=self.draft["gear"].count(key),
            group=_group_of(gear, bool(proficient)),
            odds=odds if gear.kind == "weapon" else None,
        )

    def _change_gear(self, who: Adventurer, key: str, by: int) -> None:
        chosen = self.draft["gear"]
        goods = self.content.all_gear()
        add_or_remove(chosen, key, by)
        # The best goes first, since the first of each kind is the one in use.
        has_shield = any(goods[taken].kind == "shield" for taken in chosen)
        chosen.sort(key=lambda taken: merit(who, goods[taken], has_shield), reverse=True)

    def _change_funds(self, by: int) -> None:
        silver = self.base().counters["silver"].count
        self.choose("funds", max(0, silver + _SILVER_STEP * by))


def _group_of(gear: Gear, proficient: bool) -> str:
    own_weapons, armor, shields, equipment, other_weapons = _GEAR_GROUPS
    if gear.kind == "weapon":
        return own_weapons if proficient else other_weapons
    return {"armor": armor, "shield": shields, "thing": equipment}[gear.kind]


def _proficiency(who: Adventurer, gear: Gear) -> bool | None:
    """Say whether they are proficient with a weapon or shield. Other gear gives None."""
    if gear.kind in ("weapon", "shield"):
        return derived.proficient(who, gear)
    return None
