"""Casting, with the price and what it leaves shown first."""

from collections.abc import Iterator, Sequence

from engine.core.check import total
from engine.empress.character.derived import situations_of
from engine.empress.content import SAVES
from engine.empress.magic import costs, foci, spellbook
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressTable, KnownSpell
from engine.tracker.time.durations import spelled
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.tracker.odds_form import ROWS, OddsForm, chance, one_of, row, some_of, switch
from tui.widgets.paint import MUTED, Part, short

STORED, BLOOD, SLOW = "the focus", "blood", "slow casting"


class CastForm(OddsForm[EmpressTable]):
    VERB = "cast"

    def __init__(
        self,
        session: Session[EmpressTable],
        who: Adventurer,
        known: KnownSpell,
        pointed: Sequence[Adventurer],
    ) -> None:
        """`pointed` are those that the GM has selected or marked."""
        super().__init__(session)
        self.who, self.known = who, spellbook.as_played(self.table, known)
        self.spell = spell = self.known.spell
        self.sorcery = spellbook.is_sorcery(self.table.rules, known)
        others = [
            one for one in self.table.present() or [who] if one.id != who.id or not spell.others_only
        ] or [who]
        self.names = [one.name for one in sorted(others, key=self._unlikeliness)]
        hostile = bool(spell.damage or spell.save)
        fitting = [one.name for one in pointed if one.id != who.id and one.name in self.names]
        self.likeliest = fitting or self.names[: hostile or spell.tends]

    def _unlikeliness(self, one: Adventurer) -> tuple[bool, bool, bool, int]:
        tends = self.spell.tends
        return (
            (one.side == self.who.side) != tends,
            bool(one.lost),
            one.able == tends,
            (one.hp - one.max_hp) * tends,
        )

    def heading(self) -> str:
        return f"{short(self.who.name, 20)} casts {short(self.spell.name, 30)}"

    def fields(self) -> Iterator[Field]:
        if self.spell.tends:
            yield one_of("target", "Patient", self.names, self.likeliest[0])
        else:
            yield Field("target", "Targets (space ticks)", self.likeliest, "nobody", self.names, several=True)
        if self.sorcery:
            ways = [STORED] * bool(foci.holding(self.who, self.known.key)) + [BLOOD, SLOW]
            yield one_of("way", "Paid by", ways, "" if self.table.fight or STORED in ways else SLOW)
        if self.spell.mends:
            yield one_of("dc", "What is to be mended", list(self.table.rules.mending))
            yield switch("deformity", "Undo it, healing no points")
        if self.spell.restores:
            yield some_of("first", "Restore first", SAVES, "in order")
        if self.spell.save or self.spell.mends:
            if situations := situations_of(self.who):
                yield some_of("situation", "Situation", situations, "none")
            yield Field("mod", "Modifier to their roll", hint="0")

    def arguments(self, values: Values) -> Values:
        both = len(spellbook.known_as(self.who, self.known.key)) > 1
        ways = {"blood": "yes" * (values.get("way") == BLOOD), "slow": "yes" * (values.get("way") == SLOW)}
        return (
            values | ways | {"who": self.who.name, "spell": self.spell.name, "as_": self.known.calling * both}
        )

    def _price(self, way: str | None) -> Iterator[Part]:
        rules, who = self.table.rules, self.who
        if way == STORED:
            yield f"  It frees {spellbook.slots(self.known)} of the focus's slots, and costs nothing."
        elif way == SLOW:
            yield f"  It takes {spelled(foci.casting_time(rules, self.spell))}, and costs nothing."
        else:
            price = costs.in_blood(rules, self.known) if way else costs.for_a_mystic(rules, who, self.known)
            lowest = {one: who.current(one) - price.points - price.die for one in price.abilities}
            after = ", ".join(
                f"{one.title()} {who.current(one)} → {left}"
                for one, left in lowest.items()
                if left != who.current(one)
            )
            yield f"  Price: {price}", "bold"
            grave = min(lowest.values()) <= 0
            yield (
                f"  {'At worst ' * bool(price.die)}{after}{': they drop' * grave}",
                "bold $error" if grave else "",
            )
            if not way:
                terms = costs.ease(rules, who, self.known)
                yield (
                    f"  Cost table at {total(terms):+}, from {' '.join(map(str, terms)).removeprefix('+ ')}",
                    MUTED,
                )

    def odds(self, values: Values) -> Iterator[Part]:
        yield from self._price(values.get("way"))
        yield f"  A spell of {facts(self.spell)}", MUTED
        if not (self.spell.tends or self.spell.save or self.spell.damage or self.spell.lasts):
            yield "  The GM judges it. The sheet can attach a save, damage or duration.", MUTED
        if self.spell.save and not self.spell.tends:
            for name in values["target"][:ROWS]:
                yield row(
                    True, f"{chance(self.check(values, target=[name])):>7} to take hold of {short(name)}"
                )
        elif check := self.check(values):
            yield row(True, f"{chance(check):>7} to work{', or else the patient dies' * self.spell.restores}")
