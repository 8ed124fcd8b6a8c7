"""A fight played out on a copy of the table, through the real verbs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.core.context import Context
from engine.dice.expression import Expression, has_dice, parse
from engine.dice.free import FreeDice
from engine.dice.rolling import roll
from engine.dice.source import Roller
from engine.refusal import Illegal
from engine.tracker.fight import turns
from engine.tracker.fight.encounters import find_encounter, standing_foes, starts_alone
from engine.tracker.fight.verbs import start_fight
from engine.tracker.forecast.trial_fight import TrialFight
from engine.tracker.game import Tracker
from engine.tracker.roster.verbs import bring_in, join_fight
from engine.tracker.roster.whereabouts import ELSEWHERE
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, Group, TrackerContent

MAX_ROUNDS = 100
MAX_FOES = 200
TARGETING = (
    "The party strikes at the foe who looks worst hurt. Foes strike, heal and run by their tempers, "
    "and those who run are beaten."
)


class FightResult(NamedTuple):
    """How one fight went. The party neither `won` nor lost if both sides stood after `MAX_ROUNDS`."""

    won: bool | None
    rounds: int
    downed: frozenset[str]
    """The ids of those in the party who went down at any point."""
    dead: frozenset[str]
    """The ids of those in the party who died."""


def _groups_of(table: GmTable, encounter: str | None) -> tuple[Group, ...]:
    return find_encounter(table, encounter).groups if encounter else ()


def _without_other_foes(table: GmTable, encounter: str | None) -> GmTable:
    """Send away the foes whom starting the encounter would leave out."""
    if not encounter or not starts_alone(table, find_encounter(table, encounter)):
        return table
    return table.put(*(foe.but(waits_at=ELSEWHERE) for foe in table.present("foes")))


def lineup(table: GmTable, ctx: Context[TrackerContent], encounter: str | None) -> dict[str, int]:
    """Count the foes of each kind that a fight would have: the encounter's, and any who would join it."""
    table = _without_other_foes(table, encounter)
    counts = Counter(foe.kind for foe in standing_foes(Scene(table, ctx)))
    for group in _groups_of(table, encounter):
        if group.side == "foes":
            counts[group.monster.name] += group.count or 1
    return dict(counts)


class Trial:
    """A table as its fight would begin, ready to be played out any number of times.

    `counts` changes how many foes there are of a kind.
    """

    def __init__(
        self, table: GmTable, ctx: Context[TrackerContent], encounter: str | None, counts: Mapping[str, int]
    ) -> None:
        assert isinstance(ctx.game, Tracker)
        self.game: Tracker = ctx.game
        self.ctx = replace(ctx, unlogged=True)
        table = _without_other_foes(table, encounter)
        self.counts = lineup(table, ctx, encounter) | dict(counts)
        if not 0 < sum(self.counts.values()) <= MAX_FOES:
            raise Illegal(f"A forecast takes 1 to {MAX_FOES} foes. Add some, or choose a prepared encounter.")
        self._hit_dice: dict[str, Expression] = {}
        """The dice of newcomers whose hit points are rolled afresh for each fight, by id."""
        scene = Scene(table.but(veil=None), self.ctx)
        self._assemble(scene, _groups_of(table, encounter))
        # The hidden are seen once they fight.
        self.table = scene.table.put(*(who.but(hidden=False) for who in scene.table.fighters()))
        self._newcomers = [who for who in self.table.roster() if who.id not in table.characters]
        self.party = self.table.present("party")
        self._fit = frozenset(who.id for who in self.party if not self.game.health.is_down(who))
        if not self._fit:
            raise Illegal("Nobody in the party can fight.")
        self._first_round = self.table.fight.round if self.table.fight else 1
        self.tactics = self.game.tactics(Scene(self.table, self.ctx))
        if table.fight:
            self.tactics.already_fighting = table.characters.keys()

    def _assemble(self, scene: Scene, groups: tuple[Group, ...]) -> None:
        """Bring in an encounter's groups, then add or remove foes until each kind has its count."""
        templates: dict[str, Group] = {}
        for foe in scene.table.present("foes"):
            templates[foe.kind] = Group(self.game.roster.to_monster(scene, foe))
        for group in groups:
            if group.side == "foes":
                templates[group.monster.name] = group
            self._bring_in(scene, group)
        for kind, count in self.counts.items():
            standing = [foe for foe in standing_foes(scene) if foe.kind == kind]
            if count > len(standing):
                self._bring_in(scene, templates[kind].but(count=count - len(standing)))
            else:
                turns.depart(scene, standing[count:], for_good=True)

    def _bring_in(self, scene: Scene, group: Group) -> None:
        dice = parse(str(group.monster.hp))
        for who in bring_in(scene, group.but(count_dice="")):
            if has_dice(dice):
                self._hit_dice[who.id] = dice

    def unmodelled(self) -> list[str]:
        """List what the forecast takes no account of, each thing once."""
        ignored = ["distance, cover and the party's retreat", *self.tactics.unmodelled()]
        for who in self.table.fighters():
            for effect in who.all_effects():
                changes_rolls = effect.mods or effect.edges or effect.dice
                if not (changes_rolls or effect.pulse or effect.marks or effect.does):
                    ignored.append(f"{who.kind}'s {effect.name}")
        return list(dict.fromkeys(ignored))

    def fight(self, roller: Roller) -> FightResult:
        """Play the fight out once."""
        return self.fights([roller])[0]

    def fights(self, rollers: Sequence[Roller]) -> list[FightResult]:
        """Play the fight out once for each roller. None of them has any bearing on another.

        They go in step, since a processor is quicker at code that it has only just run.
        """
        fights = [self._begin(roller) for roller in rollers]
        going = fights
        while going := [fight for fight in going if fight.goes_on()]:
            for fight in going:
                fight.choose(self.tactics)
            for fight in sorted(going, key=TrialFight.next_verb):
                fight.step()
        return [self._result(fight) for fight in fights]

    def _begin(self, roller: Roller) -> TrialFight:
        ctx = replace(self.ctx, dice=FreeDice(roller))
        last_round = self._first_round + MAX_ROUNDS - 1
        return TrialFight(Scene(self._opening_table(ctx, roller), ctx), self._fit, last_round)

    def _result(self, fight: TrialFight) -> FightResult:
        scene = fight.scene
        rounds = min(scene.fight.round - self._first_round + 1, MAX_ROUNDS)
        dead = [who.id for who in self.party if who in scene and self.tactics.is_dead(scene[who])]
        return FightResult(fight.party_won, rounds, self._fit - fight.never_down, frozenset(dead))

    def _opening_table(self, ctx: Context[TrackerContent], roller: Roller) -> GmTable:
        """Roll the newcomers' hit points, and start the fight or have them join it."""
        rerolled = []
        for key, dice in self._hit_dice.items():
            if key in self.table.characters:
                hit_points = max(1, roll(dice, roller).total)
                rerolled.append(self.table.characters[key].but(hp=hit_points, max_hp=hit_points))
        scene = Scene(self.table.put(*rerolled), ctx)
        self.tactics.opening(scene)
        if self.table.fight:
            join_fight(scene, self._newcomers)
            if not scene.table.actor:
                turns.advance(scene)
        else:
            start_fight(scene)
        return scene.table
