"""What the plain d20 rules add to the GM's table."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import json
from msgspec.structs import asdict

from engine.core.check import Term, Throw, total
from engine.core.commands.offer import Offer
from engine.generic.block import ABILITIES, ability_key, ability_modifier
from engine.generic.combat import rolls, uses
from engine.generic.combat.edges import as_played, d20_side
from engine.generic.options import dying, prompts
from engine.generic.options.stored import TIES_BY_BONUS
from engine.generic.sheet.card import card_of
from engine.generic.sheet.lines import sheet_lines
from engine.generic.state import Creature, GenericMonster, GenericScene, block_faults, block_of, size_faults
from engine.refusal import Illegal
from engine.tracker.fight.turns import set_initiative
from engine.tracker.hooks import RosterHooks
from engine.tracker.standard import StandardFight, StandardTime, StandardViews
from engine.tracker.state import Combatant
from engine.tracker.time.stored import Effect
from engine.tracker.views.card import Card
from engine.tracker.views.sheet_line import SheetLine


class GenericRoster(RosterHooks[GenericScene, Creature, GenericMonster]):
    def improvise(self, name: str) -> GenericMonster:
        return GenericMonster(name=name)

    def with_values(
        self, scene: GenericScene, monster: GenericMonster, values: Mapping[str, Any]
    ) -> GenericMonster:
        scores = {name: values[name] for name in ABILITIES.values() if name in values}
        others = {name: value for name, value in values.items() if name not in scores}
        if scores:
            kept = {name: n for name, n in monster.abilities.items() if ability_key(name) not in scores}
            others["abilities"] = kept | scores
        if "dex" in scores:
            others.setdefault("init_bonus", ability_modifier(scores["dex"]))
        return monster.but(**others)

    def from_monster(self, scene: GenericScene, plain: Combatant, monster: GenericMonster) -> Creature:
        if faults := size_faults(monster):
            raise Illegal("\n".join(f"{monster.name}'s {field}: {why}" for field, why in faults.items()))
        # A slip in one entry of the user's own file does not shut the whole bestiary.
        for field, why in block_faults(monster).items():
            scene.ctx.remark(f"{monster.name}'s {field}: {why}")
        return Creature(
            **asdict(plain),
            defense=monster.defense,
            attack=monster.attack,
            damage=str(monster.damage),
            attacks=monster.attacks,
            save=monster.save,
            init_bonus=monster.init_bonus,
            **block_of(monster),
        )

    def to_monster(self, scene: GenericScene, who: Creature) -> GenericMonster:
        return GenericMonster(
            name=who.kind,
            hp=who.max_hp,
            temper=who.temper,
            defense=who.defense,
            attack=who.attack,
            damage=who.damage,
            attacks=who.attacks,
            save=who.save,
            init_bonus=who.init_bonus,
            **block_of(who),
        )


class GenericFight(StandardFight[GenericScene, Creature]):
    def roll_initiative(self, scene: GenericScene, who: Sequence[Creature]) -> None:
        by_kind = "group-initiative" in scene.table.options
        rolled: dict[str, Throw] = {}
        for listed in who:
            member = scene[listed]
            group = member.kind if by_kind else member.id
            if group not in rolled:
                side = d20_side(scene, member, "initiative", Term("bonus", member.init_bonus), ["initiative"])
                rolled[group] = side.throw(scene.ctx.dice)
            set_initiative(scene, member, rolled[group])

    def breaks_ties(self, scene: GenericScene) -> bool:
        return TIES_BY_BONUS in scene.table.options

    def rank_in_tie(self, who: Creature) -> int:
        return who.init_bonus + total(who.modifiers("initiative"))

    def gets_turn(self, who: Creature) -> bool:
        return who.hp > 0 or dying.is_dying(who)

    def turn_began(self, scene: GenericScene, who: Creature) -> None:
        uses.turn_began(scene, who)

    def fight_ended(self, scene: GenericScene) -> None:
        uses.fight_ended(scene)
        for who in scene.table.roster():
            if who.tested or who.death_saves:
                scene.change(who, tested=(), death_saves=dying.out_of_fight(who))
        scene.put(*(who.but(spent=0) for who in scene.table.roster() if who.spent))


class GenericTime(StandardTime[GenericScene, Creature]):
    def readied(self, scene: GenericScene, who: Creature, effect: Effect) -> Effect:
        return as_played(scene.table, effect, scene.ctx.content.conditions)

    def wake(self, scene: GenericScene) -> None:
        uses.wake(scene)


class GenericViews(StandardViews[GenericScene, Creature]):
    def fields(self, scene: GenericScene, who: Creature) -> dict[str, object]:
        block = {**block_of(who), "used": who.used}
        return {
            "defense": rolls.defense(who),
            "attack": who.attack,
            "damage": who.damage,
            "attacks": who.attacks,
            "save": who.save,
            "init_bonus": who.init_bonus,
            **{field: json.decode(json.encode(value)) for field, value in block.items() if value},
            **_death_saves(who),
        }

    def open_fields(self, scene: GenericScene, who: Creature) -> dict[str, object]:
        return super().open_fields(scene, who) | _death_saves(who)

    def flags(self, scene: GenericScene, who: Creature) -> list[str]:
        return [str(who.death_saves)] if who.death_saves else super().flags(scene, who)

    def hints(self, scene: GenericScene) -> list[Offer]:
        return [*prompts.hints(scene), *uses.hints(scene)]

    def defense(self, scene: GenericScene, who: Creature) -> int:
        return rolls.defense(who)

    def card(self, scene: GenericScene, who: Creature) -> Card[Creature]:
        return dying.with_tally(scene, who, card_of(scene, who))

    def sheet(self, scene: GenericScene, who: Creature) -> list[SheetLine]:
        return sheet_lines(scene, who)


def _death_saves(who: Creature) -> dict[str, object]:
    saves = who.death_saves
    if saves is None:
        return {}
    return {"death_saves": {"fate": saves.fate, "successes": saves.successes, "failures": saves.failures}}
