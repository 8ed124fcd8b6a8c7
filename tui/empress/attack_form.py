"""Attacking, with the chance of a hit, a critical and a feat against each target."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.core.check import Term
from engine.empress.arguments import Asked
from engine.empress.character.derived import situations_of
from engine.empress.character.gear import arms
from engine.empress.checks.kinds import CRITICAL_MARGIN, Natural
from engine.empress.combat.attack_roll import damage_of, feat_chance
from engine.empress.combat.attacks import FEATS, declared
from engine.empress.content import SAVES
from engine.empress.state import Adventurer, EmpressTable
from engine.tracker.scene import Scene
from engine.words import percent
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.tracker.odds_form import OddsForm, around, chance, choosing, one_of, row, some_of, switch
from tui.widgets.paint import MUTED, Part, short


def _number(typed: str) -> int | None:
    return int(typed) if re.fullmatch(r"[+-]?[0-9]{1,7}", typed.strip()) else None


class AttackForm(OddsForm[EmpressTable]):
    VERB = "attack"

    def __init__(
        self,
        session: Session[EmpressTable],
        attackers: list[Adventurer],
        targets: list[Adventurer],
        weapon: str,
    ) -> None:
        super().__init__(session)
        self.who, self.targets, self.weapon = (
            attackers[0],
            [one for one in targets if one.lost != "dead"] or targets,
            weapon,
        )
        self.names = [one.name for one in attackers]
        self.arms = sorted(arms(self.table.rules, self.who), key=lambda arm: arm.item is None)
        self.in_hand = declared(self.table, self.who).name

    def heading(self) -> str:
        return f"Attack by {short(', '.join(self.names), 50)}"

    def fields(self) -> Iterator[Field]:
        who, names = self.who, [one.name for one in self.targets]
        yield one_of("target", "Target", names)
        if len(self.names) == 1:
            yield one_of(
                "with_",
                "With",
                list(dict.fromkeys([self.in_hand, *(one.name for one in self.arms)])),
                self.weapon,
            )
        if any(one.gear.ranges for one in self.arms):
            yield Field("range_", "Distance in feet", hint="short range")
        if any(one.gear.scatters for one in self.arms) and len(names) > 1:
            yield some_of("others", "Spread to", names, "nobody")
        yield Field("feat", "Feat", hint="none", choices=FEATS)
        if who.specializations:
            yield Field("trick", "Its specialization", hint="no", choices=who.specializations, follows="feat")
        yield Field("resist", "Save against the feat", hint="dexterity", choices=SAVES, follows="feat")
        yield switch("backstab", "From surprise")
        if any(shield.size == "buckler" for one in self.targets for _, shield in one.in_use("shield")):
            yield switch("buckler", "Their buckler wards it")
        if situations := situations_of(who):
            yield some_of("situation", "Situation", situations, "none")
        yield Field("mod", "Modifier to the roll", hint="0")

    def arguments(self, values: Values) -> Values:
        weapon = "" if values.get("with_") == self.in_hand else values.get("with_", "")
        targets = [values["target"], *values.get("others", ())]
        return values | {
            "who": self.names,
            "target": targets,
            "with_": weapon,
            "trick": values["feat"] and values.get("trick", ""),
        }

    def odds(self, values: Values) -> Iterator[Part]:
        asked, scene = self.arguments(values), Scene(self.table, self.session.context())
        strike = replace(
            declared(self.table, self.who, asked["with_"]),
            range=_number(values.get("range_", "")),
            backstab=bool(values["backstab"]),
            feat=values["feat"],
            trick=asked["trick"],
            resist=values["resist"] or "dexterity",
            asked=Asked(_number(values["mod"]) or 0, None, values.get("situation", ())),
        )
        yield f"  {'Hit':>7} {'Crit':>7} {'Feat' * bool(strike.feat):>7}", MUTED
        place = [one.name for one in self.targets].index(values["target"])
        for n in around(place, len(self.targets))[: 4 if len(list(self.fields())) < 10 else 2]:
            one, warded = self.targets[n], values.get("buckler", "") * (n == place)
            check = self.check(values, target=one.name, buckler=warded)
            critical = (
                percent(check.chance_of(1 + CRITICAL_MARGIN), True) if isinstance(check, Natural) else "-"
            )
            feat = (
                percent(feat_chance(scene, self.who, one, replace(strike, buckler=bool(warded))), True)
                if check and strike.feat
                else ""
            )
            words = f"{chance(check):>7} {critical:>7} {feat:>7}  {short(one.name)}, {one.hp}/{one.max_hp} hp"
            yield choosing("target", n, row(n == place, words))
        blows = (
            damage_of(scene, self.who, self.targets[place], strike, arm)
            for arm in (strike.arm, strike.second)
            if arm
        )
        yield "  Damage: " + " or ".join(
            " ".join([str(dice), *map(Term.__str__, terms)]) for dice, terms in blows
        )
