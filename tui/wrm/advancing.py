"""One advance, chosen beside the sheet that it would change."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from textual.content import Content

from engine.core.commands.grammar import spell
from engine.wrm.character import advancement
from engine.wrm.character.advancement import Gain, Learnable
from engine.wrm.character.derived import attribute_title
from engine.wrm.content import ATTRIBUTES, Attribute, WrmContent
from engine.wrm.state import Hero, WrmScene, WrmTable
from saves.session import Reply, Session
from tui.screens.page import Page, WayBack
from tui.tracker.choosing.options import Option, Room, in_groups, radio
from tui.tracker.choosing.plan import Figure, Plan, Sheet, Step
from tui.tracker.choosing.steps import StepsPage
from tui.widgets.paint import Part, short
from tui.wrm import creation_cards as cards
from tui.wrm import meanings
from tui.wrm.creation_sheet import sheet_of_hero

_BARRED = "Barred, unless the GM overrules"
_ATTRIBUTE_GAINS: dict[Attribute, str] = {
    "warrior": "Melee, feats of strength and Defense. Hit points stay as they are.",
    "rogue": "Bows, daggers, locks and Defense. Fate stays as it is.",
    "mage": "Spells, lore and noticing things. Mana stays as it is.",
}


class Advance(Plan):
    def __init__(self, page: StepsPage[WrmTable, WrmContent], who: Hero, gain: Gain | None) -> None:
        self._page = page
        self._session = page.session
        self.who = who
        self.gain = gain
        self.name = ""
        """The skill or talent that is chosen."""

    @property
    def _scene(self) -> WrmScene:
        return WrmScene(self._session.table, self._session.context())

    def steps(self) -> Sequence[Step]:
        table = self._session.table
        first = Step("advance", lambda: "Choose one gain", self._gains, "The GM grants one at a time.")
        steps = [first._replace(header=self._header if self._page.tall else None, cards_say_all=True)]
        if self.gain == "skill":
            hint = meanings.about_skills(table)
            legend = f"chance at difficulty {meanings.usual_dl(table)}"
            steps.append(Step("skill", lambda: "A new skill", self._skills, hint, legend))
        elif self.gain == "talent":
            steps.append(Step("talent", lambda: "A new talent", self._talents, "A few can be taken again."))
        return steps

    def faults(self) -> Mapping[str, str]:
        if self.gain is None:
            return {"advance": "Choose a gain."}
        if self.gain in ("skill", "talent") and not self.name:
            return {self.gain: f"Choose a {self.gain}."}
        return {}

    def is_untouched(self) -> bool:
        """One choice is made again sooner than a warning is read."""
        return True

    @contextmanager
    def on_a_copy(self) -> Iterator[None]:
        kept = self.gain, self.name
        try:
            yield
        finally:
            self.gain, self.name = kept

    def line(self) -> str:
        if self.name:
            return spell("advance", self.who.name, self.gain, self.name)
        return spell("advance", self.who.name, self.gain)

    def sheet(self) -> Sheet:
        scene = self._scene
        sheet = sheet_of_hero(scene, advancement.as_advanced(scene, self.who, self.gain, self.name))
        figures = dict(sheet.figures)
        if self.gain in ("hp", "mana"):
            label = "Hit points" if self.gain == "hp" else "Mana"
            dice = advancement.points_gained(scene.table, self.who, self.gain)
            figures[label] = Figure(f"{figures[label].value}+{dice}", "to be rolled")
        to_choose = dict.fromkeys(map(str.title, self.faults()), "1")
        return replace(sheet, figures=figures, to_choose=to_choose)

    def _header(self, width: int) -> Content:
        return cards.attributes_header(0, 0, self._session.table.rules.difficulties, width)

    def _gains(self) -> list[Option]:
        table = self._session.table
        who = self.who
        options = []
        for attribute, about in _ATTRIBUTE_GAINS.items():
            level = who.base_level(attribute)
            title = f"More {attribute_title(table, attribute)}"
            option = self._gain(attribute, title, about, f"{level} → {level + 1}")
            options.append(replace(option, card=partial(self._attribute_card, attribute, about)))
        hit_points = advancement.points_gained(table, who, "hp")
        mana = advancement.points_gained(table, who, "mana")
        return [
            *options,
            self._gain("hp", "More hit points", "More hp, for good.", f"{who.max_hp} + {hit_points}"),
            self._gain("mana", "More mana", "More to cast with, for good.", f"{who.max_mana} + {mana}"),
            self._gain("skill", "A new skill", meanings.about_skills(table)),
            self._gain("talent", "A new talent", "A knack in a fight, in magic or in the story."),
        ]

    def _gain(self, gain: Gain, label: str, about: str, value: str = "") -> Option:
        return radio(label, about, partial(self._choose, gain, ""), gain == self.gain, value)

    def _choose(self, gain: Gain | None, name: str) -> None:
        self.gain = gain
        self.name = name

    def _attribute_card(self, attribute: Attribute, about: str, room: Room) -> list[Part]:
        level = self.who.base_level(attribute) + 1
        shown = meanings.attribute_facts(self._scene, self.who, attribute, level, about)
        return cards.attribute_card(shown._replace(has_dial=False), room)

    def _learn(self, entry: Learnable, group: str) -> Option:
        choose = partial(self._choose, self.gain, entry.name)
        option = radio(entry.name, f"{entry.barred} {entry.about}".strip(), choose, entry.name == self.name)
        return replace(option, group=_BARRED if entry.barred else group)

    def _skills(self) -> list[Option]:
        scene = self._scene
        options = []
        for entry in advancement.skills_to_learn(scene, self.who):
            group = attribute_title(scene.table, scene.ctx.content.skills[entry.key].attribute)
            odds = partial(meanings.skill_odds, scene, self.who, entry.key, meanings.usual_dl(scene.table))
            details = partial(meanings.skill_table, scene, self.who, entry.key)
            options.append(replace(self._learn(entry, group), odds=odds, details=details))
        groups = [attribute_title(scene.table, attribute) for attribute in ATTRIBUTES]
        return in_groups(options, [*groups, _BARRED])

    def _talents(self) -> list[Option]:
        talents = self._session.content.talents
        options = [
            self._learn(entry, meanings.talent_group(talents[entry.key]))
            for entry in advancement.talents_to_learn(self._scene, self.who)
        ]
        return in_groups(options, [*meanings.TALENT_GROUPS, _BARRED])


class AdvancePage(StepsPage[WrmTable, WrmContent]):
    HELP = "Choose one gain: the sheet beside the list shows what it would change. Every letter searches."
    LIKE_A_MENU = True
    HAS_GM = True

    plan: Advance

    def __init__(
        self, session: Session[WrmTable, WrmContent], way_back: WayBack, who: Hero, gain: Gain | None
    ) -> None:
        """With a `gain` that needs a name, the page opens on the list of those."""
        super().__init__(session, lambda _: way_back(who.id))
        self.as_seen.begin_deciding()
        self.plan = Advance(self, who, gain)
        self._step_index = 1 if gain else 0

    def place(self) -> str:
        return f"{short(self.plan.who.name)} advances"

    def finish(self) -> None:
        self.send(self.plan.line())

    def is_overtaken(self, before: WrmTable) -> bool:
        return self.plan.who.id not in self.table.characters

    def next_page(self, before: WrmTable) -> Page:
        return self.way_back("")

    def played(self, reply: Reply, before: WrmTable) -> None:
        who = self.plan.who
        if self.table.characters.get(who.id) == who:
            # Dice were rolled, or the like, and the choice is still to make.
            super().played(reply, before)
        else:
            self.switch_to(self.way_back(who.id).show_notice(reply.text.replace("\n", " ")))
