"""The computer plays a whole adventure with no GM, in memory, to find out whether it can be finished.

It has a seat that holds the party. It goes by what that seat's view would hold: the words of the open
choices, their odds, the rests on offer and the heroes' hit points.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from engine.core.commands.grammar import quoted
from engine.core.commands.offer import line_of
from engine.core.play import Played, play
from engine.core.reuse import Reuse
from engine.core.seat_view import Action
from engine.core.seating.carrying import RewoundPast
from engine.core.story_view import CHOICES
from engine.dice.source import Dice, Given
from engine.refusal import Refusal
from engine.tracker.adventure.stored import Ending
from engine.tracker.computer.choosing import next_command
from engine.tracker.knowledge.known import known_scene
from engine.tracker.scene import Scene
from engine.tracker.solo.choices import Choice, choices_now
from engine.tracker.solo.events import HookPassedOver
from engine.tracker.solo.view import REST, choice_action, other_actions
from engine.tracker.state import GmTable, TrackerContent
from saves.session import Session

SEAT = "Player"
MOST_COMMANDS = 3_000
HURT = 0.7
"""With less than this share of its hit points, the party takes any rest that the story offers."""
BADLY_HURT = 0.4
"""With less than this, it sleeps. It does so once, since an adventure may have a clock."""
UNLIKELY = 0.2
"""The weight of going back, or of resting unhurt, where any other new choice has 1."""
LONG_SHOT = 0.1
"""A roll is tried as often as its chance, or as often as this, so that even a hopeless one gets its turn."""


class Playing(NamedTuple):
    """How one playing went. With no `ending` it got stuck, and the last of its `faults` says how."""

    ending: Ending | None
    taken: tuple[tuple[str, str], ...]
    """Each choice that was taken, as its place and its words."""
    fights: int
    anyone_fell: bool
    """Whether a hero had no hit points left at any point."""
    faults: tuple[str, ...]
    """Every command or hook that was refused."""
    table: GmTable


class Playthrough:
    """One playing of the adventure at a session's table, which is not changed.

    The `seed` fixes the dice and the choices. With `random_heroes`, that many replace the table's party.
    """

    def __init__(self, session: Session[GmTable, TrackerContent], seed: int, random_heroes: int = 0) -> None:
        self.table = session.table
        self._random = Random(f"choices {seed}")
        self._throw = Random(f"dice {seed}").random
        self._past = RewoundPast(session.past, self.table, 0, session.past.next_number)
        self.ctx = replace(session.context(), past=self._past)
        self._taken: list[tuple[str, str]] = []
        self._faults: list[str] = []
        self._fights = 0
        self._anyone_fell = False
        self._has_slept = False
        if random_heroes:
            self._send(f"remove {self._party_names()}")
            for _ in range(random_heroes):
                self._send("surprise")
        self._send(f"invite {SEAT} {self._party_names()}")
        self._send("solo")

    def play(self) -> Playing:
        """Play on until the story ends, or cannot be got any further."""
        for _ in range(MOST_COMMANDS):
            if self.table.progress.ending or not self.step():
                break
        else:
            self._faults.append(f"There was no ending after {MOST_COMMANDS:,} commands.")
        ending = self.table.progress.ending
        return Playing(
            ending, tuple(self._taken), self._fights, self._anyone_fell, tuple(self._faults), self.table
        )

    def step(self) -> bool:
        """Send one command, and say whether that could be done."""
        try:
            if self.table.fight:
                self._send(next_command(Scene(self.table, self.ctx)))
            else:
                self._decide()
        except Refusal as refusal:
            self._faults.append(f"At {self.table.progress.place}: {refusal}")
            return False
        return True

    def _party_names(self) -> str:
        return ",".join(quoted(hero.name) for hero in self.table.present("party"))

    def _health(self) -> float:
        party = self.table.present("party")
        return sum(max(hero.hp, 0) for hero in party) / sum(hero.max_hp for hero in party)

    def _decide(self) -> None:
        seat = self.table.seat_called(SEAT)
        known = known_scene(Scene(self.table, replace(self.ctx, reuse=Reuse())), seat)
        scene = Scene(self.table, known.ctx)
        choices = [choice for choice in choices_now(scene) if choice.number and choice.purpose != "stop"]
        action = self._rest(scene, known, choices) or self._choose(scene, known, choices)
        args = dict(action.args)
        if action.targets:
            args |= self._hero_for(action)
        place = self.table.progress.place
        self._send(line_of(self.ctx.game.verbs[action.verb], args), by_seat=True)
        self._has_slept = self._has_slept or action.verb == "sleep"
        if action.group == CHOICES:
            self._taken.append((place, action.title))

    def _rest(self, scene: Scene, known: Scene, choices: Sequence[Choice]) -> Action | None:
        """Choose a rest, if the party needs one. A story's own rests are the choices that start with Rest."""
        rests = [action for action in other_actions(scene, known) if action.group == REST]
        # A rest has a note when someone's life hangs on the next round.
        wanted = [action for action in rests if action.note]
        health = self._health()
        if health < HURT:
            wanted += [choice_action(scene, known, rest) for rest in choices if rest.label.startswith("Rest")]
        if health < BADLY_HURT and not self._has_slept:
            wanted += [action for action in rests if action.verb == "sleep"]
        return wanted[0] if wanted else None

    def _choose(self, scene: Scene, known: Scene, choices: Sequence[Choice]) -> Action:
        """Favour what is new, and what is likely to work. Odds are slow, so only those drawn get any."""
        if not choices:
            raise Refusal("No choice is open.")
        times = Counter(label for place, label in self._taken if place == self.table.progress.place)
        weights = [self._weight(choice.label, times[choice.label]) for choice in choices]
        while True:
            action = choice_action(scene, known, self._random.choices(choices, weights)[0])
            if self._random.random() < max(_best_chance(action), LONG_SHOT):
                return action

    def _weight(self, label: str, times_taken: int) -> float:
        is_needless_rest = label.startswith("Rest") and self._health() == 1
        weight = UNLIKELY if is_needless_rest or label.startswith("Go back") else 1
        return weight / (1 + times_taken) ** 3

    def _hero_for(self, choice: Action) -> dict[str, str | tuple[str, ...]]:
        """Send the likeliest to succeed, and of those the one with the most hit points."""
        hit_points = {hero.name: hero.hp for hero in self.table.present("party")}
        best = max(
            choice.targets,
            key=lambda target: (target.chances[0].value if target.chances else 0, hit_points[target.title]),
        )
        return best.args

    def _send(self, line: str, by_seat: bool = False) -> None:
        before = self.table
        seat = before.seat_called(SEAT) if by_seat else None
        dice = Dice(lambda sides: int(self._throw() * sides) + 1, Given())
        played = play(line, before, replace(self.ctx, dice=dice, seat=seat))
        assert isinstance(played, Played)
        self.table = played.table
        self._past.add(played.as_entry(self._past.next_number, line), before)
        self._faults += [event.words() for event in played.events if isinstance(event, HookPassedOver)]
        self._anyone_fell = self._anyone_fell or any(hero.hp <= 0 for hero in self.table.present("party"))
        if self.table.fight and not before.fight:
            self._fights += 1


def _best_chance(choice: Action) -> float:
    chances = [*choice.chances, *(chance for target in choice.targets for chance in target.chances)]
    return max((chance.value for chance in chances), default=1)
