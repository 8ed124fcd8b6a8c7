"""Attacking, with the chance of a hit, a critical, and a feat or a fall for each target."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from engine.empress.arguments import RollAdjustments
from engine.empress.character.derived import situations_of
from engine.empress.character.gear import arms
from engine.empress.checks.kinds import CRITICAL_MARGIN, Natural
from engine.empress.combat import compulsions, feats
from engine.empress.combat.attack_roll import Strike, damage_of, feat_chance
from engine.empress.combat.attacks import FEATS, attacks_an_action, declare_strike
from engine.empress.combat.resolution import holds_buckler
from engine.empress.content import SAVES, EmpressContent
from engine.empress.sheet.odds import attack_odds
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from saves.session import Session
from tui.dialogs.form import Field, Values
from tui.tracker.forms.attack_form import AttackForm
from tui.tracker.forms.odds_form import METER_WIDTH, meter_of, percent_cell, some_of, switch, whole_number
from tui.widgets.paint import MUTED, Part, text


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
        yield Field("feat", "Feat", hint="none", choices=[*FEATS, *self._named_feats()])
        yield Field("trick", "Its name or condition", hint="none", suggestions=self._tricks(), follows="feat")
        yield Field("resist", "Save against the feat", hint="dexterity", choices=SAVES, follows="feat")
        yield switch("backstab", "From surprise")
        if any(holds_buckler(target) for target in self.targets):
            yield switch("buckler", "Their buckler wards it")
        situations = situations_of(self.attacker)
        if situations:
            yield some_of("situation", "Situation", situations, "none")
        yield Field("mod", "Modifier to the roll", hint="0")

    def _named_feats(self) -> list[str]:
        known = self.session.context().content.feats.values()
        return [feat.name for feat in known if feat.size and feats.can_try(self.attacker, feat)]

    def _tricks(self) -> list[str]:
        conditions = [condition.name for condition in self.session.context().content.conditions.values()]
        return list(dict.fromkeys([*self.attacker.specializations, *self._named_feats(), *conditions]))

    def _completed(self, typed: str) -> str:
        """Take the start of a name for the suggestion that the field shows."""
        matches = [name for name in self._tricks() if name.casefold().startswith(typed.casefold())]
        return matches[0] if typed and matches and typed not in matches else typed

    def _size_and_name(self, values: Values) -> tuple[str, str]:
        """Read the feat. One chosen by name has its own size, and that name unless another is typed."""
        chosen = values["feat"]
        if not chosen:
            return "", ""
        typed = self._completed(values.get("trick", ""))
        named = None if chosen in FEATS else feats.feat_called(self.session.context().content, chosen)
        if named and named.size:
            return named.size, typed or named.name
        return chosen, typed

    def arguments(self, values: Values) -> Values:
        weapon = values.get("with_", "")
        # With empty hands and no weapon named, the one last thrown would be fetched.
        would_fetch = bool(self.attacker.thrown) and not self.attacker.in_use("weapon")
        size, name = self._size_and_name(values)
        return values | {
            "who": self.attacker_names,
            "target": [values["target"], *values.get("others", ())],
            "with_": "" if weapon == self._in_hand and not would_fetch else weapon,
            "feat": size,
            "trick": name,
        }

    def _scene(self) -> EmpressScene:
        return EmpressScene(self.table, self.session.context())

    def _strike(self, values: Values) -> Strike:
        arguments = self.arguments(values)
        known_feat = feats.feat_called(self.session.context().content, arguments["trick"])
        return replace(
            declare_strike(self.table, self.attacker, arguments["with_"], known_feat=known_feat),
            range=whole_number(values.get("range_", "")),
            backstab=bool(values["backstab"]),
            feat=arguments["feat"],
            trick=arguments["trick"],
            resist=values["resist"] or "dexterity",
            asked=RollAdjustments(whole_number(values["mod"]) or 0, None, values.get("situation", ())),
        )

    def chances_against(self, target: Adventurer, values: Values) -> Part:
        # The buckler that is switched on is the chosen target's, and wards nobody else.
        buckler = values.get("buckler", "") if target.name == values["target"] else ""
        check = self.check(values | {"target": target.name, "buckler": buckler})
        critical = check.chance_of(1 + CRITICAL_MARGIN) if isinstance(check, Natural) else None
        outcome = None
        if check:
            outcome = self._chance_of_outcome(
                target, replace(self._strike(values), buckler=bool(buckler)), values
            )
        return text(meter_of(check), percent_cell(critical), percent_cell(outcome))

    def _chance_of_outcome(self, target: Adventurer, strike: Strike, values: Values) -> Fraction | None:
        """Give the chance of the feat if one is tried, or else that a lone attacker fells a lone target."""
        if strike.feat:
            return feat_chance(self._scene(), self.attacker, target, strike)
        if len(self.attacker_names) > 1 or values.get("others") or not target.able:
            return None
        attacks = attacks_an_action(self.table, self.attacker, self.arguments(values)["with_"])
        return attack_odds(self._scene(), self.attacker, strike, attacks, target).fells

    def odds(self, values: Values) -> Iterator[Part]:
        outcome = "Feat" if values["feat"] else "Fells"
        yield f"{self.target_head()} {'Hit':>{METER_WIDTH + 5}}  Crit{outcome:>6}", MUTED
        yield from self.target_rows(values)
        yield f"  Damage: {self._damage_in_words(values)}"
        strike = self._strike(values)
        if strike.known_feat:
            yield f"  A {strike.feat} feat. {strike.known_feat.about}", MUTED
        target = self.chosen_target(values)
        for objection in compulsions.objections(self._scene(), self.attacker, "attack", [target]):
            yield f"  {objection}", "$warning"

    def _damage_in_words(self, values: Values) -> str:
        strike = self._strike(values)
        if strike.harmless:
            return "none"
        blows = []
        for arm in (strike.arm, strike.second):
            if arm:
                dice, terms = damage_of(self._scene(), self.attacker, self.chosen_target(values), strike, arm)
                blows.append(" ".join([str(dice), *(str(term) for term in terms)]))
        return " or ".join(blows)
