"""Attacking, with the chance against each target."""

from collections.abc import Iterator
from functools import cached_property

from engine.wrm.combat.attacks import (
    ALL,
    Strike,
    Wielded,
    blows,
    damage_of,
    full_attack,
    has_weapon_for_off_hand,
    unused_surges,
    weapons,
)
from engine.wrm.content import Gear, WrmContent
from engine.wrm.state import Hero, WrmTable
from tui.dialogs.form import Field, Values
from tui.tracker.attack_form import NAME_WIDTH, AttackForm
from tui.tracker.odds_form import meter_of, switch
from tui.widgets.paint import MUTED, Part


class WrmAttackForm(AttackForm[WrmTable, Hero, WrmContent]):
    @cached_property
    def _weapons(self) -> list[Gear]:
        return list(weapons(self.table, self.attacker))

    def fields(self) -> Iterator[Field]:
        yield self.target_field()
        yield self.weapon_field(self._weapon_choices())
        if any(weapon.range for weapon in self._weapons):
            yield Field("range_", "Distance in yards", hint="close")
        if has_weapon_for_off_hand(self.attacker):
            yield switch("off_hand", "With the off hand")
        surges = unused_surges(self.attacker)
        if surges:
            yield switch("surge", " or ".join(surges))
        if self.attacker.perk("champion"):
            yield switch("champion", "Foe of their cause")
        yield Field("mod", "Modifier to the roll", hint="0")
        yield Field("dl_mod", "Modifier to Defense", hint="0")

    def _weapon_choices(self) -> list[str]:
        if len(self.attacker_names) > 1:
            return [ALL]
        names = [weapon.name for weapon in self._weapons]
        if not names or len(full_attack(self.table, self.attacker)) > 1:
            return [ALL, *names]
        return names

    def arguments(self, values: Values) -> Values:
        return values | {"who": self.attacker_names}

    def chances_against(self, target: Hero, values: Values) -> Part:
        return meter_of(self.check(values | {"target": target.name}))

    def odds(self, values: Values) -> Iterator[Part]:
        yield f"  {'Target':<{NAME_WIDTH}} Chance to hit", MUTED
        yield from self.target_rows(values)
        damage = ", ".join(self._damage_in_words(strike) for strike in self._strikes(values))
        target = self.chosen_target(values)
        for name, _ in (*target.sources("halves_weapons"), *target.sources("damage_taken")):
            damage += f" (they have {name})"
        yield f"  Damage: {damage}"

    def _strikes(self, values: Values) -> list[Strike]:
        named = [Wielded(weapon) for weapon in self._weapons if weapon.name == values["with_"]]
        declared = Strike(
            self._weapons[0], champion=bool(values.get("champion")), surge=bool(values.get("surge"))
        )
        return blows(named[:1] or full_attack(self.table, self.attacker), declared)

    def _damage_in_words(self, strike: Strike) -> str:
        _, terms = damage_of(self.table, self.attacker, strike)
        return " ".join([strike.weapon.name, strike.weapon.damage, *(str(term) for term in terms)])
