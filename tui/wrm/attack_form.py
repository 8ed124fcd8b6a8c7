"""Attacking, with the chances to hit and to kill each target."""

from collections.abc import Iterator
from fractions import Fraction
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
from engine.wrm.sheet.odds import attack_odds
from engine.wrm.state import Hero, WrmScene, WrmTable
from tui.dialogs.form import Field, Values
from tui.tracker.forms.attack_form import AttackForm
from tui.tracker.forms.odds_form import METER_WIDTH, meter_of, percent_cell, switch, whole_number
from tui.widgets.paint import MUTED, Part, text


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
        check = self.check(values | {"target": target.name})
        return text(meter_of(check), percent_cell(self._chance_to_kill(target, values) if check else None))

    def _chance_to_kill(self, target: Hero, values: Values) -> Fraction | None:
        """There is an exact figure only for a single blow at someone who is standing."""
        strikes = self._strikes(values)
        if len(self.attacker_names) > 1 or len(strikes) != 1 or target.hp <= 0:
            return None
        scene = WrmScene(self.table, self.session.context())
        return attack_odds(scene, self.attacker, strikes[0], target).fells

    def odds(self, values: Values) -> Iterator[Part]:
        yield f"{self.target_head()} {'Hits':>{METER_WIDTH + 5}} Kills", MUTED
        yield from self.target_rows(values)
        damage = ", ".join(self._damage_in_words(strike) for strike in self._strikes(values))
        target = self.chosen_target(values)
        for name, _ in (*target.sources("halves_weapons"), *target.sources("damage_taken")):
            damage += f" (they have {name})"
        yield f"  Damage: {damage}"

    def _strikes(self, values: Values) -> list[Strike]:
        named = [Wielded(weapon) for weapon in self._weapons if weapon.name == values["with_"]]
        declared = Strike(
            self._weapons[0],
            yards=whole_number(values.get("range_", "")) or 0,
            off_hand=bool(values.get("off_hand")),
            champion=bool(values.get("champion")),
            surge=bool(values.get("surge")),
            mod=whole_number(values["mod"]) or 0,
            dl_mod=whole_number(values["dl_mod"]) or 0,
        )
        return blows(named[:1] or full_attack(self.table, self.attacker), declared)

    def _damage_in_words(self, strike: Strike) -> str:
        _, terms = damage_of(self.table, self.attacker, strike)
        return " ".join([strike.weapon.name, strike.weapon.damage, *(str(term) for term in terms)])
