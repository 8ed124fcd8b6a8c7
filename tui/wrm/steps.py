"""The steps of creation: what each offers, and what choosing it does to the draft."""

from functools import partial

from engine.wrm.character import creation
from engine.wrm.character.creation import Draft
from engine.wrm.character.derived import has_skill, title
from engine.wrm.character.gear import price_of
from engine.wrm.content import ATTRIBUTES, Attribute, Gear, Spell, WrmContent
from engine.wrm.magic.casting import spell_barred
from engine.wrm.sheet.facts import facts
from engine.wrm.state import WrmTable
from tui.tracker.stepping import Option, tally

STEPS = ("attributes", "race", "skills", "talent", "spells", "gear")

_USES: dict[Attribute, str] = {
    "warrior": "Strength and nerve. It adds to hit points and Defense, and drives most melee weapons.",
    "rogue": "Speed and guile. It gives your Fate points, adds to Defense, and drives bows and daggers.",
    "mage": "Wits and will. It gives {mana} mana a level, and drives spells, lore and noticing things.",
}


class Steps:
    def __init__(self, table: WrmTable, content: WrmContent, draft: Draft) -> None:
        self.table, self.content, self.draft = table, content, draft

    def options(self, step: str) -> list[Option]:
        found: list[Option] = getattr(self, f"_{step}")()
        return found

    @property
    def silver(self) -> int:
        return creation.purse(self.table) - creation.spent(self.table, self.content, self.draft)

    def task(self, step: str) -> str:
        rules, draft = self.table.rules, self.draft
        left = rules.levels - sum(draft.levels.values())
        return {
            "attributes": f"Share {rules.levels} levels: {abs(left)} {'left' if left >= 0 else 'too many'}",
            "race": "Choose a race",
            "skills": f"Choose {rules.skills} skills: {len(draft.skills)} so far",
            "talent": "Choose one talent",
        }.get(step, f"Buy any {step}: {self.silver} silver left")

    def _attributes(self) -> list[Option]:
        levels = self.draft.levels

        def change(attribute: Attribute, by: int) -> None:
            levels[attribute] = max(0, min(levels[attribute] + by, self.table.rules.highest))

        return [
            Option(
                title(self.table, one),
                f"{'●' * levels[one]:<6} {levels[one]}",
                _USES[one].format(mana=self.table.rules.mana_per_mage),
                None,
                partial(change, one),
                counts=True,
            )
            for one in ATTRIBUTES
        ]

    def _race(self) -> list[Option]:
        def about(key: str) -> str:
            talents = [self.content.talents[one] for one in self.content.races[key].talents]
            return " ".join([self.content.races[key].about, *(f"{one.name}: {one.about}" for one in talents)])

        return [
            Option(
                one.name,
                "",
                about(key),
                key == self.draft.race,
                partial(self._choose, "race", key),
                alone=True,
            )
            for key, one in self.content.races.items()
        ]

    def _choose(self, what: str, key: str, by: int) -> None:
        setattr(self.draft, what, key)

    def _skills(self) -> list[Option]:
        who, chosen = creation.born(self.table, self.content, self.draft), self.draft.skills
        full = f"You have {len(chosen)} already. Take one off first." * (
            len(chosen) >= self.table.rules.skills
        )
        return [
            Option(
                one.name,
                title(self.table, one.attribute),
                f"{one.about} A skill adds {self.table.rules.skill_bonus} to a check, and makes a 6 explode.",
                key in chosen,
                partial(tally, chosen, key),
                creation.skill_barred(self.table, who, one) or full * (key not in chosen),
            )
            for key, one in self.content.skills.items()
        ]

    def _talent(self) -> list[Option]:
        who = creation.born(self.table, self.content, self.draft, with_talent=False)
        return [
            Option(
                one.name,
                "",
                one.about + " It is no use with Mage 0." * (one.magical and not who.mage),
                key == self.draft.talent,
                partial(self._choose, "talent", key),
                creation.talent_barred(self.table, self.content, who, one, True)
                or "Your race gives you that already." * (one in who.talents and not one.repeatable),
                alone=True,
            )
            for key, one in self.content.talents.items()
            if not one.racial
        ]

    def _ware(self, key: str, ware: Gear | Spell, barred: str, note: str = "") -> Option:
        price, count = price_of(self.table, ware) or 0, self.draft.purchases.count(key)
        dear = f"It costs {price} silver, and you have {self.silver}." * (price > self.silver and not count)
        about = f"{ware.about} {facts(ware, self.table.rules, priced=False)}" + ". ★ You have its skill." * (
            "★" in note
        )
        return Option(
            ware.name,
            f"{note}{price:>4}",
            about,
            count,
            partial(tally, self.draft.purchases, key),
            barred or dear,
            counts=isinstance(ware, Gear),
        )

    def _spells(self) -> list[Option]:
        who = creation.born(self.table, self.content, self.draft)
        return [
            self._ware(key, one, spell_barred(self.table, who, one), f"circle {one.circle}")
            for key, one in self.content.spells.items()
        ]

    def _gear(self) -> list[Option]:
        who = creation.born(self.table, self.content, self.draft)

        def note(gear: Gear) -> str:
            if gear.kind == "weapon":
                return "★ " * has_skill(who, gear.skill) + gear.damage
            return f"Def +{gear.defense}" * bool(gear.defense)

        goods = sorted(
            self.content.goods().items(),
            key=lambda pair: not (pair[1].kind == "weapon" and has_skill(who, pair[1].skill)),
        )
        return [self._ware(key, one, "", note(one)) for key, one in goods if one.price is not None]
