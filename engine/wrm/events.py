"""How the log words what happens in Warrior, Rogue & Mage."""

from engine.tracker.events import Phrase, TrackerEvent


class WrmEvent(TrackerEvent, frozen=True, tag="Befell"):
    PHRASES = {
        "created": Phrase("{who} joins the party: {summary}.", "party"),
        "side initiative": Phrase("Initiative for the {side}: {roll}.", "gm"),
        "ambush": Phrase("The {side} strike first.", "all"),
        "sixth sense": Phrase("{who}'s Sixth Sense: {roll}. {outcome}.", "party"),
        "check": Phrase(
            "{who}, {task}: {result}. {outcome}.",
            vague="{who}, {task}: {outcome}.",
            own="{who}, {task}: {total}. {outcome}.",
        ),
        "opposed": Phrase(
            "{who} against {whom}, {task}: {result}. {outcome}.", "gm", "{who}, {task}: {outcome}."
        ),
        "attack": Phrase(
            "{who} attacks {whom} ({weapon}): {result}. {outcome}.",
            vague="{who} attacks {whom}. {outcome}.",
            own="{who} attacks {whom}, rolling {total}. {outcome}.",
        ),
        "cast": Phrase(
            "{who} casts {spell}: {result}. {outcome}.",
            vague="{who} casts {spell}. {outcome}.",
            own="{who} casts {spell}, rolling {total}. {outcome}.",
        ),
        "pays": Phrase("{who} pays {cost}.", "party"),
        "spell": Phrase("{spell}: {does}.", "party"),
        "untouched": Phrase("{who} is untouched: {why}.", "all"),
        "reloads": Phrase("{who} reloads the {weapon}.", "all"),
        "dies": Phrase("{who} is dead.", "all"),
        "lives": Phrase("{who} lives again.", "all"),
        "hazard": Phrase("{who} suffers: {name}.", "all"),
        "mana": Phrase("{who}'s mana, {why}: {before} → {after}.", "party"),
        "rested": Phrase("{when}{who}, {day}.", "party"),
        "exerted": Phrase("{who} gets no rest today.", "party"),
        "new scene": Phrase("A new scene: once-a-fight talents are ready again.", "all"),
        "fate": Phrase("{who} spends {point}: {way}.", "all"),
        "ignored": Phrase("{who} escapes the blow.", "all"),
        "awarded": Phrase("{who}'s Fate: {before} → {after}.", "party"),
        "learns": Phrase("{who} learns {name}.", "party"),
        "unlearns": Phrase("{who} no longer knows {name}.", "party"),
        "advances": Phrase("{who} advances: {gain}.", "party"),
        "chooses": Phrase("{who}'s {talent}: {chosen}.", "party"),
        "silver": Phrase("{who} {deal} {thing} for {price} silver, and has {left}.", "party"),
        "fitted": Phrase("The {thing} now fits {who}.", "party"),
        "charged": Phrase("{who}'s {thing} holds {mana} of {most} mana.", "party"),
        "stored": Phrase("{who}'s {thing} stores {spells}.", "party"),
        "sustains": Phrase("{who} {will} sustain {name}.", "party"),
        "uses": Phrase("{who} uses {thing}.", "all"),
    }
