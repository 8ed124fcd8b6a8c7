"""A fight played out on a copy of the table, through the real verbs."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from engine.core.context import Context
from engine.dice.expression import Expression, has_dice, parse
from engine.dice.rolling import roll
from engine.dice.source import Dice, Given, Roller
from engine.refusal import Illegal, Refusal
from engine.tracker.fight import turns
from engine.tracker.fight.encounters import found
from engine.tracker.fight.verbs import start_fight
from engine.tracker.game import Tracker
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, Group, TrackerContent

MOST_ROUNDS = 100
MOST_FOES = 200
TARGETING = "The party strikes at the foe with the fewest hit points, and foes at anyone still standing."


class Fought(NamedTuple):
    """`won` is None if neither side had won after `MOST_ROUNDS`. The rest are ids of the party."""

    won: bool | None
    rounds: int
    downed: frozenset[str]
    dead: frozenset[str]


def lineup(table: GmTable, ctx: Context[TrackerContent], encounter: str | None) -> dict[str, int]:
    """How many foes there would be of each kind: those standing at the table, and the encounter's."""
    counts: dict[str, int] = {}
    for one in table.present("foes"):
        if not Scene(table, ctx).game.health.is_down(one):
            counts[one.kind] = counts.get(one.kind, 0) + 1
    for group in found(table, encounter).groups if encounter else ():
        if group.side == "foes":
            counts[group.monster.name] = counts.get(group.monster.name, 0) + (group.count or 1)
    return counts


class Trial:
    """The table as the fight would begin. `counts` changes how many foes there are of a kind."""

    def __init__(
        self, table: GmTable, ctx: Context[TrackerContent], encounter: str | None, counts: Mapping[str, int]
    ) -> None:
        assert isinstance(ctx.game, Tracker)
        self.game: Tracker = ctx.game
        self.ctx = replace(ctx, unlogged=True)
        self.counts = lineup(table, ctx, encounter) | dict(counts)
        if not 0 < sum(self.counts.values()) <= MOST_FOES:
            raise Illegal(
                f"A forecast takes 1 to {MOST_FOES} foes. Add some, or choose a prepared encounter."
            )
        self._hit_dice: dict[str, Expression] = {}
        scene = Scene(table.but(veil=None), self.ctx)
        self._muster(scene, found(table, encounter).groups if encounter else ())
        self.table = scene.table
        self._arrived = [one for one in self.table.roster() if one.id not in table.characters]
        self.party = self.table.present("party")
        if all(map(self.game.health.is_down, self.party)):
            raise Illegal("Nobody in the party can fight.")
        self.tactics = self.game.tactics_type(Scene(self.table, self.ctx))
        self.tactics.already_fighting = table.characters.keys() if table.fight else ()

    def _muster(self, scene: Scene, groups: tuple[Group, ...]) -> None:
        models = {
            one.kind: Group(self.game.roster.to_monster(scene, one)) for one in scene.table.present("foes")
        }
        models |= {group.monster.name: group for group in groups if group.side == "foes"}
        for group in groups:
            self._bring(scene, group)
        for kind, count in self.counts.items():
            standing = [
                one
                for one in scene.table.present("foes")
                if one.kind == kind and not self.game.health.is_down(one)
            ]
            turns.depart(scene, standing[count:], for_good=True)
            if count > len(standing):
                self._bring(scene, models[kind].but(count=count - len(standing)))

    def _bring(self, scene: Scene, group: Group) -> None:
        dice = parse(str(group.monster.hp))
        self._hit_dice |= {one.id: dice for one in bring_in(scene, group) if has_dice(dice)}

    def unmodelled(self) -> list[str]:
        vague = (
            f"{who.kind}'s {one.name}"
            for who in self.table.present()
            for one in who.all_effects()
            if not (one.mods or one.pulse or one.marks)
        )
        return list(dict.fromkeys(["distance, cover, flight and morale", *self.tactics.unmodelled(), *vague]))

    def _begun(self, ctx: Context[TrackerContent], roller: Roller) -> GmTable:
        points = {
            key: max(1, roll(dice, roller).total)
            for key, dice in self._hit_dice.items()
            if key in self.table.characters
        }
        table = self.table.put(
            *(self.table.characters[key].but(hp=hp, max_hp=hp) for key, hp in points.items())
        )
        scene = Scene(table, ctx)
        self.tactics.opening(scene)
        if table.fight:
            join_fight(scene, self._arrived)
            if not scene.table.actor:
                turns.advance(scene)
        else:
            start_fight(scene)
        return scene.table

    def _standing(self, table: GmTable, downed: set[str]) -> dict[str, list[Combatant]]:
        standing: dict[str, list[Combatant]] = {"party": [], "foes": []}
        for one in table.characters.values():
            if self.game.health.is_down(one):
                downed.add(one.id)
            elif not one.sitting_out:
                standing[one.side].append(one)
        return standing

    def _acted(
        self,
        table: GmTable,
        ctx: Context[TrackerContent],
        who: Combatant,
        foes: list[Combatant],
        roller: Roller,
    ) -> GmTable:
        if who.side == "party":
            foes = sorted(foes, key=lambda one: (one.hp, int(one.id)))
        else:
            place = roller(len(foes)) - 1
            foes = [foes[place], *foes[:place], *foes[place + 1 :]]
        for action in self.tactics.actions(Scene(table, ctx), who, foes):
            attempt = Scene(table, ctx)
            with suppress(Refusal):
                action(attempt)
                return attempt.table
        return table

    def fight(self, roller: Roller) -> Fought:
        ctx, downed = replace(self.ctx, dice=Dice(roller, Given())), set[str]()
        scene, first = Scene(self._begun(ctx, roller), ctx), self.table.fight.round if self.table.fight else 1
        acted = bool(
            self.table.actor and scene.table.actor and self.tactics.has_acted(scene, scene.table.actor)
        )
        standing = self._standing(scene.table, downed)
        while all(standing.values()) and scene.fight.round - first < MOST_ROUNDS:
            before = scene.table.characters
            # Each step is a command of its own, with its own allowance of dice.
            who, ctx.dice = scene.table.actor, Dice(roller, Given())
            if who and not acted and self.game.fight.can_act(who):
                scene.table = self._acted(
                    scene.table, ctx, who, standing["foes" if who.side == "party" else "party"], roller
                )
                acted = True
            elif turns.anyone_can_act(scene):
                turns.advance(scene)
                acted = False
            else:
                break
            if scene.table.characters is not before:
                standing = self._standing(scene.table, downed)
        fell = frozenset(
            one.id for one in self.party if one.id in downed and not self.game.health.is_down(one)
        )
        dead = frozenset(one.id for one in self.party if one in scene and self.tactics.is_dead(scene[one]))
        won = None if all(standing.values()) else bool(standing["party"])
        return Fought(won, min(scene.fight.round - first + 1, MOST_ROUNDS), fell, dead)
