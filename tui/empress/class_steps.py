"""The steps that follow from a class: what each offers, and what choosing it does to the draft."""

from collections.abc import Callable, Collection
from functools import partial

from engine.core.check import total
from engine.empress.character import choices, derived
from engine.empress.combat.attack_roll import in_hand
from engine.empress.content import ALIGNMENTS, SAVES, CharacterClass
from engine.empress.magic import spellbook
from engine.empress.sheet.facts import facts
from engine.words import counted
from tui.dialogs.form import Field, Form
from tui.dialogs.menu import Item, Menu
from tui.empress.building import OPTIONS_OF, BuildingPage
from tui.tracker.stepping import Option, tally


class ClassSteps(BuildingPage):
    def class_steps(self) -> list[str]:
        open_ = self.base().open
        wanted = {
            "skills": open_.skills,
            "raises": open_.raises,
            "saves": open_.saves,
            "arms": open_.picks,
            "combat": open_.combat,
        }
        return [step for step, owed in (wanted | {"magic": self._magic()}).items() if owed]

    def spells_left(self) -> int:
        return self._spell_levels() if self.free_spells() else 0

    def unfinished(self) -> Collection[str]:
        made = self.tried(self.line(sound=True))
        left = {} if isinstance(made, str) else choices.still_open(self.table, made)
        return {step for step, options in OPTIONS_OF.items() if left.keys() & options} | {
            *["magic"] * (self.spells_left() > 0)
        }

    def options(self, step: str) -> list[Option]:
        found: list[Option] = getattr(self, f"_{step}")()
        return found

    def title_of(self, step: str) -> str:
        open_, draft = self.base().open, self.draft
        if step == "magic":
            return (
                f"Choose spells: {counted(self._spell_levels(), 'level')} left"
                if self.free_spells()
                else "Their next mark"
            )
        picked = len(self.chosen_in("arms").get("proficiencies", ()))
        skills = f"Spend {counted(open_.skills, 'point')}" if open_.skills > 0 else f"Zero {-open_.skills}"
        return {
            "class": "Choose a class",
            "skills": f"{skills}: {len(draft['skills'])} so far",
            "raises": choices.raises_in_words(self._raising()) if open_.raises else "",
            "saves": f"Raise {sum(open_.saves[:1])} saves: {len(draft['saves'])} so far",
            "arms": f"Weapons known: {picked} of {sum(one.count for one in open_.picks)}",
            "combat": f"One feat, or up to {choices.MOST_WEAPONS} weapons",
        }[step]

    def _class(self) -> list[Option]:
        def choose(name: str, by: int) -> None:
            self.put("class", name)

        return [
            Option(
                name.title(),
                self.class_note(name),
                one.about,
                one == self.calling,
                partial(choose, name),
                alone=True,
            )
            for name, one in self.table.rules.classes.items()
        ]

    def class_note(self, name: str) -> str:
        return f"d{self.table.rules.classes[name].hit_die}"

    def _skill_options(self, option: str, sign: int, full: bool) -> list[Option]:
        base, chosen, found = self.base(), self.draft[option], []
        first = self.draft["skills"] if option == "raises" and base.open.skills else []
        for key, skill in self.content.skills.items():
            level = derived.skill_level(self.table.rules, base, key) + sign * chosen.count(key)
            level += first.count(key) * (1 if base.open.skills > 0 else -1)
            barred = (
                "That is all of them. Take one off first."
                if full
                else "It can go no further." * (not 0 <= level + sign <= derived.TOP_SKILL)
            )
            change = partial(self._count_skill, chosen, key, barred)
            found.append(
                Option(
                    skill.name,
                    str(level),
                    skill.about,
                    chosen.count(key),
                    change,
                    barred * (key not in chosen),
                    counts=sign > 0,
                )
            )
        return found

    def _count_skill(self, chosen: list[str], key: str, barred: str, by: int) -> None:
        if by < 0 or not barred:
            tally(chosen, key, by)

    def _skills(self) -> list[Option]:
        points = self.base().open.skills
        return self._skill_options(
            "skills", 1 if points > 0 else -1, len(self.draft["skills"]) >= abs(points)
        )

    def _raises(self) -> list[Option]:
        return self._skill_options("raises", 1, choices.fills_a_raise(self._raising(), self.draft["raises"]))

    def _raising(self) -> CharacterClass:
        return self.table.rules.classes[self.base().open.raises[0]]

    def _saves(self) -> list[Option]:
        base, chosen = self.base(), self.draft["saves"]
        full = f"That is {len(chosen)}. Take one off first." * (len(chosen) >= base.open.saves[0])
        return [
            Option(
                one.title(),
                f"{total(derived.save_bonus(self.table.rules, base, one)) + (one in chosen):+}",
                f"+1 on {one.title()} saves.",
                one in chosen,
                partial(tally, chosen, one),
                full * (one not in chosen),
            )
            for one in SAVES
        ]

    def _covers(self, name: str) -> str:
        goods = [one for one in self.content.goods().values() if name in (one.name.lower(), *one.groups)]
        return "; ".join(f"{one.name} ({facts(one)})" for one in goods[:4]).capitalize() + "."

    def _arms(self) -> list[Option]:
        chosen, found = self.draft["proficiencies"], {}
        for n, pick in enumerate(self.base().open.picks):
            full = "That group has its picks. Take one off first." * (
                sum(one in chosen for one in pick.among) >= pick.count
            )
            for name in pick.among:
                about = f"{self._covers(name)} Without proficiency, an attack rolls a d16."
                note = f"{pick.count} from {f'group {n + 1}' if len(self.base().open.picks) > 1 else 'these'}"
                found[name] = Option(
                    name.capitalize(),
                    note,
                    about,
                    name in chosen,
                    partial(tally, chosen, name),
                    full * (name not in chosen),
                )
        return list(found.values())

    def _combat(self) -> list[Option]:
        base, feat, weapons = self.base(), self.draft.values.get("feat"), self.draft["weapons"]
        about = (
            "A specialization makes that feat one size easier: a major one needs only a minor one's margin."
        )
        feats = [
            one
            for one in dict.fromkeys([*self.content.names.feats, *filter(None, [feat])])
            if one not in base.specializations
        ]

        def specialize(name: str, by: int) -> None:
            self.put("feat", name, by)
            weapons.clear()

        def train(name: str, by: int) -> None:
            tally(weapons, name, by)
            self.put("feat", "", -1)

        known = {*base.proficiencies, *self.chosen_in("arms").get("proficiencies", ())}
        covered = {one.name.lower() for one in self.content.goods().values() if known & set(one.groups)}
        names = [
            one
            for one in dict.fromkeys([*weapons, *choices.proficiencies(self.content)])
            if one in weapons or one not in known | covered
        ]
        full = f"That is {choices.MOST_WEAPONS}. Take one off first." * (len(weapons) >= choices.MOST_WEAPONS)
        return [
            *(
                Option(one.capitalize(), "feat", about, one == feat, partial(specialize, one))
                for one in feats
            ),
            Option(
                "Another feat…",
                "",
                about,
                None,
                lambda by: self.type_in("feat", "The feat", weapons.clear),
                alone=True,
            ),
            Option(
                "Two weapons together…",
                "",
                "Proficiency in wielding one pair.",
                None,
                lambda by: self._pair(train),
                full,
                alone=True,
            ),
            *(
                Option(
                    one.capitalize(),
                    "weapon",
                    f"{self._covers(one.split('+')[0])} The GM judges which go together.",
                    one in weapons,
                    partial(train, one),
                    full * (one not in weapons),
                )
                for one in sorted(names)
            ),
        ]

    def _pair(self, train: Callable[[str, int], None]) -> None:
        names = [one.name for one in self.content.weapons.values() if in_hand(one)]
        fields = [
            Field(hand, f"{hand.title()} hand", "dagger", choices=names, required=True)
            for hand in ("main", "off")
        ]

        def paired(pair: str) -> None:
            train(pair, 1)
            self.show()

        self.ask(
            Form("Two weapons together", fields, lambda values: "+".join(sorted(values.values()))), paired
        )

    def free_spells(self) -> bool:
        """Only those of a first level come at no cost in time."""
        return bool(self.calling and self.calling.magic)

    def _spell_levels(self) -> int:
        spent = sum(self.content.spells[key].level for key in self.draft["spells"])
        return spellbook.banked(self.table.rules, self.base(), self.draft.values["class"]) - spent

    def _magic(self) -> list[Option]:
        found, values = [], self.draft.values
        if self.calling and self.calling.magic == "mysticism":
            aligned = values.get("alignment", self.base().alignment)
            found += [
                Option(
                    f"{one.title()} power",
                    "",
                    "It picks the column in which their marks are rolled.",
                    one == aligned,
                    partial(self.put, "alignment", one),
                )
                for one in ALIGNMENTS
            ]
            mark = self.content.marks.get(values.get("mark", ""))
            about = (
                mark.about
                if mark
                else "Each mystic level brings a mark. It is rolled when you finish, unless the GM picks one."
            )
            found.append(
                Option(
                    "Mark…",
                    mark.name if mark else "rolled",
                    about,
                    None,
                    lambda by: self._pick_mark(),
                    alone=True,
                )
            )
        left = self.spells_left()
        for key, spell in (
            sorted(self.content.spells.items(), key=lambda pair: (pair[1].level, pair[1].judged))
            if self.free_spells()
            else ()
        ):
            taken = key in self.draft["spells"]
            about = spell.about or "The GM judges its effect, and can attach a save, damage and duration."
            barred = f"It takes {spell.level} spell levels, and {left} are left." * (
                spell.level > left and not taken
            )
            found.append(
                Option(
                    spell.name,
                    f"level {spell.level}",
                    about,
                    taken,
                    partial(tally, self.draft["spells"], key),
                    barred,
                )
            )
        return found

    def _pick_mark(self) -> None:
        def picked(key: str) -> None:
            self.put("mark", key, 1 if key else -1)
            self.show()

        items = [
            Item(one.name, key, f"{one.alignment} {one.level}: {one.about}")
            for key, one in self.content.marks.items()
        ]
        self.ask(Menu("Their mark", [Item("Roll it", ""), *items]), picked)
