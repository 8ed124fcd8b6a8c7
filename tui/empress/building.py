"""What creation and levelling up share: the choices of a level, tried out on a copy of the table."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.core.check import total
from engine.core.play import Played, play
from engine.core.text import checked
from engine.dice.source import Dice, Given
from engine.empress.character import derived
from engine.empress.character.derived import titled
from engine.empress.character.random_character import Draft
from engine.empress.content import ABILITIES, SAVES, CharacterClass, EmpressContent
from engine.empress.sheet.card import SHORT
from engine.empress.state import Adventurer, EmpressTable
from engine.refusal import Refusal
from engine.tracker.roster.belongings import in_words, things_of
from saves.session import Session
from tui.dialogs.form import Field, Form
from tui.screens.page import Page
from tui.tracker.stepping import StepsPage
from tui.widgets.paint import MUTED, Part, text

OPTIONS_OF = {
    "skills": ("skills",),
    "raises": ("raises",),
    "saves": ("saves",),
    "arms": ("proficiencies",),
    "combat": ("feat", "weapons"),
    "magic": ("spells", "alignment", "mark", "focus"),
}
"""The steps that follow from a class, and the command's options that each fills."""


class BuildingPage(StepsPage[EmpressTable]):
    def __init__(self, session: Session[EmpressTable], table_page: Callable[[str], Page]) -> None:
        super().__init__(session, table_page)
        self.content: EmpressContent = session.content
        self.draft = Draft()
        self._tried: dict[str, Adventurer | str] = {}

    def command(self, options: dict[str, Any]) -> str:
        raise NotImplementedError

    def made_by(self, after: EmpressTable) -> Adventurer:
        """The character as the command left them, less whatever its dice did."""
        raise NotImplementedError

    def tried(self, line: str) -> Adventurer | str:
        """The character, or why not."""
        if line not in self._tried:
            try:
                played = play(
                    line,
                    self.table,
                    replace(self.session.context(), dice=Dice(lambda sides: min(2, sides), Given())),
                )
                assert isinstance(played, Played)
                self._tried[line] = self.made_by(played.table)
            except Refusal as refusal:
                self._tried[line] = str(refusal)
        return self._tried[line]

    @property
    def calling(self) -> CharacterClass | None:
        return self.table.rules.classes.get(self.draft.values.get("class", ""))

    def basics(self) -> dict[str, Any]:
        later = {option for options in OPTIONS_OF.values() for option in options}
        return {option: value for option, value in self.draft.options().items() if option not in later}

    def base(self) -> Adventurer:
        """With their class, and none of the choices that it opens."""
        raise NotImplementedError

    def class_steps(self) -> list[str]:
        raise NotImplementedError

    def chosen_in(self, step: str) -> dict[str, Any]:
        """What another class would have used is kept in the draft, and left out."""
        chosen = {
            option: value for option, value in self.draft.options().items() if option in OPTIONS_OF[step]
        }
        if step == "arms":
            offered = {name for pick in self.base().open.picks for name in pick.among}
            chosen = {option: [name for name in names if name in offered] for option, names in chosen.items()}
        if step == "magic" and self.calling:
            unused = ("focus",) if self.calling.magic == "mysticism" else ("alignment", "mark")
            chosen = {option: value for option, value in chosen.items() if option not in unused}
        return {option: value for option, value in chosen.items() if value}

    def line(self, sound: bool = False) -> str:
        steps = [step for step in self.class_steps() if not (sound and step in self.faults())]
        return self.command(
            self.basics()
            | {option: value for step in steps for option, value in self.chosen_in(step).items()}
        )

    def faults(self) -> dict[str, str]:
        chosen = {step: self.chosen_in(step) for step in self.class_steps()}
        tried = {
            step: self.tried(self.command(self.basics() | options))
            for step, options in chosen.items()
            if options
        }
        return {step: fault for step, fault in tried.items() if isinstance(fault, str)}

    def put(self, option: str, value: object, by: int = 1) -> None:
        self.draft.values[option] = value
        if by < 0:
            del self.draft.values[option]

    def type_in(self, option: str, label: str, then: Callable[[], object] = lambda: None) -> None:
        def typed(words: str) -> None:
            self.put(option, words, 1 if words else -1)
            then()
            self.show()

        field = Field(option, label, self.draft.values.get(option, ""))
        self.ask(Form(label, [field], lambda values: checked(values[option]).strip()), typed)

    def hit_points(self) -> str:
        raise NotImplementedError

    def sheet(self) -> list[Part]:
        tried, rules = self.tried(self.line(sound=True)), self.table.rules
        who = self.base() if isinstance(tried, str) else tried
        levels = {key: derived.skill_level(rules, who, key) for key in self.content.skills}
        lists = {
            "Saves": [f"{one[0].upper()} {total(derived.save_bonus(rules, who, one)):+}" for one in SAVES],
            "Skills": [f"{titled(key)} {level}" for key, level in levels.items() if level != 1],
            "Feats": who.specializations,
            "Nature": [one.title for one in who.quirks],
            "Spells": [one.spell.name for one in who.spells],
            "Gear": list(map(in_words, things_of(who))),
            "Arms": who.proficiencies,
        }
        power, aim = (total(derived.attack_modifier(rules, who, one)) for one in ABILITIES[:2])
        return [
            (f"{self.draft.name or 'A new character'}, {derived.classes_of(who)}", "bold"),
            " ".join(f"{SHORT[one]} {who.current(one)}" for one in ABILITIES[:4]),
            f"Luck {who.current('luck')}  HP {self.hit_points()}  Hit Class "
            f"{total(derived.hit_class(rules, who))}",
            f"To hit: Power {power:+}  Aim {aim:+}",
            *(text((f"{name}: ", MUTED), ", ".join(names)) for name, names in lists.items() if names),
        ]
