"""Attacking, with the chance against each target."""

from collections.abc import Iterator

from engine.wrm.combat.attacks import ALL, Strike, damage_of, full_attack, weapons
from engine.wrm.content import Perk
from engine.wrm.state import Hero, WrmTable
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.tracker.odds_form import OddsForm, around, chance, choosing, one_of, row, switch
from tui.widgets.paint import Part, short

_SURGES: tuple[Perk, ...] = ("melee_surge", "ranged_surge")


class AttackForm(OddsForm[WrmTable]):
    VERB = "attack"

    def __init__(
        self, session: Session[WrmTable], attackers: list[Hero], targets: list[Hero], weapon: str
    ) -> None:
        super().__init__(session)
        self.who, self.targets, self.weapon = attackers[0], targets, weapon
        self.names = [one.name for one in attackers]
        self.arms = weapons(self.table, self.who)

    def heading(self) -> str:
        return f"Attack by {short(', '.join(self.names), 50)}"

    def fields(self) -> Iterator[Field]:
        who = self.who
        arms = [one.name for one in self.arms] if len(self.names) == 1 else []
        if not arms or len(full_attack(self.table, who)) > 1:
            arms.insert(0, ALL)
        yield one_of("target", "Target", [one.name for one in self.targets])
        yield one_of("with_", "With", arms, self.weapon)
        if any(one.range for one in self.arms):
            yield Field("range_", "Distance in yards", hint="close")
        if sum(one.count for one in who.items.values() if one.gear and one.gear.kind == "weapon") > 1:
            yield switch("off_hand", "With the off hand")
        if surges := [name for perk in _SURGES if perk not in who.used for name, _ in who.sources(perk)]:
            yield switch("surge", " or ".join(surges))
        if who.perk("champion"):
            yield switch("champion", "Foe of their cause")
        yield Field("mod", "Modifier to the roll", hint="0")
        yield Field("dl_mod", "Modifier to Defense", hint="0")

    def arguments(self, values: Values) -> Values:
        return values | {"who": self.names}

    def odds(self, values: Values) -> Iterator[Part]:
        place = [one.name for one in self.targets].index(values["target"])
        for n in around(place, len(self.targets)):
            one = self.targets[n]
            hits = chance(self.check(values, target=one.name))
            yield choosing(
                "target", n, row(n == place, f"{hits:>7}  {short(one.name)}, {one.hp}/{one.max_hp} hp")
            )
        used = [one for one in self.arms if one.name == values["with_"]]
        used = used or [one for one, _ in full_attack(self.table, self.who)]
        strikes = (
            Strike(one, champion=bool(values.get("champion")), surge=bool(values.get("surge")) and not n)
            for n, one in enumerate(used)
        )
        blows = (
            " ".join([one.weapon.name, one.weapon.damage, *map(str, damage_of(self.table, self.who, one)[1])])
            for one in strikes
        )
        target = self.targets[place]
        eased = [name for name, _ in (*target.sources("halves_weapons"), *target.sources("damage_taken"))]
        yield f"  Damage: {', '.join(blows)}" + "".join(f" (they have {name})" for name in eased)
