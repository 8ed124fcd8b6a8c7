"""What happens at a GM's table, how the log words it, and how much of it players get."""

from typing import ClassVar, Literal, NamedTuple

from engine.core.check import Result, Throw
from engine.core.events import Event
from engine.core.table import State
from engine.tracker.memory.events import EveningEnded
from engine.tracker.roster.stored import Portrait
from engine.tracker.solo.events import ChoiceTaken
from engine.tracker.state import Combatant
from engine.words import listed, on_one_line


class Seen(State, frozen=True):
    """Someone as they were when the event was made, which fixes its audience.

    Players learn no more of a neutral than of a `foe`, and nothing of one who waits elsewhere.
    """

    id: str
    name: str
    foe: bool = False
    hidden: bool = False
    neutral: bool = False

    def __str__(self) -> str:
        return self.name


def seen(who: Combatant) -> Seen:
    return Seen(
        who.id, who.name, who.side != "party", who.hidden or bool(who.waits_at), who.side == "neutral"
    )


def secret_bonus(who: Combatant, throw: Throw) -> int:
    """Return what someone's secret effects added to a roll of theirs."""
    secret_names = {effect.name for effect in who.effects.values() if effect.secret}
    return sum(term.value for term in throw.terms if term.name in secret_names)


OWN_ROLLS = ("initiative", "spell dc")
"""The phrases whose `roll` is made by their subject, as every `result` is."""


class Phrase(NamedTuple):
    """How one kind of event is worded, for the GM and for players.

    The GM always reads `text`. So do players if the `audience` is "all", or if it is "party" and the
    event is not about a foe. Otherwise they read `own` about the party, if there is one, or else `vague`.
    A roll's terms may name secrets, so players get no more of a roll than its {total}, and
    that without the fact `secret_bonus`, since they can see the dice and do the sum.
    """

    text: str
    audience: Literal["all", "party", "gm"] = "gm"
    vague: str = ""
    own: str = ""


_PHRASES_OF_PEOPLE = frozenset(
    {"how many", "takes a side", "stands aside", "stays", "is here", "travels", "travels no more", "flees"}
)

_BELOW_NOTHING = {
    "hurt": "{who} takes no damage ({roll}){soaked}: {before} → {after} hp.",
    "healed": "{who} heals nothing ({roll}): {before} → {after} hp.",
}


class TrackerEvent(Event, frozen=True, tag="Happened"):
    """`what` picks a phrase, which the other fields fill in. A game subclasses it for its own phrases."""

    PHRASES: ClassVar[dict[str, Phrase]] = {
        "joins": Phrase(
            "{who} joins with {roll} hp.", vague="{who} appears.", own="{who} joins with {total} hp."
        ),
        "joins hidden": Phrase("{who} joins, hidden, with {roll} hp."),
        "leaves": Phrase("{who} is gone{loot}.", vague="{who} is gone."),
        "hides": Phrase("{who} is hidden from the players."),
        "revealed": Phrase("{was} is revealed{renamed}.", "gm", "{who} appears."),
        "sits out": Phrase("{who} sits out.", "all"),
        "returns": Phrase("{who} is back.", "all"),
        "how many": Phrase("How many of {name}: {roll}."),
        "takes a side": Phrase("{who} sides with the {side}.", "all"),
        "stands aside": Phrase("{who} is now neutral.", "all"),
        "stays": Phrase("{who} stays behind: {place}.", vague="{who} is left behind."),
        "is here": Phrase("{who} is here.", "all"),
        "travels": Phrase("{who} will travel with the party.", "all"),
        "travels no more": Phrase("{who} will go no further with the party.", "all"),
        "disclosed": Phrase("The players know {who}'s numbers.", vague="You have the measure of {who}."),
        "undisclosed": Phrase("{who}'s numbers are secret again."),
        "real dice": Phrase("{name}: {how}."),
        "initiative": Phrase("{who}'s initiative: {roll}.", own="{who}'s initiative: {total}."),
        "decimal initiative": Phrase("{who}'s initiative: {number}.", "party"),
        "moved": Phrase("{who} now goes {where} {whom}."),
        "fight": Phrase("A fight begins.", "all"),
        "round": Phrase("Round {round}.", "all"),
        "turn": Phrase("{who}'s turn."),
        "cuts in": Phrase("{who} cuts in; {whom}'s turn will resume."),
        "nobody": Phrase("Nobody is left who can act."),
        "flees": Phrase("{who} flees.", "all"),
        "delays": Phrase("{who} delays.", "all"),
        "fight ends": Phrase("The fight ends in round {round}.", "gm", "The fight ends."),
        "hurt": Phrase(
            "{who} takes {roll} damage{soaked}: {before} → {after} hp.",
            vague="{who} is {health}.",
            own="{who} is hit for {total}: {before} → {after} hp.",
        ),
        "healed": Phrase(
            "{who} heals {roll}: {before} → {after} hp.",
            vague="{who} is {health}.",
            own="{who} heals: {before} → {after} hp.",
        ),
        "defeated": Phrase("{who} is down.", "party"),
        "comes round": Phrase("{who} comes round.", "all"),
        "temp": Phrase("{who} has {points} temporary hp.", "party"),
        "effect": Phrase("{who}: {name}{mods}, {lasting}.", "gm", "{who}: {name}."),
        "effect ends": Phrase("{when}{who}: {name} ends.", "all"),
        "pulse": Phrase("{when}{who}: {name}.", "all"),
        "waited": Phrase("{span} later, it is {time}.", "all"),
        "slept": Phrase("A night's sleep. It is {time}.", "all"),
        "time set": Phrase("It is now {time}.", "all"),
        "timer": Phrase("Timer: {text}, {when}.", "all"),
        "no timer": Phrase("There is no room for a timer. In {span}: {text}."),
        "timer due": Phrase("{when}Due: {text}.", "all"),
        "timer rolls": Phrase("{when}Due: {text}: {roll}.", "all"),
        "timer repeats": Phrase("{text} came due {times:,} more times.", "all"),
        "timer cancelled": Phrase("Timer cancelled: {text}.", "all"),
        "counter": Phrase("{who}'s {name}: {before} → {after}.", "party"),
        "counter gone": Phrase("{who} no longer counts {name}.", "party"),
        "gets": Phrase("{who} gets {thing}.", "party"),
        "drops": Phrase("{who} is rid of {thing}.", "party"),
        "stows": Phrase("{who} stows {thing}.", "party"),
        "equips": Phrase("{who} readies {thing}.", "party"),
        "passes": Phrase("{who} gets {thing} from {whom}.", "party"),
        "note": Phrase("{kind} on {who}: {text}", "all"),
        "note gone": Phrase("A note on {who} is struck out: {text}"),
        "prepared": Phrase("{name} now holds {groups}."),
        "unprepared": Phrase("The encounter {name} is discarded."),
        "encounter": Phrase("Encounter: {name}."),
    }

    what: str
    who: Seen | None = None
    whom: Seen | None = None
    roll: Throw | None = None
    result: Result | None = None
    facts: dict[str, int | str] = {}

    def format_needed(self) -> int:
        if any(character.neutral for character in self._named()):
            return 2
        if self.what in _PHRASES_OF_PEOPLE or self.what in ("disclosed", "undisclosed", "comes round"):
            return 2
        if self.what == "decimal initiative":
            return 2
        return super().format_needed()

    @property
    def keeps_entry_open(self) -> bool:
        # The blow that loses a story's fight ends it at once, before anyone could spend a point.
        return self.what == "comes round"

    @property
    def open_total(self) -> int | None:
        """The total of its roll, if it has one, less what secret effects added."""
        throw = self.result.throw if self.result else self.roll
        if throw is None:
            return None
        if self._is_below_nothing():
            return 0
        return throw.total - int(self.facts.get("secret_bonus", 0))

    def _fill_in(self, text: str) -> str:
        total = self.open_total
        facts = {"when": "", **self.facts}
        return text.format(
            who=self.who, whom=self.whom, roll=self.roll, result=self.result, total=total, **facts
        )

    def _named(self) -> list[Seen]:
        return [character for character in (self.who, self.whom) if character]

    def _is_below_nothing(self) -> bool:
        """Say whether this is damage or healing that was rolled below 0, which counts as 0."""
        return self.what in _BELOW_NOTHING and self.roll is not None and self.roll.total < 0

    def words(self) -> str:
        if self._is_below_nothing():
            return self._fill_in(_BELOW_NOTHING[self.what])
        return self._fill_in(self.PHRASES[self.what].text)

    def screen_words(self) -> str:
        if self.what == "note" and not self.secret:
            return self._fill_in("Public note on {who}: {text}")
        return self.words()

    def for_players(self) -> str:
        phrase = self.PHRASES[self.what]
        if any(character.hidden for character in self._named()):
            return ""
        if phrase.audience == "all":
            return self._fill_in(phrase.text)
        if self.who and self.who.foe:
            # A blow that leaves a foe as they were would hint at what stopped it.
            if "health" in self.facts and self.facts["before"] == self.facts["after"]:
                return ""
            return self._fill_in(phrase.vague)
        if phrase.audience == "party":
            return self._fill_in(phrase.text)
        return self._fill_in(phrase.own or phrase.vague)

    def about(self) -> set[str]:
        return {character.id for character in self._named()}

    def reply(self) -> dict[str, object]:
        if self.result is None:
            return {}
        return {"success": self.result.success, "total": self.result.throw.total}


_CLOSING_PHRASES = ("round", "waited", "slept", "fight", "fight ends")


def closes_round(event: Event) -> bool:
    """Say whether an event puts the rolls before it beyond amending."""
    if isinstance(event, EveningEnded | ChoiceTaken):
        return True
    return isinstance(event, TrackerEvent) and event.what in _CLOSING_PHRASES


class PortraitChosen(Event, frozen=True, tag="PortraitChosen"):
    since_format = 2
    name: str
    portrait: Portrait

    def words(self) -> str:
        return f"{self.name}'s portrait: {str(self.portrait) or 'as it was dealt'}."


class TableNote(Event, frozen=True, tag="TableNote"):
    """A note on the table as a whole, with the game time at which it was written."""

    landmark = True
    replayed = False
    text: str
    time: str
    title: str = ""

    def format_needed(self) -> int:
        return 2 if self.title or "\n" in self.text else 1

    def words(self) -> str:
        label = "Secret note" if self.secret else "Note"
        return f"{label}: {on_one_line(self.title, self.text)}"

    def screen_words(self) -> str:
        return self.words() if self.secret else f"Public note: {on_one_line(self.title, self.text)}"

    def for_players(self) -> str:
        return self.words()


class ControlGiven(Event, frozen=True, tag="ControlGiven"):
    since_format = 2
    names: tuple[str, ...]
    to_computer: bool

    def words(self) -> str:
        player = "The computer" if self.to_computer else "A person"
        return f"{player} plays {listed(self.names, most=8)}."


class ComputerPaused(Event, frozen=True, tag="ComputerPaused"):
    since_format = 2
    replayed = False
    on: bool

    def words(self) -> str:
        return "The computer pauses." if self.on else "The computer goes on."


class Waived(Event, frozen=True, tag="Waived"):
    """Someone spends no point on the computer's last move. `who` is their id."""

    since_format = 2
    replayed = False
    who: str
    name: str

    def words(self) -> str:
        return f"{self.name} lets it stand."
