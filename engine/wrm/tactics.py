"""How Warrior, Rogue & Mage characters fight in a forecast."""

from collections.abc import Iterator, Sequence

from engine.core.check import total
from engine.tracker.tactics import AREA, Action, Tactics, mean, verb_action
from engine.words import listed
from engine.wrm.combat import attacks
from engine.wrm.combat.attacks import Strike
from engine.wrm.content import Spell
from engine.wrm.health import damage as harm
from engine.wrm.magic import casting
from engine.wrm.magic.costs import cost_of
from engine.wrm.magic.spells import Casting
from engine.wrm.state import Hero, WrmScene, WrmTable

_CHOICES = (
    "melee_surge",
    "ranged_surge",
    "spell_surge",
    "reroll",
    "berserk",
    "champion",
    "blood_magic",
    "sixth_sense",
)


class WrmTactics(Tactics[WrmScene, Hero]):
    STATED = (
        "A healer casts on a friend who is down or under a third of their hit points. "
        "Otherwise each uses whichever "
        "does the most on average: the weapon in hand, or an attack spell without burn, "
        f"which catches up to {AREA}."
    )

    def __init__(self, start: WrmScene) -> None:
        super().__init__(start)
        self._plans: dict[str, tuple[list[Spell], list[Spell], str | None]] = {}

    def _plan(
        self, table: WrmTable, who: Hero, foes: Sequence[Hero]
    ) -> tuple[list[Spell], list[Spell], str | None]:
        """Their healing spells and the attack spells that beat their weapon, best first, and how they
        strike.
        """
        scene, arms = self.start, attacks.full_attack(table, who)

        def worth(spell: Spell) -> float:
            check = casting.cast_check(scene, who, casting.difficulty(table, Casting(spell), None))
            caught = min(AREA, spell.targets, len(foes)) if spell.damage else 1
            return (
                float(check.known_chance or 0)
                * mean(harm.damage_dice(spell.damage or spell.healing))
                * caught
            )

        strikes = [Strike(weapon, off_hand=second) for weapon, second in arms]
        blows = (
            (attacks.attack_check(scene, who, foes[0], one), *attacks.damage_of(table, who, one))
            for one in strikes
        )
        plain = sum(
            float(check.known_chance or 0) * (mean(dice) + total(terms)) for check, dice, terms in blows
        )
        book = sorted(
            (one for _, one in sorted(who.spells.items()) if (one.damage or one.healing) and worth(one)),
            key=lambda one: -worth(one),
        )
        return (
            [one for one in book if one.healing],
            [one for one in book if one.damage and worth(one) > plain],
            attacks.ALL if len(arms) != 1 else None,
        )

    def actions(self, scene: WrmScene, who: Hero, foes: Sequence[Hero]) -> Iterator[Action[WrmScene]]:
        table = scene.table
        if who.id not in self._plans:
            self._plans[who.id] = self._plan(
                self.start.table, self.start.table.characters.get(who.id, who), self._foes_of(who) or foes
            )
        heals, blasts, with_ = self._plans[who.id]
        friends = (
            (one for one in table.characters.values() if one.side == who.side and not one.sitting_out)
            if heals
            else ()
        )
        hurt = min(
            (one for one in friends if 3 * one.hp < one.max_hp and one.died is None),
            key=lambda one: one.hp,
            default=None,
        )
        for spell in (*(heals if hurt else ()), *blasts):
            if cost_of(table, who, Casting(spell)).personal <= who.mana:
                targets = [hurt] if hurt and spell.healing else list(foes[: min(AREA, spell.targets)])
                yield verb_action(casting.cast, who, spell.name, targets)
        yield verb_action(attacks.attack, [who], foes[0], with_=with_)
        for weapon in attacks.weapons(table, who):
            if weapon.kind == "weapon" and not weapon.reloads:
                yield verb_action(attacks.attack, [who], foes[0], with_=weapon.name)
        yield verb_action(attacks.reload, who)
        yield verb_action(attacks.attack, [who], foes[0], with_=table.rules.unarmed.name)

    def _foes_of(self, who: Hero) -> list[Hero]:
        return [one for one in self.start.table.present() if one.side != who.side]

    def has_acted(self, scene: WrmScene, who: Hero) -> bool:
        table = scene.table
        return table.fight is not None and who.spent == table.fight.round

    def is_dead(self, who: Hero) -> bool:
        return who.died is not None

    def unmodelled(self) -> Iterator[str]:
        if any(who.fate for who in self.start.table.present()):
            yield "Fate points"
        for who in self.start.table.present():
            unused = [one.name for _, one in sorted(who.spells.items()) if not (one.damage or one.healing)]
            unused += [one.name for one in who.talents if one.judged or one.perks.keys() & set(_CHOICES)]
            unused += [
                one.name
                for _, one in sorted(who.items.items())
                if one.spell or (one.gear and one.gear.kind == "potion")
            ]
            if unused:
                yield f"{who.kind}'s {listed(unused)}"
