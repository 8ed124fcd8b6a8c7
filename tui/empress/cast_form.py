"""Casting, with the price and what it leaves shown first."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from engine.core.check import total
from engine.empress.character.derived import situations_of
from engine.empress.content import SAVES, EmpressContent
from engine.empress.magic import costs, foci, spellbook
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressTable, KnownSpell
from engine.tracker.time.durations import format_duration
from saves.session import Session
from tui.art.look import look_of
from tui.art.parts import LABEL
from tui.dialogs.form import Field, Values
from tui.tracker.forms.face_off import caster_and_spell
from tui.tracker.forms.odds_form import OddsForm, chosen_row, meter_of, one_of, some_of, switch
from tui.widgets.paint import MUTED, Part, lines, short, text

# The ways in which a sorcerer can pay.
_FOCUS = "the focus"
_BLOOD = "blood"
_SLOW = "slow casting"

_PRICE_ROWS = 2
"""How many more rows the price takes than the head of a table of odds would."""


class CastForm(OddsForm[EmpressTable, EmpressContent]):
    VERB = "cast"

    def __init__(
        self,
        session: Session[EmpressTable, EmpressContent],
        caster: Adventurer,
        known: KnownSpell,
        pointed_at: Sequence[Adventurer],
    ) -> None:
        """`pointed_at` are those whom the GM has selected or marked."""
        super().__init__(session)
        self.caster = caster
        self.known = spellbook.with_gm_changes(self.table, known)
        self.spell = self.known.spell
        self._is_sorcery = spellbook.is_sorcery(self.table.rules, known)
        self._names = [who.name for who in sorted(self._possible_targets(), key=self._unlikeliness)]
        self._likeliest = [who.name for who in pointed_at if who.id != caster.id and who.name in self._names]
        if not self._likeliest and (self.spell.damage or self.spell.save or self.spell.tends):
            self._likeliest = self._names[:1]

    def _possible_targets(self) -> list[Adventurer]:
        targets = self.table.present()
        if self.spell.others_only:
            targets = [who for who in targets if who.id != self.caster.id]
        return targets or [self.caster]

    def _unlikeliness(self, who: Adventurer) -> tuple[bool, bool, bool, int]:
        """Put first the ally in most need for a spell that tends, and a standing foe for any other."""
        is_ally = who.side == self.caster.side
        if self.spell.tends:
            return not is_ally, bool(who.lost), who.able, who.hp - who.max_hp
        return is_ally, bool(who.lost), not who.able, 0

    def heading(self) -> str:
        return f"{short(self.caster.name, 20)} casts {short(self.spell.name, 30)}"

    def banner(self, values: Values, width: int) -> Content:
        scores = "   ".join(f"{ability.title()} {self.caster.current(ability)}" for ability in SAVES)
        return lines(
            caster_and_spell(look_of(self._form), self.caster, (scores, LABEL), self.spell.about, width)
        )

    def fields(self) -> Iterator[Field]:
        if self.spell.tends:
            yield one_of("target", "Patient", self._names, self._likeliest[0])
        else:
            yield Field("target", "Targets", self._likeliest, "nobody", self._names, several=True)
        if self._is_sorcery:
            yield self._payment_field()
        if self.spell.mends:
            yield one_of("dc", "What is to be mended", list(self.table.rules.mending))
            yield switch("deformity", "Undo it, healing no points")
        if self.spell.restores:
            yield some_of("first", "Restore first", SAVES, "in order")
        if self.spell.save or self.spell.mends:
            situations = situations_of(self.caster)
            if situations:
                yield some_of("situation", "Situation", situations, "none")
            yield Field("mod", "Modifier to their roll", hint="0")

    def _payment_field(self) -> Field:
        if foci.foci_holding(self.caster, self.known.key):
            return one_of("way", "Paid by", [_FOCUS, _BLOOD, _SLOW])
        return one_of("way", "Paid by", [_BLOOD, _SLOW], _BLOOD if self.table.fight else _SLOW)

    def arguments(self, values: Values) -> Values:
        arguments = values | {"who": self.caster.name, "spell": self.spell.name}
        if values.get("way") == _BLOOD:
            arguments["blood"] = True
        if values.get("way") == _SLOW:
            arguments["slow"] = True
        if len(spellbook.find_known_spell(self.caster, self.known.key)) > 1:
            arguments["as_"] = self.known.calling
        return arguments

    def odds(self, values: Values) -> Iterator[Part]:
        spell = self.spell
        yield from self._price_rows(values.get("way"))
        about = "" if self._form.tall else spell.about
        yield f"  A spell of {facts(spell)}. {about}", MUTED
        if not (spell.tends or spell.save or spell.damage or spell.lasts):
            yield "  The GM judges it. The sheet can attach a save, damage or duration.", MUTED
        if spell.save and not spell.tends:
            for name in values["target"][: max(2, self.room - _PRICE_ROWS)]:
                check = self.check(values | {"target": [name]})
                yield chosen_row(text(meter_of(check), f" to take hold of {short(name)}"))
            return
        check = self.check(values)
        if check:
            risk = ", or else the patient dies" if spell.restores else ""
            yield chosen_row(text(meter_of(check), f" to work{risk}"))

    def _price_rows(self, way: str | None) -> Iterator[Part]:
        """A mystic has only one way to pay, and so has no `way`."""
        rules = self.table.rules
        if way == _FOCUS:
            yield f"  It frees {spellbook.slots(self.known)} of the focus's slots, and costs nothing."
        elif way == _SLOW:
            yield f"  It takes {format_duration(foci.casting_time(rules, self.spell))}, and costs nothing."
        elif way == _BLOOD:
            yield from self._toll_rows(costs.blood_price(rules, self.known))
        else:
            yield from self._toll_rows(costs.mystic_price(rules, self.caster, self.known))
            terms = costs.cost_table_terms(rules, self.caster, self.known)
            working = " ".join(str(term) for term in terms).removeprefix("+ ")
            yield f"  Cost table at {total(terms):+}, from {working}", MUTED

    def _toll_rows(self, price: costs.Price) -> Iterator[Part]:
        """Give the price, and the lowest scores that paying it could leave."""
        yield f"  Price: {price}", "bold"
        tolls = costs.worst_tolls(self.caster, price)
        outcome = ", ".join(
            f"{toll.ability.title()} {toll.now} → {toll.lowest}" for toll in tolls if toll.lowest != toll.now
        )
        if price.die:
            outcome = f"At worst {outcome}"
        if any(toll.drops_them for toll in tolls):
            yield f"  {outcome}: they drop", "bold $error"
        else:
            yield f"  {outcome}"
