"""Attacking, with the chance against each target."""

from collections.abc import Iterator
from functools import cached_property

from engine.wrm.combat.attacks import ALL, Strike, damage_of, full_attack, weapons
from engine.wrm.content import Gear, Perk, WrmContent
from engine.wrm.state import Hero, WrmTable
from tui.dialogs.form import Field, Values
from tui.tracker.attack_form import AttackForm
from tui.tracker.odds_form import chance_of, switch
from tui.widgets.paint import Part

_SURGES: tuple[Perk, ...] = ("melee_surge", "ranged_surge")


class WrmAttackForm(AttackForm[WrmTable, Hero, WrmContent]):
    @cached_property
    def _weapons(self) -> list[Gear]:
        return list(weapons(self.table, self.attacker))

    def fields(self) -> Iterator[Field]:
        yield self.target_field()
        yield self.weapon_field(self._weapon_choices())
        if any(weapon.range for weapon in self._weapons):
            yield Field("range_", "Distance in yards", hint="close")
        if self._weapons_carried() > 1:
            yield switch("off_hand", "With the off hand")
        surges = self._unused_surges()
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

    def _weapons_carried(self) -> int:
        items = self.attacker.items.values()
        return sum(item.count for item in items if item.gear and item.gear.kind == "weapon")

    def _unused_surges(self) -> list[str]:
        """Name the talents that could still add to a blow in this fight."""
        unused = [perk for perk in _SURGES if perk not in self.attacker.used]
        return [name for perk in unused for name, _ in self.attacker.sources(perk)]

    def arguments(self, values: Values) -> Values:
        return values | {"who": self.attacker_names}

    def chances_against(self, target: Hero, values: Values) -> str:
        return chance_of(self.check(values | {"target": target.name})).rjust(7)

    def odds(self, values: Values) -> Iterator[Part]:
        yield from self.target_rows(values)
        damage = ", ".join(self._damage_in_words(strike) for strike in self._strikes(values))
        target = self.chosen_target(values)
        for name, _ in (*target.sources("halves_weapons"), *target.sources("damage_taken")):
            damage += f" (they have {name})"
        yield f"  Damage: {damage}"

    def _strikes(self, values: Values) -> Iterator[Strike]:
        used = [weapon for weapon in self._weapons if weapon.name == values["with_"]]
        if not used:
            used = [weapon for weapon, _ in full_attack(self.table, self.attacker)]
        surge = bool(values.get("surge"))
        for weapon in used:
            yield Strike(weapon, champion=bool(values.get("champion")), surge=surge)
            # A surge goes into the first blow alone.
            surge = False

    def _damage_in_words(self, strike: Strike) -> str:
        _, terms = damage_of(self.table, self.attacker, strike)
        return " ".join([strike.weapon.name, strike.weapon.damage, *(str(term) for term in terms)])
