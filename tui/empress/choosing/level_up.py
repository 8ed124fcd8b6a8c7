"""Gaining a level in any class, or making the choices that are still open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.core.commands.grammar import spell
from engine.empress.character.levels import hit_dice
from engine.empress.content import EmpressContent
from engine.empress.state import Adventurer, EmpressTable
from engine.refusal import Refusal
from saves.session import Reply, Session
from tui.art.portraits import Likeness
from tui.empress.choosing.builder import Builder, CommandOptions
from tui.empress.choosing.class_steps import CLASS_TITLE, class_options, class_steps
from tui.screens.page import Page, WayBack
from tui.tracker.choosing.plan import Step
from tui.tracker.choosing.steps import StepsPage
from tui.tracker.likeness import likeness_for
from tui.widgets.paint import short


class Advancement(Builder):
    """The choices of a new level, or without `gains_level` those left open by earlier ones."""

    def __init__(
        self, page: StepsPage[EmpressTable, EmpressContent], who: Adventurer, gains_level: bool
    ) -> None:
        super().__init__(page)
        self.who = who
        self.gains_level = gains_level
        self.draft.name = who.name
        if gains_level:
            first_class = next(iter(self.table.rules.classes))
            self.choose("class", who.levels[-1].calling if who.levels else first_class)

    def steps(self) -> Sequence[Step]:
        if not self.gains_level:
            return class_steps(self)
        options = partial(class_options, self, self._levels_note)
        class_step = Step("class", lambda: CLASS_TITLE, options, "Each level may be in any class.")
        return [class_step, *class_steps(self)]

    def _levels_note(self, class_name: str) -> str:
        levels = self.who.levels_in(class_name)
        return f"{levels} → {levels + 1}"

    def command(self, options: CommandOptions) -> str:
        if not self.gains_level:
            return spell("choose", self.who.name, **options)
        verb = "level" if self.who.level else "promote"
        rest = {option: value for option, value in options.items() if option != "class"}
        return spell(verb, self.who.name, options["class"], **rest)

    def character_in(self, after: EmpressTable) -> Adventurer:
        advanced = after.characters[self.who.id]
        if "mark" in self.draft.values:
            return advanced
        return advanced.but(quirks=self.who.quirks, abilities=self.who.abilities)

    def base(self) -> Adventurer:
        made = self.trial(self.basic_options())
        return self.who if isinstance(made, Refusal) else made

    def faults(self) -> Mapping[str, str]:
        made = self.trial(self.basic_options())
        if self.gains_level and isinstance(made, Refusal):
            return {"class": str(made)}
        return super().faults()

    def levels_held(self, class_name: str) -> int:
        return self.who.levels_in(class_name)

    def likeness(self) -> Likeness:
        return likeness_for(self.who)

    def hit_points(self) -> str:
        if not self.character_class:
            return str(self.who.max_hp)
        gain = hit_dice(self.table.rules, self.who, self.character_class)
        return f"{self.who.max_hp}+{gain}" if self.who.level else gain

    def is_untouched(self) -> bool:
        return self.draft.options().keys() <= {"class"}


class LevelUpPage(StepsPage[EmpressTable, EmpressContent]):
    plan: Advancement

    def __init__(
        self,
        session: Session[EmpressTable, EmpressContent],
        way_back: WayBack,
        who: Adventurer,
        gains_level: bool,
        spend_spell_levels: Callable[[Page, Adventurer], None],
    ) -> None:
        """After a level that brings spell levels, `spend_spell_levels` is called with the next page."""
        super().__init__(session, lambda _: way_back(who.id))
        self.as_seen.begin_deciding()
        self._spend_spell_levels = spend_spell_levels
        self.plan = Advancement(self, who, gains_level)

    def place(self) -> str:
        who = self.plan.who
        if self.plan.gains_level:
            return f"{short(who.name)} reaches level {who.level + 1}"
        return f"{short(who.name)} chooses"

    def on_mount(self) -> None:
        # This puts the cursor on their present class.
        self.call_later(self.action_step, 0)

    def finish(self) -> None:
        if self.plan.is_untouched() and not self.plan.gains_level:
            self.action_back()
        else:
            self.send(self.plan.command(self.plan.all_options()))

    def is_overtaken(self, before: EmpressTable) -> bool:
        return self.plan.who.id not in self.table.characters

    def next_page(self, before: EmpressTable) -> Page:
        return self.way_back("")

    def played(self, reply: Reply, before: EmpressTable) -> None:
        who = self.plan.who
        if self.table.characters.get(who.id) == who:
            # Dice were rolled, or the like, and the choices stand.
            super().played(reply, before)
            return
        page = self.way_back(who.id).show_notice(reply.text.replace("\n", " "))
        self.switch_to(page)
        advanced = self.table.characters.get(who.id)
        if advanced and self._brought_spell_levels(advanced):
            page.call_later(self._spend_spell_levels, page, advanced)

    def _brought_spell_levels(self, advanced: Adventurer) -> bool:
        """Say whether a level was gained whose spell levels this page gave no way to spend."""
        if advanced.level <= self.plan.who.level:
            return False
        class_name = advanced.levels[-1].calling
        return self.table.rules.classes[class_name].magic is not None and advanced.levels_in(class_name) > 1
