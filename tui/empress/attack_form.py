"""Attacking, with the chance of a hit, a critical and a feat against each target."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.empress.arguments import RollAdjustments
from engine.empress.character.derived import situations_of
from engine.empress.character.gear import arms
from engine.empress.checks.kinds import CRITICAL_MARGIN, Natural
from engine.empress.combat.attack_roll import Strike, damage_of, feat_chance
from engine.empress.combat.attacks import FEATS, declare_strike
from engine.empress.content import SAVES, EmpressContent
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.words import plain_minus
from saves.session import Session
from tui.art.parts import whole_percent
from tui.dialogs.form import Field, Values
from tui.tracker.attack_form import NAME_WIDTH, AttackForm
from tui.tracker.odds_form import METER_WIDTH, ODDS_ROWS, meter_of, some_of, switch
from tui.widgets.paint import MUTED, Part, text

_MANY_FIELDS = 10
"""A form with this many fields leaves a small screen room for only two targets."""


def _whole_number(typed: str) -> int | None:
    typed = plain_minus(typed)
    return int(typed) if re.fullmatch(r"[+-]?[0-9]{1,7}", typed.strip()) else None


def _holds_a_buckler(who: Adventurer) -> bool:
    return any(shield.size == "buckler" for _, shield in who.in_use("shield"))


class EmpressAttackForm(AttackForm[EmpressTable, Adventurer, EmpressContent]):
    def __init__(
        self,
        session: Session[EmpressTable, EmpressContent],
        attackers: Sequence[Adventurer],
        targets: Sequence[Adventurer],
        weapon: str = "",
    ) -> None:
        living = [target for target in targets if target.lost != "dead"]
        super().__init__(session, attackers, living or targets, weapon)
        self._arms = sorted(arms(self.table.rules, self.attacker), key=lambda arm: arm.item is None)
        self._in_hand = declare_strike(self.table, self.attacker).name

    def fields(self) -> Iterator[Field]:
        yield self.target_field()
        if len(self.attacker_names) == 1:
            names = [self._in_hand, *(arm.name for arm in self._arms)]
            yield self.weapon_field(list(dict.fromkeys(names)))
        if any(arm.gear.ranges for arm in self._arms):
            yield Field("range_", "Distance in feet", hint="short range")
        if any(arm.gear.scatters for arm in self._arms) and len(self.targets) > 1:
            yield some_of("others", "Spread to", self.target_names, "nobody")
        yield Field("feat", "Feat", hint="none", choices=FEATS)
        tricks = self.attacker.specializations
        if tricks:
            yield Field("trick", "Its specialization", hint="no", choices=tricks, follows="feat")
        yield Field("resist", "Save against the feat", hint="dexterity", choices=SAVES, follows="feat")
        yield switch("backstab", "From surprise")
        if any(_holds_a_buckler(target) for target in self.targets):
            yield switch("buckler", "Their buckler wards it")
        situations = situations_of(self.attacker)
        if situations:
            yield some_of("situation", "Situation", situations, "none")
        yield Field("mod", "Modifier to the roll", hint="0")

    def arguments(self, values: Values) -> Values:
        weapon = values.get("with_", "")
        return values | {
            "who": self.attacker_names,
            "target": [values["target"], *values.get("others", ())],
            "with_": "" if weapon == self._in_hand else weapon,
            "trick": values.get("trick", "") if values["feat"] else "",
        }

    def _scene(self) -> EmpressScene:
        return EmpressScene(self.table, self.session.context())

    def _strike(self, values: Values) -> Strike:
        arguments = self.arguments(values)
        return replace(
            declare_strike(self.table, self.attacker, arguments["with_"]),
            range=_whole_number(values.get("range_", "")),
            backstab=bool(values["backstab"]),
            feat=values["feat"],
            trick=arguments["trick"],
            resist=values["resist"] or "dexterity",
            asked=RollAdjustments(_whole_number(values["mod"]) or 0, None, values.get("situation", ())),
        )

    def chances_against(self, target: Adventurer, values: Values) -> Part:
        # The buckler that is switched on is the chosen target's, and wards nobody else.
        buckler = values.get("buckler", "") if target.name == values["target"] else ""
        check = self.check(values | {"target": target.name, "buckler": buckler})
        critical = "-"
        if isinstance(check, Natural):
            critical = whole_percent(check.chance_of(1 + CRITICAL_MARGIN))
        feat = ""
        if check and values["feat"]:
            strike = replace(self._strike(values), buckler=bool(buckler))
            feat = whole_percent(feat_chance(self._scene(), self.attacker, target, strike))
        return text(meter_of(check), f"{critical:>6}{feat:>6}")

    def odds(self, values: Values) -> Iterator[Part]:
        feat_head = "Feat" if values["feat"] else ""
        yield f"  {'Target':<{NAME_WIDTH}} {'Hit':>{METER_WIDTH + 5}}  Crit{feat_head:>6}", MUTED
        has_room = len(list(self.fields())) < _MANY_FIELDS
        yield from self.target_rows(values, most=ODDS_ROWS if has_room else 2)
        yield f"  Damage: {self._damage_in_words(values)}"

    def _damage_in_words(self, values: Values) -> str:
        strike = self._strike(values)
        blows = []
        for arm in (strike.arm, strike.second):
            if arm:
                dice, terms = damage_of(self._scene(), self.attacker, self.chosen_target(values), strike, arm)
                blows.append(" ".join([str(dice), *(str(term) for term in terms)]))
        return " or ".join(blows)
