"""How the log words what happens in Empress."""

from typing import Literal

from msgspec.structs import replace

from engine.core.events import Event
from engine.empress.content import RollKind
from engine.tracker.events import Phrase, TrackerEvent

AS_RULED = ", as ruled"
"""What follows an outcome that the GM ruled, in the GM's log alone."""


def _roll_phrase(working: str) -> Phrase:
    """Word a check, whose `working` only the GM sees."""
    return Phrase(
        "{when}{who}, {task}: " + working + ". {outcome}.",
        vague="{when}{who} rolls. {outcome}.",
        own="{when}{who}, {task}: {total}. {outcome}.",
    )


class EmpressEvent(TrackerEvent, frozen=True, tag="Transpired"):
    PHRASES = {
        "created": Phrase("{who} joins the party: {summary}.", "party"),
        "xp": Phrase("{who}'s XP: {before} → {after}{due}.", "party"),
        "level": Phrase("{who} reaches level {level}, as {calling}: {gain}.", "party"),
        "gains": Phrase("{when}{who} gains {gain}.", "party"),
        "loses": Phrase("{who} is rid of {name}.", "party"),
        "over": _roll_phrase("{result}"),
        "under": _roll_phrase("{result.throw}, needing {result.against} or less"),
        "contest": Phrase("{who} against {whom}, {task}: {outcome}.", "all"),
        "reaction": Phrase("{whom}'s reaction to {who}: {result.throw}. {outcome}."),
        "luck": Phrase("{who} spends {points} Luck on the {kind} roll: {before} → {after}.", "party"),
        "order": Phrase("Initiative is {order} from {start}.", "all"),
        "initiatives": Phrase("Initiative. {rolls}."),
        "attack": Phrase(
            "{who} attacks {whom} ({weapon}): {result.throw}, needing {needs}. {outcome}.",
            vague="{who} attacks {whom}. {outcome}.",
            own="{who} attacks {whom}, rolling {total}. {outcome}.",
        ),
        "does": Phrase("{when}{who} {deed}.", "all"),
        "privately": Phrase("{when}{who} {deed}.", "party"),
        "upon": Phrase("{who} {deed} {whom}.", "all"),
        "reduced": Phrase(
            "{when}{who} takes {roll} {harm}{why}: {changes}.",
            own="{when}{who} takes {total} {harm}: {changes}.",
        ),
        "restored": Phrase("{who}'s {ability}, {why}: {before} → {after}.", "party"),
        "status": Phrase("{when}{who} is {status}.", "all"),
        "quick": Phrase("{who} is {status} ({roll}).", vague="{who} is {status}.", own="{who} is {status}."),
        "quirk": Phrase("{when}{who} gains a {sort}, {name}: {about}", "party"),
        "trial": Phrase("{when}{who}, {name}: {text}.", "party"),
        "begins": Phrase("{who} begins {title}, to be done {time}.", "party"),
        "cast": Phrase(
            "{when}{who} casts {spell}{at}.",
            "gm",
            vague="{when}{who} casts a spell.",
            own="{who} casts {spell}.",
        ),
        "spell dc": Phrase("{spell}'s DC: {roll}.", own="{spell}'s DC: {total}."),
        "spell save": Phrase(
            "{who} saves against {spell}: {result}. {outcome}.",
            vague="{who} tries to resist. {outcome}.",
            own="{who} tries to resist, rolling {total}. {outcome}.",
        ),
        "unaffected": Phrase(
            "{who} is unaffected by {spell}: {why}.", vague="{who} is unaffected.", own="{who} is unaffected."
        ),
        "noted": Phrase("{name}: {facts}."),
    }

    def format_needed(self) -> int:
        return 2 if self.what == "unaffected" else super().format_needed()

    def for_players(self) -> str:
        outcome = str(self.facts.get("outcome", "")).removesuffix(AS_RULED)
        return TrackerEvent.for_players(replace(self, facts=self.facts | {"outcome": outcome}))


class LuckOpening(Event, frozen=True, tag="Chanced"):
    """A roll that Luck may still change. It has no line in the log."""

    who: str
    kind: RollKind | Literal["luck test"]
    short: int = 0
    """How many points of Luck would turn it."""
    gain: str = ""
    """What those points would turn it into."""
    ruled: bool = False

    def words(self) -> str:
        return ""
