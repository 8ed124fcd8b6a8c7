"""Casting, with the spell's effect, each target's chance and the price shown first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from textual.content import Content

from engine.core.check import total
from engine.empress.arguments import RollAdjustments
from engine.empress.character.derived import situations_of
from engine.empress.character.refresh import is_old_spell
from engine.empress.content import SAVES, EmpressContent, Spell
from engine.empress.lasting.reading import stopped_by
from engine.empress.magic import costs, foci, forms, spellbook, springing
from engine.empress.magic.release.chances import chances
from engine.empress.magic.release.moment import Release
from engine.empress.magic.release.reach import why_immune
from engine.empress.magic.stored import Casting, KnownSpell
from engine.empress.sheet.spell_words import is_hostile, left_to_the_gm, outcomes_of
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.refusal import Refusal
from engine.tracker.time.durations import format_duration
from saves.session import Session
from tui.art.look import look_of
from tui.art.parts import LABEL
from tui.dialogs.form import Field, Values
from tui.empress.cast_preview import chance_rows, effect_rows, fitted
from tui.tracker.forms.face_off import caster_and_spell
from tui.tracker.forms.odds_form import (
    OddsForm,
    chosen_row,
    meter_of,
    one_of,
    some_of,
    switch,
    whole_number,
)
from tui.widgets.paint import MUTED, Part, cell, hanging, lines, short, text

# The ways in which a sorcerer can pay.
_FOCUS = "the focus"
_BLOOD = "blood"
_SLOW = "slow casting"

_FOR_HALF = " for half"
_SAVES = [forms.NONE, *(f"{ability}{half}" for ability in SAVES for half in ("", _FOR_HALF))]
_CHANGE = "change"
"""The switch that shows the fields which change the spell."""

_FRAME_ROWS = 7
"""What the dialog needs besides its fields and its preview."""
_BANNER_ROWS = 9
_BLANK_ROWS = 2
_PRICE_ON_ONE_ROW = 58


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
        self._scene = EmpressScene(self.table, session.context())
        self._forms = [self.spell, *(forms.in_form(self.spell, form) for form in self.spell.forms)]
        self._first_form = self._likeliest_form()
        self._is_sorcery = spellbook.is_sorcery(self.table.rules, known)
        self._targets = {who.name: who for who in sorted(self._possible_targets(), key=self._unlikeliness)}
        self._likeliest = [who.name for who in pointed_at if self._suits(who)]
        if not self._likeliest and (is_hostile(self._first_form) or self.spell.tends):
            likeliest = next(iter(self._targets.values()))
            if self.spell.tends or likeliest.opposes(caster):
                self._likeliest = [likeliest.name]
        self._own_fields = list(self._all_fields())

    def _likeliest_form(self) -> Spell:
        """Return the spell, or while it runs the first form that is sprung on whoever meets it."""
        if not springing.running(self.table, self.caster, self.spell):
            return self.spell
        return next((form for form in self._forms if form.sprung), self.spell)

    def _possible_targets(self) -> list[Adventurer]:
        targets = self.table.present()
        if self.spell.others_only:
            targets = [who for who in targets if who.id != self.caster.id]
        return targets or [self.caster]

    def _suits(self, who: Adventurer) -> bool:
        """Say whether someone who is pointed at could be meant. A Shield is never for the selected foe."""
        if who.id == self.caster.id or who.name not in self._targets:
            return False
        if self.spell.aim == "ally":
            return not who.opposes(self.caster)
        return is_hostile(self._first_form) or not self.spell.aim

    def _unlikeliness(self, who: Adventurer) -> tuple[bool, bool, bool, int]:
        """Put first the ally in most need for a spell that helps, and for any other a foe it can affect."""
        is_ally = who.side == self.caster.side
        if self.spell.tends or self._first_form.aim in ("ally", "self"):
            return not is_ally, bool(who.lost), who.able, who.hp - who.max_hp
        release = Release(
            self._scene, self.caster, Casting(self.known.but(spell=self._first_form), (who.id,))
        )
        is_wasted = why_immune(release, who) or stopped_by(who)
        return not who.opposes(self.caster), bool(who.lost), not who.able, 1 if is_wasted else 0

    def heading(self) -> str:
        return f"{short(self.caster.name, 20)} casts {short(self.spell.name, 30)}"

    def banner(self, values: Values, width: int) -> Content:
        scores = "   ".join(f"{ability.title()} {self.caster.current(ability)}" for ability in SAVES)
        about = self._chosen_form(values).about
        return lines(caster_and_spell(look_of(self._form), self.caster, (scores, LABEL), about, width))

    def fields(self) -> Iterator[Field]:
        return iter(self._own_fields)

    def _all_fields(self) -> Iterator[Field]:
        spell = self.spell
        names = list(self._targets)
        if spell.tends:
            yield one_of("target", "Patient", names, self._likeliest[0])
        else:
            unaimed = short(self.caster.name) if spell.aim in ("self", "ally") else "nobody"
            yield Field("target", "Targets", self._likeliest, unaimed, names, several=True)
        if spell.forms:
            yield one_of("form", "Cast as", [form.name for form in self._forms], self._first_form.name)
        if self._is_sorcery:
            yield self._payment_field()
        yield from self._choice_fields()
        if spell.mends or any(outcome.save for form in self._forms for outcome in outcomes_of(form)):
            situations = situations_of(self.caster)
            if situations:
                yield some_of("situation", "Situation", situations, "none")
            yield Field("mod", "Modifier to their roll", hint="0")
        elif any(table.takes_mod for table in spell.tables):
            yield Field("mod", "Modifier to their roll", hint="0")
        if not spell.tends:
            yield from self._change_fields()

    def _choice_fields(self) -> Iterator[Field]:
        """Ask for what this spell leaves to its caster."""
        spell = self.spell
        if spell.mends:
            yield one_of("dc", "What is to be mended", list(self.table.rules.mending))
            yield switch("deformity", "Undo it, healing no points")
        if spell.restores:
            yield some_of("first", "Restore first", SAVES, "in order")
        if spell.summons:
            monsters = [monster.name for monster in self.session.content.bestiary.values()]
            yield Field("summon", "What comes", hint="as the spell says", suggestions=monsters)
        if spell.gives_hit_points:
            yield Field("points", "Hit points to give", hint=f"up to {self.caster.hp}")
        if spell.extends or spell.makes_permanent:
            effects = [effect for who in self._targets.values() for effect in who.effects.values()]
            running = sorted({effect.name for effect in effects if effect.spell})
            yield Field("which", "Which spell", hint="the one on them", suggestions=running)
        elif spell.recalls:
            lesser = [known.spell.name for known in self.caster.spells if known.spell.level <= spell.recalls]
            yield Field("which", "Which spell", hint="the one to store again", suggestions=lesser)

    def _change_fields(self) -> Iterator[Field]:
        yield switch(_CHANGE, "Change it this once")
        yield Field("save", "  Save", hint="as written", choices=_SAVES, follows=_CHANGE)
        yield Field("damage", "  Damage", hint="as written, or 2d6, d4 per level, none", follows=_CHANGE)
        yield Field("lasts", "  Lasts", hint="as written, or 3r, 1 turn per level, none", follows=_CHANGE)
        if any(form.limits or form.alone for form in self._forms):
            yield Field("unlimited", "  Ignore its limits", hint="no", choices=("yes",), follows=_CHANGE)

    def _payment_field(self) -> Field:
        if foci.foci_holding(self.caster, self.known.key):
            return one_of("way", "Paid by", [_FOCUS, _BLOOD, _SLOW])
        return one_of("way", "Paid by", [_BLOOD, _SLOW], _BLOOD if self.table.fight else _SLOW)

    def arguments(self, values: Values) -> Values:
        changing = ("save", "damage", "lasts", "form")
        arguments = {name: value for name, value in values.items() if name not in changing}
        arguments |= {"who": self.caster.name, "spell": self.spell.name} | self._changes(values)
        if self._chosen_form(values) is not self.spell:
            arguments["form"] = values["form"]
        way = None if self._chosen_form(values).sprung else values.get("way")
        if way == _BLOOD:
            arguments["blood"] = True
        if way == _SLOW:
            arguments["slow"] = True
        if len(spellbook.find_known_spell(self.caster, self.known.key)) > 1:
            arguments["as_"] = self.known.calling
        return arguments

    def _chosen_form(self, values: Values) -> Spell:
        return next((form for form in self._forms if form.name == values.get("form")), self.spell)

    def _changes(self, values: Values) -> dict[str, str]:
        """Give the verb's options for what the GM has changed this once."""
        if not values.get(_CHANGE):
            return {}
        changes = {"damage": values["damage"].strip(), "lasts": values["lasts"].strip()}
        if save := values["save"]:
            changes["save"] = save.removesuffix(_FOR_HALF)
            if save.endswith(_FOR_HALF):
                changes["half"] = "yes"
            elif save != forms.NONE and self._chosen_form(values).half:
                changes["half"] = "no"
        if values.get("unlimited"):
            changes["limits"] = "no"
        return {name: value for name, value in changes.items() if value}

    def _release(self, values: Values) -> Release:
        """Make the casting that these values order. A change that cannot be read yet is left out."""
        typed = self._changes(values)
        half = typed["half"] == "yes" if "half" in typed else None
        changes = forms.Changes(save=typed.get("save"), half=half, limits="limits" not in typed)
        scope = self._scene.scope
        with suppress(Refusal):
            if "damage" in typed:
                changes = changes._replace(damage=forms.AmountOrNone().value(typed["damage"], scope))
        with suppress(Refusal):
            if "lasts" in typed:
                changes = changes._replace(lasts=forms.LastsOrNone().value(typed["lasts"], scope))
        spell = forms.for_one_cast(self._chosen_form(values), changes)
        names = [values["target"]] if self.spell.tends else values["target"]
        casting = Casting(self.known.but(spell=spell), tuple(self._targets[name].id for name in names))
        modifier = whole_number(values.get("mod", "")) or 0
        asked = RollAdjustments(mod=modifier, situation=values.get("situation", []))
        return Release(self._scene, self.caster, casting, asked)

    def odds(self, values: Values) -> Iterator[Part]:
        """Give the chance of a spell that tends, which is one check if it is any."""
        check = self.check(values)
        if check:
            risk = ", or else the patient dies" if self.spell.restores else ""
            yield chosen_row(text(meter_of(check), f" to work{risk}"))

    def _preview(self, values: Values, width: int) -> Content:
        release = self._release(values)
        shown = [field for field in self._own_fields if not field.follows or values[field.follows]]
        room = self._form.app.size.height - _FRAME_ROWS - len(shown)
        if self._form.tall:
            room -= _BANNER_ROWS

        price = [cell(row, width) for row in self._price_rows(release.spell, values.get("way"))]
        verdict = self._verdict(values)
        if not (self._form.tall or release.spell.tends or self.is_refused(values)):
            # The rows of chances say as much.
            verdict = ""
        last = [*price, *(hanging("  ", verdict, width) if verdict else [])]
        if is_old_spell(self.known.key, self.spell, self.session.content):
            last.append(cell(("  An old copy: :update-rules fills in the rest of it.", "$warning"), width))

        odds = [cell(row, width) for row in self.odds(values)] if release.spell.tends else []
        if not release.spell.tends:
            with suppress(Refusal):
                odds = chance_rows(chances(release), width, most=max(2, (room - len(last)) // 2))
        effect = effect_rows(release.spell, release.level, width, with_about=not self._form.tall)
        is_crowded = len(effect) + len(odds) + len(last) + _BLANK_ROWS > room
        if is_crowded and not left_to_the_gm(release.spell):
            # The table plays all of it, so its description only repeats its numbers.
            effect = effect_rows(release.spell, release.level, width, with_about=False)
        return lines(fitted(effect, [odds, last], room, width))

    def _price_rows(self, form: Spell, way: str | None) -> Iterator[Part]:
        """A mystic has only one way to pay, and so has no `way`."""
        rules = self.table.rules
        if form.sprung:
            yield "  The running spell does this. It takes no action, and costs nothing."
        elif way == _FOCUS:
            yield f"  It frees {spellbook.slots(self.known)} of the focus's slots, and costs nothing."
        elif way == _SLOW:
            yield f"  It takes {format_duration(foci.casting_time(rules, self.spell))}, and costs nothing."
        elif way == _BLOOD:
            yield from self._toll_rows(costs.blood_price(rules, self.known))
        else:
            yield from self._toll_rows(costs.mystic_price(rules, self.caster, self.known))
            terms = costs.cost_table_terms(rules, self.caster, self.known)
            working = " ".join(str(term) for term in terms).removeprefix("+ ")
            if self._form.tall:
                yield f"  Cost table at {total(terms):+}, from {working}", MUTED

    def _toll_rows(self, price: costs.Price) -> Iterator[Part]:
        """Give the price, and the lowest scores that paying it could leave."""
        tolls = costs.worst_tolls(self.caster, price)
        outcome = ", ".join(
            f"{toll.ability.title()} {toll.now} → {toll.lowest}" for toll in tolls if toll.lowest != toll.now
        )
        if price.die:
            outcome = f"At worst {outcome}"
        if any(toll.drops_them for toll in tolls):
            yield f"  Price: {price}", "bold"
            yield f"  {outcome}: they drop", "bold $error"
        elif len(f"{price}{outcome}") > _PRICE_ON_ONE_ROW:
            yield f"  Price: {price}", "bold"
            yield f"  {outcome}"
        else:
            yield text((f"  Price: {price}", "bold"), f"   {outcome}")
