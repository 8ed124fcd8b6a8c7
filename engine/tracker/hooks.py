"""Where a game adds its rules to the GM's table: one small class of hooks for each job.

A hook works on the scene that it is given, and raises a `Refusal` to stop the whole command. Games
subclass the classes in `standard.py`, which fill these in as a table with no rules would.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from typing_extensions import TypeVar

from engine.core.check import Term, Throw
from engine.core.commands.offer import Offer
from engine.tracker.events import TrackerEvent
from engine.tracker.state import Combatant, Item, Monster
from engine.tracker.time.due import Due
from engine.tracker.time.stored import Effect
from engine.tracker.views.card import Card, Figure
from engine.tracker.views.sheet_line import SheetLine

GameScene = TypeVar("GameScene")
GameCombatant = TypeVar("GameCombatant", bound=Combatant, default=Combatant)
GameMonster = TypeVar("GameMonster", bound=Monster, default=Monster)


class RosterHooks(ABC, Generic[GameScene, GameCombatant, GameMonster]):
    """How a game turns bestiary entries into characters, and back."""

    d20_reading = ""
    """Tells the user what `from_d20` does, if it changes anything."""
    highest_own_ac: int | None = None
    """If AC means something else in this game, a sheet with a higher one is taken for a d20 game's."""

    def from_d20(self, numbers: Mapping[str, int]) -> dict[str, int]:
        """Turn a d20 game's numbers into options of `add`. Their `defense` is an ascending armor class."""
        return dict(numbers)

    def improvise_with(self, name: str, values: Mapping[str, Any]) -> GameMonster:
        """Make an entry from hit points, a defense and one attack, named as the options of `add` are."""
        return self.improvise(name).but(**values)

    @abstractmethod
    def improvise(self, name: str) -> GameMonster:
        """Make an entry with ordinary numbers, for a name that is in no bestiary."""

    def with_values(self, scene: GameScene, monster: GameMonster, values: Mapping[str, Any]) -> GameMonster:
        """Return an entry with the options typed after `add` in place of its own numbers."""
        return monster.but(**values)

    @abstractmethod
    def from_monster(self, scene: GameScene, plain: Combatant, monster: GameMonster) -> GameCombatant:
        """Make this game's character, without seating it. `plain` has its id, name, side and hit points."""

    @abstractmethod
    def to_monster(self, scene: GameScene, who: GameCombatant) -> GameMonster:
        """Make the entry from which more like this character, unhurt, could be added."""

    def resettled(self, who: GameCombatant, key: str, shift: int, clock: int) -> GameCombatant:
        """Fit the game's own fields of an imported character to their new table.

        Their id there will be `key`. Its clock reads `clock`, which is `shift` seconds ahead of their own.
        """
        return who


class HealthHooks(ABC, Generic[GameScene, GameCombatant]):
    """What damage and healing do in a game."""

    @abstractmethod
    def hurt(self, scene: GameScene, who: GameCombatant, roll: Throw) -> None:
        """Deal damage that has been rolled, through armor and any other rule, and log it."""

    @abstractmethod
    def heal(self, scene: GameScene, who: GameCombatant, roll: Throw) -> None:
        """Give back hit points that have been rolled, and log it."""

    @abstractmethod
    def pulse(self, scene: GameScene, who: GameCombatant, effect: Effect) -> None:
        """Roll and apply one beat of an effect's recurring damage or healing."""

    @abstractmethod
    def fell(self, scene: GameScene, who: GameCombatant) -> None:
        """Do what follows when someone has just lost their last hit point."""

    @abstractmethod
    def in_words(self, who: GameCombatant) -> str:
        """Say all that players may learn of a foe's health, such as "bloodied"."""

    @abstractmethod
    def bring_round(self, scene: GameScene, who: GameCombatant) -> None:
        """Put someone who is down back on their feet, barely, as after a lost fight that a story survives."""

    def is_down(self, who: GameCombatant) -> bool:
        """Say whether someone is out of the fight."""
        return who.hp == 0

    def is_known_dead(self, who: GameCombatant) -> bool:
        """Say whether someone is dead, and not just down, in a game whose log tells the players so."""
        return False

    def is_past_harm(self, who: GameCombatant) -> bool:
        """Say whether more damage would change nothing."""
        return who.hp == 0


class FightHooks(ABC, Generic[GameScene, GameCombatant]):
    """Who acts when, and what the turning of a round brings."""

    delay_moves = True
    """Whether one who delayed stays in the order where they then act."""

    @abstractmethod
    def roll_initiative(self, scene: GameScene, who: Sequence[GameCombatant]) -> None:
        """Give each of these characters an `init`, and log it."""

    def breaks_ties(self, scene: GameScene) -> bool:
        """Say whether ties in initiative go by `rank_in_tie`, and not by order of arrival."""
        return False

    def rank_in_tie(self, who: GameCombatant) -> int:
        """Give the number by which someone wins a tie in initiative. The higher goes first."""
        return 0

    def can_act(self, who: GameCombatant) -> bool:
        """Say whether someone is able to act."""
        return who.hp > 0

    def gets_turn(self, who: GameCombatant) -> bool:
        """Say whether the order stops at someone, who may have a roll to make though they cannot act."""
        return self.can_act(who)

    def only_loses_turns(self, who: GameCombatant) -> bool:
        """Say whether someone who cannot act is still in the fight, so that rounds pass for their sake."""
        return False

    def rolls_each_round(self, scene: GameScene) -> bool:
        """Say whether the order is rolled anew for each round, so that the next round's is not yet known."""
        return False

    def fight_began(self, scene: GameScene) -> None:
        """Runs once initiative is rolled, before the first turn."""

    def turn_began(self, scene: GameScene, who: GameCombatant) -> None:
        """Runs as someone's turn begins, and again if it is resumed."""

    def round_ended(self, scene: GameScene) -> None:
        """Runs after a round's last turn, before its six seconds pass."""

    def round_began(self, scene: GameScene) -> None:
        """Runs before the first turn of every round but the first."""

    def fight_ended(self, scene: GameScene) -> None:
        """Runs once the fight and its initiative have been cleared."""


class TimeHooks(ABC, Generic[GameScene, GameCombatant]):
    """What the clock does to characters and their effects."""

    def dues(self, scene: GameScene, until: float) -> Iterable[Due[GameScene]]:
        """List what the game's own rules will next bring about. This must not change the scene.

        What falls due after the time `until` may be left out.
        """
        return ()

    def emergencies(self, scene: GameScene) -> list[str]:
        """Word whatever must be seen to round by round, such as "Ada is in critical condition"."""
        return []

    def emergency_offers(self, scene: GameScene) -> list[Offer]:
        """List whole commands that could end an emergency, the best first."""
        return []

    def is_frozen(self, who: GameCombatant, effect: Effect) -> bool:
        """Say whether time stands still for this effect."""
        return False

    def ending(self, effect: Effect) -> str:
        """Say what happens when an effect's time is up, for the list of what is due."""
        return "ends"

    @abstractmethod
    def expire(self, scene: GameScene, who: GameCombatant, effect: Effect) -> None:
        """End an effect whose time is up, or give it a later end."""

    def readied(self, scene: GameScene, who: GameCombatant, effect: Effect) -> Effect:
        """Return an effect as it is to be put on, with anything that depends on dice or levels settled."""
        return effect

    def effect_began(self, scene: GameScene, before: GameCombatant, effect: Effect) -> None:
        """Runs after an effect has been put on someone, who until then was as `before`."""

    def effect_ended(self, scene: GameScene, who: GameCombatant, effect: Effect) -> None:
        """Runs after an effect has been taken off, for whatever reason."""

    def timer_terms(self, scene: GameScene, reminder: str) -> list[Term]:
        """List what the game adds to the roll of a timer with this text."""
        return []

    def fall_asleep(self, scene: GameScene) -> None:
        """Runs before the eight hours of `sleep` pass."""

    def sleep_on(self, scene: GameScene, seconds: int) -> None:
        """Runs before the `seconds` that are left of a broken night pass."""

    def wake(self, scene: GameScene) -> None:
        """Runs after the eight hours of `sleep` have passed."""


class GearHooks(ABC, Generic[GameScene, GameCombatant]):
    """How things are come by and put to use."""

    def is_armed(self, who: GameCombatant) -> bool:
        """Say whether someone has a weapon in hand."""
        return False

    def handed_over(self, scene: GameScene, who: GameCombatant, name: str, to: GameCombatant) -> None:
        """Runs after someone has passed on some or all of the thing with this name."""

    @abstractmethod
    def give(self, scene: GameScene, who: GameCombatant, name: str, count: int, stow: bool) -> None:
        """Give someone a thing by its name, which need not be in the content, and log it."""

    @abstractmethod
    def equip(self, scene: GameScene, who: GameCombatant, item: Item) -> None:
        """Wear or wield an item that they have. The caller logs it."""


class ViewHooks(ABC, Generic[GameScene, GameCombatant]):
    """How a game's characters are shown. None of these may change the scene."""

    defense_titles = ("Defense", "Def")
    """What the number that an attack must meet is called, in full and for short."""
    resource_title = ""
    """The heading over `resource`, if the game has one."""

    @abstractmethod
    def fields(self, scene: GameScene, who: GameCombatant) -> dict[str, object]:
        """Return the game's own part of a character in `show`, as data fit for JSON."""

    @abstractmethod
    def open_fields(self, scene: GameScene, who: GameCombatant) -> dict[str, object]:
        """Return what players may know of a party member, beyond hit points."""

    @abstractmethod
    def flags(self, scene: GameScene, who: GameCombatant) -> list[str]:
        """Give a word or two for their row, on how they are."""

    @abstractmethod
    def defense(self, scene: GameScene, who: GameCombatant) -> int:
        """Sum up the number that an ordinary attack on them is rolled against."""

    def resource(self, who: GameCombatant) -> Figure | None:
        """Give what they spend in this game, for their row, if they have any."""
        return None

    def regard(self, scene: GameScene, who: GameCombatant) -> dict[str, int]:
        """Give what they think of others, by name, in a game that keeps count of it."""
        return {}

    def meetings(self, scene: GameScene, who: GameCombatant) -> list[Offer]:
        """List the game's own ways of meeting someone who is not of the party, such as a reaction roll."""
        return []

    def felling_word(self, who: GameCombatant) -> str:
        """Say what a blow does that puts them down."""
        return "fells" if who.side == "party" else "kills"

    @abstractmethod
    def card(self, scene: GameScene, who: GameCombatant) -> Card[GameCombatant]:
        """Give what matters most in play. This must be quick, and so leaves the odds to be asked for."""

    @abstractmethod
    def sheet(self, scene: GameScene, who: GameCombatant) -> list[SheetLine]:
        """Give every line of their sheet."""

    def hints(self, scene: GameScene) -> list[Offer]:
        """List whole commands that the GM is likely to want right now, such as a point spent on a miss."""
        return []

    point_name = "a point"
    """What the game calls that which is spent after a roll."""

    def could_amend(self, scene: GameScene, entry: int) -> list[GameCombatant]:
        """List those who have a point worth spending on what the entry with that number did to them."""
        return []


class Hooks(Generic[GameScene, GameCombatant, GameMonster]):
    """All of one game's hooks, as a scene reaches them: `scene.game.health.hurt(scene, who, roll)`."""

    event_type: type[TrackerEvent]
    """The event that has this game's own phrases."""
    roster: RosterHooks[GameScene, GameCombatant, GameMonster]
    health: HealthHooks[GameScene, GameCombatant]
    fight: FightHooks[GameScene, GameCombatant]
    time: TimeHooks[GameScene, GameCombatant]
    gear: GearHooks[GameScene, GameCombatant]
    views: ViewHooks[GameScene, GameCombatant]

    def open_table_fields(self, scene: GameScene, party: Sequence[GameCombatant]) -> dict[str, Any]:
        """Return as much of the game's own fields of the table as a seat may know, who sees this `party`."""
        return {}

    def spelled_out(self, scene: GameScene, command: str) -> str:
        """Spell out any shorthand that this game allows in an adventure's hooks."""
        return command

    def awards(self, scene: GameScene, beaten: str, hours: float) -> list[Offer]:
        """List what the party may be given as an evening ends.

        `beaten` words the foes that they brought down. `hours` is how long play took, or 0 if unknown.
        """
        return []
