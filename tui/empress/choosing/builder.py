"""What creation and levelling up share: the choices of a level, tried out on a copy of the table."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from engine.core.play import Played, play
from engine.core.text import checked_text
from engine.dice.source import Dice, Given
from engine.empress.character import derived, limits
from engine.empress.character.choices import still_open
from engine.empress.character.levels import brings_free_spells
from engine.empress.content import CharacterClass, EmpressContent
from engine.empress.creating.prospects import Prospects
from engine.empress.creating.random_character import Draft
from engine.empress.state import Adventurer, EmpressTable
from engine.refusal import Refusal
from tui.art.portraits import Likeness, likeness_of
from tui.dialogs.form import Field, Form
from tui.empress.choosing import creation_sheet
from tui.tracker.choosing.plan import Plan, Sheet
from tui.tracker.choosing.steps import StepsPage

ClassStep = Literal["skills", "raises", "saves", "arms", "combat", "magic"]
"""A step that follows from the class chosen."""

CommandOptions = dict[str, object]

_OPTIONS_OF: dict[ClassStep, tuple[str, ...]] = {
    "skills": ("skills",),
    "raises": ("raises",),
    "saves": ("saves",),
    "arms": ("proficiencies",),
    "combat": ("feat", "weapons"),
    "magic": ("spells", "alignment", "mark", "focus"),
}
"""The options of the command that each step fills."""


def _fixed_roll(sides: int) -> int:
    return min(2, sides)


class Builder(Plan):
    """Holds a draft, and learns what is legal and what it makes by playing its command with fixed dice."""

    def __init__(self, page: StepsPage[EmpressTable, EmpressContent]) -> None:
        self.page = page
        self.content = page.session.content
        self.draft = Draft()
        self._trials: dict[str, Adventurer | Refusal] = {}

    @abstractmethod
    def command(self, options: CommandOptions) -> str:
        """Spell the command that makes or advances the character, with these options."""

    @abstractmethod
    def character_in(self, after: EmpressTable) -> Adventurer:
        """Find the character as the command left them, less whatever its dice did."""

    @abstractmethod
    def base(self) -> Adventurer:
        """Make the character with their class, and with none of the choices that it opens."""

    @abstractmethod
    def hit_points(self) -> str:
        """Say what their hit points will be, as dice that are yet to be rolled."""

    @property
    def table(self) -> EmpressTable:
        return self.page.table

    @property
    def character_class(self) -> CharacterClass | None:
        return self.table.rules.classes.get(self.draft.values.get("class", ""))

    def casts_by(self, tradition: Literal["sorcery", "mysticism"]) -> bool:
        return self.character_class is not None and self.character_class.magic == tradition

    # Changing the draft

    def choose(self, option: str, value: object) -> None:
        self.draft.values[option] = value

    def unchoose(self, option: str) -> None:
        self.draft.values.pop(option, None)

    @contextmanager
    def on_a_copy(self) -> Iterator[None]:
        kept = self.draft
        self.draft = deepcopy(kept)
        try:
            yield
        finally:
            self.draft = kept

    def ask_for_words(self, option: str, label: str, then: Callable[[], object] | None = None) -> None:
        """Have an option typed in. Typing nothing takes it off."""

        def answered(words: str) -> None:
            if words:
                self.choose(option, words)
            else:
                self.unchoose(option)
            if then:
                then()
            self.page.show()

        field = Field(option, label, self.draft.values.get(option, ""))
        self.page.ask(Form(label, [field], lambda values: checked_text(values[option]).strip()), answered)

    # Trying the draft out

    def trial(self, options: CommandOptions) -> Adventurer | Refusal:
        """Give the character that these options would make, or else why they would not."""
        line = self.command(options)
        if line not in self._trials:
            self._trials[line] = self._play(line)
        return self._trials[line]

    def _play(self, line: str) -> Adventurer | Refusal:
        ctx = replace(self.page.session.context(), dice=Dice(_fixed_roll, Given()))
        try:
            played = play(line, self.table, ctx)
        except Refusal as refusal:
            return refusal
        assert isinstance(played, Played)
        return self.character_in(played.table)

    def table_changed(self) -> None:
        self._trials.clear()

    def basic_options(self) -> CommandOptions:
        """Give what is chosen outside the class's steps."""
        of_class_steps = {option for options in _OPTIONS_OF.values() for option in options}
        return {
            option: value for option, value in self.draft.options().items() if option not in of_class_steps
        }

    def options_of(self, step: ClassStep) -> CommandOptions:
        """Give what is chosen in one step. What only another class would use stays in the draft, unused."""
        chosen: CommandOptions = {
            option: value for option, value in self.draft.options().items() if option in _OPTIONS_OF[step]
        }
        if step == "arms":
            chosen["proficiencies"] = self.proficiencies_picked()
        unused = self._unused_magic_options()
        return {option: value for option, value in chosen.items() if value and option not in unused}

    def _unused_magic_options(self) -> list[str]:
        unused = []
        if self.casts_by("mysticism"):
            unused.append("focus")
        elif self.character_class:
            unused += ["alignment", "mark"]
        if not self.has_free_spells():
            unused.append("spells")
        return unused

    def proficiencies_picked(self) -> list[str]:
        offered = {name for pick in self.base().open.picks for name in pick.among}
        return [name for name in self.draft.lists.get("proficiencies", ()) if name in offered]

    def all_options(self, leaving_out: Collection[str] = ()) -> CommandOptions:
        """Give everything that is chosen, but for that of the steps named."""
        options = self.basic_options()
        for step in self.class_steps():
            if step not in leaving_out:
                options |= self.options_of(step)
        return options

    def _legal_trial(self) -> Adventurer | Refusal:
        return self.trial(self.all_options(leaving_out=self.faults()))

    def so_far(self) -> Adventurer:
        """Make the character with all the choices that are legal."""
        made = self._legal_trial()
        return self.base() if isinstance(made, Refusal) else made

    # What the class opens

    def class_steps(self) -> list[ClassStep]:
        owed = self.base().open
        is_open: dict[ClassStep, object] = {
            "skills": owed.skills,
            "raises": owed.raises,
            "saves": owed.saves,
            "arms": owed.picks,
            "combat": owed.combat,
            "magic": self.casts_by("mysticism") or self.has_free_spells(),
        }
        return [step for step in _OPTIONS_OF if is_open[step]]

    def levels_held(self, class_name: str) -> int:
        """Count the levels that they had in a class before these choices."""
        return 0

    def has_free_spells(self) -> bool:
        class_name = self.draft.values.get("class")
        if class_name is None:
            return False
        return brings_free_spells(self.table.rules, class_name, self.levels_held(class_name))

    def spell_levels_left(self) -> int:
        if not self.has_free_spells():
            return 0
        chosen = [self.content.spells[key] for key in self.draft["spells"]]
        return limits.spell_levels_left(self.table.rules, self.base(), self.draft.values["class"], chosen)

    def faults(self) -> Mapping[str, str]:
        faults: dict[str, str] = {}
        for step in self.class_steps():
            options = self.options_of(step)
            if options:
                made = self.trial(self.basic_options() | options)
                if isinstance(made, Refusal):
                    faults[step] = str(made)
        return faults

    def unfinished(self) -> Collection[str]:
        made = self._legal_trial()
        left = {} if isinstance(made, Refusal) else still_open(self.table, made)
        steps = {step for step, options in _OPTIONS_OF.items() if left.keys() & options}
        if self.spell_levels_left() > 0:
            steps.add("magic")
        return steps

    # The sheet

    def prospects(self, who: Adventurer) -> Prospects:
        return Prospects(self.table, self.page.session.context(), who)

    def likeness(self) -> Likeness:
        return likeness_of(self.draft.name)

    def sheet(self) -> Sheet:
        rules = self.table.rules
        who = self.so_far()
        return Sheet(
            name=self.draft.name or "A new hero",
            kind=derived.classes_of(who),
            likeness=self.likeness(),
            scores=creation_sheet.scores_of(who),
            figures=creation_sheet.figures_of(rules, who, self.hit_points()),
            numbers={"Next level": f"{derived.xp_needed(self.table, who, who.level + 1)} XP"},
            chances=creation_sheet.chances_of(rules, who, self.prospects(who)),
            lists=creation_sheet.lists_of(rules, self.content, who),
            to_choose=creation_sheet.to_choose(who, self.spell_levels_left()),
        )
