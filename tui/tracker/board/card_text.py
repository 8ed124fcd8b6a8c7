"""The words of a card at full length, for reading what the card itself has to cut."""

from textual.content import Content

from engine.tracker.roster import belongings
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.time.effects import describe_mods
from engine.tracker.views.card import Move
from tui.art.parts import LABEL, STORY, heading, signed
from tui.dialogs.books.stat_block import paint_block
from tui.widgets.paint import Part, hanging, lines, text


def card_text(scene: Scene, who: Combatant, width: int) -> Content:
    card = scene.game.views.card(scene, who)
    things = ", ".join(belongings.describe_thing(thing) for thing in belongings.things_of(who))
    # A stat block has its moves in it.
    moves = [] if card.block else card.moves
    sections: dict[str, list[Part]] = {
        "ATTACKS": [_move(move) for move in moves if move.kind == "attack"],
        "SPELLS": [_move(move) for move in moves if move.kind == "spell"],
        "EFFECTS": [
            text((effect.name, "bold"), f"  {effect.about} {describe_mods(effect)}".rstrip())
            for effect in who.all_effects()
        ],
        "NOTES": [(f"Secret: {note.text}" if note.secret else note.text, STORY) for note in who.notes],
        "ALSO": [words for words in (card.about, *card.remarks, things) if words],
    }
    rows = paint_block(card.block, width)
    for title, paragraphs in sections.items():
        if paragraphs:
            rows += [text(), heading(title, width)]
        for paragraph in paragraphs:
            rows += hanging(("· ", LABEL), paragraph, width)
    return lines(rows[1:] or [("They have no attack, spell, effect or note.", LABEL)])


def _move(move: Move[Combatant]) -> Content:
    bonus = "" if move.bonus is None else signed(move.bonus)
    facts = " · ".join(filter(None, [bonus, move.effect, move.cost]))
    return text(
        (move.name, "bold"),
        (f"  {facts}", LABEL),
        (f"  ✗ {move.barred}", "$warning") if move.barred else "",
        f"  {move.note}" if move.note else "",
    )
