"""What the plain d20 rules add to the GM's table."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict

from engine.core.check import Term, Throw, total
from engine.generic import rolls
from engine.generic.state import Creature, GenericMonster, GenericScene
from engine.tracker.fight.turns import set_initiative
from engine.tracker.hooks import RosterHooks
from engine.tracker.roster import belongings
from engine.tracker.standard import StandardFight, StandardViews
from engine.tracker.state import Combatant, Target
from engine.tracker.views import sheet
from engine.tracker.views.chances import hit_chance_lines
from engine.tracker.views.sheet_line import SheetLine


class GenericRoster(RosterHooks[GenericScene, Creature, GenericMonster]):
    def improvise(self, name: str) -> GenericMonster:
        return GenericMonster(name=name)

    def from_monster(self, scene: GenericScene, plain: Combatant, monster: GenericMonster) -> Creature:
        return Creature(
            **asdict(plain),
            defense=monster.defense,
            attack=monster.attack,
            damage=str(monster.damage),
            attacks=monster.attacks,
            save=monster.save,
            init_bonus=monster.init_bonus,
        )

    def to_monster(self, scene: GenericScene, who: Creature) -> GenericMonster:
        return GenericMonster(
            name=who.kind,
            hp=who.max_hp,
            defense=who.defense,
            attack=who.attack,
            damage=who.damage,
            attacks=who.attacks,
            save=who.save,
            init_bonus=who.init_bonus,
        )


class GenericFight(StandardFight[GenericScene, Creature]):
    def roll_initiative(self, scene: GenericScene, who: Sequence[Creature]) -> None:
        by_kind = "group-initiative" in scene.table.options
        rolled: dict[str, Throw] = {}
        for listed in who:
            member = scene[listed]
            group = member.kind if by_kind else member.id
            if group not in rolled:
                terms = rolls.terms(member, Term("bonus", member.init_bonus), "initiative")
                rolled[group] = scene.throw(member, "initiative", rolls.D20, terms)
            set_initiative(scene, member, rolled[group])


class GenericViews(StandardViews[GenericScene, Creature]):
    def fields(self, scene: GenericScene, who: Creature) -> dict[str, object]:
        return {
            "defense": rolls.defense(who),
            "attack": who.attack,
            "damage": who.damage,
            "attacks": who.attacks,
            "save": who.save,
            "init_bonus": who.init_bonus,
        }

    def card(self, scene: GenericScene, who: Creature) -> list[str]:
        save = who.save + total(who.modifiers("rolls", "save"))
        attack = who.attack + total(who.modifiers("rolls", "attack"))
        times = f" x{who.attacks}" if who.attacks != 1 else ""
        return [
            f"Defense {rolls.defense(who)}  Save {save:+}",
            f"Attack {attack:+}{times}, {who.damage}",
            *hit_chance_lines(scene, who, partial(rolls.attack_check, scene, who)),
        ]

    def sheet(self, scene: GenericScene, who: Creature) -> list[SheetLine]:
        table = scene.table
        damage = " ".join([who.damage, *map(str, who.modifiers("damage"))])
        return [
            *sheet.health_lines(table, who),
            _number_line(who, "Initiative bonus", "init_bonus", who.init_bonus, "initiative"),
            _number_line(who, "Defense", "defense", who.defense, "defense"),
            _number_line(who, "Attack", "attack", who.attack, "rolls", "attack"),
            SheetLine("Numbers", "Damage", who.damage, damage, (sheet.overrule_offer(who, "damage"),)),
            SheetLine(
                "Numbers", "Attacks a turn", str(who.attacks), "", (sheet.overrule_offer(who, "attacks"),)
            ),
            _number_line(who, "Save", "save", who.save, "rolls", "save"),
            *sheet.effect_lines(table, who),
            *(sheet.thing_line(who, thing) for thing in belongings.things_of(who)),
            *sheet.closing_lines(table, who),
        ]


def _number_line(who: Creature, label: str, field: str, base: int, *targets: Target) -> SheetLine:
    """Make the line for a number of their own, with the effects on `targets` added in."""
    terms = who.modifiers(*targets)
    value = base + total(terms)
    shown = str(value) if field == "defense" else f"{value:+}"
    rows = [f"{base:>4}  their own", *(f"{term.value:>+4}  {term.name}" for term in terms)]
    return SheetLine("Numbers", label, shown, "\n".join(rows), (sheet.overrule_offer(who, field),))
