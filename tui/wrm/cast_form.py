"""Casting, with the cost, difficulty, chance and effect of each level of burn."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from engine.wrm.character.derived import implements, is_able
from engine.wrm.combat.attacks import weapons
from engine.wrm.content import Spell, WrmContent
from engine.wrm.magic.casting import assign_burn, can_channel, can_dazzle, split_burn
from engine.wrm.magic.costs import cost_of, implements_storing
from engine.wrm.magic.enchanting import likeliest_weapon
from engine.wrm.magic.spells import Casting
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.art.look import look_of
from tui.art.parts import bar
from tui.dialogs.form import Field, Values
from tui.tracker.forms.face_off import caster_and_spell
from tui.tracker.forms.odds_form import (
    METER_WIDTH,
    OddsForm,
    choice_row,
    chosen_row,
    meter_of,
    nobody_yet,
    one_of,
    rows_around,
    some_of,
    switch,
    why_no_target,
)
from tui.widgets.paint import MUTED, Part, lines, short, text

_BURN_ROWS = 4


class CastForm(OddsForm[WrmTable, WrmContent]):
    VERB = "cast"

    def __init__(
        self, session: Session[WrmTable, WrmContent], caster: Hero, spell: Spell, pointed_at: Sequence[Hero]
    ) -> None:
        """`pointed_at` are those whom the GM has selected or marked."""
        super().__init__(session)
        self.caster = caster
        self.spell = spell
        self._burn_effects = [str(name) for name, _ in spell.burns]
        everyone = sorted(self.table.present() or [caster], key=self._unlikeliness)
        self._names = [who.name for who in everyone]
        self._likeliest = [who.name for who in pointed_at if self._looks_meant(who)] or self._names[:1]
        self._lacks_foe = spell.hostile and not any(who.opposes(caster) for who in everyone)

    def _is_on_fitting_side(self, who: Hero) -> bool:
        return who.opposes(self.caster) if self.spell.hostile else who.side == self.caster.side

    def _looks_meant(self, who: Hero) -> bool:
        # A healer is selected in order to cast, which does not make them the patient.
        if who.id == self.caster.id and (self.spell.healing or self.spell.revives):
            return False
        is_bystander = who.side == "neutral" and who.id != self.caster.id
        return is_bystander or self._is_on_fitting_side(who)

    def _unlikeliness(self, who: Hero) -> tuple[bool, bool, int]:
        if self.spell.healing:
            can_benefit = who.died is None
            wounds = who.max_hp - who.hp
        else:
            can_benefit = is_able(who) != self.spell.revives
            wounds = 0
        return not self._is_on_fitting_side(who), not can_benefit, -wounds

    def why_incomplete(self, values: Values) -> str:
        lacks_target = self._lacks_foe and self.spell.targets and not values["targets"]
        return why_no_target(self.caster) if lacks_target else ""

    def heading(self) -> str:
        heading = f"{short(self.caster.name, 12)} casts {self.spell.name} · mana {self.caster.mana}"
        held = implements(self.caster)
        if held:
            implement, _ = held[0]
            heading += f", implement (i) {implement.mana}"
        return heading

    def banner(self, values: Values, width: int) -> Content:
        caster = self.caster
        mana = text(
            bar(caster.mana, caster.max_mana, 12, "$primary"), f" {caster.mana}/{caster.max_mana} mana"
        )
        return lines(caster_and_spell(look_of(self._form), caster, mana, self.spell.about, width))

    def fields(self) -> Iterator[Field]:
        caster = self.caster
        spell = self.spell
        yield from self._target_fields()
        if Casting(spell).size("bonus"):
            yield Field("weapon", "Their weapon", hint="the one in hand", choices=self._weapon_names())
        yield from self._burn_fields()
        if spell.upkeep:
            yield switch("sustain", "Sustain it")
        if implements_storing(caster, spell):
            yield Field("from_", "Paid by", hint="the implement, if it can", choices=("self", "implement"))
        if caster.perk("blood_magic"):
            yield Field("blood", "Mana paid in hit points", hint="0")
        if can_channel(caster, spell):
            yield switch("surge", "Channel into the damage")
        if spell.cooldown:
            yield Field("gate", "Which gate", hint="its name")
        if not self.table.fight:
            yield from self._ritual_fields()
        yield Field("mod", "Modifier to the roll", hint="0")

    def _target_fields(self) -> Iterator[Field]:
        if self.spell.targets == 1 and self._lacks_foe:
            yield nobody_yet("targets", "Target", self._names)
        elif self.spell.targets and self._lacks_foe:
            yield some_of("targets", "Targets", self._names, "nobody")
        elif self.spell.targets == 1:
            yield one_of("targets", "Target", self._names, self._likeliest[0])
        elif self.spell.targets:
            ticked = self._likeliest[: self.spell.targets]
            yield Field("targets", "Targets", ticked, choices=self._names, several=True, required=True)

    def _weapon_names(self) -> list[str]:
        """Name the weapons of the caster's side, with those of the likeliest target first."""
        friends = [who for who in self.table.present() if who.side == self.caster.side] or [self.caster]
        friends.sort(key=lambda who: who.name not in self._likeliest)
        return list(dict.fromkeys(weapon.name for who in friends for weapon in weapons(self.table, who)))

    def _bound_to(self, values: Values) -> str:
        """Say which weapon an enchantment would go on, or return "" for any other spell."""
        if "weapon" not in values:
            return ""
        holders = [who for who in self.table.roster() if who.name == values["targets"]]
        name = values["weapon"] or likeliest_weapon(self.table, (holders or [self.caster])[0]).name
        return f" ({name})"

    def _burn_fields(self) -> Iterator[Field]:
        if can_dazzle(self.spell):
            yield some_of("into", "Burn for", self._burn_effects, "nothing")
            yield some_of("targets", "Dazzled", self._names, "nobody")
        elif self._burn_effects:
            yield one_of("burn", "Levels of mana burn", self._burn_levels())
            if len(self._burn_effects) > 1:
                yield one_of("second", f"Of those, for {self._burn_effects[1]}", self._burn_levels())

    def _ritual_fields(self) -> Iterator[Field]:
        shortest = self.table.rules.circles[self.spell.circle - 1].ritual
        yield Field("ritual", "As a ritual, lasting", hint=f"no; or {shortest} or more")
        others = [name for name in self._names if name != self.caster.name]
        yield some_of("helpers", "Helpers", others or self._names, "nobody")

    def _burn_levels(self) -> list[str]:
        count = max(10, min(self.caster.mana + 1, 100))
        return [str(level) for level in range(count)]

    def arguments(self, values: Values) -> Values:
        into = values.get("into", [])
        levels = int(values.get("burn", len(into)))
        if for_second := int(values.get("second", 0)):
            into = split_burn(self.spell, levels, for_second)
        return values | {
            "who": self.caster.name,
            "spell": self.spell.name,
            "burn": levels or "",
            "into": into,
        }

    def odds(self, values: Values) -> Iterator[Part]:
        yield f"  Burn   Mana  DL  {'Chance':>{METER_WIDTH + 5}}  Effect", MUTED
        if "burn" not in values:
            yield chosen_row(self._odds_row(values))
            return
        chosen_level = int(values["burn"])
        # A level too low for the second effect's share has no row.
        least = int(values.get("second", 0))
        for place in rows_around(chosen_level - least, len(self._burn_levels()) - least, _BURN_ROWS):
            level = least + place
            words = self._odds_row(values | {"burn": str(level)})
            yield choice_row("burn", level, words, is_chosen=level == chosen_level)

    def _odds_row(self, values: Values) -> Part:
        arguments = self.arguments(values)
        casting = Casting(self.spell, assign_burn(self.spell, arguments["burn"] or 0, arguments["into"]))
        check = self.check(values)
        difficulty = check.against if check else "-"
        price = self._price(casting, values)
        return text(
            f"{len(casting.burns):>4} {price:>6} {difficulty:>3}  ",
            meter_of(check),
            f"  {casting}{self._bound_to(values)}",
        )

    def _price(self, casting: Casting, values: Values) -> str:
        cost = cost_of(self.table, self.caster, casting, values.get("from_"))
        price = str(cost.personal)
        if cost.implement:
            price = f"{cost.spell + cost.armor}i+{price}"
        return f"✗{price}" if self.is_refused(values) else price
